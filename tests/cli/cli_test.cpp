#include "cli/cli_fixture.hpp"

namespace keyway {
namespace {

TEST_F(Cli, HelpAndVersionSucceed) {
  EXPECT_TRUE(run("keyway --version").output.starts_with("keyway 1."));
  for (const char* command : {"route", "reach", "check", "init", "judge", "gen", "stress"}) {
    EXPECT_PRED2(has, run("keyway --help").output, concat("\n  ", command, ' '));
    const Ran ran = run(concat("keyway ", command, " --help"));
    EXPECT_EQ(ran.code, 0);
    EXPECT_PRED2(has, ran.output, concat("Usage: keyway ", command));
  }
}

TEST_F(Cli, BadUsageNamesItsCause) {
  for (const auto& [arguments, message] : std::vector<std::pair<const char*, const char*>>{
           {"", "Usage: keyway COMMAND"},
           {"rout -", "`rout` is not a command"},
           {"route", "LEVEL is required"},
           {"route - --brakes 1", "--brakes"},
           {"route - --breaks -1", "--breaks must be a whole number"},
           {"route - --breaks 99999999999", "to 2147483647"},
           {"route - --timeout nan", "must be a number, 0 or more"},
           {"route - --collect gold", "keys, loot, all"},
           {"route - --output map.png", ".svg or .html"},
           {"route - --format boj-1", "boj-2206"},
           {"route - --case 2", "--case needs a judge problem"},
           {"route - --to nowhere", "<stdin>: --to: "},
           {"route - --to 9,9", "--to X,Y"},
           {"route - --from -1,0", "--from X,Y"},
           {"route - --keys A", "no kind of item is named `A`"},
           {"route - --keys =3", "`=3` needs a kind"},
           {"route - --keys a=", "`a=` needs a count"},
           {"route - --keys a=-1", "`a=-1` needs a count"},
           {"route - --keys a=1=2", "no kind of item is named `a=1`"},
           {"route - --from ''", "--from: "},
           {"route - --to ''", "--to: "},
           {"route - --to 1,0,0", "--to: "},
           {"route - --rules ''", "--rules is empty"},
           {"route - --diagonals yes", "never, no-corners, one-corner, always"},
           {"route - --diagonal-cost 2.5", "--diagonal-cost must be a number"},
           {"route - --diagonal-cost nan", "--diagonal-cost must be a number"},
           {"route - --minimize time", "steps, breaks, cost, moves, pushes"},
           {"reach - --to 1,0", "--to"},
           {"check - --strikt", "--strikt"},
           {"check -- -a '[b]'", "\n[b]: "},
           {"gen boj-2206 --seed -1", "--seed"},
           {"route missing.txt", "missing.txt: "}}) {
    expect_refusal(concat("keyway ", arguments), "@.>", message);
  }
}

TEST_F(Cli, BadInputNamesItsPlaceOrTheFlagThatMendsIt) {
  expect_refusal("keyway route -", "@.>\n.?.\n", "<stdin>:2:2: ");
  expect_refusal("keyway route -", "2 3\n010\n110\n", "for a judge's input");
  expect_refusal("keyway route -", "2 2\n01\n10\n", "for a judge's input");
  expect_refusal("keyway route - --json", "@.@>", "--from X,Y");
  expect_refusal("keyway check -", "@..", "--to X,Y or --collect");
}

TEST_F(Cli, ManyCasesAreAnsweredAndFaultsPlacedAfterEarlierOnesLeaveMemory) {
  std::string building = "100 100\n$" + std::string(99, '.') + '\n';
  for (int row = 1; row < 100; ++row) building += std::string(100, '*') + '\n';
  std::string cases;
  std::string answers;
  for (int number = 0; number < 500; ++number) {
    cases += building + "0\n";
    answers += "1\n";
  }
  EXPECT_EQ(run("keyway judge boj-9328", "500\n" + cases).output, answers);
  expect_refusal("keyway judge boj-9328", "501\n" + cases + "1 2\n.?\n0\n", "<stdin>:51003:2: ");
}

TEST_F(Cli, RouteJsonHasThePathAndEveryEvent) {
  const Ran ran = run("keyway route - --breaks 1 --json", "a#@A$>");
  EXPECT_EQ(ran.code, 0);
  Json route = ran.json();
  EXPECT_EQ(route.erase("engine"), 1U);
  EXPECT_EQ(route, Json::parse(R"({
    "file": "<stdin>", "status": "found", "steps": 7, "breaks": 1,
    "cost": 7, "moves": 7, "pushes": 0,
    "path": [[2,0], [1,0], [0,0], [1,0], [2,0], [3,0], [4,0], [5,0]],
    "events": [{"step": 1, "at": [1,0], "what": "break", "item": "break", "count": 1},
               {"step": 2, "at": [0,0], "what": "pick-up", "item": "a", "count": 1},
               {"step": 5, "at": [3,0], "what": "open", "item": "a", "count": 1},
               {"step": 6, "at": [4,0], "what": "pick-up", "item": "loot", "loot": true}]})"));
}

TEST_F(Cli, NoRouteIsExitOneAndSaysWhy) {
  EXPECT_EQ(steps("", "@Aa>"), nullptr);
  const Ran ran = run("keyway route -", "@Aa.>");
  EXPECT_EQ(ran.code, 1);
  EXPECT_TRUE(ran.output.starts_with("<stdin>: no route\n  error: ")) << ran.output;
  EXPECT_PRED2(has, ran.output, "@Aa░>");
}

TEST_F(Cli, FlagsShapeTheQuestion) {
  EXPECT_EQ(steps("--from 1,0 --to 2,0", "@...>"), 1);
  EXPECT_EQ(steps("--from outside", "@...>"), 1);
  EXPECT_EQ(steps("--collect loot", "$@>"), 3);
  EXPECT_EQ(steps("--keys abz", "@AB>"), 3);
  EXPECT_EQ(steps("--keys ,a,,b", "@AB>"), 3);
  EXPECT_EQ(steps("--breaks 010", "@#########>"), 10);
  EXPECT_EQ(steps("--minimize breaks", "@#>\n..."), 4);
  EXPECT_EQ(steps("--minimize breaks --breaks 0", "@#>"), nullptr);
}

TEST_F(Cli, KeysTakesLongNamesAndCounts) {
  folder.write("rules.toml", R"(legend = [{char = "R", is = "door", item = "red", count = 2},
                                          {char = "B", is = "door", item = "blue"}])");
  EXPECT_EQ(steps("--rules rules.toml --keys blue", "@B>R"), 2);
  EXPECT_EQ(steps("--rules rules.toml --keys red,blue", "@BR>"), nullptr);
  EXPECT_EQ(steps("--rules rules.toml --keys red=2,blue", "@BR>"), 3);
  expect_refusal("keyway route - --rules rules.toml --keys rde", "@BR>", "the level has ");
}

TEST_F(Cli, FlagsOverrideTheRulesFileWhichIsNamed) {
  folder.write("level.txt", "@#.>");
  folder.write("keyway.toml", "to = [2, 0]\n[items]\nbreak = { held = 1 }\n");
  EXPECT_PRED2(has, run("keyway route level.txt").output,
               "2 steps, 1 break\n  Rules: keyway.toml\n");
  EXPECT_EQ(run("keyway route level.txt --to 3,0 --json").json()["steps"], 3);
  EXPECT_EQ(run("keyway route level.txt --breaks 0").code, 1);
}

TEST_F(Cli, ReachListsRoundsAndWhatIsOutOfReach) {
  const Ran ran = run("keyway reach - --json", "@aA$*$");
  EXPECT_EQ(run("keyway reach - --json", "@aA.").json()["order"].size(), 1U);
  Json reach = ran.json();
  EXPECT_EQ(ran.code, 0);
  EXPECT_EQ(reach["loot"], Json::parse(R"({"reached": 1, "total": 2})"));
  EXPECT_EQ(reach["cells"], 4);
  EXPECT_EQ(reach["order"], Json::parse(R"([[{"at": [1,0], "what": "item", "item": "a"}],
                                            [{"at": [3,0], "what": "loot"}]])"));
  EXPECT_EQ(reach["unreached"][0]["why"], "cut-off");
  EXPECT_PRED2(has, run("keyway reach -", "@aA$*$").output,
               "round 2  past door A at 2,0: loot at 3,0");
}

TEST_F(Cli, AJudgeInputShowsTheJudgesCountAndCoordinates) {
  const std::string_view input = "2 3\n010\n110\n";
  EXPECT_EQ(run("keyway judge boj-2206", input).output, "4\n");
  EXPECT_EQ(run("keyway judge boj-2206 - --validate", input).output, "4\n");
  const std::string text = run("keyway route - --format boj-2206", input).output;
  EXPECT_PRED2(has, text, "3 steps, 1 break\n  As boj-2206 counts it: 4 cells.");
  EXPECT_PRED2(has, text, "break a wall at 1,0 = (1, 2)");
  EXPECT_EQ(
      run("keyway reach - --format boj-9328 --case 2 --json", "2\n2 2\n..\n..\n0\n2 2\n$$\n..\n0\n")
          .json()["judge"],
      Json::parse(R"({"problem": "boj-9328", "case": 2, "cases": 2, "answer": 2})"));
}

TEST_F(Cli, AChangedQuestionIsNotGivenAsTheJudgesAnswer) {
  const std::string_view input = "2 3\n011\n110\n";
  const Json changed = run("keyway route - --format boj-2206 --breaks 2 --json", input).json();
  EXPECT_EQ(changed["steps"], 3);
  EXPECT_TRUE(changed["judge"]["answer"].is_null());
}

TEST_F(Cli, AFewestBreaksProblemHasNoBudgetInAnyQuestion) {
  const std::string_view input = "3 2\n011\n110\n";
  EXPECT_EQ(run("keyway check - --format boj-1261", input).code, 0);
  EXPECT_EQ(run("keyway reach - --format boj-1261 --json", input).json()["cells"], 2);
}

TEST_F(Cli, HeldBreaksAreABudgetInEveryQuestion) {
  for (const char* budget : {"--keys break=1", "--breaks 1"}) {
    for (const char* command : {"route", "check"}) {
      EXPECT_EQ(
          run(concat("keyway ", command, " - --format boj-1261 ", budget), "4 1\n0110\n").code, 1);
    }
    EXPECT_EQ(run(concat("keyway reach - --format boj-1261 --json ", budget), "4 1\n0110\n")
                  .json()["cells"],
              1);
    EXPECT_PRED2(has, run(concat("keyway route - --minimize breaks ", budget), "@##>").output,
                 "takes at least 2 breaks and only 1 can be had");
  }
}

TEST_F(Cli, LikeFindingsAreGroupedAndAllListsTheirPlaces) {
  const std::string level = "@>" + std::string(60, 'X');
  const std::string text = run("keyway check -", level).output;
  EXPECT_PRED2(has, text,
               "warning: door X at 2,0 has no key anywhere in the level. The same at 3,0, 4,0, 5,0 "
               "and 56 more places\n  --all lists every place.\n");
  EXPECT_FALSE(has(text, "61,0"));
  EXPECT_PRED2(has, run("keyway check - --all", level).output, "  60,0  61,0\n");
  EXPECT_EQ(run("keyway check - --json", level).json()["findings"].size(), 60U);
}

TEST_F(Cli, StrictFailsOnAWarning) {
  EXPECT_EQ(run("keyway check -", "A@.>").code, 0);
  const Ran ran = run("keyway check - --strict", "A@.>");
  EXPECT_EQ(ran.code, 1) << ran.output << ran.errors;
  EXPECT_PRED2(has, ran.output, "fails --strict");
}

TEST_F(Cli, ReachSaysWhenNoExitIsInReach) {
  EXPECT_TRUE(
      run("keyway reach -", "@.*>").output.starts_with("<stdin>: 2 cells in reach, but no exit\n"));
  EXPECT_TRUE(run("keyway reach -", "@>*>").output.starts_with("<stdin>: 2 cells in reach\n"));
}

TEST_F(Cli, ALimitIsExitThree) {
  std::string level;
  for (int row = 0; row < 300; ++row)
    level += (row == 0 ? '@' : '$') + std::string(298, '.') + "$\n";
  const Ran ran = run("keyway route - --collect loot --timeout 0 --json", level);
  EXPECT_EQ(ran.code, 3);
  EXPECT_EQ(ran.json()["status"], "unknown");
  EXPECT_EQ(ran.json()["limit"], "time");
}

TEST_F(Cli, CheckShowsASoftlocksFatalStep) {
  const Ran ran = run("keyway check - --breaks 1 --json", ".#@#>");
  EXPECT_EQ(ran.code, 1);
  Json finding = ran.json()["findings"][0];
  EXPECT_EQ(finding["kind"], "softlock");
  EXPECT_EQ(finding["severity"], "error");
  EXPECT_EQ(finding["path"], Json::parse("[[2,0], [1,0]]"));
  EXPECT_PRED2(has, run("keyway check - --breaks 1", ".#@#>").output, "!@#>");
}

TEST_F(Cli, CheckKeepsItsOrderAndOneBadFileHidesNothing) {
  for (int number = 10; number < 40; ++number) {
    folder.write(concat("levels/", number, ".txt"), number == 20 ? "@*>" : "@.>");
  }
  EXPECT_EQ(run("keyway check levels").code, 1);
  const Ran text = run("keyway check missing.txt levels");
  EXPECT_EQ(text.code, 2);
  EXPECT_TRUE(text.output.ends_with("31 levels: 29 ok, 1 faulty, 1 bad input\n")) << text.output;
  EXPECT_TRUE(text.errors.starts_with("missing.txt: ")) << text.errors;
  const std::vector<Json> lines = run("keyway check missing.txt levels --json").lines();
  ASSERT_EQ(lines.size(), 30U);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    EXPECT_EQ(lines[i]["file"], concat("levels/", i + 10, ".txt"));
    EXPECT_EQ(lines[i]["status"], i == 10 ? "unsolvable" : "ok");
  }
  expect_refusal("keyway check levels --output all.svg", "", "one level");
  expect_refusal("mkdir empty; keyway check empty", "", "no levels");
}

