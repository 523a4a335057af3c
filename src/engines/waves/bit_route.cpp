#include "engines/waves/bit_route.hpp"

#include <algorithm>
#include <bitset>

#include "base/points.hpp"
#include "model/size_limits.hpp"

namespace keyway::detail {
namespace {

/// From here on, a budget is more likely ample than tight.
constexpr std::uint32_t large_budget = 32;

/// Above this many tiles, about 2000×2000 cells, only one kernel holds memory at a time.
constexpr std::uint32_t large_map = 1U << 16;

/// Pricing takes a few passes whatever the budget, but some 20 bytes a cell.
bool may_price(const PathQuery& query) {
  return query.minimize == Minimize::steps && query.breaks >= 16 && query.tiling.size() <= 1U << 19;
}

/// A state of the cell search has 24 bits for its cell, and a few for its breaks.
bool may_split(const PathQuery& query) {
  return query.minimize == Minimize::steps && query.breaks <= 60 && query.tiling.size() < 1U << 18;
}

// In the units of `Effort`.
constexpr std::uint64_t cost_of_unpacking_tile = 8;
constexpr std::uint64_t cost_of_pricing_tile = 320;  // In one pass.
constexpr std::uint64_t cost_of_flood_visit = 25;
constexpr std::uint64_t cost_of_thread = 60'000;

std::uint64_t cost_of_unpacking(const PathQuery& query) {
  return query.tiling.size() * cost_of_unpacking_tile;
}

/// Whether the cell search would by now have been cheaper. It has no guide to the goal, and so
/// stands on more cells than waves do, unless those are the halves, which each go all the way.
bool are_thin(const PathQuery& query, Effort waves) {
  const std::uint64_t tenths = query.breaks_on_the_way() > 0 ? 11 : 15;
  return waves.cost > waves.cells * cost_of_cell_visit * tenths / 10 + cost_of_unpacking(query);
}

bool can_pay(const Task& task, const Door& door) {
  return task.held[static_cast<std::size_t>(door.kind)] >= door.count;
}

}  // namespace

bool BitRoute::handles(const Task& task) {
  const LevelData& level = task.data();
  if (task.starts.size() != 1 || task.goals.size() != 1 || !level.one_ways.empty() ||
      !level.links.empty() || (task.collect_loot && !level.loot.empty()) ||
      (task.collect_keys && !level.items.empty())) {
    return false;
  }
  if (level.items.empty() && level.doors.empty()) return true;
  std::bitset<max_kinds + 1> lies_about;
  for (const Item& item : level.items) lies_about.set(static_cast<std::size_t>(item.kind));
  const auto stays_as_it_is = [&](const Door& door) {
    const auto kind = static_cast<std::size_t>(door.kind);
    return can_pay(task, door) ? !level.kinds[kind].spent : !lies_about[kind];
  };
  return !lies_about[break_kind] && std::ranges::all_of(level.doors, stays_as_it_is);
}

bool BitRoute::run(const Task& task, Route& route, Kernel kernel) {
  const Planes& planes = task.data().planes;
  PathQuery& query =
      query_ = {.tiling = planes.tiling,
                .floor = planes.floor.data(),
                .wall = planes.wall.data(),
                .start = task.starts[0],
                .goal = task.goals[0],
                .breaks = static_cast<std::uint32_t>(std::min(task.breaks(), max_cells)),
                .minimize = task.minimize,
                .wants_path = task.details};
  for (const Door& door : task.data().doors) {
    if (can_pay(task, door)) continue;
    if (query.floor == planes.floor.data()) {
      floor_.assign(planes.floor.begin(), planes.floor.end());
      query.floor = floor_.data();
    }
    floor_[query.tiling.tile(door.at)] &= ~query.tiling.bit(door.at);
  }

  const bool goal_is_floor =
      (query.floor[query.tiling.tile(query.goal)] & query.tiling.bit(query.goal)) != 0;
  if (query.start == query.goal) {
    if (task.details) route.path = {query.start};
    route.status = Status::found;
    route.steps = route.breaks = 0;
  } else if (goal_is_floor || (query.is_wall(query.goal) && query.breaks > 0)) {
    return search(route, kernel);
  } else {
    route.status = Status::impossible;
  }
  return true;
}

bool BitRoute::search(Route& route, Kernel kernel) {
  using enum WaveSearch::Revisits;
  const bool by_steps = query_.minimize == Minimize::steps;
  if (by_steps) raise_bound(route, manhattan(query_.start, query_.goal));
  if (!goal_flood_) goal_flood_.emplace(budget_);
  goal_flood_->reset(query_);
  if (query_.tiling.size() > large_map) {  // The flood has one short turn, and then makes room.
    if (flood(query_.tiling.size() / 64, route)) return true;
    goal_flood_.reset();
    cells_.reset();
  }
  if (!waves_) waves_.emplace(budget_, target_);
  if (kernel == Kernel::split_waves && may_split(query_) && split_waves(route, false)) return true;
  if (kernel == Kernel::cells && may_split(query_)) return search_cells(route);
  if (try_without_budget(route)) return true;

  WaveSearch& waves = waves_->near_half();
  waves.reset(query_, by_steps ? with_fewer_breaks : none);
  if (kernel == Kernel::best && may_price(query_)) {
    // Labels multiply with the detours and the breaks. If those have run far ahead of the ground
    // covered, this is a maze; if not, the waves get about as long as pricing would take.
    const std::uint64_t pass = std::max(query_.tiling.size(), 64U) * cost_of_pricing_tile;
    if (drive(route, [&](Effort now) { return now.cost > pass / 4; })) return true;
    const auto product = (waves.state().detours + 2.0) * query_.breaks;
    const bool is_maze = product * product > 3.0 * query_.tiling.size();
    // Pricing is slow to see that the breaks are too few.
    return flood(UINT64_MAX, route) ||
           (!is_maze && drive(route, [&](Effort now) { return now.cost > 5 * pass; }));
  }
  const auto is_hard = [&](Effort now) {
    if (kernel != Kernel::best || !may_split(query_)) return false;
    if (query_.breaks_on_the_way() == 0) return are_thin(query_, now);
    // A route with few detours is soon found, and the halves would begin afresh.
    return now.cost * std::min(waves.state().detours, 8U) / 8 >
           std::max(cost_of_unpacking(query_) / 2, cost_of_thread);
  };
  return drive(route, is_hard) || split_waves(route, true) || search_cells(route);
}

bool BitRoute::flood(std::uint64_t visits, Route& route) {
  if (!goal_flood_) goal_flood_.emplace(budget_).reset(query_);
  if (goal_flood_->advance(visits) != Verdict::impassable) return false;
  route.status = Status::impossible;
  return true;
}

// The flood waits until the search has cost more than setting it up will.
bool BitRoute::flood_for_share(Effort so_far, Route& route) {
  const std::uint64_t share = so_far.cost / 24 / cost_of_flood_visit;
  return goal_flood_ && share > query_.tiling.size() / 128 && flood(share, route);
}

// With no budget to run out, each cell is visited once. That route has the fewest breaks of all the
// shortest ones, so it is the answer if any of those is.
bool BitRoute::try_without_budget(Route& route) {
  if (query_.minimize != Minimize::steps || query_.breaks < large_budget) return false;
  PathQuery unlimited = query_;
  unlimited.breaks = UINT32_MAX;
  waves_->near_half().reset(unlimited, WaveSearch::Revisits::none);
  waves_->near_half().advance(UINT64_MAX);
  return conclude(route);
}

bool BitRoute::drive(Route& route, const auto& should_pause) {
  for (WaveSearch& waves = waves_->near_half();;) {
    waves.advance(waves.visits() + 1024);
    if (conclude(route) || flood_for_share(waves.effort(), route)) return true;
    if (should_pause(waves.effort())) return false;
  }
}

/// Writes down what the waves from the start alone have proved.
bool BitRoute::conclude(Route& route) {
  const WaveSearch& waves = waves_->near_half();
  const SearchState& state = waves.state();
  if (state.verdict == Verdict::impassable) {
    route.status = Status::impossible;
    return true;
  }
  const bool is_there = state.verdict == Verdict::passable;
  const std::uint32_t breaks = state.breaks + (is_there && query_.is_wall(query_.goal) ? 1 : 0);
  raise_bound(route, query_.minimize == Minimize::steps ? waves.steps_at_least() : breaks);
  if (!is_there || breaks > query_.breaks) return false;
  if (query_.wants_path) {
    route.path.resize(std::size_t{waves.steps_at_least()} + 1);
    waves.trace(query_.goal, state.breaks, route.path);
  }
  route.status = Status::found;
  route.steps = waves.steps_at_least();
  route.breaks = breaks;
  return true;
}

bool BitRoute::split_waves(Route& route, bool may_give_up) {
  if (query_.breaks_on_the_way() == 0) return false;
  // Waves that are thin from the first have given up before a thread is started for them.
  const std::uint64_t hard = may_give_up ? cost_of_thread + cost_of_unpacking(query_) : 0;
  waves_->run(query_, hard, route, [&](Effort now, bool has_met) {
    return (!has_met && flood_for_share(now, route)) || (may_give_up && are_thin(query_, now));
  });
  return route.status != Status::unknown;
}

bool BitRoute::search_cells(Route& route) {
  if (query_.tiling.size() > large_map) waves_.reset();
  if (!cells_) cells_.emplace(budget_);
  cells_->run(query_, cost_of_thread, route,
              [&](Effort now, bool /*has_met*/) { return flood_for_share(now, route); });
  return true;
}

}  // namespace keyway::detail
