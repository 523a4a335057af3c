// Abstraction refinement. Most things on a large level have no bearing on its best route, and each
// that a search tracks can double its states. So the search tracks few kinds at first and lets the
// doors of the others stand open. That can only shorten a route: if the result is valid under the
// full rules it is the best, and if not, the kinds that it failed to pay are tracked too.

#include "engines/landmarks/search.hpp"

#include <algorithm>
#include <array>

#include "analysis/answers.hpp"
#include "analysis/simplify.hpp"
#include "engines/landmarks/breaks/quota_branching.hpp"
#include "engines/landmarks/graph/walkers.hpp"
#include "engines/landmarks/grid/constrained_path.hpp"
#include "engines/landmarks/grid/wall_cuts.hpp"
#include "engines/landmarks/grid/window.hpp"

namespace keyway::detail {
namespace routing {
namespace {

class RouteSearch {
 public:
  RouteSearch(MoveGraph& moves, Incumbent& incumbent)
      : moves_(moves), incumbent_(incumbent), relaxed_(moves) {}

  /// Leaves a best play as the incumbent, if there is any.
  void run() {
    if (!relaxed_.goal_in_reach()) return;
    while (const std::optional<Path> path = solve(Abstraction(moves_, relaxed_))) {
      const Incumbent::Verdict verdict = incumbent_.offer(*path);
      if (verdict.unpaid.empty()) return;
      incumbent_.prove_length(moves_.length(*path));
      incumbent_.try_greedy_if_slow();
      for (const Kind kind : verdict.unpaid) relaxed_.track(kind);
    }
  }

 private:
  /// A best play of the abstraction; it may give nothing if none beats the incumbent.
  std::optional<Path> solve(const Abstraction& abstraction) {
    const auto most = static_cast<Id>(relaxed_.most_breaks());
    if (abstraction.facts().empty() && moves_.is_unit())
      return constrained_path(moves_, most, incumbent_);

    if (fewest_breaks_ < 0) fewest_breaks_ = breaks_at_least(moves_);
    if (fewest_breaks_ > most) return std::nullopt;
    LandmarkSearch search(abstraction, incumbent_);
    if (moves_.task().minimize != Minimize::breaks) {
      if (most > 0 && moves_.is_unit() && moves_.required_count() == 0 &&
          incumbent_.length_at_least() == 0) {
        // The way with every door open is a bound that is quick beside branching, and often tight.
        std::optional<Path> path = constrained_path(moves_, most, incumbent_);
        if (!path || incumbent_.offer(*path).unpaid.empty()) return path;
        incumbent_.prove_length(moves_.length(*path));
      }
      return route_with_breaks(abstraction, search, most, incumbent_);
    }
    for (bool first = true; fewest_breaks_ <= most; ++fewest_breaks_, first = false) {
      incumbent_.prove_breaks(fewest_breaks_);
      if (!first && !may_be_won(search)) break;
      const auto breaks = static_cast<Id>(fewest_breaks_);
      std::optional<Path> path = route_with_breaks(abstraction, search, breaks, incumbent_);
      if (path || incumbent_.length_to_beat(breaks) != never) return path;
    }
    return std::nullopt;
  }

  /// Saves trying every budget in turn on a level that none can win.
  bool may_be_won(LandmarkSearch& search) {
    incumbent_.try_greedy();
    if (incumbent_.has_play()) return true;
    const std::array anywhere{Quota{moves_.bounds(), no_id}};
    const std::optional<Path> path =
        search.run(anywhere, never, LandmarkSearch::Purpose::any_route);
    if (path) incumbent_.offer(*path);
    return path.has_value();
  }

