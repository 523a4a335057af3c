#pragma once

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

/// Never entered until a block falls in. Then both are gone.
struct Pits : Mechanic<Pits> {
  static constexpr Features feature = feature_of(Role::pit);
  static constexpr Passive passive = Passive::for_good;

  static bool is_solid(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) { return false; }
  static bool obstructs(const auto& game, Point cell, const Site& /*site*/) {
    return !game.is_marked(Mark::used, cell);
  }
  static bool is_passive(const auto& game, Point cell, const Site& site) {
    return !obstructs(game, cell, site);
  }
  static bool takes_block(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) {
    return true;
  }

  static void receive_block(auto& game, Point cell, const Site& site) {
    if (!obstructs(game, cell, site)) return;
    game.set_block(cell, false);
    game.mark(Mark::used, cell);
    game.report({.at = cell, .what = Event::What::fill});
  }
};

}  // namespace keyway::detail::mechanics
