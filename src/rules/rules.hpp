#pragma once

// The one statement of the rules. A move is a choice and the steps that it forces; what each step
// may do, and does, is asked of the mechanics in its two cells.
//
// `Store` keeps the state. There are two: `SetStore` over the public `State`, and the
// searches' `PackedStore`. Each provides:
//
//     level(), site(cell)                          the level, and rock beyond it
//     walkers(), position(w), place(w, cell)       holds(amount), add_held(kind, count)
//     is_marked(mark, cell), mark(mark, cell)      flag(f), set_flag(f, on)
//     has_block(cell), set_block(cell, there)      ticks(), tick()
//     state(cell, site), set_state(cell, site, n)  contains(cell), is_emptied(cell), held(kind)
//     begin_move(), take_step(step), report(event) told of what happens
//     repeats(step, next)                          whether a move has been here before

#include <cstdlib>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

#include "rules/mechanics/blocks.hpp"
#include "rules/mechanics/custom.hpp"
#include "rules/mechanics/flags.hpp"
#include "rules/mechanics/ground.hpp"
#include "rules/mechanics/inventory.hpp"
#include "rules/mechanics/steps.hpp"

namespace keyway::detail {
namespace mechanics {

template <class... Each>
struct List {};

/// Hooks run in this order: a walker pays before pushing and picking up, and a forced link comes
/// before a game's own `then`, and that before ice and conveyors.
using All = List<DiagonalSteps, OneWays, Links, Jumps, Breaks, Doors, Gates, Hazards, Blocks, Pits,
                 Targets, Items, Switches, Levers, Plates, ForcedLinks, CellRules, Ice, Conveyors,
                 Clock, Crumble, OwnMoves, Turns>;

}  // namespace mechanics

/// The features of the mechanics for which `test(mechanic)` holds.
template <class... Each>
constexpr Features features_where(mechanics::List<Each...> /*all*/, auto test) {
  return ((test(Each{}) ? Each::feature : 0) | ...);
}

constexpr Features features_passive(Passive when) {
  return features_where(mechanics::All{}, [&](auto one) { return one.passive == when; });
}

/// Arriving on a cell with one of these may force a step.
inline constexpr Features features_that_force =
    features_where(mechanics::All{}, [](auto one) { return one.forces; });

/// Entering a cell with one of these is fatal.
inline constexpr Features features_that_kill =
    features_where(mechanics::All{}, [](auto one) { return one.is_fatal; });

/// The cells with one of these may offer moves besides the four straight steps.
inline constexpr Features features_with_moves =
    feature::diagonals |
    features_where(mechanics::All{}, [](auto one) { return one.how.has_value(); });

template <class Store>
class Rules : public Store {
 public:
  using Store::Store;

  /// Picks up what lies at the starts, and works out plates and the clock.
  void begin() {
    derive();
    for (int walker = 0; walker < this->walkers(); ++walker) {
      const Point cell = this->position(walker);
      const Site& site = this->site(cell);
      for_each(site.features, [&](auto one) { one.begin(*this, cell, site); });
    }
  }
  void derive() {
    for_each(features_, [&](auto one) { one.derive(*this); });
  }

  /// Whether the four straight steps are moves.
  [[nodiscard]] bool has_steps() const { return (features_ & feature::own_moves) == 0; }

  /// Calls `add` with each move of a walker on `cell` that `play` might accept.
  void offer_moves(int walker, Point cell, const auto& add) const {
    for (const Direction direction : directions) {
      if (has_steps()) add(Move{.to = neighbour(cell, direction), .walker = walker});
    }
    offer_other_moves(walker, cell, add);
  }
  /// The same, less the four straight steps.
  void offer_other_moves(int walker, Point cell, const auto& add) const {
    const Site& site = this->site(cell);
    const auto add_own = [&](Move move) {
      move.walker = walker;
      add(move);
    };
    for_each(site.features, [&](auto one) { one.offer(*this, cell, site, add_own); });
  }

  /// Makes a move. One that proves illegal may leave the state half changed.
  Outcome play(const Move& move) {
    mover_ = move.walker;
    is_refused_ = was_fatal_ = false;
    this->begin_move();
    const Point from = this->position(mover_);
    const Site& site = this->site(from);
    Outcome outcome = Outcome::illegal;
    if (move.how != Move::How::step) {
      for_each(site.features, [&](auto one) {
        if (one.how != move.how) return;
        plan.refuser = one.feature;
        outcome = one.play(*this, move, site);
      });
    } else if (has_steps() && is_neighbour(from, move.to, site.has(feature::diagonals))) {
      outcome = travel({from, move.to}, site);
    }
    if (outcome == Outcome::at_rest) for_each(features_, [&](auto one) { one.end_move(*this); });
    return is_refused_ || was_fatal_ ? Outcome::illegal : outcome;
  }

