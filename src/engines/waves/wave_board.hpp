#pragma once

// The memory that waves work on. They take the map in blocks of 16×16 cells, which is one AVX2
// register: a row to a lane, so that a step east or west is a shift with nothing to mask.

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/lists.hpp"
#include "base/points.hpp"
#include "engines/waves/goal_directions.hpp"
#include "engines/waves/path_query.hpp"

namespace keyway::detail {

/// Bit x of row y is the block's cell x,y.
using BlockRows = std::array<std::uint16_t, 16>;

/// Some cells of one block.
struct Front {
  BlockRows cells;
  std::uint32_t block;
};

/// Walls that a wave of a half was the first to meet.
struct Touch {
  Front front;
  std::uint32_t detours;
  std::uint32_t breaks;
};

/// Where a cell is on the board.
struct Place {
  std::uint32_t block;
  std::uint32_t row;
  std::uint16_t bit;

  [[nodiscard]] bool is_in(const BlockRows& cells) const { return (cells[row] & bit) != 0; }
};

struct Range {
  std::size_t begin;
  std::size_t end;

  [[nodiscard]] bool empty() const { return begin == end; }
};

struct Wave {
  std::uint32_t detours;
  std::uint32_t breaks;
  Range stood;  ///< In `WaveBoard::stood`.
  Range walls;  ///< In `WaveBoard::walls`.
};

struct WaveBoard {
  struct alignas(32) Block {
    BlockRows floor;
    BlockRows unreached;
    BlockRows arrivals;  ///< Cells that this wave has stepped into and not yet filled from.
  };
  struct alignas(32) Digit {
    BlockRows ones;
  };

  explicit WaveBoard(Budget& meter)
      : budget(meter),
        blocks(meter),
        digits(meter),
        is_queued(meter),
        queue(meter),
        stood(meter),
        walls(meter),
        touches(meter) {}

  /// `cell` may be up to one step off the grid, where a border of empty blocks lies.
  [[nodiscard]] Place place(Point cell) const {
    const Rect bounds = query->tiling.bounds();
    const auto x = static_cast<std::uint32_t>(cell.x - bounds.x + 16);
    const auto y = static_cast<std::uint32_t>(cell.y - bounds.y + 16);
    return {y / 16 * stride + x / 16, y % 16, static_cast<std::uint16_t>(1U << x % 16)};
  }

  [[nodiscard]] Point cell(std::uint32_t block, int bit) const {
    const Rect bounds = query->tiling.bounds();
    return {bounds.x + static_cast<int>(block % stride) * 16 - 16 + bit % 16,
            bounds.y + static_cast<int>(block / stride) * 16 - 16 + bit / 16};
  }

  Budget& budget;
  const PathQuery* query = nullptr;
  std::uint32_t stride = 0;
  GoalDirections toward;
  Place goal{};
  Point aim{};  ///< The far corner of the goal's block.

  WorkList<Block> blocks;
  /// The fewest breaks that each cell was reached with, a plane for each binary digit. A plane is
  /// made when the search first counts that high, so a budget that goes unused costs nothing.
  Vec<Vec<Digit>> digits;
  std::size_t digit_count = 0;

  Vec<std::uint16_t> is_queued;  ///< Not bytes, whose stores could alias everything.
  WorkList<std::uint32_t> queue;
  WorkList<Front> stood;  ///< Where waves stood: floor, and walls paid for.
  WorkList<Front> walls;  ///< Walls that waves met, not yet paid for.
  WorkList<Touch> touches;
  std::uint64_t visits = 0;
  std::uint64_t depth_first_visits = 0;  ///< How long the first wave may go depth first.
};

/// The code that touches a board's bits, built once for each instruction set.
struct WaveKernel {
  /// Fills the inner blocks from the query's planes.
  void (*load_terrain)(WaveBoard& board);
  /// Runs the wave that the ranges of `sources` feed, adding to `stood` and `walls`. Returns
  /// whether it met the goal.
  bool (*run_wave)(WaveBoard& board, const Wave& sources);
};

WaveKernel portable_wave_kernel();
WaveKernel avx2_wave_kernel();
WaveKernel simd128_wave_kernel();

}  // namespace keyway::detail
