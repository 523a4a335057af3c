#pragma once

// The commands about judge problems. Each prints its result, returns the exit code, and throws
// `InputError` for bad input or usage, such as an unknown problem or a number out of range.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace keyway::cli {

/// `keyway judge [PROBLEM] [FILE] [--validate]`
struct JudgeOptions {
  std::string problem{};  ///< Empty: list the problems.
  std::string file = "-";
  bool validate = false;
};

/// A problem that Keyway knows, or one of the user's.
struct ProblemOptions {
  std::string name{};                  ///< Or "custom".
  std::optional<std::string> file{};   ///< --problem FILE: its description.
  std::vector<std::string> samples{};  ///< --like FILE
  bool describe = false;               ///< --describe: print the description, and do no more.
  std::optional<int> max_side{};  ///< --max-side: how far the sides may grow past the samples'.
};

/// `keyway gen PROBLEM [--seed N] [--size tiny|small|medium|max]`
struct GenOptions {
  ProblemOptions problem{};
  std::optional<std::uint64_t> seed{};  ///< By default a fresh one.
  std::string size = "small";
};

/// `keyway stress PROBLEM [options] SOURCE` or `keyway stress PROBLEM [options] -- COMMAND...`
struct StressOptions {
  ProblemOptions problem{};
  std::optional<std::uint64_t> seed{};  ///< By default a fresh one.
  double seconds = 10;                  ///< --seconds: how long to search.
  std::optional<double> time_limit{};   ///< --time-limit: seconds for one run.
  std::optional<std::int64_t> cases{};  ///< --cases: stop after this many cases.
  std::optional<int> memory_limit{};    ///< --memory-limit: MiB; by default the judge's own.
  std::optional<std::string> input{};   ///< --input FILE: try and shrink this input only.
  std::optional<std::string> save{};    ///< --save NAME: write NAME.in and NAME.out.
  std::optional<std::string> reference{};
  std::optional<std::string> generator{};
  std::optional<std::string> checker{};
  std::optional<std::string> validator{};
  std::optional<std::string> output{};  ///< --output FILE: a picture of the right answer.
  std::vector<std::string> promises{};  ///< --promise NAME: an assumption that is never dropped.
  bool is_command = false;              ///< Whether there was a `--`.
  bool json = false;
  /// Every word after PROBLEM that is not an option, and all after `--`. Source files
  /// are built and tested one by one; anything else is run as it stands.
  std::vector<std::string> command{};
};

int run_judge(const JudgeOptions& options);
int run_gen(const GenOptions& options);
int run_stress(const StressOptions& options);

}  // namespace keyway::cli
