#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

#include "core/plain_grids.hpp"
#include "keyway/keyway.hpp"

namespace keyway::testing {
namespace {

Route route(std::string_view map, const Query& query = {}) {
  return Solver().route(parse_level(map), query);
}

Level cluttered_level(int side) {
  Random random(3);
  LevelBuilder builder(side, side);
  for (int walls = side * side / 2; walls > 0; --walls) {
    builder.set_terrain(random.cell({4, 0, side - 8, side}), Terrain::wall);
  }
  return builder.add_start({0, 0}).add_exit({side - 1, side - 1}).build();
}

TEST(Solver, TellsWhetherAPlainLevelCanBeWonForNoMoreWorkThanARouteOrAFlood) {
  const Level level = LevelBuilder(1024, 1024).add_start({0, 0}).add_exit({1023, 1023}).build();
  const Limits limits{.work = 1'000'000};
  const Winnable winnable = Solver().can_win(level, {.limits = limits});
  EXPECT_EQ(winnable.status, Status::found);
  EXPECT_LE(winnable.work, Solver().route(level, {.limits = limits}).work);
  const Check check = Solver().check(level, {.limits = limits});
  EXPECT_EQ(check.status, Check::Status::ok);
  EXPECT_LE(check.work, Solver().reach(level, {.details = false}).work + 10);
}

TEST(Solver, OnlyADiagonalStepPastTwoCornersJoinsMoreCells) {
  for (const Diagonals rule : {Diagonals::no_corners, Diagonals::one_corner, Diagonals::always}) {
    const Level level = LevelBuilder(parse_level("@#a\n#.A\n#>#\n")).set_diagonals(rule).build();
    const bool joins = rule == Diagonals::always;
    EXPECT_EQ(Solver().can_win(level).status, joins ? Status::found : Status::impossible);
    EXPECT_EQ(Solver().check(level).status, joins ? Check::Status::ok : Check::Status::unsolvable);
    EXPECT_EQ(Solver().reach(level).cells, joins ? 5 : 1);
  }
}

TEST(Solver, SavesItsBreakForTheWallThatNeedsIt) {
  const Route found = route(
      "@#....\n"
      ".#.###\n"
      "...##>\n",
      {.breaks = 1});
  EXPECT_EQ(found.steps, 11);
  EXPECT_EQ(found.events,
            (std::vector<Event>{{10, {5, 1}, Event::What::break_wall, break_kind, 1}}));
}

TEST(Solver, BreaksNoMoreWallsThanTheShortestRouteNeeds) {
  for (const int breaks : {3, 1000, INT32_MAX}) {
    EXPECT_EQ(route("@##\n.##\n.#>", {.breaks = breaks}).breaks, 1);
  }
}

TEST(Solver, UsesABudgetOfThousands) {
  const std::string map = '@' + std::string(3000, '#') + '>';
  EXPECT_EQ(route(map, {.breaks = 3000}).steps, 3001);
  EXPECT_EQ(route(map, {.breaks = 2999}).status, Status::impossible);
  EXPECT_EQ(route(map, {.minimize = Minimize::breaks}).breaks, 3000);
  EXPECT_EQ(route(map, {.breaks = 0, .minimize = Minimize::breaks}).status, Status::impossible);
}

TEST(Solver, AGoalInAWallCostsABreakAndOneInRockIsImpossible) {
  EXPECT_EQ(route("@#", {.to = Point{1, 0}}).status, Status::impossible);
  EXPECT_EQ(route("@#", {.to = Point{1, 0}, .breaks = 1}).breaks, 1);
  EXPECT_EQ(route("@*", {.to = Point{1, 0}, .breaks = 1}).status, Status::impossible);
}

TEST(Solver, SaysWhyAQueryDoesNotFit) {
  const auto error = [](std::string_view map, const Query& query = {}) {
    const Route result = route(map, query);
    EXPECT_EQ(result.status, Status::invalid);
    return result.error;
  };
  EXPECT_EQ(error(".>"), "the level has no start");
  EXPECT_EQ(error("@@>"), "the level has 2 starts (0,0 and 1,0), and none was picked");
  EXPECT_EQ(error("#>", {.from = Point{0, 0}}),
            "the start 0,0 is in a wall; a play must begin on floor");
  EXPECT_EQ(error("A>", {.from = Point{0, 0}}),
            "the start 0,0 is on a door; a play must begin on floor");
  EXPECT_EQ(error("@.", {.to = Point{2, 0}}),
            "the goal 2,0 is off the grid, which runs from 0,0 to 1,0");
  EXPECT_EQ(error("@."), "there is no goal: no exit, no cell to go to, and nothing to collect");
  EXPECT_EQ(error("@>", {.breaks = -1}), "the breaks and items held cannot be fewer than 0");
  EXPECT_EQ(Solver().route(Level()).status, Status::invalid);
}

TEST(Solver, ARouteStoppedByAWorkCapHasATrueBound) {
  const Level level = cluttered_level(300);
  Solver solver;
  const Route whole = solver.route(level, {.breaks = 3});
  ASSERT_EQ(whole.status, Status::found);
  for (std::uint64_t cap = 0; cap < whole.work; cap = 2 * cap + 1) {
    const Query query{.breaks = 3, .limits = {.work = cap}};
    const Route part = solver.route(level, query);
    EXPECT_EQ(part.status, Status::unknown);
    EXPECT_EQ(part.limit, Limit::work);
    EXPECT_LE(part.lower_bound, whole.steps);
    EXPECT_EQ(part.work, Solver().route(level, query).work);
  }
  EXPECT_EQ(solver.route(level, {.breaks = 3, .limits = {.work = whole.work}}).path, whole.path);
}

TEST(Solver, EachLimitIsNamedAndLeavesTheSolverUsable) {
  const Level level = cluttered_level(300);
  const std::atomic<bool> cancelled = true;
  Solver solver;
  const auto limit_of = [&](const Limits& limits) {
    const Route stopped = solver.route(level, {.breaks = 3, .limits = limits});
    const Reach flood = solver.reach(level, {.limits = limits});
    EXPECT_EQ(stopped.status, Status::unknown);
    EXPECT_EQ(flood.status, Reach::Status::unknown);
    EXPECT_EQ(flood.limit, stopped.limit);
    EXPECT_EQ(solver.route(level, {.breaks = 3}).status, Status::found);
    return stopped.limit;
  };
  EXPECT_EQ(limit_of({.timeout = std::chrono::seconds(0)}), Limit::time);
  EXPECT_EQ(limit_of({.memory_bytes = 10'000}), Limit::memory);
  EXPECT_EQ(limit_of({.cancel = &cancelled}), Limit::cancelled);
}

TEST(Threads, ManySolversShareOneLevel) {
  LevelBuilder builder(cluttered_level(48));
  builder.add_item({0, 40}, "a").add_door({46, 47}, "a").add_door({47, 46}, "a").add_loot({1, 9});
  const Level level = builder.set_spent("a").build();
  const auto answers = [&level] {
    Solver solver;
    std::vector<std::int64_t> all;
    for (int y = 0; y < 48; y += 6) {
      const Query query{.from = Point{0, y}, .breaks = y % 4 / 2, .limits = {.work = 200'000}};
      all.push_back(solver.route(level, query).steps);
      all.push_back(solver.route(cluttered_level(48), query).steps);
      all.push_back(solver.reach(level, query).cells);
      all.push_back(static_cast<std::int64_t>(solver.check(level, query).status));
      all.push_back(solver.distances(LevelBuilder(level).build(), query).steps.at({0, y}));
    }
    return all;
  };
  std::vector<std::vector<std::int64_t>> results(6);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (auto& result : results) threads.emplace_back([&] { result = answers(); });
  for (std::thread& thread : threads) thread.join();
  for (const auto& result : results) EXPECT_EQ(result, answers());
}

}  // namespace
}  // namespace keyway::testing
