// Problems with costs, slides and pushes.

#include <algorithm>
#include <climits>
#include <deque>

#include "map.hpp"
#include "problems.hpp"

namespace plain {

std::string cave(std::istream& input, Mistake mistake) {
  const int ways = mistake == "down-and-right" ? 2 : 4;
  std::string output;
  for (int count = 1, side = number(input); side > 0; ++count, side = number(input)) {
    const Map map = spaced_rows(input, side, side);
    std::vector<int> best(static_cast<std::size_t>(side) * side, INT_MAX);
    MinHeap<std::pair<int, int>> heap;
    for (heap.emplace(best[0] = map.rows[0][0] - '0', 0); heap.top().second != side * side - 1;) {
      const auto [cost, at] = heap.top();
      heap.pop();
      for (int way = 0; way < ways && cost == best[at]; ++way) {
        const int y = at / side + down[way];
        const int x = at % side + right[way];
        if (!map.has(y, x) || cost + map.rows[y][x] - '0' >= best[y * side + x]) continue;
        heap.emplace(best[y * side + x] = cost + map.rows[y][x] - '0', y * side + x);
      }
    }
    output += "Problem " + std::to_string(count) + ": " + line(best.back());
  }
  return output;
}

std::string rolling_ball(std::istream& input, Mistake mistake) {
  const Map map = json_rows(input);
  std::array<int, 2> ends{};
  for (int& end : ends) {
    char mark = 0;
    int row = 0;
    input >> mark >> row >> mark >> end >> mark;
    end += row * map.width;
  }
  const int stop = mistake == "stops-on-goal" ? ends[1] : -1;
  std::vector<int> best(static_cast<std::size_t>(map.height) * map.width, INT_MAX);
  MinHeap<std::pair<int, int>> heap;
  for (heap.emplace(best[ends[0]] = 0, ends[0]); !heap.empty();) {
    const auto [steps, at] = heap.top();
    heap.pop();
    if (at == ends[1]) return line(steps);
    for (int way = 0; way < 4 && steps == best[at]; ++way) {
      int y = at / map.width;
      int x = at % map.width;
      int total = steps;
      for (; y * map.width + x != stop && map.has(y + down[way], x + right[way]) &&
             map.rows[y + down[way]][x + right[way]] == '0';
           ++total) {
        y += down[way];
        x += right[way];
      }
      if (total < best[y * map.width + x])
        heap.emplace(best[y * map.width + x] = total, y * map.width + x);
    }
  }
  return line(-1);
}

std::string push_box(std::istream& input, Mistake mistake) {
  const Map map = json_rows(input);
  const auto is_open = [&](int y, int x) { return map.has(y, x) && map.rows[y][x] != '#'; };
  const int stride = mistake == "one-visit" ? 0 : 400;
  std::vector<char> seen(160'000);
  std::deque<std::array<int, 5>> queue{
      {map.find('S')[0], map.find('S')[1], map.find('B')[0], map.find('B')[1], 0}};
  while (!queue.empty()) {
    const auto [y, x, box_y, box_x, pushes] = queue.front();
    queue.pop_front();
    if (map.rows[box_y][box_x] == 'T') return line(pushes);
    if (seen[(box_y * 20 + box_x) * stride + y * 20 + x]++ != 0) continue;
    for (int way = 0; way < 4; ++way) {
      const int v = y + down[way];
      const int u = x + right[way];
      if (!is_open(v, u)) continue;
      if (v != box_y || u != box_x) {
        queue.push_front({v, u, box_y, box_x, pushes});
      } else if (is_open(v + down[way], u + right[way])) {
        queue.push_back({v, u, v + down[way], u + right[way], pushes + 1});
      }
    }
  }
  return line(-1);
}

std::string ice_floor(std::istream& input, Mistake mistake) {
  Map map = sized_rows(input);  // `+` is passed over, and `o` is stopped on.
  map.rows[1][1] = 'o';
  for (std::vector<std::array<int, 2>> stack{{1, 1}}; !stack.empty();) {
    const std::array<int, 2> from = stack.back();
    stack.pop_back();
    for (int way = 0; way < 4; ++way) {
      auto [y, x] = from;
      for (; map.rows[y + down[way]][x + right[way]] != '#'; y += down[way], x += right[way]) {
        if (map.rows[y + down[way]][x + right[way]] == '+' && mistake == "one-visit") break;
        if (map.rows[y][x] == '.') map.rows[y][x] = '+';
      }
      if (map.rows[y][x] == 'o') continue;
      map.rows[y][x] = 'o';
      stack.push_back({y, x});
    }
  }
  std::ptrdiff_t touched = 0;
  for (const std::string& row : map.rows)
    touched += std::ranges::count(row, '+') + std::ranges::count(row, 'o');
  return line(static_cast<int>(touched));
}

}  // namespace plain
