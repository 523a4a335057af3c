// Recursive descent, with a function for each level of Python's precedence.

#include "model/custom/syntax.hpp"

#include <optional>
#include <utility>

#include "base/concat.hpp"
#include "base/spelling.hpp"
#include "model/level_data.hpp"
#include "model/text/escape.hpp"

namespace keyway::detail {
namespace {

constexpr Id being_read = no_id - 1;

using Spelling = std::pair<std::string_view, Op>;
constexpr std::array<Spelling, 12> built_in{{{"x", Op::x},
                                             {"y", Op::y},
                                             {"dx", Op::dx},
                                             {"dy", Op::dy},
                                             {"min", Op::min},
                                             {"max", Op::max},
                                             {"abs", Op::abs},
                                             {"outside", Op::outside},
                                             {"state", Op::state},
                                             {"block", Op::block},
                                             {"used", Op::used},
                                             {"solid", Op::solid}}};
constexpr std::array<std::string_view, 5> keywords{"and", "or", "not", "if", "else"};

/// What people who know other languages write, and what to write here.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> mistakes{
    {{"&", "and"}, {"|", "or"}, {"!", "not"}, {"/", "//"}, {"=", "=="}}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::string quoted_text(std::string_view text) { return concat('`', safe_text(text), '`'); }

}  // namespace

bool is_in_name(char letter) {
  return is_digit(letter) || letter == '_' || (letter & 0x80) != 0 ||
         ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_in_name) &&
         std::ranges::count(keywords, text) == 0;
}

InputError fault_in(const Expression& source, std::size_t offset, std::string cause) {
  int line = source.line;
  int column = std::max(source.column, 1);
  for (const char byte : std::string_view(source.text).substr(0, offset)) {
    column = byte == '\n' ? 1 : column + ((byte & 0xc0) != 0x80 ? 1 : 0);
    line += byte == '\n' ? 1 : 0;
  }
  if (source.line > 0) return {source.file, line, column, std::move(cause)};
  return InputError(
      concat("in ", quoted_text(source.text.substr(0, 120)), ", at column ", column, ": ", cause));
}

class Syntax::Parser {
 public:
  Parser(Syntax& syntax, const Expression& source) : syntax_(syntax), source_(source) { advance(); }

  Id whole_expression() {
    const Id term = expression();
    if (!token_.empty()) fail_to_find("the end of the expression");
    return term;
  }

  std::vector<Assignment> statements() {
    std::vector<Assignment> all;
    int size = 0;
    while (!token_.empty()) {
      const Assignment& last = all.emplace_back(assignment());
      for (std::size_t index = 0; index < last.targets.size(); ++index) {
        size += syntax_[last.targets[index]].size + syntax_[last.values[index]].size;
        check_size(size);
      }
      if (!token_.empty()) expect(";");
    }
    return all;
  }

  /// A kind is only compared with 1, so that it can stay in the inventory.
  Id truth(Id term) {
    const Op op = syntax_[term].op;
    const bool is_bit = (op >= Op::equal && op <= Op::at_most) || op == Op::both ||
                        op == Op::either || (op >= Op::holds && op != Op::state);
    if (is_bit) return term;
    return op == Op::held ? compare(Op::less, constant(0), term)
                          : make(Op::unequal, term, constant(0));
  }

  Id let(int index, std::string_view name) {
    Id& term = syntax_.lets_[index];
    if (term == being_read) fail(concat(quoted_text(name), " is defined in terms of itself"));
    if (term == no_id) {
      term = being_read;
      term = Parser(syntax_, syntax_.rules_.let[index].second).whole_expression();
    }
    return term;
  }

 private:
  // Tokens.

  void advance() {
    const std::string_view text = source_.text;
    at_ = std::min(text.find_first_not_of(" \t\r\n", at_ + token_.size()), text.size());
    std::size_t end = at_;
    while (end < text.size() && is_in_name(text[end])) ++end;
    constexpr std::array<std::string_view, 7> pairs{"==", "!=", "<=", ">=", "+=", "-=", "//"};
    if (end == at_) end += std::ranges::count(pairs, text.substr(at_, 2)) > 0 ? 2 : 1;
    token_ = text.substr(at_, end - at_);
  }

