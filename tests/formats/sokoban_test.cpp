#include "base/concat.hpp"
#include "keyway/keyway.hpp"
#include "loading.hpp"

namespace keyway::testing {
namespace {

constexpr const char* warehouse = "  ####\n###  #\n#@$ .#\n# *  #\n######\n";

std::string titles_in(const std::string& file) {
  std::string names;
  for (const LoadedLevel& each : load_all({{"a.sok", file}})) names += each.name + "; ";
  return names;
}

TEST(Sokoban, EachUsualSpellingReadsAlike) {
  const std::string plain = warehouse;
  for (const std::string& file :
       {plain, replaced(plain, " ", "-"), replaced(plain, " ", "_"), replaced(plain, " ", "\u00A0"),
        as_utf16(with_crlf(plain), false), "    " + replaced(plain, "\n", "  \n    "),
        "\t" + replaced(plain, "\n", "\n\t"),
        replaced(replaced(replaced(plain, "@", "p"), "$", "b"), "*", "B"),
        std::string("2-4#|3#2-#|#@$-.#|\n#-*2-#|3(2#)"),
        "########\n\n# Caf\xE9\n" + plain + "Author: Me\n\nSolution\nrRR\n",
        "*****\n*   *\n*****\n\n# # ###\n###  #\n# # ###\n\n## A heading\n" + plain,
        detail::concat(plain, "Comment:\n", plain, "Comment-End:\n")}) {
    const LoadedLevel loaded = load({{"a.xsb", file}});
    EXPECT_EQ(drawn(loaded), "******\n***..*\n*@...*\n*....*\n******\n") << file;
    EXPECT_EQ(loaded.level.cells_with(Role::block), (std::vector<Point>{{2, 2}, {2, 3}}));
    EXPECT_EQ(loaded.level.cells_with(Role::target), (std::vector<Point>{{4, 2}, {2, 3}}));
    EXPECT_EQ(warnings_of(loaded), "");
  }
}

TEST(Sokoban, TitlesMayBeAboveOrBelow) {
  const std::string level = warehouse;
  const std::vector<std::string> files{
      "; A set\n\n; One\n\n" + level + "\n; Two\n\n" + level,
      "One\n" + level + "Two\n" + level,
      "Title: A set\n\n" + level + "Title: One\nAuthor: Me\n\n" + level + "Title: Two\n",
      "Title: One\n" + level + "\nTitle: Two\n" + level,
      "A set\n\n" + level + "; One\n\n" + level + "; Two\n",
      "'One'\n" + level + "Author: Me\n\n'Two'\n" + level + "Author: Me\n"};
  for (const std::string& file : files) {
    EXPECT_EQ(titles_in(file), "1 (One); 2 (Two); ") << file;
  }
  EXPECT_EQ(titles_in(level + '\n' + level), "1; 2; ");
}

TEST(Sokoban, ALevelIsPickedByItsPlaceAndThenByItsTitle) {
  const std::string level = warehouse;
  const std::vector<File> file{{"a.sok", "; 3\n" + level + "\n; 44\n'Duh!'\n" + level + "\n; 1\n" +
                                             level + "\n###\n#x#\n#$#"}};
  const auto picked = [&](std::string name) { return load(file, {.level = std::move(name)}).name; };
  EXPECT_EQ(picked("1"), "1 (3)");
  EXPECT_EQ(picked("44"), "2 (44)");
  EXPECT_EQ(picked("duh!"), "2 (44)");
  EXPECT_EQ(picked("3 (1)"), "3 (1)");
  EXPECT_TRUE(
      says(failure(file, {.level = "5"}), "there is no level `5` among the 4 in this file"));
}

TEST(Sokoban, OnlyWhatIsWithinTheWallsCounts) {
  const LoadedLevel loaded = load({{"a.xsb", "####### *\n#@$.#$# .\n#######"}});
  EXPECT_EQ(loaded.level.cells_with(Role::block), (std::vector<Point>{{2, 1}, {5, 1}}));
  EXPECT_EQ(loaded.level.cells_with(Role::target), (std::vector<Point>{{3, 1}}));
  EXPECT_TRUE(says(doubts_of(loaded), "a.xsb:2:9: this is outside the walls"));
  EXPECT_TRUE(says(warnings_of(loaded), "2 blocks but 1 target"));
}

TEST(Sokoban, ABrokenLevelNamesItsLineAndCause) {
  const auto broken = [](std::string_view old_text, std::string_view new_text) {
    return failure({{"a.xsb", replaced(warehouse, old_text, new_text)}});
  };
  EXPECT_TRUE(says(broken("$", "x"), "a.xsb:3:3: 'x' is not a Sokoban cell"));
  EXPECT_TRUE(says(broken("  ####\n", "  ##X#\n"), "a.xsb:1:5: 'X' is not a Sokoban cell"));
  EXPECT_TRUE(says(broken("######", "###### end"), "a.xsb:5:8: 'e' is not a Sokoban cell"));
  EXPECT_TRUE(says(broken("@", " "), "a.xsb:1:1: this level has no player"));
  EXPECT_TRUE(says(broken("*", "+"), "a.xsb:4:3: this is a second player"));
  EXPECT_TRUE(says(broken("######\n", ""), "a.xsb:3:2: the walls do not enclose the player"));
  EXPECT_TRUE(says(broken(warehouse, "A note"), "there is no Sokoban level here"));
  EXPECT_TRUE(says(broken("######", "9999(9999(9999#))"), "limit of 2^26 cells"));
  EXPECT_TRUE(says(failure({{"a.txt", warehouse}}), "use --format sokoban"));
}

/// "ok" for each level that was read, and the line of the fault for each that was not.
std::string boards(const std::string& text) {
  std::string all;
  for (const LoadedLevel& each : load_all({{"a.sok", text}})) {
    const bool is_read = each.level.bounds().width > 0;
    EXPECT_EQ(Solver().check(each.level).status == Check::Status::unknown, !is_read);
    all += is_read ? "ok " : std::to_string(each.level.doubts()[0].line) + ' ';
  }
  return all;
}

TEST(Sokoban, ADamagedBoardIsNeitherDroppedNorSilencesTheRest) {
  const std::string good = "#####\n#@$.#\n#####\n\n";
  for (const char* row : {"#$@.#x", "x#@$.#", "#@x$.#", "#@$.# go right", ";#@$.#", "＃@$.#"}) {
    EXPECT_EQ(boards(detail::concat(good, "#####\n", std::string(row), "\n#####\n\n", good)),
              "ok 6 ok ")
        << row;
  }
  EXPECT_EQ(boards(good + "5#|#@$.#x|5#\n\n" + good), "ok 5 ok ");
  EXPECT_EQ(boards("#####\n#@$ #\n#####\n\n" + good), "1 ok ");
  EXPECT_EQ(boards("# Level 1.\n" + good + "## Two ##\nBy a@b.c\n" + good), "ok ok ");
}

TEST(Sokoban, ADashIsAnEmptyRowUnlessItPartsTwoLevels) {
  const std::string board = "#####\n#@$.#\n#####\n";
  const std::string island = "#####\n#***#\n#####\n";
  EXPECT_EQ(load({{"a.sok", board + "-\n" + island}}).level.bounds().height, 7);
  EXPECT_EQ(load({{"a.sok", island + "_\n-\n" + board + "-\n"}}).level.bounds().height, 8);
  EXPECT_EQ(boards(board + "-----\n" + board), "ok ok ");
}

}  // namespace
}  // namespace keyway::testing
