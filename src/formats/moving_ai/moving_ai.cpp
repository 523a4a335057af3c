#include "formats/moving_ai/moving_ai.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <utility>

#include "base/numbers.hpp"
#include "base/points.hpp"
#include "formats/common/wording.hpp"
#include "keyway/level_builder.hpp"
#include "model/size_limits.hpp"
#include "model/text/text.hpp"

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

namespace {

constexpr std::array<std::string_view, 9> field_names{
    "bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "length"};
using Fields = std::array<std::string_view, field_names.size()>;

/// Removes the last word of `text`, and returns it.
std::string_view pop_word(std::string_view& text) {
  const auto is_gap = [](char byte) { return byte == ' ' || byte == '\t'; };
  std::size_t begin = text.size();
  while (begin > 0 && !is_gap(text[begin - 1])) --begin;
  const std::string_view word = text.substr(begin);
  while (begin > 0 && is_gap(text[begin - 1])) --begin;
  text = text.substr(0, begin);
  return word;
}

/// From the right, since the map's name may hold spaces.
Fields split_fields(const detail::Lines& lines, const detail::Line& line) {
  Fields fields;
  std::string_view rest = line.text;
  for (std::size_t field = fields.size(); field-- > 1;) fields[field] = pop_word(rest);
  fields[0] = rest.substr(0, rest.find_first_of(" \t"));
  const bool surplus = fields[0].size() < rest.size() && parse_number<double>(fields[1]);
  if (fields[0].empty() || surplus) {
    throw lines.error(line, 0,
                      concat("this line has too ", surplus ? "many" : "few",
                             " fields; a query is: bucket, map, width, height, start x, start y, "
                             "goal x, goal y and length, separated by tabs or spaces"));
  }
  // The map's name begins after the bucket.
  fields[1] =
      detail::trim({fields[0].data() + fields[0].size(), fields[1].data() + fields[1].size()});
  return fields;
}

void check_scenario_version(const detail::Lines& lines, const detail::Line& line) {
  const std::string_view version = detail::trim(line.text.substr(std::size("version") - 1));
  if (parse_number<double>(version) == 1.0) return;
  throw lines.error(line, 0, concat("Keyway reads scenarios of version 1, not ", ticked(version)));
}

}  // namespace

std::vector<ScenarioQuery> read_scenario(const Source& source, Rect map,
                                         const std::filesystem::path& file) {
  detail::Lines lines(source.text, source.name);
  const std::string own_name = lower_case(display_name(file.filename()));
  std::vector<ScenarioQuery> queries;
  while (const auto line = lines.next_non_blank()) {
    if (line->text.starts_with("version") || line->text.starts_with("Version")) {
      check_scenario_version(lines, *line);
      continue;
    }
    const Fields fields = split_fields(lines, *line);
    const auto error = [&](std::size_t field, const std::string& cause) {
      return lines.error(*line, static_cast<std::size_t>(fields[field].data() - line->text.data()),
                         concat("the ", cause));
    };
    const auto whole = [&](std::size_t field) {
      if (const auto number = parse_number<int>(fields[field])) return *number;
      throw error(field, concat(field_names[field], " must be a whole number, not ",
                                ticked(fields[field])));
    };
    Doubts doubts;
    const auto cell = [&](std::size_t field, std::string_view noun) {
      const Point at{whole(field), whole(field + 1)};
      if (doubts.empty() && !map.contains(at))
        throw error(field, concat(noun, ' ', detail::off_grid(at, map)));
      return at;
    };
    whole(0);
    const Point size{whole(2), whole(3)};
    const std::string_view name = fields[1].substr(fields[1].find_last_of("/\\") + 1);
    if (!own_name.empty() && lower_case(name) != own_name &&
        lower_case(name) + ".map" != own_name) {
      doubts.push_back(doubt_at(source.name, {line->number, 1},
                                concat("this query is for the map ", ticked(name), ", not ",
                                       ticked(display_name(file.filename()))),
                                "give that map, or give this one on standard input"));
    } else if (size != Point{map.width, map.height}) {
      doubts.push_back(doubt_at(source.name, {line->number, 1},
                                concat("this query is for the map scaled to ", size.x, " by ",
                                       size.y, " cells, but it is ", map.width, " by ", map.height),
                                "give the map at that size"));
    }
    const auto length = parse_number<double>(fields[8]);
    if (!length || !std::isfinite(*length)) {
      throw error(8, concat("length must be a number such as 3.41, not ", ticked(fields[8])));
    }
    queries.push_back({cell(4, "start"), cell(6, "goal"), *length, line->number, doubts});
  }
  if (queries.empty()) throw lines.error_at_end("this scenario has no queries");
  return queries;
}

}  // namespace keyway::formats

keyway::Level keyway::level_for(const LoadedLevel& level, const Query& query) {
  const auto is_water = [&](Point cell) { return std::ranges::binary_search(level.water, cell); };
  const auto* state = std::get_if<State>(&query.from);
  const Point* start = state != nullptr ? &state->at : std::get_if<Point>(&query.from);
  if (start == nullptr || !is_water(*start)) return level.level;
  LevelBuilder builder(level.level);
  detail::for_each_cell(level.level.bounds(),
                        [&](Point cell) { builder.set_terrain(cell, Terrain::rock); });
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
