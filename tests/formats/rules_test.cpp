#include "formats/common/traits.hpp"
#include "formats/load/load.hpp"
#include "keyway/keyway.hpp"
#include "loading.hpp"
#include "support/files.hpp"

namespace keyway::testing {
namespace {

constexpr const char* every_setting = R"(version = 1
start = [0, 1]
to = [4, 1]
collect = "loot"

[items]
small = { spent = true, held = 1 }
break = { held = 2 }

[[legend]]
char = "k"
is = "item"
item = "small"
count = 2
touch = true

[[legend]]
char = "D"
is = "door"
item = "small"
join = true

[[legend]]
char = "→"
is = "oneway"
direction = "east"

[[link]]
from = [0, 0]
to = [4, 0]
both = true
)";

TEST(TextLevel, NeedsNoRulesFile) {
  const LoadedLevel loaded = load({{"level.txt", "; a note\n@a#*\n$A.>\n"}});
  EXPECT_EQ(drawn(loaded), "@k#*\n$D.>\n");
  EXPECT_EQ(loaded.file, "level.txt");
  EXPECT_EQ(loaded.rules_file, "");
}

TEST(Rules, EverySettingReachesTheLevelAndTheQuery) {
  const LoadedLevel loaded = text(".kD→$\n..D#.\n", every_setting);
  EXPECT_EQ(drawn(loaded), ".kDE$\n..D#.\n");
  EXPECT_EQ(items_of(loaded), "1,0 2 small");
  EXPECT_EQ(loaded.level.items()[0].pickup, Pickup::touch);
  EXPECT_EQ(doors_of(loaded), "2,0 1 small #0; 2,1 1 small #0");
  EXPECT_EQ(links_of(loaded), "0,0>4,0; 4,0>0,0");
  EXPECT_TRUE(loaded.level.kinds()[1].spent);
  EXPECT_EQ(std::get<Point>(loaded.query.from), (Point{0, 1}));
  EXPECT_EQ(loaded.query.to, (Point{4, 1}));
  EXPECT_EQ(loaded.query.collect, Collect::loot);
  EXPECT_EQ(loaded.query.breaks, 2);
  ASSERT_EQ(loaded.query.held.size(), 1U);
  EXPECT_EQ(loaded.query.held[0].kind, "small");
  EXPECT_EQ(loaded.warnings, std::vector<std::string>{});
}

TEST(Rules, ReadAlikeHoweverTheyWereSaved) {
  const std::string level = ".kD→$\n..D#.\n";
  const auto expect_alike = [&](auto save) {
    const LoadedLevel loaded = text(save(level), save(every_setting));
    EXPECT_EQ(drawn(loaded), ".kDE$\n..D#.\n");
    EXPECT_EQ(loaded.query.breaks, 2);
  };
  expect_alike([](const std::string& clean) { return "\xEF\xBB\xBF" + with_crlf(clean); });
  expect_alike([](const std::string& clean) { return as_utf16(with_crlf(clean), false); });
  expect_alike([](const std::string& clean) { return as_utf16(clean, true); });
  expect_alike([](const std::string& clean) { return replaced(clean, "\n", "\r"); });
  expect_alike([](const std::string& clean) { return "\n" + replaced(clean, "\n", " \n\t"); });
}

TEST(Rules, TheFlagBeatsTheLevelsOwnFileWhichBeatsTheFolders) {
  std::vector<File> files{{"a/one.txt", "@.."}, {"a/keyway.toml", "to = [0, 0]"}};
  EXPECT_EQ(load(files).rules_file, "a/keyway.toml");
  files.push_back({"a/one.keyway.toml", "to = [1, 0]"});
  EXPECT_EQ(load(files).query.to, (Point{1, 0}));
  files.push_back({"other.toml", "to = [2, 0]"});
  EXPECT_EQ(load(files, {.rules = "other.toml"}).query.to, (Point{2, 0}));
}

TEST(Rules, PathsAndNamesMayBeInAnyScript) {
  ScratchFolder folder;
  folder.write(u8"던전/уровень.keyway.toml", "[items]\n\"열쇠\" = { spent = true }\n" +
                                                 rule("char = '鍵'\nis = 'item'\nitem = '열쇠'"));
  const LoadedLevel loaded = load_levels(folder.write(u8"던전/уровень.txt", "@鍵>")).front();
  EXPECT_EQ(items_of(loaded), "1,0 1 열쇠");
  EXPECT_TRUE(loaded.level.kinds()[1].spent);
  EXPECT_TRUE(says(loaded.rules_file, "던전/уровень.keyway.toml"));
}

TEST(Rules, ALegendTurnsLettersOffUnlessAskedNotTo) {
  const std::string legend = rule("char = 'w'\nis = 'rock'");
  EXPECT_TRUE(says(text_failure("@w\n.a", legend), "level.txt:2:2: unknown character 'a'"));
  EXPECT_TRUE(says(text_failure("@w\n.a", legend), "letters = true"));
  EXPECT_EQ(drawn(text("@w\nAa", "letters = true\n" + legend)), "@*\nDk\n");
  EXPECT_EQ(drawn(text("@aA", "[items]\na = { spent = true }")), "@kD\n");
}

TEST(Rules, TheFirstRuleWinsAndTheDefaultLegendComesLast) {
  const std::string rules = rule("char = '#1'\nis = 'rock'") + rule("char = '12*'\nis = 'wall'");
  EXPECT_EQ(drawn(text("#12*$", rules)), "**##$\n");
}

TEST(Rules, OneCharacterMayHaveSeveralRoles) {
  const LoadedLevel loaded =
      text("@!g", rule("char = '!'\nis = ['rock', 'item']\nitem = 'x'") +
                      rule("char = 'g'\nis = ['door', 'exit']\nitem = 'x'\ncount = 3"));
  EXPECT_EQ(loaded.level.terrain({1, 0}), Terrain::rock);
  EXPECT_EQ(items_of(loaded), "1,0 1 x");
  EXPECT_EQ(doors_of(loaded), "2,0 3 x #0");
  EXPECT_EQ(loaded.level.exits().size(), 1U);
}

TEST(Rules, OnlyCellsOfOneJoiningRuleThatShareASideAreOneDoor) {
  const std::string door = "is = 'door'\nitem = 'k'\n";
  const LoadedLevel loaded = text(
      "1.1233\n"
      "111.1.\n",
      rule(door + "char = '1'\njoin = true") + rule(door + "char = '2'\njoin = true") +
          rule(door + "char = '3'"));
  std::string ids;
  for (const Door& cell : loaded.level.doors()) ids += std::to_string(cell.id);
  EXPECT_EQ(ids, "001230004");
}

TEST(Rules, LinkCellsOfOneCharacterMeet) {
  EXPECT_EQ(links_of(text("12.21", rule("char = '12'\nis = 'link'"))),
            "0,0>4,0; 1,0>3,0; 3,0>1,0; 4,0>0,0");
  EXPECT_EQ(links_of(text("..1", rule("char = '1'\nis = 'link'\nto = [0, 0]"))), "2,0>0,0");
}

TEST(Rules, WhatLooksLikeOneCellIsNeverReadAsTwo) {
  const std::string key = rule("char = '\U0001F5DD\uFE0F'\nis = 'item'\nitem = 'k'");
  const Level level = text("@\U0001F5DD\uFE0F>\n.\U0001F5DD.", key).level;
  EXPECT_EQ(level.bounds().width, 3);
  EXPECT_EQ(level.items().size(), 2U);
  EXPECT_TRUE(says(text_failure("@e\u0301>", rule("char = 'e\u0301'\nis = 'loot'")),
                   "(U+0301) is part of the character before it"));
}

TEST(Rules, ASpaceWithARoleKeepsIndentation) {
  EXPECT_EQ(drawn(text("\n  @.\n.$\n", rule("char = ' '\nis = 'rock'"))), "**@.\n.$**\n");
}

TEST(Rules, AStartOffTheGridIsLeftForAFlagToOverride) {
  EXPECT_EQ(std::get<Point>(text("@>", "start = [9, -9]").query.from), (Point{9, -9}));
  EXPECT_TRUE(
      says(text("@*>", "start = [1, 0]").warnings.at(0), "toml:1:1: the start 1,0 is in rock"));
  EXPECT_TRUE(
      says(text("@>", "\nto = [2, 0]").warnings.at(0), "toml:2:1: the goal 2,0 is off the grid"));
  EXPECT_TRUE(std::holds_alternative<Outside>(text("@>", "start = 'outside'").query.from));
}

TEST(Rules, ErrorsGiveTheLineAndTheNearestValidName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\ncolect = 'loot'", "2:1: unknown key `colect`; did you mean `collect`?"},
      {"collect = 'lot'", "1:1: unknown `collect` `lot`; did you mean `loot`?"},
      {"version = 2\nnew = 1", "1:1: this file is for rules version 2"},
      {"minimize = 'breaks'", "the flag --minimize"},
      {rule("char = 'x'\nis = 'oneway'\ndirection = 'right'"), "did you mean `east`?"},
      {"start = 'outsde'", "did you mean `outside`?"},
      {"start = [1]", "`start` must be a cell such as [3, 4]"},
      {"to = [1, 2.5]", "1:10: `to` must be a whole number, not 2.5"},
      {"to = 'Rifle'", "1:1: `Rifle` is not a cell"},
      {"collect = loot", "text goes in \"quotes\""},
      {"collect = “loot”", "use straight quotes"},
      {"letters =\u00A0true", "retype it as a plain space"},
      {"[items]\nключ = { spent = true }", "2:1: 'к' (U+043A) cannot stand here; put it in"},
      {"letters = 'yes'", "`letters` must be true or false"},
      {"[items]\na = { spend = true }",
       "2:7: unknown key `spend` for the item `a`; did you mean `spent`?"},
      {"[items]\nA = { spent = true }", "2:1: no item or door has the kind `A`; did you mean `a`?"},
      {"[items]\nbreak = { spent = false }", "breaks are always spent"},
      {"[items]\nbreak = { held = -1 }", "`held` must be a whole number from 0"},
      {"[items]\ncollect = 'keys'", "move `collect` above the first [section]"},
      {"[legend]\nchar = 'x'", "[[legend]], in double brackets"},
      {rule("char = 'x'\nis = 'dor'"), "3:1: unknown role `dor`; did you mean `door`?"},
      {rule("chr = 'x'\nis = 'rock'"),
       "2:1: unknown key `chr` in [[legend]]; did you mean `char`?"},
      {rule("char = 'x'\nis = 'rock'\nstart = [0, 0]"), "move it above the first [section]"},
      {rule("char = 'x'"), "1:1: this rule needs `is`"},
      {rule("is = 'rock'"), "this rule selects nothing"},
      {rule("char = ''\nis = 'rock'"), "`char` cannot be empty"},
      {rule("char = 'x'\nis = 'item'"), "an item needs `item`"},
      {rule("char = 'x'\nis = 'door'"), "a door needs `item`"},
      {rule("char = 'x'\nis = 'door'\nitem = 'break'"), "breaks do not open doors"},
      {rule("char = 'x'\nis = 'item'\nitem = 'k'\ncount = 0"),
       "5:1: `count` must be a whole number from 1"},
      {rule("char = 'x'\nis = 'loot'\nitem = 'k'"), "`item` is only for `item`, `lever` or `door`"},
      {rule("char = 'x'\nis = ['rock', 'wall']"), "only one of floor, rock, wall and door"},
      {rule("char = 'x'\nis = 'oneway'"), "a oneway needs `direction`"},
      {rule("char = 'x'\nis = 'oneway'\ndirection = 'est'"), "did you mean `east`?"},
      {"[[link]]\nfrom = [0, 0]", "1:1: `to` is missing"},
      {"[[link]]\nfrom = [0, 0]\nto = [2, 0]", "3:1: 2,0 is off the grid"},
      {"\"\\u001b[2J\" = 1", "unknown key `\\x1b[2J`"},
      {"a = " + repeated("[", 100000), "limit of 64 levels of nesting"},
      {repeated("a.", 100000) + "a = 1", "limit of 64 levels of nesting"}};
  for (const auto& [rules, expected] : cases) {
    const std::string message = text_failure("@>", rules);
    EXPECT_TRUE(message.starts_with("level.keyway.toml:")) << message;
    EXPECT_TRUE(says(message, expected));
  }
}

