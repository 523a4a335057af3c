#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/bit_plane.hpp"
#include "keyway/query.hpp"
#include "keyway/route.hpp"

namespace keyway::detail {

/// A route question with no things in it: terrain, two cells and a budget of breaks.
///
/// A shortest play here never enters a cell twice, so each wall entered costs one break, and a
/// visit to a cell is of no use if an earlier one was no longer and broke no more.
struct PathQuery {
  Tiling tiling{};
  const Tile* floor = nullptr;
  const Tile* wall = nullptr;
  Point start{};  ///< It costs no break.
  Point goal{};   ///< Another cell.
  std::uint32_t breaks = 0;
  Minimize minimize = Minimize::steps;
  bool wants_path = false;
  /// Half of a split search, which steps into the walls that it cannot break and goes no further.
  bool is_half = false;

  [[nodiscard]] bool is_wall(Point cell) const {
    return (wall[tiling.tile(cell)] & tiling.bit(cell)) != 0;
  }
  [[nodiscard]] std::uint32_t breaks_on_the_way() const { return breaks - (is_wall(goal) ? 1 : 0); }
};

inline void raise_bound(Route& route, std::int64_t bound) {
  route.lower_bound = std::max(route.lower_bound, bound);
}

enum class Verdict : std::uint8_t { undecided, passable, impassable };

/// Where a search of a query stands. Once passable, it describes the way into the goal.
struct SearchState {
  Verdict verdict = Verdict::undecided;
  std::uint32_t detours = 0;  ///< Steps away from the goal; each adds 2 to the Manhattan distance.
  std::uint32_t breaks = 0;
};

/// What a search has done, in nanoseconds on the kernel benchmarks. Only the ratios matter.
struct Effort {
  std::uint64_t cost = 0;
  std::uint64_t cells = 0;  ///< About how many it has stood on.
};
inline constexpr std::uint64_t cost_of_cell_visit = 5;

/// A way from a search's start into a cell.
struct Arrival {
  std::uint32_t steps = 0;
  std::uint32_t breaks = 0;  ///< Before the cell.
};

/// The best route so far of a split search: a cell, and a way to it from each end.
struct Meeting {
  Point at{};
  std::array<Arrival, 2> ways{};
  std::uint32_t steps = UINT32_MAX;

  void offer(Point cell, std::size_t side, Arrival own, Arrival other) {
    if (own.steps + other.steps >= steps) return;
    at = cell;
    ways[side] = own;
    ways[1 - side] = other;
    steps = own.steps + other.steps;
  }
};

}  // namespace keyway::detail
