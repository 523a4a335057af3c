#pragma once

#include <optional>
#include <utility>

#include "analysis/packed/state_space.hpp"
#include "analysis/relaxed/relaxed_graph.hpp"
#include "analysis/relaxed/relaxed_pushes.hpp"

namespace keyway::detail::general {

/// What a state leaves possible if nothing is ever lost (the delete relaxation): keys are not
/// spent, a flag keeps every value that it has had, and a block stays on every cell that it has
/// been on, in nobody's way once it has moved. What is impossible even so, no play can do.
class RelaxedReach {
 public:
  /// Whether it understands all of the task's mechanics, and some of them give it work.
  static bool applies_to(const Task& task);

  explicit RelaxedReach(StateSpace& space);

  /// From the game's configuration, with these walkers, and any further blocks and filled pits.
  void run(std::span<const Point> walkers, std::span<const Point> blocks = {},
           std::span<const Point> filled_pits = {}, bool narrow_ranges = false);
  [[nodiscard]] bool may_enter(Cell cell) const { return walked_.has(cell); }
  [[nodiscard]] bool may_win() const;
  /// Whether every play from a start that wins has to enter this cell.
  bool is_unavoidable(Cell cell);

  // For `can_pay`.
  [[nodiscard]] bool holds(Amount amount) const { return held_[amount.kind] >= amount.count; }

 private:
  static Id value(Flag flag, bool on) { return static_cast<Id>(2 * flag + (on ? 1 : 0)); }

  void begin(std::span<const Point> walkers);
  void find_ranges(Point walker);
  void visit_walker(Cell cell);
  void visit_block(Cell cell);
  void set_flags(const Site& site, Role role);
  [[nodiscard]] bool has_plate(Cell cell, Flag flag) const;
  [[nodiscard]] bool gates_may_open(Cell gate, Cell from, Cell behind) const;
  [[nodiscard]] bool is_gone(const Item& item) const;
  // These return false if they must wait for something more.
  bool try_step(Cell from, Cell to);
  bool try_push(Cell from, Direction direction);
  bool try_lever(Cell lever);

  StateSpace& space_;
  const SiteTable& sites_;
  const Game& game_;
  RelaxedGraph graph_;
  Vec<std::uint8_t>
      pushes_;            ///< For each cell, a bit for each direction that a block may leave in.
  bool plates_act_afar_;  ///< A walker's weight can open a gate that is not beside it.
  Cell avoided_ = no_id;
  IdSet walked_;
  IdSet blocks_;
  IdSet first_blocks_;
  IdSet filled_;
  std::optional<IdSet> ranges_;  ///< Of the blocks from where they are now, if asked for.
  IdSet moved_;                  ///< The cells that a block has been pushed off.
  IdSet values_;
  IdSet taken_;
  Vec<std::int64_t> held_;
  Vec<std::pair<Cell, Cell>> waiting_steps_;
  Vec<std::pair<Cell, Direction>> waiting_pushes_;
  Vec<Cell> waiting_levers_;
};

}  // namespace keyway::detail::general
