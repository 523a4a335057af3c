#pragma once

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

/// Arriving in any way forces a step in the conveyor's direction.
struct Conveyors : Mechanic<Conveyors> {
  static constexpr Features feature = feature_of(Role::conveyor);

  static constexpr bool forces = true;

  static std::optional<Step> force(const auto& /*game*/, const Step& step, const Site& site) {
    return Step{step.to, neighbour(step.to, site.find(Role::conveyor)->direction)};
  }
};

}  // namespace keyway::detail::mechanics
