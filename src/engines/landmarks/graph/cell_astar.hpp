#pragma once

#include <cstdint>
#include <optional>

#include "engines/landmarks/graph/astar.hpp"
#include "engines/landmarks/grid/cost_map.hpp"

namespace keyway::detail::routing {

/// A* with every vertex a node, for unit lengths and nothing to collect. It needs no graph, so it
/// wins where landmarks are many and the fact sets that matter few.
class CellAStar final : SearchGraph {
 public:
  /// With `breaks` 0 or `no_id` (any number) the route is a shortest one. Otherwise a wall is paid
  /// for at every crossing, so the route is valid but may not be the shortest.
  CellAStar(const Abstraction& abstraction, Id breaks);

  [[nodiscard]] AStar& search() { return search_; }

 private:
  std::span<const Leg> legs_from(Id node, Id fact_set) override;
  Length estimate(Id node, Id fact_set) override;
  void follow(Id node, Id fact_set, Id ordinal, Path& path) override;

  /// Places are numbered by walls broken, then by cell.
  [[nodiscard]] Vertex cell_of(Id node) const { return (node - first_place) % cells_; }

  const Abstraction& abstraction_;
  const MoveGraph& moves_;
  Id cells_;
  Id breaks_;
  CostMap to_goal_;
  Vec<Leg> legs_;
  WallCounts no_wall_counts_;
  FactSets fact_sets_;
  AStar search_;
};

}  // namespace keyway::detail::routing
