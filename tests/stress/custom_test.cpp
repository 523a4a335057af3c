// Problems that Keyway does not know, from a sample and a reference alone.

#include "base/numbers.hpp"
#include "contest/custom/infer.hpp"
#include "contest/stress/search.hpp"
#include "stress/command.hpp"

namespace keyway::stress {
namespace {

struct Planted {
  std::string_view sample;
  std::string_view right;  ///< In Python.
  std::string_view from;   ///< The mistake replaces this...
  std::string_view to;     ///< ...by this.
};

// Counts islands that touch at corners too. The cases end with `0 0`, and the columns come first.
constexpr Planted islands{"1 1\n0\n3 2\n1 1 0\n0 1 1\n0 0\n", R"(
while (size := input()) != "0 0":
    w, h = map(int, size.split())
    land = {(y, x) for y in range(h) for x, c in enumerate(input().split()) if c == "1"}
    count = 0
    while land:
        count, stack = count + 1, [min(land)]
        for y, x in stack:
            near = land & {(y + v, x + u) for v in (-1, 0, 1) for u in (-1, 0, 1)}
            land -= near
            stack += near
    print(count)
)",
                          "v in (-1, 0, 1)", "v in (0, 1)"};

// The longest increasing path, as LeetCode has it.
constexpr Planted slopes{"matrix = [[9,19,4],[6,6,80]]\n", R"(
class Solution:
    def longest(self, matrix):
        return max(self.walk(matrix, y, x, 99) for y in range(len(matrix)) for x in range(len(matrix[0])))

    def walk(self, m, y, x, left):
        near = (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)
        return 1 + max([self.walk(m, v, u, left) for v, u in near
                        if 0 <= v < len(m) and 0 <= u < len(m[0]) and m[v][u] > m[y][x]], default=0)
)",
                         "", ""};

class Custom : public Command {
 protected:
  ProcessResult test(const Planted& problem, bool wrong, Words more = {}) {
    std::string source(problem.right);
    if (wrong) source.replace(source.find(problem.from), problem.from.size(), problem.to);
    more.insert(more.end(), {"--reference", scratch.write("slow.py", problem.right), "--json",
                             "--cases", wrong ? "1000" : "3", scratch.write("main.py", source)});
    return stress("custom", more);
  }

  Words like(const Planted& problem) {
    return {"--like", scratch.write("sample.in", problem.sample)};
  }

  std::string executable(const std::string& name, const std::string& script) {
    std::string file = scratch.write(name, "#!/bin/sh\n" + script + '\n');
    fs::permissions(file, fs::perms::owner_all);
    return file;
  }

  const fs::path cases = KEYWAY_SOURCE_DIR "/tests/stress/cases";

  ProcessResult shared(const std::string& sample, const char* reference, const char* source,
                       Words more) {
    more.insert(more.end(), {"--like", cases / (sample + ".in"), "--reference", cases / reference,
                             cases / source});
    return stress("custom", more);
  }

  static void expect_small_counterexample(const ProcessResult& result) {
    ASSERT_EQ(result.code, 1) << result.output << result.errors;
    const std::string cells = result.output.substr(result.output.find("\"cells\":") + 8);
    EXPECT_LE(detail::parse_number<int>(cells.substr(0, cells.find(','))).value(), 12)
        << result.output;
  }
};

// unknown_problems.py has many more, for `./dev soak`.
TEST_F(Custom, CallsALeetCodeSolution) {
  const ProcessResult result = test(slopes, false, like(slopes));
  EXPECT_EQ(result.code, 0) << result.output << result.errors;
}

TEST_F(Custom, KeepsTheBlankLineAfterEachLayer) {
  const ProcessResult result =
      shared("layers", "layers_tokens.py", "layers_lines.py", {"--cases", "25"});
  EXPECT_EQ(result.code, 0) << result.output;
}

