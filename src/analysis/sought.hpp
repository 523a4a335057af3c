#pragma once

#include "base/budget.hpp"
#include "keyway/reach.hpp"
#include "model/level_data.hpp"

namespace keyway::detail {

/// A thing worth reaching, and how it is got.
struct Sought {
  Thing thing{};
  Pickup pickup = Pickup::enter;
};

Sought sought_item(const Item& item);

/// Every loot, item and exit of a level, in reading order.
Vec<Sought> list_sought(const LevelData& level, Budget& budget);

/// The first round in which a thing is got, by `Reach::rounds`; `CellMap::none` if never.
std::int32_t round_of(const CellMap& rounds, const Sought& sought);

/// The first cell of each door.
Vec<Door> list_doors(const LevelData& level, Budget& budget);

}  // namespace keyway::detail
