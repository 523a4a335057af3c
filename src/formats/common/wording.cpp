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
  constexpr std::size_t most = 24;
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i == most) return concat(text, " or ", names.size() - most, " more");
    if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
    text += ticked(names[i]);
  }
  return text;
}

}  // namespace keyway::formats
