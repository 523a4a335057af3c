// Samples cannot tell a promise from chance, and an input that breaks a promise would accuse a
// right program. So whatever all the samples obey becomes a rule, if it is of a kind that
// statements promise; assumptions.cpp then drops these rules one at a time.

#include "contest/custom/infer.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "contest/input/reader.hpp"

namespace keyway::custom {
namespace {

using detail::concat;
using Kind = Value::Kind;

/// Few statements allow less, and a right program's arrays may hold no more.
constexpr Symbol safe_side = 8;

void widen(Range& range, Symbol number) {
  range = {std::min(range.min, number), std::max(range.max, number)};
}

/// Works out a layout's rules from the cases that it has read.
class RuleLearner {
 public:
  RuleLearner(Format& layout, const Cases& cases) : format_(layout), cases_(cases) {}

  void run() {
    learn_sides();
    learn_places();
    for (ValueId id = area_id + 1; id < format_.values.size(); ++id) {
      const Value& value = format_.values[id];
      value.kind == Kind::number && !value.style->characters ? learn_number(id) : learn_symbols(id);
    }
    for (ValueId id = area_id + 1; id < format_.values.size(); ++id) {
      if (format_.values[id].kind != Kind::grid) continue;
      learn_counts(id);
      learn_pins(id);
      learn_wall(id);
    }
    char letter = 'a';
    for (Value& value : format_.values) {
      while (format_.find({&letter, 1})) ++letter;
      if (value.name.starts_with("value") && letter <= 'z') value.name = letter;
    }
  }

 private:
  /// Whether `holds(test, time)` each time that the line of `id` comes.
  template <class Holds>
  bool always(ValueId id, Holds holds) const {
    for (const Case& test : cases_) {
      for (std::size_t time = 0; time < test.data[id].size(); ++time) {
        if (!holds(test, time)) return false;
      }
    }
    return true;
  }

  /// How often each symbol comes, in all the cases.
  [[nodiscard]] std::map<Symbol, Symbol> tally(ValueId id) const {
    std::map<Symbol, Symbol> counts;
    always(id, [&](const Case& test, std::size_t time) {
      for (const Symbol symbol : test.data[id][time]) ++counts[symbol];
      return true;
    });
    return counts;
  }

  [[nodiscard]] Range range_of(ValueId id) const {
    const auto counts = tally(id);
    return counts.empty() ? Range{1, 1} : Range{counts.begin()->first, counts.rbegin()->first};
  }

  /// The symbol that `find(test, time)` always gives.
  template <class Find>
  [[nodiscard]] std::optional<Symbol> shared(ValueId id, Find find) const {
    std::optional<Symbol> first;
    const bool same = always(id, [&](const Case& test, std::size_t time) {
      return find(test, time) == (first = first.value_or(find(test, time)));
    });
    return same ? first : std::nullopt;
  }

  [[nodiscard]] bool is_plain_number(ValueId id) const {
    const Value& value = format_.values[id];
    return value.kind == Kind::number && !value.style->characters && !format_.is_size(id) &&
           !format_.place_of(id);
  }

  void learn_sides() {
    const auto all_sides = [&](auto holds) {
      return std::ranges::all_of(
          cases_, [&](const Case& test) { return holds(test.rows()) && holds(test.columns()); });
    };
    for (const ValueId side : {rows_id, columns_id}) {
      Value& value = format_.values[side];
      const Range seen = range_of(side);
      if (value.range != Range{}) continue;
      value.range = {seen.min, std::max(safe_side, seen.max)};
      if (format_.is_bare() && seen.min == seen.max) value.range = seen;
      if (all_sides([](int length) { return length % 2 == 1 && length > 1; }))
        value.only = Only::odd;
      if (!format_.square || seen.min < 4) continue;
      if (all_sides([](int length) { return length % 2 == 0; })) value.only = Only::even;
      if (all_sides([](unsigned length) { return std::has_single_bit(length); }))
        value.only = Only::power_of_2;
      if (all_sides([](int length) { return 6561 % length == 0; })) value.only = Only::power_of_3;
    }
  }

