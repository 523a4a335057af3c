#pragma once

// A map, the layouts that it is read from, and what else the solutions share.

#include <array>
#include <functional>
#include <istream>
#include <queue>
#include <string>
#include <vector>

namespace plain {

using Rows = std::vector<std::string>;
template <class T>
using MinHeap = std::priority_queue<T, std::vector<T>, std::greater<>>;

// The four neighbours, the four diagonals, then a knight's moves.
inline constexpr std::array<int, 16> down{1, 0, -1, 0, 1, 1, -1, -1, 1, 2, 2, 1, -1, -2, -2, -1};
inline constexpr std::array<int, 16> right{0, 1, 0, -1, 1, -1, 1, -1, 2, 1, -1, -2, -2, -1, 1, 2};

inline int number(std::istream& input) {
  int value = 0;
  input >> value;
  return value;
}

struct Map {
  Rows rows;
  int height = static_cast<int>(rows.size());
  int width = static_cast<int>(rows[0].size());

  [[nodiscard]] bool has(int y, int x) const { return y >= 0 && x >= 0 && y < height && x < width; }
  [[nodiscard]] bool is_last(int y, int x) const { return y == height - 1 && x == width - 1; }
  [[nodiscard]] std::array<int, 2> find(char cell) const {
    int y = 0;
    while (rows[y].find(cell) == std::string::npos) ++y;
    return {y, static_cast<int>(rows[y].find(cell))};
  }
};

inline Map joined_rows(std::istream& input, int height) {
  Rows rows(height);
  for (std::string& row : rows) input >> row;
  return {rows};
}

inline Map sized_rows(std::istream& input) {
  const int height = number(input);
  number(input);
  return joined_rows(input, height);
}

inline Map spaced_rows(std::istream& input, int height, int width) {
  Rows rows(height, std::string(width, '0'));
  for (std::string& row : rows) {
    for (char& cell : row) cell = static_cast<char>('0' + number(input));
  }
  return {rows};
}

inline Map json_rows(std::istream& input) {
  std::string line;
  input >> line;
  Rows rows(1);
  for (const char mark : line) {
    if (mark == ']' && !rows.back().empty()) rows.emplace_back();
    if (mark != '[' && mark != ']' && mark != ',' && mark != '"') rows.back() += mark;
  }
  rows.pop_back();
  return {rows};
}

inline std::string line(int answer) { return std::to_string(answer) + '\n'; }

}  // namespace plain
