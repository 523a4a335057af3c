#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "keyway/formats.hpp"
#include "keyway/keyway.hpp"
#include "render/report/report.hpp"
#include "support/files.hpp"

namespace keyway::testing {
namespace {

using Lines = std::vector<std::string>;
constexpr Check::Status ok = Check::Status::ok;
constexpr Check::Status softlock = Check::Status::softlock;
constexpr Check::Status unsolvable = Check::Status::unsolvable;

constexpr std::string_view legend = R"(
[[legend]]
char = "→"
is = "oneway"
direction = "east"
[[legend]]
char = "←"
is = "oneway"
direction = "west"
[[legend]]
char = "!"
is = "item"
item = "break"
[[legend]]
char = "="
is = "door"
item = "a"
join = true
[[legend]]
char = "3"
is = "door"
item = "a"
count = 3
[[legend]]
char = "^"
is = ["rock", "item"]
item = "a"
touch = true
)";
const char* const spent = "items.a.spent = true\n";
const char* const one_break = "items.break.held = 1\n";
const char* const all_loot = "collect = 'loot'\n";

/// A text level with the characters of `legend` too.
LoadedLevel level_of(std::string_view map, const std::string& rules = "") {
  ScratchFolder folder;
  folder.write("keyway.toml", "letters = true\n" + rules + std::string(legend));
  return load_levels(folder.write("level.txt", map)).at(0);
}

LoadedLevel fault(const std::string& name) {
  return load_levels(examples() / "faults" / (name + ".txt")).at(0);
}

Check check(const LoadedLevel& level) { return Solver().check(level.level, level.query); }

Check::Status status_of(std::string_view map, const std::string& rules = "") {
  return check(level_of(map, rules)).status;
}

Lines findings(const LoadedLevel& level, Check::Status status) {
  const Check result = check(level);
  EXPECT_EQ(result.status, status);
  Lines lines;
  for (const Finding& finding : result.findings) {
    lines.push_back(render::message(level, finding, result.limit));
  }
  return lines;
}

/// Why the last unreached thing is.
std::string why(const LoadedLevel& level) {
  const Reach reach = Solver().reach(level.level, level.query);
  if (reach.unreached.empty()) return "all is reached";
  return render::message(level, reach.unreached.back(), reach.limit);
}

TEST(Check, AKeyCanBeLeftBehind) { EXPECT_EQ(status_of("a@→A>"), softlock); }

TEST(Check, AKeyInTheOnlyWayCannotBeLeftBehind) { EXPECT_EQ(status_of("@a→A>"), ok); }

TEST(Check, APlayThatMetTheGoalIsOver) { EXPECT_EQ(status_of("@>→."), ok); }

TEST(Check, AnExitIsFloorWhileSomethingIsUncollected) {
  EXPECT_EQ(status_of("$@>→.", all_loot), softlock);
  EXPECT_EQ(status_of("@$>→.", all_loot), ok);
}

TEST(Check, ATouchItemBesideTheOnlyWayCannotBeLeftBehind) {
  EXPECT_EQ(status_of("@.→A>\n"
                      "*^***\n"),
            ok);
}

TEST(Check, ANeededBreakThatCanBeWastedIsASoftlock) {
  EXPECT_EQ(status_of("#@#>", one_break), softlock);
  EXPECT_EQ(status_of("*@#>", one_break), ok);
  EXPECT_EQ(status_of("##@.>", one_break), ok);
}

TEST(Check, ABrokenWallStaysBroken) { EXPECT_EQ(status_of("a#@A>", one_break), ok); }

TEST(Check, AWideDoorIsPaidForOnceAndJoinsEveryRoomAlongIt) {
  EXPECT_EQ(status_of("@a=*\n"
                      "**=$\n"
                      "*>=*\n",
                      std::string(spent) + all_loot),
            ok);
}

TEST(Check, AKeyThatADoorGivesBackMayBeWorthMoreByAnotherWay) {
  EXPECT_NE(status_of("a##*\n"
                      "A*@3\n"
                      "..a>\n"
                      "**a*\n",
                      "items.a.spent = true\nitems.break.held = 2\nto = [3, 1]\n"),
            unsolvable);
}

TEST(Check, ClosetsThatGiveTheirKeyBackAreNotTriedInEveryOrder) {
  LoadedLevel level = level_of(
      "a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a***\n"
      "A*A*A*A*A*A*A*A*A*A*A*A*A*A*A*A*A*A*A*A***\n"
      "@......................................aA>\n",
      spent);
  level.query.limits.work = 100'000;
  EXPECT_EQ(check(level).status, ok);
}

/// A row of 41 rooms. Each has two keys, two doors to the next, and a ledge back from that.
std::string rooms_with_loops(const std::string& last_keys) {
  std::string top = "@";
  std::string middle = ".";
  std::string bottom = ".";
  for (int room = 0; room < 40; ++room) {
    top += (room < 39 ? "aa" : last_keys) + "A.";
    middle += "..←.";
    bottom += "..A.";
  }
  return top + ">\n" + middle + ".\n" + bottom + ".\n";
}

TEST(Check, HarmlessDoorsOnLoopsAreNotTriedInEveryOrder) {
  const auto status_within_limit = [](const std::string& last_keys) {
    LoadedLevel level = level_of(rooms_with_loops(last_keys), spent);
    level.query.limits.work = 5'000'000;
    return check(level).status;
  };
  EXPECT_EQ(status_within_limit("a."), ok);
  EXPECT_EQ(status_within_limit(".."), softlock);
}

TEST(Check, AKeySpentBehindALedgeCanStrandThePlayer) {
  EXPECT_EQ(status_of("a@→aAA>", spent), softlock);
  EXPECT_EQ(status_of("a@→aaAA>", spent), ok);
}

TEST(Check, AnUnfinishedCheckSaysWhatItProvedAndWhatWasHard) {
  LoadedLevel level = level_of(
      "aA.A.@a→aAaA.A>\n"
      "****aa*********\n",
      spent);
  std::set<Check::Proved> proved;
  std::set<Point> hard;
  for (level.query.limits.work = 0; check(level).status == Check::Status::unknown;
       ++*level.query.limits.work) {
    const Check unfinished = check(level);
    proved.insert(unfinished.proved);
    hard.insert(unfinished.hard.begin(), unfinished.hard.end());
  }
  EXPECT_EQ(proved, (std::set{Check::Proved::nothing, Check::Proved::winnable}));
  EXPECT_TRUE(hard.contains({7, 0})) << "the ledge";
}

TEST(Reach, KeysHeldAtTheStartOpenDoorsInTheSecondRound) {
  const LoadedLevel level = level_of("$@A$", "items.a = { spent = true, held = 1 }\n");
  const Reach reach = Solver().reach(level.level, level.query);
  ASSERT_EQ(reach.order.size(), 2U);
  EXPECT_EQ(reach.order[1].things, (std::vector<Thing>{{.at = {3, 0}}}));
}

TEST(Wording, SaysWhyAThingIsOutOfReach) {
  EXPECT_EQ(why(level_of("@*$")), "the loot at 2,0 is cut off: rock bars every way to it");
  EXPECT_EQ(why(level_of("$→@")),
            "the loot at 0,0 is cut off: rock or one-way cells bar every way to it");
  EXPECT_EQ(why(level_of("@###$", one_break)),
            "the loot at 4,0 is walled in: the way there takes at least 3 breaks and only 1 can be "
            "had, so it needs 2 more breaks");
  EXPECT_EQ(why(level_of("@A$")),
            "the loot at 2,0 is behind door A at 1,0: the level has no key for it");
  EXPECT_EQ(why(level_of("@Aa$")),
            "the loot at 3,0 is behind door A at 1,0: the only key is at 2,0, behind its own door "
            "at 1,0");
  EXPECT_EQ(
      why(level_of("aB@A$")),
      "the loot at 4,0 is behind door A at 3,0: the only key is at 0,0, behind door B at 1,0");
  EXPECT_EQ(why(level_of("@aAA$", spent)),
            "the loot at 4,0 is behind door A at 3,0: the way there takes at least 2 keys and only "
            "1 can be had, so it is one key short");
  EXPECT_EQ(why(level_of("a*@a3$")),
            "the loot at 5,0 is behind door A at 4,0: the way there takes at least 3 keys and only "
            "1 can be had, so it is 2 keys short; the other key is at 0,0, cut off");
  EXPECT_EQ(why(level_of("aaaaaa#@A$")),
            "the loot at 9,0 is behind door A at 8,0: the keys are out of reach at 0,0, 1,0, 2,0, "
            "3,0 and 2 more places, the first walled in");
  EXPECT_EQ(why(level_of("@#!$")),
            "the loot at 3,0 is behind walls: the way there takes at least 1 break and none can be "
            "had, so it needs 1 more break; the only break item is at 2,0, behind walls");
  EXPECT_EQ(why(level_of("a#@A#$", one_break)),
            "the loot at 5,0 is behind 1 wall and door A at 3,0: no play gets that far with a "
            "break to spare");
  EXPECT_EQ(why(level_of("$A@→a")),
            "the loot at 0,0 is behind door A at 1,0: no play comes to it with its key; the key is "
            "at 4,0");
}

TEST(Wording, NamesTheLimit) {
  LoadedLevel level = level_of("@aA$", spent);
  level.query.limits.work = 0;
  EXPECT_EQ(why(level), "the loot at 3,0 is undecided: the work limit was hit first");
}

TEST(Wording, SaysWhatAGoalThatNoOnePlayMeetsLacks) {
  EXPECT_EQ(findings(level_of("$A@aA$", std::string(spent) + all_loot), unsolvable),
            (Lines{"each part of the goal can be reached, but no one play gets them all: it needs "
                   "1 more of key a"}));
}

TEST(Wording, NamesAWastedBreak) {
  EXPECT_EQ(findings(level_of("#@#>", one_break), softlock),
            (Lines{"step 1, breaking the wall at 0,0, strands the player. After it, the exit at "
                   "3,0 is walled in: the way there takes at least 1 break and none is left, so it "
                   "needs 1 more break"}));
}

TEST(Wording, NamesAFatalLink) {
  EXPECT_EQ(findings(level_of(">@*.", "link = [{ from = [1, 0], to = [3, 0] }]\n"), softlock),
            (Lines{"step 1, taking the link from 1,0 to 3,0, strands the player. After it, the "
                   "exit at 0,0 is cut off: no way leads back to it"}));
}

TEST(Wording, WarnsOfKeysAndDoorsThatDoNotMatch) {
  EXPECT_EQ(findings(level_of("B@c>"), ok), (Lines{"door B at 0,0 has no key anywhere in the level",
                                                   "key c at 2,0 opens no door"}));
}

TEST(Faults, AKeySpentOnTheWrongDoor) {
  EXPECT_EQ(findings(fault("wrong-door"), softlock),
            (Lines{"step 3, spending a key on door A at 2,1, strands the player. After it, the "
                   "exit at 7,1 is behind door A at 6,1: no key is left for it"}));
}

TEST(Faults, DoorsOpenedInTheWrongOrder) {
  EXPECT_EQ(
      findings(fault("wrong-order"), softlock),
      (Lines{
          "step 3, spending a key on door A at 9,2, strands the player. After it, the loot at 1,2 "
          "is behind door A at 3,2: the only key left is at 1,1, behind its own door at 3,2"}));
}

TEST(Faults, AKeyWalledIn) {
  EXPECT_EQ(findings(fault("walled-key"), unsolvable),
            (Lines{"the exit at 9,2 is behind door A at 8,2: the only key is at 5,2, walled in",
                   "key a at 5,2 is walled in: the way there takes at least 1 break and none can "
                   "be had, so it needs 1 more break"}));
}

TEST(Faults, AKeyOnItsOwnDoor) {
  EXPECT_EQ(findings(fault("key-on-door"), unsolvable),
            (Lines{"the exit at 6,1 is behind the red door at 4,1: the only key is at 4,1, on its "
                   "own door at 4,1",
                   "the item \"red\" at 4,1 is behind the red door at 4,1: the only key is at 4,1, "
                   "on its own door at 4,1"}));
}

TEST(Faults, APointOfNoReturn) {
  EXPECT_EQ(
      findings(fault("point-of-no-return"), softlock),
      (Lines{
          "step 2, going east onto the one-way cell at 5,1, strands the player. After it, the exit "
          "at 9,1 is behind door A at 8,1: the only key left is at 1,1, with no way back to it"}));
}

TEST(Faults, AKeyBehindItsOwnDoor) {
  EXPECT_EQ(findings(fault("key-behind-door"), unsolvable),
            (Lines{"the exit at 7,2 is behind door A at 4,1: the only key is at 6,1, behind its "
                   "own door at 4,1",
                   "key a at 6,1 is behind door A at 4,1: the only key is at 6,1, behind its own "
                   "door at 4,1"}));
}

TEST(Faults, ABrokenWallSkipsAVaultsLock) {
  EXPECT_EQ(findings(fault("vault-wall"), ok),
            (Lines{"door A at 4,2 can be skipped: the loot at 4,3 needs it without breaks, but not "
                   "with them"}));
}

std::filesystem::path rules(const std::string& name) { return examples() / "rules" / name; }

TEST(RealLevels, ZeldaLevelsAreSound) {
  const auto folder = corpus();
  if (!folder) GTEST_SKIP() << "KEYWAY_CORPUS is not set";
  for (int index = 0; const int steps : {23, 31, 30}) {
    const auto file = *folder / "levels/gvgai" / ("zelda_lvl" + std::to_string(index++) + ".txt");
    const LoadedLevel level = load_levels(file, {.rules = rules("gvgai-zelda.toml")}).at(0);
    EXPECT_EQ(findings(level, ok), Lines{});
    EXPECT_EQ(Solver().route(level.level, level.query).steps, steps);
  }
}

TEST(RealLevels, ChipsChallengeIsSound) {
  const auto folder = corpus();
  if (!folder) GTEST_SKIP() << "KEYWAY_CORPUS is not set";
  const auto file = *folder / "levels/gvgai/chipschallenge_lvl0.txt";
  EXPECT_EQ(findings(load_levels(file, {.rules = rules("gvgai-chips.toml")}).at(0), ok), Lines{});
}

TEST(RealLevels, BevyJamHasNoSoftlock) {
  const auto folder = corpus();
  if (!folder) GTEST_SKIP() << "KEYWAY_CORPUS is not set";
  const auto file = *folder / "levels/ldtk-bevyjam5/tile-based-game.ldtk";
  EXPECT_EQ(check(load_levels(file, {.rules = rules("bevy-jam.toml")}).at(0)).status, ok);
}

}  // namespace
}  // namespace keyway::testing
