// can_win and check. A level is sound if every node that a play can come to, before it meets the
// goal, wins.

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/answers.hpp"
#include "base/queues.hpp"
#include "engines/general/components/pickups.hpp"
#include "engines/general/components/win_search.hpp"
#include "engines/general/questions.hpp"

namespace keyway::detail::general {
namespace {

/// What the searches of one task share.
struct Setup {
  Setup(const Task& task, const SiteTable& sites, bool with_puzzles, Budget& budget)
      : space(task, sites, budget),
        puzzles(with_puzzles ? Puzzles(space, areas, [](Point) { return false; })
                             : Puzzles(budget)) {}

  StateSpace space;
  Areas areas{space};
  Puzzles puzzles;
};

/// One search, which picks up what is `eager` at once.
struct Run {
  Run(Setup& setup, std::span<const Cell> eager)
      : space(setup.space), graph(space, setup.areas, setup.puzzles, eager) {}

  [[nodiscard]] Point start_of(Id first) const {
    return space.task
        .starts[std::ranges::find(graph.first_nodes(), first) - graph.first_nodes().begin()];
  }

  StateSpace& space;
  ComponentGraph graph;
  BlockGuide guide{graph};
  WinSearch search{graph, guide};
};

/// A play through nodes that win to one that does not; empty if there is none. The search is
/// breadth first, for a short play. A node that is slow to decide goes to the back, as another may
/// lose plainly. If that drags on, half the work goes to the most pushes left, which leads into
/// corners, and there only a node with a dead successor is decided.
Vec<Id> path_to_loss(Run& run) {
  ComponentGraph& graph = run.graph;
  Budget& budget = run.space.budget;
  const std::uint64_t first_work = budget.work() + 250'000;
  std::uint64_t guided_work = 0;
  std::uint64_t effort = 100'000 + std::uint64_t{32} * run.space.sites.cells();
  Vec<Id> parents(graph.size(), no_id, budget);
  Vec<Id> queue(budget);
  MinQueue<std::pair<Id, Id>> worst(budget);
  const auto meet = [&](Id node, Id parent) {
    if (node >= parents.size()) parents.resize(graph.size(), no_id);
    if (parents[node] != no_id || graph.meets_goal(node)) return;
    parents[node] = parent;
    if (run.guide.is_useful()) worst.push({no_id - run.guide.pushes_left(node), no_id - node});
    queue.push_back(node);
  };
  for (const Id first : graph.first_nodes()) meet(first, first);

  for (std::size_t oldest = 0; oldest < queue.size();) {
    const std::uint64_t before = budget.work();
    const bool is_guided = !worst.empty() && before >= first_work + 2 * guided_work;
    const Id node = is_guided ? no_id - worst.pop().second : queue[oldest++];
    std::optional<bool> wins = run.search.wins_within(node, is_guided ? 0 : effort);
    if (wins == false && !graph.is_doomed(node)) {
      // Only the first node of a play that loses will do.
      const std::optional<bool> is_first =
          parents[node] == node ? true : run.search.wins_within(parents[node], effort);
      if (is_first == true)
        return trace(node, budget, [&](Id at) { return parents[at] == at ? no_id : parents[at]; });
      if (!is_first && !is_guided) wins.reset();
    }
    if (!is_guided && !wins) {
      queue.push_back(node);
      effort += effort / 4;
    } else if (wins != false) {
      run.search.for_each_successor(node, [&](Id successor) { meet(successor, node); });
    }
    if (is_guided) guided_work += budget.work() - before;
  }
  return Vec<Id>(budget);
}

/// The things that multiply the states: the blocks outside puzzles if there are any, or else
/// whatever sets a flag, crumbles, or spends a key.
std::vector<Point> things_with_choices(const Setup& run) {
  constexpr std::size_t most = 64;
  constexpr Features changing =
      feature_of(Role::floor_switch) | feature_of(Role::lever) | feature_of(Role::crumble);
  const SiteTable& sites = run.space.sites;
  std::vector<Point> things = run.space.task.blocks();
  std::erase_if(things,
                [&](Point at) { return run.puzzles.contain(run.areas.of(sites.cell(at))); });
  if (things.empty()) {
    run.space.budget.spend(sites.cells() / 8);
    for (Cell cell = 0; cell < sites.cells() && things.size() < most; ++cell) {
      const Site& site = sites.site(cell);
      const bool spends = site.door != nullptr && mechanics::Doors::may_spend(sites.level(), site);
      if (spends || std::ranges::any_of(site.fixtures, [](const Fixture& fixture) {
            return (feature_of(fixture.role) & changing) != 0;
          })) {
        things.push_back(sites.point(cell));
      }
    }
  }
  if (things.empty()) things = run.space.task.blocks();
  things.resize(std::min(things.size(), most));
  return things;
}

Finding softlock_along(Run& run, const Vec<Id>& path) {
  const Task& task = run.space.task;
  Point start = run.start_of(path[0]);
  std::vector<Move> moves =
      run.graph.moves_through(start, path, [&](Id node) { return run.search.wins(node); });
  // From outside, a walk along the ring is spared by beginning where it ends.
  const auto is_like_start = [&](const Move& move) {
    const auto cell = std::ranges::lower_bound(task.starts, move.to);
    return move.how == Move::How::step && cell != task.starts.end() && *cell == move.to &&
           task.starts.size() > 1 && run.graph.first_nodes()[cell - task.starts.begin()] == path[0];
  };
  const auto first_needed = std::ranges::find_if_not(moves, is_like_start);
  if (first_needed != moves.begin() && first_needed != moves.end()) {
    start = first_needed[-1].to;
    moves.erase(moves.begin(), first_needed);
  }
  return {.type = Finding::Type::softlock, .path = {start}, .choices = std::move(moves)};
}

Check::Status decide(Setup& setup, Check& check) {
  const Vec<Cell> coins = interchangeable_pickups(setup.space);
  // The first run leaves no coin behind, and each other may leave one.
  for (std::size_t turn = 0; turn <= coins.size(); ++turn) {
    Vec<Cell> eager = coins;
    if (turn > 0) std::erase(eager, coins[turn - 1]);
    Run run(setup, eager);
    if (!run.search.wins_from_a_start()) return Check::Status::unsolvable;
    check.proved = Check::Proved::winnable;
    const Vec<Id> path = path_to_loss(run);
    if (path.empty()) continue;
    if (setup.space.task.details) check.findings = {softlock_along(run, path)};
    return Check::Status::softlock;
  }
  return Check::Status::ok;
}

/// Whether some play wins. If so, it first calls `use(run, first_node)`.
bool with_a_win(const Task& task, Budget& budget, const auto& use) {
  const SiteTable sites(task, budget);
  bool wins = false;
  search_with_puzzles_if_needed(UsePuzzles::if_hard, sites, budget, [&](bool with_puzzles) {
    Setup setup(task, sites, with_puzzles, budget);
    Run run(setup, harmless_pickups(setup.space));
    const Vec<Id>& firsts = run.graph.first_nodes();
    const auto first = std::ranges::find_if(firsts, [&](Id node) { return run.search.wins(node); });
    wins = first != firsts.end();
    if (wins) use(run, *first);
  });
  return wins;
}

}  // namespace

void find_win(const Task& task, Budget& budget, Winnable& winnable) {
  winnable.status = with_a_win(task, budget, [](Run&, Id) {}) ? Status::found : Status::impossible;
}

bool find_any_route(const Task& task, Budget& budget, Route& route) {
  const bool wins = with_a_win(task, budget, [&](Run& run, Id first) {
    const Point start = run.start_of(first);
    write_route(task, start, run.graph.moves_through(start, run.search.winning_path(first)), route);
  });
  if (!wins) route.status = Status::impossible;
  return true;
}

void find_softlock(const Task& task, UsePuzzles use, Budget& budget, Check& check) {
  const SiteTable sites(task, budget);
  search_with_puzzles_if_needed(use, sites, budget, [&](bool with_puzzles) {
    Setup setup(task, sites, with_puzzles, budget);
    check.hard = things_with_choices(setup);
    check.status = decide(setup, check);
    check.hard.clear();
  });
}

}  // namespace keyway::detail::general
