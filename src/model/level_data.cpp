#include "model/level_data.hpp"

#include <memory>
#include <tuple>
#include <utility>

namespace keyway::detail {
namespace {

template <class Thing>
void sort_by_cell(std::vector<Thing>& things) {
  const auto earlier = [](const Thing& a, const Thing& b) { return cell_of(a) < cell_of(b); };
  if (!std::is_sorted(things.begin(), things.end(), earlier)) {
    std::stable_sort(things.begin(), things.end(), earlier);
  }
}

template <class Thing>
void keep_last_in_each_cell(std::vector<Thing>& things) {
  sort_by_cell(things);
  const auto same_cell = [](const Thing& a, const Thing& b) { return cell_of(a) == cell_of(b); };
  things.erase(things.begin(), std::unique(things.rbegin(), things.rend(), same_cell).base());
}

void renumber_doors(LevelData& level) {
  std::vector<int> new_ids(static_cast<std::size_t>(level.door_count), -1);
  level.door_count = 0;
  for (Door& door : level.doors) {
    int& id = new_ids[static_cast<std::size_t>(door.id)];
    if (id < 0) id = level.door_count++;
    door.id = id;
  }
}

}  // namespace

Features LevelData::features() const {
  const auto when = [](bool used, Features feature) { return used ? feature : 0; };
  return derived_features | feature::walls | when(!items.empty(), feature::items) |
         when(!loot.empty(), feature::loot) | when(!doors.empty(), feature::doors) |
         when(!locks.empty(), feature::locks) | when(!one_ways.empty(), feature::one_ways) |
         when(!links.empty(), feature::links) | when(costs != nullptr, feature::costs) |
         when(diagonals != Diagonals::never, feature::diagonals) |
         when(!jumps.empty(), feature::jumps);
}

int LevelData::first_state(Point cell) const {
  for (const int rule : rules_at(cell)) {
    if (const std::optional<int> state = program->source.cells[rule].state) return *state;
  }
  return 0;
}

std::vector<Point> cells_with(const LevelData& level, Role role) {
  std::vector<Point> cells;
  if ((level.derived_features & feature_of(role)) == 0) return cells;
  for_each_fixture(level, [&](Point cell, const Fixture& fixture) {
    if (fixture.role == role && (cells.empty() || cells.back() != cell)) cells.push_back(cell);
  });
  return cells;
}

Level LevelAccess::adopt(LevelData&& data) {
  return Level(std::make_shared<const LevelData>(std::move(data)));
}

void put_in_order(LevelData& level) {
  if (level.costs && level.costs->unusual() == 0) level.costs.reset();
  if (level.fixtures && level.fixtures->is_all_usual()) level.fixtures.reset();
  level.derived_features = 0;
  for_each_fixture_in_use(
      level, [&](const Fixture& one, auto) { level.derived_features |= feature_of(one.role); });
  for (const FlagInfo& flag : level.flags) {
    if (!flag.cycle.empty()) level.derived_features |= feature::clock;
  }
  if (level.rules && level.rules->is_all_usual()) level.rules.reset();
  if (const Program* program = level.program.get()) {
    level.derived_features |= feature::custom | (level.rules ? feature::cell_rules : 0) |
                              (program->moves.empty() ? 0 : feature::own_moves) |
                              (program->has_turns ? feature::turns : 0) |
                              (program->sets_blocks ? feature_of(Role::block) : 0);
  }
  level.blocks = cells_with(level, Role::block);
  level.targets = cells_with(level, Role::target);
  level.plates.assign(level.flags.size(), {});
  for (const Point cell : cells_with(level, Role::plate)) {
    for (const Fixture& fixture : level.fixtures_at(cell)) {
      if (fixture.role == Role::plate) level.plates[fixture.flag].push_back(cell);
    }
  }
  put_things_in_order(level);
}

void put_things_in_order(LevelData& level) {
  sort_by_cell(level.items);
  keep_last_in_each_cell(level.doors);
  keep_last_in_each_cell(level.loot);
  keep_last_in_each_cell(level.starts);
  keep_last_in_each_cell(level.exits);
  keep_last_in_each_cell(level.one_ways);

  const auto ends = [](const Link& link) { return std::tie(link.from, link.to); };
  // Of two links with the same ends, a forced one is kept.
  std::ranges::sort(level.links, {},
                    [](const Link& link) { return std::tuple(link.from, link.to, !link.forced); });
  const auto same = [&](const Link& a, const Link& b) { return ends(a) == ends(b); };
  level.links.erase(std::unique(level.links.begin(), level.links.end(), same), level.links.end());

  std::erase_if(level.doors, [&](const Door& door) { return !level.planes.is_floor(door.at); });
  renumber_doors(level);
  std::erase_if(level.locks,
                [&](const auto& lock) { return things_at(level.doors, lock.first).empty(); });

  if (std::ranges::any_of(level.links, &Link::forced)) {
    level.derived_features |= feature::forced_links;
  }
  level.has_touch_items =
      std::ranges::find(level.items, Pickup::touch, &Item::pickup) != level.items.end();
}

}  // namespace keyway::detail
