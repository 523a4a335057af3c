#include "formats/init/clues.hpp"

#include <algorithm>
#include <vector>

#include "formats/common/pattern.hpp"
#include "formats/editor/thing_groups.hpp"

namespace keyway::formats {

Clue clue_in(const EditorMap& map, const Traits& traits) {
  const std::string plain = plain_selector(map, traits);
  if (traits.sort == Sort::int_grid) {
    const bool first_of_solid = traits.value == "1" && is_solid_layer(traits.layer);
    const Guess guess = guess_from(traits.value_name);
    return {guess->role == BaseRole::undecided && first_of_solid ? row_of(BaseRole::rock) : guess,
            traits.value_name, plain};
  }
  const std::string of_class = traits.class_name.empty() ? "" : plain;
  std::vector<Clue> clues{
      {guess_from(traits.class_name), traits.class_name, plain},
      {guess_from(traits.name), traits.name, of_class + selector_line("name", traits.name)}};
  for (const Property& property : traits.properties) {
    if (property.values.empty()) continue;
    const std::string& text = property.values[0].text;
    const bool is_name = is_single_name(property) && pattern_like(property) != "*";
    const std::string selector = of_class + property_line(map, property.name, exact_pattern(text));
    if (is_name && has_word(property.name, type_words)) {
      clues.push_back({guess_from(text), text, selector, &property});
    }
    const bool asserts_it = text == "true" && !has_word(property.name, kind_words);
    if (asserts_it || (is_name && is_solid_layer(property.name) && lower_case(text) != "none")) {
      clues.push_back({guess_from(property.name), property.name, selector});
    }
  }
  for (const std::string& tag : traits.tags) {
    if (traits.sort == Sort::tile)
      clues.push_back({guess_from(tag), tag, selector_line("tag", tag)});
  }
  const Clue& best = *std::ranges::min_element(clues, {}, &Clue::guess);
  const Guess of_its_class = clues.front().guess;
  const Guess undecided = row_of(BaseRole::undecided);
  if (of_its_class == row_of(BaseRole::door) || of_its_class == row_of(Role::gate)) {
    if (has_word(traits.name, "open opened unlocked ajar broken fake"))
      return {undecided, traits.name, clues[1].selector};
    for (const Property& property : traits.properties) {
      const std::string_view state =
          has_word(property.name, "open opened unlocked") ? "true" : "false";
      if (!has_word(property.name, "open opened unlocked locked closed") ||
          property.values.empty() || property.values[0].text != state)
        continue;
      return {undecided, property.name, of_class + property_line(map, property.name, state)};
    }
  }
  // Where the class says nothing, the values of a property may be what tells its things apart.
  for (const Property& property : traits.properties) {
    const bool is_telling =
        traits.sort == Sort::tile || !property.saved.empty() || has_word(property.name, type_words);
    if (best.guess != undecided || of_class.empty() || !is_telling || !is_single_name(property) ||
        pattern_like(property) == "*")
      continue;
    const std::string& text = property.values[0].text;
    return {traits.properties.size() == 1 && traits.sort == Sort::tile && words_in(text).size() == 1
                ? guess_from(text)
                : undecided,
            text, of_class + property_line(map, property.name, exact_pattern(text)), &property};
  }
  return of_its_class < row_of(BaseRole::loot) || of_its_class == best.guess ? clues.front() : best;
}

bool is_single_name(const Property& property) {
  return property.values.size() == 1 && property.values[0].text != "true" &&
         property.values[0].text != "false" && !property.values[0].reference;
}

const Property* property_named(const Traits& traits, std::string_view words) {
  const auto found = std::ranges::find_if(traits.properties, [&](const Property& property) {
    return is_single_name(property) && has_word(property.name, words);
  });
  return found == traits.properties.end() ? nullptr : &*found;
}

const Property* pointer_property(const Traits& traits, bool points_too) {
  const auto found = std::ranges::find_if(traits.properties, [&](const Property& property) {
    return !property.values.empty() &&
           (property.values[0].reference || (points_too && property.values[0].spot));
  });
  return found == traits.properties.end() || traits.sort != Sort::object ? nullptr : &*found;
}

}  // namespace keyway::formats
