// `Query::expect`, against the twin's graph of every position, and on small levels.

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>

#include "keyway/keyway.hpp"
#include "support/random_rules.hpp"
#include "support/random_worlds.hpp"

namespace keyway::testing {
namespace {

constexpr std::array<std::string_view, twin::kinds> kind_names{"break", "a", "b", "c"};

/// The twin's fewest steps for a play that breaks each sort of expectation.
class Breaker {
 public:
  Breaker(const twin::World& world, const twin::Graph& graph) : world_(world), graph_(graph) {}

  [[nodiscard]] std::optional<int> skip_kind(int kind) const {
    return search([&](int at, const twin::Edge*) {
      return has(at, kind) ? Way::shut : graph_.meets_goal[at] ? Way::ends : Way::open;
    });
  }

  [[nodiscard]] std::optional<int> skip_cell(twin::Spot spot) const {
    return search([&](int at, const twin::Edge* edge) {
      const auto walkers = std::span(graph_.positions[at].walkers).first(world_.walkers.size());
      const bool passes = edge != nullptr ? (edge->passed & world_.bit(spot)) != 0
                                          : std::ranges::count(walkers, spot) > 0;
      return passes ? Way::shut : graph_.meets_goal[at] ? Way::ends : Way::open;
    });
  }

  [[nodiscard]] std::optional<int> swap(int earlier, int later) const {
    return search([&](int at, const twin::Edge* edge) {
      if (has(at, later) &&
          (!has(at, earlier) ||
           (edge != nullptr && edge->picked_at[later] < edge->picked_at[earlier])))
        return Way::ends;
      return has(at, earlier) ? Way::shut : Way::open;
    });
  }

  [[nodiscard]] std::optional<int> come_to(const twin::Term& term) const {
    return search([&](int at, const twin::Edge*) {
      return !graph_.positions[at].stranded && twin::holds(world_, graph_.positions[at], term)
                 ? Way::ends
                 : Way::open;
    });
  }

 private:
  enum class Way : std::uint8_t { shut, open, ends };

  [[nodiscard]] bool has(int at, int kind) const {
    return std::ranges::any_of(world_.spots(), [&](twin::Spot spot) {
      return world_[spot].item == kind && (graph_.positions[at].taken & world_.bit(spot)) != 0;
    });
  }

  [[nodiscard]] std::optional<int> search(
      const std::function<Way(int, const twin::Edge*)>& judge) const {
    std::multimap<int, std::pair<int, Way>> queue;
    std::vector<bool> done(graph_.positions.size());
    for (int start = 0; start < graph_.starts; ++start)
      queue.insert({0, {start, judge(start, nullptr)}});
    for (; !queue.empty(); queue.erase(queue.begin())) {
      const auto [at, way] = queue.begin()->second;
      if (way == Way::ends) return queue.begin()->first;
      if (way == Way::shut || done[at] || graph_.meets_goal[at]) continue;
      done[at] = true;
      for (const twin::Edge& edge : graph_.edges[at])
        queue.insert({queue.begin()->first + edge.steps, {edge.to, judge(edge.to, &edge)}});
    }
    return std::nullopt;
  }

