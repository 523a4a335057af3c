#include <gtest/gtest.h>

#include <algorithm>

#include "contest/problems/case_reader.hpp"
#include "contest/stress/report.hpp"
#include "stress/command.hpp"
#include "support/random_levels.hpp"

namespace keyway::stress {
namespace {

/// Bounded by cases, not by the clock, so that a busy machine changes nothing. Even a Python
/// program gets through this many in the default time.
Settings settings(std::uint64_t seed, int cases = 150) {
  return {.seed = seed, .seconds = 600, .cases = cases, .threads = 2, .name_mistake = false};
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

TEST(Stress, ShrinksAnInputTooLargeForTheProgramUntilItCanBeShown) {
  Settings chosen = settings(1);
  chosen.shrink_seconds = 0.1;
  chosen.time_limit = 0.1;
  chosen.megabytes = 32;
  for (const auto& [mistake, cells] :
       {std::pair("search-per-wall", 200'000), std::pair("late-mark", 600)}) {
    const Outcome outcome = stress("boj-2206", mistake, chosen);
    EXPECT_TRUE(outcome.failure.value().over_limit());
    EXPECT_LE(outcome.failure.value().cells(), cells);
  }
}

TEST(Stress, ShowsAGenCommandOnlyBesideItsOwnAnswer) {
  const Task task{&judge::problem_named("boj-2206")};
  const auto slow = [](char cell, const char* answer) {
    return Trial{{std::string(20'000, cell)}, answer, {5}, Verdict::time_limit};
  };
  const Outcome outcome{.failure = slow('0', "shrunk\n"),
                        .found = slow('1', "found\n"),
                        .gen_command = "keyway gen x"};
  EXPECT_TRUE(holds(text_report(task, outcome, {}), "keyway gen x\n\nExpected:\nfound\n"));
  EXPECT_TRUE(holds(text_report(task, outcome, {.saved = true}),
                    "too large to show.\n\nExpected:\nshrunk\n"));
}

TEST(Stress, NamesAMistakeOnlyIfItHasAModel) {
  Settings chosen = settings(1);
  chosen.name_mistake = true;
  for (const auto& [problem, mistake, name] :
       std::vector<std::array<std::string_view, 3>>{{"boj-2206", "depth-first", "depth-first"},

                                                    {"boj-2206", "unbroken-first", ""},
                                                    {"boj-14442", "has-broken", "flag-for-count"},

                                                    {"boj-9328", "no-retry", "no-retry"},
                                                    {"boj-9328", "stale-keys", "stale-state"},

                                                    {"boj-1600", "one-visit", "one-visit"}}) {
    const std::optional<Mistake> found = stress(problem, mistake, chosen).mistake;
    EXPECT_EQ(found ? explanation_of(found->flaw).name : "", name) << problem << ' ' << mistake;
  }
}

TEST(Stress, SaysWhereASearchWithOneVisitedFlagGoesAstray) {
  // It comes to the second row's second cell through the wall first, and has no break left for the
  // end.
  const judge::Draft draft{
      .width = 2, .height = 5, .cells = ".#..#.##..", .number = 1, .goal = {1, 4}};
  const judge::Problem& problem = judge::problem_named("boj-2206");
  EXPECT_EQ(run_model(problem, draft, {judge::Flaw::one_visit}).answer, -1);
  EXPECT_EQ(astray_cell(problem, draft, {judge::Flaw::one_visit}), (Point{1, 1}));
}

TEST(Stress, ExplainsEachMistakeInTwoSentencesInBothLanguages) {
  for (auto flaw = static_cast<int>(judge::Flaw::stale); flaw > 0; --flaw) {
    const auto [name, english, korean] = explanation_of(static_cast<judge::Flaw>(flaw));
    EXPECT_EQ(std::ranges::count(english, '.'), 2) << name;
    EXPECT_EQ(std::ranges::count(korean, '.'), 2) << name;
  }
  EXPECT_EQ(explanation_of(judge::Flaw::stale).name, "stale-state");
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
