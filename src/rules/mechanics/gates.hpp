#pragma once

#include <algorithm>

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

/// Entered only while its flag is right, judged before the step. A shut gate can still be left.
struct Gates : Mechanic<Gates> {
  static constexpr Features feature = feature_of(Role::gate);
  static constexpr Passive passive = Passive::for_now;

  static bool is_passive(const auto& game, Point /*cell*/, const Site& site) {
    return std::ranges::all_of(site.fixtures, [&](const Fixture& fixture) {
      return fixture.role != Role::gate || game.flag(fixture.flag) == fixture.open;
    });
  }
  static bool allows_entering(const auto& game, const Step& step, const Site& site) {
    return is_passive(game, step.to, site);
  }
  static bool is_solid(const auto& game, Point cell, const Site& site) {
    return !is_passive(game, cell, site);
  }
  static bool takes_block(const auto& game, Point cell, const Site& site) {
    return is_passive(game, cell, site);
  }
  static bool is_clear_corner(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) {
    return false;
  }
};

}  // namespace keyway::detail::mechanics
