// The matrix's columns for C++ and C. Usage: matrix_native STEM STYLE; run.py reads what it prints.

#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>
#include <iterator>

#include "keyway/formats.hpp"
#include "keyway/keyway.h"
#include "keyway/keyway.hpp"
#include "plain.hpp"

namespace keyway::bench {
namespace {

/// It returns a number that stands for its answer.
using Call = std::function<double()>;

std::string read_file(const std::string& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// Prints the CPU time of one call in the quickest of three batches, and the answer.
void measure(const char* who, const char* name, const Call& call) {
  double answer = 0;
  double best = 1e9;
  for (int count = 1, batches = 0; batches < 3;) {
    const std::clock_t began = std::clock();
    for (int index = 0; index < count; ++index) answer = call();
    const double seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    if (seconds < 0.002) {
      count *= 3;
      continue;
    }
    best = std::min(best, seconds / count);
    batches += seconds > 0.2 ? 3 : 1;
  }
  std::cout << who << '\t' << name << '\t' << best << '\t' << answer << '\n';
}

struct Input {
  Input(const std::string& stem, std::string of_style)
      : style(std::move(of_style)),
        text(read_file(stem + ".txt")),
        rules(read_file(stem + ".keyway.toml")),
        grid(text) {
    std::ifstream list(stem + ".extra");
    for (Point at; list >> at.x >> at.y;) extra_costs.push_back({at, 5});
    for (const char cell : grid.cells) {
      terrain.push_back(cell == '#' ? 1 : 0);
      if (style == "costs") costs.push_back(cell >= '2' && cell <= '9' ? cell - '0' : 1);
    }
  }

  std::string style;
  std::string text;
  std::string rules;
  PlainGrid grid;
  std::vector<ExtraCost> extra_costs;
  std::vector<std::uint8_t> terrain;
  std::vector<double> costs;
  int side = grid.side;
  bool is_bare = style == "plain" || style == "maze" || style == "costs";
  Point errand{8, 1};
  Point middle{side / 2 + 1, side / 2 + 1};
  Point exit{side - 1, side - 1};
};

void time_plain_code(const Input& in) {
  const auto time = [](const char* name, const Call& call) { measure("plain", name, call); };
  const auto index = [&](Point cell) { return cell.y * in.side + cell.x; };
  const auto length = [](const PlainResult& found) { return found.distance[found.path().back()]; };
  const int exit = index(in.exit);
  const Call route = [&] { return length(search(in.grid, in.style, exit)); };
  time("route", route);
  time("short route", [&] { return length(search(in.grid, in.style, index(in.errand))); });
  time("reach", [&] { return explore(in.grid, in.style, -1).distance[0] + 1; });
  time("can_win", [&] { return explore(in.grid, in.style, exit).end >= 0; });
  time("check", [&] { return passes_check(in.grid, in.style); });
  time("parse, route", [&] { return length(search(PlainGrid(in.text), in.style, exit)); });
  time("edit, route", route);
  if (!in.is_bare) return;
  const auto map = in.style == "costs" ? cheapest : flood;
  time("array, route", route);
  time("distances", [&] { return map(in.grid, exit, -1, far).distance[0]; });
  time("radius 12",
       [&] { return map(in.grid, index(in.middle), -1, 12).distance[index(in.middle) - 1]; });
  PlainGrid dearer = in.grid;
  for (const ExtraCost& extra : in.extra_costs) dearer.cells[index(extra.at)] = '6';
  time("extra costs", [&] { return length(cheapest(dearer, 0, exit)); });
}

void time_library(const Input& in) {
  const auto time = [](const char* name, const Call& call) { measure("C++", name, call); };
  LoadOptions options;
  options.files.read = [&](const std::filesystem::path& file) -> std::optional<std::string> {
    return file == "level.txt" ? in.text : in.rules;
  };
  options.rules = "rules.toml";
  const auto parse = [&] { return load_levels("level.txt", options).front().level; };
  const Level level = parse();
  Solver solver;
  const auto length = [&](const Level& of, Query query = {}) {
    query.minimize = in.style == "ice" ? Minimize::moves : Minimize::cost;
    const Route route = solver.route(of, query);
    return in.style == "ice" ? static_cast<double>(route.moves) : route.cost;
  };
  const auto from_array = [&] {
    LevelBuilder builder(in.side, in.side);
    for (int cell = 0; cell < in.grid.size(); ++cell) {
      if (in.terrain[cell] != 0)
        builder.set_terrain({cell % in.side, cell / in.side}, Terrain::wall);
    }
    if (!in.costs.empty()) builder.set_costs(in.costs);
    return builder.add_start({0, 0}).add_exit(in.exit).build();
  };
  time("route", [&] { return length(level); });
  time("short route", [&] { return length(level, {.to = in.errand}); });
  time("reach", [&] { return solver.reach(level).status == Reach::Status::complete; });
  time("can_win", [&] { return solver.can_win(level).status == Status::found; });
  time("check", [&] { return solver.check(level).status == Check::Status::ok; });
  time("distances", [&] { return solver.distances(level).cost({0, 0}); });
  time("radius 12", [&] {
    return solver.distances(level, {.to = in.middle, .radius = 12})
        .cost({in.middle.x - 1, in.middle.y});
  });
  time("parse, route", [&] { return length(parse()); });
  time("edit, route", [&] {
    return length(LevelBuilder(level).set_terrain({1, 1}, Terrain::floor).build());
  });
  State state = begin_play(level, {}).value_or(State{});
  time("apply", [&] { return apply(level, state, {.to = {1 - state.at.x, 0}}).legal; });
  if (!in.is_bare) return;
  time("array", [&] { return from_array().bounds().width; });
  time("array, route", [&] { return length(from_array()); });
  time("extra costs", [&] { return length(level, {.extra_costs = in.extra_costs}); });
}

void ok(keyway_code code) {
  if (code == KEYWAY_OK) return;
  std::cerr << keyway_last_error() << '\n';
  std::abort();
}

void time_c(const Input& in) {
  const auto time = [](const char* name, const Call& call) { measure("C", name, call); };
  const auto parse = [&] {
    keyway_level* made = nullptr;
    ok(keyway_level_parse(in.text.c_str(), in.rules.c_str(), &made));
    return made;
  };
  keyway_level* const level = parse();
  keyway_solver* solver = nullptr;
  ok(keyway_solver_new(&solver));
  keyway_result* result = nullptr;
  keyway_query usual{};
  usual.size = sizeof usual;
  const auto ask = [&](auto question, keyway_level* of, const keyway_query& query) {
    keyway_free(result);
    ok(question(solver, of, &query, &result));
    keyway_summary summary{};
    summary.size = sizeof summary;
    ok(keyway_result_summary(result, &summary));
    if (of != level) keyway_free(of);
    return summary;
  };
  const auto length = [&](keyway_level* of, keyway_query query) {
    if (in.style == "ice") query.minimize = KEYWAY_MINIMIZE_MOVES;
    const keyway_summary route = ask(keyway_route, of, query);
    return in.style == "ice" ? static_cast<double>(route.moves) : route.cost;
  };
  const auto cost_at = [&](const keyway_query& query, int cell) {
    const keyway_summary map = ask(keyway_distances, level, query);
    return map.costs != nullptr ? map.costs[cell] : map.map[cell];
  };
  const auto build = [](keyway_builder* builder) {
    keyway_level* made = nullptr;
    ok(keyway_builder_build(builder, &made));
    keyway_free(builder);
    return made;
  };
  const auto from_array = [&] {
    keyway_builder* builder = nullptr;
    ok(keyway_builder_new(in.side, in.side, in.terrain.data(), &builder));
    if (!in.costs.empty()) ok(keyway_builder_set_costs(builder, in.costs.data(), in.costs.size()));
    ok(keyway_builder_add_start(builder, {0, 0}));
    ok(keyway_builder_add_exit(builder, {in.exit.x, in.exit.y}));
    return build(builder);
  };
  const std::array<keyway_point, 2> goals{{{in.errand.x, in.errand.y}, {in.middle.x, in.middle.y}}};
  keyway_query errand = usual;
  errand.goals = goals.data();
  errand.goal_count = 1;
  keyway_query near = errand;
  near.goals = &goals[1];
  near.radius = 12;
  time("route", [&] { return length(level, usual); });
  time("short route", [&] { return length(level, errand); });
  time("reach", [&] { return ask(keyway_reach, level, usual).status == KEYWAY_STATUS_COMPLETE; });
  time("can_win", [&] { return ask(keyway_can_win, level, usual).status == KEYWAY_STATUS_FOUND; });
  time("check", [&] { return ask(keyway_check, level, usual).status == KEYWAY_STATUS_OK; });
  time("distances", [&] { return cost_at(usual, 0); });
  time("radius 12", [&] { return cost_at(near, in.middle.y * in.side + in.middle.x - 1); });
  time("parse, route", [&] { return length(parse(), usual); });
  time("edit, route", [&] {
    keyway_builder* builder = nullptr;
    ok(keyway_builder_from_level(level, &builder));
    ok(keyway_builder_set_terrain(builder, {1, 1}, KEYWAY_FLOOR));
    return length(build(builder), usual);
  });
  keyway_state* state = nullptr;
  ok(keyway_state_new(level, nullptr, nullptr, &state));
  keyway_move move{};
  time("apply", [&] {
    keyway_free(result);
    move.to.x = 1 - move.to.x;
    return keyway_state_apply(state, move, &result) == KEYWAY_OK;
  });
  if (!in.is_bare) return;
  std::vector<keyway_extra_cost> extra_costs(in.extra_costs.size());
  std::ranges::transform(in.extra_costs, extra_costs.begin(), [](const ExtraCost& extra) {
    return keyway_extra_cost{{extra.at.x, extra.at.y}, extra.cost};
  });
  keyway_query dearer = usual;
  dearer.extra_costs = extra_costs.data();
  dearer.extra_cost_count = extra_costs.size();
  time("array", [&] { return keyway_free(from_array()) == KEYWAY_OK ? in.side : 0; });
  time("array, route", [&] { return length(from_array(), usual); });
  time("extra costs", [&] { return length(level, dearer); });
}

}  // namespace
}  // namespace keyway::bench

int main(int /*count*/, char** words) {
  const keyway::bench::Input input(words[1], words[2]);
  std::cout.precision(12);
  keyway::bench::time_plain_code(input);
  keyway::bench::time_library(input);
  keyway::bench::time_c(input);
}
