#include "formats/editor/thing_groups.hpp"

#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "formats/common/pattern.hpp"
#include "formats/common/toml_text.hpp"

namespace keyway::formats {
namespace {

/// The property that best tells one kind of thing from another.
const Property* telling_property(const Traits& traits) {
  const auto rank = [](const Property& property) {
    constexpr std::array<std::string_view, 5> telling{"type", "class", "kind", "entity", "name"};
    if (property.values.empty()) return 3;
    if (std::ranges::find(telling, lower_case(property.name)) != telling.end()) return 0;
    return pattern_like(property) == "*" ? 2 : 1;
  };
  const auto best = std::ranges::min_element(traits.properties, {}, rank);
  return best == traits.properties.end() || best->values.empty() ? nullptr : &*best;
}

std::string toml_value(std::string_view pattern) {
  const auto number = parse_number<int>(pattern);
  const bool bare =
      pattern == "true" || pattern == "false" || (number && concat(*number) == pattern);
  return bare ? std::string(pattern) : toml_string(pattern);
}

}  // namespace

std::vector<ThingGroup> group_things(const EditorMap& map) {
  std::vector<ThingGroup> groups(map.cell_traits.size());
  for (const CellLayer& layer : map.layers) {
    layer.for_each_row_of_runs([&](std::uint32_t traits, Point cell, int length) {
      ThingGroup& seen = groups[traits];
      if (seen.count == 0) {
        seen = {&map.cell_traits[traits], nullptr, layer.area, centre_of(layer.box_of(cell))};
      }
      seen.count += length;
    });
  }
  std::erase_if(groups, [](const ThingGroup& seen) { return seen.count == 0; });
  for (const Object& object : map.objects) {
    groups.push_back({&object.traits, &object, object.area, object.anchor, 1});
  }
  return groups;
}

bool needs_a_rule(const Traits& traits) {
  if (traits.sort != Sort::tile) return traits.sort != Sort::empty_cell;
  const auto is_designers = [](const std::string& tag) { return tag != collision_tag; };
  return !traits.class_name.empty() || !traits.properties.empty() ||
         std::ranges::any_of(traits.tags, is_designers);
}

std::string selector_line(std::string_view key, std::string_view exact_text) {
  return concat(key, " = ", toml_value(exact_pattern(exact_text)), '\n');
}

std::string property_line(const EditorMap& map, std::string_view name, std::string_view pattern) {
  return concat(map.property_word(), '.', toml_key(name), " = ", toml_value(pattern), '\n');
}

std::string pattern_like(const Property& property) {
  constexpr std::size_t longest_name = 40;
  const Value& value = property.values.front();
  const bool is_name = !value.reference && !value.spot && value.text.size() <= longest_name &&
                       !parse_number<double>(value.text);
  return is_name ? exact_pattern(value.text) : "*";
}

std::string on_one_line(std::string_view lines) {
  std::string text;
  for (; !lines.empty(); lines.remove_prefix(lines.find('\n') + 1)) {
    text += concat(text.empty() ? "" : ", ", printable(lines.substr(0, lines.find('\n'))));
  }
  return text;
}

std::string plain_selector(const EditorMap& map, const Traits& traits) {
  if (map.editor == Editor::csv) return selector_line("tile", traits.tile);
  const std::string layer = selector_line("layer", traits.layer);
  if (traits.sort == Sort::int_grid) return layer + selector_line("value", traits.value);
  if (!traits.class_name.empty()) return selector_line("class", traits.class_name);
  if (!traits.name.empty()) return selector_line("name", traits.name);
  if (const Property* property = telling_property(traits)) {
    return property_line(map, property->name, pattern_like(*property));
  }
  if (traits.sort == Sort::object) return layer + "class = \"\"\nname = \"\"\n";
  if (!traits.tags.empty()) return selector_line("tag", traits.tags.front());
  return selector_line("tileset", traits.tileset) + selector_line("tile", traits.tile);
}

}  // namespace keyway::formats
