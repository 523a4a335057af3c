#pragma once

// A game's own rules for the twin, as trees that it walks and that can be written out for Keyway.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace keyway::testing::twin {

/// `op` is as the language spells it. "number", "kind", "flag" and "id" go by `value`.
struct Term {
  std::string op = "number";
  std::int64_t value = 1;
  std::vector<Term> parts{};
};

/// `op` is "=", "+=" or "-=".
struct Statement {
  std::vector<Term> targets{};
  std::string op = "=";
  std::vector<Term> values{};
};

struct RuleCase {
  Term when{};
  std::vector<Statement> effect{};
  std::optional<std::array<Term, 2>> then{};
};

struct CellRule {
  int id = 0;
  std::optional<int> state{};
  Term solid{.value = 0};
  std::vector<RuleCase> enter{};
  std::vector<RuleCase> leave{};
  std::vector<RuleCase> push{};
};

/// `ask` gives the value of a term that depends on the game, from those of its parts.
std::int64_t value_of(
    const Term& term,
    const std::function<std::int64_t(const Term&, std::int64_t, std::int64_t)>& ask);

/// With no more brackets than Python needs.
std::string text_of(const Term& term);
std::string text_of(const std::vector<Statement>& statements);

}  // namespace keyway::testing::twin
