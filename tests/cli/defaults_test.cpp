// Under default settings, nothing is lost and no pass rests on a doubt.

#include "cli/cli_fixture.hpp"
#include "os/files.hpp"

namespace keyway {
namespace {

/// Works in a copy of tests/cli/defaults.
class Defaults : public Cli {
 protected:
  Defaults() {
    fs::copy(testing::examples() / "../tests/cli/defaults", folder.path(),
             fs::copy_options::recursive);
  }

  void expect_doubt(const std::string& level, std::string_view remedy) {
    for (const std::string_view question :
         {"check", "route", "reach", "repair", "check --strict"}) {
      const Ran ran = run(concat("keyway ", question, " --json ", level));
      EXPECT_EQ(ran.code, 3) << question << ' ' << level;
      EXPECT_EQ(ran.json()["status"], "unknown");
      EXPECT_TRUE(ran.json().contains("assumed"));
      EXPECT_PRED2(has, ran.json()["doubts"].back()["remedy"], remedy);
    }
    const Ran ran = run("keyway check " + level);
    EXPECT_PRED2(has, ran.output, level + ": unknown");
    EXPECT_PRED2(has, ran.output, remedy);
  }

  [[nodiscard]] std::string content(const char* name) const {
    return testing::read_file(folder.path() / name);
  }
};

TEST_F(Defaults, EachDoubtGivesUnknownAndTheLineThatSettlesIt) {
  expect_doubt("optional/m.tmx", "layer = \"Walls 2\"");
  expect_doubt("renamed/m.tmx", "layer = \"walls\"");
  expect_doubt("collision/m.tmx", "tag = \"collision\"");
  expect_doubt("itemtypo/m.tmx", "Red = { spent = true }");
  expect_doubt("twodoors/m.tmx", "needs = {");
  expect_doubt("badproject/m.tmx", "project = ");
  expect_doubt("wide/m.tmx", "covers = \"picture\"");
}

TEST_F(Defaults, WhatInitLeavesOpenIsADoubt) {
  ASSERT_EQ(run("keyway init undecided/m.tmx --output undecided/m.keyway.toml && keyway init "
                "kept/m.tmx --output kept/keyway.toml")
                .code,
            0);
  expect_doubt("undecided/m.tmx", "is = \"rock\"");
  expect_doubt("kept/m.tmx", "small = { spent = true }");
  run("keyway init init-enum.tmx --output init-enum.keyway.toml");
  for (const std::string_view value : {"Start", "Wall", "Exit"}) {
    EXPECT_PRED2(has, content("init-enum.keyway.toml"), concat("property.ty = \"", value));
  }
  EXPECT_EQ(run("keyway check init-enum.tmx").code, 1);
  run("keyway init tiles.csv --output tiles.keyway.toml");
  EXPECT_EQ(run("keyway check tiles.csv --from 1,1 --to 3,1").code, 3);
}

TEST_F(Defaults, FilesAreReadAsTheirFormatsSay) {
  EXPECT_EQ(run("keyway check nested/world1/a.txt --json").json()["status"], "softlock");
  EXPECT_EQ(run("cd nested/world1 && keyway check a.txt --json").json()["rules"], "../keyway.toml");
  EXPECT_EQ(run("keyway check oblique --json").json()["status"], "unsolvable");
  EXPECT_EQ(run("keyway route empty-row.sok --json").json()["steps"], 1);
  EXPECT_EQ(run("keyway route typo.sok --lurd").output, "R\n\n");
  const Ran typo = run("keyway check typo.sok --json");
  EXPECT_EQ(typo.code, 2);
  EXPECT_EQ(typo.json()["status"], "ok");
  EXPECT_PRED2(has, typo.errors, "typo.sok:6:6: 'x'");
}

TEST_F(Defaults, AScenarioIsAnsweredOnlyOnItsOwnMap) {
  EXPECT_EQ(run("keyway route moving-ai/w.map --scenario moving-ai/w.scen").output, "2\n");
  EXPECT_EQ(run("keyway route moving-ai/w.map --from 0,0 --to 2,0 --json").json()["steps"], 2);
  const Ran two = run("keyway route moving-ai/a.map --scenario moving-ai/two.scen");
  EXPECT_EQ(two.output, "3\nunknown\n");
  EXPECT_EQ(two.code, 3);
  EXPECT_PRED2(has, two.errors, "two.scen:3:1: this query is for the map `b.map`");
  EXPECT_EQ(run("keyway route moving-ai/a.map --scenario moving-ai/scaled.scen").code, 3);
}

TEST_F(Defaults, AFolderNamesWhatItSkipsThatCouldBeALevel) {
  for (const char* name : {"f/a.txt", "f/b.lvl", "f/.old/c.txt", "f/todo.txt"})
    folder.write(name, "@.>");
  folder.write("f/d.csv", "1,2");
  folder.write("f/README.txt", "Some levels.\nRun them.\n");
  folder.write("f/main.c", "int main() {}\n");
  const Ran ran = run("keyway check f");
  EXPECT_EQ(ran.code, 0);
  for (const char* name : {"b.lvl", "c.txt", "todo.txt", "d.csv"})
    EXPECT_PRED2(has, ran.errors, name);
  EXPECT_EQ(std::ranges::count(ran.errors, '\n'), 4) << ran.errors;
}

TEST_F(Defaults, NoOutputReplacesAnInputOrAnotherOutput) {
  const std::string rules = content("nested/keyway.toml");
  for (const char* command : {"keyway repair nested/a.txt --write nested/../nested/keyway.toml",
                              "keyway repair nested/a.txt --write x.svg --output ./x.svg",
                              "keyway init nested/a.txt --output nested/keyway.toml",
                              "keyway init nested/a.txt --output nested/a.txt"}) {
    EXPECT_EQ(run(command).code, 2) << command;
  }
  EXPECT_EQ(content("nested/keyway.toml"), rules);
  EXPECT_EQ(content("nested/a.txt"), content("nested/world1/a.txt"));
  EXPECT_FALSE(fs::exists(folder.path() / "x.svg"));
}

TEST_F(Defaults, NoInputIsReplacedThroughLinks) {
  const std::string map = content("badproject/m.tmx");
  for (const std::string_view file : {"m.tmx", "m.keyway.toml", "game.tiled-project"}) {
    for (const std::string_view link : {"ln -sf ", "ln -f "}) {
      expect_refusal(concat("cd badproject && rm -f x.svg && ", link, file,
                            " x.svg && keyway check m.tmx --output x.svg"),
                     "", "would replace");
    }
  }
  expect_refusal("cp nested/a.txt in.svg && keyway check - --output in.svg <in.svg", "",
                 "would replace");
  expect_refusal("ln -s new.txt y.svg && keyway repair nested/a.txt --write new.txt --output y.svg",
                 "", "would replace");
  EXPECT_EQ(content("badproject/m.tmx"), map);
}

TEST_F(Defaults, AnUnfinishedRepairIsNotCalledNone) {
  const Ran ran = run("keyway repair nested/a.txt --timeout 0 --write b.txt");
  EXPECT_EQ(ran.code, 3);
  EXPECT_PRED2(has, ran.errors, "not written: the search stopped");
}

TEST(InputFile, ASignalFromAShortenedFileBecomesAnError) {
  testing::ScratchFolder folder;
  const fs::path path = folder.write("big.in", std::string(1 << 20, '0'));
  const auto read_after_shortening = [&] {
    const os::InputFile file(path);
    fs::resize_file(path, 0);
    std::exit(file.bytes().back());
  };
  EXPECT_EXIT(read_after_shortening(), ::testing::ExitedWithCode(2),
              "big.in: the file was shortened");
}

}  // namespace
}  // namespace keyway
