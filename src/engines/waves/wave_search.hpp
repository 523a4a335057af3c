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

#include <cstddef>
#include <cstdint>
#include <vector>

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
  SearchState advance(std::uint64_t visits);

  [[nodiscard]] const SearchState& state() const { return state_; }

  /// Blocks visited, with one more for each wave.
  [[nodiscard]] std::uint64_t visits() const { return board_.visits; }
  /// About how many cells those visits stood on.
  [[nodiscard]] std::uint64_t cells() const { return cells_; }
  /// Each digit makes a visit dearer.
  [[nodiscard]] std::size_t label_digits() const { return board_.digit_count; }

  /// Fills `path`, which already has the route's length, if the query wanted one.
  void trace(std::vector<Point>& path) const;

 private:
  class Tracer;

  bool plan_next_wave(Wave& next);
  void forget_finished_waves();
  void count_up_to(std::uint32_t breaks);
  bool run(Wave& next);
  void sample_cells();

  WaveKernel kernel_;
  WaveBoard board_;
  Revisits revisits_ = Revisits::none;
  WorkList<Wave> waves_;  ///< Those that stood somewhere or met a wall.
  Wave last_{};           ///< The wave that ran last, whether or not it did.
  Range feeding_{};       ///< The waves of the round before that have yet to feed this round.
  SearchState state_{};
  std::uint64_t cells_ = 0;
  std::size_t next_sample_ = 0;
};

}  // namespace keyway::detail
