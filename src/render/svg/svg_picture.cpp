// Lays the picture out from the top down: heading, map, legend, notes, events.

#include <algorithm>
#include <cmath>

#include "model/text/text.hpp"
#include "render/picture/drawing.hpp"
#include "render/picture/picture.hpp"
#include "render/report/report.hpp"
#include "render/svg/svg.hpp"

namespace keyway::render {
namespace {

using svg::join;
using svg::most_notes;
using svg::Spot;

constexpr double margin = 24;
constexpr double font = 13;
constexpr double line_height = 22;

svg::Frame choose_frame(Rect bounds, bool has_numbers) {
  const int side = std::max(bounds.width, bounds.height);
  // A level that would be cramped in a column of text gets more room.
  const double width = bounds.width <= 45 ? 1000 : 1400;
  const double height = side <= 90 ? 1000 : 1400;
  const double fitting = std::min(width / bounds.width, height / bounds.height);
  if (has_numbers && fitting < 30) return {bounds, 30};
  return {bounds, fitting < 1 ? fitting : std::min(std::floor(fitting), 44.0)};
}

/// Breaks at spaces where it can, and stops after a few lines.
std::vector<std::string> wrap(std::string_view words, double size, double width) {
  constexpr std::size_t most_lines = 6;
  std::vector<std::string> lines;
  while (!words.empty() && lines.size() < most_lines) {
    std::size_t end = 0;
    for (double used = 0; end < words.size();) {
      const std::size_t bytes = detail::first_character(words.substr(end)).bytes;
      used += svg::text_width(words.substr(end, bytes), size);
      if (used > width && end > 0) break;
      end += bytes;
    }
    const std::size_t space = words.substr(0, end).rfind(' ');
    if (end < words.size() && space != std::string_view::npos) end = space + 1;
    lines.emplace_back(words.substr(0, end));
    words.remove_prefix(end);
  }
  if (!words.empty()) lines.back() += "…";
  return lines;
}

std::string cut_to_fit(std::string_view words, double width) {
  const std::vector<std::string> lines = wrap(words, font, width);
  return lines.empty() ? "" : lines.front() + (lines.size() > 1 ? "…" : "");
}

/// The page moves its blocks and figures, so only the SVG has their ways to explain.
std::vector<LegendEntry> legend_with_pushes(const Level& level, Drawing& drawing,
                                            const Report& report) {
  const auto is_push = [](const Event& event) { return event.what == Event::What::push; };
  if (std::ranges::any_of(report.first_play().events, is_push)) {
    drawing.sprites.plain(looks::push, Topic::things);
  }
  if (!report.plays.empty() && !level.rules().figures.empty())
    drawing.sprites.plain(looks::trail, Topic::things);
  return make_legend(drawing, report);
}

class Picture {
 public:
  Picture(const Subject& subject, const Report& report)
      : subject_(subject),
        report_(report),
        drawing_(subject, report),
        legend_(legend_with_pushes(subject.loaded.level, drawing_, report)),
        frame_(choose_frame(drawing_.stage.bounds, report.layers.has_value())),
        width_(std::max(frame_.size().x + ruler_width(), 600.0)) {}

  std::string draw() {
    paragraph(0, report_.headline, 20,
              join(" font-weight='700' fill='", verdict_colour(report_), '\''));
    paragraph(0, subject_.title(), font, faint());
    for (const std::string& remark : report_.remarks) paragraph(0, remark, font, faint());
    map(report_.first_play());
    legend();
    notes();
    rounds();
    events(report_.first_play());
    later_plays();

    const Spot size{std::ceil(width_ + 2 * margin), std::ceil(y_ + 2 * margin - 6)};
    return join(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' ",
        "width='", size.x, "' height='", size.y, "' viewBox='0 0 ", size, "' role='img' ",
        "font-family='system-ui, Segoe UI, Helvetica, Arial, sans-serif' fill='", colours::ink,
        "' stroke-linejoin='round'>\n<title>",
        markup_text(join(subject_.title(), ": ", report_.headline)), "</title>\n",
        "<style>.halo{stroke:#fff;stroke-width:.25em;paint-order:stroke}</style>\n",
        svg::definitions(drawing_.sprites),
        "<rect width='100%' height='100%' rx='10' fill='#fff'/>\n", "<g transform='translate(",
        Spot{margin, margin - 4}, ")'>\n", body_, "</g>\n</svg>\n");
  }

