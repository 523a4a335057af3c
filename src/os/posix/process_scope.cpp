#include "os/process.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string>
#include <system_error>

#include "base/concat.hpp"
#include "keyway/error.hpp"
#include "os/environment.hpp"
#include "os/posix/kernel.hpp"

namespace keyway::os {
namespace {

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
