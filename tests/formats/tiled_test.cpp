#include "tiled_maps.hpp"

namespace keyway::testing::tiled {
namespace {

// The cells 2, 0, 1, 2.
constexpr std::string_view plain_cells = "AgAAAAAAAAABAAAAAgAAAA==";
constexpr std::string_view zlib_cells = "eJxjYoAARiBmAmIAAEAABg==";
constexpr std::string_view gzip_cells = "H4sIAAAAAAACA2NigABGIGYCYgAjprgNEAAAAA==";
constexpr std::string_view zstd_cells = "KLUv/QRYgQAAAgAAAAAAAAABAAAAAgAAAL80PHA=";

std::string packed(std::string_view cells, std::string_view compression) {
  return layer(cells, concat(R"(encoding="base64" compression=")", compression, '"'));
}

TEST(Tiled, EveryEncodingReadsAlike) {
  const std::string expected = "*.\n.*\n";
  EXPECT_EQ(picture(tmx(2, 2, layer("2,0,\r\n1,2"))), expected);
  EXPECT_EQ(
      picture(tmx(2, 2, layer(R"(<tile gid="2"/><tile/><tile gid="1"/><tile gid="2"/>)", ""))),
      expected);
  EXPECT_EQ(picture(tmx(2, 2, packed(plain_cells, ""))), expected);
  EXPECT_EQ(picture(tmx(2, 2, packed(zlib_cells, "zlib"))), expected);
  EXPECT_EQ(picture(tmx(2, 2, packed(gzip_cells, "gzip"))), expected);
  EXPECT_EQ(picture(tmx(2, 2, packed(zstd_cells, "zstd"))), expected);
  const std::string json = R"({"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "type": "Wall"}]}],
    "layers": [{"type": "tilelayer", "data": [2, 0, 1, 2]}]})";
  EXPECT_EQ(picture(json), expected);
  EXPECT_EQ(picture(replaced(
                json, "[2, 0, 1, 2]",
                concat('"', zstd_cells, R"(", "encoding": "base64", "compression": "zstd")"))),
            expected);
  EXPECT_EQ(picture(replaced(json, R"([{"id": 1, "type": "Wall"}])", R"({"1": {"type": "Wall"}})")),
            expected);
}

TEST(Tiled, ReadsAlikeHoweverItWasSaved) {
  const std::string map = replaced(tmx(2, 1, layer("4,\n2")), "red", "빨강");
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + with_crlf(map), as_utf16(map, false), as_utf16(with_crlf(map), true)}) {
    EXPECT_EQ(items_of(load(with_rules(saved))), "0,0 1 빨강");
  }
  EXPECT_TRUE(says(fault(replaced(map, "빨강", "\xE9t\xE9")), "save the file as UTF-8"));
}

TEST(Tiled, FlipsAndRotationsTurnAnArrow) {
  constexpr std::uint32_t across = 0x80000003;
  constexpr std::uint32_t down = 0x40000003;
  constexpr std::uint32_t diagonal = 0x20000003;
  constexpr std::uint32_t hexagonal = 0x10000003;
  EXPECT_EQ(picture(tmx(7, 1,
                        layer(concat("3,", across, ',', down, ',', diagonal, ',', diagonal | across,
                                     ',', diagonal | down, ',', hexagonal)))),
            "EWESSNE\n");
  EXPECT_EQ(picture(tmx(3, 1,
                        objects(concat(R"(<object gid=")", across, R"(" x="0" y="8"/>)",
                                       R"(<object gid="3" x="8" y="0" rotation="90"/>)",
                                       R"(<object gid="3" x="24" y="8" rotation="-90"/>)")))),
            "WSN\n");
}

TEST(Tiled, AnInfiniteMapKeepsItsNegativeCoordinates) {
  const LoadedLevel loaded = load(with_rules(
      tmx(9, 9, layer(chunk(-2, -1) + chunk(0, 0)) + objects(R"(<object type="Player" x="20"/>)"),
          R"(infinite="1")")));
  EXPECT_EQ(loaded.level.bounds(), (Rect{-2, -1, 5, 2}));
  EXPECT_EQ(drawn(loaded), "*....\n..*.@\n");
}

