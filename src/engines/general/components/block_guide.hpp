#pragma once

#include <tuple>

#include "engines/general/components/component_graph.hpp"

namespace keyway::detail::general {

/// Guesses the pushes that it would take to cover the plates and fill the pits, each with the
/// nearest block left. It only orders searches, so it need not be right.
class BlockGuide {
 public:
  explicit BlockGuide(const ComponentGraph& graph);

  /// Whether it has anything to say, of targets and puzzles too.
  [[nodiscard]] bool is_useful() const {
    return !places_.empty() || has_targets_ || graph_.has_puzzles();
  }
  Id pushes_left(Id node);

 private:
  struct Place {
    Cell cell;
    bool is_pit;
    Vec<Id> pushes;  ///< To it, from each cell.
  };

  Id estimate(Row row);

  const ComponentGraph& graph_;
  const Problem& problem_;
  bool has_targets_;
  Vec<Place> places_;
  Vec<Id> estimates_;  ///< By configuration.
  Vec<std::tuple<Id, std::size_t, Cell>> pairs_;
  Vec<Cell> matched_;
};

}  // namespace keyway::detail::general
