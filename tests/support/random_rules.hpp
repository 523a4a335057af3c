#pragma once

#include "support/random_levels.hpp"
#include "support/twin.hpp"

namespace keyway::testing {

/// Gives a world some rules of its own: on cells, as moves, and at the end of a turn.
void add_random_rules(Random& random, twin::World& world);

twin::Term random_condition(Random& random, twin::World world);

/// The same for Keyway.
void set_rules(const twin::World& world, LevelBuilder& builder);

}  // namespace keyway::testing
