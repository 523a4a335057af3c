#include "contest/stress/task.hpp"

#include <algorithm>
#include <cctype>
#include <future>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "contest/problems/case_reader.hpp"
#include "model/text/text.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace keyway::stress {
namespace {

using detail::concat;
using input::Symbol;
using input::Value;

Complexity complexity_of(const input::Format& format, const input::Cases& cases) {
  Complexity sum;
  for (const input::Case& test : cases) {
    if (!format.first_grid()) sum.cells += test.number(input::area_id);
    for (input::ValueId id = input::area_id + 1; id < format.values.size(); ++id) {
      const Value& value = format.values[id];
      const bool grid = value.kind == Value::Kind::grid;
      for (const input::Datum& datum : test.data[id]) {
        (grid ? sum.cells : sum.things) += std::ssize(datum);
        for (const Symbol cell : datum) {
          sum.things += grid && cell != value.plainest() ? 1 : 0;
          // Capped, so that the sums cannot overflow.
          (value.kind == Value::Kind::number ? sum.numbers : sum.ranks) +=
              value.symbols.empty()
                  ? std::clamp<Symbol>(cell - value.range.min, 0, Symbol{1} << 37)
                  : std::ranges::find(value.symbols, cell) - value.symbols.begin();
        }
      }
    }
  }
  return sum;
}

std::optional<std::string> solve_input(const judge::Problem& problem, std::string_view text,
                                       bool hurry, const Cancelled& cancelled) {
  std::atomic<bool> stop = false;
  Limits limits{.cancel = &stop, .on_progress = [&](const Progress&) {
                  stop = os::interrupted() || (cancelled && cancelled());
                }};
  // Taking doors away can make a map with many keys very hard to solve.
  if (hurry) limits.timeout = std::chrono::seconds(2);
  Solver solver;
  std::string output;
  int number = 0;
  for (judge::CaseReader reader(problem, text, {}); !reader.done();) {
    judge::Case test = reader.next();
    test.query.limits = limits;
    const auto answer = judge_output(problem, solver, std::move(test), ++number);
    if (!answer && !hurry && !stop) throw std::bad_alloc();
    if (!answer || (answer == "-1\n" && problem.statement.solvable)) return std::nullopt;
    output += *answer;
  }
  return output;
}

}  // namespace

std::optional<Input> Task::generate(Origin origin, const Assumption* dropped,
                                    std::string* refusal) const {
  if (problem && !generator)
    return write_input(format, judge::generate(*problem, origin.size, origin.seed));
  const std::string text = generator ? run_generator(*generator, origin.seed) : "";
  try {
    if (generator) return read(text, concat("seed ", origin.seed));
    const input::Format& rules = dropped ? dropped->without : format;
    for (std::uint64_t attempt = 0; attempt < 20; ++attempt) {
      const input::Cases cases = input::generate(rules, origin.size, origin.seed + (attempt << 40));
      if (!dropped || !obeys(format, cases)) return write_input(rules, cases);
    }
  } catch (const InputError& error) {
    if (refusal != nullptr) *refusal = error.what();
  }
  return std::nullopt;
}

Input Task::read(std::string_view bytes, std::string_view file) const {
  const std::string text = tidy_text(bytes, file);
  if (problem != nullptr) {
    for (judge::CaseReader reader(*problem, text, file, true); !reader.done();) reader.next();
  }
  const input::Cases cases =
      inferred ? cases_in(format, text) : read_cases(format, text, file, true);
  if (problem != nullptr) return write_input(format, cases);
  if (!cases.empty()) return {text, complexity_of(format, cases)};
  return {text,
          {std::ranges::count_if(text, [](char byte) { return byte != ' ' && byte != '\n'; })}};
}

