#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "app/app.hpp"
#include "contest/problems/case_reader.hpp"
#include "support/files.hpp"

namespace keyway::judge {
namespace {

/// What `keyway judge` prints, or the error.
std::string answers(std::string_view name, std::string_view input, bool validate = false) {
  const Problem& problem = problem_named(name);
  try {
    CaseReader reader(problem, input, "in", validate);
    Solver solver;
    std::string output;
    for (int number = 1; !reader.done(); ++number) {
      output += judge_output(problem, solver, reader.next(), number).value_or("-99\n");
    }
    return output;
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string validated(std::string_view name, std::string_view input) {
  return answers(name, input, true);
}

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char character : text) character == from ? result += to : result += character;
  return result;
}

std::string zeros(int rows, std::size_t columns) {
  std::string text;
  for (int row = 0; row < rows; ++row) text += std::string(columns, '0') + '\n';
  return text;
}

TEST(Threads, ShareOutCasesAndReportTheFirstFault) {
  // The answer to each case is its number.
  std::string input = "60\n";
  for (int number = 1; number <= 60; ++number) {
    input += "40 80\n" + replaced(zeros(39, 80), '0', ".") + std::string(number, '$') +
             std::string(80 - number, '*') + "\n0\n";
  }
  std::string two_faults = input;
  two_faults[input.find('$', input.size() / 2)] = '?';
  two_faults.resize(input.size() - 500);
  for (const std::string& text : {input, replaced(input, '\n', " \r\n"), two_faults, input + "1"}) {
    int threads = 0;
    app::JudgeOptions options{.file = "in"};
    options.limits.parallel_invoke = [&](const auto& first, const auto& second) {
      ++threads;
      app::parallel_invoke(first, second);
    };
    std::string output;
    try {
      output = app::judge_output("boj-9328", text, options).value();
    } catch (const InputError& error) {
      output = error.what();
    }
    EXPECT_EQ(output, answers("boj-9328", text));
    EXPECT_EQ(threads, 1);
  }
  EXPECT_TRUE(answers("boj-9328", input).ends_with("\n59\n60\n"));
}

struct Example {
  std::string_view problem;
  std::string_view input;
  std::string_view output;
};

constexpr std::array<Example, 24> examples{{
    {"boj-9328", "2\n3 4\n*A**\n*$*a\n****\n0\n3 3\n*B*\n*$*\n***\nac\n", "1\n0\n"},
    {"boj-2206", "3 6\n010000\n010111\n000110\n", "12\n"},
    {"boj-14442", "1 5 2\n01010\n", "5\n"},
    {"boj-14923", "2 3\n2 1\n1 3\n1 1 1\n0 0 0\n", "3\n"},
    {"boj-2178", "2 3\n110\n011\n", "4\n"},
    {"boj-1261", "3 2\n011\n110\n", "2\n"},
    {"boj-1194", "1 5\na0A.1\n", "5\n"},
    {"leetcode-864", "[\"bA@a\",\"B###\"]\n", "4\n"},
    {"leetcode-1293", "[[0,1,1],[1,1,0]]\n1\n", "-1\n"},
    {"leetcode-2290", "[[0,1,1],[1,1,0]]\n", "2\n"},
    {"aoc-2019-18", "######\n#bA@a#\n######\n", "4\n"},
    {"boj-16933", "1 4 2\n0110\n", "5\n"},
    {"boj-16946", "2 3\n010\n001\n", "050\n005\n"},
    {"boj-2665", "2\n10\n01\n", "1\n"},
    {"boj-17836", "3 3 3\n0 2 1\n1 1 1\n1 1 0\n", "Fail\n"},
    {"boj-1600", "1\n4 2\n0 0 1 1\n1 1 1 0\n", "2\n"},
    {"boj-4485", "2\n5 0\n9 1\n2\n0 0\n0 0\n0\n", "Problem 1: 6\nProblem 2: 0\n"},
    {"boj-9376", "1\n3 4\n*#**\n*$$*\n****\n", "1\n"},
    {"leetcode-1091", "[[0,1],[1,0]]\n", "2\n"},
    {"leetcode-505", "[[0,0,0]]\n[0,0]\n[0,1]\n", "-1\n"},
    {"leetcode-1263", "[[\"S\",\".\",\"B\",\".\",\"T\"]]\n", "2\n"},
    {"abc311-d", "5 5\n#####\n#...#\n#...#\n#...#\n#####\n", "8\n"},
    {"abc420-d", "1 5\n?SxxG\n", "5\n"},
    {"aoc-2019-18-part2", "#########\n#bA...###\n###.@.###\n###...a##\n#########\n", "3\n"},
}};

TEST(Judge, AnswersEveryProblem) {
  ASSERT_EQ(examples.size(), problems().size());
  for (const Example& example : examples) {
    EXPECT_EQ(validated(example.problem, example.input), example.output) << example.input;
  }
}

TEST(Judge, AnswersEveryCorpusCase) {
  const auto corpus = testing::corpus();
  if (!corpus) GTEST_SKIP() << "KEYWAY_CORPUS is not set";
  for (const Problem& problem : problems()) {
    int cases = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(*corpus / "judge" / problem.name)) {
      std::filesystem::path file = entry.path();
      if (file.extension() != ".in") continue;
      const std::string output = validated(problem.name, testing::read_file(file));
      EXPECT_EQ(output, testing::read_file(file.replace_extension(".out"))) << file;
      ++cases;
    }
    EXPECT_GT(cases, 0) << problem.name;
  }
}

TEST(Judge, ReadsInputAsPeopleSaveIt) {
  for (const Example& example : examples) {
    const std::string clean(example.input);
    std::string utf16 = "\xff\xfe";
    for (const char character : replaced(clean, '\n', "\r\n")) utf16 += {character, '\0'};
    for (const std::string& saved :
         {replaced(clean, '\n', "\r\n"), replaced(clean, '\n', "\r"), "\xef\xbb\xbf" + clean, utf16,
          "  " + replaced(clean, '\n', "\n  "), replaced(clean, '\n', " \t\n"),
          replaced(clean, '\n', "\n\n"), replaced(clean, '\n', "\n;\n;12\n;123\n;1234\n"),
          replaced(clean, ' ', "\xc2\xa0"), replaced(clean, ' ', "\t "), "\n \n" + clean + "\n\n",
          "; a title\n" + clean, clean.substr(0, clean.size() - 1)}) {
      EXPECT_EQ(validated(example.problem, saved), example.output) << saved;
    }
  }
}

TEST(Judge, ReadsDigitsWithOrWithoutSpaces) {
  EXPECT_EQ(answers("boj-2206", "2 3\n0 1 1\n0  1\t0\n"), "4\n");
  EXPECT_EQ(answers("boj-14923", "2 3\n2 1\n1 3\n111\n000\n"), "3\n");
}

TEST(Judge, TakesNoBlankLineForARowOfOneCell) {
  EXPECT_EQ(answers("boj-2206", "3 1\n0\n\n\n1\r\n\r\n \n0\n"), "3\n");
}

TEST(Judge, ReadsLeetCodeAsItsSiteShowsIt) {
  for (const char* input : {"grid = [[0,1],[1,0]], k = 1", "Input: grid = [[0,1],[1,0]], k = 1",
                            "grid =\n[[0,1],[1,0]]\nk =\n1\n", "[[0, 1], [1, 0]] 1",
                            "Input\ngrid = \n[[0,1],\n [1,0],\n], \nk = 1"}) {
    EXPECT_EQ(validated("leetcode-1293", input), "2\n") << input;
  }
  for (const char* input : {R"(grid = ["@.a","##A"])", "['@.a', '##A']", "[“@.a”,“##A”]"}) {
    EXPECT_EQ(validated("leetcode-864", input), "2\n") << input;
  }
}

struct Refusal {
  std::string_view problem;
  std::string input;
  std::string_view message;  ///< How it begins.
};

TEST(Judge, NamesTheLineColumnAndCauseOfBrokenInput) {
  const std::vector<Refusal> refusals{
      {"boj-2206", "", "in:1:1: the input ends; expected the number of rows"},
      {"boj-2206", "2 3\n01\n000\n", "in:2:3: this row has 2 cells, but the header says 3"},
      {"boj-2206", "3 3\n0\n0\n000\n000\n", "in:2:2: this row has 1 cell,"},
      {"boj-2206", "2 3\r\n01\r\n000\r\n", "in:2:4: this row has 2 cells, but the header says 3"},
      {"boj-2206", "2 3\n0 1\n000\n", "in:2:4: this row has 2 cells"},
      {"boj-2206", "2 3\n000\n 01000\n", "in:3:7: this row has 5 cells, but the header says 3"},
      {"boj-2206", "2 3\n000\n0x0\n", "in:3:2: unknown character 'x'; a cell is one of 0 1"},
      {"boj-2206", "2 3\n0 2 0\n000\n", "in:2:3: unknown character '2'"},
      {"boj-2206", "1 4\n0→\n", "in:2:2: unknown character '→'"},
      {"boj-2206", "3 3\n000\n000\n\n", "in:4:1: the input ends; expected row 3 of the grid"},
      {"boj-2206", "1 3\n000\n000\n", "in:3:1: expected the end of the input, but found '0'"},
      {"boj-2206", "16000 16000\n0\n", "in:2:2: this row has 1 cell,"},
      {"boj-2206", "99999999999999999999999 2\n", "in:1:1: "},
      {"boj-2206", "0 3\n", "in:1:1: the number of rows is 0, but must be 1 to 1000000000"},
      {"boj-2206", "3 -3\n", "in:1:3: the number of columns is -3"},
      {"boj-2206", "1 1 1\n0\n", "in:1:5: expected the end of the line, but found '1'"},
      {"boj-2206", "Sample\n1 1\n0\n", "in:1:1: expected the number of rows, but found 'S'"},
      {"boj-2206", "1 2\n10\n", "in:2:1: the start, (1, 1), is a wall"},
      {"boj-14442", "1 2\n00\n", "in:1:4: expected K, but the line ends"},
      {"boj-14442", "1 2 -1\n00\n", "in:1:5: K is -1"},
      {"boj-14923", "2 2\n1 1\n2 3\n0 0\n0 0\n",
       "in:3:3: the goal's column is 3, but must be 1 to 2"},
      {"boj-14923", "2 2\n2 2\n1 1\n0 0\n0 1\n", "in:5:3: the start, (2, 2), is a wall"},
      {"boj-9328", "2\n2 2\n$$\n$$\n0\n", "in:6:1: the input ends; expected case 2 of 2"},
      {"boj-9328", "1\n2 2\n$$\n$$\n", "in:5:1: the input ends; expected the keys held"},
      {"boj-9328", "1\n2 2\n$$\n$$\naB\n",
       "in:5:2: unknown character 'B'; each of the keys held is one of a-z"},
      {"boj-9328", "1\n1 1\n$\n0\n1 1\n$\n0\n",
       "in:5:1: expected the end of the input after 1 case, but found '1'"},
      {"boj-1194", "1 3\n0g1\n", "in:2:2: unknown character 'g'; a cell is one of . # 0 1 a-f A-F"},
      {"boj-1194", "2 2\n01\n; note\n.0\n", "in:4:2: the number of '0' is 2, but must be 1"},
      {"boj-1194", "1 2\n.1\n", "in:2:1: the number of '0' is 0, but must be 1"},
      {"boj-1194", "1 2\n0.\n", "in:2:1: the number of '1' is 0, but must be at least 1"},
      {"leetcode-864", R"(["@a","A"])", "in:1:7: this row has 1 cell, but the first has 2"},
      {"leetcode-864", R"(["@a,"A."])",
       "in:1:5: unknown character ','; a cell is one of . # @ a-z A-Z"},
      {"leetcode-864", R"(grid = ["@a","A@"])", "in:1:16: the number of '@' is 2, but must be 1"},
      {"leetcode-1293", "[[0,1],[1,0]]\n", "in:2:1: the input ends; expected k"},
      {"leetcode-1293", "[[0]] 1.5", "in:1:8: expected the end of the input, but found '.'"},
      {"leetcode-2290", "[[0,10]]", "in:1:6: expected ',' or ']', but found '0'"},
      {"leetcode-2290", "[[0,2]]", "in:1:5: unknown character '2'"},
      {"leetcode-2290", "[[0,0]", "in:2:1: the input ends; expected ',' or ']'"},
      {"leetcode-2290", "[[[[0]]]]", "in:1:3: unknown character '['"},
      {"leetcode-2290", "[]", "in:1:1: the grid is empty"},
      {"leetcode-2290", "[[]]", "in:1:2: this row is empty"},
      {"boj-17836", "3 3 9\n0 2 0\n0 2 0\n0 0 0\n",
       "in:3:3: the number of '2' is 2, but must be 1"},
      {"boj-9376", "1\n2 2\n$.\n..\n", "in:3:1: the number of '$' is 1, but must be 2"},
      {"boj-4485", "2\n1 1\n1 1\n0\n2\n",
       "in:5:1: expected the end of the input after 1 case, but found '2'"},
      {"leetcode-505", "[[0,0]]\n[0,0]\n[0,2]\n",
       "in:3:4: the goal's column is 2, but must be 0 to 1"},
      {"leetcode-1263", "[[S]]", "in:1:3: expected a quote, but found 'S'"},
      {"aoc-2019-18-part2", "@a.\n...\n...\n", "in:1:1: a lone start is split in four"},
      {"aoc-2019-18", "Day 18\n#@a#\n", "in:1:5: unknown character '1'"},
      {"aoc-2019-18", "Vault\n#@a#\n", "in:2:5: this row has 4 cells, but the first has 5"},
  };
  for (const Refusal& refusal : refusals) {
    const std::string error = answers(refusal.problem, refusal.input);
    EXPECT_TRUE(error.starts_with(refusal.message)) << refusal.input << '\n' << error;
  }
}

