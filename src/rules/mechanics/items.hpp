#pragma once

#include <algorithm>

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

/// Items and loot are picked up on entering their cell; touch items from its neighbours too.
struct Items : Mechanic<Items> {
  static constexpr Features feature = feature::items;
  static constexpr Passive passive = Passive::for_good;

  static bool is_passive(const auto& game, Point cell, const Site& /*site*/) {
    bool empty = true;
    for_each_source(game, cell, [&](Point /*at*/, Pickup /*pickup*/) { empty = false; });
    return empty;
  }
  static void enter(auto& game, const Step& step, const Site& site) { begin(game, step.to, site); }
  static void begin(auto& game, Point cell, const Site& /*site*/) {
    for_each_source(game, cell, [&](Point at, Pickup pickup) { take(game, at, pickup); });
  }

  static constexpr Mark mark_of(Pickup pickup) {
    return pickup == Pickup::enter ? Mark::taken : Mark::touched;
  }

 private:
  static bool has_loot(const LevelData& level, Point at, Pickup pickup) {
    return pickup == Pickup::enter && !things_at(level.loot, at).empty();
  }

  /// Visits each cell that still has something for a walker on `cell`.
  static void for_each_source(const auto& game, Point cell, const auto& visit) {
    const LevelData& level = game.level();
    const auto try_source = [&](Point at, Pickup pickup) {
      if (game.is_marked(mark_of(pickup), at)) return;
      const auto items = things_at(level.items, at);
      if (std::ranges::find(items, pickup, &Item::pickup) != items.end() ||
          has_loot(level, at, pickup)) {
        visit(at, pickup);
      }
    };
    try_source(cell, Pickup::enter);
    if (!level.has_touch_items) return;
    try_source(cell, Pickup::touch);
    for (const Direction direction : directions) {
      try_source(neighbour(cell, direction), Pickup::touch);
    }
  }

  static void take(auto& game, Point at, Pickup pickup) {
    game.mark(mark_of(pickup), at);
    for (const Item& item : things_at(game.level().items, at)) {
      if (item.pickup != pickup) continue;
      game.add_held(item.kind, item.count);
      game.report({.at = at, .what = Event::What::pick_up, .kind = item.kind, .count = item.count});
      if (game.level().kinds[item.kind].max)
        game.set_count(item.kind, game.held(item.kind), {.at = at});
    }
    if (has_loot(game.level(), at, pickup)) {
      game.report({.at = at, .what = Event::What::loot, .count = 1});
    }
  }
};

}  // namespace keyway::detail::mechanics
