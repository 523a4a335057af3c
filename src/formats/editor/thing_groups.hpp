#pragma once

// What a map holds, and how a rule would select it: for `init`, and for what no rule matches.

#include <cstdint>
#include <string>
#include <vector>

#include "formats/editor/editor_map.hpp"

namespace keyway::formats {

/// An object, or all of one layer's cells that are alike.
struct ThingGroup {
  const Traits* traits = nullptr;
  const Object* object = nullptr;
  std::size_t area = 0;
  Spot first{};
  std::int64_t count = 0;
};

std::vector<ThingGroup> group_things(const EditorMap& map);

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

}  // namespace keyway::formats
