#include "formats/editor/doubts.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "formats/common/traits.hpp"
#include "formats/common/wording.hpp"
#include "formats/editor/footprint.hpp"
#include "formats/init/starter.hpp"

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

// A tile needs no rule to be floor, so a renamed layer would make every wall vanish unseen.

namespace {

/// Whether a selector that fails would hold but for a slip in a name.
bool nearly_holds(const Selector& selector, const Traits& traits) {
  if (selector.trait == Trait::property && traits.property(selector.property) == nullptr) {
    return std::ranges::any_of(
        traits.properties, [&](auto& each) { return nearly_equal(each.name, selector.property); });
  }
  return std::ranges::any_of(spellings(traits, selector.trait, selector.property), [&](auto& text) {
    return !text.empty() && !parse_number<double>(text) &&
           std::ranges::any_of(selector.patterns, [&](auto& pattern) {
             std::vector<std::string> captures;
             return nearly_equal(pattern, text) ||
                    matches(lower_case(pattern), lower_case(text), captures);
           });
  });
}

/// Looks, in one area, among the things that are taken for floor.
class FloorReview {
 public:
  FloorReview(const EditorMap& map, Matches& matches, std::size_t area)
      : map_(map), matches_(matches), area_(area) {}

  void add(const Traits& traits, const Meaning& meaning) {
    all_.push_back(&traits);
    used_.insert(meaning.rule);
    has_solid_ = has_solid_ || meaning.roles.terrain() != Terrain::floor;
    if (traits.sort == Sort::empty_cell && meaning.rule == nullptr) return;
    if (meaning.rule != nullptr) ruled_layers_.insert(traits.layer);
    if (matters(meaning) || meaning.roles.has(BaseRole::undecided)) return;
    if (sorts_.insert(traits.layer + plain_selector(map_, traits)).second)
      floors_.emplace_back(&traits, meaning.rule);
  }

  [[nodiscard]] bool uses(const Rule& rule) const { return used_.contains(&rule); }

  /// Tiles that no rule matches, though the map itself says that they are solid.
  void doubt_solid_tiles() const {
    for (const auto& [traits, rule] : floors_) {
      if (rule != nullptr || traits->sort != Sort::tile) continue;
      const std::string cause =
          concat("no rule matches ", describe_cell(*traits), " on layer ", ticked(traits->layer));
      const auto doubt = [&](std::string_view why, const std::string& selector) {
        matches_.area_doubts[area_].push_back(
            doubt_at(map_.areas[area_].file, {}, concat(cause, why), add_rule(selector)));
      };
      if (std::ranges::count(traits->tags, collision_tag) > 0) {
        doubt(", so it is taken for floor despite its collision shape",
              selector_line("tag", collision_tag));
      } else if (is_solid_layer(traits->layer) && !ruled_layers_.contains(traits->layer) &&
                 !(has_solid_ && map_.editor == Editor::ldtk)) {
        doubt(", so it is taken for floor despite that name",
              selector_line("layer", traits->layer));
      }
    }
  }

  /// For a rule that matches nothing here. It is `expected` to if it is not optional, and has no
  /// use in another area.
  void doubt_unused(const Rule& unused, bool expected) const {
    const bool lost_walls = expected && !has_solid_ && unused.roles.terrain() != Terrain::floor;
    const bool lost_name = names_what_is_absent(unused);
    for (const auto& [traits, rule] : floors_) {
      const AnyRole look = guess_from(traits->layer)->role;
      const bool is_scenery =
          look == BaseRole::ignore || (look == BaseRole::floor && !expected && !unused.empty);
      const bool is_leftover =
          traits->sort == Sort::tile && !is_scenery && (rule == nullptr || takes_all(*rule));
      if (!(is_leftover && (lost_walls || lost_name)) &&
          !is_near_miss(unused, *traits, rule, expected))
        continue;
      const std::string selector =
          is_leftover ? selector_line("layer", traits->layer) : plain_selector(map_, *traits);
      matches_.area_doubts[area_].push_back(
          doubt_at(unused.file, unused.position,
                   concat("this rule matches nothing",
                          map_.areas.size() > 1 ? " in " + ticked(map_.areas[area_].name) : "",
                          ", while what has ", on_one_line(selector), " is taken for floor"),
                   concat("correct the rule or the map, ",
                          expected && !is_leftover ? "add optional = true, " : "", "or ",
                          add_rule(selector))));
      return;
    }
  }

