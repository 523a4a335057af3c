#pragma once

#include "solver/inquiry.hpp"

namespace keyway::detail {

/// Gives each cell that is reached the number of its round. A limit does not stop it.
void number_rounds(const Task& task, CellMap& rounds);

/// Derives `order` and `unreached` from `rounds`, which may be empty or partial after a limit.
/// Unless `complete`, only what is cut off or walled is decided. If the budget runs out here, the
/// lists are still whole, with the rest `undecided`, before `LimitReached` goes on its way.
void describe_reach(const Inquiry& inquiry, const Task& task, bool complete, Reach& reach);

}  // namespace keyway::detail
