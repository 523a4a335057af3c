#pragma once

#include <algorithm>

#include "formats/editor/editor_map.hpp"

namespace keyway::formats {

/// How a Tiled map's cells lie on the screen.
struct Projection {
  Spot tile_size{};
  bool isometric = false;
  Spot
      skew{};  ///< Of an oblique map: how far each row is drawn to the right, and each column down.

  friend bool operator==(const Projection&, const Projection&) = default;

  /// An oblique map is read as an orthogonal one, so a shift on the screen must be set upright.
  [[nodiscard]] Spot upright(Spot shift) const {
    const Spot shear{skew.x / tile_size.y, skew.y / tile_size.x};
    const double scale = 1 - shear.x * shear.y;
    return {(shift.x - shear.x * shift.y) / scale, (shift.y - shear.y * shift.x) / scale};
  }

  /// An isometric map measures objects along its own axes, in units of the tile's height.
  [[nodiscard]] Spot object_to_screen(Spot at) const {
    if (!isometric) return at;
    return {(at.x - at.y) * tile_size.x / tile_size.y / 2, (at.x + at.y) / 2};
  }

  [[nodiscard]] Spot screen_to_cells(Spot at) const {
    const Spot scaled{at.x / tile_size.x, at.y / tile_size.y};
    return isometric ? Spot{scaled.y + scaled.x, scaled.y - scaled.x} : scaled;
  }

  /// The ground that a picture takes up, on the screen. An isometric one stands upright on the
  /// diamond at its foot. What hangs below `baseline`, where it was placed, is its thickness.
  [[nodiscard]] Shape ground_under(Box picture, double baseline) const {
    if (!isometric) return shape_of(picture);
    const double rise = picture.width * tile_size.y / tile_size.x / 2;
    const double foot =
        std::min(picture.y + picture.height, std::max(baseline, picture.y + 2 * rise));
    const double middle = centre_of(picture).x;
    return {{{middle, foot},
             {picture.x, foot - rise},
             {middle, foot - 2 * rise},
             {picture.x + picture.width, foot - rise}}};
  }
};

}  // namespace keyway::formats