  /// Two neighbours on a line are a place if they always name a cell. A statement counts one way,
  /// but the samples may fit several, and then the place is listed once for each.
  void learn_places() {
    const int usual = format_.values[format_.first_grid().value_or(0)].style->json() ? 0 : 1;
    const auto reading = [&](const Place& pair, int way) {
      return Place{way < 2 ? pair.row : pair.column, way < 2 ? pair.column : pair.row,
                   usual ^ (way & 1)};
    };
    std::vector<int> ways{0, 1, 2, 3};
    for (const Line& line : format_.lines) {
      if (&line == format_.line_of(rows_id) && line.fields.size() < 4) continue;
      for (std::size_t at = 1; at < line.fields.size(); ++at) {
        const Place pair{line.fields[at - 1].value, line.fields[at].value};
        if (!is_plain_number(pair.row) || !is_plain_number(pair.column)) continue;
        std::vector<int> fitting = ways;
        std::erase_if(fitting, [&](int way) {
          return !always(pair.row, [&](const Case& test, std::size_t time) {
            return test.cell_at(reading(pair, way), time);
          });
        });
        if (fitting.empty()) continue;
        ways = fitting;
        format_.places.push_back(pair);
      }
    }
    const std::vector<Place> pairs = std::exchange(format_.places, {});
    std::map<const Case*, std::set<std::optional<std::size_t>>> named;
    const bool distinct = std::ranges::all_of(pairs, [&](const Place& pair) {
      return always(pair.row, [&](const Case& test, std::size_t time) {
        return named[&test].insert(test.cell_at(reading(pair, ways[0]), time)).second;
      });
    });
    for (const int way : ways) {
      for (const Place& pair : pairs)
        format_.places.emplace_back(reading(pair, way)).distinct = distinct && way == ways[0];
    }
  }

  void learn_number(ValueId id) {
    Value& value = format_.values[id];
    const Line& line = *format_.line_of(id);
    const auto bounds = [&](ValueId other) {
      return always(id, [&](const Case& test, std::size_t time) {
        return test.data[id][time][0] <= test.data[other][other <= area_id ? 0 : time][0];
      });
    };
    // The corners of a rectangle come in order, as do the ends of a range.
    const ValueId later = id + (line.times && line.fields.size() >= 4 ? 2 : 1);
    const bool pairs = later < format_.values.size() && format_.line_of(later) == &line &&
                       (is_plain_number(later) || format_.place_of(later));
    if (pairs && !format_.is_size(id) && (later > id + 1 || !format_.place_of(id)) && bounds(later))
      value.at_most.push_back(later);
    if (format_.place_of(id)) return;
    value.range = range_of(id);
    for (const Symbol small : {1, 3}) {
      if (!line.times && (format_.is_size(id) || cases_.size() < 8)) widen(value.range, small);
    }
    for (const ValueId side : {rows_id, columns_id}) {
      if (!format_.is_size(id) && bounds(side)) value.at_most.push_back(side);
    }
  }

  void learn_symbols(ValueId id) {
    Value& value = format_.values[id];
    std::map<Symbol, Symbol> counts = tally(id);
    value.range = range_of(id);
    value.lengths = {1, 1};
    const bool distinct = always(id, [&](const Case& test, std::size_t time) {
      const Datum& datum = test.data[id][time];
      return std::set(datum.begin(), datum.end()).size() == datum.size();
    });
    const bool grid = value.kind == Kind::grid;
    for (const Case& test : cases_) {
      for (const Datum& datum : test.data[id]) widen(value.lengths, std::ssize(datum));
    }
    const Symbol most = value.lengths.max;
    // So many numbers in so short a range would seldom differ by chance.
    if (grid && distinct && !value.style->characters &&
        most * most / 6 > value.range.max - value.range.min) {
      value.only = Only::permutation;
      value.range.max = largest_number;
    }
    // A few small numbers are codes, among which none may be made up. Others are amounts.
    const bool codes =
        counts.size() <= 4 ||
        (grid && (value.range.max <= 9 || 3 * counts[0] > most * std::ssize(cases_)) &&
         value.range.min >= -2);
    if (!value.style->characters && (distinct || !codes)) return;
    value.range = {};
    for (const auto& [symbol, count] : counts) {
      if (count > 0) value.symbols.push_back(symbol);
    }
    if (value.symbols.empty()) value.symbols.push_back(value.style->characters ? 'a' : 0);
    std::ranges::stable_sort(value.symbols, std::greater(), [&](Symbol symbol) {
      const std::string text = value.spell(symbol);
      return std::tuple(text == ".", text == "0" && counts[symbol] > std::ssize(cases_),
                        counts[symbol]);
    });
  }

