#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engines/subgoals/corner_map.hpp"
#include "engines/subgoals/sectors.hpp"
#include "model/cost.hpp"
#include "model/level_data.hpp"

namespace keyway::detail::subgoals {

/// An edge of the graph, or the way from a query's start or goal into it.
struct Edge {
  Id to;
  std::uint16_t straight;
  std::uint16_t diagonal;
  std::uint16_t sector;  ///< As one bit.
  std::uint16_t onward;  ///< The sectors in which a shortest path may go on from `to`.
};

/// The simple subgoal graph of Uras, Koenig and Hernández (2013), but lazy: a subgoal's edges are
/// found when a search first asks for them. Every edge has its reverse.
class SubgoalGraph {
 public:
  /// An `Edge` can count this many steps.
  static constexpr int longest_side = UINT16_MAX;

  explicit SubgoalGraph(Budget& budget)
      : map_(budget), nodes_(budget), sectors_(budget), edges_(budget), chosen_(budget) {}

  /// Finds the subgoals, in O(cells / 64). `list_nodes` must follow before any search.
  void scan(const LevelData& level);
  void list_nodes();

  [[nodiscard]] const CornerMap& map() const { return map_; }
  [[nodiscard]] StepWeights weights() const { return weights_; }
  [[nodiscard]] Id size() const { return map_.subgoal_count(); }
  [[nodiscard]] Point cell(Id node) const { return nodes_[node].at; }
  [[nodiscard]] std::uint64_t weight(const Edge& edge) const {
    return weights_.weigh({edge.straight, edge.diagonal});
  }

  /// A subgoal's edges in these sectors that pass a test. Valid until the next call.
  template <class Test>
  std::span<const Edge> edges(Id id, unsigned sectors, const Test& test) {
    Node& node = nodes_[id];
    if (node.end == no_id) find_edges(id);
    // Copying each costs less than a branch that cannot be predicted.
    Edge* next = chosen_.data();
    for (const Edge& edge : std::span(edges_).subspan(node.begin, node.end - node.begin)) {
      *next = edge;
      next += unsigned{(edge.sector & sectors) != 0} & unsigned{test(edge)};
    }
    return {chosen_.data(), next};
  }

  /// False if it is known that no shortest path goes on from the end of `edge`.
  [[nodiscard]] bool may_go_on(const Edge& edge) const {
    return (edge.onward & sectors_[edge.to]) != 0;
  }

  /// The edges by which a floor cell joins the graph.
  void connect(Point at, Vec<Edge>& edges);

 private:
  struct Node {
    Point at;
    Id begin;
    Id end;  ///< `no_id` until its edges are found.
  };

  void find_edges(Id id);
  void add_edges(Point from, Vec<Edge>& edges);

  CornerMap map_;
  StepWeights weights_{};
  Vec<Node> nodes_;
  Vec<std::uint16_t> sectors_;  ///< Of each node's edges, or all until they are found.
  Vec<Edge> edges_;
  Vec<Edge> chosen_;
};

}  // namespace keyway::detail::subgoals
