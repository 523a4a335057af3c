#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "keyway/geometry.hpp"

namespace keyway::detail {

inline void append_part(std::string& text, std::string_view part) { text += part; }
inline void append_part(std::string& text, char part) { text += part; }
template <std::integral Number>
void append_part(std::string& text, Number part) {
  text += std::to_string(part);
}
inline void append_part(std::string& text, Point part) {
  text += std::to_string(part.x) + ',' + std::to_string(part.y);
}

/// Joins strings, characters, integers and points (as `x,y`).
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (append_part(text, parts), ...);
  return text;
}

/// What `spell` makes of each element, with `between` between them.
template <class Range, class Spell = std::identity>
std::string joined(const Range& elements, std::string_view between, Spell spell = {}) {
  std::string text;
  for (std::string_view gap; const auto& element : elements)
    text += concat(std::exchange(gap, between), std::invoke(spell, element));
  return text;
}

/// "a, b, c and 2 more": the first `most`, with `last` before the end of the list. `unnamed` counts
/// others that `elements` leaves out, and `noun` says what they are.
template <class Range, class Spell>
std::string listed(const Range& elements, std::size_t most, std::string_view last, Spell spell,
                   std::string_view noun = "", std::size_t unnamed = 0) {
  const std::size_t shown = std::min(elements.size(), most);
  const std::size_t more = elements.size() - shown + unnamed;
  std::string text;
  for (std::size_t i = 0; i < shown; ++i)
    text += concat(i == 0 ? "" : i + 1 == shown && more == 0 ? last : ", ", spell(elements[i]));
  if (more == 0) return text;
  return concat(text, last == ", " ? " and " : last, more, " more", noun.empty() ? "" : " ", noun,
                noun.empty() || more == 1 ? "" : "s");
}

/// The parts of `text` between its `separator`s: at least one.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; at <= text.size(); at += parts.back().size() + 1)
    parts.push_back(text.substr(at, text.find(separator, at) - at));
  return parts;
}

/// "1 step", "2 steps".
template <std::integral Number>
std::string counted(Number count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

}  // namespace keyway::detail
