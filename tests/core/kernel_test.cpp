#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <thread>

#include "core/plain_grids.hpp"
#include "engines/key_flood/key_flood.hpp"
#include "engines/landmarks/search.hpp"
#include "engines/waves/bit_route.hpp"
#include "engines/waves/goal_flood.hpp"
#include "model/text/grid_reader.hpp"
#include "support/expect_route.hpp"
#include "support/files.hpp"

namespace keyway::testing {
namespace {

using detail::VectorTarget;
using Kernel = detail::BitRoute::Kernel;

/// The kernels behind the `Solver`, reused from case to case as it reuses them.
struct Kernels {
  explicit Kernels(VectorTarget target) : routes(budget, target) {}

  detail::Budget budget;
  detail::Task task;
  detail::BitRoute routes;
  detail::KeyFlood flood{budget};

  std::optional<Route> route(const Level& level, const Query& query, Kernel kernel) {
    EXPECT_EQ(detail::prepare(level, query, detail::Question::route, task), std::nullopt);
    if (!detail::BitRoute::handles(task)) return std::nullopt;
    Route route;
    if (!routes.run(task, route, kernel))
      detail::search_route(task, detail::Modes::few, budget, route);
    return route;
  }

  std::optional<Reach> reach(const Level& level, const Query& query) {
    EXPECT_EQ(detail::prepare(level, query, detail::Question::reach, task), std::nullopt);
    if (!detail::KeyFlood::handles(task)) return std::nullopt;
    Reach reach;
    flood.run(task, reach);
    return reach;
  }
};

std::optional<BestPlay> textbook_best(const Rows& rows, const Query& query) {
  const std::vector<int> steps =
      textbook_steps(rows, std::get<Point>(query.from), *query.to, *query.breaks);
  std::optional<BestPlay> best;
  for (int breaks = 0; breaks < std::ssize(steps); ++breaks) {
    const bool is_better =
        !best || (query.minimize == Minimize::steps && steps[breaks] < best->steps);
    if (steps[breaks] >= 0 && is_better) best = {steps[breaks], breaks};
  }
  return best;
}

Query random_query(Random& random, Rows& rows, Rect sides, int most_breaks) {
  const Point start = random.cell(sides);
  rows[start.y][start.x] = '.';
  return {.from = start,
          .to = random.cell(sides),
          .breaks = random.between(0, most_breaks),
          .minimize = random.percent(20) ? Minimize::breaks : Minimize::steps,
          .details = random.percent(80)};
}

std::vector<VectorTarget> supported_vector_targets() {
  std::vector targets{VectorTarget::portable, VectorTarget::sse2, VectorTarget::avx2};
  std::erase_if(targets, [](VectorTarget target) { return target > detail::best_vector_target(); });
  return targets;
}

class OnEachTarget : public ::testing::TestWithParam<VectorTarget> {
 protected:
  /// Together the targets try `total` levels, and each tries its own.
  static int share_of(int total) {
    return case_count(total / static_cast<int>(supported_vector_targets().size()) + 1);
  }
  Random random{static_cast<std::uint64_t>(GetParam()) + 1};
  Kernels kernels{GetParam()};
};

std::string target_name(const ::testing::TestParamInfo<VectorTarget>& target) {
  constexpr std::array names{"portable", "sse2", "avx2"};
  return names[static_cast<std::size_t>(target.param)];
}

INSTANTIATE_TEST_SUITE_P(Kernels, OnEachTarget, ::testing::ValuesIn(supported_vector_targets()),
                         target_name);

TEST_P(OnEachTarget, RoutesWithBreaksAgreeWithATextbookSearch) {
  for (int left = share_of(120'000); left > 0 && !HasFailure(); --left) {
    const Rect sides = random_sides(random);
    Rows rows = random_terrain(random, sides);
    const int most_breaks = random.percent(96)   ? random.between(1, 6)
                            : random.percent(90) ? 50
                                                 : 150;
    const Query query = random_query(random, rows, sides, most_breaks);
    const Case test{read_rows(rows, GetParam()), query};
    const std::optional<BestPlay> best = textbook_best(rows, query);
    for (const Kernel kernel : {Kernel::waves, Kernel::split_waves, Kernel::cells}) {
      expect_best(test, kernels.route(test.level, query, kernel).value(), best);
    }

    const detail::Planes& planes = detail::LevelAccess::data(test.level).planes;
    const detail::PathQuery ends{planes.tiling,      planes.floor.data(),
                                 planes.wall.data(), std::get<Point>(query.from),
                                 *query.to,          static_cast<std::uint32_t>(*query.breaks)};
    detail::GoalFlood flood(kernels.budget);
    flood.reset(ends);
    const bool goal_is_rock = test.level.terrain(ends.goal) == Terrain::rock;
    ASSERT_TRUE(goal_is_rock ||
                (flood.advance(UINT64_MAX) == detail::Verdict::passable) == best.has_value())
        << describe(test);
  }
}

TEST_P(OnEachTarget, LargeRoutesAgreeWhicheverKernelIsChosen) {
  for (int left = share_of(240); left > 0 && !HasFailure(); --left) {
    const Rect sides{.width = random.between(100, 330), .height = random.between(100, 330)};
    Rows rows = random_terrain(random, sides);
    const Query query = random_query(random, rows, sides, random.percent(90) ? 5 : 40);
    const Case test{read_rows(rows, GetParam()), query};
    const std::optional<BestPlay> best = textbook_best(rows, query);
    for (const Kernel kernel : {Kernel::best, Kernel::waves, Kernel::split_waves, Kernel::cells}) {
      expect_best(test, kernels.route(test.level, query, kernel).value(), best);
    }
  }
}

/// Compares each way to search from both ends with the layered search, and replays its path.
void expect_halves_to_agree(Random& random, Kernels& kernels, Rows rows, const Limits& limits) {
  const Rect sides{.width = static_cast<int>(rows[0].size()),
                   .height = static_cast<int>(rows.size())};
  Query query = random_query(random, rows, sides, 0);
  query.breaks = random.between(1, random.percent(70) ? 4 : 15);
  query.minimize = Minimize::steps;
  query.details = true;
  const Case test{read_rows(rows, detail::best_vector_target()), query};
  const std::optional<BestPlay> best = textbook_best(rows, query);
  for (const Kernel kernel : {Kernel::best, Kernel::split_waves, Kernel::cells}) {
    kernels.budget.start(limits);
    const Route route = kernels.route(test.level, query, kernel).value();
    expect_best(test, route, best);
    if (!limits.parallel_invoke) continue;
    const std::uint64_t work = kernels.budget.work();
    kernels.budget.start(query.limits);
    ASSERT_EQ(kernels.route(test.level, query, kernel).value().path, route.path) << describe(test);
    ASSERT_EQ(kernels.budget.work(), work) << describe(test);
  }
}

TEST(TwoWaySearch, AgreesWithALayeredSearch) {
  Random random(30);
  Kernels kernels(detail::best_vector_target());
  const Limits limits;
  for (int left = case_count(20'000); left > 0 && !HasFailure(); --left)
    expect_halves_to_agree(random, kernels, random_terrain(random, random_sides(random)), limits);
}

void on_two_threads(const std::function<void()>& first, const std::function<void()>& second) {
  std::thread helper(second);
  first();
  helper.join();
}

/// One corridor that winds between walls of the given thickness.
Rows snake(Rect sides, int thickness) {
  Rows rows(sides.height, std::string(sides.width, '#'));
  for (int y = 0; y < sides.height; ++y) {
    if (y % (thickness + 1) == 0) rows[y].assign(sides.width, '.');
    rows[y][y / (thickness + 1) % 2 == 0 ? sides.width - 1 : 0] = '.';
  }
  return rows;
}

TEST(Threads, ASecondOneChangesNoRoute) {
  Random random(31);
  Kernels kernels(detail::best_vector_target());
  int threads = 0;
  const Limits limits{.parallel_invoke = [&](const auto& first, const auto& second) {
    ++threads;
    on_two_threads(first, second);
  }};
  const int cases = case_count(24) + 4;
  for (int left = cases; left > 0 && !HasFailure(); --left) {
    const Rect sides{.width = random.between(100, 300), .height = random.between(100, 300)};
    const Rows rows =
        left % 4 == 0 ? snake(sides, random.between(1, 3)) : random_terrain(random, sides);
    expect_halves_to_agree(random, kernels, rows, limits);
  }
  EXPECT_GE(threads, cases / 2);
}

TEST(Threads, ALimitStopsBothHalvesAndLeavesATrueBound) {
  const Rows rows = snake({.width = 400, .height = 400}, 2);
  const Level level = parse_level(joined(rows));
  Query query{.from = Point{0, 0}, .to = Point{399, 399}, .breaks = 7, .minimize = Minimize::steps};
  const std::int64_t steps = textbook_best(rows, query)->steps;
  std::atomic<bool> cancel = false;
  query.limits = {.cancel = &cancel, .parallel_invoke = [&](const auto& first, const auto& second) {
                    cancel = true;
                    on_two_threads(first, second);
                  }};
  Solver solver;
  const Route cancelled = solver.route(level, query);
  EXPECT_EQ(cancelled.limit, Limit::cancelled);
  EXPECT_LE(cancelled.lower_bound, steps);

  for (std::uint64_t bytes = 1 << 19; bytes < 1 << 26; bytes *= 2) {
    query.limits = {.memory_bytes = bytes, .parallel_invoke = on_two_threads};
    const Route route = solver.route(level, query);
    EXPECT_TRUE(route.status == Status::found ? route.steps == steps
                                              : route.limit == Limit::memory);
    EXPECT_LE(route.lower_bound, steps);
  }
}

TEST_P(OnEachTarget, TheKeyFloodAgreesWithATextbookFlood) {
  for (int left = share_of(120'000); left > 0 && !HasFailure(); --left) {
    const Rect sides = random_sides(random);
    Rows rows = random_terrain(random, sides);
    const int letters = random.percent(80) ? random.between(1, 6) : 26;
    const auto letter = [&](char first) {
      return static_cast<char>(first + random.between(0, letters - 1));
    };
    for (int things = random.between(0, sides.width * sides.height / 3); things > 0; --things) {
      const Point cell = random.cell(sides);
      rows[cell.y][cell.x] = random.percent(20) ? '$' : letter(random.percent(25) ? 'a' : 'A');
    }
    Query query{.from = Outside{}, .details = random.percent(50)};
    const Point start = random.cell(sides);
    if (random.percent(50)) {
      rows[start.y][start.x] = random.percent(90) ? '.' : letter('a');
      query.from = start;
    }
    const std::string keys(random.between(0, 1), letter('a'));
    if (!keys.empty()) query.held = {{keys}};

    const Flooded expected = textbook_flood(rows, std::get_if<Point>(&query.from), keys);
    const Case test{read_rows(rows, GetParam()), query};
    const Reach reach = kernels.reach(test.level, query).value();
    ASSERT_EQ(reach.cells, expected.cells) << describe(test);
    ASSERT_EQ(reach.loot_reached, expected.loot) << describe(test);
    for (int cell = 0; query.details && cell < sides.width * sides.height; ++cell) {
      ASSERT_EQ(reach.rounds.at({cell % sides.width, cell / sides.width}), expected.rounds[cell])
          << describe(test);
    }
  }
}

TEST_P(OnEachTarget, TheFirstUnknownCharacterIsFoundInAnyColumn) {
  for (int width = 1; width <= 131; ++width) {
    for (int column = 0; column < width; ++column) {
      std::string row = random_terrain(random, {.width = width, .height = 1})[0];
      row.back() = '?';
      row[column] = "\0\xAE\xA3-/"[random.between(0, 4)];
      detail::GridReader reader(detail::default_alphabet, width, 1, GetParam());
      ASSERT_EQ(reader.add_row(row), static_cast<std::size_t>(column));
    }
  }
}

TEST(Kernels, AgreeWithThePlainRulesOnEveryTaskThatTheyTake) {
  Random random(7);
  Kernels kernels(detail::best_vector_target());
  int routes = 0;
  int floods = 0;
  const int cases = case_count(60'000);
  for (int left = cases; left > 0 && !HasFailure(); --left) {
    Case test = random_case(random, {.items = 3, .doors = 3, .one_ways = 1, .links = 1});
    if (random.percent(20)) test.query.minimize = Minimize::breaks;
    const std::optional<Route> route = kernels.route(test.level, test.query, Kernel::best);
    Query reach_query = test.query;
    reach_query.minimize = Minimize::steps;
    const std::optional<Reach> reach = kernels.reach(test.level, reach_query);
    if (const auto graph = route ? explore(test.level, test.query, 3000) : std::nullopt) {
      expect_best(test, *route, best_play(*graph, test.query));
      ++routes;
    }
    if (const auto graph = reach ? explore(test.level, reach_query) : std::nullopt) {
      std::set<Point> cells;
      for (const StateGraph::Node& node : graph->nodes) {
        if (test.level.bounds().contains(node.at)) cells.insert(node.at);
      }
      ASSERT_EQ(reach->cells, std::ssize(cells)) << describe(test);
      ++floods;
    }
  }
  EXPECT_GT(routes, cases / 20);
  EXPECT_GT(floods, cases / 20);
}

TEST(Kernels, GiveEveryLengthOfAMovingAiMaze) {
  if (!corpus()) GTEST_SKIP() << "KEYWAY_CORPUS is not set";
  std::istringstream map(read_file(*corpus() / "movingai/maze512-1-0.map"));
  Rows rows;
  for (std::string word; map >> word;) {
    std::ranges::replace(word, '@', '*');
    if (word.size() == 512) rows.push_back(word);
  }
  const Level level = parse_level(joined(rows));

  std::istringstream scenarios(read_file(*corpus() / "movingai/maze512-1-0.map.scen"));
  std::string skipped;
  std::getline(scenarios, skipped);
  Solver solver;
  Point start;
  Point goal;
  double length = 0;
  int count = 0;
  const int gap = std::max(1, 100 / case_count(100));
  while (scenarios >> skipped >> skipped >> skipped >> skipped >> start.x >> start.y >> goal.x >>
         goal.y >> length) {
    if (count++ % gap != 0) continue;
    const Query query{.from = start, .to = goal};
    const Route route = solver.route(level, query);
    ASSERT_EQ(route.steps, static_cast<std::int64_t>(length)) << "scenario " << count;
    ASSERT_TRUE(verify(level, query, route.path).meets_goal) << "scenario " << count;
  }
  EXPECT_EQ(count, 11'960);
}

}  // namespace
}  // namespace keyway::testing
