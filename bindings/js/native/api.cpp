// The module's exports, and the operations behind the package's API. No exception leaves: a failure
// is a reply with the field `fault`.

#include <algorithm>

#include "js/native/call.hpp"

namespace keyway::js {
namespace {

// What JavaScript holds, by its `id`.
std::map<int, SharedLevel> levels;
std::map<int, app::Game> games;
int next_id = 0;

// What the last reply points into.
std::string reply;
std::string terrain;
app::Answer last_answer;

template <class Value>
Value& find(std::map<int, Value>& all, const Call& call) {
  const auto entry = all.find(call["id"].whole());
  if (entry == all.end()) throw app::QueryError("this level or play has been freed");
  return entry->second;
}

const Level& grid_of(const Call& call) { return find(levels, call)->loaded.level; }

void keep(const SharedLevel& level, JsonWriter& json) {
  levels[next_id] = level;
  app::write(json.field("id", next_id++), *level);
}

/// Its address and length, for JavaScript to copy out of the module's memory.
void write_array(const char* name, const auto& values, JsonWriter& json) {
  json.field(name, std::array{reinterpret_cast<std::uintptr_t>(values.data()), values.size()});
}

void from_array(const Call& call, JsonWriter& json) {
  const std::string& cells = call.files.at("terrain");
  const std::string& bytes = call.files.at("costs");
  std::vector<double> costs(bytes.size() / sizeof(double));
  bytes.copy(reinterpret_cast<char*>(costs.data()), costs.size() * sizeof(double));
  const int width = call["width"].whole(1);
  LevelBuilder level = app::terrain_builder(
      width, static_cast<int>(cells.size()) / width,
      {reinterpret_cast<const std::uint8_t*>(cells.data()), cells.size()}, costs);
  keep(app::relabelled(app::with_edits(std::move(level), call["edits"])), json);
}

void ask(const Call& call, JsonWriter& json) {
  const app::Game* const play = games.contains(call["id"].whole()) ? &find(games, call) : nullptr;
  const SharedLevel level = play != nullptr ? play->begun.level : find(levels, call);
  app::Request request =
      app::read_request(app::question_named(call["question"].text()), level, play, call["query"]);
  request.reads_arrays = true;
  last_answer = app::ask(solver(), std::move(request));
  json.key("result").raw(last_answer.json());
  if (call["picture"]) json.field("picture", last_answer.picture(call["picture"].text()));
  if (const auto* route = std::get_if<Route>(&last_answer.result))
    write_array("path", route->path, json);
  if (last_answer.asked.question != Question::distances) return;
  const auto [x, y, width, height] = last_answer.map().bounds;
  json.field("window", std::array{x, y, width, height});
  write_array("steps", last_answer.map().values, json);
  write_array("costs", last_answer.costs(), json);
}

void begin_play(const Call& call, JsonWriter& json) {
  app::Request request =
      app::read_request(Question::route, find(levels, call), nullptr, call["query"]);
  games.emplace(next_id, app::Game(std::move(request), call["saved"].optional_text()));
  json.field("id", next_id++);
}

constexpr auto operations = std::to_array<Operation>({
    {"ask", ask},
    {"apply",
     [](auto& call, auto& json) {
       app::Game& game = find(games, call);
       json.key("result").raw(game.apply(app::read_move(call["move"], game)).json());
     }},
    {"state", [](auto& call, auto& json) { app::write(json, find(games, call)); }},
    {"moves",
     [](auto& call, auto& json) {
       const app::Game& game = find(games, call);
       json.key("moves").raw(app::json_of(legal_moves(game.played, game.state)));
     }},
    {"save",
     [](auto& call, auto& json) {
       json.field("saved", save_state(find(games, call).played, find(games, call).state));
     }},
    {"edit",
     [](auto& call, auto& json) {
       find(games, call).edit(call["edits"]);
       keep(find(games, call).begun.level, json);
     }},
    {"play", begin_play},
    {"open",
     [](auto& call, auto& json) {
       json.key("levels").objects(call.open(), [&](auto& level) { keep(level, json); });
     }},
    {"parse",
     [](auto& call, auto& json) {
       keep(app::parse(call.files.at("text"), call["rules"].optional_text(),
                       call["format"].text_or_empty()),
            json);
     }},
    {"fromArray", from_array},
    {"edited",
     [](auto& call, auto& json) {
       keep(app::relabelled(app::with_edits(LevelBuilder(grid_of(call)), call["edits"]),
                            *find(levels, call)),
            json);
     }},
    {"terrain",
     [](auto& call, auto& json) {
       write_array("terrain", terrain = app::terrain_of(grid_of(call)), json);
     }},
    {"things",
     [](auto& call, auto& json) {
       json.key("things").raw(
           app::json_of(app::things_of(grid_of(call), call["what"].text_or_empty())));
     }},
    {"picture",
     [](auto& call, auto& json) {
       json.field("picture", app::picture_of(*find(levels, call), call["format"].text()));
     }},
    {"release",
     [](auto& call, auto& /*json*/) {
       levels.erase(call["id"].whole());
       games.erase(call["id"].whole());
     }},
    {"judge",
     [](auto& call, auto& json) {
       json.field("output", app::judge_output(call["problem"].text(), call.files.at("input"), {}));
     }},
    {"problems",
     [](auto& /*call*/, auto& json) {
       json.key("problems").objects(judge::problems(), [&](const judge::Problem& problem) {
         json.field("name", problem.name).field("title", problem.title);
       });
     }},
});

formats::Tree parse_call(std::string_view json) try {
  return formats::parse_json({.text = json});
} catch (const InputError& error) {
  throw app::QueryError("each string must be valid Unicode: " + error.cause());
}

std::string fault(std::string_view kind, const InputError& error) {
  JsonWriter json;
  json.object([&] {
    json.field("fault", kind).field("message", error.what()).field("file", error.file());
    json.field("line", error.line()).field("column", error.column());
    if (const auto* missing = dynamic_cast<const formats::MissingFile*>(&error))
      json.field("missing", missing->path);
  });
  return json.take();
}

std::string respond(std::string_view text, std::string_view bytes) try {
  const formats::Tree tree = parse_call(text);
  Call call{{tree.root()}};
  for (const app::Field& file : call["files"].list()) {
    const std::string& content = call.files[file["path"].text()] =
        bytes.substr(0, file["size"].whole());
    bytes.remove_prefix(content.size());
  }
  JsonWriter json;
  for (const auto all : {std::span<const Operation>(operations), playground_operations()}) {
    const auto found = std::ranges::find(all, call["operation"].node.text(), &Operation::first);
    if (found == all.end()) continue;
    json.object([&] { found->second(call, json); });
    break;
  }
  return json.take();
} catch (const InputError& error) {
  return fault("input", error);
} catch (const app::QueryError& error) {
  return fault("query", InputError(error.what()));
} catch (const std::bad_alloc&) {
  return fault("memory", InputError("out of memory"));
} catch (const std::exception& error) {
  return fault("internal", InputError(error.what()));
}

}  // namespace

Solver& solver() {
  static Solver only;
  return only;
}

app::OpenOptions Call::options() const {
  return {{.format = fields["format"].text_or_empty(),
           .rules = fields["rules"].optional_text(),
           .level = fields["level"].text_or_empty(),
           .files = app::source_of(files)}};
}

/// `input` holds the call's JSON and then its files. The reply is good until the next call.
extern "C" const char* keyway_call(const char* input, std::size_t json_size, std::size_t size) {
  std::string().swap(reply);
  last_answer = {};
  reply = respond({input, json_size}, {input + json_size, size - json_size});
  return reply.data();
}

extern "C" std::size_t keyway_reply_size() { return reply.size(); }

}  // namespace keyway::js
