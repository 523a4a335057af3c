// The map, from the bottom up: ground, links, the play, pieces, and marks for notes and events.

#include <algorithm>
#include <map>
#include <set>

#include "base/points.hpp"
#include "model/text/text.hpp"
#include "render/picture/drawing.hpp"
#include "render/picture/picture.hpp"
#include "render/report/report.hpp"
#include "render/svg/svg.hpp"

namespace keyway::render::svg {

// Up close the ground is a path for each tint and tile. From afar it is an embedded PNG, a pixel
// for each cell: a noisy million cells take a few hundred kilobytes that way, and megabytes as
// paths.

namespace {

/// For each value of `value_at`, the outline of the cells that have it.
template <class ValueAt>
std::map<std::size_t, std::string> outlines_by(const Frame& frame, ValueAt value_at) {
  const Rect bounds = frame.bounds;
  std::map<std::size_t, std::string> paths;
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x, end = x; x < bounds.x + bounds.width; x = end) {
      const std::size_t value = value_at(Point{x, y});
      while (end < bounds.x + bounds.width && value_at(Point{end, y}) == value) ++end;
      const double width = (end - x) * frame.cell;
      paths[value] +=
          join('M', frame.corner({x, y}), 'h', width, 'v', frame.cell, 'h', -width, 'z');
    }
  }
  return paths;
}

std::string as_paths(TileSet& tiles, const Frame& frame) {
  const Spot size = frame.size();
  const auto fill = [](std::string_view paint, std::string_view path) {
    return join("<path shape-rendering='crispEdges' fill='", paint, "' d='", path, "'/>\n");
  };
  std::string svg = fill(colours::tints[0], join("M0 0h", size.x, 'v', size.y, "H0z"));
  for (const auto& [tint, path] :
       outlines_by(frame, [&](Point cell) { return colours::tint_of(tiles.at(cell).round); })) {
    if (tint > 0) svg += fill(colours::tints[tint], path);
  }
  for (const auto& [id, path] :
       outlines_by(frame, [&](Point cell) { return tiles.at(cell).tile; })) {
    if (tiles[id].sprites.empty()) continue;
    svg += join("<pattern id='t", id, "' patternUnits='userSpaceOnUse' width='", frame.cell,
                "' height='", frame.cell, "'>");
    for (const SpriteId each : tiles[id].sprites) {
      svg += sprite(each, {frame.cell / 2, frame.cell / 2}, frame.cell);
    }
    svg += "</pattern>" + fill(join("url(#t", id, ')'), path);
  }
  svg += "<path shape-rendering='crispEdges' stroke='#000' stroke-opacity='.05' d='";
  for (int x = 1; x < frame.bounds.width; ++x) svg += join('M', x * frame.cell, " 0v", size.y);
  for (int y = 1; y < frame.bounds.height; ++y) svg += join("M0 ", y * frame.cell, 'h', size.x);
  return svg + "'/>\n";
}

std::string as_image(Drawing& drawing, const Frame& frame, bool with_pieces) {
  constexpr int most_pixels = 2048;
  const Rect bounds = frame.bounds;
  // Odd, so that a maze's corridors and walls are both sampled.
  const int stride = ((std::max(bounds.width, bounds.height) - 1) / most_pixels + 1) | 1;
  const Rect image{0, 0, (bounds.width - 1) / stride + 1, (bounds.height - 1) / stride + 1};
  const int stripe = std::max(1, static_cast<int>(2 / (frame.cell * stride)));

  std::vector<std::string> palette(colours::tints.begin(), colours::tints.end());
  const auto index_of = [&](std::string_view colour) {
    const auto index = std::ranges::find(palette, colour) - palette.begin();
    if (index == std::ssize(palette)) palette.emplace_back(colour);
    return static_cast<char>(index);
  };
  std::vector<std::string> stripes;  // By tile.
  for (const Tile& tile : drawing.tiles.all()) {
    stripes.emplace_back();
    for (const std::string& colour : tile.colours) stripes.back() += index_of(colour);
  }
  std::string pixels;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const auto [tile, round] = drawing.tiles.at({bounds.x + x * stride, bounds.y + y * stride});
      const std::string& own = stripes[tile];
      pixels += own.empty()       ? static_cast<char>(colours::tint_of(round))
                : own.size() == 1 ? own.front()
                                  : own[(x + y) / stripe % own.size()];
    }
  }
  for (const Piece& piece : with_pieces ? drawing.pieces : std::span<const Piece>()) {
    if (piece.is_hidden) continue;
    const Point pixel{(piece.at.x - bounds.x) / stride, (piece.at.y - bounds.y) / stride};
    pixels[detail::index_in(image, pixel)] = index_of(drawing.sprites[piece.sprite].colour);
  }
  return join(
      "<image width='", frame.size().x, "' height='", std::max(frame.size().y, 1.0),
      "' preserveAspectRatio='none'",
      frame.cell < 1 ? "" : " image-rendering='optimizeSpeed' style='image-rendering:pixelated'",
      " xlink:href='data:image/png;base64,", base64(indexed_png(image.width, pixels, palette)),
      "'/>\n");
}

}  // namespace

