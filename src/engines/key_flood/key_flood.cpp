#include "engines/key_flood/key_flood.hpp"

#include <algorithm>
#include <bit>

#include "base/points.hpp"

namespace keyway::detail {
namespace {

CellMap blank_rounds(const Task& task) {
  CellMap rounds{.bounds = task.ring_pending ? with_ring(task.grid) : task.grid};
  rounds.values.assign(area(rounds.bounds), CellMap::none);
  if (task.ring_pending) {
    for_each_border_cell(rounds.bounds,
                         [&](Point cell) { rounds.values[index_in(rounds.bounds, cell)] = 0; });
  }
  return rounds;
}

void mark_round(CellMap& rounds, Point corner, Tile cells, std::int32_t round) {
  for (; cells != 0; cells &= cells - 1) {
    const int bit = std::countr_zero(cells);
    rounds.values[index_in(rounds.bounds, {corner.x + bit % 8, corner.y + bit / 8})] = round;
  }
}

}  // namespace

KeyFlood::KeyFlood(Budget& budget)
    : budget_(budget),
      flood_(budget),
      contents_(budget),
      items_(budget),
      locks_(budget),
      keys_(budget),
      grown_(budget) {}

bool KeyFlood::handles(const Task& task) {
  const LevelData& level = task.data();
  const auto is_plain_key = [](const Item& item) {
    return item.kind != break_kind && item.pickup == Pickup::enter;
  };
  return task.breaks() == 0 && level.bounds() == task.grid &&
         level.diagonals != Diagonals::always && level.one_ways.empty() && level.links.empty() &&
         std::ranges::count(level.kinds, true, &ItemKind::spent) == 1 &&
         std::ranges::all_of(level.items, is_plain_key);
}

bool KeyFlood::run(const Task& task, Reach& reach) {
  if (task.details) reach.rounds = blank_rounds(task);
  contents_.clear();
  try {
    spread(task, task.details ? &reach.rounds : nullptr);
  } catch (...) {
    if (!contents_.empty()) tally(task, reach);
    throw;
  }
  tally(task, reach);
  return true;
}

bool KeyFlood::run(const Task& task, Winnable& winnable) {
  winnable.status = wins(task) ? Status::found : Status::impossible;
  return true;
}

bool KeyFlood::run(const Task& task, Check& check) {
  check.status = wins(task) ? Check::Status::ok : Check::Status::unsolvable;
  return true;
}

bool KeyFlood::wins(const Task& task) {
  spread(task, nullptr);
  const auto reached = [&](const auto& thing) { return is_reached(task, cell_of(thing)); };
  return (task.goals.empty() || std::ranges::any_of(task.goals, reached)) &&
         (!task.collect_keys || std::ranges::all_of(task.data().items, reached)) &&
         (!task.collect_loot || std::ranges::all_of(task.data().loot, reached));
}

bool KeyFlood::is_reached(const Task& task, Point cell) const {
  const Tiling& tiling = task.data().planes.tiling;
  return (contents_[tiling.tile(cell)].reached & tiling.bit(cell)) != 0;
}

void KeyFlood::spread(const Task& task, CellMap* rounds) {
  const LevelData& level = task.data();
  flood_.reset(level.planes.tiling, level.planes.floor.data());
  index_items(level);
  lock_doors(task);
  touch_starts(task);
  TileContents* const contents = contents_.data();
  const bool details = rounds != nullptr;
  std::int32_t round = 0;
  const auto on_reach = [&](std::uint32_t tile, Tile cells) {
    contents[tile].reached |= cells;
    if (closed_doors_ > 0 && (cells & contents[tile].item_cells) != 0)
      take_items(level, tile, cells);
    if (details) mark_round(*rounds, level.planes.tiling.cell(tile, 1), cells, round);
  };
  for (; round == 0 || !flood_.is_still(); ++round) {
    while (!flood_.is_still()) {
      // With no rounds to tell apart, opening doors early spares their tiles a second visit.
      if (!details) unlock_doors();
      flood_.advance(on_reach);
    }
    unlock_doors();
  }
}

void KeyFlood::tally(const Task& task, Reach& reach) const {
  std::int64_t cells = 0;
  for (const TileContents& contents : contents_) cells += count_cells(contents.reached);
  reach.cells = cells;
  reach.loot_reached =
      std::ranges::count_if(task.data().loot, [&](Point cell) { return is_reached(task, cell); });
}

void KeyFlood::index_items(const LevelData& level) {
  const Tiling tiling = level.planes.tiling;
  budget_.spend(level.items.size());
  contents_.assign(tiling.size(), {0, 0, no_entry});
  items_.clear();
  items_.make_room(level.items.size());
  for (std::uint32_t index = 0; const Item& item : level.items) {
    const std::uint32_t bit = tiling.bit_index(item.at);
    TileContents& contents = contents_[tiling.tile(item.at)];
    contents.item_cells |= Tile{1} << bit;
    items_[index] = {std::exchange(contents.first_item, index), bit};
    ++index;
  }
}

void KeyFlood::lock_doors(const Task& task) {
  const LevelData& level = task.data();
  const Tiling tiling = level.planes.tiling;
  budget_.spend(level.doors.size());
  keys_.assign(level.kinds.size(), {});
  int counts = 1;
  for (const Door& door : level.doors) {
    ++keys_[static_cast<std::size_t>(door.kind)].end_lock;
    counts |= door.count;
  }
  grown_.clear();
  std::uint32_t first = 0;
  for (std::size_t kind = 0; kind < keys_.size(); ++kind) {
    const std::uint32_t doors = keys_[kind].end_lock;
    keys_[kind] = {task.held[kind], first, first, task.held[kind] > 0};
    if (keys_[kind].has_grown) grown_.push_back(static_cast<Kind>(kind));
    first += doors;
  }
  locks_.clear();
  locks_.make_room(level.doors.size());
  for (const Door& door : level.doors) {
    const std::uint32_t tile = tiling.tile(door.at);
    const std::uint32_t bit = tiling.bit_index(door.at);
    locks_[keys_[static_cast<std::size_t>(door.kind)].end_lock++] = {tile << 6 | bit, door.count};
    flood_.close(tile, Tile{1} << bit);
  }
  closed_doors_ = level.doors.size();
  if (counts == 1) return;
  for (const KeyCount& keys : keys_) {
    std::ranges::sort(locks_.begin() + keys.next_lock, locks_.begin() + keys.end_lock, {},
                      &Lock::count);
  }
}

void KeyFlood::touch_starts(const Task& task) {
  const Tiling& tiling = task.data().planes.tiling;
  for (const Point cell : task.starts) flood_.touch(tiling.tile(cell), tiling.bit(cell));
  if (!task.ring_pending) return;
  const Rect grid = task.grid;
  const auto touch_line = [&](Point first, Tile line) {
    flood_.touch(tiling.tile(first), line << tiling.bit_index(first));
  };
  for (int x = grid.x; x < grid.x + grid.width; x += 8) {
    touch_line({x, grid.y}, north_row);
    touch_line({x, grid.y + grid.height - 1}, north_row);
  }
  for (int y = grid.y; y < grid.y + grid.height; y += 8) {
    touch_line({grid.x, y}, west_column);
    touch_line({grid.x + grid.width - 1, y}, west_column);
  }
}

void KeyFlood::take_items(const LevelData& level, std::uint32_t tile, Tile cells) {
  for (std::uint32_t item = contents_[tile].first_item; item != no_entry;
       item = items_[item].next) {
    if ((cells >> items_[item].bit & 1) == 0) continue;
    const Kind kind = level.items[item].kind;
    KeyCount& keys = keys_[static_cast<std::size_t>(kind)];
    keys.held += level.items[item].count;
    if (!std::exchange(keys.has_grown, true)) grown_.push_back(kind);
  }
}

void KeyFlood::unlock_doors() {
  for (const Kind kind : grown_) {
    KeyCount& keys = keys_[static_cast<std::size_t>(kind)];
    const Lock* const first = locks_.begin() + keys.next_lock;
    const Lock* const last = locks_.begin() + keys.end_lock;
    const Lock* lock = first;
    for (const std::int64_t held = keys.held; lock != last && lock->count <= held; ++lock) {
      flood_.open(lock->spot >> 6, Tile{1} << lock->spot % 64);
    }
    keys.next_lock += static_cast<std::uint32_t>(lock - first);
    closed_doors_ -= static_cast<std::size_t>(lock - first);
    // A kind with no door left stays marked, so that it is never listed again.
    keys.has_grown = keys.next_lock == keys.end_lock;
  }
  grown_.clear();
}

}  // namespace keyway::detail