TEST_F(Cli, StrictFailsOnWarningsFromTheSearchOrTheRules) {
  EXPECT_EQ(run("keyway check -", "@>*$").code, 0);
  EXPECT_EQ(run("keyway check - --strict", "@>*$").code, 1);
  EXPECT_EQ(run("keyway check - --strict", "@>").code, 0);
  folder.write("rules.toml", R"(legend = [{char = "x", is = "rock"}])");
  const Ran ran = run("keyway check - --strict --rules rules.toml", "@>");
  EXPECT_EQ(ran.code, 1);
  EXPECT_TRUE(ran.errors.starts_with("warning: rules.toml:1:")) << ran.errors;
}

TEST_F(Cli, InitPrintsRulesThatLoad) {
  folder.write("level.txt", "@.1>");
  EXPECT_EQ(run("keyway route level.txt").code, 2);
  EXPECT_EQ(run("keyway init level.txt > level.keyway.toml && keyway reach level.txt").code, 3);
}

TEST_F(Cli, InitPairsKeysWithDoorsByTheirFieldsValues) {
  fs::copy_file(testing::examples() / "ldtk/keep.ldtk", folder.path() / "keep.ldtk");
  const Ran ran = run("keyway init keep.ldtk >keyway.toml && keyway route keep.ldtk");
  EXPECT_EQ(ran.code, 0) << ran.output << ran.errors;
}

