#pragma once

#include "formats/rules_file/legend.hpp"
#include "keyway/formats.hpp"

namespace keyway::formats {

/// The names that a thing goes by in places and messages; none if it has nothing to be called.
Label label_of(const Traits& traits, const Meaning& meaning, Rect bounds);

}  // namespace keyway::formats
