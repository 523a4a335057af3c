#pragma once

#include <cstdint>

#include "analysis/moves/move_graph.hpp"

namespace keyway::detail::routing {

/// Keeps the caller's `Route` truthful: the best valid play offered, and the best bound proved.
class Incumbent {
 public:
  /// What a replay with every lock in force found.
  struct Verdict {
    std::int64_t breaks;  ///< Distinct walls entered.
    Vec<Kind> unpaid;     ///< The kind of each payment that fell short. Empty for a valid play.
  };

  /// Plays as long as `cutoff` need not be found.
  Incumbent(const MoveGraph& moves, Route& route, Length cutoff);

  /// Replays a path that meets the goal, and keeps it if it is valid and the best so far.
  Verdict offer(const Path& path);

  [[nodiscard]] bool has_play() const { return length_ < never; }
  /// The length to beat for a play of at most `breaks` breaks.
  [[nodiscard]] Length length_to_beat(std::int64_t breaks) const {
    return breaks_ <= breaks ? std::min(length_, cutoff_) : cutoff_;
  }
  /// What is proved of the length so far, unless breaks are minimized.
  [[nodiscard]] Length length_at_least() const { return least_length_; }

  // No play that beats the best so far has less than `bound`.
  void prove_length(Length bound);
  void prove_breaks(std::int64_t bound);

  /// Looks for a greedy play, once.
  void try_greedy();
  /// Long searches call this now and then, so that a limit does not leave the caller with nothing.
  void try_greedy_if_slow() {
    if (moves_.budget().work() >= slow_from_) try_greedy();
  }

 private:
  [[nodiscard]] bool minimizes_breaks() const { return moves_.task().minimize == Minimize::breaks; }
  void publish(const Path& path);

  const MoveGraph& moves_;
  Route& route_;
  Length cutoff_;
  Length length_ = never;
  std::int64_t breaks_ = never;
  Length least_length_;
  std::uint64_t slow_from_;
  bool tried_greedy_ = false;
};

}  // namespace keyway::detail::routing
