#pragma once

#include <cstdint>

#include "base/queues.hpp"
#include "engines/weighted/lazy_grid.hpp"
#include "engines/weighted/problem.hpp"

namespace keyway::detail::weighted {

/// A* or Dijkstra's algorithm by cost alone, with one whole number for each cell and a bucket
/// queue. `Node::best` is that number; `Node::link` is a route's next cell, or a distance map's
/// steps.
class CellSearch {
 public:
  CellSearch(LazyGrid& grid, Budget& budget) : grid_(grid), budget_(budget), queue_(budget) {}

  Ending run(const Problem& problem);

  /// Lists the cells from the start to a goal, after `Ending::at_start`.
  void trace(Vec<Id>& cells) const;
  /// Of a settled cell of a distance map.
  [[nodiscard]] Distance distance(const Node& node) const {
    const auto weight = static_cast<double>(static_cast<std::int64_t>(node.best));
    return {static_cast<std::int32_t>(node.link), weight / weight_of_1_};
  }

 private:
  template <bool IsRoute>
  Ending search(const Problem& problem, StepWeights weights);

  LazyGrid& grid_;
  Budget& budget_;
  BucketQueue queue_;
  Id start_ = no_id;
  double weight_of_1_ = 1;  ///< Of a cost of 1.
};

}  // namespace keyway::detail::weighted
