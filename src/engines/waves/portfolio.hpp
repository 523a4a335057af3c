#pragma once

// An algorithm portfolio: the kernel is chosen by what the search meets. It begins with waves. If
// they prove thin, the cell search gets a trial over the same ground, and the cheaper one goes on.
// All along, a small share of the time goes to a flood from the goal, which proves a query
// impossible far sooner than either. Choices rest on counts, never the clock, so a query always
// runs alike.

#include <cstdint>
#include <optional>

#include "engines/waves/cell_search.hpp"
#include "engines/waves/goal_flood.hpp"
#include "engines/waves/wave_search.hpp"
#include "keyway/route.hpp"

namespace keyway::detail {

class Portfolio {
 public:
  /// Tests pin one kernel, so that small levels try each.
  enum class Kernel : std::uint8_t { best, waves, cells };

  Portfolio(Budget& budget, VectorTarget target) : budget_(budget), target_(target) {}

  /// Sets all of `route` but its events. `lower_bound` stays true if a limit cuts it short.
  /// Returns false if it gave up because pricing the breaks will be quicker.
  bool run(const PathQuery& query, Route& route, Kernel kernel = Kernel::best);

 private:
  bool start_flood(const PathQuery& query);
  bool is_impassable(const PathQuery& query, Route& route);
  void start_waves(const PathQuery& query, WaveSearch::Revisits revisits);
  void start_cells(const PathQuery& query);
  bool try_without_budget(const PathQuery& query, Route& route);
  bool try_cells(const PathQuery& query, Route& route);

  /// Carries a search on until `should_pause(standing)`, or until it fills `route` and returns
  /// true.
  template <class Search, class Pause>
  bool drive(const PathQuery& query, Search& search, Route& route, Pause should_pause);

  Budget& budget_;
  VectorTarget target_;
  std::optional<WaveSearch> waves_;
  std::optional<CellSearch> cells_;
  std::optional<GoalFlood> goal_flood_;
};

}  // namespace keyway::detail
