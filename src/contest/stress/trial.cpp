#include "contest/stress/trial.hpp"

#include <algorithm>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "base/concat.hpp"
#include "os/environment.hpp"
#include "os/output_file.hpp"
#include "os/process_scope.hpp"

namespace keyway::stress {
namespace {

using detail::concat;
using os::Ending;

/// Room for any right output, and for a good deal of debugging output.
std::size_t output_limit(const Trial& trial) {
  return (std::size_t{1} << 20) + 2 * trial.expected.size();
}

Verdict verdict_of(const os::ProcessResult& run) {
  if (run.ending == Ending::time_limit) return Verdict::time_limit;
  if (run.ending == Ending::memory_limit) return Verdict::memory_limit;
  if (run.ending == Ending::output_limit) return Verdict::wrong_answer;
  return run.succeeded() || run.ending == Ending::cancelled ? Verdict::passed : Verdict::crash;
}

/// Calls a checker as testlib's are called: `checker INPUT OUTPUT ANSWER`.
os::ProcessResult ask_checker(const Task& task, const Trial& trial, std::string_view output) {
  const auto thread = std::hash<std::thread::id>()(std::this_thread::get_id());
  os::ProcessSpec spec{.command = task.checker.value().command};
  for (const std::string_view text :
       {std::string_view(trial.input.text), output, {trial.expected}}) {
    const std::filesystem::path file =
        task.folder / concat("check-", thread, '-', spec.command.size());
    os::write_file(file, text);
    spec.command.push_back(file.string());
  }
  return os::run_process(spec);
}

}  // namespace

std::optional<std::string> objection_to(const Task& task, const Trial& trial) {
  if (words_of(trial.expected) == words_of(trial.run.output)) return std::nullopt;
  if (!task.checker) return "";
  const os::ProcessResult verdict = ask_checker(task, trial, trial.run.output);
  if (verdict.succeeded() || verdict.ending == Ending::cancelled) return std::nullopt;
  // A checker that is itself broken exits just as one that objects does.
  os::ProcessResult fault = ask_checker(task, trial, trial.expected);
  if (fault.ending == Ending::cancelled) return std::nullopt;
  constexpr int testlib_failure = 3;
  const bool sound = fault.succeeded();
  if (sound && (verdict.ending != Ending::exited || verdict.code != testlib_failure))
    return verdict.output + verdict.errors;
  if (sound) fault = verdict;
  fault.errors =
      concat("Input:\n", trial.input.text.substr(0, 2000), '\n', fault.output, fault.errors);
  throw failure_of(
      fault, sound ? "the checker exited with code 3: it, or the expected output, is at fault"
                   : "the checker rejects the expected output itself; it is called as `checker "
                     "INPUT OUTPUT ANSWER`, and must exit with 0 for a right output");
}

void run_plain(const Task& task, const Program& program, Trial& trial, const Cancelled& cancelled) {
  // The user may have built the program with sanitizers, and no judge minds a leak.
  const std::string options = os::environment_value("ASAN_OPTIONS");
  trial.run = program.run({.input = trial.input.text,
                           .environment = {"ASAN_OPTIONS=detect_leaks=0:" + options},
                           .seconds = trial.limits.seconds,
                           .memory_bytes = trial.limits.memory_bytes,
                           .output_bytes = output_limit(trial),
                           .cancelled = cancelled});
  trial.sanitized = false;
  trial.verdict = verdict_of(trial.run);
  const auto objection = trial.run.succeeded() ? objection_to(task, trial) : std::nullopt;
  if (!objection) return;
  trial.verdict = Verdict::wrong_answer;
  trial.checker_message = *objection;
}

void run_sanitized(const Program& program, Trial& trial, const Cancelled& cancelled, bool symbols) {
  const std::string shared = concat("color=never:symbolize=", symbols ? 1 : 0);
  trial.run = program.run(
      {.command = program.sanitized->command(),
       .input = trial.input.text,
       .environment = {"ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:"
                       "new_delete_type_mismatch=0:allocator_may_return_null=1:" +
                           shared,
                       "UBSAN_OPTIONS=" + shared},
       .seconds = std::max(trial.limits.seconds, 5.0),
       .memory_bytes = 2 * trial.limits.memory_bytes + (std::uint64_t{512} << 20),
       .output_bytes = output_limit(trial),
       .cancelled = cancelled});
  trial.sanitized = true;
  const bool ended = trial.run.ending == Ending::exited || trial.run.ending == Ending::signalled;
  const bool faulty =
      ended && !trial.run.succeeded() && !sanitizer_report(trial.run.errors).empty();
  trial.verdict = faulty ? Verdict::crash : Verdict::passed;
}

std::string_view sanitizer_report(std::string_view errors) {
  // Sanitizers enlarge stack frames, so an overflow may be their own doing.
  if (errors.find("AddressSanitizer: stack-overflow") != std::string_view::npos) return {};
  std::size_t first = std::string_view::npos;
  for (const std::string_view sign :
       {": Assertion '", "ERROR: AddressSanitizer:", " runtime error:"}) {
    first = std::min(first, errors.find(sign));
  }
  if (first == std::string_view::npos) return {};
  errors.remove_prefix(errors.rfind('\n', first) + 1);
  return errors.substr(0, errors.find("Shadow bytes around"));
}

std::optional<Trial> first_failure(int threads, std::size_t begin, std::size_t end,
                                   const Attempt& attempt, const std::function<bool()>& stop) {
  std::atomic<std::size_t> next = begin;
  std::atomic<std::size_t> bound = end;  // No attempt from here on can matter.
  std::mutex mutex;
  std::optional<Trial> best;
  const auto work = [&] {
    try {
      for (std::size_t index = 0; !os::interrupted() && !stop() && (index = next++) < bound;) {
        std::optional<Trial> failed = attempt(index, [&] { return index >= bound; });
        const std::lock_guard lock(mutex);
        if (failed && index < bound) best.emplace(std::move(*failed)).index = bound = index;
      }
    } catch (...) {
      const std::lock_guard lock(mutex);
      bound = 0;
      throw;
    }
  };
  std::vector<std::future<void>> workers;
  // Where no more threads can be had, a deferred worker runs on this one.
  while (std::ssize(workers) < threads && begin + workers.size() < end)
    workers.push_back(std::async(std::launch::async | std::launch::deferred, work));
  for (std::future<void>& worker : workers) worker.get();
  return best;
}

}  // namespace keyway::stress