  const twin::World& world_;
  const twin::Graph& graph_;
};

/// Sets one expectation, and returns the steps of the shortest play that breaks it.
std::optional<int> expect_something(Random& random, const twin::World& world,
                                    const twin::Graph& graph, Expectations& expect) {
  const Breaker breaker(world, graph);
  std::vector<int> kinds;
  for (const twin::Square& square : world.squares) {
    if (square.item >= 0 && std::ranges::count(kinds, square.item) == 0)
      kinds.push_back(square.item);
  }
  const int roll = random.between(0, 9);
  if (roll < 5 && kinds.size() > 1) {
    expect.order = {std::string(kind_names[kinds[roll % 2]]),
                    std::string(kind_names[kinds[1 - roll % 2]])};
    return breaker.swap(kinds[roll % 2], kinds[1 - roll % 2]);
  }
  if (roll < 4 && !kinds.empty()) {
    expect.required = {std::string(kind_names[kinds[0]])};
    return breaker.skip_kind(kinds[0]);
  }
  if (roll % 3 == 0) {
    const int ring = world.has_ring ? 1 : 0;
    const Point cell = random.cell({0, 0, world.width - 2 * ring, world.height - 2 * ring});
    expect.required = {cell};
    return breaker.skip_cell({cell.x + ring, cell.y + ring});
  }
  if (roll % 3 == 1) {
    const twin::Term term{
        "and", 0, {random_condition(random, world), random_condition(random, world)}};
    expect.never = twin::text_of(term);
    return breaker.come_to(term);
  }
  const auto fewest =
      static_cast<int>(twin::best_play(graph, twin::Objective::steps).value().first);
  expect.steps = {random.between(0, 3), random.between(3, 7)};
  return fewest < expect.steps->first || fewest > expect.steps->second ? std::optional(fewest)
                                                                       : std::nullopt;
}

TEST(Twin, AgreesOnExpectations) {
  Random random(8);
  Solver solver;
  std::map<Check::Status, int> verdicts;
  const int levels = case_count(3000);
  for (int left = levels; left > 0 && !HasFailure();) {
    twin::World world = random_world(random, left % 2 == 0 ? Theme::movement : Theme::mixed);
    if (left % 3 == 0) add_random_rules(random, world);
    const std::optional<twin::Graph> graph = twin::explore(world, 600);
    if (!graph || !twin::best_play(*graph, twin::Objective::steps)) continue;
    --left;
    Case test = case_of(world);
    Expectations& expect = test.query.expect;
    expect.allows_softlocks = random.percent(70);
    const std::optional<int> steps = expect_something(random, world, *graph, expect);
    SCOPED_TRACE(describe(test));

    const Check check = solver.check(test.level, test.query);
    const Check::Status rest =
        expect.allows_softlocks ? Check::Status::winnable : Check::Status::ok;
    ASSERT_EQ(check.status, !expect.allows_softlocks && twin::can_lose(*graph)
                                ? Check::Status::softlock
                            : steps ? Check::Status::unmet
                                    : rest)
        << check.error;
    ++verdicts[check.status];
    const auto finding =
        std::ranges::find(check.findings, Finding::Type::expectation, &Finding::type);
    ASSERT_EQ(finding != check.findings.end(), steps.has_value());
    if (!steps) continue;
    SCOPED_TRACE(keyway::describe(test.level, *finding));
    ASSERT_TRUE(verify(test.level, test.query, finding->path, finding->walkers).legal);
    // A play for `order` is the shortest up to the item, from which it may slide on.
    if (finding->unmet.key != Unmet::Key::order) {
      ASSERT_EQ(finding->path.size(), *steps + world.walkers.size());
    }
  }
  EXPECT_EQ(verdicts.size(), 4);
  for (const auto& [status, count] : verdicts) EXPECT_GT(count, levels / 50) << name_of(status);
}

std::string complaint(const Level& level, Expectations expect) {
  Query query;
  query.expect = std::move(expect);
  const Check check = Solver().check(level, query);
  return check.status == Check::Status::unmet ? keyway::describe(level, check.findings.at(0))
                                              : check.error;
}

std::vector<Choice> eastward(int moves) { return std::vector<Choice>(moves, {.by = Point{1, 0}}); }

TEST(Expectations, ARecordedPlayNamesWhatRefusesIt) {
  EXPECT_EQ(complaint(parse_level("@..>"), {.play = eastward(3)}), "");
  EXPECT_EQ(complaint(parse_level("@..>"), {.play = eastward(2)}),
            "the recorded play is legal, but it ends at 2,0 and does not win");
  EXPECT_EQ(complaint(parse_level("@.A>\na***"), {.play = eastward(3)}),
            "move 2 of the recorded play, east at 1,0, is refused by the door");

  LevelBuilder builder(parse_level("@..>"));
  builder.set_rules({.moves = {{"hop", {1, 0}, "x != 1"}, {"leap", {2, 0}}}});
  EXPECT_EQ(complaint(builder.build(), {.play = {{{"hop"}, {"hop"}}}}),
            "move 2 of the recorded play, `hop` at 1,0, is refused by `x != 1`");
  EXPECT_EQ(complaint(builder.build(), {.play = {{{"hop"}, {"leap"}}}}), "");
}

TEST(Expectations, AKeyPastTheExitIsNeverOutOfOrder) {
  EXPECT_EQ(complaint(parse_level("a@>b"), {.order = {"a", "b"}}), "");
  EXPECT_EQ(complaint(parse_level("a@b>"), {.order = {"a", "b"}}),
            "key a should come first, but a play of 1 step picks up key b without it");
}

TEST(Expectations, AKindThatNoItemGivesIsAnError) {
  EXPECT_EQ(complaint(parse_level("@A>"), {.required = {"a"}}),
            "an expectation names `a`, but no item gives that kind");
}

TEST(Expectations, NeedsAreWhatEveryWinningPlayHasInCommon) {
  const Level level = parse_level(
      "a@A.bB.>\n"
      "*c*..***\n"
      "*D*****d\n");
  Query query;
  query.needs = true;
  const Needs needs = Solver().check(level, query).needs.value();
  const auto kind = [&](std::string_view name) { return level.find_kind(name).value(); };
  EXPECT_EQ(needs.required, (std::vector{kind("a"), kind("b")}));
  EXPECT_EQ(needs.order, needs.required);
  EXPECT_EQ(needs.optional, (std::vector{kind("c"), kind("d")}));
  ASSERT_EQ(needs.optional_doors.size(), 1);
  EXPECT_EQ(needs.optional_doors[0].at, (Point{1, 2}));
}

}  // namespace
}  // namespace keyway::testing
