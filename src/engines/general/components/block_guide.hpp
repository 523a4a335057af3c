#pragma once

#include <tuple>

#include "engines/general/components/component_graph.hpp"

namespace keyway::detail::general {

/// Guesses the pushes that it would take to cover the plates and fill the pits, each with the
/// nearest block left. That only orders searches, so it need not be right.
class BlockGuide {
 public:
  explicit BlockGuide(const ComponentGraph& graph);

  /// Whether it has anything to say, of targets and puzzles too.
  [[nodiscard]] bool is_useful() const {
    return !places_.empty() || graph_.has_estimates() || graph_.has_puzzles();
  }
  /// `no_id` is no guess: the node is dead, or has too few blocks left for the pits on the way.
  Id pushes_left(Id node);

 private:
  struct Place {
    Cell cell;
    bool is_pit;
    bool is_needed;  ///< It is a pit that every winning play fills.
    Vec<Id> pushes;  ///< To it, from each cell.
  };

  Id estimate(Row row);

  const ComponentGraph& graph_;
  const StateSpace& space_;

  Vec<Place> places_;
  Vec<Id> estimates_;  ///< By configuration.
  Vec<std::tuple<Id, std::size_t, Cell>> pairs_;
  Vec<Cell> matched_;
};

}  // namespace keyway::detail::general
