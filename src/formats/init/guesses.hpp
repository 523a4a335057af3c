#pragma once

// What the words in a designer's names suggest. Most of them are the clues in `role_table`.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/roles.hpp"

namespace keyway::formats {

/// A row of `role_table`; an earlier one is the stronger guess.
using Guess = const RoleRow*;

Guess row_of(AnyRole role);
/// Whether a word such as `needs` or `open` makes the rest of the name a poor guide.
bool is_hedged(std::string_view name);
/// The row `undecided` if the name suggests nothing.
Guess guess_from(std::string_view name);

/// In lower case: `RedKey_2` is red, key, 2.
std::vector<std::string> words_in(std::string_view name);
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

}  // namespace keyway::formats
