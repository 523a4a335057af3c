// A play, one move at a time.

#include <algorithm>
#include <numeric>

#include "app/app.hpp"
#include "model/kind_names.hpp"
#include "model/opening.hpp"

namespace keyway::app {

Game::Game(Request request, const std::optional<std::string>& saved)
    : begun(std::move(request)), played(level_for(begun.level->loaded, begun.query)) {
  std::optional<State> first = saved ? load_state(played, *saved) : begin_play(played, begun.query);
  if (!first) {
    const Reach why = Solver().reach(played, begun.query);
    throw QueryError(why.doubts.empty() ? why.error : why.doubts.front().message());
  }
  state = std::move(*first);
  played = detail::with_blocked_cells(played, begun.query);
}

std::vector<Point> Game::walkers() const {
  std::vector<Point> all{state.at};
  all.insert(all.end(), state.others.begin(), state.others.end());
  return all;
}

std::map<std::string, std::int64_t> Game::held() const {
  std::map<std::string, std::int64_t> counts;
  for (std::size_t kind = 0; kind < state.held.size(); ++kind) {
    if (state.held[kind] > 0) counts[played.kinds()[kind].name] = state.held[kind];
  }
  return counts;
}

std::map<std::string, bool> Game::flags() const {
  std::map<std::string, bool> values;
  for (const FlagInfo& flag : played.flags()) {
    const std::size_t index = values.size();
    values[flag.name] = index < state.flags.size() ? state.flags[index] : flag.on;
  }
  return values;
}

std::vector<Point> Game::cells(std::size_t list) const {
  if (cell_lists.at(list) == "blocks" && !state.blocks) return played.cells_with(Role::block);
  std::set<Point> all =
      list == 4 ? *state.blocks
                : *std::array{&state.opened, &state.broken, &state.taken, &state.used}[list];
  if (cell_lists[list] == "taken") all.insert(state.touched.begin(), state.touched.end());
  return {all.begin(), all.end()};
}

Answer Game::apply(const Move& move) {
  const std::vector<ExtraCost>& extra_costs = begun.query.extra_costs;
  const Query from{.from = extra_costs.empty() ? State{} : state, .extra_costs = extra_costs};
  std::vector<Point> path = walkers();
  Applied applied = keyway::apply(played, state, move);
  Route route;
  route.status = applied.legal ? Status::found : Status::impossible;
  if (applied.legal) {
    route.steps = std::ssize(applied.path);
    route.cost = applied.cost;
    if (!extra_costs.empty()) {  // Only a replay adds them.
      std::vector<int> whose(state.others.empty() ? 0 : path.size());
      std::iota(whose.begin(), whose.end(), 0);
      path.insert(path.end(), applied.path.begin(), applied.path.end());
      if (!whose.empty()) whose.resize(path.size(), move.walker);
      route.cost = verify(played, from, path, whose).cost;
    }
    route.moves = 1;
    route.breaks = std::ranges::count(applied.events, Event::What::break_wall, &Event::what);
    route.pushes = std::ranges::count(applied.events, Event::What::push, &Event::what);
    route.path = std::move(applied.path);
    route.events = std::move(applied.events);
  }
  return {.asked = begun, .result = std::move(route), .is_move = true};
}

void Game::edit(const Field& edits) {
  State settled = state;
  const Level level = with_edits(LevelBuilder(begun.level->loaded.level), edits, &settled);
  move_to(relabelled(level, *begun.level), settled);
}

void Game::move_to(SharedLevel level, const State& now) {
  Request request = begun;
  request.level = std::move(level);
  *this = Game(std::move(request), save_state(played, now));
}

Move read_move(const Field& move, const Game& play) {
  const bool is_cell = move.node.type() != NodeType::table;
  const auto number = [&](std::string_view key) {
    return !is_cell && move[key] ? move[key].whole() : 0;
  };
  const Move given{(is_cell ? move : move["to"]).cell(),
                   is_cell ? Move::How::step : choice_of<Move::How>(move["how"]), number("walker"),
                   number("jump"), number("rule")};
  if (given.how != Move::How::step || play.played.rules().moves.empty()) return given;
  const std::string name = is_cell ? "" : move["name"].text_or_empty();
  for (const Move& own : legal_moves(play.played, play.state)) {
    if (own.how == Move::How::own && own.to == given.to && own.walker == given.walker &&
        (name.empty() || name == detail::move_name(play.played, own)))
      return own;
  }
  return given;
}

}  // namespace keyway::app
