#pragma once

// One bit a cell, in tiles of 8×8 cells, so that a word holds a square patch of the map and a step
// in any direction is a shift. Bit 8y + x of a tile is its cell x,y. A border of empty tiles
// surrounds the grid, so no kernel tests for an edge.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/compiler.hpp"
#include "keyway/level.hpp"

namespace keyway::detail {

using Tile = std::uint64_t;

inline constexpr Tile west_column = 0x0101010101010101;
inline constexpr Tile east_column = west_column << 7;
inline constexpr Tile north_row = 0xff;

/// `std::popcount` is a library call on x86-64 unless the whole build assumes newer processors.
constexpr int count_cells(Tile bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * west_column >> 56);
}

/// A tile's north row as eight bytes, each 0 or 1, the westmost lowest.
constexpr std::uint64_t spread_row(Tile bits) {
  const std::uint64_t one_bit_a_byte = (bits & north_row) * west_column & 0x8040201008040201;
  return (one_bit_a_byte + 0x7f7f7f7f7f7f7f7f) >> 7 & west_column;
}

/// Maps a level's cells to tiles and bits.
class Tiling {
 public:
  Tiling() = default;
  explicit Tiling(Rect bounds)
      : bounds_(bounds),
        stride_(static_cast<std::uint32_t>(bounds.width + 7) / 8 + 1),
        size_(stride_ * (static_cast<std::uint32_t>(bounds.height + 7) / 8 + 2) + 1) {}

  [[nodiscard]] Rect bounds() const { return bounds_; }
  /// Tiles from one band of 8 rows to the next. One border tile serves both ends of a band.
  [[nodiscard]] std::uint32_t stride() const { return stride_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }

  /// `cell` may be up to one step off the grid.
  [[nodiscard]] std::uint32_t tile(Point cell) const {
    return row(cell) / 8 * stride_ + column(cell) / 8;
  }
  [[nodiscard]] std::uint32_t bit_index(Point cell) const {
    return row(cell) % 8 * 8 + column(cell) % 8;
  }
  [[nodiscard]] Tile bit(Point cell) const { return Tile{1} << bit_index(cell); }
  /// The cell of the lowest bit in `bits`.
  [[nodiscard]] Point cell(std::uint32_t tile, Tile bits) const {
    const int bit = std::countr_zero(bits);
    return {bounds_.x + static_cast<int>(tile % stride_) * 8 - 8 + bit % 8,
            bounds_.y + static_cast<int>(tile / stride_) * 8 - 8 + bit / 8};
  }

 private:
  [[nodiscard]] std::uint32_t column(Point cell) const {
    return static_cast<std::uint32_t>(cell.x - bounds_.x + 8);
  }
  [[nodiscard]] std::uint32_t row(Point cell) const {
    return static_cast<std::uint32_t>(cell.y - bounds_.y + 8);
  }

  Rect bounds_{};
  std::uint32_t stride_ = 1;
  std::uint32_t size_ = 0;
};

/// The terrain of a level. A cell in neither plane is rock, as is everything off the grid.
struct Planes {
  Tiling tiling{};
  std::vector<Tile> floor{};  ///< Doors included.
  std::vector<Tile> wall{};

  Planes() = default;
  /// All rock.
  explicit Planes(Rect bounds) : tiling(bounds), floor(tiling.size()), wall(tiling.size()) {}

  /// `cell` may be up to one step off the grid.
  [[nodiscard]] KEYWAY_ALWAYS_INLINE bool is_floor(Point cell) const {
    return (floor[tiling.tile(cell)] & tiling.bit(cell)) != 0;
  }
  [[nodiscard]] KEYWAY_ALWAYS_INLINE bool is_wall(Point cell) const {
    return (wall[tiling.tile(cell)] & tiling.bit(cell)) != 0;
  }

  void set(Point cell, Terrain terrain);
  void fill(Terrain terrain);
  [[nodiscard]] std::int64_t count_walls() const;

  /// Writes one row's terrain, a byte a cell, for searches that go cell by cell.
  void unpack_row(int y, Terrain* out) const;

  /// The same terrain inside a ring of floor.
  [[nodiscard]] Planes ringed() const;
};

}  // namespace keyway::detail
