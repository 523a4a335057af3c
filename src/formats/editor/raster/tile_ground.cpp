#include "formats/editor/raster/tile_ground.hpp"

#include <algorithm>
#include <vector>

#include "base/points.hpp"
#include "formats/editor/footprint.hpp"

namespace keyway::formats {
namespace {

struct LayerGround {
  const EditorMap& map;
  const Matches& matches;
  const CellLayer& layer;
  const Placement& placement;
  CellLimits& limits;
  Canvas& canvas;

  /// Calls `visit(cells)` with all that a row of like tiles takes, in the area's coordinates.
  template <class Visit>
  void for_cells_of_run(std::uint32_t traits, Point cell, int length, Visit visit) const {
    Box box = tile_box(map, matches, layer, traits, cell);
    // Pictures that are narrower than their cells leave gaps.
    const int tiles = box.width < layer.cell_size ? length : 1;
    if (tiles == 1) box.width += (length - 1) * layer.cell_size;
    for (int tile = 0; tile < tiles; ++tile, box.x += layer.cell_size) {
      const Rect cells = footprint(box, matches.cell_size, placement.cells);
      if (cells.height > 1) limits.count_filled(cells);
      if (cells.width > 0) visit(cells);
    }
  }

  void cover_tiles() const {
    layer.for_each_row_of_runs([&](std::uint32_t traits, Point cell, int length) {
      const Meaning& meaning = matches.cells[traits];
      if (!meaning.covers()) return;
      for_cells_of_run(traits, cell, length, [&](Rect cells) {
        cells = placement.moved(cells);
        for (int y = cells.y; y < cells.y + cells.height; ++y)
          canvas.cover({cells.x, y, cells.width}, meaning);
      });
    });
  }

  void cover_empty_cells() const {
    const Meaning& meaning = matches.cells[layer.empty_traits];
    if (!meaning.covers()) return;
    const Rect all = placement.cells;
    limits.count_filled(all, all.width / 8);
    std::vector<bool> filled(detail::area(all));
    const auto at = [&](int x, int y) {
      return filled.begin() + static_cast<std::ptrdiff_t>(detail::index_in(all, {x, y}));
    };
    layer.for_each_row_of_runs([&](std::uint32_t traits, Point cell, int length) {
      for_cells_of_run(traits, cell, length, [&](Rect cells) {
        for (int y = cells.y; y < cells.y + cells.height; ++y)
          std::fill_n(at(cells.x, y), cells.width, true);
      });
    });
    for (int y = all.y; y < all.y + all.height; ++y) {
      const auto row = at(all.x, y);
      const auto end = row + all.width;
      for (auto gap = std::find(row, end, false); gap != end;) {
        const auto after = std::find(gap, end, true);
        const Point first = placement.moved(Point{all.x + static_cast<int>(gap - row), y});
        canvas.cover({first.x, first.y, static_cast<int>(after - gap)}, meaning);
        gap = std::find(after, end, false);
      }
    }
  }
};

}  // namespace

Box tile_box(const EditorMap& map, const Matches& matches, const CellLayer& layer,
             std::uint32_t traits, Point cell) {
  const Box own = layer.box_of(cell);
  if (!matches.cells[traits].takes(Covers::picture) || !map.pictures.contains(traits)) return own;
  const double size = matches.cell_size;
  const Rect cells = cells_under(map.pictures.at(traits), size);
  return {own.x + cells.x * size, own.y + cells.y * size, cells.width * size, cells.height * size};
}

void cover_layer(const EditorMap& map, const Matches& matches, const CellLayer& layer,
                 const Placement& placement, CellLimits& limits, Canvas& canvas) {
  const LayerGround ground{map, matches, layer, placement, limits, canvas};
  ground.cover_empty_cells();
  ground.cover_tiles();
}

}  // namespace keyway::formats
