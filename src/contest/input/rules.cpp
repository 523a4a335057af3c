#include "contest/input/rules.hpp"

#include <algorithm>
#include <set>

#include "base/concat.hpp"
#include "base/points.hpp"

namespace keyway::input {
namespace {

using detail::concat;

/// A cell of a grid that must hold one symbol.
struct Pin {
  std::size_t cell;
  Symbol symbol;
  std::string_view where;
};

std::vector<Pin> edge_pins(const Value& grid, const Case& test) {
  std::vector<Pin> pins;
  const Rect bounds{0, 0, test.columns(), test.rows()};
  if (grid.top_left) pins.push_back({0, *grid.top_left, "the top left cell"});
  if (grid.bottom_right)
    pins.push_back({test.area() - 1, *grid.bottom_right, "the bottom right cell"});
  if (!grid.border) return pins;
  detail::for_each_border_cell(bounds, [&](Point cell) {
    const std::size_t index = detail::index_in(bounds, cell);
    const bool corner =
        (index == 0 && grid.top_left) || (index + 1 == test.area() && grid.bottom_right);
    if (!corner) pins.push_back({index, *grid.border, "the border"});
  });
  return pins;
}

/// Calls `visit(place, time)` for each time that the line of each place comes.
template <class Visit>
void for_each_place(const Format& format, const Case& test, Visit visit) {
  for (const Place& place : format.places) {
    for (std::size_t time = 0; time < test.data[place.row].size(); ++time) visit(place, time);
  }
}

/// The places must be on the grid.
std::vector<Pin> pins_of(const Format& format, const Case& test, ValueId id, std::size_t layer) {
  std::vector<Pin> pins = edge_pins(format.values[id], test);
  if (id != format.first_grid() || layer > 0) return pins;
  for_each_place(format, test, [&](const Place& place, std::size_t time) {
    if (place.on) pins.push_back({test.cell_at(place, time).value_or(0), *place.on, "this place"});
  });
  return pins;
}

Symbol count_in(const std::vector<Datum>& data, Symbol symbol) {
  Symbol count = 0;
  for (const Datum& datum : data) count += std::ranges::count(datum, symbol);
  return count;
}

/// The least bound that others put on a number, the `time`th time that its line comes.
Symbol bound_on(const Value& number, const Case& test, std::size_t time) {
  Symbol bound = largest_number;
  for (const ValueId other : number.at_most) {
    const std::vector<Datum>& data = test.data[other];
    if (!data.empty()) bound = std::min(bound, data[std::min(time, data.size() - 1)][0]);
  }
  return bound;
}

std::optional<Fault> datum_fault(const Format& format, const Case& test, ValueId id,
                                 std::size_t time) {
  const Value& value = format.values[id];
  const Datum& datum = test.data[id][time];
  const auto stray = std::ranges::find_if(datum, [&](Symbol cell) { return !value.allows(cell); });
  if (stray != datum.end() && !format.is_in_place(id)) {
    return Fault{id,
                 concat(value.kind == Value::Kind::number ? "" : "an entry of ", format.noun(id),
                        " is ", value.spell(*stray), ", but must be ", value.choices()),
                 static_cast<std::size_t>(stray - datum.begin())};
  }
  if (const Symbol bound = bound_on(value, test, time); !value.at_most.empty() && datum[0] > bound)
    return Fault{id, concat(value.name, " is ", datum[0], ", but must be at most ", bound)};
  if (value.kind == Value::Kind::list && !value.length &&
      !value.lengths.contains(std::ssize(datum)))
    return Fault{id, out_of_range("the length of " + value.name, std::ssize(datum), value.lengths)};
  if (value.kind != Value::Kind::grid || datum.empty()) return std::nullopt;
  return find_wrong_cell(format, test, id, time, [&](std::size_t cell) { return datum[cell]; });
}

void enforce_numbers(const Format& format, Case& test) {
  // Backward, since a bound is as a rule a later number.
  for (ValueId id = format.values.size() - 1; id > area_id; --id) {
    const Value& value = format.values[id];
    if (value.kind != Value::Kind::number) continue;
    for (std::size_t time = 0; time < test.data[id].size(); ++time) {
      Symbol& number = test.data[id][time][0];
      number = std::min(number, bound_on(value, test, time));
      if (format.is_in_place(id) || value.allows(number)) continue;
      number = value.symbols.empty() ? std::clamp(number, value.range.min, value.range.max)
                                     : value.plainest();
    }
  }
  for (const Line& line : format.lines) {
    for (const auto& [before, id] : line.fields) {
      const Value& value = format.values[id];
      const std::size_t size = value.kind == Value::Kind::grid ? test.area() : 1;
      if (line.times) test.data[id].resize(test.times(line), Datum(size, value.plainest()));
      for (Datum& list : test.data[id]) {
        if (value.length) list.resize(test.number(*value.length), value.plainest());
      }
    }
  }
}

/// Moves each place on, in reading order, to a cell that can be made to suit it.
void enforce_places(const Format& format, Case& test) {
  if (format.places.empty()) return;
  std::set<std::size_t> taken;
  std::map<std::size_t, Symbol> pinned;
  for (const Pin& pin : edge_pins(format.values[format.first_grid().value_or(0)], test))
    pinned[pin.cell] = pin.symbol;
  for_each_place(format, test, [&](const Place& place, std::size_t time) {
    Symbol& row = test.data[place.row][time][0];
    Symbol& column = test.data[place.column][time][0];
    row = std::clamp<Symbol>(row - place.first, 0, test.rows() - 1) + place.first;
    column = std::clamp<Symbol>(column - place.first, 0, test.columns() - 1) + place.first;
    std::size_t cell = test.cell_at(place, time).value_or(0);
    const auto suits = [&] {
      return !(place.distinct && taken.contains(cell)) &&
             !(place.on && pinned.contains(cell) && pinned[cell] != place.on);
    };
    for (std::size_t left = test.area(); left > 0 && !suits(); --left)
      cell = (cell + 1) % test.area();
    row = static_cast<Symbol>(cell) / test.columns() + place.first;
    column = static_cast<Symbol>(cell) % test.columns() + place.first;
    if (place.distinct) taken.insert(cell);
  });
}

void enforce_grid(const Format& format, Case& test, ValueId id, Random& random) {
  const Value& grid = format.values[id];
  std::vector<Symbol*> free;
  for (std::size_t time = 0; time < test.data[id].size(); ++time) {
    Datum& layer = test.data[id][time];
    std::vector<bool> pinned(layer.size());
    for (const Pin& pin : pins_of(format, test, id, time)) {
      layer[pin.cell] = pin.symbol;
      pinned[pin.cell] = true;
    }
    for (std::size_t cell = 0; !grid.counts.empty() && cell < layer.size(); ++cell) {
      if (!pinned[cell]) free.push_back(&layer[cell]);
    }
  }
  const auto common = [&](Symbol symbol) { return !grid.is_rare(symbol); };
  const auto filler = std::ranges::find_if(grid.symbols, common);
  for (const auto& [symbol, range] : grid.counts) {
    Symbol count = count_in(test.data[id], symbol);
    if (range.contains(count)) continue;
    random.shuffle(free);
    for (Symbol* cell : free) {
      if (count > range.max && *cell == symbol) {
        *cell = filler == grid.symbols.end() ? grid.plainest() : *filler;
        --count;
      } else if (count < range.min && *cell != symbol && common(*cell)) {
        *cell = symbol;
        ++count;
      }
    }
  }
}

}  // namespace

std::string out_of_range(std::string_view noun, Symbol number, Range range) {
  return concat(noun, " is ", number == largest_number ? "too large" : concat(number),
                ", but must be ", range.text());
}

std::optional<std::string> miscount(const Value& grid, Symbol symbol, Symbol count) {
  const Range range = grid.counts.at(symbol);
  if (range.contains(count)) return std::nullopt;
  return out_of_range(concat("the number of '", grid.spell(symbol), '\''), count, range);
}

std::optional<Fault> find_wrong_cell(const Format& format, const Case& test, ValueId grid,
                                     std::size_t time,
                                     const std::function<Symbol(std::size_t)>& symbol_at) {
  for (const auto& [cell, symbol, where] : pins_of(format, test, grid, time)) {
    if (symbol_at(cell) != symbol)
      return Fault{grid, concat(where, " must be ", format.values[grid].spell(symbol)), cell};
  }
  return std::nullopt;
}

std::optional<Fault> find_stray_place(const Format& format, const Case& test) {
  for (const Place& place : format.places) {
    for (const auto& [id, side] : {std::pair(place.row, rows_id), {place.column, columns_id}}) {
      const Range lines{place.first, place.first + test.number(side) - 1};
      for (const Datum& line : test.data[id]) {
        if (!lines.contains(line[0]))
          return Fault{id, out_of_range(format.noun(id), line[0], lines)};
      }
    }
  }
  return std::nullopt;
}

std::optional<Fault> find_fault(const Format& format, const Case& test) {
  if (format.square && test.rows() != test.columns())
    return Fault{rows_id, "the grid must be square"};
  std::optional<Fault> fault = find_stray_place(format, test);
  for (ValueId id = 0; id < format.values.size() && !fault; ++id) {
    const Value& value = format.values[id];
    for (std::size_t time = 0; time < test.data[id].size() && !fault; ++time)
      fault = datum_fault(format, test, id, time);
    if (!test.data[id].empty() && test.data[id][0].empty()) continue;
    for (const auto& [symbol, range] : value.counts) {
      const auto cause = miscount(value, symbol, count_in(test.data[id], symbol));
      if (cause && !fault) fault = {id, *cause};
    }
  }
  std::set<std::optional<std::size_t>> taken;
  for_each_place(format, test, [&](const Place& place, std::size_t time) {
    if (!fault && place.distinct && !taken.insert(test.cell_at(place, time)).second)
      fault = {place.row, "this cell is named twice, but the places must differ"};
  });
  return fault;
}

bool enforce_rules(const Format& format, Case& test, Random& random) {
  enforce_numbers(format, test);
  enforce_places(format, test);
  for (ValueId id = 0; id < format.values.size(); ++id) {
    if (format.values[id].kind == Value::Kind::grid) enforce_grid(format, test, id, random);
  }
  return !find_fault(format, test);
}

}  // namespace keyway::input
