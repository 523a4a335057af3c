// The twin's answers, from its graph of every position.

#include <algorithm>
#include <set>

#include "support/twin.hpp"

namespace keyway::testing::twin {

std::optional<std::pair<double, double>> best_play(const Graph& graph, Objective objective) {
  using Length = std::pair<double, double>;
  std::set<std::pair<Length, int>> queue;
  std::vector<bool> done(graph.positions.size());
  for (int start = 0; start < graph.starts; ++start) queue.insert({{}, start});
  while (!queue.empty()) {
    const auto [length, at] = *queue.begin();
    queue.erase(queue.begin());
    if (graph.meets_goal[at]) return length;
    if (done[at]) continue;
    done[at] = true;
    for (const Edge& edge : graph.edges[at]) {
      const std::array<double, 5> by{1.0 * edge.steps, 1.0 * edge.breaks, edge.cost, 1,
                                     1.0 * edge.pushes};
      if (done[edge.to]) continue;
      queue.insert(
          {{length.first + by[static_cast<int>(objective)], length.second + edge.cost}, edge.to});
    }
  }
  return std::nullopt;
}

std::vector<bool> winning_positions(const Graph& graph) {
  std::vector<bool> wins = graph.meets_goal;
  for (bool grew = true; std::exchange(grew, false);) {
    for (std::size_t at = wins.size(); at-- > 0;) {
      for (const Edge& edge : graph.edges[at]) {
        if (wins[edge.to] && !wins[at]) wins[at] = grew = true;
      }
    }
  }
  return wins;
}

bool can_lose(const Graph& graph) {
  const std::vector<bool> wins = winning_positions(graph);
  std::vector<bool> doomed(wins.size());
  for (bool grew = true; std::exchange(grew, false);) {
    for (std::size_t at = 0; at < doomed.size(); ++at) {
      const std::vector<Edge>& edges = graph.edges[at];
      if (doomed[at] || (edges.empty() && !graph.may_die[at])) continue;
      if (std::ranges::all_of(edges, [&](const Edge& edge) -> bool { return doomed[edge.to]; }))
        doomed[at] = grew = true;
    }
  }
  std::vector<bool> seen(wins.size());
  std::vector<int> stack;
  stack.reserve(graph.starts);
  for (int start = 0; start < graph.starts; ++start) stack.push_back(start);
  while (!stack.empty()) {
    const int at = stack.back();
    stack.pop_back();
    if (!wins[at] && !doomed[at]) return true;
    if (seen[at] || graph.meets_goal[at]) continue;
    seen[at] = true;
    for (const Edge& edge : graph.edges[at]) stack.push_back(edge.to);
  }
  return false;
}

}  // namespace keyway::testing::twin
