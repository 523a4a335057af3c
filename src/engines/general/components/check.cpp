// can_win and check. A level is sound if every node that a play can come to, before it meets the
// goal, wins.

#include <algorithm>
#include <optional>
#include <utility>

#include "base/min_queue.hpp"
#include "engines/general/components/searches.hpp"
#include "engines/general/components/win_search.hpp"

namespace keyway::detail::general {
namespace {

/// All that one run of a search keeps.
struct Run {
  Run(const Task& task, const Board& board, bool with_puzzles, Budget& budget)
      : problem(task, board, budget),
        areas(problem),
        puzzles(with_puzzles ? Puzzles(problem, areas, [](Point) { return false; })
                             : Puzzles(budget)),
        graph(problem, areas, puzzles),
        guide(graph),
        search(graph, guide) {}

  Problem problem;
  Areas areas;
  Puzzles puzzles;
  ComponentGraph graph;
  BlockGuide guide;
  WinSearch search;
};

/// A play through nodes that win to one that does not; empty if there is none. The search is
/// breadth first, for a short play. If that drags on, every other turn goes to the most pushes
/// left, which leads into corners. A node that is slow to decide goes to the back, as another may
/// lose plainly.
Vec<Id> path_to_loss(Run& run) {
  ComponentGraph& graph = run.graph;
  Budget& budget = run.problem.budget;
  const std::uint64_t guided_from = budget.work() + 250'000;
  std::uint64_t effort = 100'000 + std::uint64_t{32} * run.problem.board.size();
  Vec<Id> parents(graph.size(), no_id, budget);
  Vec<Id> queue(budget);  // `no_id` once taken.
  MinQueue<std::pair<Id, Id>> worst(budget);
  const auto meet = [&](Id node, Id parent) {
    if (node >= parents.size()) parents.resize(graph.size(), no_id);
    if (parents[node] != no_id) return;
    parents[node] = parent;
    if (run.guide.is_useful()) {
      worst.push({no_id - run.guide.pushes_left(node), static_cast<Id>(queue.size())});
    }
    queue.push_back(node);
  };
  for (const Id first : graph.first_nodes()) meet(first, first);
  for (std::size_t oldest = 0, turn = 0; oldest < queue.size(); ++turn) {
    const bool is_guided = turn % 2 == 1 && !worst.empty() && budget.work() >= guided_from;
    const Id node = std::exchange(queue[is_guided ? worst.pop().second : oldest++], no_id);
    if (node == no_id || graph.meets_goal(node)) continue;
    const std::optional<bool> wins = run.search.wins_within(node, effort);
    if (!wins) {
      queue.push_back(node);
      effort += effort / 4;
      continue;
    }
    if (!*wins) {
      Vec<Id> path(1, node, budget);
      while (path.back() != parents[path.back()]) path.push_back(parents[path.back()]);
      std::ranges::reverse(path);
      return path;
    }
    run.search.for_each_successor(node, [&](Id successor) { meet(successor, node); });
  }
  return Vec<Id>(budget);
}

/// The things that multiply the states: the blocks outside puzzles if there are any, or else
/// whatever sets a flag, crumbles, or spends a key.
std::vector<Point> things_with_choices(const Run& run) {
  constexpr std::size_t most = 64;
  constexpr Features changing =
      feature_of(Role::floor_switch) | feature_of(Role::lever) | feature_of(Role::crumble);
  const Board& board = run.problem.board;
  std::vector<Point> things = blocks_of(run.problem.task);
  std::erase_if(things,
                [&](Point at) { return run.puzzles.contain(run.areas.of(board.cell(at))); });
  if (things.empty()) {
    run.problem.budget.spend(board.size() / 8);
    for (Cell cell = 0; cell < board.size() && things.size() < most; ++cell) {
      const Site& site = board.site(cell);
      const bool spends = site.door != nullptr && mechanics::Doors::may_spend(board.level(), site);
      if (spends || std::ranges::any_of(site.fixtures, [](const Fixture& fixture) {
            return (feature_of(fixture.role) & changing) != 0;
          })) {
        things.push_back(board.point(cell));
      }
    }
  }
  if (things.empty()) things = blocks_of(run.problem.task);
  things.resize(std::min(things.size(), most));
  return things;
}

Check::Status decide(Run& run, Check& check, std::vector<Move>& moves) {
  if (!run.search.wins_from_a_start()) return Check::Status::unsolvable;
  check.proved = Check::Proved::winnable;
  const Vec<Id> path = path_to_loss(run);
  if (path.empty()) return Check::Status::ok;
  const Task& task = run.problem.task;
  if (task.details) {
    Finding softlock{.type = Finding::Type::softlock};
    const Vec<Id>& firsts = run.graph.first_nodes();
    Point start = task.starts[std::ranges::find(firsts, path[0]) - firsts.begin()];
    moves = run.graph.moves_to_loss(start, path, [&](Id node) { return run.search.wins(node); });
    // From outside, a walk along the ring is spared by beginning where it ends.
    const auto is_like_start = [&](const Move& move) {
      const auto cell = std::ranges::lower_bound(task.starts, move.to);
      return move.how == Move::How::step && cell != task.starts.end() && *cell == move.to &&
             task.starts.size() > 1 && firsts[cell - task.starts.begin()] == path[0];
    };
    const auto first_needed = std::ranges::find_if_not(moves, is_like_start);
    if (first_needed != moves.begin() && first_needed != moves.end()) {
      start = first_needed[-1].to;
      moves.erase(moves.begin(), first_needed);
    }
    run.problem.write_path(start, moves, softlock.path, softlock.walkers);
    check.findings.push_back(std::move(softlock));
  }
  return Check::Status::softlock;
}

}  // namespace

void find_win(const Task& task, Budget& budget, Winnable& winnable) {
  const Board board(task, budget);
  search_with_puzzles_if_needed(UsePuzzles::if_hard, board, budget, [&](bool with_puzzles) {
    const bool wins = Run(task, board, with_puzzles, budget).search.wins_from_a_start();
    winnable.status = wins ? Status::found : Status::impossible;
  });
}

void find_softlock(const Task& task, Budget& budget, Check& check, std::vector<Move>& moves) {
  find_softlock(task, UsePuzzles::if_hard, budget, check, moves);
}

void find_softlock(const Task& task, UsePuzzles use, Budget& budget, Check& check,
                   std::vector<Move>& moves) {
  const Board board(task, budget);
  search_with_puzzles_if_needed(use, board, budget, [&](bool with_puzzles) {
    Run run(task, board, with_puzzles, budget);
    check.hard = things_with_choices(run);
    check.status = decide(run, check, moves);
    check.hard.clear();
  });
}

}  // namespace keyway::detail::general
