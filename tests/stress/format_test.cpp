#include <gtest/gtest.h>

#include "contest/custom/format_file.hpp"
#include "contest/custom/infer.hpp"
#include "contest/input/reader.hpp"
#include "contest/stress/search.hpp"
#include "keyway/error.hpp"
#include "stress/command.hpp"
#include "support/random_levels.hpp"

namespace keyway::custom {
namespace {

using stress::holds;

struct Inference {
  std::string sample;
  std::string_view outline;
  std::string_view says{};  ///< Part of its description.
};

const std::vector<Inference> inferences{
    {"2 3\n110\n011\n", "{rows} {columns} / {grid}",
     "bottom right corner 1; nothing is cut off by 0"},
    {"4 2\n0 -1 0 0\n0 0 -1 1\n", "{columns} {rows} / {grid}", "exactly 1 of 1"},
    {"3\n101\n010\n100\n", "{rows} / {grid}, square"},
    {"2 4 2\n0100\n1110\n", "{rows} {columns} {a} / {grid}", "a: 1 to 3"},
    {"3 5\n#####\n#S.G#\n#####\n", "{rows} {columns} / {grid}",
     "exactly 1 of S; a solid border of #"},
    {"2\n1 3\n.#.\n2 1\n#\n.\n", "{cases} / {rows} {columns} / {grid}"},
    {"2\n\n1 3\n.#.\n\n2 2\n##\n..\n", "{cases} / a blank line / {rows} {columns} / {grid}"},
    {"1 1\n0\n3 2\n1 1 0\n0 1 0\n0 0\n", "{columns} {rows} / {grid}", "until the line 0 0"},
    {"2\n5 5\n3 9\n3\n1 2 3\n4 5 6\n7 8 9\n0\n", "{rows} / {grid}, square", "until the line 0"},
    {"1 2\n.#\n2 3\n...\n##.\n", "{rows} {columns} / {grid}", "until the input ends"},
    {"2 3\n1 1\n2 3\n.#.\n#..\n", "{rows} {columns} / {a} {b} / {c} {d} / {grid}",
     "c, d: a row and a column, from 1; on ."},
    {"2 3\n500 17 3\n9 120 44\n2\n1 1 2 2\n1 2 2 3\n",
     "{rows} {columns} / {grid} / {a} / {b} {c} {d} {e} (a times)", "each 3 to 500"},
    {"2 3 4\nLURL\n..#\n#..\n", "{rows} {columns} {a} / {word} / {grid}", "length a"},
    {"3 2 2\n0 0 0\n0 1 0\n0 0 1\n0 0 0\n", "{columns} {rows} {a} / {grid} (a times)"},
    {"2 1 3\nS..\n\n..E\n\n0 0 0\n", "{a} {rows} {columns} / {grid} and a blank line (a times)"},
    {"1\n8\n0 0\n7 0\n", "{cases} / {rows} / {a} {b} / {c} {d}, square", "from 0"},
    {"3 3\n1 2\n#..\n...\n..#\n", "{rows} {columns} / {a} {b} / {grid}, square",
     "or a, b: a row and a column, from 0"},
    {"3\n0 1 2\n8 7 3\n6 5 4\n", "{rows} / {grid}, square", "a permutation"},
    {"2 3\n010\n111\n110\n000\n", "{rows} {columns} / {grid} / {grid2}"},
    {"2\n5\n01100\n00011\n3\n010\n100\n", "{cases} / {columns} / {grid}", "rows: 2\n"},
    {"1\n5 4 2\n0 3\n4 1\n", "{cases} / {rows} {columns} {a} / {b} {c} (a times)", "from 0"},
    {"2 3\nA B B\nB A C\n", "{rows} {columns} / {grid}", "characters with spaces"},
    {"..#.\n#..#\n.#..\n", "{grid}"},
    {"k = 0, grid = [[0,1,1],[1,1,0]]\n", "k = {k}, grid = {grid}"},
    {"[[0,1,1],[1,1,0]]\n1\n", "{grid} / {a}"},
    {"maze = [[0,0,1],[0,0,0]], start = [0,1], k = 7\n",
     "maze = {maze}, start = [{start_1},{start_2}], k = {k}", "from 0; on 0"},
    {"board = [[\"A\",\"B\",\"C\"],\n  [\"S\",\"F\",\"C\"]], word = \"ABC\"\n",
     "board = {board}, word = {word}"},
    {"[\"@.a\",\"#.A\"]\n", "{grid}", "exactly 1 of @"},
};

Reading inferred(const std::string& sample) {
  return best_reading(std::array{Sample{"in", sample}}, nullptr);
}

std::string described(const Format& format) {
  std::string text;
  for (const std::string& line : describe(format)) text += line + '\n';
  return text;
}

TEST(Inference, WorksOutTheLayoutAndRules) {
  for (const auto& [sample, expected, says] : inferences) {
    const Format format = inferred(sample).format;
    EXPECT_EQ(outline(format), expected) << sample;
    EXPECT_TRUE(holds(described(format), says));
    EXPECT_NO_THROW(read_cases(format, sample, "in", true)) << sample;
  }
}

TEST(Inference, SaysThatASquareSampleIsAmbiguousUntilAnotherSettlesIt) {
  EXPECT_TRUE(holds(inferred("2 2\n#.\n.#\n").doubts.at(0), "also fits {columns} {rows}"));
  EXPECT_TRUE(inferred("2 2\n#.\n.#\n").format.square);
  const Reading both =
      best_reading(std::array{Sample{"1", "2 2\n#.\n.#\n"}, Sample{"2", "2 1\n#.\n"}}, nullptr);
  EXPECT_EQ(outline(both.format), "{columns} {rows} / {grid}");
  EXPECT_TRUE(both.doubts.empty());
}

TEST(Inference, RefusesWhatIsNoGrid) {
  for (const char* sample : {"", "hello world\n", "[[1,2],[3]]\n"})
    EXPECT_THROW(inferred(sample), InputError) << sample;
}

TEST(ProblemFile, ReadsBackAsItWasWritten) {
  testing::ScratchFolder scratch;
  for (const Inference& inference : inferences) {
    const Format format = inferred(inference.sample).format;
    const Format again = read_format(scratch.write("p.toml", write_format(format)));
    EXPECT_EQ(write_format(again), write_format(format));
    EXPECT_EQ(write_cases(again, generate(again, judge::Size::small, 1)),
              write_cases(format, generate(format, judge::Size::small, 1)));
  }
}

TEST(ProblemFile, NamesTheLineAndCauseOfAFault) {
  const std::string sides =
      "lines = [\"{rows} {columns}\", \"{grid}\"]\nvalues.rows.range = [1, "
      "5]\nvalues.columns.range = 3\n";
  const std::string grid = sides + "[values.grid]\nis = \"grid\"\nstyle = \"characters\"\n";
  testing::ScratchFolder scratch;
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string_view>>{
           {"version = 2\n", "p.toml:1:1: version 2 needs a newer Keyway"},
           {"line = []\n", "did you mean `lines`"},
           {sides, "[values.grid] is missing"},
           {grid, "grid needs `symbols`"},
           {grid + "symbols = [\"ab\"]\n", "`ab` is not one visible character"},
           {grid + "symbols = [\".\"]\nborder = \"#\"\n",
            "p.toml:8:1: `#` is not among the symbols"}}) {
    try {
      read_format(scratch.write("p.toml", text));
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_TRUE(holds(error.what(), message));
    }
  }
}

TEST(CustomTask, GeneratesAndShrinksOnlyToValidInputs) {
  for (const Inference& inference : inferences) {
    const stress::Task task{.format = inferred(inference.sample).format};
    for (std::uint64_t seed = 0; std::cmp_less(seed, testing::case_count(24)); ++seed) {
      const stress::Input input = task.generate({static_cast<judge::Size>(seed % 4), seed}).value();
      ASSERT_EQ(task.read(input.text, "in").complexity, input.complexity) << input.text;
      judge::Random random(seed);
      if (seed % 8 != 1) continue;
      std::vector<stress::Trial> failures{{input}};
      const auto now_and_then = [&](stress::Trial& trial, const stress::Cancelled&) {
        EXPECT_EQ(task.read(trial.input.text, "in").complexity, trial.input.complexity)
            << trial.input.text;
        return random.percent(10);
      };
      EXPECT_TRUE(shrink(failures, {.task = task,
                                    .format = task.format,
                                    .fails_alike = now_and_then,
                                    .seconds = 600,
                                    .seconds_while_large = 600}));
    }
  }
}

}  // namespace
}  // namespace keyway::custom
