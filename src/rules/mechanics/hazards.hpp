#pragma once

#include "rules/mechanic.hpp"

namespace keyway::detail::mechanics {

/// It kills, and death restarts the level. So it stops no slide: it makes the whole move illegal.
struct Hazards : Mechanic<Hazards> {
  static constexpr Features feature = feature_of(Role::hazard);
  static constexpr bool is_fatal = true;

  static bool is_solid(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) { return false; }
  static bool obstructs(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) { return true; }
  static bool allows_entering(const auto& /*game*/, const Step& /*step*/, const Site& /*site*/) {
    return true;
  }
};

}  // namespace keyway::detail::mechanics
