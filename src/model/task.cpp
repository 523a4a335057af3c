#include "model/task.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "model/size_limits.hpp"

namespace keyway::detail {
namespace {

/// An open door is as good as floor, except as a corner, to a block and to a game's own rules.
bool keeps_open_doors(const LevelData& level, const State& state) {
  return level.diagonals != Diagonals::never || !level.blocks.empty() || state.blocks ||
         level.program;
}

/// Engines read a layer's rows as the level's own.
template <class Value>
void extend_to(Rect bounds, std::shared_ptr<const CellLayer<Value>>& layer) {
  if (!layer) return;
  auto larger = std::make_shared<CellLayer<Value>>(bounds, layer->palette()[0]);
  for (const Value& value : layer->palette()) larger->intern(value);
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x)
      larger->set({x, y}, layer->index({x, y}));
  }
  layer = std::move(larger);
}

/// The level as a play has left it.
Level after(const Level& level, const State& state) {
  if (state.taken.empty() && state.touched.empty() && state.opened.empty() &&
      state.broken.empty() && !state.outside) {
    return level;
  }
  LevelData left = LevelAccess::data(level);
  for (const Point cell : state.broken) {
    if (level.terrain(cell) == Terrain::wall) left.planes.set(cell, Terrain::floor);
  }
  std::erase_if(left.items, [&](const Item& item) {
    return (item.pickup == Pickup::touch ? state.touched : state.taken).contains(item.at);
  });
  std::erase_if(left.loot, [&](Point cell) { return state.taken.contains(cell); });
  if (!keeps_open_doors(left, state)) {
    std::erase_if(left.doors, [&](const Door& door) { return state.opened.contains(door.at); });
  }
  if (state.outside) {
    left.planes = left.planes.ringed();
    if (const std::shared_ptr<const CostLayer> inner = left.costs) {
      const auto larger = std::make_shared<CostLayer>(left.bounds());
      for_each_cell(level.bounds(), [&](Point cell) {
        larger->set(cell, 1, [&](auto) { return (*inner)[cell]; });
      });
      left.costs = larger;
    }
    extend_to(left.bounds(), left.fixtures);
    extend_to(left.bounds(), left.rules);
  }
  put_things_in_order(left);
  return LevelAccess::adopt(std::move(left));
}

void continue_from(const State& state, Task& task) {
  task.level = after(task.level, state);
  task.rest = {.others = state.others,
               .flags = state.flags,
               .blocks = state.blocks,
               .used = state.used,
               .moves = state.moves,
               .stranded = state.stranded};
  if (keeps_open_doors(task.data(), state)) task.rest.opened = state.opened;
  if (!task.data().program) return;
  task.rest.taken = state.taken;
  task.rest.touched = state.touched;
  task.rest.broken = state.broken;
  task.rest.states = state.states;
}

Features features_of(const Task& task) {
  const auto when = [](bool used, Features feature) { return used ? feature : 0; };
  const State& rest = task.rest;
  return task.data().features() | when(!rest.others.empty(), feature::several_walkers) |
         when(rest.blocks && !rest.blocks->empty(), feature_of(Role::block)) |
         when(rest.stranded, feature::stranded) |
         when(!rest.opened.empty(), feature::opened_doors) |
         when(!task.extra_costs.empty(), feature::extra_costs);
}

Minimize simplest(Minimize minimize, Features features) {
  constexpr Features may_force = feature::any_role | feature::forced_links | feature::cell_rules;
  if (minimize == Minimize::pushes && (features & feature_of(Role::block)) == 0) {
    minimize = Minimize::cost;
  }
  if ((minimize == Minimize::moves && (features & may_force) == 0) ||
      (minimize == Minimize::cost && (features & feature::uneven) == 0)) {
    return Minimize::steps;
  }
  return minimize;
}

std::optional<std::string> goal_fault(const Level& level, const Query& query, Question question) {
  const auto off_the_grid = [&](Point goal) { return !level.bounds().contains(goal); };
  std::optional<Point> stray = query.to && off_the_grid(*query.to) ? query.to : std::nullopt;
  for (const Point goal : query.goals) {
    if (!stray && off_the_grid(goal)) stray = goal;
  }
  if (stray) return concat("the goal ", off_grid(*stray, level.bounds()));
  if (question != Question::distances) {
    if (has_goal(level, query)) return std::nullopt;
    return "there is no goal: no exit, no cell to go to, and nothing to collect";
  }
  if (query.radius && (std::isnan(*query.radius) || *query.radius < 0)) {
    return "the radius must be a number from 0";
  }
  if (query.to || !query.goals.empty() || !level.exits().empty()) return std::nullopt;
  return "there is no goal: no exit, and no cell to go to";
}

