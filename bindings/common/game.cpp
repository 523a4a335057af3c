#include "common/game.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "keyway/saved_state.hpp"
#include "model/opening.hpp"

namespace keyway::bindings {

Game::Game(SharedLevel loaded, Query asked, std::optional<std::string_view> saved)
    : level(std::move(loaded)), query(std::move(asked)) {
  played = level_for(level->loaded, query);
  std::optional<State> first = saved ? load_state(grid(), *saved) : begin_play(grid(), query);
  if (!first) {
    const Reach why = Solver().reach(grid(), query);
    throw QueryError(why.doubts.empty() ? why.error : why.doubts.front().message());
  }
  state = std::move(*first);
  played = detail::with_blocked_cells(played, query);
}

std::vector<Point> Game::walkers() const {
  std::vector<Point> cells{state.at};
  cells.insert(cells.end(), state.others.begin(), state.others.end());
  return cells;
}

std::map<std::string, std::int64_t> Game::held() const {
  std::map<std::string, std::int64_t> counts;
  for (std::size_t kind = 0; kind < state.held.size(); ++kind) {
    if (state.held[kind] > 0) counts[grid().kinds()[kind].name] = state.held[kind];
  }
  return counts;
}

Query Game::query_from_here(Question question) const {
  Query here = query;
  set_start(here, state);
  if (question == Question::distances) {
    here.collect = Collect::none;
    here.minimize = Minimize::cost;
  }
  here.held = {{"", 0}};  // It stands for the player's keys, as an empty list means none.
  return here;
}

Asked in_play(SharedLevel level, const State& play, Query query) {
  const Level& grid = level->loaded.level;
  const bool names_keys = query.held.size() != 1 || !query.held[0].kind.empty();
  if (!names_keys) query.held.clear();
  for (const Holding& item : query.held) {
    if (!grid.find_kind(item.kind))
      throw QueryError("the level has no kind named `" + item.kind + '`');
  }
  if (!std::holds_alternative<State>(query.from)) {
    OtherWalker other = other_walker(grid, play, std::move(query));
    return {relabelled(other.level, *level), std::move(other.query)};
  }
  State player = play;
  player.held.resize(grid.kinds().size());
  if (names_keys) std::fill(player.held.begin() + 1, player.held.end(), 0);
  player.held[break_kind] = query.breaks ? *query.breaks : player.held[break_kind];
  for (const Holding& item : query.held) player.held[*grid.find_kind(item.kind)] += item.count;
  set_start(query, std::move(player));
  return {std::move(level), std::move(query)};
}

Answer Game::apply(const Move& move) {
  const Query from{.from = query.extra_costs.empty() ? State{} : state,
                   .extra_costs = query.extra_costs};
  std::vector<Point> before = walkers();
  std::vector<int> whose(before.size());
  std::iota(whose.begin(), whose.end(), 0);
  Applied applied = keyway::apply(grid(), state, move);
  Route route;
  route.status = applied.legal ? Status::found : Status::impossible;
  if (applied.legal) {
    route.steps = std::ssize(applied.path);
    route.cost = applied.cost;
    if (!query.extra_costs.empty()) {
      before.insert(before.end(), applied.path.begin(), applied.path.end());
      whose.resize(before.size(), move.walker);
      route.cost =
          verify(grid(), from, before, state.others.empty() ? std::vector<int>() : whose).cost;
    }
    route.moves = 1;
    route.breaks = std::ranges::count(applied.events, Event::What::break_wall, &Event::what);
    route.pushes = std::ranges::count(applied.events, Event::What::push, &Event::what);
    route.path = std::move(applied.path);
    route.events = std::move(applied.events);
  }
  return {.level = level, .query = query, .result = std::move(route)};
}

}  // namespace keyway::bindings
