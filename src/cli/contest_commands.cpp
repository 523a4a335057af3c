// `judge`, and `stress` and `gen`, which share the ways to name or describe a problem.

#include <algorithm>
#include <filesystem>
#include <optional>
#include <random>
#include <set>

#include "base/concat.hpp"
#include "cli/cli.hpp"
#include "contest/custom/format_file.hpp"
#include "contest/custom/infer.hpp"
#include "contest/stress/report.hpp"
#include "formats/common/wording.hpp"
#include "keyway/error.hpp"
#include "model/text/escape.hpp"
#include "model/text/paths.hpp"
#include "model/text/text.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace keyway::cli {
namespace {

std::string list_problems() {
  constexpr std::size_t name_width = 19;
  std::string text;
  for (const judge::Problem& problem : judge::problems()) {
    text += concat(problem.name, std::string(name_width - problem.name.size(), ' '), problem.title,
                   '\n');
  }
  return text + "\nAnswer one with: keyway judge PROBLEM < input.txt\n";
}

std::uint64_t seed_or_fresh(const Arguments& arguments) {
  const auto seed = arguments.number<std::uint64_t>("--seed", 0);
  return seed ? *seed : std::random_device()() % 1'000'000'000;
}

/// Null for a problem of the user's.
const judge::Problem* built_in_problem(const Arguments& arguments) {
  const std::string name = arguments.text("PROBLEM");
  const bool described = arguments.has("--problem") || arguments.has("--like") ||
                         arguments.has("--describe") || arguments.has("--max-side");
  if (name == "custom" || (name.empty() && described)) return nullptr;
  if (name.empty()) throw InputError("PROBLEM is required; `keyway judge` lists them");
  const judge::Problem& problem = judge::problem_named(name);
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
std::vector<std::string> find_format(stress::Task& task, const Arguments& arguments,
                                     std::vector<custom::Sample> samples) {
  if (task.problem) return {};
  const std::optional<int> max_side = arguments.number("--max-side", 1, 1'000'000);
  task.inferred = !arguments.has("--problem");
  // What the generator's inputs have in common is what shrinking must keep.
  for (std::uint64_t seed = 1; task.inferred && task.generator && seed <= 20; ++seed)
    samples.push_back({concat("seed ", seed), stress::run_generator(*task.generator, seed)});
  if (task.inferred && samples.empty())
    throw InputError(
        "a custom problem needs a sample input, as in `--like sample.in`, or --problem FILE");
  custom::Reading reading;
  if (!task.inferred) {
    reading.format = custom::read_format(path_from_utf8(arguments.text("--problem")));
    task.gen_arguments = concat("custom --problem ", os::shell_word(arguments.text("--problem")),
                                max_side ? concat(" --max-side ", *max_side) : "");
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
    if (max_side && (range.min < range.max || task.format.line_of(side) || task.format.is_bare()))
      range = {std::min<input::Symbol>(range.min, *max_side), *max_side};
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
  for (const std::string& line : lines) text += concat("  ", safe_text(line), '\n');
  return text + "To change it: save what --describe prints, edit it, and give it as --problem.\n\n";
}

std::optional<double> seconds_of(const app::Field& flag) {
  if (!flag) return std::nullopt;
  flag.expect(flag.amount() > 0 && flag.amount() <= 1e9, "more than 0, and at most 1000000000");
  return flag.amount();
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
  explicit StressRun(const Arguments& arguments)
      : arguments_(arguments), problem_(built_in_problem(arguments)) {
    // `--like samples/*.in` leaves all but the first among the program's words.
    for (const std::string& word : arguments.list("COMMAND")) {
      const auto extension = path_from_utf8(word).extension();
      const bool is_sample = !samples_.empty() && !extension.empty() &&
                             extension == path_from_utf8(samples_[0]).extension();
      (is_sample ? samples_ : command_).push_back(word);
    }
    if (arguments.after_dashes) {
      command_.insert(command_.end(), arguments.after_dashes->begin(),
                      arguments.after_dashes->end());
    } else if (std::ranges::all_of(command_, stress::is_source)) {
      sources_ = command_;
    }
    if (arguments.has("--save") && path_from_utf8(arguments.text("--save")).filename().empty()) {
      throw InputError("--save needs a name, to which .in and .out are added, such as test/found");
    }
    if (problem_ && (arguments.has("--reference") || arguments.has("--promise")))
      throw InputError("--reference and --promise go with the problem `custom`");
    if (arguments.has("--output") && (!problem_ || sources_.size() > 1))
      throw InputError(
          "--output draws the right answer, so it needs a problem that Keyway knows, and one "
          "program");
    if (arguments.has("--output") && render::picture_format(arguments.text("--output")).empty())
      throw InputError("--output must end in .svg or .html");
    for (const std::string& word : command_) os::protect_file(path_from_utf8(word));
    if (arguments.has("--describe")) return;
    if (!problem_ && !arguments.has("--reference")) {
      throw InputError(
          "a custom problem needs a right solution, however slow: --reference slow.py");
    }
    if (command_.empty()) {
      throw InputError(concat("no program to test; give a source file, as in `keyway stress ",
                              problem_ ? problem_->name : "custom ...",
                              " main.cpp`, or a command after --"));
    }
  }

  int run() {
    os::enlarge_child_stacks();
    std::vector<custom::Sample> samples = read_samples(samples_);
    if (arguments_.has("--input")) samples.push_back(read_sample(arguments_.text("--input")));
    const auto helper = [&](std::string_view role) {
      const std::vector<std::string> source = arguments_.list(concat("--", role));
      return source.empty() ? std::nullopt : std::optional(build(source, role));
    };
    task_.generator = helper("generator");
    task_.checker = helper("checker");
    task_.validator = helper("validator");
    task_.reference = helper("reference");
    std::set<std::string> answer_kinds;
    for (const custom::Sample& sample : samples) check_sample(sample, answer_kinds);
    const std::vector<std::string> doubts = find_format(task_, arguments_, samples);
    if (arguments_.has("--describe")) return print_description(task_, doubts);
    inferred_ = findings(task_, doubts);
    // They must be valid: a program owes nothing to an input that its judge cannot give.
    for (const custom::Sample& sample : samples)
      settings_.given.push_back(task_.read(sample.text, sample.name));
    if (arguments_.has("--input")) {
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
        safe_text(concat(
            "the reference printed `",
            detail::trim(run.output.substr(0, std::min<std::size_t>(run.output.find('\n'), 60))),
            "`, which is not what ", file.name(), " has; correct one or the other")));
  }

  /// Lists what the samples may obey by chance, less what the user says is promised.
  void assume(std::set<std::string> answer_kinds) {
    task_.assumptions = custom::assumptions_of(task_.format);
    if (!task_.validator) task_.answer_kinds = std::move(answer_kinds);
    for (const std::string& name : arguments_.list("--promise")) {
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
      if (arguments_.has("--save"))
        paths.push_back(path_from_utf8(
            concat(arguments_.text("--save"), number > 0 ? concat('-', number) : "", ending)));
    }
    if (arguments_.has("--output")) paths.push_back(path_from_utf8(arguments_.text("--output")));
    return paths;
  }

  void save(const stress::Trial& failure, std::size_t number,
            const std::optional<stress::Mistake>& mistake = {}) const {
    const std::vector<std::filesystem::path> paths = outputs(number);
    os::check_outputs(paths);
    for (const std::filesystem::path& path : paths) {
      std::error_code left_for_the_write_to_report;
      std::filesystem::create_directories(path.parent_path(), left_for_the_write_to_report);
      const std::string_view picture = render::picture_format(os::display_name(path));
      os::save_file(path, !picture.empty() ? picture_file(task_, failure, mistake, picture)
                          : path.extension() == ".in" ? failure.input.text
                                                      : failure.expected);
      if (!json_)
        os::write_output(concat(&path == paths.data() ? "\n" : "", "Saved ",
                                safe_text(os::display_name(path)), '\n'));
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
    const stress::Program program = build(command_, "program");
    os::check_outputs(outputs(0));
    if (!json_) os::write_output(findings_text(inferred_));
    const std::optional<stress::Outcome> outcome = search(program);
    if (!outcome) return exit_unknown;
    // The report comes first, so that what was found is not lost if a file cannot be written.
    os::write_output(json_ ? json_report(task_, *outcome, style_, inferred_)
                           : text_report(task_, *outcome, style_));
    if (outcome->failure) save(*outcome->failure, 0, outcome->mistake);
    return exit_code_of(*outcome);
  }

  /// Each program is first given the counterexamples to those before it, so that few are distinct.
  int test_several() {
    for (std::size_t number = 1; number <= sources_.size(); ++number)
      os::check_outputs(outputs(number));
    if (!json_) os::write_output(findings_text(inferred_));
    std::vector<stress::Entry> entries;
    std::vector<stress::Trial> distinct;
    int code = exit_answered;
    for (std::size_t index = 0; index < sources_.size() && !os::interrupted(); ++index) {
      stress::Entry& entry = entries.emplace_back(stress::Entry{sources_[index]});
      try {
        entry.outcome = search(build({entry.source}, concat("program-", index)));
      } catch (const InputError& error) {
        progress_.clear();
        os::write_errors(safe_text(error.what()) + '\n');
      }
      code = worse(code, entry.outcome ? exit_code_of(*entry.outcome) : exit_bad_input);
      if (!entry.outcome) continue;
      if (json_)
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
    if (!json_)
      os::write_output(
          concat(task_.name(), " (seed ", settings_.seed, ")\n\n", table_report(entries, style_)));
    for (std::size_t index = 0; index < distinct.size(); ++index) save(distinct[index], index + 1);
    return code;
  }

  const Arguments& arguments_;
  const judge::Problem* problem_;
  stress::Words samples_ = arguments_.list("--like");
  stress::Words command_;
  stress::Words sources_;  ///< Empty if the words are a command.
  bool json_ = arguments_.has("--json");
  stress::ReportStyle style_{output_terminal(), os::prefers_korean(), arguments_.has("--save")};
  ProgressLine progress_;
  os::ProcessScope scope_;  ///< After Ctrl-C, its destructor does not return.
  stress::Settings settings_{.seed = seed_or_fresh(arguments_),
                             .seconds = seconds_of(arguments_["--seconds"]).value_or(10),
                             .time_limit = seconds_of(arguments_["--time-limit"]),
                             .cases = arguments_.number<std::int64_t>("--cases", 1),
                             .megabytes = arguments_.number("--memory-limit", 1),
                             .threads = os::usable_cores()};
  stress::Task task_{.problem = problem_, .folder = scope_.folder()};
  std::vector<std::string> inferred_;
};

}  // namespace

int run_judge(const Arguments& arguments) {
  if (arguments.text("PROBLEM").empty()) {
    os::write_output(list_problems());
    return exit_answered;
  }
  const judge::Problem& problem = judge::problem_named(arguments.text("PROBLEM"));
  std::optional<os::InputFile> file(
      std::in_place, path_from_utf8(arguments.has("FILE") ? arguments.text("FILE") : "-"));
  const auto let_go = [&](std::string_view rest) {
    rest.data() == nullptr ? file.reset() : file->evict_before(rest.data());
  };
  app::JudgeOptions options{
      .file = file->name(), .validate = arguments.has("--validate"), .on_read = let_go};
  if (os::usable_cores() > 1) options.limits.parallel_invoke = app::parallel_invoke;
  if (!problem.asks_reach()) os::share_heap();  // Floods are too short to take turns.
  const std::optional<std::string> output = app::judge_output(problem.name, file->bytes(), options);
  output ? os::write_output(*output)
         : os::write_errors("keyway: unknown: the search hit its memory limit\n");
  return output ? exit_answered : exit_unknown;
}

int run_gen(const Arguments& arguments) {
  stress::Task task{built_in_problem(arguments)};
  const std::string wanted = arguments.has("--size") ? arguments.text("--size") : "small";
  const auto name = std::ranges::find(judge::size_names, wanted);
  if (name == judge::size_names.end()) {
    throw InputError(concat("unknown size '", wanted, "'; use tiny, small, medium or max"));
  }
  const auto size = static_cast<judge::Size>(name - judge::size_names.begin());
  const std::vector<std::string> doubts =
      find_format(task, arguments, read_samples(arguments.list("--like")));
  if (arguments.has("--describe")) return print_description(task, doubts);
  const std::uint64_t seed = seed_or_fresh(arguments);
  os::write_errors(concat(findings_text(findings(task, doubts)), "seed ", seed, '\n'));
  os::write_output(write_cases(task.format, task.problem
                                                ? judge::generate(*task.problem, size, seed)
                                                : input::generate(task.format, size, seed)));
  return exit_answered;
}

int run_stress(const Arguments& arguments) { return StressRun(arguments).run(); }

}  // namespace keyway::cli
