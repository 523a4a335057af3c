// `route`, `reach`, `check`, `repair` and `init`: which levels they take, and in what order they
// print.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <thread>

#include "cli/cli.hpp"
#include "formats/init/starter.hpp"
#include "formats/load/load.hpp"
#include "formats/moving_ai/moving_ai.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"
#include "render/picture/picture.hpp"

namespace keyway::cli {
namespace {

namespace fs = std::filesystem;

using detail::counted;

std::vector<app::SharedLevel> open_levels(const fs::path& file, const Arguments& arguments,
                                          std::string_view needs_one) {
  constexpr std::size_t most_named = 12;
  const os::InputFile input(file);
  std::vector<app::SharedLevel> levels =
      app::open_levels(file, open_options(arguments), input.bytes());
  if (needs_one.empty() || levels.size() == 1) return levels;
  const auto name = [](const app::SharedLevel& level) { return safe_text(level->loaded.name); };
  throw InputError(concat(
      needs_one, " one level; pick one with --level: ",
      detail::joined(std::span(levels).first(std::min(levels.size(), most_named)), ", ", name),
      levels.size() > most_named ? ", ..." : ""));
}

app::Request request_of(const Arguments& arguments, app::SharedLevel level) {
  app::Request request = app::read_request(app::question_named(arguments.command), std::move(level),
                                           nullptr, {arguments.query.root()});
  request.query.limits.cancel = &os::ctrl_c_pressed();
  return request;
}

std::string warnings_text(const app::Request& request) {
  return detail::joined(request.level->loaded.warnings, "", [](const std::string& warning) {
    return concat("warning: ", safe_text(warning), '\n');
  });
}

struct Job {
  fs::path file{};
  std::vector<Outcome> outcomes{};
  bool done = false;  ///< Its outcomes are ready to print.
};

/// One job for each file, with folders opened for `check`. A bad folder comes with its outcome.
std::vector<Job> list_jobs(const Arguments& arguments) {
  std::vector<Job> jobs;
  for (const std::string& name : arguments.list("LEVEL")) {
    std::error_code left_to_the_reader;
    if (arguments.command != "check" || name == "-" ||
        !fs::is_directory(path_from_utf8(name), left_to_the_reader)) {
      jobs.push_back({.file = path_from_utf8(name)});
      continue;
    }
    try {
      const auto [files, skipped] = formats::level_files_in(path_from_utf8(name));
      for (const auto& [file, why] : skipped) {
        os::write_errors(concat("skipped: ", safe_text(os::display_name(file)), ": ", why, '\n'));
      }
      if (files.empty()) throw InputError(name, 0, 0, "this folder holds no levels");
      for (const fs::path& file : files) jobs.push_back({.file = file});
    } catch (const InputError&) {
      jobs.push_back({.file = path_from_utf8(name), .outcomes = {Outcome{}}});
      jobs.back().outcomes.back().add_failure(name);
    }
  }
  return jobs;
}

/// Runs jobs on all cores, and prints each as soon as all those before it are printed.
class Batch {
 public:
  explicit Batch(const Arguments& arguments) : arguments_(arguments), jobs_(list_jobs(arguments)) {
    if (arguments.has("--output") && jobs_.size() > 1) {
      throw InputError("--output draws one level; name one file");
    }
  }

  int run() {
    const std::size_t cores = jobs_.size() > 1 ? std::thread::hardware_concurrency() : 1;
    app::run_in_parallel(jobs_.size(), cores, [this](std::size_t index, Solver& solver) {
      Job& job = jobs_[index];
      if (job.outcomes.empty()) run_job(job, solver);
      const std::lock_guard lock(mutex_);
      job.done = true;
      print_finished();
    });
    progress_.clear();
    const bool several = printed_outcomes_ > 1 && printed_outcomes_ > tally_[exit_bad_input];
    if (arguments_.command == "check" && !arguments_.has("--json") && several) print_tally();
    if (arguments_.has("--junit"))
      os::save_file(path_from_utf8(arguments_.text("--junit")), junit_report(reported_));
    return code_;
  }

