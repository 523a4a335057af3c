#include "contest/input/rules.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>
#include <utility>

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
  if (grid.border) {
    detail::for_each_border_cell(bounds, [&](Point cell) {
      pins.push_back({detail::index_in(bounds, cell), *grid.border, "border"});
    });
  }
  for (std::size_t which = 0; which < grid.corners.size(); ++which) {
    const std::optional<Symbol> symbol = grid.corners[which];
    if (!symbol) continue;
    const std::size_t cell = test.corner(which);
    std::erase_if(pins, [&](const Pin& pin) { return pin.cell == cell && pin.where == "border"; });
    pins.push_back({cell, *symbol, corner_names[which]});
  }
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
    if (place.on)
      pins.push_back({test.cell_at(place, time).value_or(0), *place.on, "cell at a place"});
  });
  return pins;
}

/// The numbers from `least` on, in the order of `cells`.
Datum ranked(const Datum& cells, Symbol least) {
  std::vector<std::size_t> order(cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t cell) { return cells[cell]; });
  Datum ranks(cells.size());
  for (const std::size_t cell : order) ranks[cell] = least++;
  return ranks;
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
  if (stray != datum.end() && !format.place_of(id)) {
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
  if (value.only == Only::permutation && datum != ranked(datum, value.range.min))
    return Fault{id, concat(value.name, " must hold each number from ", value.range.min, " once")};
  if (const auto walls =
          value.wall && time == 0 ? walls_between(format, test, id) : std::vector<std::size_t>();
      !walls.empty())
    return Fault{id, "this cell cuts one part of the grid off from another", walls[0]};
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
      if (format.place_of(id) || value.allows(number)) continue;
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
    if (format.place_of(place.row) != &place) return;
    const auto line = [&](ValueId id, int count) {
      return std::clamp<Symbol>(test.data[id][time][0] - place.first, 0, count - 1);
    };
    Symbol cell =
        line(place.row, test.rows()) * test.columns() + line(place.column, test.columns());
    const auto suits = [&](const Place& reading) {
      if (format.place_of(reading.row) != &place) return true;
      const std::optional<std::size_t> at = test.cell_at(reading, time);
      return at && (!reading.on || !pinned.contains(*at) || pinned[*at] == reading.on);
    };
    for (std::size_t left = test.area(); left > 0;
         --left, cell = (cell + 1) % test.number(area_id)) {
      test.data[place.row][time][0] = cell / test.columns() + place.first;
      test.data[place.column][time][0] = cell % test.columns() + place.first;
      if (std::ranges::all_of(format.places, suits) &&
          (!place.distinct || taken.insert(cell).second))
        break;
    }
  });
}

void enforce_grid(const Format& format, Case& test, ValueId id, Random& random) {
  const Value& grid = format.values[id];
  std::vector<Symbol*> free;
  for (std::size_t time = 0; time < test.data[id].size(); ++time) {
    Datum& layer = test.data[id][time];
    const bool permutation = grid.only == Only::permutation;
    std::vector<bool> pinned(layer.size());
    for (const Pin& pin : pins_of(format, test, id, time)) {
      layer[pin.cell] = pin.symbol - (permutation ? 1 : 0);  // It comes first among its equals.
      pinned[pin.cell] = true;
    }
    if (permutation) layer = ranked(layer, grid.range.min);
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
  if (!grid.wall || test.data[id].empty()) return;
  const auto floor = std::ranges::find_if(
      grid.symbols, [&](Symbol symbol) { return common(symbol) && symbol != grid.wall; });
  for (const std::size_t cell : walls_between(format, test, id))
    test.data[id][0][cell] = floor == grid.symbols.end() ? grid.range.max : *floor;
}

}  // namespace

Symbol count_in(const std::vector<Datum>& data, Symbol symbol) {
  Symbol count = 0;
  for (const Datum& datum : data) count += std::ranges::count(datum, symbol);
  return count;
}

std::vector<std::size_t> marked_cells(const Format& format, const Case& test, ValueId id) {
  const Value& grid = format.values[id];
  const Datum& cells = test.data[id][0];
  std::vector<std::size_t> marked;
  for_each_place(format, test, [&](const Place& place, std::size_t time) {
    if (place.on && place.on != grid.wall) marked.push_back(test.cell_at(place, time).value_or(0));
  });
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (grid.is_rare(cells[cell])) marked.push_back(cell);
  }
  for (std::size_t corner = 0; corner < 2 && marked.size() < 2; ++corner) {
    const auto is_open = [&](std::size_t which) {
      return grid.corners[which] && grid.corners[which] != grid.wall;
    };
    if (is_open(corner) && is_open(3 - corner))
      marked.insert(marked.end(), {test.corner(corner), test.corner(3 - corner)});
  }
  return marked;
}

// A 0-1 search from one marked cell, in which a wall costs 1, and then the way back from each
// other.
std::vector<std::size_t> walls_between(const Format& format, const Case& test, ValueId id) {
  const Value& grid = format.values[id];
  const Datum& cells = test.data[id][0];
  std::vector<std::size_t> ends = marked_cells(format, test, id);
  for (std::size_t cell = 0, marks = ends.size(); marks == 0 && cell < cells.size(); ++cell) {
    if (cells[cell] != grid.wall) ends.push_back(cell);
  }
  if (ends.empty()) return {};
  std::vector<std::size_t> came_from(cells.size(), SIZE_MAX);
  for (const Pin& pin : pins_of(format, test, id, 0)) {
    if (pin.symbol == grid.wall) came_from[pin.cell] = pin.cell;
  }
  const Rect bounds{0, 0, test.columns(), test.rows()};
  came_from[ends[0]] = ends[0];
  for (std::deque<std::size_t> queue{ends[0]}; !queue.empty();) {
    const auto from = static_cast<int>(queue.front());
    queue.pop_front();
    for (const Direction way : detail::directions) {
      const Point at = detail::neighbour({from % bounds.width, from / bounds.width}, way);
      const std::size_t to = bounds.contains(at) ? detail::index_in(bounds, at) : ends[0];
      if (came_from[to] != SIZE_MAX) continue;
      came_from[to] = from;
      cells[to] == grid.wall ? queue.push_back(to) : queue.push_front(to);
    }
  }
  std::vector<std::size_t> walls;
  for (std::size_t cell : ends) {
    if (came_from[cell] == SIZE_MAX) walls.push_back(cell);  // Nothing can join it.
    for (; came_from[cell] != cell && came_from[cell] != SIZE_MAX;
         cell = std::exchange(came_from[cell], cell)) {
      if (cells[cell] == grid.wall) walls.push_back(cell);
    }
  }
  return walls;
}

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
      return Fault{grid, concat("the ", where, " must be ", format.values[grid].spell(symbol)),
                   cell};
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
