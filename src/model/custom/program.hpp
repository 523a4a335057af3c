#pragma once

// A game's own rules, compiled once for a register machine. rules/evaluate.hpp runs the code.

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "keyway/custom_rules.hpp"
#include "keyway/error.hpp"
#include "model/custom/syntax.hpp"
#include "model/size_limits.hpp"

namespace keyway::detail {

inline constexpr int max_state = 15;
inline constexpr int max_own_moves = 1024;

/// Registers 0 to 3 hold `x`, `y`, `dx` and `dy`.
using Register = std::uint16_t;
inline constexpr std::size_t max_registers = max_expression_parts + 4;

struct Instruction {
  Op op;
  Register to;  ///< For an assignment, the value.
  Register a;
  Register b;
  std::int64_t value;  ///< As in a `Term`; for a skip, how many instructions.
};

struct Code {
  std::vector<Instruction> instructions{};
  Register result = 0;
  /// The result, if it is always the same. Then there are no instructions.
  std::optional<std::int64_t> constant = 1;
  const Expression* source = nullptr;
};

struct CompiledCase {
  Code when{};
  Code effect{};
  std::optional<std::array<Code, 2>> then{};
};

struct CompiledCell {
  int id = -1;
  Code solid{.constant = 0};
  std::vector<CompiledCase> enter{};
  std::vector<CompiledCase> leave{};
  std::vector<CompiledCase> push{};
  bool sets_own_state = false;

  /// Whether it does more than name its cells.
  [[nodiscard]] bool acts() const {
    return solid.constant != 0 || enter.size() + leave.size() + push.size() > 0;
  }
};

struct Program {
  /// What the rules do with a kind or a flag.
  struct Use {
    std::int64_t most_tested = 0;  ///< Holding more changes no value; `max_value` if it may.
    bool is_assigned = false;
  };

  CustomRules source{};
  std::vector<CompiledCell> cells{};
  std::vector<CompiledCase> moves{};
  Code turn{};
  Code lose{.constant = 0};
  Code win{};
  Expression sought_source{};
  Code sought{};                        ///< What a search for an expectation looks for.
  std::vector<CompiledCase> figures{};  ///< `then` is where each is.

  std::vector<Use> kinds{};
  std::vector<Use> flags{};
  bool watches_doors =
      false;  ///< Some rule can tell a door that was opened from one that could be.
  bool watches_items = false;
  bool sets_blocks = false;
  bool sets_any_state = false;  ///< Besides those of cells that set their own.
  int most_state = 0;
  /// Whether the end of a move may do something, or its place matter, where nothing is.
  bool has_turns = false;

  std::vector<InputError> warnings{};  ///< Of the cases and moves that can never be used.

  [[nodiscard]] bool has_win() const { return !source.win.text.empty(); }
};

/// Null if the level has no rules of its own, and no kind with a `max`. Throws `InputError`.
std::shared_ptr<const Program> compile(const LevelData& level, const CustomRules& rules,
                                       const Expression& sought = {});

}  // namespace keyway::detail
