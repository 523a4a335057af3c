// `keyway route MAP --scenario FILE`

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "cli/console.hpp"
#include "cli/level_commands.hpp"
#include "cli/outcome.hpp"
#include "cli/subjects.hpp"
#include "formats/moving_ai/scenario.hpp"
#include "keyway/solver.hpp"
#include "model/text/paths.hpp"
#include "os/ctrl_c.hpp"
#include "os/input_file.hpp"
#include "os/output_file.hpp"
#include "render/json/result_json.hpp"

namespace keyway::cli {
namespace {

using detail::concat;

/// With eight decimals, as scenario files have them, unless it is whole.
std::string cost_line(const Route& route) {
  if (route.status == Status::unknown) return "unknown\n";
  if (route.status == Status::impossible) return "-1\n";
  if (route.cost == std::floor(route.cost)) return detail::spell_number(route.cost) + '\n';
  std::array<char, 32> text{};
  char* const end =
      std::to_chars(text.data(), text.data() + text.size(), route.cost, std::chars_format::fixed, 8)
          .ptr;
  return std::string(text.data(), end) + '\n';
}

LoadedLevel load_map(LevelOptions options) {
  std::vector<render::Subject> subjects =
      load_subjects(detail::path_from_utf8(options.files.front()), options);
  require_one_level(subjects, "--scenario takes");
  LoadedLevel& map = subjects.front().loaded;
  if (!options.diagonals && map.level.diagonals() == Diagonals::never) {
    options.diagonals = Diagonals::no_corners;
  }
  apply_flags(options, map);
  return std::move(map);
}

}  // namespace

int run_scenario(const LevelOptions& options) {
  if (options.from || !options.to.empty() || options.output || options.lurd) {
    throw InputError(
        "--scenario gives each query's start and goal and prints only costs, so it does not go "
        "with --from, --to, --output or --lurd");
  }
  if (options.scenario == "-" && options.files.front() == "-") {
    throw InputError("the map and --scenario cannot both be standard input");
  }
  const LoadedLevel map = load_map(options);
  const os::InputFile input(detail::path_from_utf8(*options.scenario));
  const formats::Source file = formats::decode(*options.scenario, input.bytes());
  const std::string& name = options.files.front();
  const std::vector<formats::ScenarioQuery> queries = formats::read_scenario(
      file, map.level.bounds(), name == "-" ? "" : detail::path_from_utf8(name));
  os::write_errors(warnings_text(map.warnings));

  Query query = map.query;
  query.all_starts = false;
  query.goals.clear();
  query.details = false;
  os::catch_ctrl_c();
  query.limits.cancel = &os::ctrl_c_pressed();
  // A solver learns its level, so the queries that begin in water have one of their own.
  Solver on_land;
  Solver in_water;
  std::set<std::string> causes;
  ProgressLine progress;
  std::string output;  // Held back, so that a fault in a later line leaves none.
  int code = exit_answered;
  for (const formats::ScenarioQuery& line : queries) {
    query.from = line.from;
    query.to = line.to;
    Solver& solver = std::ranges::binary_search(map.water, line.from) ? in_water : on_land;
    Route route{
        {.limit = os::ctrl_c_pressed() ? Limit::cancelled : Limit::none, .doubts = line.doubts}};
    if (route.limit == Limit::none && line.doubts.empty())
      route = solver.route(level_for(map, query), query);
    for (const Doubt& doubt : route.doubts) {
      if (causes.insert(doubt.cause).second)
        os::write_errors("doubt: " + detail::safe_text(doubt.message()) + '\n');
    }
    if (route.status == Status::invalid) throw InputError(file.name, line.line, 1, route.error);
    if (route.status == Status::unknown) code = exit_unknown;
    output += options.json ? render::scenario_json(line.line, query, route) : cost_line(route);
    if (progress.is_due())
      progress.show(concat(&line - queries.data(), " of ", queries.size(), " queries done"));
  }
  progress.clear();
  os::write_output(output);
  return code;
}

}  // namespace keyway::cli
