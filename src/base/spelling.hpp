#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace keyway::detail {

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

/// Insertions, deletions, changes and swaps, without regard to case, over the names' beginnings.
inline std::size_t edit_distance(std::string_view first, std::string_view second) {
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

/// `valid` must not be empty.
inline std::string_view nearest_name(std::string_view name,
                                     std::span<const std::string_view> valid) {
  return std::ranges::min(valid, {},
                          [&](std::string_view other) { return edit_distance(name, other); });
}

}  // namespace keyway::detail
