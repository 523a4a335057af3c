#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/picture/sprite_sheet.hpp"
#include "render/report/overlay.hpp"
#include "render/report/story.hpp"

namespace keyway::render {

struct Step {
  Point from{};
  Point to{};  ///< The same as `from` for pulling a lever or waiting.
  int walker = 0;
  bool is_leap = false;  ///< By a link or a jump, even to a neighbour.
};

/// Where each walker begins.
std::span<const Point> starts_of(const Play& play);

std::vector<Step> steps_of(const Play& play);

/// Where the blocks that it moves are in the end.
std::set<Point> block_ends(const Play& play);

/// The state in which it leaves each cell whose state it changes.
std::map<Point, int> last_states(const Play& play);

/// A thing that stands on the ground.
struct Piece {
  Point at{};
  SpriteId sprite = 0;
  bool is_hidden = false;  ///< Until a play shows it.
};

/// From a switch, lever or plate to a gate that follows it.
struct Wire {
  Point from{};
  Point to{};
  std::string_view colour{};
};

/// A distance on a layer, as a piece and its sprite while its wave is the newest.
struct Distance {
  std::size_t piece = 0;
  SpriteId newest = 0;
};

/// What both pictures draw of a level and a report, as it is before the first step.
struct Drawing {
  Stage stage;
  SpriteSheet sprites;
  TileSet tiles;
  std::vector<Piece> pieces{};  ///< From the bottom up.
  // Where the pieces for the level's doors, loot and items begin; each keeps the level's order.
  std::size_t first_door = 0;
  std::size_t first_loot = 0;
  std::size_t first_item = 0;
  std::size_t first_spare = 0;  ///< Hidden blocks, for those that a play makes.
  std::size_t first_figure = 0;
  std::size_t first_end = 0;  ///< The exits, goals and starts are the pieces from here on.
  std::map<Point, std::size_t> blocks{};          ///< Their pieces.
  std::vector<bool> flags{};                      ///< By `Flag`.
  std::map<Fixture, SpriteId> fixture_sprites{};  ///< Of those that are pieces.
  std::vector<Wire> wires{};                      ///< None if they would be too many to follow.
  std::vector<Label> outlines{};                  ///< Joined levels, and the grid within its ring.

  std::vector<Label> areas{};  ///< The joined levels, or the layers.

  // With layers.
  Play crossing{};  ///< The route, from layer to layer; without one, a wait for each wave.
  std::vector<std::vector<Distance>> waves{};  ///< By step of `crossing`.

  Drawing(const Subject& subject, const Report& report);
  // `tiles` refers to `sprites`.
  Drawing(const Drawing&) = delete;
  Drawing& operator=(const Drawing&) = delete;
  ~Drawing() = default;

  /// Whether the pieces can be drawn larger than life without burying a large map.
  [[nodiscard]] bool few_pieces() const { return pieces.size() <= 300; }
};

std::string_view verdict_colour(const Report& report);
std::string_view tone_colour(Note::Tone tone);

/// `E1`, `W2` or `X3`: what ties a mark on the map to its note.
std::string note_tag(const Report& report, std::size_t note);

struct LegendEntry {
  std::vector<SpriteId> sprites{};
  std::string text{};
};

/// Explains the route, the rounds, and each sprite that `drawing` has so far.
std::vector<LegendEntry> make_legend(Drawing& drawing, const Report& report);

/// Where to name each tinted region's round, so that its colour is not the only sign: near its
/// middle, and clear of other things when cells are `cell_size` pixels wide. O(cells).
std::vector<Point> round_labels(const Level& level, const Report& report, const Drawing& drawing,
                                double cell_size);

}  // namespace keyway::render
