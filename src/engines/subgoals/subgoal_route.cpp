#include "engines/subgoals/subgoal_route.hpp"

#include <algorithm>
#include <cstddef>
#include <new>

#include "base/points.hpp"

namespace keyway::detail {

using subgoals::Edge;

constexpr std::uint64_t queries_before_pivots = 8;

SubgoalRoute::SubgoalRoute(Budget& budget)
    : budget_(budget),
      graph_(budget),
      pivots_(budget),
      queue_(budget),
      visits_(budget),
      joins_goal_(budget),
      from_start_(budget),
      from_goal_(budget),
      bends_(budget) {}

bool SubgoalRoute::handles(const Task& task) {
  const LevelData& level = task.data();
  return level.diagonals == Diagonals::no_corners && task.minimize == Minimize::cost &&
         task.starts.size() == 1 && task.goals.size() == 1 && !task.collect_keys &&
         !task.collect_loot && task.breaks() == 0 &&
         std::max(level.bounds().width, level.bounds().height) <=
             subgoals::SubgoalGraph::longest_side &&
         std::ranges::find(level.items, break_kind, &Item::kind) == level.items.end();
}

bool SubgoalRoute::run(const Task& task, Route& route) {
  if (!prepare_graph(task)) return false;
  const Point start = graph_.map().local(task.starts[0]);
  const Point goal = graph_.map().local(task.goals[0]);
  route.lower_bound = Octile::between(start, goal).steps();
  if (find_bends(start, goal)) {
    report(task, route);
  } else {
    route.status = Status::impossible;
  }
  add_pivot_if_repaid();
  return true;
}

bool SubgoalRoute::prepare_graph(const Task& task) {
  // Whether a work limit is met must not depend on earlier queries.
  const bool is_first = budget_.has_work_limit() || &LevelAccess::data(level_) != &task.data();
  const std::size_t cells = area(task.data().bounds());
  if (is_first) {
    level_ = task.level;
    is_built_ = false;
    const std::size_t steps = Octile::between(task.starts[0], task.goals[0]).steps();
    if (steps * steps * 64 < cells) return false;
  }
  if (is_built_) return true;
  graph_.scan(task.data());
  // In clutter the graph is nearly the grid, and gains only once it has pivots.
  if (is_first && graph_.size() > cells / 4) return false;
  graph_.list_nodes();
  pivots_.clear();
  queries_ = expanded_ = 0;
  visits_.resize(graph_.size());
  joins_goal_.assign(graph_.size(), 0);
  from_start_.clear();
  from_goal_.clear();
  is_built_ = true;
  return true;
}

bool SubgoalRoute::find_bends(Point start, Point goal) {
  budget_.spend();
  if (!graph_.map().is_floor(goal)) return false;
  bends_.assign(1, goal);
  if (!graph_.map().is_in_line(start, goal)) {
    for (const Edge& edge : from_goal_) joins_goal_[edge.to] = 0;
    graph_.connect(start, from_start_);
    graph_.connect(goal, from_goal_);
    for (const Edge& edge : from_goal_) joins_goal_[edge.to] = 1;
    if (from_start_.empty() || from_goal_.empty()) return false;
    if (!pivots_.aim(graph_, from_start_[0].to, from_goal_)) return false;
    const Id last = search(goal);
    if (last == no_id) return false;
    for (Id node = last; node != no_id; node = visits_[node].parent) {
      bends_.push_back(graph_.cell(node));
    }
  }
  bends_.push_back(start);
  std::ranges::reverse(bends_);
  return true;
}

/// Returns the last subgoal of a best route. The estimate is exact at those that join the goal, so
/// the first of them to leave the queue ends the search.
Id SubgoalRoute::search(Point goal) {
  if (++search_ == 0) {
    std::ranges::fill(visits_, Visit{});
    search_ = 1;
  }
  const StepWeights weights = graph_.weights();
  queue_.reset(weights.straight / 4, BucketQueue::Order::newest_tie_first);
  const auto relax = [&](Id from, std::uint64_t so_far, std::span<const Edge> edges) {
    for (const Edge& edge : edges) {
      const std::uint64_t further = so_far + weights.weigh({edge.straight, edge.diagonal});
      Visit& visit = visits_[edge.to];
      if (visit.search != search_) {
        visit.search = search_;
        visit.estimate = std::max(weights.weigh(Octile::between(graph_.cell(edge.to), goal)),
                                  pivots_.bound(edge.to));
      } else if (further >= visit.so_far) {
        continue;
      }
      visit.so_far = further;
      visit.parent = from;
      visit.onward = edge.onward;
      queue_.push(further + visit.estimate, edge.to);
    }
  };
  const auto is_of_use = [&](const Edge& edge) {
    return (unsigned{graph_.may_go_on(edge)} | joins_goal_[edge.to]) != 0;
  };
  std::erase_if(from_start_, [&](const Edge& edge) { return !is_of_use(edge); });
  relax(no_id, 0, from_start_);
  for (BucketQueue::Entry entry{}; queue_.pop(entry);) {
    const Visit& visit = visits_[entry.id];
    if (entry.key != visit.so_far + visit.estimate) continue;
    if (joins_goal_[entry.id] != 0) return entry.id;
    budget_.spend();
    ++expanded_;
    relax(entry.id, visit.so_far, graph_.edges(entry.id, visit.onward, is_of_use));
  }
  return no_id;
}

void SubgoalRoute::report(const Task& task, Route& route) const {
  Cost steps;
  for (std::size_t bend = 1; bend < bends_.size(); ++bend) {
    const Octile leg = Octile::between(bends_[bend - 1], bends_[bend]);
    steps = steps + Cost{leg.straight, leg.diagonal};
  }
  if (task.details) {
    route.path.reserve(static_cast<std::size_t>(steps.straight + steps.diagonal) + 1);
    route.path.assign(1, task.starts[0]);
    for (const Point bend : bends_) {
      for (const Point to = graph_.map().global(bend); route.path.back() != to;) {
        route.path.push_back(subgoals::step_towards(route.path.back(), to));
      }
    }
  }
  route.status = Status::found;
  route.steps = steps.straight + steps.diagonal;
  route.breaks = 0;
  route.cost =
      task.data().diagonal_cost.value({steps.straight * unit_cost, steps.diagonal * unit_cost});
  route.lower_bound = static_cast<std::int64_t>(route.cost);
}

void SubgoalRoute::add_pivot_if_repaid() {
  // A step of a query's search takes about as long as three of a pivot's.
  if (++queries_ < queries_before_pivots || expanded_ <= graph_.size() / 3 || from_start_.empty() ||
      !pivots_.has_room(graph_)) {
    return;
  }
  expanded_ = 0;
  // The query has its answer, which running out of time or memory here must not spoil.
  try {
    pivots_.add(graph_, from_start_[0].to, queue_);
  } catch (const LimitReached&) {
    return;
  } catch (const std::bad_alloc&) {
    return;
  }
}

}  // namespace keyway::detail
