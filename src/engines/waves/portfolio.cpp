#include "engines/waves/portfolio.hpp"

#include <algorithm>

#include "base/points.hpp"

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

std::int64_t steps_of(const PathQuery& query, const SearchState& state) {
  return manhattan(query.start, query.goal) + std::int64_t{2} * state.detours;
}

void raise_bound(const PathQuery& query, const SearchState& state, Route& route) {
  const bool by_steps = query.minimize == Minimize::steps;
  route.lower_bound = std::max(route.lower_bound, by_steps ? steps_of(query, state) : state.breaks);
}

template <class Search>
void conclude(const PathQuery& query, const SearchState& state, const Search& search,
              Route& route) {
  if (state.verdict == Verdict::impassable) {
    route.status = Status::impossible;
    return;
  }
  if (query.wants_path) {
    route.path.resize(static_cast<std::size_t>(steps_of(query, state)) + 1);
    search.trace(route.path);
  }
  route.status = Status::found;
  route.steps = steps_of(query, state);
  route.breaks = state.breaks;
}

// What work costs, in nanoseconds on the kernel benchmarks. Only the ratios matter.
constexpr std::uint64_t cost_of_cell_visit = 5;
constexpr std::uint64_t cost_of_unpacking_tile = 16;
constexpr std::uint64_t cost_of_pricing_tile = 320;  // In one pass.
constexpr std::uint64_t cost_of_flood_visit = 25;

std::uint64_t cost(const WaveSearch& waves) {
  return waves.visits() * (26 + 2 * waves.label_digits());
}
std::uint64_t cost(const CellSearch& cells) { return cells.visits() * cost_of_cell_visit; }

/// Measures a search's cost for each round, over enough rounds to be fair.
struct CostSample {
  std::uint32_t first_round = 0;
  std::uint64_t first_cost = 0;
  std::uint64_t cost_per_round = 0;

  bool is_over(const SearchState& now, std::uint64_t cost_so_far) {
    if (now.detours <= first_round) return false;
    if (first_cost == 0) {
      first_cost = cost_so_far;
      first_round = now.detours;
    }
    const std::uint32_t rounds = now.detours - first_round;
    if (rounds < 12 || cost_so_far - first_cost < 50'000) return false;
    cost_per_round = (cost_so_far - first_cost) / rounds;
    return true;
  }
};

bool never_pause(const SearchState& /*state*/) { return false; }

}  // namespace

bool Portfolio::run(const PathQuery& query, Route& route, Kernel kernel) {
  using enum WaveSearch::Revisits;
  raise_bound(query, {}, route);
  if (!start_flood(query)) {
    route.status = Status::impossible;
    return true;
  }
  if (kernel == Kernel::cells && CellSearch::can_search(query)) {
    start_cells(query);
    return drive(query, *cells_, route, never_pause);
  }
  if (try_without_budget(query, route)) return true;

  const auto revisits = query.minimize == Minimize::steps ? with_fewer_breaks : none;
  start_waves(query, revisits);
  const auto waves_are_thin = [&](const SearchState& /*state*/) {
    // A cell search visits each cell stood on about one and a half times.
    return cost(*waves_) > waves_->cells() * cost_of_cell_visit * 3 / 2 +
                               query.tiling.size() * cost_of_unpacking_tile / 2;
  };
  if (kernel == Kernel::best && may_price(query)) {
    // Labels multiply with the detours and the breaks. If those have run far ahead of the ground
    // covered, this is a maze; if not, the waves get about as long as pricing would take.
    const std::uint64_t pass = std::max(query.tiling.size(), 64U) * cost_of_pricing_tile;
    const auto costs_more_than = [&](std::uint64_t most) {
      return [this, most](const SearchState& /*state*/) { return cost(*waves_) > most; };
    };
    if (drive(query, *waves_, route, costs_more_than(pass / 4))) return true;
    const auto product = (waves_->state().detours + 2.0) * query.breaks;
    const bool is_maze = product * product > 3.0 * query.tiling.size();
    // Pricing is slow to see that the breaks are too few.
    return is_impassable(query, route) ||
           (!is_maze && drive(query, *waves_, route, costs_more_than(5 * pass)));
  }
  if (kernel == Kernel::best && CellSearch::can_search(query)) {
    if (drive(query, *waves_, route, waves_are_thin) || try_cells(query, route)) return true;
    if (!waves_) start_waves(query, revisits);
  }
  return drive(query, *waves_, route, never_pause);
}