  /// Puts the last walker that moved on a cell, as if by a link from nowhere.
  Outcome arrive_on(Point cell) {
    is_refused_ = was_fatal_ = false;
    this->begin_move();
    return travel({cell, cell, Move::How::link}, Site{});
  }

  /// Whether the last move was illegal because it kills.
  [[nodiscard]] bool was_fatal() const { return was_fatal_; }

  /// Whether the `win` of a game's own rules holds, or there is none.
  [[nodiscard]] bool wins() const {
    return !this->level().program || evaluate(*this, program().win, {this->position(0)}) != 0;
  }

  [[nodiscard]] bool is_sought() const {
    return evaluate(*this, program().sought, {this->position(0)}) != 0;
  }

  /// The mechanics' share of the goal, such as a block on every target.
  [[nodiscard]] bool are_conditions_met() const {
    return all(features_, [&](auto one) { return one.is_goal_met(*this); });
  }

  /// The features that make a cell solid now.
  [[nodiscard]] Features obstructions(Point cell) const {
    const Site& site = this->site(cell);
    Features solid = 0;
    for_each(site.features, [&](auto one) {
      if (one.obstructs(*this, cell, site)) solid |= one.feature;
    });
    return solid;
  }

  /// A straight step between two passive cells is legal both ways, and changes nothing else.
  [[nodiscard]] bool is_passive(Point cell) const {
    const Site& site = this->site(cell);
    return !site.rock && all(site.features, [&](auto one) {
      return one.passive == Passive::always || one.is_passive(*this, cell, site);
    });
  }

  // The rest is for the mechanics.

  /// Makes a chosen step from `site`, and those that it forces.
  Outcome travel(Step step, const Site& site) {
    SiteHolder from(site);
    for (;;) {
      const Site& to = this->site(step.to);
      if (!allows(step, from, to)) return step.forced ? Outcome::at_rest : Outcome::illegal;
      if (is_fatal(to)) kill(to.features & features_that_kill);
      if (was_fatal_) return Outcome::illegal;
      const std::optional<Step> next = make_step(step, from, to);
      if (is_refused_) return Outcome::illegal;
      if (!next) return Outcome::at_rest;
      if (this->repeats(step, *next)) return Outcome::endless;
      step = *next;
      step.forced = true;
      from = to;
    }
  }

  [[nodiscard]] bool allows(const Step& step, const Site& from, const Site& to) const {
    plan.effects.clear();
    plan.then.reset();
    plan.refuser = 0;
    const auto unless = [&](bool is_allowed, Features refuser) {
      if (!is_allowed) plan.refuser = refuser;
      return is_allowed;
    };
    return !to.rock && all(from.features, [&](auto one) {
      return unless(one.allows_leaving(*this, step, from), one.feature);
    }) && all(to.features, [&](auto one) {
      return unless(one.allows_entering(*this, step, to), one.feature);
    });
  }

  static bool is_fatal(const Site& site) { return site.has(features_that_kill); }

  /// Makes one step that is allowed, and returns the step that it forces.
  std::optional<Step> make_step(const Step& step, const Site& from, const Site& to) {
    this->place(mover_, step.to);
    this->take_step(step);
    for_each(to.features, [&](auto one) { one.enter(*this, step, to); });
    for_each(from.features, [&](auto one) { one.leave(*this, step, from); });
    for (const auto& [effect, frame] : plan.effects) execute(*this, *effect, frame);
    std::optional<Step> next;
    for_each(to.features, [&](auto one) {
      if (!next) next = one.force(*this, step, to);
    });
    return next && next->to != next->from ? next : std::nullopt;
  }

  [[nodiscard]] int mover() const { return mover_; }
  [[nodiscard]] bool has_walker(Point cell) const {
    for (int walker = 0; walker < this->walkers(); ++walker) {
      if (this->position(walker) == cell) return true;
    }
    return false;
  }
  /// Sets a flag as `event` says.
  void announce_flag(Event event) {
    event.what = Event::What::set_flag;
    this->set_flag(event.flag, event.on);
    this->report(event);
  }

