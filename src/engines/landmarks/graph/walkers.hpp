#pragma once

#include <optional>
#include <vector>

#include "engines/landmarks/graph/abstraction.hpp"

namespace keyway::detail::routing {

/// The moves of a shortest play of several walkers, if there is one. The abstraction must track
/// every kind, and have one mode and no walls. It raises `lower_bound` as it goes.
std::optional<std::vector<Move>> route_walkers(const Abstraction& abstraction,
                                               std::int64_t& lower_bound);

}  // namespace keyway::detail::routing
