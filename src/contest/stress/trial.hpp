#pragma once

// Running a program on one input, or on many at once, and judging what it did.

#include <cstdint>
#include <optional>
#include <string>

#include "contest/stress/task.hpp"

namespace keyway::stress {

enum class Verdict : std::uint8_t { passed, wrong_answer, crash, time_limit, memory_limit };

/// One input, and what the program made of it.
struct Trial {
  Input input{};
  std::string expected{};
  RunLimits limits{};
  Verdict verdict = Verdict::passed;
  os::ProcessResult run{};
  bool sanitized = false;  ///< Whether the run was of the build with sanitizers.
  std::string checker_message{};
  std::size_t index = 0;  ///< Among those of `first_failure`.

  [[nodiscard]] bool failed() const { return verdict != Verdict::passed; }
  [[nodiscard]] bool cancelled() const { return run.ending == os::Ending::cancelled; }
  [[nodiscard]] bool over_limit() const { return verdict >= Verdict::time_limit; }
  [[nodiscard]] std::int64_t cells() const { return input.complexity.cells; }
};

/// Runs the program, and sets the trial's `run` and `verdict`. Throws `InputError` if the task's
/// checker is broken.
void run_plain(const Task& task, const Program& program, Trial& trial,
               const Cancelled& cancelled = {});

/// The same under sanitizers, where only their own report is a failure: such a build is too slow
/// and large to be held to limits. Naming source lines, with `symbols`, takes time.
void run_sanitized(const Program& program, Trial& trial, const Cancelled& cancelled = {},
                   bool symbols = false);

/// What a sanitizer said, from its first line; empty if none found a fault.
std::string_view sanitizer_report(std::string_view errors);

/// Why the trial's output will not do, if it will not: what the checker said, or else nothing more.
std::optional<std::string> objection_to(const Task& task, const Trial& trial);

/// Returns a trial only if it is a failure. It should give up once it is `Cancelled`.
using Attempt = std::function<std::optional<Trial>(std::size_t index, const Cancelled&)>;

/// The failure with the lowest index from `begin` up to `end`, which is what one thread would get.
/// Attempts are begun in order until `stop`; a failure cancels those after it, and waits for those
/// before it.
std::optional<Trial> first_failure(int threads, std::size_t begin, std::size_t end,
                                   const Attempt& attempt, const std::function<bool()>& stop);

}  // namespace keyway::stress
