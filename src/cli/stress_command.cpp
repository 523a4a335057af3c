// `keyway stress` and `keyway gen`, which share the ways to name or describe a problem.

#include <algorithm>
#include <filesystem>
#include <optional>
#include <random>
#include <set>

#include "base/concat.hpp"
#include "cli/console.hpp"
#include "cli/exit_code.hpp"
#include "cli/judge_commands.hpp"
#include "contest/custom/format_file.hpp"
#include "contest/custom/infer.hpp"
#include "contest/stress/report.hpp"
#include "formats/common/wording.hpp"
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
  const bool described =
      options.file || !options.samples.empty() || options.describe || options.max_side;
  if (options.name == "custom" || (options.name.empty() && described)) return nullptr;
  if (options.name.empty()) throw InputError("PROBLEM is required; `keyway judge` lists them");
  const judge::Problem& problem = judge::problem_named(options.name);
  if (described)
    throw InputError("--like, --problem, --max-side and --describe go with the problem `custom`");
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
  // What the generator's inputs have in common is what shrinking must keep.
  for (std::uint64_t seed = 1; task.inferred && task.generator && seed <= 20; ++seed)
    samples.push_back({concat("seed ", seed), stress::run_generator(*task.generator, seed)});
  if (task.inferred && samples.empty())
    throw InputError(
        "a custom problem needs a sample input, as in `--like sample.in`, or --problem FILE");
  custom::Reading reading;
  if (options.file) {
    reading.format = custom::read_format(path_from_utf8(*options.file));
    task.gen_arguments = concat("custom --problem ", os::shell_word(*options.file),
                                options.max_side ? concat(" --max-side ", *options.max_side) : "");
  } else {
    try {
      reading = custom::best_reading(samples, task.reference ? &*task.reference : nullptr);
    } catch (const InputError&) {
      if (!task.generator) throw;
    }
  }
  task.format = std::move(reading.format);
  for (const input::ValueId side : {input::rows_id, input::columns_id}) {
    input::Range& range = task.format.values[side].range;
    if (options.max_side &&
        (range.min < range.max || task.format.line_of(side) || task.format.is_bare()))
      range = {std::min<input::Symbol>(range.min, *options.max_side), *options.max_side};
  }
  return reading.doubts;
}

/// What was inferred, a line for each thing.
std::vector<std::string> findings(const stress::Task& task,
                                  const std::vector<std::string>& doubts) {
  if (!task.inferred) return {};
  if (task.format.lines.empty())
    return {"no grid: a failing input cannot be edited, only given up for a shorter one"};
  std::vector<std::string> lines = custom::describe(task.format);
  for (const std::string& doubt : doubts) lines.push_back("ambiguous: " + doubt);
  return lines;
}

std::string findings_text(const std::vector<std::string>& lines) {
  if (lines.empty()) return {};
  std::string text = "Inferred format:\n";
  for (const std::string& line : lines) text += concat("  ", detail::safe_text(line), '\n');
  return text + "To change it: save what --describe prints, edit it, and give it as --problem.\n\n";
}

