#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "keyway/level.hpp"

namespace keyway {

/// A play so far. Get one from `begin_play` and `step`, or fill one in from a saved game.
struct State {
  Point at{};
  std::vector<std::int64_t> held{};  ///< By `Kind`; kinds past its end count as 0.
  std::set<Point> taken{};           ///< Cells whose loot and `Pickup::enter` items are gone.
  std::set<Point> touched{};         ///< Cells whose `Pickup::touch` items are gone.
  std::set<Point> opened{};          ///< Every cell of each open door.
  std::set<Point> broken{};          ///< Walls that are floor now.
  bool outside = false;              ///< Whether a ring of floor surrounds the grid.

  /// Where the other walkers stand, if there are several; `at` is walker 0.
  std::vector<Point> others{};
  /// By `Flag`; flags past its end are as the level begins.
  std::vector<bool> flags{};
  /// Where the blocks are; if not given, where the level puts them.
  std::optional<std::set<Point>> blocks{};
  std::set<Point> used{};  ///< Crumbled cells, filled pits, and levers that are paid for.
  std::int64_t moves = 0;  ///< Counted only on a level with a clock.
  bool stranded = false;   ///< The last move never ends, so no other can follow.
  /// The cells whose state a game's own rules have changed, with what it is now.
  std::map<Point, int> states{};

  friend bool operator==(const State&, const State&) = default;
};

/// One choice of the player.
struct Move {
  enum class How : std::uint8_t {
    step,  ///< To a neighbour, pushing any block there.
    link,
    jump,
    lever,  ///< Pulls the lever at `to`.
    wait,   ///< Only on a level with a clock. `to` is the walker's own cell.
    own,    ///< One of the game's own moves.
  };

  Point to{};
  How how = How::step;
  int walker = 0;
  int jump = 0;  ///< Its index in `Level::jumps()`.
  int rule = 0;  ///< Its index in the `moves` of `Level::rules()`.

  friend bool operator==(const Move&, const Move&) = default;
};

/// Something that a step did besides moving. A play's events hold every change of its `State`.
struct Event {
  enum class What : std::uint8_t {
    pick_up,
    loot,
    open,
    break_wall,
    link,
    jump,
    set_flag,  ///< By the switch, lever or plate at `at`, or by the clock.
    push,      ///< The block at `at` comes to `to`.
    fill,      ///< The block just pushed to `at` falls in, and the pit is floor.
    crumble,
    // By a game's own rules.
    set_count,  ///< `count` of `kind` are held now.
    set_state,  ///< The state of `at` is `count` now.
    set_block,  ///< `on` is whether a block is at `at` now.
  };

  std::int64_t step = 0;  ///< The index in the path of the cell being entered.
  Point at{};             ///< The item, loot, door or wall; for a link or jump, where it lands.
  What what = What::pick_up;
  Kind kind = break_kind;  ///< The kind gained or needed; meaningless for loot and links.
  int count = 0;           ///< How many of it; 0 for a jump or a lever that needed nothing.
  int choice = 0;          ///< Which entry of a door's or lever's `Lock` was paid.
  Point to{};
  Flag flag = 0;
  bool on = false;  ///< What `flag` is now.

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace keyway
