#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "contest/generate/generator.hpp"
#include "contest/problems/case_reader.hpp"
#include "plain/solutions.hpp"
#include "support/random_levels.hpp"

namespace keyway::judge {
namespace {

class PlainSolution : public ::testing::TestWithParam<const char*> {};

TEST_P(PlainSolution, AgreesOnGeneratedInputs) {
  const Problem& problem = problem_named(GetParam());
  const input::Format format = problem.format();
  Solver solver;
  for (int index = 0; index < testing::case_count(400); ++index) {
    const Size size = index % 2500 == 399 ? Size::max
                      : index % 50 == 49  ? Size::medium
                      : index % 3 == 2    ? Size::small
                                          : Size::tiny;
    // Hill climbing would take nearly all the time, so only the first inputs get it.
    const std::string input =
        write_cases(format, generate(problem, size, index, index < testing::case_count(400) / 20));
    std::string output;
    int number = 0;
    for (CaseReader reader(problem, input, "generated", true); !reader.done();) {
      output += judge_output(problem, solver, reader.next(), ++number).value();
    }
    std::istringstream stream(input);
    ASSERT_TRUE(output == plain_solution(problem.name, stream))
        << input.substr(0, 2000) << output.substr(0, 200);
  }
}

INSTANTIATE_TEST_SUITE_P(Judge, PlainSolution,
                         ::testing::Values("boj-16933", "boj-16946", "boj-2665", "boj-17836",
                                           "boj-1600", "boj-4485", "boj-9376", "leetcode-1091",
                                           "leetcode-505", "leetcode-1263", "abc311-d", "abc420-d",
                                           "aoc-2019-18-part2"),
                         [](const auto& problem) {
                           std::string name = problem.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace keyway::judge
