#include "keyway/play.hpp"

#include <algorithm>
#include <utility>

#include "model/opening.hpp"
#include "rules/replay.hpp"
#include "rules/rules.hpp"

namespace keyway {
namespace {

using detail::LevelAccess;
using detail::LevelData;
using detail::Outcome;
using detail::Referee;

/// The state before anything is picked up. `ring_cell` is where to stand if it is outside.
std::optional<State> first_state(const Level& level, const Query& query,
                                 std::optional<Point> ring_cell) {
  if (detail::start_fault(level, query) || detail::inventory_fault(level, query))
    return std::nullopt;
  const auto* given = std::get_if<State>(&query.from);
  State state = given != nullptr ? *given
                                 : State{.at = detail::start_cell(level, query),
                                         .others = detail::other_start_cells(level, query)};
  if (std::holds_alternative<Outside>(query.from)) {
    state.outside = true;
    if (ring_cell && !level.bounds().contains(*ring_cell) &&
        detail::with_ring(level.bounds()).contains(*ring_cell)) {
      state.at = *ring_cell;
    }
  }
  detail::fill_inventory(level, query, query.minimize, state.held);
  if (detail::obstruction_fault(LevelAccess::data(level), state)) return std::nullopt;
  return state;
}

/// The query's goal, over `cells`; nothing if it has none.
std::optional<detail::Goal> goal_of(const Level& level, const Query& query,
                                    std::vector<Point>& cells) {
  if (!detail::has_goal(level, query)) return std::nullopt;
  detail::list_goals(level, query, cells);
  return detail::Goal{cells, query.collect == Collect::keys || query.collect == Collect::all,
                      query.collect == Collect::loot || query.collect == Collect::all};
}

/// Leaves `state` half changed if the move is illegal.
Applied apply_or_spoil(const LevelData& level, State& state, const Move& move) {
  if (state.stranded || move.walker < 0 || move.walker > std::ssize(state.others)) return {};
  detail::Record record;
  Referee game(level, state, record);
  game.derive();
  const Outcome outcome = game.play(move);
  if (outcome == Outcome::illegal) return {};
  state.stranded = outcome == Outcome::endless;
  return {true, std::move(record.path), std::move(record.events),
          level.diagonal_cost.value(record.cost)};
}

std::vector<Move> candidate_moves(const LevelData& level, const State& state, int walkers) {
  State view{.at = state.at, .held = state.held, .outside = state.outside, .others = state.others};
  detail::Record unused;
  const Referee game(level, view, unused);
  std::vector<Move> moves;
  for (int walker = 0; walker < walkers; ++walker) {
    const Point cell = game.position(walker);
    if (!detail::with_ring(level.bounds()).contains(cell)) continue;
    game.offer_moves(walker, cell, [&](const Move& move) { moves.push_back(move); });
  }
  return moves;
}

/// The level without the plates of each flag that a walker of `play` keeps on.
Level with_plates_held(const Level& level, const State& play) {
  std::vector<Flag> held;
  std::vector<Point> walkers = play.others;
  walkers.push_back(play.at);
  for (const Point cell : walkers) {
    for (const Fixture& fixture : level.fixtures(cell)) {
      if (fixture.role == Role::plate) held.push_back(fixture.flag);
    }
  }
  if (held.empty()) return level;
  LevelData data = LevelAccess::data(level);
  const auto layer = std::make_shared<detail::FixtureLayer>(*data.fixtures);
  for (const Flag flag : held) {
    data.flags[flag].on = true;
    for (const Point cell : data.plates[flag]) {
      std::vector<Fixture> rest = (*layer)[cell];
      std::erase_if(rest,
                    [&](auto& each) { return each.role == Role::plate && each.flag == flag; });
      layer->set(cell, layer->intern(std::move(rest)));
    }
  }
  data.fixtures = layer;
  detail::put_in_order(data);
  return LevelAccess::adopt(std::move(data));
}

}  // namespace

OtherWalker other_walker(const Level& level, const State& play, Query query) {
  if (std::holds_alternative<LevelStart>(query.from) &&
      (!query.all_starts || level.starts().empty())) {
    query.from = play.at;
  }
  State state = play;
  state.at = detail::start_cell(level, query);
  state.others = detail::other_start_cells(level, query);
  state.outside = play.outside || std::holds_alternative<Outside>(query.from);
  state.stranded = false;
  detail::fill_inventory(level, query, query.minimize, state.held);
  query.from = std::move(state);
  query.breaks.reset();
  query.held.clear();
  return {with_plates_held(level, play), std::move(query)};
}

std::optional<State> begin_play(const Level& level, const Query& query) {
  std::optional<State> state = first_state(level, query, std::nullopt);
  if (!state) return std::nullopt;
  return detail::play_moves({LevelAccess::data(level)}, std::move(*state), {}).state;
}

std::vector<Move> legal_moves(const Level& level, const State& state) {
  const LevelData& data = LevelAccess::data(level);
  std::vector<Move> moves = candidate_moves(data, state, 1 + static_cast<int>(state.others.size()));
  std::erase_if(moves, [&](const Move& move) {
    State copy = state;
    return !apply_or_spoil(data, copy, move).legal;
  });
  return moves;
}

Applied apply(const Level& level, State& state, const Move& move) {
  const LevelData& data = LevelAccess::data(level);
  // With keys and walls alone, a move is refused before it changes anything.
  if ((data.features() & ~detail::feature::basic) == 0 && data.flags.empty()) {
    return apply_or_spoil(data, state, move);
  }
  State copy = state;
  Applied applied = apply_or_spoil(data, copy, move);
  if (applied.legal) state = std::move(copy);
  return applied;
}

bool step(const Level& level, State& state, Point to, std::vector<Event>* events) {
  const auto attempt = [&](const Move& move) {
    const Applied applied = keyway::apply(level, state, move);
    if (events != nullptr)
      events->insert(events->end(), applied.events.begin(), applied.events.end());
    return applied.legal;
  };
  if (attempt({.to = to}) || attempt({.to = to, .how = Move::How::link})) return true;
  return std::ranges::any_of(
      candidate_moves(LevelAccess::data(level), state, 1), [&](const Move& move) {
        return move.to == to && (move.how == Move::How::jump || move.how == Move::How::own) &&
               attempt(move);
      });
}

int cell_state(const Level& level, const State& state, Point cell) {
  const auto changed = state.states.find(cell);
  return changed != state.states.end() ? changed->second
                                       : LevelAccess::data(level).first_state(cell);
}

std::vector<std::optional<Point>> figure_cells(const Level& level, const State& state) {
  std::vector<std::optional<Point>> cells(level.rules().figures.size());
  if (cells.empty()) return cells;
  State copy = state;
  detail::Record unused;
  const Referee game(LevelAccess::data(level), copy, unused);
  const auto value = [&](const detail::Code& code) {
    return detail::evaluate(game, code, {state.at});
  };
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const detail::CompiledCase& figure = game.program().figures[index];
    const std::array at{value((*figure.then)[0]), value((*figure.then)[1])};
    const Point cell = detail::cell_at({state.at}, at[0] - state.at.x, at[1] - state.at.y);
    if (value(figure.when) != 0 && game.contains(cell)) cells[index] = cell;
  }
  return cells;
}