TEST_F(Custom, FindsASearchThatNeverMovesUpOnSixCells) {
  const ProcessResult result =
      shared("downhill", "downhill.py", "downhill_never_up.py", {"--json"});
  EXPECT_EQ(result.code, 1);
  EXPECT_TRUE(holds(result.output, R"("cells":6,)"));
}

TEST_F(Custom, DoubtsAFailureThatNeedsAGapInTheBorderUntilThatIsSettled) {
  const auto labyrinth = [&](Words more) {
    more.insert(more.end(), {"--cases", "24"});
    return shared("labyrinth", "labyrinth.py", "labyrinth_no_bounds.py", more);
  };
  const ProcessResult result = labyrinth({"--json"});
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(holds(result.output, R"("status":"doubtful")"));
  EXPECT_TRUE(holds(
      result.output,
      R"("doubt":"It fails if the border may have gaps. If the statement allows that, this is a counterexample.")"
      R"(,"promise":"border","line":"border = \"#\" under [values.grid]")"));
  EXPECT_EQ(labyrinth({"--promise", "border"}).code, 0);
  EXPECT_TRUE(holds(labyrinth({"--promise", "bored"}).errors, "there is no `bored`"));
}

TEST_F(Custom, TakesAValidatorsWordForWhatIsAllowed) {
  // The program is wrong just where the first cell is not a wall.
  const auto with_validator = [&](const std::string& script) {
    return stress("custom",
                  {"--like", scratch.write("in", "3 4\n####\n#..#\n####\n"), "--cases", "40",
                   "--validator", executable("validator", script), "--reference",
                   executable("reference", "read sides; echo 1"), "--",
                   executable("main", R"(read sides; read row; case $row in "#"*) echo 1; esac)")});
  };
  EXPECT_EQ(with_validator("cat").code, 1);
  EXPECT_EQ(with_validator("sed -n 2p | grep '^#'").code, 0);
  EXPECT_TRUE(holds(with_validator("exit 3").errors,
                    "in: given this input, the validator exited with code 3"));
}

TEST_F(Custom, DoubtsAnAnswerUnlikeTheSamples) {
  const ProcessResult result =
      stress("custom",
             {"--like", scratch.write("in", "2 3\n5 9 5\n70 8 1\n"), "--cases", "14", "--reference",
              executable("reference", "read n m; echo $((n == 2 ? 1 : -1))"), "--", "echo", "1"});
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(holds(result.output, "It fails if the answer may be -1, which no sample's is."));
}

TEST_F(Custom, ChecksTheReferenceByTheSamplesAnswer) {
  scratch.write("sample.out", "1\r\n2\r\n");
  EXPECT_TRUE(holds(test(islands, false, like(islands)).errors,
                    "the reference printed `0`, which is not what "));
}

TEST_F(Custom, ShowsMissingMemoisationOnceTheSidesMayGrow) {
  const std::string source = scratch.write("paths.c", R"(#include <stdio.h>
int n, m, g[102][102];
long long paths(int y, int x) {
  long long sum = y == n && x == m;
  for (int way = 0; way < 4; ++way) {
    int v = y + (way == 0) - (way == 1), u = x + (way == 2) - (way == 3);
    if (v > 0 && u > 0 && v <= n && u <= m && g[v][u] < g[y][x]) sum += paths(v, u);
  }
  return sum;
}
int main(void) {
  scanf("%d %d", &n, &m);
  for (int at = 0; at < n * m; ++at) scanf("%d", &g[at / m + 1][at % m + 1]);
  printf("%lld", paths(1, 1));
})");
  const std::string program = scratch.path() / "paths";
  ASSERT_TRUE(run({"cc", "-w", source, "-o", program}).succeeded());
  Task task{
      .format =
          custom::best_reading(
              std::array{custom::Sample{"in", testing::read_file(cases / "downhill.in")}}, nullptr)
              .format,
      .reference = Program{{"/usr/bin/python3", cases / "downhill.py"}}};
  task.format.values[input::rows_id].range.max = task.format.values[input::columns_id].range.max =
      100;
  const Outcome outcome = search(task, {{program}},
                                 {.seed = 1,
                                  .seconds = 200,
                                  .shrink_seconds = 0,
                                  .time_limit = 0.2,
                                  .cases = 200,
                                  .threads = 2});
  EXPECT_EQ(outcome.failure.value().verdict, Verdict::time_limit);
  const ProcessResult grown =
      keyway({"gen", "--like", cases / "downhill.in", "--max-side", "100", "--size", "max"});
  EXPECT_TRUE(grown.output.starts_with("100 100\n"));
}

TEST_F(Custom, TellsFromTheReferenceThatASquareSampleHasItsColumnsFirst) {
  // This reference reads cell by cell, so it fails on neither order.
  const std::string reference = executable("reference", "exec '" KEYWAY_CONTESTANT "' boj-1261");
  const ProcessResult result =
      stress("custom", {"--like", scratch.write("in", "3 3\n011\n101\n110\n"), "--reference",
                        reference, "--describe"});
  EXPECT_TRUE(holds(result.output, "\"{columns} {rows}\""));
}

TEST_F(Custom, TakesBackTheDescriptionThatItPrints) {
  const std::string file = scratch.write(
      "p.toml", keyway({"gen", "custom", "--describe", "--like", like(islands)[1]}).output);
  EXPECT_TRUE(keyway({"gen", "--problem", file}).output.ends_with("\n0 0\n"));
  expect_small_counterexample(test(islands, true, {"--problem", file}));
}

TEST_F(Custom, ShrinksWhatTheUsersGeneratorMakes) {
  const std::string generator = scratch.write("gen.py", R"(
import random, sys
random.seed(int(sys.argv[1]))
w, h = random.randint(6, 12), random.randint(6, 12)
print(w, h)
for _ in range(h):
    print(*random.choices("01", k=w))
print(0, 0)
)");
  expect_small_counterexample(test(islands, true, {"--generator", generator}));
}

TEST_F(Custom, SkipsInputsThatTheReferenceFailsOn) {
  const ProcessResult result = stress(
      "custom", {"--like", scratch.write("in", "2 3\n#..\n.##\n"), "--cases", "12", "--reference",
                 scratch.write("slow.py", "assert int(input().split()[0]) < 4\nprint(1)\n"),
                 scratch.write("main.py", "print(int(int(input().split()[0]) < 4))\n")});
  EXPECT_EQ(result.code, 0) << result.output;
  EXPECT_TRUE(holds(result.output, "invalid input"));
}

TEST_F(Custom, RefusesAReferenceThatFailsOnTheSample) {
  const ProcessResult result =
      stress("custom", {"--like", like(islands)[1], "--reference",
                        scratch.write("slow.py", "1 / 0\n"), "--", "true"});
  EXPECT_EQ(result.code, 2);
  EXPECT_TRUE(holds(result.errors, "the reference exited with code 1"));
}

TEST_F(Custom, LetsACheckerJudgeUnlessItRejectsTheRightAnswer) {
  const auto checked = [&](std::string_view checker, const std::string& output) {
    return stress("boj-2206", {"--input", scratch.write("in", "1 1\n0\n"), "--checker",
                               scratch.write("check.py", checker), "--", "echo", output});
  };
  constexpr std::string_view near =
      "import sys\nout, ans = (float(open(f).read()) for f in sys.argv[2:])\nif abs(out - ans) > "
      "0.1: sys.exit('too far')\n";
  EXPECT_EQ(checked(near, "1.01").code, 0);
  EXPECT_TRUE(holds(checked(near, "2").output, "The checker says:\ntoo far"));
  EXPECT_EQ(checked("1 / 0\n", "2").code, 2);
}

}  // namespace
}  // namespace keyway::stress
