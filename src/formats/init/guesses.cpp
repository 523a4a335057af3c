#include <algorithm>
#include <array>
#include <vector>

#include "base/numbers.hpp"
#include "formats/common/traits.hpp"
#include "formats/common/wording.hpp"
#include "formats/editor/matches.hpp"
#include "formats/init/starter.hpp"
#include "formats/rules_file/rules.hpp"
#include "model/cost.hpp"

namespace keyway::formats {
namespace {

constexpr std::string_view negations = "no not non";
/// Beside one of these, a name is of another thing, as `KeyHole` is, or of one in another state.
constexpr std::string_view hedges =
    "need needed require required without open opened unlocked ajar broken fake off disabled "
    "inactive used keyhole sign hint label text icon frame mat holder keeper guard blocker";
constexpr std::string_view slow_ground = "mud muddy swamp marsh bog sand forest shallow snow bush";
/// Solid unless the name says more, as `StoneFloor` does.
constexpr std::string_view scenery = "rock stone water pillar fence tree";

}  // namespace

bool has_word(std::string_view name, std::string_view list) {
  return is_listed(name, list) || std::ranges::any_of(words_in(name), [&](std::string_view word) {
           const bool plural = word.size() > 3 && word.back() == 's';
           return is_listed(word, list) ||
                  (plural && is_listed(word.substr(0, word.size() - 1), list));
         });
}

bool is_hedged(std::string_view name) {
  return has_word(name, negations) || has_word(name, hedges);
}

Guess guess_from(std::string_view name) {
  if (is_hedged(name)) return row_of(BaseRole::undecided);
  const auto found = std::ranges::find_if(
      role_table, [&](const RoleRow& row) { return has_word(name, row.clues); });
  AnyRole role = found == role_table.end() ? BaseRole::undecided : found->role;
  // The last noun says what it is: a `DoorKey` is a key, but a `KeyDoor` or a `KeyHole` is not.
  const std::vector<std::string> words = words_in(name);
  if (role == BaseRole::item && !words.empty()) {
    const auto is_noun = [](const std::string& word) {
      return has_word(word, "key keycard door gate lock hole chest block");
    };
    const std::string noun = *std::find_if(words.rbegin(), words.rend() - 1, is_noun);
    if (has_word(noun, "hole chest block")) role = BaseRole::undecided;
    if (has_word(noun, "door gate lock")) role = BaseRole::door;
  }
  if (has_word(name, "enemy enemie monster mob npc boss camera")) {
    // A `BossKey` is a key, an `EnemySpawn` is not the start, and an `EnemyWall` may be anything.
    if (Roles{BaseRole::item, BaseRole::door, Role::gate}.has(role)) return row_of(role);
    const bool is_actor = role == BaseRole::start || role == BaseRole::undecided;
    return row_of(is_actor ? BaseRole::ignore : BaseRole::undecided);
  }
  if (role != BaseRole::undecided) return row_of(role);
  if (!cost_line_for(name).empty()) return row_of(BaseRole::floor);
  return row_of(has_word(name, scenery) || has_word(name, crate_words) ? BaseRole::rock : role);
}

std::string qualifier_in(std::string_view name, std::string_view plain) {
  for (const std::string& word : words_in(name)) {
    const auto is_clue = [&](const RoleRow& row) {
      return (flag_roles | locked_roles | Roles{BaseRole::item}).has(row.role) &&
             has_word(word, row.clues);
    };
    const bool is_filler = is_listed(word, "locked item pickup break the floor wall open closed");
    if (!is_filler && std::ranges::none_of(role_table, is_clue)) return word;
  }
  return std::string(plain);
}

std::optional<std::string_view> direction_in(std::string_view name) {
  constexpr std::array<std::string_view, 4> clues{"north up ↑ ⇑", "east right → ⇒",
                                                  "south down ↓ ⇓", "west left ← ⇐"};
  const auto found =
      std::ranges::find_if(clues, [&](std::string_view each) { return has_word(name, each); });
  if (found == clues.end()) return std::nullopt;
  return direction_names[found - clues.begin()];
}

std::string cost_line_for(std::string_view name) {
  const std::string lower = lower_case(name);
  if (const std::size_t word = lower.find("cost"); word != std::string::npos) {
    const std::size_t begin = std::min(lower.find_first_not_of("s _=:", word + 4), lower.size());
    const std::size_t end = lower.find_first_not_of("0123456789.", begin);
    const auto cost = parse_number<double>(lower.substr(begin, end - begin));
    if (cost && !detail::cost_fault(*cost)) return concat("cost = ", spell_number(*cost), '\n');
  }
  return has_word(name, slow_ground) ? "cost = 3  # guess: slow ground\n" : "";
}

std::string_view forced_line_for(std::string_view name) {
  return has_word(name, "stair ladder") ? "" : "forced = true  # guess: stepping on it takes it\n";
}

bool is_solid_layer(std::string_view name) {
  return has_word(name, row_of(BaseRole::rock)->clues) && !has_word(name, negations) &&
         !has_word(name, "top shadow overlay deco decor decoration background camera enemy enemie");
}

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
