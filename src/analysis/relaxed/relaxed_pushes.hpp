#pragma once

#include <span>
#include <vector>

#include "analysis/step_table.hpp"
#include "model/task.hpp"

namespace keyway::detail {

/// Where a block could go if it were alone, every gate stood open, and the walker could always get
/// behind it.
class RelaxedPushes : public CellIndex {
 public:
  RelaxedPushes(const Task& task, Budget& budget);

  /// The cells that blocks can be pushed to from these; fewer on a level small enough to follow
  /// each.
  [[nodiscard]] IdSet range_of(std::span<const Point> blocks) const;
  /// The fewest pushes from each cell to any of these; `no_id` at a dead cell, which has no way.
  [[nodiscard]] Vec<Id> pushes_to(std::span<const Point> goals) const;

  [[nodiscard]] bool is_open(Point cell) const;
  [[nodiscard]] bool has(Point cell, Role role) const;
  [[nodiscard]] bool can_push(Point from, Direction direction) const;

 private:
  const Task& task_;
  const LevelData& level_;
  Budget& budget_;

  bool breakable_;
};

}  // namespace keyway::detail
