#pragma once

// Shortest routes with breaks, 256 cells at a time: Hadlock's detour search on bit planes.
//
// A step toward the goal keeps "steps so far + Manhattan distance left" as it is, and a step away
// adds 2. So the cells reached with d steps away and k breaks, a *wave*, are a fill toward the goal
// that needs no order within it:
//
//     (d-1, k) --- one step away from where it stood ---.
//                                                        >--> fill toward the goal = (d, k)
//     (d, k-1) --- standing in the walls that it met ---'
//
// Waves run in order of d and then k, or the reverse to minimize breaks, so the first to reach the
// goal is the best. A wave leaves out cells that an earlier one reached with no more breaks.
//
// "Toward" means toward the far corner of the goal's block, as seen from the start, so that all of
// a block's cells head the same way. The goal lies between the start and that corner, so d steps
// away from the corner still make a route 2d longer than the Manhattan distance to the goal.
//
// On a hard map the breaks are split between two such searches. A route that may break K walls has
// a middle one, with at most (K - 1) / 2 before it and the rest after it:
//
//     @ . # . . # . . # . . . # . # . >        K = 5
//     '-- 2 breaks ---^--- 2 breaks --'
//
// So a half from each end notes where it first *touches* each wall, and the best route is the least
// sum of two touches of one wall, or a way by which one half gets to the other end. A cell is
// visited about once for each count of breaks, and half the breaks reach far less than half the
// ground.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/vector_target.hpp"
#include "engines/waves/wave_board.hpp"

namespace keyway::detail {

class WaveSearch {
 public:
  enum class Revisits : std::uint8_t {
    with_fewer_breaks,
    none,  ///< Exact when breaks are minimized, or when the budget cannot run out.
  };

  WaveSearch(Budget& budget, VectorTarget target);

  /// `query` must outlive the search.
  void reset(const PathQuery& query, Revisits revisits);

  /// Runs whole waves until `visits()` passes `visits` or there is a verdict.
  void advance(std::uint64_t visits);

  [[nodiscard]] const SearchState& state() const { return state_; }

  /// Blocks visited, with one more for each wave.
  [[nodiscard]] std::uint64_t visits() const { return board_.visits; }
  [[nodiscard]] Effort effort() const {
    return {visits() * (26 + 2 * board_.digit_count) + meeting_cost_, cells_};
  }

  /// Of any route that the waves have yet to find, or to meet the other half on.
  [[nodiscard]] std::uint32_t steps_at_least() const;

  /// Splits the breaks between two halves. `queries`, this one's and the far one's, must outlive
  /// them.
  void reset_with(WaveSearch& far, std::array<PathQuery, 2>& queries, std::uint32_t breaks);
  void take_turn(std::uint32_t to_beat);
  /// Returns the fewest steps that a route better than `best` can have.
  std::uint32_t meet(WaveSearch& far, Meeting& best);

  /// Fills `path` with the way of that length that entered `cell` after `breaks`.
  void trace(Point cell, std::uint32_t breaks, std::span<Point> path) const;

 private:
  class Tracer;
  /// A touch's cells in one quarter of a block.
  struct Met {
    Tile cells;
    std::uint32_t older;  ///< In the same quarter.
    std::uint32_t detours : 26;
    std::uint32_t breaks : 6;
  };
  struct MetInBlock {
    std::array<Tile, 4> cells;
    std::array<std::uint32_t, 4> newest;
    std::uint32_t steps_at_least;  ///< Through these cells, if the other half makes no detour.
  };

  bool plan_next_wave(Wave& next);
  void forget_finished_waves();
  void count_up_to(std::uint32_t breaks);
  bool run(Wave& next);
  void sample_cells();
  void offer_touches(const WaveSearch& other, std::size_t side, Meeting& best);
  [[nodiscard]] std::uint32_t steps_to(Point cell, std::uint32_t detours) const;

  WaveKernel kernel_;
  WaveBoard board_;
  Revisits revisits_ = Revisits::none;
  WorkList<Wave> waves_;  ///< Those that stood somewhere or met a wall.
  Wave last_{};           ///< The wave that ran last, whether or not it did.
  Range feeding_{};       ///< The waves of the round before that have yet to feed this round.
  WorkList<Met> met_;
  Vec<MetInBlock> met_by_block_;
  SearchState state_{};
  std::uint64_t meeting_cost_ = 0;
  std::uint64_t cells_ = 0;
  std::size_t next_sample_ = 0;
};

}  // namespace keyway::detail
