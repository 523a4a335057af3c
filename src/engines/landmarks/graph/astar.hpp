#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/queues.hpp"
#include "engines/landmarks/graph/fact_sets.hpp"
#include "engines/landmarks/graph/legs.hpp"

namespace keyway::detail::routing {

/// A graph for `AStar` to walk: its nodes are landmarks, or cells.
class SearchGraph {
 public:
  SearchGraph() = default;
  SearchGraph(const SearchGraph&) = delete;
  SearchGraph& operator=(const SearchGraph&) = delete;
  virtual ~SearchGraph() = default;

  /// Valid until the next call.
  virtual std::span<const Leg> legs_from(Id node, Id fact_set) = 0;
  /// A lower bound on the steps left, or `never`. It may rise as the search goes on.
  virtual Length estimate(Id node, Id fact_set) = 0;
  /// Adds the cells of a leg to the path that has led to `node`.
  virtual void follow(Id node, Id fact_set, Id ordinal, Path& path) = 0;
};

/// A* over pairs of a node and a fact set, in slices, so that searches can take turns.
class AStar {
 public:
  /// The weight of the estimate, in tenths. Weighted A* still finds a route if there is one.
  enum class Aim : std::uint8_t { shortest = 10, short_one = 11, any = 30 };

  AStar(SearchGraph& graph, FactSets& fact_sets, Aim aim, Budget& budget);

  /// Forgets all but the bound, for when estimates have risen so far that the ranks mislead.
  void restart();

  /// Does about `work` more. True once it has a route, or has shown that none is shorter than
  /// `to_beat`; only `Aim::shortest` can show that, unless `to_beat` is `never`.
  bool advance(std::uint64_t work, Length to_beat);

  /// With `Aim::shortest`, no route is shorter.
  [[nodiscard]] Length bound() const { return bound_; }
  [[nodiscard]] std::optional<Path> path() const;

 private:
  struct Label {
    Length length;
    Id parent;
    Id ordinal;  ///< Of the leg from the parent.
    Id older;    ///< The label expanded before this one at the same node.
    bool expanded;
  };
  struct Entry {
    Length rank;
    Length length;
    Id label;
    /// Of equal ranks, the one furthest along comes first.
    bool operator<(const Entry& other) const {
      if (rank != other.rank) return rank < other.rank;
      return length != other.length ? length > other.length : label > other.label;
    }
  };

  [[nodiscard]] Id node_of(Id label) const { return static_cast<Id>(states_[label][0]); }
  [[nodiscard]] Id fact_set_of(Id label) const { return static_cast<Id>(states_[label][0] >> 32); }
  [[nodiscard]] Length rank(Length length, Length estimate) const;
  [[nodiscard]] bool is_dominated(Id label) const;
  void expand(const Entry& entry, Length to_beat);
  void reach(Id node, Id fact_set, const Label& label, Length rank);

  SearchGraph& graph_;
  FactSets& fact_sets_;
  Aim aim_;
  Budget& budget_;
  Length bound_ = 0;
  Id winner_ = no_id;
  StateStore states_;
  Vec<Label> labels_;
  Vec<Id> last_expanded_;  ///< By node.
  MinQueue<Entry> open_;
};

}  // namespace keyway::detail::routing
