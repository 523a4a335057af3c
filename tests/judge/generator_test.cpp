#include "contest/generate/generator.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "contest/generate/flaws.hpp"
#include "contest/problems/case_reader.hpp"
#include "support/random_levels.hpp"

namespace keyway::judge {
namespace {

/// The answer to each case of an input, which must pass validation.
std::vector<std::int64_t> validated(const Problem& problem, const input::Cases& cases) {
  const std::string text = write_cases(problem.format(), cases);
  EXPECT_TRUE(read_cases(problem.format(), text) == cases);
  std::vector<std::int64_t> answers;
  Solver solver;
  for (CaseReader reader(problem, text, "generated", true); !reader.done();)
    answers.push_back(solve(problem, solver, reader.next()).value());
  return answers;
}

TEST(Generator, MakesOnlyValidCasesOfTheSizeAsked) {
  for (const Problem& problem : problems()) {
    for (const auto& [size, count] : {std::pair(Size::tiny, 30), std::pair(Size::small, 6),
                                      std::pair(Size::medium, 4), std::pair(Size::max, 1)}) {
      for (int seed = 0; seed < std::max(1, count * testing::case_count(30) / 30); ++seed) {
        SCOPED_TRACE(std::string(problem.name) + " seed " + std::to_string(seed));
        const input::Cases cases = generate(problem, size, seed);
        const std::string text = write_cases(problem.format(), cases);
        for (CaseReader reader(problem, text, "generated", true); !reader.done();) reader.next();
        std::size_t cells = 0;
        for (const input::Case& test : cases) cells += test.area();
        const Statement& limits = problem.statement;
        const std::size_t most = std::min(limits.sides.max * limits.sides.max, limits.cells.max);
        EXPECT_TRUE(size != Size::tiny || cells <= 50);
        EXPECT_TRUE(size != Size::max || cases.front().area() >= most - most / 100);
      }
    }
  }
}

TEST(Generator, ExposesEveryModelledFlawInItsFirstCases) {
  for (const Problem& problem : problems()) {
    for (int round = 0; round < testing::case_count(1) && !flaws_of(problem).empty(); ++round) {
      std::vector<Flaw> hidden = flaws_of(problem);
      for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const input::Cases cases = generate(problem, Size::tiny, round * variants + seed);
        const Draft draft = draft_of(problem, problem.format(), cases.front());
        const std::int64_t answer = validated(problem, cases).front();
        ASSERT_EQ(run_model(problem, draft).answer, answer) << problem.name << draft.cells;
        std::erase_if(hidden, [&](Flaw flaw) {
          return flaw >= Flaw::swapped || run_model(problem, draft, {flaw}).answer != answer;
        });
      }
      EXPECT_EQ(hidden, std::vector<Flaw>{}) << problem.name << " in round " << round;
    }
  }
}

TEST(Generator, GoesToTheLimitsThatOverflowSmallTypes) {
  for (const auto& [name, least] :
       {std::pair("boj-2206", 400'000), std::pair("boj-14442", 400'000),
        std::pair("boj-14923", 400'000), std::pair("boj-2178", 4'900), std::pair("boj-1261", 197),
        std::pair("boj-1194", 7'000), std::pair("boj-9328", 10'000),
        std::pair("leetcode-864", 2'000), std::pair("leetcode-1293", 700),
        std::pair("leetcode-2290", 99'998), std::pair("aoc-2019-18", 70'000)}) {
    const Problem& problem = problem_named(name);
    std::int64_t largest = 0;
    for (std::uint64_t seed = 0; seed < 6 && largest < least; ++seed) {
      largest = std::ranges::max(validated(problem, generate(problem, Size::max, seed)));
    }
    EXPECT_GE(largest, least) << name;
  }
}

TEST(Generator, GivesTheSameCasesOnEveryPlatform) {
  std::uint64_t hash = 0;
  for (const Problem& problem : problems()) {
    for (const Size size : {Size::tiny, Size::small, Size::medium}) {
      for (std::uint64_t seed = 0; seed < 5; ++seed) {
        for (const char byte : write_cases(problem.format(), generate(problem, size, seed))) {
          hash = hash * 1'000'003 + static_cast<std::uint64_t>(byte);
        }
      }
    }
  }
  // A change to the generators changes this, and what users' seeds give.
  EXPECT_EQ(hash, 1716099168091063387U);
}

}  // namespace
}  // namespace keyway::judge
