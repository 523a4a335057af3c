#pragma once

#include <span>

#include "engines/landmarks/graph/legs.hpp"

namespace keyway::detail::routing {

/// Which facts every winning play has, and which of them must come before which.
class Precedence {
 public:
  Precedence(const Abstraction& abstraction, const LegGraph& graph);

  /// False proves that no play meets the goal.
  [[nodiscard]] bool goal_in_reach() const { return goal_in_reach_; }
  [[nodiscard]] bool is_necessary(Id fact) const { return has_bit(necessary_, fact); }
  /// Whether every play that has `later` had `earlier` first.
  [[nodiscard]] bool precedes(Id earlier, Id later) const {
    return depth_[earlier] < depth_[later] && has_bit(with_fact_[later], earlier);
  }
  /// Smaller for a fact that precedes another.
  [[nodiscard]] Id depth(Id fact) const { return depth_[fact]; }

 private:
  void propagate(const LegGraph& graph);
  void add_keys(const GraphLock& lock, std::span<Word> row) const;
  [[nodiscard]] bool has_keys_for_necessary_doors() const;

  const Abstraction& abstraction_;
  Budget& budget_;
  Id unreached_;  ///< A bit after those of the facts, which only an unreached row keeps.
  std::size_t width_;
  bool goal_in_reach_ = true;
  Vec<Word> necessary_;
  Vec<Id> depth_;
  Vec<std::int64_t> supply_;  ///< By kind: what is held and lies about.
  // The facts that every play has once it has a fact, or any key of a kind.
  Matrix<Word> with_fact_;
  Matrix<Word> with_kind_;
};

}  // namespace keyway::detail::routing
