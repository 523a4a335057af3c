#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "keyway/geometry.hpp"

namespace keyway::detail {

inline constexpr std::array<Direction, 4> directions{Direction::north, Direction::east,
                                                     Direction::south, Direction::west};

constexpr Point shifted(Point cell, Point by) { return {cell.x + by.x, cell.y + by.y}; }

constexpr Point neighbour(Point cell, Direction direction) {
  constexpr std::array<Point, 4> moves{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  return shifted(cell, moves[static_cast<std::size_t>(direction)]);
}

constexpr Direction opposite(Direction direction) {
  return static_cast<Direction>(static_cast<unsigned>(direction) ^ 2U);
}

inline int manhattan(Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

/// `bounds` with the outside ring.
constexpr Rect with_ring(Rect bounds) {
  return {bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2};
}

/// Visits each cell of `bounds`, in reading order.
template <class Visit>
void for_each_cell(Rect bounds, Visit visit) {
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) visit(Point{x, y});
  }
}

/// Visits each cell on the edge of `bounds` once, in reading order.
template <class Visit>
void for_each_border_cell(Rect bounds, Visit visit) {
  for (int y = 0; y < bounds.height; ++y) {
    const bool whole_row = y == 0 || y == bounds.height - 1 || bounds.width == 1;
    for (int x = 0; x < bounds.width; x += whole_row ? 1 : bounds.width - 1) {
      visit(Point{bounds.x + x, bounds.y + y});
    }
  }
}

constexpr std::size_t area(Rect bounds) {
  return static_cast<std::size_t>(bounds.width) * static_cast<std::size_t>(bounds.height);
}

/// Where `cell` is in a row-by-row array over `bounds`, such as `CellMap::values`.
constexpr std::size_t index_in(Rect bounds, Point cell) {
  return area({.width = bounds.width, .height = cell.y - bounds.y}) +
         static_cast<std::size_t>(cell.x - bounds.x);
}

}  // namespace keyway::detail
