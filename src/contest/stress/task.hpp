#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "contest/generate/generator.hpp"
#include "contest/programs/program.hpp"

namespace keyway::stress {

/// What shrinking lowers, compared in order.
struct Complexity {
  std::int64_t cells = 0;
  std::int64_t things = 0;   ///< Cells that are not the plainest symbol, and entries of lists.
  std::int64_t numbers = 0;  ///< Such as K.
  std::int64_t ranks = 0;    ///< How far the cells are from the plainest symbol.

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
  friend auto operator<=>(const Complexity&, const Complexity&) = default;
};

/// A whole input, as a program is given it.
struct Input {
  std::string text{};
  Complexity complexity{};
};

/// What makes a generated input again.
struct Origin {
  judge::Size size = judge::Size::tiny;
  std::uint64_t seed = 0;
};

/// Something that all the samples obey, but that the statement may not promise.
struct Assumption {
  std::string name{};    ///< For `--promise`.
  std::string unless{};  ///< "the border may have gaps"
  std::string line{};    ///< That promises it in a problem file; empty if none can.
  input::Format without{};
};

/// A problem to test programs on: where its inputs and right answers come from. Threads may share
/// one.
struct Task {
  const judge::Problem* problem = nullptr;  ///< Null for one of the user's.
  /// If it has no lines, inputs come from the user's generator, and cannot be edited.
  input::Format format = problem ? problem->format() : input::Format();
  bool inferred = false;  ///< If so, an input from elsewhere is not held to the format.
  /// The words that make `keyway gen` generate the same, seed and size aside; empty if none do.
  std::string gen_arguments = problem ? std::string(problem->name) : "";
  std::optional<Program> reference{};  ///< For a problem of the user's.
  std::optional<Program> generator{};  ///< In place of Keyway's.
  std::optional<Program> checker{};
  std::optional<Program> validator{};
  /// Those that have not been promised. The one named "answer" is about `answer_kinds`.
  std::vector<Assumption> assumptions{};
  /// What `kind_of_answer` finds in the samples' answers, if others are in doubt.
  std::optional<std::set<std::string>> answer_kinds{};
  std::filesystem::path folder{};  ///< For the checker's files.
  /// The reference has been too slow for this many cells, so it is not asked about more.
  mutable std::atomic<std::int64_t> too_many_cells = INT64_MAX;

  [[nodiscard]] std::string_view name() const { return problem ? problem->name : "custom"; }
  /// An input that breaks the `dropped` assumption, if any, and no other rule. If none is made,
  /// `refusal` may say why. Throws `InputError` if the user's generator fails.
  [[nodiscard]] std::optional<Input> generate(Origin origin, const Assumption* dropped = nullptr,
                                              std::string* refusal = nullptr) const;
  /// Checks and tidies an input from elsewhere. Throws `InputError`.
  [[nodiscard]] Input read(std::string_view bytes, std::string_view file) const;
  /// The right output; nothing if the input is invalid, or took too long. In a `hurry`, that is a
  /// couple of seconds.
  [[nodiscard]] std::optional<std::string> answer(const Input& input, bool hurry,
                                                  const Cancelled& cancelled = {}) const;
  [[nodiscard]] const Assumption* assumption(std::string_view name) const;
  /// A word of an answer that a reference may have made up for an invalid input, as it may -1, and
  /// that no sample's answer is like; empty if there is none.
  [[nodiscard]] std::string odd_word(std::string_view answer) const;
  /// Whether an answer has a word that no sample's has, and that only a statement would ask for.
  [[nodiscard]] bool has_new_verdict(std::string_view answer) const;
};

/// "-1" for every negative number, "0", "inf" for a stand-in for infinity, "1" for any other
/// number; and any other word as it is.
std::string kind_of_answer(std::string_view word);

Input write_input(const input::Format& format, const input::Cases& cases);
/// None if the text does not fit the format's lines.
input::Cases cases_in(const input::Format& format, std::string_view text);
bool obeys(const input::Format& format, const input::Cases& cases);
std::vector<std::string_view> words_of(std::string_view text);

/// Decoded, with LF after every line.
std::string tidy_text(std::string_view bytes, std::string_view file);

/// What a user's generator prints, given `seed` as its one argument. Throws `InputError`.
std::string run_generator(const Program& generator, std::uint64_t seed);

/// It has `answered` only if it printed something, whatever its exit code.
os::ProcessResult run_reference(const Program& reference, std::string_view input, bool hurry,
                                const Cancelled& cancelled = {});
bool answered(const os::ProcessResult& run);

// Running a program on one input, or on many at once, and judging what it did.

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
