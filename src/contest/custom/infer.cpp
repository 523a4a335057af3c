#include "contest/custom/infer.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/concat.hpp"
#include "contest/input/reader.hpp"
#include "keyway/error.hpp"

namespace keyway::custom {
namespace {

using detail::concat;

/// Few statements allow less, and a right program's arrays may hold no more.
constexpr Symbol safe_side = 8;
/// From this many cases on, what they have in common is no accident.
constexpr std::size_t convincing_cases = 8;

/// Works out a layout's rules from the cases that it has read.
class RuleLearner {
 public:
  RuleLearner(Format layout, Cases cases) : format_(std::move(layout)), cases_(std::move(cases)) {}

  Reading run() && {
    learn_places();
    for (ValueId id = area_id + 1; id < format_.values.size(); ++id) {
      Value& value = format_.values[id];
      if (value.kind == Value::Kind::number && !value.style->characters) {
        learn_number(id);
        continue;
      }
      learn_symbols(id);
      if (value.kind == Value::Kind::list) {
        value.lengths = {1, 1};
        for_each(id, [&](const Datum& list) { widen(value.lengths, std::ssize(list)); });
      }
      if (value.kind != Value::Kind::grid || value.symbols.size() < 2) continue;
      learn_counts(id);
      learn_edges(id);
    }
    learn_sides();
    name_numbers();
    return {std::move(format_), std::move(doubts_)};
  }

 private:
  static void widen(Range& range, std::int64_t number) {
    range = {std::min(range.min, number), std::max(range.max, number)};
  }

  template <class Visit>
  void for_each(ValueId id, Visit visit) const {
    for (const Case& test : cases_) {
      for (const Datum& datum : test.data[id]) visit(datum);
    }
  }

  /// Whether `holds(test, time)` each time that the line of `id` comes.
  template <class Holds>
  [[nodiscard]] bool always(ValueId id, Holds holds) const {
    return std::ranges::all_of(cases_, [&](const Case& test) {
      for (std::size_t time = 0; time < test.data[id].size(); ++time) {
        if (!holds(test, time)) return false;
      }
      return true;
    });
  }

  [[nodiscard]] bool never_exceeds(ValueId id, ValueId other) const {
    return always(id, [&](const Case& test, std::size_t time) {
      return test.data[id][time][0] <= test.data[other][other <= area_id ? 0 : time][0];
    });
  }

  [[nodiscard]] Range range_of(ValueId id) const {
    Range range{INT64_MAX, INT64_MIN};
    for_each(id, [&](const Datum& datum) {
      for (const Symbol symbol : datum) widen(range, symbol);
    });
    return range.min > range.max ? Range{1, 1} : range;
  }

  [[nodiscard]] bool is_plain_number(ValueId id) const {
    const Value& value = format_.values[id];
    return value.kind == Value::Kind::number && !value.style->characters && !format_.is_size(id) &&
           !format_.is_in_place(id);
  }

  void doubt(std::string text) {
    if (cases_.size() < convincing_cases) doubts_.push_back(std::move(text));
  }

  /// The symbol that `place` is always on, if it is always the same.
  [[nodiscard]] std::optional<Symbol> ground(const Place& place) const {
    const std::optional<ValueId> grid = format_.first_grid();
    std::set<Symbol> all;
    std::set<Symbol> under;
    if (!grid || format_.line_of(*grid)->times) return std::nullopt;
    for (const Case& test : cases_) {
      const Datum& cells = test.data[*grid][0];
      all.insert(cells.begin(), cells.end());
      for (std::size_t time = 0; time < test.data[place.row].size(); ++time) {
        under.insert(cells[test.cell_at(place, time).value_or(0)]);
      }
    }
    const bool json = format_.values[*grid].style->json();
    const bool map = all.size() <= (json ? 2 : 4) || all.contains('.');
    return under.size() == 1 && map ? std::optional(*under.begin()) : std::nullopt;
  }

