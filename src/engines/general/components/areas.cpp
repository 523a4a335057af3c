#include "engines/general/components/areas.hpp"

#include "graph/components.hpp"

namespace keyway::detail::general {

Areas::Areas(const StateSpace& space)
    : area_of_(filled(space.sites.cells(), no_id, space.budget)),
      areas_(space.budget),
      neighbours_(space.budget),
      with_moves_(space.budget) {
  number_cells(space);
  find_neighbours(space);
  const SiteTable& sites = space.sites;
  with_moves_.fill(size(), [&](const auto& add) {
    for (Cell cell = 0; cell < sites.cells(); ++cell) {
      if (sites.has(cell, SiteTable::has_moves) && needs_its_moves(sites, sites.point(cell))) {
        add(of(cell), sites.point(cell));
      }
    }
  });
}

void Areas::number_cells(const StateSpace& space) {
  const SiteTable& sites = space.sites;
  const auto is_goal = [&](Point at) {
    return !space.task.goals.empty() && space.task.is_goal_cell(at);
  };
  for (Cell cell = 0; cell < sites.cells(); ++cell) {
    if (!sites.has(cell, SiteTable::rock)) area_of_[cell] = unlabelled;
  }
  const auto add = [&](Cell cell, bool bare) {
    const Features active = sites.site(cell).features & ~features_passive(Passive::always);
    areas_.push_back(
        {sites.point(cell), bare, active == feature_of(Role::block), is_goal(sites.point(cell))});
    return size() - 1;
  };
  for (const Point goal : space.task.goals) {
    if (of(sites.cell(goal)) == unlabelled)
      area_of_[sites.cell(goal)] = add(sites.cell(goal), false);
  }
  for (Cell cell = 0; cell < sites.cells(); ++cell) {
    if (of(cell) == unlabelled && !sites.has(cell, SiteTable::bare))
      area_of_[cell] = add(cell, false);
  }
  label_regions(area_of_, sites.stride(), space.budget,
                [&](Cell first) { return add(first, true); });
}

/// Two bare areas never touch, so each border has a single cell on one side.
void Areas::find_neighbours(const StateSpace& space) {
  neighbours_.fill(size(), [&](const auto& add) {
    for (Id area = 0; area < size(); ++area) {
      if (is_bare(area)) continue;
      for (const Direction direction : directions) {
        const Id other = of(space.sites.cell(neighbour(first_cell(area), direction)));
        if (other == no_id) continue;
        add(area, other);
        if (is_bare(other)) add(other, area);
      }
    }
  });
}

bool Areas::needs_its_moves(const SiteTable& sites, Point at) const {
  if (sites.site(at).has(features_with_moves & ~feature::diagonals)) return true;
  for (const int down : {-1, 1}) {
    for (const int across : {-1, 1}) {
      const Id other = of(sites.cell({at.x + across, at.y + down}));
      if (other != no_id && other != of(sites.cell(at))) return true;
    }
  }
  return false;
}

}  // namespace keyway::detail::general
