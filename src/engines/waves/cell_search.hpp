#pragma once

// Half of a two-way search, a cell at a time, for corridors and mazes. There a wave holds a cell or
// two of each block, and the Manhattan distance is a poor guide. So this is a breadth-first search,
// which enters a cell again only with more breaks left. Each half has all the breaks and goes half
// the way: they meet in a cell that they have reached with few enough between them.
//
// Each cell is a byte: the most breaks left on any arrival so far, plus 1, above a flag for a wall.
// A state is its steps, above a cell's index, above such a byte. So a step is one addition, and
// whether it improves on a cell is one compare.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/lists.hpp"
#include "engines/waves/path_query.hpp"

namespace keyway::detail {

class CellSearch {
 public:
  explicit CellSearch(Budget& budget)
      : budget_(budget), cells_(budget), queue_(budget), log_(budget) {}

  /// `queries`, this half's and the far one's, must outlive the search.
  void reset_with(CellSearch& far, std::array<PathQuery, 2>& queries, std::uint32_t breaks);
  void take_turn(std::uint32_t to_beat);
  /// Returns the fewest steps that a route can have. Once it sets `best`, the search is over.
  std::uint32_t meet(CellSearch& far, Meeting& best);
  [[nodiscard]] Effort effort() const { return {visits_ * cost_of_cell_visit, visits_}; }

  /// Fills `path` with the way of that length that entered `cell` after `breaks`.
  void trace(Point cell, std::uint32_t breaks, std::span<Point> path) const;

 private:
  using State = std::uint64_t;

  /// A visit costs mostly the branches that the processor guesses wrong, which depends on the map.
  enum class Mode : std::uint8_t {
    branchless,  ///< Writes every step to the queue, whose end moves on only if it is wanted.
    straight,    ///< Tests first. The map repeats from tile to tile, so the tests do too.
    narrow,      ///< With no breaks, in passages one cell wide: most cells have one way on.
  };

  void unpack_cells();
  void begin(const PathQuery& query);
  void retire(std::size_t states);
  template <Mode How>
  void expand(std::size_t most);
  [[nodiscard]] std::uint32_t index(Point cell) const;
  [[nodiscard]] Point cell_of(State state) const;

  Budget& budget_;
  const PathQuery* query_ = nullptr;
  std::uint32_t stride_ = 0;
  Mode mode_ = Mode::branchless;
  WorkList<std::uint8_t> cells_;
  WorkList<State> queue_;        ///< Of the last turn.
  WorkList<std::uint32_t> log_;  ///< For a path: the states of earlier turns, without their steps.
  std::size_t head_ = 0;  ///< Between turns, the states from here on all have the same steps.
  std::uint64_t visits_ = 0;
};

}  // namespace keyway::detail
