#pragma once

// The parts of the SVG picture, and what they are written with.

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <vector>

#include "base/concat.hpp"
#include "render/picture/drawing.hpp"

namespace keyway::render::svg {

/// A place in pixels.
struct Spot {
  double x = 0;
  double y = 0;

  friend Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
  friend Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
  friend Spot operator*(Spot a, double factor) { return {a.x * factor, a.y * factor}; }
};

/// Maps cells to pixels, with the map's top left corner at 0,0.
struct Frame {
  Rect bounds{};
  double cell = 1;  ///< A cell's side.

  [[nodiscard]] Spot size() const { return {bounds.width * cell, bounds.height * cell}; }
  [[nodiscard]] Spot corner(Point at) const {
    return {(at.x - bounds.x) * cell, (at.y - bounds.y) * cell};
  }
  [[nodiscard]] Spot centre(Point at) const { return corner(at) + Spot{cell / 2, cell / 2}; }
  /// Whether cells are large enough for textures, and for a route to run in lanes.
  [[nodiscard]] bool close() const { return cell >= 8; }
};

template <class Part>
void append(std::string& text, const Part& part) {
  detail::append_part(text, part);
}
inline void append(std::string& text, double number) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                           std::chars_format::general, 5)
                                 .ptr);
}
inline void append(std::string& text, Spot spot) {
  append(text, spot.x);
  text += ' ';
  append(text, spot.y);
}

/// `concat` that also takes fractions and spots. Attributes are quoted with `'`.
template <class... Parts>
std::string join(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

/// One line of users' text, centred vertically on `at`. `size` is the font's.
std::string text(Spot at, std::string_view words, double size, std::string_view attributes = "");
/// A cautious guess, since the reader's font is not known.
double text_width(std::string_view words, double size);

/// Draws a sprite from `definitions`, `size` pixels wide.
std::string sprite(SpriteId id, Spot centre, double size);
std::string definitions(const SpriteSheet& sprites);

/// An event's number in a disc, and a note's tag in a box. The tag is hollow on what it blames.
std::string event_badge(Spot centre, std::size_t number);
std::string note_badge(Spot centre, const Report& report, std::size_t note, bool hollow = false);

inline constexpr std::size_t most_events = 99;
inline constexpr std::size_t most_notes = 20;

/// The events worth a number: not routine ones, but pushes, joined while a block goes straight on.
std::vector<Row> numbered_events(std::span<const Row> rows);

/// Everything within the frame.
std::string map(const LoadedLevel& loaded, const Report& report, const Play& play, Drawing& drawing,
                const Frame& frame);

/// Tiles, tints and the rounds' labels. With `with_pieces`, each piece colours its pixel.
std::string ground(const Level& level, const Report& report, Drawing& drawing, const Frame& frame,
                   bool with_pieces);

std::string route(const Play& play, const Frame& frame);

/// A straight arrow between two cells that stops `gap` pixels short of each middle.
std::string arrow(Spot from, Spot to, double gap, double width, std::string_view colour);

/// An arc with an arrowhead, for a link or a jump.
std::string arc(Spot from, Spot to, double cell, std::string_view colour, bool dashed = true);

}  // namespace keyway::render::svg
