#include "model/cost.hpp"

#include <cmath>
#include <cstdlib>
#include <utility>

namespace keyway::detail {
namespace {

/// The high and low halves of a 128-bit product.
std::pair<std::uint64_t, std::uint64_t> multiply(std::uint64_t a, std::uint64_t b) {
  constexpr std::uint64_t low = 0xffffffff;
  const std::uint64_t middle = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
  const std::uint64_t other = (a & low) * (b >> 32) + (middle & low);
  return {(a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32), a * b};
}

}  // namespace

std::optional<std::string> cost_fault(double cost) {
  if (is_cost(cost)) return std::nullopt;
  if (!std::isfinite(cost)) return "a cost must be a finite number";
  return cost < 0 ? "a cost cannot be negative" : "a cost is past the limit of 1,000,000";
}

int DiagonalCost::sign(std::int64_t straight, std::int64_t diagonal) const {
  const int diagonal_sign = diagonal < 0 ? -1 : 1;
  if (straight == 0 || (straight < 0) == (diagonal < 0)) return diagonal_sign;
  const auto a = static_cast<std::uint64_t>(std::abs(straight));
  const auto b = static_cast<std::uint64_t>(std::abs(diagonal));
  const auto straight_part = multiply(a, millionths == 0 ? a : unit_cost);
  const auto diagonal_part =
      multiply(b, millionths == 0 ? 2 * b : static_cast<std::uint64_t>(millionths));
  if (straight_part == diagonal_part) return 0;
  return diagonal_part > straight_part ? diagonal_sign : -diagonal_sign;
}

}  // namespace keyway::detail
