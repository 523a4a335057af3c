#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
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

// Built programs are kept in the user's cache folder, each in a folder named by a hash of all that
// went into it. An entry appears whole, by a rename, and never changes.

/// The entry for `ingredients`, if there is one.
std::optional<std::filesystem::path> find_build(std::string_view ingredients);

/// Keeps a copy of `folder`, and drops the entries that were used longest ago. A cache that cannot
/// be written is done without.
void store_build(std::string_view ingredients, const std::filesystem::path& folder);

/// The prerequisites of the first rule of a Makefile, as `cc -M` and `rustc` write one.
std::vector<std::string> prerequisites(std::string_view makefile);

// On LeetCode a solution is a method with no `main`. These callers stand in for what the site puts
// round it: each reads one JSON argument a line, and prints the result as JSON with no spaces. For
// a method that returns nothing, it prints the first argument.

extern const std::string_view cpp_prelude;
extern const std::string_view cpp_caller;         ///< Needs the macro KEYWAY_METHOD.
extern const std::string_view python_caller;      ///< Takes the source file and the method.
extern const std::string_view javascript_caller;  ///< Likewise.
extern const std::string_view java_prelude;
extern const std::string_view java_pair;
/// Takes a folder of classes, and runs whichever has a `main`; or, given a method, calls that.
extern const std::string_view java_launcher;
/// What GCC has as <bits/stdc++.h>, with the two names of its own that contest code uses most.
std::string all_standard_headers();
/// A whole program, with `source` in it.
std::string rust_caller(std::string_view source, std::string_view method);

/// Of the names that the regular expression `definition` captures, the last that is used least:
/// helpers are called, and the method that the site calls is not. Empty if there is none.
std::string entry_method(const std::string& source, const char* definition);

/// `method`, which is in camel case, or its snake case if `source` has that.
std::string spelled_as_in(std::string_view source, std::string_view method);

/// `grid = [[0, 1]], k = 1` becomes the lines `[[0,1]]` and `1`.
std::string one_value_a_line(std::string_view input);

}  // namespace keyway::stress
