#include "analysis/step_table.hpp"

#include <algorithm>

namespace keyway::detail {

StepTable::StepTable(const LevelData& level, bool breakable, Budget& budget)
    : CellIndex(level.bounds()), flags_(filled<std::uint8_t>(cells(), 0, budget)) {
  lay_terrain(level, breakable, budget);
  for (const OneWay& one_way : level.one_ways) {
    budget.spend();
    allow_only(cell(one_way.at), 1U << static_cast<unsigned>(one_way.direction));
  }
}

void StepTable::lay_terrain(const LevelData& level, bool breakable, Budget& budget) {
  // Three rows roll down the map, each with a cell of rock at both ends.
  const Rect bounds = level.bounds();
  const std::size_t width = stride() - 2;
  Vec<Terrain> rows(std::size_t{3} * stride(), Terrain::rock, budget);
  Terrain* above = rows.data() + 1;
  Terrain* row = above + stride();
  Terrain* below = row + stride();
  const Terrain shut = breakable ? Terrain::rock : Terrain::wall;
  if (bounds.height > 0) level.planes.unpack_row(bounds.y, row);
  for (int y = 0; y < bounds.height; ++y) {
    budget.spend(1 + width / 16);
    if (y + 1 < bounds.height) {
      level.planes.unpack_row(bounds.y + y + 1, below);
    } else {
      std::fill_n(below, width, Terrain::rock);
    }
    std::uint8_t* out = &flags_[cell({bounds.x, bounds.y + y})];
    const Terrain* east = row + 1;
    const Terrain* west = row - 1;
    for (std::size_t x = 0; x < width; ++x) {
      const int flags = (above[x] < shut ? 1 : 0) | (east[x] < shut ? 2 : 0) |
                        (below[x] < shut ? 4 : 0) | (west[x] < shut ? 8 : 0) |
                        (row[x] == Terrain::wall ? int{wall} : 0);
      out[x] = static_cast<std::uint8_t>(row[x] < shut ? flags : 0);
    }
    above = std::exchange(row, std::exchange(below, above));
  }
}

void StepTable::allow_only(Cell at, unsigned allowed) {
  for (const Direction direction : directions) {
    const unsigned bit = 1U << static_cast<unsigned>(direction);
    if ((allowed & bit) != 0) continue;
    flags_[at] &= static_cast<std::uint8_t>(~bit);
    flags_[beside(at, opposite(direction))] &= static_cast<std::uint8_t>(~bit);
  }
}

}  // namespace keyway::detail
