#pragma once

// The pieces that the readers' messages are made of.

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "base/spelling.hpp"
#include "keyway/doubt.hpp"
#include "keyway/error.hpp"

namespace keyway::formats {

using detail::concat;
using detail::counted;
using detail::lower_case;
using detail::parse_number;
using detail::spell_number;

/// A place in a file, from 1; 0 means not known.
struct Position {
  int line = 0;
  int column = 0;

  [[nodiscard]] std::pair<int, int> order() const { return {line, column}; }
};

InputError error_at(std::string_view file, Position position, std::string cause);
/// `file:line:column: text`.
std::string warning_at(std::string_view file, Position position, std::string text);

using Doubts = std::vector<Doubt>;
Doubt doubt_at(std::string_view file, Position position, std::string cause, std::string remedy);

/// A user's text on one short line, with control characters and stray bytes spelled out.
std::string printable(std::string_view text);
/// The same in backquotes.
std::string ticked(std::string_view text);

/// Whether two names differ by no more than a slip of the keyboard, or by case.
bool nearly_equal(std::string_view a, std::string_view b);
/// "; did you mean `x`?" for the nearest of `valid`; empty if there are none.
std::string suggestion(std::string_view name, std::span<const std::string_view> valid);
/// "`a`, `b` or `c`", cut short if there are many.
std::string one_of(std::span<const std::string_view> names);

/// A TOML string.
std::string toml_string(std::string_view text);
/// A TOML key: bare if it can be.
std::string toml_key(std::string_view text);

}  // namespace keyway::formats
