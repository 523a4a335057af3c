#include "ldtk_maps.hpp"

namespace keyway::testing::ldtk {
namespace {

std::string names(const std::vector<LoadedLevel>& levels) {
  std::string all;
  for (const LoadedLevel& each : levels) all += each.name + ' ';
  return all;
}

std::string two_rooms() {
  return level("West", {-3, -1}, "1,0,0,0,2,0") + ',' +
         level("East", {0, 0}, "0,0,0,0,0,1", entity("Item", {1, 1}, field("type", "\"Rifle\"")));
}

TEST(Ldtk, AdjoiningLevelsJoinInWorldCellsWithRockInTheGaps) {
  const LoadedLevel loaded = load(with_rules(project(two_rooms())));
  EXPECT_EQ(loaded.level.bounds(), (Rect{-3, -1, 6, 3}));
  EXPECT_EQ(drawn(loaded),
            "*..***\n"
            ".#....\n"
            "***.$*\n");
  EXPECT_EQ(loaded.name, "");
  EXPECT_EQ(loaded.things.at(0).name, "Rifle");
}

TEST(Ldtk, PlacesGoByWorldCellLevelCellOrName) {
  const LoadedLevel loaded = load(with_rules(project(two_rooms()), "start = 'West:2,1'"));
  EXPECT_EQ(std::get<Point>(loaded.query.from), (Point{-1, 0}));
  EXPECT_EQ(find_place(loaded, "-2, 0"), (Point{-2, 0}));
  for (const char* name : {"Rifle", "Item", "East:Rifle"}) {
    EXPECT_EQ(find_place(loaded, name), (Point{1, 1}));
  }
  const auto fault = [](std::string_view to) {
    return failure(with_rules(project(two_rooms()), concat("to = '", to, '\'')));
  };
  EXPECT_TRUE(says(fault("Rifel"), "toml:11:1: nothing is named `Rifel`; did you mean `Rifle`?"));
  EXPECT_TRUE(says(fault("Eats:0,0"), "did you mean `East`?"));
  EXPECT_TRUE(says(fault("East:3,0"), "3,0 is outside `East`, which is 3 by 2 cells"));
}

TEST(Ldtk, OneLevelAloneHasItsOwnCoordinatesAndMayLackTheGoal) {
  const auto files = with_rules(project(two_rooms()), "to = 'Rifle'");
  const LoadedLevel west = load(files, {.level = "West"});
  EXPECT_EQ(west.level.bounds(), (Rect{0, 0, 3, 2}));
  EXPECT_EQ(west.query.to, std::nullopt);
  EXPECT_TRUE(says(warnings_of(west), "not used with this level alone"));
  EXPECT_EQ(load(files, {.level = "East+"}).areas.size(), 2U);
  EXPECT_TRUE(says(failure(files, {.level = "west"}), "did you mean `West`?"));
}

TEST(Ldtk, LevelsThatShareNoEdgeAreMapsApart) {
  const std::string corner = level("Corner", {3, 2});
  const std::string above = replaced(level("Above", {0, 0}), "Depth\": 0", "Depth\": 1");
  EXPECT_EQ(names(load_all(with_rules(project(concat(two_rooms(), ',', corner, ',', above))))),
            "West+ Corner Above ");
  EXPECT_EQ(names(load_all(with_rules(project(two_rooms(), "LinearHorizontal")))), "West East ");
  const auto world = [](std::string_view name) {
    return concat(R"({"identifier": ")", name, R"(", "worldLayout": "Free", "levels": [)",
                  level("Start", {0, 0}), "]}");
  };
  EXPECT_EQ(
      names(load_all(with_rules(concat(R"({"worlds": [)", world("A"), ',', world("B"), "]}")))),
      "A/Start B/Start ");
}

TEST(Ldtk, StairsAndButtonsTieLevelsIntoOneMap) {
  const std::string floors =
      project(concat(level("One", {}, "0,0,0,0,0,0", entity("Stairs", {2, 1}, reference("Item"))),
                     ',', level("Two", {}, "1,0,0,0,0,0", entity("Item", {1, 0}))),
              "LinearVertical");
  const LoadedLevel loaded = load(with_rules(floors));
  EXPECT_EQ(drawn(loaded),
            "...**$.\n"
            "...*...\n");
  EXPECT_EQ(links_of(loaded), "5,0>2,1; 2,1>5,0");
  EXPECT_EQ(links_of(load(with_rules(floors), {.level = "One"})), "");

  const std::string rooms = project(
      concat(level("One", {}, "0,0,0,0,0,0", entity("Button", {1, 0}, reference("Door"))), ',',
             level("Two", {5, 0}, "0,0,0,0,0,0", entity("Door", {}, field("lock", "null")))));
  EXPECT_EQ(doors_of(load(with_rules(rooms))), "5,0 1 Button@One:1,0 #0");
  EXPECT_EQ(links_of(load(with_rules(project(two_rooms(), "LinearVertical"),
                                     "[[link]]\nfrom = 'West:1,0'\nto = 'Rifle'"))),
            "1,0>5,1");
}

TEST(Ldtk, FieldsGiveKindsCountsAndPoints) {
  const LoadedLevel loaded = load(with_rules(
      project(level("A", {}, "0,0,0,0,0,0",
                    concat(entity("Chest", {0, 0},
                                  field("holds", R"(["Red", "break"])") + ',' + field("each", "2")),
                           ',', entity("Door", {1, 0}, field("lock", "\"Red\"")), ',',
                           entity("Door", {2, 0}, field("lock", "null")), ',',
                           entity("Stairs", {0, 1}, field("to", R"({"cx": 2, "cy": 1})")))))));
  EXPECT_EQ(items_of(loaded), "0,0 2 Red; 0,0 2 break");
  EXPECT_EQ(doors_of(loaded), "1,0 1 Red #0");
  EXPECT_EQ(links_of(loaded), "0,1>2,1; 2,1>0,1");
}

TEST(Ldtk, AnEntityHangsFromItsPivotAndItsLayersOffset) {
  const std::string door = replaced(entity("Door", {1, 2}, field("lock", "\"Red\"")),
                                    R"("width": 8, "height": 8, "__pivot": [0, 0])",
                                    R"("width": 16, "height": 8, "__pivot": [0.5, 1])");
  const std::string text = project(level("A", {}, "0,0,0,0,0,0", door));
  EXPECT_EQ(drawn(load(with_rules(text))), "...\nDD.\n");
  EXPECT_EQ(drawn(load(with_rules(
                replaced(text, "\"Entities\"", R"("Entities", "__pxTotalOffsetX": 8)")))),
            "...\n.DD\n");
}

TEST(Ldtk, ALargeEntityStandsWhereItsPivotIs) {
  const auto loot_at = [](std::string_view pivot, Point pixel) {
    const std::string item = concat(R"({"__identifier": "Item", "width": 24, "height": 16, )",
                                    R"("__pivot": [)", pivot, R"(], "px": [)", pixel, "]}");
    return load(with_rules(project(level("A", {}, "0,0,0,0,0,0", item)))).level.loot()[0];
  };
  EXPECT_EQ(loot_at("0, 0", {0, 0}), (Point{0, 0}));
  EXPECT_EQ(loot_at("0.5, 0", {12, 0}), (Point{1, 0}));
  EXPECT_EQ(loot_at("0.5, 0.5", {12, 8}), (Point{1, 1}));
  EXPECT_EQ(loot_at("1, 1", {24, 16}), (Point{2, 1}));
}

TEST(Ldtk, AnEntityWhosePivotIsInAWallStandsAtItsCentre) {
  const std::string tall = replaced(entity("Item", {}), R"("height": 8)", R"("height": 16)");
  EXPECT_EQ(drawn(load(with_rules(project(level("A", {}, "1,0,0,0,0,0", tall))))), "*..\n$..\n");
}

TEST(Ldtk, AnEntityTakesWhatItLacksFromItsDefinition) {
  const std::string text = replaced(
      project(level("A", {}, "0,0,0,0,0,0",
                    entity("Door", {}) + ',' + entity("Door", {1, 0}, field("lock", "null")) + ',' +
                        entity("Cactus", {2, 1}))),
      R"("defs": {)", R"("defs": {"entities": [{"identifier": "Cactus", "tags": ["Spiky"]},
        {"identifier": "Door", "fieldDefs": [{"identifier": "lock", "canBeNull": true,
          "defaultOverride": {"id": "V_String", "params": ["Red"]}}]}],)");
  const LoadedLevel loaded = load(with_rules(text));
  EXPECT_EQ(drawn(loaded), "D..\n..*\n");
  EXPECT_EQ(doors_of(loaded), "0,0 1 Red #0");
}

TEST(Ldtk, LevelsThatAreNotWholeCellsApartAreInDoubt) {
  const std::string text = replaced(project(two_rooms()), R"("worldY": -8)", R"("worldY": -5)");
  EXPECT_TRUE(says(doubts_of(load(with_rules(text))), "not a whole number of cells apart"));
}

TEST(Ldtk, CellsAreThoseOfTheFinestLayerThatMatters) {
  const auto with_tile = [](int tile) {
    return drawn(load(
        with_rules(replaced(project(level("A", {}, "1,0,0,0,0,0")), "\"layerInstances\": [",
                            concat(R"("layerInstances": [{"__identifier": "Fine", "__type": "Tiles",
                   "__gridSize": 4, "__cWid": 6, "__cHei": 4, "__tilesetDefUid": 7,
                   "gridTiles": [{"px": [20, 12], "t": )",
                                   tile, "}]},")))));
  };
  EXPECT_EQ(with_tile(4), "*..\n...\n");
  EXPECT_EQ(with_tile(5), "**....\n**....\n......\n.....*\n");
}

TEST(Ldtk, TilesThatDressAnIntGridAreNotItsCells) {
  const std::string text = replaced(project(level("A", {}, "1,0,0,0,0,0")), "\"intGridCsv\"",
                                    R"("autoLayerTiles": [{"px": [8, 0], "t": 1}], "intGridCsv")");
  EXPECT_EQ(
      drawn(load({{"a.ldtk", text}, {"keyway.toml", "[[legend]]\nlayer = 'Walls'\nis = 'rock'"}})),
      "*..\n...\n");
}

TEST(Ldtk, OldIntGridsCountFromZero) {
  EXPECT_EQ(drawn(load(with_rules(replaced(project(level("A", {}, "")), "\"intGridCsv\": []",
                                           R"("intGrid": [{"coordId": 4, "v": 0}])")))),
            "...\n.*.\n");
}

TEST(Ldtk, ExternalLevelsAreReadAndNamedInErrors) {
  auto files = with_rules(project(R"({"identifier": "A", "pxWid": 24, "pxHei": 16,
                                      "layerInstances": null, "externalRelPath": "a/방.ldtkl"})"));
  EXPECT_TRUE(says(failure(files), "the level file `a/방.ldtkl` is missing"));
  files.push_back({"a/방.ldtkl", as_utf16(with_crlf(level("A", {}, "0,1,0,0,0,0")), false)});
  EXPECT_EQ(drawn(load(files)), ".*.\n...\n");
  files.back().bytes = level("A", {}, "0,1");
  EXPECT_TRUE(says(failure(files), "a/방.ldtkl:4:6: the data of layer `Walls` is truncated"));
}

TEST(Ldtk, BrokenProjectsNameTheFileAndTheCause) {
  const std::string whole = project(level("A", {}));
  const std::vector<std::pair<std::string, std::string>> cases{
      {project(""), "has no levels"},
      {"[]", "not an LDtk project"},
      {level("A", {}), "this is one level of an LDtk project"},
      {whole.substr(0, whole.size() / 2), "the file may be truncated"},
      {project(level("A", {}, "0,0,0,0,0,0,0")), "is longer than the layer"},
      {project(level("A", {}, "0,0,0,0,0,\"x\"")), "must be a list of whole numbers"},
      {project(level("A", {}, "0,0,0,0,3,3")),
       "layer = \"Walls\", value = 3: 2 cells, the first at 1,1"},
      {project(level("A", {}, "0,0,0,0,0,0", entity("Button", {1, 0}, reference("Gone")))),
       "dangling reference: `Button` at 1,0 points to `Gone`"},
      {replaced(whole, "\"__gridSize\": 8", "\"__gridSize\": 0"),
       "`__gridSize` must be a whole number"},
      {replaced(whole, "\"pxWid\": 24", "\"pxWid\": 2400000000"), "limit of 2^28 cells"},
      {replaced(whole, "\"__cWid\": 3", "\"__cWid\": 2400000000"), "limit of 2^28 cells"},
      {replaced(project(two_rooms(), "LinearVertical"), R"(24, "pxHei": 16)",
                R"(99999, "pxHei": 99999)"),
       "the levels together are past the limit of 2^28 cells"}};
  for (const auto& [text, expected] : cases) {
    const std::string message = failure(with_rules(text));
    EXPECT_TRUE(message.starts_with("a.ldtk:")) << message;
    EXPECT_TRUE(says(message, expected));
  }
}

}  // namespace
}  // namespace keyway::testing::ldtk
