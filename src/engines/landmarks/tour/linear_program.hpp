#pragma once

#include <cstdint>
#include <span>

#include "base/ids.hpp"
#include "graph/search.hpp"

namespace keyway::detail::routing {

struct Term {
  Id variable;
  int factor;
  friend bool operator==(Term, Term) = default;
};

/// The sum of `terms` is at most `most`, or equal to it.
struct Constraint {
  Vec<Term> terms;
  int most = 0;
  bool is_equation = false;

  /// Negative if `values` break it.
  [[nodiscard]] double slack(std::span<const double> values) const {
    double left = most;
    for (const Term term : terms) left -= term.factor * values[term.variable];
    return left;
  }
};

/// Minimizes a cost over bounded variables, by the dual simplex method on a dense tableau: enough
/// for a few hundred constraints. Rounding can make it slow or its bound weak, but never wrong,
/// since the bound is worked out afresh from the constraints (weak duality).
class LinearProgram {
 public:
  struct Range {
    int low = 0;
    int high = 0;
  };

  LinearProgram(std::span<const Length> costs, std::span<const Range> ranges, Budget& budget);

  void add(Constraint constraint);
  void set_range(Id variable, Range range);
  /// Forgets the inequalities that have slack.
  void drop_slack_constraints();
  /// Makes pivots cheaper. No variable now held at 0 may be freed again.
  void drop_zero_variables();

  /// A lower bound on the cost. Stops early once that is above `enough`.
  double solve(double enough);

  [[nodiscard]] Id size() const { return count_of(costs_); }
  [[nodiscard]] std::span<const double> values() const { return std::span(value_).first(size()); }
  [[nodiscard]] Range range(Id variable) const { return range_[variable]; }
  /// What each unit away from the cheaper end of its range adds to the last bound.
  [[nodiscard]] double reduced_cost(Id variable) const { return reduced_[variable]; }
  /// Those that were dropped have no terms.
  [[nodiscard]] std::span<const Constraint> constraints() const { return constraints_; }

 private:
  struct Row {
    Id variable;
    Vec<double> rates;  ///< How it changes with the variable of each column.
    double weight = 1;  ///< For Devex pricing.
  };

  [[nodiscard]] double excess(Id variable) const;
  [[nodiscard]] Id choose_column(const Row& row, double sign) const;
  void move(Id column, double change);
  void pivot(Row& row, Id column);
  double certify(const Row* ray, double length);

  Budget* budget_;
  Vec<Length> costs_;
  Vec<Constraint> constraints_;
  // By variable. After the caller's comes one for the sum of each constraint.
  Vec<Range> range_;
  Vec<double> value_;
  Vec<double> reduced_;
  Vec<Row> rows_;      ///< The basic variables.
  Vec<Id> columns_;    ///< The others, each at an end of its range.
  Vec<double> rates_;  ///< Of the cost.
};

}  // namespace keyway::detail::routing
