#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "keyway/result.hpp"
#include "keyway/state.hpp"

namespace keyway {

enum class Status : std::uint8_t {
  found,
  impossible,  ///< Proved.
  unknown,     ///< See `Result::limit` and `Result::doubts`.
  invalid,     ///< The query does not fit the level: see `Result::error`.
};

/// With `found`, a best play. With `unknown`, any valid play seen so far, not proved best.
struct Route : Result {
  Status status = Status::unknown;
  std::int64_t steps = -1;  ///< -1 without a play.
  /// Walls that the play breaks. -1 without a play, and it may be -1 when `Query::details` is off
  /// and steps are minimized.
  std::int64_t breaks = -1;
  /// No play does better than this many of what was minimized; a cost is rounded down.
  std::int64_t lower_bound = 0;
  /// Each walker's start, then a cell for each step. Pulling a lever or waiting repeats a cell.
  std::vector<Point> path{};
  std::vector<Event> events{};
  double cost = -1;  ///< Like `moves` and `pushes`, -1 without a play.
  std::int64_t moves = -1;
  std::int64_t pushes = -1;
  /// Whose each cell of `path` is. Empty with one walker.
  std::vector<int> walkers{};
  /// The moves that make `path`, on a level with its own moves.
  std::vector<Move> choices{};
  std::vector<std::int64_t> choice_steps{};  ///< The index in `path` of each one's first step.
  std::optional<Status> assumed{};           ///< See `Result::doubts`.
};

/// `found` if some play meets the goal.
struct Winnable : Result {
  Status status = Status::unknown;
  std::optional<Status> assumed{};  ///< See `Result::doubts`.
};

struct Distances : Result {
  Status status = Status::unknown;  ///< `found` once the map is complete.
  /// The steps of a cheapest way; `CellMap::none` where the goal is out of reach. With
  /// `Query::radius` it may cover less than the level.
  CellMap steps{};
  /// The costs, laid out like `steps.values`. Empty where they equal the steps: use `cost`.
  std::vector<double> costs{};
  std::optional<Status> assumed{};  ///< See `Result::doubts`.

  /// The least cost from `cell` to the goal, or -1.
  [[nodiscard]] double cost(Point cell) const;
};

}  // namespace keyway
