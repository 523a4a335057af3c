// What a rules file says of movement and mechanics, and the rules that can have no effect.

#include <algorithm>

#include "keyway/keyway.hpp"
#include "loading.hpp"

namespace keyway::testing {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string x_is(std::string_view lines) { return rule("char = 'x'\nis = " + std::string(lines)); }

TEST(MovementRules, CostsGoOnAnyRole) {
  const Level level = text("@~%k", R"(legend = [{ char = "~", is = "floor", cost = 2.5 },
      { char = "%", is = "wall", cost = 0 }, { char = "k", is = "item", item = "k", cost = 7 }])")
                          .level;
  EXPECT_EQ(
      (std::vector{level.cost({0, 0}), level.cost({1, 0}), level.cost({2, 0}), level.cost({3, 0})}),
      (std::vector{1.0, 2.5, 0.0, 7.0}));
  EXPECT_EQ(text("@9", rule("char = '19'\nis = 'floor'\ncost = '{char}'")).level.cost({1, 0}), 9);
}

TEST(MovementRules, WhereThingsShareACellTheEarliestRulesCostCounts) {
  const Level level =
      load({{"a.tmx", R"(<map width="2" height="1" tilewidth="1" tileheight="1">
      <objectgroup><object name="Bridge" width="1" height="1"/>
      <object name="River" width="2" height="1"><properties><property name="depth" value="5"/>
      </properties></object></objectgroup></map>)"},
            {"keyway.toml", rule("name = 'Bridge'\nis = 'floor'\ncost = 1") +
                                rule("name = 'River'\nis = 'floor'\ncost = '{depth}'")}})
          .level;
  EXPECT_EQ(level.cost({0, 0}), 1);
  EXPECT_EQ(level.cost({1, 0}), 5);
}

TEST(MovementRules, DiagonalsJumpsAndWalkers) {
  const LoadedLevel loaded = text("@..\n..@", R"(start = "all"
      diagonals = "one-corner"
      diagonal_cost = 1.5
      items.feather = { spent = true, held = 2 }
      jump = [{ by = "knight", item = "feather" }, { by = [[2, 0]] }, { by = [-2, 0] }])");
  const Level& level = loaded.level;
  EXPECT_TRUE(loaded.query.all_starts);
  EXPECT_EQ(level.diagonals(), Diagonals::one_corner);
  EXPECT_EQ(level.diagonal_cost(), 1.5);
  EXPECT_EQ(level.jumps().size(), 10U);
  EXPECT_EQ(std::ranges::count(level.jumps(), level.find_kind("feather"), &Jump::item), 8);
  EXPECT_TRUE(level.kinds()[1].spent);
  EXPECT_EQ(warnings_of(loaded), "");
}

TEST(MechanicRules, EachRoleBecomesItsFixture) {
  const LoadedLevel loaded = text("_c!tlpG&Ux", R"(flags.red = { on = true }
      legend = [{ char = "_", is = ["ice", "start"] }, { char = "!", is = "hazard" },
        { char = "c", is = "conveyor", direction = "west" },
        { char = "t", is = ["item", "switch"], item = "oil", flag = "red", action = "off" },
        { char = "l", is = ["rock", "lever"], flag = "red", item = "oil", count = 2 },
        { char = "p", is = "plate", flag = "held" }, { char = "G", is = "gate", flag = "red", open = "off" },
        { char = "&", is = "block" }, { char = "U", is = "pit" }, { char = "x", is = "target" }])");
  EXPECT_EQ(
      fixtures_of(loaded),
      "0,0 ice; 1,0 conveyor west; 2,0 hazard; 3,0 switch red off; 4,0 lever red toggle 2 oil; "
      "5,0 plate held; 6,0 gate red off; 7,0 block; 8,0 pit; 9,0 target");
  EXPECT_EQ(drawn(loaded), "@..k*.....\n");
  EXPECT_TRUE(loaded.level.flags()[0].on);
  EXPECT_FALSE(loaded.level.flags()[1].on);
  EXPECT_EQ(warnings_of(loaded), "");
}

TEST(MechanicRules, AJoinedDoorHasAllItsWaysToPay) {
  const LoadedLevel loaded =
      text("xx.x", x_is("'door'\njoin = true\nneeds = [{ red = 1, blue = 2 }, { master = 1 }]"));
  EXPECT_EQ(doors_of(loaded), "0,0 1 red #0; 1,0 1 red #0; 3,0 1 red #1");
  EXPECT_EQ(loaded.level.lock({1, 0}), (Lock{{{1, 1}, {2, 2}}, {{3, 1}}}));
}

TEST(MechanicRules, ACellForcesOneLinkAtMost) {
  const std::string link = "[[link]]\nforced = true\nfrom = [0, 0]\n";
  EXPECT_EQ(links_of(text("...", link + "to = [2, 0]\nboth = true")), "0,0!2,0; 2,0!0,0");
  EXPECT_EQ(links_of(text("x.x", x_is("'link'\nforced = true"))), "0,0!2,0; 2,0!0,0");
  EXPECT_TRUE(says(text_failure("...", link + "to = [2, 0]\n" + link + "to = [1, 0]"),
                   "toml:7:1: two forced links lead from 0,0"));
  EXPECT_TRUE(says(text_failure("xxx", x_is("'link'\nforced = true")), "two forced links"));
}

