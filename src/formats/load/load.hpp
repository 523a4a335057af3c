#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/files.hpp"
#include "formats/editor/editor_map.hpp"
#include "formats/rules_file/rules.hpp"
#include "keyway/formats.hpp"
#include "keyway/repair.hpp"

namespace keyway::formats {

enum class Format : std::uint8_t { text, moving_ai, tiled, ldtk, sokoban, csv };
inline constexpr std::array<std::string_view, 6> format_names{"text", "movingai", "tiled",
                                                              "ldtk", "sokoban",  "csv"};

/// Whether it holds tiles and objects, which mean nothing without a rules file.
constexpr bool needs_rules(Format format) {
  return format == Format::tiled || format == Format::ldtk || format == Format::csv;
}

/// The format that `name` asks for; without one, judged by the file's name and then its content.
/// Throws `InputError` for an unknown name, and for a file that only goes with a level.
Format choose_format(const Source& source, std::string_view name);

/// `<stem>.keyway.toml`, beside the level.
std::filesystem::path own_rules_file(std::filesystem::path level);
/// That, or else the nearest `keyway.toml` in the level's folder or above it.
std::optional<Source> find_rules_file(const Files& files, const std::filesystem::path& level);

/// For a format that `needs_rules`.
EditorMap read_editor_map(const Files& files, const Source& source, Format format,
                          const std::optional<std::filesystem::path>& project = {});

bool reads_as_sokoban(const Source& source);

/// `load_levels` for a file that is already open. The program maps its level, since copying a
/// million cells takes as long as a short route across them. `given` stands in for a rules file.
std::vector<LoadedLevel> load_source(Source source, const LoadOptions& options,
                                     const std::optional<Rules>& given = {});

// Which of a folder's files are levels, for the command line and the playground alike.

struct LevelFiles {
  /// Sorted. A damaged level is among them, so that its error is seen.
  std::vector<std::filesystem::path> levels{};
  /// What could be a level but is left out, and why. What is plainly something else is not here.
  std::map<std::filesystem::path, std::string_view> skipped{};
};

/// Sorts `files`, which lie in `folder` or below it, so that each level is taken once.
LevelFiles pick_levels(const std::filesystem::path& folder,
                       const std::vector<std::filesystem::path>& files,
                       const FileSource& source = {});

/// The same for a folder on disk. Throws `InputError`.
LevelFiles level_files_in(const std::filesystem::path& folder);

/// The text of the level in `file` with only the edited cells changed, in UTF-8. Under the same
/// rules it reads as the edited level. Throws `InputError` if `file` is not a text level, or if no
/// text does; the message then says what the rules lack.
std::string edit_text(const std::filesystem::path& file, const LoadOptions& options,
                      std::span<const Edit> edits);

}  // namespace keyway::formats
