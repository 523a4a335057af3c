// How a statement's rules are put in the library's terms, and how an answer is composed of several
// queries.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "contest/problems/problem.hpp"
#include "keyway/components.hpp"
#include "keyway/level_builder.hpp"
#include "model/level_data.hpp"

namespace keyway::judge {
namespace {

using Legend = std::vector<std::pair<char, std::vector<Fixture>>>;

/// Fixtures for each cell, by its character. `LevelBuilder` would look each one up in the palette.
std::shared_ptr<const detail::FixtureLayer> layer_of(std::string_view cells, Rect bounds,
                                                     const Legend& legend) {
  const auto layer = std::make_shared<detail::FixtureLayer>(bounds, std::vector<Fixture>());
  std::array<std::uint32_t, 256> entries{};
  for (const auto& [character, value] : legend)
    entries[static_cast<unsigned char>(character)] = layer->intern(value);
  const char* cell = cells.data();
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x)
      layer->set({x, y}, entries[static_cast<unsigned char>(*cell++)]);
  }
  return layer;
}

Level finished(detail::LevelData level) {
  put_in_order(level);
  return detail::LevelAccess::adopt(std::move(level));
}

void add_fixtures(Case& test, const Legend& legend, std::vector<FlagInfo> flags = {}) {
  detail::LevelData level = detail::LevelAccess::data(test.level);
  level.fixtures = layer_of(test.givens.cells, level.bounds(), legend);
  level.flags = std::move(flags);
  test.level = finished(std::move(level));
}

/// -1 if there is no route.
std::optional<std::int64_t> steps_of(const Route& route) {
  if (route.status != Status::found && route.status != Status::impossible) return std::nullopt;
  return route.status == Status::found ? route.steps : -1;
}

void add_knight_jumps(Case& test) {
  LevelBuilder builder(test.level);
  builder.set_spent("jump");
  for (int y = -2; y <= 2; ++y) {
    for (int x = -2; x <= 2; ++x) {
      if (std::abs(x * y) == 2) builder.add_jump({{x, y}, builder.kind("jump")});
    }
  }
  test.level = builder.build();
  test.query.breaks = 0;
  if (test.givens.number > 0) test.query.held = {{"jump", test.givens.number}};
}

void add_costs(Case& test) {
  std::vector<double> costs;
  for (const char digit : test.givens.cells) costs.push_back(digit - '0');
  test.level = LevelBuilder(test.level).set_costs(costs).build();
}

void split_start(Case& test) {
  test.query.all_starts = true;
  if (test.level.starts().size() != 1) return;
  const Point centre = test.level.starts()[0];
  LevelBuilder builder(test.level);
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      const Point cell{centre.x + x, centre.y + y};
      builder.clear(cell).set_terrain(cell, x * y == 0 ? Terrain::wall : Terrain::floor);
      if (x * y != 0) builder.add_start(cell);
      test.givens.at(cell) = x * y == 0 ? '#' : '@';
    }
  }
  test.level = builder.build();
}

// With the sword nothing is in the way, so the rest is the Manhattan distance.
std::optional<std::int64_t> steps_with_sword(Solver& solver, const Case& test) {
  const Point sword = test.level.items()[0].at;
  const Level unarmed = LevelBuilder(test.level).clear(sword).build();
  Query query = test.query;
  std::int64_t best = -1;
  for (const Point to : {test.givens.goal, sword}) {
    query.to = to;
    const std::optional<std::int64_t> steps = steps_of(solver.route(unarmed, query));
    if (!steps) return std::nullopt;
    const std::int64_t total = *steps + detail::manhattan(to, test.givens.goal);
    if (*steps >= 0 && total <= test.givens.number && (best < 0 || total < best)) best = total;
  }
  return best;
}

