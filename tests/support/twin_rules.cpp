#include "support/twin_rules.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>

namespace keyway::testing::twin {
namespace {

/// How tightly an operator binds; 8 for what is no operator.
int precedence(const Term& term) {
  static const std::map<std::string, int> levels{
      {"if", 0}, {"or", 1}, {"and", 2}, {"not", 3}, {"==", 4}, {"!=", 4}, {"<", 4}, {"<=", 4},
      {">", 4},  {">=", 4}, {"+", 5},   {"-", 5},   {"*", 6},  {"//", 6}, {"%", 6}, {"minus", 7}};
  const auto level = levels.find(term.op);
  return level == levels.end() ? 8 : level->second;
}

std::string text_within(const Term& term, int least) {
  return precedence(term) < least ? "(" + text_of(term) + ")" : text_of(term);
}

std::string listed(const std::vector<Term>& terms) {
  std::string text;
  for (const Term& term : terms) text += (text.empty() ? "" : ", ") + text_of(term);
  return text;
}

std::optional<std::int64_t> arithmetic(const std::string& op, std::int64_t a, std::int64_t b) {
  const auto quotient =
      b == 0 ? 0 : std::llround(std::floor(static_cast<double>(a) / static_cast<double>(b)));
  if (op == "+") return a + b;
  if (op == "-") return a - b;
  if (op == "*") return a * b;
  if (op == "//") return quotient;
  if (op == "%") return b == 0 ? 0 : a - quotient * b;
  if (op == "minus") return -a;
  if (op == "abs") return std::abs(a);
  if (op == "min" || op == "max") return op == "min" ? std::min(a, b) : std::max(a, b);
  if (op == "==" || op == "!=") return (a == b) == (op == "==");
  if (op == "<" || op == ">=") return (a < b) == (op == "<");
  if (op == ">" || op == "<=") return (a > b) == (op == ">");
  if (op == "and") return a != 0 && b != 0;
  if (op == "or") return a != 0 || b != 0;
  return op == "not" ? std::optional<std::int64_t>(a == 0) : std::nullopt;
}

}  // namespace

std::int64_t value_of(
    const Term& term,
    const std::function<std::int64_t(const Term&, std::int64_t, std::int64_t)>& ask) {
  constexpr std::int64_t most = std::int64_t{1} << 31;
  if (term.op == "number") return term.value;
  std::array<std::int64_t, 3> values{};
  for (std::size_t part = 0; part < term.parts.size(); ++part)
    values[part] = value_of(term.parts[part], ask);
  if (term.op == "if") return values[values[1] != 0 ? 0 : 2];
  const std::optional<std::int64_t> value = arithmetic(term.op, values[0], values[1]);
  return value ? std::clamp(*value, -most, most) : ask(term, values[0], values[1]);
}

std::string text_of(const Term& term) {
  constexpr std::array kinds{"break", "a", "b", "c"};
  const int level = precedence(term);
  const std::vector<Term>& parts = term.parts;
  std::string number = std::to_string(term.value);
  if (term.op == "number") return number;
  if (term.op == "kind") return kinds.at(term.value);
  if (term.op == "flag") return "flag" + number;
  if (term.op == "x" || term.op == "y" || term.op == "dx" || term.op == "dy") return term.op;
  if (level == 8) return (term.op == "id" ? "id" + number : term.op) + "(" + listed(parts) + ")";
  if (term.op == "if")
    return text_within(parts[0], 1) + " if " + text_within(parts[1], 1) + " else " +
           text_of(parts[2]);
  if (parts.size() == 1) return (term.op == "not" ? "not " : "-") + text_within(parts[0], level);
  return text_within(parts[0], level == 4 ? 5 : level) + " " + term.op + " " +
         text_within(parts[1], level + 1);
}

std::string text_of(const std::vector<Statement>& statements) {
  std::string text;
  for (const Statement& one : statements)
    text += listed(one.targets) + " " + one.op + " " + listed(one.values) + "; ";
  return text;
}

}  // namespace keyway::testing::twin
