#include "render/report/overlay.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <span>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "model/text/text.hpp"

namespace keyway::render {
namespace {

// Okabe and Ito's palette, which colour-blind readers can tell apart.
constexpr std::array<Hue, 7> hues{{{"orange", "#e69f00", "#111111", 214},
                                   {"cyan", "#56b4e9", "#111111", 117},
                                   {"purple", "#cc79a7", "#111111", 175},
                                   {"green", "#009e73", "#ffffff", 36},
                                   {"yellow", "#f0e442", "#111111", 227},
                                   {"red", "#d55e00", "#ffffff", 202},
                                   {"blue", "#0072b2", "#ffffff", 33}}};
constexpr Hue break_hue{"", "#b9a48a", "#111111", 180};
constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz";

/// The words of `KeyA` or `red_key` in small letters, less the word "key".
std::vector<std::string> telling_words(std::string_view name) {
  std::vector<std::string> words = detail::words_in(name);
  std::erase_if(words, [](const std::string& word) { return word[0] <= '9' || word == "key"; });
  return words;
}

void assign_labels(std::span<const std::string_view> names, std::vector<KindStyle>& styles) {
  std::string unused(alphabet);
  const auto take = [&](KindStyle& style, std::string_view wishes) {
    const std::size_t wish = wishes.find_first_of(unused);
    if (!style.key.empty() || wish == std::string_view::npos) return;
    style.key = wishes[wish];
    std::erase(unused, style.key[0]);
  };
  for (std::size_t kind = 0; kind < names.size(); ++kind) {
    if (names[kind].size() == 1) take(styles[kind], names[kind]);
  }
  for (std::size_t kind = 0; kind < names.size(); ++kind) {
    for (const std::string& word : telling_words(names[kind])) {
      if (word.size() == 1) take(styles[kind], word);
    }
  }
  std::size_t overflow = 0;
  for (std::size_t kind = 0; kind < names.size(); ++kind) {
    KindStyle& style = styles[kind];
    for (const std::string& word : telling_words(names[kind])) take(style, word);
    take(style, "k");
    take(style, alphabet);
    if (style.key.empty()) {
      style.key = detail::concat(alphabet[overflow % 26], overflow / 26 + 2);
      ++overflow;
    }
    style.door = style.key;
    style.door[0] = static_cast<char>(std::toupper(style.door[0]));
  }
}

void assign_hues(std::span<const std::string_view> names, std::vector<KindStyle>& styles,
                 std::span<const KindStyle> earlier) {
  std::array<std::ptrdiff_t, hues.size()> uses{};
  for (std::size_t hue = 0; hue < hues.size(); ++hue) {
    uses[hue] = std::ranges::count_if(
        earlier, [&](const KindStyle& style) { return style.hue.rgb == hues[hue].rgb; });
  }
  for (std::size_t kind = 0; kind < names.size(); ++kind) {
    const std::vector<std::string> words = telling_words(names[kind]);
    for (std::size_t hue = 0; hue < hues.size(); ++hue) {
      if (std::find(words.begin(), words.end(), hues[hue].word) == words.end()) continue;
      styles[kind].hue = hues[hue];
      ++uses[hue];
    }
  }
  for (const Kind kind : by_label(styles)) {
    KindStyle& style = styles[static_cast<std::size_t>(kind)];
    if (!style.hue.rgb.empty()) continue;
    const auto rarest = std::min_element(uses.begin(), uses.end());
    style.hue = hues[static_cast<std::size_t>(rarest - uses.begin())];
    ++*rarest;
  }
}

/// Prefers the hues that `earlier` leaves free.
template <class Named>
std::vector<KindStyle> styles_by_name(std::span<const Named> things,
                                      std::span<const KindStyle> earlier = {}) {
  std::vector<std::string_view> names;
  for (const Named& thing : things) names.push_back(thing.name);
  std::vector<KindStyle> styles(names.size());
  assign_labels(names, styles);
  assign_hues(names, styles, earlier);
  return styles;
}

}  // namespace

std::vector<Kind> by_label(const std::vector<KindStyle>& styles) {
  std::vector<Kind> kinds(styles.size());
  std::iota(kinds.begin(), kinds.end(), 0);
  const auto rank = [&](Kind kind) {
    const std::string_view label = styles[static_cast<std::size_t>(kind)].key;
    return std::pair(label.size(), label);
  };
  std::sort(kinds.begin(), kinds.end(), [&](Kind a, Kind b) { return rank(a) < rank(b); });
  return kinds;
}

std::vector<KindStyle> kind_styles(const Level& level) {
  std::vector<KindStyle> styles = styles_by_name(level.kinds().subspan(break_kind + 1));
  styles.insert(styles.begin(), {.key = "+", .door = "+", .hue = break_hue});
  return styles;
}

std::vector<KindStyle> flag_styles(const Level& level) {
  return styles_by_name(level.flags(), kind_styles(level));
}

Stage::Stage(const Level& level, const Query& query, std::span<const Point> path)
    : bounds(level.bounds()), goals(query.goals) {
  const bool outside = std::holds_alternative<Outside>(query.from);
  if (outside) bounds = detail::with_ring(bounds);
  if (!path.empty() && !query.all_starts) {
    starts = {path.front()};
  } else if (const Point* from = std::get_if<Point>(&query.from)) {
    starts = {*from};
  } else if (!outside) {
    starts.assign(level.starts().begin(), level.starts().end());
  }
  if (query.to) goals.push_back(*query.to);
  std::erase_if(goals, [&](Point cell) { return std::ranges::binary_search(level.exits(), cell); });
}

std::vector<std::pair<Point, const Fixture*>> standing_fixtures(const Level& level) {
  std::vector<std::pair<Point, const Fixture*>> pieces;
  for (const RoleRow& row : role_table) {
    if (row.height == 0) continue;
    for (const Point cell : level.cells_with(*row.role.fixture())) {
      for (const Fixture& fixture : level.fixtures(cell)) {
        if (fixture.role == row.role) pieces.emplace_back(cell, &fixture);
      }
    }
  }
  std::ranges::stable_sort(pieces, {},
                           [](auto piece) { return info_of(piece.second->role).height; });
  return pieces;
}

Ground::Ground(const Level& level, const CellMap* rounds, Point cell) {
  if (!level.bounds().contains(cell)) return;
  terrain = level.terrain(cell);
  if (terrain != Terrain::floor || rounds == nullptr || rounds->values.empty()) return;
  round = rounds->at(cell) + 1;
  out_of_reach = round == 0;
}

}  // namespace keyway::render
