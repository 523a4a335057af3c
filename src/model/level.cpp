#include "keyway/level.hpp"

#include <utility>

#include "model/level_data.hpp"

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
