#pragma once

// A proof that no play loses, which asks where a lost play would end and not how it got there.
//
// Let a lost play go on for as long as anything can change. It ends in a *trap*: a set of nodes
// that all lead to each other, with every item in it taken, no open node beyond it, too few keys
// for each lock on its border, and no win. The walker was either in the trap from the first, or
// came in by a one-way edge, and never left it.
//
//     @ k k → [ k D . D . ] D >       It may arrive with no key, and find 1 key for 2 doors.
//
// So the search puts nodes inside or outside the trap, by backtracking with constraint propagation.
// Each constraint holds for every real trap, so if no set meets them all, no play loses. The order
// of moves is ignored, which is the gain: twenty harmless doors are no longer a million cases. It
// is also why a set that meets them all is only a candidate, which `DeadEndSearch` must try to
// enter.

#include <cstddef>
#include <cstdint>
#include <span>

#include "engines/regions/bounds/min_closure.hpp"
#include "engines/regions/bounds/relaxed_reach.hpp"
#include "engines/regions/bounds/steiner_bound.hpp"

namespace keyway::detail::regions {

class TrapSearch {
 public:
  TrapSearch(const RegionGraph& graph, Budget& budget) : graph_(graph), budget_(budget) {}

  /// Whether there is a candidate for plays that go on from `play`. `entrances` must hold each
  /// one-way edge that they might be unable to come back from.
  bool find(const Play& play, std::span<const Edge> entrances);

  // The last candidate.
  /// The nodes that it must have. The first is where the walker is, or comes in.
  [[nodiscard]] const IdSet& inside() const { return inside_; }
  /// Those, and the walls and empty regions that it may have.
  [[nodiscard]] const IdSet& extent() const { return extent_.nodes(); }
  /// Where the walker may go before it comes in, if it is not inside.
  [[nodiscard]] const IdSet& approach() const { return approach_.nodes(); }

 private:
  /// A node that is put outside for now, and the sizes of the two sets before that.
  struct Decision {
    Node node;
    std::size_t inside;
    std::size_t outside;
  };

  bool search(Node from, Node first);
  [[nodiscard]] Node choose_node() const;
  bool propagate();
  void close_inside();
  bool flood_approach(Id avoided_group);
  bool flood_extent();
  [[nodiscard]] bool exceeds_kept_keys(Node node) const;
  void close_outside();
  void bound_by_cut(Kind kind);
  bool has_spare_keys(Kind kind);
  [[nodiscard]] std::int64_t price(Node node, Kind kind) const;
  void for_each_share(Node node, Kind kind, const auto& visit) const;
  void for_each_implied(Node node, Kind kind, const auto& visit) const;
  void link_shared_locks(Kind kind);
  bool must_meet_goal();

  const RegionGraph& graph_;
  Budget& budget_;
  const Play* play_ = nullptr;
  Node from_ = no_id;  ///< The last node before the trap; none if the walker is in it.
  IdSet inside_{graph_.size(), budget_};
  IdSet outside_{graph_.size(), budget_};
  Vec<Decision> decisions_{budget_};
  /// By node, when deciding it last failed.
  Vec<std::uint64_t> last_conflict_ = filled<std::uint64_t>(graph_.size(), 0, budget_);
  std::uint64_t conflicts_ = 0;

  // What follows from the two sets.
  Play taken_{graph_, budget_};  ///< `play_` with the items inside taken, and nothing more paid.
  IdSet border_{graph_.size(), budget_};  ///< The locks next to `inside_`, or now in it.
  Vec<std::int64_t> most_held_{budget_};  ///< By kind, at the end.
  RelaxedReach approach_{graph_, budget_};
  RelaxedReach extent_{graph_, budget_};

  IdSet flood_{graph_.size(), budget_};
  IdSet kinds_{graph_.kinds(), budget_};
  std::size_t closure_size_ = graph_.size() + graph_.groups.size() + graph_.locks.size();
  MinClosure closure_{closure_size_, budget_};
  IdSet shared_{closure_size_, budget_};
  IdSet implied_{closure_size_, budget_};
  Vec<Id> common_{budget_};
  Vec<std::pair<Id, Node>> shared_doors_{budget_};  ///< Each undecided node of a shared lock.
  SteinerBound steiner_{graph_, budget_};
};

}  // namespace keyway::detail::regions
