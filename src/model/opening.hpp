#pragma once

// How a query begins, for both the plain rules and the searches.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "keyway/query.hpp"

namespace keyway::detail {

/// More breaks than any level has walls.
inline constexpr std::int64_t unlimited_breaks = std::int64_t{1} << 40;

/// Why no play can begin as the query says, and what would fix it.
std::optional<std::string> start_fault(const Level& level, const Query& query);

/// Why the query's counts or costs cannot be.
std::optional<std::string> inventory_fault(const Level& level, const Query& query);

/// Where a query with no `start_fault` begins; from outside, the ring's top left corner.
Point start_cell(const Level& level, const Query& query);

/// Where the walkers after the first begin.
std::vector<Point> other_start_cells(const Level& level, const Query& query);

/// Whether the query or the level names a place, things to collect, or targets.
bool has_goal(const Level& level, const Query& query);

/// The cells on which the query's play may end, sorted; none if it may end anywhere.
void list_goals(const Level& level, const Query& query, std::vector<Point>& goals);

/// What is held before anything is picked up: one count for each of the level's kinds.
void fill_inventory(const Level& level, const Query& query, Minimize minimize,
                    std::vector<std::int64_t>& held);

/// The level with the query's blocked cells as rock, but for those on which a walker begins.
Level with_blocked_cells(const Level& level, const Query& query);

}  // namespace keyway::detail
