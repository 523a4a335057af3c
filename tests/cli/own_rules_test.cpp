// Presets and expectations, as a designer uses them.

#include "cli/cli_fixture.hpp"

namespace keyway {
namespace {

class OwnRules : public Cli {
 protected:
  /// The result of `question` under a preset's rules as `init` writes them.
  Json under(std::string_view preset, std::string_view level, std::string_view question = "route") {
    folder.write("level.txt", level);
    const Ran ran = run(concat("keyway init level.txt --preset ", preset,
                               " >level.keyway.toml && keyway ", question, " level.txt --json"));
    EXPECT_EQ(ran.errors, "");
    return ran.json();
  }
};

TEST_F(OwnRules, ThePlatformerJumpsAsFarAndAsHighAsItsNumbersSay) {
  const auto gap = [](std::size_t width) {
    const std::string air(width, '.');
    return concat("..", air, "\n..", air, "\n..", air, "\n@", air, ">\n*", air, "*\n");
  };
  EXPECT_EQ(under("platformer", gap(4))["status"], "found");
  EXPECT_EQ(under("platformer", gap(5))["status"], "impossible");
  EXPECT_EQ(under("platformer", "..\n.>\n.*\n.*\n@*\n**\n")["status"], "found");
  EXPECT_EQ(under("platformer", "..\n.>\n.*\n.*\n.*\n@*\n**\n")["status"], "impossible");
  EXPECT_EQ(under("platformer", "...\n..>\n.H*\n.H*\n.H*\n@H*\n***\n")["status"], "found");
}

TEST_F(OwnRules, EachOtherPresetStatesItsMechanic) {
  EXPECT_EQ(under("digging", "@..\n%%%\n%%%\n>..\n")["status"], "impossible");
  EXPECT_EQ(under("digging", "@..\n%%%\n>..\n")["choices"][1]["name"], "dig left");
  EXPECT_EQ(under("hit-points", "@&&>\n")["status"], "impossible");
  EXPECT_EQ(under("hit-points", "@&+&>\n")["steps"], 4);
  EXPECT_EQ(under("carrying", "@0>\n")["choices"][0]["name"], "lift");
  EXPECT_GT(under("patrols", "*******\n*******\n*******\n@.....>\n")["steps"], 6);
  expect_refusal("keyway init - --preset chess", "@.>", "it can be `platformer`");
}

TEST_F(OwnRules, ASideViewIsUnknownUntilGravityIsDecided) {
  folder.write("level.txt", "........\n........\n@......>\n********\n");
  EXPECT_EQ(run("keyway init level.txt >level.keyway.toml").code, 0);
  const Ran open = run("keyway check level.txt");
  EXPECT_EQ(open.code, 3);
  EXPECT_PRED2(has, open.output, "--preset platformer");
  folder.write("level.keyway.toml", "gravity = false\n");
  EXPECT_EQ(run("keyway check level.txt").code, 0);
  EXPECT_FALSE(
      has(run("keyway init -", "********\n*@.....*\n*.....>*\n********\n").output, "gravity"));
}

TEST_F(OwnRules, WhatALevelNeedsCanBePastedInAndThenGuardsIt) {
  folder.write("level.txt", "@aAbB>\n.*****\nc.C...\n");
  const Json needs = run("keyway check level.txt --needs --json").json()["needs"];
  EXPECT_EQ(needs["order"], Json::parse(R"(["a", "b"])"));
  EXPECT_EQ(needs["optional"], Json::parse(R"(["c"])"));
  EXPECT_EQ(needs["optional_doors"], Json::parse("[[2, 2]]"));
  const std::string toml = needs["toml"];
  EXPECT_PRED2(has, run("keyway check level.txt --needs").output, toml);
  folder.write("level.keyway.toml", toml);
  EXPECT_EQ(run("keyway check level.txt").code, 0);
  folder.write("level.txt", "@aAbB>\n.****.\nc.C...\n");
  const Ran changed = run("keyway check level.txt --json");
  EXPECT_EQ(changed.code, 1);
  EXPECT_EQ(changed.json()["status"], "unmet");
}

TEST_F(OwnRules, AMisspeltLevelInAFoldersExpectationsIsADoubt) {
  folder.write("castle1.txt", "a@>\n");
  folder.write("keyway.toml", "[expect.levels.castel1]\nrequired = ['a']\n");
  EXPECT_EQ(run("keyway check castle1.txt").code, 3);
  folder.write("castle2.txt", "a@>\n");
  folder.write("keyway.toml", "[expect.levels.castle2]\nrequired = ['a']\n");
  EXPECT_EQ(run("keyway check castle1.txt").code, 0);
  EXPECT_EQ(run("keyway check castle2.txt").code, 1);
}

TEST_F(OwnRules, SoftlocksCanBeAllowed) {
  folder.write("level.xsb", "######\n#    #\n#@$ .#\n#    #\n######\n");
  EXPECT_EQ(run("keyway check level.xsb").code, 1);
  const Ran allowed = run("keyway check level.xsb --allow softlock --json");
  EXPECT_EQ(allowed.code, 0);
  EXPECT_EQ(allowed.json()["status"], "winnable");
  expect_refusal("keyway check level.xsb --allow anything", "", "`softlock`");
}

TEST_F(OwnRules, ACiGetsEachLevelThatDoesNotPass) {
  folder.write("a.txt", "@.>\n");
  folder.write("b&c,%.txt", "@*>\n");
  folder.write("d.txt", "@.\n.\n");
  const Ran ran = run("GITHUB_ACTIONS=true keyway check a.txt b*.txt d.txt --junit report.xml");
  EXPECT_EQ(ran.code, 2);
  EXPECT_PRED2(has, ran.errors, "::error file=b&c%2C%25.txt,title=b&c%2C%25.txt%3A unsolvable::");
  EXPECT_PRED2(has, ran.errors, "\n::error file=d.txt,");
  EXPECT_FALSE(has(ran.errors, "file=a.txt"));
  const std::string xml = run("cat report.xml").output;
  EXPECT_PRED2(has, xml, R"(tests="3" failures="1" errors="1")");
  EXPECT_PRED2(has, xml, R"(file="b&amp;c,%.txt"><failure type="unsolvable")");
  EXPECT_EQ(run("keyway check a.txt --junit a.txt").code, 2);
  EXPECT_EQ(run("cat a.txt").output, "@.>\n");
}

}  // namespace
}  // namespace keyway
