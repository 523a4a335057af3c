#include "contest/generate/terrain.hpp"

#include <algorithm>
#include <array>

namespace keyway::judge {
namespace {

using detail::directions;
using detail::neighbour;

/// Digs depth first from the top left, `stride` cells at a time, into cells that `may_dig`.
template <class MayDig>
Draft dig_tree(Random& random, Extent extent, int stride, MayDig may_dig, int straight = 0,
               std::vector<Point>* order = nullptr) {
  Draft draft = filled(extent, wall_cell);
  draft.cells.front() = floor_cell;
  std::vector<Point> trail{{0, 0}};
  for (Direction last = Direction::east; !trail.empty();) {
    std::array<Direction, 4> ways{};
    std::size_t count = 0;
    for (const Direction way : directions) {
      Point to = trail.back();
      for (int step = 0; step < stride; ++step) to = neighbour(to, way);
      if (draft.bounds().contains(to) && draft.at(to) == wall_cell && may_dig(draft, to)) {
        ways[count++] = way;
      }
    }
    if (count == 0) {
      trail.pop_back();
      continue;
    }
    if (straight == 0 || !random.percent(straight) ||
        std::count(ways.begin(), ways.begin() + count, last) == 0)
      last = ways[random.below(count)];
    Point at = trail.back();
    for (int step = 0; step < stride; ++step) {
      at = neighbour(at, last);
      draft.at(at) = floor_cell;
    }
    trail.push_back(at);
    if (order != nullptr) order->push_back(at);
  }
  return draft;
}

/// Makes floor of `chance` in a hundred walls.
void knock_holes(Random& random, Draft& draft, int chance) {
  for (char& cell : draft.cells) {
    if (cell == wall_cell && random.percent(chance)) cell = floor_cell;
  }
}

}  // namespace

Draft filled(Extent extent, char cell) {
  return {extent.width, extent.height,
          std::string(detail::area({0, 0, extent.width, extent.height}), cell)};
}

Draft scatter(Random& random, Extent extent, int walls) {
  Draft draft = filled(extent, wall_cell);
  knock_holes(random, draft, 100 - walls);
  return draft;
}

Draft snake(Extent extent, int thickness) {
  Draft draft = filled(extent, floor_cell);
  for (int y = 0; y < extent.height; ++y) {
    if (y % (thickness + 1) == 0) continue;
    const int gap = y / (thickness + 1) % 2 == 0 ? extent.width - 1 : 0;
    for (int x = 0; x < extent.width; ++x) draft.at({x, y}) = x == gap ? floor_cell : wall_cell;
  }
  return draft;
}

Draft lattice_maze(Random& random, Extent extent) {
  return dig_tree(random, extent, 2, [](const Draft&, Point) { return true; });
}

Draft free_maze(Random& random, Extent extent) {
  return dig_tree(random, extent, 1, [](const Draft& draft, Point cell) {
    return std::ranges::count_if(directions, [&](Direction way) {
             const Point beside = neighbour(cell, way);
             return draft.bounds().contains(beside) && draft.at(beside) == floor_cell;
           }) == 1;
  });
}

std::vector<Point> wander(Random& random, Extent extent, int straight) {
  std::vector<Point> order{{0, 0}};
  dig_tree(
      random, extent, 1, [](const Draft&, Point) { return true; }, straight, &order);
  return order;
}

Draft rooms(Random& random, Extent extent) {
  const int side = random.between(3, std::clamp(std::min(extent.width, extent.height) / 3, 3, 25));
  Draft draft = filled(extent, floor_cell);
  for (std::size_t index = 0; index < draft.cells.size(); ++index) {
    const Point cell = draft.place(index);
    if (cell.x % side == side - 1 || cell.y % side == side - 1) draft.cells[index] = wall_cell;
  }
  for (int y = 0; y < extent.height; y += side) {
    for (int x = 0; x < extent.width; x += side) {
      const int along = random.between(0, side - 2);
      for (const Point doorway : {Point{x + along, y + side - 1}, Point{x + side - 1, y + along}}) {
        if (draft.bounds().contains(doorway) && random.percent(65)) draft.at(doorway) = floor_cell;
      }
    }
  }
  return draft;
}

Draft any_terrain(Random& random, Extent extent) {
  const int kind = random.between(0, 9);
  if (kind > 6) return scatter(random, extent, random.between(10, 65));
  if (kind == 6) return rooms(random, extent);
  const int thickness = random.one_of({1, 1, 2, 3});
  Draft draft = kind == 0   ? snake(extent, thickness)
                : kind == 1 ? transposed(snake({extent.height, extent.width}, thickness))
                : kind == 2 ? lattice_maze(random, extent)
                            : free_maze(random, extent);
  knock_holes(random, draft, random.one_of({0, 0, 3, 15}));
  return draft;
}

Draft transposed(const Draft& draft) {
  Draft result = draft;
  std::swap(result.width, result.height);
  for (Point* end : {&result.start, &result.goal}) std::swap(end->x, end->y);
  for (int y = 0; y < draft.height; ++y) {
    for (int x = 0; x < draft.width; ++x) result.at({y, x}) = draft.at({x, y});
  }
  return result;
}

Draft walled_in(const Draft& draft) {
  Draft result = filled({draft.width + 2, draft.height + 2}, wall_cell);
  for (int y = 0; y < draft.height; ++y)
    std::copy_n(&draft.cells[y * draft.width], draft.width, &result.at({1, y + 1}));
  return result;
}

void turn_at_random(Random& random, Draft& draft) {
  for (int turns = random.between(0, 7); turns > 0; --turns) {
    if (turns % 2 == 0) {
      draft = transposed(draft);
      continue;
    }
    for (auto row = draft.cells.begin(); row != draft.cells.end(); row += draft.width)
      std::reverse(row, row + draft.width);
    for (Point* end : {&draft.start, &draft.goal}) end->x = draft.width - 1 - end->x;
  }
}

std::vector<Point> flood(const Draft& draft, const std::vector<Point>& sources) {
  Draft unseen = draft;
  std::vector<Point> order;
  const auto enter = [&](Point cell) {
    if (!draft.bounds().contains(cell) || unseen.at(cell) == wall_cell) return;
    unseen.at(cell) = wall_cell;
    order.push_back(cell);
  };
  for (const Point source : sources) enter(source);
  std::size_t done = 0;
  while (done < order.size()) {
    const Point cell = order[done++];
    for (const Direction way : directions) enter(neighbour(cell, way));
  }
  return order;
}

}  // namespace keyway::judge
