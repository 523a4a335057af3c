#pragma once

#include <string>

#include "keyway/query.hpp"
#include "render/report/overlay.hpp"
#include "render/terminal/terminal.hpp"

namespace keyway::render {

/// The level with an answer drawn on it, then a legend; each line ends in a line break. A map too
/// large for `terminal` is cropped to the answer, or else scaled down, and says so.
///
///     text_map(level, query, {.path = route.path}, terminal)
std::string text_map(const Level& level, const Query& query, const Overlay& overlay,
                     const Terminal& terminal = {}, bool with_legend = true);

}  // namespace keyway::render