TEST(Judge, EnforcesTheStatementOnlyWhenValidating) {
  std::string many_cases = "101\n";
  for (int count = 0; count < 101; ++count) many_cases += "2 2\n..\n..\n0\n";
  std::string wide_matrix = "[[0";
  for (int count = 0; count < 40; ++count) wide_matrix += ",0";
  const std::vector<Refusal> refusals{
      {"boj-2206", "1001 1\n" + zeros(1001, 1),
       "in:1:1: the number of rows is 1001, but must be 1 to 1000"},
      {"boj-2206", "1 2\n01\n", "in:2:2: the bottom right corner must be 0"},
      {"boj-14442", "1 1 11\n0\n", "in:1:5: K is 11, but must be 1 to 10"},
      {"boj-14442", "1 1 0\n0\n", "in:1:5: K is 0,"},
      {"boj-14442", "1 3 99999999999\n010\n", "in:1:5: K is 99999999999,"},
      {"boj-14923", "1 2\n1 1\n1 2\n0 0\n", "in:1:1: the number of rows is 1,"},
      {"boj-14923", "2 2\n1 2\n1 2\n0 0\n0 0\n",
       "in:3:1: this cell is named twice, but the places must differ"},
      {"boj-2178", "2 2\n10\n01\n", "in:2:1: there is no route"},
      {"boj-1261", "101 1\n" + zeros(1, 101), "in:1:1: the number of columns is 101,"},
      {"boj-9328", many_cases, "in:1:1: the number of cases is 101,"},
      {"boj-9328", "1\n2 1\n$\n$\n0\n", "in:2:3: the number of columns is 1,"},
      {"boj-1194", "1 51\n01" + std::string(49, '.'), "in:1:3: the number of columns is 51,"},
      {"leetcode-864", R"(["@.."])", "in:1:3: no key"},
      {"leetcode-864", R"(["@a."])", "in:1:4: the letter a has no lock"},
      {"leetcode-864", R"(["@aAB"])", "in:1:6: the letter b has no key"},
      {"leetcode-864", R"(["@aAa"])", "in:1:6: a second 'a'"},
      {"leetcode-864", R"(["@bB"])", "in:1:4: the letter before b is not used"},
      {"leetcode-864", R"(["@gG"])", "in:1:4: g is past the statement's limit of 6 letters"},
      {"leetcode-1293", "[[0,0]]\n3", "in:2:1: k is 3, but must be at most 2"},
      {"leetcode-1293", wide_matrix + "]] 1",
       "in:1:1: the number of columns is 41, but must be 1 to 40"},
      {"leetcode-2290", "[[0]]", "in:1:1: the number of cells is 1, but must be 2 to 100000"},
      {"boj-1600", "31\n1 1\n0\n", "in:1:1: K is 31, but must be 0 to 30"},
      {"boj-4485", "2\n1 1\n1 1\n", "in:4:1: the input ends; expected a last line of 0"},
      {"leetcode-1091", "[[0,0]]", "in:1:1: the grid must be square"},
      {"abc311-d", "3 3\n###\n#..\n###\n", "in:3:3: the border must be #"},
      {"aoc-2019-18", "@Aa\n", "in:1:1: there is no route"},
  };
  for (const Refusal& refusal : refusals) {
    const std::string error = validated(refusal.problem, refusal.input);
    EXPECT_TRUE(error.starts_with(refusal.message)) << refusal.input << '\n' << error;
    const std::string output = answers(refusal.problem, refusal.input);
    EXPECT_FALSE(output.starts_with("in:") || output == "-99\n") << refusal.input << '\n' << output;
  }
}

