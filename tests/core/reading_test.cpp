#include <gtest/gtest.h>

#include <string>

#include "keyway/keyway.hpp"
#include "support/random_levels.hpp"

namespace keyway {
namespace {

std::string as_read(std::string_view text) { return testing::describe({parse_level(text), {}}); }

template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::string error_reading(std::string_view text) {
  return error_of([&] { static_cast<void>(parse_level(text, "a.txt")); });
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

#define EXPECT_BEGINS(text, start) \
  EXPECT_EQ((text).substr(0, std::string_view(start).size()), start)

TEST(ParseLevel, GivesEachCharacterItsRole) {
  const Level level = parse_level(
      "@.#*\n"
      "zZ$>\n");
  EXPECT_EQ(level.bounds(), (Rect{0, 0, 4, 2}));
  EXPECT_EQ(level.terrain({1, 0}), Terrain::floor);
  EXPECT_EQ(level.terrain({2, 0}), Terrain::wall);
  EXPECT_EQ(level.terrain({3, 0}), Terrain::rock);
  EXPECT_EQ(level.terrain({4, 0}), Terrain::rock);
  EXPECT_EQ(level.starts()[0], (Point{0, 0}));
  EXPECT_EQ(level.items()[0].kind, level.find_kind("z"));
  EXPECT_EQ(level.doors()[0].kind, level.find_kind("z"));
  EXPECT_EQ(level.loot()[0], (Point{2, 1}));
  EXPECT_EQ(level.exits()[0], (Point{3, 1}));
}

TEST(ParseLevel, ReadsTextAsPeopleSaveIt) {
  const std::string clean = as_read("@.a\n#A>\n");
  for (const std::string& text : {
           std::string("@.a\r\n#A>\r\n"),
           std::string("@.a\r#A>\r"),
           std::string("@.a\n#A>"),
           std::string("\xEF\xBB\xBF@.a\n#A>\n"),
           std::string("\n\n    @.a  \n\t#A>\u00A0\n \n\n"),
           std::string("; 열쇠\n@.a\n  ; between\n#A>\n\n; after\n\x1A"),
           utf16(u"\uFEFF; 🗝\r\n@.a\r\n#A>\r\n", false),
           utf16(u"\uFEFF@.a\n#A>", true),
       }) {
    EXPECT_EQ(as_read(text), clean) << text;
  }
  for (const bool big_endian : {false, true}) {
    EXPECT_BEGINS(error_reading(utf16(u"@.>\r\n", big_endian)),
                  "a.txt:1: a zero byte means binary data, or UTF-16 without a BOM");
  }
}

TEST(ParseLevel, NamesThePlaceAndCauseOfAFault) {
  EXPECT_BEGINS(error_reading("@..\n...\n.>\n"),
                "a.txt:3:3: this row has 2 cells but line 1 has 3");
  EXPECT_BEGINS(error_reading("@..\n  .?>\n"), "a.txt:2:4: '?' is not a cell");
  EXPECT_BEGINS(error_reading("@→>\n"), "a.txt:1:2: '→' (U+2192) is not a cell");
  EXPECT_BEGINS(error_reading("@\x1B>\n"),
                "a.txt:1:2: the invisible character U+001B is not a cell");
  EXPECT_BEGINS(error_reading("@\xE9>\n"), "a.txt:1:2: the byte 0xE9 (not UTF-8) is not a cell");
  EXPECT_BEGINS(error_reading("@.\n\n.>\n"), "a.txt:2:1: a blank line splits the grid");
  EXPECT_BEGINS(error_reading("; only a note\n"), "a.txt:2:1: there is no grid here");
  EXPECT_BEGINS(error_reading(utf16(u"\uFEFF@.\n.", false) + '>'),
                "a.txt:2:2: this UTF-16 text ends");
}

TEST(ParseLevel, BlamesATitleAndNotTheGridBelowIt) {
  for (const char* text : {"Dungeon\n@..\n..>\n", "My level\n@.>\n", "Dungeon\n\n@..\n..>\n"}) {
    EXPECT_BEGINS(error_reading(text), "a.txt:1:1: ");
    EXPECT_TRUE(error_reading(text).ends_with("start the line with `;`")) << error_reading(text);
  }
}

TEST(LevelBuilder, LeavesTheLevelThatItCopiedAlone) {
  const Level before = parse_level("@aA>");
  const Level after = LevelBuilder(before).clear({1, 0}).set_terrain({2, 0}, Terrain::wall).build();
  EXPECT_EQ(before.items().size() + before.doors().size(), 2U);
  EXPECT_EQ(before.terrain({2, 0}), Terrain::floor);
  EXPECT_TRUE(after.items().empty());
  EXPECT_TRUE(after.doors().empty());
  EXPECT_EQ(after.find_kind("a"), before.find_kind("a"));
}

TEST(LevelBuilder, KeepsTheLaterOfTwoDoorsInACell) {
  const Level level = LevelBuilder(2, 1).add_door({1, 0}, "red").add_door({1, 0}, "blue").build();
  ASSERT_EQ(level.doors().size(), 1U);
  EXPECT_EQ(level.doors()[0].kind, level.find_kind("blue"));
  EXPECT_EQ(level.doors()[0].id, 0);
}

TEST(LevelBuilder, RefusesWhatIsPastALimitByName) {
  EXPECT_TRUE(error_of([] { LevelBuilder(16385, 16384); }).find("2^28 cells") != std::string::npos);
  EXPECT_TRUE(error_of([] { LevelBuilder(1, 1 << 23); }).find("2^28 cells") != std::string::npos);
  LevelBuilder builder(1, 1);
  for (int kind = 0; kind < 4096; ++kind) builder.add_item({0, 0}, std::to_string(kind));
  EXPECT_EQ(error_of([&] {
              builder.add_item({0, 0}, "more");
            }),
            "the kind `more` is past the limit of 4,096 item kinds");
}

TEST(LevelBuilder, RefusesWhatTheRulesCannotMean) {
  LevelBuilder builder(Rect{-2, -2, 4, 4});
  EXPECT_EQ(error_of([&] {
              builder.add_loot({2, 0});
            }),
            "2,0 is off the grid, which runs from -2,-2 to 1,1");
  EXPECT_EQ(error_of([&] {
              builder.add_item({0, 0}, "a", 0);
            }),
            "a count must be 1 or more, not 0");
  EXPECT_BEGINS(error_of([&] { builder.add_door({0, 0}, "break"); }), "a door cannot need `break`");
  EXPECT_BEGINS(error_of([] { LevelBuilder(0, 3); }), "a grid of 0 by 3 cells is empty");
}

}  // namespace
}  // namespace keyway