std::optional<std::string> Task::answer(const Input& input, bool hurry,
                                        const Cancelled& cancelled) const {
  if (validator && !validator->run({.input = input.text, .cancelled = cancelled}).succeeded())
    return std::nullopt;
  if (problem != nullptr) return solve_input(*problem, input.text, hurry, cancelled);
  const std::int64_t cells = input.complexity.cells;
  if (cells >= too_many_cells) return std::nullopt;
  os::ProcessResult run =
      run_reference(reference.value(), input.text, hurry || cells < 1000, cancelled);
  // On fewer cells it is likelier to be looping, on an input that breaks a promise.
  if (run.ending == os::Ending::time_limit && !hurry && cells > 30)
    too_many_cells = std::min(too_many_cells.load(), cells);
  const bool promised = !assumption("answer") && !odd_word(run.output).empty();
  return answered(run) && !promised ? std::optional(std::move(run.output)) : std::nullopt;
}

const Assumption* Task::assumption(std::string_view name) const {
  const auto found = std::ranges::find(assumptions, name, &Assumption::name);
  return found == assumptions.end() ? nullptr : &*found;
}

std::string Task::odd_word(std::string_view answer) const {
  for (const std::string_view word : words_of(answer_kinds ? answer : "")) {
    const std::string kind = kind_of_answer(word);
    if ((kind == "-1" || kind == "0" || kind == "inf") && !answer_kinds.value().contains(kind))
      return std::string(word);
  }
  return {};
}

bool Task::has_new_verdict(std::string_view answer) const {
  return answer_kinds && std::ranges::any_of(words_of(answer), [&](std::string_view word) {
           return std::isalpha(word[0] & 0xff) != 0 && kind_of_answer(word) == word &&
                  word != "inf" && !answer_kinds->contains(std::string(word));
         });
}

std::string kind_of_answer(std::string_view word) {
  for (const std::string_view sign :
       {"inf", "Infinity", "None", "null", "undefined", "nan", "NaN", "9999", "10000", "21474836",
        "92233720", "9876543", "106110956"}) {
    if (word.starts_with(sign) || (word.starts_with('-') && word.substr(1).starts_with(sign)))
      return "inf";
  }
  const std::optional<double> number = detail::parse_number<double>(word);
  return std::string(!number ? word : *number < 0 ? "-1" : *number == 0 ? "0" : "1");
}

Input write_input(const input::Format& format, const input::Cases& cases) {
  return {write_cases(format, cases), complexity_of(format, cases)};
}

input::Cases cases_in(const input::Format& format, std::string_view text) {
  try {
    return format.lines.empty() ? input::Cases() : read_cases(format, text);
  } catch (const InputError&) {
    return {};
  }
}

bool obeys(const input::Format& format, const input::Cases& cases) {
  return std::ranges::none_of(
      cases, [&](const input::Case& test) { return find_fault(format, test).has_value(); });
}

std::vector<std::string_view> words_of(std::string_view text) {
  constexpr std::string_view spaces = " \t\n\r\v\f";
  std::vector<std::string_view> words;
  for (std::size_t at = 0; (at = text.find_first_not_of(spaces, at)) != text.npos;
       at += words.back().size())
    words.push_back(text.substr(at, text.find_first_of(spaces, at) - at));
  return words;
}

std::string tidy_text(std::string_view bytes, std::string_view file) {
  std::string storage;
  std::string text(detail::decode_text(bytes, storage, file));
  std::erase(text, '\r');
  return text.ends_with('\n') ? text : text + '\n';
}

std::string run_generator(const Program& generator, std::uint64_t seed) {
  os::ProcessSpec spec{.command = generator.command, .output_bytes = std::size_t{64} << 20};
  spec.command.push_back(concat(seed));
  os::ProcessResult run = os::run_process(spec);
  if (run.succeeded() || os::interrupted()) return std::move(run.output);
  throw failure_of(run, concat("given the seed ", seed, ", the generator ", describe_ending(run)));
}

os::ProcessResult run_reference(const Program& reference, std::string_view input, bool hurry,
                                const Cancelled& cancelled) {
  return reference.run({.input = input,
                        .seconds = hurry ? 2.0 : 20.0,
                        .output_bytes = std::size_t{64} << 20,
                        .cancelled = cancelled});
}

bool answered(const os::ProcessResult& run) {
  return run.succeeded() && run.output.find_first_not_of(" \t\r\n") != std::string::npos;
}

namespace {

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
