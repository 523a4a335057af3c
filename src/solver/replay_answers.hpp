#pragma once

// No path leaves the solver unless the rules accept it.

#include <optional>
#include <span>

#include "keyway/check.hpp"
#include "keyway/play.hpp"
#include "keyway/route.hpp"
#include "model/task.hpp"

namespace keyway::detail {

/// Replays a route's path for its events. Returns false if the path is illegal, misses the goal,
/// or does not have the figures that the engine stated.
[[nodiscard]] bool replay_route(const Task& task, Route& route);

/// Replays a softlock's path for its events. Returns the state that it ends in, if it is legal.
[[nodiscard]] std::optional<State> replay_softlock(const Task& task, Finding& softlock);

}  // namespace keyway::detail
