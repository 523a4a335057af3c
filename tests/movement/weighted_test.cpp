#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "movement/textbook.hpp"
#include "support/random_levels.hpp"

namespace keyway::testing {
namespace {

double random_cost(Random& random, int style) {
  switch (style) {
    case 0:
      return 1;
    case 1:
      return random.between(0, 1);
    case 2:
      return random.between(1, 9);
    case 3:
      return random.between(0, 12) / 4.0;
    case 4:
      return random.percent(10) ? 5000 : 2;
    default:  // Too fine and too large for one whole number.
      return random.between(1, 2'000'000'000) / 1e6;
  }
}

void add_things(Random& random, Rect bounds, bool with_items, LevelBuilder& builder) {
  const auto some = [&](int most) { return random.percent(40) ? random.between(1, most) : 0; };
  const auto kind = [&] { return std::string(1, static_cast<char>('a' + random.between(0, 1))); };
  builder.set_spent("b", random.percent(50));
  const Kind a = builder.kind("a");
  const Kind b = builder.kind("b");
  for (int left = some(4); left > 0; --left) builder.add_door(random.cell(bounds), kind());
  if (random.percent(10)) {
    builder.add_locked_door(std::array{random.cell(bounds)}, {{{b, 1}}, {{a, 2}}});
  }
  if (random.percent(10)) {
    const Point cell = random.cell(bounds);
    const std::array cells{cell, Point{cell.x + 1, cell.y}};
    if (bounds.contains(cells[1])) builder.add_wide_door(cells, kind());
  }
  for (int left = with_items ? some(2) : 0; left > 0; --left) {
    builder.add_item(random.cell(bounds), random.percent(10) ? "break" : kind());
  }
  for (int left = some(4); left > 0; --left) {
    builder.add_one_way(random.cell(bounds), static_cast<Direction>(random.between(0, 3)));
  }
  for (int left = some(3); left > 0; --left) {
    const Link link{random.cell(bounds), random.cell(bounds)};
    if (link.from != link.to) builder.add_link(link.from, link.to);
  }
  for (int left = some(2); left > 0; --left) {
    Jump jump{.by = {random.between(-3, 3), random.percent(50) ? 2 : -2}};
    if (random.percent(30)) jump.item = random.percent(50) ? a : b;
    builder.add_jump(jump);
  }
}

/// A level with any of what the weighted engine supports, and a query from a floor cell.
Case movement_case(Random& random, int longest_side, bool with_items) {
  const Rect bounds{random.between(-3, 3), random.between(-3, 3), random.between(2, longest_side),
                    random.between(1, longest_side)};
  LevelBuilder builder(bounds);
  const int style = random.between(0, 5);
  const int solid = random.between(0, 45);
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
      builder.set_cost({x, y}, random_cost(random, style));
      if (!random.percent(solid)) continue;
      builder.set_terrain({x, y}, random.percent(70) ? Terrain::wall : Terrain::rock);
    }
  }
  builder.set_diagonals(static_cast<Diagonals>(random.between(0, 3)));
  constexpr std::array factors{std::numbers::sqrt2, std::numbers::sqrt2, 1.0, 1.5, 1.000001, 2.0};
  builder.set_diagonal_cost(factors[random.between(0, 5)]);
  add_things(random, bounds, with_items, builder);
  const Point from = random.cell(bounds);
  builder.clear(from).set_terrain(from, Terrain::floor);

