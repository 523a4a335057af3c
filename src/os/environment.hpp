#pragma once

// What surrounds this process: its arguments, its variables, and the system's conventions.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace keyway::os {

/// `main` calls this first. It returns the arguments after the program's name, in UTF-8.
std::vector<std::string> start_program(int count, char** arguments);

/// The value of one of this process's environment variables; empty if it is not set.
std::string environment_value(const char* name);

/// Whether the user's locale asks for messages in Korean.
bool prefers_korean();

/// Where this user's programs keep their caches; empty if there is no such place.
std::filesystem::path cache_folder();

/// Whether `path` is an ordinary file that the system will not run.
bool is_data_file(const std::filesystem::path& path);

/// How many cores this process may use.
int usable_cores();

/// Quotes a word for a command that the user can paste into a shell.
std::string shell_word(std::string_view word);

/// How programs are usually built on this system.
struct Toolchain {
  std::string c{};
  std::string cpp{};
  std::vector<std::string> pythons{};  ///< Two or more names, to be tried in turn.
  std::string temporary_variable{};    ///< Names the folder for a compiler's temporary files.
  std::string program_suffix{};
  std::vector<std::string> link_flags{};
};

Toolchain toolchain();

enum class Stream : std::uint8_t { output, errors };

struct WindowSize {
  int columns = 0;
  int rows = 0;
  bool takes_escapes = true;  ///< An old Windows console prints colour codes as text.
};

/// Nothing unless the stream is a terminal.
std::optional<WindowSize> window_size(Stream stream);

/// From now on Ctrl-C only sets `ctrl_c_pressed()`. Pressing it again ends the process.
void catch_ctrl_c();

[[nodiscard]] const std::atomic<bool>& ctrl_c_pressed();

// Large pages, where the system gives them only on request. They halve the time of a short run,
// which goes on page faults, and save a long search a tenth or more in address translation.

/// For the first megabytes of the heap. `start_program` calls it.
void prefer_large_pages();

/// For a new block from malloc, if it is large enough to hold such a page.
void prefer_large_pages(void* block, std::size_t size);

/// Lets other threads use those first pages too. They then take turns to allocate.
void share_heap();

}  // namespace keyway::os
