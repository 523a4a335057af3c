// Asking questions, cancelling them, and playing moves.

#include <algorithm>

#include "c/boundary.hpp"

using namespace keyway;
using namespace keyway::c_api;
using app::Question;

namespace {

using Token = std::shared_ptr<std::atomic<bool>>;

void read_start(const keyway_query& given, app::Request& request) {
  if (given.from == KEYWAY_FROM_CELL) {
    request.set_start(point_of(given.start));
  } else if (given.from == KEYWAY_FROM_OUTSIDE) {
    request.set_start(Outside{});
  } else if (given.from == KEYWAY_FROM_ALL_STARTS) {
    request.set_start(LevelStart{}, true);
  } else if (given.from != KEYWAY_FROM_RULES && given.from != KEYWAY_FROM_STATE) {
    refuse_argument("from", "is none of its constants");
  }
  const bool has_start = given.start.x != 0 || given.start.y != 0;
  if ((has_start && given.from != KEYWAY_FROM_CELL) ||
      (given.state != nullptr && given.from == KEYWAY_FROM_RULES)) {
    refuse_argument("from", "must say that `start` or `state` is to be used");
  }
}

void read_limits(const keyway_query& given, Limits& limits) {
  if (!(given.timeout_seconds >= 0)) refuse_argument("timeout_seconds", "must be 0 or more");
  if (given.timeout_seconds > 0) limits.timeout.emplace(given.timeout_seconds);
  if (given.memory_bytes > 0) limits.memory_bytes = given.memory_bytes;
  if (given.work > 0) limits.work = given.work;
}

void read_query(const keyway_query& given, app::Request& request) {
  Query& query = request.query;
  read_start(given, request);
  if (given.goal_count > 0) request.set_goals(points_of(given.goals, given.goal_count, "goals"));
  // In C, 0 stands for "as the rules have it", and so these constants begin at 1.
  if (given.collect != 0) query.collect = enum_of<Collect>(given.collect - 1LL, "collect");
  if (given.minimize != 0) query.minimize = enum_of<Minimize>(given.minimize - 1LL, "minimize");
  if (given.breaks != 0) query.breaks = given.breaks == KEYWAY_NO_BREAKS ? 0 : given.breaks;
  request.names_keys = given.held != nullptr;
  if (request.names_keys) query.held.clear();
  for (const keyway_amount& amount : list_of(given.held, given.held_count, "held"))
    query.held.push_back({text_of(amount.kind, "kind"), amount.count});
  if (given.blocked != nullptr || given.blocked_count > 0)
    query.blocked = points_of(given.blocked, given.blocked_count, "blocked");
  if (given.extra_costs != nullptr) query.extra_costs.clear();
  for (const auto& extra : list_of(given.extra_costs, given.extra_cost_count, "extra_costs"))
    query.extra_costs.push_back({point_of(extra.at), extra.cost});
  request.is_changed |= given.from != 0 || given.collect != 0 || given.minimize != 0 ||
                        given.breaks != 0 || request.names_keys ||
                        given.goal_count + given.blocked_count + given.extra_cost_count > 0;
  query.details = given.no_details == 0;
  query.nearest = given.nearest != 0;
  if (given.radius != 0) query.radius = given.radius;
  read_limits(given, query.limits);
}

template <class Use>
keyway_code with_game(keyway_state* state, Use use) noexcept {
  return guarded([&] { use(play_of(state)->game); });
}

/// `given` may be null. Its token is not read.
app::Request request_of(Question question, keyway_level* level, const keyway_query* given) {
  const keyway_query fields = given != nullptr ? sized(given, "query") : keyway_query{};
  std::optional<Borrowed<KeptGame>> play;
  if (fields.state != nullptr || fields.from == KEYWAY_FROM_STATE) play = play_of(fields.state);
  return app::make_request(question, level_of(level), play ? &(*play)->game : nullptr,
                           [&](app::Request& request) { read_query(fields, request); });
}

keyway_code answer(Question question, keyway_solver* solver, keyway_level* level,
                   const keyway_query* given, keyway_result** out, int most_edits = 0,
                   bool with_needs = false) noexcept {
  return create(out, [&] {
    const auto own = Borrowed<Solver>(solver, "solver").alone();
    app::Request request = request_of(question, level, given);
    const bool has_token = given != nullptr && given->token != nullptr;
    const Token token = has_token ? *Borrowed<Token>(given->token, "token") : nullptr;
    request.query.limits.cancel = token.get();
    request.repair.edits = most_edits;
    request.query.needs = with_needs;
    return KeptAnswer{app::ask(*own, std::move(request))};
  });
}

}  // namespace

keyway_code keyway_token_new(keyway_token** out) {
  return create(out, [] { return std::make_shared<std::atomic<bool>>(false); });
}

keyway_code keyway_token_cancel(keyway_token* token) {
  return guarded([&] { (*Borrowed<Token>(token, "token"))->store(true); });
}

keyway_code keyway_solver_new(keyway_solver** out) {
  return create(out, [] { return Solver(); });
}

