#include "solver/find_route.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "analysis/answers.hpp"
#include "solver/explain/side_search.hpp"
#include "solver/replay_answers.hpp"

namespace keyway::detail {
namespace {

struct Candidate {
  std::int64_t distance;  ///< Squared.
  Point at;

  bool operator<(const Candidate& other) const {
    return distance != other.distance ? distance < other.distance : at < other.at;
  }
};

std::int64_t distance_from_goal(const Task& task, Point cell) {
  std::int64_t least = INT64_MAX;
  for (const Point goal : task.goals) {
    const std::int64_t across = goal.x - cell.x;
    const std::int64_t down = goal.y - cell.y;
    least = std::min(least, across * across + down * down);
  }
  return least;
}

/// The cells that some play passes, nearest the goal first.
Vec<Candidate> reached_cells(const Inquiry& inquiry, const Task& task) {
  const CellMap rounds = search_cells(inquiry, task, any_effort).rounds;
  Vec<Candidate> cells(inquiry.budget());
  for (int y = task.grid.y; y < task.grid.y + task.grid.height; ++y) {
    for (int x = task.grid.x; x < task.grid.x + task.grid.width; ++x) {
      if (rounds.at({x, y}) == CellMap::none) continue;
      inquiry.budget().spend(1 + task.goals.size() / 8);
      cells.push_back({distance_from_goal(task, {x, y}), {x, y}});
    }
  }
  std::sort(cells.begin(), cells.end());
  return cells;
}

/// Looks for the best route. While that has no play to show, a third of the time goes to a search
/// for any play, so that a limit leaves the caller with one.
class RouteSearch {
 public:
  RouteSearch(const Inquiry& inquiry, Task& task, Route& route)
      : inquiry_(inquiry), task_(task), route_(route) {}

  void run() {
    budget_.schedule(budget_.work() + 1'000'000 + 64 * area(task_.level.bounds()),
                     [this] { take_turn(); });
    try {
      inquiry_.attempt(route_, [&] { inquiry_.ask(&Engine::route, task_, route_); });
    } catch (const Impossible&) {
      route_.status = Status::impossible;
    }
    budget_.schedule(UINT64_MAX, nullptr);
    if (route_.limit == Limit::memory && route_.steps < 0 && any_.steps < 0)
      inquiry_.attempt(any_, [&] { find_any(); });
    if (route_.status == Status::unknown) keep_better(task_, std::move(any_), route_);
  }

 private:
  /// Unwinds the search for the best route, once the other has shown that there is none.
  struct Impossible {};

  void find_any() { inquiry_.try_to_ask(&Engine::any_route, task_, any_); }

  void take_turn() {
    if (route_.steps >= 0) return;
    try {
      if (!budget_.within(budget_.work() / 2, [&] { find_any(); }))
        budget_.schedule(2 * budget_.work(), [this] { take_turn(); });
    } catch (const LimitReached& reached) {
      if (reached.limit != Limit::memory) throw;
    }
    if (any_.status == Status::impossible) throw Impossible{};
  }

  const Inquiry& inquiry_;
  Budget& budget_ = inquiry_.budget();
  Task& task_;
  Route& route_;
  Route any_;
};

}  // namespace

void find_route(const Inquiry& inquiry, Task& task, Route& route) {
  RouteSearch(inquiry, task, route).run();
  if (route.steps >= 0) {
    if (route.cost < 0) route.cost = static_cast<double>(route.steps);
    if (route.moves < 0) route.moves = route.steps;
    if (route.pushes < 0) route.pushes = 0;
    if (task.details && !replay_route(task, route))
      throw InternalError{"the rules refuse the route that was found"};
  }
  if (route.status == Status::found)
    route.lower_bound = static_cast<std::int64_t>(rank_of(task, route).first);
  if (route.status == Status::impossible) route.lower_bound = 0;
}

void approach_goal(const Inquiry& inquiry, const Task& task, Route& route) {
  const Vec<Candidate> cells = reached_cells(inquiry, task);
  Task errand = task;
  errand.collect_keys = errand.collect_loot = false;
  errand.needs_targets = false;
  // A cell may be passed only in a slide, so the nearest ones need not do.
  for (auto next = cells.begin(); next != cells.end();) {
    errand.goals.clear();
    for (const std::int64_t distance = next->distance;
         next != cells.end() && next->distance == distance; ++next) {
      errand.goals.push_back(next->at);
    }
    Route near;
    find_route(inquiry, errand, near);
    if (near.status == Status::impossible) continue;
    if (near.status != Status::found) throw LimitReached{near.limit};
    near.status = Status::impossible;
    near.lower_bound = route.lower_bound;
    route = std::move(near);
    return;
  }
}

}  // namespace keyway::detail
