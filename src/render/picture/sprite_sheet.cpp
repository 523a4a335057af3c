#include "render/picture/sprite_sheet.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "base/points.hpp"
#include "base/spelling.hpp"
#include "keyway/names.hpp"
#include "keyway/play.hpp"
#include "model/text/text.hpp"
#include "render/picture/picture.hpp"
#include "render/report/report.hpp"

namespace keyway::render {
namespace {

using detail::concat;

Sprite sprite_of(const Look& look, Topic topic) {
  return {.glyph = &look.glyph,
          .name = std::string(look.name),
          .colour = look.colour,
          .legend = std::string(look.name),
          .topic = topic};
}

void add_label(Sprite& sprite, const std::string& label, std::string_view colour) {
  const int size = sprite.glyph->label_size;
  if (size == 0) return;
  sprite.captions.push_back(
      {label, sprite.glyph->label_at, label.size() > 1 ? size * 7 / 10 : size, colour});
}

/// Small text that ends at the cell's right edge.
void add_corner_text(Sprite& sprite, const std::string& text, int y) {
  const auto characters = static_cast<int>(detail::count_characters(text));
  const int size = std::min(34, 136 / characters);
  sprite.captions.push_back({text, {48 - characters * size / 3, y}, size, colours::ink, true});
}

std::string kind_group(Kind kind) { return concat("kind ", kind); }

void add_groups(Sprite& sprite, const Lock& lock) {
  for (const std::vector<Amount>& table : lock) {
    for (const Amount& amount : table) sprite.groups.push_back(kind_group(amount.kind));
  }
}

}  // namespace

SpriteSheet::SpriteSheet(const Level& level)
    : level_(level),
      kind_styles_(kind_styles(level)),
      flag_styles_(flag_styles(level)),
      kind_ranks_(kind_styles_.size()) {
  constexpr int most_letters = 6;
  int rank = 0;
  int letters = 0;
  for (const Kind kind : by_label(kind_styles_)) {
    kind_ranks_[kind] = rank++;
    letters += detail::is_letter_kind(level, kind) ? 1 : 0;
  }
  many_letters_ = letters > most_letters;
}

SpriteId SpriteSheet::add(Sprite sprite) {
  const auto [entry, is_new] =
      ids_.try_emplace({sprite.glyph, sprite.name, sprite.groups}, sprites_.size());
  if (is_new) sprites_.push_back(std::move(sprite));
  return entry->second;
}

SpriteId SpriteSheet::plain(const Look& look, Topic topic, std::string_view name) {
  Sprite sprite = sprite_of(look, topic);
  if (!name.empty()) sprite.name = sprite.legend = name;
  sprite.rank = &look == &look_of(BaseRole::start) ? -1 : 0;
  return add(std::move(sprite));
}

SpriteId SpriteSheet::own(const OwnLook& own, Topic topic) {
  Sprite sprite = sprite_of(*own.look, topic);
  sprite.name = sprite.legend = own.name;
  if (!own.letter.empty()) add_label(sprite, std::string(own.letter), colours::ink);
  return add(std::move(sprite));
}

SpriteId SpriteSheet::one_way(Direction direction) {
  Sprite sprite = sprite_of(look_of(BaseRole::oneway), Topic::things);
  sprite.name += concat(", ", name_of(direction));
  sprite.quarter_turns = static_cast<int>(direction);
  return add(std::move(sprite));
}

Sprite SpriteSheet::of_kind(const Look& look, Kind kind, int count) const {
  const KindStyle& style = kind_styles_[kind];
  const bool is_door = &look == &look_of(BaseRole::door);
  Sprite sprite = sprite_of(look, Topic::kinds);
  sprite.name = is_door ? door_text(level_, kind) : key_text(level_, kind);
  sprite.colour = style.hue.rgb;
  sprite.groups = {kind_group(kind)};
  sprite.rank = kind_ranks_[kind] + (is_door ? 0.5 : 0);
  add_label(sprite, is_door ? style.door : style.key, style.hue.ink);
  if (count > 1) {
    sprite.name += concat(is_door ? " (needs " : " (gives ", count, ')');
    add_corner_text(sprite, concat("×", count), 34);
  }
  if (kind == break_kind) return sprite;
  const bool spent = level_.kinds()[kind].spent;
  sprite.legend = many_letters_ && !spent && detail::is_letter_kind(level_, kind)
                      ? "a key opens the doors with its letter"
                      : key_title(level_, kind) + (spent ? " (spent)" : "");
  return sprite;
}

SpriteId SpriteSheet::item(Kind kind, int count, Pickup pickup) {
  const Look& look = kind == break_kind ? looks::hammer
                     : pickup == Pickup::touch || is_counter(level_, kind)
                         ? looks::button
                         : look_of(BaseRole::item);
  return add(of_kind(look, kind, count));
}

/// "R+2B"
std::string SpriteSheet::table_label(const std::vector<Amount>& table) const {
  return detail::joined(table, "+", [&](const Amount& amount) {
    return concat(amount.count > 1 ? concat(amount.count) : "", kind_styles_[amount.kind].door);
  });
}

/// A line for each of the first tables, in the colour of no one kind.
Sprite SpriteSheet::of_lock(const Lock& lock) const {
  constexpr int most_lines = 3;
  constexpr int longest_line = 7;
  Sprite sprite = sprite_of(look_of(BaseRole::door), Topic::locks);
  sprite.name = sprite.legend = "door that needs " + lock_text(level_, lock);
  const int lines = std::min(static_cast<int>(lock.size()), most_lines);
  const int height = std::min(76 / lines, 44);
  for (int line = 0; line < lines; ++line) {
    std::string text = (line > 0 ? "or " : "") + table_label(lock[line]);
    const bool is_cut = std::ssize(text) > longest_line ||
                        (line + 1 == most_lines && std::ssize(lock) > most_lines);
    text.resize(std::min<std::size_t>(text.size(), longest_line - (is_cut ? 1 : 0)));
    const int size = std::min(height - 4, 112 / static_cast<int>(text.size() + (is_cut ? 1 : 0)));
    sprite.captions.push_back(
        {is_cut ? text + "…" : text, {0, 5 + (2 * line + 1 - lines) * height / 2}, size});
  }
  add_groups(sprite, lock);
  return sprite;
}

SpriteId SpriteSheet::door(const Lock& lock) {
  if (lock.size() != 1 || lock[0].size() != 1) return add(of_lock(lock));
  return add(of_kind(look_of(BaseRole::door), lock[0][0].kind, lock[0][0].count));
}

std::string SpriteSheet::flag_name(Flag flag) const {
  const std::string name = detail::flag_text(level_, flag);
  return name.empty() ? "flag " + flag_style(flag).door : name;
}

void SpriteSheet::add_flag(Sprite& sprite, const Fixture& fixture) const {
  const RoleRow& row = info_of(fixture.role);
  const KindStyle& style = flag_style(fixture.flag);
  const std::string flag = flag_name(fixture.flag);
  std::string does = concat("holds ", flag, " on");
  if (row.has_key("open")) {
    does = concat("open while ", flag, " is ", fixture.open ? "on" : "off");
    if (!fixture.open) add_corner_text(sprite, "off", 34);
  } else if (row.has_key("action") && fixture.action == FlagAction::toggle) {
    does = "toggles " + flag;
  } else if (row.has_key("action")) {
    does = concat("turns ", flag, ' ', name_of(fixture.action));
    add_corner_text(sprite, std::string(name_of(fixture.action)), -34);
  }
  sprite.groups = {concat("flag ", fixture.flag)};
  if (!fixture.lock.empty()) {
    does += ", first needs " + lock_text(level_, fixture.lock);
    const bool is_short = fixture.lock.size() == 1 && fixture.lock[0].size() == 1;
    add_corner_text(sprite, is_short ? kind_styles_[fixture.lock[0][0].kind].key : "…", -6);
    add_groups(sprite, fixture.lock);
  }
  sprite.name += concat(" (", does, ')');
  sprite.legend = concat(row.look.name, ": ", does);
  sprite.colour = style.hue.rgb;
  sprite.topic = Topic::flags;
  sprite.rank = fixture.flag;
  add_label(sprite, style.door, style.hue.ink);
}

SpriteId SpriteSheet::fixture(const Fixture& fixture, bool changed) {
  const RoleRow& row = info_of(fixture.role);
  Sprite sprite = sprite_of(row.look, row.height > 0 ? Topic::things : Topic::ground);
  if (changed && !row.changed_name.empty()) {
    sprite.glyph = &row.changed_glyph;
    sprite.name = sprite.legend = row.changed_name;
  }
  if (row.has_key("direction")) {
    sprite.name += concat(", ", name_of(fixture.direction));
    sprite.quarter_turns = static_cast<int>(fixture.direction);
  }
  if (flag_roles.has(row.role)) add_flag(sprite, fixture);
  return add(std::move(sprite));
}

SpriteId SpriteSheet::walker(int walker, bool several) {
  Sprite sprite =
      sprite_of(several ? looks::numbered_start : look_of(BaseRole::start), Topic::ends);
  sprite.name = several ? concat("walker ", walker) : "walker";
  sprite.legend = several ? "a walker's start" : "";
  sprite.colour = colours::of_walker(walker);
  add_label(sprite, concat(walker), colours::paper);
  return add(std::move(sprite));
}

SpriteId SpriteSheet::faded(SpriteId sprite, std::string_view what) {
  Sprite copy = sprites_[sprite];
  copy.name += concat(" (", what, ')');
  copy.opacity = 0.22;
  copy.legend.clear();
  for (Caption& caption : copy.captions) caption.colour = colours::wall;
  return add(std::move(copy));
}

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
  std::string colour = "#";
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const auto value = static_cast<char32_t>(rgb_bytes(under)[channel] * (1 - opacity) +
                                             rgb_bytes(over)[channel] * opacity);
    colour += detail::lower_case(detail::hexadecimal(value, 2));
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
  if (report.layers) {
    const Sprite gap{
        .glyph = &looks::tint.glyph, .name = "between the layers", .colour = colours::backdrop};
    tiles_.push_back({{sprites.add(gap)}, {std::string(colours::backdrop)}});
  }
  detail::for_each_cell(bounds,
                        [&](Point cell) { last_round_ = std::max(last_round_, at(cell).round); });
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

TileSet::Cell TileSet::at(Point cell, Wear wear, std::optional<int> state) {
  if (report_.layers) {
    const std::optional<Point> source = report_.layers->source(cell);
    if (!source) return {0, 0};
    cell = *source;
  }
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
  const std::span<const int> rules = has_rules_ ? level_.rules_at(cell) : std::span<const int>();
  const int now = state ? *state : rules.empty() ? 0 : cell_state(level_, {}, cell);
  const bool is_bare = roles == 0 && cost == 1 && wear == Wear::none && rules.empty() && now == 0;
  if (is_bare && bare_ids_[base]) return {*bare_ids_[base], ground.round};
  const auto [entry, is_new] = ids_.try_emplace(
      {base, wear, roles, direction, cost, {rules.begin(), rules.end()}, now}, tiles_.size());
  if (is_new) {
    tiles_.push_back(make_tile(cell, ground, wear, now));
    if (cost != 1) add_cost(tiles_.back(), cost);
  }
  if (is_bare) bare_ids_[base] = entry->second;
  return {entry->second, ground.round};
}

Tile TileSet::make_tile(Point cell, const Ground& ground, Wear wear, int state) {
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
  if (const OwnLook own(level_, cell, state); own.look != nullptr) {
    cover(sprites_.own(own, Topic::ground), own.look->colour);
    is_hatched = is_hatched && own.look->glyph.layers[0].path != looks::square;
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

/// The cost is written in the cell's corner, and the costlier the cell, the darker it is.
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
