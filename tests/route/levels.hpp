#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "support/expect_route.hpp"
#include "support/rule_counts.hpp"

namespace keyway::testing {

/// `search_route` itself, which also takes the tasks that the `Solver` gives to the bit kernels.
Route route_directly(const Case& test, RuleCounts* counts = nullptr);

/// A text level in which the named kinds are spent.
Level with_spent(std::string_view text, std::string_view kinds);

/// A perfect maze of rock or wall, whose cells with two even coordinates are floor.
LevelBuilder maze(Random& random, int side, Terrain between);

/// An open square with a start, and loot all over: a travelling salesman's problem.
Case scattered_loot(int side, int loot);

/// Continues from the state after a few random steps.
void wander(Random& random, Case& test);

}  // namespace keyway::testing
