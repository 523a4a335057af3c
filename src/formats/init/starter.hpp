#pragma once

// The parts of a starter rules file.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/files.hpp"
#include "formats/common/wording.hpp"
#include "formats/editor/editor_map.hpp"
#include "formats/load/load.hpp"
#include "keyway/formats.hpp"
#include "model/roles.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {

// What the words in a designer's names suggest. Most of them are the clues in `role_table`.

/// A row of `role_table`; an earlier one is the stronger guess.
using Guess = const RoleRow*;

constexpr Guess row_of(AnyRole role) { return &info_of(role); }
/// Whether a word such as `needs` or `open` makes the rest of the name a poor guide.
bool is_hedged(std::string_view name);
/// The row `undecided` if the name suggests nothing.
Guess guess_from(std::string_view name);

using detail::words_in;
/// Whether any word of `name`, or its singular, is in a list such as "key lock".
bool has_word(std::string_view name, std::string_view list);

/// The word that tells it from others of its role: `red` for `RedKey`, and `plain` for `Key`.
std::string qualifier_in(std::string_view name, std::string_view plain);
/// As a rules file spells it.
std::optional<std::string_view> direction_in(std::string_view name);
/// The line `cost = 3` for `mud` or `water, cost 3`; empty if the name suggests none.
std::string cost_line_for(std::string_view name);
/// The line `forced = true` for a teleporter, and none for stairs.
std::string_view forced_line_for(std::string_view name);

/// Of a layer, or a property such as `solidType`.
bool is_solid_layer(std::string_view name);

// Words in the names of properties, and of things.
inline constexpr std::string_view kind_words =
    "key lock locked need require required requirement color colour";
inline constexpr std::string_view type_words =
    "type ty typ class kind role entity name item tile id";
inline constexpr std::string_view flag_words = "flag channel circuit signal group color colour";
inline constexpr std::string_view lock_words = "lock locked";
inline constexpr std::string_view crate_words = "crate box block barrel";

// Which of an editor's thing's names and properties say what it is.

/// The name that a guess came from, and the lines that select by it.
struct Clue {
  Guess guess = nullptr;
  std::string text{};
  std::string selector{};
  const Property* property = nullptr;
};

/// The strongest among a thing's class, name, properties and tags.
Clue clue_in(const EditorMap& map, const Traits& traits);

/// Whether it holds one name or number.
bool is_single_name(const Property& property);
/// The first such property with one of `words` in its name, or null.
const Property* property_named(const Traits& traits, std::string_view words);
/// An object's first property that refers to others, or null.
const Property* pointer_property(const Traits& traits, bool points_too = false);

/// One rule of a starter's legend.
struct GuessedRule {
  std::string name{};     ///< What the designer calls the thing.
  std::string heading{};  ///< The rule's comment.
  std::string selector{};
  Guess guess = nullptr;
  std::string_view note{};  ///< The comment on its role.
  std::string details{};
};

/// A legend, and what else the rules file should suggest.
struct Starter {
  std::string settings{};  ///< Lines for the top of the file.
  std::vector<GuessedRule> legend{};
  std::string some_kind{};  ///< An item kind, to show [items] with.
  Roles roles{};            ///< Those that the level has without a rule.
  bool has_sky = false;     ///< One thing fills most of the top row, and another the bottom one.
};

Starter starter_for_grid(const Source& source, Format format);
/// `level` is `LoadOptions::level`.
Starter starter_for_editor_map(const EditorMap& map, std::string_view level);

/// A rules file that covers all that the level holds, with each guess marked. It reads no rules
/// file, so the shell may already have emptied the one being written. Throws `InputError`. It takes
/// in the rules of `preset`, if that names one of the files in presets/.
std::string starter_rules(const std::filesystem::path& file, const LoadOptions& options,
                          std::string_view preset = "");

}  // namespace keyway::formats
