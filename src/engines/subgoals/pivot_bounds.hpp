#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/queues.hpp"
#include "engines/subgoals/subgoal_graph.hpp"

namespace keyway::detail::subgoals {

/// The ALT heuristic. With the distances from a pivot L to every subgoal, the triangle
/// inequality gives d(a, b) >= |d(L, a) - d(L, b)|.
class PivotBounds {
 public:
  explicit PivotBounds(Budget& budget) : budget_(budget), rows_(budget) {}

  void clear() { count_ = 0; }
  [[nodiscard]] bool has_room(const SubgoalGraph& graph) const {
    return count_ < most && graph.size() <= most_subgoals;
  }
  /// Adds the subgoal farthest from all pivots, of those that `seed` can reach.
  void add(SubgoalGraph& graph, Id seed, BucketQueue& queue);

  /// Sets the goal. Returns false if the pivots show that `start` cannot reach it.
  bool aim(const SubgoalGraph& graph, Id start, std::span<const Edge> from_goal);

  /// No way from `node` to the goal is lighter.
  [[nodiscard]] std::uint64_t bound(Id node) const {
    if (count_ == 0) return 0;
    const Row& row = rows_[node];
    // In this form compilers use vector instructions.
    const auto larger = [](double a, double b) { return a > b ? a : b; };
    const auto gap_at = [&](std::size_t pivot) {
      return std::abs(row.distances[pivot] - goal_.distances[pivot]);
    };
    std::array<double, most / 2> gaps{};
    for (std::size_t i = 0; i < gaps.size(); ++i) gaps[i] = larger(gap_at(i), gap_at(i + most / 2));
    const double gap = larger(larger(larger(gaps[0], gaps[2]), larger(gaps[4], gaps[6])),
                              larger(larger(gaps[1], gaps[3]), larger(gaps[5], gaps[7])));
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(gap));
  }

 private:
  static constexpr std::size_t most = 16;
  static constexpr Id most_subgoals = 1 << 21;

  /// A subgoal's distance from each pivot, and 0 for those still to come. They are whole numbers
  /// that a double holds exactly, and unlike 64-bit integers any processor compares several at
  /// once.
  struct alignas(64) Row {
    std::array<double, most> distances{};
  };

  Vec<std::uint64_t> distances_from(SubgoalGraph& graph, Id source, BucketQueue& queue) const;
  Id choose(SubgoalGraph& graph, Id seed, BucketQueue& queue) const;

  Row goal_{};
  Budget& budget_;
  std::size_t count_ = 0;
  Vec<Row> rows_;
};

}  // namespace keyway::detail::subgoals
