#include "engines/general/components/pickups.hpp"

#include <algorithm>
#include <map>

#include "analysis/relaxed/relaxed_graph.hpp"

namespace keyway::detail::general {
namespace {

/// For each kind, the least that a lock needs of it, or 0 if holding more of it can take a move
/// away.
Vec<std::int64_t> least_needs(const StateSpace& space) {
  const LevelData& level = space.task.data();
  Vec<std::int64_t> needs(level.kinds.size(), INT64_MAX, space.budget);
  const auto note = [&](const Lock& lock, bool may_stop_a_slide) {
    for (const Price price : lock) {
      // With more in hand, another of several prices may be paid.
      for (const auto [kind, count] : price) {
        needs[kind] =
            may_stop_a_slide || lock.size() > 1 ? 0 : std::min<std::int64_t>(needs[kind], count);
      }
    }
  };
  for (const Door& door : level.doors) {
    bool is_slid_to = space.task.uses(feature::forced_links) &&
                      std::ranges::count(level.links, door.at, &Link::to) > 0;
    for (int near = 0; near < 9; ++near) {
      is_slid_to |=
          space.sites.site(shifted(door.at, {near % 3 - 1, near / 3 - 1})).has(features_that_force);
    }
    note(space.task.level.lock(door.at), is_slid_to);
  }
  for_each_fixture_in_use(level, [&](const Fixture& fixture, auto) { note(fixture.lock, false); });
  for (const Jump& jump : level.jumps) {
    if (jump.item) note({{{*jump.item}}}, false);
  }
  needs[break_kind] = 1;
  return needs;
}

/// The harmless cells, by the one kind that they give. `break_kind` is for what opens nothing, and
/// -1 for anything else: a kind that some lock needs only part of, or several kinds.
std::map<Kind, std::vector<Cell>> pickups_by_kind(const StateSpace& space) {
  const Task& task = space.task;
  const LevelData& level = task.data();
  std::map<Kind, std::vector<Cell>> cells;
  if (!task.uses_only(RelaxedGraph::understood & ~(feature::several_walkers | feature::clock)) ||
      level.has_touch_items) {
    return cells;
  }
  const Vec<std::int64_t> needs = least_needs(space);
  Vec<std::int64_t> supply(task.held.begin(), task.held.end(), space.budget);
  std::vector<Point> places = task.collect_loot ? level.loot : std::vector<Point>();
  for (const Item& item : level.items) {
    supply[item.kind] += item.count;
    places.push_back(item.at);
  }
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  constexpr Features others =
      ~(features_passive(Passive::always) | feature::items | feature_of(Role::block));
  for (const Point at : places) {
    const auto items = things_at(level.items, at);
    const auto is_harmful = [&](const Item& item) { return needs[item.kind] == 0; };
    if (space.sites.site(at).has(others) || (!task.goals.empty() && task.is_goal_cell(at)) ||
        std::ranges::any_of(items, is_harmful)) {
      continue;
    }
    const bool has_loot = task.collect_loot && !things_at(level.loot, at).empty();
    Kind kind = items.size() + (has_loot ? 1 : 0) > 1 ? -1 : break_kind;
    if (kind == break_kind && !items.empty() && needs[items[0].kind] != INT64_MAX) {
      kind = items[0].kind;
      if (level.kinds[kind].spent || needs[kind] < supply[kind]) kind = -1;
    }
    cells[kind].push_back(space.sites.cell(at));
  }
  return cells;
}

}  // namespace

Vec<Cell> harmless_pickups(const StateSpace& space) {
  Vec<Cell> all(space.budget);
  for (const auto& [kind, cells] : pickups_by_kind(space))
    all.insert(all.end(), cells.begin(), cells.end());
  return all;
}

Vec<Cell> interchangeable_pickups(const StateSpace& space) {
  // A search for each one that is left behind pays only where they have more subsets than that.
  std::size_t most = 3;
  Vec<Cell> largest(space.budget);
  for (const auto& [kind, cells] : pickups_by_kind(space)) {
    if (kind < 0 || cells.size() <= most) continue;
    largest.assign(cells.begin(), cells.end());
    most = cells.size();
  }
  return largest;
}

}  // namespace keyway::detail::general
