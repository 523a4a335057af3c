#pragma once

#include <cstdint>
#include <optional>

#include "engines/landmarks/graph/abstraction.hpp"
#include "engines/landmarks/grid/incumbent.hpp"

namespace keyway::detail::routing {

/// About the least work that `search_orders` does; `UINT64_MAX` if it cannot take the abstraction.
std::uint64_t work_to_search_orders(const Abstraction& abstraction, Id breaks);

/// Routes an abstraction with few facts by trying each order of gaining them. Gives a shortest play
/// with at most `breaks` breaks, if it has fewer than `to_beat` steps.
std::optional<Path> search_orders(const Abstraction& abstraction, Id breaks, Length to_beat,
                                  Incumbent& incumbent);

}  // namespace keyway::detail::routing
