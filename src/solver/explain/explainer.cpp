#include "solver/explain/explainer.hpp"

#include <algorithm>

#include "base/adjacency_lists.hpp"
#include "graph/search.hpp"

namespace keyway::detail {
namespace {

constexpr std::uint32_t no_way = UINT32_MAX;
constexpr std::size_t keys_named = 4;
/// Each costs a flood. For further kinds a cause counts only the keys of the door that it names.
constexpr std::size_t spent_kinds_mapped = 4;

}  // namespace

Vec<std::uint8_t> cells_stood_on(const RelaxedGraph& grid, const CellMap& rounds, Budget& budget) {
  Vec<std::uint8_t> stood(grid.cells(), 0, budget);
  const Rect bounds = rounds.bounds;
  if (rounds.values.empty()) return stood;
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    budget.spend(1 + bounds.width / 8);
    const std::int32_t* row = &rounds.values[index_in(bounds, {bounds.x, y})];
    std::transform(row, row + bounds.width, &stood[grid.cell({bounds.x, y})],
                   [](std::int32_t round) { return round != CellMap::none; });
  }
  return stood;
}

Explainer::Explainer(const Inquiry& inquiry, const Task& task, const CellMap& rounds, bool complete)
    : inquiry_(inquiry),
      task_(task),
      rounds_(rounds),
      budget_(inquiry.budget()),
      grid_(task.data(), true, budget_),
      stood_(cells_stood_on(grid_, rounds, budget_)),
      complete_(complete),
      total_breaks_(task.supply(break_kind)),
      supplies_(task.held.size(), Supply{}, budget_),
      walls_(grid_.cells(), no_way, budget_),
      passed_at_(grid_.cells(), 0, budget_),
      passed_(1, DoorsPassed{}, budget_) {
  count_supplies();
  trace_ways();
}

void Explainer::count_supplies() {
  for (std::size_t kind = 0; kind < supplies_.size(); ++kind) {
    supplies_[kind].available = task_.held[kind];
  }
  for (const Item& item : task_.data().items) {
    budget_.spend();
    bool reached = false;
    grid_.for_each_source(item.at, item.pickup, [&](Cell cell) { reached |= stood_[cell] != 0; });
    Supply& supply = supplies_[item.kind];
    if (reached) supply.available += item.count;
    Sample& sample = reached ? supply.reached : supply.unreached;
    ++sample.count;
    if (sample.first.size() < keys_named) sample.first.push_back(&item);
  }
}

void Explainer::trace_ways() {
  Vec<Cell> front(budget_);
  Vec<Cell> next(budget_);
  Vec<Cell> deeper(budget_);
  for (const Point start : task_.starts) front.push_back(grid_.cell(start));
  for (const Point start : task_.rest.others) front.push_back(grid_.cell(start));
  for (const Cell start : front) walls_[start] = 0;
  while (!front.empty()) {
    for (const Cell from : front) {
      budget_.spend();
      grid_.for_each_successor(from, [&](Cell to, bool diagonal) {
        if (walls_[to] != no_way || (diagonal && grid_.cuts_wall(from, to))) return;
        const bool wall = grid_.is_wall(to);
        walls_[to] = walls_[from] + (wall ? 1 : 0);
        passed_at_[to] = extend(passed_at_[from], from, to);
        (wall ? deeper : next).push_back(to);
      });
    }
    front.clear();
    front.swap(next.empty() ? deeper : next);
  }
}

const Door* Explainer::door_at(Cell cell) const {
  return grid_.is_door(cell) ? &things_at(task_.data().doors, grid_.point(cell))[0] : nullptr;
}

Id Explainer::extend(Id passed, Cell from, Cell to) {
  const Door* door = door_at(to);
  if (door == nullptr) return passed;
  const bool shut = stood_[from] != 0 && stood_[to] == 0;
  passed_.push_back({shut ? door : passed_[passed].shut_door, door});
  return static_cast<Id>(passed_.size() - 1);
}

Cell Explainer::nearest_source(const Sought& sought) const {
  Cell nearest = grid_.cell(sought.thing.at);
  grid_.for_each_source(sought.thing.at, sought.pickup, [&](Cell cell) {
    if (walls_[cell] < walls_[nearest]) nearest = cell;
  });
  return nearest;
}

Cause::Why Explainer::classify(Cell source) const {
  if (walls_[source] == no_way) return Cause::Why::cut_off;
  if (walls_[source] > total_breaks_) return Cause::Why::walled;
  return complete_ ? Cause::Why::locked : Cause::Why::undecided;
}

