#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/concat.hpp"
#include "keyway/geometry.hpp"

namespace keyway::detail {

inline constexpr std::int64_t max_cells = std::int64_t{1} << 28;
inline constexpr std::uint64_t max_file_bytes = std::uint64_t{512} << 20;
inline constexpr std::string_view file_too_large = "the file is past the limit of 512 MiB";
inline constexpr int max_kinds = 4096;  ///< Besides "break".
inline constexpr int max_nesting = 64;

/// Why no level can have these sides, naming the limit; nothing if one can.
inline std::optional<std::string> size_fault(std::int64_t width, std::int64_t height) {
  const auto rounded_up = [](std::int64_t side) { return (side + 63) / 64 * 64; };
  if (width < 1 || height < 1) {
    return concat("a grid of ", width, " by ", height,
                  " cells is empty: each side must be 1 or more");
  }
  if (width > max_cells || height > max_cells ||
      rounded_up(width) * rounded_up(height) > max_cells) {
    return concat("a grid of ", width, " by ", height,
                  " cells is past the limit of 2^28 cells, with each side rounded up to 64");
  }
  return std::nullopt;
}

/// Says that `cell` is not in `bounds`, and which cells are.
inline std::string off_grid(Point cell, Rect bounds) {
  return concat(cell, " is off the grid, which runs from ", Point{bounds.x, bounds.y}, " to ",
                Point{bounds.x + bounds.width - 1, bounds.y + bounds.height - 1});
}

}  // namespace keyway::detail