TEST(Rules, WhatMatchesNothingIsAWarningButNotInAFoldersSharedFile) {
  const std::string unused = rule("char = 'x'\nis = 'rock'");
  ASSERT_EQ(text("@>", unused).warnings.size(), 1U);
  EXPECT_TRUE(says(text("@>", unused).warnings[0], "toml:1:1: this rule matches nothing"));
  EXPECT_TRUE(text("@>", unused + "optional = true").warnings.empty());
  EXPECT_TRUE(load({{"a.txt", "@>"}, {"keyway.toml", unused}}).warnings.empty());
  EXPECT_TRUE(says(text("@>", "[items]\nlamp = { held = 1 }").warnings.at(0), "`lamp`"));
}

TEST(Rules, TheLimitOnKindsIsExact) {
  const auto with_kinds = [](int kinds) {
    std::string row;
    for (int code = 0x4E00; code < 0x4E00 + kinds; ++code) {
      row += {static_cast<char>(0xE0 | code >> 12), static_cast<char>(0x80 | (code >> 6 & 63)),
              static_cast<char>(0x80 | (code & 63))};
    }
    return text_failure(row, rule("char = '" + row + "'\nis = 'item'\nitem = '{char}'"));
  };
  EXPECT_EQ(with_kinds(4096), "it loads");
  EXPECT_TRUE(says(with_kinds(4097), "limit of 4096 item kinds"));
}

