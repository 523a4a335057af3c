#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <sstream>
#include <string>

#include "keyway/formats.hpp"
#include "movement/textbook.hpp"
#include "support/files.hpp"
#include "support/random_levels.hpp"

namespace keyway::testing {
namespace {

Level with_diagonals(const Level& level) {
  return LevelBuilder(level).set_diagonals(Diagonals::no_corners).build();
}

/// Single cells, bars and boxes of rock, on a grid that may span several words each way.
Level obstacle_course(Random& random, int longest_side) {
  const int width = random.between(1, longest_side);
  const Rect bounds{random.between(-9, 9), random.between(-9, 9), width,
                    random.between(1, std::min(longest_side, 1500 / width))};
  LevelBuilder builder(bounds);
  const int largest = random.between(1, 7);
  for (int left = bounds.width * bounds.height * random.between(0, 45) / 100; left > 0;) {
    const Point corner = random.cell(bounds);
    const Point size{random.between(1, largest), random.between(1, largest)};
    for (int y = corner.y; y < corner.y + size.y; ++y) {
      for (int x = corner.x; x < corner.x + size.x; ++x, --left) {
        if (bounds.contains({x, y})) builder.set_terrain({x, y}, Terrain::rock);
      }
    }
  }
  constexpr std::array factors{std::numbers::sqrt2, std::numbers::sqrt2, 1.0, 1.5, 1.999999, 2.0};
  builder.set_diagonal_cost(factors[random.between(0, 5)]);
  return with_diagonals(builder.build());
}

Level clutter(int side) {
  Random random(7);
  LevelBuilder builder(side, side);
  for (int left = side * side / 5; left > 0; --left) {
    builder.set_terrain(random.cell({2, 2, side - 4, side - 4}), Terrain::rock);
  }
  return with_diagonals(builder.build());
}

TEST(Subgoals, BendsAroundACornerWithoutCuttingIt) {
  const Level level =
      with_diagonals(parse_level("@.*.>\n"
                                 "..*..\n"
                                 ".....\n"));
  const Route route = Solver().route(level);
  EXPECT_EQ(route.engine, "subgoals");
  EXPECT_EQ(route.steps, 6);
  EXPECT_DOUBLE_EQ(route.cost, 4 + 2 * std::numbers::sqrt2);
}

TEST(Subgoals, MatchesDijkstraColdAndWarm) {
  Random random(1);
  Solver warm;
  for (int left = case_count(400); left > 0; --left) {
    const Level level = obstacle_course(random, left % 2 == 0 ? 16 : 150);
    for (int source = 0; source < 4; ++source) {
      const Point from = random.cell(level.bounds());
      if (level.terrain(from) != Terrain::floor) continue;
      const auto costs = octile_costs(level, from);
      for (int errand = 0; errand < 40; ++errand) {
        const Query query{.from = from, .to = random.cell(level.bounds())};
        const Route route =
            errand % 8 == 0 ? Solver().route(level, query) : warm.route(level, query);
        const auto cost = costs.find(*query.to);
        ASSERT_EQ(route.status, cost == costs.end() ? Status::impossible : Status::found)
            << route.error << describe({level, query});
        if (cost == costs.end()) continue;
        ASSERT_NEAR(route.cost, cost->second, 1e-9) << describe({level, query});
      }
    }
  }
}

TEST(Subgoals, WorksLessOnALevelThatIsAskedOften) {
  const Level level = clutter(96);
  const Query across{.from = Point{0, 20}, .to = Point{95, 80}};
  Solver solver;
  const Route first = solver.route(level, across);
  for (int y = 0; y < 96; ++y) {
    ASSERT_EQ(solver.route(level, {.from = Point{0, y}, .to = Point{95, 95 - y}}).status,
              Status::found);
  }
  const Route later = solver.route(level, across);
  EXPECT_EQ(later.cost, first.cost);
  EXPECT_LT(later.work, first.work * 2 / 3);
}

TEST(Subgoals, MeetsAWorkLimitAlikeWhateverWasAskedBefore) {
  const Level level = clutter(64);
  Solver warm;
  for (const std::uint64_t limit : {20, 200, 400, 100'000}) {
    for (const Point to : {Point{63, 50}, Point{1, 9}}) {
      for (int y = 0; y < 64; ++y) {
        ASSERT_GT(warm.route(level, {.from = Point{0, y}, .to = Point{63, 63 - y}}).cost, 0);
      }
      const Query query{.from = Point{0, 5}, .to = to, .limits = {.work = limit}};
      const Route expected = Solver().route(level, query);
      const Route route = warm.route(level, query);
      EXPECT_EQ(route.status, expected.status);
      EXPECT_EQ(route.work, expected.work);
      EXPECT_EQ(route.path, expected.path);
    }
  }
}

TEST(Subgoals, AnswersRightAfterRunningOutOfMemory) {
  const Level level = clutter(64);
  const double expected = octile_costs(level, {0, 5}).at({63, 50});
  Solver solver;
  int stopped = 0;
  for (std::uint64_t bytes = 1000; bytes < 400'000; bytes += bytes / 4) {
    Query query{.from = Point{0, 5}, .to = Point{63, 50}, .limits = {.memory_bytes = bytes}};
    stopped += solver.route(level, query).limit == Limit::memory ? 1 : 0;
    query.limits = {};
    EXPECT_NEAR(solver.route(level, query).cost, expected, 1e-9);
  }
  EXPECT_GT(stopped, 10);
}

class Scenarios : public ::testing::TestWithParam<const char*> {};

TEST_P(Scenarios, GiveEveryPublishedLength) {
  const auto folder = corpus();
  if (!folder) GTEST_SKIP() << "KEYWAY_CORPUS is not set";
  const std::string map = (*folder / "movingai" / GetParam()).string();
  const Level level = with_diagonals(load_levels(map)[0].level);
  std::istringstream lines(read_file(map + ".scen"));
  std::string word;
  lines >> word >> word;
  Solver solver;
  Point from;
  Point to;
  const int stride = std::max(1, 1000 / case_count(1000));
  int count = 0;
  for (double length = 0;
       lines >> word >> word >> word >> word >> from.x >> from.y >> to.x >> to.y >> length;) {
    if (++count % stride != 0) continue;
    Query query{.from = from, .to = to, .details = count % 10 == 0};
    // The files give six significant digits.
    ASSERT_NEAR(solver.route(level, query).cost, length, 1e-5 * length) << "query " << count;
    if (count % 100 != 0) continue;
    query.engine = "weighted";
    ASSERT_NEAR(solver.route(level, query).cost, length, 1e-5 * length) << "query " << count;
  }
  EXPECT_GT(count, 800);
}
INSTANTIATE_TEST_SUITE_P(MovingAi, Scenarios,
                         ::testing::Values("den520d.map", "8room_000.map", "maze512-1-0.map"));

}  // namespace
}  // namespace keyway::testing