TEST(MechanicRules, WhatCannotWorkIsRefusedByName) {
  for (const auto& [rules, expected] : Cases{
           {x_is("'floor'\ncost = -1"), "4:1: a cost cannot be negative"},
           {x_is("'floor'\ncost = nan"), "4:1: a cost must be a finite number"},
           {x_is("'floor'\ncost = inf"), "4:1: a cost must be a finite number"},
           {x_is("'floor'\ncost = 1e30"), "4:1: a cost is past the limit"},
           {x_is("'floor'\ncost = '3'"), "4:1: `cost` must be a number"},
           {x_is("'floor'\ncost = '{char}'"), "1:1: the cost is `x` for 'x'"},
           {x_is("'ignore'\ncost = 2"), "what is ignored has no cost"},
           {"diagonal_cost = 0.5", "1:1: `diagonal_cost` must be a number from 1 to 2"},
           {"diagonals = true", "`diagonals` must be `never`, `no-corners`"},
           {"[[jump]]\nby = [[2, 0], [1, 1]]", "2:1: a jump by 1,1 is too short"},
           {"[[jump]]\nby = 'bishop'", "`by` must be \"knight\""},
           {x_is("['ice', 'conveyor']"), "`ice` cannot be listed with `conveyor`"},
           {x_is("['block', 'rock']"), "`block` cannot be listed with `rock`"},
           {x_is("['hazard', 'loot']"), "`hazard` cannot be listed with `loot`"},
           {x_is("'conveyor'"), "a conveyor needs `direction`"},
           {x_is("'gate'"), "this rule needs `flag`"},
           {x_is("'gate'\nflag = 'a'\nopen = true"), "`open` must be \"on\" or \"off\""},
           {x_is("'plate'\nflag = 'a'\naction = 'on'"), "`action` is only for `lever` or `switch`"},
           {x_is("'door'\nitem = 'a'\nneeds = { b = 1 }"), "give only one form"},
           {x_is("'door'\nneeds = {}"), "`needs` must be a table such as"},
           {x_is("'door'\nneeds = { a = 0 }"), "`a` must be a whole number from 1"},
           {x_is("'lever'\nflag = 'a'\nneeds = { break = 1 }"), "breaks do not open"},
           {x_is("'plate'\nflag = 'a'") + rule("char = '>'\nis = 'switch'\nflag = 'a'"),
            "5:1: the flag `a` has plates (line 1) and a switch or a lever too"},
           {x_is("'monster'"), "`keyway init --preset patrols`"},
           {"gravity = true", "`keyway init --preset platformer`"},
           {x_is("'lava'"), "did you mean `hazard`?"},
           {x_is("'crate'"), "did you mean `block`?"},
           {x_is("'magnet'"), "unknown role `magnet`: Keyway has no such mechanic"}}) {
    const std::string message = text_failure("@x>", rules);
    EXPECT_TRUE(message.starts_with("level.keyway.toml:")) << message;
    EXPECT_TRUE(says(message, expected));
  }
}

TEST(NoEffect, EachSuchRuleGetsOneWarningOrDoubt) {
  const std::string floor = x_is("'floor'");
  const std::string key = x_is("'item'\nitem = 'k'");
  const std::string link = floor + "[[link]]\nfrom = [0, 0]\nto = ";
  for (const auto& [rules, expected] :
       Cases{{x_is("['rock', 'link']\nto = [0, 0]"), "1:1: `link` has no effect: rock is never"},
             {x_is("['rock', 'item']\nitem = 'k'"), "add `touch = true`"},
             {x_is("['exit', 'rock']"), "`exit` has no effect"},
             {x_is("['rock', 'oneway']\ndirection = 'east'"), "`oneway` has no effect"},
             {x_is("'hazard'\ncost = 2"), "`cost` has no effect"},
             {x_is("'link'"), "1,0 is its only end"},
             {link + "[2, 0]", "5:1: this link is never taken: 2,0 is rock"},
             {link + "[0, 0]", "it leads from 0,0 to itself"},
             {floor + x_is("'rock'\noptional = true"),
              "4:1: this rule has no effect: the one at line 1"},
             {x_is("'door'\nitem = 'k'\nelse = 'floor'"), "`else` has no effect"},
             {x_is("'door'\nneeds = [{ a = 1 }, { a = 2, b = 1 }]"),
              "table 2 of `needs` has no effect"},
             {"items.k = { spent = true }\n" + key, "no door, lever or jump needs `k`"},
             {"items = { 'k*' = {}, k = { spent = true } }\n" + x_is("'door'\nitem = 'k'"),
              "`k*` fits first"},
             {"flags.red = { on = true }\n" + floor, "nothing has the flag `red`"},
             {"flags.red = { on = true }\n" + x_is("'plate'\nflag = 'red'"), "follows its plates"},
             {"collect = 'loot'\n" + key, "`collect` has no effect"},
             {"diagonal_cost = 2\n" + floor, "`diagonal_cost` has no effect"},
             {"jump = [{ by = [2, 0], item = 'wing' }]\n" + key, "nothing gives `wing`"},
             {"jump = [{ by = 'knight' }]\n" + floor, "it is longer than the level"}}) {
    const LoadedLevel loaded = text("@x*>", rules);
    EXPECT_EQ(loaded.warnings.size() + loaded.level.doubts().size(), 1U) << remarks_of(loaded);
    EXPECT_TRUE(says(remarks_of(loaded), expected));
  }
}

TEST(NoEffect, WhatWorksFromBesideRockOrInAWallIsNotWarnedOf) {
  for (const char* lines :
       {"['rock', 'item']\nitem = 'k'\ntouch = true", "['rock', 'lever']\nflag = 'a'",
        "['wall', 'link']\nto = [0, 0]", "['wall', 'loot']\ncost = 3"}) {
    EXPECT_EQ(warnings_of(text("@x>", x_is(lines))), "");
  }
}

}  // namespace
}  // namespace keyway::testing
