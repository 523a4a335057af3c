#pragma once

// A block puzzle is a connected stretch of the cells that blocks can ever be on. Its ports are the
// cells beside it, and those in it where the walker does something that the rest of the level can
// tell. A pocket beside it with nothing in it that matters, such as optional loot behind a gate,
// joins it.
//
//     # # # # # #
//     A . o . a #      The puzzle is the eight cells within. `A` and the key `a` are its ports.
//     # . . _ . #
//     # # # # # #
//
// Between two ports a play touches nothing outside, and nothing outside changes. Its gates still
// depend on the outside, through an environment: the flags that are on for an outside reason.

#include <array>
#include <optional>

#include "analysis/packed/state_space.hpp"

namespace keyway::detail::general {

/// A puzzle's cells, numbered from 0 with the ports first. It has its own numbers for the flags of
/// its gates too, and sets of them are masks.
struct PuzzleMap {
  struct Spot {
    Point at{};
    std::array<Id, 4> next{no_id, no_id, no_id, no_id};  ///< Where a step may go.
    bool takes_blocks = false;
    bool is_pit = false;
    bool may_refuse = false;  ///< A port that the walker cannot always enter.
    bool is_gate = false;
    Word presses = 0;
    Word needs_on = 0;
    Word needs_off = 0;
  };
  /// A flag of the environment.
  struct Input {
    Flag flag;
    Vec<Point> plates;  ///< Those outside, if plates drive it.
  };

  explicit PuzzleMap(Budget& budget)
      : spots(budget), blocks(budget), watched(budget), inputs(budget) {}

  [[nodiscard]] Id size() const { return static_cast<Id>(spots.size()); }
  [[nodiscard]] Id environments() const { return Id{1} << inputs.size(); }
  [[nodiscard]] Id environment(const Game& game) const;

  Vec<Spot> spots;
  Id ports = 0;
  Vec<Id> blocks;     ///< Where they begin.
  Vec<Id> watched;    ///< The plates and targets where a block matters outside.
  Vec<Input> inputs;  ///< These are the first flags.
};

/// The puzzles whose every cell and port has only mechanics that are listed as understood.
Vec<PuzzleMap> map_puzzles(const StateSpace& space);

}  // namespace keyway::detail::general
