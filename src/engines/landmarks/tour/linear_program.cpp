#include "engines/landmarks/tour/linear_program.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace keyway::detail::routing {
namespace {

constexpr double tolerance = 1e-6;
constexpr double noise = 1e-11;
constexpr int unbounded = std::numeric_limits<int>::min();

void add_multiple(std::span<double> to, std::span<const double> from, double factor) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] += factor * from[i];
}

}  // namespace

LinearProgram::LinearProgram(std::span<const Length> costs, std::span<const Range> ranges,
                             Budget& budget)
    : budget_(&budget),
      costs_(costs.begin(), costs.end(), budget),
      constraints_(budget),
      range_(ranges.begin(), ranges.end(), budget),
      value_(budget),
      reduced_(costs.size(), 0, budget),
      rows_(budget),
      columns_(budget),
      rates_(budget) {
  for (Id variable = 0; variable < size(); ++variable) {
    columns_.push_back(variable);
    value_.push_back(range_[variable].low);
    // Grids are full of ties, on which the method would stall.
    const double tie_break = (1024 + (variable * 2654435761U >> 22)) * 1e-8;
    rates_.push_back(static_cast<double>(costs[variable]) + tie_break);
  }
}

void LinearProgram::add(Constraint constraint) {
  const auto unused =
      std::ranges::find_if(constraints_, [](auto& old) { return old.terms.empty(); });
  const auto index = static_cast<Id>(unused - constraints_.begin());
  if (unused == constraints_.end()) {
    constraints_.push_back({Vec<Term>(*budget_)});
    range_.emplace_back();
    value_.emplace_back();
  }
  Vec<int> factors(value_.size(), 0, *budget_);
  for (const Term term : constraint.terms) factors[term.variable] = term.factor;
  Row added{size() + index, Vec<double>(*budget_)};
  added.rates.reserve(columns_.size());
  for (const Id variable : columns_) added.rates.push_back(factors[variable]);
  for (const Row& row : rows_) {
    if (factors[row.variable] == 0) continue;
    budget_->spend(columns_.size() / 16 + 1);
    add_multiple(added.rates, row.rates, factors[row.variable]);
  }
  range_[added.variable] = {constraint.is_equation ? constraint.most : unbounded, constraint.most};
  value_[added.variable] = constraint.most - constraint.slack(value_);
  rows_.push_back(std::move(added));
  constraints_[index] = std::move(constraint);
}

void LinearProgram::set_range(Id variable, Range range) {
  range_[variable] = range;
  const auto column = static_cast<Id>(std::ranges::find(columns_, variable) - columns_.begin());
  if (column == columns_.size()) return;
  const int end = rates_[column] < -noise ? range.high : range.low;
  if (end != value_[variable]) move(column, end - value_[variable]);
  value_[variable] = end;
}

void LinearProgram::drop_slack_constraints() {
  std::erase_if(rows_, [&](const Row& row) {
    const Range range = range_[row.variable];
    if (range.low != unbounded || value_[row.variable] > range.high - tolerance) return false;
    constraints_[row.variable - size()].terms.clear();
    return true;
  });
}

void LinearProgram::drop_zero_variables() {
  const auto compact = [&](auto& list) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i] >= size() || range_[columns_[i]].high != 0) list[kept++] = list[i];
    }
    list.resize(kept);
  };
  for (Row& row : rows_) compact(row.rates);
  compact(rates_);
  compact(columns_);
}

double LinearProgram::solve(double enough) {
  for (Row& row : rows_) row.weight = 1;
  for (std::size_t pivots = 1; pivots < 50 * rows_.size(); ++pivots) {
    Row* worst = nullptr;
    double most = 0;
    for (Row& row : rows_) {
      const double over = excess(row.variable);
      if (over * over <= most * row.weight) continue;
      most = over * over / row.weight;
      worst = &row;
    }
    if (worst == nullptr) break;
    const double over = excess(worst->variable);
    const Id column = choose_column(*worst, over > 0 ? -1 : 1);
    // No variable can mend the row, so the bound rises along it without end.
    if (column == no_id) return certify(worst, -std::min(enough + 1, 1e12) / over);
    const double end = std::round(value_[worst->variable] - over);
    move(column, -over / worst->rates[column]);
    value_[worst->variable] = end;
    pivot(*worst, column);
    if (pivots % 32 != 0) continue;
    if (const double bound = certify(nullptr, 0); bound > enough) return bound;
  }
  return certify(nullptr, 0);
}

