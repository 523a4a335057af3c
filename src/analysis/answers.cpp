#include "analysis/answers.hpp"

#include <algorithm>

#include "analysis/step_table.hpp"
#include "rules/replay.hpp"

namespace keyway::detail {

Task task_after(const Task& task, Point start, std::span<const Move> choices) {
  return task_after(task, play_moves({task.data()}, task.state_at(start), choices).state);
}

bool passes_goal(const Task& task, Point start, std::span<const Move> choices) {
  State state = task.state_at(start);
  for (std::size_t next = 0; next <= choices.size(); ++next) {
    state = play_moves({task.data()}, std::move(state),
                       choices.subspan(next == 0 ? 0 : next - 1, next == 0 ? 0 : 1))
                .state;
    if (meets(task.data(), goal_of(task), state)) return true;
  }
  return false;
}

void write_route(const Task& task, Point start, std::vector<Move> choices, Route& route) {
  Playback play = play_moves({task.data(), task.extra_costs, false}, task.state_at(start), choices);
  if (!play.legal ||
      !(task.uses(feature::sought) || meets(task.data(), goal_of(task), play.state))) {
    throw InternalError{"the rules refuse the route that was found"};
  }
  route.steps = std::ssize(play.record.path) - 1 - std::ssize(task.rest.others);
  route.moves = play.move_count;
  route.cost = task.data().diagonal_cost.value(play.record.cost);
  route.breaks = std::ranges::count(play.record.events, Event::What::break_wall, &Event::what);
  route.pushes = std::ranges::count(play.record.events, Event::What::push, &Event::what);
  if (!task.details) return;
  route.path = std::move(play.record.path);
  route.walkers = std::move(play.walkers);
  route.choices = std::move(choices);
}

std::pair<double, double> rank_of(const Task& task, const Route& route) {
  const double cost = route.cost < 0 ? static_cast<double>(route.steps) : route.cost;
  if (task.minimize == Minimize::cost) return {cost, cost};
  const std::array counts{route.steps, route.breaks, std::int64_t{0}, route.moves, route.pushes};
  return {counts[static_cast<std::size_t>(task.minimize)], cost};
}

void keep_better(const Task& task, Route other, Route& route) {
  if (other.steps < 0 || (route.steps >= 0 && rank_of(task, route) <= rank_of(task, other))) return;
  static_cast<Result&>(other) = route;
  other.status = route.status;
  other.lower_bound = route.lower_bound;
  route = std::move(other);
}

Rect window_around_goals(const Task& task, double steps) {
  const int radius = static_cast<int>(std::min(steps, 0x1p28));
  const Rect all = task.data().bounds();
  const auto [west, east] = std::ranges::minmax(task.goals, {}, &Point::x);
  const auto [north, south] = std::ranges::minmax(task.goals, {}, &Point::y);
  const int left = std::max(west.x - all.x - radius, 0) / 8 * 8;
  const int top = std::max(north.y - all.y - radius, 0);
  return {all.x + left, all.y + top,
          std::min((east.x - all.x + radius + 8) / 8 * 8, all.width) - left,
          std::min(south.y - all.y + radius + 1, all.height) - top};
}

void write_reach(const Task& task, std::span<const std::uint8_t> reached, Budget& budget,
                 Reach& reach) {
  const Rect bounds = task.level.bounds();
  const CellIndex index(bounds);
  Vec<Terrain> terrain(bounds.width, Terrain::rock, budget);
  CellMap map{.bounds = bounds,
              .values = std::vector<std::int32_t>(task.details ? area(bounds) : 0)};
  std::int64_t cells = 0;
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    budget.spend(1 + bounds.width / 8);
    const auto row = reached.subspan(index.cell({bounds.x, y}), bounds.width);
    if (task.details) {
      std::ranges::transform(row, &map.values[index_in(bounds, {bounds.x, y})],
                             [](std::uint8_t stood) { return stood != 0 ? 0 : CellMap::none; });
    }
    if (!task.grid.contains({task.grid.x, y})) continue;
    task.data().planes.unpack_row(y, terrain.data());
    for (int x = task.grid.x - bounds.x, end = x + task.grid.width; x < end; ++x) {
      cells += static_cast<int>(row[x] != 0) & static_cast<int>(terrain[x] == Terrain::floor);
    }
  }
  if (task.details) reach.rounds = std::move(map);
  reach.cells = cells;
  reach.loot_reached = std::ranges::count_if(
      task.data().loot, [&](Point loot) { return reached[index.cell(loot)] != 0; });
}

}  // namespace keyway::detail
