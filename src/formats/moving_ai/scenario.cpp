#include "formats/moving_ai/scenario.hpp"

#include <array>
#include <cmath>
#include <string_view>

#include "base/numbers.hpp"
#include "formats/common/wording.hpp"
#include "model/size_limits.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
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
                             "goal x, goal y and length, parted by tabs or spaces"));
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
