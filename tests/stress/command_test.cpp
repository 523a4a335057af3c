#include "stress/command.hpp"

#include <unistd.h>

#include "os/posix/kernel.hpp"

namespace keyway::stress {
namespace {

TEST_F(Command, JudgePrintsNothingIfALaterCaseIsBroken) {
  const ProcessResult result = keyway({"judge", "boj-9328"}, "2\n2 2\n$$\n$$\n0\n2 2\n$?\n..\n0\n");
  EXPECT_EQ(result.code, 2);
  EXPECT_EQ(result.output, "");
  EXPECT_TRUE(holds(result.errors, "<stdin>:7:2: unknown character '?'"));
}

TEST_F(Command, JudgeAloneListsTheProblems) {
  EXPECT_TRUE(holds(keyway({"judge"}).output, "aoc-2019-18"));
}

TEST_F(Command, GenPrintsASeedThatMakesTheSameCaseAgain) {
  const ProcessResult first = keyway({"gen", "boj-1194"});
  ASSERT_TRUE(first.errors.starts_with("seed "));
  const std::string seed = first.errors.substr(5, first.errors.size() - 6);
  EXPECT_EQ(keyway({"gen", "boj-1194", "--seed", seed}).output, first.output);
  EXPECT_EQ(keyway({"judge", "boj-1194", "--validate"}, first.output).code, 0);
}

TEST_F(Command, ShowsSavesAndDrawsAShrunkInputOfTheUsers) {
  const fs::path name = scratch.path() / "test" / "found";
  const std::string valid =
      scratch.write("valid.txt", "4 6\r\n010000\r\n010111\r\n000110\r\n111110");
  const ProcessResult found = stress("boj-2206", {"--input", valid, "--save", name, "--",
                                                  KEYWAY_CONTESTANT, "boj-2206", "one-visit"});
  EXPECT_EQ(found.code, 1);
  const std::string saved = testing::read_file(name.string() + ".in");
  EXPECT_TRUE(holds(found.output, "shrunk from 24 to "));
  EXPECT_TRUE(holds(found.output, "Input:\n" + saved + "\nExpected:\n"));
  EXPECT_TRUE(holds(found.output, "Actual:\n-1\n"));
  EXPECT_TRUE(holds(found.output, "% broken wall"));
  EXPECT_EQ(keyway({"judge", "boj-2206", "--validate"}, saved).output,
            testing::read_file(name.string() + ".out"));
}

TEST_F(Command, NeverWritesOverAFileThatItUses) {
  const std::string wrong = "3 6\n010000\n010111\n000110\n";
  const std::string input = scratch.write("a.in", wrong);
  const std::string source = scratch.write("main.py", "print(0)\n");
  const std::string program = scratch.write("a.out", "#!/bin/sh\necho 0\n");
  fs::permissions(program, fs::perms::owner_all);
  const auto at = [&](const char* name) { return (scratch.path() / name).string(); };
  fs::create_symlink(input, at("link.out"));
  fs::create_symlink(source, at("source.svg"));
  fs::create_symlink("b.in", at("b.out"));
  for (const Words& words : {Words{"--input", input, "--save", at("a"), source},
                             {"--input", input, "--save", at("link"), source},
                             {"--output", at("source.svg"), source},
                             {"--save", at("b"), source},
                             {"--save", at("a"), "--", program}}) {
    const ProcessResult result = stress("boj-2206", words);
    EXPECT_EQ(result.code, 2);
    EXPECT_TRUE(holds(result.errors, "which this command also uses"));
  }
  EXPECT_EQ(
      stress("custom", {"--like", input, "--reference",
                        scratch.write("slow.py", "print(input())\n"), "--save", at("link"), source})
          .code,
      2);
  EXPECT_EQ(testing::read_file(input), wrong);
  EXPECT_EQ(testing::read_file(source), "print(0)\n");
  EXPECT_EQ(testing::read_file(program), "#!/bin/sh\necho 0\n");
}

TEST_F(Command, ExplainsAMistakeInTheLocalesLanguageAndSavesItsPicture) {
  const Words program{"--", KEYWAY_CONTESTANT, "boj-2206", "one-visit"};
  const std::string picture = scratch.path() / "found.svg";
  const std::string json = stress("boj-2206", {"--json", "--output", picture, program[0],
                                               program[1], program[2], program[3]})
                               .output;
  EXPECT_TRUE(holds(json, R"("mistake":"one-visit","explanation":"It keeps one visited flag)"));
  EXPECT_TRUE(holds(json, R"("astray":[)"));
  EXPECT_TRUE(holds(testing::read_file(picture), "1 break used"));
  EXPECT_TRUE(holds(testing::read_file(picture), "one-visit first goes astray"));
  EXPECT_TRUE(holds(testing::read_file(picture), ">0</text>"));
  variables["LC_ALL"] = "ko_KR.UTF-8";
  EXPECT_TRUE(
      holds(stress("boj-2206", program).output, "찾은 실수: one-visit\n칸마다 방문 표시를"));
}

TEST_F(Command, DrawsAJudgesInputInItsOwnSymbolsAndAJumpAsOne) {
  const auto map = [&](const char* problem, std::string_view input) {
    return keyway({"route", "-", "--format", problem}, input).output;
  };
  EXPECT_TRUE(
      holds(map("boj-2178", "2 3\n110\n011\n"), "@┐0\n0└◎\n@ start  ◎ goal  ─ route  0 wall\n"));
  EXPECT_TRUE(holds(map("boj-1194", "1 4\n0.1#\n"), "0─1#\n0 start  1 exit"));
  EXPECT_TRUE(
      holds(map("boj-1600", "2\n5 4\n0 1 0 0 0\n1 1 0 1 0\n0 0 1 1 0\n0 1 1 0 0\n"),
            "⇘1000\n11↘10\n0011○\n0110◎\n↘ jump  ⇘ jump from the start  ◎ goal  ○ landing"));
}

TEST_F(Command, GivesSeveralSourcesATableWithEachCounterexampleOnce) {
  const auto source = [&](const std::string& name, const std::string& mistake) {
    std::string file =
        scratch.write(name, "#!/bin/sh\nexec '" KEYWAY_CONTESTANT "' boj-2206 " + mistake + '\n');
    fs::permissions(file, fs::perms::owner_all);
    return file;
  };
  const std::string found = scratch.path() / "found";
  const ProcessResult result =
      stress("boj-2206", {"--cases", "30", "--save", found, source("a.py", "one-visit"),
                          source("b.py", ""), scratch.write("c.py", "print(\n"),
                          source("d.py", "single-cell"), source("e.py", "one-visit")});
  EXPECT_EQ(result.code, 2);
  for (const char* part :
       {"a.py  wrong-answer  1      -1       one-visit\n", "b.py  passed\n", "c.py  did not run\n",
        "d.py  wrong-answer  2      -1       single-cell\n", "e.py  wrong-answer  1 ",
        "--- Input 2 ---\nInput:\n1 1\n0\n"}) {
    EXPECT_TRUE(holds(result.output, part));
  }
  EXPECT_EQ(testing::read_file(found + "-2.in"), "1 1\n0\n");
  EXPECT_FALSE(fs::exists(found + "-3.in"));
}

TEST_F(Command, RefusesAnInputThatTheJudgeCannotGive) {
  const std::string input = scratch.write("in.txt", "1 1 11\n0\n");
  const ProcessResult result = stress("boj-14442", {"--input", input, "--", "true"});
  EXPECT_EQ(result.code, 2);
  EXPECT_TRUE(holds(result.errors, "in.txt:1:5: K is 11"));
}

TEST_F(Command, StopsAProgramThatNeverEndsWithAllItsProcesses) {
  for (const char* behaviour :
       {"sleep", "spin", "close-and-sleep", "fork-and-sleep", "flood-errors"}) {
    const ProcessResult result = unruly(behaviour, "0.3");
    EXPECT_EQ(result.code, 1) << behaviour;
    EXPECT_TRUE(holds(result.output, R"("status":"time-limit")")) << behaviour;
    EXPECT_TRUE(holds(result.output, "keyway gen boj-2206 --seed ")) << behaviour;
  }
  expect_no_process_left();
}

TEST_F(Command, WaitsNeitherForChildrenNorForEndlessOutput) {
  for (const char* behaviour : {"fork", "flood"}) {
    EXPECT_TRUE(holds(unruly(behaviour).output, R"("status":"wrong-answer")")) << behaviour;
  }
  expect_no_process_left();
}

TEST_F(Command, NamesTheSignalTheExitCodeOrTheMemoryLimit) {
  const std::string crash = unruly("segfault").output;
  EXPECT_TRUE(holds(crash, R"("status":"crash")"));
  EXPECT_TRUE(holds(crash, R"("input":"1 1\n0\n","expected":"1\n","actual":"")"));
  EXPECT_TRUE(holds(unruly("exit-3").output, R"("exit_code":3)"));
  EXPECT_TRUE(holds(unruly("hog").output, R"("status":"memory-limit")"));
  const std::string text = stress("boj-2206", {"--", KEYWAY_UNRULY, "segfault"}).output;
  EXPECT_TRUE(holds(text, "SIGSEGV"));
  EXPECT_TRUE(holds(text, R"(last words \x1b[2J)"));
}

TEST_F(Command, LeavesNothingBehindAfterCtrlC) {
  const std::string source = scratch.write("main.py", "import os\nos.execv('" KEYWAY_UNRULY
                                                      "', ['u', 'fork-and-sleep', '" +
                                                          ids() + "'])\n");
  const std::string script = R"sh(
      "$0" stress boj-2206 --time-limit 50 "$1" & keyway=$!
      until [ -e "$2" ] && [ "$(wc -l < "$2")" -ge 3 ]; do
        sleep 0.05
        [ $((waits += 1)) -lt 1000 ] || break
      done
      kill -INT $keyway
      wait $keyway)sh";
  const ProcessResult result = run({"sh", "-c", script, KEYWAY_PROGRAM, source, ids()});
  EXPECT_EQ(result.code, 128 + SIGINT);
  EXPECT_EQ(result.output, "");
  expect_no_process_left();
}

TEST_F(Command, SaysThatAProgramNeverStarted) {
  for (const Words& command :
       {Words{"--", "python3", "no-such-file.py"}, Words{"--", "java", "NoSuchClass"},
        Words{"--", "node", "no-such-file.js"}, Words{"--", "sh", "no-such-file.sh"}}) {
    const ProcessResult result = stress("boj-2206", command);
    EXPECT_EQ(result.code, 2) << result.output;
    EXPECT_TRUE(holds(result.errors, "never started"));
  }
}

TEST_F(Command, SaysThatTheInputWasNeverReadOnlyIfSo) {
  EXPECT_TRUE(holds(stress("boj-2206", {"--", "echo", "7"}).output, "never read its input"));
  EXPECT_FALSE(holds(stress("boj-2206", {"--", "cat", "/dev/stdin"}).output, "never read"));
}

TEST_F(Command, DoesNotCountTheTimeThatItWasSuspended) {
  const std::string input = scratch.write("in.txt", "1 1\n0\n");
  // The program stops Keyway, which would otherwise see it asleep for all of that time.
  const ProcessResult result =
      stress("boj-2206", {"--input", input, "--time-limit", "0.45", "--", "sh", "-c",
                          "kill -STOP $PPID; sleep 1.5; kill -CONT $PPID; sleep 0.05; echo 1"});
  EXPECT_EQ(result.code, 0) << result.output;
}

TEST_F(Command, SeesAProgramAtWorkInItsSecondThread) {
  bool seen = false;
  const auto has_seen = [&] {
    for (const os::ProcessEntry& entry : os::read_process_table()) {
      if (entry.parent == getpid() && !entry.runnable && os::has_runnable_thread(entry.id))
        seen = true;
    }
    return seen;
  };
  os::run_process(
      {.command = {KEYWAY_UNRULY, "second-thread"}, .seconds = 20, .cancelled = has_seen});
  EXPECT_TRUE(seen);
}

TEST_F(Command, TakesAProblemsNumberOrUrl) {
  EXPECT_EQ(keyway({"judge", "2206"}, "1 2\n00\n").output, "2\n");
  EXPECT_EQ(keyway({"judge", "https://www.acmicpc.net/problem/2206"}, "1 2\n00\n").output, "2\n");
}

TEST_F(Command, GivesTheCommandNoShell) {
  const std::string text = stress("boj-2206", {"--", "echo", "$HOME;", "*"}).output;
  EXPECT_TRUE(holds(text, "Actual:\n$HOME; *\n"));
  const ProcessResult missing = stress("boj-2206", {"--", "echo 1"});
  EXPECT_EQ(missing.code, 2);
  EXPECT_TRUE(holds(missing.errors, "cannot run 'echo 1'"));
}

TEST_F(Command, ComparesWordByWordAndWarnsOfARunSlowerThanTheJudgeAllows) {
  const std::string input = scratch.write("in.txt", "2 2\n11\n11\n");
  const ProcessResult result =
      stress("boj-2178", {"--input", input, "--time-limit", "50", "--", "sh", "-c",
                          R"(sleep 1.5; printf '\n 3 \r\n\n')"});
  EXPECT_EQ(result.code, 0);
  EXPECT_TRUE(holds(result.output, "no counterexample in 1 case"));
  EXPECT_TRUE(holds(result.output, "slower than the judge's time limit of 1 s"));
}

TEST_F(Command, ShowsTheCompilersErrors) {
  const ProcessResult result =
      stress("boj-2206", {scratch.write("a b.c", "int main() { oops }\n")});
  EXPECT_EQ(result.code, 2);
  EXPECT_TRUE(holds(result.errors, "a b.c:1:"));
}

/// Right but for a leak, and for the size of `cost`.
std::string fewest_breaks_in_c(int side) {
  return "#define SIDE " + std::to_string(side) + R"(
#include <stdio.h>
#include <stdlib.h>
char cells[100][101];
int cost[101][SIDE];
int main(void) {
  int m, n, changed = 1;
  char *volatile leak = malloc(9);
  leak = 0;
  scanf("%d %d", &m, &n);
  for (int y = 0; y < n; ++y) {
    scanf("%s", cells[y]);
    for (int x = 0; x <= m; ++x) cost[y][x] = x + y ? 999 : 0;
  }
  while (changed--)
    for (int at = 0; at < 4 * n * m; ++at) {
      int y = at / 4 / m, x = at / 4 % m;
      int v = y + (at % 4 == 0) - (at % 4 == 1), u = x + (at % 4 == 2) - (at % 4 == 3);
      if (v < 0 || u < 0 || v == n || u == m) continue;
      int reached = cost[y][x] + cells[v][u] - '0';
      if (reached < cost[v][u]) cost[v][u] = reached, changed = 1;
    }
  printf("%d\n", cost[n - 1][m - 1]);
})";
}

TEST_F(Command, CatchesUnderSanitizersWhatLeavesTheAnswerRightButLetsALeakPass) {
  const ProcessResult right =
      stress("boj-1261", {"--cases", "32", scratch.write("right.c", fewest_breaks_in_c(101))});
  EXPECT_EQ(right.code, 0) << right.output;
  EXPECT_FALSE(holds(right.output, "sanitizers"));

  const std::string input = scratch.write("in.txt", "100 1\n" + std::string(100, '0'));
  const ProcessResult wrong =
      stress("boj-1261", {"--input", input, scratch.write("wrong.c", fewest_breaks_in_c(100))});
  EXPECT_EQ(wrong.code, 1);
  EXPECT_TRUE(holds(wrong.output, "wrong.c:13:"));
  EXPECT_TRUE(holds(wrong.output, "index 100 out of bounds"));
}

TEST_F(Command, RunsAnExecutablePythonFileSavedOnWindows) {
  const std::string source = scratch.write("one.py", "#!/usr/bin/env python3\r\nprint(1)\r\n");
  fs::permissions(source, fs::perms::owner_all);
  const std::string input = scratch.write("one.in", "1 1\n0\n");
  EXPECT_EQ(stress("boj-2206", {"--input", input, source}).code, 0);
}

TEST_F(Command, PassesARightPythonProgramThatIsSlowToStart) {
  const std::string source = scratch.write("solution.py", R"(
import time
time.sleep(0.05)
class Solution:
    def minimumObstacles(self, grid: List[List[int]]) -> int:
        queue, seen = [(0, 0, 0)], {(0, 0)}
        while True:
            cost, y, x = heappop(queue)
            if (y + 1, x + 1) == (len(grid), len(grid[0])):
                return cost
            for v, u in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
                if 0 <= v < len(grid) and 0 <= u < len(grid[0]) and (v, u) not in seen:
                    seen.add((v, u))
                    heappush(queue, (cost + grid[v][u], v, u))
)");
  const ProcessResult result = stress("leetcode-2290", {"--cases", "12", source});
  EXPECT_EQ(result.code, 0);
  EXPECT_TRUE(holds(result.output, "no counterexample in 12 cases (seed 1)"));
}

}  // namespace
}  // namespace keyway::stress
