#pragma once

#include <algorithm>

#include "rules/mechanic.hpp"
#include "rules/payment.hpp"

namespace keyway::detail::mechanics {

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

}  // namespace keyway::detail::mechanics
