#pragma once

// How each family of problems builds a case. A recipe may make a draft that is not valid: the
// generator enforces the statement's promises, asks the Solver, and tries again.

#include "contest/generate/generator.hpp"

namespace keyway::judge {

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
