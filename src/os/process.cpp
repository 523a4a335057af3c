#include "os/process.hpp"

#include <algorithm>
#include <optional>

namespace keyway::os {
namespace {

/// What a child has used so far, from samples.
class Meter {
 public:
  explicit Meter(const ProcessSpec& spec) : spec_(spec) {}

  /// Reading the process table is slow, so a run with a long limit is sampled less often.
  void sample(const Child& child) {
    const double sample_seconds = std::clamp(spec_.seconds / 250, 0.04, 0.4);
    const double now = watch_.seconds();
    const double gap = now - sampled_at_;
    if (gap < sample_seconds) return;
    const Usage usage = child.usage();
    // A long gap means that it was this process that slept.
    if (!usage.runnable && usage.cpu_seconds <= cpu_seconds_) {
      asleep_seconds_ += gap < 0.5 ? gap : sample_seconds;
    }
    add(usage);
    sampled_at_ = now;
  }

  void add(const Usage& usage) {
    cpu_seconds_ = std::max(cpu_seconds_, usage.cpu_seconds);
    peak_bytes_ = std::max(peak_bytes_, usage.largest_bytes);
    peak_total_bytes_ = std::max(peak_total_bytes_, usage.total_bytes);
  }

  [[nodiscard]] std::optional<Ending> limit_passed() {
    // Forks share most of their pages, so their sum is only a guard for the machine.
    if (peak_bytes_ > spec_.memory_bytes || peak_total_bytes_ / 8 > spec_.memory_bytes) {
      return Ending::memory_limit;
    }
    if (seconds() > spec_.seconds || watch_.seconds() > 10 * spec_.seconds + 20) {
      return Ending::time_limit;
    }
    return std::nullopt;
  }

  [[nodiscard]] double seconds() {
    return std::min(watch_.seconds(), cpu_seconds_ + asleep_seconds_);
  }
  [[nodiscard]] std::uint64_t peak_bytes() const { return peak_bytes_; }

 private:
  const ProcessSpec& spec_;
  Stopwatch watch_;
  double sampled_at_ = 0;
  double cpu_seconds_ = 0;
  double asleep_seconds_ = 0;
  std::uint64_t peak_bytes_ = 0;
  std::uint64_t peak_total_bytes_ = 0;
};

void drop_middle(std::string& text) {
  constexpr std::size_t kept = 1 << 14;
  constexpr std::string_view gap = "\n[...]\n";
  if (text.size() > 2 * kept + gap.size()) text.replace(kept, text.size() - 2 * kept, gap);
}

/// Returns when the program ends, or with the reason to stop it.
std::optional<Ending> watch(const ProcessSpec& spec, Child& child, Meter& meter,
                            ProcessResult& result) {
  while (!child.has_ended()) {
    if (interrupted() || (spec.cancelled && spec.cancelled())) return Ending::cancelled;
    if (result.output.size() > spec.output_bytes) return Ending::output_limit;
    meter.sample(child);
    if (const std::optional<Ending> limit = meter.limit_passed()) return limit;
    child.wait_for_output(result);
    drop_middle(result.errors);
  }
  return std::nullopt;
}

}  // namespace

ProcessResult run_process(const ProcessSpec& spec) {
  const std::unique_ptr<Child> child = start_child(spec);
  Meter meter(spec);
  ProcessResult result;
  std::optional<Ending> stop = watch(spec, *child, meter, result);
  meter.add(child->finish(result));
  drop_middle(result.errors);
  if (!stop) stop = meter.limit_passed();
  if (stop) {
    result.ending = *stop;
    result.code = 0;
  }
  result.seconds = meter.seconds();
  result.peak_bytes = meter.peak_bytes();
  result.read_input = result.read_input || spec.input.empty();
  return result;
}

}  // namespace keyway::os
