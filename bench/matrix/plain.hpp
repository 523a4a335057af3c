#pragma once

// The searches that a programmer would first write for the matrix's levels. plain.py and plain.js
// are the same in their languages.

#include <algorithm>
#include <array>
#include <functional>
#include <queue>
#include <string>
#include <utility>
#include <vector>

namespace keyway::bench {

/// A state is a cell, plus the number of cells times the bits of what is held or switched on.
struct PlainGrid {
  std::string cells;
  int side = 0;
  int layers = 1;

  explicit PlainGrid(const std::string& text) : side(static_cast<int>(text.find('\n'))) {
    for (const char cell : text) {
      if (cell != '\n') cells += cell;
    }
    if (text.find('?') != std::string::npos) layers = 2;
    if (text.find('a') != std::string::npos) layers = 8;
  }

  [[nodiscard]] int size() const { return side * side; }
  [[nodiscard]] bool is_open(int x, int y) const {
    return x >= 0 && y >= 0 && x < side && y < side && cells[y * side + x] != '#';
  }
};

struct PlainResult {
  std::vector<int> distance;
  std::vector<int> parent;
  int end = -1;
  std::vector<std::pair<int, int>> edges{};

  [[nodiscard]] std::vector<int> path() const {
    std::vector<int> states;
    for (int state = end; state >= 0; state = parent[state]) states.push_back(state);
    std::ranges::reverse(states);
    return states;
  }
};

inline constexpr std::array<std::pair<int, int>, 4> sides{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
inline constexpr int far = 1 << 30;

/// Over walls alone.
inline PlainResult flood(const PlainGrid& grid, int start, int goal, int radius = far) {
  PlainResult found{std::vector(grid.size(), -1), std::vector(goal < 0 ? 0 : grid.size(), -1)};
  std::vector<int> queue{start};
  found.distance[start] = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int cell = queue[head];
    if (cell == goal) found.end = cell;
    if (cell == goal || found.distance[cell] == radius) break;
    const int x = cell % grid.side;
    const int y = cell / grid.side;
    for (const auto& [dx, dy] : sides) {
      const int next = cell + dy * grid.side + dx;
      if (!grid.is_open(x + dx, y + dy) || found.distance[next] >= 0) continue;
      found.distance[next] = found.distance[cell] + 1;
      if (goal >= 0) found.parent[next] = cell;
      queue.push_back(next);
    }
  }
  return found;
}

/// Breadth-first search over keys, switches and slides. With `lists_edges` it goes on past the
/// goal.
inline PlainResult play(const PlainGrid& grid, int start, int goal, bool lists_edges = false) {
  const int size = grid.size();
  PlainResult found{std::vector(std::size_t{1} * size * grid.layers, -1),
                    std::vector(std::size_t{1} * size * grid.layers, -1)};
  std::vector<int> queue{start};
  found.distance[start] = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int state = queue[head];
    if (state % size == goal) {
      found.end = state;
      if (lists_edges) continue;
      break;
    }
    for (const auto& [dx, dy] : sides) {
      int x = state % size % grid.side + dx;
      int y = state % size / grid.side + dy;
      if (!grid.is_open(x, y)) continue;
      for (; grid.cells[y * grid.side + x] == '_' && grid.is_open(x + dx, y + dy); y += dy) x += dx;
      const char cell = grid.cells[y * grid.side + x];
      int bits = state / size;
      if (cell >= 'A' && cell <= 'C' && (bits >> (cell - 'A') & 1) == 0) continue;
      if (cell == '=' && bits == 0) continue;
      if (cell >= 'a' && cell <= 'c') bits |= 1 << (cell - 'a');
      if (cell == '?') bits ^= 1;
      const int next = bits * size + y * grid.side + x;
      if (lists_edges) found.edges.emplace_back(state, next);
      if (found.distance[next] >= 0) continue;
      found.distance[next] = found.distance[state] + 1;
      found.parent[next] = state;
      queue.push_back(next);
    }
  }
  return found;
}

/// Whether every state that a play comes to can still win: a search forwards, and one back.
inline bool is_sound(const PlainGrid& grid, int goal) {
  PlainResult found = play(grid, 0, goal, true);
  std::vector<int> last(found.distance.size(), -1);
  std::vector<int> earlier;
  for (const auto& [from, to] : found.edges)
    earlier.push_back(std::exchange(last[to], static_cast<int>(earlier.size())));
  std::vector<int> queue;
  const auto wins = [&](int state) {
    if (std::exchange(found.distance[state], -1) >= 0) queue.push_back(state);
  };
  for (int layer = 0; layer < grid.layers; ++layer) wins(layer * grid.size() + goal);
  while (!queue.empty()) {
    const int state = queue.back();
    queue.pop_back();
    for (int edge = last[state]; edge >= 0; edge = earlier[edge]) wins(found.edges[edge].first);
  }
  return std::ranges::max(found.distance) < 0;
}

/// Dijkstra's algorithm. A digit is a cost. With no goal, it measures the ways to `start`.
inline PlainResult cheapest(const PlainGrid& grid, int start, int goal, int radius = far) {
  PlainResult found{std::vector(grid.size(), -1), std::vector(grid.size(), -1)};
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> heap;
  heap.emplace(found.distance[start] = 0, start);
  while (!heap.empty()) {
    const auto [cost, cell] = heap.top();
    heap.pop();
    if (cost > found.distance[cell]) continue;
    if (cell == goal) {
      found.end = cell;
      break;
    }
    for (const auto& [dx, dy] : sides) {
      if (!grid.is_open(cell % grid.side + dx, cell / grid.side + dy)) continue;
      const int next = cell + dy * grid.side + dx;
      const char paid = grid.cells[goal < 0 ? cell : next];
      const int sum = cost + (paid >= '2' && paid <= '9' ? paid - '0' : 1);
      if (sum > radius || (found.distance[next] >= 0 && found.distance[next] <= sum)) continue;
      found.parent[next] = cell;
      heap.emplace(found.distance[next] = sum, next);
    }
  }
  return found;
}

/// The search that suits a style of level.
inline PlainResult search(const PlainGrid& grid, const std::string& style, int goal) {
  if (style == "costs") return cheapest(grid, 0, goal);
  return style == "plain" || style == "maze" ? flood(grid, 0, goal) : play(grid, 0, goal);
}

/// The same where costs do not matter.
inline PlainResult explore(const PlainGrid& grid, const std::string& style, int goal) {
  return search(grid, style == "costs" ? "plain" : style, goal);
}

inline bool passes_check(const PlainGrid& grid, const std::string& style) {
  if (style == "gates" || style == "ice") return is_sound(grid, grid.size() - 1);
  return explore(grid, style, grid.size() - 1).end >= 0;
}

}  // namespace keyway::bench
