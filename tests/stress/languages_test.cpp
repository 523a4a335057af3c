// Each language's compiler or interpreter must be installed: `./dev` does that.

#include "contest/programs/program.hpp"
#include "stress/command.hpp"

namespace keyway::stress {
namespace {

class Source : public Command {
 protected:
  /// Tries one input, whose answer is 1.
  ProcessResult single_cell(const std::string& name, std::string_view source) {
    return stress("boj-2206",
                  {"--input", scratch.write("in.txt", "1 1\n0\n"), scratch.write(name, source)});
  }

  /// Tries a solution that returns rows + columns + k - 4 where that is right.
  void expect_called(const std::string& name, std::string_view source) {
    const ProcessResult result =
        stress("leetcode-1293", {"--input", scratch.write("in.txt", "[[0,1,0],[0,0,0]]\n2\n"),
                                 scratch.write(name, source)});
    EXPECT_EQ(result.code, 0) << name << result.output << result.errors;
  }

  [[nodiscard]] std::ptrdiff_t cached_builds() const {
    return std::distance(fs::directory_iterator(scratch.path() / "cache/keyway/builds"), {});
  }
};

TEST_F(Source, RunsJavaWhateverItsPackageAndClass) {
  const ProcessResult result = single_cell("Main.java",
                                           "\xef\xbb\xbf// \xc7\xd1 in CP949\n"
                                           R"(package boj.gold;
class Helper { static int rows() { return new java.util.Scanner(System.in).nextInt(); } }
public class BreakWalls { public static void main(String[] a) { System.out.println(Helper.rows()); } })");
  EXPECT_EQ(result.code, 0) << result.output << result.errors;
}

TEST_F(Source, RunsJavaScriptAndRust) {
  EXPECT_EQ(single_cell("a.js", "console.log(require('fs').readFileSync(0, 'utf8')[0])").code, 0);
  EXPECT_EQ(single_cell("2206 a.rs", "fn main() { println!(\"1\"); }").code, 0);
  EXPECT_EQ(single_cell("b.js", "console.log(").code, 2);
}

TEST_F(Source, CallsALeetCodeSolutionInEachLanguageWithTheSitesHelpers) {
  expect_called("a.java", R"(class Solution { public int shortestPath(int[][] g, int k) {
    List<Pair<Integer, BigInteger>> sides = List.of(new Pair<>(g.length, BigInteger.valueOf(g[0].length)));
    return sides.get(0).getKey() + sides.get(0).getValue().intValue() + k - 4; } })");
  expect_called("a.py", R"(
class Solution:
    def shortestPath(self, g: List[List[int]], k: int) -> int:
        return floor(sqrt(pow(reduce(add, deepcopy([len(g), len(g[0]), k, -4])), 2, 100)))
)");
  expect_called("a.js", R"(var shortestPath = function(g, k) {
    const least = new MinPriorityQueue((pair) => pair[0]), most = new PriorityQueue((a, b) => b - a);
    const old = new MaxPriorityQueue(), line = new Queue([7]), ends = new Deque();
    for (const n of [5, 9, 1, 7, 3, 8, 2]) least.enqueue([n]), most.push(n), old.enqueue("n" + n, n), line.enqueue(n), ends.pushFront(n);
    let text = "";
    while (!least.isEmpty()) text += `${least.dequeue()}${most.pop()}`;
    text += [old.dequeue().element, line.dequeue(), line.size(), ends.popBack(), ends.front()];
    return text === "19283755738291n9,7,7,5,2" ? g.length + g[0].length + k - 4 : text; };)");
  expect_called("a.rs",
                "impl Solution { pub fn shortest_path(g: Vec<Vec<i32>>, k: i32) -> i32 { (g.len() "
                "+ g[0].len()) as i32 + k - 4 } }");
}

