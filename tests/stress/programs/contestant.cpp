#include "contestant.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include "judge/plain/solutions.hpp"

namespace {

Grid read_rows(int height, int width) {
  Grid grid{std::vector<std::string>(height, std::string(width, ' '))};
  for (std::string& row : grid.rows) {
    for (char& cell : row) std::cin >> cell;
  }
  return grid;
}

Grid read_json() {
  std::string line;
  std::getline(std::cin, line);
  Grid grid{{""}};
  for (const char character : line) {
    if (character == ']' || character == '"') {
      if (!grid.rows.back().empty()) grid.rows.emplace_back();
    } else if (character != '[' && character != ',') {
      grid.rows.back() += character;
    }
  }
  grid.rows.pop_back();
  return grid;
}

int read_number() {
  int number = 0;
  std::cin >> number;
  return number;
}

Grid read_sized(bool columns_first, int* budget = nullptr) {
  int height = read_number();
  int width = read_number();
  if (columns_first) std::swap(height, width);
  if (budget != nullptr) *budget = read_number();
  return read_rows(height, width);
}

int corner_cells(std::string_view problem, Mistake mistake) {
  int budget = problem == "boj-2178" ? 0 : 1;
  Grid grid = read_sized(mistake == "swapped", problem == "boj-14442" ? &budget : nullptr);
  for (int index = 0; problem == "boj-2178" && index < grid.size(); ++index) {
    grid[grid.cell(index)] ^= 1;
  }
  const int steps = steps_with_breaks(grid, {}, grid.last(), budget, mistake);
  return steps < 0 ? -1 : steps + 1;
}

int between_given_cells(Mistake mistake) {
  const int height = read_number();
  const int width = read_number();
  const Cell from{read_number() - 1, read_number() - 1};
  Cell to{read_number() - 1, read_number() - 1};
  if (mistake == "swapped") std::swap(to.row, to.column);
  return steps_with_breaks(read_rows(height, width), from, to, 1, mistake);
}

void rob_buildings(Mistake mistake) {
  unsigned keys = 0;
  for (int cases = read_number(); cases > 0; --cases) {
    const Grid grid = read_sized(false);
    std::string held;
    std::cin >> held;
    if (mistake != "stale-keys") keys = 0;
    for (const char key : held) {
      if (key != '0' || mistake == "zero-is-a-key") keys |= 1U << ((key - 'a') & 31);
    }
    std::cout << documents(grid, keys, mistake) << '\n';
  }
}

int answer(std::string_view problem, Mistake mistake) {
  if (problem == "boj-14923") return between_given_cells(mistake);
  if (problem == "boj-1261") return fewest_breaks(read_sized(mistake != "swapped"), mistake);
  if (problem == "boj-1194") return steps_with_keys(read_sized(false), mistake);
  if (problem == "leetcode-864") return steps_with_keys(read_json(), mistake);
  if (problem == "leetcode-2290") return fewest_breaks(read_json(), mistake);
  if (problem == "leetcode-1293") {
    const Grid grid = read_json();
    const int budget = read_number();
    const int straight = grid.height() + grid.width() - 2;
    if (budget >= straight - (mistake == "eager-shortcut" ? 2 : 1)) return straight;
    return steps_with_breaks(grid, {}, grid.last(), budget, mistake);
  }
  if (problem != "aoc-2019-18") return corner_cells(problem, mistake);
  Grid grid;
  for (std::string row; std::cin >> row;) grid.rows.push_back(row);
  return steps_with_keys(grid, mistake);
}

}  // namespace

int main(int count, char** words) {
  if (count < 2) return 2;
  std::ios::sync_with_stdio(false);
  const std::string_view problem = words[1];
  const Mistake mistake = count > 2 ? words[2] : "";
  if (const auto output = plain_solution(problem, std::cin, mistake)) {
    std::cout << *output;
  } else if (problem == "boj-9328") {
    rob_buildings(mistake);
  } else {
    std::cout << answer(problem, mistake) << '\n';
  }
}
