// Mechanics that are painted as tiles or values, not placed as objects.

#include <map>

#include "object_maps.hpp"

namespace keyway::testing {
namespace {

TEST(EditorTiles, ValuesAndTilesTakeEveryRole) {
  for (const auto& [rule, expected] :
       std::map<std::string, std::string>{{"'ice'", "ice"},
                                          {"'hazard'", "hazard"},
                                          {"'crumble'", "crumble"},
                                          {"'pit'", "pit"},
                                          {"'block'", "block"},
                                          {"'target'", "target"},
                                          {"'conveyor', direction = 'south'", "conveyor south"},
                                          {"'switch', flag = 'f'", "switch f toggle"},
                                          {"'plate', flag = 'f'", "plate f"},
                                          {"['lever', 'rock'], flag = 'f'", "lever f toggle"},
                                          {"'gate', flag = 'f'", "gate f on"}}) {
    for (const File& map : {File{"a.tmx", tiled::tmx(3, 1, tiled::layer("0,1,1"))},
                            File{"a.ldtk", ldtk::project(ldtk::level("A", {}, "0,1,1,0,0,0"))}}) {
      const LoadedLevel loaded = load(
          {map, {"keyway.toml", concat("legend = [{ layer = '*', cost = 3, is = ", rule, " }]")}});
      EXPECT_EQ(fixtures_of(loaded), concat("1,0 ", expected, "; 2,0 ", expected));
      EXPECT_EQ(loaded.level.cost({2, 0}), 3);
    }
  }
}

TEST(EditorTiles, FlipsAndRotationTurnAConveyor) {
  const File rules{"keyway.toml", "legend = [{ tile = '*', is = 'conveyor', direction = 'east' }]"};
  EXPECT_EQ(
      fixtures_of(load(
          {{"a.tmx",
            tiled::tmx(3, 1,
                       tiled::layer(concat(0x80000001, ',', 0xA0000001, ",0")) +
                           tiled::objects(R"(<object gid="1" x="24" y="8" rotation="-90"/>)"))},
           rules})),
      "0,0 conveyor west; 1,0 conveyor south; 2,0 conveyor north");
  EXPECT_TRUE(says(
      doubts_of(load(
          {{"a.tmx",
            tiled::tmx(3, 2, tiled::objects(R"(<object gid="1" x="8" y="8" rotation="45"/>)"))},
           rules})),
      "rotated to between two directions"));
  EXPECT_EQ(
      fixtures_of(load(
          {{"a.ldtk",
            replaced(
                ldtk::project(ldtk::level("A", {})), "\"intGridCsv\"",
                R"("autoLayerTiles": [{"px": [0, 0], "t": 1, "f": 1}, {"px": [8, 0], "t": 1, "f": 2}], "intGridCsv")")},
           rules})),
      "0,0 conveyor west; 1,0 conveyor east");
}

TEST(EditorTiles, ALargeTileTakesItsCellOrItsPicture) {
  const std::string tmx =
      replaced(tiled::tmx(3, 2, tiled::layer("0,0,0,1,0,0")),
               R"(name="set" tilewidth="8" tileheight="8")", R"(tilewidth="16" tileheight="16")");
  const std::string ldtk = replaced(
      replaced(ldtk::project(ldtk::level("A", {})), "\"intGridCsv\"",
               R"("__tilesetDefUid": 7, "autoLayerTiles": [{"px": [0, 8], "t": 0}], "intGridCsv")"),
      R"("uid": 7,)", R"("uid": 7, "tileGridSize": 16,)");
  const auto with = [](const File& map, std::string_view more) {
    return load({map, {"keyway.toml", concat("legend = [{ tile = 0, is = 'rock'", more, " }]")}});
  };
  for (const File& map :
       {File{"a.tmx", tmx}, File{"a.ldtk", replaced(ldtk, R"("intGridValues")",
                                                    R"("tilePivotY": 1, "intGridValues")")}}) {
    EXPECT_TRUE(says(doubts_of(with(map, "")), "is drawn over other cells than its own"));
    EXPECT_EQ(drawn(with(map, ", covers = 'cell'")), "...\n*..\n");
    EXPECT_EQ(remarks_of(with(map, ", covers = 'cell'")), "");
    EXPECT_EQ(drawn(with(map, ", covers = 'picture'")), "**.\n**.\n");
  }
  EXPECT_EQ(remarks_of(with(
                {"a.tmx", replaced(tmx, "<tileset ", R"(<tileset tilerendersize="grid" )")}, "")),
            "");
}

TEST(EditorTiles, EmptyCellsMayBePits) {
  EXPECT_EQ(
      fixtures_of(load({{"a.tmx", tiled::tmx(4, 1, tiled::layer("0,1,0,0"))},
                        {"keyway.toml", "legend = [{ layer = '*', empty = true, is = 'pit' }]"}})),
      "0,0 pit; 2,0 pit; 3,0 pit");
}

}  // namespace
}  // namespace keyway::testing
