#pragma once

#include <array>
#include <cstdint>
#include <set>

#include "analysis/step_table.hpp"
#include "base/adjacency_lists.hpp"
#include "model/task.hpp"

namespace keyway::detail {

/// Every step that any play might make: doors and gates stand open, jumps are free, and nothing is
/// forced. So its distances never overstate, and what it cannot reach no play can.
class RelaxedGraph : public StepTable {
 public:
  /// The mechanics whose every step is one of these.
  static constexpr Features understood =
      feature::basic | feature::uneven | feature::locks | feature::forced_links | feature::jumps |
      feature::clock | feature::several_walkers | feature::opened_doors | feature_of(Role::ice) |
      feature_of(Role::conveyor) | feature_of(Role::hazard) | feature_of(Role::floor_switch) |
      feature_of(Role::lever) | feature_of(Role::plate) | feature_of(Role::gate) |
      feature_of(Role::block) | feature_of(Role::pit) | feature_of(Role::target) |
      feature_of(Role::crumble);

  /// Unless `breakable`, walls are rock.
  RelaxedGraph(const LevelData& level, bool breakable, Budget& budget);

  [[nodiscard]] bool is_open(Cell at) const { return has(at, open); }
  [[nodiscard]] bool is_wall(Cell at) const { return has(at, wall); }
  [[nodiscard]] bool is_door(Cell at) const { return has(at, door); }

  /// Whether a diagonal step has enough clear corners only once a wall is broken. A way through
  /// that wall is then as good, unless the wall is one-way.
  [[nodiscard]] bool cuts_wall(Cell from, Cell to) const;

  /// Calls `visit(cell, is_diagonal)` for each step out of a cell, or into it.
  void for_each_successor(Cell from, const auto& visit) const {
    for_each_step(from, [&](Cell to) { visit(to, false); });
    for_each_link(links_, from, visit);
    for_each_extra(from, 1, visit);
  }
  void for_each_predecessor(Cell to, const auto& visit) const {
    for_each_step_into(to, [&](Cell from) { visit(from, false); });
    for_each_link(links_back_, to, visit);
    for_each_extra(to, -1, visit);
  }

 private:
  static constexpr unsigned open = 32;
  static constexpr unsigned door = 64;
  static constexpr unsigned linked = 128;

  void for_each_link(const SparseLists<Cell>& links, Cell at, const auto& visit) const {
    if (!has(at, linked)) return;
    for (const Cell other : links[at]) visit(other, false);
  }
  void for_each_extra(Cell at, int sign, const auto& visit) const {
    if ((level_.diagonals == Diagonals::never && jumps_.empty()) || !is_open(at)) return;
    const Point here = point(at);
    for (const Point by : std::array<Point, 4>{{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}}) {
      const Point there{here.x + by.x, here.y + by.y};
      if (joins_diagonally(here, there)) visit(cell(there), true);
    }
    for (const Point by : jumps_) {
      const Point there{here.x + sign * by.x, here.y + sign * by.y};
      if (level_.bounds().contains(there) && is_open(cell(there))) visit(cell(there), false);
    }
  }
  [[nodiscard]] bool joins_diagonally(Point a, Point b) const;

  const LevelData& level_;
  std::set<Point> jumps_;  ///< With a game's own moves.
  SparseLists<Cell> links_;
  SparseLists<Cell> links_back_;
};

/// Floods the cells that are `allowed` in rounds, and returns each cell's. A round uses the doors
/// that the items of earlier rounds pay for, ignoring spending, and no more walls on a way than the
/// breaks held and found so far.
Vec<std::int32_t> flood_in_rounds(const Task& task, const RelaxedGraph& graph,
                                  std::span<const std::uint8_t> allowed, Budget& budget);

}  // namespace keyway::detail
