// `keyway stress` and `keyway gen`, which share the ways to name or describe a problem.

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <random>

#include "base/concat.hpp"
#include "cli/console.hpp"
#include "cli/exit_code.hpp"
#include "cli/judge_commands.hpp"
#include "contest/custom/format_file.hpp"
#include "contest/custom/infer.hpp"
#include "contest/stress/report.hpp"
#include "keyway/error.hpp"
#include "model/text/escape.hpp"
#include "model/text/paths.hpp"
#include "model/text/text.hpp"
#include "os/environment.hpp"
#include "os/input_file.hpp"
#include "os/output_file.hpp"
#include "os/process_scope.hpp"

namespace keyway::cli {
namespace {

using detail::concat;
using detail::path_from_utf8;

std::uint64_t seed_or_fresh(std::optional<std::uint64_t> seed) {
  return seed ? *seed : std::random_device()() % 1'000'000'000;
}

/// Null for a problem of the user's.
const judge::Problem* built_in_problem(const ProblemOptions& options) {
  const bool described = options.file || !options.samples.empty() || options.describe;
  if (options.name == "custom" || (options.name.empty() && described)) return nullptr;
  if (options.name.empty()) throw InputError("PROBLEM is required; `keyway judge` lists them");
  const judge::Problem& problem = judge::problem_named(options.name);
  if (described) throw InputError("--like, --problem and --describe go with the problem `custom`");
  return &problem;
}

custom::Sample read_sample(const std::string& path) {
  const os::InputFile file(path_from_utf8(path));
  return {file.name(), stress::tidy_text(file.bytes(), file.name())};
}

std::vector<custom::Sample> read_samples(const std::vector<std::string>& paths) {
  std::vector<custom::Sample> samples(paths.size());
  std::ranges::transform(paths, samples.begin(), read_sample);
  return samples;
}

/// Gives a task of the user's its format, and returns what is ambiguous about it.
std::vector<std::string> find_format(stress::Task& task, const ProblemOptions& options,
                                     std::vector<custom::Sample> samples) {
  if (task.problem) return {};
  task.inferred = !options.file;
  if (options.file) {
    task.format = custom::read_format(path_from_utf8(*options.file));
    task.gen_arguments = "custom --problem " + os::shell_word(*options.file);
    return {};
  }
  // What the generator's inputs have in common is what shrinking must keep.
  for (std::uint64_t seed = 1; task.generator && seed <= 20; ++seed)
    samples.push_back({concat("seed ", seed), stress::run_generator(*task.generator, seed)});
  if (samples.empty()) {
    throw InputError(
        "a custom problem needs a sample input, as in `--like sample.in`, or --problem FILE");
  }
  try {
    custom::Reading reading =
        custom::best_reading(samples, task.reference ? &*task.reference : nullptr);
    task.format = std::move(reading.format);
    return reading.doubts;
  } catch (const InputError&) {
    if (!task.generator) throw;
    return {};
  }
}

/// What was inferred, a line for each thing.
std::vector<std::string> findings(const stress::Task& task,
                                  const std::vector<std::string>& doubts) {
  if (!task.inferred) return {};
  if (!task.format)
    return {"no grid: a failing input cannot be edited, only given up for a shorter one"};
  std::vector<std::string> lines = custom::describe(*task.format);
  for (const std::string& doubt : doubts) lines.push_back("ambiguous: " + doubt);
  return lines;
}

std::string findings_text(const std::vector<std::string>& lines) {
  if (lines.empty()) return {};
  std::string text = "Inferred format:\n";
  for (const std::string& line : lines) text += concat("  ", detail::safe_text(line), '\n');
  return text +
         "To change it, or allow larger inputs: save what --describe prints, edit it, and give it "
         "as --problem.\n\n";
}

int print_description(const stress::Task& task, std::vector<std::string> doubts) {
  if (!task.format) throw InputError("found no grid in the generator's output to describe");
  for (std::string& doubt : doubts) doubt.insert(0, "Ambiguous: ");
  os::write_output(custom::write_format(*task.format, doubts));
  return exit_answered;
}

/// The programs and the problem of one stress test.
class StressRun {
 public:
  explicit StressRun(const StressOptions& options)
      : options_(options), problem_(built_in_problem(options.problem)) {
    for (const auto& [flag, value] : {std::pair("--seconds", options.seconds),
                                      std::pair("--time-limit", options.time_limit.value_or(1))}) {
      if (value <= 0)
        throw InputError(concat(flag, " must be more than 0, and at most 1000000000"));
    }
    if (options.save && path_from_utf8(*options.save).filename().empty()) {
      throw InputError("--save needs a name, to which .in and .out are added, such as test/found");
    }
    if (problem_ && options.reference)
      throw InputError("--reference goes with the problem `custom`");
    if (options.problem.describe) return;
    if (!problem_ && !options.reference) {
      throw InputError(
          "a custom problem needs a right solution, however slow: --reference slow.py");
    }
    if (options.command.empty()) {
      throw InputError(concat("no program to test; give a source file, as in `keyway stress ",
                              problem_ ? problem_->name : "custom ...",
                              " main.cpp`, or a command after --"));
    }
  }