Cause Explainer::explain(const Sought& sought) {
  budget_.spend();
  const Cell source = nearest_source(sought);
  Cause cause{.why = classify(source)};
  if (cause.why == Cause::Why::walled) {
    cause.needed = walls_[source];
    cause.available = total_breaks_;
  }
  if (cause.why != Cause::Why::locked) return cause;

  const DoorsPassed passed = passed_[passed_at_[source]];
  if (blame_mechanic(sought, cause)) {
    if (!cause.door) return cause;
  } else if (passed.shut_door != nullptr) {
    blame_door(*passed.shut_door, sought, cause);
  } else {
    // No door stops this way, so a wall does: the breaks are out of reach, or go on other walls.
    cause.needed = walls_[source];
    if (passed.last_door != nullptr) cause.door = *passed.last_door;
  }
  cause.available = supplies_[cause.kind].available;
  add_keys(cause);
  return cause;
}

void Explainer::blame_door(const Door& door, const Sought& sought, Cause& cause) {
  // Of a lock, the first kind that is lacking, in the entry that lacks the fewest.
  const auto is_lacking = [&](Amount need) { return supplies_[need.kind].available < need.count; };
  const std::vector<Amount> price = std::ranges::min(
      task_.level.lock(door.at), {},
      [&](const std::vector<Amount>& entry) { return std::ranges::count_if(entry, is_lacking); });
  const auto lacking = std::ranges::find_if(price, is_lacking);
  const Amount need = lacking != price.end() ? *lacking : price[0];
  cause.door = door;
  cause.kind = need.kind;
  cause.needed = need.count;
  if (task_.data().kinds[need.kind].spent && task_.data().locks.empty()) {
    cause.needed = std::max(cause.needed, least_spent(need.kind, sought));
  }
}

bool Explainer::blame_mechanic(const Sought& sought, Cause& cause) {
  if (!Obstacles::are_possible(task_)) return false;
  if (!obstacles_) obstacles_.emplace(inquiry_, task_, grid_, rounds_);
  if (const Door* door = obstacles_->door_before(sought)) {
    blame_door(*door, sought, cause);
    return true;
  }
  return obstacles_->explain(sought, cause);
}

void Explainer::add_keys(Cause& cause) const {
  const bool too_few = cause.available < cause.needed;
  const Sample& sample = too_few ? supplies_[cause.kind].unreached : supplies_[cause.kind].reached;
  for (const Item* item : sample.first) cause.keys.push_back(item->at);
  cause.more_keys = sample.count - std::ssize(sample.first);
  if (!too_few || sample.first.empty()) return;
  const Cell source = nearest_source(sought_item(*sample.first.front()));
  cause.key_why = classify(source);
  const Door* door = passed_[passed_at_[source]].shut_door;
  if (cause.key_why == Cause::Why::locked && door != nullptr) cause.key_door = *door;
}

/// No way to `sought` spends fewer of `kind` than this.
std::int64_t Explainer::least_spent(Kind kind, const Sought& sought) {
  auto map =
      std::ranges::find_if(spending_, [&](const auto& entry) { return entry.first == kind; });
  if (map == spending_.end()) {
    if (spending_.size() == spent_kinds_mapped) return 0;
    map = spending_.emplace(map, kind, map_spending(kind));
  }
  std::uint32_t least = no_way;
  grid_.for_each_source(sought.thing.at, sought.pickup,
                        [&](Cell cell) { least = std::min(least, map->second[cell]); });
  return least;
}

/// Dijkstra's algorithm, in which only the doors of `kind` cost. Paying for one enters all its
/// cells, so that no way is charged twice for it.
Vec<std::uint32_t> Explainer::map_spending(Kind kind) const {
  const LevelData& level = task_.data();
  AdjacencyLists<Cell> cells_of_door(budget_);
  cells_of_door.fill(level.door_count, [&](const auto& add) {
    for (const Door& door : level.doors) add(door.id, grid_.cell(door.at));
  });
  Vec<std::uint32_t> spent(grid_.cells(), no_way, budget_);
  ShortestPaths ways(grid_.cells(), budget_);
  for (const Point start : task_.starts) ways.offer(grid_.cell(start), 0);
  for (const Point start : task_.rest.others) ways.offer(grid_.cell(start), 0);
  ways.spread([&](Cell from, const auto& visit) {
    spent[from] = static_cast<std::uint32_t>(std::min<Length>(ways.length(from), no_way - 1));
    grid_.for_each_successor(from, [&](Cell to, bool /*diagonal*/) {
      if (walls_[to] > total_breaks_) return;
      const Door* door = door_at(to);
      if (door == nullptr || door->kind != kind || task_.rest.opened.contains(door->at))
        return visit(to, 0);
      if (ways.length(to) != never) return;
      for (const Cell cell : cells_of_door[door->id]) visit(cell, door->count);
    });
  });
  return spent;
}

}  // namespace keyway::detail