 private:
  static std::string faint() { return join(" fill='", colours::faint_ink, '\''); }

  /// Joined levels are named in place of world coordinates, which no message uses.
  [[nodiscard]] bool has_rulers() const { return subject_.loaded.areas.size() < 2; }

  [[nodiscard]] double ruler_width() const {
    if (!has_rulers()) return 0;
    const Rect bounds = frame_.bounds;
    const std::size_t digits =
        std::max(join(bounds.y).size(), join(bounds.y + bounds.height).size());
    return 6 + 7 * static_cast<double>(digits);
  }

  void paragraph(double x, std::string_view words, double size, std::string_view attributes = "") {
    for (const std::string& line : wrap(words, size * (size > font ? 1.1 : 1), width_ - x)) {
      body_ += svg::text({x, y_ + size * 0.75}, line, size, attributes);
      y_ += size * 1.5;
    }
  }

  [[nodiscard]] std::string rulers() const {
    const Rect bounds = frame_.bounds;
    int step = 1;
    for (int turn = 0; step * frame_.cell < (bounds.x < -1 || bounds.width > 99 ? 60 : 22);
         ++turn) {
      step = turn % 3 == 1 ? step / 2 * 5 : step * 2;  // 1, 2, 5, 10, 20...
    }
    const auto source = [&](Point place) {
      return report_.layers ? report_.layers->source(place) : place;
    };
    std::string svg;
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
      const std::optional<Point> cell = source({x, bounds.y + 1});
      if (!cell || cell->x % step != 0) continue;
      svg += svg::text({frame_.centre({x, bounds.y}).x, -9}, join(cell->x), 10,
                       " text-anchor='middle'");
    }
    for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
      const std::optional<Point> cell = source({bounds.x, y});
      if (!cell || cell->y % step != 0) continue;
      svg +=
          svg::text({-6, frame_.centre({bounds.x, y}).y}, join(cell->y), 10, " text-anchor='end'");
    }
    return join("<g", faint(), '>', svg, "</g>\n");
  }

  void map(const Play& play) {
    y_ += has_rulers() ? 28 : 14;
    body_ += join("<g transform='translate(", Spot{ruler_width(), std::round(y_)}, ")'>\n",
                  has_rulers() ? rulers() : "",
                  svg::map(subject_.loaded, report_, play, drawing_, frame_), "</g>\n");
    y_ += frame_.size().y + 16;
  }

  /// From afar the map shows a tile as a plain colour, so the legend does too.
  [[nodiscard]] std::string icon(SpriteId sprite, Spot corner, double size) const {
    const Topic topic = drawing_.sprites[sprite].topic;
    std::string svg = svg::sprite(sprite, corner + Spot{size / 2, size / 2}, size);
    std::string_view fill = "none";
    for (const Tile& tile : drawing_.tiles.all()) {
      const bool is_plain = tile.sprites == std::vector{sprite} && tile.colours.size() == 1;
      if (!frame_.close() && is_plain) fill = tile.colours.front();
    }
    if (topic < Topic::ground) return svg;
    return join(svg, "<path fill='", fill, "' stroke='", colours::distant_wall, "' d='M", corner,
                'h', size, 'v', size, 'h', -size, "z'/>");
  }

