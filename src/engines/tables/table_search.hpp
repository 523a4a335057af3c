#pragma once

// A kernel for large levels with nothing to pick up. It searches the move graph without making it:
// what a step does depends only on the mode and the sort of cell entered, so the rules are asked
// once for each pair, and the answers are kept in a table.

#include "base/budget.hpp"
#include "keyway/reach.hpp"
#include "keyway/route.hpp"
#include "model/task.hpp"

namespace keyway::detail::tables {

/// The mechanics of which that is true.
inline constexpr Features supports = feature::walls | feature::loot | feature::jumps |
                                     feature::clock | feature_of(Role::gate) |
                                     feature_of(Role::floor_switch) | feature_of(Role::ice) |
                                     feature_of(Role::conveyor) | feature_of(Role::hazard);

// Each returns false for a task with more than a few flags and one count of breaks or jumps.
bool find_route(const Task& task, Budget& budget, Route& route);
bool find_reach(const Task& task, Budget& budget, Reach& reach);

}  // namespace keyway::detail::tables
