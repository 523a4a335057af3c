#pragma once

// The files of a caller who gives no `FileSource`.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace keyway::formats {

/// A file, a pipe, or standard input for `-`. Throws `InputError`.
std::string read_from_disk(const std::filesystem::path& path);

/// The two functions of a `FileSource`.
std::optional<std::string> read_if_regular(const std::filesystem::path& path);
std::vector<std::filesystem::path> regular_files_in(const std::filesystem::path& folder);

}  // namespace keyway::formats
