#include "engines/weighted/weighted_search.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/points.hpp"

namespace keyway::detail {

using weighted::Ending;
using weighted::Node;
using weighted::Problem;

WeightedSearch::WeightedSearch(Budget& budget)
    : budget_(budget),
      passage_(budget),
      grid_(budget),
      by_cells_(grid_, budget),
      by_labels_(grid_, budget),
      cells_(budget) {}

Problem WeightedSearch::problem_of(const Task& task) {
  std::optional<double> radius;
  if (task.starts.empty() && task.radius) radius = *task.radius * (1 + 1e-15);
  return {task, passage_, cost_ranges_.of(task), {task, passage_}, radius};
}

Ending WeightedSearch::search(const Problem& problem) {
  const Task& task = problem.task;
  used_labels_ = false;
  const bool spends = task.breaks() > 0 || passage_.purse().counts != 0;
  if (!spends && (task.minimize != Minimize::steps || !task.uses(feature::uneven))) {
    if (const Ending ending = by_cells_.run(problem); ending != Ending::too_dear) return ending;
  }
  used_labels_ = true;
  return by_labels_.run(problem);
}

bool WeightedSearch::route(const Task& task, Route& route) {
  if (task.starts.size() != 1 || task.goals.empty() || task.collect_keys || task.collect_loot ||
      !passage_.reset(task, true)) {
    return false;
  }
  const Ending ending = search(problem_of(task));
  if (ending == Ending::exhausted) {
    route.status = Status::impossible;
    return true;
  }
  return ending == Ending::at_start && report_route(task, route);
}

/// Where a link joins two neighbours, it costs no more than the step and is never forbidden.
Move WeightedSearch::move_between(const LevelData& level, Point from, Point to) const {
  for (const Link& link : things_at(level.links, from)) {
    if (link.to == to) return {.to = to, .how = Move::How::link};
  }
  for (const int jump : passage_.jumps()) {
    if (level.jumps[jump].by == Point{to.x - from.x, to.y - from.y}) {
      return {.to = to, .how = Move::How::jump, .jump = jump};
    }
  }
  return {.to = to};
}

bool WeightedSearch::report_route(const Task& task, Route& route) {
  cells_.clear();
  if (used_labels_) {
    by_labels_.trace(cells_);
  } else {
    by_cells_.trace(cells_);
  }
  const LevelData& level = task.data();
  const std::int64_t steps = std::ssize(cells_) - 1;
  Cost cost;
  std::int64_t breaks = 0;
  bool is_sure = true;
  std::vector<Move> moves;
  Point from = task.starts[0];
  for (std::size_t step = 1; step < cells_.size(); ++step) {
    const Id cell = cells_[step];
    const Move move = move_between(level, from, grid_.point(cell));
    const bool slants = move.how == Move::How::step && manhattan(from, move.to) == 2;
    (slants ? cost.diagonal : cost.straight) += grid_.cost(cell);
    if (cost.straight + cost.diagonal > max_total_cost) return false;
    if (grid_[cell].has(Node::wall)) ++breaks;
    is_sure = is_sure && !grid_[cell].has(Node::unsure);
    if (task.details && !level.links.empty()) moves.push_back(move);
    from = move.to;
  }
  const double value = level.diagonal_cost.value(cost);
  route.lower_bound = task.minimize == Minimize::breaks  ? breaks
                      : task.minimize == Minimize::steps ? steps
                                                         : static_cast<std::int64_t>(value);
  if (!is_sure) return false;

  if (task.details) {
    route.path.resize(cells_.size());
    std::ranges::transform(cells_, route.path.begin(), [&](Id cell) { return grid_.point(cell); });
  }
  route.choices = std::move(moves);
  route.status = Status::found;
  route.steps = steps;
  route.breaks = breaks;
  route.cost = value;
  return true;
}

bool WeightedSearch::distances(const Task& task, Distances& distances) {
  if (!passage_.reset(task, false) || search(problem_of(task)) != Ending::exhausted) return false;

  CellMap steps{.bounds = task.radius ? grid_.loaded_bounds() : task.data().bounds()};
  steps.values.assign(area(steps.bounds), CellMap::none);
  std::vector<double> costs(task.minimize == Minimize::cost ? steps.values.size() : 0, -1);
  for (const Rect part : grid_.loaded()) {
    budget_.spend();
    for (int y = part.y; y < part.y + part.height; ++y) {
      const Node* const nodes = &grid_[grid_.id_of({part.x, y})];
      const std::size_t first = index_in(steps.bounds, {part.x, y});
      for (int x = 0; x < part.width; ++x) {
        if (!nodes[x].has(Node::settled)) continue;
        const weighted::Distance distance =
            used_labels_ ? by_labels_.distance(nodes[x]) : by_cells_.distance(nodes[x]);
        steps.values[first + x] = distance.steps;
        if (!costs.empty()) costs[first + x] = distance.cost;
      }
    }
  }
  distances.steps = std::move(steps);
  distances.costs = std::move(costs);
  return true;
}

}  // namespace keyway::detail