 private:
  void run_job(Job& job, Solver& solver) {
    const std::string name = os::display_name(job.file);
    if (os::ctrl_c_pressed()) {
      job.outcomes.push_back(
          {.code = exit_unknown, .errors = safe_text(name) + ": not checked: interrupted\n"});
      return;
    }
    std::vector<app::SharedLevel> levels;
    try {
      levels =
          open_levels(job.file, arguments_, arguments_.has("--output") ? "--output draws" : "");
    } catch (const std::exception&) {
      return job.outcomes.emplace_back().add_failure(name);
    }
    os::catch_ctrl_c();  // Not sooner: while input is awaited, Ctrl-C should simply end the run.
    for (const app::SharedLevel& level : levels) {
      Outcome& outcome = job.outcomes.emplace_back(Outcome{.title = level->title()});
      try {
        if (level->loaded.level.bounds().width == 0) {  // A damaged board of a collection.
          if (arguments_.has("--lurd") && !arguments_.has("--json")) outcome.output = "\n";
          const Doubt& why = level->loaded.level.doubts().front();
          throw InputError(why.file, why.line, why.column, why.cause);
        }
        app::Request request = request_of(arguments_, level);
        outcome.errors = warnings_text(request);
        request.query.limits.on_progress = [this](const Progress& now) { show(now); };
        if (jobs_.size() == 1 && os::usable_cores() > 1)
          request.query.limits.parallel_invoke = app::parallel_invoke;
        answer(arguments_, std::move(request), jobs_.size() + levels.size() > 2, solver, outcome);
      } catch (const std::exception&) {
        outcome.add_failure(name);
      }
    }
  }

  void show(const Progress& search) {
    const std::lock_guard lock(mutex_);
    const auto seconds = static_cast<std::int64_t>(search.elapsed.count());
    progress_.show(concat(jobs_.size() > 1 ? files_done() + "; " : "", "searching: ", seconds,
                          " s, ", search.work, " states, ", search.memory_bytes >> 20, " MiB"));
  }

  [[nodiscard]] std::string files_done() const {
    return concat(printed_jobs_, " of ", jobs_.size(), " files done");
  }

  void print_finished() {
    for (; printed_jobs_ < jobs_.size() && jobs_[printed_jobs_].done; ++printed_jobs_) {
      for (Outcome& outcome : std::exchange(jobs_[printed_jobs_].outcomes, {})) {
        print(outcome);
        if (arguments_.command == "check") report_to_ci(jobs_[printed_jobs_], std::move(outcome));
      }
    }
    if (printed_jobs_ < jobs_.size()) progress_.show(files_done());
  }

  void print(const Outcome& outcome) {
    progress_.clear();
    os::write_errors(outcome.errors);
    if (gap_ && !outcome.output.empty()) os::write_output("\n");
    os::write_output(outcome.output);
    if (!outcome.output.empty()) gap_ = outcome.output.find("\n\n") != std::string::npos;
    code_ = worse(code_, outcome.code);
    ++tally_[static_cast<std::size_t>(outcome.code)];
    ++printed_outcomes_;
    any_winnable_ |= outcome.status == name_of(Check::Status::winnable);
  }

  void report_to_ci(const Job& job, Outcome outcome) {
    outcome.file = os::display_name(job.file);
    if (outcome.title.empty()) outcome.title = outcome.file;
    if (outcome.code != exit_answered && outcome.faults.empty())
      outcome.faults = {outcome.errors.substr(0, outcome.errors.size() - 1)};
    if (os::environment_value("GITHUB_ACTIONS") == "true")
      os::write_errors(github_annotations(outcome));
    if (arguments_.has("--junit")) reported_.push_back(std::move(outcome));
  }

  void print_tally() const {
    const std::array<std::string_view, 4> words{any_winnable_ ? "winnable" : "ok", "faulty",
                                                "bad input", "unknown"};
    std::string line = concat('\n', counted(printed_outcomes_, "level"), ':');
    for (std::size_t code = 0; code < words.size(); ++code) {
      if (tally_[code] > 0) line += concat(' ', tally_[code], ' ', words[code], ',');
    }
    line.back() = '\n';
    os::write_output(line);
  }

  const Arguments& arguments_;
  std::vector<Job> jobs_;

