#pragma once

// Pushed blocks, and where they are pushed to.

#include <algorithm>

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

/// A chosen, straight step into a block pushes it one cell on, and further over ice.
struct Blocks : Mechanic<Blocks> {
  static constexpr Features feature = feature_of(Role::block);
  static constexpr Passive passive = Passive::for_now;

  static bool obstructs(const auto& game, Point cell, const Site& /*site*/) {
    return game.has_block(cell);
  }
  static bool is_passive(const auto& game, Point cell, const Site& /*site*/) {
    return !game.has_block(cell);
  }

  static bool allows_entering(const auto& game, const Step& step, const Site& /*site*/) {
    if (!game.has_block(step.to)) return true;
    if (step.forced || !step.is_walk() || step.is_diagonal()) return false;
    StepPlan& plan = game.plan;
    const auto before = std::ssize(plan.effects);
    plan.push = step.offset();
    plan.block_end = step.to;
    while ((plan.block_end == step.to || game.slides_block(plan.block_end)) &&
           game.takes_block(shifted(plan.block_end, plan.push))) {
      plan.block_end = shifted(plan.block_end, plan.push);
    }
    // The block's effects come before the walker's.
    std::rotate(plan.effects.begin(), plan.effects.begin() + before, plan.effects.end());
    return plan.block_end != step.to;
  }

  static void enter(auto& game, const Step& step, const Site& /*site*/) {
    if (!game.has_block(step.to)) return;
    const Point end = game.plan.block_end;
    game.set_block(step.to, false);
    game.set_block(end, true);
    game.report({.at = step.to, .what = Event::What::push, .to = end});
    game.receive_block(end);
  }
};

/// The goal includes a block on every target.
struct Targets : Mechanic<Targets> {
  static constexpr Features feature = feature_of(Role::target);
  static constexpr Passive passive = Passive::always;

  static bool is_goal_met(const auto& game) {
    return std::ranges::all_of(game.level().targets,
                               [&](Point target) { return game.has_block(target); });
  }
};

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
