// The code for a tree works out each distinct part once, and leaves out any part whose value is
// known from the ranges of the counters.

#include "model/custom/program.hpp"

#include <set>
#include <tuple>

#include "base/concat.hpp"
#include "model/level_data.hpp"
#include "model/text/escape.hpp"

namespace keyway::detail {
namespace {

/// Of all of a level's code together.
constexpr std::size_t max_rule_parts = 1'000'000;

struct Range {
  std::int64_t least = -max_value;
  std::int64_t most = max_value;

  [[nodiscard]] bool is_one() const { return least == most; }
};

/// Interval arithmetic.
Range range_of(Op op, Range a, Range b) {
  if (a.is_one() && b.is_one())
    return {calculate(op, a.least, b.least), calculate(op, a.least, b.least)};
  const std::int64_t size = std::max(-a.least, a.most);
  const bool are_apart = a.most < b.least || b.most < a.least;
  if (op == Op::abs) return {0, size};
  if (op == Op::divide) return {a.least >= 0 && b.least >= 0 ? 0 : -size, size};
  if (op == Op::modulo)
    return {std::min<std::int64_t>(b.least + 1, 0), std::max<std::int64_t>(b.most - 1, 0)};
  if (op == Op::equal) return {0, are_apart ? 0 : 1};
  if (op == Op::unequal) return {are_apart ? 1 : 0, 1};
  const auto [least, most] =
      std::minmax({calculate(op, a.least, b.least), calculate(op, a.least, b.most),
                   calculate(op, a.most, b.least), calculate(op, a.most, b.most)});
  return {least, most};
}

class Compiler {
 public:
  Compiler(const LevelData& level, Program& program) : level_(level), program_(program) {}

  void run() {
    for (const CellRule& rule : rules_.cells) add_cell(rule);
    add_moves();
    by_ = Point{};
    program_.turn = statements(rules_.turn);
    if (!rules_.lose.text.empty()) program_.lose = condition(rules_.lose);
    asks_place_ = false;
    program_.win = condition(rules_.win);
    program_.sought = condition(program_.sought_source);
    program_.has_turns = asks_place_ || !program_.turn.constant || program_.lose.constant != 0;
    // Pictures work on whole states, so what a figure reads needs no bits in a search.
    Program drawn{.kinds = program_.kinds, .flags = program_.flags};
    uses_ = &drawn;
    for (const Figure& figure : rules_.figures)
      program_.figures.push_back(compile(figure.when, {}, figure.at));
  }

 private:
  void add_cell(const CellRule& rule) {
    if (const int state = rule.state.value_or(0); state < 0 || state > max_state) {
      throw InputError(concat("a cell's state must be from 0 to 15, not ", state));
    }
    program_.most_state = std::max(program_.most_state, rule.state.value_or(0));
    cell_ = &program_.cells.emplace_back(CompiledCell{.id = syntax_.id_of(rule)});
    by_ = Point{};
    if (!rule.solid.text.empty()) {
      const Id solid = syntax_.condition(rule.solid);
      if (syntax_[solid].asks_solid)
        throw fault_in(rule.solid, 0, "`solid` cannot use `solid(...)`");
      cell_->solid = condition(rule.solid);
    }
    by_.reset();
    cell_->enter = cases(rule.enter, true);
    cell_->leave = cases(rule.leave, false);
    cell_->push = cases(rule.push, false);
    cell_ = nullptr;
  }

  std::vector<CompiledCase> cases(const std::vector<RuleCase>& list, bool may_force) {
    std::vector<CompiledCase> compiled;
    bool is_settled = false;
    for (const RuleCase& one : list) {
      if (one.then && !may_force) throw fault_in((*one.then)[0], 0, "`then` is only for `enter`");
      const CompiledCase& last = compiled.emplace_back(compile(one.when, one.effect, one.then));
      const Expression& text = !one.when.text.empty() ? one.when
                               : one.then             ? (*one.then)[0]
                                                      : one.effect;
      // A lone case that never holds is how a rule says "never".
      if (is_settled ||
          (last.when.constant == 0 && (list.size() > 1 || !last.effect.constant || one.then))) {
        warn(text, concat("this case can never be used: ",
                          is_settled ? "an earlier one always holds" : "its `if` never holds"));
      }
      is_settled = is_settled || last.when.constant == 1;
    }
    return compiled;
  }

