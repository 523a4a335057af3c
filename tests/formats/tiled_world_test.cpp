#include "formats/load/load.hpp"
#include "support/files.hpp"
#include "tiled_maps.hpp"

namespace keyway::testing::tiled {
namespace {

std::string entry(std::string_view file, int x, int y) {
  return concat(R"({"fileName": ")", file, R"(", "x": )", x, R"(, "y": )", y, '}');
}

std::string listing(std::string_view entries) {
  return concat(R"({"type": "world", "maps": [)", entries, "]}");
}

std::vector<File> world(std::string text, std::vector<File> maps) {
  maps.insert(maps.begin(), {{"w.world", std::move(text)}, {"keyway.toml", std::string(legend)}});
  return maps;
}

const File west{"west.tmx",
                tmx(2, 2, layer("2,0,0,0") + objects(R"(<object type="Player" y="8"/>)"))};
const File east{"in/east.tmx", tmx(2, 1, objects(R"(<object type="Exit" x="8"/>)"))};
const std::string side_by_side =
    listing(entry("west.tmx", -16, -8) + ',' + entry("in/east.tmx", 0, 0));

TEST(TiledWorld, ListedMapsJoinInWorldCells) {
  const auto files = world(side_by_side, {west, east});
  const LoadedLevel loaded = load(files);
  EXPECT_EQ(loaded.level.bounds(), (Rect{-2, -1, 4, 2}));
  EXPECT_EQ(drawn(loaded), "*.**\n@..>\n");
  EXPECT_EQ(steps(loaded), 3);
  EXPECT_EQ(find_place(loaded, "west:1,1"), (Point{-1, 0}));
  EXPECT_EQ(drawn(load(files, {.level = "east"})), ".>\n");
  EXPECT_TRUE(says(starter(files), "class = \"Exit\""));
}

TEST(TiledWorld, MapsThatShareNoEdgeAreApart) {
  const auto levels = load_all(world(replaced(side_by_side, "-16", "-24"), {west, east}));
  ASSERT_EQ(levels.size(), 2U);
  EXPECT_EQ(levels[1].name, "east");
}

TEST(TiledWorld, APatternPlacesTheMapsThatItFits) {
  const std::string text = R"j({"patterns": [{"regexp": "x(-?\\d+)_y(-?\\d+)", "multiplierX": 16,
      "multiplierY": -8, "offsetX": 8}], "maps": [{"fileName": "x9_y9.tmx", "x": 8, "y": 8}]})j";
  const LoadedLevel loaded = load(world(text, {{"x-1_y01.tmx", west.bytes},
                                               {"x0_y0.tmx", east.bytes},
                                               {"x9_y9.tmx", east.bytes},
                                               {"x0_y0.png", "a picture"}}));
  EXPECT_EQ(loaded.level.bounds(), (Rect{-1, -1, 4, 3}));
  EXPECT_EQ(drawn(loaded), "*.**\n@..>\n**.>\n");
}

TEST(TiledWorld, IdsHoldWithinEachMapAndNamesAcrossThem) {
  const std::string pair = tmx(2, 1,
                               objects(pointing(R"(id="1" type="Lever")", "object", "2") +
                                       R"(<object id="2" type="Gate" x="8"/>)"));
  EXPECT_EQ(doors_of(load(world(listing(entry("a.tmx", 0, 0) + ',' + entry("b.tmx", 16, 0)),
                                {{"a.tmx", pair}, {"b.tmx", pair}}))),
            "1,0 1 Lever@a:0,0 #0; 3,0 1 Lever@b:0,0 #1");
  const File portal{"a.tmx",
                    tmx(1, 1, objects(pointing(R"(type="Portal")", "string", "east:Exit")))};
  EXPECT_EQ(links_of(load(world(listing(entry("a.tmx", 0, 0) + ',' + entry("in/east.tmx", 80, 0)),
                                {portal, east}))),
            "0,0>11,0");
}

TEST(TiledWorld, AnInfiniteMapKeepsItsOwnCoordinates) {
  const File infinite{"west.tmx", tmx(9, 9, layer(chunk(-2, 1)), R"(infinite="1")")};
  const LoadedLevel loaded = load(world(replaced(side_by_side, "-16", "0"), {infinite, east}));
  EXPECT_EQ(drawn(loaded), "*..>\n");
  EXPECT_EQ(find_place(loaded, "west:-1,1"), (Point{-1, 0}));
}

TEST(TiledWorld, IsometricMapsJoinAlongTheirDiamonds) {
  const auto slanted = [](File map) {
    map.bytes = replaced(replaced(map.bytes, "<map ", R"(<map orientation="isometric" )"),
                         R"(tilewidth="8")", R"(tilewidth="16")");
    return map;
  };
  // The top of the first diamond is at 16,0, and two cells east of that is 32,8.
  EXPECT_EQ(drawn(load(world(listing(entry("west.tmx", 0, 0) + ',' + entry("in/east.tmx", 24, 8)),
                             {slanted(west), slanted(east)}))),
            "*..>\n@.**\n");
}

TEST(TiledWorld, BrokenWorldsNameTheCause) {
  EXPECT_TRUE(says(failure(world(side_by_side, {west})), "the map `in/east.tmx` is missing"));
  EXPECT_TRUE(says(failure(world(listing(""), {})), "this world lists no maps"));
  EXPECT_TRUE(says(failure(world(listing(entry("w.world", 0, 0)), {})), "not a Tiled map"));
  for (const char* regexp : {"(a)", "(a)(b"}) {
    EXPECT_TRUE(says(failure(world(concat(R"({"patterns": [{"regexp": ")", regexp, "\"}]}"), {})),
                     "w.world:1:16: `regexp` must be"));
  }
  const File larger{east.path, replaced(east.bytes, R"(tileheight="8")", R"(tileheight="9")")};
  EXPECT_TRUE(says(failure(world(side_by_side, {west, larger})), "differ in tile size"));
  EXPECT_TRUE(says(failure(with_rules(west.bytes), {.level = "a"}), "this file holds one level"));
}

TEST(TiledWorld, AFolderHasEitherTheWorldOrItsMapsChecked) {
  ScratchFolder folder;
  const auto file = folder.write("w.world", replaced(side_by_side, "in/", ""));
  folder.write("west.tmx", west.bytes);
  folder.write("east.tmx", east.bytes);
  const auto taken = [&] {
    std::string names;
    for (const auto& each : formats::level_files_in(file.parent_path()).levels)
      names += each.stem().string() + ' ';
    return names;
  };
  EXPECT_EQ(taken(), "east west ");
  folder.write("keyway.toml", legend);
  EXPECT_EQ(taken(), "w ");
  folder.write("east.tmx", west.bytes);
  EXPECT_EQ(taken(), "east west ");
  folder.write("w.keyway.toml", legend);
  EXPECT_EQ(taken(), "w ");
}

}  // namespace
}  // namespace keyway::testing::tiled