  void learn_counts(ValueId id) {
    Value& grid = format_.values[id];
    if (grid.symbols.size() < 2) return;
    std::map<Symbol, Symbol> totals = tally(id);
    Symbol cells = 0;
    for (const auto& [symbol, total] : totals) cells += total;
    // A number such as K may count things that must be there.
    Symbol least = 1;
    for (ValueId other = area_id + 1; other < id; ++other) {
      if (is_plain_number(other)) least = std::max(least, format_.values[other].range.max);
    }
    for (const Symbol symbol : grid.symbols) {
      Range seen{INT64_MAX, 0};
      for (const Case& test : cases_) widen(seen, count_in(test.data[id], symbol));
      const std::string text = grid.spell(symbol);
      const bool ground = symbol == grid.plainest() || text == "#" ||
                          (grid.symbols.size() == 2 && text.find_first_of("01*") == 0);
      // Among letters or heights that are all alike, one that comes once means nothing.
      const Range all = range_of(id);
      const bool apart = text == "0" || (symbol == all.min && !grid.allows(symbol + 1)) ||
                         (symbol == all.max && !grid.allows(symbol - 1));
      const bool heights =
          grid.symbols.size() > 5 && text.find_first_not_of("0123456789") == text.npos;
      const bool stands_out =
          (!heights && (3 * totals[grid.plainest()] >= cells || grid.allows('#'))) ||
          (apart && 10 * std::ssize(totals) <= 7 * cells);
      const Symbol fewest = seen.min >= least ? least : std::min<Symbol>(seen.min, 1);
      if (!ground && stands_out && (seen.max <= 2 || 8 * totals[symbol] <= cells)) {
        grid.counts[symbol] = seen.max <= 2 ? seen : Range{fewest, 2 * seen.max};
      } else if (grid.symbols.size() <= 5 && seen.min > 0) {
        grid.counts[symbol] = {ground ? 1 : fewest, largest_number};
      }
    }
  }

  /// The border, the corners, and what is under each place.
  void learn_pins(ValueId id) {
    Value& grid = format_.values[id];
    const bool map = !grid.symbols.empty() && (grid.symbols.size() <= 5 || grid.allows('.'));
    for (Place& place : format_.places) {
      if (id != format_.first_grid() || format_.line_of(id)->times) break;
      place.on = shared(place.row, [&](const Case& test, std::size_t time) {
        return test.data[id][0][test.cell_at(place, time).value_or(0)];
      });
      if (!map && grid.spell(place.on.value_or(1)) != "0") place.on.reset();
    }
    for (std::size_t corner = 0; corner < grid.corners.size(); ++corner) {
      const auto symbol = shared(id, [&](const Case& test, std::size_t time) {
        return test.data[id][time][test.corner(corner)];
      });
      const bool layered = format_.line_of(id)->times.has_value();
      if (symbol && (grid.is_rare(*symbol) ? !layered : map || grid.spell(*symbol) == "0"))
        grid.corners[corner] = symbol;
    }
    for (Place& place : format_.places) {  // The corner has the only one.
      if (place.on && grid.is_rare(*place.on) && std::ranges::count(grid.corners, place.on) > 0)
        place.on.reset();
    }
    const std::optional<Symbol> border = grid.corners[0];
    const bool solid =
        border && always(id, [&](const Case& test, std::size_t time) {
          const Rect bounds{0, 0, test.columns(), test.rows()};
          bool whole = std::min(bounds.width, bounds.height) >= 3;
          detail::for_each_border_cell(bounds, [&](Point at) {  // A way out may be part of a wall.
            const Symbol cell = test.data[id][time][detail::index_in(bounds, at)];
            whole = whole && (cell == border || (border == '#' && grid.is_rare(cell)));
          });
          return whole;
        });
    if (!solid) return;
    grid.border = border;
    grid.corners = {};
  }

