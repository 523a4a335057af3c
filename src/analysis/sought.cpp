#include "analysis/sought.hpp"

#include <algorithm>

#include "base/ids.hpp"

namespace keyway::detail {

Sought sought_item(const Item& item) {
  return {{.at = item.at, .what = Thing::What::item, .kind = item.kind}, item.pickup};
}

Vec<Sought> list_sought(const LevelData& level, Budget& budget) {
  Vec<Sought> things(budget);
  things.reserve(level.loot.size() + level.items.size() + level.exits.size());
  const auto merge = [&](const auto& list, const auto& make) {
    const auto sorted = std::ssize(things);
    for (const auto& entry : list) things.push_back(make(entry));
    std::inplace_merge(things.begin(), things.begin() + sorted, things.end(),
                       [](const Sought& a, const Sought& b) { return a.thing.at < b.thing.at; });
  };
  merge(level.loot, [](Point at) { return Sought{{.at = at, .what = Thing::What::loot}}; });
  merge(level.items, sought_item);
  merge(level.exits, [](Point at) { return Sought{{.at = at, .what = Thing::What::exit}}; });
  return things;
}

std::int32_t round_of(const CellMap& rounds, const Sought& sought) {
  std::int32_t first = rounds.at(sought.thing.at);
  if (sought.pickup != Pickup::touch) return first;
  for (const Direction direction : directions) {
    const std::int32_t round = rounds.at(neighbour(sought.thing.at, direction));
    if (round != CellMap::none && (first == CellMap::none || round < first)) first = round;
  }
  return first;
}

Vec<Door> list_doors(const LevelData& level, Budget& budget) {
  Vec<Door> doors(budget);
  IdSet listed(level.door_count, budget);
  for (const Door& door : level.doors) {
    budget.spend();
    if (listed.insert(door.id)) doors.push_back(door);
  }
  return doors;
}

}  // namespace keyway::detail
