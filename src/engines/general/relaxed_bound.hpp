#pragma once

// The heuristic of the route search: the largest of four lower bounds, each from an easier problem.
//
// - The way to the goal in the `RelaxedGraph`.
// - The way there by one of the things still to be collected.
// - The way there with the breaks that are left: see `BreakBound`.
// - The pushes still to be made, or the crumbling cells still to be stepped on: see `CoverBound`.

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/relaxed/relaxed_graph.hpp"
#include "engines/general/cover_bound.hpp"
#include "engines/general/metrics.hpp"
#include "engines/general/position_graph.hpp"

namespace keyway::detail::general {

/// Calls `visit(from, length)` for each step into a cell from which the rest of the way is `rest`.
template <class Metric>
void for_each_step_back(const StateSpace& space, const RelaxedGraph& graph, const Metric& metric,
                        Cell to, const typename Metric::Length rest, bool counts_walls,
                        const auto& visit) {
  space.budget.spend();
  if (Metric::is_too_long(rest)) throw LimitReached{Limit::work};
  const std::int64_t cost = space.game.cost_of(graph.point(to));
  graph.for_each_predecessor(to, [&](Cell from, bool diagonal) {
    if (counts_walls && diagonal && graph.cuts_wall(from, to)) return;
    visit(from,
          rest + metric.of({.steps = 1, .cost = diagonal ? Cost{0, cost} : Cost{cost, 0}}, 0));
  });
}

/// Dijkstra's algorithm backwards, from the cells that have a length.
template <class Metric>
void spread_back(const StateSpace& space, const RelaxedGraph& graph, const Metric& metric,
                 bool through_walls, Vec<typename Metric::Length>& lengths) {
  typename Metric::Queue queue(metric, space.budget);
  for (Cell cell = 0; cell < graph.cells(); ++cell) {
    if (lengths[cell] != Metric::infinite && graph.is_open(cell)) queue.push(lengths[cell], cell);
  }
  while (!queue.empty()) {
    const Cell to = queue.pop();
    if (lengths[to] != queue.last() || (!through_walls && graph.is_wall(to))) continue;
    for_each_step_back(space, graph, metric, to, lengths[to], !through_walls,
                       [&](Cell from, const auto& length) {
                         if (metric.less(length, lengths[from]))
                           queue.push(lengths[from] = length, from);
                       });
  }
}

/// A lower bound that knows how many breaks are left, so that wasting one is seen at once.
///
/// A table for each number k has the way to the goal through at most k walls. A play may also go
/// back through a wall that it has broken, or round its corner. After the last time that it does,
/// the table holds for the rest of the way, so the bound is the least of the direct way and those
/// by each wall.
template <class Metric>
class BreakBound {
 public:
  using Length = typename Metric::Length;

  static bool is_worth_making(const StateSpace& space) {
    const std::int64_t breaks = space.task.supply(break_kind);
    return space.task.rest.others.empty() && !space.task.goals.empty() && breaks > 0 &&
           breaks <= 16 && breaks * space.sites.cells() <= std::int64_t{1} << 22;
  }

  /// No cell costs less than `least_cost`.
  BreakBound(StateSpace& space, const RelaxedGraph& graph, const Metric& metric,
             std::int64_t least_cost)
      : space_(space), graph_(graph), metric_(metric), least_cost_(least_cost) {
    for (Cell cell = 0; cell < graph.cells(); ++cell) {
      if (graph.is_wall(cell)) walls_.push_back(cell);
    }
    for (std::int64_t left = space.task.supply(break_kind); left >= 0; --left) add_table();
  }

  Length operator()(const Position& position) {
    if (position.configuration != configuration_) {
      configuration_ = position.configuration;
      broken_.clear();
      space_.layout.cells(Mark::broken).list(space_.row(configuration_).data(), walls_, broken_);
    }
    const Vec<Length>& table = tables_[tables_.size() - 1 - broken_.size()];
    Length bound = table[graph_.cell(position.at)];
    for (const Cell wall : broken_) {
      if (table[wall] == Metric::infinite) continue;
      const Length length = way_beside(position.at, graph_.point(wall)) + table[wall];
      if (metric_.less(length, bound)) bound = length;
    }
    return bound;
  }

 private:
  /// No way to a cell that touches `wall` is shorter.
  [[nodiscard]] Length way_beside(Point from, Point wall) const {
    if ((space_.task.features & (feature::links | feature::jumps)) != 0) return {};
    const std::int64_t across = std::max(std::abs(from.x - wall.x) - 1, 0);
    const std::int64_t down = std::max(std::abs(from.y - wall.y) - 1, 0);
    const bool has_diagonals = (space_.task.features & feature::diagonals) != 0;
    const std::int64_t diagonal = has_diagonals ? std::min(across, down) : 0;
    const std::int64_t straight = across + down - 2 * diagonal;
    return metric_.of(
        {.steps = straight + diagonal, .cost = {straight * least_cost_, diagonal * least_cost_}},
        0);
  }

  /// Dijkstra's algorithm backwards, from the goals and from the walls of the table before.
  void add_table() {
    Vec<Length> table = filled(graph_.cells(), Metric::infinite, space_.budget);
    for (const Point goal : space_.task.goals) table[graph_.cell(goal)] = {};
    for (const Cell wall : walls_) {
      if (tables_.empty() || tables_.back()[wall] == Metric::infinite) continue;
      for_each_step_back(space_, graph_, metric_, wall, tables_.back()[wall], true,
                         [&](Cell from, const Length& length) {
                           if (metric_.less(length, table[from])) table[from] = length;
                         });
    }
    spread_back(space_, graph_, metric_, false, table);
    tables_.push_back(std::move(table));
  }

