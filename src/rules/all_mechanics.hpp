#pragma once

#include "rules/mechanics/blocks.hpp"
#include "rules/mechanics/breaks.hpp"
#include "rules/mechanics/clock.hpp"
#include "rules/mechanics/conveyors.hpp"
#include "rules/mechanics/crumble.hpp"
#include "rules/mechanics/custom.hpp"
#include "rules/mechanics/diagonals.hpp"
#include "rules/mechanics/doors.hpp"
#include "rules/mechanics/gates.hpp"
#include "rules/mechanics/hazards.hpp"
#include "rules/mechanics/ice.hpp"
#include "rules/mechanics/items.hpp"
#include "rules/mechanics/jumps.hpp"
#include "rules/mechanics/levers.hpp"
#include "rules/mechanics/links.hpp"
#include "rules/mechanics/one_ways.hpp"
#include "rules/mechanics/pits.hpp"
#include "rules/mechanics/plates.hpp"
#include "rules/mechanics/switches.hpp"

namespace keyway::detail::mechanics {

template <class... Each>
struct List {};

/// Hooks run in this order: a walker pays before pushing and picking up, and a forced link comes
/// before a game's own `then`, and that before ice and conveyors.
using All = List<DiagonalSteps, OneWays, Links, Jumps, Breaks, Doors, Gates, Hazards, Blocks, Pits,
                 Targets, Items, Switches, Levers, Plates, ForcedLinks, CellRules, Ice, Conveyors,
                 Clock, Crumble, OwnMoves, Turns>;

}  // namespace keyway::detail::mechanics
