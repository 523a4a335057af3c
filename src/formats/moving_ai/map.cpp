#include "formats/moving_ai/map.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/numbers.hpp"
#include "keyway/level_builder.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

using detail::Line;
using detail::Lines;

struct MapHeader {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

MapHeader read_map_header(Lines& lines) {
  MapHeader header;
  while (const auto line = lines.next_non_blank()) {
    const std::size_t gap = std::min(line->text.find_first_of(" \t"), line->text.size());
    const std::string word = lower_case(line->text.substr(0, gap));
    const std::string_view value = detail::trim(line->text.substr(gap));
    if (word == "type" || word.starts_with(';')) continue;
    if (word == "map" && header.width > 0 && header.height > 0) return header;
    if (word != "width" && word != "height") {
      throw lines.error(*line, 0,
                        "a Moving AI map begins with the lines `type octile`, `height N`, "
                        "`width N` and `map`; for a bare grid use --format text");
    }
    const std::size_t offset = line->text.size() - value.size();
    std::int64_t& side = word == "width" ? header.width : header.height;
    const bool digits = !value.empty() && value.find_first_not_of("0123456789") == value.npos;
    side = parse_number<std::int64_t>(value).value_or(digits ? INT64_MAX : 0);
    if (side < 1) {
      throw lines.error(
          *line, offset,
          concat("the ", word, " must be a whole number from 1, not ", ticked(value)));
    }
    if (auto fault = detail::size_fault(std::max<std::int64_t>(header.width, 1),
                                        std::max<std::int64_t>(header.height, 1))) {
      throw lines.error(*line, offset, std::move(*fault));
    }
  }
  throw lines.error_at_end(
      "the file ends before the line `map`; a Moving AI map begins with `type octile`, "
      "`height N`, `width N` and `map`");
}

}  // namespace

TextGrid read_moving_ai_rows(const Source& source) {
  Lines lines(source.text, source.name);
  const MapHeader header = read_map_header(lines);
  TextGrid grid{.width = static_cast<int>(header.width)};
  while (const auto row = lines.next_non_blank()) {
    if (std::ssize(grid.rows) == header.height) {
      throw lines.error(*row, 0,
                        concat("the map has more rows than its height of ", header.height));
    }
    const auto width = static_cast<std::size_t>(header.width);
    const std::size_t cells = detail::count_characters(row->text);
    if (cells != width) {
      throw lines.error(
          *row, std::min(row->text.size(), width),
          concat("this row has ", counted(cells, "cell"), ", but the width is ", width));
    }
    grid.rows.push_back(*row);
  }
  if (std::ssize(grid.rows) < header.height) {
    throw lines.error_at_end(concat("the map ends after ", counted(grid.rows.size(), "row"),
                                    ", but its height is ", header.height));
  }
  return grid;
}

namespace {

Drafts read_land(const Source& source, const TextGrid& grid, const Rules& rules) {
  if (!rules.legend.empty()) return paint_grid(source, grid, rules, moving_ai_alphabet);
  detail::GridReader reader(moving_ai_alphabet, grid.width, static_cast<int>(grid.rows.size()));
  for (const Line& row : grid.rows) {
    const std::size_t fault = reader.add_row(row.text.substr(0, grid.width));
    if (fault == detail::GridReader::no_fault) continue;
    throw Lines(source.text, source.name)
        .error(row, fault,
               concat("unknown character ", detail::describe_character(row.text.substr(fault)),
                      "; in a Moving AI map `.GS` are floor, `@OT` are rock and `W` is water"));
  }
  return one_level(source, std::move(reader).finish());
}

}  // namespace

Drafts read_moving_ai(const Source& source, const Rules& rules) {
  const TextGrid grid = read_moving_ai_rows(source);
  Drafts drafts = read_land(source, grid, rules);
  if (has_rule_for(rules, "W")) return drafts;
  for (int y = 0; y < std::ssize(grid.rows); ++y) {
    const std::string_view row = grid.rows[y].text;
    const bool is_ascii = std::ssize(row) == grid.width;
    for (std::size_t at = row.find('W'); at != row.npos; at = row.find('W', at + 1)) {
      const std::size_t x = is_ascii ? at : detail::count_characters(row.substr(0, at));
      drafts.levels.front().water.push_back({static_cast<int>(x), y});
    }
  }
  return drafts;
}

}  // namespace keyway::formats

keyway::Level keyway::level_for(const LoadedLevel& level, const Query& query) {
  const auto is_water = [&](Point cell) { return std::ranges::binary_search(level.water, cell); };
  const auto* state = std::get_if<State>(&query.from);
  const Point* start = state != nullptr ? &state->at : std::get_if<Point>(&query.from);
  if (start == nullptr || !is_water(*start)) return level.level;
  LevelBuilder builder(level.level);
  const Rect bounds = level.level.bounds();
  for (Point cell; cell.y < bounds.height; ++cell.y) {
    for (cell.x = 0; cell.x < bounds.width; ++cell.x) builder.set_terrain(cell, Terrain::rock);
  }
  for (const Point cell : level.water) builder.set_terrain(cell, Terrain::floor);
  Level afloat = builder.build();
  if (!query.to || !is_water(*query.to) || !std::ranges::all_of(query.goals, is_water)) {
    formats::add_doubts(
        afloat,
        {{.file = level.file,
          .cause = "the play begins in water, and the format does not say whether water can be "
                   "left for land, so it is taken that it cannot",
          .remedy = "add a [[legend]] rule with char = \"W\" and is = \"floor\" to join the two"}});
  }
  return afloat;
}
