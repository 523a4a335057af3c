#pragma once

#include <optional>

#include "analysis/relaxed/relaxed_graph.hpp"
#include "analysis/sought.hpp"
#include "solver/explain/side_search.hpp"

namespace keyway::detail {

/// Finds which mechanic keeps every play from a thing. It searches again with every door open: what
/// is reached then hangs on a door. For the rest, it floods on from the cells reached, and blames
/// the step by which the flood left them.
class Obstacles {
 public:
  /// Whether the task has any mechanic that could be in the way.
  static bool are_possible(const Task& task);

  /// `rounds` is complete. The arguments must outlive this.
  Obstacles(const Inquiry& inquiry, const Task& task, const RelaxedGraph& graph,
            const CellMap& rounds);

  /// The door in the way of a thing, if opening every door would get there.
  [[nodiscard]] const Door* door_before(const Sought& sought) const;
  /// Names the mechanic in the way, unless it is a wall that stops the way.
  bool explain(const Sought& sought, Cause& cause);

 private:
  struct Crossing {
    Cell from;
    Cell to;
  };
  /// For each cell not reached, the step out of the reached cells that leads to it.
  struct Crossings {
    Vec<Crossing> steps;
    Vec<Id> of_cell;
  };

  [[nodiscard]] bool hangs_on_a_door(const Sought& sought) const;
  [[nodiscard]] Crossings find_crossings(const CellMap& rounds) const;
  [[nodiscard]] int rank(Crossing crossing) const;
  [[nodiscard]] std::optional<Crossing> crossing_to(const Crossings& crossings,
                                                    const Sought& sought) const;
  [[nodiscard]] std::optional<Cause::Obstacle> obstacle_at(Crossing crossing) const;
  [[nodiscard]] const Door* door_at(Cell cell) const;
  [[nodiscard]] bool has(Point cell, Role role) const;
  void find_control(Point gate, const CellMap& rounds, Cause& cause);
  [[nodiscard]] bool can_work(Point cell, const Fixture& control, const CellMap& rounds);

  const Task& task_;
  const RelaxedGraph& graph_;
  const CellMap& rounds_;
  Budget& budget_;
  std::vector<Point> blocks_;
  ReachedCells unlocked_;  ///< With every door open.
  Crossings crossings_;
  Crossings unlocked_crossings_;
  std::optional<IdSet> block_range_;
};

}  // namespace keyway::detail
