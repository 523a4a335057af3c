#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "base/concat.hpp"
#include "os/environment.hpp"
#include "os/windows/win32.hpp"

// The C runtime's own parser of command lines, which no header declares.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** variables,
                              int expand_wildcards, int* new_mode);

namespace keyway::os {

// Those that `main` is given are in the legacy code page. Windows' shells leave `*` to the program.
std::vector<std::string> start_program(int /*count*/, char** /*arguments*/) {
  _setmode(_fileno(stdin), _O_BINARY);
  int count = 0;
  int new_mode = 0;
  wchar_t** words = nullptr;
  wchar_t** variables = nullptr;
  __wgetmainargs(&count, &words, &variables, 1, &new_mode);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(narrow(words[index]));
  return arguments;
}

std::string environment_value(const char* name) {
  const std::wstring wide_name = widen(name);
  std::wstring value(GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), L'\0');
  value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), value.size()));
  return narrow(value);
}

bool prefers_korean() { return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_KOREAN; }

std::filesystem::path cache_folder() {
  const std::filesystem::path folder = widen(environment_value("LOCALAPPDATA"));
  return folder.is_absolute() ? folder : std::filesystem::path();
}

// A batch file counts as data: only a shell can run it.
bool is_data_file(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) &&
         _wcsicmp(path.extension().c_str(), L".exe") != 0;
}

int usable_cores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

// No file's name has a double quote.
std::string shell_word(std::string_view word) {
  const bool plain = word.find_first_of(" \t&()[]{}^=;!'+,`~$@#%") == std::string_view::npos;
  return plain ? std::string(word) : detail::concat('"', word, '"');
}

// Judges give a deep recursion far more stack than the megabyte or two that is usual here.
Toolchain toolchain() {
  return {.c = "gcc",
          .cpp = "g++",
          .pythons = {"py", "python", "python3"},
          .temporary_variable = "TMP",
          .program_suffix = ".exe",
          .link_flags = {"-Wl,--stack,536870912"}};
}

std::optional<WindowSize> window_size(Stream stream) {
  HANDLE console = GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  DWORD mode = 0;
  if (GetConsoleScreenBufferInfo(console, &screen) == 0 || GetConsoleMode(console, &mode) == 0) {
    return std::nullopt;
  }
  return WindowSize{
      .columns = screen.srWindow.Right - screen.srWindow.Left + 1,
      .rows = screen.srWindow.Bottom - screen.srWindow.Top + 1,
      .takes_escapes = SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0};
}

namespace {

std::atomic<bool> was_pressed{false};

/// What it does not handle ends the process.
BOOL WINAPI on_ctrl_c(DWORD event) {
  return static_cast<BOOL>(event == CTRL_C_EVENT && !was_pressed.exchange(true));
}

}  // namespace

void catch_ctrl_c() {
  [[maybe_unused]] static const BOOL caught = SetConsoleCtrlHandler(on_ctrl_c, TRUE);
}

const std::atomic<bool>& ctrl_c_pressed() { return was_pressed; }

}  // namespace keyway::os
