#include "formats/common/traits.hpp"

#include <cstdint>
#include <optional>

#include "base/numbers.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
namespace {

struct NumberRange {
  std::int64_t least;
  std::int64_t most;
};

std::optional<NumberRange> as_range(std::string_view pattern) {
  const std::size_t dots = pattern.find("..");
  if (dots == std::string_view::npos) return std::nullopt;
  const auto least = detail::parse_number<std::int64_t>(pattern.substr(0, dots));
  const auto most = detail::parse_number<std::int64_t>(pattern.substr(dots + 2));
  if (!least || !most) return std::nullopt;
  return NumberRange{*least, *most};
}

}  // namespace

bool matches(std::string_view pattern, std::string_view text, std::vector<std::string>& captures) {
  if (text.empty()) return pattern.empty();
  if (const auto range = as_range(pattern)) {
    const auto number = detail::parse_number<std::int64_t>(text);
    return number && *number >= range->least && *number <= range->most;
  }
  // On a mismatch only the latest star needs to grow: it can absorb whatever an earlier one would.
  struct Star {
    std::size_t resume;  ///< In the pattern.
    std::size_t begin;
    std::size_t end;
  };
  std::vector<Star> stars;
  const auto width = [&](std::size_t at) { return detail::first_character(text.substr(at)).bytes; };
  std::size_t p = 0;
  std::size_t t = 0;
  while (p < pattern.size() || t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      stars.push_back({++p, t, t});
      continue;
    }
    if (p < pattern.size() && t < text.size()) {
      const bool any = pattern[p] == '?';
      if (pattern[p] == '\\' && p + 1 < pattern.size()) ++p;
      if (any || pattern[p] == text[t]) {
        ++p;
        t += any ? width(t) : 1;
        continue;
      }
    }
    if (stars.empty() || stars.back().end == text.size()) return false;
    stars.back().end += width(stars.back().end);
    p = stars.back().resume;
    t = stars.back().end;
  }
  for (const Star& star : stars)
    captures.emplace_back(text.substr(star.begin, star.end - star.begin));
  return true;
}

bool has_wildcard(std::string_view pattern) {
  return pattern.find_first_of("*?") != std::string_view::npos;
}

std::string exact_pattern(std::string_view text) {
  std::string pattern = as_range(text) ? "\\" : "";
  for (const char next : text) {
    if (next == '*' || next == '?' || next == '\\') pattern += '\\';
    pattern += next;
  }
  return pattern;
}

}  // namespace keyway::formats
