#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "keyway/level.hpp"
#include "keyway/result.hpp"

namespace keyway {

/// Something worth reaching.
struct Thing {
  enum class What : std::uint8_t { loot, item, exit, target };

  Point at{};
  What what = What::loot;
  Kind kind = break_kind;  ///< Items only.

  friend bool operator==(const Thing&, const Thing&) = default;
};

/// Why no play gets somewhere.
struct Cause {
  enum class Why : std::uint8_t {
    cut_off,    ///< No way, even with every door open and every wall broken.
    walled,     ///< Each way has more walls than there are breaks, held and on the map.
    locked,     ///< It hangs on a door or an item.
    undecided,  ///< A limit came first.
    blocked,    ///< A mechanic is in the way, and opening every door would not help.
  };

  /// A fixture, or with no role a forced link.
  struct Obstacle {
    Point at{};
    std::optional<Role> role{};
  };

  Why why = Why::undecided;
  std::int64_t needed = 0;     ///< At least this many breaks, or keys for `door`.
  std::int64_t available = 0;  ///< How many of them can be had.
  std::optional<Door> door{};  ///< The door that it hangs on.
  /// Where up to four of the items that it hangs on lie: those out of reach if too few can be had,
  /// else those within it.
  std::vector<Point> keys{};
  std::int64_t more_keys = 0;          ///< How many such items `keys` leaves out.
  std::optional<Why> key_why{};        ///< Why the first of `keys` is out of reach, if it is.
  std::optional<Door> key_door{};      ///< The door that this first key hangs on.
  Kind kind = break_kind;              ///< What `needed`, `available` and `keys` are of.
  std::optional<Obstacle> obstacle{};  ///< With `blocked`: what is in the way, if one thing is.
  std::optional<Obstacle> control{};   ///< The switch, lever or plate that such a gate hangs on.
  bool control_reached = false;        ///< Whether a play can work it; a plate takes a block.
};

struct Unreached {
  Thing thing{};
  Cause cause{};
};

/// The first round needs no door. Each later one uses the doors that earlier rounds' items could
/// pay for, ignoring spending.
struct Round {
  std::vector<Door> doors{};  ///< One cell of each door first entered in this round.
  std::vector<Thing> things{};
};

/// What some play gets to. With `unknown`, what was proved so far.
struct Reach : Result {
  enum class Status : std::uint8_t { complete, unknown, invalid };

  Status status = Status::unknown;
  std::int64_t cells = 0;  ///< Cells stood on: doors count, walls and the outside ring do not.
  std::int64_t loot_reached = 0;
  std::int64_t loot_total = 0;

  // Filled in with `Query::details`.
  std::vector<Round> order{};
  std::vector<Unreached> unreached{};
  CellMap rounds{};  ///< Each cell's index in `order`, walls too; `CellMap::none` if not reached.
  std::optional<Status> assumed{};  ///< See `Result::doubts`.
};

}  // namespace keyway
