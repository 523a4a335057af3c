#pragma once

#include <cstdint>
#include <span>

#include "base/ids.hpp"
#include "engines/landmarks/grid/relaxed_reachability.hpp"

namespace keyway::detail::routing {

/// One bit of a play's state: a prize taken, or a door of a spent kind opened.
struct Fact {
  Kind kind;  ///< `no_kind` for loot.
  int count;  ///< What it adds to the walker's holding: negative for a door.
  bool required = false;
  bool disjunctive = false;  ///< It stands for several keys, any one of which is as good as all.
};

/// A vertex where a play's state is tested or may change.
struct Landmark {
  Vertex vertex;
  Id lock;    ///< Or `no_id`.
  Id opened;  ///< The fact that says the lock is paid for; `no_id` unless its kind is spent.
};

/// What is left of a move graph when only some kinds are tracked. The doors of other kinds stand
/// open, so every real play is a play of the abstraction.
class Abstraction {
 public:
  Abstraction(const MoveGraph& moves, const RelaxedReachability& relaxed);

  [[nodiscard]] const MoveGraph& moves() const { return moves_; }
  /// Whether a break must be picked up before it is used. If not, all are held from the start.
  [[nodiscard]] bool tracks_breaks() const { return tracks_breaks_; }

  [[nodiscard]] std::span<const Fact> facts() const { return facts_; }
  [[nodiscard]] std::span<const Id> facts_of(Kind kind) const { return facts_of_[kind]; }
  [[nodiscard]] std::span<const Landmark> landmarks() const { return landmarks_; }
  /// The facts that entering a landmark sets.
  [[nodiscard]] std::span<const Id> facts_at(Id landmark) const { return facts_at_[landmark]; }
  [[nodiscard]] std::span<const Id> landmarks_of(Id fact) const { return landmarks_of_[fact]; }
  /// Or `no_id`.
  [[nodiscard]] Id landmark_at(Vertex at) const {
    return moves_.has(at, MoveGraph::spot) && !landmark_at_[at].empty() ? landmark_at_[at][0]
                                                                        : no_id;
  }
  /// With several walkers, the landmark that each begins on.
  [[nodiscard]] std::span<const Id> walkers() const { return walkers_; }

 private:
  Vec<Id> choose_prize_facts(const RelaxedReachability& relaxed);

  const MoveGraph& moves_;
  bool tracks_breaks_;
  Vec<Fact> facts_;
  Vec<Landmark> landmarks_;
  SparseLists<Id> landmark_at_{moves_.budget()};
  Vec<Id> walkers_{moves_.budget()};
  AdjacencyLists<Id> facts_of_;
  AdjacencyLists<Id> facts_at_;
  AdjacencyLists<Id> landmarks_of_;
};

}  // namespace keyway::detail::routing
