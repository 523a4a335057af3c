// What `init` guesses, and what it leaves undecided.

#include "base/concat.hpp"
#include "keyway/keyway.hpp"
#include "loading.hpp"

namespace keyway::testing {
namespace {

LoadedLevel with_starter(const std::string& name, const std::string& level) {
  return load({{name, level}, {"keyway.toml", starter({{name, level}})}});
}

/// A Tiled map of one row, with an object for each cell. Each is a class, then any properties.
LoadedLevel guessed_row(const std::vector<std::pair<std::string, std::string>>& objects,
                        std::string_view layer = "Things") {
  std::string map =
      detail::concat("<map width='", objects.size(),
                     "' height='1' tilewidth='1' tileheight='1'><objectgroup name='", layer, "'>");
  for (std::size_t x = 0; x < objects.size(); ++x) {
    map += detail::concat("<object id='", x + 1, "' x='", x, "' y='0' width='1' height='1' type='",
                          objects[x].first, "'><properties>", objects[x].second,
                          "</properties></object>");
  }
  return with_starter("a.tmx", map + "</objectgroup></map>");
}

std::string valued(std::string_view name, std::string_view value) {
  return detail::concat("<property name='", name, "' value='", value, "'/>");
}
std::string pointing(std::string_view name, int id) {
  return detail::concat("<property name='", name, "' type='object' value='", id, "'/>");
}

TEST(Starter, WhatItCannotGuessIsADoubtUntilItIsDecided) {
  const std::string level = "wwwww\nwA→\"w\nw.\\$w\nwwwww\n";
  const std::string rules = starter({{"level.txt", level}});
  EXPECT_EQ(drawn(text(level, rules)), "*****\n*.E.*\n*..$*\n*****\n");
  EXPECT_EQ(text(level, rules).level.doubts().size(), 3U);
  EXPECT_TRUE(says(doubts_of(text(level, rules)), "this rule is undecided, so 'A'"));
  EXPECT_EQ(remarks_of(text(level, replaced(rules, "\"undecided\"", "\"floor\""))), "");
  EXPECT_TRUE(says(doubts_of(guessed_row({{"Gizmo", ""}})), "undecided"));
  EXPECT_TRUE(says(doubts_of(guessed_row({{"", ""}}, "Stuff")), "undecided"));
  EXPECT_EQ(drawn(guessed_row({{"", ""}}, "Boundary_Objects")), "*\n");
}

TEST(Starter, PlainTilesAreUndecidedWhileNothingIsSolid) {
  const auto map = [](std::string_view second_layer) {
    return detail::concat(
        "<map width='2' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' name='s'/>"
        "<layer name='Ground'><data encoding='csv'>1,2</data></layer><layer name='",
        second_layer, "'><data encoding='csv'>0,3</data></layer></map>");
  };
  EXPECT_EQ(with_starter("a.tmx", map("Decor")).level.doubts().size(), 2U);
  EXPECT_EQ(remarks_of(with_starter("a.tmx", map("Walls"))), "");
}

TEST(Starter, LettersAreKeysAndDoorsOnlyWhereTheyLookIt) {
  EXPECT_EQ(drawn(with_starter("a.txt", "@abA>")), "@kkD>\n");
  EXPECT_EQ(steps(with_starter("a.txt", "; a is the small key for A\n@aA>")), 3);
  EXPECT_EQ(steps(with_starter("a.txt", "; k = key, D = a door that needs the key\n@kD>")), 3);
  for (const char* level : {"@.XX..\n.XXX.>\n", "@xXX..\n.XXX.>\n", "@.X.>", "@aA.X>"}) {
    const LoadedLevel loaded = with_starter("a.txt", level);
    EXPECT_FALSE(loaded.level.find_kind("x")) << level;
    EXPECT_TRUE(says(doubts_of(loaded), "undecided, so 'X'"));
  }
}

TEST(Starter, ReadsATextLevelsCommentsAndSymbols) {
  const LoadedLevel loaded = with_starter(
      "a.txt", "; _ = ice, ~ = water, cost 2.5\n; L: red lever  G is a red gate\n@_~LG⇒📦>\n");
  EXPECT_EQ(fixtures_of(loaded),
            "1,0 ice; 3,0 lever red toggle; 4,0 gate red on; 5,0 conveyor east; 6,0 block");
  EXPECT_EQ(loaded.level.cost({2, 0}), 2.5);
  EXPECT_EQ(remarks_of(loaded), "");
  EXPECT_EQ(with_starter("a.txt", "@1729>").level.cost({2, 0}), 7);
  EXPECT_TRUE(says(doubts_of(with_starter("a.txt", "@0110>")), "undecided"));
}

TEST(Starter, FollowsReferencesBetweenLeversGatesAndKeys) {
  for (const auto& [lever, gate] : {std::pair{pointing("targets", 3), std::string()},
                                    std::pair{std::string(), pointing("lever", 1)}}) {
    const LoadedLevel loaded =
        guessed_row({{"Lever", lever}, {"Player", ""}, {"Door", gate}, {"Exit", ""}});
    EXPECT_EQ(steps(loaded), 3);
    EXPECT_EQ(remarks_of(loaded), "");
  }
  EXPECT_EQ(
      steps(guessed_row({{"Key", ""}, {"Player", ""}, {"Door", pointing("key", 1)}, {"Exit", ""}})),
      4);
}

TEST(Starter, GuessesMechanicsFromAnEditorsNames) {
  const LoadedLevel loaded = guessed_row({{"IcyFloor", ""},
                                          {"IceWall", ""},
                                          {"Spikes", ""},
                                          {"Belt", valued("direction", "left")},
                                          {"Crate", ""},
                                          {"PressurePlate", valued("channel", "one")},
                                          {"Gate", valued("channel", "one")},
                                          {"BlueLever", valued("needs", "battery")},
                                          {"BlueGate", ""},
                                          {"Mud", valued("cost", "4")},
                                          {"Teleporter", pointing("target", 1)}});
  EXPECT_EQ(fixtures_of(loaded),
            "0,0 ice; 2,0 hazard; 3,0 conveyor west; 4,0 block; 5,0 plate one; 6,0 gate one on; "
            "7,0 lever blue toggle 1 battery; 8,0 gate blue on");
  EXPECT_EQ(loaded.level.terrain({1, 0}), Terrain::rock);
  EXPECT_EQ(loaded.level.cost({9, 0}), 4);
  EXPECT_EQ(links_of(loaded), "10,0!0,0");
  EXPECT_EQ(remarks_of(loaded), "");
}

TEST(Starter, LeavesSpendingUndecidedWhereItMatters) {
  EXPECT_EQ(remarks_of(with_starter("a.txt", "@aA.bB>")), "");
  EXPECT_TRUE(says(doubts_of(with_starter("a.txt", "@aAA>")),
                   "in place of this line, write at the top of [items] a = { spent = true }"));
  const std::string rules = starter({{"a.txt", "@aAA>"}});
  EXPECT_EQ(steps(text("@aAA>", replaced(rules, "\"undecided\"", "true"))), -1);
  EXPECT_EQ(remarks_of(text("@aAA>", replaced(rules, "\"undecided\"", "false"))), "");
}

TEST(Starter, MakesNoGuessFromANameThatPointsTwoWays) {
  for (const char* name : {"NEEDS KEY", "door_open", "OpenDoor", "KeyHole", "ExitSign"}) {
    const LoadedLevel loaded = guessed_row({{"Key", ""}, {name, ""}});
    EXPECT_EQ(items_of(loaded) + doors_of(loaded), "0,0 1 key") << name;
    EXPECT_TRUE(says(doubts_of(loaded), "undecided"));
  }
  EXPECT_EQ(doors_of(guessed_row({{"DoorKey", ""}, {"KeyDoor", ""}})), "1,0 1 key #0");
  EXPECT_EQ(doors_of(guessed_row({{"Key", ""}, {"Door", valued("open", "true")}, {"Door", ""}})),
            "2,0 1 key #0");
}

TEST(Starter, GivesEachNumberOfACsvGridARule) {
  const std::string rules = starter({{"a.csv", "1,2,3,4\n10,0,-1,1\n"}});
  for (const char* number : {"0", "1", "4", "10"})
    EXPECT_TRUE(
        says(rules, detail::concat("tile = ", std::string(number), "\nis = \"undecided\"")));
  EXPECT_FALSE(says(rules, "cost ="));
}

}  // namespace
}  // namespace keyway::testing
