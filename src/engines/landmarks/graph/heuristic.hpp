#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/queues.hpp"
#include "engines/landmarks/graph/fact_sets.hpp"
#include "engines/landmarks/graph/precedence.hpp"
#include "engines/landmarks/tour/tour_bounds.hpp"

namespace keyway::detail::routing {

/// Lower bounds on the steps left in a landmark graph. The targets are facts that every winning
/// play has; a bound is the way to the next one, with all doors open, and a tour of the rest.
class Heuristic {
 public:
  /// `precedence` must have the goal in reach. For one of several walkers, `start` is its own node,
  /// and what lies at the nodes in `others` is left to them.
  Heuristic(const Abstraction& abstraction, const LegGraph& graph, const Precedence& precedence,
            const FactSets& fact_sets, Id start = start_node, const IdSet* others = nullptr);
  Heuristic(const Heuristic&) = delete;
  Heuristic& operator=(const Heuristic&) = delete;

  /// Or `never`.
  Length at(Id node, Id fact_set);

  /// Nothing if there are too few targets to be worth a tour's search, or there is no tour.
  [[nodiscard]] const Tour* tour() const {
    return tree_ && targets_.size() >= 4 ? &*tour_ : nullptr;
  }
  /// By node of the graph: the steps to a node of the tour.
  [[nodiscard]] std::span<const Length> lengths_to(Id target) const {
    return target == tour_->goal() ? to_goal_ : to_target_[target];
  }
  /// Adds the Held-Karp bound, which takes longer to prepare, if it promises to help. Says if it
  /// did.
  bool strengthen();

 private:
  struct Arc {
    Id from;
    Length length;
  };
  struct Range {
    Id first = no_id;
    Id size = 0;
  };

  void choose_targets(const Precedence& precedence, const IdSet* others);
  void measure_tour(const Precedence& precedence, Id start);
  void measure_detours();
  /// Lowers each node's steps to those of its best way to another, plus the other's.
  void dijkstra(std::span<Length> length);
  std::span<const NextTarget> candidates(Id fact_set);
  Range find_candidates(Id fact_set);

  const Abstraction& abstraction_;
  const FactSets& fact_sets_;
  Budget& budget_;
  Id nodes_;
  AdjacencyLists<Arc> arcs_into_;
  ShortestPaths ways_;
  Vec<Length> to_goal_;
  Vec<Id> targets_;            ///< Facts.
  Matrix<Length> to_target_;   ///< By target and node.
  Matrix<Word> out_of_reach_;  ///< The targets to which there is no way from each.
  Vec<Id> detours_;            ///< Necessary facts that are disjunctive.
  Matrix<Length> by_detour_;   ///< By detour and node: the steps to the goal by way of it.
  bool unsolvable_ = false;
  std::optional<Tour> tour_;
  std::optional<TreeBound> tree_;
  std::optional<SpanningBound> spanning_;
  Vec<Range> range_of_fact_set_;
  Vec<NextTarget> candidates_;
  Vec<Id> left_;
  Vec<Word> left_bits_;
};

}  // namespace keyway::detail::routing
