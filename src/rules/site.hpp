#pragma once

#include <span>

#include "model/level_data.hpp"

namespace keyway::detail {

/// All that a level puts in one cell.
struct Site {
  Features features = 0;  ///< The mechanics that have a say here.
  bool rock = false;
  Direction one_way = Direction::north;
  const Door* door = nullptr;
  const Lock* lock = nullptr;  ///< Of a door that needs more than a kind and a count.
  std::span<const Link> links{};
  std::span<const Fixture> fixtures{};
  std::span<const int> rules{};
  int state = 0;  ///< At the start.

  [[nodiscard]] bool has(Features feature) const { return (features & feature) != 0; }
  /// The first fixture of a role, if there is one.
  [[nodiscard]] const Fixture* find(Role role) const {
    for (const Fixture& fixture : fixtures) {
      if (fixture.role == role) return &fixture;
    }
    return nullptr;
  }
};

/// The features that have a say in every cell of a level that uses them.
inline constexpr Features level_wide =
    feature::diagonals | feature::jumps | feature::clock | feature::own_moves | feature::turns;

/// What is in a cell of the grid, and what can be touched or pulled from it. The caller adds the
/// `level_wide` features, and the blocks' where they may come. O(log things).
Site site_at(const LevelData& level, Point cell);

}  // namespace keyway::detail
