#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include "base/concat.hpp"
#include "keyway/error.hpp"
#include "os/environment.hpp"
#include "os/posix/kernel.hpp"
#include "os/process.hpp"

extern "C" char** environ;

namespace keyway::os {
namespace {

using detail::concat;

[[noreturn]] void fail(std::string_view what, int error) {
  throw InputError(concat("cannot ", what, ": ", std::generic_category().message(error)));
}

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  [[nodiscard]] int get() const { return number_; }
  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }

 private:
  int number_;
};

/// Judges give input as a file, and fast readers count on it: they map it, or read it in one call.
void make_input_file(std::string_view bytes, Descriptor& file) {
  file.reset(open_unnamed_file());
  if (file.get() < 0) fail("hold the input", errno);
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t written =
        pwrite(file.get(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(done));
    if (written < 0 && errno != EINTR) fail("hold the input", errno);
    done += static_cast<std::size_t>(std::max<ssize_t>(written, 0));
  }
  const std::array<timespec, 2> never_read{{{0, 0}, {0, UTIME_OMIT}}};
  futimens(file.get(), never_read.data());
}

/// Mapping the file, or opening /dev/stdin, leaves the offset alone but sets the access time.
bool was_read(const Descriptor& file) {
  struct stat status {};
  return lseek(file.get(), 0, SEEK_CUR) != 0 || fstat(file.get(), &status) != 0 ||
         status.st_atime != 0;
}

/// A pipe from the child.
struct Capture {
  Descriptor reader;
  Descriptor writer;

  Capture() {
    std::array<int, 2> ends{};
    if (!open_pipe(ends)) fail("make a pipe", errno);
    reader.reset(ends[0]);
    writer.reset(ends[1]);
    fcntl(reader.get(), F_SETFL, O_NONBLOCK);
  }

  /// Takes at most a pipeful, so that a flood cannot keep the caller from its other checks.
  void take(std::string& text) {
    if (reader.get() < 0) return;
    std::array<char, 1 << 16> buffer;
    const ssize_t count = read(reader.get(), buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0) reader.reset();
  }
};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
  std::vector<std::string> entries = changes;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string_view name = text.substr(0, text.find('=') + 1);
    const auto sets_it = [&](const std::string& change) { return change.starts_with(name); };
    if (std::ranges::none_of(changes, sets_it)) entries.emplace_back(text);
  }
  return entries;
}

pid_t spawn(const ProcessSpec& spec, int input, int output, int errors) {
  std::vector<std::string> words = spec.command;
  std::vector<std::string> environment = environment_with(spec.environment);
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> entries = pointers_to(environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                            POSIX_SPAWN_SETSIGDEF | spawn_flags());
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), entries.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail(concat("run '", words[0], '\''), error);
  return child;
}

class ProcessGroup final : public Child {
 public:
  explicit ProcessGroup(const ProcessSpec& spec) {
    make_input_file(spec.input, input_);
    leader_ = spawn(spec, input_.get(), output_.writer.get(), errors_.writer.get());
    output_.writer.reset();
    errors_.writer.reset();
  }
  ~ProcessGroup() override {
    if (leader_ != 0) kill_all();
  }

