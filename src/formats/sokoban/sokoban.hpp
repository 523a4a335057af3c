#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/common/files.hpp"
#include "formats/rules_file/apply_rules.hpp"

namespace keyway::formats {

// A Sokoban file is boards among free text. This tells the two apart, and finds the titles.

struct SokobanRow {
  std::string cells{};  ///< Each one of `#@+$*.` or a space.
  int line = 0;
};

struct SokobanBoard {
  std::vector<SokobanRow> rows{};     ///< They may differ in length.
  std::vector<std::string> titles{};  ///< What it may go by, the best first.
  std::vector<InputError> faults{};   ///< Kept, so that the file's other boards can be read.
  /// Notes that touch it and look like damaged rows, which would explain a gap in its walls.
  std::vector<InputError> doubts{};
};

/// At least one board. Throws `InputError`. O(bytes + cells).
std::vector<SokobanBoard> split_collection(const Source& source);

/// The levels of a Sokoban file, or only the one whose number (from 1) or title is `level`.
Drafts read_sokoban(const Source& source, std::string_view level);

}  // namespace keyway::formats
