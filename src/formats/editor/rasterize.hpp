#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/points.hpp"
#include "formats/common/canvas.hpp"
#include "formats/common/wording.hpp"
#include "formats/editor/editor_map.hpp"
#include "formats/editor/matches.hpp"
#include "formats/rules_file/apply_rules.hpp"
#include "formats/rules_file/legend.hpp"
#include "keyway/formats.hpp"

namespace keyway::formats {

/// A few bytes can describe a shape of any size, so what shapes may cost is capped.
class CellLimits {
 public:
  explicit CellLimits(std::string_view file) : file_(file) {}

  /// For cells that are each kept in a list.
  void count_listed(std::uint64_t cells) {
    if ((listed_ += cells) <= std::uint64_t{1} << 22) return;
    throw error_at(file_, {},
                   "objects that are more than terrain are past the limit of 2^22 cells in all");
  }

  /// For cells that are only filled, at about eight a step.
  void count_filled(Rect cells, std::size_t steps_a_row = 1) {
    filled_ += detail::area(cells) + std::uint64_t{64} * steps_a_row * cells.height;
    if (filled_ <= std::uint64_t{1} << 32) return;
    throw error_at(file_, {}, "the things on this map are past the limit of 2^32 cells in all");
  }

 private:
  std::string_view file_;
  std::uint64_t listed_ = 0;
  std::uint64_t filled_ = 0;
};

/// Where an area lies in a map.
struct Placement {
  std::size_t area = 0;
  Rect cells{};   ///< In the area's own coordinates.
  Point shift{};  ///< From those to the map's.

  [[nodiscard]] Point moved(Point cell) const { return {cell.x + shift.x, cell.y + shift.y}; }
  [[nodiscard]] Rect moved(Rect block) const {
    return {block.x + shift.x, block.y + shift.y, block.width, block.height};
  }
};

struct Layout {
  std::string name{};
  Rect bounds{};
  std::vector<Placement> placements{};
};

/// Joins areas into maps: those that share an edge in their world, and those that a switch or a
/// link ties together. `level` is `LoadOptions::level`. Throws `InputError` past the size limit.
/// Areas that do not fit together get a doubt.
std::vector<Layout> lay_out(const EditorMap& map, Matches& matches, std::string_view level);

/// The names that a thing goes by in places and messages; none if it has nothing to be called.
Label label_of(const Traits& traits, const Meaning& meaning, Rect bounds);

/// Where a tile is: its picture if its rule says so, and else its cell.
Box tile_box(const EditorMap& map, const Matches& matches, const CellLayer& layer,
             std::uint32_t traits, Point cell);

/// Lays the ground that a layer's tiles, and its empty cells, stand for.
void cover_layer(const EditorMap& map, const Matches& matches, const CellLayer& layer,
                 const Placement& placement, CellLimits& limits, Canvas& canvas);

/// Turns a map into maps by the rules' legend. `level` is `LoadOptions::level`.
Drafts rasterize(const EditorMap& map, const Rules& rules, std::string_view level);

}  // namespace keyway::formats