/// How far a variable is above its range, or below if negative.
double LinearProgram::excess(Id variable) const {
  const Range range = range_[variable];
  const double over =
      value_[variable] - std::clamp<double>(value_[variable], range.low, range.high);
  return std::abs(over) > tolerance ? over : 0;
}

/// The variable that moves the row's by `sign` at the least cost; of near ties, the one with the
/// largest rate (Harris's ratio test).
Id LinearProgram::choose_column(const Row& row, double sign) const {
  const auto for_each_mover = [&](const auto& visit) {
    for (Id column = 0; column < columns_.size(); ++column) {
      if (std::abs(row.rates[column]) < tolerance) continue;
      const Range range = range_[columns_[column]];
      const double way = value_[columns_[column]] == range.high ? -1 : 1;
      const double rate = sign * way * row.rates[column];
      if (rate > 0 && range.low != range.high)
        visit(column, rate, std::max(way * rates_[column], 0.0));
    }
  };
  double limit = std::numeric_limits<double>::max();
  for_each_mover(
      [&](Id, double rate, double cost) { limit = std::min(limit, (cost + 1e-8) / rate); });
  std::pair best{0.0, no_id};
  for_each_mover([&](Id column, double rate, double cost) {
    if (cost <= limit * rate) best = std::max(best, {rate, column});
  });
  return best.second;
}

void LinearProgram::move(Id column, double change) {
  budget_->spend(rows_.size() / 4 + 1);
  value_[columns_[column]] += change;
  for (const Row& row : rows_) value_[row.variable] += change * row.rates[column];
}

void LinearProgram::pivot(Row& row, Id column) {
  const double inverse = 1 / std::exchange(row.rates[column], -1.0);
  for (double& rate : row.rates) rate = std::abs(rate) < noise ? 0 : rate * -inverse;
  std::swap(row.variable, columns_[column]);
  add_multiple(rates_, row.rates, std::exchange(rates_[column], 0.0));
  row.weight *= inverse * inverse;
  for (Row& other : rows_) {
    if (&other == &row) continue;
    const double rate = std::exchange(other.rates[column], 0.0);
    if (std::abs(rate) < noise) continue;
    budget_->spend(columns_.size() / 16 + 1);
    add_multiple(other.rates, row.rates, rate);
    other.weight = std::max(other.weight, rate * rate * row.weight);
  }
  row.weight = std::max(row.weight, 1.0);
}

/// Any prices on the constraints give a bound, if those of inequalities have the right sign.
double LinearProgram::certify(const Row* ray, double length) {
  reduced_.assign(costs_.begin(), costs_.end());
  double bound = 0;
  double magnitude = 1;
  const auto charge = [&](Id variable, double price) {
    if (variable < size()) return;
    const Constraint& constraint = constraints_[variable - size()];
    if (price == 0 || (price > 0 && !constraint.is_equation)) return;
    budget_->spend(constraint.terms.size() / 8 + 1);
    bound += price * constraint.most;
    magnitude += std::abs(price) * static_cast<double>(std::abs(constraint.most) + size());
    for (const Term term : constraint.terms) reduced_[term.variable] -= price * term.factor;
  };
  for (Id column = 0; column < columns_.size(); ++column) {
    charge(columns_[column], rates_[column] - (ray != nullptr ? length * ray->rates[column] : 0));
  }
  if (ray != nullptr) charge(ray->variable, length);
  for (Id variable = 0; variable < size(); ++variable) {
    const Range range = range_[variable];
    bound += reduced_[variable] * (reduced_[variable] < 0 ? range.high : range.low);
  }
  // Far more than these sums can have lost to rounding.
  return bound - 1e-6 - magnitude * 1e-12;
}

}  // namespace keyway::detail::routing
