#pragma once

// Mechanics that add steps to the usual four, or take some away.

#include <algorithm>
#include <array>

#include "rules/mechanic.hpp"
#include "rules/payment.hpp"

namespace keyway::detail::mechanics {

/// A diagonal step passes two corners, the cells beside both of its ends.
///
///     @ c      `no_corners` needs both `c` clear, and `one_corner` either.
///     c .
struct DiagonalSteps : Mechanic<DiagonalSteps> {
  static constexpr Features feature = feature::diagonals;
  static constexpr Passive passive = Passive::always;

  static void offer(const auto& /*game*/, Point cell, const Site& /*site*/, const auto& add) {
    for (const Point by : std::array<Point, 4>{{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}}) {
      add(Move{.to = shifted(cell, by)});
    }
  }

  static bool allows_leaving(const auto& game, const Step& step, const Site& /*site*/) {
    const Diagonals rule = game.level().diagonals;
    if (!step.is_diagonal() || rule == Diagonals::always) return true;
    const bool first = game.is_clear_corner({step.from.x, step.to.y});
    if (first == (rule == Diagonals::one_corner)) return first;
    return game.is_clear_corner({step.to.x, step.from.y});
  }
};

/// A step into or out of the cell must go in its direction. Links and jumps are not restricted.
struct OneWays : Mechanic<OneWays> {
  static constexpr Features feature = feature::one_ways;

  static bool allows_leaving(const auto& /*game*/, const Step& step, const Site& site) {
    return !step.is_walk() || step.to == neighbour(step.from, site.one_way);
  }
  static bool allows_entering(const auto& game, const Step& step, const Site& site) {
    return allows_leaving(game, step, site);
  }
  static bool takes_block(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) {
    return false;
  }
};

/// An extra step that the walker may choose.
struct Links : Mechanic<Links> {
  static constexpr Features feature = feature::links;
  static constexpr Passive passive = Passive::always;
  static constexpr std::optional how = Move::How::link;

  static void offer(const auto& /*game*/, Point /*cell*/, const Site& site, const auto& add) {
    for (const Link& link : site.links) add(Move{.to = link.to, .how = Move::How::link});
  }
  static Outcome play(auto& game, const Move& move, const Site& site) {
    const auto link = std::ranges::find(site.links, move.to, &Link::to);
    if (link == site.links.end()) return Outcome::illegal;
    return game.travel({link->from, link->to, Move::How::link}, site);
  }
};

/// Arriving by a step or a jump takes the link. Arriving by a link does not, so a pair of
/// teleporters does not bounce the walker between them.
struct ForcedLinks : Mechanic<ForcedLinks> {
  static constexpr Features feature = feature::forced_links;

  static constexpr bool forces = true;

  static std::optional<Step> force(const auto& /*game*/, const Step& step, const Site& site) {
    if (step.how == Move::How::link) return std::nullopt;
    return Step{step.to, std::ranges::find_if(site.links, &Link::forced)->to, Move::How::link};
  }
};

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
