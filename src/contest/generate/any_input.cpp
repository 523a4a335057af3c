// Nothing is known of what the cells mean, so variety has to do the work: each grid draws its own
// few symbols and their weights, and some are laid out as mazes or, if they are numbers, as slopes.

#include <algorithm>

#include "contest/generate/generator.hpp"
#include "contest/generate/terrain.hpp"
#include "contest/input/rules.hpp"
#include "keyway/error.hpp"

namespace keyway::input {
namespace {

using judge::Size;

std::int64_t any_in(Range range, Random& random) {
  const std::uint64_t span =
      static_cast<std::uint64_t>(range.max) - static_cast<std::uint64_t>(range.min);
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(range.min) +
                                   random.next() % std::max(span + 1, span));
}

/// `range`, cut to at most `most` where it allows.
Range up_to(Range range, std::int64_t most) {
  return {range.min, std::clamp(most, range.min, range.max)};
}

/// A multiset of symbols for one grid or list to draw from.
std::vector<Symbol> palette(const Value& value, Random& random) {
  std::vector<Symbol> symbols;
  const bool even = random.percent(25);
  if (value.symbols.empty()) {  // Few values make ties, and close ones make slopes.
    const Symbol base = any_symbol(value, random);
    const bool close = random.percent(25);
    for (int count = random.one_of({2, 3, 5, 10, 200, 200, 200, 200}); count > 0; --count) {
      const Symbol step = random.between(0, 9);
      symbols.push_back(close && base <= value.range.max - step ? base + step
                                                                : any_symbol(value, random));
    }
    return symbols;
  }
  for (const Symbol symbol : value.symbols) {
    const bool exact = value.is_rare(symbol) && value.counts.at(symbol).max <= 2;
    const int weight = even                         ? 2
                       : symbol == value.plainest() ? random.one_of({1, 2, 4, 6, 10})
                       : value.symbols.size() > 8   ? random.one_of({0, 0, 0, 1, 4})
                                                    : random.one_of({0, 1, 1, 1, 2, 2, 4, 8});
    symbols.insert(symbols.end(), static_cast<std::size_t>(exact ? 0 : weight), symbol);
  }
  if (symbols.empty()) symbols.push_back(value.plainest());
  return symbols;
}

/// How many steps each cell is along a winding path, or from the top left of a maze or a plain. A
/// maze's walls are at -1.
std::vector<int> any_steps(judge::Extent extent, bool plain, Random& random) {
  judge::Draft maze =
      plain ? filled(extent, judge::floor_cell) : judge::any_terrain(random, extent);
  const Rect bounds = maze.bounds();
  std::vector<int> steps(maze.cells.size(), -1);
  maze.cells[0] = judge::floor_cell;
  const bool path = !plain && random.percent(60);
  const int straight = random.one_of({0, 0, 60, 100});
  int count = 0;
  for (const Point cell : path ? wander(random, extent, straight) : flood(maze, {Point{}})) {
    int before = path ? count++ - 1 : -1;
    for (const Direction way : detail::directions) {
      const Point beside = detail::neighbour(cell, way);
      if (!path && bounds.contains(beside))
        before = std::max(before, steps[detail::index_in(bounds, beside)]);
    }
    steps[detail::index_in(bounds, cell)] = before + 1;
  }
  return steps;
}

/// Numbers that rise or fall along long paths, at times with plateaus. A `steep` slope over a plain
/// has the most such paths.
Datum slope(const Value& value, const Case& test, bool steep, Random& random) {
  Datum levels = value.symbols;
  std::ranges::sort(levels);
  const Symbol highest = levels.empty()
                             ? std::min(value.range.max - value.range.min, Symbol{1} << 31)
                             : std::ssize(levels) - 1;
  const bool plain = steep || random.percent(20);
  const std::vector<int> steps = any_steps({test.columns(), test.rows()}, plain, random);
  const Symbol last = std::max(std::ranges::max(steps), 1);
  const int plateau = steep ? 1 : random.one_of({1, 1, 1, 2, 4});
  const bool scaled = !steep && random.percent(50);
  const bool falling = random.percent(50);
  const bool low_walls = random.percent(50);
  Datum cells;
  for (const int step : steps) {
    const Symbol along = step < 0 ? (low_walls ? 0 : last) : step / plateau * plateau;
    Symbol level = scaled ? along * highest / last : std::min(along / plateau, highest);
    if (falling) level = highest - level;
    cells.push_back(levels.empty() ? value.range.min + level : levels[level]);
  }
  if (!steep && random.percent(25)) std::ranges::reverse(cells);
  return cells;
}

Datum any_grid(const Value& value, const Case& test, Size size, Random& random) {
  const auto is_digit = [&](Symbol symbol) {
    return !value.style->characters || (symbol >= '0' && symbol <= '9');
  };
  const bool amounts = value.symbols.empty() ||
                       (value.symbols.size() > 4 && std::ranges::all_of(value.symbols, is_digit));
  if (amounts && random.percent(50))
    return slope(value, test, size >= Size::medium && random.percent(70), random);
  const std::vector<Symbol> symbols = palette(value, random);
  Datum cells(test.area());
  for (Symbol& cell : cells) cell = random.pick(symbols);
  if (test.area() < 9 || !random.percent(amounts ? 55 : 35)) return cells;

  judge::Draft maze = judge::any_terrain(random, {test.columns(), test.rows()});
  if (random.percent(50)) std::ranges::reverse(maze.cells);
  Symbol floor = random.percent(60) ? value.plainest() : random.pick(symbols);
  Symbol wall = floor;
  for (int tries = 0; tries < 10 && wall == floor; ++tries) wall = random.pick(symbols);
  if (amounts && random.percent(70)) {  // As costs, these make the long way round the cheapest.
    floor = value.symbols.empty() ? value.range.min : std::ranges::min(value.symbols);
    wall = value.symbols.empty() ? value.range.max : std::ranges::max(value.symbols);
  }
  const int noise = random.one_of({0, 5, 20});
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (!random.percent(noise)) cells[cell] = maze.cells[cell] == judge::wall_cell ? wall : floor;
  }
  return cells;
}