int print_description(const stress::Task& task, std::vector<std::string> doubts) {
  if (task.format.lines.empty())
    throw InputError("found no grid in the generator's output to describe");
  for (std::string& doubt : doubts) doubt.insert(0, "Ambiguous: ");
  os::write_output(custom::write_format(task.format, doubts));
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
    if (problem_ && (options.reference || !options.promises.empty()))
      throw InputError("--reference and --promise go with the problem `custom`");
    if (options.output && (!problem_ || sources_.size() > 1))
      throw InputError(
          "--output draws the right answer, so it needs a problem that Keyway knows, and one "
          "program");
    if (options.output && !render::picture_format(*options.output))
      throw InputError("--output must end in .svg or .html");
    for (const std::string& word : options.command) os::protect_file(path_from_utf8(word));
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
    os::enlarge_child_stacks();
    std::vector<custom::Sample> samples = read_samples(options_.problem.samples);
    if (options_.input) samples.push_back(read_sample(*options_.input));
    if (options_.generator) task_.generator = build({*options_.generator}, "generator");
    if (options_.checker) task_.checker = build({*options_.checker}, "checker");
    if (options_.validator) task_.validator = build({*options_.validator}, "validator");
    if (options_.reference) task_.reference = build({*options_.reference}, "reference");
    std::set<std::string> answer_kinds;
    for (const custom::Sample& sample : samples) check_sample(sample, answer_kinds);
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
    if (task_.inferred && !task_.generator) assume(std::move(answer_kinds));
    settings_.on_progress = [&](const std::string& line) { progress_.show(line); };
    return sources_.size() > 1 ? test_several() : test_one();
  }

 private:
  stress::Program build(const stress::Words& words, std::string_view role) {
    os::protect_file(path_from_utf8(words[0]));
    const bool solves = role.starts_with("program") || role == "reference";
    return stress::prepare_program(words,
                                   {.folder = scope_.folder() / role,
                                    .sanitize = role.starts_with("program"),
                                    .leetcode = solves && (!problem_ || !problem_->method.empty()),
                                    .method = problem_ ? problem_->method : ""});
  }

  /// The validator must accept a sample, and the reference must answer it as the `.out` beside it
  /// does.
  void check_sample(const custom::Sample& sample, std::set<std::string>& answer_kinds) const {
    const auto require = [&](bool holds, const os::ProcessResult& run, const std::string& cause) {
      if (!holds && !os::interrupted())
        throw stress::failure_of(run, "given this input, " + cause, sample.name);
    };
    if (task_.validator) {
      const os::ProcessResult run = task_.validator->run({.input = sample.text});
      require(run.succeeded(), run, "the validator " + stress::describe_ending(run));
    }
    if (!task_.reference) return;
    stress::Trial trial{.input{sample.text},
                        .run = stress::run_reference(*task_.reference, sample.text, false)};
    const os::ProcessResult& run = trial.run;
    require(run.succeeded(), run, "the reference " + stress::describe_ending(run));
    require(run.read_input && stress::answered(run), run,
            run.read_input ? "the reference printed nothing" : "the reference never read it");
    for (const std::string_view word : stress::words_of(run.output))
      answer_kinds.insert(stress::kind_of_answer(word));
    const std::filesystem::path path = path_from_utf8(sample.name);
    const std::filesystem::path answer = std::filesystem::path(path).replace_extension(".out");
    if (std::error_code missing;
        answer == path || !std::filesystem::is_regular_file(answer, missing))
      return;
    const os::InputFile file(answer);
    if (file.bytes().find('\0') != std::string_view::npos && !os::is_data_file(answer))
      return;  // A compiler's a.out.
    trial.expected = stress::tidy_text(file.bytes(), file.name());
    require(
        !objection_to(task_, trial), run,
        detail::safe_text(concat(
            "the reference printed `",
            detail::trim(run.output.substr(0, std::min<std::size_t>(run.output.find('\n'), 60))),
            "`, which is not what ", file.name(), " has; correct one or the other")));
  }

  /// Lists what the samples may obey by chance, less what the user says is promised.
  void assume(std::set<std::string> answer_kinds) {
    task_.assumptions = custom::assumptions_of(task_.format);
    if (!task_.validator) task_.answer_kinds = std::move(answer_kinds);
    for (const std::string& name : options_.promises) {
      if (std::ranges::count(custom::assumption_names, name) == 0)
        throw InputError(concat("--promise: there is no ", formats::ticked(name), "; use ",
                                formats::one_of(custom::assumption_names)));
      std::erase_if(task_.assumptions,
                    [&](const stress::Assumption& one) { return one.name == name; });
    }
  }

  /// The files for the `number`th distinct failure, or for the only one with 0.
  [[nodiscard]] std::vector<std::filesystem::path> outputs(std::size_t number) const {
    std::vector<std::filesystem::path> paths;
    for (const char* ending : {".in", ".out"}) {
      if (options_.save)
        paths.push_back(
            path_from_utf8(concat(*options_.save, number > 0 ? concat('-', number) : "", ending)));
    }
    if (options_.output) paths.push_back(path_from_utf8(*options_.output));
    return paths;
  }

  void save(const stress::Trial& failure, std::size_t number) const {
    const std::vector<std::filesystem::path> paths = outputs(number);
    os::check_outputs(paths);
    for (const std::filesystem::path& path : paths) {
      std::error_code left_for_the_write_to_report;
      std::filesystem::create_directories(path.parent_path(), left_for_the_write_to_report);
      const auto picture = render::picture_format(os::display_name(path));
      os::save_file(path, picture                     ? picture_file(task_, failure, *picture)
                          : path.extension() == ".in" ? failure.input.text
                                                      : failure.expected);
      if (!options_.json)
        os::write_output(concat(&path == paths.data() ? "\n" : "", "Saved ",
                                detail::safe_text(os::display_name(path)), '\n'));
    }
  }

  /// Nothing after Ctrl-C, unless there is a failure to show.
  std::optional<stress::Outcome> search(const stress::Program& program) {
    stress::Outcome outcome = stress::search(task_, program, settings_);
    progress_.clear();
    if (!os::interrupted() || outcome.failure) return outcome;
    os::write_errors(concat("interrupted (seed ", settings_.seed, ")\n"));
    return std::nullopt;
  }

  static int exit_code_of(const stress::Outcome& outcome) {
    return outcome.doubt ? exit_unknown : outcome.failure ? exit_proved_no : exit_answered;
  }

  int test_one() {
    const stress::Program program = build(options_.command, "program");
    os::check_outputs(outputs(0));
    if (!options_.json) os::write_output(findings_text(inferred_));
    const std::optional<stress::Outcome> outcome = search(program);
    if (!outcome) return exit_unknown;
    // The report comes first, so that what was found is not lost if a file cannot be written.
    os::write_output(options_.json ? json_report(task_, *outcome, style_, inferred_)
                                   : text_report(task_, *outcome, style_));
    if (outcome->failure) save(*outcome->failure, 0);
    return exit_code_of(*outcome);
  }

  /// Each program is first given the counterexamples to those before it, so that few are distinct.
  int test_several() {
    for (std::size_t number = 1; number <= sources_.size(); ++number)
      os::check_outputs(outputs(number));
    if (!options_.json) os::write_output(findings_text(inferred_));
    std::vector<stress::Entry> entries;
    std::vector<stress::Trial> distinct;
    int code = exit_answered;
    for (std::size_t index = 0; index < sources_.size() && !os::interrupted(); ++index) {
      stress::Entry& entry = entries.emplace_back(stress::Entry{sources_[index]});
      try {
        entry.outcome = search(build({entry.source}, concat("program-", index)));
      } catch (const InputError& error) {
        progress_.clear();
        os::write_errors(detail::safe_text(error.what()) + '\n');
      }
      code = worse(code, entry.outcome ? exit_code_of(*entry.outcome) : exit_bad_input);
      if (!entry.outcome) continue;
      if (options_.json)
        os::write_output(json_report(task_, *entry.outcome, style_, inferred_, entry.source));
      const std::optional<stress::Trial>& failure = entry.outcome->failure;
      if (!failure) continue;
      const auto is_same = [&](const stress::Trial& other) {
        return other.input.text == failure->input.text;
      };
      entry.input = std::ranges::find_if(distinct, is_same) - distinct.begin() + 1;
      if (entry.input <= distinct.size()) continue;
      distinct.push_back(*failure);
      if (entry.outcome->doubt || failure->over_limit()) continue;
      settings_.given.insert(
          settings_.given.begin() + static_cast<std::ptrdiff_t>(settings_.shrunk++),
          failure->input);
      if (settings_.cases) ++*settings_.cases;
    }
    if (!options_.json)
      os::write_output(
          concat(task_.name(), " (seed ", settings_.seed, ")\n\n", table_report(entries, style_)));
    for (std::size_t index = 0; index < distinct.size(); ++index) save(distinct[index], index + 1);
    return code;
  }

  const StressOptions& options_;
  const judge::Problem* problem_;
  /// Empty if the words are a command.
  stress::Words sources_ =
      !options_.is_command && std::ranges::all_of(options_.command, stress::is_source)
          ? options_.command
          : stress::Words();
  stress::ReportStyle style_{output_terminal(), os::prefers_korean(), options_.save.has_value()};
  ProgressLine progress_;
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
  os::write_output(write_cases(task.format, task.problem
                                                ? judge::generate(*task.problem, size, seed)
                                                : input::generate(task.format, size, seed)));
  return exit_answered;
}

int run_stress(const StressOptions& options) { return StressRun(options).run(); }

}  // namespace keyway::cli
