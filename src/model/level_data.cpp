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

namespace keyway {
namespace {

/// Points at a constant without owning it, so that an empty level costs no allocation.
std::shared_ptr<const detail::LevelData> no_cells() {
  static const detail::LevelData empty;
  return {std::shared_ptr<void>(), &empty};
}

}  // namespace

Level::Level() : data_(no_cells()) {}
Level::Level(std::shared_ptr<const detail::LevelData> data) : data_(std::move(data)) {}

Rect Level::bounds() const { return data_->bounds(); }

Terrain Level::terrain(Point cell) const {
  if (!bounds().contains(cell)) return Terrain::rock;
  if (data_->planes.is_floor(cell)) return Terrain::floor;
  return data_->planes.is_wall(cell) ? Terrain::wall : Terrain::rock;
}

const CustomRules& Level::rules() const {
  static const CustomRules none;
  return data_->program ? data_->program->source : none;
}

std::span<const int> Level::rules_at(Point cell) const { return data_->rules_at(cell); }

std::span<const Item> Level::items() const { return data_->items; }
std::span<const Door> Level::doors() const { return data_->doors; }
std::span<const Point> Level::loot() const { return data_->loot; }
std::span<const Point> Level::starts() const { return data_->starts; }
std::span<const Point> Level::exits() const { return data_->exits; }
std::span<const OneWay> Level::one_ways() const { return data_->one_ways; }
std::span<const Link> Level::links() const { return data_->links; }
std::span<const ItemKind> Level::kinds() const { return data_->kinds; }
std::span<const Jump> Level::jumps() const { return data_->jumps; }
std::span<const FlagInfo> Level::flags() const { return data_->flags; }
std::span<const Fixture> Level::fixtures(Point cell) const { return data_->fixtures_at(cell); }
std::vector<Point> Level::cells_with(Role role) const { return detail::cells_with(*data_, role); }

Lock Level::lock(Point cell) const {
  const auto door = detail::things_at(data_->doors, cell);
  if (door.empty()) return {};
  const auto lock = data_->locks.find(cell);
  return lock != data_->locks.end() ? lock->second : Lock{{{door[0].kind, door[0].count}}};
}

double Level::cost(Point cell) const {
  return static_cast<double>(data_->cost(cell)) / detail::unit_cost;
}
bool Level::has_costs() const { return data_->costs != nullptr; }
Diagonals Level::diagonals() const { return data_->diagonals; }
double Level::diagonal_cost() const { return data_->diagonal_cost.factor(); }

std::span<const Doubt> Level::doubts() const { return data_->doubts; }

std::optional<Kind> Level::find_kind(std::string_view name) const {
  const auto found = std::ranges::find(data_->kinds, name, &ItemKind::name);
  if (found == data_->kinds.end()) return std::nullopt;
  return static_cast<Kind>(found - data_->kinds.begin());
}

}  // namespace keyway
