#pragma once

// Levels of one character a cell.

#include <vector>

#include "formats/rules_file/apply_rules.hpp"
#include "formats/rules_file/legend.hpp"
#include "model/text/grid_reader.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {

struct TextGrid {
  std::vector<detail::Line> rows{};
  int width = 0;  ///< A row is shorter only if spaces are cells; the rest of it is then spaces.
  Doubts doubts{};
};

bool has_rule_for(const Rules& rules, std::string_view character);
/// A space and `;` are cells if `rules` give them a role.
TextGrid read_text_rows(const Source& source, const Rules& rules);

/// What `character` means in `alphabet`; no roles if it means nothing.
Meaning default_meaning(const detail::Alphabet& alphabet, char32_t character);

Drafts one_level(const Source& source, const Level& level);
/// Reads each character by the rules' legend, or failing that by `alphabet`.
Drafts paint_grid(const Source& source, const TextGrid& grid, const Rules& rules,
                  const detail::Alphabet& alphabet);
Drafts read_text_level(const Source& source, const Rules& rules);

}  // namespace keyway::formats
