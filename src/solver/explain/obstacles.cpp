#include "solver/explain/obstacles.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "analysis/relaxed/relaxed_pushes.hpp"
#include "graph/search.hpp"
#include "model/kind_names.hpp"
#include "model/roles.hpp"

namespace keyway::detail {
namespace {

/// How unlikely it is that the designer meant the way to go through a step.
enum Rank : int { lock, puzzle, forced, wall, deadly };

ReachedCells search_unlocked(const Inquiry& inquiry, const Task& task, const CellMap& rounds) {
  if (task.data().doors.empty()) return {rounds, true};
  Task unlocked = task;
  for (const Door& door : task.data().doors) unlocked.rest.opened.insert(door.at);
  unlocked.features |= feature::opened_doors;
  return search_cells(inquiry, std::move(unlocked), effort_for_wording(task));
}

}  // namespace

bool Obstacles::are_possible(const Task& task) {
  constexpr Features harmless = feature::basic | feature::locks | feature::diagonals |
                                feature::several_walkers | feature::opened_doors;
  return (task.features & ~harmless) != 0;
}

Obstacles::Obstacles(const Inquiry& inquiry, const Task& task, const RelaxedGraph& graph,
                     const CellMap& rounds)
    : task_(task),
      graph_(graph),
      rounds_(rounds),
      budget_(inquiry.budget()),
      blocks_(task.blocks()),
      unlocked_(search_unlocked(inquiry, task, rounds)),
      crossings_(find_crossings(rounds)),
      unlocked_crossings_(unlocked_.complete ? find_crossings(unlocked_.rounds) : crossings_) {}

bool Obstacles::has(Point cell, Role role) const {
  if (role == Role::block) return std::ranges::binary_search(blocks_, cell);
  return has_role(task_.level, cell, role);
}

const Door* Obstacles::door_at(Cell cell) const {
  const auto door = things_at(task_.data().doors, graph_.point(cell));
  return door.empty() || task_.rest.opened.contains(door[0].at) ? nullptr : door.data();
}

int Obstacles::rank(Crossing crossing) const {
  const Point to = graph_.point(crossing.to);
  if (has(to, Role::hazard)) return deadly;
  if (graph_.is_wall(crossing.to)) return wall;
  if (graph_.is_door(crossing.to) || has(to, Role::gate)) return lock;
  return has(to, Role::pit) || has(to, Role::block) ? puzzle : forced;
}

/// A way is as unlikely as its worst step, so this is a search for the least bottleneck.
Obstacles::Crossings Obstacles::find_crossings(const CellMap& rounds) const {
  Crossings found{Vec<Crossing>(budget_), filled(graph_.cells(), no_id, budget_)};
  const auto is_reached = [&](Cell cell) { return rounds.at(graph_.point(cell)) != CellMap::none; };
  // A length is a rank, above the number of the crossing.
  ShortestPaths ways(graph_.cells(), budget_);
  for (Cell from = 0; from < graph_.cells(); ++from) {
    budget_.spend();
    if (!is_reached(from)) continue;
    graph_.for_each_successor(from, [&](Cell to, bool /*diagonal*/) {
      if (is_reached(to)) return;
      ways.offer(to, Length{rank({from, to})} << 32 | count_of(found.steps));
      found.steps.push_back({from, to});
    });
  }
  ways.run([&](Cell from, Length way) {
    found.of_cell[from] = static_cast<Id>(way);
    graph_.for_each_successor(from, [&](Cell to, bool /*diagonal*/) {
      if (found.of_cell[to] != no_id || is_reached(to)) return;
      const int step = rank({from, to});
      ways.offer(to,
                 std::max(way, Length{step > forced ? step : lock} << 32 | found.of_cell[from]));
    });
    return false;
  });
  return found;
}

std::optional<Obstacles::Crossing> Obstacles::crossing_to(const Crossings& crossings,
                                                          const Sought& sought) const {
  std::optional<Crossing> best;
  graph_.for_each_source(sought.thing.at, sought.pickup, [&](Cell cell) {
    if (crossings.of_cell[cell] == no_id) return;
    const Crossing crossing = crossings.steps[crossings.of_cell[cell]];
    if (!best || rank(crossing) < rank(*best)) best = crossing;
  });
  return best;
}

bool Obstacles::hangs_on_a_door(const Sought& sought) const {
  return round_of(unlocked_.rounds, sought) != CellMap::none;
}

const Door* Obstacles::door_before(const Sought& sought) const {
  if (unlocked_.complete && !hangs_on_a_door(sought)) return nullptr;
  const std::optional<Crossing> crossing = crossing_to(crossings_, sought);
  return crossing ? door_at(crossing->to) : nullptr;
}

std::optional<Cause::Obstacle> Obstacles::obstacle_at(Crossing crossing) const {
  const Point from = graph_.point(crossing.from);
  const Point to = graph_.point(crossing.to);
  for (const Role role : {Role::hazard, Role::gate, Role::block}) {
    if (has(to, role)) return Cause::Obstacle{to, role};
  }
  const auto forces = [](const Fixture& fixture) { return info_of(fixture.role).is_obstacle; };
  for (const Point cell : {to, from}) {
    if (std::ranges::any_of(things_at(task_.data().links, cell), &Link::forced)) return {{cell}};
    const auto fixtures = task_.data().fixtures_at(cell);
    const auto fixture = std::ranges::find_if(fixtures, forces);
    if (fixture != fixtures.end()) return Cause::Obstacle{cell, fixture->role};
  }
  if (blocks_.empty() || manhattan(from, to) > 1) return std::nullopt;
  // Nothing stands in the way here, so a block was pushed into it.
  return {
      {std::ranges::min(blocks_, {}, [&](Point at) { return manhattan(at, to); }), Role::block}};
}

bool Obstacles::explain(const Sought& sought, Cause& cause) {
  // A door may guard, or use up the key of, something else that the way needs, such as a lever.
  const bool is_locked = hangs_on_a_door(sought);
  const bool as_it_is = is_locked || !unlocked_.complete;
  const auto crossing = crossing_to(as_it_is ? crossings_ : unlocked_crossings_, sought);
  if (crossing && rank(*crossing) == wall) return false;
  cause.why = is_locked ? Cause::Why::locked : Cause::Why::blocked;
  if (!crossing) return true;
  cause.obstacle = obstacle_at(*crossing);
  if (cause.obstacle && cause.obstacle->role == Role::gate) {
    find_control(cause.obstacle->at, as_it_is ? rounds_ : unlocked_.rounds, cause);
  }
  const Point from = graph_.point(crossing->from);
  const Point to = graph_.point(crossing->to);
  for (const Jump& jump : task_.data().jumps) {
    if (cause.obstacle || !jump.item || jump.by != Point{to.x - from.x, to.y - from.y}) continue;
    cause.kind = *jump.item;
    cause.needed = 1;
    cause.available = task_.supply(*jump.item);
  }
  return true;
}

/// Names the control nearest the gate, preferring a flag that no play can set.
void Obstacles::find_control(Point gate, const CellMap& rounds, Cause& cause) {
  for (const Fixture& needed : task_.data().fixtures_at(gate)) {
    if (needed.role != Role::gate) continue;
    std::optional<std::tuple<bool, int, Point, Role>> best;
    for (const Role role : {Role::floor_switch, Role::lever, Role::plate}) {
      budget_.spend(graph_.cells() / 16);
      for (const Point cell : cells_with(task_.data(), role)) {
        for (const Fixture& control : task_.data().fixtures_at(cell)) {
          if (control.role != role || !can_open(control, needed)) continue;
          const std::tuple candidate(!can_work(cell, control, rounds), manhattan(cell, gate), cell,
                                     role);
          best = std::min(candidate, best.value_or(candidate));
        }
      }
    }
    if (!best || (cause.control && !cause.control_reached)) continue;
    cause.control = {std::get<2>(*best), std::get<3>(*best)};
    cause.control_reached = !std::get<0>(*best);
  }
}

bool Obstacles::can_work(Point cell, const Fixture& control, const CellMap& rounds) {
  if (control.role == Role::plate) {
    if (!block_range_) block_range_ = RelaxedPushes(task_, budget_).range_of(blocks_);
    return block_range_->has(graph_.cell(cell)) ||
           (!task_.rest.others.empty() && rounds.at(cell) != CellMap::none);
  }
  const Pickup from = control.role == Role::lever ? Pickup::touch : Pickup::enter;
  if (round_of(rounds, {{.at = cell}, from}) == CellMap::none) return false;
  const auto can_be_had = [&](Amount need) {
    std::int64_t count = task_.held[need.kind];
    for (const Item& item : task_.data().items) {
      if (item.kind != need.kind || round_of(rounds, sought_item(item)) == CellMap::none) continue;
      count += item.count;
    }
    return count >= need.count;
  };
  return control.lock.empty() || task_.rest.used.contains(cell) ||
         std::ranges::any_of(control.lock, [&](const std::vector<Amount>& price) {
           return std::ranges::all_of(price, can_be_had);
         });
}

}  // namespace keyway::detail
