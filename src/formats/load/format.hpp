#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/common/files.hpp"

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

/// Whether the text opens as XML does, or as a JSON object does.
bool looks_like_xml(std::string_view text);
bool looks_like_json(std::string_view text);

}  // namespace keyway::formats
