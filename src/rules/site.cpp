#include "rules/site.hpp"

#include <algorithm>

namespace keyway::detail {
namespace {

Features within_reach(const LevelData& level, Point cell) {
  const bool has_levers = (level.derived_features & feature_of(Role::lever)) != 0;
  if (!has_levers && !level.has_touch_items) return 0;
  Features features = 0;
  for (const Direction direction : directions) {
    const Point beside = neighbour(cell, direction);
    for (const Item& item : things_at(level.items, beside)) {
      if (item.pickup == Pickup::touch) features |= feature::items;
    }
    for (const Fixture& fixture : level.fixtures_at(beside)) {
      if (fixture.role == Role::lever) features |= feature_of(Role::lever);
    }
  }
  return features;
}

}  // namespace

Site site_at(const LevelData& level, Point cell) {
  Site site{.features = within_reach(level, cell)};
  if (!level.bounds().contains(cell)) return site;
  if (!level.planes.is_floor(cell)) {
    site.rock = !level.planes.is_wall(cell);
    if (!site.rock) site.features |= feature::walls;
  }
  if (!things_at(level.items, cell).empty() || !things_at(level.loot, cell).empty()) {
    site.features |= feature::items;
  }
  for (const Door& door : things_at(level.doors, cell)) {
    site.features |= feature::doors;
    site.door = &door;
    if (const auto lock = level.locks.find(cell); lock != level.locks.end()) {
      site.lock = &lock->second;
    }
  }
  for (const OneWay& one_way : things_at(level.one_ways, cell)) {
    site.features |= feature::one_ways;
    site.one_way = one_way.direction;
  }
  site.links = things_at(level.links, cell);
  for (const Link& link : site.links) {
    site.features |= feature::links | (link.forced ? feature::forced_links : 0);
  }
  site.fixtures = level.fixtures_at(cell);
  for (const Fixture& fixture : site.fixtures) site.features |= feature_of(fixture.role);
  site.rules = level.rules_at(cell);
  site.state = level.first_state(cell);
  for (const int rule : site.rules)
    site.features |= level.program->cells[rule].acts() ? feature::cell_rules : 0;
  return site;
}

}  // namespace keyway::detail
