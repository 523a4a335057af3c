#include "engines/sokoban/questions.hpp"

#include <utility>

#include "engines/sokoban/step_search.hpp"

namespace keyway::detail::sokoban {
namespace {

void write(Solution solution, const Task& task, Route& route) {
  route.steps = std::ssize(solution.path) - 1;
  route.pushes = solution.pushes;
  route.breaks = 0;
  if (task.details) route.path = std::move(solution.path);
}

/// Follows a winning play until some push is seen to lose. The state before it wins, so that push
/// is the fatal one. Empty if there is none. Unless `strays`, it is the winning play itself.
std::vector<Point> follow(const Plays& play, bool strays, const Puzzle& puzzle,
                          const LoneDistances& distances, Budget& budget) {
  Position position(puzzle, budget);
  PushBound bound(distances, Way::push);
  Walks walks(puzzle, budget);
  std::vector<Point> path{puzzle.point(puzzle.start)};
  Vec<std::uint64_t> next_key(budget);
  for (Id next = 1; !position.is_solved(); ++next) {
    budget.spend(puzzle.size());
    bound.of(position);
    walks.measure(position);
    std::optional<Shift> onward;
    std::optional<Shift> fatal;
    position.for_each_shift(Way::push, [&](const Shift& push) {
      if (play.states.find(position.key()) == next) {
        onward = push;
        next_key.assign(position.exact_key().begin(), position.exact_key().end());
      } else if (strays && bound.after(position, push) == no_id &&
                 (!fatal ||
                  walks.steps_to(push.walker_from) < walks.steps_to(fatal->walker_from))) {
        fatal = push;
      }
    });
    walks.append(fatal ? *fatal : onward.value(), path);
    if (fatal) return path;
    position.load(next_key);
  }
  return strays ? std::vector<Point>() : path;
}

}  // namespace

bool find_route(const Task& task, Budget& budget, Route& route) {
  if (task.minimize == Minimize::breaks) return false;
  const std::optional<Puzzle> puzzle = Puzzle::read(task, budget);
  if (!puzzle) return false;
  const LoneDistances distances(*puzzle, budget);
  // A push is a step, so the bound holds for either measure.
  const Plays plays = find_fewest_pushes(*puzzle, distances, budget, route.lower_bound);
  if (plays.empty()) {
    route.status = Status::impossible;
    return true;
  }
  std::int64_t steps = 0;
  write(find_fewest_steps(*puzzle, distances, &plays, budget, steps).value(), task, route);
  if (task.minimize != Minimize::pushes) {
    write(find_fewest_steps(*puzzle, distances, nullptr, budget, route.lower_bound).value(), task,
          route);
  }
  route.status = Status::found;
  return true;
}

bool find_any_route(const Task& task, Budget& budget, Route& route) {
  const std::optional<Puzzle> puzzle = Puzzle::read(task, budget);
  if (!puzzle) return false;
  const LoneDistances distances(*puzzle, budget);
  const Plays play = find_any_play(*puzzle, distances, budget);
  if (play.empty()) {
    route.status = Status::impossible;
  } else {
    write({follow(play, false, *puzzle, distances, budget), play.states.size() - 1}, task, route);
  }
  return true;
}

bool find_win(const Task& task, Budget& budget, Winnable& winnable) {
  const std::optional<Puzzle> puzzle = Puzzle::read(task, budget);
  if (!puzzle) return false;
  const bool wins = !find_any_play(*puzzle, LoneDistances(*puzzle, budget), budget).empty();
  winnable.status = wins ? Status::found : Status::impossible;
  return true;
}

bool find_softlock(const Task& task, Budget& budget, Check& check) {
  const std::optional<Puzzle> puzzle = Puzzle::read(task, budget);
  if (!puzzle) return false;
  for (const Cell block : puzzle->blocks) check.hard.push_back(puzzle->point(block));
  const LoneDistances distances(*puzzle, budget);
  const Plays play = find_any_play(*puzzle, distances, budget);
  check.hard.clear();
  if (play.empty()) {
    check.status = Check::Status::unsolvable;
    return true;
  }
  check.proved = Check::Proved::winnable;
  std::vector<Point> path = follow(play, true, *puzzle, distances, budget);
  if (path.empty()) return false;
  if (task.details) {
    check.findings.push_back({.type = Finding::Type::softlock, .path = std::move(path)});
  }
  check.status = Check::Status::softlock;
  return true;
}

}  // namespace keyway::detail::sokoban
