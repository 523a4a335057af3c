#include "engines/landmarks/graph/cell_astar.hpp"

#include <algorithm>

namespace keyway::detail::routing {
namespace {

constexpr Id most_places = Id{1} << 24;

}  // namespace

CellAStar::CellAStar(const Abstraction& abstraction, Id breaks)
    : abstraction_(abstraction),
      moves_(abstraction.moves()),
      cells_(static_cast<Id>(moves_.size())),
      breaks_(breaks == no_id ? no_id : std::min(breaks, most_places / cells_)),
      to_goal_(moves_, {.step = 1, .wall = breaks_ == 0 ? no_id : 0}, CostMap::Extent::whole),
      legs_(moves_.budget()),
      no_wall_counts_({}, moves_.budget()),
      fact_sets_(abstraction, no_wall_counts_),
      search_(*this, fact_sets_, AStar::Aim::shortest, moves_.budget()) {}

std::span<const Leg> CellAStar::legs_from(Id node, Id /*fact_set*/) {
  legs_.clear();
  const auto add = [&](Vertex to, Id length, Id walls) {
    if (breaks_ != no_id && moves_.has(to, MoveGraph::wall)) ++walls;
    if (to_goal_[to] == no_id || walls > breaks_) return;
    legs_.push_back({first_place + walls * cells_ + to, abstraction_.landmark_at(to), length, 0});
  };
  if (node == start_node) {
    for (const Vertex start : moves_.starts()) add(start, 0, 0);
  } else if (moves_.has(cell_of(node), MoveGraph::goal)) {
    legs_.push_back({goal_node, no_id, 0, 0});
  } else {
    const Id walls = (node - first_place) / cells_;
    moves_.for_each_next(cell_of(node), [&](Vertex next) { add(next, 1, walls); });
    // The last of equal legs is tried first. A route past no door needs no more kinds tracked.
    std::size_t doors = 0;
    for (Leg& leg : legs_) {
      if (moves_.lock_at(cell_of(leg.to)) != no_id) std::swap(leg, legs_[doors++]);
    }
  }
  return legs_;
}

Length CellAStar::estimate(Id node, Id /*fact_set*/) {
  return node < first_place ? 0 : to_goal_[cell_of(node)];
}

void CellAStar::follow(Id node, Id fact_set, Id ordinal, Path& path) {
  const Id to = legs_from(node, fact_set)[ordinal].to;
  if (to != goal_node) path.push_back(cell_of(to));
}

}  // namespace keyway::detail::routing
