#pragma once

// All that the command line and the bindings have in common: open a level, ask a question of it,
// play it, and report. They add only their language's names and types.
//
//     const SharedLevel level = open_levels("crypt.tmx", {}).front();
//     const Answer answer = ask(solver, read_request(Question::route, level, nullptr, fields));
//     print(answer.json());
//
// A bad file throws `InputError`, and a bad field or query `QueryError`.

#include <functional>
#include <map>
#include <memory>

#include "app/fields.hpp"
#include "contest/problems/problem.hpp"
#include "keyway/formats.hpp"
#include "keyway/keyway.hpp"
#include "render/json/json_writer.hpp"
#include "render/report/report.hpp"

namespace keyway::app {

using detail::path_from_utf8;
using render::JsonWriter;

// ---- Levels ----

/// A level with the query and names of its rules. It never changes, so answers share it.
using SharedLevel = std::shared_ptr<const render::Subject>;

/// The bytes of files, by their paths in UTF-8.
using FileMap = std::map<std::string, std::string>;
FileSource source_of(const FileMap& files);

/// Its format may also be a judge problem.
struct OpenOptions : LoadOptions {
  std::optional<int> case_number{};  ///< Keeps only this case of a judge's input.

  /// Throws for a format that does not exist, or options that do not go with it.
  void check() const;
};

/// The levels of a file, or the cases of a judge's input: at least one. Give `bytes` if the file
/// has been read already.
std::vector<SharedLevel> open_levels(const std::filesystem::path& file, const OpenOptions& options,
                                     std::optional<std::string_view> bytes = {});

/// One case of a judge's input, with no file yet.
render::Subject judge_subject(const judge::Problem& problem, judge::Case test, int number);

/// The one level in `text`, under the text of a rules file if there is one.
SharedLevel parse(std::string_view text, const std::optional<std::string>& rules,
                  const std::string& format);

/// From a `Terrain` for each cell, row by row, and as many costs or none.
LevelBuilder terrain_builder(int width, int height, std::span<const std::uint8_t> cells,
                             std::span<const double> costs = {});
/// A `Terrain` for each cell, row by row.
std::string terrain_of(const Level& level);

/// `level` under the names and query of `like`.
SharedLevel relabelled(const Level& level, const render::Subject& like = {});

/// A level after a list of the schema's edits. What `play` did to an edited cell becomes part of
/// the level, and `play` forgets it.
Level with_edits(LevelBuilder level, const Field& edits, State* play = nullptr);
/// One of a repair's.
Edit read_edit(const Level& level, const Field& edit);

/// Anything on a level but its terrain. What its role has no use for is null or 0.
struct LevelThing {
  AnyRole role;
  Point at{};
  const std::string* item = nullptr;  ///< The kind that it gives, or the first that it needs.
  int count = 0;
  const std::string* flag = nullptr;
  std::optional<Point> to{};
  std::optional<Direction> direction{};
};

/// Those of one role, by its name; or with none, all.
std::vector<LevelThing> things_of(const Level& level, std::string_view role = "");

// ---- Questions ----

enum class Question : std::uint8_t { route, reach, check, can_win, distances, repair };
inline constexpr std::array<std::string_view, 6> question_names{"route",   "reach",     "check",
                                                                "can_win", "distances", "repair"};
Question question_named(std::string_view name);

struct Game;

struct Request {
  Question question = Question::route;
  SharedLevel level{};
  Query query{};
  RepairOptions repair{};
  bool explain = false;     ///< The JSON of an impossible route says why it is so.
  bool layers = false;      ///< Pictures of a route or a reach show the search, layer by layer.
  bool is_changed = false;  ///< The caller gave a part of the question, so it is not a judge's.
  bool names_keys = false;  ///< The caller gave `query.held`, even if it is empty.
  /// The caller reads arrays in place. So the JSON leaves a route's path empty, and a map of
  /// distances may cover only a part of the level.
  bool reads_arrays = false;

  // Each replaces that part of the query whole.
  void set_start(decltype(Query::from) from, bool all_starts = false);
  void set_goals(std::span<const Point> goals);
};

/// The level's own query, or else that of `play` from where it is now, as `change` leaves it. With
/// another start, a question about a play is for another walker, who holds only the keys and breaks
/// named. Without one, those that are named take the place of the player's.
Request make_request(Question question, SharedLevel level, const Game* play,
                     const std::function<void(Request&)>& change);
/// The same, changed as the fields of the schema's query say. With no level, it only checks those
/// that need none.
Request read_request(Question question, SharedLevel level, const Game* play, const Field& fields);

struct Answer {
  Request asked{};  ///< With what is left of its time, and nothing that points to the caller.
  render::AnyResult result{};
  bool is_move = false;  ///< It is what one move of a play did.

  [[nodiscard]] const LoadedLevel& loaded() const { return asked.level->loaded; }
  [[nodiscard]] const Result& common() const;
  /// With `assumed`, the level's doubts are left aside.
  [[nodiscard]] std::string_view status(bool assumed = false) const;
  [[nodiscard]] bool is_proved_no(bool assumed = false) const;
  /// A reach's rounds or a distance map's steps, over the level's own bounds. It may be empty.
  [[nodiscard]] const CellMap& map() const;
  /// Laid out like `map`. Empty where costs equal steps.
  [[nodiscard]] std::span<const double> costs() const;

