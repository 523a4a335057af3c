#pragma once

#include <optional>

#include "base/lists.hpp"
#include "engines/general/components/block_guide.hpp"
#include "engines/general/components/component_graph.hpp"
#include "engines/general/components/relaxed_reach.hpp"
#include "graph/search.hpp"

namespace keyway::detail::general {

/// Decides a node by searching from it for one that is known to win. It remembers each edge and
/// each verdict, so that no node is expanded twice.
class WinSearch {
 public:
  WinSearch(ComponentGraph& graph, BlockGuide& guide);

  bool wins_from_a_start();
  bool wins(Id root) { return *wins_within(root, UINT64_MAX); }
  /// The nodes of a play to the goal, from one that wins.
  [[nodiscard]] Vec<Id> winning_path(Id root) const {
    Vec<Id> path = trace(root, budget_, [&](Id node) { return nodes_[node].toward_win; });
    std::ranges::reverse(path);
    return path;
  }
  /// Nothing if it takes more work than `effort`.
  std::optional<bool> wins_within(Id root, std::uint64_t effort);

  void for_each_successor(Id node, const auto& visit) {
    if (nodes_[node].first_edge == no_id) expand(node);
    budget_.spend(1 + nodes_[node].edges / 4);
    for (Id edge = 0; edge < nodes_[node].edges; ++edge) {
      visit(edges_[nodes_[node].first_edge + edge].to);
    }
  }

 private:
  enum class Verdict : std::uint8_t { undecided, wins, loses };
  struct Node {
    Verdict verdict = Verdict::undecided;
    Id search = 0;  ///< The last that met it.
    Id first_edge = no_id;
    Id edges = 0;
    Id last_edge_in = no_id;
    Id toward_win = no_id;  ///< A successor that was known to win before this node was.
  };
  struct Edge {
    Id from;
    Id to;
    Id earlier_edge_in;
  };

  void add_new_nodes();
  void expand(Id node);
  void spread_win(Id first, Id successor);
  /// With `closely`, it works out the blocks' ranges afresh, which costs some dozens of floods.
  bool is_dead_end(Id node, bool closely);

  ComponentGraph& graph_;
  BlockGuide& guide_;
  Budget& budget_;
  SegmentedVector<Node> nodes_;
  SegmentedVector<Edge> edges_;
  Id searches_ = 0;
  std::optional<RelaxedReach> relaxed_;
  std::uint64_t next_test_ = 0;  ///< The work at which it is worth looking for a dead end again.
};

}  // namespace keyway::detail::general
