#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "keyway/level.hpp"
#include "keyway/state.hpp"

namespace keyway {

/// Makes a `Level` cell by cell. A kind comes into being, kept, when it is first named.
///
/// A call throws `InputError` for a cell off the grid, a count below 1, more than 4,096 kinds, or
/// more than 2^28 cells (with each side rounded up to 64). Calls cost O(1) unless they say so.
class LevelBuilder {
 public:
  /// A grid whose top left cell is 0,0.
  LevelBuilder(int width, int height, Terrain fill = Terrain::floor);
  /// A grid anywhere within 2^30 cells of 0,0.
  explicit LevelBuilder(Rect bounds, Terrain fill = Terrain::floor);
  /// A copy of `level` to edit; its kinds keep their numbers. O(cells / 64 + things); the first
  /// edit of a cost or a fixture copies those of every cell.
  explicit LevelBuilder(const Level& level);
  LevelBuilder(LevelBuilder&&) noexcept;
  LevelBuilder& operator=(LevelBuilder&&) noexcept;
  ~LevelBuilder();

  /// Things in the cell stay, except that no door stands in wall or rock.
  LevelBuilder& set_terrain(Point cell, Terrain terrain);
  /// Removes the things, fixtures and rules in a cell, and the links to and from it. O(things).
  LevelBuilder& clear(Point cell);
  /// Makes what a play has done to a cell part of the level, and has `state` forget it. Call it
  /// before putting a new item, door or wall where the play has been. O(things).
  LevelBuilder& settle(Point cell, State& state);

  LevelBuilder& add_start(Point cell);
  LevelBuilder& add_exit(Point cell);
  LevelBuilder& add_loot(Point cell);
  /// The kind "break" gives wall breaks.
  LevelBuilder& add_item(Point cell, std::string_view kind, int count = 1,
                         Pickup pickup = Pickup::enter);
  /// Makes the cell floor, and replaces any door in it. No door may need "break".
  LevelBuilder& add_door(Point cell, std::string_view kind, int count = 1);
  /// One door over several cells, paid for once.
  LevelBuilder& add_wide_door(std::span<const Point> cells, std::string_view kind, int count = 1);
  /// A door that needs several kinds, or takes alternatives.
  LevelBuilder& add_locked_door(std::span<const Point> cells, Lock lock);
  /// Replaces any direction that the cell had.
  LevelBuilder& add_one_way(Point cell, Direction direction);
  /// One direction only: add the reverse for a link that works both ways.
  LevelBuilder& add_link(Point from, Point to);
  /// A link that arriving on `from` forces. A cell may have only one.
  LevelBuilder& add_forced_link(Point from, Point to);
  /// Whether doors take this kind away. "break" is always spent.
  LevelBuilder& set_spent(std::string_view kind, bool spent = true);

  /// From 0 to 1,000,000, kept to the nearest millionth.
  LevelBuilder& set_cost(Point cell, double cost);
  /// The same for every cell, row by row. O(cells), and several times as fast as `set_cost`.
  LevelBuilder& set_costs(std::span<const double> costs);
  LevelBuilder& set_diagonals(Diagonals diagonals);
  /// From 1 to 2. The square root of 2 is kept exactly, and any other to the nearest millionth.
  LevelBuilder& set_diagonal_cost(double factor);
  /// `jump.by` may be neither 0,0 nor one of the eight neighbours.
  LevelBuilder& add_jump(Jump jump);

  /// Replaces a fixture of the same role and flag in the cell. Throws for roles that cannot share
  /// a cell: ice and a conveyor, or two that are used up, such as a pit and a lever.
  LevelBuilder& add_fixture(Point cell, const Fixture& fixture);
  /// Whether a flag begins on.
  LevelBuilder& set_flag(Flag flag, bool on);
  /// Gives a flag to the clock: see `FlagInfo::cycle`. At most 64 values; none takes it back.
  LevelBuilder& set_cycle(Flag flag, std::vector<bool> cycle);

  /// Caps a kind, whether it is picked up or assigned.
  LevelBuilder& set_max(std::string_view kind, int max);
  /// Replaces the game's own rules. `build` compiles them, and throws for a mistake in them.
  LevelBuilder& set_rules(CustomRules rules);
  /// Gives a cell one of their `cells`, by its index. Several take effect in that order.
  LevelBuilder& add_rule(Point cell, int rule);

  /// Replaces the level's doubts. With none, its assumptions are accepted.
  LevelBuilder& set_doubts(std::vector<Doubt> doubts);

  /// The number of a kind or a flag, which comes into being if it is new.
  [[nodiscard]] Kind kind(std::string_view name);
  [[nodiscard]] Flag flag(std::string_view name);

  /// The level so far; the builder stays usable. Throws if a flag has more than one sort of driver:
  /// plates, switches and levers, or the clock. O(cells / 64 + things log things), and O(cells)
  /// with blocks, targets or plates.
  [[nodiscard]] Level build() const;

 private:
  struct Draft;
  std::unique_ptr<Draft> draft_;
};

}  // namespace keyway
