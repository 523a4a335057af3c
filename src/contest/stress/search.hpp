#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "contest/stress/mistakes.hpp"

namespace keyway::stress {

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
