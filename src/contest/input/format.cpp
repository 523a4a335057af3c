#include "contest/input/format.hpp"

#include <algorithm>
#include <span>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "model/text/text.hpp"

namespace keyway::input {
namespace {

using detail::concat;

void write_row(const Value& value, std::span<const Symbol> cells, std::string& text) {
  const Style& style = *value.style;
  text.append(style.row_open).append(cells.empty() ? value.none : "");
  for (const Symbol& cell : cells) {
    if (&cell != cells.data()) text += style.between_cells;
    text.append(style.quote).append(value.spell(cell)).append(style.quote);
  }
  text += style.row_close;
}

void write_datum(const Value& value, const Datum& datum, std::size_t columns, std::string& text) {
  if (value.kind != Value::Kind::grid) return write_row(value, datum, text);
  const bool json = value.style->json();
  if (json) text += '[';
  for (std::size_t first = 0; first < datum.size(); first += columns) {
    if (first > 0) text += json ? ',' : '\n';
    write_row(value, std::span(datum).subspan(first, columns), text);
  }
  if (json) text += ']';
}

}  // namespace

const Style* style_named(std::string_view name) {
  return &*std::ranges::find(styles, name, &Style::name);
}

std::string Range::text() const {
  if (max == largest_number) return concat("at least ", min);
  return min == max ? concat(min) : concat(min, " to ", max);
}

bool Value::allows(Symbol symbol) const {
  if (!symbols.empty()) return std::ranges::find(symbols, symbol) != symbols.end();
  if (!range.contains(symbol)) return false;
  if (only == Only::odd || only == Only::even) return (symbol % 2 == 0) == (only == Only::even);
  constexpr Symbol large_power_of_3 = 3'486'784'401;
  if (only != Only::power_of_2 && only != Only::power_of_3) return true;
  return symbol > 0 &&
         (only == Only::power_of_2 ? Symbol{1} << 62 : large_power_of_3) % symbol == 0;
}

bool Value::is_rare(Symbol symbol) const {
  return counts.contains(symbol) && counts.at(symbol).max < largest_number;
}

std::string Value::spell(Symbol symbol) const {
  if (!style->characters) return concat(symbol);
  std::string bytes;
  for (; symbol > 0; symbol >>= 8) bytes.insert(bytes.begin(), static_cast<char>(symbol & 0xff));
  return bytes;
}

std::optional<Symbol> Value::parse(std::string_view text) const {
  if (!style->characters) return detail::parse_number<Symbol>(text);
  if (text.empty() || detail::first_character(text).bytes != text.size()) return std::nullopt;
  Symbol symbol = 0;
  for (const char byte : text) symbol = symbol << 8 | static_cast<unsigned char>(byte);
  return symbol;
}

std::string Value::choices() const {
  if (symbols.empty()) return range.text();
  std::string text = "one of";
  for (std::size_t first = 0, run = 1; first < symbols.size(); first += run) {
    const auto follows = [&] { return symbols[first + run] == symbols[first + run - 1] + 1; };
    for (run = 1; first + run < symbols.size() && follows();) ++run;
    if (run < 5) run = 1;
    text +=
        concat(' ', spell(symbols[first]), run > 1 ? '-' + spell(symbols[first + run - 1]) : "");
  }
  return text;
}

void Format::add_line(std::string_view pattern, std::optional<ValueId> times) {
  Line line{.times = times};
  for (std::size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
    const std::size_t close = pattern.find('}', open);
    if (close == std::string_view::npos) throw InputError("a `{` has no `}`");
    const std::string name(pattern.substr(open + 1, close - open - 1));
    const std::optional<ValueId> id = find(name);
    if (id && (*id > columns_id || times)) throw InputError('`' + name + "` may come only once");
    line.fields.push_back({std::string(pattern.substr(0, open)), id.value_or(values.size())});
    if (!id) values.push_back({.name = name});
    pattern.remove_prefix(close + 1);
  }
  line.after = pattern;
  lines.push_back(std::move(line));
}

std::string Format::pattern(const Line& line) const {
  std::string text;
  for (const auto& [before, id] : line.fields) text += concat(before, '{', values[id].name, '}');
  return text + line.after;
}

std::optional<ValueId> Format::find(std::string_view name) const {
  const auto id = std::ranges::find(values, name, &Value::name) - values.begin();
  return id < std::ssize(values) ? std::optional<ValueId>(id) : std::nullopt;
}

const Line* Format::line_of(ValueId value) const {
  for (const Line& line : lines) {
    if (std::ranges::count(line.fields, value, &Line::Field::value) > 0) return &line;
  }
  return nullptr;
}

std::optional<ValueId> Format::first_grid() const {
  const auto id = std::ranges::find(values, Value::Kind::grid, &Value::kind) - values.begin();
  return id < std::ssize(values) ? std::optional<ValueId>(id) : std::nullopt;
}

const Place* Format::place_of(ValueId value) const {
  for (const Place& place : places) {
    if (place.row == value || place.column == value) return &place;
  }
  return nullptr;
}

bool Format::is_size(ValueId value) const {
  return value <= area_id || std::ranges::count(lines, value, &Line::times) > 0 ||
         std::ranges::count(values, value, &Value::length) > 0;
}

std::string Format::noun(ValueId value) const {
  if (value > area_id) return values[value].name;
  return "the number of " + (value == area_id ? "cells" : values[value].name);
}

bool Format::is_bare() const {
  return cases == Repeat::one && !line_of(rows_id) && !line_of(columns_id) &&
         !values[first_grid().value_or(0)].style->json();
}

void Format::lower_sides() {
  const Symbol least = values[first_grid().value_or(0)].border ? 3 : 2;
  for (const ValueId side : {rows_id, columns_id}) {
    Range& range = values[side].range;
    if (range.min == range.max && !line_of(square ? rows_id : side) && !is_bare() &&
        !values[first_grid().value_or(0)].style->json())
      continue;
    for (range.min = std::min(range.min, least);
         range.min < range.max && !values[side].allows(range.min);)
      ++range.min;
  }
}

Case::Case(const Format& format, Symbol rows, Symbol columns) : data(format.values.size()) {
  data[rows_id] = {{rows}};
  data[columns_id] = {{columns}};
  data[area_id] = {{rows * columns}};
}

void Case::set_side(ValueId side, Symbol length) {
  number(side) = length;
  number(area_id) = number(rows_id) * number(columns_id);
}

std::optional<std::size_t> Case::cell_at(const Place& place, std::size_t time) const {
  const Symbol row = data[place.row][time][0] - place.first;
  const Symbol column = data[place.column][time][0] - place.first;
  if (row < 0 || row >= rows() || column < 0 || column >= columns()) return std::nullopt;
  return static_cast<std::size_t>(row * columns() + column);
}

std::string write_cases(const Format& format, const Cases& cases) {
  std::string text = format.cases == Repeat::counted ? concat(cases.size(), '\n') : "";
  for (const Case& test : cases) {
    for (const Line& line : format.lines) {
      for (Symbol time = 0; time < test.times(line); ++time) {
        for (const auto& [before, id] : line.fields) {
          write_datum(format.values[id], test.data[id][time], test.columns(), text += before);
        }
        text += line.after + '\n';
      }
    }
  }
  return format.cases == Repeat::until_line ? concat(text, format.last_line, '\n') : text;
}

}  // namespace keyway::input
