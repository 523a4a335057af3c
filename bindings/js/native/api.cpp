// The operations behind the package's API.

#include <map>

#include "contest/problems/problem.hpp"
#include "keyway/names.hpp"
#include "keyway/saved_state.hpp"
#include "operations.hpp"
#include "render/picture/picture.hpp"

namespace keyway::js {
namespace {

using bindings::Answer;
using bindings::Game;
using bindings::SharedLevel;

std::map<int, SharedLevel> levels;
int next_id = 0;

void write_bounds(Rect bounds, JsonWriter& json) {
  json.key("bounds").object([&] {
    json.field("x", bounds.x).field("y", bounds.y);
    json.field("width", bounds.width).field("height", bounds.height);
  });
}

void keep_and_write(const SharedLevel& level, JsonWriter& json) {
  levels[next_id] = level;
  const LoadedLevel& loaded = level->loaded;
  json.field("id", next_id++).field("name", loaded.name).field("warnings", loaded.warnings);
  json.key("doubts").array(loaded.level.doubts(),
                           [&](const Doubt& doubt) { json.value(doubt.message()); });
  write_bounds(loaded.level.bounds(), json);
}

/// A play is its level, its first query and its saved state, so it needs nothing kept here.
Game game_of(const Request& request) {
  const SharedLevel level = level_of(request);
  const std::string saved = request.text("saved");
  return {
      level, request.query(level->loaded, level->loaded.query, "begun"),
      member(request.fields(), "saved") ? std::optional<std::string_view>(saved) : std::nullopt};
}

RepairOptions repair_options(Json fields) {
  RepairOptions options;
  if (const Json edits = member(fields, "edits")) options.edits = whole_number(edits, "edits");
  if (const Json only = member(fields, "only")) {
    for (const Json each : list_of(only, "only")) {
      options.only.push_back(bindings::value_named<Edit::What>("only", text_of(each, "only")));
    }
  }
  return options;
}

}  // namespace

Solver& solver() {
  static Solver only;
  return only;
}

SharedLevel level_of(const Request& request) {
  const auto entry = levels.find(whole_number(required(request.fields(), "id"), "id"));
  if (entry == levels.end()) throw bindings::QueryError("this level has been freed");
  return entry->second;
}

void write_move(const Move& move, JsonWriter& json) {
  json.field("to", move.to).field("how", name_of(move.how));
  json.field("walker", move.walker).field("jump", move.jump);
}

void write_game(const Game& game, JsonWriter& json) {
  json.field("walkers", game.walkers()).field("won", game.won());
  json.field("saved", save_state(game.grid(), game.state));
  json.key("held").object([&] {
    for (const auto& [kind, count] : game.held()) json.field(kind, count);
  });
  json.key("moves").objects(legal_moves(game.grid(), game.state),
                            [&](const Move& move) { write_move(move, json); });
}

void open_levels(const Request& request, JsonWriter& json) {
  json.key("levels").objects(bindings::open_levels(request.text("path"), request.open_options()),
                             [&](const SharedLevel& level) { keep_and_write(level, json); });
}

void edit_level(const Request& request, JsonWriter& json) {
  const SharedLevel level = level_of(request);
  const Level& grid = level->loaded.level;
  const Level changed = edited(grid, edits_of(grid, required(request.fields(), "edits")));
  keep_and_write(bindings::relabelled(changed, *level), json);
}

void release_level(const Request& request, JsonWriter& /*json*/) {
  levels.erase(whole_number(required(request.fields(), "id"), "id"));
}

void ask(const Request& request, JsonWriter& json) {
  const SharedLevel level = level_of(request);
  const bindings::Question question = bindings::question_named(request.text("question"));
  bindings::Asked asked{level};
  if (member(request.fields(), "saved")) {
    const Game game = game_of(request);
    asked = bindings::in_play(level, game.state,
                              request.query(level->loaded, game.query_from_here(question)));
  } else {
    asked.query = request.query(level->loaded, level->loaded.query);
  }
  const Answer answer = bindings::ask(solver(), question, asked.level, std::move(asked.query),
                                      repair_options(request.fields()));
  json.key("result").raw(answer.json());
  if (const auto* distances = std::get_if<Distances>(&answer.result)) {
    write_bounds(distances->steps.bounds, json);
    json.field("steps", distances->steps.values).field("costs", distances->costs);
  }
  const std::string picture = request.text("picture");
  if (picture == "svg") {
    json.field("picture", answer.svg());
  } else if (picture == "html") {
    json.field("picture", render::replay_page(answer.subject(), answer.report()));
  } else if (!picture.empty()) {
    throw bindings::QueryError("picture must be svg or html");
  }
}

void play(const Request& request, JsonWriter& json) {
  Game game = game_of(request);
  if (const Json move = member(request.fields(), "move")) {
    json.key("result").raw(game.apply(move_of(move)).json());
  }
  write_game(game, json);
}

void judge_input(const Request& request, JsonWriter& json) {
  const Limits limits = request.query({}, {}).limits;
  json.field("output",
             bindings::judge_output(request.text("problem"), request.files().at("input"), limits));
}

void list_problems(const Request& /*request*/, JsonWriter& json) {
  json.key("problems").objects(judge::problems(), [&](const judge::Problem& problem) {
    json.field("name", problem.name).field("title", problem.title);
  });
}

}  // namespace keyway::js
