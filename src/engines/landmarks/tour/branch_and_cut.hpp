#pragma once

#include <cstdint>
#include <optional>

#include "engines/landmarks/tour/cuts.hpp"
#include "engines/landmarks/tour/tour_bounds.hpp"

namespace keyway::detail::routing {

/// Shortest tours by branch and cut. It ignores what precedes what.
class BranchAndCut {
 public:
  /// `unit` is the length of one step.
  BranchAndCut(const Tour& tour, Length unit, Budget& budget);

  /// No tour is shorter.
  [[nodiscard]] Length bound() const { return bound_; }

  /// Does one stage of the search: it raises the bound, or tries to, or returns the nodes of a tour
  /// that is shorter than `to_beat`, and within half a step of the bound. Those rest on floating
  /// point, so the caller must check them.
  std::optional<Vec<Id>> advance(Length to_beat);

 private:
  LinearProgram formulate();
  [[nodiscard]] bool is_needed(TourEdge edge) const;
  [[nodiscard]] Length length_of(TourEdge edge) const {
    return edge.is_backward ? tour_.ahead[edge.b][edge.a] : tour_.ahead[edge.a][edge.b];
  }
  /// Returns whether it added any.
  bool add_cuts(LinearProgram& program);
  bool search(LinearProgram& program, int depth);
  [[nodiscard]] Vec<Id> fractional_variables(const LinearProgram& program) const;
  [[nodiscard]] Id choose_variable(const LinearProgram& program, std::span<const Id> doubts,
                                   double bound) const;
  [[nodiscard]] Vec<Id> euler_path(std::span<const double> values) const;

  const Tour& tour_;
  Budget& budget_;
  Length unit_;
  Vec<TourEdge> edges_;
  bool is_bipartite_ = unit_ == 1 && !tour_.is_directed;
  LinearProgram root_;
  double root_bound_ = 0;
  int idle_rounds_ = 0;  ///< Of cuts, since the root's bound last rose.
  Id rounds_ = 0;
  Length bound_ = 0;
  Length most_ = 0;  ///< The longest tour that the branching looks for.
  std::optional<Vec<Id>> found_;
};

}  // namespace keyway::detail::routing
