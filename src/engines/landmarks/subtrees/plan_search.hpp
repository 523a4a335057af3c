#pragma once

#include <span>

#include "engines/landmarks/subtrees/plan.hpp"
#include "engines/landmarks/subtrees/tour_table.hpp"

namespace keyway::detail::routing {

/// What is known of the subtrees solved so far, each by its index.
struct SolvedSubtrees {
  Length key_price;
  std::size_t most_toured;
  Vec<Vec<Plan>> plans;
  Vec<LeastCosts> costs;      ///< Of `plans`.
  bool is_exhaustive = true;  ///< No plan has been dropped for its cost.
};

/// Adds the plans of a subtree that cost at most `most_priced`, are made of its children's plans,
/// and cannot be replaced by another.
void search_plans(const BlockCutTree& tree, Id subtree, bool ends, Length most_priced,
                  SolvedSubtrees& solved);

}  // namespace keyway::detail::routing
