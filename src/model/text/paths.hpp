#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

#include "model/text/escape.hpp"

namespace keyway::detail {

/// The one way to make a path of text that may not be ASCII. On Windows a path's own constructor
/// takes a `std::string` to be in a legacy code page.
inline std::filesystem::path path_from_utf8(std::string_view name) {
  // Windows has no name for bytes that are not UTF-8, and converting them would throw.
  constexpr bool takes_any_bytes = sizeof(std::filesystem::path::value_type) == 1;
  const std::string text = takes_any_bytes ? std::string(name) : valid_utf8(name);
  return std::u8string(text.begin(), text.end());
}

/// A path as UTF-8 with forward slashes, for messages; `-` is `<stdin>`.
inline std::string display_name(const std::filesystem::path& path) {
  std::u8string name = path == "-" ? u8"<stdin>" : path.u8string();
  std::ranges::replace(name, static_cast<char8_t>(std::filesystem::path::preferred_separator),
                       u8'/');
  return {name.begin(), name.end()};
}

}  // namespace keyway::detail
