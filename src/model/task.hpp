#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "keyway/query.hpp"
#include "model/level_data.hpp"
#include "model/opening.hpp"

namespace keyway::detail {

/// Of a step into a cell, in millionths. `extra_costs` is sorted by cell.
std::int64_t cost_of(const LevelData& level, std::span<const ExtraCost> extra_costs, Point cell);

/// A query with its defaults resolved: all that a search needs to know.
///
/// What a play in progress has taken, opened and broken is edited out of `level`, whose coordinates
/// and kinds are still the caller's, and blocked cells are rock there. Nor does a search see
/// "outside": the ring is part of `level`, and each of its cells is a start.
struct Task {
  Level level{};
  Rect grid{};                       ///< The caller's bounds, which leave out the ring.
  std::vector<Point> starts{};       ///< Floor, and no door. Things there are not yet picked up.
  std::vector<std::int64_t> held{};  ///< One count for each kind.
  std::vector<Point> goals{};        ///< Sorted. Empty: the play may end anywhere.
  bool collect_keys = false;         ///< Every item that is not of `break_kind`.
  bool collect_loot = false;
  bool needs_targets = true;  ///< Whether the level's targets and `win` are part of the goal.
  /// In its simplest form: `steps` where cost or moves would come to the same, and `cost` for
  /// pushes without a block.
  Minimize minimize = Minimize::steps;
  bool details = true;
  bool seeks_in_endless_moves = false;  ///< With `feature::sought`.
  /// The start is outside but `add_ring` is still to come; only the key flood takes such a task.
  bool ring_pending = false;

  /// What an engine must support to be offered the task. Costs are left out where they cannot
  /// change the answer.
  Features features = 0;
  /// The rest of the state: other walkers, flags, blocks, and what could not be edited out.
  State rest{};
  std::vector<ExtraCost> extra_costs{};  ///< Sorted by cell, which may repeat.
  std::optional<double> radius{};

  [[nodiscard]] const LevelData& data() const { return LevelAccess::data(level); }
  [[nodiscard]] std::int64_t breaks() const { return held[break_kind]; }
  [[nodiscard]] bool uses(Features any) const { return (features & any) != 0; }
  [[nodiscard]] bool uses_only(Features all) const { return (features & ~all) == 0; }
  [[nodiscard]] bool is_goal_cell(Point cell) const {
    return goals.empty() || std::ranges::binary_search(goals, cell);
  }
  [[nodiscard]] bool requires_item(const Item& item) const {
    return collect_keys && item.kind != break_kind;
  }
  [[nodiscard]] std::int64_t cost_of(Point cell) const {
    return detail::cost_of(data(), extra_costs, cell);
  }
  [[nodiscard]] CostRange cost_range() const;
  /// All of a kind that is held, and that items give; plenty if rules assign it.
  [[nodiscard]] std::int64_t supply(Kind kind) const;
  /// Where the blocks are at the start, in reading order.
  [[nodiscard]] std::vector<Point> blocks() const;
  /// A flag's value at the start, unless plates or the clock drive it.
  [[nodiscard]] bool first_value(Flag flag) const {
    return flag < std::ssize(rest.flags) ? rest.flags[flag] : data().flags[flag].on;
  }
  /// Makes it the same task on an edited level.
  void move_to(const Level& edited);
  /// The whole state on `level`, with the first walker on `start`.
  [[nodiscard]] State state_at(Point start) const;
};

enum class Question : std::uint8_t { route, reach, check, distances };

/// Fills `task`, reusing its memory, or says why the query does not fit the level. `reach` needs
/// no goal, `distances` no start (`starts` is then empty), and only `route` uses `minimize`.
std::optional<std::string> prepare(const Level& level, const Query& query, Question question,
                                   Task& task);

/// What is left of a task, with its ring built, once a play on its level has come to `state`.
Task task_after(const Task& task, const State& state);

/// Builds the ring if it is pending.
void add_ring(Task& task);

}  // namespace keyway::detail
