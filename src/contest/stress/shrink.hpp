#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "contest/stress/trial.hpp"

namespace keyway::stress {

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

}  // namespace keyway::stress
