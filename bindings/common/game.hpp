#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "common/answer.hpp"
#include "keyway/play.hpp"

namespace keyway::bindings {

/// A play so far, with the level and the goal that it belongs to.
struct Game {
  SharedLevel level{};
  Query query{};
  State state{};
  Level played{};  ///< With the query's blocked cells as rock.

  /// At the query's start, or as `save_state` left it. Throws `QueryError` if there is no start.
  Game(SharedLevel loaded, Query asked, std::optional<std::string_view> saved = {});

  [[nodiscard]] const Level& grid() const { return played; }
  [[nodiscard]] bool won() const { return meets_goal(grid(), query, state); }
  [[nodiscard]] std::vector<Point> walkers() const;
  /// The kinds of which any are held.
  [[nodiscard]] std::map<std::string, std::int64_t> held() const;
  /// The same goal, from here, less what a distance map has no use for. After any changes, it must
  /// pass through `in_play`.
  [[nodiscard]] Query query_from_here(Question question) const;

  /// What the move did, as a route without its first cell; `impossible` if the rules forbid it.
  Answer apply(const Move& move);
};

struct Asked {
  SharedLevel level{};
  Query query{};
};

/// What to ask of a play, given `Game::query_from_here` as the caller has changed it. With another
/// start it is for another walker, who holds only the keys and breaks named. Without one, those
/// that are named take the place of the player's.
Asked in_play(SharedLevel level, const State& play, Query query);

}  // namespace keyway::bindings
