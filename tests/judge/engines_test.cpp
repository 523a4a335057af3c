// The engines and the labelling that the judge problems lean on, on levels of every other shape
// too. The solver replays each path that an engine gives.

#include <gtest/gtest.h>

#include <array>

#include "keyway/components.hpp"
#include "keyway/keyway.hpp"
#include "support/random_levels.hpp"

namespace keyway {
namespace {

using testing::Random;

LevelBuilder random_terrain(Random& random, Rect bounds, int walls, int rocks) {
  LevelBuilder builder(bounds);
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
      if (random.percent(walls)) builder.set_terrain({x, y}, Terrain::wall);
      if (random.percent(rocks)) builder.set_terrain({x, y}, Terrain::rock);
    }
  }
  return builder;
}

/// Returns whether `engine` took the query.
bool expect_as_general(Solver& solver, const Level& level, Query query, const char* engine) {
  query.engine = engine;
  const Route tuned = solver.route(level, query);
  query.engine = "general";
  const Route general = solver.route(level, query);
  if (tuned.status == Status::invalid) {
    EXPECT_EQ(tuned.error.find("internal"), std::string::npos) << tuned.error;
    return false;
  }
  EXPECT_EQ(tuned.status, general.status);
  EXPECT_EQ(tuned.steps, general.steps);
  return true;
}

