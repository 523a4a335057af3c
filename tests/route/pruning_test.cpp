// Levels built to make each pruning rule fire. Each test prints how often its rules did.
//
// The engine turns to most of its stages only on a level that has proved hard, and such a level is
// too large to compare. So the tests call those stages themselves.

#include <algorithm>
#include <vector>

#include "base/points.hpp"
#include "engines/landmarks/breaks/order_search.hpp"
#include "engines/landmarks/graph/heuristic.hpp"
#include "engines/landmarks/grid/window.hpp"
#include "engines/landmarks/search.hpp"
#include "engines/landmarks/subtrees/subtree_search.hpp"
#include "engines/landmarks/tour/branch_and_cut.hpp"
#include "route/levels.hpp"

namespace keyway::testing {
namespace {

namespace routing = detail::routing;
using detail::Length;
using detail::never;

/// The general engine's answer, which is `unknown` if that takes much work.
Route general_route(const Case& test) {
  Query query = test.query;
  query.engine = "general";
  query.limits.work = 200'000;
  return Solver().route(test.level, query);
}

/// Compares the whole engine with the general one. Returns false if that ran out of work.
bool agrees(const Case& test, const Route& general, RuleCounts& counts) {
  if (general.status == Status::unknown) return false;
  std::optional<BestPlay> best;
  if (general.status == Status::found) best = {general.steps, general.breaks};
  expect_best(test, route_directly(test, &counts), best);
  return true;
}

detail::Task task_of(const Case& test) {
  detail::Task task;
  EXPECT_EQ(detail::prepare(test.level, test.query, detail::Question::route, task), std::nullopt);
  return task;
}

/// What the stages take, with every kind tracked. It needs a level that can be won.
struct Stages {
  Stages(const Case& test, RuleCounts& counts) : task(task_of(test)) {
    counts.listen_to(budget);
    for (Kind kind = 1; kind < std::ssize(moves.kinds()); ++kind) relaxed.track(kind);
    routing::LegFinder finder(abstraction.emplace(moves, relaxed));
    finder.use(no_walls);
    while (legs.nodes() < finder.node_count()) finder.extend(legs);
  }

  /// The length of a route in the move graph.
  [[nodiscard]] Length length_of(const Route& route) const {
    const detail::MoveGraph& graph = moves;
    detail::Path path(graph.budget());
    for (const Point cell : route.path) path.push_back(graph.cell(cell));
    return graph.length(path);
  }

