// What the playground needs besides the package's API: to open, annotate and repair a designer's
// files, and to draw in the form that the replay page's scripts take. It keeps no level here, so
// each call brings the files.

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/common/wording.hpp"
#include "formats/editor/matches.hpp"
#include "formats/init/starter.hpp"
#include "formats/load/load.hpp"
#include "formats/text/text_grid.hpp"
#include "js/native/call.hpp"
#include "render/picture/picture.hpp"

namespace keyway::js {
namespace {

using namespace formats;
using render::Report;

/// The one at `index`, after any `edits`.
SharedLevel pick(const Call& call, const std::vector<SharedLevel>& all) {
  const std::size_t index = call["index"] ? call["index"].whole() : 0;
  const SharedLevel& level = all[index < all.size() ? index : 0];
  return call["edits"]
             ? app::relabelled(app::with_edits(LevelBuilder(level->loaded.level), call["edits"]),
                               *level)
             : level;
}

app::Answer ask(Question question, const SharedLevel& level, const Call& call,
                const app::Game* play = nullptr) {
  return app::ask(solver(), app::read_request(question, level, play, call["query"]));
}

app::Game game_of(const Call& call) {
  const SharedLevel level = pick(call, call.open());
  return app::Game({.level = level, .query = level->loaded.query}, call["saved"].optional_text());
}

/// The cells of all things that one selector picks out and one rule now matches.
class ThingFinder {
 public:
  explicit ThingFinder(const Rules& rules) : rules_(rules), legend_(rules) {}

  void add_text(Source source) {
    source.drop_variation_selectors();
    const TextGrid grid = read_text_rows(source, rules_);
    std::map<std::string, std::vector<int>*> known;
    for (int y = 0; y < std::ssize(grid.rows); ++y) {
      for (int x = 0; const std::string_view each : detail::characters_of(grid.rows[y].text)) {
        const std::string character(each);
        std::vector<int>*& cells = known[character];
        if (cells == nullptr) {
          cells = &group_of({.sort = Sort::character, .character = character},
                            concat("char = ", toml_string(character), '\n'));
        }
        cells->insert(cells->end(), {x++, y, 1, 1});
      }
    }
  }

  void add_map(const EditorMap& map, const LoadedLevel& loaded) {
    for (const CellLayer& layer : map.layers) {
      std::map<std::uint32_t, std::vector<int>*> known;
      layer.for_each_row_of_runs([&](std::uint32_t index, Point cell, int length) {
        const Traits& traits = map.cell_traits[index];
        std::vector<int>*& cells = known[index];
        if (cells == nullptr) cells = &group_of(traits, plain_selector(map, traits));
        add_box(*cells, map, loaded, layer.area, layer.box_of(cell, length));
      });
    }
    for (const Object& object : map.objects) {
      add_box(group_of(object.traits, plain_selector(map, object.traits)), map, loaded, object.area,
              object.shape.bounds());
    }
  }

  void write(JsonWriter& json) const {
    json.key("things").objects(groups_, [&](const auto& group) {
      const auto& [selector, rule] = group.first;
      json.field("selector", selector).field("rule", rule).field("rects", group.second);
    });
  }

 private:
  std::vector<int>& group_of(const Traits& traits, const std::string& selector) {
    const Rule* rule = legend_.meaning_of(traits, "").rule;
    return groups_[{selector, rule ? std::optional(rule - rules_.legend.data()) : std::nullopt}];
  }

  /// Adds x, y, width and height in the level's cells, unless the area is not part of the level.
  static void add_box(std::vector<int>& cells, const EditorMap& map, const LoadedLevel& loaded,
                      std::size_t index, Box box) {
    const Area& area = map.areas[index];
    const auto label = std::ranges::find(loaded.areas, area.name, &Label::name);
    if (label == loaded.areas.end() && map.areas.size() > 1) return;
    const Label whole{.bounds = loaded.level.bounds(),
                      .corner = {loaded.level.bounds().x, loaded.level.bounds().y}};
    const Label& place = label == loaded.areas.end() ? whole : *label;
    const double size = area.infinite ? map.cell_size : area.extent.width / place.bounds.width;
    const Point first = cell_under(
        {box.x + std::min(box.width, size) / 2, box.y + std::min(box.height, size) / 2}, size);
    const auto span = [&](double length) {
      return static_cast<int>(std::clamp(std::round(length / size), 1.0, 1e6));
    };
    cells.insert(cells.end(),
                 {first.x - place.corner.x + place.bounds.x,
                  first.y - place.corner.y + place.bounds.y, span(box.width), span(box.height)});
  }

