#pragma once

#include <cstdint>

namespace keyway::detail {

/// Lets a test see how often each pruning rule of `search_route` fired.
struct RouteProbe {
  /// Skip or cut short what goes first, so that small levels reach the heavy methods.
  bool eager = false;

  std::uint64_t windows = 0;           ///< Routes proved within a window.
  std::uint64_t priced_labels = 0;     ///< Labels dropped by a priced bound.
  std::uint64_t residue_maps = 0;      ///< Priced bounds that count walls modulo their thickness.
  std::uint64_t tour_nodes = 0;        ///< Tour subproblems dropped by their linear program.
  std::uint64_t tour_edges = 0;        ///< Edges of a tour ruled out by their reduced cost.
  std::uint64_t parity_cuts = 0;       ///< Found for tours.
  std::uint64_t tour_parities = 0;     ///< Tours searched for each parity of their length.
  std::uint64_t subtree_searches = 0;  ///< Settled a subtree at a time.
  std::uint64_t priced_plans = 0;      ///< Plans of a subtree dropped by the price of keys.
  std::uint64_t dominated_plans = 0;   ///< Those that another can replace.
  std::uint64_t passed_children = 0;   ///< Legs dropped for passing what could be had on the way.
  std::uint64_t shared_orders = 0;     ///< Orders of landmarks dropped by shared wall prices.
  std::uint64_t shared_labels = 0;     ///< Labels dropped by those prices.
  std::uint64_t forgotten_walls = 0;   ///< Broken walls that no later leg could use.
};

}  // namespace keyway::detail
