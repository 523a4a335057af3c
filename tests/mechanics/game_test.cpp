// What a game asks of the library each turn.

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "keyway/keyway.hpp"
#include "model/cost.hpp"
#include "solver/replay_answers.hpp"

namespace keyway::testing {
namespace {

Level with_diagonals(std::string_view text) {
  return LevelBuilder(parse_level(text)).set_diagonals(Diagonals::no_corners).build();
}

Level with_ice(std::string_view text, int from_x, int to_x) {
  LevelBuilder builder(parse_level(text));
  for (int x = from_x; x <= to_x; ++x) builder.add_fixture({x, 0}, {.role = Role::ice});
  return builder.build();
}

TEST(Referee, AMoveIncludesTheStepsThatItForces) {
  const Level level = with_ice("@.a.*", 1, 3);
  State state = begin_play(level).value();
  ASSERT_EQ(legal_moves(level, state), (std::vector<Move>{{.to = {1, 0}}}));
  const Applied slide = apply(level, state, {.to = {1, 0}});
  EXPECT_EQ(slide.path, (std::vector<Point>{{1, 0}, {2, 0}, {3, 0}}));
  EXPECT_EQ(slide.events, (std::vector<Event>{{1, {2, 0}, Event::What::pick_up, 1, 1}}));
  EXPECT_EQ(slide.cost, 3);
}

TEST(Referee, ASlideIntoAHazardChangesNothing) {
  const Level level =
      LevelBuilder(with_ice("@a..", 1, 2)).add_fixture({3, 0}, {.role = Role::hazard}).build();
  const State start = begin_play(level).value();
  State state = start;
  EXPECT_FALSE(apply(level, state, {.to = {1, 0}}).legal);
  EXPECT_EQ(state, start);
}

TEST(Referee, RefusesMovesThatMakeNoSense) {
  const Level level = with_ice("@..", 1, 1);
  State state = begin_play(level).value();
  constexpr int far = std::numeric_limits<int>::min();
  for (const Move& move : {Move{.to = {1, 0}, .walker = 1}, Move{.to = {far, far}},
                           Move{.to = {far, 0}, .how = Move::How::lever},
                           Move{.to = {2, 0}, .how = Move::How::jump, .jump = 7},
                           Move{.to = {0, 0}, .how = Move::How::wait}}) {
    EXPECT_FALSE(apply(level, state, move).legal);
  }
}

TEST(Referee, AnEndlessMoveEndsWhereItFirstRepeats) {
  LevelBuilder builder(parse_level("@..>"));
  builder.add_fixture({1, 0}, {.role = Role::conveyor, .direction = Direction::east});
  builder.add_fixture({2, 0}, {.role = Role::conveyor, .direction = Direction::west});
  const Level level = builder.build();
  State state = begin_play(level).value();
  EXPECT_EQ(apply(level, state, {.to = {1, 0}}).path,
            (std::vector<Point>{{1, 0}, {2, 0}, {1, 0}, {2, 0}}));
  EXPECT_TRUE(state.stranded);
  EXPECT_TRUE(legal_moves(level, state).empty());
}

TEST(Referee, SaysWhatAnEventSpent) {
  LevelBuilder builder(parse_level("@.>"));
  const Kind red = builder.set_spent("red").kind("red");
  const Kind master = builder.kind("master");
  const Point door{1, 0};
  const Level level = builder.add_locked_door({&door, 1}, {{{master}}, {{red, 2}}}).build();
  const Route route = Solver().route(level, {.held = {{"red", 2}}});
  EXPECT_EQ(spent_by(level, route.events.at(0)), (std::vector<Amount>{{red, 2}}));
}

TEST(Replay, AnIllegalPathIsNeverAnAnswer) {
  detail::Task task;
  ASSERT_FALSE(detail::prepare(parse_level("@#.>"), {}, detail::Question::route, task));
  const auto accepts = [&](std::vector<Point> path, std::int64_t breaks) {
    const std::int64_t steps = std::ssize(path) - 1;
    Route route{{}, Status::found, steps, breaks, steps, std::move(path),
                {}, 1.0 * steps,   steps, 0};
    return detail::replay_route(task, route);
  };
  const std::vector<Point> through{{0, 0}, {1, 0}, {2, 0}, {3, 0}};
  EXPECT_FALSE(accepts(through, 0));
  EXPECT_FALSE(accepts(through, 1));
  EXPECT_FALSE(accepts({{0, 0}, {3, 0}}, 0));
  EXPECT_FALSE(accepts({{2, 0}, {3, 0}}, 0));
  task.held[break_kind] = 1;
  EXPECT_TRUE(accepts(through, 1));
  EXPECT_FALSE(accepts({{0, 0}, {1, 0}}, 1));
}

TEST(Engines, AResultNamesItsEngineAndOneCanBeForced) {
  Solver solver;
  EXPECT_EQ(solver.route(parse_level("@.>")).engine, "waves");
  EXPECT_EQ(solver.route(parse_level("@.>"), {.engine = "general"}).engine, "general");
  EXPECT_EQ(solver.route(with_ice("@.>", 1, 1), {.engine = "waves"}).status, Status::invalid);
}

TEST(Edits, AKeyPutWhereOneWasTakenCanBePickedUp) {
  Level level = parse_level("@a.B>");
  State player = begin_play(level).value();
  ASSERT_TRUE(step(level, player, {1, 0}) && step(level, player, {0, 0}));
  level = LevelBuilder(level).settle({1, 0}, player).add_item({1, 0}, "b").build();
  ASSERT_TRUE(step(level, player, {1, 0}));
  EXPECT_EQ(player.held, (std::vector<std::int64_t>{0, 1, 1}));
  EXPECT_EQ(Solver().route(level, {.from = player}).steps, 3);
}

TEST(Edits, AWallPutWhereOneWasBrokenIsAWall) {
  Level level = parse_level("@#>");
  State player = begin_play(level, {.breaks = 1}).value();
  ASSERT_TRUE(step(level, player, {1, 0}) && step(level, player, {0, 0}));
  level = LevelBuilder(level).settle({1, 0}, player).build();
  EXPECT_EQ(level.terrain({1, 0}), Terrain::floor);
  level = LevelBuilder(level).set_terrain({1, 0}, Terrain::wall).build();
  EXPECT_EQ(Solver().route(level, {.from = player}).status, Status::impossible);
}

TEST(Edits, ADoorPutWhereOneWasOpenedIsShut) {
  Level level = parse_level("@A>");
  State player = begin_play(level, {.held = {{"a"}}}).value();
  ASSERT_TRUE(step(level, player, {1, 0}) && step(level, player, {0, 0}));
  level = LevelBuilder(level).settle({1, 0}, player).add_door({1, 0}, "b").build();
  EXPECT_EQ(Solver().can_win(level, {.from = player}).status, Status::impossible);
}

TEST(Edits, ALevelKeepsItsCostsWhenACopyIsEdited) {
  LevelBuilder builder(parse_level("@.>"));
  const Level first = builder.set_cost({1, 0}, 2).build();
  const Level second = builder.set_cost({1, 0}, 3).build();
  const Level third = LevelBuilder(second).set_cost({1, 0}, 1).build();
  EXPECT_EQ(first.cost({1, 0}), 2);
  EXPECT_EQ(second.cost({1, 0}), 3);
  EXPECT_FALSE(third.has_costs());
}

TEST(Queries, BlockedAndDearerCellsLastOneQuery) {
  const Level level = parse_level("@.>\n...\n");
  Solver solver;
  EXPECT_EQ(solver.route(level, {.blocked = {{1, 0}, {0, 0}}}).steps, 4);
  EXPECT_EQ(solver.route(level, {.extra_costs = {{{1, 0}, 1.5}}}).cost, 3.5);
  EXPECT_EQ(solver.route(level, {.extra_costs = {{{1, 0}, 1.5}, {{1, 0}, 1}}}).cost, 4);
  EXPECT_EQ(solver.route(level, {.extra_costs = {{{1, 0}, -1}}}).status, Status::invalid);
  EXPECT_EQ(solver.route(level).steps, 2);
}

TEST(Queries, AnyOfSeveralGoalsWillDo) {
  const Level level = parse_level(">..@..");
  EXPECT_EQ(Solver().route(level, {.goals = {{0, 0}, {5, 0}}}).path.back(), (Point{5, 0}));
  const Distances map = Solver().distances(level, {.goals = {{0, 0}, {5, 0}}, .radius = 1});
  EXPECT_EQ(map.cost({1, 0}), 1);
  EXPECT_EQ(map.cost({2, 0}), -1);
  EXPECT_EQ(map.cost({4, 0}), 1);
}

TEST(Queries, AnImpossibleRouteCanLeadToTheNearestCell) {
  const Route route = Solver().route(parse_level("@..*>"), {.nearest = true});
  EXPECT_EQ(route.status, Status::impossible);
  EXPECT_EQ(route.path, (std::vector<Point>{{0, 0}, {1, 0}, {2, 0}}));
}

TEST(Queries, TheNearestCellIsOneToRestOn) {
  const Level level = with_ice("@...\n****\n**>*\n", 1, 2);
  EXPECT_EQ(Solver().route(level, {.nearest = true}).path.back(), (Point{3, 0}));
}

TEST(Queries, WhatHadNoEffectIsNoted) {
  const Level level = parse_level("@.>");
  Solver solver;
  EXPECT_TRUE(solver.route(level, {.breaks = 1}).notes.empty());
  EXPECT_EQ(solver.route(level, {.held = {{"gold"}}}).notes.size(), 1);
  EXPECT_EQ(solver.route(level, {.from = State{}, .breaks = 1}).notes.size(), 1);
}

TEST(Queries, AStartOnABlockIsInvalid) {
  const Level level =
      LevelBuilder(parse_level("@.>")).add_fixture({0, 0}, {.role = Role::block}).build();
  EXPECT_EQ(Solver().route(level).status, Status::invalid);
  EXPECT_FALSE(begin_play(level));
}

TEST(Queries, AWalkerWaitsForTheClock) {
  LevelBuilder builder(parse_level("@.>"));
  const Flag open = builder.flag("open");
  builder.set_cycle(open, {false, false, true})
      .add_fixture({1, 0}, {.role = Role::gate, .flag = open});
  EXPECT_EQ(Solver().route(builder.build()).steps, 4);
}

TEST(Costs, AreComparedExactly) {
  // These convergents of the square root of 2 differ from it by less than a double can tell.
  const detail::DiagonalCost root;
  EXPECT_GT(root.compare({.straight = 30122754096401}, {.diagonal = 21300003689580}), 0);
  EXPECT_LT(root.compare({.straight = 72722761475561}, {.diagonal = 51422757785981}), 0);
  EXPECT_EQ(detail::DiagonalCost{1'500'000}.compare({.straight = 3}, {.diagonal = 2}), 0);
  EXPECT_DOUBLE_EQ(Solver().route(with_diagonals("@.\n.>\n")).cost, std::sqrt(2));
}

TEST(Costs, ThatCannotBeAreRefused) {
  for (const double cost : {-1.0, 1e7, std::nan(""), HUGE_VAL}) {
    EXPECT_THROW(LevelBuilder(2, 2).set_cost({0, 0}, cost), InputError);
  }
  EXPECT_THROW(LevelBuilder(2, 2).set_diagonal_cost(2.5), InputError);
  EXPECT_THROW(LevelBuilder(2, 2).add_jump({{1, 1}}), InputError);
}

TEST(SavedState, OfVersionOneLoadsAfterTheLevelHasGainedKinds) {
  LevelBuilder builder(parse_level("@b.a>"));
  builder.set_flag(builder.flag("new"), true).set_flag(builder.flag("red \"x\""), false);
  const Level level = builder.build();
  const State state =
      load_state(level,
                 "keyway-state 1\r\nat 2 0\r\nheld \"a\" 2\r\n"
                 "flag \"red \\\"x\\\"\" 1\r\ntaken 3 0\r\nblocks 1\r\n  0 0\r\nend\r\n");
  const State expected{.at = {2, 0},
                       .held = {0, 0, 2},
                       .taken = {{3, 0}},
                       .flags = {true, true},
                       .blocks = std::set<Point>{{0, 0}}};
  EXPECT_EQ(state, expected);
  EXPECT_EQ(load_state(level, save_state(level, state)), state);
}

TEST(SavedState, DamageIsNamedWithItsLine) {
  const auto failure = [](std::string_view text) -> std::string {
    try {
      static_cast<void>(load_state(parse_level("@>"), text));
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_EQ(failure("@.>"), "<state>:1: this is not a saved state");
  EXPECT_EQ(failure("keyway-state 2\n"),
            "<state>:1: this state is of version 2; a newer Keyway reads it");
  EXPECT_EQ(failure("keyway-state 1\nat 0 0\n"), "<state>:3: the state is cut short");
  EXPECT_EQ(failure("keyway-state 1\nat 0 x\nend"),
            "<state>:2: a number is missing or out of range");
  EXPECT_EQ(failure("keyway-state 1\nat 0 0\nheld \"z\" 1\nend"),
            "<state>:3: the level has no kind `z`");
}

TEST(Names, AreThoseOfRulesFilesAndJson) {
  EXPECT_EQ(name_of(Status::found), "found");
  EXPECT_EQ(name_of(Cause::Why::cut_off), "cut-off");
  EXPECT_EQ(name_of(Role::floor_switch), "switch");
  EXPECT_EQ(name_of(Finding::Type::unused_switch), "unused-switch");
  EXPECT_EQ(name_of(static_cast<Direction>(9)), "");
}

TEST(Limits, AHugeMixtureIsUnknownWithinItsMemory) {
  LevelBuilder builder(30, 30);
  for (int cell = 0; cell < 900; ++cell)
    builder.add_fixture({cell % 30, cell / 30}, {.role = Role::crumble});
  const Level level =
      builder.add_start({0, 0}).add_loot({29, 0}).add_loot({0, 29}).add_exit({0, 0}).build();
  const Query query{.collect = Collect::loot, .limits = {.memory_bytes = 4 << 20}};
  Solver solver;
  const Route route = solver.route(level, query);
  EXPECT_EQ(route.limit, Limit::memory);
  EXPECT_EQ(route.status, Status::unknown);
  EXPECT_GE(route.lower_bound, 58);
}

}  // namespace
}  // namespace keyway::testing
