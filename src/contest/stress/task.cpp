#include "contest/stress/task.hpp"

#include <algorithm>
#include <new>

#include "base/concat.hpp"
#include "contest/problems/case_reader.hpp"
#include "model/text/text.hpp"
#include "os/process_scope.hpp"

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

std::optional<Input> Task::generate(Origin origin, std::string* refusal) const {
  if (!generator) {
    return write(problem ? judge::generate(*problem, origin.size, origin.seed)
                         : input::generate(format.value(), origin.size, origin.seed));
  }
  const std::string text = run_generator(*generator, origin.seed);
  try {
    return read(text, concat("seed ", origin.seed));
  } catch (const InputError& error) {
    if (refusal != nullptr) *refusal = error.what();
    return std::nullopt;
  }
}

Input Task::read(std::string_view bytes, std::string_view file) const {
  const std::string text = tidy_text(bytes, file);
  if (problem != nullptr) {
    for (judge::CaseReader reader(*problem, text, file, true); !reader.done();) reader.next();
  }
  const input::Cases cases =
      format && !inferred ? read_cases(*format, text, file, true) : cases_in(text);
  if (problem != nullptr) return write(cases);
  if (format && !cases.empty()) return {text, complexity_of(*format, cases)};
  return {text,
          {std::ranges::count_if(text, [](char byte) { return byte != ' ' && byte != '\n'; })}};
}

Input Task::write(const input::Cases& cases) const {
  return {write_cases(format.value(), cases), complexity_of(format.value(), cases)};
}

input::Cases Task::cases_in(std::string_view text) const {
  try {
    return format ? read_cases(*format, text) : input::Cases();
  } catch (const InputError&) {
    return {};
  }
}

std::optional<std::string> Task::answer(const Input& input, bool hurry,
                                        const Cancelled& cancelled) const {
  if (problem != nullptr) return solve_input(*problem, input.text, hurry, cancelled);
  const std::int64_t cells = input.complexity.cells;
  if (cells >= too_many_cells) return std::nullopt;
  os::ProcessResult run =
      run_reference(reference.value(), input.text, hurry || cells < 1000, cancelled);
  // On fewer cells it is likelier to be looping, on an input that breaks a promise.
  if (run.ending == os::Ending::time_limit && !hurry && cells > 30)
    too_many_cells = std::min(too_many_cells.load(), cells);
  return answered(run) ? std::optional(std::move(run.output)) : std::nullopt;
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

}  // namespace keyway::stress
