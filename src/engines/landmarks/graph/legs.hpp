#pragma once

#include <cstddef>
#include <span>
#include <tuple>

#include "engines/landmarks/graph/abstraction.hpp"
#include "engines/landmarks/graph/quotas.hpp"

namespace keyway::detail::routing {

// A graph has one node for all the starts and one for all the goals, ahead of its others.
inline constexpr Id start_node = 0;
inline constexpr Id goal_node = 1;
inline constexpr Id first_place = 2;

/// A walk from one node to another that enters no landmark before its end.
struct Leg {
  Id to;
  Id landmark;  ///< The one that it enters, or `no_id`.
  Length length;
  Id usage;  ///< The walls that it breaks.
};

/// The legs between an abstraction's landmarks, whose nodes are in the same order from
/// `first_place`.
struct LegGraph {
  explicit LegGraph(Budget& budget)
      : legs(budget), first_leg(1, 0, budget), cells(budget), first_cell(budget) {}

  /// How many nodes have their legs so far.
  [[nodiscard]] Id nodes() const { return count_of(first_leg) - 1; }
  [[nodiscard]] std::span<const Leg> from(Id node) const {
    return {legs.data() + first_leg[node], legs.data() + first_leg[node + 1]};
  }
  /// Adds a leg's cells to the path that has led to `node`.
  void follow(Id node, Id ordinal, Path& path) const {
    const std::size_t leg = first_leg[node] + ordinal;
    const std::size_t end = leg + 1 < legs.size() ? first_cell[leg + 1] : cells.size();
    const std::size_t first = std::min(first_cell[leg] + (path.empty() ? 0 : 1), end);
    path.insert(path.end(), cells.data() + first, cells.data() + end);
  }

  Vec<Leg> legs;
  Vec<std::size_t> first_leg;
  Vec<Vertex> cells;
  Vec<std::size_t> first_cell;
};

/// Finds legs by a search from each node. Its memory serves one graph after another.
class LegFinder {
 public:
  explicit LegFinder(const Abstraction& abstraction);

  /// Sets the walls that legs may break from now on. `wall_counts` must outlive their use.
  void use(WallCounts& wall_counts);

  [[nodiscard]] Id node_count() const { return first_place + count_of(abstraction_.landmarks()); }
  /// Adds the legs of the graph's next node.
  void extend(LegGraph& graph);

 private:
  struct Label {
    Vertex at;
    Id parent;
    Id older;  ///< The label before this one at the same cell, numbered as in `newest_`.
    Id usage;
    bool redundant;  ///< As good a way leads through a landmark, so no leg need come this way.
  };

  void paint(Id quota, Id value);
  void begin(Id node);
  template <bool Breaking, bool Unit>
  void explore(Id node, LegGraph& graph);
  bool arrive(Id node, Id index, LegGraph& graph);
  void add_leg(Id to, Id index, LegGraph& graph);
  void make_room(std::size_t labels);
  bool is_needless(Id newest, Id parent, Id usage, bool redundant);

  const Abstraction& abstraction_;
  const MoveGraph& moves_;
  Budget& budget_;
  WallCounts* wall_counts_ = nullptr;
  bool walls_are_free_ = false;
  Vec<Quota> quotas_;
  Vec<Id> quota_at_;
  Vec<Label> labels_;  ///< The first `label_count_` are in use.
  Id label_count_ = 0;
  Vec<Id> newest_;  ///< By cell: `base_` plus its last label, or less if it has none yet.
  Id base_ = 1;
  Id next_layer_ = 0;  ///< The first label of the layer being made.
  Length length_ = 0;  ///< Of the layer in hand.
  /// Unless lengths are all 1, the edges that are yet to be followed, and how many are not
  /// redundant.
  MinQueue<std::tuple<Length, Id, Vertex>> later_{budget_};
  std::size_t needed_later_ = 0;
  Vec<Id> found_by_;  ///< By node: the `base_` of the last search that came to it.
  Id unfound_ = 0;
};

}  // namespace keyway::detail::routing
