#include "support/random_rules.hpp"

#include <string>
#include <vector>

namespace keyway::testing {
namespace {

using twin::Spot;
using twin::Statement;
using twin::Term;

class RuleMaker {
 public:
  RuleMaker(Random& random, twin::World& world) : random_(random), world_(world) {}

  void add() {
    for (int kind = 0; kind < twin::kinds; ++kind) {
      if (!random_.percent(kind < 2 ? 8 : 60)) continue;
      world_.max[kind] = std::max(world_.held[kind], random_.between(1, 3));
      counters_.push_back(kind);
    }
    world_.rules.resize(random_.between(1, 3));
    for (int id = 0; twin::CellRule & rule : world_.rules) rule.id = id++ % 2;
    for (int index = 0; index < std::ssize(world_.rules); ++index) add_cell_rule(index);
    if (random_.percent(45)) add_moves();
    if (random_.percent(20)) world_.turn = statements();
    if (random_.percent(world_.moves.empty() ? 10 : 50)) {
      world_.lose = random_.percent(50) ? Term{"outside", 0, {number(0), number(1)}}
                                        : Term{"and", 0, {term(2), term(1)}};
    }
    if (!random_.percent(15)) return;
    world_.win = term(2);
    if (random_.percent(50)) {
      for (twin::Square& square : world_.squares) square.goal = false;
    }
  }

  Term condition() { return term(2); }

 private:
  template <class Value>
  Value one_of(const std::vector<Value>& values) {
    return values[random_.between(0, static_cast<int>(values.size()) - 1)];
  }

  static Term number(int value) {
    return value < 0 ? Term{"minus", 0, {number(-value)}} : Term{.value = value};
  }

  Term offset() {
    return random_.percent(25)   ? Term{one_of<std::string>({"dx", "dy"})}
           : random_.percent(10) ? term(1)
                                 : number(random_.between(-1, 1));
  }

  Term about_cell(const std::string& op, int value = 0) {
    return random_.percent(45) ? Term{op, value} : Term{op, value, {offset(), offset()}};
  }

  Term term(int depth, bool may_ask_solid = true) {
    const int roll = random_.between(0, depth > 0 ? 21 : 9);
    if (roll < 2)
      return random_.percent(3) ? Term{.value = std::int64_t{1} << 31}
                                : number(random_.between(-1, 3));
    if (roll < 5) return {"kind", random_.between(0, 3)};
    if (roll < 6) return {"flag", random_.between(0, 3)};
    if (roll < 7) return {one_of<std::string>({"x", "y", "dx", "dy", "dx", "dy"})};
    if (roll < 10) {
      const auto op = one_of<std::string>({"state", "state", "used", "block", "outside",
                                           world_.rules.empty() ? "used" : "id", "solid", "solid"});
      const int id = random_.between(0, world_.rules.size() > 1 ? 1 : 0);
      return may_ask_solid ? about_cell(op, id)
                           : Term{op == "solid" ? "state" : op,
                                  id,
                                  {number(random_.between(-1, 1)), number(0)}};
    }
    const auto part = [&] { return term(depth - 1, may_ask_solid); };
    if (roll < 12) return {one_of<std::string>({"not", "not", "not", "abs", "minus"}), 0, {part()}};
    if (roll < 13) return {"if", 0, {part(), part(), part()}};
    if (roll < 16)
      return {one_of<std::string>({"+", "-", "*", "//", "%", "min", "max"}), 0, {part(), part()}};
    if (roll < 19)
      return {one_of<std::string>({"==", "!=", "<", "<=", ">", ">="}),
              0,
              {part(), random_.percent(50) ? part() : number(random_.between(0, 2))}};
    return {one_of<std::string>({"and", "or", "or"}), 0, {part(), part()}};
  }

  Term target() {
    const int roll = random_.between(0, 11);
    if (roll < 6 && !counters_.empty()) return {"kind", one_of(counters_)};
    if (roll < 8) return {"flag", random_.between(0, 1)};
    return about_cell(roll < 11 ? "state" : "block");
  }

  std::vector<Statement> statements() {
    std::vector<Statement> all(random_.percent(75) ? 1 : 2);
    for (Statement& one : all) {
      one.op = one_of<std::string>({"=", "=", "=", "+=", "-="});
      for (int left = one.op == "=" && random_.percent(20) ? 2 : 1; left > 0; --left) {
        one.targets.push_back(target());
        one.values.push_back(random_.percent(60) ? number(random_.between(0, 1)) : term(1));
      }
    }
    return all;
  }