  /// The likeliest way in which two numbers always name a cell.
  [[nodiscard]] std::optional<Place> place_of(ValueId first, ValueId second) const {
    const std::optional<ValueId> grid = format_.first_grid();
    const int usual = grid && format_.values[*grid].style->json() ? 0 : 1;
    std::optional<Place> best;
    for (Place place : {Place{first, second, usual}, Place{first, second, 1 - usual},
                        Place{second, first, usual}, Place{second, first, 1 - usual}}) {
      if (!always(first, [&](const Case& test, std::size_t time) {
            return test.cell_at(place, time).has_value();
          })) {
        continue;
      }
      place.on = ground(place);
      // A walker does not start in the wall round a map.
      const auto in_border = [&](const Place& some) {
        return grid && some.on && some.on == border_of(*grid);
      };
      if (!best || (in_border(*best) && !in_border(place))) best = place;
    }
    return best;
  }

  void learn_places() {
    for (const Line& line : format_.lines) {
      if (&line == format_.line_of(rows_id) || &line == format_.line_of(columns_id)) continue;
      for (std::size_t at = 1; at < line.fields.size(); ++at) {
        const ValueId first = line.fields[at - 1].value;
        const ValueId second = line.fields[at].value;
        if (!is_plain_number(first) || !is_plain_number(second)) continue;
        if (const std::optional<Place> place = place_of(first, second))
          format_.places.push_back(*place);
      }
    }
    // One statement counts one way.
    const bool from_zero = std::ranges::count(format_.places, 0, &Place::first) > 0;
    for (Place& place : format_.places) {
      const Place zero{place.row, place.column, 0};
      if (from_zero && always(place.row, [&](const Case& test, std::size_t time) {
            return test.cell_at(zero, time).has_value();
          })) {
        place.first = 0;
        place.on = ground(place);
      }
    }
    const bool distinct = std::ranges::all_of(cases_, [&](const Case& test) {
      std::set<std::optional<std::size_t>> cells;
      for (const Place& place : format_.places) {
        for (std::size_t time = 0; time < test.data[place.row].size(); ++time) {
          if (!cells.insert(test.cell_at(place, time)).second) return false;
        }
      }
      return true;
    });
    const Place* earlier = nullptr;
    for (Place& place : format_.places) {
      place.distinct = distinct;
      // The corners of a rectangle come in order.
      const Line* line = format_.line_of(place.row);
      if (earlier && line == format_.line_of(earlier->row) && line->times &&
          never_exceeds(earlier->row, place.row) && never_exceeds(earlier->column, place.column)) {
        format_.values[earlier->row].at_most = {place.row};
        format_.values[earlier->column].at_most = {place.column};
      }
      earlier = &place;
    }
  }

  void learn_number(ValueId id) {
    Value& value = format_.values[id];
    if (format_.is_in_place(id)) return;
    value.range = range_of(id);
    const Line& line = *format_.line_of(id);
    if (format_.is_size(id) || (!line.times && cases_.size() < convincing_cases)) {
      widen(value.range, 1);
      widen(value.range, 3);
    }
    if (format_.is_size(id) || line.times) return;
    for (const ValueId side : {rows_id, columns_id}) {
      if (never_exceeds(id, side)) value.at_most.push_back(side);
    }
    const ValueId next = id + 1;
    if (next < format_.values.size() && is_plain_number(next) && format_.line_of(next) == &line &&
        never_exceeds(id, next)) {
      value.at_most.push_back(next);
    }
  }

