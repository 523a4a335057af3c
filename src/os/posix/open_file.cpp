#include "os/open_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "os/output_file.hpp"

namespace keyway::os {
namespace {

/// Of the file that this thread mapped last. It has no destructor, so a signal handler may read it.
thread_local std::array<char, 256> mapped_name{};

/// Reading a mapped page that is past the file's new end raises SIGBUS.
void report_shrunk_file(int /*signal*/) {
  constexpr int exit_bad_input = 2;
  write_errors(mapped_name.data());
  write_errors(": the file was shortened while it was being read; run the command again\n");
  ::_exit(exit_bad_input);
}

}  // namespace

OpenFile::OpenFile(const std::filesystem::path& path)
    : is_borrowed_(path == "-"),
      handle_(is_borrowed_ ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (handle_ < 0) throw std::system_error(errno, std::generic_category());
}

OpenFile::~OpenFile() {
  if (!is_borrowed_) ::close(static_cast<int>(handle_));
}

std::uint64_t OpenFile::size() const {
  struct stat status {};
  if (::fstat(static_cast<int>(handle_), &status) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  return S_ISREG(status.st_mode) ? static_cast<std::uint64_t>(status.st_size) : 0;
}

std::size_t OpenFile::read(char* buffer, std::size_t size) const {
  while (true) {
    const ssize_t got = ::read(static_cast<int>(handle_), buffer, size);
    if (got >= 0) return static_cast<std::size_t>(got);
    if (errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
}

void* OpenFile::map(std::size_t size, [[maybe_unused]] bool prefetch, std::string_view name) const {
  const int descriptor = static_cast<int>(handle_);
  if (::lseek(descriptor, 0, SEEK_CUR) != 0) return nullptr;
  mapped_name[name.copy(mapped_name.data(), mapped_name.size() - 1)] = '\0';
  std::signal(SIGBUS, report_shrunk_file);
  int flags = MAP_PRIVATE;
#ifdef MAP_POPULATE
  if (prefetch) flags |= MAP_POPULATE;
#endif
  void* const mapping = ::mmap(nullptr, size, PROT_READ, flags, descriptor, 0);
  return mapping == MAP_FAILED ? nullptr : mapping;
}

void evict(void* part, std::size_t size) { ::madvise(part, size, MADV_DONTNEED); }

void unmap(void* mapping, std::size_t size) { ::munmap(mapping, size); }

}  // namespace keyway::os
