#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "keyway/error.hpp"
#include "os/process.hpp"

namespace keyway::stress {

using Words = std::vector<std::string>;
using Cancelled = std::function<bool()>;

/// Judges set their limits by these.
enum class Language : std::uint8_t { native, python, pypy, java, javascript, other_managed };

/// A build that goes on in the background. Destroying it stops the compiler.
class BackgroundBuild {
 public:
  /// `build` returns the command that runs the result, or nothing if it failed.
  explicit BackgroundBuild(std::function<Words(const Cancelled&)> build)
      : command_(std::async(std::launch::async | std::launch::deferred,
                            [this, build = std::move(build)] {
                              return build([this] { return cancelled_.load(); });
                            })) {}
  ~BackgroundBuild() { cancelled_ = true; }

  [[nodiscard]] bool ready(std::chrono::milliseconds wait = {}) const {
    return command_.wait_for(wait) != std::future_status::timeout;
  }
  /// Waits for the build.
  [[nodiscard]] const Words& command() const { return command_.get(); }

 private:
  std::atomic<bool> cancelled_ = false;
  std::shared_future<Words> command_;
};

/// A program that is ready to run.
struct Program {
  Words command{};
  Language language = Language::native;
  /// It is a LeetCode solution, whose caller takes one JSON value a line.
  bool takes_arguments = false;
  bool from_cache = false;
  std::shared_ptr<const BackgroundBuild> sanitized{};  ///< C and C++ only.

  /// Runs `command`, or `spec.command` if that is given.
  [[nodiscard]] os::ProcessResult run(os::ProcessSpec spec) const;
};

struct BuildOptions {
  std::filesystem::path folder{};  ///< For temporary files. It must outlive the program.
  bool sanitize = false;           ///< Also build with sanitizers.
  bool leetcode = false;           ///< A solution with no `main` is called as that site calls it.
  std::string_view method{};       ///< What it calls; by default the one that nothing else calls.
};

/// Builds a lone source file in a language that Keyway knows; takes other words as a command. A
/// compiler's errors go to standard error, and then `InputError` is thrown.
Program prepare_program(const Words& words, const BuildOptions& options);

/// The words that run Node with as much stack as other programs have.
Words node_command(const std::string& node);

/// Whether the file's extension is of a language that Keyway knows.
bool is_source(const std::string& file);
Program build_source(const std::string& file, const BuildOptions& options);

struct RunLimits {
  double seconds = 0;
  std::uint64_t memory_bytes = os::ProcessSpec().memory_bytes;
};

/// "exited with code 3", "was killed by SIGFPE (...)"; empty for a run that succeeded.
std::string describe_ending(const os::ProcessResult& run, const RunLimits& limits = {});
/// "2.351 s", "5 s".
std::string seconds_text(double seconds);

/// Shows what the run wrote to standard error, and returns the error to throw.
InputError failure_of(const os::ProcessResult& run, const std::string& cause,
                      const std::string& file = {});

/// Throws `InputError` if `run` ended before the program's own code began, as when an interpreter
/// cannot find its script.
void require_started(const Program& program, const os::ProcessResult& run);

}  // namespace keyway::stress
