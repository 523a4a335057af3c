#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "base/bit_plane.hpp"
#include "keyway/level.hpp"
#include "model/cell_layer.hpp"
#include "model/cost.hpp"
#include "model/custom/program.hpp"
#include "model/features.hpp"

namespace keyway::detail {

using FixtureLayer = CellLayer<std::vector<Fixture>>;
using RuleLayer = CellLayer<std::vector<int>>;

/// What a `Level` holds. Each list is sorted by cell; only items and links repeat a cell.
struct LevelData {
  Planes planes{};
  std::vector<ItemKind> kinds{{"break", true}};
  std::vector<Item> items{};
  std::vector<Door> doors{};
  std::vector<Point> loot{};
  std::vector<Point> starts{};
  std::vector<Point> exits{};
  std::vector<OneWay> one_ways{};
  std::vector<Link> links{};
  int door_count = 0;             ///< Door ids are below this.
  std::map<Point, Lock> locks{};  ///< Of the door cells that need more than a kind and a count.

  std::shared_ptr<const CostLayer> costs{};        ///< In millionths. Null if each is 1.
  std::shared_ptr<const FixtureLayer> fixtures{};  ///< Null if there are none.
  Diagonals diagonals = Diagonals::never;
  DiagonalCost diagonal_cost{};
  std::vector<Jump> jumps{};
  std::vector<FlagInfo> flags{};
  std::vector<Doubt> doubts{};
  std::shared_ptr<const Program> program{};  ///< Null without rules of its own.
  std::shared_ptr<const RuleLayer> rules{};  ///< Indices into its cells. Null if there are none.

  // Derived by `put_in_order`.
  std::vector<Point> blocks{};
  std::vector<Point> targets{};
  std::vector<std::vector<Point>> plates{};  ///< By flag.
  Features derived_features = 0;
  bool has_touch_items = false;

  [[nodiscard]] Rect bounds() const { return planes.tiling.bounds(); }
  [[nodiscard]] Features features() const;
  [[nodiscard]] std::int64_t cost(Point cell) const { return costs ? (*costs)[cell] : unit_cost; }
  [[nodiscard]] std::span<const Fixture> fixtures_at(Point cell) const {
    return fixtures ? (*fixtures)[cell] : std::span<const Fixture>();
  }
  [[nodiscard]] std::span<const int> rules_at(Point cell) const {
    return rules ? (*rules)[cell] : std::span<const int>();
  }
  /// The state that a cell begins in.
  [[nodiscard]] int first_state(Point cell) const;
  [[nodiscard]] bool is_assigned(Kind kind) const {
    return program && program->kinds[kind].is_assigned;
  }
  [[nodiscard]] bool sets_blocks() const { return program && program->sets_blocks; }
  [[nodiscard]] bool has_win() const { return program && program->has_win(); }
};

struct LevelAccess {
  static const LevelData& data(const Level& level) { return *level.data_; }
  /// `data` must already keep the invariants of `LevelData`.
  static Level adopt(LevelData&& data);
};

inline Point cell_of(Point cell) { return cell; }
inline Point cell_of(const Link& link) { return link.from; }
template <class Thing>
Point cell_of(const Thing& thing) {
  return thing.at;
}

/// The entries of one of a level's sorted lists that are at `cell`. O(log size).
template <class List>
auto things_at(const List& list, Point cell) {
  const auto first = std::partition_point(list.begin(), list.end(),
                                          [&](const auto& thing) { return cell_of(thing) < cell; });
  const auto last =
      std::find_if(first, list.end(), [&](const auto& thing) { return cell_of(thing) != cell; });
  return std::span(first, last);
}

/// Visits each fixture in use, with the number of cells that have it. O(distinct cells).
template <class Visit>
void for_each_fixture_in_use(const LevelData& level, const Visit& visit) {
  for (std::size_t entry = 0; level.fixtures && entry < level.fixtures->palette().size(); ++entry) {
    const auto uses = static_cast<std::int64_t>(level.fixtures->uses(entry));
    for (const Fixture& fixture : level.fixtures->palette()[entry]) {
      if (uses > 0) visit(fixture, uses);
    }
  }
}

/// Visits each fixture, with its cell, in reading order. O(cells).
template <class Visit>
void for_each_fixture(const LevelData& level, const Visit& visit) {
  if (!level.fixtures) return;
  level.fixtures->for_each_unusual([&](Point cell, const std::vector<Fixture>& fixtures) {
    for (const Fixture& fixture : fixtures) visit(cell, fixture);
  });
}

/// The cells that have a fixture of this role, in reading order.
std::vector<Point> cells_with(const LevelData& level, Role role);

/// Sorts the lists, lets the later of two doors or directions in a cell win, renumbers doors, and
/// works out what is derived.
void put_in_order(LevelData& level);
/// The same where costs and fixtures are as they were, in O(things).
void put_things_in_order(LevelData& level);

}  // namespace keyway::detail
