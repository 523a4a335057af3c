#pragma once

// keyway::formats: levels from text, Moving AI, Sokoban, Tiled and LDtk files, with their rules
// files.

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "keyway/error.hpp"
#include "keyway/query.hpp"

namespace keyway {

/// A named block of cells.
struct Label {
  std::string name{};
  Rect bounds{};
  std::vector<std::string> aliases{};  ///< Other names that `find_place` takes for it.
  Point corner{};                      ///< Of an area: its top left cell, in its own coordinates.
};

/// A level as its file and its rules describe it.
struct LoadedLevel {
  Level level{};
  Query query{};                ///< The start, goal and items held that the rules give.
  std::string file{};           ///< In UTF-8.
  std::string name{};           ///< Which of the file's levels, if it has several.
  std::string rules_file{};     ///< Empty if none was used.
  std::vector<Label> areas{};   ///< The editor's levels that were joined into this one.
  std::vector<Label> things{};  ///< Entities and objects. The first on a cell names it.
  /// Of what cannot change an answer. What could is in `level.doubts()`.
  std::vector<std::string> warnings{};
  std::vector<Point> water{};  ///< Of a Moving AI map, sorted: see `level_for`.
};

/// A caller's own way to find a level and the files that go with it: its rules, tilesets, templates
/// and so on. Paths are built from the level's own, in lexically normal form; they may contain
/// `..`, and a map may name an absolute one. What these functions throw passes through
/// `load_levels`.
struct FileSource {
  /// A file's bytes, or nothing if there is no such file.
  std::function<std::optional<std::string>(const std::filesystem::path& file)> read{};
  /// The names of the files in a folder; the top one is `.`. Optional: only Tiled's projects, and
  /// patterns in its worlds, are found this way.
  std::function<std::vector<std::filesystem::path>(const std::filesystem::path& folder)> list{};
  /// Optional, and for the disk too: told of each file that is read.
  std::function<void(const std::filesystem::path& file)> on_read{};
};

struct LoadOptions {
  /// "text", "movingai", "sokoban", "tiled", "ldtk" or "csv"; by default, judged from the file.
  std::string format{};
  /// By default `<stem>.keyway.toml`, else the nearest `keyway.toml` in the level's folder or
  /// above.
  std::optional<std::filesystem::path> rules{};
  /// Read only the editor level of this name; with `+` after it, the levels joined to it too.
  /// In a Sokoban collection, a number from 1 or a title.
  std::string level{};
  /// If `files.read` is set, every file comes from it, and the disk is never touched.
  FileSource files{};
};

/// Reads the levels in a file: at least one, and more for a Sokoban collection, or a world whose
/// levels do not all join up. On disk, `-` is standard input. A damaged level among sound
/// ones has no cells, and a doubt that says why. Throws `InputError`. O(bytes + cells).
[[nodiscard]] std::vector<LoadedLevel> load_levels(const std::filesystem::path& file,
                                                   const LoadOptions& options = {});

/// The level to ask `query` of: `level.level`, unless the query begins in a Moving AI map's water.
/// That cannot be entered from land, so it is rock to all who begin elsewhere. O(cells) from water.
[[nodiscard]] Level level_for(const LoadedLevel& level, const Query& query);

/// The cell that `4,7`, `Area:4,7`, `Name` or `Area:Name` stands for; a bare `4,7` may be off the
/// grid. Throws `InputError` for a name that nothing has, or several things have. O(things).
[[nodiscard]] Point find_place(const LoadedLevel& level, std::string_view place);

/// `4,7`, or `Area:4,7` where areas are joined: a form that `find_place` reads back. O(areas).
[[nodiscard]] std::string place_name(const LoadedLevel& level, Point cell);

}  // namespace keyway
