#pragma once

// Which of a folder's files are levels, for the command line and the playground alike.

#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

#include "keyway/formats.hpp"

namespace keyway::formats {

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

}  // namespace keyway::formats
