// Asking questions, and cancelling them.

#include "c/boundary.hpp"
#include "c/objects.hpp"

using namespace keyway;
using namespace keyway::c_api;
using bindings::Question;
using bindings::SharedLevel;

namespace {

void read_start(const keyway_query& given, Query& query) {
  if (given.from == KEYWAY_FROM_CELL) {
    bindings::set_start(query, point_of(given.start));
  } else if (given.from == KEYWAY_FROM_OUTSIDE) {
    bindings::set_start(query, Outside{});
  } else if (given.from == KEYWAY_FROM_ALL_STARTS) {
    bindings::set_start(query, LevelStart{}, true);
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

keyway_code answer(Question question, keyway_solver* solver, keyway_level* level,
                   const keyway_query* given, keyway_result** out, int most_edits = 0) noexcept {
  return create(out, [&] {
    const auto own = Borrowed<Solver>(solver, "solver").alone();
    const SharedLevel shared = *Borrowed<SharedLevel>(level, "level");
    auto [asked_level, query] = asked_of(shared, given, question);
    const bool has_token = given != nullptr && given->token != nullptr;
    const Token token = has_token ? *Borrowed<Token>(given->token, "token") : nullptr;
    query.limits.cancel = token.get();
    return KeptAnswer{
        bindings::ask(*own, question, asked_level, std::move(query), {.edits = most_edits})};
  });
}

}  // namespace

bindings::Asked keyway::c_api::asked_of(const SharedLevel& level, const keyway_query* given,
                                        Question question) {
  Query query = level->loaded.query;
  if (given == nullptr) return {level, query};
  const keyway_query& fields = sized(given, "query");
  std::optional<State> play;
  if (fields.state != nullptr || fields.from == KEYWAY_FROM_STATE) {
    const auto kept = Borrowed<KeptGame>(fields.state, "state").alone();
    query = kept->game.query_from_here(question);
    play = kept->game.state;
  }
  read_start(fields, query);
  if (fields.goal_count > 0) {
    bindings::set_goals(query, points_of(fields.goals, fields.goal_count, "goals"));
  }
  // In C, 0 stands for "as the rules have it", and so these constants begin at 1.
  if (fields.collect != 0) query.collect = enum_of<Collect>(fields.collect - 1LL, "collect");
  if (fields.minimize != 0) query.minimize = enum_of<Minimize>(fields.minimize - 1LL, "minimize");
  if (fields.breaks != 0) query.breaks = fields.breaks == KEYWAY_NO_BREAKS ? 0 : fields.breaks;
  if (fields.held != nullptr) query.held.clear();
  for (const keyway_amount& amount : list_of(fields.held, fields.held_count, "held")) {
    query.held.push_back({text_of(amount.kind, "kind"), amount.count});
  }
  if (fields.blocked != nullptr || fields.blocked_count > 0)
    query.blocked = points_of(fields.blocked, fields.blocked_count, "blocked");
  if (fields.extra_costs != nullptr) query.extra_costs.clear();
  for (const auto& extra : list_of(fields.extra_costs, fields.extra_cost_count, "extra_costs")) {
    query.extra_costs.push_back({point_of(extra.at), extra.cost});
  }
  query.details = fields.no_details == 0;
  query.nearest = fields.nearest != 0;
  if (fields.radius != 0) query.radius = fields.radius;
  read_limits(fields, query.limits);
  return play ? bindings::in_play(level, *play, std::move(query))
              : bindings::Asked{level, std::move(query)};
}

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
