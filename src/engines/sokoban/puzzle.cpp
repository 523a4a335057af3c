#include "engines/sokoban/puzzle.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "analysis/relaxed/relaxed_graph.hpp"
#include "analysis/relaxed/relaxed_pushes.hpp"

namespace keyway::detail::sokoban {
namespace {

/// The lower bound keeps a table with an entry for each pair of cells.
constexpr std::size_t most_cells = 2048;

/// The runs of `open` that have a bit of `seeds`: upwards by a carry, downwards by doubling.
std::uint64_t fill_runs(std::uint64_t seeds, std::uint64_t open) {
  seeds |= ((open + seeds) ^ open) & open;
  for (int shift = 1; shift < 64; shift *= 2) {
    seeds |= open & seeds >> shift;
    open &= open >> shift;
  }
  return seeds;
}

}  // namespace

Puzzle::Puzzle(Budget& budget)
    : blocks(budget),
      targets(budget),
      points_(1, Point{}, budget),
      bits_(1, 0, budget),
      cells_(budget),
      next_(1, std::array<Cell, 4>{}, budget) {}

std::optional<Puzzle> Puzzle::read(const Task& task, Budget& budget) {
  const std::vector<Point>& targets = task.data().targets;
  if (!task.needs_targets || targets.empty() || !task.goals.empty() || task.starts.size() != 1 ||
      task.supply(break_kind) > 0) {
    return std::nullopt;
  }
  Puzzle puzzle(budget);
  if (!puzzle.lay_out(task, budget)) return std::nullopt;
  puzzle.start = puzzle.cell_at(task.starts[0]);
  const std::vector<Point> blocks = task.blocks();
  for (const Point block : blocks) {
    if (const Cell cell = puzzle.cell_at(block); cell != rock) puzzle.blocks.push_back(cell);
  }
  for (const Point target : targets) {
    if (const Cell cell = puzzle.cell_at(target); cell != rock) {
      puzzle.targets.push_back(cell);
    } else if (!std::ranges::binary_search(blocks, target)) {
      return std::nullopt;
    }
  }
  if (puzzle.blocks.size() != puzzle.targets.size() || puzzle.blocks.size() > most_blocks ||
      std::ranges::count(puzzle.blocks, puzzle.start) > 0) {
    return std::nullopt;
  }
  return puzzle;
}

bool Puzzle::lay_out(const Task& task, Budget& budget) {
  std::set<Point, std::less<>, Metered<Point>> floor({task.starts[0]}, budget);
  for (Vec<Point> stack(1, task.starts[0], budget); !stack.empty();) {
    budget.spend();
    const Point from = stack.back();
    stack.pop_back();
    for (const Direction direction : directions) {
      const Point to = neighbour(from, direction);
      if (task.data().planes.is_floor(to) && floor.insert(to).second) stack.push_back(to);
    }
    if (floor.size() > most_cells) return false;
  }
  const auto [left, right] = std::ranges::minmax(floor, {}, &Point::x);
  const int top = floor.begin()->y;
  box_ = {left.x, top - 1, right.x - left.x + 1, floor.rbegin()->y - top + 3};
  if (box_.width > 64 || box_.height > 64) return false;
  cells_.assign(static_cast<std::size_t>(box_.height) * 64, rock);
  for (const Point at : floor) {
    const Cell cell = size();
    bits_.push_back(static_cast<std::uint16_t>((at.y - box_.y) * 64 + at.x - box_.x));
    cells_[bits_.back()] = cell;
    points_.push_back(at);
    flip(floor_, cell);
  }
  for (const Point at : floor) {
    next_.emplace_back();
    for (const Direction direction : directions) {
      next_.back()[static_cast<std::size_t>(direction)] = cell_at(neighbour(at, direction));
    }
  }
  return true;
}

Cell Puzzle::cell_at(Point at) const {
  return box_.contains(at) ? cells_[(at.y - box_.y) * 64 + at.x - box_.x] : rock;
}

Cell Puzzle::flood(const Bitboard& open, Cell from, Bitboard& reached) const {
  std::fill_n(reached.begin(), box_.height, 0);
  int top = bits_[from] / 64;
  reached[top] = fill_runs(std::uint64_t{1} << bits_[from] % 64, open[top]);
  for (std::uint64_t grown = std::uint64_t{1} << top; grown != 0;) {
    const int row = std::countr_zero(grown);
    grown &= grown - 1;
    top = std::min(top, row);
    for (const int beside : {row - 1, row + 1}) {
      const std::uint64_t seeds = reached[row] & open[beside] & ~reached[beside];
      if (seeds == 0) continue;
      reached[beside] |= fill_runs(seeds, open[beside]);
      grown |= std::uint64_t{1} << beside;
    }
  }
  return cells_[top * 64 + std::countr_zero(reached[top])];
}

}  // namespace keyway::detail::sokoban
