// reach: a search of the component graph, until it ends or has been everywhere that is possible.

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/answers.hpp"
#include "analysis/relaxed/relaxed_graph.hpp"
#include "engines/general/components/frontier.hpp"
#include "engines/general/components/pickups.hpp"
#include "engines/general/components/relaxed_reach.hpp"
#include "engines/general/questions.hpp"

namespace keyway::detail::general {
namespace {

class ReachSearch {
 public:
  explicit ReachSearch(StateSpace& space)
      : space_(space),
        areas_(space),

        possible_(areas_.size(), space.budget),
        reached_(areas_.size(), space.budget) {
    find_possible_areas();
  }

  /// Goes on from the areas that an earlier run has reached.
  void run(bool with_puzzles, Reach& reach) {
    Budget& budget = space_.budget;
    StateSpace space(space_.task, space_.sites, budget);
    const auto is_in_doubt = [&](Point at) {
      const Id area = areas_.of(space.sites.cell(at));
      return possible_.has(area) && !reached_.has(area);
    };
    Puzzles puzzles = with_puzzles ? Puzzles(space, areas_, is_in_doubt) : Puzzles(budget);
    ComponentGraph graph(space, areas_, puzzles, harmless_pickups(space));
    BlockGuide guide(graph);
    Frontier frontier(graph, guide);
    for (Id node = 0; node < graph.size(); ++node) frontier.push(node);
    std::uint64_t publish_at = 0;
    for (std::size_t noted = 0;;) {
      for (; noted < graph.visited().size(); ++noted) reached_.insert(graph.visited()[noted]);
      if (frontier.empty() || reached_.size() == possible_.size()) break;
      // What is known stays in the result at a limit, for a small share of the work.
      if (budget.work() >= publish_at) {
        publish(reach);
        publish_at = budget.work() + 2 * (budget.work() - first_work_);
      }
      const Id known = graph.size();
      graph.successors(frontier.pop());
      for (Id node = known; node < graph.size(); ++node) frontier.push(node);
    }
    publish(reach);
  }

 private:
  void find_possible_areas() {
    const Task& task = space_.task;
    std::optional<RelaxedReach> bound;
    if (RelaxedReach::applies_to(task)) {
      std::vector<Point> walkers = task.starts;
      walkers.insert(walkers.end(), task.rest.others.begin(), task.rest.others.end());
      space_.game.reset(walkers[0]);
      bound.emplace(space_).run(walkers);
    }
    const SiteTable& sites = space_.sites;
    Vec<std::uint8_t> allowed(sites.cells(), 0, space_.budget);
    for (Cell cell = 0; cell < sites.cells(); ++cell) {
      allowed[cell] = (bound ? bound->may_enter(cell) : !Game::is_fatal(sites.site(cell))) ? 1 : 0;
    }
    const RelaxedGraph graph(task.data(), task.supply(break_kind) > 0, space_.budget);
    const Vec<std::int32_t> rounds = flood_in_rounds(task, graph, allowed, space_.budget);
    for (Cell cell = 0; cell < rounds.size(); ++cell) {
      const bool is_ruled_out =
          rounds[cell] == CellMap::none && task.uses_only(RelaxedGraph::understood);
      if (!is_ruled_out && areas_.of(cell) != no_id) possible_.insert(areas_.of(cell));
    }
  }

  void publish(Reach& reach) {
    if (published_ == reached_.size()) return;
    Vec<std::uint8_t> cells(space_.sites.cells(), 0, space_.budget);
    for (Cell cell = 0; cell < cells.size(); ++cell) {
      cells[cell] = areas_.of(cell) != no_id && reached_.has(areas_.of(cell)) ? 1 : 0;
    }
    write_reach(space_.task, cells, space_.budget, reach);
    published_ = reached_.size();
  }

  StateSpace& space_;
  std::uint64_t first_work_ = space_.budget.work();
  Areas areas_;

  IdSet possible_;  ///< No play goes beyond these areas.
  IdSet reached_;
  std::size_t published_ = 0;
};

}  // namespace

void find_reach(const Task& task, UsePuzzles use, Budget& budget, Reach& reach) {
  Task anywhere = task;
  anywhere.goals.clear();
  anywhere.collect_keys = anywhere.collect_loot = anywhere.needs_targets = false;
  const SiteTable sites(anywhere, budget);
  StateSpace space(anywhere, sites, budget);
  ReachSearch search(space);
  search_with_puzzles_if_needed(use, sites, budget,
                                [&](bool with_puzzles) { search.run(with_puzzles, reach); });
}

}  // namespace keyway::detail::general
