#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "contest/generate/flaws.hpp"
#include "contest/stress/task.hpp"

namespace keyway::stress {

// Naming a program's mistake, by finding a model of a wrong program that it behaves like.

struct Mistake {
  judge::Flaw flaw = judge::Flaw::none;
  int inputs = 0;   ///< On how many the program and the model agreed, which is all that were tried.
  int telling = 0;  ///< On how many of those both were wrong.
  /// In the counterexample's first wrong case: the first cell at which the model and a right search
  /// part, if there is one.
  std::optional<Point> astray{};
};

/// Nothing unless a model explains `failure` and a few hundred more inputs, before `stop`.
std::optional<Mistake> find_mistake(const Task& task, const Program& program, const Trial& failure,
                                    int threads, const std::function<bool()>& stop);

/// Which case of a known problem's input the output is first wrong for, from 0.
std::size_t first_wrong_case(const Trial& failure, std::size_t cases);

struct Explanation {
  std::string_view name;  ///< "one-visit"
  std::string_view english;
  std::string_view korean;
};

const Explanation& explanation_of(judge::Flaw flaw);

struct ShrinkJob {
  const Task& task;
  /// What every edit is held to. If it has no lines, nothing can be edited.
  input::Format format;
  /// Runs an input that obeys the format, and says whether it fails as the first did.
  std::function<bool(Trial&, const Cancelled&)> fails_alike;
  int threads = 1;
  /// How long to go on once the input is small enough, and how long until then.
  double seconds = 10;
  double seconds_while_large = 30;
  /// From this seed on, tiny inputs are generated in place of one that will not become small.
  std::optional<std::uint64_t> restart_seed{};
  std::function<void(std::int64_t cells)> on_progress{};
};

/// Adds ever simpler failures to the one in `failures`, and returns false if time ran out. If it
/// does not, they are the same on every run.
bool shrink(std::vector<Trial>& failures, const ShrinkJob& job);

struct Settings {
  std::uint64_t seed = 0;
  double seconds = 10;                     ///< No case is begun after this.
  std::optional<double> shrink_seconds{};  ///< By default `seconds`, but at least 10.
  std::optional<double> time_limit{};      ///< For one run.
  std::optional<std::int64_t> cases{};
  std::optional<int> megabytes{};
  int threads = 1;
  std::vector<Input> given{};  ///< Tried before any generated input.
  std::size_t shrunk = 0;      ///< How many of those, from the first, are small enough already.
  bool name_mistake = true;
  /// Called often, from any thread, with a line that says how far the work has come.
  std::function<void(const std::string&)> on_progress{};
};

struct Outcome {
  std::uint64_t seed = 0;
  std::int64_t cases = 0;  ///< How many were run to the end, up to the one that failed.
  std::optional<Trial> failure{};
  Trial found{};  ///< The failure before shrinking.
  bool shrinking_finished = true;
  std::optional<Origin> origin{};     ///< Of what was found, if it was generated.
  std::string gen_command{};          ///< For that origin, unless the generator is the user's.
  std::string sanitizer_report{};     ///< On the failure's input.
  std::optional<Assumption> doubt{};  ///< If the failure needs an assumption dropped.
  std::optional<Mistake> mistake{};
  std::vector<std::string> warnings{};
};

/// Runs cases until one fails or time is up, and shrinks what fails. Throws `InputError` if the
/// program never starts, or no input is valid.
Outcome search(const Task& task, const Program& program, const Settings& settings);

}  // namespace keyway::stress
