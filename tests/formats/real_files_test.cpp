// Files on disk: other people's levels, the project's examples, and what fuzzing has found.

#include <fstream>
#include <map>

#include "../../fuzz/targets.hpp"
#include "formats/load/load.hpp"
#include "keyway/keyway.hpp"
#include "loading.hpp"
#include "support/files.hpp"

namespace keyway::testing {
namespace {

namespace fs = std::filesystem;

Check::Status verdict(const LoadedLevel& loaded) {
  return Solver().check(loaded.level, loaded.query).status;
}

std::vector<LoadedLevel> load_with_starter(const fs::path& map) {
  ScratchFolder folder;
  return load_levels(map, {.rules = folder.write("rules.toml", formats::starter_rules(map, {}))});
}

class Corpus : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!corpus()) GTEST_SKIP() << "KEYWAY_CORPUS is not set";
  }

  static fs::path file(std::string_view name) { return *corpus() / "levels" / name; }

  static LoadedLevel game(std::string_view level, std::string_view rules) {
    LoadedLevel loaded = load_levels(file(level), {.rules = examples() / "rules" / rules}).at(0);
    EXPECT_EQ(remarks_of(loaded), "");
    return loaded;
  }
};

TEST_F(Corpus, TheLdtkPlatformerNeedsAJumpOfFourAndHasADropWithNoWayBack) {
  const fs::path map = file("ldtk-samples/Typical_2D_platformer_example.ldtk");
  std::string rules = formats::starter_rules(map, {}, "platformer");
  const auto after = [&](std::string_view old, std::string_view now) {
    for (std::size_t at = rules.find(old); at != std::string::npos; at = rules.find(old))
      rules.replace(at, old.size(), now);
    ScratchFolder folder;
    return verdict(load_levels(map, {.rules = folder.write("rules.toml", rules)}).at(0));
  };
  EXPECT_EQ(after("# collect", "collect"), Check::Status::unknown);
  EXPECT_EQ(after("is = \"undecided\"", "is = \"floor\""), Check::Status::unsolvable);
  EXPECT_EQ(after("height = 3", "height = 4"), Check::Status::softlock);
}

TEST_F(Corpus, ZeldaFetchesTheKeyForTheGate) {
  EXPECT_EQ(steps(game("gvgai/zelda_lvl0.txt", "gvgai-zelda.toml")), 23);
  EXPECT_EQ(steps(game("gvgai/zelda_lvl1.txt", "gvgai-zelda.toml")), 31);
  EXPECT_EQ(steps(game("gvgai/zelda_lvl2.txt", "gvgai-zelda.toml")), 30);
}

TEST_F(Corpus, ChipsChallengeIsSolvableWithNoSoftlock) {
  const LoadedLevel chips = game("gvgai/chipschallenge_lvl0.txt", "gvgai-chips.toml");
  EXPECT_GT(steps(chips), 0);
  EXPECT_EQ(verdict(chips), Check::Status::ok);
}

TEST_F(Corpus, TopDownJoinsThreeLevelsWithKeysAndButtons) {
  LoadedLevel world = game("ldtk-samples/Typical_TopDown_example.ldtk", "ldtk-topdown.toml");
  EXPECT_EQ(world.query.to, find_place(world, "World_Level_2:9,5"));
  for (const auto& [thing, expected] :
       std::map<std::string, int>{{"KeyA", 29}, {"KeyB", 72}, {"Gold", 84}, {"Rifle", 150}}) {
    world.query.to = find_place(world, thing);
    EXPECT_EQ(steps(world), expected) << thing;
  }
}

TEST_F(Corpus, TopDownsButtonsAsLeversCostAStepEach) {
  ScratchFolder folder;
  const fs::path rules = folder.write("rules.toml", R"(to = "Rifle"
    legend = [{ layer = "Collisions", is = "rock" }, { class = "Player", is = "start" },
      { field.type = "Key*", is = "item", item = "{type}" }, { class = "Item", is = "loot" },
      { class = "Button", is = "lever", action = "on", opens = "{targets}" },
      { field.lockedWith = "*", is = "door", item = "{lockedWith}" },
      { class = ["Door", "SecretWall"], is = "gate", else = "floor" }])");
  const LoadedLevel world =
      load_levels(file("ldtk-samples/Typical_TopDown_example.ldtk"), {.rules = rules}).at(0);
  EXPECT_EQ(steps(world), 152);
  EXPECT_EQ(verdict(world), Check::Status::ok);
}

TEST_F(Corpus, SixMovesConveyorsCarryTheWalker) {
  ScratchFolder folder;
  const fs::path rules = folder.write("rules.toml", R"(start = [0, 0]
    legend = [{ property.type = "conveyer-*", is = "conveyor", direction = "{1}" },
      { property.type = "wall", is = "rock" }, { property.type = "exit", is = "exit" },
      { property.type = "tile", is = "floor" }])");
  LoadedLevel level =
      load_levels(file("tiled-sixmoves/levels/conveyer1.tmx"), {.rules = rules}).at(0);
  level.query.to = Point{4, 2};
  const Route route = Solver().route(level.level, level.query);
  EXPECT_EQ(route.steps, 6);
  level.query.minimize = Minimize::moves;
  EXPECT_EQ(Solver().route(level.level, level.query).moves, 2);
}

