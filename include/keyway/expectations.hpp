#pragma once

// What a designer meant a level to be like. `check` holds the level to it: docs/expectations.md.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "keyway/custom_rules.hpp"
#include "keyway/things.hpp"

namespace keyway {

/// A move of a recorded play. It is the first legal one that fits what is given.
struct Choice {
  std::string name{};  ///< Of one of the game's own moves, or "step", "link", "jump" or "lever".
  std::optional<Point> by{};
  int walker = 0;
};

/// Here a play ends when it meets the goal. From a `State`, only the first of these counts.
struct Expectations {
  bool allows_softlocks = false;
  /// Each winning play picks up these kinds, and begins on or passes these cells.
  std::vector<std::variant<std::string, Point>> required{};
  /// No play picks up one of these kinds before it has picked up each earlier one.
  std::vector<std::string> order{};
  /// The least and the most that the fewest steps to win may be.
  std::optional<std::pair<std::int64_t, std::int64_t>> steps{};
  Expression never{};  ///< It holds neither at the start of a play nor after any move.
  std::optional<std::vector<Choice>> play{};  ///< It is legal, and wins.

  /// Whether it asks nothing but, perhaps, that softlocks be allowed.
  [[nodiscard]] bool is_empty() const {
    return required.empty() && order.empty() && !steps && never.text.empty() && !play;
  }
};

/// How a level falls short of an expectation.
struct Unmet {
  enum class Key : std::uint8_t { required, order, steps, never, play };

  Key key = Key::required;
  std::optional<Kind>
      kind{};  ///< What is skipped, or picked up too soon. If none, a cell is skipped.
  Kind earlier = break_kind;  ///< What should have been picked up first.
  /// For `steps`, the range; the finding's path is outside it, unless no play was found in time.
  std::pair<std::int64_t, std::int64_t> steps{};
  /// For `play`: how many of its moves are legal, and what refuses the next, if one is left.
  std::int64_t legal_moves = 0;
  std::string refusal{};
  std::string text{};  ///< The `never`, or the move that is refused.
};

/// What the winning plays of a level have in common.
struct Needs {
  std::vector<Kind> required{};
  std::vector<Kind> order{};  ///< The longest list of those that could be an `order`.
  std::vector<Kind> optional{};
  std::vector<Door> optional_doors{};  ///< The first cell of each that a winning play goes round.
};

}  // namespace keyway
