#pragma once

#include "rules/mechanic.hpp"
#include "rules/payment.hpp"

namespace keyway::detail::mechanics {

/// A link from every cell. The jump is paid for before the cell that it lands on.
struct Jumps : Mechanic<Jumps> {
  static constexpr Features feature = feature::jumps;
  static constexpr Passive passive = Passive::always;
  static constexpr std::optional how = Move::How::jump;

  static void offer(const auto& game, Point cell, const Site& /*site*/, const auto& add) {
    for (int index = 0; const Jump& jump : game.level().jumps) {
      add(Move{.to = shifted(cell, jump.by), .how = Move::How::jump, .jump = index});
      ++index;
    }
  }

  static Outcome play(auto& game, const Move& move, const Site& site) {
    if (move.jump < 0 || move.jump >= std::ssize(game.level().jumps)) return Outcome::illegal;
    const Jump& jump = game.level().jumps[move.jump];
    const Point from = game.position(move.walker);
    if (move.to != shifted(from, jump.by)) return Outcome::illegal;
    if (jump.item) {
      const Amount one{*jump.item};
      if (!can_pay(game, {&one, 1})) return Outcome::illegal;
      pay(game, {&one, 1});
    }
    return game.travel({.from = from, .to = move.to, .how = Move::How::jump, .jump = &jump}, site);
  }
};

}  // namespace keyway::detail::mechanics
