#include "formats/editor/doubts.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "formats/common/toml_text.hpp"
#include "formats/editor/footprint.hpp"

namespace keyway::formats {
namespace {

/// The properties that some things lack, though their class seems to have them.
std::set<std::string> find_defaulted(const std::vector<ThingGroup>& things, const Rules& rules) {
  std::set<std::string> defaulted;
  for (const Rule& rule : rules.legend) {
    for (const Selector& selector : rule.selectors) {
      if (selector.trait != Trait::property) continue;
      const std::string& name = selector.property;
      std::set<std::string_view> with;
      std::set<std::string_view> without;
      for (const ThingGroup& thing : things) {
        const Traits& traits = *thing.traits;
        const bool has = traits.property(name) != nullptr;
        if (!has && traits.property(name.substr(0, name.rfind('.'))) != nullptr)
          defaulted.insert(name);
        if (!traits.class_name.empty()) (has ? with : without).insert(traits.class_name);
      }
      if (std::ranges::any_of(with, [&](auto each) { return without.contains(each); })) {
        defaulted.insert(name);
      }
    }
  }
  return defaulted;
}

bool reads_properties(const Rule& rule) {
  const std::string forms =
      concat(rule.count, rule.cost, rule.direction, rule.flag, rule.to, rule.opens);
  return has_blank(forms) || rule.has_own_blanks() ||
         std::ranges::any_of(rule.kinds(), has_blank) ||
         std::ranges::count(rule.selectors, Trait::property, &Selector::trait) > 0;
}

void doubt_types(const EditorMap& map, const std::vector<ThingGroup>& things, const Rules& rules,
                 Matches& matches) {
  const bool types_matter = std::ranges::any_of(rules.legend, reads_properties);
  for (const Doubt& doubt : map.missing_types.doubts) {
    types_matter ? matches.doubts.push_back(doubt) : matches.warnings.push_back(doubt.message());
  }
  if (!map.missing_types.any) return;
  const std::set<std::string> defaulted = find_defaulted(things, rules);
  for (const Rule& rule : rules.legend) {
    std::string doubtful;
    for (const Selector& selector : rule.selectors) {
      if (defaulted.contains(selector.property)) doubtful = selector.property;
    }
    for (const std::string& name : map.missing_types.untyped) {
      for (const char lead : {'{', '.'}) {
        if ((rule.item + rule.flag).find(concat(lead, name, '}')) != std::string::npos)
          doubtful = name;
      }
    }
    if (doubtful.empty()) continue;
    matches.doubts.push_back(doubt_at(
        rules.file, rule.position,
        concat("the map's custom types are in no Tiled project that was found, so the "
               "type or the default of ",
               ticked(doubtful), " is not known"),
        "name the project at the top of the rules, as in project = \"game.tiled-project\""));
  }
}

void doubt_pictures(const EditorMap& map, Matches& matches) {
  for (const CellLayer& layer : map.layers) {
    const bool gaps_matter = matters(matches.cells[layer.empty_traits]);
    for (auto picture = map.pictures.upper_bound(layer.empty_traits);
         picture != map.pictures.end() && picture->first < layer.end_traits; ++picture) {
      const Meaning& meaning = matches.cells[picture->first];
      if ((!matters(meaning) && !gaps_matter) ||
          (meaning.rule != nullptr && meaning.rule->covers) ||
          cells_under(picture->second, layer.cell_size) == Rect{0, 0, 1, 1}) {
        continue;
      }
      const Traits& traits = map.cell_traits[picture->first];
      matches.area_doubts[layer.area].push_back(doubt_at(
          map.areas[layer.area].file, {},
          concat(describe_cell(traits), " is drawn over other cells than its own on layer ",
                 ticked(traits.layer), ", and is taken to fill only its own"),
          concat("add covers = \"cell\" or covers = \"picture\" to ",
                 meaning.rule != nullptr ? rule_at(*meaning.rule)
                                         : "a rule with layer = " + toml_string(traits.layer))));
    }
  }
}

bool are_apart(double a, double a_length, double b, double b_length) {
  const double gap = std::max(a, b) - std::min(a + a_length, b + b_length);
  return gap > 0 || (gap == 0 && a_length > 0 && b_length > 0);
}

}  // namespace

void find_doubts(const EditorMap& map, const Rules& rules, Matches& matches) {
  const std::vector<ThingGroup> things = group_things(map);
  doubt_types(map, things, rules, matches);
  doubt_pictures(map, matches);
  doubt_floors(map, things, rules, matches);
  for (const ThingGroup& seen : things) {
    const Meaning& meaning = matches.of(map, seen);
    if (meaning.roles.has(BaseRole::undecided)) {
      matches.area_doubts[seen.area].push_back(undecided(
          *meaning.rule, seen.object != nullptr ? map.describe(*seen.object, matches.cell_size)
                                                : describe_cell(*seen.traits)));
    } else if (seen.object != nullptr && seen.object->askew &&
               meaning.roles.any_of(directed_roles)) {
      matches.doubt(map, *seen.object,
                    concat(" is rotated to between two directions, and is taken to point ",
                           direction_names[static_cast<std::size_t>(meaning.direction)]),
                    "rotate it by a multiple of 90 degrees");
    }
  }
}

void SharedCells::add(std::size_t object, Point cell) {
  constexpr std::size_t most_in_a_cell = 8;  // Keeps `check` linear.
  if (!more_than_terrain(matches_.objects[object].roles)) return;
  if (by_cell_[cell].size() < most_in_a_cell) by_cell_[cell].push_back(object);
}

void SharedCells::check(std::size_t object, std::span<const Span> cells) const {
  constexpr Roles obstacles{BaseRole::rock, BaseRole::wall, BaseRole::door, Role::gate,
                            Role::hazard,   Role::pit,      Role::block};
  if (!matches_.objects[object].roles.any_of(obstacles)) return;
  const Object& obstacle = map_.objects[object];
  const Box a = obstacle.shape.bounds();
  for (const Span span : cells) {
    const auto end = by_cell_.lower_bound({span.x + span.length, span.y});
    for (auto cell = by_cell_.lower_bound({span.x, span.y}); cell != end; ++cell) {
      for (const std::size_t index : cell->second) {
        const Meaning& meaning = matches_.objects[index];
        const Object& other = map_.objects[index];
        const Box b = other.shape.bounds();
        const bool from_beside = meaning.roles.has(Role::lever) || meaning.rule->touch;
        if (from_beside || other.area != obstacle.area ||
            !(are_apart(a.x, a.width, b.x, b.width) || are_apart(a.y, a.height, b.y, b.height))) {
          continue;
        }
        matches_.doubt(map_, other,
                       concat(" and ", map_.describe(obstacle, matches_.cell_size),
                              " are apart in the editor, but fall into one cell"),
                       "move one, or use a finer grid");
      }
    }
  }
}

}  // namespace keyway::formats
