#pragma once

// What `InputFile` asks of a system. Failures throw `std::system_error`.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>

namespace keyway::os {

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