std::vector<Amount> spent_by(const Level& level, const Event& event) {
  if (event.count == 0 || event.what <= Event::What::loot || event.what >= Event::What::set_count) {
    return {};
  }
  Lock lock = event.what == Event::What::open ? level.lock(event.at) : Lock{};
  for (const Fixture& fixture : level.fixtures(event.at)) {
    if (event.what == Event::What::set_flag && fixture.role == Role::lever) lock = fixture.lock;
  }
  std::vector<Amount> price{{event.kind, event.count}};
  if (event.choice >= 0 && event.choice < std::ssize(lock)) price = lock[event.choice];
  std::erase_if(price, [&](Amount amount) {
    return amount.kind < 0 || amount.kind >= std::ssize(level.kinds()) ||
           !level.kinds()[amount.kind].spent;
  });
  return price;
}

bool meets_goal(const Level& level, const Query& query, const State& state) {
  std::vector<Point> cells;
  const std::optional<detail::Goal> goal = goal_of(level, query, cells);
  return goal && detail::meets(LevelAccess::data(level), *goal, state);
}

Replay verify(const Level& level, const Query& query, std::span<const Point> path) {
  return verify(level, query, path, {});
}

Replay verify(const Level& level, const Query& query, std::span<const Point> path,
              std::span<const int> walkers) {
  std::optional<State> start = path.empty() ? std::nullopt : first_state(level, query, path[0]);
  if (!start) return {};
  const Level played = detail::with_blocked_cells(level, query);
  const LevelData& data = LevelAccess::data(played);
  std::vector<ExtraCost> extra_costs = query.extra_costs;
  std::ranges::sort(extra_costs, {}, &ExtraCost::at);
  std::vector<Point> cells;
  const std::optional<detail::Goal> goal = goal_of(level, query, cells);
  detail::Playback play = detail::play_path({data, extra_costs}, std::move(*start), path, walkers,
                                            goal.value_or(detail::Goal{}));
  return {.legal = play.legal,
          .meets_goal = play.legal && goal && detail::meets(data, *goal, play.state),
          .legal_cells = play.record.cells(),
          .state = std::move(play.state),
          .events = std::move(play.record.events),
          .moves = std::move(play.moves),
          .cost = data.diagonal_cost.value(play.record.cost)};
}

}  // namespace keyway
