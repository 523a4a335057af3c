#include "render/picture/drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "keyway/play.hpp"

namespace keyway::render {

std::span<const Point> starts_of(const Play& play) {
  const int last = play.walkers.empty() ? 0 : std::ranges::max(play.walkers);
  return std::span(play.path).first(play.path.empty() ? 0 : static_cast<std::size_t>(last) + 1);
}

std::vector<Step> steps_of(const Play& play) {
  const std::span<const Point> starts = starts_of(play);
  std::vector<Point> at(starts.begin(), starts.end());
  std::vector<Step> steps;
  steps.reserve(play.path.size());
  for (std::size_t index = starts.size(); index < play.path.size(); ++index) {
    const int walker = play.walkers.empty() ? 0 : play.walkers[index];
    const Point to = play.path[index];
    const bool is_far = std::abs(to.x - at[walker].x) > 1 || std::abs(to.y - at[walker].y) > 1;
    steps.push_back({at[walker], to, walker, is_far});
    at[walker] = play.path[index];
  }
  for (const Event& event : play.events) {
    if (play.is_leap(event)) steps.at(play.steps_at(event.step) - 1).is_leap = true;
  }
  return steps;
}

std::set<Point> block_ends(const Play& play) {
  std::set<Point> ends;
  for (const Event& event : play.events) {
    if (event.what == Event::What::push || event.what == Event::What::fill) ends.erase(event.at);
    if (event.what == Event::What::push) ends.insert(event.to);
    if (event.what == Event::What::set_block && event.on) ends.insert(event.at);
    if (event.what == Event::What::set_block && !event.on) ends.erase(event.at);
  }
  return ends;
}

std::map<Point, int> last_states(const Play& play) {
  std::map<Point, int> states;
  for (const Event& event : play.events) {
    if (event.what == Event::What::set_state) states[event.at] = event.count;
  }
  return states;
}

namespace {

/// Making a sprite takes far longer than finding one, and a level may have millions of pieces.
template <class Key, class Make>
SpriteId remembered(std::map<Key, SpriteId>& known, const Key& key, Make make) {
  const auto found = known.find(key);
  return found != known.end() ? found->second : known.emplace(key, make()).first->second;
}

std::vector<bool> first_flags(const LoadedLevel& loaded) {
  if (loaded.level.flags().empty()) return {};
  const std::optional<State> state = begin_play(loaded.level, loaded.query);
  std::vector<bool> flags = state ? state->flags : std::vector<bool>();
  for (const FlagInfo& flag : loaded.level.flags().subspan(flags.size())) flags.push_back(flag.on);
  return flags;
}

void add_wires(Drawing& drawing, const std::map<Flag, std::array<std::vector<Point>, 2>>& ends) {
  constexpr std::size_t most_wires = 16;
  std::size_t count = 0;
  for (const auto& [flag, cells] : ends) count += cells[0].size() * cells[1].size();
  if (count > most_wires) return;
  for (const auto& [flag, cells] : ends) {
    for (const Point from : cells[0]) {
      for (const Point to : cells[1]) {
        drawing.wires.push_back({from, to, drawing.sprites.flag_style(flag).hue.rgb});
      }
    }
  }
}

void add_fixtures(Drawing& drawing, const Level& level) {
  std::map<Flag, std::array<std::vector<Point>, 2>> wire_ends;
  for (const auto& piece : standing_fixtures(level)) {
    const Point cell = piece.first;
    const Fixture& fixture = *piece.second;
    const bool has_flag = flag_roles.has(fixture.role);
    const bool changed = has_flag && drawing.flags[fixture.flag] == fixture.open;
    if (has_flag) wire_ends[fixture.flag][!drives_flag(fixture.role)].push_back(cell);
    if (fixture.role == Role::block) drawing.blocks[cell] = drawing.pieces.size();
    const auto make = [&] { return drawing.sprites.fixture(fixture, changed); };
    drawing.pieces.push_back({cell, remembered(drawing.fixture_sprites, fixture, make)});
  }
  add_wires(drawing, wire_ends);
}

void add_ways(Drawing& drawing, const Level& level) {
  SpriteSheet& sprites = drawing.sprites;
  std::map<Direction, SpriteId> arrows;
  for (const OneWay& way : level.one_ways()) {
    drawing.pieces.push_back({way.at, remembered(arrows, way.direction,
                                                 [&] { return sprites.one_way(way.direction); })});
  }
  std::map<Point, bool> link_ends;
  for (const Link& link : level.links()) {
    link_ends[link.from] |= link.forced;
    link_ends.try_emplace(link.to, false);
  }
  for (const auto& [cell, forced] : link_ends) {
    drawing.pieces.push_back(
        {cell,
         sprites.plain(forced ? looks::forced_link : look_of(BaseRole::link), Topic::things)});
  }
}

void add_things(Drawing& drawing, const Level& level) {
  SpriteSheet& sprites = drawing.sprites;
  std::vector<Piece>& pieces = drawing.pieces;
  drawing.first_door = pieces.size();
  std::map<Lock, SpriteId> doors;
  for (const Door& door : level.doors()) {
    const Lock lock = level.lock(door.at);
    pieces.push_back({door.at, remembered(doors, lock, [&] { return sprites.door(lock); })});
  }
  drawing.first_loot = pieces.size();
  const SpriteId loot =
      level.loot().empty() ? 0 : sprites.plain(look_of(BaseRole::loot), Topic::things);
  for (const Point cell : level.loot()) pieces.push_back({cell, loot});
  drawing.first_item = pieces.size();
  std::map<std::tuple<Kind, int, Pickup>, SpriteId> items;
  for (const Item& item : level.items()) {
    pieces.push_back({item.at, remembered(items, {item.kind, item.count, item.pickup}, [&] {
                        return sprites.item(item.kind, item.count, item.pickup);
                      })});
  }
}

/// The blocks that plays make, and the figures.
void add_own_pieces(Drawing& drawing, const LoadedLevel& loaded, const Report& report) {
  const Point corner{drawing.stage.bounds.x, drawing.stage.bounds.y};
  drawing.first_spare = drawing.pieces.size();
  for (const Play& play : report.plays) {
    auto needed = static_cast<std::ptrdiff_t>(drawing.first_spare);
    for (const Event& event : play.events) {
      if (event.what != Event::What::set_block) continue;
      needed += event.on ? 1 : -1;
      if (needed > std::ssize(drawing.pieces))
        drawing.pieces.push_back({corner, drawing.sprites.fixture({Role::block}, false), true});
    }
  }
  drawing.first_figure = drawing.pieces.size();
  const std::vector<Figure>& figures = loaded.level.rules().figures;
  const Figures cells = first_figures(loaded);
  for (std::size_t index = 0; index < figures.size(); ++index) {
    drawing.pieces.push_back({cells[index].value_or(corner),
                              drawing.sprites.own(OwnLook(figures[index]), Topic::things),
                              !cells[index]});
  }
}

/// The number in each cell of each layer, sorted into waves. Rounds are searched one after another.
void add_distances(Drawing& drawing, const Layers& layers) {
  std::vector<std::pair<double, Distance>> found;
  double delay = 0;
  double last = 0;
  for (std::size_t layer = 0; layer < layers.all.size(); ++layer) {
    detail::for_each_cell(layers.bounds, [&](Point cell) {
      const double distance = layers.all[layer].distances[detail::index_in(layers.bounds, cell)];
      if (distance < 0) return;
      const std::string text = distance_text(distance);
      const int size = std::min(42, 130 / static_cast<int>(text.size()));
      Sprite sprite{.glyph = &looks::nothing.glyph,
                    .name = "distance " + text,
                    .captions = {{text,
                                  {46 - static_cast<int>(text.size()) * size / 3, 27},
                                  size,
                                  colours::route,
                                  true}}};
      if (layer == 0 && drawing.stage.starts == std::vector{cell})
        sprite = {.glyph = sprite.glyph, .name = "the start"};  // It would cover its 0.
      drawing.pieces.push_back({layers.place(layer, cell), drawing.sprites.add(sprite)});
      sprite.glyph = &looks::tint.glyph;
      sprite.colour = colours::newest_wave;
      sprite.opacity = 0.45;
      found.push_back({delay + distance, {drawing.pieces.size() - 1, drawing.sprites.add(sprite)}});
      last = std::max(last, delay + distance);
    });
    if (layers.are_rounds) delay = last + 1;
  }
  std::vector<Point>& path = drawing.crossing.path;
  if (path.empty())
    path.assign(static_cast<std::size_t>(std::min(last, 1000.0)) + 1,
                drawing.pieces[found.front().second.piece].at);
  drawing.waves.resize(path.size());
  for (const auto& [time, distance] : found) {
    const double step = last == 0 ? 0 : time * static_cast<double>(path.size() - 1) / last;
    drawing.waves[static_cast<std::size_t>(std::ceil(step - 1e-6))].push_back(distance);
  }
}

/// Copies the pieces so far to each layer.
void spread_over(Drawing& drawing, const Layers& layers, const Play& route) {
  const std::vector<Piece> pieces = drawing.pieces;
  drawing.outlines.clear();
  drawing.areas.clear();
  for (std::size_t layer = 0; layer < layers.all.size(); ++layer) {
    const Point first{layers.bounds.x, layers.bounds.y};
    const auto [x, y] = layers.place(layer, first);
    const std::string& name = layers.all[layer].name;
    drawing.outlines.push_back({name, {x, y - 1, layers.pitch.x - 1, layers.pitch.y}});
    drawing.areas.push_back({name, {x, y, layers.bounds.width, layers.bounds.height}, {}, first});
    for (const Piece& piece : std::span(pieces).first(layer == 0 ? 0 : pieces.size()))
      drawing.pieces.push_back({layers.place(layer, piece.at), piece.sprite, piece.is_hidden});
  }
  drawing.crossing.choices = route.choices;
  for (std::size_t index = 0; index < route.path.size(); ++index)
    drawing.crossing.path.push_back(layers.place(layers.of_route[index], route.path[index]));
  add_distances(drawing, layers);
  drawing.first_end = drawing.pieces.size();
  drawing.sprites.add({.glyph = &looks::nothing.glyph,
                       .captions = {{"7", {}, 80, colours::route}},
                       .legend = std::string(layers.meaning),
                       .topic = Topic::route});
  if (!std::ranges::all_of(layers.of_route, [](std::size_t layer) { return layer == 0; }))
    drawing.sprites.plain(looks::leap, Topic::route, "to another layer");
}

void add_ends(Drawing& drawing, const LoadedLevel& loaded, const Report& report) {
  const auto add = [&](std::span<const Point> cells, const Look& look) {
    if (cells.empty()) return;
    const SpriteId sprite = drawing.sprites.plain(look, Topic::ends);
    for (const Point cell : cells) drawing.pieces.push_back({cell, sprite});
  };
  const Play* const play = report.plays.empty() ? nullptr : &report.plays.front();
  std::vector<Point> goals = drawing.stage.goals;
  const bool ends_at_a_pick_up =
      loaded.level.exits().empty() && goals.empty() && loaded.query.collect != Collect::none;
  if (ends_at_a_pick_up && play != nullptr && !play->fatal) goals.push_back(play->path.back());

  drawing.first_end = drawing.pieces.size();
  add(loaded.level.exits(), look_of(BaseRole::exit));
  add(goals, looks::goal);
  if (report.layers) spread_over(drawing, *report.layers, report.first_play());
  const std::span<const Point> starts = play != nullptr ? starts_of(*play) : drawing.stage.starts;
  if (!loaded.query.all_starts || starts.size() < 2) return add(starts, look_of(BaseRole::start));
  for (int walker = 0; walker < std::ssize(starts); ++walker) {
    drawing.pieces.push_back({starts[walker], drawing.sprites.walker(walker, true)});
  }
}

/// On a small map, each cell has the character of a judge's input in its corner, unless it shows
/// it.
void add_symbols(Drawing& drawing, const Level& level, const Symbols& symbols, bool is_faint) {
  constexpr std::size_t most = 256;
  for (int index = 0; symbols.cells.size() <= most && index < std::ssize(symbols.cells); ++index) {
    const Point cell{index % level.bounds().width, index / level.bounds().width};
    const std::string symbol(1, symbols.cells[index]);
    if (level.cost(cell) != 1) continue;
    const Caption caption{
        symbol, {-33, -31}, 28, is_faint ? colours::faint_ink : colours::ink, true};
    drawing.pieces.push_back({cell, drawing.sprites.add({.glyph = &looks::nothing.glyph,
                                                         .name = '`' + symbol + "` in the input",
                                                         .captions = {caption}})});
  }
}

}  // namespace

Drawing::Drawing(const Subject& subject, const Report& report)
    : stage(subject.loaded.level, subject.loaded.query, {}),
      sprites(subject.loaded.level),
      tiles(subject.loaded.level, report, report.layers ? report.layers->spread() : stage.bounds,
            sprites),
      flags(first_flags(subject.loaded)),
      areas(subject.loaded.areas) {
  const Level& level = subject.loaded.level;
  if (subject.loaded.areas.size() > 1) outlines = subject.loaded.areas;
  if (level.bounds() != stage.bounds) outlines.push_back({"", level.bounds()});
  if (subject.judge) add_symbols(*this, level, subject.judge->symbols, report.layers.has_value());
  add_ways(*this, level);
  add_fixtures(*this, level);
  add_things(*this, level);
  add_own_pieces(*this, subject.loaded, report);
  add_ends(*this, subject.loaded, report);
  if (report.layers) stage.bounds = report.layers->spread();
}

std::string_view verdict_colour(const Report& report) {
  if (report.verdict == Report::Verdict::no) return colours::error;
  const bool is_clean = report.verdict == Report::Verdict::yes && report.notes.empty();
  return is_clean ? colours::good : colours::warning;
}

std::string_view tone_colour(Note::Tone tone) {
  if (tone == Note::Tone::repair) return colours::good;
  return tone == Note::Tone::warning ? colours::warning : colours::error;
}

std::string note_tag(const Report& report, std::size_t note) {
  return detail::concat("EWXR"[static_cast<std::size_t>(report.notes[note].tone)], note + 1);
}

namespace {

void add_route_sprites(Drawing& drawing, const Report& report) {
  SpriteSheet& sprites = drawing.sprites;
  if (report.plays.empty()) return;
  const Play& play = report.plays.front();
  sprites.plain(looks::route, Topic::route,
                play.fatal ? "losing play"
                : report.notes.empty() || report.notes.front().play != 0U
                    ? ""
                    : "the play that shows it");
  if (play.fatal) sprites.plain(looks::fatal_step, Topic::route);
  if (std::ranges::any_of(play.events, [&](const Event& event) { return play.is_leap(event); }))
    sprites.plain(looks::leap, Topic::route);
}

/// So that the legend explains what a play leaves behind.
void add_worn_tiles(TileSet& tiles, const Play& play) {
  for (const Event& event : play.events) {
    if (event.what == Event::What::break_wall) tiles.at(event.at, TileSet::Wear::broken);
    if (event.what == Event::What::set_state) tiles.at(event.at, TileSet::Wear::none, event.count);
  }
}

void add_round_sprites(SpriteSheet& sprites, int last_round) {
  using detail::concat;
  if (last_round < 2) return;
  const auto tints = static_cast<int>(colours::tints.size());
  for (int round = 1; round <= std::min(last_round, tints); ++round) {
    std::string text = concat('R', round);
    for (const int later : {round + tints - 1, round + 2 * (tints - 1)}) {
      if (round > 1 && later <= last_round)
        text += later < round + tints ? concat(", R", later) : "…";
    }
    if (round == 1) text += ": round 1, reached with no door";
    if (round == 2) text += ": past the doors that round 1's keys open";
    sprites.add({.glyph = &looks::tint.glyph,
                 .name = text,
                 .colour = colours::tints[colours::tint_of(round)],
                 .legend = text,
                 .topic = Topic::rounds});
  }
}

}  // namespace

std::vector<LegendEntry> make_legend(Drawing& drawing, const Report& report) {
  constexpr int most_in_a_topic = 30;
  add_route_sprites(drawing, report);
  for (const Play& play : report.layers ? std::span<const Play>() : report.plays)
    add_worn_tiles(drawing.tiles, play);
  add_round_sprites(drawing.sprites, drawing.tiles.last_round());
  const std::vector<Sprite>& sprites = drawing.sprites.all();
  std::vector<SpriteId> order(sprites.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](SpriteId id) { return std::pair(sprites[id].topic, sprites[id].rank); });

  std::vector<LegendEntry> legend;
  std::map<std::pair<Topic, std::string_view>, std::size_t> entries;
  std::map<Topic, int> counts;
  for (const SpriteId id : order) {
    const Sprite& sprite = sprites[id];
    if (sprite.legend.empty()) continue;
    const auto [entry, is_new] = entries.try_emplace({sprite.topic, sprite.legend}, legend.size());
    const int excess = is_new ? ++counts[sprite.topic] - most_in_a_topic : 0;
    if (is_new && excess <= 1) legend.push_back({.text = sprite.legend});
    if (excess > 0) {
      entry->second = legend.size() - 1;
      legend.back().text = detail::concat("and ", excess, " more like these");
    }
    std::vector<SpriteId>& shown = legend[entry->second].sprites;
    const auto is_alike = [&](SpriteId other) { return sprites[other].glyph == sprite.glyph; };
    if (std::ranges::none_of(shown, is_alike)) shown.push_back(id);
  }
  return legend;
}

}  // namespace keyway::render
