#pragma once

// Cheapest 8-way routes where every cell costs 1 and no corner is cut: A* over a subgoal graph.
// The graph stays while the level does, and gains a pivot whenever searches have done about as
// much work as one costs. So a first query pays for nothing that it does not use.

#include <cstdint>

#include "base/queues.hpp"
#include "engines/subgoals/pivot_bounds.hpp"
#include "engines/subgoals/subgoal_graph.hpp"
#include "keyway/route.hpp"
#include "model/task.hpp"

namespace keyway::detail {

class SubgoalRoute {
 public:
  static constexpr Features supports =
      feature::walls | feature::items | feature::loot | feature::diagonals;

  explicit SubgoalRoute(Budget& budget);

  static bool handles(const Task& task);
  /// Returns false for a level's first query if that is quicker cell by cell.
  bool run(const Task& task, Route& route);

 private:
  /// What the search numbered `search` knows of a subgoal.
  struct Visit {
    std::uint64_t so_far = 0;
    std::uint64_t estimate = 0;
    Id parent = no_id;
    std::uint16_t search = 0;
    std::uint16_t onward = 0;  ///< Of the edge from `parent`.
  };

  bool prepare_graph(const Task& task);
  bool find_bends(Point start, Point goal);
  Id search(Point goal);
  void report(const Task& task, Route& route) const;
  void add_pivot_if_repaid();

  Budget& budget_;
  Level level_;  ///< Held, so that no other level can take its address.
  bool is_built_ = false;
  subgoals::SubgoalGraph graph_;
  subgoals::PivotBounds pivots_;
  std::uint64_t queries_ = 0;   ///< On this graph.
  std::uint64_t expanded_ = 0;  ///< Since the last pivot.

  BucketQueue queue_;
  std::uint16_t search_ = 0;
  Vec<Visit> visits_;
  Vec<std::uint8_t> joins_goal_;
  Vec<subgoals::Edge> from_start_;
  Vec<subgoals::Edge> from_goal_;
  Vec<Point> bends_;  ///< From the start to the goal.
};

}  // namespace keyway::detail