  [[nodiscard]] bool is_clear_corner(Point cell) const {
    const Site& site = this->site(cell);
    return !site.rock &&
           all(site.features, [&](auto one) { return one.is_clear_corner(*this, cell, site); });
  }
  [[nodiscard]] bool takes_block(Point cell) const {
    const Site& site = this->site(cell);
    const std::size_t before = plan.effects.size();
    const bool takes = !site.rock && !has_walker(cell) && all(site.features, [&](auto one) {
      return one.takes_block(*this, cell, site);
    });
    if (!takes) plan.effects.resize(before);
    return takes;
  }

  [[nodiscard]] bool slides_block(Point cell) const {
    const Site& site = this->site(cell);
    return site.has(slippery) && obstructions(cell) == 0;
  }
  void receive_block(Point cell) {
    const Site& site = this->site(cell);
    for_each(site.features, [&](auto one) { one.receive_block(*this, cell, site); });
  }

  // For a game's own rules.

  [[nodiscard]] const Program& program() const { return *this->level().program; }
  [[nodiscard]] bool is_refused() const { return is_refused_; }
  void refuse(const Code& code) {
    is_refused_ = true;
    plan.refuser = feature::turns;
    plan.last = &code;
  }
  void kill(Features killer) {
    was_fatal_ = true;
    plan.refuser = killer;
  }

  [[nodiscard]] bool is_solid(Point cell) const {
    const Site& site = this->site(cell);
    return site.rock ||
           !all(site.features, [&](auto one) { return !one.is_solid(*this, cell, site); });
  }

  [[nodiscard]] bool is_used(Point cell, const Site& site) const {
    const auto has = [&](Features features, Mark mark) {
      return site.has(features) && this->is_marked(mark, cell);
    };
    return this->is_emptied(cell) || has(feature::doors, Mark::opened) ||
           has(feature::walls, Mark::broken) ||
           has(feature_of(Role::crumble) | feature_of(Role::pit), Mark::used);
  }

  /// Assigns a kind that has a `max`.
  void set_count(Kind kind, std::int64_t count, Event event) {
    event.what = Event::What::set_count;
    event.kind = kind;
    event.count = static_cast<int>(std::min<std::int64_t>(count, *this->level().kinds[kind].max));
    if (event.count == this->held(kind)) return;
    this->add_held(kind, event.count - this->held(kind));
    this->report(event);
  }

  /// Puts a block in a cell or takes it away, as `event` says.
  void put_block(Event event) {
    const Site& site = this->site(event.at);
    const bool is_crumbled =
        site.has(feature_of(Role::crumble)) && this->is_marked(Mark::used, event.at);
    if (this->has_block(event.at) == event.on || (event.on && (site.rock || is_crumbled))) return;
    event.what = Event::What::set_block;
    this->set_block(event.at, event.on);
    this->report(event);
    mechanics::Plates::weigh(*this, event.at, site);
  }

  mutable StepPlan plan;

 private:
  /// One store returns its sites by value, and the other by reference.
  using SiteHolder =
      std::conditional_t<std::is_reference_v<decltype(std::declval<Store>().site(Point{}))>,
                         std::reference_wrapper<const Site>, Site>;

  static constexpr Features slippery =
      features_where(mechanics::All{}, [](auto one) { return one.slides_blocks; });

  /// Whether `test` holds for each mechanic among `features`, in order.
  static bool all(Features features, const auto& test) {
    return [&]<class... Each>(mechanics::List<Each...>) {
      return (((features & Each::feature) == 0 || test(Each{})) && ...);
    }(mechanics::All{});
  }
  static void for_each(Features features, const auto& act) {
    [&]<class... Each>(mechanics::List<Each...>) {
      (((features & Each::feature) != 0 ? act(Each{}) : void()), ...);
    }(mechanics::All{});
  }

  static bool is_neighbour(Point from, Point to, bool diagonally) {
    const std::int64_t across = std::abs(std::int64_t{to.x} - from.x);
    const std::int64_t down = std::abs(std::int64_t{to.y} - from.y);
    return across + down == 1 || (diagonally && across == 1 && down == 1);
  }

  Features features_ = this->level().features();
  int mover_ = 0;
  bool is_refused_ = false;
  bool was_fatal_ = false;
};

}  // namespace keyway::detail
