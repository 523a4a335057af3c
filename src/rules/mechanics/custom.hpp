#pragma once

// A game's own rules.

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "base/points.hpp"
#include "rules/evaluate.hpp"
#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

/// `solid`, and the cases of `enter`, `leave` and `push`. Judging a step only notes the cases that
/// it chose, in the game's `plan`, and `Rules` runs them once the step is made.
struct CellRules : Mechanic<CellRules> {
  static constexpr Features feature = feature::cell_rules;
  static constexpr Passive passive = Passive::for_now;
  static constexpr bool forces = true;

  static bool obstructs(const auto& game, Point cell, const Site& site) {
    return std::ranges::any_of(site.rules, [&](int rule) {
      return evaluate(game, game.program().cells[rule].solid, {cell}) != 0;
    });
  }

  static bool is_passive(const auto& game, Point cell, const Site& site) {
    bool is_idle = !obstructs(game, cell, site);
    const auto note = [&](const CompiledCase& chosen, const Frame&) {
      is_idle = is_idle && chosen.effect.constant && !chosen.then;
    };
    for (const Direction direction : directions) {
      const Frame frame{cell, neighbour({}, direction)};
      if (!is_idle || !choose(game, site, &CompiledCell::enter, frame, note) ||
          !choose(game, site, &CompiledCell::leave, frame, note))
        return false;
    }
    return is_idle;
  }

  static bool allows_leaving(const auto& game, const Step& step, const Site& site) {
    return choose(game, site, &CompiledCell::leave, {step.from, by(step)},
                  [&](const CompiledCase& chosen, const Frame& frame) {
                    game.plan.add(chosen.effect, frame);
                  });
  }

  static bool allows_entering(const auto& game, const Step& step, const Site& site) {
    const auto note = [&](const CompiledCase& chosen, const Frame& frame) {
      game.plan.add(chosen.effect, frame);
      if (!chosen.then || game.plan.then) return;
      game.plan.then = cell_at(frame, evaluate(game, (*chosen.then)[0], frame),
                               evaluate(game, (*chosen.then)[1], frame));
    };
    return !obstructs(game, step.to, site) &&
           choose(game, site, &CompiledCell::enter, {step.to, by(step)}, note);
  }

  static bool takes_block(const auto& game, Point cell, const Site& site) {
    return !obstructs(game, cell, site) &&
           choose(game, site, &CompiledCell::push, {cell, game.plan.push},
                  [&](const CompiledCase& chosen, const Frame& frame) {
                    game.plan.add(chosen.effect, frame);
                  });
  }

  /// A step that goes nowhere forces nothing, and keeps ice from forcing one.
  static std::optional<Step> force(const auto& game, const Step& step, const Site& /*site*/) {
    if (!game.plan.then) return std::nullopt;
    return Step{step.to, manhattan(step.to, *game.plan.then) == 1 ? *game.plan.then : step.to};
  }

 private:
  static Point by(const Step& step) {
    return step.how == Move::How::link ? Point{} : step.offset();
  }

  /// Calls `use` with each rule's first case that holds. Returns false if some rule has none.
  static bool choose(const auto& game, const Site& site,
                     std::vector<CompiledCase> CompiledCell::*list, const Frame& frame,
                     const auto& use) {
    return std::ranges::all_of(site.rules, [&](int rule) {
      const std::vector<CompiledCase>& cases = game.program().cells[rule].*list;
      const auto chosen = std::ranges::find_if(
          cases, [&](const CompiledCase& one) { return evaluate(game, one.when, frame) != 0; });
      if (chosen != cases.end()) use(*chosen, frame);
      return cases.empty() || chosen != cases.end();
    });
  }
};

/// They take the place of the four straight steps.
struct OwnMoves : Mechanic<OwnMoves> {
  static constexpr Features feature = feature::own_moves;
  static constexpr std::optional how = Move::How::own;

  static void offer(const auto& game, Point cell, const Site& /*site*/, const auto& add) {
    for (int index = 0; const MoveRule& rule : game.program().source.moves) {
      add(Move{.to = shifted(cell, rule.by), .how = Move::How::own, .rule = index++});
    }
  }

  static Outcome play(auto& game, const Move& move, const Site& site) {
    const Program& program = game.program();
    if (move.rule < 0 || move.rule >= std::ssize(program.moves)) return Outcome::illegal;
    const Frame frame{game.position(move.walker), program.source.moves[move.rule].by};
    const CompiledCase& rule = program.moves[move.rule];
    if (move.to != shifted(frame.here, frame.by) || evaluate(game, rule.when, frame) == 0)
      return Outcome::illegal;
    execute(game, rule.effect, frame);
    if (game.is_refused()) return Outcome::illegal;
    const auto length = manhattan(frame.here, move.to);
    if (length > 0)
      return game.travel({frame.here, move.to, length == 1 ? Move::How::step : Move::How::jump},
                         site);
    game.take_step({move.to, move.to, Move::How::wait});
    return Outcome::at_rest;
  }
};

struct Turns : Mechanic<Turns> {
  static constexpr Features feature = feature::turns;

  static void end_move(auto& game) {
    const Frame frame{game.position(game.mover())};
    execute(game, game.program().turn, frame);
    if (!game.is_refused() && evaluate(game, game.program().lose, frame) != 0) game.kill(feature);
  }
};

}  // namespace keyway::detail::mechanics
