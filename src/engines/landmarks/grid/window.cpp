// A route that strays k cells from the box around its start and its goal is at least 2k steps
// longer than their Manhattan distance, unless it takes a link.

#include "engines/landmarks/grid/window.hpp"

#include <algorithm>

#include "base/points.hpp"

namespace keyway::detail::routing {
namespace {

template <class Thing>
std::vector<Thing> those_within(const std::vector<Thing>& sorted, Rect box) {
  std::vector<Thing> inside;
  auto thing =
      std::ranges::partition_point(sorted, [&](const Thing& other) { return other.at.y < box.y; });
  for (; thing != sorted.end() && thing->at.y < box.y + box.height; ++thing) {
    if (box.contains(thing->at)) inside.push_back(*thing);
  }
  return inside;
}

/// `box` must lie on the tiles of the level's planes.
Level crop(const LevelData& level, Rect box) {
  LevelData part;
  part.planes = Planes(box);
  for (int y = box.y; y < box.y + box.height; y += 8) {
    const std::uint32_t from = level.planes.tiling.tile({box.x, y});
    const std::uint32_t to = part.planes.tiling.tile({box.x, y});
    std::copy_n(&level.planes.floor[from], (box.width + 7) / 8, &part.planes.floor[to]);
    std::copy_n(&level.planes.wall[from], (box.width + 7) / 8, &part.planes.wall[to]);
  }
  part.kinds = level.kinds;
  part.items = those_within(level.items, box);
  part.doors = those_within(level.doors, box);
  part.one_ways = those_within(level.one_ways, box);
  part.door_count = level.door_count;
  return LevelAccess::adopt(std::move(part));
}

}  // namespace

std::optional<Window> cut_window(const Task& task, Length detour, std::size_t most_cells) {
  if (task.starts.size() != 1 || task.goals.empty() || task.collect_keys || task.collect_loot ||
      task.minimize != Minimize::steps || !task.uses_only(feature::basic)) {
    return std::nullopt;
  }
  const Point start = task.starts[0];
  Length steps = never;
  for (const Point goal : task.goals) steps = std::min(steps, manhattan(start, goal) + detour);
  const auto is_near = [&](const Link& link) { return manhattan(start, link.from) < steps; };
  if (std::ranges::any_of(task.data().links, is_near)) return std::nullopt;

  Point low = start;
  Point high = start;
  std::vector<Point> goals;
  for (const Point goal : task.goals) {
    if (manhattan(start, goal) > steps) continue;
    goals.push_back(goal);
    // One more cell takes in the items that the route may touch.
    const int margin = static_cast<int>(steps - manhattan(start, goal)) / 2 + 1;
    for (const auto axis : {&Point::x, &Point::y}) {
      low.*axis = std::min(low.*axis, std::min(start.*axis, goal.*axis) - margin);
      high.*axis = std::max(high.*axis, std::max(start.*axis, goal.*axis) + margin);
    }
  }
  const Rect all = task.level.bounds();
  Rect box{all.x + std::max(low.x - all.x, 0) / 8 * 8, all.y + std::max(low.y - all.y, 0) / 8 * 8};
  box.width = std::min((high.x - box.x) / 8 * 8 + 8, all.x + all.width - box.x);
  box.height = std::min((high.y - box.y) / 8 * 8 + 8, all.y + all.height - box.y);
  if (area(box) > most_cells) return std::nullopt;

  Window window{task, steps};
  window.task.level = crop(task.data(), box);
  window.task.goals = std::move(goals);
  return window;
}

}  // namespace keyway::detail::routing
