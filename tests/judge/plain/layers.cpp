// Problems that one breadth-first search over layers of the map solves.

#include "map.hpp"
#include "problems.hpp"

namespace plain {
namespace {

/// Breadth first over cells and `layers`. `move(layer, y, x, way)` gives the next layer, or -1.
template <class Move>
int layered_steps(const Map& map, std::array<int, 2> from, std::array<int, 2> to, int layers,
                  int ways, Mistake mistake, Move move) {
  const int stride = mistake == "one-visit" ? 0 : map.height * map.width;
  std::vector<char> seen(static_cast<std::size_t>(map.height) * map.width * layers);
  seen[from[0] * map.width + from[1]] = 1;
  std::queue<std::array<int, 4>> queue;
  for (queue.push({from[0], from[1], 0, 0}); !queue.empty(); queue.pop()) {
    const auto [y, x, layer, steps] = queue.front();
    if (y == to[0] && x == to[1]) return steps;
    for (int way = 0; way < ways; ++way) {
      const int v = y + down[way];
      const int u = x + right[way];
      const int next = map.has(v, u) ? move(layer, map.rows[v][u], way) : -1;
      if (next < 0 || seen[next * stride + v * map.width + u] != 0) continue;
      seen[next * stride + v * map.width + u] = 1;
      queue.push({v, u, next, steps + 1});
    }
  }
  return -1;
}

}  // namespace

std::string sword(std::istream& input, Mistake mistake) {
  const int height = number(input);
  const int width = number(input);
  const int deadline = number(input) - (mistake == "strict-deadline" ? 1 : 0);
  const int steps = layered_steps(spaced_rows(input, height, width), {}, {height - 1, width - 1}, 2,
                                  4, mistake, [](int armed, char cell, int) {
                                    return armed == 1 || cell == '2' ? 1 : cell == '0' ? 0 : -1;
                                  });
  return steps < 0 || steps > deadline ? "Fail\n" : line(steps);
}

std::string monkey(std::istream& input, Mistake mistake) {
  const int budget = number(input);
  const int width = number(input);
  const int height = number(input);
  return line(layered_steps(spaced_rows(input, height, width), {}, {height - 1, width - 1},
                            budget + 1, 16, mistake, [&](int jumps, char cell, int way) {
                              if (cell == '1' || (way >= 4 && (way < 8 || jumps == budget)))
                                return -1;
                              return jumps + (way >= 8 ? 1 : 0);
                            }));
}

std::string binary_matrix(std::istream& input, Mistake mistake) {
  const Map map = json_rows(input);
  if (map.rows[0][0] == '1' && mistake != "start-ignored") return line(-1);
  const int steps = layered_steps(map, {}, {map.height - 1, map.width - 1}, 1, 8, mistake,
                                  [](int, char cell, int) { return cell == '0' ? 0 : -1; });
  return line(steps < 0 ? -1 : steps + 1);
}

std::string toggle_maze(std::istream& input, Mistake mistake) {
  const Map map = sized_rows(input);
  return line(layered_steps(
      map, map.find('S'), map.find('G'), 2, 4, mistake, [](int flipped, char cell, int) {
        return cell == '#' || cell == "xo"[flipped] ? -1 : flipped ^ (cell == '?' ? 1 : 0);
      }));
}

}  // namespace plain
