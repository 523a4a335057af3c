#include "solver/engines.hpp"

#include <array>

#include "engines/general/questions.hpp"
#include "engines/key_flood/key_flood.hpp"
#include "engines/landmarks/search.hpp"
#include "engines/regions/questions.hpp"
#include "engines/sokoban/questions.hpp"
#include "engines/subgoals/subgoal_route.hpp"
#include "engines/tables/table_search.hpp"
#include "engines/waves/bit_route.hpp"
#include "engines/weighted/weighted_search.hpp"

namespace keyway::detail {
namespace {

/// For a search that needs only the budget and these `Options`. One that returns nothing takes
/// every task that its engine supports.
template <auto Run, auto... Options, class Answer>
bool run(Workspace& workspace, const Task& task, Answer& answer) {
  if constexpr (std::is_void_v<decltype(Run(task, Options..., workspace.budget, answer))>) {
    Run(task, Options..., workspace.budget, answer);
    return true;
  } else {
    return Run(task, Options..., workspace.budget, answer);
  }
}

/// For one that keeps its memory from query to query.
template <class Search, class Answer>
bool run_kept(Workspace& workspace, const Task& task, Answer& answer) {
  return Search::handles(task) && workspace.kept<Search>().run(task, answer);
}

/// `can_win` by a search for a route, which stops at the goal where a flood would go on.
template <Search<Route> Find>
bool wins_by(Workspace& workspace, const Task& task, Winnable& winnable) {
  Task brief = task;
  brief.details = false;
  brief.minimize = Minimize::steps;
  Route route;
  if (!Find(workspace, brief, route)) return false;
  winnable.status = route.status;
  return true;
}

/// Extra costs only add. So a best route that keeps off their cells is best of all, if it has no
/// more steps than a plain route has with the least of them added.
bool avoid_extra_costs(Workspace& workspace, const Task& task, Route& route) {
  if (task.minimize != Minimize::cost || !BitRoute::handles(task)) return false;
  const Point start = task.starts[0];
  const Point goal = task.goals[0];
  LevelData level = task.data();
  std::int64_t least = INT64_MAX;
  for (const ExtraCost& extra : task.extra_costs) {
    // No best route enters the start, and each enters the goal once.
    if (extra.at == start || extra.at == goal || !level.bounds().contains(extra.at)) continue;
    level.planes.set(extra.at, Terrain::rock);
    least = std::min(least, to_millionths(extra.cost) / unit_cost);
  }
  Task plain = task;
  plain.minimize = Minimize::steps;
  plain.level = LevelAccess::adopt(std::move(level));
  Route around;
  if (!run_kept<BitRoute>(workspace, plain, around) || around.steps <= 0) return false;
  if (around.steps - manhattan(start, goal) > least) {
    plain.level = task.level;
    plain.details = false;
    Route through;
    if (!run_kept<BitRoute>(workspace, plain, through) || around.steps - through.steps > least)
      return false;
  }
  around.engine = route.engine;
  around.cost =
      static_cast<double>((around.steps - 1) * unit_cost + task.cost_of(goal)) / unit_cost;
  route = std::move(around);
  return true;
}

bool general_route(Workspace& workspace, const Task& task, Route& route) {
  general::find_route(task, workspace.kept<general::SiteTableCache>().sites_for(task),
                      workspace.budget, route);
  return true;
}

bool general_errand(Workspace& workspace, const Task& task, Route& route) {
  return !task.collect_keys && !task.collect_loot && general_route(workspace, task, route);
}

/// With breaks, a search over regions is quicker to find some way.
bool table_route_without_breaks(Workspace& workspace, const Task& task, Route& route) {
  return task.breaks() == 0 && tables::find_route(task, workspace.budget, route);
}

bool weighted_route(Workspace& workspace, const Task& task, Route& route) {
  return workspace.kept<WeightedSearch>().route(task, route);
}

/// Its memory is slow to set up, so this is for a solver that is asked again and again.
bool weighted_errand(Workspace& workspace, const Task& task, Route& route) {
  return workspace.queries > 1 && !workspace.budget.has_work_limit() &&
         weighted_route(workspace, task, route);
}

/// The waves read all of a level first, which on a large one takes longer than a few steps do.
bool weighted_few_steps(Workspace& workspace, const Task& task, Route& route) {
  return area(task.grid) > 200'000 && task.goals.size() == 1 && task.breaks() == 0 &&
         manhattan(task.starts[0], task.goals[0]) <= 16 && weighted_errand(workspace, task, route);
}

bool weighted_distances(Workspace& workspace, const Task& task, Distances& distances) {
  return workspace.kept<WeightedSearch>().distances(task, distances);
}

constexpr Features keys = feature::walls | feature::items | feature::loot | feature::doors;
constexpr Features everything = ~Features{0};
using general::UsePuzzles;

constexpr std::array table{
    Engine{.name = "weighted",
           .supports = feature::walls,
           .route = weighted_few_steps,
           .can_win = wins_by<weighted_few_steps>,
           .effort = 300,
           .effort_per_cell = 0},
    Engine{.name = "waves",
           .supports = keys,
           .route = run_kept<BitRoute>,
           .can_win = wins_by<run_kept<BitRoute>>},
    // It reads only the cells that it touches, so it is first to answer a short errand.
    Engine{.name = "weighted",
           .supports = feature::basic | feature::extra_costs,
           .route = weighted_errand,
           .can_win = wins_by<weighted_errand>,
           .effort = 300,
           .effort_per_cell = 0},
    Engine{.name = "waves", .supports = keys | feature::extra_costs, .route = avoid_extra_costs},
    Engine{.name = "key-flood",
           .supports = keys | feature::diagonals,
           .reach = run_kept<KeyFlood>,
           .can_win = run_kept<KeyFlood>,
           .check = run_kept<KeyFlood>,
           .is_whole_reach = true},
    Engine{.name = "landmarks", .supports = feature::basic, .route = run<search_route, Modes::few>},
    Engine{.name = "subgoals", .supports = SubgoalRoute::supports, .route = run_kept<SubgoalRoute>},
    Engine{.name = "weighted",
           .supports = WeightedSearch::supports,
           .route = weighted_route,
           .distances = weighted_distances},
    Engine{.name = "tables",
           .supports = tables::supports,
           .route = run<tables::find_route>,
           .reach = run<tables::find_reach>,
           .can_win = wins_by<table_route_without_breaks>},
    Engine{.name = "sokoban",
           .supports = sokoban::supports,
           .route = run<sokoban::find_route>,
           .any_route = run<sokoban::find_any_route>,
           .can_win = run<sokoban::find_win>,
           .check = run<sokoban::find_softlock>},
    Engine{.name = "regions",
           .supports = everything & ~feature::several_walkers,
           .any_route = run<regions::find_any_route>,
           .reach = run<regions::find_reach, Modes::few>,
           .can_win = run<regions::find_win, Modes::few>,
           .check = run<regions::find_softlock, Modes::few>,
           .skippable_doors = run<regions::find_skippable_doors>},
    // It makes no graph, which a short errand would not repay.
    Engine{.name = "general", .supports = everything, .route = general_errand, .effort = 20'000},
    Engine{.name = "landmarks",
           .supports = everything & ~feature::sought,
           .route = run<search_route, Modes::few>},
    // Many modes are slow to lay out, and a small puzzle needs few of them.
    Engine{.name = "general",
           .supports = everything,
           .route = general_route,
           .reach = run<general::find_reach, UsePuzzles::no>,
           .can_win = run<general::find_win>,
           .check = run<general::find_softlock, UsePuzzles::no>,
           .effort = 500'000},
    Engine{.name = "landmarks",
           .supports = everything & ~feature::sought,
           .route = run<search_route, Modes::many>},
    Engine{.name = "regions",
           .supports = everything & ~feature::several_walkers,
           .reach = run<regions::find_reach, Modes::many>,
           .can_win = run<regions::find_win, Modes::many>,
           .check = run<regions::find_softlock, Modes::many>},
    Engine{.name = "general",
           .supports = everything,
           .route = general_route,
           .any_route = run<general::find_any_route>,
           .reach = run<general::find_reach, UsePuzzles::if_hard>,
           .can_win = run<general::find_win>,
           .check = run<general::find_softlock, UsePuzzles::if_hard>,
           .distances = run<general::find_distances>},
};

}  // namespace

std::span<const Engine> engines() { return table; }

}  // namespace keyway::detail