  void learn_symbols(ValueId id) {
    Value& value = format_.values[id];
    std::map<Symbol, std::int64_t> frequency;
    for_each(id, [&](const Datum& datum) {
      for (const Symbol symbol : datum) ++frequency[symbol];
    });
    value.range = range_of(id);
    // A few small numbers are codes, among which none may be made up. Others are amounts.
    const bool codes = frequency.size() <= 4 || (value.range.min >= -1 && value.range.max <= 9 &&
                                                 value.kind == Value::Kind::grid);
    const bool repeats =
        std::ranges::any_of(frequency, [](const auto& entry) { return entry.second > 1; });
    if (!value.style->characters && !(codes && repeats)) return;
    value.range = {};
    for (const auto& [symbol, count] : frequency) value.symbols.push_back(symbol);
    if (value.symbols.empty()) value.symbols.push_back(value.style->characters ? 'a' : 0);
    std::ranges::stable_sort(value.symbols, std::greater(), [&](Symbol symbol) {
      const std::string text = value.spell(symbol);
      return std::tuple(text == ".", text == "0" && frequency[symbol] > std::ssize(cases_),
                        frequency[symbol]);
    });
  }

  void learn_counts(ValueId id) {
    Value& grid = format_.values[id];
    std::map<Symbol, Range> counts;
    std::vector<std::int64_t> totals;
    std::int64_t cells = 0;
    for (const Symbol symbol : grid.symbols) {
      Range& range = counts[symbol] = {INT64_MAX, 0};
      totals.push_back(0);
      for (const Case& test : cases_) {
        std::int64_t count = 0;
        for (const Datum& layer : test.data[id]) count += std::ranges::count(layer, symbol);
        widen(range, count);
        totals.back() += count;
        cells += count;
      }
    }
    // Among letters or heights that are all alike, one that comes once means nothing.
    std::ranges::sort(totals, std::greater());
    const bool convincing = cases_.size() >= convincing_cases;
    const bool map = convincing || grid.allows('.') || grid.allows('#') ||
                     10 * (totals[0] + totals[1]) >= 7 * cells;
    if (!map) return;
    std::string fixed;
    for (const Symbol symbol : grid.symbols) {
      const std::string text = grid.spell(symbol);
      const Range range = counts[symbol];
      const bool ground = symbol == grid.plainest() || text == "#" ||
                          (grid.symbols.size() == 2 && (text == "1" || text == "0" || text == "*"));
      const bool digit = text.find_first_not_of("-0123456789") == std::string::npos;
      const bool few =
          (range.max == 1 && (!digit || cells >= 6)) ||
          (range.max == 2 && (!digit || cases_.size() > 2) && text != "*" && cells >= 12);
      if (range.min == range.max && range.min > 0 && (convincing || (few && !ground))) {
        grid.counts[symbol] = range;
        fixed += ' ' + text;
      } else if (convincing && !ground && range.min > 0 && range.min <= 2) {
        grid.counts[symbol] = {1, range.max};
      }
    }
    if (!fixed.empty() && cases_.size() < 3) doubt("the counts may be chance, for" + fixed);
  }

  /// The symbol that every cell at `is_there(test, cell)` has.
  template <class IsThere>
  [[nodiscard]] std::optional<Symbol> shared_symbol(ValueId id, IsThere is_there) const {
    std::set<Symbol> seen;
    for (const Case& test : cases_) {
      for (const Datum& layer : test.data[id]) {
        for (std::size_t cell = 0; cell < layer.size(); ++cell) {
          if (is_there(test, cell)) seen.insert(layer[cell]);
        }
      }
    }
    return seen.size() == 1 ? std::optional(*seen.begin()) : std::nullopt;
  }

  [[nodiscard]] std::optional<Symbol> border_of(ValueId id) const {
    if (range_of(rows_id).min < 3 || range_of(columns_id).min < 3) return std::nullopt;
    return shared_symbol(id, [](const Case& test, std::size_t cell) {
      const auto width = static_cast<std::size_t>(test.columns());
      return cell < width || cell + width >= test.area() || (cell + 1) % width <= 1;
    });
  }

