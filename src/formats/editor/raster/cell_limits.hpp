#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/points.hpp"
#include "formats/common/wording.hpp"

namespace keyway::formats {

/// A few bytes can describe a shape of any size, so what shapes may cost is capped.
class CellLimits {
 public:
  explicit CellLimits(std::string_view file) : file_(file) {}

  /// For cells that are each kept in a list.
  void count_listed(std::uint64_t cells) {
    if ((listed_ += cells) <= std::uint64_t{1} << 22) return;
    throw error_at(file_, {},
                   "objects that are more than terrain are past the limit of 2^22 cells in all");
  }

  /// For cells that are only filled, at about eight a step.
  void count_filled(Rect cells, std::size_t steps_a_row = 1) {
    filled_ += detail::area(cells) + std::uint64_t{64} * steps_a_row * cells.height;
    if (filled_ <= std::uint64_t{1} << 32) return;
    throw error_at(file_, {}, "what lies on this map is past the limit of 2^32 cells in all");
  }

 private:
  std::string_view file_;
  std::uint64_t listed_ = 0;
  std::uint64_t filled_ = 0;
};

}  // namespace keyway::formats