TEST(Judge, PicksOneOfSeveralCases) {
  const Problem& problem = problem_named("boj-9328");
  const PickedCase second = read_case(problem, examples[0].input, "in", 2);
  EXPECT_EQ(second.case_count, 2);
  EXPECT_EQ(second.picked.level.bounds().width, 3);
  EXPECT_EQ(second.picked.query.held.size(), 2U);
  EXPECT_THROW(read_case(problem, examples[0].input, "in", 3), InputError);
}

TEST(Judge, CountsAndPlacesAsTheStatementDoes) {
  EXPECT_EQ(judge_place(problem_named("boj-1261"), {4, 0}), "(1, 5)");
  EXPECT_EQ(judge_place(problem_named("leetcode-1293"), {4, 0}), "(0, 4)");
  EXPECT_EQ(describe_count(problem_named("boj-2206"), 15), "15 cells");
}

TEST(Judge, FindsAProblemByItsNumberOrUrl) {
  for (const auto& [text, name] : std::vector<std::pair<std::string_view, std::string_view>>{
           {"2206", "boj-2206"},
           {"864", "leetcode-864"},
           {"https://www.acmicpc.net/problem/2206", "boj-2206"},
           {"https://atcoder.jp/contests/abc311/tasks/abc311_d?lang=en", "abc311-d"},
           {"https://adventofcode.com/2019/day/18#part2", "aoc-2019-18-part2"},
           {"boj.kr/1194", "boj-1194"},
           {"https://leetcode.com/problems/shortest-path-to-get-all-keys/description/?envType=x",
            "leetcode-864"},
           {"https://adventofcode.com/2019/day/18", "aoc-2019-18"}}) {
    EXPECT_EQ(problem_named(text).name, name);
  }
  for (const char* text : {"", "220", "18", "https://www.acmicpc.net/problem/22060",
                           "https://www.acmicpc.net/problem/864"}) {
    EXPECT_THROW(problem_named(text), InputError) << text;
  }
}

TEST(Judge, WritesACaseAsItWasRead) {
  for (const Example& example : examples) {
    const Problem& problem = problem_named(example.problem);
    const input::Format format = problem.format();
    EXPECT_EQ(write_cases(format, read_cases(format, example.input, "in", true)), example.input);
  }
}

}  // namespace
}  // namespace keyway::judge
