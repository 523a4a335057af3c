#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include "analysis/packed/packed_fields.hpp"
#include "rules/mechanic.hpp"

namespace keyway::detail {

/// The kinds, flags and cells that a move graph's modes include. The others are its inventory.
struct Listed {
  std::vector<bool> kinds;
  std::vector<bool> flags;
  std::set<Point> cells{};  ///< Doors, walls and items whose own use is in the mode.
};

/// Where each part of a task's state lies in a packed row. What cannot change an answer gets no
/// bits: loot that the goal leaves out, keys beyond those that the locks could use, the opening of
/// a door that spends nothing, a flag with no gate. States that differ only in these are one.
struct StateLayout {
  struct Count {
    Field field{};
    std::int64_t most = 0;  ///< Holding more than this is the same as holding this.
  };

  /// With `parts`, the inventory gets no bits either.
  StateLayout(const Task& task, const SiteTable& sites, const Listed* parts, Budget& budget);

  [[nodiscard]] bool lists_kind(Kind kind) const {
    return listed == nullptr || listed->kinds[kind];
  }
  [[nodiscard]] bool lists_flag(Flag flag) const {
    return listed == nullptr || listed->flags[flag];
  }

  [[nodiscard]] bool lists_cell(Point cell) const {
    return listed != nullptr && listed->cells.contains(cell);
  }
  [[nodiscard]] const PackedSet& cells(Mark mark) const {
    return marks[static_cast<std::size_t>(mark)];
  }

  const Listed* listed;
  Vec<Count> held;
  Vec<Field> flags;
  std::array<PackedSet, 5> marks;
  PackedSet blocks;
  Vec<PackedSet> states;  ///< For each binary digit, the cells where it is not as at the start.
  Field ticks{};
  Word period = 1;  ///< Of the clock.
  /// With several walkers, a search may keep here where they stand and which is moving.
  Vec<Field> positions;
  Field mover{};
  std::size_t words = 1;

 private:
  void count_kinds(const Task& task, const SiteTable& sites, BitAllocator& bits);
  void lay_out_flags(const LevelData& level, BitAllocator& bits);
  void lay_out_states(const Task& task, const SiteTable& sites, BitAllocator& bits);
  [[nodiscard]] Vec<Cell> doors(const Task& task, const SiteTable& sites) const;
  [[nodiscard]] Vec<Cell> pickups(const Task& task, const SiteTable& sites, Pickup pickup) const;
};

}  // namespace keyway::detail
