#pragma once

// Whole plays, through the rules.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "keyway/play.hpp"
#include "model/task.hpp"
#include "rules/set_store.hpp"

namespace keyway::detail {

/// What a play must have done to be over.
struct Goal {
  std::span<const Point> cells{};  ///< Sorted. Every walker is on one, unless there are none.
  bool keys = false;
  bool loot = false;
  bool targets = true;
};

Goal goal_of(const Task& task);
bool meets(const LevelData& level, const Goal& goal, const State& state);

/// Why a walker of `state` cannot stand where it does, for a cause that only the mechanics know.
std::optional<std::string> obstruction_fault(const LevelData& level, State state);

/// A play as the rules tell it.
struct Playback {
  State state{};
  Record record{};
  std::vector<int> walkers{};  ///< As in a `Route`.
  std::vector<Move> moves{};
  std::vector<std::int64_t> move_steps{};  ///< Where each begins in the path, from `play_moves`.
  std::int64_t move_count = 0;
  std::size_t last_move = 0;  ///< Where the last move begins in the path.
  bool legal = true;
};

struct PlaySetting {
  const LevelData& level;
  std::span<const ExtraCost> extra_costs{};  ///< Sorted by cell.
  bool list_moves = true;
};

/// How many of a path's first steps go over floor with nothing on it, where no mechanic need be
/// asked. Adds their cost. Replaying a million steps costs only this loop.
std::size_t walk_bare_floor(const PlaySetting& setting, std::span<const Point> path, Cost& cost);

/// Begins from `start`, and makes `moves` until one is illegal.
Playback play_moves(const PlaySetting& setting, State start, std::span<const Move> moves);

/// Finds the moves that make `path`, and plays them. Where it is ambiguous, the reading that meets
/// `goal` is preferred, then the one that gets furthest. The record keeps no copy of the path.
Playback play_path(const PlaySetting& setting, State start, std::span<const Point> path,
                   std::span<const int> walkers, const Goal& goal);

}  // namespace keyway::detail
