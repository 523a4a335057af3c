#include "formats/common/wording.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "model/text/escape.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
namespace {

constexpr std::size_t longest_shown = 120;

/// Insertions, deletions, changes and swaps, without regard to case, over the names' beginnings.
std::size_t edit_distance(std::string_view first, std::string_view second) {
  constexpr std::size_t longest = 48;
  const std::string a = lower_case(first.substr(0, longest));
  const std::string b = lower_case(second.substr(0, longest));
  std::array<std::size_t, longest + 1> older{};
  std::array<std::size_t, longest + 1> old{};
  std::array<std::size_t, longest + 1> row{};
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older = std::exchange(old, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row[b.size()];
}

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

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

bool nearly_equal(std::string_view a, std::string_view b) {
  return edit_distance(a, b) <= std::min<std::size_t>(2, std::max(a.size(), b.size()) / 3);
}

std::string suggestion(std::string_view name, std::span<const std::string_view> valid) {
  if (valid.empty()) return {};
  // The nearest spelling to `right` is `north`, which would turn an arrow the wrong way.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> synonyms{
      {{"up", "north"}, {"right", "east"}, {"down", "south"}, {"left", "west"}}};
  for (const auto& [said, meant] : synonyms) {
    if (lower_case(name) == said && std::ranges::find(valid, meant) != valid.end()) name = meant;
  }
  const auto nearest =
      std::ranges::min_element(valid, {}, [&](auto other) { return edit_distance(name, other); });
  return concat("; did you mean ", ticked(*nearest), '?');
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