  detail::Task task;
  detail::Budget budget;
  detail::MoveGraph moves = detail::MoveGraph::of(task, {.most_steps = 1024}, budget).value();
  routing::RelaxedReachability relaxed{moves};
  std::optional<routing::Abstraction> abstraction;
  routing::WallCounts no_walls{{}, budget};
  routing::LegGraph legs{budget};
};

TEST(Pruning, AWindowHoldsEveryShortRoute) {
  Random random(1);
  int held = 0;
  const int levels = case_count(2000);
  for (int left = levels; left > 0 && !HasFailure();) {
    Case test = random_case(random, {.width = 30,
                                     .height = 20,
                                     .items = 3,
                                     .doors = 40,
                                     .breaks = 1,
                                     .one_ways = 40,
                                     .links = 1,
                                     .outside = false,
                                     .collect = false});
    const Point start = test.level.starts()[0];
    const Point goal = random.cell({start.x - 3, start.y - 3, 7, 7});
    if (!test.level.bounds().contains(goal)) continue;
    test.query.to = goal;
    test.query.minimize = Minimize::steps;
    const Route general = general_route(test);
    const auto window = routing::cut_window(task_of(test), random.between(2, 6), 600);
    if (general.status == Status::unknown || !window) continue;
    --left;
    detail::Budget budget;
    Route near;
    ASSERT_TRUE(detail::search_route(window->task, detail::Modes::few, budget, near));
    const auto is_short = [&](const Route& route) {
      return route.status == Status::found && route.steps <= window->steps;
    };
    ASSERT_EQ(is_short(near), is_short(general)) << describe(test);
    ASSERT_TRUE(!is_short(near) || near.steps == general.steps) << describe(test);
    held += is_short(near) ? 1 : 0;
  }
  EXPECT_GT(held, levels / 10);
}

/// One corridor that runs back and forth between walls that are mostly of one thickness.
LevelBuilder snake(Random& random, int side) {
  LevelBuilder builder(side, side);
  const int thickness = random.between(1, 4);
  for (int y = 1, turn = 0; y < side; ++y, ++turn) {
    for (int rows = thickness + (random.percent(15) ? 1 : 0); rows > 0 && y < side; --rows, ++y) {
      for (int x = 1; x < side; ++x) builder.set_terrain({x - (1 - turn % 2), y}, Terrain::wall);
    }
  }
  return builder;
}

TEST(Pruning, PricedBreaksLoseNoRoute) {
  Random random(2);
  RuleCounts counts;
  for (int left = std::max(300, case_count(3000)); left > 0 && !HasFailure();) {
    const int side = random.between(8, 28);
    LevelBuilder builder =
        random.percent(50) ? snake(random, side) : maze(random, side, Terrain::wall);
    for (int exits = random.between(1, 3); exits > 0; --exits) {
      builder.add_exit(random.cell({0, side - 4, side, 4}));
    }
    const int breaks = random.between(1, 14);
    const Case test{builder.add_start({0, 0}).build(), {.breaks = breaks}};
    left -= agrees(test, general_route(test), counts) ? 1 : 0;
  }
  counts.expect_fired({"priced label", "residue map"});
}

/// A maze with loops, of walls or of rock.
LevelBuilder braided_maze(Random& random, int side, Terrain between) {
  LevelBuilder builder = maze(random, side, between);
  for (int loops = random.between(0, side * side / 5); loops > 0; --loops) {
    builder.set_terrain(random.cell({0, 0, side, side}), Terrain::floor);
  }
  return builder;
}

Point room(Random& random, int side) {
  return {2 * random.between(0, side / 2), 2 * random.between(0, side / 2)};
}

/// A maze with loot, and now and then with mud, ledges or a link.
Case maze_with_loot(Random& random) {
  const int side = 2 * random.between(3, 6) + 1;
  LevelBuilder builder = braided_maze(random, side, Terrain::rock);
  for (int loot = random.between(6, 13); loot > 0; --loot) builder.add_loot(room(random, side));
  for (int exits = random.between(0, 2); exits > 0; --exits) builder.add_exit(room(random, side));
  for (int ledges = random.between(-8, 4); ledges > 0; --ledges) {
    builder.add_one_way(room(random, side), detail::directions[random.between(0, 3)]);
  }
  for (int mud = random.between(-30, 10); mud > 0; --mud) builder.set_cost(room(random, side), 2.5);
  if (random.percent(20)) {
    const Point from = random.cell({0, 0, side, side});
    const Point to = room(random, side);
    builder.add_link(from, to).add_link(to, from);
  }
  return {builder.add_start(room(random, side)).build(), {.collect = Collect::loot}};
}

TEST(Pruning, BranchAndCutLosesNoTour) {
  Random random(3);
  RuleCounts counts;
  // Some of its rules fire on under 1% of the levels.
  for (int left = std::max(1200, case_count(1200)); left > 0 && !HasFailure();) {
    const Case test = maze_with_loot(random);
    const Route general = general_route(test);
    if (general.status != Status::found) continue;
    Stages stages(test, counts);
    const routing::Precedence precedence(*stages.abstraction, stages.legs);
    const routing::FactSets fact_sets(*stages.abstraction, stages.no_walls);
    const routing::Heuristic heuristic(*stages.abstraction, stages.legs, precedence, fact_sets);
    if (heuristic.tour() == nullptr) continue;
    --left;

    // Asked for anything shorter than the best and a little, it must find a tour before it is done.
    const Length best = stages.length_of(general);
    const Length to_beat = best + random.between(1, 6) * stages.moves.unit();
    routing::BranchAndCut exact(*heuristic.tour(), stages.moves.unit(), stages.budget);
    while (!exact.advance(to_beat)) ASSERT_LE(exact.bound(), best) << describe(test);
    ASSERT_LE(exact.bound(), best) << describe(test);
    ASSERT_NEAR(Solver().route(test.level, test.query).cost, general.cost, 1e-9) << describe(test);
  }
  counts.expect_fired({"parity cut", "tour parity", "tour edge", "tour node"});
}

/// Tours too long for another exact search, so a level is compared with its mirror image.
TEST(Pruning, ALongTourIsAsShortInAMirror) {
  Random random(4);
  RuleCounts counts;
  constexpr int side = 21;
  for (int left = 12 + case_count(60); left > 0 && !HasFailure(); --left) {
    LevelBuilder builder = braided_maze(random, side, Terrain::rock);
    for (int loot = 110; loot > 0; --loot) builder.add_loot(room(random, side));
    const Case test{builder.add_start({0, 0}).build(), {.collect = Collect::loot}};
    LevelBuilder mirror(side, side);
    for (int cell = 0; cell < side * side; ++cell) {
      mirror.set_terrain({cell / side, cell % side},
                         test.level.terrain({cell % side, cell / side}));
    }
    for (const Point loot : test.level.loot()) mirror.add_loot({loot.y, loot.x});
    const Route mirrored = route_directly({mirror.add_start({0, 0}).build(), test.query}, &counts);
    expect_best(test, route_directly(test, &counts), BestPlay{mirrored.steps, 0});
  }
  counts.expect_fired({"tour node"});
}

/// A maze with a few loops, whose small keys are just enough or a few too many.
Case small_dungeon(Random& random) {
  const int side = 2 * random.between(2, 4) + 1;
  LevelBuilder builder = maze(random, side, Terrain::rock);
  const auto passage = [&] {
    const Point at = room(random, side - 2);
    return random.percent(50) ? Point{at.x + 1, at.y} : Point{at.x, at.y + 1};
  };
  for (int loops = random.between(0, 3); loops > 0; --loops) {
    builder.set_terrain(passage(), Terrain::floor);
  }
  const Point start = room(random, side);
  const Level bare = LevelBuilder(builder.build()).add_start(start).build();
  std::vector<Point> doors;
  for (int left = random.between(3, 9); left > 0; --left) {
    const Point at = random.percent(90) ? passage() : room(random, side);
    if (at == start || bare.terrain(at) != Terrain::floor) continue;
    if (std::ranges::count(doors, at) > 0) continue;
    doors.push_back(at);
    builder.add_door(at, random.percent(95) ? "k" : "boss", random.percent(90) ? 1 : 2);
  }
  for (auto left = std::ssize(doors) + random.between(-1, 2); left > 0; --left) {
    builder.add_item(room(random, side), "k", random.percent(85) ? 1 : 2);
  }
  builder.set_spent("k").add_item(room(random, side), "boss").add_start(start);
  for (int loot = random.between(1, 4); loot > 0; --loot) builder.add_loot(room(random, side));
  for (int exits = random.between(0, 2); exits > 0; --exits) builder.add_exit(room(random, side));
  if (random.percent(15)) builder.add_one_way(passage(), detail::directions[random.between(0, 3)]);
  if (random.percent(10)) builder.add_link(room(random, side), passage());
  Query query{.collect = Collect::loot};
  if (random.percent(30)) query.held = {{"k", 1}};
  return {builder.build(), query};
}

TEST(Pruning, SubtreesLoseNoPlay) {
  Random random(6);
  RuleCounts counts;
  int solved = 0;
  const int levels = case_count(4000);
  for (int left = levels; left > 0 && !HasFailure();) {
    const Case test = small_dungeon(random);
    const Route general = general_route(test);
    if (!agrees(test, general, counts)) continue;
    --left;
    if (general.status != Status::found) continue;
    Stages stages(test, counts);
    routing::BlockCutTree tree(*stages.abstraction, {*stages.abstraction, stages.legs});
    if (!tree.is_useful()) continue;

    // It may leave a door open, so its best play need not be a real one.
    routing::SubtreeSearch exact(tree, stages.budget, left % 2 == 0 ? 2 : 12);
    std::optional<detail::Path> path;
    while (!path || stages.moves.length(*path) > exact.bound()) {
      path = exact.advance(never);
      ASSERT_LE(exact.bound(), general.steps) << describe(test);
    }
    solved += exact.bound() == general.steps ? 1 : 0;
  }
  EXPECT_GT(solved, levels / 10);
  counts.expect_fired({"priced plan", "dominated plan", "passed child"});
}

TEST(Pruning, AMemoryLimitLeavesATruthfulResult) {
  Random random(7);
  for (int left = case_count(300); left > 0 && !HasFailure(); --left) {
    Case test = small_dungeon(random);
    const Route full = route_directly(test);
    Route route;
    for (std::uint64_t cap = 4000; route.status == Status::unknown; cap += cap / 4) {
      ASSERT_LT(cap, 1U << 26) << describe(test);
      test.query.limits.memory_bytes = cap;
      route = route_directly(test);
      EXPECT_TRUE(full.steps < 0 || route.lower_bound <= full.steps) << describe(test);
    }
    EXPECT_EQ(route.steps, full.steps) << describe(test);
  }
}

TEST(Pruning, SharedPricesLoseNoPlay) {
  Random random(5);
  RuleCounts counts;
  for (int left = case_count(2000); left > 0 && !HasFailure();) {
    const int side = random.percent(5) ? 9 : 2 * random.between(2, 3) + 1;
    LevelBuilder builder = maze(random, side, Terrain::wall);
    const Point start = room(random, side);
    for (const std::string_view kind : {"a", "b", "c"}) {
      if (kind == "c" && random.percent(70)) break;
      builder.add_item(random.cell({0, 0, side, side}), kind).set_spent(kind, random.percent(20));
      if (const Point door = room(random, side); door != start) builder.add_door(door, kind);
    }
    builder.add_start(start).add_exit(room(random, side));
    const Query query{.collect = random.percent(70) ? Collect::keys : Collect::none,
                      .breaks = random.between(1, random.percent(15) ? 4 : 2)};
    const Case test{builder.build(), query};
    const Route general = general_route(test);
    if (!agrees(test, general, counts)) continue;
    --left;
    if (general.status != Status::found) continue;
    Stages stages(test, counts);
    const auto breaks = static_cast<detail::Id>(stages.relaxed.most_breaks());
    if (routing::work_to_search_orders(*stages.abstraction, breaks) == UINT64_MAX) continue;
    Route route;
    routing::Incumbent incumbent(stages.moves, route, never);
    const auto path = routing::search_orders(*stages.abstraction, breaks,
                                             general.steps + random.between(1, 20), incumbent);
    ASSERT_TRUE(path) << describe(test);
    ASSERT_EQ(route.steps, general.steps) << describe(test);
  }
  counts.expect_fired({"priced order", "shared label", "forgotten wall"});
}

}  // namespace
}  // namespace keyway::testing
