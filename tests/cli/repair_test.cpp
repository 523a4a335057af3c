#include "cli/cli_fixture.hpp"

namespace keyway {
namespace {

constexpr std::string_view small_keys =
    "[items]\nsmall = { spent = true }\n[[legend]]\nchar = \"門\"\nis = \"door\"\nitem = "
    "\"small\"\n";
constexpr std::string_view rule_for_key =
    "[[legend]]\nchar = \"🗝\"\nis = \"item\"\nitem = \"small\"\n";

TEST_F(Cli, RepairAnswersWithEachStatus) {
  const Ran repaired = run("keyway repair - --json", "@..A.a>\n");
  EXPECT_EQ(repaired.code, 0);
  EXPECT_EQ(repaired.json()["status"], "repaired");
  EXPECT_EQ(repaired.json()["edits"], 1);
  EXPECT_EQ(repaired.json()["repairs"][0]["edits"],
            Json::parse(R"([{"what":"add-item","at":[1,0],"item":"a","also":[[2,0]]}])"));
  EXPECT_EQ(run("keyway repair - --json", "@>\n").json()["status"], "ok");
  EXPECT_EQ(run("keyway repair -", "@***>\n").code, 1);
  EXPECT_EQ(run("keyway repair - --edits 3", "@***>\n").code, 0);
  EXPECT_EQ(run("keyway repair - --only add-item,remove", "@*>\n").code, 1);
  EXPECT_EQ(run("keyway repair - --timeout 0", "@*>\n").code, 3);
  expect_refusal("keyway repair - --only dig,fill", "@*>\n", "`fill` is not one of add-item");
  expect_refusal("keyway repair -", "@.\n", "there is no goal");
}

TEST_F(Cli, RepairIsMarkedInEveryOutputAndAFaultyCheckPointsToIt) {
  EXPECT_PRED2(has, run("keyway repair - --output r.svg", "@*>\n").output, "✚");
  EXPECT_PRED2(has, testing::read_file(folder.path() / "r.svg"), ">R1<");
  EXPECT_PRED2(has, run("keyway repair - --output r.html; cat r.html", "@*>\n").output, "R1");
  EXPECT_PRED2(has, run("keyway check -", "@*>\n").output, "keyway repair");
  EXPECT_FALSE(has(run("keyway check -", "@>\n").output, "keyway repair"));
}

TEST_F(Cli, RepairWritesOnlyTheEditedCell) {
  folder.write("keyway.toml", concat(small_keys, rule_for_key));
  const std::string level = "; two doors\r\n\r\n  @🗝\uFE0F門.門>\r\n; the end";
  folder.write("level.txt", level);
  EXPECT_EQ(run("keyway repair level.txt --write new.txt && keyway check new.txt").code, 0);
  EXPECT_EQ(testing::read_file(folder.path() / "new.txt"),
            "; two doors\r\n\r\n  @🗝\uFE0F門🗝門>\r\n; the end");
  expect_refusal("keyway repair level.txt --write ./level.txt", "", "would replace");
  expect_refusal("keyway repair level.txt --write keyway.toml", "", "would replace");
  expect_refusal("keyway repair - --write new.txt", "@*>\n", "needs a text level in a file");
  EXPECT_EQ(testing::read_file(folder.path() / "level.txt"), level);
}

TEST_F(Cli, RepairSaysWhatTheRulesLack) {
  folder.write("keyway.toml", small_keys);
  folder.write("level.txt", "@.門>\n");
  const Ran no_key = run("keyway repair level.txt --write new.txt");
  EXPECT_EQ(no_key.code, 2);
  EXPECT_PRED2(has, no_key.errors, "is = \"item\"\n  item = \"small\"");

  folder.write("keyway.toml", "[[link]]\nfrom = [1, 0]\nto = [0, 0]\nforced = true\n");
  folder.write("level.txt", "@.>\n");
  const Ran link = run("keyway repair level.txt --write new.txt");
  EXPECT_EQ(link.code, 2);
  EXPECT_PRED2(has, link.errors, "edit the link in keyway.toml");
  EXPECT_FALSE(fs::exists(folder.path() / "new.txt"));
}

}  // namespace
}  // namespace keyway
