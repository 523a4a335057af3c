#pragma once

// Routes on the bit planes, for tasks in which nothing that the walker picks up can matter.
//
// It is an algorithm portfolio: the kernel is chosen by what the search meets. It begins with waves
// from the start alone. If the map proves hard, the breaks are split between waves from both ends,
// and if those prove thin, a cell search starts from each end. All along, a small share of the time
// goes to a flood from the goal, which proves a query impossible far sooner. Choices rest on
// counts, never the clock, so a query always runs alike.

#include <optional>

#include "engines/waves/cell_search.hpp"
#include "engines/waves/goal_flood.hpp"
#include "engines/waves/two_way_search.hpp"
#include "engines/waves/wave_search.hpp"
#include "model/task.hpp"

namespace keyway::detail {

class BitRoute {
 public:
  /// Tests pin one kernel, so that small levels try each.
  enum class Kernel : std::uint8_t { best, waves, split_waves, cells };

  explicit BitRoute(Budget& budget, VectorTarget target = best_vector_target())
      : budget_(budget), target_(target), floor_(budget) {}

  /// One start, one goal, nothing to collect, two-way steps, and doors that stay as they are.
  static bool handles(const Task& task);

  /// Sets all of `route` but its events. Returns false, with only a lower bound set, if the budget
  /// of breaks binds so hard that `search_route` will be quicker.
  [[nodiscard]] bool run(const Task& task, Route& route, Kernel kernel = Kernel::best);

 private:
  // Each of these returns whether it has filled `route`.
  bool search(Route& route, Kernel kernel);
  bool flood(std::uint64_t visits, Route& route);
  bool flood_for_share(Effort so_far, Route& route);
  bool try_without_budget(Route& route);
  bool drive(Route& route, const auto& should_pause);
  bool conclude(Route& route);
  bool split_waves(Route& route, bool may_give_up);
  bool search_cells(Route& route);

  Budget& budget_;
  VectorTarget target_;
  PathQuery query_;
  Vec<Tile> floor_;  ///< Without the doors that stay shut, if there are any.
  std::optional<TwoWaySearch<WaveSearch>> waves_;
  std::optional<TwoWaySearch<CellSearch>> cells_;
  std::optional<GoalFlood> goal_flood_;
};

}  // namespace keyway::detail
