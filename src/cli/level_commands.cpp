#include "cli/level_commands.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "base/concat.hpp"
#include "cli/console.hpp"
#include "cli/subjects.hpp"
#include "formats/init/starter_rules.hpp"
#include "formats/load/level_files.hpp"
#include "model/text/paths.hpp"
#include "os/ctrl_c.hpp"
#include "os/input_file.hpp"
#include "os/output_file.hpp"
#include "render/report/escape.hpp"

namespace keyway::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using detail::counted;
using detail::path_from_utf8;

struct Job {
  fs::path file{};
  std::vector<Outcome> outcomes{};
  bool done = false;  ///< Its outcomes are ready to print.
};

/// One job for each file, with folders opened for `check`. A bad folder comes with its outcome.
std::vector<Job> list_jobs(Question question, const LevelOptions& options) {
  std::vector<Job> jobs;
  for (const std::string& name : options.files) {
    std::error_code left_to_the_reader;
    if (question != Question::check || name == "-" ||
        !fs::is_directory(path_from_utf8(name), left_to_the_reader)) {
      jobs.push_back({.file = path_from_utf8(name)});
      continue;
    }
    try {
      const auto [files, skipped] = formats::level_files_in(path_from_utf8(name));
      for (const auto& [file, why] : skipped) {
        os::write_errors(
            concat("skipped: ", render::safe_text(os::display_name(file)), ": ", why, '\n'));
      }
      if (files.empty()) throw InputError(name, 0, 0, "this folder holds no levels");
      for (const fs::path& file : files) jobs.push_back({.file = file});
    } catch (const InputError&) {
      jobs.push_back({.outcomes = {Outcome{}}});
      note_failure(jobs.back().outcomes.back(), name);
    }
  }
  return jobs;
}

/// Runs jobs on all cores, and prints each as soon as all those before it are printed.
class Batch {
 public:
  Batch(Question question, const LevelOptions& options)
      : question_(question), options_(options), jobs_(list_jobs(question, options)) {
    if (options.output && jobs_.size() > 1) {
      throw InputError("--output draws one level; name one file");
    }
  }

  int run() {
    std::vector<std::future<void>> helpers;
    const std::size_t cores = jobs_.size() > 1 ? std::thread::hardware_concurrency() : 1;
    while (helpers.size() + 1 < std::min(cores, jobs_.size())) {
      // If no thread can be had, this one is left with nothing to do by the time it is asked.
      helpers.push_back(std::async(std::launch::async | std::launch::deferred, [this] { work(); }));
    }
    work();
    for (std::future<void>& helper : helpers) helper.get();
    progress_.clear();
    const bool several = printed_outcomes_ > 1 && printed_outcomes_ > tally_[exit_bad_input];
    if (question_ == Question::check && !options_.json && several) print_tally();
    return code_;
  }

 private:
  void work() {
    Solver solver;
    for (std::size_t index = next_++; index < jobs_.size(); index = next_++) {
      Job& job = jobs_[index];
      if (job.outcomes.empty()) run_job(job, solver);
      const std::lock_guard lock(mutex_);
      job.done = true;
      print_finished();
    }
  }

  void run_job(Job& job, Solver& solver) {
    const std::string name = os::display_name(job.file);
    if (os::ctrl_c_pressed()) {
      job.outcomes.push_back({.code = exit_unknown,
                              .errors = render::safe_text(name) + ": not checked: interrupted\n"});
      return;
    }
    std::vector<render::Subject> subjects;
    try {
      subjects = load_subjects(job.file, options_);
      if (options_.output) require_one_level(subjects, "--output draws");
    } catch (const std::exception&) {
      note_failure(job.outcomes.emplace_back(), name);
      return;
    }
    os::catch_ctrl_c();  // Not sooner: while input is awaited, Ctrl-C should simply end the run.
    for (render::Subject& subject : subjects) {
      Outcome& outcome = job.outcomes.emplace_back();
      try {
        if (subject.loaded.level.bounds().width == 0) {  // A damaged board of a collection.
          if (options_.lurd && !options_.json) outcome.output = "\n";
          const Doubt& why = subject.loaded.level.doubts().front();
          throw InputError(why.file, why.line, why.column, why.cause);
        }
        apply_flags(options_, subject.loaded);
        outcome.errors = warnings_text(subject.loaded.warnings);
        Query& query = subject.loaded.query;
        query.limits.cancel = &os::ctrl_c_pressed();
        query.limits.on_progress = [this](const Progress& now) { show(now); };
        answer(question_, subject, options_, jobs_.size() + subjects.size() > 2, solver, outcome);
      } catch (const std::exception&) {
        note_failure(outcome, name);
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
      for (const Outcome& outcome : std::exchange(jobs_[printed_jobs_].outcomes, {})) {
        print(outcome);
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
  }

  void print_tally() const {
    constexpr std::array<std::string_view, 4> words{"ok", "faulty", "bad input", "unknown"};
    std::string line = concat('\n', counted(printed_outcomes_, "level"), ':');
    for (std::size_t code = 0; code < words.size(); ++code) {
      if (tally_[code] > 0) line += concat(' ', tally_[code], ' ', words[code], ',');
    }
    line.back() = '\n';
    os::write_output(line);
  }

  Question question_;
  const LevelOptions& options_;
  std::vector<Job> jobs_;
  std::atomic<std::size_t> next_ = 0;

  std::mutex mutex_;  ///< Guards printing, `Job::done`, and all below.
  ProgressLine progress_;
  std::size_t printed_jobs_ = 0;
  std::size_t printed_outcomes_ = 0;
  std::array<std::size_t, 4> tally_{};  ///< By exit code.
  bool gap_ = false;  ///< The last summary had paragraphs, so it needs setting off.
  int code_ = exit_answered;
};

}  // namespace

int run_question(Question question, const LevelOptions& options) {
  check_format(options);
  if (options.scenario) return run_scenario(options);
  return Batch(question, options).run();
}

int run_init(const LevelOptions& options) {
  const std::string rules =
      formats::starter_rules(path_from_utf8(options.files.front()), load_options(options));
  if (!options.output) {
    os::write_output(rules);
    return exit_answered;
  }
  const fs::path file = path_from_utf8(*options.output);
  std::error_code missing;
  if (fs::is_regular_file(file, missing) && fs::file_size(file) > 0) {
    if (os::InputFile(file).bytes() == rules) return exit_answered;
    throw InputError(*options.output, 0, 0,
                     "this file exists, and may hold your work; delete it or name another");
  }
  os::save_file(file, rules);
  return exit_answered;
}

}  // namespace keyway::cli
