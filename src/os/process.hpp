#pragma once

// Running other programs.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace keyway::os {

struct ProcessSpec {
  std::vector<std::string> command{};  ///< Found through PATH, and given to no shell.
  std::string_view input{};
  std::vector<std::string> environment{};  ///< `NAME=value` entries that replace or add to ours.
  double seconds = 60;
  std::uint64_t memory_bytes = std::uint64_t{4} << 30;
  std::size_t output_bytes = std::size_t{1} << 20;
  std::function<bool()> cancelled{};  ///< Asked many times a second.
};

enum class Ending : std::uint8_t {
  exited,
  signalled,
  time_limit,
  memory_limit,
  output_limit,
  cancelled,  ///< By the caller, or by a signal to this process.
};

struct ProcessResult {
  Ending ending = Ending::exited;
  int code = 0;  ///< The exit code, or the signal; on Windows a crash has an NTSTATUS.
  std::string output{};
  std::string errors{};  ///< The beginning and the end, if there was much.
  /// Time spent running or asleep. Waiting for a core is left out, so a busy machine fails no one.
  double seconds = 0;
  std::uint64_t peak_bytes = 0;  ///< Of its largest process. Small figures may read as 0.
  bool read_input = false;

  [[nodiscard]] bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// Runs a command in a process group or job object of its own, all of which is dead by the time
/// this returns. Threads may call it at once. Throws `InputError` if the command cannot be started.
ProcessResult run_process(const ProcessSpec& spec);

/// Judges give a deep recursion far more stack than a shell does. From now on, programs that this
/// one starts get up to 512 MiB. Returns how much, or 0 where each program's own file decides.
std::uint64_t enlarge_child_stacks();

/// "SIGSEGV (segmentation fault)"
std::string describe_signal(int signal);

/// While one lives, the programs that this process starts can leave nothing behind.
///
/// Ctrl-C and other requests to end only set `interrupted()`, so that the work can wind up. The
/// destructor then kills what has slipped out of its process group, removes the folder, and at last
/// lets such a signal take effect. Only one may live at a time.
class ProcessScope {
 public:
  ProcessScope();
  ProcessScope(const ProcessScope&) = delete;
  ProcessScope& operator=(const ProcessScope&) = delete;
  ~ProcessScope();

  /// A private temporary folder, made on first use. Throws `InputError`.
  const std::filesystem::path& folder();

 private:
  std::vector<int>
      earlier_children_;  ///< Such as a shell's process substitutions: not ours to end.
  std::filesystem::path folder_;
};

[[nodiscard]] const std::atomic<bool>& interrupted();

/// Elapsed time, less the time that this process spent suspended (by Ctrl-Z, or a closed laptop).
/// Read it several times a second, from any thread: a longer gap is taken for a suspension.
class Stopwatch {
 public:
  [[nodiscard]] double seconds() {
    constexpr double longest_gap = 1;
    const std::lock_guard lock(mutex_);
    const Clock::time_point now = Clock::now();
    seconds_ += std::min(std::chrono::duration<double>(now - read_at_).count(), longest_gap);
    read_at_ = now;
    return seconds_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  Clock::time_point read_at_ = Clock::now();
  double seconds_ = 0;
};

// What `run_process` asks of a system.

/// Of all of a child's processes.
struct Usage {
  double cpu_seconds = 0;
  bool runnable = false;  ///< A thread is known to be running, or waiting for a core.
  std::uint64_t largest_bytes = 0;
  std::uint64_t total_bytes = 0;
};

/// A running program, with every process that it starts. Destroying it kills them all.
class Child {
 public:
  static constexpr std::chrono::milliseconds longest_wait{10};

  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  virtual ~Child() = default;

  /// Whether its first process has ended.
  [[nodiscard]] virtual bool has_ended() const = 0;
  [[nodiscard]] virtual Usage usage() const = 0;
  /// Adds what it has printed to `result`, waiting at most `longest_wait` for some.
  virtual void wait_for_output(ProcessResult& result) = 0;
  /// Kills what is left, adds the last output, and sets `ending`, `code` and `read_input`.
  virtual Usage finish(ProcessResult& result) = 0;
};

/// Throws `InputError` if the command cannot be started.
std::unique_ptr<Child> start_child(const ProcessSpec& spec);

}  // namespace keyway::os
