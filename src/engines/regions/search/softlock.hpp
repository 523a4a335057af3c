#pragma once

#include <vector>

#include "engines/regions/search/walker.hpp"

namespace keyway::detail::regions {

/// Finds a softlock in a level that can be won, and a short play that shows it.
class SoftlockSearch {
 public:
  /// `graph` must be fine.
  SoftlockSearch(const RegionGraph& graph, Budget& budget) : graph_(graph), budget_(budget) {}

  /// Whether there is one.
  bool find();
  /// After `find`: a play whose last step is the fatal one.
  const Path& first_path();
  /// After `first_path`: one that is no longer, for a bounded amount of work.
  const Path& shorter_path();

 private:
  bool has_lost_start();
  bool wastes_breaks();
  void adopt_walk();
  bool try_plan(const Plan& plan);
  void try_single_moves();
  void try_fewer_stops();

  const RegionGraph& graph_;
  Budget& budget_;
  WinSearch wins_{graph_, budget_};
  Walker walker_{graph_, budget_};
  Play play_{graph_, budget_};
  Plan plan_{budget_};
  Path best_{budget_};
};

}  // namespace keyway::detail::regions
