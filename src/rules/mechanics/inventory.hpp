#pragma once

// What a walker picks up, and what that pays for.

#include <algorithm>

#include "rules/mechanic.hpp"
#include "rules/payment.hpp"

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

/// Entering pays the first price that can be paid, and opens every cell of the door for good.
struct Doors : Mechanic<Doors> {
  static constexpr Features feature = feature::doors;
  static constexpr Passive passive = Passive::for_good;

  static bool obstructs(const auto& game, Point cell, const Site& /*site*/) {
    return !game.is_marked(Mark::opened, cell);
  }
  static bool is_passive(const auto& game, Point cell, const Site& site) {
    // Kept keys are never lost, so it makes no difference when their door is opened.
    return !obstructs(game, cell, site) ||
           (!is_opening_felt(game.level(), site) && allows_entering(game, {.to = cell}, site));
  }
  static bool is_clear_corner(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) {
    return false;
  }
  static bool takes_block(const auto& game, Point cell, const Site& site) {
    return std::ranges::any_of(
               site.rules, [&](int rule) { return !game.program().cells[rule].push.empty(); }) &&
           !obstructs(game, cell, site);
  }

  static bool allows_entering(const auto& game, const Step& step, const Site& site) {
    bool allowed = !obstructs(game, step.to, site);
    if (allowed) return true;
    with_price(game, site, [&](Price price, int /*choice*/) {
      allowed = !step.forced || !spends(game.level(), price);
    });
    return allowed;
  }

  static void enter(auto& game, const Step& step, const Site& site) {
    if (!obstructs(game, step.to, site)) return;
    with_price(game, site, [&](Price price, int choice) {
      pay(game, price);
      game.report({.at = step.to,
                   .what = Event::What::open,
                   .kind = price[0].kind,
                   .count = price[0].count,
                   .choice = choice});
    });
    game.mark(Mark::opened, step.to);
    const LevelData& level = game.level();
    if (level.door_count == std::ssize(level.doors)) return;
    for (const Door& part : level.doors) {
      if (part.id == site.door->id) game.mark(Mark::opened, part.at);
    }
  }

  static bool may_spend(const LevelData& level, const Site& site) {
    if (site.lock == nullptr) return level.kinds[site.door->kind].spent;
    return std::ranges::any_of(*site.lock, [&](Price price) { return spends(level, price); });
  }

  /// Whether it can matter when the door is opened, once its keys are held.
  static bool is_opening_felt(const LevelData& level, const Site& site) {
    if (may_spend(level, site)) return true;
    if (!level.program) return false;
    const auto can_be_lost = [&](Price price) {
      return std::ranges::any_of(price, [&](Amount need) { return level.is_assigned(need.kind); });
    };
    return level.program->watches_doors || !site.rules.empty() ||
           level.is_assigned(site.door->kind) ||
           (site.lock != nullptr && std::ranges::any_of(*site.lock, can_be_lost));
  }

 private:
  /// Calls `use` if the walker can pay.
  static void with_price(const auto& game, const Site& site, const auto& use) {
    if (site.lock == nullptr) {
      const Amount only{site.door->kind, site.door->count};
      if (can_pay(game, {&only, 1})) use(Price(&only, 1), 0);
    } else if (const std::optional<int> choice = choose_price(game, *site.lock)) {
      use((*site.lock)[*choice], *choice);
    }
  }
};

/// Entering a wall by choice spends a break, and it is floor from then on.
struct Breaks : Mechanic<Breaks> {
  static constexpr Features feature = feature::walls;
  static constexpr Passive passive = Passive::for_good;

  static bool obstructs(const auto& game, Point cell, const Site& /*site*/) {
    return !game.is_marked(Mark::broken, cell);
  }
  static bool is_passive(const auto& game, Point cell, const Site& site) {
    return !obstructs(game, cell, site);
  }
  static bool allows_entering(const auto& game, const Step& step, const Site& site) {
    return (!step.forced && game.holds({break_kind})) || !obstructs(game, step.to, site);
  }

  static void enter(auto& game, const Step& step, const Site& site) {
    if (!obstructs(game, step.to, site)) return;
    game.add_held(break_kind, -1);
    game.mark(Mark::broken, step.to);
    game.report({.at = step.to, .what = Event::What::break_wall, .count = 1});
  }
};

}  // namespace keyway::detail::mechanics
