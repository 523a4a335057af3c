#include "formats/editor/raster/label.hpp"

#include <algorithm>

#include "formats/editor/thing_groups.hpp"

namespace keyway::formats {

/// A thing goes by its name; a pick-up or a tile may go by a value that says what it is, as in
/// `Item` of type `Rifle`. Values that name a door's key or a link's far end are not their own.
Label label_of(const Traits& traits, const Meaning& meaning, Rect bounds) {
  Label label{std::string(title_of(traits)), bounds};
  const bool locked = meaning.roles.any_of(locked_roles);
  const bool pick_up = meaning.roles.any_of({BaseRole::item, BaseRole::loot});
  for (const Property& property : traits.properties) {
    const std::string word = lower_case(property.name);
    const bool telling = word == "type" || word == "kind" || word == "item" || word == "entity";
    if (property.values.empty() || pattern_like(property) == "*") continue;
    const std::string& text = property.values.front().text;
    if (telling && (label.name.empty() || (pick_up && traits.name.empty()))) label.name = text;
    if (!locked && text != "true" && text != "false") label.aliases.push_back(text);
  }
  if (!locked && meaning.opens.empty()) {
    label.aliases.insert(label.aliases.end(), meaning.items.begin(), meaning.items.end());
  }
  label.aliases.push_back(traits.class_name);
  std::erase_if(label.aliases, [&](const std::string& alias) {
    return alias.empty() || alias == label.name ||
           std::ranges::find(meaning.to, alias, &Value::text) != meaning.to.end();
  });
  if (label.name.empty() && !label.aliases.empty()) label.name = label.aliases.front();
  return label;
}

}  // namespace keyway::formats
