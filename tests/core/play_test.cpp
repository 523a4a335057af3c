#include <gtest/gtest.h>

#include <vector>

#include "keyway/keyway.hpp"
#include "support/brute_force.hpp"

namespace keyway {
namespace {

using What = Event::What;

/// The fewest steps by the plain rules alone, or -1.
std::int64_t steps(const Level& level, const Query& query = {}) {
  const auto best = testing::best_play(testing::explore(level, query).value(), query);
  return best ? best->steps : -1;
}
std::int64_t steps(std::string_view map, const Query& query = {}) {
  return steps(parse_level(map), query);
}
LevelBuilder edit(std::string_view map) { return LevelBuilder(parse_level(map)); }

TEST(Play, PaysOnceForAWallCrossedTwice) { EXPECT_EQ(steps("a#@A>", {.breaks = 1}), 6); }

TEST(Play, BreaksOpenNeitherRockNorDoors) {
  EXPECT_EQ(steps("@*>", {.breaks = 9}), -1);
  EXPECT_EQ(steps("@A>", {.breaks = 9}), -1);
  EXPECT_EQ(steps("@A>", {.held = {{"a"}}}), 2);
}

TEST(Play, AKeptKeyOpensManyDoorsAndASpentKeyOne) {
  EXPECT_EQ(steps("@aAA>"), 4);
  EXPECT_EQ(steps(edit("@aAA>").set_spent("a").build()), -1);
}

TEST(Play, AWideDoorIsPaidForOnce) {
  const std::vector<Point> cells{{2, 0}, {3, 0}};
  EXPECT_EQ(steps(edit("@a..>").add_wide_door(cells, "a").set_spent("a").build()), 4);
}

TEST(Play, ADoorMayNeedSeveralKeys) {
  EXPECT_EQ(steps(edit("a@a.>").add_door({3, 0}, "a", 2).build()), 5);
}

TEST(Play, PaysBeforePickingUp) {
  EXPECT_EQ(steps(edit("@A>").add_item({1, 0}, "a").build()), -1);
  EXPECT_EQ(steps(edit("@#>").add_item({1, 0}, "break").build()), -1);
}

TEST(Play, PicksUpAtTheStart) { EXPECT_EQ(steps("aA>", {.from = Point{0, 0}}), 2); }

TEST(Play, TouchesAButtonInRock) {
  EXPECT_EQ(steps(edit("*.@A>").add_item({0, 0}, "a", 1, Pickup::touch).build()), 4);
  EXPECT_EQ(steps(edit("*.@A>").add_item({0, 0}, "a").build()), -1);
}

TEST(Play, AOneWayCellIsEnteredAndLeftInItsDirection) {
  EXPECT_EQ(steps(edit("@.>").add_one_way({1, 0}, Direction::east).build()), 2);
  EXPECT_EQ(steps(edit(">.@").add_one_way({1, 0}, Direction::east).build()), -1);
  EXPECT_EQ(steps(edit("@.\n*>").add_one_way({1, 0}, Direction::east).build()), -1);
}

TEST(Play, ALinkIgnoresOneWayCellsButPaysForWhereItLands) {
  LevelBuilder builder = edit("@*#>");
  builder.add_one_way({0, 0}, Direction::north).add_link({0, 0}, {2, 0});
  EXPECT_EQ(steps(builder.build()), -1);
  EXPECT_EQ(steps(builder.build(), {.breaks = 1}), 2);
}

TEST(Play, StepsOnTheRingCount) {
  EXPECT_EQ(steps("$*$", {.from = Outside{}, .collect = Collect::loot}), 5);
}

TEST(Play, HeldKeysDoNotExcuseAVisit) {
  EXPECT_EQ(steps("a@>", {.collect = Collect::keys, .held = {{"a"}}}), 3);
}

TEST(Play, NothingToCollectIsDoneAtOnce) { EXPECT_EQ(steps("@.", {.collect = Collect::all}), 0); }

TEST(Verify, ListsEventsWithTheirSteps) {
  const Level level = parse_level("@a#A$");
  const std::vector<Point> path{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}};
  const Replay replay = verify(level, {.collect = Collect::loot, .breaks = 1}, path);
  EXPECT_TRUE(replay.meets_goal);
  const Kind a = level.find_kind("a").value();
  EXPECT_EQ(replay.events, (std::vector<Event>{{1, {1, 0}, What::pick_up, a, 1},
                                               {2, {2, 0}, What::break_wall, break_kind, 1},
                                               {3, {3, 0}, What::open, a, 1},
                                               {4, {4, 0}, What::loot, break_kind, 1}}));
}

TEST(Verify, StopsAtTheFirstIllegalStep) {
  const Level level = parse_level("@.#>");
  const auto legal_cells = [&](const std::vector<Point>& path) {
    const Replay replay = verify(level, {}, path);
    EXPECT_FALSE(replay.legal);
    return replay.legal_cells;
  };
  EXPECT_EQ(legal_cells({{0, 0}, {1, 0}, {2, 0}, {3, 0}}), 2U);
  EXPECT_EQ(legal_cells({{0, 0}, {3, 0}}), 1U);
  EXPECT_EQ(legal_cells({{0, 0}, {0, 0}}), 1U);
  EXPECT_EQ(legal_cells({{0, 0}, {-1, 0}}), 1U);
  EXPECT_EQ(legal_cells({{1, 0}}), 0U);
  EXPECT_EQ(legal_cells({}), 0U);
}

State after(const Level& level, const std::vector<Point>& path, const Query& query = {}) {
  const Replay replay = verify(level, query, path);
  EXPECT_TRUE(replay.legal);
  return replay.state;
}

std::int64_t other_steps(const Level& level, const State& play, const Query& query) {
  const OtherWalker other = other_walker(level, play, query);
  return Solver().route(other.level, other.query).steps;
}

TEST(OtherWalker, PassesTheDoorThatThePlayerOpened) {
  const Level level = parse_level("@aA...>");
  const State play = after(level, {{0, 0}, {1, 0}, {2, 0}, {1, 0}});
  EXPECT_EQ(other_steps(level, play, {.from = Point{5, 0}, .to = play.at}), 4);
  const OtherWalker other = other_walker(level, play, {.to = play.at});
  EXPECT_EQ(Solver().distances(other.level, other.query).steps.at({5, 0}), 4);
}

TEST(OtherWalker, HoldsOnlyItsOwnItems) {
  const Level level = parse_level("@aA.#.>");
  const State play = after(level, {{0, 0}, {1, 0}}, {.breaks = 1});
  EXPECT_EQ(other_steps(level, play, {.to = Point{3, 0}}), -1);
  EXPECT_EQ(other_steps(level, play, {.from = Point{5, 0}, .to = play.at, .held = {{"a"}}}), -1);
  EXPECT_EQ(
      other_steps(level, play, {.from = Point{5, 0}, .to = play.at, .breaks = 1, .held = {{"a"}}}),
      4);
  const OtherWalker in_wall = other_walker(level, play, {.from = Point{4, 0}});
  EXPECT_EQ(Solver().route(in_wall.level, in_wall.query).status, Status::invalid);
}

TEST(OtherWalker, PassesAGateWhileThePlayerStandsOnItsPlate) {
  LevelBuilder builder(parse_level("@....>"));
  const Flag flag = builder.flag("gate");
  builder.add_fixture({1, 0}, {.role = Role::plate, .flag = flag});
  const Level level = builder.add_fixture({3, 0}, {.role = Role::gate, .flag = flag}).build();
  const Query chase{.from = Point{5, 0}, .to = Point{0, 0}};
  EXPECT_EQ(other_steps(level, after(level, {{0, 0}, {1, 0}}), chase), 5);
  EXPECT_EQ(other_steps(level, after(level, {{0, 0}, {1, 0}, {0, 0}}), chase), -1);
}

TEST(Doubts, MakeEveryStatusUnknownUntilTheyAreAccepted) {
  const Doubt doubt{.file = "a.txt", .line = 2, .cause = "why", .remedy = "how"};
  EXPECT_EQ(doubt.message(), "a.txt:2: why; how");
  const Level level = LevelBuilder(parse_level("@#>")).set_doubts({doubt}).build();
  const auto expect = [&](const auto& answer, std::string_view assumed) {
    EXPECT_EQ(name_of(answer.status), "unknown");
    EXPECT_EQ(name_of(answer.assumed.value()), assumed);
    EXPECT_EQ(answer.doubts, std::vector{doubt});
  };
  Solver solver;
  expect(solver.route(level, {.breaks = 1}), "found");
  expect(solver.reach(level), "complete");
  expect(solver.check(level), "unsolvable");
  expect(solver.can_win(level), "impossible");
  expect(solver.distances(level), "found");
  expect(repair(level), "repaired");
  expect(solver.check(edited(level, repair(level).repairs.at(0).edits)), "ok");
  EXPECT_EQ(solver.route(level, {.to = Point{9, 9}}).status, Status::invalid);
  EXPECT_EQ(solver.reach(LevelBuilder(level).set_doubts({}).build()).status,
            Reach::Status::complete);
}

TEST(Notes, NameEachFieldThatAQuestionDoesNotUse) {
  const Level level = parse_level("@.$>");
  Solver solver;
  EXPECT_EQ(solver.route(level, {.radius = 1}).notes.size(), 1);
  EXPECT_EQ(solver.check(level, {.minimize = Minimize::moves, .nearest = true}).notes.size(), 2);
  EXPECT_EQ(solver.reach(level, {.extra_costs = {{{1, 0}, 2}}}).notes.size(), 1);
  EXPECT_EQ(solver.distances(level, {.from = Point{}, .collect = Collect::all}).notes.size(), 2);
}

}  // namespace
}  // namespace keyway