  void add_moves() {
    if (std::ssize(rules_.moves) > max_own_moves)
      throw InputError("the rules are past the limit of 1,024 moves");
    std::set<std::pair<std::string_view, std::string_view>> usable;
    for (const MoveRule& move : rules_.moves) {
      if (std::max(std::abs(std::int64_t{move.by.x}), std::abs(std::int64_t{move.by.y})) >
          max_cells) {
        throw fault_in(move.when, 0, concat("a move by ", move.by, " is longer than any grid"));
      }
      by_ = move.by;
      goes_below_0_ = false;
      program_.moves.push_back(compile(move.when, move.effect, {}));
      if (program_.moves.back().when.constant != 0 && !goes_below_0_)
        usable.emplace(move.name, move.when.text);
    }
    for (std::size_t index = 0; const MoveRule& move : rules_.moves) {
      const bool never_holds = program_.moves[index++].when.constant == 0;
      if (!usable.emplace(move.name, move.when.text).second) continue;
      warn(never_holds ? move.when : move.effect,
           concat("the move `", safe_text(move.name), "` can never be made: ",
                  never_holds ? "its `if` never holds" : "its `do` always goes below 0"));
    }
  }

  void warn(const Expression& source, std::string text) {
    program_.warnings.push_back(fault_in(source, 0, std::move(text)));
  }

  CompiledCase compile(const Expression& when, const Expression& effect,
                       const std::optional<std::array<Expression, 2>>& then) {
    CompiledCase compiled{condition(when), statements(effect)};
    if (then)
      compiled.then = {code_for(syntax_.expression((*then)[0])),
                       code_for(syntax_.expression((*then)[1]))};
    return compiled;
  }

  Code condition(const Expression& source) {
    Code code = source.text.empty() ? Code{} : code_for(syntax_.condition(source));
    code.source = &source;
    return code;
  }

  Code code_for(Id term) {
    if (const Range known = range(term); known.is_one()) return {.constant = known.least};
    begin_code();
    const Register result = emit(term);
    return {std::move(code_), result, std::nullopt};
  }

  Code statements(const Expression& source) {
    begin_code();
    for (const Assignment& assignment : syntax_.statements(source)) {
      std::vector<Instruction> writes;
      for (std::size_t index = 0; index < assignment.targets.size(); ++index) {
        writes.push_back(write(syntax_[assignment.targets[index]], assignment.values[index]));
      }
      code_.insert(code_.end(), writes.begin(), writes.end());
      std::erase_if(known_, [](const Instruction& earlier) { return earlier.op >= Op::held; });
    }
    return code_.empty() ? Code{} : Code{std::move(code_), 0, std::nullopt, &source};
  }

  /// Emits what an assignment reads, and returns the instruction that makes it.
  Instruction write(const Term& target, Id value) {
    const Register result = emit(value);
    if (target.op == Op::held || target.op == Op::flag) {
      (target.op == Op::held ? program_.kinds : program_.flags)[target.value].is_assigned = true;
      goes_below_0_ = goes_below_0_ || range(value).most < 0;
      return {target.op == Op::held ? Op::set_held : Op::set_flag, result, 0, 0, target.value};
    }
    if (target.op == Op::state) {
      const auto is_0 = [&](Id part) { return range(part).is_one() && range(part).least == 0; };
      const bool is_own = cell_ != nullptr && is_0(target.parts[0]) && is_0(target.parts[1]);
      (is_own ? cell_->sets_own_state : program_.sets_any_state) = true;
      program_.most_state = static_cast<int>(
          std::clamp<std::int64_t>(range(value).most, program_.most_state, max_state));
    }
    program_.sets_blocks = program_.sets_blocks || target.op == Op::block;
    return {target.op == Op::state ? Op::set_state : Op::set_block, result, emit(target.parts[0]),
            emit(target.parts[1]), 0};
  }

  Range range(Id id) {
    if (++parts_ > 20 * max_rule_parts)
      throw InputError("the rules are past the limit of a million parts in all");
    const Term& term = syntax_[id];
    const auto part = [&](std::size_t index) {
      return term.parts[index] == no_id ? Range{0, 0} : range(term.parts[index]);
    };
    switch (term.op) {
      case Op::constant:
        return {term.value, term.value};
      case Op::x:
      case Op::y:
        return {};
      case Op::dx:
        return by_ ? Range{by_->x, by_->x} : Range{};
      case Op::dy:
        return by_ ? Range{by_->y, by_->y} : Range{};
      case Op::both:
        return range_of(Op::min, part(0), part(1));
      case Op::either:
        return range_of(Op::max, part(0), part(1));
      case Op::held:
        return {0, level_.kinds[term.value].max ? *level_.kinds[term.value].max : max_value};
      case Op::holds:
        return {part(0).most <= 0 ? 1 : 0, 1};
      case Op::state:
        return {0, max_state};
      case Op::choose: {
        const std::array parts{part(0), part(1), part(2)};
        if (parts[0].is_one()) return parts[parts[0].least != 0 ? 1 : 2];
        return {std::min(parts[1].least, parts[2].least), std::max(parts[1].most, parts[2].most)};
      }
      default:
        return term.op > Op::held ? Range{0, 1} : range_of(term.op, part(0), part(1));
    }
  }

