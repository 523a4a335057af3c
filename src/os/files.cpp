#include "os/files.hpp"

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <vector>

#include "base/concat.hpp"
#include "keyway/error.hpp"
#include "model/size_limits.hpp"
#include "model/text/escape.hpp"

namespace keyway::os {
namespace {

/// Below this, one read costs less than making and removing a mapping.
constexpr std::size_t smallest_mapped_file = std::size_t{64} << 10;

/// A file up to this size is brought in by one call, and a larger one evicted in pieces of it.
constexpr std::size_t resident_piece = std::size_t{2} << 20;

InputError too_large(const std::string& name) {
  return {name, 0, 0, std::string(detail::file_too_large)};
}

/// Reads until `buffer` is full or the input ends, and returns how much was read.
std::size_t fill(const OpenFile& file, char* buffer, std::size_t size) {
  std::size_t filled = 0;
  while (filled < size) {
    const std::size_t got = file.read(buffer + filled, size - filled);
    if (got == 0) break;
    filled += got;
  }
  return filled;
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path) : name_(display_name(path)) {
  try {
    const OpenFile file(path);
    protect_file(path);
    const std::uint64_t size = file.size();
    if (size > detail::max_file_bytes) throw too_large(name_);
    if (size >= smallest_mapped_file)
      mapping_ = file.map(size, size <= resident_piece, detail::safe_text(name_));
    if (mapping_ == nullptr) {
      read_copy(file, size);
    } else {
      bytes_ = {static_cast<const char*>(mapping_), size};
    }
  } catch (const std::system_error& error) {
    throw InputError(
        name_, 0, 0,
        error.code() == std::errc::is_a_directory
            ? "this is a folder, not a file"
            : "cannot read the file: " + error.code().default_error_condition().message());
  }
}

void InputFile::read_copy(const OpenFile& file, std::size_t expected_size) {
  // realloc grows a large block without a second copy, so even an endless pipe meets the size
  // limit before it meets a cap on the address space.
  std::size_t size = 0;
  for (std::size_t capacity = expected_size > 0 ? expected_size + 1 : smallest_mapped_file;;
       capacity = std::min<std::size_t>(2 * capacity, detail::max_file_bytes + 1)) {
    void* grown = std::realloc(copy_.get(), capacity);
    if (grown == nullptr) throw std::bad_alloc();
    static_cast<void>(copy_.release());
    copy_.reset(static_cast<char*>(grown));
    size += fill(file, copy_.get() + size, capacity - size);
    if (size > detail::max_file_bytes) throw too_large(name_);
    if (size < capacity) break;
  }
  bytes_ = {copy_.get(), size};
}

void InputFile::evict_before(const char* unread) {
  // Text that had to be decoded is a copy, and lies elsewhere.
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(unread) - reinterpret_cast<std::uintptr_t>(mapping_);
  if (mapping_ == nullptr || offset > bytes_.size()) return;
  for (; evicted_ + resident_piece <= offset; evicted_ += resident_piece) {
    evict(static_cast<char*>(mapping_) + evicted_, resident_piece);
  }
}

InputFile::~InputFile() {
  if (mapping_ != nullptr) unmap(mapping_, bytes_.size());
}

namespace {

std::mutex protected_mutex;
std::vector<std::filesystem::path> protected_files;

/// A device or a pipe, such as /dev/null, has nothing to lose.
bool is_one_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  namespace fs = std::filesystem;
  std::error_code fault;
  if (fs::exists(a, fault)) return fs::is_regular_file(a, fault) && fs::equivalent(a, b, fault);
  const auto resolved = [&](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(link_target(path), fault), fault);
  };
  return resolved(a) == resolved(b) && !fault;
}

}  // namespace

std::filesystem::path link_target(std::filesystem::path path) {
  constexpr int max_links = 40;
  std::error_code not_a_link;
  for (int links = 0; links < max_links; ++links) {
    const std::filesystem::path target = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

void protect_file(const std::filesystem::path& path) {
  const std::lock_guard lock(protected_mutex);
  protected_files.push_back(path == "-" ? "/dev/stdin" : path);
}

void check_outputs(std::span<const std::filesystem::path> paths) {
  const std::lock_guard lock(protected_mutex);
  std::vector<std::filesystem::path> taken = protected_files;
  for (const std::filesystem::path& path : paths) {
    for (const std::filesystem::path& other : taken) {
      if (!is_one_file(path, other)) continue;
      throw OutputError(detail::concat(display_name(path), ": cannot write: it would replace ",
                                       display_name(other),
                                       ", which this command also uses; name another file"));
    }
    taken.push_back(path);
  }
}

void save_file(const std::filesystem::path& path, std::string_view bytes) {
  check_outputs({&path, 1});
  write_file(path, bytes);
  protect_file(path);
}

}  // namespace keyway::os
