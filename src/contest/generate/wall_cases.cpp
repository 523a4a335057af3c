// Cases without keys.

#include <algorithm>
#include <array>

#include "contest/generate/generator.hpp"

namespace keyway::judge {
namespace {

std::vector<Point> flood_from_start(Draft& draft) {
  draft.at(draft.start) = floor_cell;
  return flood(draft, {draft.start});
}

/// Puts the ends in the corners or, if the input gives them, `anywhere`.
void place_ends(Context& context, Draft& draft, bool anywhere) {
  draft.goal = {draft.width - 1, draft.height - 1};
  if (context.problem.goal != Goal::given_cell || !anywhere) return;
  draft.start = any_cell(context.random, draft);
  const Point farthest = flood_from_start(draft).back();
  draft.goal = context.random.percent(40) ? farthest : any_cell(context.random, draft);
}

/// Digs from the goal toward the start until the two are joined, which keeps the terrain's turns.
void connect(Random& random, Draft& draft) {
  Draft joined = draft;
  for (const Point cell : flood_from_start(draft)) joined.at(cell) = start_cell;
  for (Point at = draft.goal; joined.at(at) != start_cell;) {
    draft.at(at) = floor_cell;
    const Point left{draft.start.x - at.x, draft.start.y - at.y};
    const bool across = random.between(1, detail::manhattan(draft.start, at)) <= std::abs(left.x);
    (across ? at.x : at.y) += (across ? left.x : left.y) > 0 ? 1 : -1;
  }
}

/// Rings the goal with wall, so that this many breaks must be saved for the very end.
void guard(Draft& draft, int thickness) {
  for (std::size_t index = 0; index < draft.cells.size(); ++index) {
    const int distance = detail::manhattan(draft.place(index), draft.goal);
    if (distance > 0 && distance <= thickness) draft.cells[index] = wall_cell;
  }
}

/// Strews walls until, by luck, some fall on the route.
void obstruct(Random& random, Draft& draft, int walls) {
  for (; walls > 0; --walls) draft.at(any_cell(random, draft)) = wall_cell;
}

/// Sets K to about the fewest breaks that will do, where a budget is felt most.
void fit_budget(Context& context, Draft& draft) {
  if (!context.problem.gives_number() || !context.enforce(draft)) return;
  const Problem fewest{.alphabet = context.problem.alphabet, .count = Count::breaks};
  const auto breaks = solve(fewest, context.solver, make_case(fewest, spelled(fewest, draft)));
  draft.number = static_cast<int>(breaks.value_or(0)) + context.random.one_of({-1, 0, 0, 0, 1, 2});
}

/// If `full`, the largest K worth aiming at. Where K may be as large as the grid, that is one short
/// of the walls on a straight route: programs take a short cut just above it.
int any_budget(Context& context, Extent extent, bool full) {
  const Problem& problem = context.problem;
  if (!problem.gives_number()) return problem.breaks;
  const bool unlimited = problem.statement.number.max == input::largest_number;
  const int most =
      unlimited ? extent.width * extent.height : static_cast<int>(problem.statement.number.max);
  if (full) return unlimited ? extent.width + extent.height - 4 : most;
  const int some = context.random.between(1, std::min(most, 10));
  return context.random.one_of({1, 2, 2, 3, some, some, most});
}

Draft small_wall_case(Context& context, Extent extent, Plan plan) {
  Random& random = context.random;
  const bool solvable = context.problem.statement.solvable;
  const bool full = plan == Plan::to_the_end || plan == Plan::just_short;
  Draft draft = plan == Plan::open      ? filled(extent, floor_cell)
                : plan == Plan::crowded ? scatter(random, extent, random.one_of({70, 85, 100}))
                                        : any_terrain(random, extent);
  draft.number = any_budget(context, extent, full);
  place_ends(context, draft, !full);
  if (solvable || full || (plan == Plan::anything && random.percent(60))) connect(random, draft);
  if (full && !solvable) guard(draft, draft.number + (plan == Plan::just_short ? 1 : 0));
  if (plan == Plan::anything && !solvable) {
    obstruct(random, draft, random.between(0, 3));
    if (random.percent(30)) guard(draft, std::min(draft.number, 3));
  }
  if (!full && random.percent(60)) fit_budget(context, draft);
  return draft;
}

/// The large shapes, in the order in which they are tried.
enum class Shape : std::uint8_t {
  cluttered,  ///< Many walls to try, and many equal routes to each cell.
  snake,      ///< The longest route.
  open,
  sealed,  ///< Every state is visited, in vain.
  maze,
  solid,  ///< The most breaks.
  upright_snake,
  dense,
  rooms,
  any,
};
constexpr int shapes = 10;

Draft large_terrain(Random& random, Extent extent, Shape shape) {
  if (shape == Shape::snake) return snake(extent);
  if (shape == Shape::maze) return lattice_maze(random, extent);
  if (shape == Shape::rooms) return rooms(random, extent);
  if (shape == Shape::any) return any_terrain(random, extent);
  if (shape == Shape::upright_snake)
    return transposed(snake({extent.height, extent.width}, random.between(1, 3)));
  if (shape == Shape::open || shape == Shape::solid)
    return filled(extent, shape == Shape::open ? floor_cell : wall_cell);
  return scatter(random, extent,
                 shape == Shape::dense ? random.between(33, 60) : random.between(12, 22));
}

Draft large_wall_case(Context& context, Extent extent) {
  Random& random = context.random;
  const Problem& problem = context.problem;
  const auto shape = static_cast<Shape>(context.variant % shapes);
  const bool first_round = context.variant < shapes;
  const bool limited =
      problem.gives_number() && problem.statement.number.max < input::largest_number;
  Draft draft = large_terrain(random, extent, shape);
  draft.number = any_budget(
      context, extent,
      shape == Shape::solid || (limited && (context.variant / shapes == 1 || random.percent(40))));
  // A large K on a huge grid takes many seconds in a slow language, so each shape is first tried
  // with a K that leaves time for the others, and the very first keeps to a band along the
  // diagonal.
  const bool huge = draft.cells.size() > 100'000;
  const bool cheap = huge && first_round && shape != Shape::open && shape != Shape::solid;
  if (cheap || (first_round && shape == Shape::snake)) draft.number = std::min(draft.number, 1);
  for (std::size_t index = 0; cheap && context.variant == 0 && index < draft.cells.size();
       ++index) {
    const Point cell = draft.place(index);
    if (std::abs(cell.x - cell.y) > extent.width / 4) draft.cells[index] = wall_cell;
  }
  place_ends(context, draft, !first_round && random.percent(50));
  const bool fewest = problem.count == Count::breaks;
  const bool stays_solid =
      shape == Shape::solid && (fewest || (problem.gives_number() && !limited));
  if (!stays_solid && !(fewest && shape == Shape::dense)) connect(random, draft);
  if (shape == Shape::sealed && !problem.statement.solvable) {
    guard(draft, draft.number + 1);
  } else if (draft.number > 0 && shape != Shape::open && shape != Shape::snake) {
    guard(draft, draft.number - (first_round ? 0 : random.one_of({0, 0, 1, 5})));
  } else if (fewest && shape != Shape::open) {
    obstruct(random, draft, random.between(0, 20));
  }
  if (!huge && !first_round && random.percent(30)) fit_budget(context, draft);
  return draft;
}

Draft mechanic_terrain(Context& context, Extent extent, Plan plan) {
  Random& random = context.random;
  if (plan == Plan::open) return filled(extent, floor_cell);
  if (plan == Plan::crowded) return scatter(random, extent, random.one_of({45, 70, 100}));
  if (plan == Plan::to_the_end)
    return random.percent(50) ? snake(extent) : lattice_maze(random, extent);
  // In corridors nothing slides past a turn, and no block can be got round.
  const bool needs_room =
      context.problem.mechanic == Mechanic::ice || context.problem.mechanic == Mechanic::block;
  if (plan == Plan::just_short || random.percent(needs_room ? 85 : 30))
    return scatter(random, extent, random.between(5, needs_room ? 28 : 45));
  return any_terrain(random, extent);
}

/// Its walls are doors, so most should be rock.
void make_prison(Random& random, Draft& draft) {
  const int rock = random.one_of({0, 40, 70, 85});
  if (random.percent(70))
    detail::for_each_border_cell(draft.bounds(), [&](Point cell) { draft.at(cell) = wall_cell; });
  for (char& cell : draft.cells) {
    if (cell == wall_cell && random.percent(rock)) cell = '*';
    if (cell == floor_cell && random.percent(rock / 2)) cell = wall_cell;
  }
}

}  // namespace

Draft wall_case(Context& context, Extent extent, Plan plan) {
  Draft draft = context.size >= Size::medium ? large_wall_case(context, extent)
                                             : small_wall_case(context, extent, plan);
  if (context.problem.goal != Goal::given_cell) return draft;
  const bool plain = plan == Plan::to_the_end || plan == Plan::just_short;
  draft.at(draft.goal) = !plain && context.random.percent(25) ? wall_cell : floor_cell;
  turn_at_random(context.random, draft);
  return draft;
}

// What must come once or twice, such as a block, is left for `Context::enforce` to put anywhere.
Draft mechanic_case(Context& context, Extent extent, Plan plan) {
  Random& random = context.random;
  const Problem& problem = context.problem;
  const Mechanic mechanic = problem.mechanic;
  Draft draft = mechanic_terrain(context, extent, plan);
  place_ends(context, draft, plan != Plan::to_the_end);
  if (mechanic == Mechanic::prisoners) make_prison(random, draft);
  if (plan == Plan::to_the_end && problem.goal == Goal::any_exit) {  // The longest route.
    draft.at(flood_from_start(draft).back()) = exit_cell;
    draft.cells.front() = start_cell;
  } else if (mechanic == Mechanic::costs || mechanic == Mechanic::flipping_doors) {
    const int density = plan == Plan::to_the_end ? 0 : random.one_of({5, 25, 45, 95});
    for (char& cell : draft.cells) {
      if (random.percent(density)) cell = random.pick(problem.alphabet.floor.substr(1));
    }
  }
  // A shut corner ends a search at once, so only tiny cases often have one.
  if (problem.goal == Goal::far_corner && random.percent(85))
    draft.cells.front() = draft.cells.back() = floor_cell;
  if (mechanic == Mechanic::diagonals && context.size == Size::tiny && random.percent(25))
    draft.cells.front() = wall_cell;
  draft.number = static_cast<int>(problem.statement.number.max);
  if (plan == Plan::to_the_end || context.size == Size::max) return draft;
  if (mechanic == Mechanic::knight)
    draft.number = random.one_of({0, 1, 1, 2, 2, 3, 5, draft.number});
  if (mechanic == Mechanic::sword &&
      random.percent(50)) {  // A deadline at the answer, or just short.
    const auto steps = static_cast<int>(context.answer(draft).value_or(0));
    if (steps > 0) draft.number = steps - random.between(0, 1);
  }
  return draft;
}

}  // namespace keyway::judge
