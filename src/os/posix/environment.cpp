#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <csignal>
#include <cstdlib>

#include "base/concat.hpp"
#include "os/environment.hpp"

namespace keyway::os {

std::vector<std::string> start_program(int count, char** arguments) {
  prefer_large_pages();
  return {arguments + std::min(count, 1), arguments + count};
}

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool prefers_korean() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (const std::string locale = environment_value(name); !locale.empty())
      return locale.substr(0, locale.find_first_of("_.")) == "ko";
  }
  return false;
}

std::filesystem::path cache_folder() {
  std::filesystem::path chosen = environment_value("XDG_CACHE_HOME");
  if (chosen.is_absolute()) return chosen;
  const std::filesystem::path home = environment_value("HOME");
  return home.is_absolute() ? home / ".cache" : std::filesystem::path();
}

bool is_data_file(const std::filesystem::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         access(path.c_str(), X_OK) != 0;
}

std::string shell_word(std::string_view word) {
  std::string quoted;
  bool plain = true;
  for (const char mark : word) {
    plain = plain && (std::isalnum(static_cast<unsigned char>(mark)) != 0 ||
                      std::string_view("./_-").find(mark) != std::string_view::npos);
    quoted += mark == '\'' ? std::string("'\\''") : std::string(1, mark);
  }
  return plain ? quoted : detail::concat('\'', quoted, '\'');
}

Toolchain toolchain() {
  Toolchain tools{
      .c = "cc", .cpp = "c++", .pythons = {"python3", "python"}, .temporary_variable = "TMPDIR"};
#ifdef __APPLE__
  tools.link_flags = {"-Wl,-stack_size,0x20000000"};  // Its limit can be raised only to 64 MiB.
#endif
  return tools;
}

std::optional<WindowSize> window_size(Stream stream) {
  winsize window{};
  if (ioctl(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO, TIOCGWINSZ, &window) != 0) {
    return std::nullopt;
  }
  return WindowSize{window.ws_col > 0 ? window.ws_col : 80, window.ws_row > 0 ? window.ws_row : 24};
}

namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> was_pressed{false};
std::atomic<std::chrono::steady_clock::time_point> first_press{};

void on_ctrl_c(int signal) {
  // `timeout` and other wrappers pass one press on twice.
  constexpr std::chrono::milliseconds same_press{250};
  const auto now = std::chrono::steady_clock::now();
  if (!was_pressed) {
    first_press = now;
    was_pressed = true;
  } else if (now - first_press.load() > same_press) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

void catch_ctrl_c() {
  struct sigaction action {};
  action.sa_handler = on_ctrl_c;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
}

const std::atomic<bool>& ctrl_c_pressed() { return was_pressed; }

}  // namespace keyway::os
