#pragma once

// Transformations of a task, before any search.

#include <functional>
#include <optional>

#include "base/flood.hpp"
#include "model/task.hpp"

namespace keyway::detail {

using KeepsFixture = std::function<bool(Point, const Fixture&)>;
/// Returns whether any went.
bool filter_fixtures(LevelData& level, const KeepsFixture& keeps);

/// Takes out of a task the mechanics that can change no answer, so that a faster engine may support
/// it: what no play comes near, a gate that nothing drives, a switch that drives no gate, and a
/// hazard where no step is forced, which is rock. Its plays are plays of the original.
class Simplifier {
 public:
  explicit Simplifier(Budget& budget) : budget_(budget), flood_(budget) {}

  static bool may_gain(const Task& task);
  /// Nothing if it would be the same. It remembers the last level, so that many short queries do
  /// not each pay for a flood.
  std::optional<Task> simplify(const Task& task);

 private:
  [[nodiscard]] bool is_reached(Point cell) const;
  void flood(const Task& task);
  std::optional<Level> simplest_level(const Task& task);

  Budget& budget_;
  Flood flood_;
  bool has_flooded_ = false;
  Tiling tiling_;
  Vec<Tile> reached_{budget_};
  // The last task's level, and what else the result depends on.
  Level level_;
  std::vector<bool> conditions_;
  std::optional<Level> simplest_;
  std::uint64_t work_ = 0;  ///< Charged again, so that runs repeat.
};

/// The task without the mechanics that make many modes: blocks, pits, plates and crumbling floor.
/// Every play of the task has one here with the same steps. Nothing if it has none of those, or has
/// a mechanic that this does not list.
std::optional<Task> relax(const Task& task);

}  // namespace keyway::detail