TEST(Tiled, GroupOffsetsAddUpAndHiddenLayersCount) {
  EXPECT_EQ(picture(tmx(3, 2,
                        concat(R"(<group offsetx="8" visible="0"><group offsetx="8" offsety="8">)",
                               layer("2,2,0,0,0,0"), objects(R"(<object type="Exit" x="-12"/>)"),
                               "</group></group>"))),
            "...\n>.*\n");
}

TEST(Tiled, AShapeTakesTheCellsWhoseCentresItCovers) {
  const auto wall = [](std::string_view rest) {
    return picture(tmx(4, 3, objects(concat(R"(<object type="Wall" )", rest, "</object>"))));
  };
  EXPECT_EQ(wall(R"(x="3" y="5" width="18" height="9">)"), "....\n***.\n....\n");
  EXPECT_EQ(wall(R"(x="9" y="9" width="2" height="2">)"), "....\n.*..\n....\n");
  EXPECT_EQ(wall(R"(x="4" y="4" width="8" height="8">)"), "....\n.*..\n....\n");
  EXPECT_EQ(wall(R"(width="32" height="24"><ellipse/>)"), ".**.\n****\n.**.\n");
  EXPECT_EQ(wall(R"(><polygon points="0,0 26,0 0,26"/>)"), "***.\n**..\n*...\n");
  EXPECT_EQ(wall(R"(x="4" y="4"><polyline points="0,0 16,0 16,16"/>)"), "***.\n..*.\n..*.\n");
  EXPECT_EQ(wall(R"(x="16" width="24" height="8" rotation="90">)"), ".*..\n.*..\n.*..\n");
  EXPECT_EQ(wall(R"(x="-80" y="16" width="800" height="80">)"), "....\n....\n****\n");
}

TEST(Tiled, TileObjectsHangFromTheirAlignment) {
  const std::string map =
      tmx(3, 3, objects(R"(<object gid="2" x="8" y="16" width="8" height="8"/>)"));
  EXPECT_EQ(picture(map), "...\n.*.\n...\n");
  EXPECT_EQ(picture(replaced(map, R"(name="set")", R"(objectalignment="topright")")),
            "...\n...\n*..\n");
}

TEST(Tiled, IsometricObjectsAreMeasuredInTileHeights) {
  EXPECT_EQ(picture(concat(R"(<map orientation="isometric" width="3" height="2" tilewidth="16")",
                           R"( tileheight="8">)", tileset,
                           objects(R"(<object type="Exit" x="16" y="0" width="8" height="8"/>
                                      <object gid="2" x="8" y="16" width="16" height="40"/>)"),
                           "</map>")),
            "..>\n*..\n");
}

TEST(Tiled, RockGoesOverWallOverDoorInAnyOrder) {
  const std::string door = R"(<object type="Door" width="32" height="8"/>)";
  const std::string wall = R"(<object type="Cracked" width="16" height="8"/>)";
  const std::string rock = R"(<object type="Wall" width="8" height="8"/>)";
  for (const std::string& all : {concat(door, wall, rock), concat(rock, wall, door)}) {
    const LoadedLevel loaded = load(with_rules(tmx(4, 1, objects(all))));
    EXPECT_EQ(drawn(loaded), "*#DD\n");
    EXPECT_EQ(doors_of(loaded), "2,0 1 red #0; 3,0 1 red #0");
  }
  EXPECT_TRUE(says(doubts_of(load(with_rules(tmx(1, 1, objects(door + rock))))),
                   "a door is entirely in wall or rock"));
}

