#pragma once

#include <cstdint>
#include <span>

#include "analysis/moves/move_graph.hpp"
#include "base/ids.hpp"

namespace keyway::detail::routing {

/// One stay in a subtree. Both counts are of the keys gained less those paid in the subtree, since
/// its first visit began.
struct Visit {
  std::int64_t debt;     ///< How far below zero that falls: what must have come from outside.
  std::int64_t balance;  ///< At the end.
};

/// All that a play does in a subtree.
struct Plan {
  [[nodiscard]] Length priced(Length key_price) const {
    return length - key_price * visits.back().balance;
  }

  Length length;
  bool ends;  ///< The play ends in the last visit. Keys left over then count as paid.
  Vec<Visit> visits;
  Vec<Vertex> waypoints;  ///< A leg apart, with `no_id` after each visit.
};

/// Whether `visits` can be made wherever `others` can, and leave no fewer keys to the rest of the
/// play: at each of the times of `others` it makes its next few, or none. If `last_stays`, the last
/// ones must coincide.
inline bool can_replace(std::span<const Visit> visits, std::span<const Visit> others,
                        bool last_stays) {
  if (visits.size() >= 64) return false;
  Word made = 1;  // Bit n: exactly the first n visits can have been made by now.
  for (const Visit& other : others) {
    const std::size_t most = visits.size() - (last_stays && &other != &others.back() ? 1 : 0);
    Word enough = other.balance <= 0 ? 1 : 0;
    for (std::size_t i = 0; i < most; ++i) {
      if (visits[i].debt <= other.debt) made |= (made & (Word{1} << i)) << 1;
      if (visits[i].balance >= other.balance) enough |= Word{2} << i;
    }
    made &= enough;
  }
  return (made >> visits.size()) != 0;
}

}  // namespace keyway::detail::routing