  /// The leader is left unreaped, which keeps its number from going to another group.
  [[nodiscard]] bool has_ended() const override {
    siginfo_t info{};
    return waitid(P_PID, static_cast<id_t>(leader_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
  }

  [[nodiscard]] Usage usage() const override {
    Usage usage;
    for (const ProcessEntry& entry : read_process_table()) {
      if (entry.group != leader_ && entry.id != leader_) continue;
      usage.cpu_seconds += entry.cpu_seconds;
      usage.runnable = usage.runnable || entry.runnable || has_runnable_thread(entry.id);
      usage.total_bytes += entry.resident_bytes;
      usage.largest_bytes = std::max(usage.largest_bytes, entry.resident_bytes);
    }
    return usage;
  }

  void wait_for_output(ProcessResult& result) override {
    if (output_.reader.get() < 0 && errors_.reader.get() < 0) {  // It is probably about to end.
      std::this_thread::sleep_for(pause_);
      pause_ = std::min<std::chrono::microseconds>(2 * pause_, longest_wait);
      return;
    }
    std::array<pollfd, 2> pipes{
        {{output_.reader.get(), POLLIN, 0}, {errors_.reader.get(), POLLIN, 0}}};
    poll(pipes.data(), pipes.size(), static_cast<int>(longest_wait.count()));
    output_.take(result.output);
    errors_.take(result.errors);
  }

  Usage finish(ProcessResult& result) override {
    const auto [status, used] = kill_all();
    output_.take(result.output);
    errors_.take(result.errors);
    result.ending = WIFSIGNALED(status) ? Ending::signalled : Ending::exited;
    result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    result.read_input = was_read(input_);

    const auto in_seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
    return {.cpu_seconds = in_seconds(used.ru_utime) + in_seconds(used.ru_stime),
            .largest_bytes = peak_bytes_of_child(used)};
  }

 private:
  /// Kills and reaps every member, and returns the leader's wait status and usage.
  std::pair<int, rusage> kill_all() {
    kill(-leader_, SIGKILL);
    kill(leader_, SIGKILL);
    int status = 0;
    rusage used{};
    while (wait4(leader_, &status, 0, &used) < 0 && errno == EINTR) {
    }
    while (waitpid(-leader_, nullptr, 0) > 0 || errno == EINTR) {
    }
    leader_ = 0;
    return {status, used};
  }

  Descriptor input_;
  Capture output_;
  Capture errors_;
  pid_t leader_ = 0;
  std::chrono::microseconds pause_{50};
};

constexpr std::array<int, 4> ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// A signal handler can reach nothing but globals.
std::atomic<int> caught_signal{0};
std::atomic<bool> caught_any{false};
std::array<struct sigaction, ending_signals.size()> earlier_actions{};

std::vector<int> children() {
  std::vector<int> ids;
  const int self = getpid();
  for (const ProcessEntry& entry : read_process_table()) {
    if (entry.parent == self) ids.push_back(entry.id);
  }
  return ids;
}

}  // namespace

std::unique_ptr<Child> start_child(const ProcessSpec& spec) {
  return std::make_unique<ProcessGroup>(spec);
}

std::uint64_t enlarge_child_stacks() {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min(stack.rlim_max, rlim_t{512} << 20);
  return setrlimit(RLIMIT_STACK, &stack) == 0 ? stack.rlim_cur : 0;
}

std::string describe_signal(int signal) {
  constexpr std::array<std::pair<int, std::string_view>, 9> names{{
      {SIGSEGV, "SIGSEGV (a bad address, or a stack overflow)"},
      {SIGABRT, "SIGABRT (a failed assertion, an uncaught exception, or a damaged heap)"},
      {SIGFPE, "SIGFPE (a division by zero)"},
      {SIGBUS, "SIGBUS (a bad address)"},
      {SIGILL, "SIGILL (an illegal instruction; often a missing return)"},
      {SIGTRAP, "SIGTRAP"},
      {SIGKILL, "SIGKILL"},
      {SIGTERM, "SIGTERM"},
      {SIGPIPE, "SIGPIPE"},
  }};
  for (const auto& [number, name] : names) {
    if (number == signal) return std::string(name);
  }
  return concat("signal ", signal);
}

ProcessScope::ProcessScope() : earlier_children_(children()) {
  adopt_orphans(true);
  std::signal(SIGCHLD, SIG_DFL);  // Were it ignored, exit codes would be lost.
  rlimit cores{};
  getrlimit(RLIMIT_CORE, &cores);
  cores.rlim_cur = 0;
  setrlimit(RLIMIT_CORE, &cores);

  struct sigaction action {};
  action.sa_handler = [](int signal) {
    caught_signal = signal;
    caught_any = true;
  };
  action.sa_flags = SA_RESTART;
  for (std::size_t index = 0; index < ending_signals.size(); ++index) {
    const int signal = ending_signals[index];
    sigaction(signal, nullptr, &earlier_actions[index]);
    const bool under_nohup = signal == SIGHUP && earlier_actions[index].sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(signal, &action, nullptr);
  }
}

ProcessScope::~ProcessScope() {
  for (bool killed = true; killed;) {  // Each death may orphan more.
    killed = false;
    for (const int child : children()) {
      if (std::ranges::count(earlier_children_, child) > 0 || kill(child, SIGKILL) != 0) continue;
      killed = waitpid(child, nullptr, 0) == child || killed;
    }
  }
  adopt_orphans(false);
  std::error_code ignored;
  if (!folder_.empty()) std::filesystem::remove_all(folder_, ignored);

  for (std::size_t index = 0; index < ending_signals.size(); ++index) {
    sigaction(ending_signals[index], &earlier_actions[index], nullptr);
  }
  if (const int signal = caught_signal; signal != 0) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    _exit(128 + signal);  // A container's first process outlives its own signals.
  }
}

const std::filesystem::path& ProcessScope::folder() {
  if (!folder_.empty()) return folder_;
  const std::string chosen = environment_value("TMPDIR");
  const std::filesystem::path parent = std::filesystem::absolute(chosen.empty() ? "/tmp" : chosen);
  std::string name = parent / "keyway-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw InputError(detail::concat("cannot make a temporary folder in ", parent.string(), ": ",
                                    std::generic_category().message(errno),
                                    "; set TMPDIR to a folder that can be written"));
  }
  folder_ = name;
  return folder_;
}

const std::atomic<bool>& interrupted() { return caught_any; }

}  // namespace keyway::os