TEST(Tiled, AnInstanceGoesOverItsTemplateWhichGoesOverItsTile) {
  const std::vector<File> others{
      {"things/key.tj", R"({"type": "template", "object": {"gid": 13, "name": "Spare"},
                            "tileset": {"firstgid": 10, "source": "..\\sets\\열쇠.tsx"}})"},
      {"sets/열쇠.tsx", std::string(tileset)}};
  const LoadedLevel loaded =
      load(with_rules(tmx(2, 1, objects(R"(<object template="../things/key.tj" x="0" y="8"/>
        <object template="../things/key.tj" name="Gold" x="8" y="8">
         <properties><property name="colour" value="gold"/></properties></object>)")),
                      legend, others));
  EXPECT_EQ(items_of(loaded), "0,0 1 red; 1,0 1 gold");
  EXPECT_EQ(find_place(loaded, "Spare"), (Point{0, 0}));
  EXPECT_EQ(find_place(loaded, "Gold"), (Point{1, 0}));
  EXPECT_THROW(static_cast<void>(find_place(loaded, "Key")), InputError);
}

TEST(Tiled, AStarInAPropertyNamesTheKind) {
  EXPECT_EQ(doors_of(load(with_rules(tmx(4, 1, layer("5,5,0,5"))))),
            "0,0 1 blue #0; 1,0 1 blue #0; 3,0 1 blue #1");
}

TEST(Tiled, SelectorsPickByLayerGroupTileTagAndEmptiness) {
  const std::string map =
      tmx(4, 1, concat(R"(<group name="Upstairs">)", layer("1,6,7,0"), "</group>"));
  const auto rock_where = [&](std::string_view selector) {
    return drawn(load(with_rules(map, concat("[[legend]]\nis = 'rock'\n", selector))));
  };
  EXPECT_EQ(rock_where("layer = 'Gr*'"), "***.\n");
  EXPECT_EQ(rock_where("layer = 'Upstairs/*'"), "***.\n");
  EXPECT_EQ(rock_where("layer = 'Ground'\nempty = true"), "...*\n");
  EXPECT_EQ(rock_where("tileset = 'set'\ntile = [0, 6]"), "*.*.\n");
  EXPECT_EQ(rock_where("tile = '5..9'"), ".**.\n");
  EXPECT_EQ(rock_where("tag = 'collision'"), ".*..\n");
  EXPECT_EQ(rock_where("property.type = 'stray'"), "....\n");
}

TEST(Tiled, ReferencesLeadFromLeversToGatesAndFromPortalToPortal) {
  const LoadedLevel loaded = load(with_rules(tmx(
      8, 1,
      objects(concat(
          pointing(R"(id="1" type="Lever" x="0")", "object", "2"),
          pointing(R"(id="2" type="Relay" x="0")", "object", "3"),
          R"(<object id="3" type="Gate" x="8"/><object type="Gate" name="Back" x="16"/>)",
          R"(<object type="Gate" x="24"/>)", pointing(R"(type="Lever" x="32")", "string", "Back"),
          pointing(R"(type="Lever" x="40")", "string", "Back"),
          pointing(R"(id="8" type="Portal" x="48")", "object", "9"),
          pointing(R"(id="9" type="Portal" x="56")", "object", "0"))))));
  EXPECT_EQ(doors_of(loaded),
            "1,0 1 Lever@0,0 #0; 2,0 1 switch for Back@2,0 #1; 3,0 1 switch for Gate@3,0 #2");
  EXPECT_EQ(items_of(loaded),
            "0,0 1 Lever@0,0; 4,0 1 switch for Back@2,0; 5,0 1 switch for Back@2,0");
  EXPECT_EQ(links_of(loaded), "6,0>7,0");
}

