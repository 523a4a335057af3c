#pragma once

#include <optional>

#include "analysis/moves/move_graph.hpp"

namespace keyway::detail::routing {

struct Prices {
  Id step;
  Id wall;  ///< On top of the step; `no_id` shuts the walls.
  friend bool operator==(Prices, Prices) = default;
};

/// The cheapest way from each cell to a goal with every door open, the cell's own wall included.
class CostMap {
 public:
  enum class Extent : std::uint8_t { to_start, whole };

  /// With a `period`, each cell has a cost for each count of the walls beyond it, modulo the
  /// period. O(cells × period).
  CostMap(const MoveGraph& moves, Prices prices, Extent extent = Extent::to_start, Id period = 1);

  /// `no_id` with no way, or beyond the extent.
  [[nodiscard]] Id operator[](Vertex at) const { return costs_[at]; }
  [[nodiscard]] Vertex cheapest_start() const;
  /// A cheapest path from a start, if steps have a price and there is no period. Given the choice,
  /// it breaks walls until it has broken `breaks`.
  [[nodiscard]] std::optional<Path> descend(Id breaks = 0) const;

  /// A lower bound on the steps for a walker who stands at `at` and may break `breaks` more walls
  /// (Lagrangian relaxation): a way's steps are its cost, less the price of at most so many walls.
  [[nodiscard]] Length steps_at_least(Vertex at, Id breaks) const {
    const Length own = moves_->has(at, MoveGraph::wall) ? prices_.wall : 0;
    Length least = never;
    for (Id residue = 0; residue < period_ && residue <= breaks; ++residue) {
      const Id cost = std::min(costs_[residue * moves_->size() + at], unreached_);
      const Length walls = period_ == 1 ? breaks : breaks - (breaks - residue) % period_;
      if (cost != no_id) least = std::min(least, cost - own - walls * prices_.wall);
    }
    if (least <= 0) return 0;
    if (least == never || prices_.step == 0) return never;
    return prices_.step == 1 ? least : (least + prices_.step - 1) / prices_.step;
  }

 private:
  class Dijkstra;

  const MoveGraph* moves_;
  Prices prices_;
  Id period_;
  Id unreached_ = no_id;  ///< No cell without a cost is cheaper than this.
  Vec<Id> costs_;         ///< By residue, then by cell.
};

}  // namespace keyway::detail::routing
