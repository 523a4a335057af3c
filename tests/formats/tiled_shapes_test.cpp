// Which cells a Tiled object or tile takes.

#include <random>

#include "tiled_maps.hpp"

namespace keyway::testing::tiled {
namespace {

std::string wall(std::string_view rest) {
  return picture(tmx(4, 3, objects(concat(R"(<object type="Wall" )", rest, "</object>"))));
}

std::string isometric(int width, int height, std::string_view layers) {
  return replaced(tmx(width, height, layers, R"(orientation="isometric")"), R"(tilewidth="8")",
                  R"(tilewidth="16")");
}

TEST(TiledShapes, AThinPartTakesTheCellsThatItCrosses) {
  EXPECT_EQ(wall(R"(x="8" width="2" height="24">)"), ".*..\n.*..\n.*..\n");
  EXPECT_EQ(wall(R"(x="8" y="13" width="24" height="2">)"), "....\n.***\n....\n");
  EXPECT_EQ(wall(R"(x="9" height="24">)"), ".*..\n.*..\n.*..\n");
  EXPECT_EQ(wall(R"(x="10" width="24" height="2" rotation="90">)"), ".*..\n.*..\n.*..\n");
  EXPECT_EQ(wall(R"(x="8" width="3" height="24"><ellipse/>)"), ".*..\n.*..\n.*..\n");
  EXPECT_EQ(wall(R"(><polygon points="0,0 32,0 32,2 8,2 8,24 0,24"/>)"), "****\n*...\n*...\n");
  EXPECT_EQ(doors_of(load(
                with_rules(tmx(1, 2, objects(R"(<object type="Door" width="1" height="16"/>)"))))),
            "0,0 1 red #0; 0,1 1 red #0");
}

TEST(TiledShapes, NoRouteCrossesAWallOfAnyThicknessOrAngle) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    // From above the map to below it, clear of the first and last columns.
    const int x = 52 + static_cast<int>(random() % 24);
    const int degrees = static_cast<int>(random() % 61) - 30;
    const std::string shape = round % 2 == 0
                                  ? concat(R"(width=")", random() % 12, R"(" height="99"/>)")
                                  : R"(><polyline points="0,0 0,40 0,99"/></object>)";
    const std::string map = tmx(16, 6,
                                objects(concat(R"(<object type="Wall" y="-8" x=")", x,
                                               R"(" rotation=")", degrees, "\" ", shape)));
    EXPECT_EQ(steps(load(with_rules(map, concat("start = [0, 3]\nto = [15, 3]\n", legend)))), -1)
        << map;
  }
}

TEST(TiledShapes, ALineDoesNotTakeACellThatItOnlyEndsOn) {
  EXPECT_EQ(wall(R"(x="12"><polyline points="0,0 0,16"/>)"), ".*..\n.*..\n....\n");
  EXPECT_EQ(wall(R"(x="12" y="24"><polyline points="0,0 0,-16"/>)"), "....\n.*..\n.*..\n");
  EXPECT_EQ(wall(R"(y="12"><polyline points="8,0 24,0 24,0"/>)"), "....\n.**.\n....\n");
  EXPECT_EQ(wall(R"(><polyline points="0,0 16,16"/>)"), "*...\n.*..\n....\n");
  EXPECT_EQ(wall(R"(><polyline points="32,0 16,16"/>)"), "...*\n..*.\n....\n");
}

TEST(TiledShapes, ATileObjectIsWhereItsTilesetDrawsIt) {
  const auto drawn_with = [](std::string_view set, std::string_view size) {
    return picture(replaced(tmx(4, 3, objects(concat(R"(<object gid="2" y="16" )", size, "/>"))),
                            R"(name="set" tilewidth="8" tileheight="8">)",
                            concat(R"(tilewidth="8" tileheight="8" )", set)));
  };
  EXPECT_EQ(drawn_with(R"(><tileoffset x="8" y="8"/>)", ""), "....\n....\n.*..\n");
  EXPECT_EQ(drawn_with(R"(><tileoffset x="8" y="0"/>)", R"(width="16" height="8")"),
            "....\n..**\n....\n");
  EXPECT_EQ(drawn_with(R"(fillmode="preserve-aspect-fit">)", R"(width="24" height="8")"),
            "....\n.*..\n....\n");
  EXPECT_EQ(picture(replaced(
                tmx(4, 1, objects(R"(<object gid="2" y="8"/>)")), R"(type="Wall"/>)",
                R"(type="Wall" width="16" height="8"><image width="32" height="8"/></tile>)")),
            "**..\n");
}

TEST(TiledShapes, ATallTileObjectStandsOnItsFeet) {
  EXPECT_EQ(
      picture(tmx(4, 3, objects(R"(<object gid="1" type="Player" y="24" width="8" height="20"/>
                                   <object gid="4" x="8" y="24" width="24" height="24"/>)"))),
      "....\n..k.\n@...\n");
}

TEST(TiledShapes, OnAnIsometricMapAFlipActsOnThePicture) {
  EXPECT_EQ(picture(isometric(5, 1,
                              layer(concat("3,", 0x80000003, ',', 0x40000003, ',', 0xC0000003, ',',
                                           0x20000003)))),
            "ESNWE\n");
}

TEST(TiledShapes, AnIsometricTilesThicknessDoesNotMoveIt) {
  const std::string map =
      replaced(isometric(2, 2,
                         objects(R"(<object gid="2" x="8" y="8" width="16" height="16"/>)") +
                             layer("0,2,0,0")),
               R"(name="set" tilewidth="16" tileheight="8">)",
               R"(tilewidth="16" tileheight="16"><tileoffset x="0" y="8"/>)");
  const LoadedLevel loaded = load(with_rules(map));
  EXPECT_EQ(drawn(loaded), "**\n..\n");
  EXPECT_EQ(remarks_of(loaded), "");
}

TEST(TiledShapes, AnOldLayersPositionMovesItsTiles) {
  EXPECT_EQ(picture(replaced(tmx(2, 2, layer("2,0,0,0")), "<layer ", R"(<layer x="1" y="1" )")),
            "..\n.*\n");
}

}  // namespace
}  // namespace keyway::testing::tiled
