#include "contest/problems/problem.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/concat.hpp"
#include "keyway/components.hpp"

namespace keyway::judge {
namespace {

using detail::concat;
using ValueKind = input::Value::Kind;

/// For each wall, the last digit of the size of the region that it would lie in.
std::string region_digits(const Level& level) {
  const Components regions = connected_components(level);
  const Rect bounds = level.bounds();
  std::string rows(
      static_cast<std::size_t>(bounds.width + 1) * static_cast<std::size_t>(bounds.height), '\n');
  char* digit = rows.data();
  for (int y = 0; y < bounds.height; ++y, ++digit) {
    for (int x = 0; x < bounds.width; ++x, ++digit) {
      const bool wall = regions.labels.at({x, y}) == CellMap::none;
      *digit = static_cast<char>('0' + (wall ? regions.size_with({x, y}) % 10 : 0));
    }
  }
  return rows;
}

}  // namespace

Givens givens_of(const Problem& problem, const input::Format& format, const input::Case& values) {
  Givens givens{values.columns(), values.rows(), "", problem.breaks};
  for (input::ValueId id = input::area_id + 1; id < format.values.size(); ++id) {
    const input::Datum& datum = values.data[id][0];
    if (format.values[id].kind != ValueKind::number) {
      (id == format.first_grid() ? givens.cells : givens.keys).assign(datum.begin(), datum.end());
    } else if (!format.place_of(id)) {
      givens.number = static_cast<int>(std::min<input::Symbol>(datum[0], INT32_MAX));
    }
  }
  if (problem.goal == Goal::anywhere) givens.start = {1, 1};
  if (problem.goal == Goal::far_corner) givens.goal = {givens.width - 1, givens.height - 1};
  if (problem.goal != Goal::given_cell) return givens;
  givens.start = givens.place(values.cell_at(format.places[0], 0).value_or(0));
  givens.goal = givens.place(values.cell_at(format.places[1], 0).value_or(0));
  return givens;
}

input::Case values_of(const input::Format& format, const Givens& givens) {
  input::Case values(format, givens.height, givens.width);
  for (input::ValueId id = input::area_id + 1; id < format.values.size(); ++id) {
    const std::string& text = id == format.first_grid() ? givens.cells : givens.keys;
    values.data[id].push_back(format.values[id].kind == ValueKind::number
                                  ? input::Datum{givens.number}
                                  : input::Datum(text.begin(), text.end()));
  }
  for (const input::Place& place : format.places) {
    const Point cell = &place == format.places.data() ? givens.start : givens.goal;
    values.number(place.row) = cell.y + place.first;
    values.number(place.column) = cell.x + place.first;
  }
  return values;
}

Case make_case(const Problem& problem, Givens givens, std::optional<Level> level) {
  if (!level) {
    detail::GridReader planes(problem.alphabet, givens.width, givens.height);
    for (std::size_t row = 0; row < givens.cells.size(); row += givens.width)
      static_cast<void>(planes.add_row(std::string_view(givens.cells).substr(row, givens.width)));
    level = std::move(planes).finish();
  }
  Case test{.level = *level, .givens = std::move(givens)};
  Query& query = test.query;
  const Goal goal = problem.goal;
  if (goal == Goal::far_corner || goal == Goal::given_cell) query.to = test.givens.goal;
  if (query.to || goal == Goal::anywhere) query.from = test.givens.start;
  if (goal == Goal::every_key) query.collect = Collect::keys;
  if (goal == Goal::loot_from_outside) {
    query.from = Outside{};
    query.collect = Collect::loot;
  }
  for (const char& key : test.givens.keys) {
    if (&key == &test.givens.keys[test.givens.keys.find(key)]) query.held.push_back({{key}});
  }
  if (problem.count == Count::pushes) query.minimize = Minimize::pushes;
  if (problem.count == Count::breaks) query.minimize = Minimize::breaks;
  if (problem.count != Count::breaks) query.breaks = test.givens.number;
  add_mechanic(problem, test);
  return test;
}

std::string spell_answer(const Problem& problem, std::int64_t answer, int number) {
  return concat(problem.count == Count::cost ? concat("Problem ", number, ": ") : "",
                answer < 0 && problem.mechanic == Mechanic::sword ? "Fail" : concat(answer), '\n');
}

std::optional<std::string> judge_output(const Problem& problem, Solver& solver, Case test,
                                        int number) {
  if (problem.count == Count::regions) return region_digits(test.level);
  const std::optional<std::int64_t> answer = solve(problem, solver, std::move(test));
  return answer ? std::optional(spell_answer(problem, *answer, number)) : std::nullopt;
}

std::optional<std::int64_t> judge_count(const Problem& problem, const Route& route) {
  // A first cell's cost, or a deadline, is not in the route.
  if (problem.asks_reach() || problem.count == Count::cost || problem.count == Count::regions ||
      problem.mechanic == Mechanic::sword) {
    return std::nullopt;
  }
  if (route.status == Status::impossible) return -1;
  if (route.status != Status::found) return std::nullopt;
  if (problem.count == Count::breaks) return route.breaks;
  if (problem.count == Count::pushes) return route.pushes;
  return route.steps + (problem.count == Count::steps ? 0 : 1);
}

std::optional<std::int64_t> judge_count(const Problem& problem, const Reach& reach) {
  if (!problem.asks_reach() || reach.status != Reach::Status::complete) return std::nullopt;
  return problem.count == Count::documents ? reach.loot_reached : reach.cells;
}

std::string describe_count(const Problem& problem, std::int64_t count) {
  constexpr std::array<std::string_view, 9> nouns{"cell", "step", "break", "document", "",
                                                  "cell", "turn", "",      "region"};
  if (count < 0)
    return problem.mechanic == Mechanic::sword ? "Fail (no route in time)" : "-1 (no route)";
  if (problem.count == Count::pushes) return concat(count, count == 1 ? " push" : " pushes");
  if (problem.count == Count::cost) return concat("a cost of ", count, ", with the first cell's");
  return detail::counted(count, nouns[static_cast<std::size_t>(problem.count)]);
}

std::string judge_place(const Problem& problem, Point cell) {
  return concat('(', cell.y + problem.first_index, ", ", cell.x + problem.first_index, ')');
}

}  // namespace keyway::judge
