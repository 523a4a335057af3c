// Costs, mechanics and their wiring. Each test draws one map, which is saved as each editor would.

#include <algorithm>

#include "object_maps.hpp"

namespace keyway::testing {
namespace {

class EditorMechanics : public ::testing::TestWithParam<std::string> {
 protected:
  /// The walker goes from the first cell to the last.
  static std::vector<File> files(Point size, const std::vector<Thing>& things,
                                 std::string_view legend) {
    return {GetParam() == "Tiled" ? File{"a.tmx", as_tiled(size, things)}
                                  : File{"a.ldtk", as_ldtk(size, things)},
            {"keyway.toml", concat("start = [0, 0]\nto = [", size.x - 1, ',', size.y - 1,
                                   "]\nlegend = [", legend)}};
  }
  static LoadedLevel row(int width, const std::vector<Thing>& things, std::string_view legend,
                         std::string_view more_rules = "") {
    return load(files({width, 1}, things, concat(legend, "]\n", more_rules)));
  }
  static LoadedLevel grid(Point size, const std::vector<Thing>& things, std::string_view legend) {
    return load(files(size, things, concat(legend, ']')));
  }
};

INSTANTIATE_TEST_SUITE_P(Both, EditorMechanics, ::testing::Values("Tiled", "Ldtk"),
                         [](const auto& each) { return each.param; });

constexpr std::string_view door_rule = "{ class = 'Door', is = 'door', item = '{key}' },";
constexpr std::string_view levers_open_gates =
    "{ class = 'Lever', is = 'lever', opens = '{to}' }, { class = 'Gate', is = 'gate' },";

TEST_P(EditorMechanics, AGamesOwnRuleTakesItsNumbersFromEachThing) {
  const auto fought = [&](const std::string& first, const std::string& second) {
    return steps(row(
        4,
        {{"Mob", {1, 0, 1, 1}, {{"damage", first}}}, {"Mob", {2, 0, 1, 1}, {{"damage", second}}}},
        "{ class = 'Mob', is = 'floor', enter = { do = 'hp -= {damage}' } }",
        "[items]\nhp = { held = 5, max = 5 }"));
  };
  EXPECT_EQ(fought("2", "3"), 3);
  EXPECT_EQ(fought("3", "3"), -1);
}

TEST_P(EditorMechanics, ADoorNeedsWhatItsKeyObjectGives) {
  const std::vector<Thing> things{at("Key", 1), at("Door", 2, {{"key", {1}}})};
  for (const auto& [key_rule, kind] : std::map<std::string, std::string>{
           {"", "Key@1,0"}, {", item = 'gold'", "gold"}, {", item = 'break'", "Key@1,0"}}) {
    const LoadedLevel loaded =
        row(4, things, concat(door_rule, "{ class = 'Key', is = 'item'", key_rule, '}'));
    EXPECT_EQ(doors_of(loaded), concat("2,0 1 ", kind, " #0"));
    EXPECT_EQ(steps(loaded), 3);
    EXPECT_EQ(remarks_of(loaded), "");
  }
}

TEST_P(EditorMechanics, ADoorNeedsEveryKeyThatItRefersToAndNoOther) {
  const std::string legend = concat(door_rule, "{ class = 'Key', is = 'item' }");
  const auto with_lock = [&](const std::vector<int>& keys) {
    return steps(
        row(5, {at("Key", 1), at("Key", 2), at("Key", 4), at("Door", 3, {{"key", keys}})}, legend));
  };
  EXPECT_EQ(with_lock({1, 2}), 4);
  EXPECT_EQ(with_lock({1, 3}), -1);
  EXPECT_EQ(with_lock({3}), -1);
}

TEST_P(EditorMechanics, AKeyAndADoorMayMeetInOtherWaysToo) {
  const std::string both_refer =
      concat(door_rule, "{ class = 'Key', is = 'item', item = '{key}' },",
             "{ class = 'Mark', is = 'ignore', optional = true }");
  for (const std::vector<Thing>& things : std::vector<std::vector<Thing>>{
           {at("Key", 1, {{"key", {2}}}), at("Door", 2, {{"key", {}}})},
           {at("Key", 1, {{"key", {2}}}), at("Door", 2, {{"key", {1}}})},
           {at("Key", 1, {{"key", {}}}), at("Door", 2, {{"key", {1}}})},
           {at("Key", 1, {{"key", {3}}}), at("Door", 2, {{"key", {3}}}), at("Mark", 3)}}) {
    const LoadedLevel loaded = row(4, things, both_refer);
    EXPECT_EQ(steps(loaded), 3);
    EXPECT_EQ(remarks_of(loaded), "");
  }
  EXPECT_EQ(
      steps(row(
          4, {{"Key", {1, 0, 1, 1}, {{"name", "Gold"}}}, {"Door", {2, 0, 1, 1}, {{"key", "Gold"}}}},
          concat(door_rule, "{ class = 'Key', is = 'item' }"))),
      3);
}

TEST_P(EditorMechanics, AReferenceThatOpensNothingIsReported) {
  const std::string legend = concat(door_rule, "{ class = 'Key', is = 'loot' }");
  const LoadedLevel loaded = row(4, {at("Key", 1), at("Door", 2, {{"key", {1}}})}, legend);
  EXPECT_EQ(steps(loaded), -1);
  EXPECT_TRUE(
      says(doubts_of(loaded), "`Door` at 2,0 refers to `Key` at 1,0, which is not an item"));
  EXPECT_TRUE(says(failure(files({4, 1}, {at("Door", 2, {{"key", {9}}})}, legend + ']')),
                   "dangling reference: `Door` at 2,0 points to `9`"));
  EXPECT_TRUE(says(failure(files({4, 1}, {at("Key", 2, {{"key", {}}})},
                                 "{ class = 'Key', is = 'item', item = '{key}' }]")),
                   "`{key}` is not set for `Key` at 2,0"));
}

TEST_P(EditorMechanics, ACostComesFromAPropertyAndTheEarliestRuleWins) {
  const LoadedLevel loaded = row(4, {{"Mud", {1, 0, 3, 1}, {{"slow", "2.5"}}}, at("Road", 2)},
                                 "{ class = 'Road', is = 'floor', cost = 0.5 }, { class = 'Mud', "
                                 "is = 'floor', cost = '{slow}' }");
  EXPECT_EQ(Solver().route(loaded.level, loaded.query).cost, 5.5);
  EXPECT_TRUE(says(failure(files({2, 1}, {{"Mud", {1, 0, 1, 1}, {{"slow", "-1"}}}},
                                 "{ class = 'Mud', is = 'floor', cost = '{slow}' }]")),
                   "the cost is `-1` for `Mud` at 1,0"));
}

TEST_P(EditorMechanics, FlagsAreWiredByProperty) {
  const LoadedLevel loaded = row(5,
                                 {{"Switch", {1, 0, 1, 1}, {{"channel", "red"}}},
                                  {"Gate", {2, 0, 2, 1}, {{"channel", "red"}}}},
                                 "{ class = 'Switch', is = 'switch', flag = '{channel}' }, { class "
                                 "= 'Gate', is = 'gate', flag = '{channel}' }");
  EXPECT_EQ(fixtures_of(loaded), "1,0 switch red toggle; 2,0 gate red on; 3,0 gate red on");
  EXPECT_EQ(steps(loaded), 4);
}

TEST_P(EditorMechanics, AnyLeverThatOpensAGateWorksIt) {
  const LoadedLevel loaded = row(6,
                                 {at("Lever", 0, {{"to", {3, 4}}}), at("Lever", 5, {{"to", {4}}}),
                                  at("Gate", 2), at("Gate", 3)},
                                 levers_open_gates);
  EXPECT_EQ(fixtures_of(loaded),
            "0,0 lever Lever@0,0 toggle; 0,0 lever switch for Gate@3,0 toggle; "
            "2,0 gate Lever@0,0 on; 3,0 gate switch for Gate@3,0 on; "
            "5,0 lever switch for Gate@3,0 toggle");
  EXPECT_EQ(steps(loaded), 6);
}

TEST_P(EditorMechanics, AGateNeedsEverySwitchThatItRefersTo) {
  const auto following = [](const std::vector<int>& levers) {
    return steps(
        row(6, {at("Lever", 0), at("Lever", 1), at("Lever", 5), at("Gate", 3, {{"by", levers}})},
            "{ class = 'Lever', is = 'lever' }, { class = 'Gate', is = 'gate', flag = '{by}', else "
            "= 'floor' }"));
  };
  EXPECT_EQ(following({}), 5);
  EXPECT_EQ(following({1}), 6);
  EXPECT_EQ(following({1, 2}), 7);
  EXPECT_EQ(following({1, 3}), -1);
}

TEST_P(EditorMechanics, AGateFollowsTheNamedFlagOfItsSwitch) {
  const LoadedLevel loaded =
      row(4, {at("Lever", 3, {{"to", {2}}}), at("Gate", 1)},
          replaced(std::string(levers_open_gates), "opens", "flag = 'red', opens"),
          "[flags]\nred = { on = true }");
  EXPECT_EQ(fixtures_of(loaded), "1,0 gate red on; 3,0 lever red toggle");
  EXPECT_EQ(steps(loaded), 3);
}

TEST_P(EditorMechanics, WiringBothWaysCountsOnce) {
  const LoadedLevel loaded =
      row(4, {at("Lever", 0, {{"to", {2}}}), at("Gate", 2, {{"by", {1}}})},
          replaced(std::string(levers_open_gates), "'gate'", "'gate', flag = '{by}'"));
  EXPECT_EQ(fixtures_of(loaded), "0,0 lever Lever@0,0 toggle; 2,0 gate Lever@0,0 on");
  EXPECT_EQ(remarks_of(loaded), "");
}

TEST_P(EditorMechanics, ALeverMayNeedTheItemThatItRefersTo) {
  const auto with_battery_at = [](int x) {
    return steps(
        row(6, {at("Battery", x), at("Lever", 2, {{"to", {3}}, {"power", {1}}}), at("Gate", 4)},
            replaced(std::string(levers_open_gates), "opens", "item = '{power}', opens") +
                "{ class = 'Battery', is = 'item' }"));
  };
  EXPECT_EQ(with_battery_at(1), 6);
  EXPECT_EQ(with_battery_at(5), -1);
}

TEST_P(EditorMechanics, ALeverThatOpensADoorIsReportedOnceForAll) {
  const LoadedLevel loaded =
      row(4, {at("Lever", 0, {{"to", {2, 3}}}), at("Gate", 1), at("Gate", 2)},
          replaced(std::string(levers_open_gates), "'gate'", "'door'"));
  ASSERT_EQ(loaded.level.doubts().size(), 1U);
  EXPECT_TRUE(says(doubts_of(loaded), "cannot open `Gate` at 1,0, which is a door"));
  EXPECT_TRUE(says(doubts_of(loaded), "(and 1 more like it); write is = \"gate\""));
}

TEST_P(EditorMechanics, ASignalPassesOnlyThroughARelayThatHasOpens) {
  const auto with_relay = [](std::string_view more) {
    return row(4, {at("Lever", 0, {{"to", {2}}}), at("Relay", 1, {{"to", {3}}}), at("Gate", 2)},
               concat(levers_open_gates, "{ class = 'Relay', is = 'ignore'", more, '}'));
  };
  EXPECT_EQ(steps(with_relay(", opens = '{to}'")), 4);
  EXPECT_TRUE(says(doubts_of(with_relay("")), "pass nothing on; add opens = "));
}

TEST_P(EditorMechanics, ABlockOnAPlateHoldsAGateAndAnotherFillsAPit) {
  //  @ B p *
  //  . B O G
  //  * * * >
  const std::vector<Thing> things{at("Block", 1),         at("Plate", 2, {{"to", {3}}}),
                                  {"Gate", {3, 1, 1, 1}}, {"Block", {1, 1, 1, 1}},
                                  {"Pit", {2, 1, 1, 1}},  at("Rock", 3),
                                  {"Rock", {0, 2, 3, 1}}};
  const LoadedLevel loaded =
      grid({4, 3}, things,
           "{ class = 'Block', is = 'block' }, { class = 'Plate', is = 'plate', opens = '{to}' },"
           "{ class = 'Gate', is = 'gate' }, { class = 'Pit', is = 'pit' }, { class = 'Rock', is = "
           "'rock' }");
  EXPECT_EQ(steps(loaded), 7);
}

TEST_P(EditorMechanics, ADoorsNeedsMayComeFromProperties) {
  const LoadedLevel loaded =
      row(4, {at("Key", 1), {"Door", {2, 0, 1, 1}, {{"colour", "red"}}}},
          "{ class = 'Key', is = 'item', item = 'master' },"
          "{ class = 'Door', is = 'door', needs = [{ '{colour}' = 2 }, { master = 1 }] }");
  EXPECT_EQ(doors_of(loaded), "2,0 2 red #0");
  EXPECT_EQ(steps(loaded), 3);
}

TEST_P(EditorMechanics, AForcedLinkForcesFromEachOfItsCells) {
  const std::vector<Thing> things{{"Portal", {2, 0, 1, 3}, {}, {{"to", {2}}}}, at("Pad", 0)};
  const std::string legend =
      "{ class = 'Pad', is = 'ignore' }, { class = 'Portal', is = 'link', to = '{to}'";
  EXPECT_EQ(links_of(grid({4, 3}, things, legend + ", forced = true }")),
            "2,0!0,0; 2,1!0,0; 2,2!0,0");
  EXPECT_EQ(steps(grid({4, 3}, things, legend + ", forced = true }")), -1);
  EXPECT_EQ(links_of(grid({4, 3}, things, legend + ", forced = true, covers = 'cell' }")),
            "2,1!0,0");
  EXPECT_EQ(links_of(grid({4, 3}, things, legend + '}')), "2,1>0,0");
}

TEST_P(EditorMechanics, AWideSwitchTakesEachCellUnlessItToggles) {
  const auto wide = [](std::string_view more) {
    return row(3, {{"Zone", {1, 0, 2, 1}}},
               concat("{ class = 'Zone', is = 'switch', flag = 'f'", more, '}'));
  };
  EXPECT_EQ(fixtures_of(wide(", action = 'on'")), "1,0 switch f on; 2,0 switch f on");
  EXPECT_EQ(fixtures_of(wide(", covers = 'picture'")), "1,0 switch f toggle; 2,0 switch f toggle");
  EXPECT_EQ(remarks_of(wide(", covers = 'cell'")), "");
  EXPECT_TRUE(says(doubts_of(wide("")), "`Zone` at 2,0 is larger than a cell"));
}

TEST_P(EditorMechanics, ThingsThatShareACellCombineInAnyOrder) {
  std::vector<Thing> things{{"Ice", {1, 0, 4, 1}}, at("East", 2), at("Block", 3),
                            at("Target", 3),       at("Rock", 4), at("Lava", 5)};
  const std::string legend =
      "{ class = 'Ice', is = 'ice' }, { class = 'Block', is = 'block' },"
      "{ class = 'Target', is = 'target' }, { class = 'Rock', is = 'rock' }, { class = 'Lava', is "
      "= 'hazard' },"
      "{ class = ['East', 'West'], is = 'conveyor', direction = '{class}' }";
  for (int order = 0; order < 2; ++order, std::ranges::reverse(things)) {
    const LoadedLevel loaded = row(6, things, legend);
    EXPECT_EQ(fixtures_of(loaded),
              "1,0 ice; 2,0 conveyor east; 3,0 ice; 3,0 block; 3,0 target; 5,0 hazard");
    EXPECT_EQ(remarks_of(loaded), "");
  }
  things.push_back(at("West", 2));
  for (const std::string& rules : {legend, replaced(legend, "conveyor", "oneway")}) {
    EXPECT_TRUE(says(doubts_of(row(6, things, rules)), "disagree, and only one counts, at 2,0"));
  }
}

TEST_P(EditorMechanics, ADoorThatNothingLocksIsStillNamedInAllItsCells) {
  EXPECT_EQ(row(4, {{"Door", {1, 0, 2, 1}, {}, {{"key", {}}}}},
                "{ class = 'Door', is = 'door', item = '{key}', else = 'floor' }")
                .things.at(0)
                .bounds,
            (Rect{1, 0, 2, 1}));
}

std::vector<File> in_a_row(const std::vector<Thing>& things, std::string legend) {
  return {{"a.tmx", as_tiled({4, 1}, things)}, {"keyway.toml", std::move(legend)}};
}

TEST(LooseLinks, ANameThatIsNotInTheMapIsADoubtUnlessTheLinkIsForced) {
  const std::vector<Thing> stairs{{"Stairs", {1, 0, 1, 1}, {{"to", "Cellar"}}}};
  const std::string link = rule("class = 'Stairs'\nis = 'link'\nto = '{to}'");
  EXPECT_TRUE(
      says(doubts_of(load(in_a_row(stairs, link))), "lead nowhere: nothing is named `Cellar`"));
  EXPECT_TRUE(says(failure(in_a_row(stairs, link + "forced = true")), "nothing is named `Cellar`"));
}

TEST(LooseLinks, AnEndWithNoDestinationIsADoubtUnlessAnotherLeadsToIt) {
  const std::string link = rule("class = 'Pad'\nis = 'link'\nto = '{to}'\nforced = true");
  const Thing unset = at("Pad", 1, {{"to", {}}});
  EXPECT_TRUE(says(doubts_of(load(in_a_row({unset}, link))), "`{to}` is not set at 1,0"));
  EXPECT_EQ(remarks_of(load(in_a_row({unset, at("Pad", 3, {{"to", {1}}})}, link))), "");
}

TEST(LooseBlocks, OneThatStandsWhereNoneCanIsADoubt) {
  const auto on = [](const std::string& role) {
    return doubts_of(load(
        in_a_row({at("Crate", 1), at("Ground", 1)},
                 rule("class = 'Crate'\nis = 'block'") + rule("class = 'Ground'\nis = " + role))));
  };
  for (const char* role : {"'pit'", "'hazard'", "'wall'", "'door'\nitem = 'a'"}) {
    EXPECT_TRUE(says(on(role), "a block stands on a wall, door, pit or hazard, at 1,0"));
  }
  EXPECT_EQ(on("'ice'"), "");
}

TEST(LooseBlocks, ACrateBesideAPitIsGuessedToBeOne) {
  EXPECT_TRUE(says(starter({{"a.tmx", as_tiled({4, 1}, {at("Crate", 1), at("Hole", 2)})}}),
                   "is = \"block\""));
}

}  // namespace
}  // namespace keyway::testing
