#pragma once

// Models of wrong programs: one textbook search, with one flaw at a time. They never give an answer
// to anyone. The generator keeps the cases on which they go wrong.

#include <cstdint>
#include <vector>

#include "contest/generate/terrain.hpp"

namespace keyway::judge {

enum class Flaw : std::uint8_t {
  none,
  one_visit,  ///< One visited flag a cell.
  depth_first,
  first_arrival,  ///< Breadth first, where moves differ in cost.
  never_north,
  never_east,
  never_south,
  never_west,
  wraps,        ///< The end of a row leads on to the next.
  never_fails,  ///< Has no way to say that there is no route.
  // With a budget of breaks or jumps.
  flag_for_count,  ///< Visited by "has spent", not by how many.
  layer_short,     ///< An array with a layer too few: the last spills into the next cell.
  one_short,
  one_over,
  spends_all,    ///< Takes only routes that use every break.
  no_two_walls,  ///< Cannot step from wall to wall.
  goal_shut,     ///< Cannot break into the goal.
  // With keys.
  key_count,   ///< Visited by how many keys, not by which.
  newest_key,  ///< Visited by the latest key.
  nearest_key,
  start_shut,  ///< Does not enter the start again.
  keys_shut,   ///< Nor the cell of a key that it holds.
  key_toggles,
  key_spent,
  doors_open,
  doors_shut,
  first_exit,
  last_exit,
  // With other mechanics.
  breaks_by_night,
  never_waits,
  never_jumps,
  no_sword,
  never_flips_back,
  no_corner_cuts,
  stops_in_slide,
};

/// The flaws that a solution to `problem` can have, likeliest first.
std::vector<Flaw> flaws_of(const Problem& problem);

/// In how many orders a program may try a cell's four neighbours. The last reverses the first.
inline constexpr int neighbour_orders = 24;

struct Modelled {
  std::int64_t answer = -1;
  int moves = 0;  ///< Of its route.
};

/// What a search with this flaw makes of a small, valid draft with few letters.
Modelled run_model(const Problem& problem, const Draft& draft, Flaw flaw, int order = 0);

}  // namespace keyway::judge
