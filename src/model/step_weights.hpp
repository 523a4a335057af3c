#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numeric>

#include "keyway/geometry.hpp"
#include "model/cost.hpp"

namespace keyway::detail {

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
