#pragma once

// A move graph with its floor shrunk to regions. Reach and check do not count steps, so all that
// matters is what joins what:
//
//     @..*...        region --- A --- region
//     .a.A..>          (a)             (>)
//
// A *node* is a set of vertices from which the same things can be done: a region, a door, one wall.
// A *lock* is what entering a node costs, and the parts of a wide door share one. A *group* is what
// it gives, and the cells around a touch item share one. A *one-way edge* is one that the walker
// may be unable to undo. docs/check.md tells how the searches on this graph fit together.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "analysis/moves/move_graph.hpp"
#include "base/adjacency_lists.hpp"

namespace keyway::detail::regions {

using Node = Id;
using Edge = std::pair<Node, Node>;

struct NodeLock : GraphLock {
  bool shared = false;  ///< By several nodes.
};

struct Gain {
  Kind kind = break_kind;
  std::int64_t count = 0;
};

struct ItemGroup {
  bool required = false;  ///< By the goal.
  bool shared = false;    ///< By several nodes.
};

struct RegionOptions {
  /// Off, every wall is rock.
  bool walls = true;
  /// Give pick-ups and goals nodes of their own, so that a play can walk round them. Only a search
  /// for a losing play wants to.
  bool fine = false;
  /// Make one node of places that offer the same plays, although only one may be in reach.
  bool merges_alike = true;
};

struct RegionGraph {
  /// `move_graph` must outlive it.
  RegionGraph(const MoveGraph& move_graph, RegionOptions options);

  [[nodiscard]] Node size() const { return static_cast<Node>(lock_of.size()); }
  [[nodiscard]] Node node_at(Point at) const { return node_of[moves.cell(at)]; }
  [[nodiscard]] std::span<const Node> out(Node node) const { return edges_out[node]; }
  [[nodiscard]] std::span<const Node> in(Node node) const { return reversed()[node]; }
  [[nodiscard]] const AdjacencyLists<Node>& reversed() const {
    return symmetric ? edges_out : edges_in;
  }
  /// Whether a walker who takes this edge can always come back.
  [[nodiscard]] bool can_undo(Node from, Node to) const {
    return symmetric || scc_of[from] == scc_of[to] || std::ranges::binary_search(out(to), from);
  }
  [[nodiscard]] const NodeLock* lock(Node node) const {
    return lock_of[node] == no_id ? nullptr : &locks[lock_of[node]];
  }
  [[nodiscard]] bool is_wall(Node node) const { return lock_of[node] - first_wall < wall_count; }
  [[nodiscard]] bool is_goal(Node node) const { return goal_flags[node] != 0; }
  [[nodiscard]] std::size_t kinds() const { return moves.kinds().size(); }

  const MoveGraph& moves;
  Budget& memory = moves.budget();  ///< What the lists below are charged to.
  bool is_fine;

  /// By vertex; `no_id` where no play can stand.
  Vec<Node> node_of = filled(moves.size(), no_id, memory);
  Vec<Node> starts{memory};
  Vec<std::uint8_t> goal_flags{memory};  ///< All set if the play may end anywhere.
  Id first_wall = 0;                     ///< In `locks`.
  /// None if there are breaks for all or for none, or if a wall is several nodes: it is then a
  /// door.
  Id wall_count = 0;

  Vec<Id> lock_of{memory};
  Vec<NodeLock> locks{memory};  ///< Those of the move graph, and then the walls.
  bool has_spent_doors = false;
  /// By kind, the amount past which more is of no use.
  Vec<std::int64_t> enough = filled<std::int64_t>(kinds(), 0, memory);

  Vec<ItemGroup> groups{memory};
  AdjacencyLists<Id> groups_at{memory};  ///< By node.
  AdjacencyLists<Gain> gains{memory};    ///< By group.
  std::int64_t required = 0;             ///< How many groups the goal needs.

  AdjacencyLists<Node> edges_out{memory};  ///< Sorted.
  AdjacencyLists<Node> edges_in{memory};   ///< Unused if `symmetric`.
  bool symmetric = true;
  Vec<Id> scc_of{memory};  ///< Equal for nodes that lead to each other through no lock.
  Vec<Edge> one_way_edges{memory};

  /// By node, how often a search went back on a choice about it: what makes the level hard.
  mutable Vec<std::uint64_t> backtracks{memory};
};

/// Adds to `nodes` all that they lead to along `edges`, by steps that are `allowed(from, to)`.
template <class Allowed>
void flood_along(const AdjacencyLists<Node>& edges, IdSet& nodes, Budget& budget,
                 const Allowed& allowed) {
  flood(nodes, budget, [&](Node from) {
    budget.spend(edges[from].size());
    for (const Node to : edges[from]) {
      if (!nodes.has(to) && allowed(from, to)) nodes.insert(to);
    }
  });
}

}  // namespace keyway::detail::regions