 private:
  static std::string add_rule(const std::string& selector) {
    return concat("add a [[legend]] rule with ", on_one_line(selector),
                  " and a role, such as is = \"rock\" or is = \"floor\"");
  }

  static bool takes_all(const Rule& rule) {
    return std::ranges::all_of(
        rule.selectors, [](auto& each) { return std::ranges::count(each.patterns, "*") > 0; });
  }

  /// Whether the rule could match plain tiles, but names a layer or a tileset that is not here.
  [[nodiscard]] bool names_what_is_absent(const Rule& rule) const {
    bool absent = false;
    for (const Selector& selector : rule.selectors) {
      if (selector.trait == Trait::tile) continue;
      if (selector.trait != Trait::layer && selector.trait != Trait::tileset) return false;
      absent =
          absent || std::ranges::none_of(all_, [&](auto* each) { return holds(selector, *each); });
    }
    return absent;
  }

  /// Whether `unused` misses the thing only by a slip that its `own` rule does not spell out, or by
  /// a property that the thing lacks, as it does where the default is in a project.
  static bool is_near_miss(const Rule& unused, const Traits& traits, const Rule* own,
                           bool expected) {
    std::size_t held = 0;
    std::size_t unset = 0;
    for (const Selector& selector : unused.selectors) {
      const auto spells_it = [&](const Selector& other) {
        return other.trait == selector.trait && std::ranges::none_of(other.patterns, has_wildcard);
      };
      if (holds(selector, traits)) {
        ++held;
      } else if (own != nullptr && std::ranges::any_of(own->selectors, spells_it)) {
        return false;
      } else if (!nearly_holds(selector, traits)) {
        if (!expected || selector.trait != Trait::property ||
            traits.property(selector.property) != nullptr)
          return false;
        ++unset;
      }
    }
    return held < unused.selectors.size() && (unset == 0 || held > 0);
  }

  const EditorMap& map_;
  Matches& matches_;
  std::size_t area_;
  std::vector<const Traits*> all_;
  std::set<const Rule*> used_;
  std::set<std::string_view> ruled_layers_;
  std::set<std::string> sorts_;
  std::vector<std::pair<const Traits*, const Rule*>>
      floors_;  ///< One of each sort, with its rule or null.
  bool has_solid_ = false;
};

}  // namespace

void doubt_floors(const EditorMap& map, const std::vector<ThingGroup>& things, const Rules& rules,
                  Matches& matches) {
  std::vector<FloorReview> areas;
  areas.reserve(map.areas.size());
  for (std::size_t area = 0; area < map.areas.size(); ++area)
    areas.emplace_back(map, matches, area);
  for (const CellLayer& layer : map.layers) {
    areas[layer.area].add(map.cell_traits[layer.empty_traits], matches.cells[layer.empty_traits]);
  }
  for (const ThingGroup& seen : things) areas[seen.area].add(*seen.traits, matches.of(map, seen));
  for (const FloorReview& area : areas) area.doubt_solid_tiles();
  for (const Rule& rule : rules.legend) {
    if (!rule.roles.any_of(ground_roles) && !more_than_terrain(rule.roles) && rule.cost.empty() &&
        !rule.own)
      continue;
    const bool expected =
        !rule.optional && std::ranges::none_of(areas, [&](auto& area) { return area.uses(rule); });
    for (const FloorReview& area : areas) {
      if (!area.uses(rule)) area.doubt_unused(rule, expected);
    }
  }
}

}  // namespace keyway::formats
