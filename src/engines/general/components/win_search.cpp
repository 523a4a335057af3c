#include "engines/general/components/win_search.hpp"

#include <algorithm>

#include "engines/general/components/frontier.hpp"

namespace keyway::detail::general {

WinSearch::WinSearch(ComponentGraph& graph, BlockGuide& guide)
    : graph_(graph),
      guide_(guide),
      budget_(graph.space().budget),
      nodes_(budget_),
      edges_(budget_) {
  add_new_nodes();
}

bool WinSearch::wins_from_a_start() {
  return std::ranges::any_of(graph_.first_nodes(), [&](Id first) { return wins(first); });
}

std::optional<bool> WinSearch::wins_within(Id root, std::uint64_t effort) {
  if (nodes_[root].verdict != Verdict::undecided) return nodes_[root].verdict == Verdict::wins;
  ++searches_;
  Frontier frontier(graph_, guide_);
  Vec<Id> met(budget_);
  const auto meet = [&](Id node) {
    if (nodes_[node].verdict != Verdict::undecided || nodes_[node].search == searches_) return;
    nodes_[node].search = searches_;
    met.push_back(node);
    frontier.push(node);
  };
  meet(root);
  // A test for a dead end floods the level, so it waits until the search has cost as much.
  const std::uint64_t first_work = budget_.work();
  const std::uint64_t flood = graph_.space().sites.cells();
  int root_tests = 0;
  while (nodes_[root].verdict == Verdict::undecided && !frontier.empty()) {
    const std::uint64_t spent = budget_.work() - first_work;
    if (root_tests < 2 && spent >= (root_tests == 0 ? flood : 24 * flood)) {
      ++root_tests;
      if (is_dead_end(root, root_tests == 2)) break;
    }
    if (spent > effort) return std::nullopt;
    const Id node = frontier.pop();
    if (root_tests > 0 && budget_.work() >= next_test_ && is_dead_end(node, false)) continue;
    for_each_successor(node, meet);
  }
  if (nodes_[root].verdict == Verdict::wins) return true;
  for (const Id node : met) nodes_[node].verdict = Verdict::loses;
  return false;
}

/// Tests that find nothing get a small share of the work.
bool WinSearch::is_dead_end(Id node, bool closely) {
  StateSpace& space = graph_.space();
  if (!RelaxedReach::applies_to(space.task)) return false;
  if (!relaxed_) relaxed_.emplace(space);
  const std::uint64_t before = budget_.work();
  graph_.load(node);
  Vec<Point> walkers(budget_);
  for (int walker = 0; walker < space.game.walkers(); ++walker) {
    walkers.push_back(space.game.position(walker));
  }
  Vec<Point> blocks(budget_);
  Vec<Point> filled_pits(budget_);
  graph_.give_example(blocks, filled_pits);
  relaxed_->run(walkers, blocks, filled_pits, closely);
  if (!relaxed_->may_win()) return true;
  if (closely) return false;
  next_test_ = budget_.work() + 16 * (budget_.work() - before);
  return false;
}

void WinSearch::add_new_nodes() {
  for (auto node = static_cast<Id>(nodes_.size()); node < graph_.size(); ++node) {
    const Verdict doubt = guide_.pushes_left(node) == no_id ? Verdict::loses : Verdict::undecided;
    nodes_.push_back({graph_.meets_goal(node) ? Verdict::wins : doubt});
  }
}

void WinSearch::expand(Id node) {
  const std::span<const Id> successors = graph_.successors(node);
  add_new_nodes();
  if (edges_.size() + successors.size() >= no_id) throw LimitReached{Limit::memory};
  nodes_[node].first_edge = static_cast<Id>(edges_.size());
  nodes_[node].edges = static_cast<Id>(successors.size());
  for (const Id next : successors) {
    edges_.push_back({node, next, nodes_[next].last_edge_in});
    nodes_[next].last_edge_in = static_cast<Id>(edges_.size() - 1);
  }
  const auto is_won = [&](Id next) { return nodes_[next].verdict == Verdict::wins; };
  if (const auto won = std::ranges::find_if(successors, is_won); won != successors.end())
    spread_win(node, *won);
}

/// Whatever leads to a node that wins, wins.
void WinSearch::spread_win(Id first, Id successor) {
  if (nodes_[first].verdict == Verdict::wins) return;
  nodes_[first].verdict = Verdict::wins;
  nodes_[first].toward_win = successor;
  for (Vec<Id> stack(1, first, budget_); !stack.empty();) {
    budget_.spend();
    Id edge = nodes_[stack.back()].last_edge_in;
    stack.pop_back();
    for (; edge != no_id; edge = edges_[edge].earlier_edge_in) {
      const Id from = edges_[edge].from;
      if (nodes_[from].verdict == Verdict::wins) continue;
      nodes_[from].verdict = Verdict::wins;
      nodes_[from].toward_win = edges_[edge].to;
      stack.push_back(from);
    }
  }
}

}  // namespace keyway::detail::general
