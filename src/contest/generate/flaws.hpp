#pragma once

// Models of wrong programs: one textbook search, with one flaw at a time. They never give an answer
// to anyone. The generator keeps the cases on which they go wrong, and `stress` names the one that
// a program behaves like.

#include <cstdint>
#include <optional>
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
  only_forward,    ///< Neither north nor west.
  wraps,           ///< The end of a row leads on to the next.
  never_fails,     ///< Has no way to say that there is no route.
  single_cell,     ///< Looks for the goal only after a move.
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
  // In a building.
  border_missed,
  no_retry,  ///< Passes a door for good if it has no key for it yet.
  held_ignored,
  zero_is_key,
  counted_twice,
  // These two are known only by where they go wrong.
  swapped,  ///< Rows and columns.
  stale,    ///< Keeps something from the case before.
};

struct Model {
  Flaw flaw = Flaw::none;
  int style = 0;  ///< Which form of the flaw, where it has several.
  int order =
      0;  ///< How it goes through the cells. The first 24 are the orders of the four neighbours.
};

/// The models that a solution to `problem` can be like, likeliest first. Those of one flaw are
/// together.
std::vector<Model> models_of(const Problem& problem);
std::vector<Flaw> flaws_of(const Problem& problem);
int orders_of(const Problem& problem, Flaw flaw);

/// A walker, as a search holds one.
struct Visit {
  Point at{};
  Point block{};
  unsigned held = 0;  ///< The keys; or whether the sword is held, or the doors are flipped.
  int newest_key = -1;
  int spent = 0;
  int cost = 0;
  int moves = 0;
  int parent = -1;
};

struct Modelled {
  std::int64_t answer = -1;
  bool may_crash = false;
  std::vector<Visit> visits{};
  int last = -1;  ///< The visit that ends its route, from which the parents lead back.
};

/// What a model makes of a small, valid draft. Its time and memory double with each key, outside a
/// building.
Modelled run_model(const Problem& problem, const Draft& draft, const Model& model = {});

/// On the route of whichever does better, the model or a right search, the first cell that the
/// other never comes to as soon and as well equipped.
std::optional<Point> astray_cell(const Problem& problem, const Draft& draft, const Model& model);

}  // namespace keyway::judge
