#pragma once

// Costs are whole millionths, and a route's straight and diagonal parts are summed apart. So two
// routes are compared exactly, even with diagonals at the square root of 2.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "base/points.hpp"
#include "keyway/geometry.hpp"

namespace keyway::detail {

inline constexpr std::int64_t unit_cost = 1'000'000;
/// A search gives up before a sum passes this, so none overflows.
inline constexpr std::int64_t max_total_cost = std::int64_t{1} << 62;

inline bool is_cost(double cost) { return cost >= 0 && cost <= 1e6; }
/// Why no cell can cost this.
std::optional<std::string> cost_fault(double cost);
inline std::int64_t to_millionths(double cost) {
  // As `std::llround` for what is not negative, without a call for each cell of a level.
  return (static_cast<std::int64_t>(2 * cost * unit_cost) + 1) / 2;
}

/// Bounds on some costs.
struct CostRange {
  std::int64_t unit = unit_cost;  ///< Divides each of them, and a cost of 1.
  std::int64_t least = unit_cost;
  std::int64_t least_positive = unit_cost;
  std::int64_t most = unit_cost;

  void include(std::int64_t cost) {
    if (unit > 1 && cost % unit != 0) unit = std::gcd(unit, cost);
    least = std::min(least, cost);
    if (cost > 0) least_positive = std::min(least_positive, cost);
    most = std::max(most, cost);
  }
};

/// A cost for every cell. Those outside its bounds cost 1.
class CostLayer {
 public:
  explicit CostLayer(Rect bounds) : bounds_(bounds), costs_(area(bounds), unit_cost) {}

  const std::int64_t& operator[](Point cell) const {
    return bounds_.contains(cell) ? costs_[index_in(bounds_, cell)] : unit_cost;
  }
  /// How many cells do not cost 1.
  [[nodiscard]] std::size_t unusual() const { return unusual_; }
  /// It may cover costs that no cell has any more.
  [[nodiscard]] CostRange range() const {
    CostRange range = range_;
    if (unusual_ < costs_.size()) range.include(unit_cost);
    return range;
  }

  /// Takes the costs of the cells from `first` on, in reading order, from `cost_at(index)`.
  void set(Point first, std::size_t count, const auto& cost_at) {
    CostRange range = range_;
    std::size_t unusual = unusual_;
    std::int64_t* const costs = &costs_[index_in(bounds_, first)];
    for (std::size_t index = 0; index < count; ++index) {
      const std::int64_t cost = cost_at(index);
      unusual += std::size_t{cost != unit_cost} - std::size_t{costs[index] != unit_cost};
      range.include(costs[index] = cost);
    }
    range_ = range;
    unusual_ = unusual;
  }

 private:
  Rect bounds_;
  std::vector<std::int64_t> costs_;
  std::size_t unusual_ = 0;
  CostRange range_{.least = INT64_MAX};
};

struct Cost {
  std::int64_t straight = 0;
  std::int64_t diagonal = 0;  ///< Still to be multiplied by the level's `DiagonalCost`.

  friend Cost operator+(Cost a, Cost b) {
    return {a.straight + b.straight, a.diagonal + b.diagonal};
  }
  friend bool operator==(Cost, Cost) = default;
};

struct DiagonalCost {
  std::int64_t millionths = 0;  ///< 0 stands for the square root of 2.

  [[nodiscard]] double factor() const {
    return millionths == 0 ? std::numbers::sqrt2 : static_cast<double>(millionths) / unit_cost;
  }
  [[nodiscard]] double value(Cost cost) const {
    return (static_cast<double>(cost.straight) + static_cast<double>(cost.diagonal) * factor()) /
           unit_cost;
  }
  /// Below 0 if `a` is cheaper, 0 if they are equal.
  [[nodiscard]] int compare(Cost a, Cost b) const {
    if (a.diagonal == b.diagonal) return a.straight < b.straight ? -1 : a.straight != b.straight;
    return sign(a.straight - b.straight, a.diagonal - b.diagonal);
  }

 private:
  [[nodiscard]] int sign(std::int64_t straight, std::int64_t diagonal) const;
};

/// The steps of a shortest 8-way path over open ground.
struct Octile {
  std::uint32_t straight = 0;
  std::uint32_t diagonal = 0;

  static Octile between(Point a, Point b) {
    const auto across = static_cast<std::uint32_t>(std::abs(a.x - b.x));
    const auto down = static_cast<std::uint32_t>(std::abs(a.y - b.y));
    const std::uint32_t shorter = std::min(across, down);
    return {across + down - 2 * shorter, shorter};
  }
  [[nodiscard]] std::uint32_t steps() const { return straight + diagonal; }
};

/// Whole numbers for a straight and a diagonal step, whose sums order routes exactly as
/// `DiagonalCost::compare` does, up to `limit`.
///
/// For the square root of 2 they are a convergent of its continued fraction. Any fraction between
/// the two has a larger denominator, and no sum below the limit has that many diagonal steps.
struct StepWeights {
  static constexpr std::uint64_t limit = std::uint64_t{1} << 61;

  std::uint64_t straight = 1;
  std::uint64_t diagonal = 1;

  /// They are exact for sums of up to `most` diagonal steps, and as small as that allows.
  static StepWeights of(DiagonalCost cost, std::int64_t most = 1'000'000'000) {
    if (cost.millionths == 0) {
      StepWeights weights;
      while (weights.straight <= static_cast<std::uint64_t>(most)) {
        weights = {weights.straight + weights.diagonal, 2 * weights.straight + weights.diagonal};
      }
      return weights;
    }
    const std::int64_t common = std::gcd(cost.millionths, unit_cost);
    return {static_cast<std::uint64_t>(unit_cost / common),
            static_cast<std::uint64_t>(cost.millionths / common)};
  }
  [[nodiscard]] std::uint64_t weigh(Octile path) const {
    return path.straight * straight + path.diagonal * diagonal;
  }
};

}  // namespace keyway::detail
