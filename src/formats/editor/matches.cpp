#include "formats/editor/matches.hpp"

#include <algorithm>
#include <map>

#include "formats/editor/thing_groups.hpp"
#include "formats/editor/wiring.hpp"

namespace keyway::formats {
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
                    counted(seen.count, seen.object != nullptr ? "object" : "cell"),
                    seen.count > 1 ? ", the first at " : ", at ",
                    map.place(seen.area, seen.first, matches.cell_size));
  }
  // A rule that matches nothing is often the one that was meant for them.
  for (const std::string& warning : matches.warnings) cause += concat('\n', warning);
  throw error_at(map.file, {}, std::move(cause));
}

}  // namespace keyway::formats