std::string ground(const Level& level, const Report& report, Drawing& drawing, const Frame& frame,
                   bool with_pieces) {
  std::string svg =
      frame.close() ? as_paths(drawing.tiles, frame) : as_image(drawing, frame, with_pieces);
  svg += join("<g text-anchor='middle' font-weight='700' fill='", colours::faint_ink, "'>\n");
  for (const Point cell : round_labels(level, report, drawing, frame.cell)) {
    svg += text(frame.centre(cell), join('R', report.rounds.at(cell) + 1), 11,
                frame.cell < 24 ? " class='halo'" : "");
  }
  return svg + "</g>\n";
}

namespace {

constexpr std::string_view centred_bold = " text-anchor='middle' font-weight='700'";

std::string definition(const Sprite& sprite, SpriteId id) {
  const auto paint = [&](std::string_view colour) {
    return colour == own_colour ? sprite.colour : colour;
  };
  std::string svg = join("<g id='s", id, "'><g");
  if (sprite.quarter_turns > 0) svg += join(" transform='rotate(", 90 * sprite.quarter_turns, ")'");
  svg += sprite.opacity < 1 ? join(" opacity='", sprite.opacity, "'>") : ">";
  for (const GlyphLayer& layer : sprite.glyph->used_layers()) {
    svg += join("<path d='", layer.path, "' fill='", paint(layer.fill), '\'');
    if (layer.stroke_width > 0) {
      svg += join(" stroke='", paint(layer.stroke), "' stroke-width='", layer.stroke_width, '\'');
    }
    svg += "/>";
  }
  svg += "</g>";
  for (const Caption& caption : sprite.captions) {
    svg +=
        text({1.0 * caption.at.x, 1.0 * caption.at.y}, caption.text, caption.size,
             join(centred_bold, " fill='", caption.colour, caption.halo ? "' class='halo'" : "'"));
  }
  return svg + "</g>\n";
}

std::string badge(Spot centre, const std::string& label, int rounding, std::string_view inside,
                  std::string_view outside) {
  const double width = std::max(16.0, 6 + 1.1 * text_width(label, 10));
  return join("<rect x='", centre.x - width / 2, "' y='", centre.y - 8, "' width='", width,
              "' height='16' rx='", rounding, "' fill='", inside, "' stroke='", outside, "'/>",
              text(centre, label, 10, join(centred_bold, " fill='", outside, '\'')));
}

}  // namespace

std::string text(Spot at, std::string_view words, double size, std::string_view attributes) {
  return join("<text x='", at.x, "' y='", at.y + 0.35 * size, "' font-size='", size, '\'',
              attributes, '>', markup_text(words), "</text>\n");
}

double text_width(std::string_view words, double size) {
  constexpr char32_t first_wide = 0x2e80;
  constexpr std::string_view narrow = " ,.:;`'()ijlrtf";
  const std::string shown = safe_text(words);
  double ems = 0;
  for (const std::string_view each : detail::characters_of(shown)) {
    const bool capital = each[0] >= 'A' && each[0] <= 'Z';
    ems += detail::first_character(each).code >= first_wide ? 1
           : narrow.find(each[0]) != std::string_view::npos ? 0.36
           : capital                                        ? 0.74
                                                            : 0.65;
  }
  return ems * size;
}

std::string sprite(SpriteId id, Spot centre, double size) {
  return join("<use xlink:href='#s", id, "' transform='translate(", centre, ") scale(", size / 100,
              ")'/>\n");
}

std::string definitions(const SpriteSheet& sprites) {
  std::string svg = "<defs>\n";
  for (SpriteId id = 0; id < sprites.all().size(); ++id) svg += definition(sprites[id], id);
  return svg + "</defs>\n";
}

std::string event_badge(Spot centre, std::size_t number) {
  return badge(centre, join(number), 8, colours::ink, colours::paper);
}

std::string note_badge(Spot centre, const Report& report, std::size_t note, bool hollow) {
  const std::string_view colour = tone_colour(report.notes[note].tone);
  return badge(centre, note_tag(report, note), 2, hollow ? colours::paper : colour,
               hollow ? colour : colours::paper);
}

