// Every question, on seeded random levels, against the twin.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>

#include "keyway/describe.hpp"
#include "support/random_rules.hpp"
#include "support/random_worlds.hpp"

namespace keyway::testing {
namespace {

class Comparison {
 public:
  Comparison(const twin::World& world, const twin::Graph& graph, Solver& solver)
      : world_(world),
        graph_(graph),
        solver_(solver),
        test_(case_of(world)),
        wins_(twin::winning_positions(graph)) {}

  /// The default engine for so small a level is mostly the general one.
  void force(std::string_view engine) { test_.query.engine = engine; }

  void route(Minimize minimize) {
    Case test = test_;
    test.query.minimize = minimize;
    const auto best = twin::best_play(graph_, static_cast<twin::Objective>(minimize));
    const Route route = solver_.route(test.level, test.query);
    if (is_declined(route)) return;
    ASSERT_EQ(route.status, best ? Status::found : Status::impossible)
        << route.engine << route.error << describe(test);
    if (!best) return;
    const std::array counts{route.steps, route.breaks, std::int64_t{0}, route.moves, route.pushes};
    const double count = static_cast<double>(counts[static_cast<int>(minimize)]);
    ASSERT_NEAR(minimize == Minimize::cost ? route.cost : count, best->first, 1e-7)
        << describe(test);
    ASSERT_NEAR(route.cost, best->second, 1e-7) << describe(test);
    ASSERT_NEAR(route.lower_bound + 0.5, best->first, 0.5 + 1e-7) << describe(test);
    ASSERT_EQ(route.path.size(), route.steps + world_.walkers.size()) << describe(test);
    ASSERT_TRUE(verify(test.level, test.query, route.path, route.walkers).meets_goal)
        << describe(test);
    ASSERT_EQ(std::ssize(route.choices), world_.moves.empty() ? 0 : route.moves) << describe(test);
  }

  void reach() {
    std::int64_t cells = 0;
    std::int64_t loot = 0;
    const Reach reach = solver_.reach(test_.level, test_.query);
    if (is_declined(reach)) return;
    ASSERT_EQ(reach.status, Reach::Status::complete) << describe(test_);
    for (const twin::Spot spot : world_.spots()) {
      const Point at = state_of(world_, {.walkers = {spot}}).at;
      const bool stood = (graph_.stood & world_.bit(spot)) != 0;
      ASSERT_EQ(reach.rounds.at(at) != CellMap::none, stood) << describe(test_);
      cells += stood && !world_[spot].wall && test_.level.bounds().contains(at) ? 1 : 0;
      loot += stood && world_[spot].loot ? 1 : 0;
    }
    ASSERT_EQ(reach.cells, cells) << describe(test_);
    ASSERT_EQ(reach.loot_reached, loot) << describe(test_);
    for (const Unreached& unreached : reach.unreached) {
      ASSERT_NE(unreached.cause.why, Cause::Why::undecided) << describe(test_);
    }
  }

  Check::Status check() {
    const bool is_solvable = std::count(wins_.begin(), wins_.begin() + graph_.starts, true) > 0;
    const Check::Status faultless =
        twin::can_lose(graph_) ? Check::Status::softlock : Check::Status::ok;
    const Check::Status expected = is_solvable ? faultless : Check::Status::unsolvable;
    const Check check = solver_.check(test_.level, test_.query);
    if (is_declined(check)) return expected;
    EXPECT_EQ(check.status, expected) << check.error << describe(test_);
    for (const Finding& finding : check.findings) {
      EXPECT_FALSE(keyway::describe(test_.level, finding).empty());
      if (finding.type == Finding::Type::softlock) expect_last_move_to_lose(finding);
    }
    return check.status;
  }

  /// From a position that a game has saved and loaded.
  void play_on(std::size_t position) {
    const State saved = state_of(world_, graph_.positions[position]);
    Case test = test_;
    test.query.from = load_state(test.level, save_state(test.level, saved));
    const Status status = wins_[position] ? Status::found : Status::impossible;
    ASSERT_EQ(solver_.can_win(test.level, test.query).status, status) << describe(test);
    const Route route = solver_.route(test.level, test.query);
    ASSERT_EQ(route.status, status) << route.error << describe(test);
    ASSERT_EQ(verify(test.level, test.query, route.path, route.walkers).meets_goal, wins_[position])
        << describe(test);
    ASSERT_EQ(meets_goal(test.level, test.query, saved), graph_.meets_goal[position])
        << describe(test);
    ASSERT_EQ(legal_moves(test.level, saved).size(), graph_.edges[position].size())
        << describe(test);
  }

 private:
  [[nodiscard]] bool is_declined(const auto& result) const {
    return !test_.query.engine.empty() && result.status == decltype(result.status)::invalid;
  }

  [[nodiscard]] bool wins_from(const State& state) {
    Query query = test_.query;
    query.engine.clear();
    query.from = state;
    return solver_.can_win(test_.level, query).status == Status::found;
  }

  void expect_last_move_to_lose(const Finding& softlock) {
    const auto replay = [&](std::size_t cells) {
      return verify(test_.level, test_.query, std::span(softlock.path).first(cells),
                    std::span(softlock.walkers).first(softlock.walkers.empty() ? 0 : cells));
    };
    const Replay whole = replay(softlock.path.size());
    ASSERT_TRUE(whole.legal) << describe(test_);
    // The same cells may be made by other moves, of which nothing is claimed.
    if (whole.events != softlock.events || softlock.fatal_step == 0) return;
    EXPECT_FALSE(wins_from(whole.state)) << describe(test_);
    const Replay before = replay(static_cast<std::size_t>(softlock.fatal_step));
    if (std::equal(before.events.begin(), before.events.end(), whole.events.begin())) {
      EXPECT_TRUE(before.legal && wins_from(before.state)) << describe(test_);
    }
  }

