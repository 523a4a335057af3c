#pragma once

#include <algorithm>

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

/// The flag is on while a walker or a block is on any of its plates.
struct Plates : Mechanic<Plates> {
  static constexpr Features feature = feature_of(Role::plate);

  static void enter(auto& game, const Step& step, const Site& site) { weigh(game, step.to, site); }
  static void leave(auto& game, const Step& step, const Site& site) {
    weigh(game, step.from, site);
  }
  static void receive_block(auto& game, Point cell, const Site& site) { weigh(game, cell, site); }

  static void derive(auto& game) {
    for (Flag flag = 0; flag < std::ssize(game.level().plates); ++flag) {
      if (!game.level().plates[flag].empty()) game.set_flag(flag, is_pressed(game, flag));
    }
  }

  static void weigh(auto& game, Point cell, const Site& site) {
    for (const Fixture& fixture : site.fixtures) {
      if (fixture.role != Role::plate) continue;
      const bool on = is_pressed(game, fixture.flag);
      if (on != game.flag(fixture.flag)) {
        game.announce_flag({.at = cell, .flag = fixture.flag, .on = on});
      }
    }
  }

 private:
  static bool is_pressed(const auto& game, Flag flag) {
    return std::ranges::any_of(game.level().plates[flag], [&](Point plate) {
      return game.has_walker(plate) || game.has_block(plate);
    });
  }
};

}  // namespace keyway::detail::mechanics
