#pragma once

// Paying for a door, a lever or a jump.

#include <algorithm>
#include <optional>
#include <span>

#include "model/level_data.hpp"

namespace keyway::detail {

using Price = std::span<const Amount>;

bool can_pay(const auto& game, Price price) {
  return std::ranges::all_of(price, [&](Amount need) { return game.holds(need); });
}

/// The first entry that can be paid.
std::optional<int> choose_price(const auto& game, const Lock& lock) {
  for (int choice = 0; choice < std::ssize(lock); ++choice) {
    if (can_pay(game, lock[choice])) return choice;
  }
  return std::nullopt;
}

inline bool spends(const LevelData& level, Price price) {
  return std::ranges::any_of(price, [&](Amount need) { return level.kinds[need.kind].spent; });
}

void pay(auto& game, Price price) {
  for (const Amount need : price) {
    if (game.level().kinds[need.kind].spent) game.add_held(need.kind, -need.count);
  }
}

}  // namespace keyway::detail
