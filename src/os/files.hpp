#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "model/text/paths.hpp"

namespace keyway::os {

class OpenFile;

using detail::display_name;

/// All the bytes of a file, or of standard input for `-`. Large files are mapped, not copied.
class InputFile {
 public:
  /// Throws `InputError` if the file cannot be read or is past the size limit.
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Lets the bytes before `unread` leave memory. They can still be read, only more slowly.
  void evict_before(const char* unread);

 private:
  struct Free {
    void operator()(char* memory) const { std::free(memory); }
  };
  void read_copy(const OpenFile& file, std::size_t expected_size);

  std::string name_;
  std::unique_ptr<char, Free> copy_;
  void* mapping_ = nullptr;
  std::size_t evicted_ = 0;
  std::string_view bytes_;
};

/// `what()` reads `file: cannot write: cause`.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Writes to standard output, unbuffered. Throws `OutputError`, except that a closed pipe drops the
/// bytes quietly: its reader has all that it wanted, and the exit code still gives the answer.
void write_output(std::string_view bytes);

/// Writes to standard error. A failure has nowhere to be reported.
void write_errors(std::string_view bytes) noexcept;

/// Replaces a file whole or not at all, keeping its permissions and any symbolic links to it.
/// Devices and pipes are written in place. Throws `OutputError`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// A command never writes over a file that it has read or written, under whatever name or link.
// Threads may call these at once.

/// `InputFile` calls this; call it for a file that is read or run in any other way.
void protect_file(const std::filesystem::path& path);

/// Throws `OutputError` if one of `paths` is a protected file, or two are one file. Call it before
/// long work, and before writing the first of several files.
void check_outputs(std::span<const std::filesystem::path> paths);

/// `write_file` for a path that the user named: it is checked first, and protected afterwards.
void save_file(const std::filesystem::path& path, std::string_view bytes);

/// Follows symbolic links to a file that need not exist yet.
std::filesystem::path link_target(std::filesystem::path path);

// What `InputFile` asks of a system. Failures throw `std::system_error`.

/// A file that is open for reading, or standard input for `-`.
class OpenFile {
 public:
  explicit OpenFile(const std::filesystem::path& path);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  /// 0 for a pipe or a device.
  [[nodiscard]] std::uint64_t size() const;
  /// Returns 0 at the end.
  [[nodiscard]] std::size_t read(char* buffer, std::size_t size) const;
  /// The whole file; null if it cannot be mapped, or has been partly read.
  /// If it shrinks while this thread reads it, the process says so, naming it `name`, and exits.
  [[nodiscard]] void* map(std::size_t size, bool prefetch, std::string_view name) const;

 private:
  bool is_borrowed_;
  std::intptr_t handle_;
};

/// Lets a part of a mapping leave memory.
void evict(void* part, std::size_t size);
void unmap(void* mapping, std::size_t size);

}  // namespace keyway::os
