// The engines that run on the move graph, and the bounds that stand in where it is too large.

#include "analysis/moves/move_graph.hpp"

#include <gtest/gtest.h>

#include <string>

#include "keyway/keyway.hpp"
#include "support/random_rules.hpp"
#include "support/random_worlds.hpp"

namespace keyway::testing {
namespace {

/// The modes of a task's graph; 0 if they are too many.
detail::Id count_modes(const Case& test) {
  detail::Task task;
  EXPECT_EQ(detail::prepare(test.level, test.query, detail::Question::check, task), std::nullopt);
  detail::add_ring(task);
  detail::Budget budget;
  const auto graph = detail::MoveGraph::of(task, {.most_modes = 256}, budget);
  return graph ? graph->modes() : 0;
}

/// Asks the general engine, and then `engine` and the default one, unless the first takes long.
/// Returns whether `engine` answered.
template <class Answer>
bool compare(const Case& test, Answer (Solver::*question)(const Level&, const Query&),
             std::string_view engine, const auto& expect_same) {
  Solver solver;
  Query query = test.query;
  query.engine = "general";
  query.limits.work = 100'000;
  const Answer expected = (solver.*question)(test.level, query);
  if (expected.limit != Limit::none) return false;
  query.limits.work = 20'000'000;
  bool has_answered = false;
  for (const std::string_view name : {std::string_view(), engine}) {
    query.engine = name;
    const Answer answer = (solver.*question)(test.level, query);
    has_answered = answer.status != decltype(answer.status)::invalid && answer.limit == Limit::none;
    if (!has_answered && !name.empty()) break;
    SCOPED_TRACE(answer.engine);
    EXPECT_EQ(answer.status, expected.status) << answer.error << describe(test);
    expect_same(answer, expected);
  }
  return has_answered;
}

TEST(MoveGraph, AgreesWithTheGeneralEngineOnLargerMixtures) {
  Random random(6);
  int answers = 0;
  int with_modes = 0;
  const int levels = case_count(300);
  for (int left = levels; left > 0 && !HasFailure(); --left) {
    twin::World world = random_world(random, Theme::large);
    if (left % 3 == 0) add_random_rules(random, world);
    Case test = case_of(world);
    test.query.details = left % 4 == 0;
    const auto same_verdict = [](const auto&, const auto&) {};
    answers += compare(test, &Solver::can_win, "regions", same_verdict);
    const bool is_checked = compare(test, &Solver::check, "regions", same_verdict);
    with_modes += is_checked && count_modes(test) > 1 ? 1 : 0;
    answers += compare(test, &Solver::reach, "regions", [&](const Reach& a, const Reach& b) {
      EXPECT_EQ(a.cells, b.cells) << describe(test);
      EXPECT_EQ(a.loot_reached, b.loot_reached) << describe(test);
    });
    test.query.details = true;
    test.query.minimize = left % 2 == 0 ? Minimize::cost : static_cast<Minimize>(left / 2 % 5);
    answers += compare(test, &Solver::route, "landmarks", [&](const Route& a, const Route& b) {
      EXPECT_EQ(a.lower_bound, b.lower_bound) << describe(test);
      EXPECT_NEAR(a.cost, b.cost, 1e-7) << describe(test);
    });
  }
  EXPECT_GT(answers, levels);
  EXPECT_GT(with_modes, levels / 8);
  RecordProperty("with modes", with_modes);
}

/// Thirty coins, which are 2^30 states to a search that lists them.
LevelBuilder coin_room() {
  return LevelBuilder(
      parse_level("@.............................>\n"
                  "$.$.$.$.$.$.$.$.$.$.$.$.$.$.$..\n"
                  ".$.$.$.$.$.$.$.$.$.$.$.$.$.$.$.\n"));
}

void expect_decided_with_little_work(const Level& level, double cost) {
  Query query{.collect = Collect::loot};
  query.limits.work = 5'000'000;
  Solver solver;
  EXPECT_EQ(solver.check(level, query).status, Check::Status::ok);
  EXPECT_EQ(solver.reach(level, query).loot_reached, 30);
  const Route route = solver.route(level, query);
  EXPECT_EQ(route.status, Status::found);
  EXPECT_EQ(route.cost, cost);
}

TEST(MoveGraph, OneCellOfAMechanicLeavesTheCoinsEasy) {
  const Point corner{30, 2};
  const double plain = Solver().route(coin_room().build(), {.collect = Collect::loot}).cost;
  for (const Role role : {Role::hazard, Role::ice, Role::conveyor, Role::crumble}) {
    SCOPED_TRACE(name_of(role));
    expect_decided_with_little_work(coin_room().add_fixture(corner, {.role = role}).build(), plain);
  }
  expect_decided_with_little_work(coin_room().set_cost(corner, 3).build(), plain);
}

TEST(MoveGraph, AToggledFlagMakesTwoModesAndOneThatIsOnlySetMakesNone) {
  for (const FlagAction action : {FlagAction::toggle, FlagAction::on}) {
    LevelBuilder builder = coin_room();
    const Flag flag = builder.flag("red");
    builder.add_fixture({2, 0}, {.role = Role::floor_switch, .flag = flag, .action = action});
    builder.add_fixture({30, 2}, {.role = Role::gate, .flag = flag});
    EXPECT_EQ(count_modes({builder.build(), {}}), action == FlagAction::toggle ? 2 : 1);
  }
}

TEST(MoveGraph, AMechanicThatNoPlayReachesLeavesTheEngineAlone) {
  LevelBuilder builder(
      parse_level("@..*.\n"
                  "..>*.\n"));
  builder.add_fixture({4, 0}, {.role = Role::block}).add_fixture({4, 1}, {.role = Role::ice});
  EXPECT_EQ(Solver().route(builder.build()).engine, "waves");
}

TEST(AtALimit, ARouteHasAPlayIfOneIsEasilyFound) {
  LevelBuilder builder(20, 12);
  for (int block = 0; block < 8; ++block) {
    builder.add_fixture({2 + 2 * block, 3 + block % 2}, {.role = Role::block});
    builder.add_fixture({16 - 2 * block, 9}, {.role = Role::target});
  }
  const Level level = builder.add_start({0, 0}).build();
  Query query;
  query.limits.work = 5'000'000;
  const Route route = Solver().route(level, query);
  ASSERT_EQ(route.status, Status::unknown);
  EXPECT_TRUE(verify(level, query, route.path).meets_goal);
  EXPECT_LE(route.lower_bound, route.steps);
}

}  // namespace
}  // namespace keyway::testing
