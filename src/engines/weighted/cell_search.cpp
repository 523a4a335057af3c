#include "engines/weighted/cell_search.hpp"

#include <algorithm>

namespace keyway::detail::weighted {

Ending CellSearch::run(const Problem& problem) {
  const LevelData& level = problem.task.data();
  const CostRange& costs = problem.costs;
  const StepWeights weights =
      level.diagonals == Diagonals::never ? StepWeights{} : StepWeights::of(level.diagonal_cost);
  const std::int64_t units_in_1 = unit_cost / costs.unit;
  weight_of_1_ = static_cast<double>(units_in_1) * static_cast<double>(weights.straight);
  const double longest_estimate =
      static_cast<double>(costs.least) * (level.bounds().width + level.bounds().height);
  if (2 * std::max(static_cast<double>(costs.most), longest_estimate) / unit_cost * weight_of_1_ >=
      static_cast<double>(StepWeights::limit)) {
    return Ending::too_dear;
  }

  const std::uint64_t lightest = costs.least_positive / costs.unit * weights.straight;
  if (costs.least == 0) {
    queue_.reset(lightest / 32, BucketQueue::Order::oldest_tie_first);
  } else if (problem.is_route()) {
    queue_.reset(lightest / 32, BucketQueue::Order::newest_tie_first);
  } else {
    queue_.reset(lightest, BucketQueue::Order::by_bucket);
  }
  grid_.reset(problem);
  return problem.is_route() ? search<true>(problem, weights) : search<false>(problem, weights);
}

template <bool IsRoute>
Ending CellSearch::search(const Problem& problem, StepWeights weights) {
  const auto least = static_cast<std::uint64_t>(problem.costs.least / problem.costs.unit);
  const StepWeights cheapest{least * weights.straight, least * weights.diagonal};
  const StepBound bound = problem.bound;
  const auto reach = [&](Id cell, Point at, std::uint64_t weight, Id link) {
    grid_[cell].best = weight;
    grid_[cell].link = link;
    queue_.push(IsRoute ? weight + cheapest.weigh(bound(at)) : weight, cell);
  };
  constexpr double no_radius = 4.0 * StepWeights::limit;
  const auto radius = static_cast<std::uint64_t>(
      problem.radius ? std::min(*problem.radius * weight_of_1_, no_radius) : no_radius);

  if (IsRoute) start_ = grid_.load(problem.task.starts[0]);
  for (const Point goal : problem.task.goals) {
    budget_.spend();
    const Id cell = grid_.load(goal);
    if (grid_[cell].has(Node::open)) reach(cell, goal, 0, IsRoute ? no_id : 0);
  }
  for (BucketQueue::Entry entry{}; queue_.pop(entry);) {
    const Id cell = entry.id;
    Node& node = grid_[cell];
    if (node.has(Node::settled) || (!IsRoute && node.best > radius)) continue;
    if ((IsRoute ? entry.key : node.best) >= StepWeights::limit) return Ending::too_dear;
    if (IsRoute && cell == start_) return Ending::at_start;
    if (!IsRoute && node.has(Node::unsure)) return Ending::unsure;
    budget_.spend();
    node.flags |= Node::settled;

    const Point at = grid_.point(cell);
    const auto units = static_cast<std::uint64_t>(grid_.units(cell));
    const std::uint64_t straight = node.best + units * weights.straight;
    const std::uint64_t diagonal = node.best + units * weights.diagonal;
    const Id link = IsRoute ? cell : node.link + 1;
    grid_.for_each_previous(cell, at, straight, diagonal, [&](Id from, Point point, bool slants) {
      reach(from, point, slants ? diagonal : straight, link);
    });
  }
  return Ending::exhausted;
}

void CellSearch::trace(Vec<Id>& cells) const {
  for (Id cell = start_; cell != no_id; cell = grid_[cell].link) cells.push_back(cell);
}

}  // namespace keyway::detail::weighted
