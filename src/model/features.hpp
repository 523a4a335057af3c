#pragma once

// What a level, a cell or a query uses, as a set of bits. An engine lists the features that it
// supports, so one that it has never heard of sends the query elsewhere.

#include <cstdint>

#include "keyway/mechanics.hpp"

namespace keyway::detail {

using Features = std::uint64_t;

/// Each role of a fixture is a feature.
constexpr Features feature_of(Role role) { return Features{1} << static_cast<unsigned>(role); }

namespace feature {

inline constexpr Features any_role = 0xffffffff;

inline constexpr Features walls = Features{1} << 32;
inline constexpr Features items = Features{1} << 33;
inline constexpr Features loot = Features{1} << 34;
inline constexpr Features doors = Features{1} << 35;
inline constexpr Features locks = Features{1} << 36;  ///< Doors with a `Lock` of several entries.
inline constexpr Features one_ways = Features{1} << 37;
inline constexpr Features links = Features{1} << 38;
inline constexpr Features forced_links = Features{1} << 39;
inline constexpr Features costs = Features{1} << 40;
inline constexpr Features diagonals = Features{1} << 41;
inline constexpr Features jumps = Features{1} << 42;
inline constexpr Features clock = Features{1} << 43;

// Of a query.
inline constexpr Features several_walkers = Features{1} << 44;
inline constexpr Features extra_costs = Features{1} << 45;
inline constexpr Features stranded = Features{1} << 46;
/// The play so far has opened doors that are still in the task's level.
inline constexpr Features opened_doors = Features{1} << 47;

/// A route is to where the program's `sought` holds, and a play ends at the goal.
inline constexpr Features sought = Features{1} << 52;

// Of a game's own rules. A level with any of them has the first.
inline constexpr Features custom = Features{1} << 48;
inline constexpr Features cell_rules = Features{1} << 49;
inline constexpr Features own_moves = Features{1} << 50;
inline constexpr Features turns = Features{1} << 51;

/// With these, steps differ in cost.
inline constexpr Features uneven = costs | extra_costs | diagonals;
/// Keys, breaks, loot, one-way cells and links.
inline constexpr Features basic = walls | items | loot | doors | one_ways | links;

}  // namespace feature

}  // namespace keyway::detail
