#pragma once

#include <map>
#include <span>
#include <utility>

#include "analysis/packed/state_layout.hpp"
#include "base/adjacency_lists.hpp"

namespace keyway::detail {

inline constexpr Kind no_kind = -1;

/// What entering a vertex takes: `count` of a kind. If that is spent, it is paid once, and all the
/// vertices with this lock are open from then on.
struct GraphLock {
  std::int64_t count = 1;
  Kind kind = break_kind;
  bool spent = true;
};

/// What entering a vertex gives, once.
struct Prize {
  Kind kind;  ///< `no_kind` for loot.
  int count;
  bool required;  ///< The goal says to collect it.
};

/// What a play knows of one kind.
struct Stock {
  std::int64_t held = 0;    ///< At the start.
  std::int64_t supply = 0;  ///< What the prizes add up to.
  bool spent = false;
};

/// The part of a task's state that is only ever gained or paid, as locks and prizes. Besides the
/// level's kinds it has a kept kind for each flag that is only ever set, and for each door or wall
/// that some move needs to be open already.
///
/// A prize is given by *sources*: a cell that is entered, or a lever that is pulled.
class Inventory : public CellIndex {
 public:
  /// `promoted` is what goes to the mode, besides what can never be inventory.
  Inventory(const Task& task, Listed promoted, Budget& budget);
  /// Nothing promoted.
  static Listed nothing(const Task& task);

  /// The lock of a door or a gate, or `no_id`. A door's lock is its id.
  [[nodiscard]] Id lock_at(Cell at) const { return lock_at_[at].empty() ? no_id : lock_at_[at][0]; }
  [[nodiscard]] std::span<const Id> prizes_from(Id source) const { return prizes_from_[source]; }
  [[nodiscard]] Id lever(Cell at) const { return cells() + at; }
  [[nodiscard]] Kind kind_of(Flag flag) const { return first_flag_kind_ + flag; }

  /// A lock that takes nothing away.
  Id kept_lock(Amount amount);
  /// One that is open once the door or wall in a cell is. Call `index_prizes` after the last.
  Id opened_lock(Point at);
  void index_prizes();

  Listed listed;
  Vec<Stock> kinds;
  Vec<GraphLock> locks;
  Vec<Prize> prizes;
  bool tests_a_wall = false;  ///< Some move needs one to be broken already.
  Vec<Cell> labelled;         ///< The cells with a lock or a prize, perhaps with repeats.

 private:
  void list_what_is_not_inventory();
  void add_locks();
  void add_prizes();
  void add_prize(Prize prize);
  void give_at(Id source);

  const Task& task_;
  Budget& budget_;
  Kind first_flag_kind_;
  SparseLists<Id> lock_at_{budget_};
  AdjacencyLists<Id>::Pairs sources_{budget_};  ///< Each with a prize.
  SparseLists<Id> prizes_from_{budget_};
  std::map<Amount, Id> kept_locks_;
  std::map<Point, Id> opened_locks_;
};

}  // namespace keyway::detail