  constexpr std::array aims{Minimize::cost, Minimize::cost, Minimize::steps, Minimize::breaks};
  Query query{.from = from,
              .to = random.cell(bounds),
              .breaks = random.percent(50) ? 0 : random.between(1, 2),
              .held = {{"a", random.between(0, 2)}, {"b", random.between(0, 2)}},
              .minimize = aims[random.between(0, 3)],
              .engine = "weighted"};
  while (random.percent(25)) query.goals.push_back(random.cell(bounds));
  while (random.percent(30)) {
    query.extra_costs.push_back({random.cell(bounds), random.between(0, 50) / 10.0});
  }
  return {builder.build(), query};
}

bool is_passed_on(const Result& result) { return result.error.starts_with("no engine"); }

void expect_as_good(const Route& route, const Best& best, Minimize minimize) {
  EXPECT_NEAR(route.cost, best.cost, 1e-11 * best.cost);
  if (minimize == Minimize::steps) {
    EXPECT_EQ(route.steps, best.steps);
  } else if (minimize == Minimize::breaks) {
    EXPECT_EQ(route.breaks, best.breaks);
  }
}

TEST(Weighted, RoutesMatchASearchOverWholeStates) {
  Random random(1);
  Solver solver;
  const int cases = case_count(6000);
  int answered = 0;
  for (int index = 0; index < cases && !HasFailure(); ++index) {
    const Case test = movement_case(random, 5, true);
    const Route route = solver.route(test.level, test.query);
    if (is_passed_on(route)) continue;
    ++answered;
    SCOPED_TRACE(::testing::Message() << "case " << index << '\n' << describe(test));
    const std::optional<Best> best = best_play(test.level, test.query);
    ASSERT_EQ(route.status, best ? Status::found : Status::impossible) << route.error;
    if (best) expect_as_good(route, *best, test.query.minimize);
  }
  EXPECT_GT(answered, cases * 2 / 3);
}

TEST(Weighted, DistancesAreTheCostsOfRoutesWithinTheRadius) {
  Random random(2);
  Solver solver;
  const int cases = case_count(1000);
  int answered = 0;
  for (int index = 0; index < cases && !HasFailure(); ++index) {
    Case test = movement_case(random, 30, false);
    test.query.minimize = Minimize::cost;
    if (random.percent(50)) test.query.radius = random.between(0, 40) / 2.0;
    const Distances distances = solver.distances(test.level, test.query);
    if (is_passed_on(distances)) continue;
    ++answered;
    SCOPED_TRACE(::testing::Message() << "case " << index << '\n' << describe(test));
    ASSERT_EQ(distances.status, Status::found);
    for (int sample = 0; sample < 8; ++sample) {
      const Point cell = random.cell(test.level.bounds());
      test.query.from = cell;
      const Route route = solver.route(test.level, test.query);
      if (route.status == Status::invalid) continue;
      const bool is_within = route.cost <= test.query.radius.value_or(INFINITY);
      EXPECT_NEAR(distances.cost(cell), is_within ? route.cost : -1, 1e-11 * std::abs(route.cost));
    }
  }
  EXPECT_GT(answered, cases * 2 / 3);
}

TEST(Weighted, AgreesWithTheGeneralEngine) {
  Random random(3);
  Solver solver;
  for (int index = 0; index < case_count(1500) && !HasFailure(); ++index) {
    Case test = movement_case(random, 6, true);
    while (random.percent(30)) test.query.blocked.push_back(random.cell(test.level.bounds()));
    SCOPED_TRACE(::testing::Message() << "case " << index << '\n' << describe(test));
    Query general = test.query;
    general.engine = "general";
    if (const Route route = solver.route(test.level, test.query); !is_passed_on(route)) {
      const Route best = solver.route(test.level, general);
      ASSERT_EQ(route.status, best.status) << route.error;
      if (best.status == Status::found) {
        expect_as_good(route, {best.cost, best.steps, best.breaks}, general.minimize);
      }
    }
    const Distances distances = solver.distances(test.level, test.query);
    if (is_passed_on(distances)) continue;
    const Distances expected = solver.distances(test.level, general);
    const Rect bounds = test.level.bounds();
    for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
      for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
        EXPECT_NEAR(distances.cost({x, y}), expected.cost({x, y}), 1e-8) << x << ',' << y;
      }
    }
  }
}

