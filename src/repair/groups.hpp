#pragma once

// Comparing edits as a designer would: which are the same, and which change the level least.

#include <map>
#include <optional>
#include <vector>

#include "keyway/repair.hpp"
#include "repair/limited_solver.hpp"

namespace keyway::repairing {

/// Whether every step can be walked back, and holding more never hurts: the level has only walls,
/// hazards, items, doors with one price, links that go both ways, and gates that a switch opens for
/// good. No edit takes that away.
///
/// A walker on such a level can always fetch whatever lies in the rooms opened so far. So `check`
/// depends on what each room holds and touches, and not on where in the room: the edits of one
/// group get one verdict. For items that stays true after any further edits; for digs, after any
/// that keep clear of the dug cells and their four neighbours.
bool is_reversible(const Level& level, const Query& query);

/// The level with rock in place of each mechanic that stands alone in a room and leads only into
/// that room, if that leaves it reversible. Whatever loses there loses on `level` too, with any
/// edits, so it needs no more of them.
std::optional<Level> without_islands(const Level& level, const Query& query);

/// Groups items of one kind in one room, and digs that touch the same things; a room is a connected
/// area of plain floor. Gentler kinds of edit come first. A group begins with the cell that is
/// earliest in `route_steps`, or else nearest its middle.
std::vector<std::vector<Edit>> group_edits(const Level& level, const Query& query,
                                           std::vector<Edit> edits,
                                           const std::map<Point, std::size_t>& route_steps);

/// With a path, unless it is too hard to find.
Route cheapest_route(LimitedSolver& solver, const Level& level, Query query);

/// Gives each repair its route's figures, and puts the least intrusive first. `before` is the
/// route of the unedited `level`.
void rank(LimitedSolver& solver, const Level& level, const Query& query, const Route& before,
          std::vector<Repair>& repairs);

}  // namespace keyway::repairing
