#pragma once

#include <string_view>
#include <vector>

#include "keyway/doubt.hpp"
#include "model/text/text.hpp"

namespace keyway::detail {

/// The rows of a text level, without its comments and the blank lines around it. Throws
/// `InputError` unless they make a rectangle, measured in characters, within the size limit.
/// A comment that could be a row is added to `doubts`. Where `;` is a cell, only `; ` begins one.
std::vector<Line> read_grid_rows(Lines& lines, std::vector<Doubt>& doubts,
                                 bool semicolon_is_cell = false);

}  // namespace keyway::detail
