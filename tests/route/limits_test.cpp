#include <atomic>
#include <chrono>
#include <thread>

#include "route/levels.hpp"

namespace keyway::testing {
namespace {

/// No search of this finishes.
Case endless() { return scattered_loot(150, 400); }

void expect_stopped_with_a_play(const Case& test, Limit limit) {
  const Route route = Solver().route(test.level, test.query);
  EXPECT_EQ(route.status, Status::unknown);
  EXPECT_EQ(route.limit, limit);
  EXPECT_TRUE(replays(test, route));
  EXPECT_GT(route.lower_bound, 0);
  EXPECT_LE(route.lower_bound, route.steps);
}

TEST(RouteLimits, AWorkCapLeavesABoundAndAValidPlay) {
  Case test = endless();
  test.query.limits.work = 10'000'000;
  expect_stopped_with_a_play(test, Limit::work);
}

TEST(RouteLimits, TooFewBreaksTakeOnePassAndLittleMemory) {
  constexpr int side = 200;
  Random random(77);
  LevelBuilder builder(side, side);
  for (int cell = 1; cell < side * side; ++cell) {
    if (random.percent(60)) builder.set_terrain({cell % side, cell / side}, Terrain::wall);
  }
  const Level level = builder.add_start({0, 0}).add_exit({side - 1, side - 1}).build();
  const std::int64_t needed = Solver().route(level, {.minimize = Minimize::breaks}).breaks;
  ASSERT_GT(needed, 32);
  const Limits limits{.memory_bytes = 4 << 20, .work = 12 * side * side};
  for (int breaks = 0; breaks < needed; ++breaks) {
    for (const char* engine : {"", "landmarks"}) {
      EXPECT_EQ(
          Solver().route(level, {.breaks = breaks, .limits = limits, .engine = engine}).status,
          Status::impossible)
          << breaks << engine;
    }
  }
}

TEST(RouteLimits, AMemoryCapLeavesABoundAndAValidPlay) {
  Case test = endless();
  test.query.limits.memory_bytes = 16 << 20;
  expect_stopped_with_a_play(test, Limit::memory);
}

TEST(RouteLimits, AStrandedGreedyWalkerDoesNotLeaveTheCallerWithNothing) {
  // The nearest loot lies past a point of no return.
  LevelBuilder builder(scattered_loot(150, 400).level);
  builder.set_terrain({2, 1}, Terrain::rock).set_terrain({3, 0}, Terrain::rock);
  Case test{builder.add_one_way({1, 0}, Direction::east).add_loot({2, 0}).build(),
            {.collect = Collect::loot}};
  test.query.limits.work = 100'000'000;
  expect_stopped_with_a_play(test, Limit::work);
}

TEST(RouteLimits, ATimeoutStopsTheSearch) {
  Case test = endless();
  test.query.limits.timeout = std::chrono::milliseconds(20);
  EXPECT_EQ(Solver().route(test.level, test.query).limit, Limit::time);
}

TEST(RouteLimits, AnotherThreadCanCancel) {
  std::atomic<bool> running = false;
  std::atomic<bool> cancel = false;
  Case test = endless();
  test.query.limits.cancel = &cancel;
  test.query.limits.on_progress = [&](const Progress&) { running = true; };
  std::thread canceller([&] {
    while (!running) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    cancel = true;
  });
  const Route route = Solver().route(test.level, test.query);
  running = true;
  canceller.join();
  EXPECT_EQ(route.status, Status::unknown);
  EXPECT_EQ(route.limit, Limit::cancelled);
}

TEST(RouteLimits, HoldWhileALargeLevelIsSetUp) {
  LevelBuilder builder(4000, 4000);
  builder.add_start({0, 0}).add_item({0, 3999}, "a").add_door({3999, 3999}, "a");
  const Level level = builder.add_exit({3999, 3999}).build();
  for (const std::uint64_t cap : {1000U, 300'000U, 2'000'000U}) {
    const Query query{.limits = {.work = cap}};
    EXPECT_LE(Solver().route(level, query).work, cap + 2000);
    const Distances distances =
        Solver().distances(level, {.held = {{"a"}}, .limits = query.limits});
    EXPECT_EQ(distances.status, Status::unknown);
    EXPECT_LE(distances.work, cap + 2000);
  }
  EXPECT_EQ(Solver().route(level, {.limits = {.memory_bytes = 1 << 20}}).limit, Limit::memory);
  EXPECT_EQ(Solver().distances(level, {.limits = {.memory_bytes = 1 << 20}}).limit, Limit::memory);
}

void expect_truthful(const Case& test, const Route& full) {
  const Route route = route_directly(test);
  const Route again = route_directly(test);
  ASSERT_EQ(std::tie(route.status, route.lower_bound, route.work, route.path),
            std::tie(again.status, again.lower_bound, again.work, again.path));
  if (route.status != Status::unknown) {
    ASSERT_EQ(std::tie(route.status, route.steps), std::tie(full.status, full.steps));
  }
  if (route.steps >= 0) {
    ASSERT_TRUE(replays(test, route));
  }
  if (full.status == Status::found) {
    ASSERT_LE(route.lower_bound, full.lower_bound);
  }
}

TEST(RouteLimits, EveryCapGivesATruthfulResultAndTheSameEachTime) {
  Random random(1);
  for (int left = case_count(600); left > 0 && !HasFailure(); --left) {
    Case test = random_case(random, {.width = 10, .height = 8, .items = 7, .doors = 9, .loot = 5});
    if (random.percent(25)) test.query.minimize = Minimize::breaks;
    SCOPED_TRACE(describe(test));
    const Route full = route_directly(test);
    for (std::uint64_t cap = 0; cap < full.work; cap += cap / 2 + 30) {
      test.query.limits = {.work = cap};
      expect_truthful(test, full);
    }
    for (std::uint64_t cap = 256; cap < 50'000; cap *= 2) {
      test.query.limits = {.memory_bytes = cap};
      expect_truthful(test, full);
    }
    test.query.limits = {.work = full.work};
    EXPECT_EQ(route_directly(test).status, full.status);
  }
}

}  // namespace
}  // namespace keyway::testing