  /// What the judge would print, if the level and the question are a judge's own.
  [[nodiscard]] std::optional<std::int64_t> judge_count() const;
  /// A route as Sokoban's letters, in capitals for a push; unless `always`, only on a level with
  /// targets. Nothing if it has any other sort of move, or several walkers.
  [[nodiscard]] std::optional<std::string> lurd(bool always = false) const;
  /// Why a route is impossible, if a short search can tell; no findings for any other answer.
  [[nodiscard]] Check obstacles() const;

  /// What a check found the winning plays to need, as an `[expect]` for a rules file. With
  /// `for_one_level`, it is for this level alone among those that share their rules.
  [[nodiscard]] std::string needs_text(bool for_one_level = false) const;

  /// The schema's result, on one line.
  [[nodiscard]] std::string json(bool with_lurd = false) const;
  /// The level under this query, with any judge's answer.
  [[nodiscard]] render::Subject subject() const;
  [[nodiscard]] render::Report report(std::size_t most_notes = render::Report::max_notes) const;
  /// Adds what is out of reach, if a short search can tell.
  void shade(render::Report& report) const;
  /// As "svg", "html" or "text".
  [[nodiscard]] std::string picture(std::string_view format) const;
};

/// Throws in place of answering `invalid`, and for a field that the question cannot use.
Answer ask(Solver& solver, Request request);

/// A level alone. As "text" it is a row of characters for each row of cells, with no legend.
std::string picture_of(const render::Subject& level, std::string_view format);

/// Calls `job` for each index below `count`, on this thread and others, with a solver for each.
/// Once this one has no more to do, it calls `wait` every so often. After a job throws, no other
/// begins, and the exception comes out here.
void run_in_parallel(
    std::size_t count, std::size_t threads, const std::function<void(std::size_t, Solver&)>& job,
    const std::function<void()>& wait = [] {});

/// For `Limits::parallel_invoke`. If no thread can be had, one job follows the other.
void parallel_invoke(const std::function<void()>& first, const std::function<void()>& second);

struct JudgeOptions {
  std::string file = "<input>";
  bool validate = false;
  Limits limits{};  ///< With `parallel_invoke`, two threads share out a long input's cases.
  /// Told of the text that is left, before each search. After a null one, the input is not used
  /// again.
  std::function<void(std::string_view)> on_read = [](std::string_view /*rest*/) {};
};

/// What a judge wants printed for a whole input. Nothing if a limit came first.
std::optional<std::string> judge_output(std::string_view problem, std::string_view input,
                                        const JudgeOptions& options);

// ---- Playing ----

/// A play so far, with the level and the goal that it belongs to.
struct Game {
  Request begun{};
  State state{};
  Level played{};  ///< With the query's blocked cells as rock.

  /// At the request's start, or as `save_state` left it.
  explicit Game(Request request, const std::optional<std::string>& saved = {});

  [[nodiscard]] bool won() const { return meets_goal(played, begun.query, state); }
  [[nodiscard]] std::vector<Point> walkers() const;
  /// The kinds of which any are held.
  [[nodiscard]] std::map<std::string, std::int64_t> held() const;
  [[nodiscard]] std::map<std::string, bool> flags() const;
  /// The cells in one of `cell_lists`, by its index.
  [[nodiscard]] std::vector<Point> cells(std::size_t list) const;
  static constexpr std::array<std::string_view, 5> cell_lists{"opened", "broken", "taken", "used",
                                                              "blocks"};

  /// What the move did, as a route without its first cell; `impossible` if the rules forbid it.
  Answer apply(const Move& move);
  /// Changes the level under the play. Nothing changes if it throws.
  void edit(const Field& edits);
  /// Goes on, from `now`, on an edited copy of the level.
  void move_to(SharedLevel level, const State& now);
};

/// Whether an event's `kind` and `count` mean anything.
inline bool has_kind(const Event& event) {
  using What = Event::What;
  return event.what == What::set_count ||
         (event.count > 0 && event.what != What::link && event.what != What::loot &&
          event.what != What::set_state);
}

/// In `play`, a move that gives only its cell, or only that and its name, may be one of the game's
/// own.
Move read_move(const Field& move, const Game& play);

// ---- JSON. Each `write` adds the fields of one of the schema's objects. ----

void write(JsonWriter& json, const render::Subject& level);
void write(JsonWriter& json, const LevelThing& thing);
void write(JsonWriter& json, const Game& play);
void write(JsonWriter& json, const Move& move);
/// Those that every result has, less its file.
void write_status(JsonWriter& json, const Answer& answer);

/// An object, or an array of them.
template <class Value>
std::string json_of(const Value& value) {
  JsonWriter json;
  if constexpr (std::ranges::range<Value>) {
    json.objects(value, [&](const auto& each) { write(json, each); });
  } else {
    json.object([&] { write(json, value); });
  }
  return json.take();
}

}  // namespace keyway::app
