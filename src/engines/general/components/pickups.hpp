#pragma once

// What a search may pick up at once, so that it does not list the subsets of the coins.

#include "analysis/packed/state_space.hpp"

namespace keyway::detail::general {

/// The cells whose things can never take a move away. A play that can step onto one and back loses
/// nothing by doing so first, so a search for a win need try nothing else.
Vec<Cell> harmless_pickups(const StateSpace& space);

/// The largest set of those of which leaving one behind is as bad as leaving many: loot, or keys
/// whose doors need them all. If a play can lose, one can that takes all of these at once but one.
Vec<Cell> interchangeable_pickups(const StateSpace& space);

}  // namespace keyway::detail::general
