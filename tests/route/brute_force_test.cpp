#include "support/brute_force.hpp"

#include <algorithm>
#include <climits>
#include <functional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "base/points.hpp"
#include "model/level_data.hpp"
#include "route/levels.hpp"

namespace keyway::testing {
namespace {

using Twist = std::function<void(Random&, Case&)>;

constexpr Mix kept_keys{.width = 8,
                        .height = 6,
                        .kinds = 4,
                        .items = 6,
                        .doors = 9,
                        .breaks = 0,
                        .one_ways = 0,
                        .links = 0,
                        .spent = false,
                        .counts = false,
                        .wide_doors = false,
                        .break_items = false,
                        .touch = false};

/// Compares `count` levels, not counting those too large for the brute force.
void compare(std::uint64_t seed, int count, const Mix& mix, const Twist& twist = {}) {
  Random random(seed);
  Solver solver;
  int solvable = 0;
  for (int left = case_count(count); left > 0 && !::testing::Test::HasFailure();) {
    Case test = random_case(random, mix);
    if (twist) twist(random, test);
    const std::optional<StateGraph> graph = explore(test.level, test.query, 4000);
    if (!graph) continue;
    const std::optional<BestPlay> best = best_play(*graph, test.query);
    expect_best(test, solver.route(test.level, test.query), best);
    expect_best(test, route_directly(test), best);

    solvable += best ? 1 : 0;
    --left;
  }
  EXPECT_GT(solvable, case_count(count) / 10);
}

/// Redraws the terrain as a maze, where keys and breaks matter more than in open ground.
void into_maze(Random& random, Case& test, Terrain between) {
  const Rect bounds = test.level.bounds();
  LevelBuilder builder(test.level);
  const Level walls = maze(random, std::max(bounds.width, bounds.height), between).build();
  for (int y = 0; y < bounds.height; ++y) {
    for (int x = 0; x < bounds.width; ++x) {
      const bool loop = random.percent(8);
      builder.set_terrain({bounds.x + x, bounds.y + y},
                          loop ? Terrain::floor : walls.terrain({x, y}));
    }
  }
  for (const Point start : test.level.starts()) builder.set_terrain(start, Terrain::floor);
  for (const Point exit : test.level.exits()) builder.set_terrain(exit, Terrain::floor);
  for (const Item& item : test.level.items()) builder.set_terrain(item.at, Terrain::floor);
  test.level = builder.build();
}

TEST(RouteAgreesWithBruteForce, OnLevelsThatMixEveryRole) { compare(1, 50'000, {}); }

TEST(RouteAgreesWithBruteForce, OnCrowdedLevels) {
  compare(2, 4000, {.width = 7, .height = 3, .items = 8, .doors = 9, .one_ways = 4, .links = 3});
}

TEST(RouteAgreesWithBruteForce, WithRepeatedKeysAndLoops) { compare(3, 4000, kept_keys); }

TEST(RouteAgreesWithBruteForce, InMazesOfSpentKeys) {
  compare(4, 3000, {.width = 9, .height = 7, .kinds = 2, .items = 7, .doors = 9, .breaks = 0},
          [](Random& random, Case& test) { into_maze(random, test, Terrain::rock); });
}

TEST(RouteAgreesWithBruteForce, WithKeysAndBreaksAtOnce) {
  compare(5, 1500, {.width = 7, .height = 5, .items = 5, .doors = 5, .outside = false},
          [](Random& random, Case& test) {
            into_maze(random, test, Terrain::wall);
            test.query.breaks = random.between(1, 2);
            if (random.percent(60)) test.query.collect = Collect::all;
          });
}

TEST(RouteAgreesWithBruteForce, WhenBreaksLieAbout) {
  compare(6, 2000, {.width = 6, .height = 3, .breaks = 1, .outside = false},
          [](Random& random, Case& test) {
            into_maze(random, test, Terrain::wall);
            LevelBuilder builder(test.level);
            for (int left = random.between(1, 3); left > 0; --left) {
              builder.add_item(random.cell(test.level.bounds()), "break", random.between(1, 2));
            }
            test.level = builder.build();
            if (random.percent(30)) test.query.minimize = Minimize::breaks;
          });
}

TEST(RouteAgreesWithBruteForce, WithAmpleBreaks) {
  compare(7, 1500, {.width = 8, .height = 2, .loot = 4, .outside = false},
          [](Random& random, Case& test) {
            LevelBuilder builder(test.level);
            for (int left = 12; left > 0; --left) {
              builder.set_terrain(random.cell(test.level.bounds()), Terrain::wall);
            }
            test.level = builder.set_terrain(test.level.starts()[0], Terrain::floor).build();
            test.query.breaks = random.between(3, 12);
          });
}

TEST(RouteAgreesWithBruteForce, WhenBreaksAreMinimized) {
  compare(8, 4000, {.width = 5, .height = 4, .loot = 3, .breaks = 3},
          [](Random& random, Case& test) {
            if (random.percent(50)) into_maze(random, test, Terrain::wall);
            test.query.minimize = Minimize::breaks;
          });
}

TEST(RouteAgreesWithBruteForce, FromAStateInMidPlay) { compare(9, 5000, {}, wander); }

TEST(RouteAgreesWithBruteForce, WithNothingToPickUp) {
  compare(10, 3000, {.width = 8, .height = 6, .items = 0, .doors = 0, .collect = false});
}

/// Breadth first over cell, set of kept keys and walls crossed. Unlike `explore` it keeps no list
/// of open doors, so it can take hundreds; but it pays for a wall at every crossing.
std::int64_t steps_by_key_sets(const Level& level, int breaks) {
  using Node = std::tuple<Point, unsigned, int>;
  std::vector<Node> layer{{level.starts()[0], 0, breaks}};
  std::set<Node> seen;
  for (std::int64_t steps = 0; !layer.empty(); ++steps) {
    for (auto [at, keys, left] : std::exchange(layer, {})) {
      const auto doors = detail::things_at(level.doors(), at);
      if (level.terrain(at) == Terrain::wall) --left;
      if (level.terrain(at) == Terrain::rock || left < 0) continue;
      if (!doors.empty() && (keys >> doors[0].kind & 1) == 0) continue;
      for (const Item& item : detail::things_at(level.items(), at)) keys |= 1U << item.kind;
      if (!seen.emplace(at, keys, left).second) continue;
      if (!detail::things_at(level.exits(), at).empty()) return steps;
      for (const Direction way : detail::directions) {
        layer.emplace_back(detail::neighbour(at, way), keys, left);
      }
    }
  }
  return -1;
}

TEST(RouteAgreesWithBruteForce, AmongHundredsOfDoors) {
  Random random(11);
  const Rect bounds{0, 0, 24, 16};
  for (int left = case_count(300); left > 0; --left) {
    LevelBuilder builder(bounds);
    for (int thing = random.between(150, 300); thing > 0; --thing) {
      const std::string kind(1, static_cast<char>('a' + random.between(0, 4)));
      const Point cell = random.cell(bounds);
      if (cell.x + cell.y < 3) continue;
      if (thing % 12 == 0) {
        builder.add_item(cell, kind);
      } else if (thing % 5 == 0) {
        builder.set_terrain(cell, Terrain::wall);
      } else {
        builder.add_door(cell, kind);
      }
    }
    const int breaks = left % 4 == 0 ? 1 : 0;
    const Case test{builder.add_start({0, 0}).add_exit({23, 15}).add_exit({23, 9}).build(),
                    {.breaks = breaks}};
    const Route route = route_directly(test);
    const std::int64_t steps = steps_by_key_sets(test.level, breaks);
    // Only a wall crossed twice can do better, and the replay then proves it.
    const bool recrosses = breaks > 0 && route.steps >= 0 && (steps < 0 || route.steps < steps);
    ASSERT_TRUE(route.steps == steps || recrosses) << describe(test);
    ASSERT_TRUE(route.status == Status::impossible || replays(test, route)) << describe(test);
  }
}

/// The shortest tour of loot in open ground, by dynamic programming over subsets.
int shortest_tour(std::span<const Point> loot) {
  const std::size_t count = loot.size();
  std::vector<std::vector<int>> steps(std::size_t{1} << count, std::vector(count, INT_MAX / 2));
  for (std::size_t set = 1; set < steps.size(); ++set) {
    for (std::size_t last = 0; last < count; ++last) {
      const std::size_t before = set & ~(std::size_t{1} << last);
      if (before == set) continue;
      int& best = steps[set][last];
      if (before == 0) best = detail::manhattan({0, 0}, loot[last]);
      for (std::size_t other = 0; other < count; ++other) {
        best = std::min(best, steps[before][other] + detail::manhattan(loot[other], loot[last]));
      }
    }
  }
  return std::ranges::min(steps.back());
}

TEST(RouteAgreesWithBruteForce, OnToursLongEnoughToNeedEveryBound) {
  Random random(12);
  for (int left = case_count(12); left > 0; --left) {
    LevelBuilder builder(30, 30);
    for (int i = 0; i < 17; ++i) builder.add_loot(random.cell({0, 0, 30, 30}));
    const Case test{builder.add_start({0, 0}).build(), {.collect = Collect::loot}};
    expect_best(test, Solver().route(test.level, test.query),
                BestPlay{shortest_tour(test.level.loot()), 0});
  }
}

/// The steps to the goal for a walker who drops into `cell` and pays for it.
std::int64_t steps_from(const Case& test, State state, Point cell) {
  const Level with_link = LevelBuilder(test.level).add_link(state.at, cell).build();
  if (cell != state.at && !step(with_link, state, cell)) return CellMap::none;
  const Query query{.from = state, .to = test.query.to};
  const std::optional<StateGraph> graph = explore(test.level, query, 1'000'000);
  const std::optional<BestPlay> best = graph ? best_play(*graph, query) : std::nullopt;
  return best ? best->steps : CellMap::none;
}

TEST(DistancesAgreeWithBruteForce, FromEveryCell) {
  Random random(13);
  Solver solver;
  const Mix mix{.kinds = 2, .items = 0, .doors = 8, .loot = 0, .outside = false, .collect = false};
  for (int left = case_count(1000); left > 0; --left) {
    Case test = random_case(random, mix);
    test.query.held = {{"a", random.between(1, 3)}, {"b", random.between(1, 2)}};
    const State state = begin_play(test.level, test.query).value_or(State{});
    const Distances distances = solver.distances(test.level, test.query);
    ASSERT_EQ(distances.status, Status::found);
    const Rect bounds = test.level.bounds();
    for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
      for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
        ASSERT_EQ(distances.steps.at({x, y}), steps_from(test, state, {x, y}))
            << x << ',' << y << '\n'
            << describe(test);
      }
    }
  }
}

}  // namespace
}  // namespace keyway::testing
