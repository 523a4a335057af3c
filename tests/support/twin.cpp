#include "support/twin.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <map>
#include <set>
#include <tuple>

namespace keyway::testing::twin {
namespace {

constexpr std::array<Spot, 8> around{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
int distance(Spot a, Spot b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

enum class Arrival : std::uint8_t { step, link, jump };

/// One move, made on a copy of a position.
class Attempt {
 public:
  Attempt(const World& world, const Position& from, int walker)
      : now(from), world_(world), walker_(walker) {}

  Position now;
  Edge edge;
  bool has_died = false;

  void pick_up(Spot at) {
    for (const Spot spot : {at, at + around[0], at + around[1], at + around[2], at + around[3]}) {
      if (!world_.has(spot)) continue;
      const Square& square = world_[spot];
      if (square.item < 0 || has(now.taken, spot) || (spot != at && !square.touch)) continue;
      now.taken |= world_.bit(spot);
      if (edge.picked_at[square.item] == 0) edge.picked_at[square.item] = edge.steps + 1;
      int& held = now.held[square.item];
      held = std::min(held + square.item_count, world_.max[square.item].value_or(INT32_MAX));
    }
    if (world_[at].loot) now.loot |= world_.bit(at);
  }

  bool go(Spot to, Arrival arrival) {
    std::set<std::tuple<Position, Spot, Arrival>> seen;
    for (bool forced = false;; forced = true) {
      if (forced && !seen.emplace(now, to, arrival).second) return now.stranded = true;
      const Spot from = now.walkers[walker_];
      const Spot by = arrival == Arrival::link ? Spot{} : Spot{to.x - from.x, to.y - from.y};
      const Spot heading = arrival == Arrival::step ? by : Spot{};
      effects_.clear();
      then_.reset();
      if (!enter(to, heading, by, forced)) return forced && end_move();
      const Square& square = world_[to];
      has_died = square.hazard;
      const auto runs = [&](const Effect& effect) {
        return run(*effect.statements, effect.here, effect.by);
      };
      if (has_died || !std::ranges::all_of(effects_, runs)) return false;
      if (square.forced_link && arrival != Arrival::link) {
        to = *square.forced_link;
        arrival = Arrival::link;
      } else if (then_ ? distance(*then_, {}) == 1
                       : square.conveyor || (square.ice && arrival == Arrival::step)) {
        to = to + then_.value_or(square.conveyor.value_or(heading));
        arrival = Arrival::step;
      } else {
        return end_move();
      }
    }
  }

  bool make_own_move(Spot by, const RuleCase& rule) {
    const Spot at = now.walkers[walker_];
    if (value(rule.when, at, by) == 0 || !run(rule.effect, at, by)) return false;
    return by == Spot{} ? wait()
                        : go(at + by, distance(by, {}) == 1 ? Arrival::step : Arrival::jump);
  }

  [[nodiscard]] int value(const Term& term, Spot here, Spot by) const {
    return static_cast<int>(std::clamp<std::int64_t>(whole_value(term, here, by), -1000, 1000));
  }

  bool jump(Spot by, int kind) {
    if (kind >= 0 && now.held[kind] == 0) return false;
    if (kind >= 0 && world_.spent[kind]) --now.held[kind];
    return go(now.walkers[walker_] + by, Arrival::jump);
  }

  bool pull(Spot lever) {
    const Square& square = world_[lever];
    if (!square.lever_needs.empty() && !has(now.used, lever)) {
      const Price* price = first_payable(square.lever_needs);
      if (price == nullptr) return false;
      pay(*price);
      now.used |= world_.bit(lever);
    }
    set_flag(square.lever_flag, square.action);
    return wait();
  }

  bool wait() {
    edge.steps = 1;
    edge.cost = 1;
    return end_move();
  }

 private:
  struct Effect {
    const std::vector<Statement>* statements;
    Spot here;
    Spot by;
  };

  [[nodiscard]] std::int64_t whole_value(const Term& whole, Spot here, Spot by) const {
    const int ring = world_.has_ring ? 1 : 0;
    return value_of(whole, [&](const Term& term, std::int64_t a, std::int64_t b) -> std::int64_t {
      const std::string& op = term.op;
      if (op == "kind") return now.held[term.value];
      if (op == "flag") return is_on(static_cast<int>(term.value));
      if (op == "x" || op == "y") return (op == "x" ? here.x : here.y) - ring;
      if (op == "dx" || op == "dy") return op == "dx" ? by.x : by.y;
      const Spot at = here + Spot{static_cast<int>(a % 1000), static_cast<int>(b % 1000)};
      if (std::abs(a) + std::abs(b) >= 1000 || !world_.has(at))
        return op == "outside" || op == "solid";
      const Square& square = world_[at];
      if (op == "state") return now.states[at.y * world_.width + at.x];
      if (op == "block") return has(now.blocks, at);
      if (op == "solid")
        return is_gone(at) || is_wall(at) || is_shut_door(at) || is_shut_gate(at) ||
               has(now.blocks, at) || is_solid(at);
      if (op == "used") {
        return has(now.taken | now.loot | now.broken, at) ||
               (square.door >= 0 && !is_shut_door(at)) ||
               ((square.crumble || square.pit) && has(now.used, at));
      }
      return op == "id" && std::ranges::any_of(square.rules, [&](int rule) {
               return world_.rules[rule].id == term.value;
             });
    });
  }

  bool run(const std::vector<Statement>& statements, Spot here, Spot by) {
    for (const Statement& one : statements) {
      std::vector<std::pair<Spot, int>> results;
      for (const Term& target : one.targets) {
        const Term& given = one.values[results.size()];
        const Spot offset = target.parts.empty() ? Spot{}
                                                 : Spot{value(target.parts[0], here, by),
                                                        value(target.parts[1], here, by)};
        results.emplace_back(
            here + offset,
            value(one.op == "=" ? given : Term{one.op.substr(0, 1), 0, {target, given}}, here, by));
      }
      for (std::size_t index = 0; index < results.size(); ++index) {
        if (!assign(one.targets[index], results[index].first, results[index].second)) return false;
      }
    }
    return true;
  }

  bool assign(const Term& target, Spot at, int value) {
    if (!world_.has(at)) return true;
    if (value < 0) return false;
    const auto index = static_cast<int>(target.value);
    if (target.op == "kind") now.held[index] = std::min(value, world_.max[index].value());
    if (target.op == "flag") set_flag(index, value > 0 ? Action::on : Action::off);
    if (target.op == "state")
      now.states[at.y * world_.width + at.x] = static_cast<std::uint8_t>(std::min(value, 15));
    if (target.op == "block" && value == 0) now.blocks &= ~world_.bit(at);
    if (target.op == "block" && value > 0 && !is_gone(at)) now.blocks |= world_.bit(at);
    return true;
  }

  /// Adds to `effects_` only if every rule of the cell allows the step.
  bool choose(std::vector<RuleCase> CellRule::*list, Spot here, Spot by) {
    std::vector<const RuleCase*> chosen;
    for (const int rule : world_[here].rules) {
      const std::vector<RuleCase>& cases = world_.rules[rule].*list;
      const auto first = std::ranges::find_if(
          cases, [&](const RuleCase& one) { return value(one.when, here, by) != 0; });
      if (first != cases.end()) chosen.push_back(&*first);
      if (first == cases.end() && !cases.empty()) return false;
    }
    for (const RuleCase* one : chosen) {
      effects_.push_back({&one->effect, here, by});
      if (one->then && !then_)
        then_ = {value((*one->then)[0], here, by), value((*one->then)[1], here, by)};
    }
    return true;
  }

  [[nodiscard]] bool is_solid(Spot at) const {
    return std::ranges::any_of(
        world_[at].rules, [&](int rule) { return value(world_.rules[rule].solid, at, {}) != 0; });
  }
  [[nodiscard]] bool is_shut_door(Spot at) const {
    return world_[at].door >= 0 && (now.opened >> world_[at].door & 1) == 0;
  }
  [[nodiscard]] bool has(std::uint64_t set, Spot at) const { return (set & world_.bit(at)) != 0; }
  [[nodiscard]] bool has_walker(Spot at) const {
    const auto end = now.walkers.begin() + world_.walkers.size();
    return std::find(now.walkers.begin(), end, at) != end;
  }
  [[nodiscard]] bool is_on(int flag) const {
    if (flag == world_.clock_flag) return world_.cycle[now.tick];
    bool has_plate = false;
    for (const Spot spot : world_.spots()) {
      if (world_[spot].plate_flag != flag) continue;
      if (has_walker(spot) || has(now.blocks, spot)) return true;
      has_plate = true;
    }
    return !has_plate && (now.flags >> flag & 1) != 0;
  }
  void set_flag(int flag, Action action) {
    const bool on = action == Action::toggle ? !is_on(flag) : action == Action::on;
    now.flags = (now.flags & ~(1U << flag)) | (on ? 1U : 0U) << flag;
  }
  bool end_move() {
    if (world_.clock_flag >= 0) now.tick = (now.tick + 1) % static_cast<int>(world_.cycle.size());
    if (!run(world_.turn, now.walkers[walker_], {})) return false;
    has_died = value(world_.lose, now.walkers[walker_], {}) != 0;
    return !has_died;
  }

  [[nodiscard]] const Price* first_payable(const std::vector<Price>& needs) const {
    for (const Price& price : needs) {
      if (std::equal(price.begin(), price.end(), now.held.begin(), std::less_equal()))
        return &price;
    }
    return nullptr;
  }
  /// Returns whether anything was spent.
  bool pay(const Price& price) {
    const Price before = now.held;
    for (int kind = 0; kind < kinds; ++kind) now.held[kind] -= world_.spent[kind] ? price[kind] : 0;
    return now.held != before;
  }

  [[nodiscard]] bool is_gone(Spot at) const {
    return !world_.has(at) || world_[at].rock || (world_[at].crumble && has(now.used, at));
  }
  [[nodiscard]] bool is_wall(Spot at) const { return world_[at].wall && !has(now.broken, at); }
  [[nodiscard]] bool is_pit(Spot at) const { return world_[at].pit && !has(now.used, at); }
  [[nodiscard]] bool is_shut_gate(Spot at) const {
    return world_[at].gate_flag >= 0 && is_on(world_[at].gate_flag) != world_[at].gate_open;
  }
  [[nodiscard]] bool is_clear(Spot at) const {
    return !is_gone(at) && !is_wall(at) && !is_pit(at) && !world_[at].hazard &&
           !has(now.blocks, at) && world_[at].door < 0 && world_[at].gate_flag < 0 && !is_solid(at);
  }
  bool takes_block(Spot at, Spot heading) {
    if (is_gone(at)) return false;
    const bool has_push = std::ranges::any_of(
        world_[at].rules, [&](int rule) { return !world_.rules[rule].push.empty(); });
    return !is_wall(at) && (world_[at].door < 0 || (has_push && !is_shut_door(at))) &&
           !world_[at].one_way && !world_[at].hazard && !has(now.blocks, at) && !has_walker(at) &&
           !is_shut_gate(at) && !is_solid(at) && choose(&CellRule::push, at, heading);
  }

  [[nodiscard]] bool may_walk(Spot from, Spot heading) const {
    const Spot to = from + heading;
    if (world_[from].one_way.value_or(heading) != heading) return false;
    if (world_[to].one_way.value_or(heading) != heading) return false;
    if (heading.x == 0 || heading.y == 0) return true;
    return (is_clear({from.x, to.y}) ? 1 : 0) + (is_clear({to.x, from.y}) ? 1 : 0) >=
           world_.corners;
  }

  void push(Spot block, Spot end) {
    now.blocks &= ~world_.bit(block);
    (is_pit(end) ? now.used : now.blocks) |= world_.bit(end);
    ++edge.pushes;
  }

  /// `heading` is 0,0 for a link or a jump. Changes nothing if it returns false.
  bool enter(Spot to, Spot heading, Spot by, bool forced) {
    const Spot from = now.walkers[walker_];
    if (is_gone(to) || is_pit(to) || is_shut_gate(to) || is_solid(to)) return false;
    if (heading != Spot{} && !may_walk(from, heading)) return false;
    const bool pushes = has(now.blocks, to);
    if (pushes && (forced || distance(heading, {}) != 1 || !takes_block(to + heading, heading)))
      return false;
    Spot end = to + heading;
    while (pushes && world_[end].ice && !is_pit(end) && takes_block(end + heading, heading))
      end = end + heading;
    if (!choose(&CellRule::leave, from, by) || !choose(&CellRule::enter, to, by)) return false;
    if (is_wall(to) && (forced || now.held[0] == 0)) return false;
    const Square& square = world_[to];
    if (is_shut_door(to)) {
      const Price* price = first_payable(square.needs);
      if (price == nullptr || (forced && Attempt(world_, now, walker_).pay(*price))) return false;
      pay(*price);
      now.opened |= std::uint64_t{1} << square.door;
    }
    if (pushes) push(to, end);
    if (is_wall(to)) {
      --now.held[0];
      now.broken |= world_.bit(to);
      ++edge.breaks;
    }
    now.walkers[walker_] = to;
    if (world_[from].crumble && !has_walker(from)) now.used |= world_.bit(from);
    pick_up(to);
    if (square.switch_flag >= 0) set_flag(square.switch_flag, square.action);
    ++edge.steps;
    edge.cost += square.cost * (distance(heading, {}) == 2 ? world_.diagonal_cost : 1);
    edge.passed |= world_.bit(to);
    return true;
  }

  const World& world_;
  int walker_;
  std::vector<Effect> effects_;
  std::optional<Spot> then_;
};

bool meets_goal(const World& world, const Position& position) {
  bool has_place = false;
  for (const Spot spot : world.spots()) {
    const Square& square = world[spot];
    const auto lacks = [&](std::uint64_t set) { return (set & world.bit(spot)) == 0; };
    if (square.target && lacks(position.blocks)) return false;
    if (world.collect_keys && square.item > 0 && lacks(position.taken)) return false;
    if (world.collect_loot && square.loot && lacks(position.loot)) return false;
    has_place |= square.goal;
  }
  for (std::size_t walker = 0; has_place && walker < world.walkers.size(); ++walker) {
    if (!world[position.walkers[walker]].goal) return false;
  }
  return !position.stranded && (!world.win || holds(world, position, *world.win));
}

class Explorer {
 public:
  explicit Explorer(const World& world) : world_(world), spots_(world.spots()) {}

  std::optional<Graph> run(std::size_t most) {
    for (const Spot spot : spots_) {
      const bool is_on_edge =
          !world_.has({spot.x - 1, spot.y - 1}) || !world_.has(spot + Spot{1, 1});
      if (world_.has_ring ? is_on_edge : spot == world_.walkers[0]) begin(spot);
    }
    graph_.starts = static_cast<int>(graph_.positions.size());
    while (graph_.edges.size() < graph_.positions.size()) {
      if (graph_.positions.size() > most) return std::nullopt;
      const Position from = graph_.positions[graph_.edges.size()];
      graph_.meets_goal.push_back(meets_goal(world_, from));
      graph_.edges.emplace_back();
      graph_.may_die.push_back(false);
      for (int walker = 0; !from.stranded && walker < std::ssize(world_.walkers); ++walker) {
        try_moves(from, walker);
      }
    }
    return std::move(graph_);
  }

 private:
  void begin(Spot first) {
    Attempt start(world_, {.held = world_.held, .flags = world_.flags}, 0);
    for (const Spot spot : spots_) {
      start.now.blocks |= world_[spot].block ? world_.bit(spot) : 0;
      start.now.states[spot.y * world_.width + spot.x] =
          static_cast<std::uint8_t>(world_.first_state(spot));
    }
    for (std::size_t walker = 0; walker < world_.walkers.size(); ++walker) {
      const Spot at = start.now.walkers[walker] = walker == 0 ? first : world_.walkers[walker];
      start.pick_up(at);
      graph_.stood |= world_.bit(at);
    }
    number(start.now);
  }

  void try_moves(const Position& from, int walker) {
    const auto add = [&](const auto& make) {
      Attempt attempt(world_, from, walker);
      const bool is_legal = make(attempt);
      if (attempt.has_died && !world_.moves.empty()) graph_.may_die.back() = true;
      if (!is_legal) return;
      graph_.stood |= attempt.edge.passed;
      attempt.edge.to = number(attempt.now);
      graph_.edges.back().push_back(attempt.edge);
    };
    const Spot at = from.walkers[walker];
    for (const auto& move : world_.moves)
      add([&](Attempt& attempt) { return attempt.make_own_move(move.first, move.second); });
    for (int way = 0; world_.moves.empty() && way < (world_.corners < 0 ? 4 : 8); ++way) {
      add([&](Attempt& attempt) { return attempt.go(at + around[way], Arrival::step); });
    }
    std::vector<Spot> links = world_[at].links;
    if (world_[at].forced_link) links.push_back(*world_[at].forced_link);
    for (const Spot to : links)
      add([&](Attempt& attempt) { return attempt.go(to, Arrival::link); });
    for (const auto& jump : world_.jumps) {
      add([&](Attempt& attempt) { return attempt.jump(jump.first, jump.second); });
    }
    for (const Spot lever : spots_) {
      if (world_[lever].lever_flag < 0 || distance(lever, at) > 1) continue;
      add([&](Attempt& attempt) { return attempt.pull(lever); });
    }
    if (world_.clock_flag >= 0) add([](Attempt& attempt) { return attempt.wait(); });
  }

  int number(const Position& position) {
    const auto entry = numbers_.try_emplace(position, static_cast<int>(graph_.positions.size()));
    if (entry.second) graph_.positions.push_back(position);
    return entry.first->second;
  }

  const World& world_;
  std::vector<Spot> spots_;
  Graph graph_;
  std::map<Position, int> numbers_;
};

}  // namespace

std::vector<Spot> World::spots() const {
  std::vector<Spot> all(squares.size());
  for (int index = 0; index < std::ssize(all); ++index) all[index] = {index % width, index / width};
  return all;
}

int World::first_state(Spot at) const {
  for (const int rule : (*this)[at].rules) {
    if (rules[rule].state) return *rules[rule].state;
  }
  return 0;
}

bool holds(const World& world, const Position& position, const Term& term) {
  return Attempt(world, position, 0).value(term, position.walkers[0], {}) != 0;
}

std::optional<Graph> explore(const World& world, std::size_t most) {
  return Explorer(world).run(most);
}

}  // namespace keyway::testing::twin
