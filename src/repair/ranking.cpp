#include "repair/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <tuple>
#include <utility>

#include "repair/counterexamples.hpp"
#include "repair/edits.hpp"
#include "repair/groups.hpp"

namespace keyway::repairing {
namespace {

/// The doors, by their first cell, and the gates on a route, in the order that it first meets them.
std::vector<Point> locks_on(const Level& level, const Route& route) {
  std::vector<Point> locks;
  std::set<Point> met;
  for (Point cell : route.path) {
    const std::span<const Door> door = in_cell(level.doors(), cell);
    if (door.empty() && !has_role(level, cell, Role::gate)) continue;
    if (!door.empty()) cell = std::ranges::find(level.doors(), door[0].id, &Door::id)->at;
    if (met.insert(cell).second) locks.push_back(cell);
  }
  return locks;
}

/// Less is better, and earlier fields count first.
struct Intrusion {
  bool route_unknown = true;
  /// Locks of the old route that the new one skips. With no old route, minus the locks passed.
  std::int64_t locks_skipped = 0;
  bool locks_changed = false;
  double cost_change = 0;
  std::size_t things_unreached = 0;  ///< Counted only where there was no route.
  int weight = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
  friend auto operator<=>(const Intrusion&, const Intrusion&) = default;
};

std::size_t count_unreached(LimitedSolver& solver, const Level& level, Query query) {
  query.details = true;
  const Reach reach = solver.ask(&Solver::reach, level, query, side_work(level));
  return reach.status == Reach::Status::complete ? reach.unreached.size() : SIZE_MAX;
}

}  // namespace

Route cheapest_route(LimitedSolver& solver, const Level& level, Query query) {
  query.details = true;
  return solver.ask(&Solver::route, level, query, side_work(level));
}

void rank(LimitedSolver& solver, const Level& level, const Query& query, const Route& before,
          std::vector<Repair>& repairs) {
  const std::vector<Point> old_locks = locks_on(level, before);
  const std::uint64_t last_work = solver.work() + 40 * side_work(level);
  std::vector<std::pair<Intrusion, std::size_t>> order;
  for (Repair& repair : repairs) {
    Intrusion& intrusion = order.emplace_back(Intrusion{}, order.size()).first;
    for (const Edit& edit : repair.edits) intrusion.weight += weight_of(edit.what);
    if (solver.work() > last_work) continue;
    const Level repaired = edited(level, repair.edits);
    const Route route = cheapest_route(solver, repaired, query);
    if (route.status != Status::found) continue;
    intrusion.route_unknown = false;
    repair.steps = route.steps;
    repair.cost = route.cost;
    const std::vector<Point> locks = locks_on(repaired, route);
    if (before.status != Status::found) {
      intrusion.locks_skipped = -std::ssize(locks);
      intrusion.things_unreached = count_unreached(solver, repaired, query);
      continue;
    }
    repair.keeps_locks = locks == old_locks;
    intrusion.locks_skipped = std::ranges::count_if(
        old_locks, [&](Point lock) { return std::ranges::find(locks, lock) == locks.end(); });
    intrusion.locks_changed = !repair.keeps_locks;
    intrusion.cost_change = std::abs(route.cost - before.cost);
  }
  std::stable_sort(order.begin(), order.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Repair> ranked;
  ranked.reserve(order.size());
  for (const auto& [intrusion, index] : order) ranked.push_back(std::move(repairs[index]));
  repairs = std::move(ranked);
}

}  // namespace keyway::repairing
