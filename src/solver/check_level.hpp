#pragma once

#include "solver/inquiry.hpp"

namespace keyway::detail {

/// Fills in all of `check`: an engine's verdict, its replayed evidence, the cause, and the
/// warnings.
void check_level(const Inquiry& inquiry, Task& task, const Query& query, Check& check);

}  // namespace keyway::detail