namespace {

/// Past this many of one sort, the rest are left out or left to the ground's pixels.
constexpr std::size_t most_marks = 5000;

std::string outlines(const Drawing& drawing, const Frame& frame) {
  std::string svg = join("<path fill='none' stroke='", colours::distant_wall, "' d='M0 0h",
                         frame.size().x, 'v', frame.size().y, "H0z'/>\n");
  for (const Label& area : drawing.outlines) {
    const Spot corner = frame.corner({area.bounds.x, area.bounds.y});
    const Spot size = Frame{area.bounds, frame.cell}.size();
    svg += join("<path fill='none' stroke='#98a1b3' stroke-dasharray='4 4' d='M", corner, 'h',
                size.x, 'v', size.y, 'h', -size.x, "z'/>");
    if (area.name.empty() || text_width(area.name, 11) > size.x) continue;
    svg += text(corner + Spot{5, 10}, area.name, 11, " class='halo'");
  }
  return svg;
}

std::string connections(const Level& level, const Drawing& drawing, const Frame& frame) {
  constexpr std::size_t most_arcs = 200;
  std::string svg;
  for (const Wire& wire : drawing.wires) {
    svg += join("<path stroke='", wire.colour, "' stroke-width='2' stroke-dasharray='2 4' d='M",
                frame.centre(wire.from), 'L', frame.centre(wire.to), "'/>\n");
  }
  if (level.links().size() > most_arcs) return svg;
  for (const Link& link : level.links()) {
    svg += arc(frame.centre(link.from), frame.centre(link.to), frame.cell, colours::link,
               !link.forced);
  }
  return svg;
}

std::string broken_walls(const Play& play, Drawing& drawing, const Frame& frame) {
  const double size = play.events.size() <= most_events ? std::max(frame.cell, 14.0) : frame.cell;
  std::string svg;
  std::size_t broken = 0;
  for (const Event& event : play.events) {
    if (event.what != Event::What::break_wall || ++broken > most_marks) continue;
    const TileId tile = drawing.tiles.at(event.at, TileSet::Wear::broken).tile;
    for (const SpriteId id : drawing.tiles[tile].sprites) {
      svg += sprite(id, frame.centre(event.at), size);
    }
  }
  return svg;
}

/// Each block's way, and a faint block where it ends.
std::string pushes(const Play& play, Drawing& drawing, const Frame& frame) {
  std::string arrows;
  const std::set<Point> ends = block_ends(play);
  std::size_t count = 0;
  for (const Event& event : play.events) {
    if (event.what != Event::What::push || !frame.close() || ++count > most_marks) continue;
    arrows += arrow(frame.centre(event.at), frame.centre(event.to), frame.cell * 0.2,
                    frame.cell * 0.07, looks::push.colour);
  }
  std::string svg;
  for (const Point cell : ends) {
    svg += sprite(drawing.sprites.fixture({Role::block}, false), frame.centre(cell), frame.cell);
  }
  return count + ends.size() == 0 ? "" : join("<g opacity='.4'>", svg, "</g>", arrows);
}

/// Each figure's way, and a faint copy where it ends.
std::string figure_trails(const Level& level, std::span<const Row> rows, const Drawing& drawing,
                          const Frame& frame) {
  std::string svg;
  for (std::size_t index = drawing.first_figure;
       index < drawing.first_figure + level.rules().figures.size(); ++index) {
    const Piece& piece = drawing.pieces[index];
    std::optional<Point> at = piece.is_hidden ? std::nullopt : std::optional(piece.at);
    std::set<std::pair<Point, Point>> edges;
    for (const Row& row : rows) {
      if (row.figures.empty()) continue;
      const std::optional<Point> from =
          std::exchange(at, row.figures[index - drawing.first_figure]);
      if (from && at && from != at) edges.insert(std::minmax(*from, *at));
    }
    for (const auto& [from, to] : edges) {
      svg += join("<path stroke='", looks::trail.colour,
                  "' stroke-width='3' stroke-dasharray='4 4' d='M", frame.centre(from), 'L',
                  frame.centre(to), "'/>\n");
    }
    if (at)
      svg += join("<g opacity='.35'>", sprite(piece.sprite, frame.centre(*at), frame.cell), "</g>");
  }
  return svg;
}

/// In the corner of each cell whose state a play changes, a small copy of it as it is in the end.
std::string changed_cells(const Play& play, Drawing& drawing, const Frame& frame) {
  std::string svg;
  for (const auto& [cell, state] : last_states(play)) {
    const double size = frame.cell * 0.5;
    const Spot corner = frame.centre(cell) - Spot{1, 1};
    svg += join("<path fill='", colours::tints[0], "' stroke='", colours::ink, "' d='M", corner,
                'h', size, 'v', size, 'h', -size, "z'/>");
    const TileId tile = drawing.tiles.at(cell, TileSet::Wear::none, state).tile;
    for (const SpriteId id : drawing.tiles[tile].sprites)
      svg += sprite(id, corner + Spot{size / 2, size / 2}, size - 1);
  }
  return svg;
}

/// A note with a play of its own is marked only on that play's map.
std::string note_marks(const Report& report, const Play& play, const Frame& frame,
                       double piece_size) {
  const double radius = std::max(piece_size, 18.0) / 2;
  std::string rings;
  std::string badges;
  std::map<Point, int> stacked;
  std::size_t count = 0;
  for (std::size_t i = 0; i < report.notes.size(); ++i) {
    const Note& note = report.notes[i];
    const Play& own = note.play ? report.plays[*note.play] : report.first_play();
    if (&own != &play) continue;
    const bool is_repair = note.tone == Note::Tone::repair;
    const auto mark = [&](Point cell, bool is_tagged, bool is_blamed) {
      if (!is_tagged && ++count > most_marks) return;
      const Spot centre = frame.centre(cell);
      const double half = (is_tagged ? radius : piece_size / 2) + 1;
      rings += join("<rect x='", centre.x - half, "' y='", centre.y - half, "' width='", 2 * half,
                    "' height='", 2 * half, "' rx='4' fill='none' stroke-width='",
                    is_tagged ? 3 : 1, is_blamed ? "' stroke-dasharray='6 3" : "", "' stroke='",
                    tone_colour(note.tone), "'/>\n");
      if (!is_tagged) return;
      // Repairs lie side by side, where a badge on a corner could be any of four cells'.
      const double inset = is_repair && radius >= 18 ? 13 : 0;
      const Spot corner{inset - radius, radius + 4 - inset + 16 * stacked[cell]++};
      badges += note_badge(centre + corner, report, i, is_blamed);
    };
    mark(note.at, i < most_notes, false);
    for (const Point cell : note.also) {
      mark(cell, !is_repair && i < most_notes && note.also.size() < most_notes, false);
    }
    if (i >= most_notes) continue;
    for (const Point cell : note.blamed) mark(cell, true, true);
  }
  return rings + badges;
}

std::string event_marks(std::span<const Row> events, const Frame& frame, double piece_size) {
  constexpr int most_on_a_cell = 3;
  const double out = std::max(piece_size / 2 - 3, 11.0);
  std::map<Point, int> stacked;
  std::string svg;
  for (std::size_t i = 0; i < std::min(events.size(), most_events); ++i) {
    const int depth = stacked[events[i].at]++;
    if (depth >= most_on_a_cell) continue;
    svg += event_badge(frame.centre(events[i].at) + Spot{out + 16 * depth, -out}, i + 1);
  }
  return svg;
}

bool goes_straight_on(const Event& push, const Event& next) {
  return push.to == next.at &&
         detail::heading(push.at, push.to) == detail::heading(next.at, next.to);
}

}  // namespace

