#pragma once

#include <optional>

#include "engines/landmarks/subtrees/tour_table.hpp"

namespace keyway::detail::routing {

/// Shortest plays of a `BlockCutTree`, by dynamic programming from its leaves up.
class SubtreeSearch {
 public:
  /// `tree` must be useful. A subtree with more children than `most_toured` gets a weaker bound.
  SubtreeSearch(BlockCutTree& tree, Budget& budget, std::size_t most_toured = 12);

  /// No play is shorter.
  [[nodiscard]] Length bound() const { return bound_; }

  /// Raises the bound, to `to_beat` at most, and returns the shortest play that it met on the way.
  std::optional<Path> advance(Length to_beat);

 private:
  [[nodiscard]] bool may(Id subtree, bool ends) const;
  /// Fills `relaxed_`, and returns the bound that it gives.
  Length relax(Length key_price);
  void choose_price();

  BlockCutTree& tree_;
  Budget& budget_;
  Length key_price_ = 0;
  std::size_t most_toured_;
  std::uint64_t relax_work_ = 0;  ///< Of the last `relax`.
  std::uint64_t plan_work_ = 0;   ///< Of the last `advance`.
  Vec<LeastCosts> relaxed_;
  Length relaxed_bound_ = 0;
  Length bound_ = 0;
};

}  // namespace keyway::detail::routing