TEST(TablesEngine, AgreesOnFlagsAndJumps) {
  Solver solver;
  const int count = testing::case_count(20'000);
  int taken = 0;
  for (int seed = 0; seed < count && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Rect bounds{random.between(-3, 3), random.between(-3, 3), random.between(1, 7),
                      random.between(1, 5)};
    LevelBuilder builder = random_terrain(random, bounds, 20, 10);
    const std::array flags{builder.flag("a"), builder.flag("b"), builder.flag("clock")};
    builder.set_flag(flags[0], random.percent(50));
    std::vector<bool> cycle;
    for (int ticks = random.between(0, 4); ticks > 0; --ticks) cycle.push_back(random.percent(50));
    builder.set_cycle(flags[2], cycle);
    for (int gates = random.between(0, 12); gates > 0; --gates) {
      builder.add_fixture(
          random.cell(bounds),
          {.role = Role::gate, .flag = flags[random.between(0, 2)], .open = random.percent(50)});
    }
    const bool switches = random.percent(50);
    for (int left = switches ? 4 : 0; left > 0; --left) {
      builder.add_fixture(random.cell(bounds),
                          {.role = Role::floor_switch,
                           .flag = flags[random.between(0, 1)],
                           .action = static_cast<FlagAction>(random.between(0, 2))});
    }
    builder.set_spent("feather", random.percent(70));
    for (int jumps = random.between(-2, 3); jumps > 0; --jumps) {
      builder.add_jump(
          {{random.percent(50) ? 2 : -2, random.between(-3, 3)},
           random.percent(70) ? std::optional(builder.kind("feather")) : std::nullopt});
    }
    const Point start = random.cell(bounds);
    const Level level = builder.set_terrain(start, Terrain::floor).build();
    Query query{.from = start,
                .to = random.cell(bounds),
                .breaks = switches ? 0 : random.between(0, 3),
                .held = {{"feather", random.between(1, 2)}}};
    if (random.percent(50)) query.held.clear();
    if (std::optional<State> state = begin_play(level, query); state && random.percent(40)) {
      for (int moves = 0; moves < 3 && !legal_moves(level, *state).empty(); ++moves) {
        const std::vector<Move> legal = legal_moves(level, *state);
        apply(level, *state, legal[random.between(0, static_cast<int>(legal.size()) - 1)]);
      }
      query.from = *state;
    }
    taken += expect_as_general(solver, level, query, "tables") ? 1 : 0;
  }
  EXPECT_GT(taken, count / 2);
}

TEST(TablesEngine, AgreesOnSlides) {
  Solver solver;
  for (int seed = 0; seed < testing::case_count(5000) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Rect bounds{random.between(-3, 3), random.between(-3, 3), random.between(1, 8),
                      random.between(1, 8)};
    LevelBuilder builder = random_terrain(random, bounds, 10, 10);
    for (int ice = random.between(1, 150); ice > 0; --ice)
      builder.add_fixture(random.cell(bounds), {.role = Role::ice});
    for (int belts = random.between(-4, 8); belts > 0; --belts) {
      const Point cell = random.cell(bounds);
      const auto direction = static_cast<Direction>(random.between(0, 3));
      builder.clear(cell).add_fixture(
          cell,
          {.role = random.percent(20) ? Role::hazard : Role::conveyor, .direction = direction});
    }
    const Point start = random.cell(bounds);
    builder.clear(start).set_terrain(start, Terrain::floor);
    const Level level = builder.add_fixture(start, {.role = Role::ice}).build();
    EXPECT_TRUE(
        expect_as_general(solver, level, {.from = start, .to = random.cell(bounds)}, "tables"));
    if (!level.cells_with(Role::hazard).empty()) continue;
    EXPECT_EQ(solver.reach(level, {.from = start, .details = false, .engine = "tables"}).cells,
              solver.reach(level, {.from = start, .details = false, .engine = "general"}).cells);
  }
}

TEST(LandmarksEngine, AgreesOnSeveralWalkers) {
  Solver solver;
  const int count = testing::case_count(4000);
  int taken = 0;
  for (int seed = 0; seed < count && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int rooms = random.between(2, 3);
    const Rect bounds{0, 0, 4 * rooms - 1, 3};
    LevelBuilder builder = random_terrain(random, bounds, 8, 5);
    for (int keys = random.between(1, 5); keys > 0; --keys) {
      const std::string kind(1, static_cast<char>('a' + keys));
      for (const bool door : {true, false}) {
        const Point cell{4 * random.between(0, rooms - 1) + random.between(0, 2),
                         random.between(0, 2)};
        builder.clear(cell).set_terrain(cell, Terrain::floor);
        door ? builder.add_door(cell, kind) : builder.add_item(cell, kind);
      }
    }
    for (int room = 0; room < rooms; ++room) {
      const Point start{4 * room + random.between(0, 2), random.between(0, 2)};
      builder.clear(start).set_terrain(start, Terrain::floor).add_start(start);
      for (int y = 0; y < 3 && room > 0; ++y)
        builder.set_terrain({4 * room - 1, y}, random.percent(3) ? Terrain::floor : Terrain::wall);
    }
    Query query{.collect = Collect::keys, .all_starts = true};
    if (random.percent(20)) query.held = {{"b"}};
    taken += expect_as_general(solver, builder.build(), query, "landmarks") ? 1 : 0;
  }
  EXPECT_GT(taken, count / 2);
}

TEST(Components, NumbersRegionsInReadingOrder) {
  const Components regions =
      connected_components(parse_level(".#.#.\n"
                                       "..A*#\n"));
  EXPECT_EQ(regions.labels.values, (std::vector<std::int32_t>{0, -1, 0, -1, 1, 0, 0, 0, -1, -1}));
  EXPECT_EQ(regions.sizes, (std::vector<std::int64_t>{5, 1}));
  EXPECT_EQ(regions.size_with({1, 0}), 6);
  EXPECT_EQ(regions.size_with({3, 0}), 7);
  EXPECT_EQ(regions.size_with({9, 9}), 0);
  EXPECT_TRUE(connected_components(Level()).sizes.empty());
}

TEST(Components, AreAsLargeAsWhatCanBeReached) {
  Solver solver;
  for (int seed = 0; seed < testing::case_count(1000); ++seed) {
    Random random(seed);
    const Rect bounds{random.between(-9, 9), random.between(-9, 9), random.between(1, 20),
                      random.between(1, 20)};
    LevelBuilder builder = random_terrain(random, bounds, 30, 15);
    const Point cell = random.cell(bounds);
    const std::int64_t size = connected_components(builder.build()).size_with(cell);
    ASSERT_EQ(size,
              solver.reach(builder.set_terrain(cell, Terrain::floor).build(), {.from = cell}).cells)
        << seed;
  }
}

}  // namespace
}  // namespace keyway
