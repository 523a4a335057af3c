#pragma once

#include <bit>
#include <span>

#include "engines/landmarks/graph/fact_sets.hpp"

namespace keyway::detail::routing {

/// The plays that gain their facts in one order, as a graph with a copy of the move graph for each
/// phase between two gains. Walls and what they cost are left to the caller.
class Phases {
 public:
  /// `order` is the fact set of each phase.
  Phases(const Abstraction& abstraction, FactSets& fact_sets, std::span<const Id> order)
      : abstraction_(abstraction),
        moves_(abstraction.moves()),
        count_(count_of(order)),
        shift_(std::bit_width(count_ - 1)),
        entered_(order.size(), abstraction.landmarks().size(), no_id, moves_.budget()) {
    for (Id phase = 0; phase < count_; ++phase) {
      for (Id landmark = 0; landmark < abstraction.landmarks().size(); ++landmark) {
        const Id facts = fact_sets.after(order[phase], 0, landmark);
        if (facts == order[phase]) entered_[phase][landmark] = phase;
        if (phase + 1 < count_ && facts == order[phase + 1]) entered_[phase][landmark] = phase + 1;
      }
    }
  }

  [[nodiscard]] const MoveGraph& moves() const { return moves_; }
  [[nodiscard]] Id count() const { return count_; }
  /// Every node is below this.
  [[nodiscard]] Id size() const { return moves_.size() << shift_; }
  [[nodiscard]] Id node(Id phase, Vertex at) const { return at << shift_ | phase; }
  [[nodiscard]] Vertex cell(Id node) const { return node >> shift_; }
  [[nodiscard]] Id phase(Id node) const { return node & ((Id{1} << shift_) - 1); }
  [[nodiscard]] bool is_goal(Id node) const {
    return phase(node) + 1 == count_ &&
           (moves_.ends_anywhere() || moves_.has(cell(node), MoveGraph::goal));
  }

  template <class Visit>
  void for_each_start(const Visit& visit) const {
    for (const Vertex start : moves_.starts()) enter(0, start, visit);
  }
  template <class Visit>
  void for_each_next(Id from, const Visit& visit) const {
    moves_.for_each_next(cell(from), [&](Vertex at) { enter(phase(from), at, visit); });
  }
  template <class Visit>
  void for_each_previous(Id to, const Visit& visit) const {
    const Id landmark = abstraction_.landmark_at(cell(to));
    for (Id from = phase(to) - (landmark != no_id && phase(to) > 0 ? 1 : 0); from <= phase(to);
         ++from) {
      if (landmark != no_id && entered_[from][landmark] != phase(to)) continue;
      moves_.for_each_previous(cell(to), [&](Vertex at) { visit(node(from, at)); });
    }
  }

 private:
  template <class Visit>
  void enter(Id from, Vertex at, const Visit& visit) const {
    const Id landmark = abstraction_.landmark_at(at);
    const Id to = landmark == no_id ? from : entered_[from][landmark];
    if (to != no_id) visit(node(to, at));
  }

  const Abstraction& abstraction_;
  const MoveGraph& moves_;
  Id count_;
  Id shift_;
  Matrix<Id> entered_;  ///< By phase and landmark: the phase after entering it, or `no_id`.
};

}  // namespace keyway::detail::routing