  void begin_code() {
    code_.clear();
    known_.clear();
    registers_ = 4;
  }

  Register emit(Id id) {
    const Term& term = syntax_[id];
    if (const Range known = range(id); known.is_one())
      return once({Op::constant, 0, 0, 0, known.least});
    asks_place_ = asks_place_ || term.op == Op::x || term.op == Op::y || term.op >= Op::outside;
    if (term.op >= Op::x && term.op <= Op::dy)
      return static_cast<Register>(static_cast<int>(term.op) - static_cast<int>(Op::x));
    if (term.op >= Op::both && term.op <= Op::choose) return emit_choice(term);
    note_use(term);
    const Register a = term.parts[0] == no_id ? 0 : emit(term.parts[0]);
    const Register b = term.parts[1] == no_id ? 0 : emit(term.parts[1]);
    return once({term.op, 0, a, b, term.value});
  }

  /// What is not needed is not asked, so that a search sees which facts a move depends on.
  Register emit_choice(const Term& term) {
    if (const Range known = range(term.parts[0]); known.is_one()) {
      return emit(term.parts[term.op == Op::choose && known.least == 0 ? 2 : 1]);
    }
    const Register condition = emit(term.parts[0]);
    const Register result = registers_++;
    const auto branch = [&](Op skip, Id part) {
      const std::size_t at = code_.size();
      const std::size_t sure = known_.size();
      code_.push_back({skip, result, condition, 0, 0});
      const Register value = emit(part);
      code_.push_back({Op::copy, result, value, 0, 0});
      code_[at].value = static_cast<std::int64_t>(code_.size() - at - 1);
      known_.resize(sure);
      return at;
    };
    const std::size_t first =
        branch(term.op == Op::either ? Op::skip_if : Op::skip_unless, term.parts[1]);
    if (term.op != Op::choose) return result;
    ++code_[first].value;
    branch(Op::skip, term.parts[2]);
    return result;
  }

  Register once(Instruction instruction) {
    const auto key = [](const Instruction& one) {
      return std::tie(one.op, one.a, one.b, one.value);
    };
    const auto same = std::ranges::find(known_, key(instruction), key);
    if (same != known_.end()) return same->to;
    instruction.to = registers_++;
    known_.push_back(code_.emplace_back(instruction));
    return instruction.to;
  }

  void note_use(const Term& term) {
    if (term.op == Op::flag) uses_->flags[term.value].most_tested = 1;
    if (term.op == Op::held || term.op == Op::holds) {
      std::int64_t& most = uses_->kinds[term.value].most_tested;
      most = std::max(most, term.op == Op::held ? max_value : range(term.parts[0]).most);
    }
    uses_->watches_items = uses_->watches_items || term.op == Op::used;
    uses_->watches_doors = uses_->watches_doors || term.op == Op::used || term.op == Op::solid;
  }

  const LevelData& level_;
  Program& program_;
  Program* uses_ = &program_;
  const CustomRules& rules_ = program_.source;
  Syntax syntax_{level_, rules_};
  std::size_t parts_ = 0;

  // Of the text in hand.
  CompiledCell* cell_ = nullptr;
  std::optional<Point> by_;  ///< `dx` and `dy`, if they are known.
  bool asks_place_ = false;
  bool goes_below_0_ = false;
  std::vector<Instruction> code_;
  std::vector<Instruction> known_;  ///< Those that have surely run, and whose results still hold.
  Register registers_ = 0;
};

}  // namespace

std::shared_ptr<const Program> compile(const LevelData& level, const CustomRules& rules,
                                       const Expression& sought) {
  if (rules.is_empty() && sought.text.empty() &&
      std::ranges::none_of(level.kinds,
                           [](const ItemKind& kind) { return kind.max.has_value(); })) {
    return nullptr;
  }
  const auto program = std::make_shared<Program>(Program{.source = rules, .sought_source = sought});
  program->kinds.resize(level.kinds.size());
  program->flags.resize(level.flags.size());
  Compiler(level, *program).run();
  return program;
}

}  // namespace keyway::detail