  const MoveGraph& moves_;
  Incumbent& incumbent_;
  RelaxedReachability relaxed_;
  std::int64_t fewest_breaks_ = -1;  ///< No play breaks fewer; -1 until a search needs to know.
};

/// Whether the graph has a play. A best one is then in `route`, unless that had a better.
bool has_route(MoveGraph& moves, Length cutoff, Route& route) {
  if (!moves.others().empty()) {
    RelaxedReachability relaxed(moves);
    for (Kind kind = 1; kind < std::ssize(moves.kinds()); ++kind) relaxed.track(kind);
    if (!relaxed.goal_in_reach()) return false;
    auto choices = route_walkers(Abstraction(moves, relaxed), route.lower_bound);
    if (choices) write_route(moves.task(), moves.task().starts[0], std::move(*choices), route);
    return choices.has_value();
  }
  Incumbent incumbent(moves, route, cutoff);
  if (moves.ends_anywhere() && moves.required_count() == 0) {
    incumbent.offer(Path(1, moves.starts().front(), moves.budget()));
  } else {
    RouteSearch(moves, incumbent).run();
  }
  return incumbent.has_play();
}

/// Routes the graph of the task's first modes. Returns the status within that graph, or `unknown`
/// if the searches cannot take it.
Status route_modes(const Task& task, GraphOptions options, Budget& budget, Route& route) {
  const auto cells = static_cast<std::int64_t>(area(task.level.bounds()));
  for (options.most_steps = std::max<std::int64_t>(1024, cells / 4);;
       options.most_steps = 4 * route.steps) {
    std::optional<MoveGraph> moves = MoveGraph::of(task, options, budget);
    if (!moves || !moves->has_simple_walls()) return Status::unknown;
    if (!moves->others().empty() && (moves->modes() > 1 || !moves->is_whole() ||
                                     moves->wall_count() > 0 || task.data().has_win())) {
      return Status::unknown;
    }
    if (!has_route(*moves, never, route)) return Status::impossible;
    if (moves->is_unit() || route.steps <= options.most_steps) return Status::found;
  }
}

/// Tries ever larger windows, so that a short errand costs what it touches. Together they are a
/// small share of the level.
bool route_in_window(const Task& task, Budget& budget, Route& route) {
  for (Length detour = 8;; detour *= 3) {
    const std::optional<Window> window = cut_window(task, detour, area(task.level.bounds()) / 16);
    if (!window) return false;
    Route near;
    MoveGraph moves =
        MoveGraph::of(window->task, {.most_steps = window->steps + 1}, budget).value();
    if (!has_route(moves, window->steps + 1, near) || near.steps > window->steps) continue;
    keep_better(task, std::move(near), route);
    return budget.note("window");
  }
}

/// With too many modes, the answer lies between that of the relaxed task and that of the first few
/// modes. Where the rest make no difference, the two meet.
Status route_between_bounds(const Task& task, Modes allowed, Budget& budget, Route& route) {
  const std::uint64_t effort = allowed == Modes::few ? 5'000'000 : 100'000'000;
  const std::optional<Task> relaxed = relax(task);
  if (!relaxed || task.minimize == Minimize::moves) return Status::unknown;
  Route least;
  budget.within(effort, [&] { least.status = route_modes(*relaxed, {}, budget, least); });
  if (least.status == Status::impossible) return least.status;
  const bool is_exact = least.status == Status::found;
  route.lower_bound =
      std::max(route.lower_bound, is_exact ? static_cast<std::int64_t>(rank_of(task, least).first)
                                           : least.lower_bound);
  for (const Id modes :
       allowed == Modes::few ? std::array<Id, 2>{1, 4} : std::array<Id, 2>{16, 64}) {
    Route part;
    const bool ended = budget.within(effort, [&] {
      route_modes(task, {.most_modes = modes, .accepts_part = true}, budget, part);
    });
    keep_better(task, std::move(part), route);
    if (is_exact && route.steps >= 0 && rank_of(task, route) == rank_of(task, least))
      return Status::found;
    if (!ended) break;
  }
  return Status::unknown;
}

}  // namespace
}  // namespace routing

bool search_route(const Task& task, Modes allowed, Budget& budget, Route& route) {
  if (task.minimize == Minimize::pushes) return false;
  // Each thing is a landmark in each mode.
  const LevelData& level = task.data();
  const std::size_t things =
      level.items.size() + level.doors.size() + (task.collect_loot ? level.loot.size() : 0);
  const auto most_modes = static_cast<Id>(
      allowed == Modes::few
          ? 16
          : std::min(std::max<std::size_t>(4096 / (things + 1), 64), modes_worth_listing(task)));
  route.status = routing::route_in_window(task, budget, route)
                     ? Status::found
                     : routing::route_modes(task, {.most_modes = most_modes}, budget, route);
  if (route.status == Status::unknown)
    route.status = routing::route_between_bounds(task, allowed, budget, route);
  return route.status != Status::unknown;
}

}  // namespace keyway::detail
