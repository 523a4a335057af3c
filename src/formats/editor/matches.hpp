#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "formats/editor/thing_groups.hpp"
#include "formats/rules_file/legend.hpp"

namespace keyway::formats {

/// What a rules file says that each thing in a map is, with all kinds and flags filled in.
struct Matches {
  double cell_size = 1;
  std::vector<Meaning> cells{};    ///< For each of `EditorMap::cell_traits`.
  std::vector<Meaning> objects{};  ///< For each of `EditorMap::objects`.
  /// Pairs of areas between which a reference or a link works.
  std::vector<std::pair<std::size_t, std::size_t>> connected_areas{};
  std::vector<std::string> warnings{};
  Doubts doubts{};                    ///< Those of all areas.
  std::vector<Doubts> area_doubts{};  ///< For each of `EditorMap::areas`.

  [[nodiscard]] const Meaning& of(const EditorMap& map, const ThingGroup& seen) const {
    return seen.object != nullptr ? objects[seen.object - map.objects.data()]
                                  : cells[seen.traits - map.cell_traits.data()];
  }
  /// `cause` follows the object's name and place.
  void doubt(const EditorMap& map, const Object& object, std::string_view cause,
             std::string remedy);
};

/// Whether a thing makes any difference to the level.
inline bool matters(const Meaning& meaning) {
  return meaning.covers() || more_than_terrain(meaning.roles);
}

/// Such as "tile 3 of `crypt`".
std::string describe_cell(const Traits& traits);

Matches match_rules(const EditorMap& map, const Rules& rules);

/// Throws an `InputError` that lists what needs a rule and has none, in the areas that are `shown`.
void refuse_unmatched(const EditorMap& map, const Rules& rules, const Matches& matches,
                      const std::vector<bool>& shown);

}  // namespace keyway::formats
