#pragma once

// The general engine. It lists whole states, and makes every move by `Rules`, so it is right for
// every level: it assumes neither that holding more helps nor that a step can be undone. Its bounds
// and reductions do know the mechanics. Each lists those that it understands, and is left out on a
// level with any other.
//
//     PositionGraph      a node for each cell: route (A*) and distances (Dijkstra)
//     ComponentGraph     a node for each flood of passive cells: reach, can_win and check
//
// The functions are as `Engine` describes them.

#include <optional>

#include "analysis/packed/site_table.hpp"
#include "keyway/check.hpp"
#include "keyway/route.hpp"

namespace keyway::detail::general {

/// Keeps the last level's sites, so that a short route costs only what it touches.
class SiteTableCache {
 public:
  explicit SiteTableCache(Budget& budget) : budget_(budget) {}
  const SiteTable& sites_for(const Task& task);

 private:
  Budget& budget_;
  std::optional<SiteTable> sites_;
  std::uint64_t work_ = 0;  ///< Of making it, which is charged again so that runs repeat.
};

/// When a search turns to puzzles. They cost more than a small search does.
enum class UsePuzzles : std::uint8_t { if_hard, at_once, no };

/// Runs `search(with_puzzles)` without them, and again with them if that takes long.
void search_with_puzzles_if_needed(UsePuzzles use, const SiteTable& sites, Budget& budget,
                                   const auto& search) {
  if (use == UsePuzzles::no || sites.block_range().empty()) return search(false);
  const std::uint64_t effort = 1'500'000 + std::uint64_t{16} * sites.cells();
  if (use == UsePuzzles::at_once || !budget.within(effort, [&] { search(false); })) search(true);
}

void find_route(const Task& task, const SiteTable& sites, Budget& budget, Route& route);
bool find_any_route(const Task& task, Budget& budget, Route& route);
void find_distances(const Task& task, Budget& budget, Distances& distances);
void find_reach(const Task& task, UsePuzzles use, Budget& budget, Reach& reach);
void find_win(const Task& task, Budget& budget, Winnable& winnable);
void find_softlock(const Task& task, UsePuzzles use, Budget& budget, Check& check);

}  // namespace keyway::detail::general