  void legend() {
    constexpr double size = 22;
    double x = 0;
    for (const LegendEntry& entry : legend_) {
      const std::string words = cut_to_fit(entry.text, width_ - 90);
      const double icons = static_cast<double>(entry.sprites.size()) * (size + 3) + 3;
      if (x > 0 && x + icons + svg::text_width(words, font) > width_) {
        x = 0;
        y_ += size + 8;
      }
      for (const SpriteId sprite : entry.sprites) {
        body_ += icon(sprite, {x, y_}, size);
        x += size + 3;
      }
      body_ += svg::text({x + 3, y_ + size / 2}, words, font);
      x += svg::text_width(words, font) + 18;
    }
    y_ += size + 4;
  }

  void rule() {
    body_ += join("<path stroke='#e3e6ec' d='M0 ", std::round(y_) + 8.5, 'h', width_, "'/>\n");
    y_ += 18;
  }

  void more(std::size_t count, std::size_t shown) {
    if (count > shown) paragraph(0, join("and ", count - shown, " more"), font, faint());
  }

  void notes() {
    if (report_.notes.empty()) return;
    rule();
    for (std::size_t i = 0; i < std::min(report_.notes.size(), most_notes); ++i) {
      if (report_.notes[i].play.value_or(0) == 0) note(i);
    }
    more(report_.note_count, most_notes);
  }

  void note(std::size_t index) {
    body_ += svg::note_badge({12, y_ + font * 0.75}, report_, index);
    paragraph(32, report_.notes[index].message, font);
    y_ += 3;
  }

  /// Each under its note, on a map of its own.
  void later_plays() {
    for (std::size_t i = 0; i < std::min(report_.notes.size(), most_notes); ++i) {
      const std::size_t play = report_.notes[i].play.value_or(0);
      if (play == 0) continue;
      rule();
      note(i);
      map(report_.plays[play]);
      events(report_.plays[play]);
    }
  }

  void rounds() {
    if (report_.order.size() < 2) return;
    rule();
    for (std::size_t i = 0; i < std::min(report_.order.size(), most_notes); ++i) {
      body_ += svg::text({0, y_ + font * 0.75}, join("Round ", i + 1), font,
                         " font-weight='700'" + faint());
      paragraph(76, report_.order[i], font);
      y_ += 3;
    }
    more(report_.order.size(), most_notes);
  }

  void events(const Play& drawn) {
    const std::vector<Row> events = svg::numbered_events(rows_of(subject_.loaded, drawn));
    const std::size_t count = std::min(events.size(), svg::most_events);
    if (count == 0) return;
    rule();
    std::vector<std::pair<std::string, std::string>> rows;
    double widest = 0;
    for (const Row& event : std::span(events).first(count)) {
      rows.emplace_back(cut_to_fit(event.text(subject_.loaded), width_ * 0.6),
                        join(subject_.place(event.at), " · step ", drawn.steps_at(event.step)));
      widest = std::max(widest, svg::text_width(rows.back().first, font) +
                                    svg::text_width(rows.back().second, font - 2));
    }
    const auto columns = std::max<std::size_t>(1, static_cast<std::size_t>(width_ / (widest + 44)));
    const std::size_t depth = (count + columns - 1) / columns;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t column = i / depth;
      const Spot at{width_ * static_cast<double>(column) / static_cast<double>(columns),
                    y_ + line_height * (static_cast<double>(i % depth) + 0.5)};
      body_ += join(svg::event_badge(at + Spot{10, 0}, i + 1), "<text x='", at.x + 26, "' y='",
                    at.y + 4.5, "' font-size='", font, "'>", markup_text(rows[i].first),
                    "<tspan dx='6' font-size='", font - 2, '\'', faint(), '>',
                    markup_text(rows[i].second), "</tspan></text>\n");
    }
    y_ += line_height * static_cast<double>(depth);
    more(events.size(), count);
  }

  const Subject& subject_;
  const Report& report_;
  Drawing drawing_;
  std::vector<LegendEntry> legend_;
  svg::Frame frame_;
  double width_;
  double y_ = 0;
  std::string body_;
};

}  // namespace

std::string svg_picture(const Subject& subject, const Report& report) {
  return Picture(subject, report).draw();
}

}  // namespace keyway::render
