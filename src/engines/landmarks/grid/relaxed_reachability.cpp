#include "engines/landmarks/grid/relaxed_reachability.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/queues.hpp"

namespace keyway::detail::routing {

/// Fills all that is free before it opens the next door, so each cell is visited once.
class RelaxedReachability::Flood {
 public:
  Flood(const MoveGraph& moves, RelaxedReachability& relaxed)
      : moves_(moves),
        relaxed_(relaxed),
        budget_(moves.budget()),
        kinds_(moves.kinds().begin(), moves.kinds().end(), budget_),
        seen_(filled<std::uint8_t>(moves.size(), 0, budget_)),
        stack_(budget_),
        walls_(budget_),
        doors_(budget_),
        locked_(kinds_.size(), Waiting(budget_), budget_),
        shut_(moves.locks().size(), true, budget_) {
    for (const Vertex start : moves.starts()) meet(start);
    for (const Vertex start : moves.others()) meet(start);
    fill();
    std::size_t opened = 0;
    while (opened < doors_.size()) {
      const Vertex door = doors_[opened++];
      via_ = moves.lock_at(door);
      shut_[via_] = false;
      stack_.push_back(door);
      fill();
    }
  }

  [[nodiscard]] std::int64_t breaks() const { return kinds_[break_kind].held; }
  [[nodiscard]] const Vec<bool>& shut() const { return shut_; }

 private:
  using Waiting = MinQueue<std::pair<std::int64_t, Vertex>>;  // Doors, by the count that they need.

  void fill() {
    while (!stack_.empty()) {
      stack_.set_end(stack_.end() - 1);
      const Vertex at = *stack_.end();
      budget_.spend();
      if (moves_.has(at, MoveGraph::goal | MoveGraph::spot)) arrive(at);
      moves_.for_each_next(at, [&](Vertex next) KEYWAY_ALWAYS_INLINE {
        if (seen_[next] != 0) return;
        if (moves_.has(next, MoveGraph::spot | MoveGraph::wall)) return meet(next);
        seen_[next] = 1;
        stack_.push_back(next);
      });
    }
  }

  void meet(Vertex at) {
    seen_[at] = 1;
    if (const Id lock = moves_.lock_at(at); lock != no_id) {
      wait_at_door(at, lock);
    } else if (moves_.has(at, MoveGraph::wall) && breaks() == 0) {
      walls_.push_back(at);
    } else {
      stack_.push_back(at);
    }
  }

  void wait_at_door(Vertex at, Id lock) {
    note(relaxed_.lock_via_[lock]);
    const GraphLock& door = moves_.locks()[lock];
    locked_[door.kind].push({door.count, at});
    unlock(door.kind);
  }

  void arrive(Vertex at) {
    if (moves_.has(at, MoveGraph::goal)) note(relaxed_.goal_via_);

    for (const Id index : moves_.prizes_at(at)) {
      const Prize& prize = moves_.prizes()[index];
      if (!note(relaxed_.prize_via_[index]) || prize.kind == no_kind) continue;
      note(relaxed_.kind_via_[prize.kind]);
      kinds_[prize.kind].held += prize.count;
      unlock(prize.kind);
    }
  }

  void unlock(Kind kind) {
    if (kind == break_kind) {
      for (const Vertex wall : walls_) stack_.push_back(wall);
      walls_.clear();
    }
    for (Waiting& doors = locked_[kind]; !doors.empty() && doors.top().first <= kinds_[kind].held;
         doors.pop()) {
      budget_.spend();
      doors_.push_back(doors.top().second);
    }
  }

  /// Records the way to a thing, if it is new.
  bool note(Id& via) const {
    if (via != unreached) return false;
    via = via_;
    return true;
  }

  const MoveGraph& moves_;
  RelaxedReachability& relaxed_;
  Budget& budget_;
  Id via_ = no_id;
  Vec<Stock> kinds_;
  Vec<std::uint8_t> seen_;
  WorkList<Vertex> stack_;
  Vec<Vertex> walls_;  ///< Met before any break.
  Vec<Vertex> doors_;  ///< Paid for.
  Vec<Waiting> locked_;
  Vec<bool> shut_;
};

RelaxedReachability::RelaxedReachability(MoveGraph& moves)
    : moves_(moves),
      prize_via_(filled(moves.prizes().size(), unreached, moves.budget())),
      lock_via_(filled(moves.locks().size(), unreached, moves.budget())),
      kind_via_(filled(moves.kinds().size(), unreached, moves.budget())),
      walked_(moves.locks().size(), false, moves.budget()),
      tracked_(moves.kinds().size(), false, moves.budget()) {
  most_breaks_ = std::min(moves.task().breaks(), moves.wall_count());
  // With no things there is nothing to learn that the search itself would not learn as cheaply.
  goal_in_reach_ = true;
  if (moves.prizes().empty() && moves.spots().empty()) return;

  const Flood flood(moves, *this);
  for (const Vertex spot : moves.spots()) {
    if (moves.lock_at(spot) != no_id && flood.shut()[moves.lock_at(spot)]) moves.seal(spot);
  }
  most_breaks_ = std::min(flood.breaks(), moves.wall_count());
  goal_in_reach_ = moves.ends_anywhere() || goal_via_ != unreached;
  track_way(goal_via_);
  for (Id index = 0; index < moves.prizes().size(); ++index) {
    const Prize& prize = moves.prizes()[index];
    if (!prize.required) continue;
    if (!reached(index)) goal_in_reach_ = false;
    track_way(prize_via_[index]);
    if (prize.kind != no_kind) track(prize.kind);
  }
}

void RelaxedReachability::track(Kind kind) {
  if (tracked_[kind]) return;
  tracked_[kind] = true;
  track_way(kind_via_[kind]);
}

void RelaxedReachability::track_way(Id lock) {
  Vec<Id> ways(1, lock, moves_.budget());
  while (!ways.empty()) {
    moves_.budget().spend();
    const Id door = ways.back();
    ways.pop_back();
    if (door >= unreached || walked_[door]) continue;
    const Kind kind = moves_.locks()[door].kind;
    walked_[door] = true;
    if (!tracked_[kind]) ways.push_back(kind_via_[kind]);
    tracked_[kind] = true;
    ways.push_back(lock_via_[door]);
  }
}

}  // namespace keyway::detail::routing
