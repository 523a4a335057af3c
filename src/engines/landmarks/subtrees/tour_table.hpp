#pragma once

#include <cstdint>
#include <span>

#include "engines/landmarks/subtrees/block_cut_tree.hpp"

namespace keyway::detail::routing {

/// The least priced cost of a subtree's plans that come back, and of those that end; or `never`.
struct LeastCosts {
  [[nodiscard]] Length of(bool ends) const { return ends ? ending : returning; }

  Length returning = never;
  Length ending = never;
};

/// A lower bound on the priced cost of finishing a subtree, for a walker who may pay for a door
/// before it has the key. It is Held and Karp's table over the subsets of the children.
class TourTable {
 public:
  /// `costs` is by subtree. With `ends` the play ends within, and otherwise it comes back. Children
  /// beyond `most_toured` cost no walking, since the table doubles with each.
  TourTable(const BlockCutTree& tree, const Subtree& subtree, std::span<const LeastCosts> costs,
            bool ends, std::size_t most_toured, Budget& budget);

  /// From a child or the entrance, with a bit for each child that is `left`. Or `never`.
  [[nodiscard]] Length at(Id place, Word left) const;

 private:
  Vec<Id> toured_;        ///< The children whose order the table chooses.
  Vec<Length> untoured_;  ///< By child: what it adds if it is not one of those.
  Matrix<Length> rest_;   ///< By subset of `toured_`, and place.
};

}  // namespace keyway::detail::routing
