#pragma once

#include <algorithm>

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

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

}  // namespace keyway::detail::mechanics
