#include "solver/replay_answers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "rules/replay.hpp"

namespace keyway::detail {
namespace {

bool begins_on_a_start(const Task& task, std::span<const Point> path) {
  return !path.empty() && std::ranges::find(task.starts, path[0]) != task.starts.end();
}

/// Of a `Route` or a `Finding`. With choices, it is they that make the path.
Playback replay(const Task& task, auto& answer) {
  const PlaySetting setting{task.data(), task.extra_costs, false};
  State start = task.state_at(answer.path[0]);
  if (answer.choices.empty())
    return play_path(setting, std::move(start), answer.path, answer.walkers, goal_of(task));
  Playback play = play_moves(setting, std::move(start), answer.choices);
  task.uses(feature::own_moves) ? answer.choice_steps.swap(play.move_steps)
                                : answer.choices.clear();
  answer.path = std::move(play.record.path);
  answer.walkers = std::move(play.walkers);
  return play;
}

bool has_cost(const Task& task, Route& route, Cost cost) {
  const double stated = std::exchange(route.cost, task.data().diagonal_cost.value(cost));
  return std::abs(stated - route.cost) <= 1e-9 * route.cost;
}

}  // namespace

bool replay_route(const Task& task, Route& route) {
  if (!begins_on_a_start(task, route.path)) return false;
  const std::size_t steps = route.path.size() - 1 - task.rest.others.size();
  if (route.steps != static_cast<std::int64_t>(steps)) return false;

  // The commonest route needs no state, which spares a warm solver every allocation.
  constexpr Features stateless = feature::walls | feature::diagonals | feature::costs;
  Cost cost;
  if ((task.features & ~stateless) == 0 && route.breaks == 0 && route.choices.empty() &&
      walk_bare_floor({task.data()}, route.path, cost) == steps) {
    return has_cost(task, route, cost) &&
           (task.goals.empty() || std::ranges::binary_search(task.goals, route.path.back()));
  }

  Playback play = replay(task, route);
  route.events = std::move(play.record.events);
  const auto count = [&](Event::What what) {
    return std::ranges::count(route.events, what, &Event::what);
  };
  return play.legal && route.path.size() == steps + 1 + task.rest.others.size() &&
         meets(task.data(), goal_of(task), play.state) && has_cost(task, route, play.record.cost) &&
         route.moves == play.move_count && route.breaks == count(Event::What::break_wall) &&
         route.pushes == count(Event::What::push);
}

std::optional<State> replay_softlock(const Task& task, Finding& softlock) {
  if (!begins_on_a_start(task, softlock.path)) return std::nullopt;
  Playback play = replay(task, softlock);
  if (!play.legal) return std::nullopt;
  softlock.events = std::move(play.record.events);
  softlock.fatal_step = static_cast<std::int64_t>(play.last_move);
  softlock.endless = play.state.stranded;
  return std::move(play.state);
}

}  // namespace keyway::detail
