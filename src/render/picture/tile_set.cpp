#include "render/picture/tile_set.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "render/picture/encodings.hpp"

namespace keyway::render {
namespace {

std::uint32_t role_bit(Role role) { return 1U << static_cast<unsigned>(role); }

double two_digits_of(double cost) {
  if (cost <= 0) return 0;
  const double power = std::floor(std::log10(cost)) - 1;
  const double unit = std::pow(10, std::abs(power));
  return power < 0 ? std::round(cost * unit) / unit : std::round(cost / unit) * unit;
}

/// `over` laid on `under` with this opacity.
std::string blend(std::string_view under, std::string_view over, double opacity) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string colour = "#";
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const auto value = static_cast<std::size_t>(rgb_bytes(under)[channel] * (1 - opacity) +
                                                rgb_bytes(over)[channel] * opacity);
    colour += {hex[value / 16], hex[value % 16]};
  }
  return colour;
}

}  // namespace

TileSet::TileSet(const Level& level, const Report& report, Rect bounds, SpriteSheet& sprites)
    : level_(level), report_(report), sprites_(sprites) {
  for (const RoleRow& row : role_table) {
    const std::optional<Role> role = row.role.fixture();
    if (role && row.height == 0 && !level.cells_with(*role).empty())
      ground_roles_ |= role_bit(*role);
  }
  if (level.has_costs()) find_costs();
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
      last_round_ = std::max(last_round_, at({x, y}).round);
    }
  }
  first_count_ = tiles_.size();
}

void TileSet::find_costs() {
  constexpr std::size_t most_exact = 200;
  const Rect bounds = level_.bounds();
  std::set<double> costs;
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
      if (level_.terrain({x, y}) != Terrain::rock) costs.insert(shown_cost({x, y}));
    }
    if (costs.size() > most_exact && !std::exchange(costs_are_rounded_, true)) {
      costs.clear();
      y = bounds.y - 1;
    }
  }
  costs.erase(1);
  costs_.assign(costs.begin(), costs.end());
}

double TileSet::shown_cost(Point cell) const {
  return costs_are_rounded_ ? two_digits_of(level_.cost(cell)) : level_.cost(cell);
}

TileSet::Cell TileSet::at(Point cell, Wear wear) {
  const Ground ground(level_, &report_.rounds, cell);
  const unsigned base = ground.out_of_reach ? 3 : static_cast<unsigned>(ground.terrain);
  const double cost = costs_.empty() || ground.terrain == Terrain::rock ? 1 : shown_cost(cell);
  std::uint32_t roles = 0;
  Direction direction = Direction::north;
  if (ground_roles_ != 0) {
    for (const Fixture& fixture : level_.fixtures(cell)) {
      roles |= role_bit(fixture.role) & ground_roles_;
      direction = std::max(direction, fixture.direction);
    }
  }
  const bool is_bare = roles == 0 && cost == 1 && wear == Wear::none;
  if (is_bare && bare_ids_[base]) return {*bare_ids_[base], ground.round};
  const auto [entry, is_new] =
      ids_.try_emplace({base, wear, roles, direction, cost}, tiles_.size());
  if (is_new) {
    tiles_.push_back(make_tile(cell, ground, wear));
    if (cost != 1) add_cost(tiles_.back(), cost);
  }
  if (is_bare) bare_ids_[base] = entry->second;
  return {entry->second, ground.round};
}

Tile TileSet::make_tile(Point cell, const Ground& ground, Wear wear) {
  Tile tile{.has_round = ground.terrain == Terrain::floor && !ground.out_of_reach};
  const auto cover = [&](SpriteId sprite, std::string_view from_afar) {
    tile.sprites.push_back(sprite);
    tile.colours = {std::string(from_afar)};
  };
  bool is_hatched = ground.out_of_reach;
  for (const Fixture& fixture : level_.fixtures(cell)) {
    const RoleRow& row = info_of(fixture.role);
    if (row.height > 0) continue;
    cover(sprites_.fixture(fixture, wear == Wear::used), row.look.colour);
    if (row.is_shunned) is_hatched = false;
  }
  if (ground.terrain == Terrain::rock) {
    cover(sprites_.plain(look_of(BaseRole::rock), Topic::ground), colours::distant_rock);
  } else if (ground.terrain == Terrain::wall && wear == Wear::none) {
    cover(sprites_.plain(look_of(BaseRole::wall), Topic::ground), colours::distant_wall);
  } else if (ground.terrain == Terrain::wall && tile.sprites.empty()) {
    cover(sprites_.plain(looks::broken_wall, Topic::ground), looks::broken_wall.colour);
  }
  if (!is_hatched) return tile;

  const std::string_view name = report_.partial ? "undecided" : looks::unreached.name;
  const bool is_bare = tile.sprites.empty();
  const std::string under = is_bare ? std::string(colours::unreached) : tile.colours.front();
  tile.sprites.push_back(
      sprites_.plain(is_bare ? looks::unreached : looks::unreached_lines, Topic::ground, name));
  tile.colours = {std::string(colours::hatch), under, under};
  return tile;
}

/// The cost is written in the cell's corner, and the dearer the cell, the darker it is.
void TileSet::add_cost(Tile& tile, double cost) {
  constexpr double shades = 8;  // Few enough for an indexed image.
  constexpr std::size_t most_in_legend = 5;
  const double share = cost < 1 ? (1 - cost) / 2 : std::log(cost) / std::log(costs_.back());
  const double depth = cost < 1 ? share : share * std::min(1.0, 0.3 + std::log(costs_.back()) / 3);
  const std::string digits = detail::spell_number(cost);
  const int length = static_cast<int>(digits.size());
  const int size = std::min(44, 130 / length);
  const std::string name = detail::concat(costs_are_rounded_ ? "cost about " : "cost ", digits);
  const bool in_legend =
      costs_.size() <= most_in_legend || cost == costs_.front() || cost == costs_.back();
  const Sprite sprite{.glyph = &looks::tint.glyph,
                      .name = name,
                      .colour = cost < 1 ? colours::cheap : colours::costly,
                      .opacity = 0.06 + 0.44 * std::ceil(depth * shades) / shades,
                      .captions = {{digits, {length * size / 3 - 45, -28}, size}},
                      .legend = in_legend ? name : "",
                      .topic = Topic::costs,
                      .rank = cost};
  if (tile.sprites.empty())
    tile.colours = {blend(colours::tints[0], sprite.colour, sprite.opacity)};
  tile.sprites.push_back(sprites_.add(sprite));
}

}  // namespace keyway::render
