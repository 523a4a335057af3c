// Advent of Code 2019, day 18, part two.

#include <algorithm>
#include <cctype>
#include <climits>
#include <iterator>
#include <map>

#include "map.hpp"
#include "problems.hpp"

namespace plain {
namespace {

/// The ways from a cell to the nearest keys, doors and starts: {cell, steps}.
std::vector<std::pair<int, int>> landmarks_near(const std::string& cells, int width, int from) {
  std::vector<std::pair<int, int>> found;
  std::vector<int> steps(cells.size(), -1);
  steps[from] = 0;
  for (std::queue<int> queue({from}); !queue.empty(); queue.pop()) {
    for (const int next :
         {queue.front() + 1, queue.front() - 1, queue.front() + width, queue.front() - width}) {
      if (cells[next] == '#' || steps[next] >= 0) continue;
      steps[next] = steps[queue.front()] + 1;
      cells[next] == '.' ? queue.push(next) : void(found.emplace_back(next, steps[next]));
    }
  }
  return found;
}

}  // namespace

/// Dijkstra over the keys held and the robots' cells, each move going on to one new key.
std::string four_robots(std::istream& input, Mistake mistake) {
  const Rows rows(std::istream_iterator<std::string>(input), {});
  const int width = static_cast<int>(rows[0].size());
  std::string cells;
  for (const std::string& row : rows) cells += row;
  if (std::ranges::count(cells, '@') == 1) {
    const std::size_t centre = cells.find('@');
    cells.replace(centre - width - 1, 3, "@#@")
        .replace(centre - 1, 3, "###")
        .replace(centre + width - 1, 3, "@#@");
  }
  using State = std::array<int, 5>;
  State start{};
  int all = 0;
  std::map<int, std::vector<std::pair<int, int>>> edges;
  for (int at = 0, robot = 0; at < std::ssize(cells); ++at) {
    if (cells[at] == '@') start[++robot] = at;
    if (cells[at] >= 'a') all |= 1 << (cells[at] - 'a');
    if (cells[at] >= '@') edges[at] = landmarks_near(cells, width, at);
  }
  std::map<State, int> best{{start, 0}};
  MinHeap<std::pair<int, State>> heap;
  for (heap.emplace(0, start); heap.top().second[0] != all;) {
    const auto [steps, state] = heap.top();
    heap.pop();
    for (int robot = 1; robot <= 4 && steps == best[state]; ++robot) {
      MinHeap<std::pair<int, int>> near;
      std::vector<int> seen;
      for (near.emplace(steps, state[robot]); !near.empty();) {
        const auto [total, at] = near.top();
        near.pop();
        const int key = std::isalpha(cells[at]) != 0 ? 1 << (std::tolower(cells[at]) - 'a') : 0;
        if (std::ranges::count(seen, at) > 0) continue;
        seen.push_back(at);
        if ((key & ~state[0]) == 0 || (cells[at] < 'a' && mistake == "doors-ignored")) {
          for (const auto& [next, length] : edges[at]) near.emplace(total + length, next);
        } else if (cells[at] >= 'a') {
          State next = state;
          next[0] |= key;
          next[robot] = at;
          int& known = best.try_emplace(next, INT_MAX).first->second;
          if (total < known) heap.emplace(known = total, next);
        }
      }
    }
  }
  return line(heap.top().first);
}

}  // namespace plain
