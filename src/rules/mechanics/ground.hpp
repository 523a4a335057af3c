#pragma once

// Floor that does something to whoever is on it.

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

/// A step onto ice forces another the same way. A link or a jump onto it ends at rest.
struct Ice : Mechanic<Ice> {
  static constexpr Features feature = feature_of(Role::ice);
  static constexpr bool slides_blocks = true;

  static constexpr bool forces = true;

  static std::optional<Step> force(const auto& /*game*/, const Step& step, const Site& /*site*/) {
    if (!step.is_walk()) return std::nullopt;
    return Step{step.to, shifted(step.to, step.offset())};
  }
};

/// Arriving in any way forces a step in the conveyor's direction.
struct Conveyors : Mechanic<Conveyors> {
  static constexpr Features feature = feature_of(Role::conveyor);

  static constexpr bool forces = true;

  static std::optional<Step> force(const auto& /*game*/, const Step& step, const Site& site) {
    return Step{step.to, neighbour(step.to, site.find(Role::conveyor)->direction)};
  }
};

/// It kills, and death restarts the level. So it stops no slide: it makes the whole move illegal.
struct Hazards : Mechanic<Hazards> {
  static constexpr Features feature = feature_of(Role::hazard);
  static constexpr bool is_fatal = true;

  static bool is_solid(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) { return false; }
  static bool obstructs(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) { return true; }
  static bool allows_entering(const auto& /*game*/, const Step& /*step*/, const Site& /*site*/) {
    return true;
  }
};

/// Floor until the last walker on it leaves, and rock from then on.
struct Crumble : Mechanic<Crumble> {
  static constexpr Features feature = feature_of(Role::crumble);

  static bool obstructs(const auto& game, Point cell, const Site& /*site*/) {
    return game.is_marked(Mark::used, cell);
  }

  static void leave(auto& game, const Step& step, const Site& /*site*/) {
    if (game.has_walker(step.from)) return;
    game.mark(Mark::used, step.from);
    game.report({.at = step.from, .what = Event::What::crumble});
  }
};

}  // namespace keyway::detail::mechanics
