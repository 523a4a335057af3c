// What the playground draws, in the form that the replay page's scripts take.

#include <optional>

#include "contest/problems/problem.hpp"
#include "operations.hpp"
#include "render/page/page_data.hpp"
#include "render/picture/picture.hpp"

namespace keyway::js {
namespace {

using bindings::Answer;
using bindings::Question;
using bindings::SharedLevel;
using render::Report;

/// Only the status and the counts: the page's data has the path, in far less room.
void write_outline(const char* name, Answer answer, JsonWriter& json) {
  if (auto* route = std::get_if<Route>(&answer.result)) {
    route->path.clear();
    route->events.clear();
    route->walkers.clear();
  }
  json.key(name).raw(answer.json());
}

/// The check's findings. The route is the first play, which the legend and the labels suit.
Report check_and_route(const SharedLevel& level, const Query& query, JsonWriter& json) {
  const Answer check = bindings::ask(solver(), Question::check, level, query);
  Report report = check.report(query.limits);
  write_outline("check", check, json);
  if (check.assumed_status() == "unsolvable") return report;
  const Answer route = bindings::ask(solver(), Question::route, level, query);
  write_outline("route", route, json);
  for (render::Play& play : make_report(*level, std::get<Route>(route.result)).plays) {
    json.field("routePlay", 0);
    report.plays.insert(report.plays.begin(), std::move(play));
    for (render::Note& note : report.notes) {
      if (note.play) ++*note.play;
    }
  }
  return report;
}

/// A play that picks up all the loot in reach, not proved shortest. Nothing if none is soon found.
std::optional<render::Play> loot_tour(const Level& level, const Query& query, const Reach& reach) {
  std::optional<State> state = begin_play(level, query);
  render::Play tour;
  Query leg = query;
  leg.collect = Collect::none;
  for (const Round& round : reach.order) {
    for (const Thing& thing : round.things) {
      if (thing.what != Thing::What::loot || state->taken.contains(thing.at)) continue;
      constexpr std::size_t longest = 20'000;
      leg.to = thing.at;
      const Route route = solver().route(level, leg);
      if (route.status != Status::found || tour.path.size() > longest) return std::nullopt;
      tour.path.insert(tour.path.end(), route.path.begin() + (tour.path.empty() ? 0 : 1),
                       route.path.end());
      state = verify(level, leg, route.path).state;
      bindings::set_start(leg, *state);
    }
  }
  tour.events = verify(level, query, tour.path).events;
  return tour;
}

/// Only the question that the judge asks.
Report judges_question(const SharedLevel& level, const Query& query, JsonWriter& json) {
  const judge::Problem& problem = judge::problem_named(level->judge->problem);
  if (problem.goal == judge::Goal::none) return {};
  const Answer answer = bindings::ask(
      solver(), problem.asks_reach() ? Question::reach : Question::route, level, query);
  Report report = answer.report(query.limits);
  write_outline(problem.asks_reach() ? "reach" : "route", answer, json);
  // Where the judge counts what can be reached, the path is a way round all of that.
  const auto* reach = std::get_if<Reach>(&answer.result);
  if (reach != nullptr && reach->loot_reached > 0) {
    if (auto tour = loot_tour(level->loaded.level, query, *reach)) report.plays.push_back(*tour);
  }
  if (!report.plays.empty()) json.field("routePlay", 0);
  return report;
}

}  // namespace

void draw_answers(const Request& request, JsonWriter& json) {
  const SharedLevel level = level_of(request);
  const Query query = request.query(level->loaded, level->loaded.query);
  Report report;
  try {
    if (member(request.fields(), "query")) {
      report =
          level->judge ? judges_question(level, query, json) : check_and_route(level, query, json);
    }
  } catch (const bindings::QueryError& error) {  // A level that has no start yet is still drawn.
    json.field("invalid", error.what());
    render::add_rounds(report, level->loaded.level, query);
  }
  json.field("isShaded", !report.rounds.values.empty());
  json.key("kinds").objects(level->loaded.level.kinds().subspan(1), [&](const ItemKind& kind) {
    json.field("name", kind.name).field("spent", kind.spent);
  });
  json.key("flags").objects(level->loaded.level.flags(), [&](const FlagInfo& flag) {
    json.field("name", flag.name).field("on", flag.on);
  });
  if (request.text("picture") == "svg") {
    json.field("picture", render::svg_picture(*level, report));
  } else {
    json.key("page").raw(render::page_data(*level, report));
  }
}

void draw_play(const Request& request, JsonWriter& json) {
  const SharedLevel level = level_of(request);
  bindings::Game game(level, level->loaded.query);
  render::Play so_far{.path = game.walkers()};
  const int walkers = static_cast<int>(so_far.path.size());
  for (int walker = 0; walkers > 1 && walker < walkers; ++walker) so_far.walkers.push_back(walker);
  if (walkers == 1) so_far.events = verify(game.grid(), game.query, so_far.path).events;
  for (const Json each : list_of(required(request.fields(), "moves"), "moves")) {
    const Move move = move_of(each);
    const Applied applied = apply(game.grid(), game.state, move);
    if (!applied.legal) throw bindings::QueryError("the rules forbid one of these moves");
    for (Event event : applied.events) {
      event.step += std::ssize(so_far.path);
      so_far.events.push_back(event);
    }
    so_far.path.insert(so_far.path.end(), applied.path.begin(), applied.path.end());
    if (walkers > 1) so_far.walkers.resize(so_far.path.size(), move.walker);
  }
  write_game(game, json);
  json.key("page").raw(render::page_data(*level, {.plays = {std::move(so_far)}}));
}

void find_hint(const Request& request, JsonWriter& json) {
  const SharedLevel level = level_of(request);
  const bindings::Game game(level, level->loaded.query, request.text("saved"));
  const Query query =
      bindings::in_play(level, game.state,
                        request.query(level->loaded, game.query_from_here(Question::route)))
          .query;
  const Answer answer = bindings::ask(solver(), Question::route, level, query);
  const auto& route = std::get<Route>(answer.result);
  json.field("status", answer.status()).field("steps", route.steps);
  if (route.path.empty()) return;
  const std::vector<Move> moves =
      verify(game.grid(), answer.query, route.path, route.walkers).moves;
  if (!moves.empty()) json.key("move").object([&] { write_move(moves.front(), json); });
}

}  // namespace keyway::js