keyway_code keyway_route(keyway_solver* solver, keyway_level* level, const keyway_query* query,
                         keyway_result** out) {
  return answer(Question::route, solver, level, query, out);
}

keyway_code keyway_reach(keyway_solver* solver, keyway_level* level, const keyway_query* query,
                         keyway_result** out) {
  return answer(Question::reach, solver, level, query, out);
}

keyway_code keyway_check(keyway_solver* solver, keyway_level* level, const keyway_query* query,
                         keyway_result** out) {
  return answer(Question::check, solver, level, query, out);
}

keyway_code keyway_needs(keyway_solver* solver, keyway_level* level, const keyway_query* query,
                         keyway_result** out) {
  return answer(Question::check, solver, level, query, out, 0, true);
}

keyway_code keyway_can_win(keyway_solver* solver, keyway_level* level, const keyway_query* query,
                           keyway_result** out) {
  return answer(Question::can_win, solver, level, query, out);
}

keyway_code keyway_distances(keyway_solver* solver, keyway_level* level, const keyway_query* query,
                             keyway_result** out) {
  return answer(Question::distances, solver, level, query, out);
}

keyway_code keyway_repair(keyway_solver* solver, keyway_level* level, const keyway_query* query,
                          int32_t most_edits, keyway_result** out) {
  return answer(Question::repair, solver, level, query, out, most_edits);
}

keyway_code keyway_state_new(keyway_level* level, const keyway_query* query, const char* saved,
                             keyway_state** out) {
  return create(out, [&] {
    return KeptGame{app::Game(request_of(Question::route, level, query), text_or_none(saved))};
  });
}

keyway_code keyway_state_set_level(keyway_state* state, keyway_level* level) {
  return with_game(state, [&](app::Game& game) { game.move_to(level_of(level), game.state); });
}

keyway_code keyway_state_save(keyway_state* state, const char** out) {
  return guarded([&] {
    const auto kept = play_of(state);
    const char*& text = required(out, "out");
    text = (kept->saved = save_state(kept->game.played, kept->game.state)).c_str();
  });
}

keyway_code keyway_state_moves(keyway_state* state, keyway_move* moves, size_t capacity,
                               size_t* count) {
  return with_game(state, [&](const app::Game& game) {
    fill(legal_moves(game.played, game.state), moves, capacity, count, [](const Move& move) {
      return keyway_move{to_c(move.to), static_cast<int32_t>(move.how), move.walker,
                         move.how == Move::How::own ? move.rule : move.jump};
    });
  });
}

keyway_code keyway_state_apply(keyway_state* state, keyway_move move, keyway_result** out) {
  return create(out, [&] {
    const bool is_own = move.how == KEYWAY_MOVE_OWN;
    return KeptAnswer{
        play_of(state)->game.apply({point_of(move.to), enum_of<Move::How>(move.how, "how"),
                                    move.walker, is_own ? 0 : move.jump, is_own ? move.jump : 0})};
  });
}

keyway_code keyway_state_position(keyway_state* state, size_t walker, keyway_point* out) {
  return with_game(state, [&](const app::Game& game) {
    if (walker > game.state.others.size()) refuse_argument("walker", "is past the last walker");
    required(out, "out") = to_c(game.walkers()[walker]);
  });
}

keyway_code keyway_state_held(keyway_state* state, const char* kind, int64_t* out) {
  return with_game(state, [&](const app::Game& game) {
    required(out, "out") = game.held()[text_of(kind, "kind")];
  });
}

keyway_code keyway_state_won(keyway_state* state, int32_t* out) {
  return with_game(state,
                   [&](const app::Game& game) { required(out, "out") = game.won() ? 1 : 0; });
}

keyway_code keyway_state_flag(keyway_state* state, const char* flag, int32_t* out) {
  return with_game(state, [&](const app::Game& game) {
    std::map<std::string, bool> flags = game.flags();
    if (!flags.contains(text_of(flag, "flag"))) refuse_argument("flag", "is none of the level's");
    required(out, "out") = flags[flag] ? 1 : 0;
  });
}

keyway_code keyway_state_of_cell(keyway_state* state, keyway_point cell, int32_t* out) {
  return with_game(state, [&](const app::Game& game) {
    required(out, "out") = cell_state(game.played, game.state, point_of(cell));
  });
}

keyway_code keyway_state_move_name(keyway_state* state, keyway_move move, const char** out) {
  return with_game(state, [&](const app::Game& game) {
    const std::vector<MoveRule>& moves = game.played.rules().moves;
    if (move.how != KEYWAY_MOVE_OWN || move.jump < 0 || move.jump >= std::ssize(moves))
      refuse_argument("move", "is none of the game's own");
    required(out, "out") = moves[move.jump].name.c_str();
  });
}

keyway_code keyway_state_cells(keyway_state* state, int32_t list, keyway_point* cells,
                               size_t capacity, size_t* count) {
  return with_game(state, [&](const app::Game& game) {
    if (list < 0 || list > KEYWAY_CELLS_BLOCKS) refuse_argument("list", "is none of its constants");
    fill(game.cells(list), cells, capacity, count, [](Point cell) { return to_c(cell); });
  });
}
