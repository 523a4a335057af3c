#pragma once

// The rules, one move at a time: a game can use them as its referee.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "keyway/query.hpp"

namespace keyway {

/// The state before the first step, with whatever lies at the start picked up; nothing if the
/// query has no valid start. From `Outside` the walker stands on the ring's top left corner.
[[nodiscard]] std::optional<State> begin_play(const Level& level, const Query& query = {});

/// What to give a `Solver` or `begin_play` on behalf of a walker who is not the player.
struct OtherWalker {
  Level level{};
  Query query{};
};

/// The world as `play` has left it, for another walker, such as a monster. Doors, walls, items,
/// flags, blocks and the clock are as they are now, and a plate that the player stands on stays
/// pressed. The walker holds only the `breaks` and `held` of `query`, and begins at its `from`,
/// which by default is where the player stands; `Outside` is the ring's top left corner.
/// O(size of the state), and O(cells) if the player is on a plate.
[[nodiscard]] OtherWalker other_walker(const Level& level, const State& play, Query query);

/// What a move did, with the steps that it forced.
struct Applied {
  bool legal = false;
  std::vector<Point> path{};    ///< A cell for each step.
  std::vector<Event> events{};  ///< `Event::step` is an index in this `path`.
  double cost = 0;
};

/// Every move that the rules allow. O(size of the state + steps tried).
[[nodiscard]] std::vector<Move> legal_moves(const Level& level, const State& state);

/// Makes a move, or changes nothing if the rules forbid it. O(log things) for each step, plus
/// O(doors) when a door opens.
Applied apply(const Level& level, State& state, const Move& move);

/// Applies walker 0's first legal step, link, jump or own move to `to`, and adds its events to
/// `events`. Returns false, changing nothing, if there is none.
bool step(const Level& level, State& state, Point to, std::vector<Event>* events = nullptr);

/// The state that a game's own rules give a cell now.
[[nodiscard]] int cell_state(const Level& level, const State& state, Point cell);

/// Where each of the rules' `figures` is now; nothing for one that is not shown.
[[nodiscard]] std::vector<std::optional<Point>> figure_cells(const Level& level,
                                                             const State& state);

/// What an event took from the inventory.
[[nodiscard]] std::vector<Amount> spent_by(const Level& level, const Event& event);

/// Whether `state` meets the query's goal, targets included; false if there is none. O(things).
[[nodiscard]] bool meets_goal(const Level& level, const Query& query, const State& state);

struct Replay {
  bool legal = false;           ///< The path begins at the query's start and breaks no rule.
  bool meets_goal = false;      ///< It is legal, and ends with the goal met.
  std::size_t legal_cells = 0;  ///< How many of its cells were walked before any fault.
  State state{};                ///< After those cells.
  std::vector<Event> events{};
  std::vector<Move> moves{};  ///< The choices that make those cells.
  double cost = 0;
};

/// Replays `path`, whose first cell is the start. Where several moves would make the same cells,
/// it prefers those that go on to meet the goal.
[[nodiscard]] Replay verify(const Level& level, const Query& query, std::span<const Point> path);

/// The same for several walkers, with `path` and `walkers` as in a `Route`.
[[nodiscard]] Replay verify(const Level& level, const Query& query, std::span<const Point> path,
                            std::span<const int> walkers);

}  // namespace keyway
