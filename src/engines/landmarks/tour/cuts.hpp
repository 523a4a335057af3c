#pragma once

// Constraints that every tour keeps and a fractional solution breaks (cutting planes).

#include <span>

#include "engines/landmarks/tour/linear_program.hpp"

namespace keyway::detail::routing {

/// A tour's variables: how often it walks each edge, then how often it comes back to each target.
struct TourEdge {
  Id a;                      ///< A target.
  Id b;                      ///< A later node.
  bool is_backward = false;  ///< In a directed tour: it is walked from `b` to `a`.
};

/// Adds the subtour constraints (a tour enters and leaves each set of targets) that a search for
/// minimum cuts finds broken or tight. If `values` break any, one of those is among them.
void find_subtour_cuts(std::span<const TourEdge> edges, std::span<const double> values,
                       Vec<Constraint>& cuts);

/// Broken constraints that are half a sum of `known` ones, rounded down ({0, ½}-cuts). Blossoms and
/// combs are of this kind.
Vec<Constraint> find_parity_cuts(std::span<const Constraint> known, std::span<const double> values,
                                 Id seed, Budget& budget);

}  // namespace keyway::detail::routing
