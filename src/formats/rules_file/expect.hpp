#pragma once

// The `[expect]` of a rules file: docs/expectations.md.

#include <span>

#include "formats/rules_file/rules.hpp"
#include "formats/tree/tree.hpp"
#include "keyway/formats.hpp"

namespace keyway::formats {

/// The table for every level, and then those for single levels.
std::vector<ExpectRule> read_expect(Node table);

/// Gives each level's query what is expected of it. `is_partial` says that their file has others.
void apply_expect(const Rules& rules, std::span<LoadedLevel> levels, bool is_partial);

}  // namespace keyway::formats
