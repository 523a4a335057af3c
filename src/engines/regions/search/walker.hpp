#pragma once

#include <cstddef>
#include <cstdint>

#include "engines/regions/search/dead_end_search.hpp"

namespace keyway::detail::regions {

/// A play vertex by vertex.
struct Walk {
  explicit Walk(Budget& budget) : path(budget), risks(budget), stops(budget) {}

  Path path;
  Vec<std::size_t> risks;  ///< The steps that pay or take a one-way edge. No other can lose.
  Vec<std::size_t> stops;  ///< The steps that arrive where the walker was heading.
};

/// Walks plans, each leg by a shortest way. A walk fails rather than meet the goal.
class Walker {
 public:
  Walker(const RegionGraph& graph, Budget& budget) : graph_(graph), budget_(budget) {}

  /// Fetches the nearest key whenever one is needed. If `avoid_items`, it walks round other
  /// pick-ups where it can, which a `DeadEndSearch`'s plan relies on. Fails past `most_steps`.
  bool follow(const Plan& plan, bool avoid_items, std::size_t most_steps = SIZE_MAX);

  /// Breaks the nearest wall that is not in `spared`, again and again. Returns whether that used up
  /// every break.
  bool waste_breaks(const IdSet& spared);

  /// Walks a play that meets the goal, if there is one: always to where `wins` says it still can.
  bool win(WinSearch& wins);

  /// What the last walk did.
  [[nodiscard]] const Walk& walk() const { return walk_; }
  [[nodiscard]] const Play& play() const { return play_; }

 private:
  void begin(Node start, std::size_t most_steps);
  bool go_to(Node target, bool avoid_items);
  bool fetch_key();
  template <class Passes, class Ends>
  bool walk_to_nearest(const Passes& passes, const Ends& ends);
  bool take_steps(Vertex last);

  const RegionGraph& graph_;
  Budget& budget_;
  Play play_{graph_, budget_};
  Walk walk_{budget_};
  std::size_t most_steps_ = 0;
  bool failed_ = false;
  ShortestPaths ways_{graph_.moves.size(), budget_};
  IdSet wanted_kinds_{graph_.kinds(), budget_};
};

}  // namespace keyway::detail::regions