TEST_F(Cli, StressPassesWordsAfterDashesUntouched) {
  const Ran ran = run("keyway stress boj-2206 --seed 1 --json -- printf '%s ' --json '[a,b]' --");
  EXPECT_EQ(ran.code, 1);
  EXPECT_PRED2(has, ran.json()["actual"].get<std::string>(), "--json [a,b] --");
}

TEST_F(Cli, ColourIsForTerminalsOnly) {
  folder.write("level.txt", "@aA>");
  EXPECT_FALSE(has(run("keyway route level.txt").output, "\x1b"));
  const std::string on_terminal = "TERM=xterm script -qec 'keyway route level.txt' /dev/null";
  EXPECT_PRED2(has, run(on_terminal).output, "\x1b[38;5;");
  EXPECT_FALSE(has(run("NO_COLOR=1 " + on_terminal).output, "\x1b"));
}

TEST_F(Cli, AFilesNameStaysText) {
  folder.write("\x1b[2J\xff.txt", "@>");
  EXPECT_TRUE(run("keyway route *.txt").output.starts_with("\\x1b[2J\\xff.txt: 1 step"));
  EXPECT_EQ(run("keyway route *.txt --json").json()["file"], "\x1b[2J\ufffd.txt");
  expect_refusal("keyway route *.txt --to 5,5", "", "\\x1b[2J\\xff.txt: ");
}

