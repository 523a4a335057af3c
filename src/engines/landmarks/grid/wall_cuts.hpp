#pragma once

#include <cstdint>

#include "analysis/moves/move_graph.hpp"

namespace keyway::detail::routing {

/// A lower bound on the walls that a play breaks to reach a goal and every required prize.
std::int64_t breaks_at_least(const MoveGraph& moves);

}  // namespace keyway::detail::routing