TEST(Tiled, WhatNoRuleMatchesIsListedWithItsCountAndAPlace) {
  const std::string map =
      tmx(4, 1, layer("1,2,2,5") + objects(R"(<object x="8"/><object name="Boss" x="16"/>)"));
  const std::string message = failure(with_rules(map, "[[legend]]\nclass = 'Key'\nis = 'loot'"));
  EXPECT_TRUE(message.ends_with(R"(:
  class = "Wall": 2 cells, the first at 1,0
  layer = "Things", class = "", name = "": 1 object, at 1,0
  name = "Boss": 1 object, at 2,0
  property.type = "door_blue_left": 1 cell, at 3,0
maps/keyway.toml:1:1: this rule matches nothing; correct it, remove it, or add `optional = true`)"))
      << message;
  const LoadedLevel loaded = load(with_rules(map, starter({{"a.tmx", map}})));
  EXPECT_EQ(drawn(loaded), ".**.\n");
  EXPECT_TRUE(says(doubts_of(loaded), "undecided, so the object at 1,0"));
}

TEST(Tiled, AMapWithNoRulesPointsToInit) {
  EXPECT_TRUE(says(failure({{"it's a.tmx", tmx(1, 1, "")}}),
                   R"(keyway init 'it'\''s a.tmx' --output 'it'\''s a.keyway.toml')"));
}

TEST(Tiled, AMisspeltBlankIsAnErrorAndNotAFreeDoor) {
  EXPECT_TRUE(says(failure(with_rules(tmx(1, 1, layer("4")),
                                      "[[legend]]\nclass = 'Key'\nis = 'door'\nelse = 'floor'\n"
                                      "item = '{color}'")),
                   "keyway.toml:1:1: there is no property or field `color` for tile 3 of `set`; "
                   "did you mean `colour`?"));
}

TEST(Tiled, BrokenMapsNameTheFileAndTheCause) {
  const std::string whole = tmx(2, 2, layer("1,1,1,1"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "the file is empty"},
      {whole.substr(0, whole.size() - 9), "the file may be truncated"},
      {R"({"layers": [{"data": [1, 2)", "the file may be truncated"},
      {R"({"name": "left-pad"})", "not a Tiled map"},
      {std::string(tileset), "this is a Tiled tileset"},
      {tmx(2, 2, "", R"(orientation="hexagonal")"), "this map is hexagonal"},
      {tmx(2, 2, "", R"(orientation="staggered")"), "this map is staggered"},
      {tmx(2, 2, layer("1,1,1")),
       ":10:22: the data of layer `Ground` is truncated: it has 3 cells"},
      {tmx(2, 2, layer("1,1,1,1,1")), "is longer than the layer"},
      {tmx(2, 2, layer("1,1,x,1")), "has `x` in place of the number of cell 0,1"},
      {tmx(2, 2, layer("1,1,1,4294967296")), "has `4294967296` in place"},
      {tmx(2, 2, packed("AAAA!", "")), "is not valid Base64"},
      {tmx(2, 2, packed(zlib_cells.substr(0, 16), "zlib")), "is truncated"},
      {tmx(2, 2, packed(zstd_cells.substr(0, 16), "zstd")), "is truncated"},
      {tmx(1, 2, packed(gzip_cells, "gzip")), "is longer than the layer"},
      {tmx(1, 2, packed(zstd_cells, "zstd")), "is longer than the layer"},
      {tmx(2, 2, packed(plain_cells, "zlib")), "is not valid zlib data"},
      {tmx(2, 2, packed(plain_cells, "lz4")), "unknown compression `lz4`"},
      {replaced(whole, R"(firstgid="1")", R"(firstgid="9")"), "tile 1 belongs to no tileset"},
      {tmx(2, 2, R"(<tileset firstgid="9" source="gone.tsx"/>)"),
       "the tileset `gone.tsx` is missing"},
      {tmx(2, 2, R"(<tileset firstgid="9" source="a.tmx"/>)"), "`a.tmx` is not a Tiled tileset"},
      {tmx(2, 2, objects(R"(<object template="gone.tx"/>)")), "the template `gone.tx` is missing"},
      {tmx(2, 2, objects(pointing(R"(type="Lever")", "object", "7"))), "dangling reference"},
      {tmx(2, 2, objects(R"(<object type="Player" x="16"/>)")), "`Player` at 2,0 is off the map"},
      {tmx(2, 2, objects(R"(<object x="NaN"/>)")), "`x` must be a number"}};
  for (const auto& [map, expected] : cases) {
    EXPECT_TRUE(fault(map).starts_with("maps/a.tmx:")) << fault(map);
    EXPECT_TRUE(says(fault(map), expected));
  }
}

TEST(Tiled, MalformedJsonIsRefusedEvenWhereNothingReadsIt) {
  const auto with = [](std::string_view field) {
    return concat(R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [], )",
                  R"("unread": {)", field, "}}");
  };
  EXPECT_EQ(picture(with(R"("data": [1, -2, [3], 4.5, {"data": []}])")), ".\n");
  for (const char* key : {"data", "intGridCsv", "src", "d", "other"}) {
    for (const char* value : {"[1,,-- 2]", "[1,]", "[,]", "[1 2]", "[01]", "[-]", "[1-2]", "+1",
                              "NaN", R"("\uDC00")", "'a'", "\"\t\"", R"("\x")", "\"\xE9\""}) {
      EXPECT_TRUE(says(fault(with(concat('"', key, "\": ", value))), ": not valid JSON")) << value;
    }
  }
  EXPECT_TRUE(says(fault(with("") + '\0' + "more"), "a zero byte"));
}