  StateSpace& space_;
  const RelaxedGraph& graph_;
  const Metric& metric_;
  std::int64_t least_cost_;
  Vec<Cell> walls_{space_.budget};
  Vec<Vec<Length>> tables_{space_.budget};
  Id configuration_ = no_id;  ///< The one that `broken_` is of.
  Vec<Cell> broken_{space_.budget};
};

template <class Metric>
class RelaxedBound {
 public:
  using Length = typename Metric::Length;

  RelaxedBound(StateSpace& space, PositionGraph& moves, const Metric& metric)
      : space_(space),
        moves_(moves),
        metric_(metric),
        graph_(space.task.data(), space.task.supply(break_kind) > 0, space.budget),
        to_goal_(space.budget),
        detours_(space.budget) {
    const Task& task = space.task;
    to_goal_ =
        filled(graph_.cells(), task.goals.empty() ? Length{} : Metric::infinite, space.budget);
    for (const Point goal : task.goals) to_goal_[graph_.cell(goal)] = {};
    if (!task.goals.empty()) spread_back(space, graph_, metric, true, to_goal_);
    for (const Point loot : task.data().loot) {
      if (task.collect_loot) add_detour(loot, Pickup::enter);
    }
    for (const Item& item : task.data().items) {
      if (task.requires_item(item)) add_detour(item.at, item.pickup);
    }
    least_cost_ = std::min(task.cost_range().least, unit_cost);  // Waiting costs 1.
    if (CoverBound::applies_to(task)) cover_.emplace(space);
    if (BreakBound<Metric>::is_worth_making(space))
      breaks_.emplace(space, graph_, metric, least_cost_);
  }

  /// `Metric::infinite` if no play from the position meets the goal.
  Length operator()(const Position& position) {
    const std::int64_t pushes = space_.pushes_left(position.configuration);
    if (position.configuration != configuration_) list_uncollected(position);
    Length bound = to_goal_[graph_.cell(position.at)];
    if (space_.game.walkers() > 1) {
      bound = bound_for_several(position);
    } else {
      for (const Detour* detour : uncollected_) {
        const Length& length = detour->lengths[graph_.cell(position.at)];
        if (metric_.less(bound, length)) bound = length;
      }
    }
    if (const Length length = breaks_ ? (*breaks_)(position) : bound; metric_.less(bound, length)) {
      bound = length;
    }
    if (cover_) moves_.load(position);
    const std::int64_t steps = std::max<std::int64_t>(pushes, cover_ ? cover_->steps_left() : 0);
    if (steps == no_id) return Metric::infinite;
    const Length counted =
        metric_.of({.steps = steps, .pushes = pushes, .cost = {steps * least_cost_}}, pushes);
    return metric_.less(bound, counted) ? counted : bound;
  }

 private:
  /// The way from each cell to the goal, by one thing.
  struct Detour {
    Point at;
    Mark mark;
    Vec<Length> lengths;
  };

  void list_uncollected(const Position& position) {
    configuration_ = position.configuration;
    space_.load(configuration_);
    uncollected_.clear();
    for (const Detour& detour : detours_) {
      if (!space_.game.is_marked(detour.mark, detour.at)) uncollected_.push_back(&detour);
    }
  }

  /// Any of the walkers may fetch a thing.
  Length bound_for_several(const Position& position) {
    moves_.load(position);
    Length bound = way_on(to_goal_, 0);
    for (const Detour* detour : uncollected_) {
      Length least = Metric::infinite;
      for (int walker = 0; walker < space_.game.walkers(); ++walker) {
        const Length length = way_on(detour->lengths, walker);
        if (metric_.less(length, least)) least = length;
      }
      if (metric_.less(bound, least)) bound = least;
    }
    return bound;
  }

  /// One walker goes by `lengths`, and the others straight to the goal.
  [[nodiscard]] Length way_on(const Vec<Length>& lengths, int chosen) const {
    Length sum{};
    for (int walker = 0; walker < space_.game.walkers(); ++walker) {
      const Cell cell = graph_.cell(space_.game.position(walker));
      const Length length = (walker == chosen ? lengths : to_goal_)[cell];
      if (length == Metric::infinite) return length;
      sum = sum + length;
      if (Metric::is_too_long(sum)) throw LimitReached{Limit::work};
    }
    return sum;
  }

  void add_detour(Point at, Pickup pickup) {
    constexpr std::size_t most_detours = 32;
    constexpr std::size_t most_cells = std::size_t{1} << 21;
    if (detours_.size() == most_detours || detours_.size() * graph_.cells() > most_cells) return;
    Vec<Length> lengths = filled(graph_.cells(), Metric::infinite, space_.budget);
    graph_.for_each_source(at, pickup, [&](Cell cell) { lengths[cell] = to_goal_[cell]; });
    spread_back(space_, graph_, metric_, true, lengths);
    detours_.push_back({at, mechanics::Items::mark_of(pickup), std::move(lengths)});
  }

  StateSpace& space_;
  PositionGraph& moves_;
  const Metric& metric_;
  RelaxedGraph graph_;
  Vec<Length> to_goal_;
  Vec<Detour> detours_;
  std::optional<BreakBound<Metric>> breaks_;
  std::optional<CoverBound> cover_;
  Id configuration_ = no_id;  ///< The one that `uncollected_` is of.
  Vec<const Detour*> uncollected_{space_.budget};
  std::int64_t least_cost_ = unit_cost;
};

}  // namespace keyway::detail::general
