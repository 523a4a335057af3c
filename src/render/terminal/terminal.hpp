#pragma once

#include <string>

#include "keyway/query.hpp"
#include "render/report/overlay.hpp"
#include "render/report/report.hpp"

namespace keyway::render {

/// Where text is shown. The defaults stand for a pipe or a file.
struct Terminal {
  bool colour = false;
  int columns = 200;
  int rows = 120;
};

struct SummaryOptions {
  bool map = true;
  bool all = false;  ///< Cut no list short. The report must hold all its notes.
};

/// A report for people, safe for a terminal. Its first line is the answer.
std::string summary(const Subject& subject, const Report& report, const Terminal& terminal,
                    SummaryOptions options = {});

/// The level with an answer drawn on it, then a legend; each line ends in a line break. A map too
/// large for `terminal` is cropped to the answer, or else scaled down, and says so.
std::string text_map(const Subject& subject, const Report& report, const Terminal& terminal = {},
                     bool with_legend = true);

/// The report's layers side by side, with a legend and where the route crosses; empty without any.
std::string text_layers(const Subject& subject, const Report& report, const Terminal& terminal);

}  // namespace keyway::render