TEST(Pattern, MatchesGlobsAndRangesAndCapturesStars) {
  const auto captured = [](std::string_view pattern, std::string_view name) -> std::string {
    std::vector<std::string> captures;
    if (!formats::matches(pattern, name, captures)) return "no";
    std::string all = "yes";
    for (const std::string& capture : captures) all += ' ' + capture;
    return all;
  };
  EXPECT_EQ(captured("door_*_*", "door_a_top_left"), "yes a top_left");
  EXPECT_EQ(captured("*ab", "aabab"), "yes aab");
  EXPECT_EQ(captured("Crate?", "Crate문"), "yes");
  EXPECT_EQ(captured("Crate?", "Crate"), "no");
  EXPECT_EQ(captured("*", ""), "no");
  EXPECT_EQ(captured("", ""), "yes");
  EXPECT_EQ(captured("3..12", "12"), "yes");
  EXPECT_EQ(captured("3..12", "13"), "no");
  for (const char* name : {"a*b", "a?", "a\\", "1..2"}) {
    EXPECT_EQ(captured(formats::exact_pattern(name), name), "yes");
  }
  EXPECT_EQ(captured(formats::exact_pattern("a*b"), "axb"), "no");
}

constexpr const char* moving_ai = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

TEST(MovingAi, GroundAndSwampAreFloorAndTheRestIsRock) {
  EXPECT_EQ(drawn(load({{"a.map", moving_ai}})), "...*\n***.\n");
  EXPECT_EQ(drawn(load({{"pasted.txt", as_utf16(with_crlf(moving_ai), false)}})), "...*\n***.\n");
  EXPECT_EQ(drawn(load({{"a.map", moving_ai}, {"keyway.toml", rule("char = 'T'\nis = 'wall'")}})),
            "...*\n*#*.\n");
}

