#pragma once

#include <string_view>

#include "formats/editor/editor_map.hpp"
#include "formats/rules_file/apply_rules.hpp"

namespace keyway::formats {

/// Turns a map into maps by the rules' legend. `level` is `LoadOptions::level`.
Drafts rasterize(const EditorMap& map, const Rules& rules, std::string_view level);

}  // namespace keyway::formats
