#pragma once

// Where most cells crumble and must be stepped on, a play is nearly a Hamiltonian path, and most
// states are lost long before they end. Two tests show it.
//
// - A cell that is entered once is a *cut* between what lies beyond it and the rest. A play that
//   goes in never comes out, so only one such branch can hold anything that the goal needs.
// - Each such cell needs a neighbour to come from and another to go to, and can serve two itself.
//   On a chessboard that is a matching for each colour. It sees dead ends, and parity.
//
//     @ : :       The three light cells need five steps between them and the dark ones,
//     * : :       which have four to give.

#include "analysis/packed/state_space.hpp"

namespace keyway::detail::general {

class CoverBound {
 public:
  /// Whether it understands the task's moves, and enough cells crumble to repay it.
  static bool applies_to(const Task& task);

  explicit CoverBound(const StateSpace& space);

  /// No play from the game's state meets the goal in fewer steps; `no_id` if none meets it.
  Id steps_left();

 private:
  enum Sort : std::uint8_t { shut, floor, once };

  [[nodiscard]] bool has_one_way_through();
  /// Lets each cell that is short of steps take more. Returns how many they then lack.
  Id match(std::span<const Cell> cells);
  bool augment(Cell cell);

  const StateSpace& space_;
  const SiteTable& sites_ = space_.sites;
  Budget& budget_ = space_.budget;
  Vec<Cell> open_{budget_};      ///< The cells that some play might enter.
  Vec<Cell> required_{budget_};  ///< Those with something to collect.
  Cell at_ = 0;

  // By cell.
  Vec<Sort> sorts_ = filled(sites_.cells(), shut, budget_);
  Vec<std::uint8_t> is_wanted_ = filled<std::uint8_t>(sites_.cells(), 0, budget_);
  Vec<Id> lacks_ = filled<Id>(sites_.cells(), 0, budget_);
  Vec<Id> spare_ = lacks_;  ///< The steps that it can still share with the cells being matched.
  /// The steps that it has taken, in each direction.
  Vec<std::array<std::uint8_t, 4>> taken_ =
      filled(sites_.cells(), std::array<std::uint8_t, 4>{}, budget_);
  IdSet tried_{sites_.cells(), budget_};
};

}  // namespace keyway::detail::general