// On a large map the flood has one short turn and then makes room. Returns false if that proved the
// query impossible.
bool Portfolio::start_flood(const PathQuery& query) {
  if (!goal_flood_) goal_flood_.emplace(budget_);
  goal_flood_->reset(query);
  if (query.tiling.size() <= large_map) return true;
  const Verdict verdict = goal_flood_->advance(query.tiling.size() / 64);
  goal_flood_.reset();
  return verdict != Verdict::impassable;
}

/// Runs the flood to its end.
bool Portfolio::is_impassable(const PathQuery& query, Route& route) {
  if (!goal_flood_) goal_flood_.emplace(budget_).reset(query);
  if (goal_flood_->advance(UINT64_MAX) == Verdict::passable) return false;
  route.status = Status::impossible;
  return true;
}

void Portfolio::start_waves(const PathQuery& query, WaveSearch::Revisits revisits) {
  if (query.tiling.size() > large_map) cells_.reset();
  if (!waves_) waves_.emplace(budget_, target_);
  waves_->reset(query, revisits);
}

void Portfolio::start_cells(const PathQuery& query) {
  if (query.tiling.size() > large_map) waves_.reset();
  if (!cells_) cells_.emplace(budget_);
  cells_->reset(query);
}

// With no budget to run out, each cell is visited once. That route has the fewest breaks of all the
// shortest ones, so it is the answer if any of those is.
bool Portfolio::try_without_budget(const PathQuery& query, Route& route) {
  if (query.minimize != Minimize::steps || query.breaks < large_budget) return false;
  PathQuery unlimited = query;
  unlimited.breaks = UINT32_MAX;
  start_waves(unlimited, WaveSearch::Revisits::none);
  const SearchState state = waves_->advance(UINT64_MAX);
  raise_bound(query, state, route);
  if (state.verdict == Verdict::passable && state.breaks > query.breaks) return false;
  conclude(unlimited, state, *waves_, route);
  return true;
}

// Both searches are timed over the same few rounds. If cells are cheaper there, and catching up was
// not much dearer than the waves were, they go on to the end.
bool Portfolio::try_cells(const PathQuery& query, Route& route) {
  CostSample wave_sample{.first_round = waves_->state().detours};
  if (drive(query, *waves_, route,
            [&](const SearchState& now) { return wave_sample.is_over(now, cost(*waves_)); })) {
    return true;
  }
  const std::uint64_t allowance =
      cost(*waves_) * 3 / 2 + query.tiling.size() * cost_of_unpacking_tile * 4;
  start_cells(query);
  CostSample cell_sample{.first_round = wave_sample.first_round};
  bool has_won = false;
  return drive(query, *cells_, route, [&](const SearchState& now) {
    if (has_won) return false;
    if (!cell_sample.is_over(now, cost(*cells_))) return cost(*cells_) > allowance;
    has_won = cell_sample.cost_per_round < wave_sample.cost_per_round;
    return !has_won;
  });
}

template <class Search, class Pause>
bool Portfolio::drive(const PathQuery& query, Search& search, Route& route, Pause should_pause) {
  for (;;) {
    SearchState state = search.advance(search.visits() + 1024);
    raise_bound(query, state, route);
    // The flood waits until the search has cost more than setting it up will.
    const std::uint64_t share = cost(search) / 24 / cost_of_flood_visit;
    if (state.verdict == Verdict::undecided && goal_flood_ && share > query.tiling.size() / 128 &&
        goal_flood_->advance(share) == Verdict::impassable) {
      state.verdict = Verdict::impassable;
    }
    if (state.verdict != Verdict::undecided) {
      conclude(query, state, search, route);
      return true;
    }
    if (should_pause(state)) return false;
  }
}

}  // namespace keyway::detail
