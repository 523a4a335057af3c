#pragma once

// A format as TOML, for the user to edit, and in words.

#include <filesystem>
#include <string>
#include <vector>

#include "contest/input/format.hpp"

namespace keyway::custom {

inline constexpr int format_file_version = 1;
// By `Repeat`, `Value::Kind`, `Only` and `corner_names`.
inline constexpr std::array<std::string_view, 4> repeat_names{"one", "counted", "until-line",
                                                              "until-end"};
inline constexpr std::array<std::string_view, 3> kind_names{"number", "list", "grid"};
inline constexpr std::array<std::string_view, 6> only_names{
    "any", "odd", "even", "a power of 2", "a power of 3", "a permutation"};
inline constexpr std::array<std::string_view, 4> corner_keys{"top_left", "top_right", "bottom_left",
                                                             "bottom_right"};

/// Throws `InputError`.
input::Format read_format(const std::filesystem::path& file);

/// `notes` become comments.
std::string write_format(const input::Format& format, const std::vector<std::string>& notes = {});

/// "{rows} {columns} / {grid}".
std::string outline(const input::Format& format);

/// A line for each thing that the format says.
std::vector<std::string> describe(const input::Format& format);

}  // namespace keyway::custom