std::vector<Row> numbered_events(std::span<const Row> rows) {
  std::vector<Row> events;
  std::size_t last_push = rows.size();
  for (const Row& event : rows) {
    if (event.what != Event::What::push) {
      if (!event.is_routine) events.push_back(event);
    } else if (last_push < events.size() && goes_straight_on(events[last_push], event)) {
      events[last_push].to = event.to;
    } else {
      last_push = events.size();
      events.push_back(event);
    }
  }
  return events;
}

std::string map(const LoadedLevel& loaded, const Report& report, const Play& play, Drawing& drawing,
                const Frame& frame) {
  const Level& level = loaded.level;
  const std::size_t count = drawing.pieces.size();
  const bool crowded = !frame.close() && count > most_marks;
  // On a large map, the few things on it are drawn larger than life.
  const double size = std::max(frame.cell, drawing.few_pieces() ? 18.0 : 6.0);
  const std::vector<Row> rows = rows_of(loaded, play);
  std::vector<Row> numbered = numbered_events(rows);
  const Play& drawn = report.layers && !play.path.empty() ? drawing.crossing : play;
  for (Row& row : numbered) {
    if (report.layers) row.at = report.layers->place(report.layers->of_route[row.step], row.at);
  }

  std::string svg = ground(level, report, drawing, frame, crowded);
  svg += outlines(drawing, frame) + connections(level, drawing, frame) +
         figure_trails(level, rows, drawing, frame);
  if (!play.path.empty()) {
    const std::string walls = broken_walls(drawn, drawing, frame);
    svg += frame.close() ? walls + route(drawn, frame) : route(drawn, frame) + walls;
  }
  for (std::size_t i = crowded ? std::max(drawing.first_end, count - most_marks) : 0; i < count;
       ++i) {
    const Piece& piece = drawing.pieces[i];
    if (piece.is_hidden) continue;
    const bool stands_out = i >= drawing.first_end && count - i <= 20;
    svg += sprite(piece.sprite, frame.centre(piece.at), std::max(size, stands_out ? 22.0 : 0));
  }
  svg += pushes(drawn, drawing, frame) + changed_cells(drawn, drawing, frame);
  return svg + note_marks(report, play, frame, size) + event_marks(numbered, frame, size);
}

}  // namespace keyway::render::svg