TEST_F(Corpus, InitAloneGuessesTopDownRight) {
  LoadedLevel world = load_with_starter(file("ldtk-samples/Typical_TopDown_example.ldtk")).at(0);
  world.query.to = find_place(world, "Rifle");
  EXPECT_EQ(steps(world), 150);
}

TEST_F(Corpus, BevyJamSpendsKeysWithNoSoftlock) {
  const LoadedLevel dungeon = game("ldtk-bevyjam5/tile-based-game.ldtk", "bevy-jam.toml");
  EXPECT_EQ(steps(dungeon), 397);
  EXPECT_EQ(verdict(dungeon), Check::Status::ok);
}

TEST_F(Corpus, DungeonRacerNeedsItsDoorsOnlyToCollectTheKeys) {
  LoadedLevel dungeon = game("tiled-dungeonracer/dungeon1.tmx", "dungeon-racer.toml");
  EXPECT_EQ(steps(dungeon), 114);
  EXPECT_TRUE(Solver().route(dungeon.level, dungeon.query).events.empty());
  dungeon.query.collect = Collect::keys;
  EXPECT_EQ(steps(dungeon), 518);
}

TEST_F(Corpus, InitCoversEveryEditorMapWithNoUnusedRule) {
  int maps = 0;
  for (const fs::path& map : formats::level_files_in(file("")).levels) {
    if (map.extension() == ".txt") continue;
    ++maps;
    for (const LoadedLevel& loaded : load_with_starter(map)) {
      for (const std::string& warning : loaded.warnings)
        EXPECT_TRUE(says(warning, "undecided")) << map;
    }
  }
  EXPECT_GE(maps, 36);
}

TEST_F(Corpus, TheEncodingsOfOneMapReadAlike) {
  ScratchFolder folder;
  const fs::path rules = folder.write("rules.toml", R"(legend = [{ tile = "0..29", is = "rock" },
      { tile = "30..40", is = "wall" }, { tile = "*", is = "loot" }, { layer = "*", is = "ignore" }])");
  const auto picture = [&](const std::string& name) {
    return drawn(load_levels(file("tiled-formats/" + name), {.rules = rules}).at(0));
  };
  const std::string expected = picture("rs-tiled/tiled_csv.tmx");
  EXPECT_TRUE(says(expected, "#"));
  for (const std::string encoding :
       {"base64", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"}) {
    EXPECT_EQ(picture("rs-tiled/tiled_" + encoding + ".tmx"), expected) << encoding;
  }
}

TEST_F(Corpus, MicrobanIsReadWithItsTitles) {
  const std::vector<LoadedLevel> levels = load_levels(*corpus() / "sokoban/microban-part.sok");
  EXPECT_EQ(levels.at(1).name, "2 (4)");
  for (const LoadedLevel& loaded : levels) EXPECT_EQ(remarks_of(loaded), "");
}

TEST_F(Corpus, MicrobanTakesItsPublishedPushes) {
  std::ifstream table(*corpus() / "sokoban/microban-part.tsv");
  std::string heading;
  std::getline(table, heading);
  for (const LoadedLevel& loaded : load_levels(*corpus() / "sokoban/microban-part.sok")) {
    std::string place;
    std::string title;
    int pushes = 0;
    ASSERT_TRUE(table >> place >> title >> pushes);
    Query query;
    query.minimize = Minimize::pushes;
    EXPECT_EQ(Solver().route(loaded.level, query).pushes, pushes) << title;
  }
}

TEST_F(Corpus, MovingAiMapsHaveTheirHeadersSize) {
  EXPECT_EQ(load_levels(*corpus() / "movingai/den520d.map").at(0).level.bounds(),
            (Rect{0, 0, 256, 257}));
}

TEST(Examples, TheEditorMapsAreSound) {
  for (const auto& [map, expected] :
       std::map<std::string, int>{{"tiled/crypt.tmx", 25}, {"ldtk/keep.ldtk", 30}}) {
    const LoadedLevel loaded = load_levels(examples() / map).at(0);
    EXPECT_EQ(remarks_of(loaded), "");
    EXPECT_EQ(steps(loaded), expected);
    EXPECT_EQ(verdict(loaded), Check::Status::ok);
  }
}

TEST(Fuzzing, SeedsAndPastFindsAreReadOrRefusedCleanly) {
  const std::map<fs::path, void (*)(std::string_view)> targets{
      {"judge", fuzzing::judge},          {"text", fuzzing::text},
      {"movingai", fuzzing::movingai},    {"rules", fuzzing::rules},
      {"tiled", fuzzing::tiled},          {"ldtk", fuzzing::ldtk},
      {"sokoban", fuzzing::sokoban},      {"scenario", fuzzing::scenario},
      {"expression", fuzzing::expression}};
  int inputs = 0;
  for (const char* folder : {"seeds", "regressions"}) {
    for (const auto& entry : fs::recursive_directory_iterator(examples() / "../fuzz" / folder)) {
      if (!entry.is_regular_file()) continue;
      const auto target = targets.at(entry.path().parent_path().filename());
      EXPECT_NO_THROW(target(read_file(entry.path()))) << entry.path();
      ++inputs;
    }
  }
  EXPECT_GE(inputs, 20);
}

}  // namespace
}  // namespace keyway::testing
