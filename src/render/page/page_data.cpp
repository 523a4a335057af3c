#include <algorithm>
#include <array>
#include <bit>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "render/assets.hpp"
#include "render/json/json_writer.hpp"
#include "render/page/changes.hpp"
#include "render/picture/drawing.hpp"
#include "render/picture/picture.hpp"
#include "render/report/report.hpp"

namespace keyway::render {
namespace {

/// Whole numbers in as few bits each as the largest needs.
class PackedNumbers {
 public:
  explicit PackedNumbers(std::size_t largest) : bits_(static_cast<int>(std::bit_width(largest))) {}

  void add(std::size_t number) {
    buffer_ |= std::uint64_t{number} << buffered_;
    for (buffered_ += bits_; buffered_ >= 8; buffered_ -= 8, buffer_ >>= 8) {
      bytes_ += static_cast<char>(buffer_);
    }
  }

  void write(JsonWriter& json) {
    if (buffered_ > 0) bytes_ += static_cast<char>(buffer_);
    json.object([&] { json.field("bits", bits_).field("base64", base64(bytes_)); });
  }

 private:
  int bits_;
  int buffered_ = 0;
  std::uint64_t buffer_ = 0;
  std::string bytes_;
};

/// Numbers things in the order in which they are first met.
template <class Thing>
struct Numbering {
  std::size_t operator()(const Thing& thing) {
    const auto [entry, is_new] = numbers.try_emplace(thing, things.size());
    if (is_new) things.push_back(thing);
    return entry->second;
  }

  std::vector<Thing> things;
  std::map<Thing, std::size_t> numbers;
};

class PageWriter {
 public:
  PageWriter(const Subject& subject, const Report& report)
      : subject_(subject),
        level_(subject.loaded.level),
        report_(report),
        drawing_(subject, report) {}

  std::string write() {
    json_.object([&] {
      add_worn_tiles();
      write_words();
      // Plays add sprites and tiles, so they come after the legend and before the map.
      ChangeMaker changes(subject_.loaded, drawing_);
      json_.key("plays").objects(
          report_.layers ? std::span<const Play>(&drawing_.crossing, 1) : report_.plays,
          [&](const Play& play) {
            write_steps(play);
            report_.layers ? write_waves() : write_events(play, changes);
          });
      json_.key("map").object([&] {
        write_ground();
        write_pieces();
        write_places();
        write_sprites();
        write_colours();
        json_.key("counters")
            .objects(report_.layers ? std::span<const Counter>() : changes.counters(),
                     [&](const Counter& counter) {
                       json_.field("sprite", counter.sprite).field("text", counter.text);
                       json_.field("value", counter.value)
                           .field("isAlwaysShown", counter.is_always_shown);
                     });
      });
    });
    return json_.take();
  }

 private:
  [[nodiscard]] std::int64_t index(Point cell) const {
    return static_cast<std::int64_t>(detail::index_in(drawing_.stage.bounds, cell));
  }

  void write_cells(std::string_view key, std::span<const Point> cells) {
    json_.key(key).array(cells, [&](Point cell) { json_.value(index(cell)); });
  }

  void write_bounds(Rect bounds) {
    json_.field("bounds", std::array{bounds.x, bounds.y, bounds.width, bounds.height});
  }

  /// The legend explains these too, since only the page shows them.
  void add_worn_tiles() {
    for (const Play& play : report_.plays) {
      for (const Event& event : play.events) {
        if (event.what == Event::What::fill || event.what == Event::What::crumble) {
          drawing_.tiles.at(event.at, TileSet::Wear::used);
        }
      }
    }
  }

  void write_words() {
    json_.field("title", subject_.title()).field("headline", report_.headline);
    json_.field("verdictColour", verdict_colour(report_)).field("noteCount", report_.note_count);
    json_.field("hasLayers", report_.layers.has_value());
    json_.field("remarks", report_.remarks).field("order", report_.order);
    std::size_t number = 0;
    json_.key("notes").objects(report_.notes, [&](const Note& note) {
      json_.field("tag", note_tag(report_, number++)).field("tone", note.tone_name());
      json_.field("colour", tone_colour(note.tone)).field("message", note.message);
      json_.field("kind", name_of(note.kind))
          .field("cell", index(note.at))
          .field("play", note.play);
      write_cells("blamed", note.blamed);
      write_cells("also", note.also);
    });
    json_.key("legend").objects(make_legend(drawing_, report_), [&](const LegendEntry& entry) {
      json_.field("sprites", entry.sprites).field("text", entry.text);
    });
  }

