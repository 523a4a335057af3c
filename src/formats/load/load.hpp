#pragma once

#include <vector>

#include "formats/editor/editor_map.hpp"
#include "formats/load/format.hpp"
#include "formats/rules_file/rules.hpp"
#include "keyway/formats.hpp"

namespace keyway::formats {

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

}  // namespace keyway::formats
