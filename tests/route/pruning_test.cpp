// Levels built to make each pruning rule fire. Each test prints how often its rules did.

#include <algorithm>
#include <iostream>
#include <vector>

#include "base/points.hpp"
#include "route/levels.hpp"

namespace keyway::testing {
namespace {

using detail::RouteProbe;

void expect_fired(std::string_view rule, std::uint64_t count) {
  std::cout << rule << " fired " << count << " times\n";
  EXPECT_GT(count, 0U) << rule;
}

/// Compares a search with the general engine. Returns false if that ran out of work.
bool agrees(const Case& test, RouteProbe& probe) {
  Query query = test.query;
  query.engine = "general";
  query.limits.work = 200'000;
  const Route general = Solver().route(test.level, query);
  if (general.status == Status::unknown) return false;
  std::optional<BestPlay> best;
  if (general.status == Status::found) best = {general.steps, general.breaks};
  expect_best(test, route_directly(test, &probe), best);
  return true;
}

TEST(Pruning, AWindowHoldsEveryShortRoute) {
  Random random(1);
  RouteProbe probe{.eager = true};
  for (int left = case_count(2000); left > 0 && !HasFailure();) {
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
    left -= agrees(test, probe) ? 1 : 0;
  }
  expect_fired("windows", probe.windows);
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
  RouteProbe probe;
  for (int left = std::max(300, case_count(3000)); left > 0 && !HasFailure();) {
    const int side = random.between(8, 28);
    LevelBuilder builder =
        random.percent(50) ? snake(random, side) : maze(random, side, Terrain::wall);
    for (int exits = random.between(1, 3); exits > 0; --exits) {
      builder.add_exit(random.cell({0, side - 4, side, 4}));
    }
    const int breaks = random.between(1, 14);
    const Case test{builder.add_start({0, 0}).build(), {.breaks = breaks}};
    left -= agrees(test, probe) ? 1 : 0;
  }
  expect_fired("priced labels", probe.priced_labels);
  expect_fired("residue maps", probe.residue_maps);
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

TEST(Pruning, BranchAndCutLosesNoTour) {
  Random random(3);
  RouteProbe probe{.eager = true};
  for (int left = case_count(1200); left > 0 && !HasFailure();) {
    const int side = 2 * random.between(3, 6) + 1;
    LevelBuilder builder = braided_maze(random, side, Terrain::rock);
    for (int loot = random.between(6, 13); loot > 0; --loot) builder.add_loot(room(random, side));
    for (int exits = random.between(0, 2); exits > 0; --exits) builder.add_exit(room(random, side));
    if (random.percent(20)) builder.add_one_way(room(random, side), Direction::east);
    if (random.percent(20)) {
      const Point from = random.cell({0, 0, side, side});
      const Point to = room(random, side);
      builder.add_link(from, to).add_link(to, from);
    }
    builder.add_start(room(random, side));
    left -= agrees({builder.build(), {.collect = Collect::loot}}, probe) ? 1 : 0;
  }
  expect_fired("parity cuts", probe.parity_cuts);
  expect_fired("tour parities", probe.tour_parities);
  expect_fired("tour edges", probe.tour_edges);
  expect_fired("tour nodes", probe.tour_nodes);
}

/// Tours too long for another exact search, so a level is compared with its mirror image.
TEST(Pruning, ALongTourIsAsShortInAMirror) {
  Random random(4);
  RouteProbe probe;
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
    const Route mirrored = route_directly({mirror.add_start({0, 0}).build(), test.query}, &probe);
    expect_best(test, route_directly(test, &probe), BestPlay{mirrored.steps, 0});
  }
  expect_fired("tour nodes", probe.tour_nodes);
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
  RouteProbe probe{.eager = true};
  for (int left = case_count(4000); left > 0 && !HasFailure();) {
    left -= agrees(small_dungeon(random), probe) ? 1 : 0;
  }
  expect_fired("subtree searches", probe.subtree_searches);
  expect_fired("priced plans", probe.priced_plans);
  expect_fired("dominated plans", probe.dominated_plans);
  expect_fired("passed children", probe.passed_children);
}

TEST(Pruning, SubtreesGivenUpForMemoryLeaveATruthfulResult) {
  Random random(7);
  RouteProbe probe{.eager = true};
  for (int left = case_count(300); left > 0 && !HasFailure(); --left) {
    Case test = small_dungeon(random);
    const Route full = route_directly(test);
    for (std::uint64_t cap = 4000; cap < 100'000; cap += cap / 4) {
      test.query.limits.memory_bytes = cap;
      const Route route = route_directly(test, &probe);
      EXPECT_TRUE(route.status == Status::unknown || route.steps == full.steps) << describe(test);
      EXPECT_TRUE(full.steps < 0 || route.lower_bound <= full.steps) << describe(test);
    }
  }
}

TEST(Pruning, SharedPricesLoseNoPlay) {
  Random random(5);
  RouteProbe probe{.eager = true};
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
    left -= agrees({builder.build(), query}, probe) ? 1 : 0;
  }
  expect_fired("shared orders", probe.shared_orders);
  expect_fired("shared labels", probe.shared_labels);
  expect_fired("forgotten walls", probe.forgotten_walls);
}

}  // namespace
}  // namespace keyway::testing
