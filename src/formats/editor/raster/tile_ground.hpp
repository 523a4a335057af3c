#pragma once

#include <cstdint>

#include "formats/common/canvas.hpp"
#include "formats/editor/editor_map.hpp"
#include "formats/editor/layout.hpp"
#include "formats/editor/matches.hpp"
#include "formats/editor/raster/cell_limits.hpp"

namespace keyway::formats {

/// Where a tile is: its picture if its rule says so, and else its cell.
Box tile_box(const EditorMap& map, const Matches& matches, const CellLayer& layer,
             std::uint32_t traits, Point cell);

/// Lays the ground that a layer's tiles, and its empty cells, stand for.
void cover_layer(const EditorMap& map, const Matches& matches, const CellLayer& layer,
                 const Placement& placement, CellLimits& limits, Canvas& canvas);

}  // namespace keyway::formats
