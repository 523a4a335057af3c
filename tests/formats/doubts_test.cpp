// What could change an answer is a doubt, and what could not is at most a warning.

#include <gtest/gtest.h>

#include "formats/loading.hpp"
#include "formats/tiled_maps.hpp"
#include "keyway/keyway.hpp"

namespace keyway::testing::tiled {
namespace {

/// A map whose layer of this name has one plain tile, under these rules.
std::string plain_layer_doubts(const std::string& name, const std::string& rules) {
  return doubts_of(load(with_rules(tmx(2, 1, replaced(layer("1,0"), "Ground", name)),
                                   concat("legend = [", rules, ']'))));
}

TEST(Doubts, ARuleThatMayHaveLostItsLayer) {
  for (const char* name : {"walls", "Walls 2", "Stuff", "Tile Layer 1"}) {
    for (const char* more : {"}", ", optional = true }", "}, { layer = '*', is = 'floor' }"}) {
      const std::string rules = "{ layer = 'Walls', is = 'rock'" + std::string(more);
      EXPECT_TRUE(says(plain_layer_doubts(name, rules), concat("layer = \"", std::string(name))));
      EXPECT_EQ(plain_layer_doubts(
                    name, concat("{ layer = '", std::string(name), "', is = 'floor' }, ", rules)),
                "");
    }
  }
  EXPECT_NE(plain_layer_doubts("Ground", "{ tileset = 'old', tile = 0, is = 'rock' }"), "");
  EXPECT_NE(plain_layer_doubts("Ground", "{ property.solid = true, is = 'rock' }"), "");
  EXPECT_NE(plain_layer_doubts("Ground",
                               "{ layer = 'Floor', empty = true, is = 'rock', optional = true }"),
            "");
  EXPECT_NE(plain_layer_doubts("Collision", ""), "");
}

TEST(Doubts, ADecorativeLayerOrAnIdleRuleIsNone) {
  EXPECT_EQ(plain_layer_doubts("Decor", "{ layer = 'Walls', is = 'rock' }"), "");
  EXPECT_EQ(plain_layer_doubts("Ground", "{ layer = 'Lava', is = 'hazard', optional = true }"), "");
  EXPECT_EQ(plain_layer_doubts("Stuff", "{ class = 'Coin', is = 'loot' }"), "");
  EXPECT_EQ(plain_layer_doubts("Stuff", ""), "");
}

TEST(Doubts, AClassThatACatchAllRuleTakesByASlip) {
  const auto with = [](const std::string& name) {
    return doubts_of(load(with_rules(
        tmx(1, 1, objects("<object type='" + name + "'/>")),
        "legend = [{ class = 'Spikes', is = 'hazard' }, { class = '*', is = 'ignore' }]")));
  };
  EXPECT_TRUE(says(with("spike"), "class = \"spike\" is taken for floor"));
  EXPECT_EQ(with("Torch"), "");
}

TEST(Doubts, StayWithTheMapsOfAWorldThatHaveThem) {
  const auto map = [](const std::string& name) {
    return tmx(2, 1, replaced(layer("1,0"), "Ground", name));
  };
  const std::vector<LoadedLevel> levels =
      load_all({{"w.world", R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 80}]})"},
                {"a.tmx", map("Blocks")},
                {"b.tmx", map("Bricks")},
                {"keyway.toml", rule("layer = 'Blocks'\nis = 'rock'")}});
  EXPECT_EQ(doubts_of(levels.at(0)), "");
  EXPECT_TRUE(says(doubts_of(levels.at(1)), "matches nothing in `b`"));
}

