#pragma once

// What a level is made of: terrain, items, doors, one-way cells and links.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "keyway/geometry.hpp"

namespace keyway {

/// What a cell is made of. Doors stand on floor; other things may lie on any terrain.
enum class Terrain : std::uint8_t {
  floor,
  wall,  ///< Entering spends one break, and the cell is floor from then on.
  rock,  ///< Never entered.
};

/// An index into `Level::kinds()`.
using Kind = int;

/// Every level's first kind: it is named "break", is spent, and pays for walls.
inline constexpr Kind break_kind = 0;

struct ItemKind {
  std::string name{};
  bool spent = false;        ///< Whether a door takes what it needs away.
  std::optional<int> max{};  ///< No more can be held. A kind that rules assign must have one.
};

enum class Pickup : std::uint8_t {
  enter,  ///< On entering the item's cell.
  touch,  ///< From its four neighbours too, like a button in a wall.
};

/// Gives `count` of a kind, once. A cell may hold several items.
struct Item {
  Point at{};
  Kind kind = break_kind;
  int count = 1;
  Pickup pickup = Pickup::enter;
};

struct Amount {
  Kind kind = break_kind;
  int count = 1;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
  friend auto operator<=>(const Amount&, const Amount&) = default;
};

/// Ways to pay. The first that the walker holds all of is used, and its spent kinds are taken.
using Lock = std::vector<std::vector<Amount>>;

/// One cell of a door, which needs `count` of a kind and then stays open. For a door that needs
/// more or takes alternatives, these are the first entry of `Level::lock`.
struct Door {
  Point at{};
  Kind kind = break_kind;
  int count = 1;
  int id = 0;  ///< Shared by the cells of one door. A level numbers its doors from 0.
};

/// A step into or out of this cell must go in `direction`.
struct OneWay {
  Point at{};
  Direction direction = Direction::north;
};

/// An extra step, such as stairs or a teleporter.
struct Link {
  Point from{};
  Point to{};
  bool forced = false;  ///< Arriving on `from` by a step or a jump takes it.
};

}  // namespace keyway
