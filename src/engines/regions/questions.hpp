#pragma once

// The questions that count no steps, on a task's move graph. They are as `Engine` describes them.

#include "analysis/moves/move_graph.hpp"
#include "base/budget.hpp"
#include "keyway/check.hpp"
#include "keyway/route.hpp"
#include "model/task.hpp"

namespace keyway::detail::regions {

// With few modes allowed, a task that has more is answered only if its first few and its relaxed
// task agree.
bool find_reach(const Task& task, Modes allowed, Budget& budget, Reach& reach);
bool find_win(const Task& task, Modes allowed, Budget& budget, Winnable& winnable);
bool find_softlock(const Task& task, Modes allowed, Budget& budget, Check& check);
bool find_any_route(const Task& task, Budget& budget, Route& route);
bool find_skippable_doors(const Task& task, Budget& budget, Check& check);

}  // namespace keyway::detail::regions
