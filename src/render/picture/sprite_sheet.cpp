#include "render/picture/sprite_sheet.hpp"

#include <algorithm>
#include <utility>

#include "base/concat.hpp"
#include "keyway/names.hpp"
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
  const int characters = static_cast<int>(std::ranges::count_if(
      text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }));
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
  const Look& look = kind == break_kind        ? looks::hammer
                     : pickup == Pickup::touch ? looks::button
                                               : look_of(BaseRole::item);
  return add(of_kind(look, kind, count));
}

/// "R+2B"
std::string SpriteSheet::table_label(const std::vector<Amount>& table) const {
  std::string label;
  for (const Amount& amount : table) {
    label += concat(label.empty() ? "" : "+", amount.count > 1 ? concat(amount.count) : "",
                    kind_styles_[amount.kind].door);
  }
  return label;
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

}  // namespace keyway::render