/// Walls, and perhaps doors and keys, but no costs and only straight steps.
Case even_case(Random& random, int longest_side) {
  const Rect bounds{random.between(-9, 9), random.between(-9, 9), random.between(1, longest_side),
                    random.between(1, longest_side)};
  LevelBuilder builder(bounds);
  for (int left = bounds.width * bounds.height * random.between(0, 45) / 100; left > 0; --left)
    builder.set_terrain(random.cell(bounds), random.percent(70) ? Terrain::wall : Terrain::rock);
  builder.set_spent("a", random.percent(20));
  while (random.percent(50)) builder.add_door(random.cell(bounds), "a");
  const Point from = random.cell(bounds);
  builder.clear(from).set_terrain(from, Terrain::floor);
  return {builder.build(),
          {.from = from, .to = random.cell(bounds), .held = {{"a", random.between(0, 1)}}}};
}

TEST(Weighted, CountsStepsOnEvenGroundAsTheGeneralEngineDoes) {
  Random random(4);
  Solver solver;
  for (int index = 0; index < case_count(1500) && !HasFailure(); ++index) {
    Case test = even_case(random, 40);
    const Rect bounds = test.level.bounds();
    while (random.percent(30)) test.query.goals.push_back(random.cell(bounds));
    if (random.percent(50)) test.query.radius = random.between(0, 40) / 2.0;
    if (random.percent(10)) test.query.from = Outside{};
    SCOPED_TRACE(::testing::Message() << "case " << index << '\n' << describe(test));
    const Distances distances = solver.distances(test.level, test.query);
    test.query.engine = "general";
    const Distances expected = solver.distances(test.level, test.query);
    for (int y = bounds.y - 1; y <= bounds.y + bounds.height; ++y) {
      for (int x = bounds.x - 1; x <= bounds.x + bounds.width; ++x)
        ASSERT_EQ(distances.cost({x, y}), expected.cost({x, y})) << x << ',' << y;
    }
  }
}

TEST(Weighted, FewExtraCostsOnEvenGroundGiveTheBestRoute) {
  Random random(5);
  Solver solver;
  const int cases = case_count(4000);
  int by_waves = 0;
  for (int index = 0; index < cases && !HasFailure(); ++index) {
    Case test = even_case(random, 8);
    test.query.breaks = random.between(0, 1);
    do {
      test.query.extra_costs.push_back(
          {random.cell(test.level.bounds()), random.between(0, 12) / 2.0});
    } while (random.percent(75));
    SCOPED_TRACE(::testing::Message() << "case " << index << '\n' << describe(test));
    const Route route = Solver().route(test.level, test.query);
    by_waves += route.engine == "waves" ? 1 : 0;
    test.query.engine = "general";
    const Route best = solver.route(test.level, test.query);
    ASSERT_EQ(route.status, best.status) << route.error;
    EXPECT_EQ(route.cost, best.cost);
  }
  EXPECT_GE(by_waves, cases / 4);
}

TEST(Weighted, ReadsACostForEveryCellAtOnce) {
  LevelBuilder builder(Rect{-1, 5, 3, 2});
  const Level level =
      builder.set_costs(std::array{9.0, 0.2500004, 2.0, 1.0, 7.0, 0.0000005}).build();
  EXPECT_EQ(level.cost({0, 5}), 0.25);
  const Query query{.from = Point{-1, 5}, .to = Point{1, 6}};
  EXPECT_EQ(Solver().route(level, query).cost, 2.250001);
  EXPECT_EQ(Solver().route(builder.set_cost({1, 5}, 8).build(), query).cost, 7.250001);
  EXPECT_EQ(level.cost({1, 5}), 2);
  EXPECT_THROW(builder.set_costs(std::array{1.0}), InputError);
  EXPECT_THROW(builder.set_costs(std::array{1.0, 1.0, 1.0, 1.0, 1.0, std::nan("")}), InputError);
  EXPECT_EQ(builder.build().cost({-1, 5}), 9);
}

