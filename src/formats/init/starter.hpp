#pragma once

// The parts of a starter rules file.

#include <string>
#include <string_view>

#include "formats/common/files.hpp"
#include "formats/common/toml_text.hpp"
#include "formats/editor/editor_map.hpp"
#include "formats/init/guesses.hpp"
#include "formats/load/format.hpp"

namespace keyway::formats {

/// A legend, and what else the rules file should suggest.
struct Starter {
  std::string settings{};  ///< Lines for the top of the file.
  std::string legend{};
  std::string some_kind{};  ///< An item kind, to show [items] with.
  Roles roles{};            ///< All that the level has.

  /// Adds a rule to the legend. `heading` is its comment, and `note` that of its role.
  void add(std::string_view heading, std::string_view selector, Guess guess, std::string_view note,
           std::string_view details);
};

Starter starter_for_grid(const Source& source, Format format);
/// `level` is `LoadOptions::level`.
Starter starter_for_editor_map(const EditorMap& map, std::string_view level);

}  // namespace keyway::formats
