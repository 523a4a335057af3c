#include "formats/common/wording.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "model/text/escape.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
namespace {

constexpr std::size_t longest_shown = 120;

}  // namespace

InputError error_at(std::string_view file, Position position, std::string cause) {
  return {std::string(file), position.line, position.column, std::move(cause)};
}

std::string warning_at(std::string_view file, Position position, std::string text) {
  return error_at(file, position, std::move(text)).what();
}

Doubt doubt_at(std::string_view file, Position position, std::string cause, std::string remedy) {
  return {std::string(file), position.line, position.column, std::move(cause), std::move(remedy)};
}

std::string printable(std::string_view text) {
  std::size_t size = 0;
  while (size < std::min(text.size(), longest_shown)) {
    size += detail::first_character(text.substr(size)).bytes;
  }
  return detail::safe_text(text.substr(0, size)) + (size < text.size() ? "..." : "");
}

std::string ticked(std::string_view text) { return concat('`', printable(text), '`'); }

bool nearly_equal(std::string_view a, std::string_view b) {
  return detail::edit_distance(a, b) <= std::min<std::size_t>(2, std::max(a.size(), b.size()) / 3);
}

std::string suggestion(std::string_view name, std::span<const std::string_view> valid) {
  if (valid.empty()) return {};
  // The nearest spelling to `right` is `north`, which would turn an arrow the wrong way.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> synonyms{
      {{"up", "north"}, {"right", "east"}, {"down", "south"}, {"left", "west"}}};
  for (const auto& [said, meant] : synonyms) {
    if (lower_case(name) == said && std::ranges::find(valid, meant) != valid.end()) name = meant;
  }
  return concat("; did you mean ", ticked(detail::nearest_name(name, valid)), '?');
}

std::string one_of(std::span<const std::string_view> names) {
  return detail::listed(names, 24, " or ", ticked);
}

std::string toml_string(std::string_view text) {
  std::string written = "\"";
  for (const std::string_view each : detail::characters_of(text)) {
    const detail::Character next = detail::first_character(each);
    const bool is_control =
        !next.valid || next.code < 0x20 || (next.code >= 0x7f && next.code < 0xa0);
    written += is_control ? "\\u" + detail::hexadecimal(next.code, 4)
                          : concat(each == "\"" || each == "\\" ? "\\" : "", each);
  }
  return written + '"';
}

std::string toml_key(std::string_view text) {
  const bool bare = !text.empty() && lower_case(text).find_first_not_of(
                                         "abcdefghijklmnopqrstuvwxyz0123456789_-") == text.npos;
  return bare ? std::string(text) : toml_string(text);
}

}  // namespace keyway::formats
