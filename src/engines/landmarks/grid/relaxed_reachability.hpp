#pragma once

#include <cstdint>

#include "analysis/moves/move_graph.hpp"

namespace keyway::detail::routing {

/// Relaxed reachability: one flood for a walker who never spends and never gets stuck. No real play
/// gets further, so what the flood misses is out of reach.
class RelaxedReachability {
 public:
  /// Also seals the doors that no play opens.
  explicit RelaxedReachability(MoveGraph& moves);

  /// False proves that no play meets the goal.
  [[nodiscard]] bool goal_in_reach() const { return goal_in_reach_; }
  [[nodiscard]] bool reached(Id prize) const { return prize_via_[prize] != unreached; }
  /// The breaks held and in reach, or the number of walls if that is less.
  [[nodiscard]] std::int64_t most_breaks() const { return most_breaks_; }

  /// Whether searches heed the doors of `kind`; for `break_kind`, when its items are picked up.
  /// At first they heed the kinds to collect, and those on the flood's way to the goal.
  [[nodiscard]] bool tracked(Kind kind) const { return tracked_[kind]; }
  /// Adds `kind`, and the kinds on the flood's way to its first key.
  void track(Kind kind);

 private:
  class Flood;
  static constexpr Id unreached = no_id - 1;

  void track_way(Id lock);

  const MoveGraph& moves_;
  bool goal_in_reach_ = false;
  std::int64_t most_breaks_ = 0;
  // The last lock on the flood's way to each thing, or `no_id`.
  Id goal_via_ = unreached;
  Vec<Id> prize_via_;
  Vec<Id> lock_via_;
  Vec<Id> kind_via_;
  Vec<bool> walked_;  ///< Locks whose whole way is tracked.
  Vec<bool> tracked_;
};

}  // namespace keyway::detail::routing