TEST(MovingAi, BrokenMapsNameTheLineAndTheCause) {
  const auto broken = [](std::string_view old_text, std::string_view new_text) {
    return failure({{"a.map", replaced(moving_ai, old_text, new_text)}});
  };
  EXPECT_TRUE(says(broken("OTW.", "OT"), "a.map:6:3: this row has 2 cells, but the width is 4"));
  EXPECT_TRUE(says(broken("OTW.", "OT→."), "a.map:6:3: unknown character '→'"));
  EXPECT_TRUE(says(broken("height 2", "height 1"), "a.map:6:1: the map has more rows"));
  EXPECT_TRUE(says(broken("height 2", "height 4000000"), "a.map:7:1: the map ends after 2 rows"));
  EXPECT_TRUE(says(broken("height 2", "height 0"), "a.map:2:8: the height must be"));
  EXPECT_TRUE(says(broken("2\nwidth 4", "99999\nwidth 99999"), "limit of 2^28 cells"));
  EXPECT_TRUE(says(broken("height 2", "height 99999999999999999999"), "limit of 2^28 cells"));
  EXPECT_TRUE(says(broken("map\n", ""), "a.map:4:1: a Moving AI map begins with"));
}

TEST(LevelFiles, LeaveOutWhatIsPlainlyNotALevel) {
  ScratchFolder folder;
  for (const char* name :
       {"b.txt", "a/z.TMX", "a/y.ldtk", "c.map", "c.map.scen", "keyway.toml", "LICENSE.txt",
        "LICENSE-MIT.txt", "noticeboard.txt", "a/set.tsx", "a/y/0.ldtkl", "a/y/backups/1/y.ldtk",
        ".git/x.txt", "._b.txt", "package.json", "game.js.map"}) {
    folder.write(name, "{}");
  }
  folder.write("map.json", R"({"tilewidth": 8, "layers": [)");
  folder.write("cut.json", R"({"tiledversion": "1.10", "layers": [{"da)");
  folder.write("set.json", R"({"tilewidth": 8, "type": "tileset"})");
  std::string names;
  for (const auto& file : formats::level_files_in(folder.path()).levels) {
    names += file.lexically_relative(folder.path()).generic_string() + ' ';
  }
  EXPECT_EQ(names, "a/y.ldtk a/z.TMX b.txt c.map cut.json map.json noticeboard.txt ");
}

}  // namespace
}  // namespace keyway::testing