TEST(Doubts, AnEntryThatMissesItsKindOrFlag) {
  const std::string keys =
      "letters = false\nlegend = [{ char = 'k', is = 'item', item = '{char}' }, { char = 'D', is = "
      "'door', item = 'k' }]\n";
  EXPECT_TRUE(says(doubts_of(text("@kDD>", keys + "items.small = { spent = true }")),
                   "k = { spent = true }"));
  EXPECT_EQ(doubts_of(text("@kD>", keys + "items.small = { spent = true }")), "");
  EXPECT_EQ(doubts_of(text("@kDD>", keys + "items = { small = { spent = true }, k = {} }")), "");
  EXPECT_NE(doubts_of(text("@kDD>", keys + "items = { '*' = {}, k = { spent = true } }")), "");
  EXPECT_EQ(doubts_of(text(
                "@kDD>", keys + "items = { '*' = { spent = 'undecided' }, k = { spent = true } }")),
            "");
  EXPECT_TRUE(
      says(doubts_of(text(
               "@G>",
               "legend = [{ char = 'G', is = 'gate', flag = 'red' }]\nflags.Red = { on = true }")),
           "red = { on = true }"));
}

TEST(Doubts, ACommentThatCouldBeARow) {
  EXPECT_TRUE(says(doubts_of(text("@..\n;**\n*.>", "")),
                   "level.txt:2:1: this line is taken for a comment"));
  EXPECT_EQ(doubts_of(text("; a\n;ab\n@..\n;***\n*.>", "")), "");
  const LoadedLevel ruled = text("; note\n@..\n;;.\n..>", rule("char = ';'\nis = 'rock'"));
  EXPECT_EQ(drawn(ruled) + doubts_of(ruled), "@..\n**.\n..>\n");
}

TEST(RulesFile, TheNearestOneAboveApplies) {
  const File level{"game/w/1/a.txt", "@$"};
  const File top{"keyway.toml", "collect = 'loot'"};
  EXPECT_EQ(load({level, top}).rules_file, "keyway.toml");
  EXPECT_EQ(load({level, top, {"game/keyway.toml", ""}, {"other/keyway.toml", ""}}).rules_file,
            "game/keyway.toml");
}

TEST(Csv, ReadsWhatTiledLdtkAndSpreadsheetsExport) {
  const File rules{"keyway.toml",
                   "legend = [{ tile = 10, is = 'rock' }, { value = 2, is = 'oneway', direction = "
                   "'east' }, { tile = 0, is = 'start' }]"};
  for (const char* grid : {"10,2,-2147483646\n0,-1,10\n", "10,2,2147483650,\r\n0,-1,10,",
                           "\"10\"; 2; -2147483646\n0;-1;10\n\n"}) {
    EXPECT_EQ(drawn(load({{"a.csv", grid}, rules})), "*EW\n@.*\n");
  }
  EXPECT_TRUE(says(failure({{"a.csv", "10,7"}, rules}), "tile = 7: 1 cell, at 1,0"));
  EXPECT_TRUE(says(failure({{"a.csv", "10,2\n10"}, rules}), "a.csv:2:1: this row has 1 cell"));
  EXPECT_TRUE(says(failure({{"a.csv", "10,,2"}, rules}), "a.csv:1:4: an empty field"));
}

TEST(MovingAi, WaterIsCrossedButNotEnteredFromLand) {
  const LoadedLevel map = load({{"a.map", "type octile\nheight 2\nwidth 3\nmap\nW.W\nWWW\n"}});
  const auto route = [&](Point from, Point to) {
    const Query query{.from = from, .to = to};
    return Solver().route(level_for(map, query), query);
  };
  EXPECT_EQ(route({0, 0}, {2, 0}).steps, 4);
  EXPECT_EQ(route({1, 0}, {2, 0}).status, Status::impossible);
  EXPECT_EQ(route({0, 0}, {1, 0}).status, Status::unknown);
}

TEST(TiledWorld, ObliqueMapsArePlacedAlongTheirSkew) {
  const std::string map = tmx(2, 2, "", R"(orientation="oblique" skewx="4")");
  const LoadedLevel loaded = load(
      {{"w.world", R"({"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 8, "y": 16}]})"},
       {"a.tmx", map},
       {"b.tmx", map},
       {"keyway.toml", ""}});
  EXPECT_EQ(drawn(loaded) + doubts_of(loaded), "..\n..\n..\n..\n");
}

}  // namespace
}  // namespace keyway::testing::tiled
