#pragma once

// Lower bounds on a tour that visits some targets and then ends at the goal.

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/ids.hpp"
#include "graph/search.hpp"

namespace keyway::detail::routing {

/// Its nodes are the targets, each after those that precede it, then the start and the goal.
struct Tour {
  /// Stands for an edge that no tour may have.
  static constexpr Length far = Length{1} << 40;

  Tour(Id targets, Budget& budget)
      : size(targets),
        apart(nodes(), nodes(), far, budget),
        ahead(apart),
        earlier(targets, words_for(targets), 0, budget) {}

  [[nodiscard]] Id start() const { return size; }
  [[nodiscard]] Id goal() const { return size + 1; }
  [[nodiscard]] Id nodes() const { return size + 2; }
  void join(Id a, Id b, Length length) { join(a, b, length, length); }
  void join(Id a, Id b, Length there, Length back) {
    ahead[a][b] = std::min(there, far);
    ahead[b][a] = std::min(back, far);
    apart[a][b] = apart[b][a] = std::min(ahead[a][b], ahead[b][a]);
    is_directed = is_directed || there != back;
    is_cut_short = is_cut_short || (there >= far && there < never) || (back >= far && back < never);
  }

  Id size;
  Matrix<Length> apart;  ///< The shorter direction between two nodes.
  bool is_directed = false;
  bool is_cut_short = false;  ///< Some way is longer than `far`.
  Matrix<Length> ahead;       ///< From one target to another.
  Matrix<Word> earlier;       ///< The targets that precede each.
};

/// A target that may come next, and a lower bound on the steps from there.
struct NextTarget {
  Id target;
  Length length;
};

/// Lays the targets on a tree that overstates no distance, and counts how often the tour must cross
/// each branch, given what precedes what. Exact on a tree without doors. O(candidates × targets).
class TreeBound {
 public:
  TreeBound(const Tour& tour, Budget& budget);

  /// Raises the bound of each candidate. `left` are the targets to visit, and every one of them
  /// that no other precedes has an candidate.
  void raise(std::span<const Id> left, std::span<NextTarget> candidates);

 private:
  void grow_tree();
  void count_crossings();
  /// The doubled length of the branch above `node`, times its crossings by a tour whose first and
  /// last targets are below it or not.
  [[nodiscard]] Length cost(Id node, int first_below, int last_below) const;

  const Tour& tour_;
  Budget& budget_;
  Id nodes_;  ///< The targets are the leaves, and a parent comes after its children.
  Vec<Id> parent_;
  Vec<Id> sibling_;
  Vec<Length> branch_;
  /// By target, then by the side that the tour starts on and the node: the crossings it takes to
  /// visit the target and all that it precedes.
  Matrix<std::int16_t> crossings_;
  Vec<std::int16_t> most_crossings_;
  Vec<Length> ending_below_;
  Vec<Length> both_below_;
  Vec<Length> ending_outside_;
};

/// A spanning tree of the targets, under penalties that pull it towards a path (Held and Karp).
/// Better than `TreeBound` in open ground. O(targets²).
class SpanningBound {
 public:
  /// Rounds of tuning the penalties, each a spanning tree.
  static constexpr int rounds = 120;

  SpanningBound(const Tour& tour, Budget& budget);

  /// As `TreeBound::raise`.
  void raise(std::span<const Id> left, std::span<NextTarget> candidates);

 private:
  /// The penalised cost of a spanning tree and a last leg. Also counts `degree_`.
  Length span(std::span<const Id> left);

  struct Candidate {
    Id target;
    Id nearest;
    Length cost;
  };

  const Tour& tour_;
  Budget& budget_;
  Vec<Length> penalty_;
  Vec<int> degree_;
  Vec<Candidate> outside_;
};

}  // namespace keyway::detail::routing