TEST(Weighted, KeepsAKeyForTheDoorThatNeedsIt) {
  const Level level = LevelBuilder(parse_level("@A.A.A>\n"
                                               ".*.*.**\n"
                                               ".....**\n"))
                          .set_spent("a")
                          .set_cost({2, 1}, 2)
                          .build();
  for (const auto& [keys, cost] : {std::pair(0, -1), {1, 10}, {2, 10}, {3, 6}}) {
    const Query query{.held = {{"a", keys}}, .engine = "weighted"};
    EXPECT_EQ(Solver().route(level, query).cost, cost);
    EXPECT_EQ(Solver().distances(level, query).cost({0, 0}), cost);
  }
}

TEST(Weighted, TellsApartCostsThatDoublesCannot) {
  // 768398401 / 543339720 exceeds the square root of 2 by a part in 10^18.
  for (const double straight : {768.398401, 768.398400}) {
    const Level level = LevelBuilder(2, 2)
                            .set_diagonals(Diagonals::always)
                            .set_terrain({0, 1}, Terrain::rock)
                            .set_cost({1, 0}, straight)
                            .set_cost({1, 1}, 543.339720)
                            .build();
    for (const int breaks : {0, 1}) {
      const Route route = Solver().route(
          level,
          {.from = Point{0, 0}, .to = Point{1, 1}, .breaks = breaks, .goals = {Point{1, 0}}});
      ASSERT_EQ(route.engine, "weighted");
      EXPECT_EQ(route.path.back(), (Point{1, straight > 768.3984 ? 1 : 0}));
    }
  }
}

TEST(Weighted, AShortQueryCostsWhatItTouches) {
  LevelBuilder builder(1000, 1000);
  builder.set_diagonals(Diagonals::one_corner).set_cost({505, 500}, 3).add_door({9, 9}, "a");
  const Level level = builder.add_item({900, 900}, "a").build();
  const Query query{.from = Point{500, 500},
                    .to = Point{510, 500},
                    .blocked = {{503, 500}},
                    .extra_costs = {{{504, 501}, 2.5}},
                    .radius = 10};
  Solver solver;
  const Route route = solver.route(level, query);
  EXPECT_DOUBLE_EQ(route.cost, 8 + 2 * std::numbers::sqrt2);
  EXPECT_LT(route.work, 200);
  const Distances distances = solver.distances(level, query);
  EXPECT_EQ(distances.cost({520, 500}), 10);
  EXPECT_EQ(distances.cost({521, 500}), -1);
  EXPECT_LT(distances.steps.values.size(), 2500);
}

TEST(Weighted, AShortRouteOnALargeLevelCostsWhatItTouches) {
  const Level level = LevelBuilder(1024, 1024).set_terrain({502, 500}, Terrain::wall).build();
  const Query query{.from = Point{500, 500}, .to = Point{510, 500}};
  Solver solver;
  EXPECT_EQ(solver.route(level, query).steps, 12);
  const Route warm = solver.route(level, query);
  EXPECT_EQ(warm.steps, 12);
  EXPECT_LT(warm.work, 200);
}

TEST(Weighted, CrossesFreeGroundWithoutWandering) {
  LevelBuilder builder(20, 20);
  for (int cell = 0; cell < 400; ++cell) builder.set_cost({cell % 20, cell / 20}, 0);
  const Level level = builder.build();
  for (const int breaks : {0, 1}) {
    const Query query{.from = Point{2, 3}, .to = Point{15, 11}, .breaks = breaks};
    EXPECT_EQ(Solver().route(level, query).steps, 21);
    EXPECT_EQ(Solver().distances(level, query).steps.at({2, 3}), 21);
  }
}

TEST(Weighted, PassesOnARouteThatNeedsAKeyFromTheFloor) {
  const Level level = LevelBuilder(parse_level("a.@A>\n")).set_cost({1, 0}, 2).build();
  EXPECT_TRUE(is_passed_on(Solver().route(level, {.engine = "weighted"})));
  EXPECT_EQ(Solver().route(level, {.to = Point{0, 0}, .engine = "weighted"}).cost, 3);
}

}  // namespace
}  // namespace keyway::testing