  const Rules& rules_;
  Legend legend_;
  std::map<std::pair<std::string, std::optional<std::ptrdiff_t>>, std::vector<int>> groups_;
};

/// Only the status and the counts: the page's data has the path, in far less room.
void write_outline(app::Answer answer, JsonWriter& json) {
  if (auto* route = std::get_if<Route>(&answer.result)) {
    route->path.clear();
    route->events.clear();
    route->walkers.clear();
  }
  json.key(app::question_names[static_cast<std::size_t>(answer.asked.question)]).raw(answer.json());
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
      leg.from = *state;
    }
  }
  tour.events = verify(level, query, tour.path).events;
  return tour;
}

/// A judge's own question; or else the check's findings. The route is the first play, which the
/// legend and the labels suit.
Report report_on(const SharedLevel& level, const Call& call, JsonWriter& json) {
  const judge::Problem* problem =
      level->judge ? &judge::problem_named(level->judge->problem) : nullptr;
  if (problem != nullptr && problem->goal == judge::Goal::none) return {};
  const app::Answer first = ask(problem == nullptr      ? Question::check
                                : problem->asks_reach() ? Question::reach
                                                        : Question::route,
                                level, call);
  Report report = first.report();
  first.shade(report);
  write_outline(first, json);
  std::optional<render::Play> play;
  if (const auto* reach = std::get_if<Reach>(&first.result);
      reach != nullptr && reach->loot_reached > 0) {
    play = loot_tour(level->loaded.level, first.asked.query, *reach);
  } else if (problem == nullptr && first.status(true) != name_of(Check::Status::unsolvable)) {
    const app::Answer route = ask(Question::route, level, call);
    write_outline(route, json);
    for (render::Play& found : make_report(*level, route.result).plays) play = std::move(found);
  }
  if (play) report.plays.insert(report.plays.begin(), std::move(*play));
  for (render::Note& note : report.notes) {
    if (play && note.play) ++*note.play;
  }
  if (play || (problem != nullptr && !report.plays.empty())) json.field("routePlay", 0);
  return report;
}

void draw_scene(const Call& call, JsonWriter& json) {
  const std::vector<SharedLevel> all = call.open();
  const SharedLevel level = pick(call, all);
  const app::Request request = app::read_request(Question::check, level, nullptr, call["query"]);
  Report report;
  try {
    if (call["query"]) report = report_on(level, call, json);
  } catch (const app::QueryError& error) {  // A level that has no start yet is still drawn.
    json.field("invalid", error.what());
    app::Answer{request}.shade(report);
  }
  if (call["query"] && all[0]->judge) {
    json.field("output",
               app::judge_output(call["format"].text(), call.files.at(call["path"].text()),
                                 {.limits = request.query.limits}));
  }
  app::write(json.field("isShaded", !report.rounds.values.empty()), *level);
  json.key("names").array(all, [&](const SharedLevel& each) { json.value(each->loaded.name); });
  if (call["picture"]) {
    json.field("picture", render::svg_picture(*level, report));
  } else {
    json.key("page").raw(render::page_data(*level, report));
  }
}

void draw_play(const Call& call, JsonWriter& json) {
  app::Game game = game_of(call);
  render::Play so_far{.path = game.walkers()};
  const int walkers = static_cast<int>(so_far.path.size());
  for (int walker = 0; walkers > 1 && walker < walkers; ++walker) so_far.walkers.push_back(walker);
  if (walkers == 1) so_far.events = verify(game.played, game.begun.query, so_far.path).events;
  for (const app::Field& each : call["moves"].list()) {
    const Move move = app::read_move(each, game);
    const Applied applied = apply(game.played, game.state, move);
    if (!applied.legal) throw app::QueryError("the rules forbid one of these moves");
    for (const Event& event : applied.events)
      so_far.events.emplace_back(event).step += std::ssize(so_far.path);
    so_far.path.insert(so_far.path.end(), applied.path.begin(), applied.path.end());
    if (!game.played.rules().moves.empty()) so_far.choices.push_back(move);
    if (walkers > 1) so_far.walkers.resize(so_far.path.size(), move.walker);
  }
  app::write(json.field("saved", save_state(game.played, game.state)), game);
  json.key("moves").raw(app::json_of(legal_moves(game.played, game.state)));
  json.key("page").raw(render::page_data(*game.begun.level, {.plays = {std::move(so_far)}}));
}

/// Of a saved play, if there is one. A route comes with its moves.
void ask_once(const Call& call, JsonWriter& json) {
  const auto game = call["saved"] ? std::optional(game_of(call)) : std::nullopt;
  const app::Answer answer =
      ask(app::question_named(call["question"].text()),
          game ? game->begun.level : pick(call, call.open()), call, game ? &*game : nullptr);
  write_outline(answer, json);
  if (call["page"]) json.key("page").raw(render::page_data(answer.subject(), answer.report()));
  const auto* route = std::get_if<Route>(&answer.result);
  if (route == nullptr || route->path.empty()) return;
  json.key("moves").raw(app::json_of(
      route->choices.empty()
          ? verify(answer.loaded().level, answer.asked.query, route->path, route->walkers).moves
          : route->choices));
}

