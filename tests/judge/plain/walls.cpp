// Problems in which walls are broken or doors are opened.

#include <algorithm>
#include <deque>

#include "map.hpp"
#include "problems.hpp"

namespace plain {
namespace {

/// 0-1 breadth-first search: the `dear` cells entered on the way to each cell; `*` is rock.
std::vector<int> fewest(const Map& map, int from, char dear, bool improves = true) {
  std::vector<int> best(static_cast<std::size_t>(map.height) * map.width, 1'000'000);
  best[from] = 0;
  for (std::deque<int> queue{from}; !queue.empty();) {
    const int at = queue.front();
    queue.pop_front();
    for (int way = 0; way < 4; ++way) {
      const int y = at / map.width + down[way];
      const int x = at % map.width + right[way];
      if (!map.has(y, x) || map.rows[y][x] == '*') continue;
      const int cost = map.rows[y][x] == dear ? 1 : 0;
      int& known = best[y * map.width + x];
      if (best[at] + cost >= known || (!improves && known < 1'000'000)) continue;
      known = best[at] + cost;
      cost == 0 && improves ? queue.push_front(y * map.width + x)
                            : queue.push_back(y * map.width + x);
    }
  }
  return best;
}

}  // namespace

std::string day_and_night(std::istream& input, Mistake mistake) {
  const int height = number(input);
  const int width = number(input);
  const int budget = number(input);
  const Map map = joined_rows(input, height);
  const bool waits = mistake != "never-waits";
  std::vector<char> seen(static_cast<std::size_t>(height) * width * (budget + 1) * 2);
  std::queue<std::array<int, 4>> queue;
  const auto visit = [&](int y, int x, int broken, int turn) {
    char& flag = seen[((y * width + x) * (budget + 1) + broken) * 2 + turn % 2];
    if (flag == 0) queue.push({y, x, broken, turn});
    flag = 1;
  };
  for (visit(0, 0, 0, 1); !queue.empty(); queue.pop()) {
    const auto [y, x, broken, turn] = queue.front();
    if (map.is_last(y, x)) return line(turn);
    for (int way = 0; way < 4; ++way) {
      const int v = y + down[way];
      const int u = x + right[way];
      if (!map.has(v, u)) continue;
      if (map.rows[v][u] == '0') {
        visit(v, u, broken, turn + 1);
      } else if (broken < budget && turn % 2 == 1) {
        visit(v, u, broken + 1, turn + 1);
      } else if (broken < budget && waits) {
        visit(y, x, broken, turn + 1);
      }
    }
  }
  return line(-1);
}

std::string region_sizes(std::istream& input, Mistake mistake) {
  const Map map = sized_rows(input);
  const bool once = mistake != "region-twice";
  std::vector<int> labels(static_cast<std::size_t>(map.height) * map.width);
  std::vector<int> sizes{0};
  std::vector<std::array<int, 2>> stack;
  const auto visit = [&](int y, int x) {
    if (!map.has(y, x) || map.rows[y][x] != '0' || labels[y * map.width + x] != 0) return;
    labels[y * map.width + x] = static_cast<int>(sizes.size());
    stack.push_back({y, x});
  };
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      int size = 0;
      for (visit(y, x); !stack.empty(); ++size) {
        const auto [v, u] = stack.back();
        stack.pop_back();
        for (int way = 0; way < 4; ++way) visit(v + down[way], u + right[way]);
      }
      if (size > 0) sizes.push_back(size);
    }
  }
  std::string output;
  for (int y = 0; y < map.height; ++y, output += '\n') {
    for (int x = 0; x < map.width; ++x) {
      std::array<int, 4> beside{};
      int size = map.rows[y][x] - '0';
      for (int way = 0; way < 4 && size > 0; ++way) {
        if (!map.has(y + down[way], x + right[way])) continue;
        const int label = labels[(y + down[way]) * map.width + x + right[way]];
        if (!once || std::ranges::count(beside, label) == 0) size += sizes[label];
        beside[way] = label;
      }
      output += static_cast<char>('0' + size % 10);
    }
  }
  return output;
}

std::string black_rooms(std::istream& input, Mistake mistake) {
  return line(fewest(joined_rows(input, number(input)), 0, '0', mistake != "first-arrival").back());
}

std::string jailbreak(std::istream& input, Mistake mistake) {
  std::string output;
  for (int cases = number(input); cases > 0; --cases) {
    Rows rows = sized_rows(input).rows;
    for (std::string& row : rows) row.insert(0, 1, '.').push_back('.');
    rows.insert(rows.begin(), std::string(rows[0].size(), '.'));
    rows.push_back(rows[0]);
    Map map{rows};
    std::vector<int> sums = fewest(map, 0, '#');
    for (int prisoner = 0; prisoner < 2; ++prisoner) {
      const auto [y, x] = map.find('$');
      map.rows[y][x] = '.';
      std::ranges::transform(sums, fewest(map, y * map.width + x, '#'), sums.begin(), std::plus());
    }
    int least = sums[0];
    for (int at = 0; at < std::ssize(sums) && mistake != "apart"; ++at) {
      least = std::min(least, sums[at] - (map.rows[at / map.width][at % map.width] == '#' ? 2 : 0));
    }
    output += line(least);
  }
  return output;
}

}  // namespace plain