/// A map of distances has no start to pick things up at, so the walker holds them beforehand.
void pick_up_at(Point start, Task& task) {
  for (const Item& item : task.data().items) {
    const int reach = item.pickup == Pickup::touch ? 1 : 0;
    if (manhattan(item.at, start) > reach) continue;
    std::int64_t& held = task.held[item.kind];
    held += item.count;
    if (const std::optional<int> max = task.data().kinds[item.kind].max)
      held = std::min<std::int64_t>(held, *max);
  }
}

}  // namespace

std::int64_t cost_of(const LevelData& level, std::span<const ExtraCost> extra_costs, Point cell) {
  std::int64_t cost = level.cost(cell);
  for (const ExtraCost& extra : things_at(extra_costs, cell)) cost += to_millionths(extra.cost);
  return cost;
}

CostRange Task::cost_range() const {
  CostRange range = data().costs ? data().costs->range() : CostRange{};
  for (const ExtraCost& extra : extra_costs) range.include(cost_of(extra.at));
  return range;
}

std::int64_t Task::supply(Kind kind) const {
  if (data().is_assigned(kind)) return max_value;
  std::int64_t total = held[kind];
  for (const Item& item : data().items) total += item.kind == kind ? item.count : 0;
  return total;
}

std::vector<Point> Task::blocks() const {
  if (!rest.blocks) return data().blocks;
  return {rest.blocks->begin(), rest.blocks->end()};
}

void Task::move_to(const Level& edited) {
  level = edited;
  features = features_of(*this) & (features | ~feature::costs);
  minimize = simplest(minimize, features);
}

State Task::state_at(Point start) const {
  State state = rest;
  state.at = start;
  state.held = held;
  return state;
}

std::optional<std::string> prepare(const Level& level, const Query& query, Question question,
                                   Task& task) {
  const bool needs_start = question != Question::distances;
  const bool needs_goal = question != Question::reach;
  if (auto fault = needs_start ? start_fault(level, query) : std::nullopt) return fault;
  if (auto fault = needs_goal ? goal_fault(level, query, question) : std::nullopt) return fault;
  if (auto fault = inventory_fault(level, query)) return fault;

  task.level = with_blocked_cells(level, query);
  task.grid = level.bounds();
  if (const auto* state = std::get_if<State>(&query.from)) {
    continue_from(*state, task);
  } else {
    task.rest = {.others = other_start_cells(level, query)};
  }
  task.ring_pending = std::holds_alternative<Outside>(query.from);
  task.starts.clear();
  if (needs_start && !task.ring_pending) task.starts.push_back(start_cell(level, query));

  task.goals.clear();
  if (needs_goal) list_goals(level, query, task.goals);
  const Collect collect = needs_goal && needs_start ? query.collect : Collect::none;
  task.collect_keys = collect == Collect::keys || collect == Collect::all;
  task.collect_loot = collect == Collect::loot || collect == Collect::all;

  const bool has_costs = question == Question::route || question == Question::distances;
  task.extra_costs.clear();
  if (has_costs) task.extra_costs = query.extra_costs;
  std::ranges::sort(task.extra_costs, {}, &ExtraCost::at);
  task.radius = query.radius;
  task.details = query.details;
  if (!needs_start) task.rest.others.clear();
  task.features = features_of(task) & ~(has_costs ? 0 : feature::costs);
  task.minimize =
      simplest(question == Question::route ? query.minimize : Minimize::cost, task.features);
  fill_inventory(level, query, task.minimize, task.held);
  if (!needs_start && !task.ring_pending && !start_fault(level, query)) {
    pick_up_at(start_cell(level, query), task);
  }
  return std::nullopt;
}

Task task_after(const Task& task, const State& state) {
  Task left = task;
  continue_from(state, left);
  left.starts = {state.at};
  left.held = state.held;
  left.features = features_of(left) & (task.features | ~feature::costs);
  return left;
}

void add_ring(Task& task) {
  if (!task.ring_pending) return;
  task.level = after(task.level, {.outside = true});
  for_each_border_cell(task.level.bounds(), [&](Point cell) { task.starts.push_back(cell); });
  task.ring_pending = false;
}

}  // namespace keyway::detail
