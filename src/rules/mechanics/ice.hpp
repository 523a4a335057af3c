#pragma once

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

/// A step onto ice forces another the same way. A link or a jump onto it ends at rest.
struct Ice : Mechanic<Ice> {
  static constexpr Features feature = feature_of(Role::ice);
  static constexpr bool slides_blocks = true;

  static constexpr bool forces = true;

  static std::optional<Step> force(const auto& /*game*/, const Step& step, const Site& /*site*/) {
    if (!step.is_walk()) return std::nullopt;
    return Step{step.to, shifted(step.to, step.offset())};
  }
};

}  // namespace keyway::detail::mechanics
