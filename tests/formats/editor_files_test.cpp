// The small editor files in maps/, each of which is easy to misread.

#include <map>

#include "formats/load/load.hpp"
#include "loading.hpp"
#include "support/files.hpp"

namespace keyway::testing {
namespace {

std::filesystem::path saved_map(std::string_view name) {
  return examples() / "../tests/formats/maps" / name;
}

TEST(EditorFiles, EachHasTheRouteThatItsEditorShows) {
  for (const auto& [name, expected] : std::map<std::string, int>{{"thin-rect.tmx", -1},
                                                                 {"class-default.tmx", -1},
                                                                 {"iso-flip.tmx", 2},
                                                                 {"polyline-end.tmx", 6},
                                                                 {"enum-flags.tmx", 3},
                                                                 {"list-of-class.tmx", 3},
                                                                 {"empty-name.tmx", -1},
                                                                 {"stale-ref.tmx", 2},
                                                                 {"ldtk-tall.ldtk", 2},
                                                                 {"tileoffset.tmx", -1}}) {
    EXPECT_EQ(steps(load_levels(saved_map(name)).at(0)), expected) << name;
  }
  EXPECT_EQ(load_levels(saved_map("ldtk-tall.ldtk")).at(0).level.starts()[0], (Point{0, 2}));
}

TEST(EditorFiles, WhatTheGridCannotShowIsADoubt) {
  EXPECT_TRUE(says(doubts_of(load_levels(saved_map("big-tile.tmx")).at(0)),
                   "tile 0 of `t` is drawn over other cells than its own"));
  EXPECT_TRUE(says(doubts_of(load_levels(saved_map("ldtk-coarse.ldtk")).at(0)),
                   "`Key` at 1,0 and `Door` at 1,0 are apart in the editor"));
}

TEST(EditorFiles, BackupsAreNotLevels) {
  EXPECT_EQ(formats::level_files_in(saved_map("ldtk-backups")).levels,
            std::vector{saved_map("ldtk-backups") / "game.ldtk"});
}

TEST(EditorFiles, LevelsThatShareAFolderWithBackupsAreKept) {
  ScratchFolder folder;
  const std::string game = R"({"iid": "abc", "backupRelPath": "."})";
  const auto root = folder.write("game.ldtk", game).parent_path();
  for (const char* name : {"abc_2025-01-01_10-00-00", "sequel"}) {
    std::filesystem::create_directory(root / name);
    folder.write(std::string(name) + "/game.ldtk", game);
  }
  EXPECT_EQ(formats::level_files_in(root).levels,
            (std::vector{root / "game.ldtk", root / "sequel/game.ldtk"}));
}

}  // namespace
}  // namespace keyway::testing
