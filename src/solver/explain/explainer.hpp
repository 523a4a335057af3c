#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/relaxed/relaxed_graph.hpp"
#include "analysis/sought.hpp"
#include "solver/explain/obstacles.hpp"

namespace keyway::detail {

/// A byte for each cell: whether it has a round.
Vec<std::uint8_t> cells_stood_on(const RelaxedGraph& grid, const CellMap& rounds, Budget& budget);

/// Says why things are out of reach. One flood with every door open finds each cell's way with the
/// fewest walls, and notes where that way leaves the cells that plays stand on; each cause is then
/// read off in O(1).
class Explainer {
 public:
  /// `rounds` says which cells some play stands on. Unless that is `complete`, only what is cut off
  /// or walled is decided.
  Explainer(const Inquiry& inquiry, const Task& task, const CellMap& rounds, bool complete);

  /// Assumes that no play gets to `sought`.
  Cause explain(const Sought& sought);

 private:
  /// What a way has passed.
  struct DoorsPassed {
    const Door* shut_door = nullptr;  ///< The last door at which it left the cells stood on.
    const Door* last_door = nullptr;
  };
  /// The items of a kind on one side of the line between reached and not.
  struct Sample {
    std::vector<const Item*> first{};
    std::int64_t count = 0;
  };
  struct Supply {
    std::int64_t available = 0;
    Sample reached{};
    Sample unreached{};
  };

  void count_supplies();
  void trace_ways();
  Id extend(Id passed, Cell from, Cell to);
  /// The cell that gives `sought` behind the fewest walls.
  [[nodiscard]] Cell nearest_source(const Sought& sought) const;
  [[nodiscard]] Cause::Why classify(Cell source) const;
  void blame_door(const Door& door, const Sought& sought, Cause& cause);
  /// Returns whether a mechanic, or the door that it hangs on, is to blame.
  bool blame_mechanic(const Sought& sought, Cause& cause);
  [[nodiscard]] const Door* door_at(Cell cell) const;
  void add_keys(Cause& cause) const;
  std::int64_t least_spent(Kind kind, const Sought& sought);
  [[nodiscard]] Vec<std::uint32_t> map_spending(Kind kind) const;

  const Inquiry& inquiry_;
  const Task& task_;
  const CellMap& rounds_;
  Budget& budget_;
  RelaxedGraph grid_;
  Vec<std::uint8_t> stood_;
  bool complete_;
  std::int64_t total_breaks_;
  Vec<Supply> supplies_;      ///< By kind.
  Vec<std::uint32_t> walls_;  ///< By cell: the fewest on a way there.
  Vec<Id> passed_at_;         ///< By cell.
  Vec<DoorsPassed> passed_;
  std::vector<std::pair<Kind, Vec<std::uint32_t>>> spending_;
  std::optional<Obstacles> obstacles_;
};

}  // namespace keyway::detail
