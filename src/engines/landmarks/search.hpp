#pragma once

#include "analysis/moves/move_graph.hpp"
#include "base/budget.hpp"
#include "keyway/route.hpp"
#include "model/task.hpp"

namespace keyway::detail {

/// Routes a task on its move graph. Until the answer is proved, `route` holds the best bound and
/// play so far, so that a `LimitReached` leaves a truthful result. Returns false if the graph has
/// too many modes, or walls that are not simple; `route` may have gained all the same.
bool search_route(const Task& task, Modes allowed, Budget& budget, Route& route);

}  // namespace keyway::detail