TEST(Tiled, ATemplateCycleIsRefused) {
  EXPECT_TRUE(says(
      failure(with_rules(tmx(1, 1, objects(R"(<object template="x.tx"/>)")), legend,
                         {{"maps/x.tx", R"(<template><object template="y.tx"/></template>)"},
                          {"maps/y.tx", R"(<template><object template="./x.tx"/></template>)"}})),
      "maps/y.tx:1:11: template cycle"));
}

TEST(Tiled, GroupsNestToTheLimitAndNoFurtherInBothEncodings) {
  const auto xml = [](int depth) {
    return tmx(1, 1, repeated("<group>", depth) + layer("2") + repeated("</group>", depth));
  };
  const auto json = [](int depth) {
    return concat(R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [)",
                  repeated(R"({"type": "group", "layers": [)", depth), repeated("]}", depth), "]}");
  };
  EXPECT_EQ(picture(xml(64)), "*\n");
  EXPECT_EQ(picture(json(64)), ".\n");
  for (const std::string& map : {xml(65), json(65), xml(100000), json(100000),
                                 repeated("<a>", 2000000), R"({"a": )" + repeated("[", 100000)}) {
    EXPECT_TRUE(says(fault(map), "limit of 64 levels of nesting"));
  }
}

TEST(Tiled, ClaimsPastALimitAreRefusedByName) {
  const std::string infinite = R"(infinite="1")";
  EXPECT_TRUE(says(fault(tmx(16385, 16384, "")), "limit of 2^28 cells"));
  EXPECT_TRUE(says(fault(tmx(16384, 16384, layer("1"))), "it has 1 cell"));
  EXPECT_TRUE(says(fault(tmx(16384, 16384, packed(zlib_cells, "zlib"))), "limit of 512 MiB"));
  EXPECT_TRUE(
      says(fault(tmx(4096, 4096, repeated(packed(zlib_cells, "zlib"), 9))), "limit of 512 MiB"));
  EXPECT_TRUE(says(fault(tmx(1, 1, layer(chunk(0, 0) + chunk(99999, -99999)), infinite)),
                   "limit of 2^28 cells"));
  EXPECT_TRUE(says(fault(tmx(1, 1, layer(chunk(2147483647, 0)), infinite)), "limit of 2^28 cells"));
  EXPECT_TRUE(says(fault(tmx(1, 1, objects(R"(<object type="Exit" x="1e6" y="1e6"/>)"), infinite)),
                   "limit of 2^28 cells"));
  EXPECT_TRUE(says(fault(tmx(1, 1, objects(R"(<object width="1e300"/>)"))), "limit of 2^28 cells"));
  EXPECT_TRUE(
      says(fault(tmx(4096, 4096, objects(R"(<object type="Exit" width="1e5" height="1e5"/>)"))),
           "limit of 2^22 cells"));
}

}  // namespace
}  // namespace keyway::testing::tiled
