#include "formats/text/text_grid.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "formats/common/canvas.hpp"
#include "model/size_limits.hpp"
#include "model/text/grid_reader.hpp"

namespace keyway::formats {
namespace {

using detail::Line;
using detail::Lines;

/// What looks like one cell, such as a letter and its accent, must not be read as two.
void refuse_combining_marks(const Source& source, const TextGrid& grid) {
  for (const Line& row : grid.rows) {
    if (detail::count_characters(row.text) == row.text.size()) continue;
    utf8proc_int32_t last = '\n';
    for (const std::string_view next : detail::characters_of(row.text)) {
      const auto code = static_cast<utf8proc_int32_t>(detail::first_character(next).code);
      if (utf8proc_grapheme_break(std::exchange(last, code), code)) continue;
      throw Lines(source.text, source.name)
          .error(row, next.data() - row.text.data(),
                 concat(detail::describe_character(next),
                        " is part of the character before it, but a cell is one code point; use a "
                        "plain or precomposed character"));
    }
  }
}

/// Rows with their indentation. Editors strip trailing spaces, so rows may differ in length.
TextGrid read_spaced_rows(const Source& source, bool semicolon_is_cell) {
  Lines lines(source.text, source.name);
  TextGrid grid;
  std::size_t width = 0;
  while (auto line = lines.next()) {
    if ((line->text.starts_with(';') && !semicolon_is_cell) ||
        (line->text.empty() && grid.rows.empty()))
      continue;
    const std::string_view rest = source.text.substr(line->begin - source.text.data());
    line->text = rest.substr(0, rest.find_first_of("\r\n"));
    width = std::max(width, detail::count_characters(line->text));
    grid.rows.push_back(*line);
  }
  while (!grid.rows.empty() && detail::trim(grid.rows.back().text).empty()) grid.rows.pop_back();
  if (grid.rows.empty()) throw lines.error_at_end("the level is empty; it needs a row of cells");
  if (auto fault = detail::size_fault(static_cast<std::int64_t>(width), std::ssize(grid.rows))) {
    throw lines.error(grid.rows.front(), 0, std::move(*fault));
  }
  grid.width = static_cast<int>(width);
  return grid;
}

/// Paints rows through the legend, asking it once about each character.
class GridPainter {
 public:
  GridPainter(const Source& source, const Rules& rules, const detail::Alphabet& alphabet)
      : source_(source), rules_(rules), alphabet_(alphabet), legend_(rules) {}

  Drafts paint(const TextGrid& grid) {
    doubts_ = grid.doubts;
    const Rect bounds{0, 0, grid.width, static_cast<int>(grid.rows.size())};
    Canvas canvas(bounds, source_.name);
    canvas.lay_floor(bounds);
    for (int y = 0; y < bounds.height; ++y) paint_row(grid.rows[y], {0, y, grid.width}, canvas);
    Canvas::Finished finished = std::move(canvas).finish();
    Drafts drafts = one_level(source_, finished.level);
    drafts.own_cells.push_back(std::move(finished.own_cells));
    drafts.link_ends.push_back(std::move(link_ends_));
    // A folder's levels each use part of its legend, and a misspelt `char` is an error anyway.
    drafts.doubts = std::move(doubts_);
    legend_.review(drafts.warnings, drafts.doubts, rules_.folder_wide);
    return drafts;
  }

 private:
  void paint_row(const Line& row, Span cells, Canvas& canvas) {
    std::size_t offset = 0;
    for (Span run{0, cells.y, 0}; run.x < cells.length; run.x += run.length) {
      const bool padding = offset >= row.text.size();
      const std::string_view rest = padding ? " " : row.text.substr(offset);
      const detail::Character next = detail::first_character(rest);
      const std::string_view character = rest.substr(0, next.bytes);
      const Meaning& meaning = meaning_of(next, character, row, offset);
      run.length = padding ? cells.length - run.x : 0;
      for (; run.x + run.length < cells.length && row.text.substr(offset).starts_with(character);
           offset += next.bytes) {
        ++run.length;
      }
      canvas.repeat(meaning, run);
      for (int x = run.x; meaning.roles.has(BaseRole::link) && x < run.x + run.length; ++x) {
        link_ends_.push_back({{x, run.y}, meaning.rule, {}, std::string(character)});
        for (const Value& to : meaning.to) link_ends_.back().to.push_back(to.text);
      }
    }
  }