  std::vector<twin::RuleCase> cases(int chance, bool may_force) {
    std::vector<twin::RuleCase> all(random_.percent(chance) ? random_.between(1, 2) : 0);
    for (twin::RuleCase& one : all) {
      if (random_.percent(&one == &all.back() ? 55 : 100)) one.when = term(2);
      if (random_.percent(45)) one.effect = statements();
      if (may_force && random_.percent(25))
        one.then = random_.percent(50) ? std::array{Term{"dx"}, Term{"dy"}}
                                       : std::array{offset(), offset()};
    }
    return all;
  }

  void add_cell_rule(int index) {
    twin::CellRule& rule = world_.rules[index];
    if (random_.percent(25)) rule.state = random_.between(0, 2);
    if (random_.percent(20)) rule.solid = term(1, false);
    rule.enter = cases(60, true);
    rule.leave = cases(25, false);
    rule.push = cases(30, false);
    const int ring = world_.has_ring ? 1 : 0;
    for (int left = random_.between(0, world_.width * world_.height / 4); left > 0; --left) {
      const Spot spot{random_.between(ring, world_.width - 1 - ring),
                      random_.between(ring, world_.height - 1 - ring)};
      std::vector<int>& rules = world_[spot].rules;
      if (rules.empty() || rules.back() != index) rules.push_back(index);
    }
  }

  /// Often with gravity, under which a walker can be doomed.
  void add_moves() {
    world_.corners = -1;
    const bool falls = random_.percent(50);
    const Term standing{"or", 0, {{"solid", 0, {number(0), number(1)}}, {"id", 0}}};
    for (const Spot by : {Spot{0, 1}, Spot{1, 0}, Spot{-1, 0}, Spot{0, -1}}) {
      if (random_.percent(92))
        world_.moves.push_back({by, {.when = falls && by.y <= 0 ? standing : Term{}}});
    }
    for (int left = random_.between(0, 3); left > 0; --left) {
      const Spot by{random_.between(-2, 2) / random_.between(1, 2),
                    random_.between(-2, 2) / random_.between(1, 2)};
      world_.moves.push_back({by, {.when = falls && random_.percent(60) ? standing : term(2)}});
    }
    for (auto& [by, rule] : world_.moves) {
      if (random_.percent(15)) rule.when = term(2);
      if (random_.percent(20)) rule.effect = statements();
    }
  }

  Random& random_;
  twin::World& world_;
  std::vector<int> counters_;
};

std::vector<RuleCase> cases_of(const std::vector<twin::RuleCase>& cases) {
  std::vector<RuleCase> all;
  for (const twin::RuleCase& one : cases) {
    RuleCase& made = all.emplace_back(RuleCase{text_of(one.when), text_of(one.effect)});
    if (one.then) made.then = {text_of((*one.then)[0]), text_of((*one.then)[1])};
  }
  return all;
}

}  // namespace

void add_random_rules(Random& random, twin::World& world) { RuleMaker(random, world).add(); }

Term random_condition(Random& random, twin::World world) {
  return RuleMaker(random, world).condition();
}

void set_rules(const twin::World& world, LevelBuilder& builder) {
  if (world.rules.empty()) return;
  CustomRules rules{.turn = text_of(world.turn), .lose = text_of(world.lose)};
  if (world.win) rules.win = text_of(*world.win);
  for (const twin::CellRule& rule : world.rules) {
    rules.cells.push_back({"id" + std::to_string(rule.id), rule.state, text_of(rule.solid),
                           cases_of(rule.enter), cases_of(rule.leave), cases_of(rule.push)});
  }
  for (const auto& [by, rule] : world.moves) {
    // Every other condition goes by a name.
    const std::string name = "move" + std::to_string(rules.moves.size());
    rules.let.emplace_back(name, text_of(rule.when));
    rules.moves.push_back({name,
                           {by.x, by.y},
                           rules.moves.size() % 2 == 0 ? name : text_of(rule.when),
                           text_of(rule.effect)});
  }
  builder.set_rules(std::move(rules));
}

}  // namespace keyway::testing
