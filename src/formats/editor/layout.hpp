#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/editor/matches.hpp"

namespace keyway::formats {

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

}  // namespace keyway::formats
