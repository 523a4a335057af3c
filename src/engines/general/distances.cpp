// A map of distances: every position that can follow from standing on some cell, and then
// Dijkstra's algorithm backwards from the goal.

#include <utility>

#include "analysis/answers.hpp"
#include "base/adjacency_lists.hpp"
#include "engines/general/metrics.hpp"
#include "engines/general/position_graph.hpp"
#include "engines/general/questions.hpp"

namespace keyway::detail::general {
namespace {

/// Ordered by cost and then by steps.
struct Way {
  Cost cost{};
  std::int64_t steps = -1;
  Id node = 0;
  DiagonalCost diagonal{};

  bool operator<(const Way& other) const {
    const int order = diagonal.compare(cost, other.cost);
    return order != 0 ? order < 0 : steps < other.steps;
  }
};

Task without_pickups(const Task& task) {
  LevelData level = task.data();
  level.items.clear();
  level.loot.clear();
  Task bare = task;
  bare.level = LevelAccess::adopt(std::move(level));
  bare.needs_targets = false;
  return bare;
}

/// The part of the level that no way within the radius leaves.
Rect part_to_map(const Task& task) {
  const std::int64_t least = std::min(task.cost_range().least, unit_cost);
  if (!task.radius || least == 0 || task.uses(feature::links | feature::jumps | feature::custom))
    return task.level.bounds();
  return window_around_goals(task, *task.radius * unit_cost / static_cast<double>(least) + 1);
}

class DistanceMap {
 public:
  explicit DistanceMap(StateSpace& space)
      : space_(space),
        graph_(space),
        table_(space.sites.padded(), space.budget),
        slots_(space.budget),
        edges_(space.budget) {}

  void write(Distances& distances) {
    const Task& task = space_.task;
    const Rect bounds = part_to_map(task);
    Vec<Id> node_at(space_.budget);
    for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
      for (int x = bounds.x; x < bounds.x + bounds.width; ++x) node_at.push_back(stand_on({x, y}));
    }
    explore(bounds);
    const Vec<Way> ways = search_backwards();
    CellMap steps{.bounds = bounds};
    for (const Id node : node_at) {
      const double cost = node == no_id ? -1 : task.data().diagonal_cost.value(ways[node].cost);
      const bool is_within =
          node != no_id && ways[node].steps >= 0 && cost <= task.radius.value_or(cost);
      steps.values.push_back(is_within ? static_cast<std::int32_t>(ways[node].steps)
                                       : CellMap::none);
      if (task.minimize == Minimize::cost) distances.costs.push_back(is_within ? cost : -1);
    }
    distances.steps = std::move(steps);
  }

 private:
  Id node_of(const Position& position) {
    const Id slot = table_.slot_of(position);
    if (table_[slot] == no_id) {
      slots_.push_back(slot);
      table_[slot] = static_cast<Id>(slots_.size() - 1);
    }
    return table_[slot];
  }

  /// The walker pays to be on a wall or a shut door.
  Id stand_on(Point cell) {
    space_.budget.spend();
    if (space_.sites.site(cell).rock) return no_id;
    Game& game = space_.game;
    space_.begin(cell);

    if (game.obstructions(cell) != 0 && game.arrive_on(cell) != Outcome::at_rest) {
      return no_id;
    }
    return node_of({space_.save(), game.position(0)});
  }

  void explore(Rect bounds) {
    for (Id node = 0; node < slots_.size(); ++node) {
      space_.budget.spend();
      const Position from = table_.position_of(slots_[node]);
      if (space_.task.is_goal_cell(from.at) || !bounds.contains(from.at)) continue;
      graph_.for_each_move(from, [&](const Move&, const Position& to, const Tally& tally) {
        edges_.emplace_back(node_of(to), Way{tally.cost, tally.steps, node});
      });
    }
  }

  Vec<Way> search_backwards() {
    const AdjacencyLists<Way> into(slots_.size(), edges_, space_.budget);
    const DiagonalCost diagonal = space_.task.data().diagonal_cost;
    Vec<Way> ways = filled(slots_.size(), Way{}, space_.budget);
    MinQueue<Way> queue(space_.budget);
    for (Id node = 0; node < slots_.size(); ++node) {
      if (space_.task.is_goal_cell(table_.position_of(slots_[node]).at)) {
        queue.push({.steps = 0, .node = node, .diagonal = diagonal});
      }
    }
    while (!queue.empty()) {
      space_.budget.spend();
      const Way way = queue.pop();
      if (ways[way.node].steps >= 0) continue;
      if (ExactMetric::is_too_long({.cost = way.cost})) throw LimitReached{Limit::work};
      ways[way.node] = way;
      for (const Way& edge : into[way.node]) {
        if (ways[edge.node].steps >= 0) continue;
        queue.push({way.cost + edge.cost, way.steps + edge.steps, edge.node, diagonal});
      }
    }
    return ways;
  }

  StateSpace& space_;
  PositionGraph graph_;
  PositionTable table_;
  Vec<Id> slots_;  ///< By node.
  AdjacencyLists<Way>::Pairs edges_;
};

}  // namespace

void find_distances(const Task& task, Budget& budget, Distances& distances) {
  const Task bare = without_pickups(task);
  const SiteTable sites(bare, budget);
  StateSpace space(bare, sites, budget);
  DistanceMap(space).write(distances);
}

}  // namespace keyway::detail::general