  /// Many statements promise that there is a route, or that a shape is in one piece.
  void learn_wall(ValueId id) {
    Value& grid = format_.values[id];
    const auto common = [&](Symbol symbol) { return !grid.is_rare(symbol); };
    if (format_.line_of(id)->times || std::ranges::count_if(grid.symbols, common) < 2) return;
    std::vector<Symbol> walls{grid.allows('#') ? '#' : grid.border.value_or('#')};
    for (const Symbol symbol : grid.symbols) {
      if (!grid.allows('#') && grid.symbols.size() <= 5 && common(symbol) && symbol != '.')
        walls.push_back(symbol);
    }
    for (const Symbol wall : walls) {
      grid.wall = wall;
      const auto joined = [&](const Case& test, std::size_t) {
        const std::size_t marks = marked_cells(format_, test, id).size();
        return (marks > 1 || (marks == 0 && grid.border == wall)) &&
               walls_between(format_, test, id).empty();
      };
      if (grid.allows(wall) && always(id, joined)) return;
    }
    grid.wall.reset();
  }

  Format& format_;
  const Cases& cases_;
};

/// Sets `misfit` if the layout is the first to fit its `source` but not every sample.
bool learn_rules(Format& layout, const Sample& source, std::span<const Sample> samples,
                 std::optional<InputError>& misfit) {
  Cases cases;
  bool fits_source = false;
  try {
    fits_source = !read_cases(layout, source.text).empty();
    for (const Sample& sample : samples) {
      const Cases more = read_cases(layout, sample.text, sample.name);
      cases.insert(cases.end(), more.begin(), more.end());
      if (layout.cases != Repeat::one)
        layout.max_cases = std::max({layout.max_cases, 3, static_cast<int>(more.size())});
    }
  } catch (const InputError& error) {
    if (fits_source && !misfit) misfit = error;
    return false;
  }
  const auto is_square = [](const Case& test) { return test.rows() == test.columns(); };
  if (layout.square && !std::ranges::all_of(cases, is_square)) return false;
  RuleLearner(layout, cases).run();
  return layout.first_grid() || !layout.places.empty();
}

}  // namespace

std::vector<Format> infer(std::span<const Sample> samples) {
  // The longest of the modest samples has the fewest coincidences.
  const Sample& telling = *std::ranges::max_element(samples, {}, [](const Sample& sample) {
    const std::int64_t size = std::ssize(sample.text);
    return size <= 2000 ? size : -size;
  });
  std::vector<Format> formats;
  std::optional<InputError> misfit;
  // Iterative deepening: the layouts multiply with their cost, and a cheap one usually fits.
  int most_cost = 64;
  for (int tried = -1, bound = 14; tried < most_cost;
       tried = bound, bound = std::min(bound + 8, most_cost)) {
    for (auto& [format, cost] : possible_layouts(telling.text, bound)) {
      if (cost <= tried || cost > most_cost || formats.size() == 4 ||
          !learn_rules(format, telling, samples, misfit))
        continue;
      most_cost = std::min(most_cost, cost + 2);
      formats.push_back(std::move(format));
    }
  }
  if (!formats.empty()) return formats;
  if (misfit) {
    throw InputError(misfit->file(), misfit->line(), misfit->column(),
                     concat("this is not laid out like ", telling.name, ": ", misfit->cause()));
  }
  throw InputError(telling.name, 0, 0,
                   "found no grid in this sample; see that it is one whole input and nothing else, "
                   "or give --problem FILE or --generator SOURCE");
}

}  // namespace keyway::custom
