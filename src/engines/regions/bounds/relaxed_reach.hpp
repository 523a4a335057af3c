#pragma once

// Relaxed reachability: a flood in which keys are never spent or left behind. Whatever a play can
// do, the flood does too, so what it does not reach is out of reach.
//
//     A $ A @ a       One spent key opens one door, but the flood passes both.
//
// It goes one wall deeper at a time, for as long as the breaks held and found allow. A walker who
// first comes to a node has broken at least as many walls as the flood has.

#include <algorithm>
#include <cstdint>

#include "engines/regions/graph/play.hpp"
#include "engines/regions/graph/waiting_doors.hpp"

namespace keyway::detail::regions {

class RelaxedReach {
 public:
  RelaxedReach(const RegionGraph& graph, Budget& budget) : graph_(graph), budget_(budget) {}

  /// Every node that the walker might reach from `from` by nodes that are `allowed`.
  template <class Allowed>
  const IdSet& possible(const Play& play, Node from, const Allowed& allowed) {
    return spread<true>(play, from, allowed);
  }
  const IdSet& possible(const Play& play) { return spread<true>(play, play.at(), anywhere); }
  /// The opposite bound: nodes that it surely reaches, by breaking walls and picking nothing up.
  const IdSet& sure(const Play& play) { return spread<false>(play, play.at(), anywhere); }

  /// What the last flood reached, and a play that has taken all that it found.
  [[nodiscard]] const IdSet& nodes() const { return nodes_; }
  [[nodiscard]] const Play& play() const { return play_; }
  [[nodiscard]] bool may_win() const {
    return std::ranges::any_of(nodes_, [&](Node node) { return play_.wins_at(node); });
  }

 private:
  static constexpr auto anywhere = [](Node) { return true; };

  template <bool Relaxed, class Allowed>
  const IdSet& spread(const Play& play, Node from, const Allowed& allowed) {
    budget_.spend(play.weight());
    play_ = play;
    nodes_.clear();
    met_.clear();
    waiting_.clear();
    walls_.clear();
    nodes_.insert(from);
    const auto release = [&](Kind kind) {
      waiting_.release(kind, play_, [&](Node door) { nodes_.insert(door); });
    };
    std::size_t next = 0;
    for (std::int64_t broken = 0;; ++broken) {
      for (; next < nodes_.size(); ++next) {
        if (Relaxed) play_.take(nodes_[next], release);
        budget_.spend(1 + graph_.out(nodes_[next]).size());
        for (const Node node : graph_.out(nodes_[next])) {
          if (!nodes_.has(node) && met_.insert(node) && allowed(node)) meet(node, Relaxed);
        }
      }
      if (walls_.empty() || broken >= play_.held(break_kind)) return nodes_;
      for (const Node wall : walls_) nodes_.insert(wall);
      walls_.clear();
    }
  }

  void meet(Node node, bool relaxed) {
    if (play_.is_open(node) || (relaxed && !graph_.is_wall(node) && play_.can_enter(node))) {
      nodes_.insert(node);
    } else if (graph_.is_wall(node)) {
      walls_.push_back(node);
    } else if (relaxed) {
      waiting_.add(graph_.lock(node)->kind, graph_.lock(node)->count, node);
    }
  }

  const RegionGraph& graph_;
  Budget& budget_;
  Play play_{graph_, budget_};
  IdSet nodes_{graph_.size(), budget_};
  IdSet met_{graph_.size(), budget_};
  WaitingDoors waiting_{graph_.kinds(), budget_};
  Vec<Node> walls_{budget_};  ///< The next layer.
};

}  // namespace keyway::detail::regions