  bool take(std::string_view token) {
    if (token_ != token) return false;
    advance();
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) fail_to_find(quoted_text(token));
  }

  [[noreturn]] void fail(std::string cause) const {
    throw fault_in(source_, at_, std::move(cause));
  }

  [[noreturn]] void fail_to_find(std::string_view wanted) const {
    if (token_.empty()) fail(concat("the text ends where ", wanted, " should follow"));
    const auto known = std::ranges::find(mistakes, token_, [](auto entry) { return entry.first; });
    fail(concat("expected ", wanted, ", not ", quoted_text(token_),
                known == mistakes.end() ? "" : concat("; did you mean `", known->second, "`?")));
  }

  // Terms.

  void check_size(int size) const {
    if (size > max_expression_parts)
      fail("this is past the limit of 2,000 parts, with the names from `[let]` written out");
  }

  void check_depth(int depth) const {
    if (depth > max_expression_depth) fail("this is past the limit of 100 levels of nesting");
  }

  Id add(Term term) {
    term.asks_solid = term.op == Op::solid;
    for (const Id part : term.parts) {
      if (part == no_id) continue;
      term.size += syntax_[part].size;
      term.depth = std::max(term.depth, syntax_[part].depth + 1);
      term.asks_solid = term.asks_solid || syntax_[part].asks_solid;
    }
    check_size(term.size);
    check_depth(term.depth);
    syntax_.terms_.push_back(term);
    return count_of(syntax_.terms_) - 1;
  }

  Id make(Op op, Id a, Id b = no_id, Id c = no_id) { return add({.op = op, .parts = {a, b, c}}); }
  Id constant(std::int64_t value) { return add({.value = value}); }
  Id negation(Id term) { return make(Op::equal, truth(term), constant(0)); }

  /// Turns `<` or `<=` between a kind and a number into a question of whether so many are held.
  Id compare(Op op, Id a, Id b) {
    const auto is_tested = [&](Id kind, Id number) {
      return syntax_[kind].op == Op::held && syntax_[number].op == Op::constant &&
             !syntax_.level_.kinds[syntax_[kind].value].max;
    };
    const auto holds = [&](Id kind, Id number, bool more) {
      const Id least = constant(syntax_[number].value + (more ? 1 : 0));
      return add({.op = Op::holds, .value = syntax_[kind].value, .parts = {least, no_id, no_id}});
    };
    if (is_tested(b, a) && op >= Op::less) return holds(b, a, op == Op::less);
    if (!is_tested(a, b)) return make(op, a, b);
    if (op >= Op::less) return negation(holds(a, b, op == Op::at_most));
    const Id is_equal = make(Op::both, holds(a, b, false), negation(holds(a, b, true)));
    return op == Op::equal ? is_equal : negation(is_equal);
  }

  // The grammar.

  Assignment assignment() {
    Assignment made;
    do {
      made.targets.push_back(target());
    } while (take(","));
    if (made.targets.size() == 1 && (token_ == "+=" || token_ == "-=")) {
      const Op op = token_ == "+=" ? Op::add : Op::subtract;
      advance();
      made.values.push_back(make(op, made.targets[0], expression()));
      return made;
    }
    expect("=");
    made.values.push_back(expression());
    while (made.values.size() < made.targets.size()) {
      expect(",");
      made.values.push_back(expression());
    }
    return made;
  }

  Id target() {
    const std::size_t start = at_;
    const std::string name = quoted_text(token_);
    const auto refuse = [&](std::string_view why) {
      return fault_in(source_, start, concat(name, " cannot be assigned", why));
    };
    const Id made = count_of(syntax_.terms_);
    const Id term = atom();
    const Term read = syntax_[term];
    const LevelData& level = syntax_.level_;
    if (term < made || (read.op != Op::held && read.op != Op::flag && read.op != Op::state &&
                        read.op != Op::block)) {
      throw refuse("; only a kind, a flag, `state(...)` and `block(...)` can");
    }
    if (read.op == Op::held && !level.kinds[read.value].max)
      throw refuse(" until it has a `max`, under `[items]`");
    if (read.op == Op::flag &&
        (!level.plates[read.value].empty() || !level.flags[read.value].cycle.empty())) {
      throw refuse(", since plates or the clock drive it");
    }
    return term;
  }

  Id expression() {
    check_depth(++syntax_.nesting_);
    Id term = either();
    if (take("if")) {
      const Id condition = truth(either());
      expect("else");
      term = make(Op::choose, condition, term, expression());
    }
    --syntax_.nesting_;
    return term;
  }

  Id either() {
    Id term = both();
    while (take("or")) term = join(Op::either, term, both());
    return term;
  }

  Id both() {
    Id term = negated();
    while (take("and")) term = join(Op::both, term, negated());
    return term;
  }

  Id join(Op op, Id a, Id b) { return make(op, truth(a), truth(b)); }

  Id negated() {
    int times = 0;
    while (take("not")) check_depth(++times);
    Id term = comparison();
    for (; times > 0; --times) term = negation(term);
    return term;
  }

  Id comparison() {
    constexpr std::array<std::string_view, 6> signs{"==", "!=", "<", "<=", ">", ">="};
    constexpr std::array ops{Op::equal, Op::unequal, Op::less, Op::at_most, Op::less, Op::at_most};
    const auto sign_here = [&] { return std::ranges::find(signs, token_) - signs.begin(); };
    const Id left = sum();
    const auto sign = sign_here();
    if (sign == std::ssize(signs)) return left;
    advance();
    const Id right = sum();
    if (sign_here() < std::ssize(signs)) fail("comparisons do not chain; join two with `and`");
    return sign < 4 ? compare(ops[sign], left, right) : compare(ops[sign], right, left);
  }

  Id sum() {
    Id term = product();
    while (const auto op = take_one_of({{"+", Op::add}, {"-", Op::subtract}}))
      term = make(*op, term, product());
    return term;
  }

  Id product() {
    Id term = signed_atom();
    while (const auto op =
               take_one_of({{"*", Op::multiply}, {"//", Op::divide}, {"%", Op::modulo}})) {
      term = make(*op, term, signed_atom());
    }
    return term;
  }

  std::optional<Op> take_one_of(std::initializer_list<Spelling> choices) {
    for (const auto& [token, op] : choices) {
      if (take(token)) return op;
    }
    return std::nullopt;
  }

  Id signed_atom() {
    bool is_negative = false;
    while (const auto op = take_one_of({{"+", Op::add}, {"-", Op::subtract}}))
      is_negative ^= op == Op::subtract;
    const Id term = atom();
    return is_negative ? make(Op::subtract, constant(0), term) : term;
  }

  Id atom() {
    if (take("(")) {
      const Id term = expression();
      expect(")");
      return term;
    }
    if (token_.empty() || !is_in_name(token_[0]) || std::ranges::count(keywords, token_) > 0) {
      fail_to_find("a number or a name");
    }
    if (!is_digit(token_[0])) return named();
    std::int64_t value = 0;
    for (const char digit : token_) {
      if (!is_digit(digit)) fail_to_find("a whole number");
      value = std::min(value * 10 + (digit - '0'), max_value);
    }
    advance();
    return constant(value);
  }

  Id named() {
    if (const auto known = std::ranges::find(built_in, token_, &Spelling::first);
        known != built_in.end()) {
      advance();
      return known->second >= Op::x && known->second <= Op::dy ? add({.op = known->second})
                                                               : call({.op = known->second});
    }
    const Meaning meaning = meaning_here();
    Id term = meaning.sort == Sort::let ? let(meaning.index, token_) : no_id;
    advance();
    if (meaning.sort == Sort::id) return call({.op = Op::has_id, .value = meaning.index});
    if (term == no_id)
      term = add({.op = meaning.sort == Sort::kind ? Op::held : Op::flag, .value = meaning.index});
    return term;
  }

  [[nodiscard]] Meaning meaning_here() const {
    const auto [first, last] = syntax_.names_.equal_range(token_);
    if (first == last) {
      std::vector<std::string_view> valid;
      for (const auto& [name, meaning] : syntax_.names_) valid.push_back(name);
      for (const auto& [name, op] : built_in) valid.push_back(name);
      fail(concat("nothing is named ", quoted_text(token_), "; did you mean ",
                  quoted_text(nearest_name(token_, valid)), '?'));
    }
    if (const auto second = std::next(first); second != last) {
      constexpr std::array sorts{"a kind", "a flag", "a name in `[let]`", "an id"};
      fail(concat(quoted_text(token_), " is both ",
                  sorts[static_cast<std::size_t>(first->second.sort)], " and ",
                  sorts[static_cast<std::size_t>(second->second.sort)], "; rename one"));
    }
    return first->second;
  }

  Id call(Term term) {
    expect("(");
    if (term.op >= Op::outside && take(")")) {
      term.parts = {constant(0), constant(0), no_id};
      return add(term);
    }
    Id made = expression();
    if (term.op == Op::abs) made = make(Op::abs, made);
    for (bool needs_more = term.op != Op::abs; needs_more;
         needs_more = term.op < Op::outside && token_ == ",") {
      expect(",");
      term.parts = {made, expression(), no_id};
      made = add(term);
    }
    expect(")");
    return made;
  }

  Syntax& syntax_;
  const Expression& source_;
  std::size_t at_ = 0;
  std::string_view token_;  ///< Empty at the end.
};