void pick_files(const Call& call, JsonWriter& json) {
  std::vector<std::filesystem::path> files;
  for (const auto& file : call.files) files.push_back(path_from_utf8(file.first));
  const LevelFiles picked = pick_levels(call["folder"].text(), files, call.options().files);
  json.key("levels").array(picked.levels,
                           [&](const auto& file) { json.value(display_name(file)); });
  json.key("skipped").objects(picked.skipped, [&](const auto& entry) {
    json.field("path", display_name(entry.first)).field("why", entry.second);
  });
}

void inspect_file(const Call& call, JsonWriter& json) {
  const Files files(call.options().files);
  const Source source = files.open(call["path"].text());
  json.field("text", source.text);
  if (!call["asLevel"]) return;
  json.field("format", format_names[static_cast<std::size_t>(choose_format(source, ""))]);
  if (const std::optional<Source> rules = find_rules_file(files, source.path))
    json.field("rulesFile", rules->name).field("rules", rules->text);
}

void list_files_read(const Call& call, JsonWriter& json) {
  std::set<std::filesystem::path> read;
  LoadOptions options = call.options();
  options.files.on_read = [&](const std::filesystem::path& file) { read.insert(file); };
  try {
    static_cast<void>(load_levels(call["path"].text(), options));
  } catch (const InputError&) {
    // The rules may be half typed, and the map needs its files all the same.
    const Files files(options.files);
    const Source source = files.open(call["path"].text());
    const Format format = choose_format(source, options.format);
    if (needs_rules(format)) read_editor_map(files, source, format);
  }
  json.key("read").array(call.files, [&](const auto& file) {
    if (read.contains(path_from_utf8(file.first).lexically_normal())) json.value(file.first);
  });
}

void repair_text(const Call& call, JsonWriter& json) {
  const SharedLevel level = pick(call, call.open());
  std::vector<Edit> edits;
  for (const app::Field& edit : call["repair"].list())
    edits.push_back(app::read_edit(level->loaded.level, edit));
  json.field("text", edit_text(call["path"].text(), call.options(), edits));
}

void list_selected(const Call& call, JsonWriter& json) {
  const LoadOptions options = call.options();
  const Files files(options.files);
  const Source source = files.open(call["path"].text());
  const SharedLevel level = pick(call, call.open());
  const Rules rules = options.rules ? read_rules(files.open(*options.rules)) : Rules();
  ThingFinder finder(rules);
  const Format format = choose_format(source, options.format);
  if (format == Format::text) finder.add_text(source);
  if (needs_rules(format))
    finder.add_map(read_editor_map(files, source, format, rules.project), level->loaded);
  finder.write(json);
  json.key("roles").objects(role_table, [&](const RoleRow& row) {
    json.field("name", row.name).field("keys", row.keys);
  });
}

/// The selectors of an editor's things that need a rule and have none.
void list_unmatched(const Call& call, JsonWriter& json) {
  const LoadOptions options = call.options();
  const Files files(options.files);
  const Source source = files.open(call["path"].text());
  const Rules rules = options.rules ? read_rules(files.open(*options.rules)) : Rules();
  const EditorMap map =
      read_editor_map(files, source, choose_format(source, options.format), rules.project);
  Legend legend(rules);
  std::set<std::string> selectors;
  for (const ThingGroup& group : group_things(map)) {
    if (needs_a_rule(*group.traits) && legend.meaning_of(*group.traits, "").rule == nullptr)
      selectors.insert(plain_selector(map, *group.traits));
  }
  json.key("selectors").array(selectors, [&](const std::string& each) { json.value(each); });
}

constexpr auto for_the_playground = std::to_array<Operation>({
    {"scene", draw_scene},
    {"position", draw_play},
    {"askOnce", ask_once},
    {"pick", pick_files},
    {"inspect", inspect_file},
    {"filesRead", list_files_read},
    {"repairedText", repair_text},
    {"selected", list_selected},
    {"unmatched", list_unmatched},
    {"items",
     [](auto& call, auto& json) {
       json.key("items").raw(
           app::json_of(app::things_of(pick(call, call.open())->loaded.level, "item")));
     }},
    {"validate", [](auto& call, auto& /*json*/) { static_cast<void>(call.open()); }},
    {"starterRules",
     [](auto& call, auto& json) {
       json.field("rules", starter_rules(call["path"].text(), call.options()));
     }},
});

}  // namespace

std::span<const Operation> playground_operations() { return for_the_playground; }

}  // namespace keyway::js
