#pragma once

// What every engine does to put its findings into an answer.

#include <span>

#include "base/budget.hpp"

#include "keyway/reach.hpp"
#include "keyway/route.hpp"
#include "model/task.hpp"

namespace keyway::detail {

/// What is left of a task once `choices` have been made from `start`.
Task task_after(const Task& task, Point start, std::span<const Move> choices);

/// Whether the goal is met before or after any of `choices`.
bool passes_goal(const Task& task, Point start, std::span<const Move> choices);

/// Gives `route` the figures of the play that `choices` make from `start`, and with details the
/// play itself. Throws `InternalError` unless that play is legal and meets the goal.
void write_route(const Task& task, Point start, std::vector<Move> choices, Route& route);

/// What the task minimizes, and then the cost.
std::pair<double, double> rank_of(const Task& task, const Route& route);

/// Gives `route` the play of `other`, if that has one that is better by what the task minimizes.
void keep_better(const Task& task, Route other, Route& route);

/// A part of the level, whole tiles wide, that has each cell within `steps` steps of a goal.
Rect window_around_goals(const Task& task, double steps);

/// Sets `cells` and `loot_reached`. With details, `rounds` gets 0 for each cell reached. `reached`
/// has a byte for each `Cell`.
void write_reach(const Task& task, std::span<const std::uint8_t> reached, Budget& budget,
                 Reach& reach);

}  // namespace keyway::detail
