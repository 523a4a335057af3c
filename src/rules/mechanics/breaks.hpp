#pragma once

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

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