/// `attempt` grows while the rules cannot be met, and the grid with it.
Case any_sides(const Format& format, Size size, int attempt, Random& random) {
  const Value& grid = format.values[format.first_grid().value_or(0)];
  const int margin = (grid.border ? 2 : 0) + attempt / 10;
  // A slope from corner to corner takes as many numbers as the two sides are long together.
  const bool fits_slope = size == Size::medium && grid.symbols.empty() && random.percent(50);
  std::array<Symbol, 2> sides{};
  for (const ValueId side : {rows_id, columns_id}) {
    const Range range = format.values[side].range;
    const int usual = size == Size::tiny    ? random.one_of({1, 2, 2, 3, 3, 3, 4, 4, 5})
                      : size == Size::small ? random.between(2, 8)
                                            : random.between(5, 100);
    // Where the least side is long already, the choice starts from there.
    const Symbol length =
        usual + margin >= range.min ? usual + margin : range.min + random.one_of({0, 0, 1, 2, 3});
    sides[side] = size == Size::max ? range.max : std::min(length, range.max);
    if (size == Size::medium && sides[side] == range.max) sides[side] = any_in(range, random);
    if (fits_slope)
      sides[side] = std::clamp((grid.range.max - grid.range.min) / 2 + 1, range.min,
                               std::clamp<Symbol>(100, range.min, range.max));
    while (sides[side] > range.min && !format.values[side].allows(sides[side])) --sides[side];
  }
  // The largest rows and the largest columns may not be meant to go together.
  constexpr Symbol most_cells = 4'000'000;
  if (format.square) sides.fill(std::min<Symbol>(sides[0], 2000));
  const ValueId cut = random.below(2);
  const Symbol room = most_cells / std::min(sides[1 - cut], most_cells);
  sides[cut] = std::min(sides[cut], std::max(room, format.values[cut].range.min));
  return {format, sides[0], sides[1]};
}

Datum any_datum(const Format& format, const Case& test, ValueId id, Size size, Random& random) {
  const Value& value = format.values[id];
  const std::int64_t longest = size == Size::tiny ? 4 : size == Size::small ? 12 : 200'000;
  if (value.kind == Value::Kind::grid) return any_grid(value, test, size, random);
  if (value.kind == Value::Kind::list) {
    const std::vector<Symbol> symbols = palette(value, random);
    Datum list(static_cast<std::size_t>(
        value.length ? test.number(*value.length) : any_in(up_to(value.lengths, longest), random)));
    for (Symbol& entry : list) entry = random.pick(symbols);
    return list;
  }
  if (const Place* place = format.place_of(id))
    return {place->first +
            random.between(0, (id == place->row ? test.rows() : test.columns()) - 1)};
  if (format.is_size(id)) return {any_in(up_to(value.range, longest), random)};
  // A small number, such as a budget, is the likeliest to matter on a small grid.
  const bool low = value.symbols.empty() && size <= Size::small && random.percent(60);
  return {low ? any_in(up_to(value.range, test.rows() + test.columns()), random)
              : any_symbol(value, random)};
}

Case any_case(const Format& format, Size size, Random& random) {
  for (int attempt = 0; attempt < (size <= Size::small ? 1000 : 50); ++attempt) {
    Case test = any_sides(format, size, attempt, random);
    for (const Line& line : format.lines) {
      for (Symbol left = test.times(line); left > 0; --left) {
        for (const auto& [before, id] : line.fields) {
          if (id > area_id) test.data[id].push_back(any_datum(format, test, id, size, random));
        }
        // Two places that must be in order are far likelier to be so once sorted.
        for (const auto& [before, id] : line.fields) {
          for (const ValueId other : format.values[id].at_most) {
            if (other > area_id && !format.is_size(other) && format.line_of(other) == &line &&
                test.data[id].back() > test.data[other].back()) {
              std::swap(test.data[id].back(), test.data[other].back());
            }
          }
        }
      }
    }
    if (enforce_rules(format, test, random)) return test;
  }
  throw InputError(
      "no input could be made that obeys all the rules of the problem's description; "
      "see that its sides leave room for its counts and places");
}

}  // namespace

Symbol any_symbol(const Value& value, Random& random) {
  if (!value.symbols.empty()) return random.pick(value.symbols);
  if (random.percent(80)) return any_in(value.range, random);
  return random.percent(50) ? value.range.min : value.range.max;
}

Cases generate(const Format& format, Size size, std::uint64_t seed) {
  Random random(Random(seed).next() + static_cast<std::uint64_t>(size));
  const int most = std::min(format.max_cases, size == Size::small ? 10 : 3);
  Cases cases;
  for (int left = format.cases == Repeat::one ? 1 : random.between(1, most); left > 0; --left)
    cases.push_back(any_case(format, size, random));
  return cases;
}

}  // namespace keyway::input
