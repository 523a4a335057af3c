#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "formats/editor/editor_map.hpp"
#include "formats/rules_file/legend.hpp"

namespace keyway::formats {

// What a map holds, and how a rule would select it: for `init`, and for what no rule matches.

/// An object, or all of one layer's cells that are alike.
struct ThingGroup {
  const Traits* traits = nullptr;
  const Object* object = nullptr;
  std::size_t area = 0;
  Spot first{};
  std::int64_t count = 0;
};

std::vector<ThingGroup> group_things(const EditorMap& map);

/// "3 objects, the first at 4,7", for cells of `size` units.
std::string count_and_place(const EditorMap& map, const ThingGroup& seen, double size);

/// Whether it is an error for no rule to match: true of all but tiles that are only pictures.
bool needs_a_rule(const Traits& traits);

/// Lines of a rule, such as `class = "Door"`.
std::string selector_line(std::string_view key, std::string_view exact_text);
std::string property_line(const EditorMap& map, std::string_view name, std::string_view pattern);
/// The pattern for things whose property is like this one: its value, or any if it is a number.
std::string pattern_like(const Property& property);

/// A rule's lines, side by side.
std::string on_one_line(std::string_view lines);

/// The lines that select this thing and its like.
std::string plain_selector(const EditorMap& map, const Traits& traits);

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