  void write_steps(const Play& play) {
    constexpr std::array<Point, 8> offsets{
        {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
    const std::span<const Point> starts = starts_of(play);
    PackedNumbers walkers(starts.size() - 1);
    PackedNumbers directions(level_.diagonals() == Diagonals::never && play.choices.empty() ? 3
                                                                                            : 7);
    std::vector<std::int64_t> leaps;
    std::int64_t number = 0;
    for (const Step& step : steps_of(play)) {
      ++number;
      const bool is_walked = !step.is_leap && step.from != step.to;
      const Point offset{step.to.x - step.from.x, step.to.y - step.from.y};
      walkers.add(step.walker);
      directions.add(is_walked ? std::ranges::find(offsets, offset) - offsets.begin() : 0);
      if (!is_walked) leaps.insert(leaps.end(), {number, index(step.to)});
    }
    json_.field("steps", number).field("leaps", leaps);
    json_.field("fatalFrom",
                play.fatal ? std::optional(play.steps_at(play.fatal_step)) : std::nullopt);
    walkers.write(json_.key("walkers"));
    directions.write(json_.key("directions"));
    write_cells("starts", starts);
    int walker = 0;
    json_.key("sprites").array(starts, [&](Point /*start*/) {
      json_.value(drawing_.sprites.walker(walker++, starts.size() > 1));
    });
  }

  void write_events(const Play& play, ChangeMaker& changes) {
    Numbering<std::string> texts;
    changes.restart();
    json_.key("events").array(rows_of(subject_.loaded, play), [&](const Row& event) {
      std::vector<std::int64_t> row{play.steps_at(event.step), index(event.at),
                                    static_cast<std::int64_t>(texts(event.text(subject_.loaded))),
                                    event.is_routine ? 0 : 1};
      for (const Change& change : changes.changes_of(play, event)) {
        row.insert(row.end(), {static_cast<std::int64_t>(change.target),
                               static_cast<std::int64_t>(change.index), change.value});
      }
      json_.value(row);
    });
    json_.field("texts", texts.things);
  }

  /// A wordless event for each wave. The first hides every distance, and each then shows its own.
  void write_waves() {
    std::vector<std::int64_t> changes;
    const auto show = [&](std::size_t piece, std::optional<SpriteId> sprite) {
      changes.insert(changes.end(), {static_cast<std::int64_t>(Change::Target::piece_sprite),
                                     static_cast<std::int64_t>(piece),
                                     sprite ? static_cast<std::int64_t>(*sprite) : -1});
    };
    for (const std::vector<Distance>& wave : drawing_.waves) {
      for (const Distance& each : wave) show(each.piece, std::nullopt);
    }
    std::vector<std::vector<std::int64_t>> events;
    for (std::int64_t step = 0; step < std::ssize(drawing_.waves); ++step) {
      const std::vector<Distance>& wave = drawing_.waves[step];
      if (wave.empty()) continue;
      for (const Distance& each : wave) show(each.piece, each.newest);
      changes.insert(changes.begin(), {step, index(drawing_.crossing.path[step]), 0, 0});
      events.push_back(std::exchange(changes, {}));
      for (const Distance& each : wave) show(each.piece, drawing_.pieces[each.piece].sprite);
    }
    json_.field("events", events).field("texts", std::vector<std::string>{""});
  }

  void write_ground() {
    const Rect bounds = drawing_.stage.bounds;
    TileSet& tiles = drawing_.tiles;
    PackedNumbers ground(tiles.first_count() - 1);
    std::vector<int> rounds;
    detail::for_each_cell(bounds, [&](Point cell) {
      const auto [tile, round] = tiles.at(cell);
      ground.add(tile);
      if (!tiles[tile].has_round) return;
      if (rounds.empty() || rounds[rounds.size() - 2] != round)
        rounds.insert(rounds.end(), {round, 0});
      ++rounds.back();
    });
    write_bounds(bounds);
    ground.write(json_.key("ground"));
    json_.key("tiles").objects(tiles.all(), [&](const Tile& tile) {
      json_.field("sprites", tile.sprites).field("colours", tile.colours);
      json_.field("hasRound", tile.has_round);
    });
    json_.field("rounds", rounds).field("lastRound", tiles.last_round());
    const double likely_cell_size = std::min(900.0 / std::max(bounds.width, bounds.height), 64.0);
    write_cells("roundLabels", round_labels(level_, report_, drawing_, likely_cell_size));
  }

  void write_pieces() {
    std::int64_t previous = 0;
    json_.key("pieces").array(drawing_.pieces, [&](const Piece& piece) {
      json_.value(index(piece.at) - std::exchange(previous, index(piece.at)));
      json_.value(piece.is_hidden ? -1 : static_cast<std::int64_t>(piece.sprite));
    });
    json_.field("firstEnd", drawing_.first_end);
    json_.key("links").array(level_.links(), [&](const Link& link) {
      json_.value(std::array<std::int64_t, 3>{index(link.from), index(link.to), link.forced});
    });
    json_.key("wires").objects(drawing_.wires, [&](const Wire& wire) {
      json_.field("from", index(wire.from)).field("to", index(wire.to));
      json_.field("colour", wire.colour);
    });
  }

  void write_places() {
    const auto label = [&](const Label& each) {
      json_.field("name", each.name);
      write_bounds(each.bounds);
    };
    json_.key("areas").objects(drawing_.areas, [&](const Label& area) {
      label(area);
      json_.field("corner", area.corner);
    });
    json_.key("outlines").objects(drawing_.outlines, label);
    json_.key("things").objects(subject_.loaded.things, label);
    json_.field("judgeOrigin",
                subject_.judge ? std::optional(subject_.judge->first_index) : std::nullopt);
  }

  void write_sprites() {
    Numbering<const Glyph*> glyphs;
    json_.key("sprites").objects(drawing_.sprites.all(), [&](const Sprite& sprite) {
      json_.field("glyph", glyphs(sprite.glyph)).field("name", sprite.name);
      json_.field("colour", sprite.colour).field("opacity", sprite.opacity);
      json_.field("turns", sprite.quarter_turns).field("groups", sprite.groups);
      json_.key("captions").objects(sprite.captions, [&](const Caption& caption) {
        json_.field("text", caption.text).field("x", caption.at.x).field("y", caption.at.y);
        json_.field("size", caption.size).field("colour", caption.colour);
        json_.field("halo", caption.halo);
      });
    });
    json_.key("glyphs").array(glyphs.things, [&](const Glyph* glyph) {
      json_.objects(glyph->used_layers(), [&](const GlyphLayer& layer) {
        json_.field("path", layer.path).field("fill", layer.fill);
        json_.field("stroke", layer.stroke).field("width", layer.stroke_width);
      });
    });
  }

  void write_colours() {
    json_.key("colours").object([&] {
      json_.field("route", colours::route).field("routeAhead", colours::route_ahead);
      json_.field("walkers", colours::walkers).field("link", colours::link);
      json_.field("error", colours::error).field("ink", colours::ink);
      json_.field("faintInk", colours::faint_ink).field("paper", colours::paper);
      json_.field("outline", colours::distant_wall).field("tints", colours::tints);
    });
  }

  const Subject& subject_;
  const Level& level_;
  const Report& report_;
  Drawing drawing_;
  JsonWriter json_;
};

}  // namespace

std::string page_data(const Subject& subject, const Report& report) {
  return PageWriter(subject, report).write();
}

// The page is one file: a template, a style and scripts from assets/, around one JSON value.

namespace {

/// In JSON a `<` can only be inside a string, where its escape means the same and closes no tag.
std::string script_safe(std::string_view json) {
  std::string safe;
  for (const char byte : json) safe += byte == '<' ? "\\u003c" : std::string_view(&byte, 1);
  return safe;
}

/// Joins JavaScript modules into one, less their imports of each other and their comments. Each
/// must follow those that it imports, and no two may declare the same name.
std::string bundle(std::initializer_list<std::string_view> modules) {
  std::string script;
  for (std::string_view rest : modules) {
    while (!rest.empty()) {
      rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
      const std::string_view end = rest.starts_with("/**") ? "*/" : "\n";
      const std::string_view part =
          rest.substr(0, std::min(rest.find(end), rest.size()) + end.size());
      if (!part.starts_with("import ") && !part.starts_with("/**") && !part.starts_with("//"))
        script += part;
      rest.remove_prefix(part.size());
    }
  }
  return script;
}

}  // namespace

std::string replay_page(const Subject& subject, const Report& report) {
  const std::map<std::string_view, std::string> parts{
      {"title", markup_text(detail::concat(subject.title(), ": ", report.headline))},
      {"style", std::string(assets::page_css)},
      {"data", script_safe(page_data(subject, report))},
      {"script", bundle({assets::grid_js, assets::places_js, assets::replay_js, assets::sprites_js,
                         assets::viewport_js, assets::gestures_js, assets::overview_js,
                         assets::markers_js, assets::map_view_js, assets::elements_js,
                         assets::event_list_js, assets::transport_js, assets::main_js})}};
  // One pass, so that what is filled in is never searched for a `{{name}}` of its own.
  std::string page;
  std::string_view rest = assets::page_html;
  for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    page += detail::concat(rest.substr(0, open), parts.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return detail::concat(page, rest);
}

}  // namespace keyway::render
