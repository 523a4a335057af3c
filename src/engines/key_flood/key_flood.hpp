#pragma once

// Reach with kept keys, as one flood. Holding more never hurts and nothing is used up, so one play
// can take everything that any play can. Doors begin closed; the items in newly reached cells are
// counted, and a kind's doors are let into the flood as its count reaches theirs. Every cell, item
// and door is handled once, however many keys there are. Each step can be taken back, so a level
// that can be won has no softlock.

#include <cstdint>

#include "base/flood.hpp"
#include "keyway/check.hpp"
#include "keyway/route.hpp"
#include "model/task.hpp"

namespace keyway::detail {

class KeyFlood {
 public:
  explicit KeyFlood(Budget& budget);

  /// No breaks, spent keys, touch items, one-way cells or links, and no diagonal step that two
  /// straight ones could not make. The ring may be pending.
  static bool handles(const Task& task);

  /// Sets `cells`, `loot_reached` and, with `task.details`, `rounds`. Returns true.
  bool run(const Task& task, Reach& reach);
  bool run(const Task& task, Winnable& winnable);
  bool run(const Task& task, Check& check);

 private:
  static constexpr std::uint32_t no_entry = UINT32_MAX;

  struct TileContents {
    Tile item_cells;
    Tile reached;
    std::uint32_t first_item;
  };
  struct ItemEntry {
    std::uint32_t next;  ///< In the same tile.
    std::uint32_t bit;
  };
  struct Lock {
    std::uint32_t spot;  ///< The tile's index above the bit's.
    int count;
  };
  struct KeyCount {
    std::int64_t held;
    std::uint32_t next_lock;  ///< This kind's doors that are still closed, cheapest first.
    std::uint32_t end_lock;
    bool has_grown;
  };

  bool wins(const Task& task);
  /// Numbers the rounds, unless that is null.
  void spread(const Task& task, CellMap* rounds);
  [[nodiscard]] bool is_reached(const Task& task, Point cell) const;
  void tally(const Task& task, Reach& reach) const;
  void index_items(const LevelData& level);
  void lock_doors(const Task& task);
  void touch_starts(const Task& task);
  void take_items(const LevelData& level, std::uint32_t tile, Tile cells);
  void unlock_doors();

  Budget& budget_;
  Flood flood_;
  Vec<TileContents> contents_;
  WorkList<ItemEntry> items_;
  WorkList<Lock> locks_;
  Vec<KeyCount> keys_;
  Vec<Kind> grown_;  ///< The kinds of which more is held than when their doors were last tried.
  std::size_t closed_doors_ = 0;
};

}  // namespace keyway::detail
