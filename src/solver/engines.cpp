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

bool general_route(Workspace& workspace, const Task& task, Route& route) {
  general::find_route(task, workspace.kept<general::SiteTableCache>().sites_for(task),
                      workspace.budget, route);
  return true;
}

bool general_errand(Workspace& workspace, const Task& task, Route& route) {
  return !task.collect_keys && !task.collect_loot && general_route(workspace, task, route);
}

bool weighted_route(Workspace& workspace, const Task& task, Route& route) {
  return workspace.kept<WeightedSearch>().route(task, route);
}

/// Its memory is slow to set up, so this is for a solver that is asked again and again.
bool weighted_errand(Workspace& workspace, const Task& task, Route& route) {
  return workspace.queries > 1 && !workspace.budget.has_work_limit() &&
         weighted_route(workspace, task, route);
}

bool weighted_distances(Workspace& workspace, const Task& task, Distances& distances) {
  return workspace.kept<WeightedSearch>().distances(task, distances);
}

constexpr Features keys = feature::walls | feature::items | feature::loot | feature::doors;
constexpr Features everything = ~Features{0};
using general::UsePuzzles;

constexpr std::array table{
    Engine{.name = "waves", .supports = keys, .route = run_kept<BitRoute>},
    Engine{
        .name = "key-flood", .supports = keys, .reach = run_kept<KeyFlood>, .is_whole_reach = true},
    // It reads only the cells that it touches, so it is first to answer a short errand.
    Engine{.name = "weighted",
           .supports = feature::basic,
           .route = weighted_errand,
           .effort = 300,
           .effort_per_cell = 0},
    Engine{.name = "landmarks", .supports = feature::basic, .route = run<search_route, Modes::few>},
    Engine{.name = "subgoals", .supports = SubgoalRoute::supports, .route = run_kept<SubgoalRoute>},
    Engine{.name = "weighted",
           .supports = WeightedSearch::supports,
           .route = weighted_route,
           .distances = weighted_distances},
    Engine{.name = "tables",
           .supports = tables::supports,
           .route = run<tables::find_route>,
           .reach = run<tables::find_reach>},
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