  const twin::World& world_;
  const twin::Graph& graph_;
  Solver& solver_;
  Case test_;
  std::vector<bool> wins_;
};

void compare_with_twin(Theme theme, std::uint64_t seed, int levels, bool has_rules = false) {
  Random random(seed);
  Solver solver;
  std::map<Check::Status, int> verdicts;
  for (int left = levels; left > 0 && !::testing::Test::HasFailure();) {
    twin::World world = random_world(random, has_rules && left % 2 == 0 ? Theme::movement : theme);
    if (has_rules) add_random_rules(random, world);
    const std::optional<twin::Graph> graph = twin::explore(world, has_rules ? 600 : 1500);
    if (!graph) continue;
    --left;
    Comparison comparison(world, *graph, solver);
    comparison.route(Minimize::cost);
    comparison.route(static_cast<Minimize>(random.between(0, 4)));
    comparison.reach();
    ++verdicts[comparison.check()];
    comparison.play_on(random.between(0, static_cast<int>(graph->positions.size()) - 1));
    for (const std::string_view engine : {"landmarks", left % 4 == 0 ? "general" : "regions"}) {
      comparison.force(engine);
      comparison.route(left % 2 == 0 ? Minimize::cost
                                     : static_cast<Minimize>(random.between(0, 4)));
      comparison.reach();
      comparison.check();
    }
  }
  for (const auto& [status, count] : verdicts) {
    EXPECT_GT(count, levels / 50) << name_of(status);
    ::testing::Test::RecordProperty(std::string(name_of(status)), count);
  }
  EXPECT_EQ(verdicts.size(), 3);
}

TEST(Twin, AgreesOnCostsDiagonalsAndJumps) {
  compare_with_twin(Theme::movement, 1, case_count(4000));
}
TEST(Twin, AgreesOnEveryMixture) { compare_with_twin(Theme::mixed, 2, case_count(8000)); }

TEST(Twin, AgreesOnAGamesOwnRules) { compare_with_twin(Theme::mixed, 7, case_count(2000), true); }

TEST(Twin, AgreesOnFieldsOfIce) {
  Random random(4);
  Solver solver;
  for (int left = case_count(3000); left > 0 && !HasFailure(); --left) {
    twin::World world{
        .width = 8, .height = 8, .walkers = {{random.between(0, 7), random.between(0, 7)}}};
    while (world.squares.size() < 64) {
      world.squares.push_back(
          {.rock = random.percent(15), .goal = random.percent(3), .ice = random.percent(85)});
    }
    world[world.walkers[0]].rock = false;
    world[{random.between(0, 7), random.between(0, 7)}].goal = true;
    const twin::Graph graph = twin::explore(world, 64).value();
    Comparison(world, graph, solver).route(Minimize::steps);
    Comparison(world, graph, solver).route(Minimize::moves);
  }
}

/// Large enough for the general engine to make its bounds, with a key that calls for turning back.
TEST(Twin, AgreesOnKeysBehindWalls) {
  Random random(5);
  Solver solver;
  const auto any_spot = [&] { return twin::Spot{random.between(0, 7), random.between(0, 4)}; };
  for (int left = case_count(300); left > 0 && !HasFailure(); --left) {
    twin::World world{.width = 8,
                      .height = 5,
                      .walkers = {any_spot()},
                      .held = {2},
                      .corners = random.between(-1, 2),
                      .collect_keys = true};
    while (world.squares.size() < 40) {
      world.squares.push_back({.wall = random.percent(45), .cost = random.percent(20) ? 0.5 : 1});
    }
    world[world.walkers[0]].wall = false;
    world[any_spot()].item = 1;
    world[any_spot()].goal = true;
    const twin::Graph graph = twin::explore(world, 100'000).value();
    Comparison(world, graph, solver).route(left % 4 == 0 ? Minimize::steps : Minimize::cost);
  }
}

/// With nothing to pick up, each cell's distance is the cost of a route from it.
TEST(Twin, AgreesOnDistances) {
  Random random(3);
  Solver solver;
  for (int left = case_count(1000); left > 0 && !HasFailure(); --left) {
    twin::World world = random_world(random, left % 2 == 0 ? Theme::mixed : Theme::movement);
    if (world.has_ring || std::ranges::none_of(world.squares, &twin::Square::goal)) continue;
    world.collect_keys = world.collect_loot = false;
    world.walkers.resize(1);
    for (twin::Square& square : world.squares) {
      square.item = -1;
      square.target = false;
    }
    if (!twin::explore(world, 500)) continue;
    const Case test = case_of(world);
    const Distances map = solver.distances(test.level, test.query);
    ASSERT_EQ(map.status, Status::found) << describe(test);
    Query near = test.query;
    near.radius = random.between(0, 4) / 2.0;
    const Distances part = solver.distances(test.level, near);
    for (const twin::Spot spot : world.spots()) {
      const double cost = map.cost({spot.x, spot.y});
      ASSERT_NEAR(part.cost({spot.x, spot.y}), cost <= *near.radius ? cost : -1, 1e-7)
          << describe(test);
      const twin::Square& square = world[spot];
      if (square.rock || square.wall || square.door >= 0 || square.hazard || square.pit ||
          square.block)
        continue;
      world.walkers = {spot};
      const std::optional<twin::Graph> graph = twin::explore(world, 1500);
      if (!graph) continue;
      const auto best = twin::best_play(*graph, twin::Objective::cost);
      ASSERT_NEAR(map.cost({spot.x, spot.y}), best ? best->first : -1, 1e-7)
          << spot.x << ',' << spot.y << ' ' << map.engine << describe(test);
    }
  }
}

}  // namespace
}  // namespace keyway::testing