  int run() {
    std::vector<custom::Sample> samples = read_samples(options_.problem.samples);
    if (options_.input) samples.push_back(read_sample(*options_.input));
    if (options_.generator) task_.generator = build({*options_.generator}, "generator");
    if (options_.checker) task_.checker = build({*options_.checker}, "checker");
    if (options_.reference) task_.reference = build({*options_.reference}, "reference");
    for (const custom::Sample& sample : samples) require_answer(sample);
    const std::vector<std::string> doubts = find_format(task_, options_.problem, samples);
    if (options_.problem.describe) return print_description(task_, doubts);
    inferred_ = findings(task_, doubts);
    // They must be valid: a program owes nothing to an input that its judge cannot give.
    for (const custom::Sample& sample : samples)
      settings_.given.push_back(task_.read(sample.text, sample.name));
    if (options_.input) {
      settings_.given = {settings_.given.back()};
      settings_.cases = 1;
    }
    const stress::Program program = build(options_.command, "program");
    if (!options_.json) os::write_output(findings_text(inferred_));
    ProgressLine progress;
    settings_.on_progress = [&](const std::string& line) { progress.show(line); };
    const stress::Outcome outcome = stress::search(task_, program, settings_);
    progress.clear();
    return report(outcome);
  }

 private:
  stress::Program build(const stress::Words& words, std::string_view role) {
    const bool solves = role == "program" || role == "reference";
    return stress::prepare_program(words,
                                   {.folder = scope_.folder() / role,
                                    .sanitize = role == "program",
                                    .leetcode = solves && (!problem_ || !problem_->method.empty()),
                                    .method = problem_ ? problem_->method : ""});
  }

  void require_answer(const custom::Sample& sample) const {
    if (!task_.reference) return;
    const os::ProcessResult run = stress::run_reference(*task_.reference, sample.text, false);
    if (os::interrupted() || (stress::answered(run) && run.read_input)) return;
    throw stress::failure_of(
        run,
        "given this input, the reference " + (!run.succeeded() ? stress::describe_ending(run)
                                              : run.read_input ? "printed nothing"
                                                               : "never read it"),
        sample.name);
  }

  [[nodiscard]] int report(const stress::Outcome& outcome) const {
    if (os::interrupted() && !outcome.failure) {
      os::write_errors(concat("interrupted (seed ", settings_.seed, ")\n"));
      return exit_unknown;
    }
    const auto print = [&](const std::optional<std::string>& saved) {
      os::write_output(options_.json
                           ? stress::json_report(task_, outcome, inferred_)
                           : stress::text_report(task_, outcome, saved, output_terminal()));
    };
    if (!outcome.failure || !options_.save) {
      print(std::nullopt);
      return outcome.failure ? exit_proved_no : exit_answered;
    }
    try {
      std::error_code left_for_the_write_to_report;
      std::filesystem::create_directories(path_from_utf8(*options_.save).parent_path(),
                                          left_for_the_write_to_report);
      os::write_file(path_from_utf8(*options_.save + ".in"), outcome.failure->input.text);
      os::write_file(path_from_utf8(*options_.save + ".out"), outcome.failure->expected);
    } catch (const os::OutputError&) {
      print(std::nullopt);  // What was found is not to be lost with the files.
      throw;
    }
    print(options_.save);
    return exit_proved_no;
  }

  const StressOptions& options_;
  const judge::Problem* problem_;
  os::ProcessScope scope_;  ///< After Ctrl-C, its destructor does not return.
  stress::Settings settings_{.seed = seed_or_fresh(options_.seed),
                             .seconds = options_.seconds,
                             .time_limit = options_.time_limit,
                             .cases = options_.cases,
                             .megabytes = options_.memory_limit,
                             .threads = os::usable_cores()};
  stress::Task task_{.problem = problem_, .folder = scope_.folder()};
  std::vector<std::string> inferred_;
};

}  // namespace

int run_gen(const GenOptions& options) {
  stress::Task task{built_in_problem(options.problem)};
  const auto name = std::ranges::find(judge::size_names, options.size);
  if (name == judge::size_names.end()) {
    throw InputError(concat("unknown size '", options.size, "'; use tiny, small, medium or max"));
  }
  const auto size = static_cast<judge::Size>(name - judge::size_names.begin());
  const std::vector<std::string> doubts =
      find_format(task, options.problem, read_samples(options.problem.samples));
  if (options.problem.describe) return print_description(task, doubts);
  const std::uint64_t seed = seed_or_fresh(options.seed);
  os::write_errors(concat(findings_text(findings(task, doubts)), "seed ", seed, '\n'));
  os::write_output(task.generate({size, seed}).value_or(stress::Input()).text);
  return exit_answered;
}

int run_stress(const StressOptions& options) { return StressRun(options).run(); }

}  // namespace keyway::cli
