#pragma once

// A game's own rules, as `LevelBuilder::set_rules` takes them. docs/custom-rules.md has the
// language.

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "keyway/geometry.hpp"

namespace keyway {

/// An expression, or the statements of a `do`. An empty one is left out.
struct Expression {
  Expression() = default;
  Expression(const char* source) : text(source) {}
  Expression(std::string source) : text(std::move(source)) {}

  std::string text{};
  // Where the text begins, for messages. 0 means not known.
  std::string file{};
  int line = 0;
  int column = 0;
};

/// One way in which a step may go. The first of a list whose `when` holds is used.
struct RuleCase {
  Expression when{};
  Expression effect{};
  std::optional<std::array<Expression, 2>> then{};  ///< A step that entering forces.
};

/// What some cells do. `LevelBuilder::add_rule` says which cells.
struct CellRule {
  std::string id{};            ///< Expressions may ask whether a cell has a rule of this name.
  std::optional<int> state{};  ///< At the start: 0 to 15.
  Expression solid{};
  std::vector<RuleCase> enter{};
  std::vector<RuleCase> leave{};
  std::vector<RuleCase> push{};
  /// For pictures, the name of a look for each state. The last serves the states above it.
  std::vector<std::string> looks{};
};

/// One of the walker's moves. Several may share a name.
struct MoveRule {
  std::string name{};
  Point by{};
  Expression when{};
  Expression effect{};
};

/// Something that pictures draw where the counters put it, such as a guard. It has no effect.
struct Figure {
  std::string name{};
  std::array<Expression, 2> at{};
  Expression when{};
  std::string look{};
};

struct CustomRules {
  std::vector<std::pair<std::string, Expression>> let{};
  std::vector<CellRule> cells{};
  std::vector<MoveRule> moves{};  ///< If there are any, they are the walker's only steps.
  Expression turn{};              ///< Statements that run after each move.
  Expression lose{};              ///< If it holds after them, the move is fatal.
  Expression win{};               ///< It joins the goal.
  std::vector<Figure> figures{};

  [[nodiscard]] bool is_empty() const {
    return let.empty() && cells.empty() && moves.empty() && figures.empty() && turn.text.empty() &&
           lose.text.empty() && win.text.empty();
  }
};

}  // namespace keyway
