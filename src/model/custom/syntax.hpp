#pragma once

// Reads a game's own expressions into trees, with every name resolved.

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/compiler.hpp"
#include "base/ids.hpp"
#include "keyway/custom_rules.hpp"
#include "keyway/error.hpp"

namespace keyway::detail {

struct LevelData;

/// Of one text, with each name from `[let]` written out.
inline constexpr int max_expression_parts = 2000;
inline constexpr int max_expression_depth = 100;
inline constexpr std::int64_t max_value = std::int64_t{1} << 31;

enum class Op : std::uint8_t {
  // Arithmetic.
  add,
  subtract,
  multiply,
  divide,
  modulo,
  min,
  max,
  abs,
  equal,
  unequal,
  less,
  at_most,
  copy,
  // Only in trees.
  x,
  y,
  dx,
  dy,
  both,
  either,
  choose,
  // Only in code.
  skip,
  skip_if,
  skip_unless,
  set_held,
  set_flag,
  set_state,
  set_block,
  constant,
  // Questions to the game. `holds` compares a kind with a number, and those from `outside` on are
  // about a cell.
  held,
  holds,
  flag,
  outside,
  state,
  block,
  used,
  solid,
  has_id,
};

/// For the arithmetic operations.
KEYWAY_ALWAYS_INLINE inline std::int64_t calculate(Op op, std::int64_t a, std::int64_t b) {
  const auto saturated = [](std::int64_t value) {
    return std::clamp(value, -max_value, max_value);
  };
  const auto rounds_down = [&] { return a % b != 0 && (a < 0) != (b < 0); };
  switch (op) {
    case Op::add:
      return saturated(a + b);
    case Op::subtract:
      return saturated(a - b);
    case Op::multiply:
      return saturated(a * b);
    case Op::divide:
      return b == 0 ? 0 : a / b - (rounds_down() ? 1 : 0);
    case Op::modulo:
      return b == 0 ? 0 : a % b + (rounds_down() ? b : 0);
    case Op::min:
      return std::min(a, b);
    case Op::max:
      return std::max(a, b);
    case Op::abs:
      return a < 0 ? -a : a;
    case Op::equal:
      return a == b ? 1 : 0;
    case Op::unequal:
      return a != b ? 1 : 0;
    case Op::less:
      return a < b ? 1 : 0;
    case Op::at_most:
      return a <= b ? 1 : 0;
    default:
      return a;
  }
}

struct Term {
  Op op = Op::constant;
  std::int64_t value = 0;  ///< The constant, or the number of the kind, flag or id.
  std::array<Id, 3> parts{no_id, no_id, no_id};
  int size = 1;
  int depth = 1;
  bool asks_solid = false;
};

/// `a, b = c, d`. A target is a term that reads what is assigned.
struct Assignment {
  std::vector<Id> targets;
  std::vector<Id> values;
};

bool is_in_name(char letter);
/// Whether an expression can spell it.
bool is_name(std::string_view text);

/// A fault at a byte of an expression's text.
InputError fault_in(const Expression& source, std::size_t offset, std::string cause);

/// The trees of one level's rules. Each function throws `InputError` for a fault in the text.
class Syntax {
 public:
  /// `rules` must outlive it. It reads every name in `[let]` at once.
  Syntax(const LevelData& level, const CustomRules& rules);

  Id expression(const Expression& source);
  /// The same, as 1 or 0.
  Id condition(const Expression& source);
  std::vector<Assignment> statements(const Expression& source);

  const Term& operator[](Id term) const { return terms_[term]; }
  /// The number that `Op::has_id` has for a rule's id; -1 for none.
  [[nodiscard]] int id_of(const CellRule& rule) const;

 private:
  class Parser;
  enum class Sort : std::uint8_t { kind, flag, let, id };
  struct Meaning {
    Sort sort;
    int index;
  };

  const LevelData& level_;
  const CustomRules& rules_;
  std::vector<Term> terms_;
  std::multimap<std::string, Meaning, std::less<>> names_;
  std::vector<Id> lets_;  ///< `no_id` until read.
  int nesting_ = 0;
};

}  // namespace keyway::detail
