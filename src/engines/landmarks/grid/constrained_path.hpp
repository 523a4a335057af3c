#pragma once

#include <optional>

#include "engines/landmarks/grid/incumbent.hpp"

namespace keyway::detail::routing {

/// A shortest path to a goal through at most `breaks` walls, or through the fewest if the task
/// minimizes breaks, with every door open. A few passes over the cells; O(cells × breaks) labels at
/// worst.
std::optional<Path> constrained_path(const MoveGraph& moves, Id breaks, Incumbent& incumbent);

}  // namespace keyway::detail::routing
