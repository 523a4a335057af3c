#include "engines/weighted/weighted_search.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "analysis/answers.hpp"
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
      cells_(budget),
      unreached_(budget),
      front_(budget),
      next_front_(budget) {}

Problem WeightedSearch::problem_of(const Task& task) {
  std::optional<double> radius;
  if (task.starts.empty() && task.radius) radius = *task.radius * (1 + 1e-15);
  return {task, passage_, task.cost_range(), {task, passage_}, radius};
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

/// Where each step is to a side and costs 1, a breadth-first search with no branch for a cell is
/// several times as fast. Returns false for any other task.
bool WeightedSearch::count_steps(const Task& task, CellMap& steps) {
  if (task.uses(feature::uneven | feature::jumps | feature::one_ways | feature::links) ||
      task.breaks() > 0) {
    return false;
  }
  const Planes& planes = task.data().planes;
  const double radius = task.radius.value_or(INT32_MAX);
  const Rect window = window_around_goals(task, radius);
  const Rect padded{window.x - 1, window.y - 1, window.width + 9, window.height + 2};
  unreached_.assign(area(padded), 0);
  std::uint8_t* const unreached = unreached_.data();
  for (int y = window.y; y < window.y + window.height; ++y) {
    budget_.spend(1 + window.width / 64);
    const Tile* tile = &planes.floor[planes.tiling.tile({window.x, y})];
    const std::uint32_t shift = planes.tiling.bit_index({window.x, y});
    std::uint8_t* const row = unreached + index_in(padded, {window.x, y});
    for (int x = 0; x < window.width; x += 8) {
      const std::uint64_t floor = spread_row(*tile++ >> shift);
      for (int i = 0; i < 8; ++i) row[x + i] = static_cast<std::uint8_t>(floor >> 8 * i);
    }
  }
  for (const Door& door : task.data().doors) {
    const auto access = window.contains(door.at) ? passage_.access(door) : weighted::Access::open;
    if (access == weighted::Access::open) continue;
    if (access != weighted::Access::shut) return false;
    unreached[index_in(padded, door.at)] = 0;
  }

  // An entry of a front holds a cell's index in `window` above its index in `padded`.
  const auto entry_of = [](std::uint64_t high, std::uint64_t low) { return high << 32 | low; };
  const std::uint64_t east = entry_of(1, 1);
  const std::uint64_t south = entry_of(window.width, padded.width);
  const auto reach = [unreached](std::uint64_t entry, std::uint64_t*& end) {
    *end = entry;
    end += std::exchange(unreached[static_cast<std::uint32_t>(entry)], 0);
  };
  front_.clear();
  front_.make_room(task.goals.size());
  std::uint64_t* end = front_.end();
  for (const Point goal : task.goals)
    reach(entry_of(index_in(window, goal), index_in(padded, goal)), end);
  front_.set_end(end);
  std::vector<std::int32_t> counts(area(window), CellMap::none);
  std::int32_t* const count_of = counts.data();
  for (std::int32_t count = 0; count <= radius && !front_.empty(); ++count) {
    budget_.spend(front_.size());
    next_front_.clear();
    next_front_.make_room(4 * front_.size());
    end = next_front_.end();
    for (const std::uint64_t entry : front_) {
      count_of[entry >> 32] = count;
      reach(entry - south, end);
      reach(entry - east, end);
      reach(entry + east, end);
      reach(entry + south, end);
    }
    next_front_.set_end(end);
    front_.swap(next_front_);
  }
  steps = {window, std::move(counts)};
  return true;
}

bool WeightedSearch::distances(const Task& task, Distances& distances) {
  if (!passage_.reset(task, false)) return false;
  if (count_steps(task, distances.steps)) return true;
  if (search(problem_of(task)) != Ending::exhausted) return false;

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
