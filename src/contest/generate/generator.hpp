#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "contest/generate/flaws.hpp"

namespace keyway::judge {

enum class Size : std::uint8_t {
  tiny,    ///< At most 50 cells.
  small,   ///< Sides of up to about 15.
  medium,  ///< Up to 10,000 cells a grid, with strips as long as the statement allows among them.
  max,     ///< The statement's largest.
};

inline constexpr std::array<std::string_view, 4> size_names{"tiny", "small", "medium", "max"};

/// A seed's remainder by this picks the kind of case, so neighbouring seeds go through every kind.
inline constexpr std::uint64_t variants = 1000;

/// One valid input. It depends on the problem, the size and the seed alone, on every platform.
/// Without `climb` it is far quicker, and less likely to show a mistake.
input::Cases generate(const Problem& problem, Size size, std::uint64_t seed, bool climb = true);

/// A tiny case on which the model goes wrong, if one can be found.
input::Case expose(const Problem& problem, const Model& model, std::uint64_t seed);

/// `enforce_rules` for a problem's format and its other promises, solvability aside. With `vault`,
/// the case also keeps to `Statement::vault`.
bool enforce_promises(const Problem& problem, const input::Format& format, input::Case& test,
                      Random& random, bool vault = true);

Draft draft_of(const Problem& problem, const input::Format& format, const input::Case& test);

}  // namespace keyway::judge

namespace keyway::input {

/// One input, from a format alone. Throws `InputError` if its rules seem to allow none.
Cases generate(const Format& format, judge::Size size, std::uint64_t seed);

/// Any of a value's symbols, or a number of its range, the ends being likelier.
Symbol any_symbol(const Value& value, Random& random);

}  // namespace keyway::input