  std::mutex mutex_;  ///< Guards printing, `Job::done`, and all below.
  ProgressLine progress_;
  std::vector<Outcome> reported_;
  std::size_t printed_jobs_ = 0;
  std::size_t printed_outcomes_ = 0;
  std::array<std::size_t, 4> tally_{};  ///< By exit code.
  bool any_winnable_ = false;           ///< Then not all that pass are proved `ok`.
  bool gap_ = false;  ///< The last summary had paragraphs, so it needs setting off.
  int code_ = exit_answered;
};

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

std::string scenario_json(const formats::ScenarioQuery& line, const Route& route) {
  app::JsonWriter json;
  json.object([&] {
    json.field("line", line.line).field("from", line.from).field("to", line.to);
    write_status(json, app::Answer{.result = route});
    json.field("cost", route.cost < 0 ? std::nullopt : std::optional(route.cost));
  });
  return json.take() + '\n';
}

/// `route --scenario`: a line for each query.
int run_scenario(const Arguments& arguments) {
  if (arguments.has("--from") || arguments.has("--to") || arguments.has("--output") ||
      arguments.has("--lurd")) {
    throw InputError(
        "--scenario gives each query's start and goal and prints only costs, so it does not go "
        "with --from, --to, --output or --lurd");
  }
  const fs::path name = path_from_utf8(arguments.text("LEVEL"));
  const fs::path scenario = path_from_utf8(arguments.text("--scenario"));
  if (scenario == "-" && name == "-")
    throw InputError("the map and --scenario cannot both be standard input");
  app::SharedLevel level = open_levels(name, arguments, "--scenario takes").front();
  if (const Level& grid = level->loaded.level; grid.diagonals() == Diagonals::never)
    level =
        app::relabelled(LevelBuilder(grid).set_diagonals(Diagonals::no_corners).build(), *level);
  app::Request request = request_of(arguments, level);
  const LoadedLevel& map = request.level->loaded;
  const os::InputFile input(scenario);
  const formats::Source file = formats::decode(scenario, input.bytes());
  const std::vector<formats::ScenarioQuery> queries =
      formats::read_scenario(file, map.level.bounds(), name == "-" ? "" : name);
  os::write_errors(warnings_text(request));

  Query& query = request.query;
  query.all_starts = false;
  query.goals.clear();
  query.details = false;
  os::catch_ctrl_c();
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
        os::write_errors("doubt: " + safe_text(doubt.message()) + '\n');
    }
    if (route.status == Status::invalid) throw InputError(file.name, line.line, 1, route.error);
    if (route.status == Status::unknown) code = exit_unknown;
    output += arguments.has("--json") ? scenario_json(line, route) : cost_line(route);
    if (progress.is_due())
      progress.show(concat(&line - queries.data(), " of ", queries.size(), " queries done"));
  }
  progress.clear();
  os::write_output(output);
  return code;
}

}  // namespace

app::OpenOptions open_options(const Arguments& arguments) {
  app::OpenOptions options{{.format = arguments.text("--format"),
                            .level = arguments.text("--level"),
                            .files = {.on_read = os::protect_file}},
                           arguments.number("--case", 1)};
  if (arguments.has("--rules")) options.rules = path_from_utf8(arguments.text("--rules"));
  if (!options.case_number && judge::find_problem(options.format) != nullptr)
    options.case_number = 1;
  return options;
}

int run_question(const Arguments& arguments) {
  // Bad usage is reported once, and before any file is read.
  request_of(arguments, nullptr);
  open_options(arguments).check();
  if (const std::string file = arguments.text("--output");
      arguments.has("--output") && render::picture_format(file).empty())
    throw InputError(concat("--output: `", file, "` must end in .svg or .html"));
  return arguments.has("--scenario") ? run_scenario(arguments) : Batch(arguments).run();
}

int run_init(const Arguments& arguments) {
  const std::string rules = formats::starter_rules(
      path_from_utf8(arguments.text("LEVEL")), open_options(arguments), arguments.text("--preset"));
  if (!arguments.has("--output")) {
    os::write_output(rules);
    return exit_answered;
  }
  const fs::path file = path_from_utf8(arguments.text("--output"));
  std::error_code missing;
  if (fs::is_regular_file(file, missing) && fs::file_size(file) > 0) {
    if (os::InputFile(file).bytes() == rules) return exit_answered;
    throw InputError(arguments.text("--output"), 0, 0,
                     "this file exists, and may hold your work; delete it or name another");
  }
  os::save_file(file, rules);
  return exit_answered;
}

}  // namespace keyway::cli
