#pragma once

#include <optional>

#include "graph/search.hpp"
#include "model/task.hpp"

namespace keyway::detail::routing {

/// The part of a task's level that holds every route of at most `steps` steps.
struct Window {
  Task task;
  Length steps;
};

/// The window for routes up to `detour` steps longer than the Manhattan distance to the nearest
/// goal. Nothing if it would take more than `most_cells`, or the task is not a plain errand.
std::optional<Window> cut_window(const Task& task, Length detour, std::size_t most_cells);

}  // namespace keyway::detail::routing
