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

// How each family of problems builds a case. A recipe may make a draft that is not valid: the
// generator enforces the statement's promises, asks the Solver, and tries again.

/// What recipes work with.
struct Context {
  const Problem& problem;
  Size size;
  int variant;  ///< Steps through the recipes, most telling first.
  Random random;
  bool climb;  ///< Whether to search for cases on which a modelled mistake shows.
  input::Format format = problem.format();
  Solver solver{};
  bool many_cases = false;  ///< Whether the input has as many as it may.
  std::string letters{};    ///< The keys that its buildings share.

  /// Makes a draft keep the statement's promises, solvability aside; false if that fails.
  bool enforce(Draft& draft);
  /// The same, and then its answer; nothing unless it would pass validation.
  std::optional<std::int64_t> answer(Draft& draft);
};

using Drafts = std::vector<Draft>;

/// What a case is built to be.
enum class Plan : std::uint8_t {
  anything,
  open,        ///< No walls.
  crowded,     ///< Walls, or things, nearly everywhere.
  to_the_end,  ///< It needs the largest budget to the last break, or a chain of every letter.
  just_short,  ///< The same, but one break or key short.
};

/// Random sides for the context's size; with `Size::max`, the largest.
Extent any_extent(Context& context);
/// In the problem's own characters.
Givens spelled(const Problem& problem, Draft draft);

/// For the problems with walls to break on the way to one cell, and none.
Draft wall_case(Context& context, Extent extent, Plan plan);
/// For the other problems without keys.
Draft mechanic_case(Context& context, Extent extent, Plan plan);
/// For the problems with a start and keys.
Draft key_case(Context& context, Extent extent, Plan plan);
/// For four robots. A tiny one chooses its own size.
Draft vault_case(Context& context, Extent extent, Plan plan);
/// For a building to be entered from outside.
Draft building_case(Context& context, Extent extent, Plan plan);
/// A document, or a key or a door of one of the context's letters.
char any_thing(Context& context);

/// Puts up to `count` doors on the floor, each with its key where it can be had, and returns the
/// floor that opens last. `depth` in a hundred keys lie behind the door before theirs.
std::vector<Point> lock_in_turn(Random& random, Draft& draft, const std::vector<Point>& entrances,
                                int count, int depth);

/// Gives the letters other names at random, from among the first `letters`.
void rename_letters(Random& random, Draft& draft, int letters);

}  // namespace keyway::judge

namespace keyway::input {

/// One input, from a format alone. Throws `InputError` if its rules seem to allow none.
Cases generate(const Format& format, judge::Size size, std::uint64_t seed);

/// Any of a value's symbols, or a number of its range, the ends being likelier.
Symbol any_symbol(const Value& value, Random& random);

}  // namespace keyway::input
