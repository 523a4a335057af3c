#include "render/report/overlay.hpp"

#include <algorithm>

#include "base/points.hpp"

namespace keyway::render {

Stage::Stage(const Level& level, const Query& query, std::span<const Point> path)
    : bounds(level.bounds()), goals(query.goals) {
  const bool outside = std::holds_alternative<Outside>(query.from);
  if (outside) bounds = detail::with_ring(bounds);
  if (!path.empty() && !query.all_starts) {
    starts = {path.front()};
  } else if (const Point* from = std::get_if<Point>(&query.from)) {
    starts = {*from};
  } else if (!outside) {
    starts.assign(level.starts().begin(), level.starts().end());
  }
  if (query.to) goals.push_back(*query.to);
  std::erase_if(goals, [&](Point cell) { return std::ranges::binary_search(level.exits(), cell); });
}

std::vector<std::pair<Point, const Fixture*>> standing_fixtures(const Level& level) {
  std::vector<std::pair<Point, const Fixture*>> pieces;
  for (const RoleRow& row : role_table) {
    if (row.height == 0) continue;
    for (const Point cell : level.cells_with(*row.role.fixture())) {
      for (const Fixture& fixture : level.fixtures(cell)) {
        if (fixture.role == row.role) pieces.emplace_back(cell, &fixture);
      }
    }
  }
  std::ranges::stable_sort(pieces, {},
                           [](auto piece) { return info_of(piece.second->role).height; });
  return pieces;
}

Ground::Ground(const Level& level, const CellMap* rounds, Point cell) {
  if (!level.bounds().contains(cell)) return;
  terrain = level.terrain(cell);
  if (terrain != Terrain::floor || rounds == nullptr || rounds->values.empty()) return;
  round = rounds->at(cell) + 1;
  out_of_reach = round == 0;
}

}  // namespace keyway::render
