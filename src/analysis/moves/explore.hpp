#pragma once

#include "analysis/moves/inventory.hpp"
#include "analysis/packed/packed_store.hpp"
#include "graph/search.hpp"

namespace keyway::detail {

/// A cell in a mode, numbered mode by mode; or, after all those, a waypoint.
using Vertex = Id;

/// How much of a move graph to make, and what for.
struct GraphOptions {
  /// The most steps that a best route is expected to have; 0 for a question that counts none.
  std::int64_t most_steps = 0;
  Id most_modes = 16;
  /// With more modes than that, keep the first ones. Every play of that part is a real play.
  bool accepts_part = false;
  /// Keep the locks that the walker can surely pay, for a caller who will change their prices.
  bool keeps_doors = false;
};

/// The moves of a task as the rules make them, in every mode that a play may come to.
struct Exploration {
  /// The top bit of a vertex marks a waypoint, until the number of modes is known.
  static constexpr Vertex first_waypoint = Vertex{1} << 31;
  /// The `Edge::move` that leaves a waypoint without finishing its move.
  static constexpr Id give_up = no_id - 1;

  /// What is known of a vertex's moves, on a level where a walker can be doomed.
  enum Fate : std::uint8_t { must_move = 1, may_die = 2 };

  /// A vertex within a move, for a lock or prizes that its end does not have.
  struct Waypoint {
    Cell cell = 0;
    Id lock = no_id;
    bool is_wall = false;
    bool is_goal = false;  ///< It stands for a `win` that holds only with the right inventory.
  };
  struct Edge {
    Vertex from;
    Vertex to;
    Id move;  ///< In `moves`; `no_id` after a waypoint.
    Id steps;
    Cost cost;
  };

  explicit Exploration(Budget& its_budget) : budget(its_budget) {}

  Budget& budget;
  bool is_whole = true;
  Vec<std::uint8_t> flags{budget};  ///< By vertex, as in `MoveGraph`; 0 where no play comes.
  Vec<Vertex> starts{budget};       ///< The task's, and then the other walkers'.
  Vec<Vertex> singles{budget};
  Vec<std::uint8_t> fates{budget};  ///< By vertex, or empty.
  Vec<Edge> edges{budget};
  Vec<Move> moves{budget};  ///< With `to` as an offset.
  Vec<Waypoint> waypoints{budget};
  Vec<std::pair<Vertex, Id>> sources{budget};   ///< Of the waypoints' prizes.
  Vec<std::pair<Vertex, Cell>> passed{budget};  ///< Cells that can be passed, given a vertex.
};

/// Nothing if a part of the inventory proved able to take a move away. It is then in `promoted`.
std::optional<Exploration> explore(const Task& task, const StepTable& terrain, Inventory& inventory,
                                   Listed& promoted, const GraphOptions& options, Budget& budget);

}  // namespace keyway::detail
