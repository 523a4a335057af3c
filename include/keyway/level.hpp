#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "keyway/custom_rules.hpp"
#include "keyway/doubt.hpp"
#include "keyway/mechanics.hpp"
#include "keyway/things.hpp"

namespace keyway {

namespace detail {
struct LevelData;
struct LevelAccess;
}  // namespace detail

/// A grid and the things on it. It never changes, so threads may share one; a copy costs O(1).
/// Lists are in reading order and live as long as any copy of the level.
class Level {
 public:
  /// A level with no cells.
  Level();
  // No moves: a moved-from level would have nothing to answer with.
  Level(const Level&) = default;
  Level& operator=(const Level&) = default;
  ~Level() = default;

  [[nodiscard]] Rect bounds() const;
  /// Rock off the grid. O(1).
  [[nodiscard]] Terrain terrain(Point cell) const;

  [[nodiscard]] std::span<const Item> items() const;
  [[nodiscard]] std::span<const Door> doors() const;
  [[nodiscard]] std::span<const Point> loot() const;
  [[nodiscard]] std::span<const Point> starts() const;
  [[nodiscard]] std::span<const Point> exits() const;
  [[nodiscard]] std::span<const OneWay> one_ways() const;
  [[nodiscard]] std::span<const Link> links() const;
  /// What the door in a cell needs; empty if there is none. O(log doors).
  [[nodiscard]] Lock lock(Point cell) const;

  /// What a step into the cell costs; 1 off the grid. O(1).
  [[nodiscard]] double cost(Point cell) const;
  /// Whether any cell costs other than 1.
  [[nodiscard]] bool has_costs() const;
  [[nodiscard]] Diagonals diagonals() const;
  [[nodiscard]] double diagonal_cost() const;
  [[nodiscard]] std::span<const Jump> jumps() const;

  /// Ice, gates, switches and the like in a cell, and a block that begins there. O(1).
  [[nodiscard]] std::span<const Fixture> fixtures(Point cell) const;
  /// The cells that have a fixture of this role. O(cells), or O(1) if there are none.
  [[nodiscard]] std::vector<Point> cells_with(Role role) const;
  [[nodiscard]] std::span<const FlagInfo> flags() const;
  /// The game's own rules, and those of their `cells` that a cell has. O(1).
  [[nodiscard]] const CustomRules& rules() const;
  [[nodiscard]] std::span<const int> rules_at(Point cell) const;

  [[nodiscard]] std::span<const ItemKind> kinds() const;
  /// The kind of this name, if the level has one. O(kinds).
  [[nodiscard]] std::optional<Kind> find_kind(std::string_view name) const;

  /// What its files left in doubt. While it has any, every question's status is `unknown`.
  [[nodiscard]] std::span<const Doubt> doubts() const;

 private:
  friend struct detail::LevelAccess;
  explicit Level(std::shared_ptr<const detail::LevelData> data);
  std::shared_ptr<const detail::LevelData> data_;
};

/// Reads a text level, one character a cell; lines that start with `;` are comments.
///
///     .  floor    #  wall    *  rock    @  start    >  exit    $  loot
///     a-z  a kept item of that name     A-Z  the door that needs it
///
/// Throws `InputError`, which names the text `file_name`. O(bytes).
[[nodiscard]] Level parse_level(std::string_view text, std::string_view file_name = "<text>");

}  // namespace keyway