// The ways from the two prisoners and from outside meet in some cell. A door costs 1 and all else
// nothing, so the answer is the least sum of three distances, with the meeting cell's own cost.
std::optional<std::int64_t> doors_for_two_prisoners(Solver& solver, const Case& test) {
  const Rect inner = test.level.bounds();
  const auto width = static_cast<std::size_t>(inner.width);
  std::string cells(width + 3, '.');
  for (std::size_t row = 0; row < test.givens.cells.size(); row += width) {
    cells.append(test.givens.cells, row, width).append("..");
  }
  cells.append(width + 1, '.');
  detail::LevelData prison{.planes = detail::LevelAccess::data(test.level).planes.ringed()};
  for (std::size_t tile = 0; tile < prison.planes.wall.size(); ++tile) {
    prison.planes.floor[tile] |= std::exchange(prison.planes.wall[tile], 0);
  }
  std::vector<double> costs;
  for (const char cell : cells) costs.push_back(cell == '.' || cell == '$' ? 0 : 1);
  const Level level = LevelBuilder(finished(std::move(prison))).set_costs(costs).build();

  const Distances out = solver.distances(level, {.to = Point{-1, -1}, .limits = test.query.limits});
  if (out.status != Status::found) return std::nullopt;
  const std::span<const Point> prisoners = test.level.loot();
  const std::array alone{out.cost(prisoners[0]), out.cost(prisoners[1])};
  if (std::ranges::min(alone) < 0) return -1;
  double least = alone[0] + alone[1];
  if (std::ranges::min(alone) == 0) return std::llround(least);

  // To gain by meeting, each must be nearer to the meeting than to the outside.
  std::array<Distances, 2> maps;
  for (std::size_t index = 0; index < maps.size(); ++index) {
    maps[index] = solver.distances(
        level, {.to = prisoners[index], .limits = test.query.limits, .radius = alone[index] - 1});
    if (maps[index].status != Status::found) return std::nullopt;
  }
  const Rect near = maps[0].steps.bounds;
  for (int y = near.y; y < near.y + near.height; ++y) {
    for (int x = near.x; x < near.x + near.width; ++x) {
      const Point cell{x, y};
      if (maps[0].steps.at(cell) == CellMap::none || maps[1].steps.at(cell) == CellMap::none)
        continue;
      least = std::min(least,
                       out.cost(cell) + maps[0].cost(cell) + maps[1].cost(cell) + level.cost(cell));
    }
  }
  return std::llround(least);
}

}  // namespace

void add_mechanic(const Problem& problem, Case& test) {
  const Givens& givens = test.givens;
  switch (problem.mechanic) {
    case Mechanic::day_and_night:
      return add_fixtures(test, {{'1', {{.role = Role::gate}}}},
                          {{.name = "day", .on = true, .cycle = {true, false}}});
    case Mechanic::sword:
      test.level =
          LevelBuilder(test.level)
              .add_item(givens.place(givens.cells.find('2')), "break", givens.width + givens.height)
              .build();
      test.query.breaks = 0;
      return;
    case Mechanic::knight:
      return add_knight_jumps(test);
    case Mechanic::costs:
      return add_costs(test);
    case Mechanic::diagonals:
      test.level =
          LevelBuilder(test.level).set_diagonals(Diagonals::always).set_diagonal_cost(1).build();
      return;
    case Mechanic::ice:
      return add_fixtures(test, {{problem.alphabet.floor[0], {{.role = Role::ice}}}});
    case Mechanic::block:
      return add_fixtures(test, {{'B', {{.role = Role::block}}}, {'T', {{.role = Role::target}}}});
    case Mechanic::flipping_doors:
      return add_fixtures(test,
                          {{'o', {{.role = Role::gate, .open = false}}},
                           {'x', {{.role = Role::gate, .open = true}}},
                           {'?', {{.role = Role::floor_switch}}}},
                          {{.name = "flipped"}});
    case Mechanic::four_robots:
      return split_start(test);
    default:
      return;
  }
}

std::optional<std::int64_t> solve(const Problem& problem, Solver& solver, Case test) {
  test.query.details = false;
  if (problem.count == Count::regions) return std::ssize(connected_components(test.level).sizes);
  if (problem.mechanic == Mechanic::sword) return steps_with_sword(solver, test);
  if (problem.mechanic == Mechanic::prisoners) return doors_for_two_prisoners(solver, test);
  if (problem.asks_reach()) return judge_count(problem, solver.reach(test.level, test.query));
  if (problem.mechanic == Mechanic::diagonals && test.givens.cells[0] != '0') return -1;
  const Route route = solver.route(test.level, test.query);
  if (problem.count != Count::cost || route.status != Status::found)
    return judge_count(problem, route);
  return std::llround(route.cost + test.level.cost(test.givens.start));
}

}  // namespace keyway::judge