TEST_F(Source, CallsALeetCodeClassThroughACompilerThatHasNoBitsHeader) {
  // Its C++ library is the real one, less that header; and it does without the sanitizers' slow
  // build.
  variables["CXX"] = "sh " + scratch
                                 .write("compiler", R"sh(
    case "$*" in *-fsanitize*) exit 1;; esac
    real=$(echo '#include <bits/stdc++.h>' | c++ -x c++ -M - | tr ' ' '\n' | grep 'bits/stdc++.h')
    copy=$(dirname "$0")/library
    [ -d "$copy" ] || { mkdir "$copy"; cp -rs "${real%/bits/*}"/* "$copy"; rm "$copy/bits/stdc++.h"; }
    folders=$(c++ -x c++ -E -v /dev/null 2>&1 | grep '^ /[^ ]*include[^ ]*$' | sed "s|${real%/bits/*}\$|$copy|; s/^/-isystem/")
    exec c++ -nostdinc $folders "$@" -O0)sh")
                                 .string();
  expect_called("a.cpp", R"(
#ifndef __gcd
#error the compiler's own header was found
#endif
class Solution {
 public:
  int shortestPath(vector<vector<int>>& grid, int k) { return grid.size() + grid[0].size() + __gcd(k, 6) - 4; }
};)");
}

TEST_F(Source, HasALargeStack) {
  EXPECT_EQ(single_cell("a.c", R"(#include <stdio.h>
int deep(int n) { volatile char pad[64] = {1}; return n ? deep(n - 1) * pad[0] : 1; }
int main(void) { printf("%d", deep(1000000)); })")
                .code,
            0);
  const std::string script = scratch.write("a.js", R"(const deep = (n) => n ? deep(n - 1) * 1 : 1;
if (require.main === module) require("readline").createInterface({input: process.stdin}).on("line", (line) => line === "0" && console.log(deep(500000)));)");
  const std::string input = scratch.write("in.txt", "1 1\n0\n");
  EXPECT_EQ(stress("boj-2206", {"--input", input, "--", "node", script}).code, 0);
  // As on Windows and macOS, where the limit cannot be raised.
  const ProcessResult limited =
      run({"sh", "-c", R"(ulimit -s 8192; exec "$0" stress boj-2206 --input "$1" "$2")",
           KEYWAY_PROGRAM, input, script});
  EXPECT_EQ(limited.code, 0) << limited.output;
}

TEST_F(Source, SaysThatPythonDoesNotStartAndTriesItsOtherName) {
  const auto stub = [&](const char* name, std::string_view text) {
    fs::permissions(scratch.write(name, text), fs::perms::owner_all);
  };
  variables["PATH"] = scratch.path();
  stub("python3", "#!/bin/sh\necho 'Get Python from the store' >&2; exit 49\n");
  EXPECT_TRUE(holds(single_cell("a.py", "print(1)\n").errors, "Python 3 does not start"));
  stub("python", "#!/bin/sh\nexec /usr/bin/python3 \"$@\"\n");
  EXPECT_EQ(single_cell("a.py", "print(1)\n").code, 0);
  EXPECT_TRUE(holds(single_cell("a.py", "print(\n").errors, "does not compile"));
}

TEST_F(Source, IsBuiltAgainOnlyWhenSomethingThatItIncludesChanges) {
  constexpr std::string_view source =
      "#include <stdio.h>\n#include \"the answer.h\"\nint main(void) { puts(ANSWER); }\n";
  scratch.write("the answer.h", "#define ANSWER \"1\"\n");
  EXPECT_EQ(single_cell("a.c", source).code, 0);
  EXPECT_EQ(cached_builds(), 2);  // With and without sanitizers.
  EXPECT_EQ(single_cell("a.c", source).code, 0);
  EXPECT_EQ(cached_builds(), 2);
  scratch.write("the answer.h", "#define ANSWER \"2\"\n");
  EXPECT_TRUE(holds(single_cell("a.c", source).output, "Actual:\n2\n"));
}

TEST_F(Source, IsBuiltWithoutACacheThatCannotBeWritten) {
  scratch.write("cache", "a file in the way");
  EXPECT_EQ(single_cell("a.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n").code, 0);
}

TEST(BuildCache, ReadsEscapedPrerequisites) {
  EXPECT_EQ(prerequisites("a.o: a\\ b.c \\\n c$$.h d\\#.h\n\nother: e.h\n"),
            (Words{"a b.c", "c$.h", "d#.h"}));
}

TEST(LeetCode, PutsEachArgumentOnALine) {
  EXPECT_EQ(one_value_a_line("Input: grid1 = [[0, -1],\n [2, 3]], word = \"a, b\", k = -2"),
            "[[0,-1],[2,3]]\n\"a, b\"\n-2\n");
}

TEST(LeetCode, CallsTheMethodThatNothingElseCalls) {
  EXPECT_EQ(entry_method("def solve(self): self.dfs()\ndef dfs(self): pass", R"(def (\w+))"),
            "solve");
}

}  // namespace
}  // namespace keyway::stress
