#include <algorithm>

#include "base/concat.hpp"
#include "contest/custom/format_file.hpp"
#include "formats/common/toml_text.hpp"
#include "model/text/escape.hpp"

namespace keyway::custom {
namespace {

using namespace input;
using detail::concat;
using formats::toml_string;

template <class List, class Spell>
std::string listed(const List& list, std::string_view between, Spell spell) {
  std::string text;
  for (const auto& entry : list)
    text += concat(&entry == &*list.begin() ? "" : between, spell(entry));
  return text;
}

std::string toml_symbol(const Value& value, Symbol symbol) {
  return value.style->characters ? toml_string(value.spell(symbol)) : value.spell(symbol);
}

std::string toml_range(Range range) { return concat('[', range.min, ", ", range.max, ']'); }

std::string toml_value(const Format& format, ValueId id) {
  const Value& value = format.values[id];
  const auto name = [&](ValueId other) { return toml_string(format.values[other].name); };
  const auto symbol = [&](Symbol one) { return toml_symbol(value, one); };
  std::string text;
  if (value.kind != Value::Kind::number) {
    text += concat("is = \"", value.kind == Value::Kind::grid ? "grid" : "list", "\"\n");
  }
  if (value.kind != Value::Kind::number || value.style->characters) {
    text += concat("style = \"", value.style->name, "\"\n");
  }
  if (!value.symbols.empty()) {
    text += concat("symbols = [", listed(value.symbols, ", ", symbol), "]\n");
  } else if (!format.is_in_place(id)) {
    text += concat("range = ", toml_range(value.range), '\n');
  }
  if (!value.at_most.empty())
    text += concat("at_most = [", listed(value.at_most, ", ", name), "]\n");
  if (value.kind == Value::Kind::list) {
    text +=
        concat("length = ", value.length ? name(*value.length) : toml_range(value.lengths), '\n');
  }
  if (!value.counts.empty()) {
    text += concat("counts = { ",
                   listed(value.counts, ", ",
                          [&](const auto& count) {
                            const auto [cell, range] = count;
                            return concat(
                                formats::toml_key(value.spell(cell)), " = ",
                                range.min == range.max ? concat(range.min) : toml_range(range));
                          }),
                   " }\n");
  }
  if (value.border) text += concat("border = ", symbol(*value.border), '\n');
  if (value.top_left) text += concat("top_left = ", symbol(*value.top_left), '\n');
  if (value.bottom_right) text += concat("bottom_right = ", symbol(*value.bottom_right), '\n');
  return text.empty() ? "" : concat("\n[values.", value.name, "]\n", text);
}

std::string in_words(const Format& format, const Value& value) {
  const auto spell = [&](Symbol symbol) { return value.spell(symbol); };
  std::string text = value.name + ": ";
  if (value.kind != Value::Kind::number) text += concat(value.style->description, "; each ");
  text += value.choices();
  for (const ValueId other : value.at_most) text += "; at most " + format.values[other].name;
  if (value.kind == Value::Kind::list) {
    text += "; length " + (value.length ? format.values[*value.length].name : value.lengths.text());
  }
  for (const auto& [symbol, range] : value.counts) {
    text +=
        concat("; ", range.min == range.max ? "exactly " : "", range.text(), " of ", spell(symbol));
  }
  if (value.border) text += "; a solid border of " + spell(*value.border);
  if (value.top_left) text += "; top left corner " + spell(*value.top_left);
  if (value.bottom_right) text += "; bottom right corner " + spell(*value.bottom_right);
  return text;
}

}  // namespace

std::string write_format(const Format& format, const std::vector<std::string>& notes) {
  std::string text = concat("version = ", format_file_version, '\n');
  for (const std::string& note : notes) text += concat("# ", detail::safe_text(note), '\n');
  text += concat("cases = \"", repeat_names[static_cast<std::size_t>(format.cases)], "\"\n");
  if (format.cases != Repeat::one) text += concat("max_cases = ", format.max_cases, '\n');
  if (format.cases == Repeat::until_line)
    text += concat("last_line = ", toml_string(format.last_line), '\n');
  if (format.square) text += "square = true\n";
  text += "lines = [\n";
  for (const Line& line : format.lines) {
    const std::string pattern = toml_string(format.pattern(line));
    text += line.times ? concat("  { text = ", pattern, ", times = \"",
                                format.values[*line.times].name, "\" },\n")
                       : concat("  ", pattern, ",\n");
  }
  text += "]\n";
  for (ValueId id = 0; id < format.values.size(); ++id) {
    if (id != area_id && (id != columns_id || !format.square)) text += toml_value(format, id);
  }
  for (const Place& place : format.places) {
    text += concat("\n[[places]]\nrow = \"", format.values[place.row].name, "\"\ncolumn = \"",
                   format.values[place.column].name, "\"\nfirst = ", place.first, '\n',
                   place.distinct ? "distinct = true\n" : "");
    if (place.on)
      text += concat(
          "on = ", toml_symbol(format.values[format.first_grid().value_or(0)], *place.on), '\n');
  }
  return text;
}

std::string outline(const Format& format) {
  return concat(
      format.cases == Repeat::counted ? "{cases} / " : "",
      listed(format.lines, " / ",
             [&](const Line& line) {
               const std::string pattern = format.pattern(line);
               return concat(
                   pattern.empty() ? "a blank line" : pattern,
                   line.times ? concat(" (", format.values[*line.times].name, " times)") : "");
             }),
      format.square ? ", square" : "");
}

std::vector<std::string> describe(const Format& format) {
  const std::array<std::string, 4> repeats{"one", "as many as the first line says",
                                           "until the line " + format.last_line,
                                           "until the input ends"};
  std::vector<std::string> lines{"lines: " + outline(format),
                                 "cases: " + repeats[static_cast<std::size_t>(format.cases)]};
  for (ValueId id = 0; id < format.values.size(); ++id) {
    if (id == area_id || format.is_in_place(id) || (id == columns_id && format.square)) continue;
    lines.push_back(in_words(format, format.values[id]));
  }
  for (const Place& place : format.places) {
    lines.push_back(concat(
        format.values[place.row].name, ", ", format.values[place.column].name,
        ": a row and a column, from ", place.first,
        place.on ? "; on " + format.values[format.first_grid().value_or(0)].spell(*place.on) : "",
        place.distinct ? "; no cell is named twice" : ""));
  }
  return lines;
}

}  // namespace keyway::custom