TEST_F(Cli, AFullDiskIsAnErrorAndAClosedPipeIsNot) {
  expect_refusal("keyway route - >/dev/full", "@>", "<stdout>: cannot write: No space left");
  std::string corridor(100'002, '.');
  corridor.front() = '@';
  corridor.back() = '>';
  EXPECT_EQ(run("{ keyway route - --json; echo $? >&2; } | true", corridor).errors, "0\n");
}

TEST_F(Cli, AFailedPictureLeavesTheOldOneAndTheAnswer) {
  const fs::path picture = folder.write("map.html", "old");
  const Ran ran = run("ulimit -f 2; keyway route - --output map.html", "@>");
  EXPECT_EQ(ran.code, 2);
  EXPECT_PRED2(has, ran.errors, "map.html: cannot write: ");
  EXPECT_PRED2(has, ran.output, "1 step");
  EXPECT_EQ(testing::read_file(picture), "old");
  EXPECT_EQ(run("ls -A").output, "map.html\n");
  EXPECT_EQ(run("keyway route - --output no/such/folder.svg", "@>").code, 2);
}

TEST_F(Cli, APictureGoesThroughLinksAndPipes) {
  EXPECT_EQ(run("ln -s real.svg link.svg; keyway route - --output link.svg", "@>").code, 0);
  EXPECT_TRUE(fs::is_symlink(folder.path() / "link.svg"));
  const std::string svg = testing::read_file(folder.path() / "real.svg");
  EXPECT_TRUE(svg.ends_with("</svg>\n"));
  EXPECT_EQ(run("mkfifo pipe.svg; timeout 60 cat pipe.svg & keyway route - --output pipe.svg "
                ">/dev/null; wait",
                "@>")
                .output,
            svg);
  EXPECT_TRUE(run("ln -s /dev/stdout out.svg; keyway route - --output out.svg", "@>")
                  .output.starts_with(svg));
}

TEST_F(Cli, TheManualsPictureIsWhatItsCommandDraws) {
  folder.write("examples/vault.txt", testing::read_file(testing::examples() / "vault.txt"));
  const std::string command = "keyway route examples/vault.txt --collect loot --output ";
  EXPECT_TRUE(run(command + "vault.svg").output.starts_with("examples/vault.txt: 139 steps\n"));
  EXPECT_TRUE(testing::read_file(folder.path() / "vault.svg") ==
              testing::read_file(testing::examples() / "../docs/images/vault.svg"))
      << "redraw it: " << command << "docs/images/vault.svg";
}

}  // namespace
}  // namespace keyway
