#include <gtest/gtest.h>

#include <algorithm>

#include "contest/problems/case_reader.hpp"
#include "contest/stress/search.hpp"
#include "support/random_levels.hpp"

namespace keyway::stress {
namespace {

/// Bounded by cases, not by the clock, so that a busy machine changes nothing. Even a Python
/// program gets through this many in the default time.
Settings settings(std::uint64_t seed, int cases = 150) {
  return {.seed = seed, .seconds = 600, .cases = cases, .threads = 2};
}

Outcome stress(std::string_view problem, std::string_view mistake, const Settings& chosen) {
  const Program program{.command = {KEYWAY_CONTESTANT, std::string(problem), std::string(mistake)}};
  return search(Task{&judge::problem_named(problem)}, program, chosen);
}

struct Wrong {
  std::string_view problem;
  std::string_view mistake;
  std::int64_t cells = 50;  ///< What it must be shrunk to.
  Verdict verdict = Verdict::wrong_answer;
};

void PrintTo(const Wrong& wrong, std::ostream* stream) {
  *stream << wrong.problem << ' ' << wrong.mistake;
}

std::string identifier(std::string text) {
  std::ranges::replace(text, '-', '_');
  return text;
}

std::string name_of(const ::testing::TestParamInfo<Wrong>& wrong) {
  return identifier(std::string(wrong.param.problem) + '_' + std::string(wrong.param.mistake));
}

void expect_caught(const Wrong& wrong, const Outcome& outcome) {
  ASSERT_TRUE(outcome.failure.has_value());
  const Trial& failure = outcome.failure.value();
  EXPECT_EQ(failure.verdict, wrong.verdict);
  EXPECT_LE(failure.cells(), wrong.cells) << failure.input.text.substr(0, 2000);
  const judge::Problem& problem = judge::problem_named(wrong.problem);
  for (judge::CaseReader reader(problem, failure.input.text, "shrunk", true); !reader.done();) {
    reader.next();
  }
  Trial again = failure;
  again.limits = outcome.found.limits;
  run_plain({}, {.command = {KEYWAY_CONTESTANT, std::string(wrong.problem)}}, again);
  EXPECT_EQ(again.verdict, Verdict::passed) << failure.input.text.substr(0, 2000);
}

class SmallMistake : public ::testing::TestWithParam<Wrong> {};

TEST_P(SmallMistake, IsCaughtAndShrunkOnEverySeed) {
  for (int seed = 1; seed <= std::max(1, testing::case_count(1)); ++seed) {
    SCOPED_TRACE(seed);
    expect_caught(GetParam(), stress(GetParam().problem, GetParam().mistake, settings(seed)));
  }
}

INSTANTIATE_TEST_SUITE_P(Stress, SmallMistake,
                         ::testing::ValuesIn(std::vector<Wrong>{
                             {"boj-2206", "one-visit"},
                             {"boj-2206", "depth-first"},
                             {"boj-2206", "single-cell", 1},
                             {"boj-2206", "swapped"},
                             {"boj-2206", "never-up"},
                             {"boj-2206", "never-left"},
                             {"boj-2206", "unbroken-first"},
                             {"boj-2206", "last-layer-only"},
                             {"boj-14442", "one-visit"},
                             {"boj-14442", "has-broken"},
                             {"boj-14442", "ten-layers", 50, Verdict::crash},
                             {"boj-14442", "spilling-layers"},
                             {"boj-14442", "nine-breaks"},
                             {"boj-14442", "one-break-too-many"},
                             {"boj-14442", "no-two-walls"},
                             {"boj-14923", "one-visit"},
                             {"boj-14923", "goal-is-never-a-wall"},
                             {"boj-14923", "swapped"},
                             {"boj-14923", "zero-for-none"},
                             {"boj-2178", "depth-first"},
                             {"boj-2178", "never-up"},
                             {"boj-1261", "swapped"},
                             {"boj-1261", "first-arrival"},
                             {"boj-1261", "down-and-right"},
                             {"boj-1261", "three-sweeps"},
                             {"boj-1194", "key-count"},
                             {"boj-1194", "start-shut"},
                             {"boj-1194", "first-exit"},
                             {"boj-1194", "five-keys"},
                             {"boj-1194", "key-toggles"},
                             {"boj-9328", "border-missed"},
                             {"boj-9328", "no-retry"},
                             {"boj-9328", "counted-twice"},
                             {"boj-9328", "stale-keys"},
                             {"boj-9328", "zero-is-a-key"},
                             {"boj-9328", "one-door-waits"},
                             {"boj-9328", "no-z"},
                             {"boj-9328", "three-floods"},
                             {"leetcode-864", "nearest-key"},
                             {"leetcode-864", "five-keys"},
                             {"leetcode-1293", "one-visit"},
                             {"leetcode-1293", "eager-shortcut"},
                             {"leetcode-2290", "first-arrival"},
                             {"aoc-2019-18", "key-count"},
                             {"aoc-2019-18", "nearest-key"},
                             {"aoc-2019-18", "doors-ignored"},
                             {"boj-16933", "never-waits"},
                             {"boj-16946", "region-twice"},
                             {"boj-2665", "first-arrival"},
                             {"boj-17836", "one-visit"},
                             {"boj-17836", "strict-deadline"},
                             {"boj-1600", "one-visit"},
                             {"boj-4485", "down-and-right"},
                             {"boj-9376", "apart"},
                             {"leetcode-1091", "start-ignored", 1},
                             {"leetcode-505", "stops-on-goal"},
                             {"leetcode-1263", "one-visit"},
                             {"abc311-d", "one-visit"},
                             {"abc420-d", "one-visit"},
                             {"aoc-2019-18-part2", "doors-ignored", 100},
                         }),
                         name_of);

/// These cannot show on 50 cells.
class LargeMistake : public ::testing::TestWithParam<Wrong> {};

TEST_P(LargeMistake, IsCaught) {
  expect_caught(GetParam(), stress(GetParam().problem, GetParam().mistake, settings(1)));
}

INSTANTIATE_TEST_SUITE_P(Stress, LargeMistake,
                         ::testing::ValuesIn(std::vector<Wrong>{
                             {"boj-2178", "byte-steps", 600},
                             {"aoc-2019-18", "short-mask", 100},
                             {"leetcode-2290", "short-steps", 40'000},
                         }),
                         name_of);

TEST(Stress, OverflowsSmallTypesAndQueuesInItsFirstLargestCases) {
  for (const auto& [name, mistake] :
       {std::pair("boj-2206", "short-steps"), std::pair("boj-2206", "small-infinity"),
        std::pair("boj-2206", "small-queue"), std::pair("boj-9328", "short-door-lists")}) {
    const Task task{&judge::problem_named(name)};
    bool caught = false;
    for (std::uint64_t seed = 0; seed < 4 && !caught; ++seed) {
      Trial trial{.input = task.generate({judge::Size::max, seed}).value(), .limits{60}};
      trial.expected = task.answer(trial.input, false, {}).value();
      run_plain(task, {.command = {KEYWAY_CONTESTANT, name, mistake}}, trial);
      caught = trial.verdict != Verdict::passed;
    }
    EXPECT_TRUE(caught) << mistake;
  }
}

TEST(Stress, ShrinksAnInputTooLargeForTheProgramAndSaysWhereItCameFrom) {
  Settings chosen = settings(1);
  chosen.shrink_seconds = 5;
  chosen.time_limit = 0.5;
  chosen.megabytes = 64;
  for (const auto& [mistake, verdict] : {std::pair("search-per-wall", Verdict::time_limit),
                                         std::pair("late-mark", Verdict::memory_limit)}) {
    const Outcome outcome = stress("boj-2206", mistake, chosen);
    const Origin origin = outcome.origin.value();
    EXPECT_EQ(outcome.failure.value().verdict, verdict);
    EXPECT_EQ(origin.size, judge::Size::max);
    EXPECT_EQ(outcome.found.cells(), 1'000'000);
    EXPECT_LT(outcome.failure.value().cells(), outcome.found.cells());
  }
}

TEST(Stress, FindsTheSameWhateverTheNumberOfThreads) {
  Settings chosen = settings(7);
  chosen.threads = 1;
  const Outcome alone = stress("boj-14442", "has-broken", chosen);
  chosen.threads = 5;
  const Outcome together = stress("boj-14442", "has-broken", chosen);
  EXPECT_EQ(alone.cases, together.cases);
  EXPECT_EQ(alone.failure.value().input.text, together.failure.value().input.text);
}

TEST(Stress, PassesARightProgramForEveryProblem) {
  const int cases = testing::case_count(33);
  for (const judge::Problem& problem : judge::problems()) {
    const Outcome outcome = stress(problem.name, "", settings(11, cases));
    EXPECT_EQ(outcome.failure.value_or(Trial{}).input.text.substr(0, 2000), "") << problem.name;
    EXPECT_EQ(outcome.cases, cases) << problem.name;
  }
}

}  // namespace
}  // namespace keyway::stress
