#pragma once

// Routes and distance maps with costs, diagonals and jumps, where nothing picked up matters.
//
// A door that is `Access::unsure` is taken to be open. If the best route passes no
// such door, it is a best route indeed; otherwise the task is passed on.

#include <vector>

#include "base/lists.hpp"
#include "engines/weighted/cell_search.hpp"
#include "engines/weighted/label_search.hpp"
#include "keyway/play.hpp"
#include "keyway/route.hpp"

namespace keyway::detail {

class WeightedSearch {
 public:
  static constexpr Features supports = feature::basic | feature::locks | feature::opened_doors |
                                       feature::costs | feature::extra_costs | feature::diagonals |
                                       feature::jumps;

  explicit WeightedSearch(Budget& budget);

  /// Each returns false to pass the task on.
  bool route(const Task& task, Route& route);
  bool distances(const Task& task, Distances& distances);

 private:
  weighted::Problem problem_of(const Task& task);
  weighted::Ending search(const weighted::Problem& problem);
  bool count_steps(const Task& task, CellMap& steps);
  bool report_route(const Task& task, Route& route);
  [[nodiscard]] Move move_between(const LevelData& level, Point from, Point to) const;

  Budget& budget_;
  weighted::Passage passage_;
  weighted::LazyGrid grid_;
  weighted::CellSearch by_cells_;
  weighted::LabelSearch by_labels_;
  bool used_labels_ = false;
  Vec<Id> cells_;
  Vec<std::uint8_t> unreached_;  ///< For `count_steps`: 1 for floor that it has yet to reach.
  WorkList<std::uint64_t> front_;
  WorkList<std::uint64_t> next_front_;
};

}  // namespace keyway::detail