  const Meaning& meaning_of(detail::Character next, std::string_view character, const Line& row,
                            std::size_t offset) {
    if (next.code < ascii_.size() && ascii_[next.code] != nullptr) return *ascii_[next.code];
    const auto known = meanings_.find(next.code);
    if (known != meanings_.end() && next.valid) return known->second;

    const std::string described = detail::describe_character(character);
    Meaning meaning;
    if (next.valid) {
      meaning = legend_.meaning_of({.sort = Sort::character, .character = std::string(character)},
                                   described);
    }
    if (meaning.rule == nullptr) meaning = default_meaning(alphabet_, next.code);
    if (meaning.roles == Roles{}) {
      throw Lines(source_.text, source_.name)
          .error(row, offset, concat("unknown character ", described, advice(next, character)));
    }
    if (meaning.roles.has(BaseRole::undecided))
      doubts_.push_back(undecided(*meaning.rule, described));
    if (meaning.roles.has(BaseRole::door) && !meaning.has_lock()) {
      throw error_at(rules_.file, meaning.rule->position,
                     concat("the door's `item` is not set for ", described));
    }
    const Meaning& kept = meanings_[next.code] = std::move(meaning);
    if (next.code < ascii_.size()) ascii_[next.code] = &kept;
    return kept;
  }

  [[nodiscard]] std::string advice(detail::Character next, std::string_view character) const {
    if (!next.valid) return "; save the file as UTF-8";
    const bool letter = alphabet_.start == detail::default_alphabet.start &&
                        !default_meaning(detail::default_alphabet, next.code).items.empty();
    return concat("; add a [[legend]] rule with char = \"", printable(character), "\" to ",
                  printable(rules_.file),
                  letter ? ", or `letters = true` to keep letters as keys and doors" : "");
  }

  const Source& source_;
  const Rules& rules_;
  detail::Alphabet alphabet_;
  Legend legend_;
  std::map<char32_t, Meaning> meanings_;
  std::array<const Meaning*, 128> ascii_{};
  std::vector<LinkEnd> link_ends_;
  Doubts doubts_;
};

}  // namespace

Drafts one_level(const Source& source, const Level& level) {
  Drafts drafts;
  LoadedLevel& loaded = drafts.levels.emplace_back();
  loaded.level = level;
  loaded.file = source.name;
  return drafts;
}

Drafts paint_grid(const Source& source, const TextGrid& grid, const Rules& rules,
                  const detail::Alphabet& alphabet) {
  return GridPainter(source, rules, alphabet).paint(grid);
}

bool has_rule_for(const Rules& rules, std::string_view character) {
  return std::ranges::any_of(rules.legend, [&](const Rule& rule) {
    return std::ranges::any_of(rule.selectors, [&](const Selector& selector) {
      return selector.trait == Trait::character &&
             std::ranges::find(selector.patterns, character) != selector.patterns.end();
    });
  });
}

TextGrid read_text_rows(const Source& source, const Rules& rules) {
  TextGrid grid;
  if (has_rule_for(rules, " ")) {
    grid = read_spaced_rows(source, has_rule_for(rules, ";"));
  } else {
    Lines lines(source.text, source.name);
    grid.rows = detail::read_grid_rows(lines, grid.doubts, has_rule_for(rules, ";"));
    grid.width = static_cast<int>(detail::count_characters(grid.rows.front().text));
  }
  refuse_combining_marks(source, grid);
  return grid;
}

Meaning default_meaning(const detail::Alphabet& alphabet, char32_t character) {
  if (character >= 0x80) return {};
  const auto byte = static_cast<char>(character);
  const std::array<std::pair<std::string_view, BaseRole>, 6> roles{
      {{alphabet.floor, BaseRole::floor},
       {alphabet.wall, BaseRole::wall},
       {alphabet.rock, BaseRole::rock},
       {alphabet.start, BaseRole::start},
       {alphabet.exit, BaseRole::exit},
       {alphabet.loot, BaseRole::loot}}};
  for (const auto& [characters, role] : roles) {
    if (characters.find(byte) != std::string_view::npos) return {.roles = {role}};
  }
  const std::string kind = lower_case({&byte, 1});
  if (kind[0] < 'a' || kind[0] >= 'a' + alphabet.letters) return {};
  return {.roles = {kind[0] == byte ? BaseRole::item : BaseRole::door}, .items = {kind}};
}

Drafts read_text_level(const Source& source, const Rules& rules) {
  if (rules.legend.empty() && rules.letters) {
    return one_level(source, parse_level(source.text, source.name));
  }
  detail::Alphabet alphabet = detail::default_alphabet;
  if (!rules.letters) alphabet.letters = 0;
  return paint_grid(source, read_text_rows(source, rules), rules, alphabet);
}

}  // namespace keyway::formats
