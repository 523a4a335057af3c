#pragma once

#include <string>
#include <vector>

#include "formats/common/files.hpp"
#include "formats/text/text_grid.hpp"
#include "keyway/doubt.hpp"
#include "keyway/geometry.hpp"

namespace keyway::formats {

inline constexpr detail::Alphabet moving_ai_alphabet{.floor = ".GS", .rock = "@OTW"};

/// The rows of a `.map` file, checked against its header.
TextGrid read_moving_ai_rows(const Source& source);
Drafts read_moving_ai(const Source& source, const Rules& rules);

/// One line of a Moving AI scenario file. Without a doubt, both cells are on the map.
struct ScenarioQuery {
  Point from{};
  Point to{};
  double length = 0;  ///< The published answer.
  int line = 0;
  std::vector<Doubt> doubts{};  ///< The query is for a map of another name or size.
};

/// The queries of a `.scen` file, at least one, for a map of these bounds. `file` is the map's, or
/// empty if it has no name. Throws `InputError`. O(bytes).
std::vector<ScenarioQuery> read_scenario(const Source& source, Rect map,
                                         const std::filesystem::path& file = {});

}  // namespace keyway::formats
