#pragma once

#include "support/random_levels.hpp"
#include "support/twin.hpp"

namespace keyway::testing {

enum class Theme : std::uint8_t {
  movement,  ///< Costs, diagonals and jumps, among keys, breaks, links and one-way cells.
  mixed,     ///< Every mechanic.
  large,     ///< The same with more keys and loot, on a level too large for the twin.
};

/// A small level with a goal.
twin::World random_world(Random& random, Theme theme = Theme::mixed);

/// The same for Keyway. Its top left cell is 0,0, so that of a ring is -1,-1.
Case case_of(const twin::World& world);

/// A position as a game would save it.
State state_of(const twin::World& world, const twin::Position& position);

}  // namespace keyway::testing
