#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "keyway/expectations.hpp"
#include "keyway/reach.hpp"
#include "keyway/state.hpp"

namespace keyway {

struct Finding {
  enum class Type : std::uint8_t {
    unsolvable,        ///< No play meets the goal.
    softlock,          ///< A play can put the goal out of reach for good.
    unreached,         ///< No play gets to `thing`.
    door_without_key,  ///< Nothing gives `kind`.
    key_without_door,  ///< No door needs `kind`.
    skippable_door,    ///< Needed without breaks, but not with them.
    gate_never_opens,  ///< It begins shut, and nothing sets `flag` the other way.
    unused_switch,     ///< A switch, lever or plate, the `role`, whose `flag` has no gate.
    expectation,       ///< See `unmet`.
  };
  enum class Severity : std::uint8_t { error, warning };

  Type type = Type::unsolvable;
  Severity severity = Severity::error;
  Point at{};
  Kind kind = break_kind;  ///< Of the key or door at fault.
  /// What is out of reach: for `softlock`, after the fatal step. A goal cell counts as an exit.
  /// For `skippable_door`, what the door guards.
  Thing thing{};
  Cause cause{};  ///< Why it is out of reach.
  /// The finding is about the goal as a whole, not `thing`: each part can be had, but not all in
  /// one play. Where `cause.needed` is above 0, that many of `cause.kind` would be enough.
  bool whole_goal = false;
  /// For `softlock`: a play from the start whose last move is the fatal one. For `expectation`: the
  /// shortest play found that shows it.
  std::vector<Point> path{};
  std::vector<Event> events{};
  std::vector<int> walkers{};   ///< As in a `Route`.
  std::int64_t fatal_step = 0;  ///< The index in `path` of the fatal move's first step.
  bool endless = false;         ///< The fatal move never ends.
  Flag flag = 0;
  Role role = Role::gate;
  std::vector<Move> choices{};  ///< As in a `Route`.
  std::vector<std::int64_t> choice_steps{};
  Unmet unmet{};
};

/// Whether a level can be finished, and whether it can strand the player.
struct Check : Result {
  enum class Status : std::uint8_t {
    ok,
    unsolvable,
    softlock,
    unknown,
    invalid,
    unmet,     ///< An expectation fails.
    winnable,  ///< Softlocks are allowed, so they were not looked for, and all else holds.
  };

  enum class Proved : std::uint8_t {
    nothing,
    winnable,  ///< The goal can be met.
    sound,     ///< And no play can lose it; only the warnings are unfinished.
  };

  Status status = Status::unknown;
  std::vector<Finding> findings{};  ///< Errors first. Filled in with `Query::details`.
  Proved proved = Proved::nothing;  ///< With `unknown`: how far the check came.
  std::vector<Point> hard{};        ///< With `unknown`: the things whose choices were too many.
  std::optional<Status> assumed{};  ///< See `Result::doubts`.
  std::optional<Needs>
      needs{};  ///< With `Query::needs`, unless no play wins or a limit came first.

  [[nodiscard]] bool passes() const { return status == Status::ok || status == Status::winnable; }
};

}  // namespace keyway