Syntax::Syntax(const LevelData& level, const CustomRules& rules)
    : level_(level), rules_(rules), lets_(rules.let.size(), no_id) {
  for (int index = 0; const ItemKind& kind : level.kinds)
    names_.insert({kind.name, {Sort::kind, index++}});
  for (int index = 0; const FlagInfo& flag : level.flags)
    names_.insert({flag.name, {Sort::flag, index++}});
  for (int index = 0; const auto& [name, text] : rules.let)
    names_.insert({name, {Sort::let, index++}});
  for (int index = 0; const CellRule& rule : rules.cells) {
    if (!rule.id.empty() && id_of(rule) < 0) names_.insert({rule.id, {Sort::id, index++}});
  }
  for (int index = 0; const auto& [name, text] : rules.let) Parser(*this, text).let(index++, name);
}

int Syntax::id_of(const CellRule& rule) const {
  for (auto [entry, last] = names_.equal_range(rule.id); entry != last; ++entry) {
    if (entry->second.sort == Sort::id) return entry->second.index;
  }
  return -1;
}

Id Syntax::expression(const Expression& source) { return Parser(*this, source).whole_expression(); }

Id Syntax::condition(const Expression& source) {
  Parser parser(*this, source);
  return parser.truth(parser.whole_expression());
}

std::vector<Assignment> Syntax::statements(const Expression& source) {
  return Parser(*this, source).statements();
}

}  // namespace keyway::detail
