#include "repair/edits.hpp"

#include <set>
#include <string>
#include <utility>

#include "keyway/error.hpp"
#include "keyway/level_builder.hpp"

namespace keyway {
namespace repairing {
namespace {

using What = Edit::What;

bool is_removable(Role role) {
  return role != Role::lever && role != Role::plate && role != Role::target;
}

std::vector<Point> cells_of_door(const Level& level, int id) {
  std::vector<Point> cells;
  for (const Door& door : level.doors()) {
    if (door.id == id) cells.push_back(door.at);
  }
  return cells;
}

const std::string& kind_name(const Level& level, Kind kind) {
  if (kind < 0 || kind >= std::ssize(level.kinds())) {
    throw InputError("there is no kind " + std::to_string(kind) + "; see Level::find_kind");
  }
  return level.kinds()[static_cast<std::size_t>(kind)].name;
}

/// Puts back all that `clear` took from a cell, except what `edit` removes.
void restore(LevelBuilder& builder, const Level& level, Point cell, const Edit& edit) {
  if (std::ranges::binary_search(level.starts(), cell)) builder.add_start(cell);
  if (std::ranges::binary_search(level.exits(), cell)) builder.add_exit(cell);
  if (std::ranges::binary_search(level.loot(), cell)) builder.add_loot(cell);
  for (const Item& item : in_cell(level.items(), cell)) {
    builder.add_item(cell, kind_name(level, item.kind), item.count, item.pickup);
  }
  for (const Door& door : in_cell(level.doors(), cell)) {
    if (edit.what == What::remove_door) continue;
    builder.add_locked_door(cells_of_door(level, door.id), level.lock(cell));
  }
  for (const OneWay& one_way : in_cell(level.one_ways(), cell)) {
    if (edit.what != What::remove_oneway) builder.add_one_way(cell, one_way.direction);
  }
  for (const Fixture& fixture : level.fixtures(cell)) {
    if (edit.what != What::remove || fixture.role != edit.role) builder.add_fixture(cell, fixture);
  }
  for (const int rule : level.rules_at(cell)) builder.add_rule(cell, rule);
  for (const Link& link : level.links()) {
    if (link.from != cell && link.to != cell) continue;
    if (!link.forced) {
      builder.add_link(link.from, link.to);
    } else if (edit.what != What::remove || edit.role || link.from != cell) {
      builder.add_forced_link(link.from, link.to);
    }
  }
}

Level with_edit(const Level& level, const Edit& edit) {
  LevelBuilder builder(level);
  if (edit.what == What::add_item) {
    return builder.add_item(edit.at, kind_name(level, edit.kind)).build();
  }
  if (edit.what == What::dig) return builder.set_terrain(edit.at, Terrain::floor).build();
  const std::span<const Door> door = in_cell(level.doors(), edit.at);
  const bool whole_door = edit.what == What::remove_door && !door.empty();
  for (const Point cell : whole_door ? cells_of_door(level, door[0].id) : std::vector{edit.at}) {
    restore(builder.clear(cell), level, cell, edit);
  }
  return builder.build();
}

}  // namespace

bool has_things(const Level& level, Point cell) {
  return !in_cell(level.items(), cell).empty() || !in_cell(level.doors(), cell).empty() ||
         !in_cell(level.one_ways(), cell).empty() ||
         std::ranges::binary_search(level.loot(), cell) ||
         std::ranges::binary_search(level.starts(), cell) ||
         std::ranges::binary_search(level.exits(), cell);
}

bool has_own_rules(const Level& level) {
  return !level.rules().is_empty() || std::ranges::any_of(level.kinds(), [](const ItemKind& kind) {
    return kind.max.has_value();
  });
}

bool has_role(const Level& level, Point cell, Role role) {
  const std::span<const Fixture> fixtures = level.fixtures(cell);
  return std::ranges::find(fixtures, role, &Fixture::role) != fixtures.end();
}

EditLister::EditLister(const Level& original, const RepairOptions& options) : only_(options.only) {
  std::set<Kind> needed;
  const auto add = [&](const Lock& lock) {
    for (const std::vector<Amount>& price : lock) {
      for (const Amount amount : price) needed.insert(amount.kind);
    }
  };
  for (const Door& door : original.doors()) add(original.lock(door.at));
  for (const Point cell : original.cells_with(Role::lever)) {
    for (const Fixture& fixture : original.fixtures(cell)) add(fixture.lock);
  }
  kinds_.assign(needed.begin(), needed.end());
}

std::vector<Edit> EditLister::list(const Level& level, std::span<const Point> cells) const {
  std::vector<Edit> edits;
  const auto add = [&](Edit edit) {
    if (only_.empty() || std::ranges::count(only_, edit.what) > 0) edits.push_back(std::move(edit));
  };
  const auto is_listed = [&](Point cell) { return std::ranges::binary_search(cells, cell); };

  std::set<Point> link_ends;
  for (const Link& link : level.links()) {
    link_ends.insert({link.from, link.to});
    if (link.forced && (is_listed(link.from) || is_listed(link.to))) add({What::remove, link.from});
  }
  for (const Point cell : level.cells_with(Role::block)) {
    add({.what = What::remove, .at = cell, .role = Role::block});
  }
  std::set<int> doors;
  for (const Point cell : cells) {
    for (const Door& door : in_cell(level.doors(), cell)) {
      if (!doors.insert(door.id).second) continue;
      add({What::remove_door, cells_of_door(level, door.id).front(), door.kind});
    }
    if (!in_cell(level.one_ways(), cell).empty()) add({What::remove_oneway, cell});
    std::set<Role> roles{};
    for (const Fixture& fixture : level.fixtures(cell)) {
      const Role role = fixture.role;
      if (!is_removable(role) || role == Role::block || !roles.insert(role).second) continue;
      add({.what = What::remove, .at = cell, .role = role});
    }
    if (has_things(level, cell) || !level.fixtures(cell).empty() || link_ends.contains(cell))
      continue;
    if (level.terrain(cell) != Terrain::floor) {
      add({What::dig, cell});
      continue;
    }
    for (const Kind kind : kinds_) add({What::add_item, cell, kind});
  }
  return edits;
}

}  // namespace repairing

Level edited(const Level& level, std::span<const Edit> edits) {
  Level result = level;
  for (const Edit& edit : edits) result = repairing::with_edit(result, edit);
  return result;
}

}  // namespace keyway