  void learn_edges(ValueId id) {
    Value& grid = format_.values[id];
    const bool convincing = cases_.size() >= convincing_cases;
    grid.border = border_of(id);
    if (grid.border == '.' && cases_.size() < 3) grid.border.reset();
    if (grid.border && grid.border != '#')
      doubt(concat("the border may be all ", grid.spell(*grid.border), " by chance"));
    if (grid.border) return;

    const auto first = shared_symbol(id, [](const Case&, std::size_t cell) { return cell == 0; });
    const auto last = shared_symbol(
        id, [](const Case& test, std::size_t cell) { return cell + 1 == test.area(); });
    // Corners matter where nothing else says where a walk begins and ends.
    const bool walked = format_.places.empty() && grid.counts.size() < 2 && first != '#' &&
                        (grid.symbols.size() <= 3 || first == '.');
    if (convincing ||
        (walked && first && !grid.is_rare(*first) && (first == last || first == '.'))) {
      grid.top_left = first;
      if (convincing || first == last) grid.bottom_right = last;
    }
    if (grid.top_left && cases_.size() < 4) {
      doubt(concat(grid.bottom_right ? "the corners" : "the top left corner", " may be ",
                   grid.spell(*grid.top_left), " by chance"));
    }
  }

  void learn_sides() {
    const std::optional<ValueId> grid = format_.first_grid();
    const Symbol least = grid && format_.values[*grid].border ? 3 : 1;
    for (const ValueId side : {rows_id, columns_id}) {
      Range& range = format_.values[side].range;
      if (range == Range{}) range = {least, std::max(safe_side, range_of(side).max)};
    }
  }

  void name_numbers() {
    char letter = 'a';
    for (Value& value : format_.values) {
      if (value.name.starts_with("value") && letter <= 'z') value.name = concat('?', letter++);
    }
    for (Value& value : format_.values) {
      const std::string name = value.name.substr(1);
      if (value.name.starts_with('?')) {
        value.name = std::ranges::count(format_.values, name, &Value::name) > 0 ? name + '_' : name;
      }
    }
  }

  Format format_;
  Cases cases_;
  std::vector<std::string> doubts_;
};

/// Sets `misfit` if the layout is the first to fit its `source` but not every sample.
std::optional<Reading> try_layout(Format layout, const Sample& source,
                                  std::span<const Sample> samples,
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
    return std::nullopt;
  }
  Reading reading = RuleLearner(std::move(layout), std::move(cases)).run();
  if (!reading.format.first_grid() && reading.format.places.empty()) return std::nullopt;
  return reading;
}

}  // namespace

std::vector<Reading> infer(std::span<const Sample> samples) {
  // The longest of the modest samples has the fewest coincidences.
  const Sample& telling = *std::ranges::max_element(samples, {}, [](const Sample& sample) {
    const std::int64_t size = std::ssize(sample.text);
    return size <= 2000 ? size : -size;
  });
  std::vector<Reading> readings;
  std::optional<InputError> misfit;
  // Iterative deepening: the layouts multiply with their cost, and a cheap one usually fits.
  int most_cost = 64;
  for (int tried = -1, bound = 14; tried < most_cost;
       tried = bound, bound = std::min(bound + 8, most_cost)) {
    for (Layout& layout : possible_layouts(telling.text, bound)) {
      if (layout.cost <= tried || layout.cost > most_cost || readings.size() == 4) continue;
      std::optional<Reading> reading =
          try_layout(std::move(layout.format), telling, samples, misfit);
      if (!reading) continue;
      most_cost = std::min(most_cost, layout.cost + 2);
      readings.push_back(std::move(*reading));
    }
  }
  if (!readings.empty()) return readings;
  if (misfit) {
    throw InputError(misfit->file(), misfit->line(), misfit->column(),
                     concat("this is not laid out like ", telling.name, ": ", misfit->cause()));
  }
  throw InputError(telling.name, 0, 0,
                   "found no grid in this sample; see that it is one whole input and nothing else, "
                   "or give --problem FILE or --generator SOURCE");
}

}  // namespace keyway::custom
