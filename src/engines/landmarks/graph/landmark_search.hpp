#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engines/landmarks/graph/cell_astar.hpp"
#include "engines/landmarks/graph/legs.hpp"
#include "engines/landmarks/grid/incumbent.hpp"

namespace keyway::detail::routing {

/// Routes an abstraction for a walker who gets each quota's breaks afresh on every leg. With no
/// quotas that is the abstraction itself; with some, it is a relaxation.
class LandmarkSearch {
 public:
  enum class Purpose : std::uint8_t {
    whole,  ///< The quotas allow every play, so its bounds hold for all.
    part,
    any_route,
  };

  LandmarkSearch(const Abstraction& abstraction, Incumbent& incumbent)
      : abstraction_(abstraction), incumbent_(incumbent), finder_(abstraction) {}

  /// A shortest route, unless none has fewer steps than `to_beat`. It may instead return a real
  /// route that is proved the shortest of the whole abstraction.
  std::optional<Path> run(std::span<const Quota> quotas, Length to_beat, Purpose purpose);

 private:
  class Run;

  const Abstraction& abstraction_;
  Incumbent& incumbent_;
  LegFinder finder_;
  std::optional<CellAStar> upper_search_;  ///< Pays for walls at every crossing. It outlives a run.
  bool upper_searched_ = false;
};

}  // namespace keyway::detail::routing
