#pragma once

#include <optional>
#include <span>

#include "base/budget.hpp"
#include "keyway/check.hpp"
#include "model/task.hpp"

namespace keyway::detail {

/// Gives a finding the play that `choices` make from `start`, if it is legal.
void write_play(const Task& task, Point start, std::span<const Move> choices, Finding& finding);

/// A finding unless the play is legal until it meets the goal.
std::optional<Finding> test_recorded_play(const Task& task, std::span<const Choice> play,
                                          Budget& budget);

}  // namespace keyway::detail
