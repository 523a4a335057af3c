#include <algorithm>

#include "base/concat.hpp"
#include "contest/custom/format_file.hpp"
#include "formats/common/wording.hpp"
#include "model/text/escape.hpp"

namespace keyway::custom {
namespace {

using namespace input;
using detail::concat;
using detail::joined;
using formats::toml_string;

std::string toml_symbol(const Value& value, Symbol symbol) {
  return value.style->characters ? toml_string(value.spell(symbol)) : value.spell(symbol);
}

std::string toml_range(Range range) {
  return concat('[', range.min, ", ", range.max == largest_number ? "inf" : concat(range.max), ']');
}

/// What a format says of a value, in TOML and in words.
struct Facts {
  std::string toml{};
  std::string words{};

  void add(std::string_view key, const std::string& entry, const std::string& phrase) {
    toml += concat(key, " = ", entry, '\n');
    if (!phrase.empty()) words += concat(words.empty() ? "" : "; ", phrase);
  }
};

Facts facts_of(const Format& format, ValueId id) {
  Facts facts;
  if (id == area_id || (id == columns_id && format.square)) return facts;
  const Value& value = format.values[id];
  const bool number = value.kind == Value::Kind::number;
  const auto name = [&](ValueId other) { return format.values[other].name; };
  const auto symbol = [&](Symbol one) { return toml_symbol(value, one); };
  if (!number) facts.add("is", toml_string(kind_names[static_cast<std::size_t>(value.kind)]), "");
  if (!number || value.style->characters)
    facts.add("style", toml_string(value.style->name),
              concat(number ? "" : value.style->description));
  const std::string choices = concat(number ? "" : "each ", value.choices());
  if (!value.symbols.empty())
    facts.add("symbols", '[' + joined(value.symbols, ", ", symbol) + ']', choices);
  if (value.symbols.empty() && !format.place_of(id))
    facts.add("range", toml_range(value.range), choices);
  const std::string only(only_names[static_cast<std::size_t>(value.only)]);
  if (value.only != Only::any) facts.add("only", toml_string(only), only);
  if (!value.at_most.empty()) {
    facts.add(
        "at_most",
        '[' + joined(value.at_most, ", ", [&](ValueId other) { return toml_string(name(other)); }) +
            ']',
        "at most " + joined(value.at_most, " and ", name));
  }
  if (value.kind == Value::Kind::list) {
    facts.add("length", value.length ? toml_string(name(*value.length)) : toml_range(value.lengths),
              "length " + (value.length ? name(*value.length) : value.lengths.text()));
  }
  for (const auto& [cell, range] : value.counts) {
    const bool exact = range.min == range.max;
    facts.add("counts." + formats::toml_key(value.spell(cell)),
              exact ? range.text() : toml_range(range),
              concat(exact ? "exactly " : "", range.text(), " of ", value.spell(cell)));
  }
  const auto add_cell = [&](std::string_view key, std::optional<Symbol> cell,
                            std::string_view phrase) {
    if (cell) facts.add(key, symbol(*cell), concat(phrase, ' ', value.spell(*cell)));
  };
  add_cell("border", value.border, "a solid border of");
  for (std::size_t corner = 0; corner < corner_keys.size(); ++corner)
    add_cell(corner_keys[corner], value.corners[corner], corner_names[corner]);
  add_cell("wall", value.wall, "nothing is cut off by");
  return facts;
}

Facts facts_of(const Format& format, const Place& place) {
  const Value& grid = format.values[format.first_grid().value_or(0)];
  Facts facts;
  facts.add("row", toml_string(format.values[place.row].name), "");
  facts.add("column", toml_string(format.values[place.column].name), "");
  facts.add("first", concat(place.first), concat("a row and a column, from ", place.first));
  if (place.on) facts.add("on", toml_symbol(grid, *place.on), "on " + grid.spell(*place.on));
  if (place.distinct) facts.add("distinct", "true", "no cell is named twice");
  return facts;
}

}  // namespace

std::string write_format(const Format& format, const std::vector<std::string>& notes) {
  std::string text = concat("version = ", format_file_version, '\n');
  for (const std::string& note : notes) text += concat("# ", detail::safe_text(note), '\n');
  text += concat("cases = \"", repeat_names[static_cast<std::size_t>(format.cases)], "\"\n");
  if (format.cases != Repeat::one) text += concat("max_cases = ", format.max_cases, '\n');
  if (format.cases == Repeat::until_line)
    text += concat("last_line = ", toml_string(format.last_line), '\n');
  text += concat(format.square ? "square = true\n" : "", "lines = [\n");
  for (const Line& line : format.lines) {
    const std::string pattern = toml_string(format.pattern(line));
    text += line.times ? concat("  { text = ", pattern, ", times = \"",
                                format.values[*line.times].name, "\" },\n")
                       : concat("  ", pattern, ",\n");
  }
  text += "]\n";
  for (ValueId id = 0; id < format.values.size(); ++id) {
    const std::string toml = facts_of(format, id).toml;
    if (!toml.empty()) text += concat("\n[values.", format.values[id].name, "]\n", toml);
  }
  for (const Place& place : format.places) text += "\n[[places]]\n" + facts_of(format, place).toml;
  return text;
}

std::string outline(const Format& format) {
  const auto describe_line = [&](const Line& line) {
    std::string pattern = format.pattern(line);
    if (pattern.starts_with('\n')) pattern.replace(0, 1, "a blank line and ");
    if (pattern.ends_with('\n')) pattern.replace(pattern.size() - 1, 1, " and a blank line");
    return concat(pattern.empty() ? "a blank line" : pattern,
                  line.times ? concat(" (", format.values[*line.times].name, " times)") : "");
  };
  return concat(format.cases == Repeat::counted ? "{cases} / " : "",
                joined(format.lines, " / ", describe_line), format.square ? ", square" : "");
}

std::vector<std::string> describe(const Format& format) {
  const std::array<std::string, 4> repeats{"one", "as many as the first line says",
                                           "until the line " + format.last_line,
                                           "until the input ends"};
  std::vector<std::string> lines{"lines: " + outline(format),
                                 "cases: " + repeats[static_cast<std::size_t>(format.cases)]};
  for (ValueId id = 0; id < format.values.size(); ++id) {
    const std::string words = facts_of(format, id).words;
    if (!words.empty()) lines.push_back(concat(format.values[id].name, ": ", words));
  }
  for (const Place& place : format.places) {
    lines.push_back(concat(format.place_of(place.row) == &place ? "" : "or ",
                           format.values[place.row].name, ", ", format.values[place.column].name,
                           ": ", facts_of(format, place).words));
  }
  return lines;
}

}  // namespace keyway::custom
