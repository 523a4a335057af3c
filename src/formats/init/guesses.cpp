#include "formats/init/guesses.hpp"

#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "formats/common/wording.hpp"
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

enum class Letter : std::uint8_t { none, small, capital, digit };

Letter sort_of(char next) {
  if (next >= 'a' && next <= 'z') return Letter::small;
  if (next >= 'A' && next <= 'Z') return Letter::capital;
  return next >= '0' && next <= '9' ? Letter::digit : Letter::none;
}

}  // namespace

std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  Letter last = Letter::none;
  for (const char next : name) {
    const Letter letter = sort_of(next);
    const bool goes_on = letter == last || (last == Letter::capital && letter == Letter::small);
    if (letter != Letter::none && !goes_on) words.emplace_back();
    if (letter != Letter::none) words.back() += lower_case({&next, 1});
    last = letter;
  }
  return words;
}

bool has_word(std::string_view name, std::string_view list) {
  return is_listed(name, list) || std::ranges::any_of(words_in(name), [&](std::string_view word) {
           const bool plural = word.size() > 3 && word.back() == 's';
           return is_listed(word, list) ||
                  (plural && is_listed(word.substr(0, word.size() - 1), list));
         });
}

Guess row_of(AnyRole role) { return &*std::ranges::find(role_table, role, &RoleRow::role); }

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

}  // namespace keyway::formats
