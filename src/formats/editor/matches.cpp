#include "formats/editor/matches.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/numbers.hpp"
#include "formats/common/traits.hpp"
#include "formats/common/wording.hpp"
#include "formats/editor/wiring.hpp"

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

std::string count_and_place(const EditorMap& map, const ThingGroup& seen, double size) {
  return concat(counted(seen.count, seen.object != nullptr ? "object" : "cell"),
                seen.count > 1 ? ", the first at " : ", at ",
                map.place(seen.area, seen.first, size));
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
  return detail::joined(detail::split(lines.substr(0, lines.size() - 1), '\n'), ", ", printable);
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

namespace {

/// The finest grid among the layers that shape the level.
double choose_cell_size(const EditorMap& map, const std::vector<Meaning>& cells) {
  std::optional<double> finest;
  for (const CellLayer& layer : map.layers) {
    if (std::any_of(cells.begin() + layer.empty_traits, cells.begin() + layer.end_traits,
                    matters)) {
      finest = std::min(finest.value_or(layer.cell_size), layer.cell_size);
    }
  }
  return finest.value_or(map.cell_size);
}

}  // namespace

void Matches::doubt(const EditorMap& map, const Object& object, std::string_view cause,
                    std::string remedy) {
  area_doubts[object.area].push_back(doubt_at(map.areas[object.area].file, object.position,
                                              concat(map.describe(object, cell_size), cause),
                                              std::move(remedy)));
}

std::string describe_cell(const Traits& traits) {
  if (traits.sort == Sort::tile)
    return concat("tile ", printable(traits.tile), " of ", ticked(traits.tileset));
  return traits.layer.empty() ? "tile " + traits.tile
                              : concat("value ", traits.value, " of ", ticked(traits.layer));
}

Matches match_rules(const EditorMap& map, const Rules& rules) {
  Legend legend(rules);
  Matches matches{.area_doubts = std::vector<Doubts>(map.areas.size())};
  for (const Traits& traits : map.cell_traits) {
    const std::string where = describe_cell(traits);
    Meaning meaning = legend.meaning_of(traits, where);
    if (!meaning.opens.empty() || std::ranges::any_of(meaning.to, &Value::reference) ||
        !meaning.flag_references.empty()) {
      throw error_at(rules.file, meaning.rule->position,
                     concat("only objects can refer to others, but this rule matches ", where));
    }
    for (const Value& id : meaning.item_references) meaning.items.push_back(id.text);
    settle_unwired(meaning, title_of(traits).empty() ? traits.layer : title_of(traits));
    matches.cells.push_back(std::move(meaning));
  }
  matches.cell_size = choose_cell_size(map, matches.cells);
  for (const Object& object : map.objects) {
    matches.objects.push_back(
        legend.meaning_of(object.traits, map.describe(object, matches.cell_size)));
  }
  legend.review(matches.warnings, matches.doubts);
  wire_objects(map, rules, matches);
  return matches;
}

void refuse_unmatched(const EditorMap& map, const Rules& rules, const Matches& matches,
                      const std::vector<bool>& shown) {
  std::map<std::string, ThingGroup> unmatched;
  for (const ThingGroup& seen : group_things(map)) {
    if (matches.of(map, seen).rule != nullptr || !shown[seen.area] || !needs_a_rule(*seen.traits))
      continue;
    const auto [entry, is_new] = unmatched.try_emplace(plain_selector(map, *seen.traits), seen);
    if (!is_new) entry->second.count += seen.count;
  }
  if (unmatched.empty()) return;
  std::string cause = concat("no rule in ", rules.file, " matches these; give each a role or ",
                             "`ignore` (`keyway init` prints a rule for each):");
  for (const auto& [selector, seen] : unmatched) {
    const std::string& name = seen.traits->value_name;
    cause += concat("\n  ", on_one_line(selector),
                    name.empty() ? "" : concat(" (", printable(name), ')'), ": ",
                    count_and_place(map, seen, matches.cell_size));
  }
  // A rule that matches nothing is often the one that was meant for them.
  for (const std::string& warning : matches.warnings) cause += concat('\n', warning);
  throw error_at(map.file, {}, std::move(cause));
}

}  // namespace keyway::formats
