#include "contest/stress/search.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <set>
#include <utility>

#include "base/concat.hpp"
#include "os/process.hpp"

namespace keyway::stress {
namespace {

using detail::concat;
using detail::counted;
using judge::Size;

/// Larger inputs are too slow under sanitizers.
constexpr std::int64_t modest_cells = 12'000;

constexpr std::uint64_t mebibytes(std::int64_t count) {
  return static_cast<std::uint64_t>(count) << 20;
}

/// What a judge allows a program; 0 where it publishes no limit.
struct JudgeLimits {
  int seconds = 0;
  int megabytes = 0;
  std::string_view language{};  ///< Named if they differ from the statement's.
};

JudgeLimits judge_limits(const judge::Problem& problem, Language language) {
  // Baekjoon's factors and additions, by `Language`. Other judges treat all languages alike.
  constexpr std::array<std::tuple<std::string_view, int, int, int, int>, 6> allowances{
      {{"", 1, 0, 1, 0},
       {"Python", 3, 2, 2, 32},
       {"PyPy", 3, 2, 2, 128},
       {"Java and Kotlin", 2, 1, 2, 16},
       {"Node.js", 3, 2, 2, 0},
       {"", 1, 0, 1, 0}}};
  const auto [name, time_factor, more_seconds, memory_factor, more_megabytes] =
      allowances[problem.name.starts_with("boj-") ? static_cast<std::size_t>(language) : 0];
  return {problem.extra_time ? problem.seconds * time_factor + more_seconds : problem.seconds,
          problem.megabytes * memory_factor + more_megabytes, name};
}

/// The sizes that a search goes through, as digits that stand for `judge::Size`.
struct Schedule {
  std::string_view opening;  ///< Once.
  std::string_view cycle;    ///< Again and again.
};

Schedule schedule_of(const Task& task) {
  if (task.generator) return {"", "0"};
  // A reference is as a rule slow, so small inputs get most of the time.
  const bool grown =
      std::max(task.format.values[0].range.max, task.format.values[1].range.max) > 15;
  if (!task.problem)
    return {"0000100001000010000100001000010000100001",
            grown ? "321020120210201201" : "301010010100101201010010100101"};
  // The opening has every modelled mistake, since a slow program may get no further. The largest
  // cases come round less often where they take long.
  const judge::Statement& limits = task.problem->statement;
  const bool heavy = (limits.sides.max > 100 && limits.cells.max > 100'000) || limits.max_cases > 1;
  return {"000010000100001000010000100001", heavy ? "3210210210210210210210210" : "3210210210"};
}

/// The generated case that a search with this seed tries in this turn, from 0.
Origin scheduled(Schedule schedule, std::uint64_t seed, std::size_t turn) {
  const bool cycling = turn >= schedule.opening.size();
  const std::string_view part = cycling ? schedule.cycle : schedule.opening;
  const std::size_t along = cycling ? turn - schedule.opening.size() : turn;
  const char size = part[along % part.size()];
  const auto count_in = [&](std::string_view sizes) {
    return static_cast<std::uint64_t>(std::ranges::count(sizes, size));
  };
  const std::uint64_t earlier = (cycling ? count_in(schedule.opening) : 0) +
                                along / part.size() * count_in(part) +
                                count_in(part.substr(0, along % part.size()));
  const std::uint64_t first_seed = judge::Random(seed).next() % 1'000'000 * judge::variants;
  return {static_cast<Size>(size - '0'), first_seed + earlier};
}

/// One program's runs, and what is learnt from those that pass.
class Search {
 public:
  Search(const Task& task, const Program& program, const Settings& settings)
      : task_(task),
        program_(program),
        settings_(settings),
        judge_(task.problem ? judge_limits(*task.problem, program.language) : JudgeLimits()) {}

  Outcome run() && {
    // Plain runs begin while the build with sanitizers is under way. Once it is there, the search
    // starts again, and gives the cases that have passed their sanitized run alone.
    std::optional<Trial> found;
    if (program_.sanitized) {
      found = run_cases([&] { return program_.sanitized->ready(); });
      plain_passed_ = turns_;
      while (!found && !program_.sanitized->ready(std::chrono::milliseconds(50)) &&
             !out_of_time()) {
        show("building with sanitizers");
      }
      sanitizers_work_ = program_.sanitized->ready() && !program_.sanitized->command().empty();
    }
    if (!found) found = run_cases([] { return false; });
    if (!found && doubtful_ && !os::interrupted()) {
      minus_one_is_usual_ = minus_one_passed_;
      if (doubt_about(*doubtful_, dropped_in(doubtful_->index))) outcome_.doubt = *doubt_;
      found = std::move(doubtful_);
    }
    if (!found) {
      outcome_.cases = passed_;
      add_warnings();
      return std::move(outcome_);
    }
    require_started(program_, found->run);
    outcome_.cases = static_cast<std::int64_t>(found->index) + 1;
    outcome_.origin = origin_of(found->index);
    outcome_.gen_command = gen_command(outcome_.origin);
    outcome_.found = std::move(*found);
    Trial& failure = outcome_.failure.emplace(outcome_.found);
    if (failure.index >= settings_.shrunk) failure = shrunk(outcome_.found);
    if (outcome_.doubt && outcome_.doubt->name == "answer")
      outcome_.doubt->unless =
          concat("the answer may be ", task_.odd_word(failure.expected), ", which no sample's is");
    explain(failure);
    if (settings_.name_mistake)
      outcome_.mistake =
          find_mistake(task_, program_, failure, settings_.threads, [&, start = watch_.seconds()] {
            show("comparing with known mistakes");
            return os::interrupted() ||
                   watch_.seconds() > start + 6 * std::max(settings_.seconds, 10.0);
          });
    return std::move(outcome_);
  }

 private:
  /// The most of something that a passing run used, and on what.
  struct Record {
    double amount = 0;
    std::optional<Origin> origin{};
  };

  void show(const std::string& line) const {
    if (settings_.on_progress) settings_.on_progress(line);
  }

  /// The first case, and every given one, is always finished.
  bool out_of_time() { return watch_.seconds() > settings_.seconds && passed_ + invalid_ > 0; }

  /// A plain, right program in a slow language needs longer on a large input.
  [[nodiscard]] RunLimits limits_for(const Input& input) const {
    const bool slow =
        program_.language != Language::native && input.complexity.cells > modest_cells;
    const bool known = judge_.megabytes > 0 && program_.language != Language::other_managed;
    return {settings_.time_limit.value_or(slow ? 10 : 5),
            mebibytes(settings_.megabytes.value_or(known ? judge_.megabytes : 1024))};
  }

  [[nodiscard]] std::optional<Origin> origin_of(std::size_t turn) const {
    if (turn < settings_.given.size()) return std::nullopt;
    return scheduled(schedule_of(task_), settings_.seed, turn - settings_.given.size());
  }

  [[nodiscard]] std::string gen_command(const std::optional<Origin>& origin) const {
    if (!origin || task_.generator || task_.gen_arguments.empty()) return {};
    return concat("keyway gen ", task_.gen_arguments, " --seed ", origin->seed, " --size ",
                  judge::size_names[static_cast<std::size_t>(origin->size)]);
  }

  /// After the opening, three turns in seven each drop one assumption.
  [[nodiscard]] const Assumption* dropped_in(std::size_t turn) const {
    // That about the answer drops no rule of the format.
    const std::size_t first = task_.assumption("answer") ? 1 : 0;
    const std::size_t count = task_.assumptions.size() - first;
    if (count == 0 || turn < settings_.given.size() + 14 || turn % 7 % 2 == 0) return nullptr;
    return &task_.assumptions[first + (turn / 7 * 3 + turn % 7 / 2) % count];
  }

  /// What must be dropped for an input's failure to count; null if it is a counterexample as it is.
  [[nodiscard]] const Assumption* doubt_about(const Trial& trial, const Assumption* dropped) const {
    if (task_.validator) return nullptr;
    // A reference that answers "IMPOSSIBLE" has it from the statement, and so has one that answers
    // -1 if the program at times does too.
    const std::string odd = task_.odd_word(trial.expected);
    const bool stated =
        task_.has_new_verdict(trial.expected) || (odd == "-1" && minus_one_is_usual_);
    if (dropped) return dropped->name == "wall" && stated ? nullptr : dropped;
    return odd.empty() || stated ? nullptr : task_.assumption("answer");
  }

  [[nodiscard]] bool has_better_doubt(const Assumption* doubt, std::size_t turn) const {
    return doubtful_ && std::pair(doubt_, doubtful_->index) < std::pair(doubt, turn);
  }

  /// Returns a counterexample. Of the failures in doubt, it keeps the first of the likeliest doubt.
  std::optional<Trial> weigh(std::size_t turn, std::optional<Trial> failure) {
    const Assumption* doubt =
        failure && origin_of(turn) ? doubt_about(*failure, dropped_in(turn)) : nullptr;
    if (doubt == nullptr) return failure;
    const std::lock_guard lock(mutex_);
    if (has_better_doubt(doubt, turn)) return std::nullopt;
    doubt_ = doubt;
    doubtful_.emplace(std::move(*failure)).index = turn;
    return std::nullopt;
  }

  std::optional<Trial> run_cases(const std::function<bool()>& stop) {
    turns_ = 0;
    return first_failure(
        settings_.threads, 0,
        static_cast<std::size_t>(settings_.cases.value_or(std::numeric_limits<int>::max())),
        [&](std::size_t turn, const Cancelled& cancelled) {
          ++turns_;
          return weigh(turn, examine(turn, [&] {
                         show(concat("seed ", settings_.seed, ": ", counted(passed_.load(), "case"),
                                     " passed in ", static_cast<int>(watch_.seconds()), " s"));
                         return cancelled();
                       }));
        },
        [&] { return stop() || out_of_time(); });
  }

  std::optional<Trial> examine(std::size_t turn, const Cancelled& cancelled) {
    const std::optional<Origin> origin = origin_of(turn);
    // A sanitized run costs ten plain ones, so after the most telling cases few get one.
    const bool sanitize = sanitizers_work_ && (turn < 200 || turn % 7 == 0);
    const bool plain = turn >= plain_passed_;
    if (!plain && (!sanitize || (origin && origin->size == Size::max && is_large_))) return {};
    // Only the program's own run may outlast the search: it may be hanging.
    const Cancelled late = [&] { return cancelled() || (origin && out_of_time()); };

    const Assumption* dropped = dropped_in(turn);
    if (const std::lock_guard lock(mutex_);
        hopeless_.contains(dropped) || (dropped && has_better_doubt(dropped, turn)))
      return {};
    const double start = watch_.seconds();
    std::string refusal;
    std::optional<Input> input =
        origin ? task_.generate(*origin, dropped, &refusal) : settings_.given[turn];
    std::optional<std::string> expected =
        input ? task_.answer(*input, dropped != nullptr, late) : std::nullopt;
    if (late()) return std::nullopt;
    if (!input || !expected) {
      const std::lock_guard lock(mutex_);
      invalid_ += plain && !dropped ? 1 : 0;
      if (!refusal.empty() && !dropped) refusal_ = refusal;
      if (dropped && watch_.seconds() > start + 2) hopeless_.insert(dropped);
      return std::nullopt;
    }
    Trial trial{*input, std::move(*expected), limits_for(*input)};
    if (plain) {
      run_plain(task_, program_, trial, cancelled);
      if (trial.failed()) return trial;
      if (trial.cancelled()) return std::nullopt;
      record(trial, origin);
    }
    if (!sanitize || trial.cells() > modest_cells) return std::nullopt;
    run_sanitized(program_, trial, late);
    if (trial.failed()) return trial;
    const bool overflowed = trial.run.errors.find("stack-overflow") != std::string::npos;
    if (!trial.run.succeeded() && !trial.cancelled() && !overflowed) sanitizers_work_ = false;
    return std::nullopt;
  }

  void record(const Trial& trial, const std::optional<Origin>& origin) {
    const std::lock_guard lock(mutex_);
    const auto bytes = static_cast<double>(trial.run.peak_bytes);
    if (trial.run.seconds > slowest_.amount) slowest_ = {trial.run.seconds, origin};
    if (bytes > largest_.amount) largest_ = {bytes, origin};
    if (origin && origin->size == Size::max) {
      largest_passed_ = true;
      is_large_ = trial.cells() > modest_cells;
    }
    minus_one_passed_ = minus_one_passed_ || task_.odd_word(trial.expected) == "-1";
    ++passed_;
  }

  Trial shrunk(const Trial& first) {
    // A program that breaks one limit may break the other first on a smaller input.
    const bool slow = first.over_limit();
    const auto full = [&](const Trial& trial) { return limits_for(trial.input).seconds; };
    // Candidates that hang must not eat up the time. On a tiny input, half a second is taken for a
    // hang, and the result is held to the full limit afterwards.
    const double brief = std::min(full(first), 0.5 + (slow ? 0 : 4 * first.run.seconds));
    const auto fails_within = [&](double seconds, Trial& trial, const Cancelled& cancelled) {
      trial.limits = {seconds, first.limits.memory_bytes};
      first.sanitized ? run_sanitized(program_, trial, cancelled)
                      : run_plain(task_, program_, trial, cancelled);
      return slow ? trial.over_limit()
                  : trial.verdict == first.verdict && trial.run.ending == first.run.ending &&
                        trial.run.code == first.run.code;
    };
    // Once a program is known to be wrong, it may be shown on a smaller grid than the samples'.
    const Assumption* dropped = dropped_in(first.index);
    const auto shrunk_format = [&](input::Format format) {
      if (task_.assumption("sides") ? dropped != task_.assumption("sides")
                                    : task_.inferred && task_.generator)
        format.lower_sides();
      return format;
    };
    const input::Format strict = shrunk_format(task_.format);
    const auto is_as_doubtful = [&](const Trial& trial) {
      if (dropped && outcome_.doubt &&
          obeys(strict, cases_in(shrunk_format(dropped->without), trial.input.text)))
        return false;
      return (doubt_about(trial, dropped) != nullptr) == outcome_.doubt.has_value();
    };
    const double seconds = settings_.shrink_seconds.value_or(std::max(settings_.seconds, 10.0));
    ShrinkJob job{
        .task = task_,
        .format = shrunk_format(dropped ? dropped->without : task_.format),
        .fails_alike =
            [&](Trial& trial, const Cancelled& cancelled) {
              const std::optional<std::string> expected =
                  task_.answer(trial.input, true, cancelled);
              trial.expected = expected.value_or("");
              return expected && is_as_doubtful(trial) &&
                     fails_within(slow && trial.cells() > 100 ? full(trial) : brief, trial,
                                  cancelled);
            },
        .threads = settings_.threads,
        .seconds = seconds,
        .seconds_while_large = (first.over_limit() ? 2 : 3) * seconds,
        .on_progress =
            [&](std::int64_t cells) { show(concat("shrinking: ", counted(cells, "cell"))); }};
    if (outcome_.origin && !slow && !dropped)
      job.restart_seed = settings_.seed % 1'000'000 * judge::variants;
    std::vector<Trial> failures{first};
    outcome_.shrinking_finished = shrink(failures, job);
    std::size_t index = failures.size() - 1;
    for (std::size_t back = 1; slow && failures[index].limits.seconds < full(failures[index]);
         back *= 2) {
      if (!fails_within(full(failures[index]), failures[index], {})) index -= std::min(index, back);
    }
    return std::move(failures[index]);
  }

  /// A sanitizer may know the line that is to blame.
  void explain(Trial& failure) {
    if (!program_.sanitized || failure.cells() > modest_cells || failure.over_limit()) return;
    // A wrong answer from a cached build is shown at once, rather than after a compiler's seconds.
    const bool at_once = program_.from_cache && failure.verdict == Verdict::wrong_answer;
    if (at_once && !program_.sanitized->ready(std::chrono::milliseconds(200))) return;
    if (program_.sanitized->command().empty()) return;
    Trial again = failure;
    run_sanitized(program_, again, {}, true);
    if (failure.sanitized && again.verdict == Verdict::crash) failure = again;
    outcome_.sanitizer_report = sanitizer_report((failure.sanitized ? failure : again).run.errors);
  }

  void add_warnings() {
    if (os::interrupted()) return;
    const auto warn = [&](const auto&... parts) { outcome_.warnings.push_back(concat(parts...)); };
    const std::string why = !refusal_.empty() ? refusal_
                            : task_.validator
                                ? "the validator refused them, or the reference failed"
                                : "the reference failed on them";
    if (passed_ == 0) throw InputError(concat("no input was valid: ", why));
    if (invalid_ > 0) warn("skipped ", counted(invalid_.load(), "invalid input"), ": ", why);
    const bool generated = !task_.generator && passed_ + invalid_ > std::ssize(settings_.given);
    if (generated && !largest_passed_) {
      warn("the search ended before any case of the largest size; raise ",
           static_cast<std::int64_t>(turns_) == settings_.cases ? "--cases" : "--seconds");
    }
    const auto on = [&](const Record& record) {
      const std::string command = gen_command(record.origin);
      return concat(judge_.language.empty() ? "" : " for ", judge_.language,
                    command.empty() ? "" : "; the input: ", command);
    };
    if (judge_.seconds > 0 && slowest_.amount > judge_.seconds) {
      warn("a run took ", seconds_text(slowest_.amount), ", slower than the judge's time limit of ",
           judge_.seconds, " s", on(slowest_));
    }
    const auto bytes = static_cast<std::uint64_t>(largest_.amount);
    if (judge_.megabytes > 0 && bytes > mebibytes(judge_.megabytes)) {
      warn("a run used ", bytes >> 20, " MiB, more than the judge's memory limit of ",
           judge_.megabytes, " MB", on(largest_));
    }
    if (!program_.sanitized || sanitizers_work_) return;
    warn(!program_.sanitized->ready() ? "the search ended before the build with sanitizers did"
         : program_.sanitized->command().empty()
             ? "the program could not be built with sanitizers"
             : "the build with sanitizers did not run to its end, so later cases went without it");
  }

  const Task& task_;
  const Program& program_;
  const Settings& settings_;
  JudgeLimits judge_;

  os::Stopwatch watch_;
  Outcome outcome_{settings_.seed};
  std::size_t plain_passed_ = 0;  ///< Turns that were over before there were sanitizers.
  std::atomic<std::size_t> turns_ = 0;
  std::atomic<std::int64_t> passed_ = 0;
  std::atomic<std::int64_t> invalid_ = 0;
  std::atomic<bool> sanitizers_work_ = false;
  std::atomic<bool> is_large_ = false;  ///< Whether the largest size is too much for sanitizers.
  std::mutex mutex_;
  std::string refusal_;  ///< Why an input of the user's generator was invalid.
  Record slowest_;
  const Assumption* doubt_ = nullptr;
  std::set<const Assumption*> hopeless_;  ///< Without these, the reference never ends.
  std::optional<Trial> doubtful_;         ///< The failure for which `doubt_` must be dropped.
  Record largest_;
  bool largest_passed_ = false;
  bool minus_one_passed_ = false;
  bool minus_one_is_usual_ = false;  ///< Set from that at the end, so that threads change nothing.
};

}  // namespace

Outcome search(const Task& task, const Program& program, const Settings& settings) {
  return Search(task, program, settings).run();
}

}  // namespace keyway::stress
