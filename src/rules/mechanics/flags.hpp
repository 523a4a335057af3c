#pragma once

// What sets a flag, and the gates that follow it.

#include <algorithm>

#include "rules/mechanic.hpp"
#include "rules/payment.hpp"

namespace keyway::detail::mechanics {

/// What a switch or a lever sets its flag to.
bool value_after(const auto& game, const Fixture& fixture) {
  if (fixture.action == FlagAction::toggle) return !game.flag(fixture.flag);
  return fixture.action == FlagAction::on;
}

/// Each entry sets the flag. Beginning on a switch does nothing.
struct Switches : Mechanic<Switches> {
  static constexpr Features feature = feature_of(Role::floor_switch);

  static void enter(auto& game, const Step& step, const Site& site) {
    for (const Fixture& fixture : site.fixtures) {
      if (fixture.role != Role::floor_switch) continue;
      game.announce_flag({.at = step.to, .flag = fixture.flag, .on = value_after(game, fixture)});
    }
  }
};

/// Sets its flag by choice, from its own cell or a neighbour, in a step that goes nowhere. Its lock
/// is paid at the first use.
struct Levers : Mechanic<Levers> {
  static constexpr Features feature = feature_of(Role::lever);
  static constexpr Passive passive = Passive::always;
  static constexpr std::optional how = Move::How::lever;

  static void offer(const auto& game, Point cell, const Site& /*site*/, const auto& add) {
    const auto offer_at = [&](Point at) {
      const Site& there = game.site(at);
      if (there.find(Role::lever) != nullptr) add(Move{.to = at, .how = Move::How::lever});
    };
    offer_at(cell);
    for (const Direction direction : directions) offer_at(neighbour(cell, direction));
  }

  static Outcome play(auto& game, const Move& move, const Site& /*site*/) {
    const Point from = game.position(move.walker);
    const Site& site = game.site(move.to);
    const Fixture* lever = site.find(Role::lever);
    if (lever == nullptr || manhattan(from, move.to) > 1) return Outcome::illegal;
    Event event{.at = move.to};
    if (!lever->lock.empty() && !game.is_marked(Mark::used, move.to)) {
      const std::optional<int> choice = choose_price(game, lever->lock);
      if (!choice) return Outcome::illegal;
      const Price price = lever->lock[*choice];
      pay(game, price);
      game.mark(Mark::used, move.to);
      event = {.at = move.to, .kind = price[0].kind, .count = price[0].count, .choice = *choice};
    }
    game.take_step({from, from, Move::How::lever});
    for (const Fixture& fixture : site.fixtures) {
      if (fixture.role != Role::lever) continue;
      event.flag = fixture.flag;
      event.on = value_after(game, fixture);
      game.announce_flag(event);
      event = {.at = move.to};
    }
    return Outcome::at_rest;
  }
};

/// The flag is on while a walker or a block is on any of its plates.
struct Plates : Mechanic<Plates> {
  static constexpr Features feature = feature_of(Role::plate);

  static void enter(auto& game, const Step& step, const Site& site) { weigh(game, step.to, site); }
  static void leave(auto& game, const Step& step, const Site& site) {
    weigh(game, step.from, site);
  }
  static void receive_block(auto& game, Point cell, const Site& site) { weigh(game, cell, site); }

  static void derive(auto& game) {
    for (Flag flag = 0; flag < std::ssize(game.level().plates); ++flag) {
      if (!game.level().plates[flag].empty()) game.set_flag(flag, is_pressed(game, flag));
    }
  }

  static void weigh(auto& game, Point cell, const Site& site) {
    for (const Fixture& fixture : site.fixtures) {
      if (fixture.role != Role::plate) continue;
      const bool on = is_pressed(game, fixture.flag);
      if (on != game.flag(fixture.flag)) {
        game.announce_flag({.at = cell, .flag = fixture.flag, .on = on});
      }
    }
  }

 private:
  static bool is_pressed(const auto& game, Flag flag) {
    return std::ranges::any_of(game.level().plates[flag], [&](Point plate) {
      return game.has_walker(plate) || game.has_block(plate);
    });
  }
};

/// Flags with a cycle take their next value after each move, and the walker may wait a move.
struct Clock : Mechanic<Clock> {
  static constexpr Features feature = feature::clock;
  static constexpr std::optional how = Move::How::wait;

  static void offer(const auto& /*game*/, Point cell, const Site& /*site*/, const auto& add) {
    add(Move{.to = cell, .how = Move::How::wait});
  }
  static Outcome play(auto& game, const Move& move, const Site& /*site*/) {
    if (move.to != game.position(move.walker)) return Outcome::illegal;
    game.take_step({move.to, move.to, Move::How::wait});
    return Outcome::at_rest;
  }

  static void derive(auto& game) {
    for_each_change(game, [&](Flag flag, bool on) { game.set_flag(flag, on); });
  }
  static void end_move(auto& game) {
    game.tick();
    for_each_change(game, [&](Flag flag, bool on) {
      game.announce_flag({.at = game.position(game.mover()), .flag = flag, .on = on});
    });
  }

 private:
  static void for_each_change(const auto& game, const auto& change) {
    for (Flag flag = 0; flag < std::ssize(game.level().flags); ++flag) {
      const std::vector<bool>& cycle = game.level().flags[flag].cycle;
      if (cycle.empty()) continue;
      const bool on = cycle[game.ticks() % cycle.size()];
      if (on != game.flag(flag)) change(flag, on);
    }
  }
};

/// Entered only while its flag is right, judged before the step. A shut gate can still be left.
struct Gates : Mechanic<Gates> {
  static constexpr Features feature = feature_of(Role::gate);
  static constexpr Passive passive = Passive::for_now;

  static bool is_passive(const auto& game, Point /*cell*/, const Site& site) {
    return std::ranges::all_of(site.fixtures, [&](const Fixture& fixture) {
      return fixture.role != Role::gate || game.flag(fixture.flag) == fixture.open;
    });
  }
  static bool allows_entering(const auto& game, const Step& step, const Site& site) {
    return is_passive(game, step.to, site);
  }
  static bool is_solid(const auto& game, Point cell, const Site& site) {
    return !is_passive(game, cell, site);
  }
  static bool takes_block(const auto& game, Point cell, const Site& site) {
    return is_passive(game, cell, site);
  }
  static bool is_clear_corner(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) {
    return false;
  }
};

}  // namespace keyway::detail::mechanics
