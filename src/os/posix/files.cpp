#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <string>
#include <system_error>

#include "base/concat.hpp"
#include "os/files.hpp"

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

namespace {

namespace fs = std::filesystem;
using detail::concat;

/// Makes a closed pipe and a file size limit fail the write in place of killing the process. An
/// empty handler, unlike `SIG_IGN`, is not inherited by the programs that this one starts.
bool survive_write_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) {};
  action.sa_flags = SA_RESTART;
  return sigaction(SIGPIPE, &action, nullptr) == 0 && sigaction(SIGXFSZ, &action, nullptr) == 0;
}

// The functions below return 0 or an `errno` value.

int write_all(int descriptor, std::string_view bytes) {
  [[maybe_unused]] static const bool prepared = survive_write_signals();
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd ready{.fd = descriptor, .events = POLLOUT, .revents = 0};
      poll(&ready, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

int write_in_place(const fs::path& path, std::string_view bytes) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
  if (descriptor < 0) return errno;
  const int error = write_all(descriptor, bytes);
  close(descriptor);
  return error;
}

/// Holds back Ctrl-C and other requests to end until a temporary file is renamed or removed.
class DeferredSignals {
 public:
  DeferredSignals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, &earlier_);
  }
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals() { pthread_sigmask(SIG_SETMASK, &earlier_, nullptr); }

 private:
  sigset_t earlier_{};
};

int write_and_rename(const fs::path& path, std::string_view bytes, const struct stat* old) {
  const DeferredSignals deferred;
  fs::path temporary;
  int descriptor = -1;
  for (int attempt = 0; descriptor < 0; ++attempt) {
    temporary = path.parent_path() / concat(".keyway-", getpid(), '-', attempt, ".tmp");
    descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno != EEXIST) return errno;
  }
  if (old != nullptr) fchmod(descriptor, old->st_mode & 0777);
  int error = write_all(descriptor, bytes);
  // Some file systems own up to a full disk only here.
  if (error == 0 && fsync(descriptor) != 0 && errno != EINVAL) error = errno;
  if (close(descriptor) != 0 && error == 0) error = errno;
  if (error == 0 && rename(temporary.c_str(), path.c_str()) != 0) error = errno;
  if (error != 0) unlink(temporary.c_str());
  return error;
}

int write_path(const fs::path& path, std::string_view bytes) {
  struct stat old {};
  if (stat(path.c_str(), &old) != 0) {
    return errno == ENOENT ? write_and_rename(link_target(path), bytes, nullptr) : errno;
  }
  // A rename would cut /dev/stdout off from the file that it is redirected to.
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat stream {};
    if (fstat(descriptor, &stream) == 0 && stream.st_dev == old.st_dev &&
        stream.st_ino == old.st_ino) {
      return write_all(descriptor, bytes);
    }
  }
  if (!S_ISREG(old.st_mode)) return write_in_place(path, bytes);
  if (access(path.c_str(), W_OK) != 0) return errno;
  return write_and_rename(link_target(path), bytes, &old);
}

[[noreturn]] void cannot_write(std::string_view name, int error) {
  throw OutputError(concat(name, ": cannot write: ", std::generic_category().message(error)));
}

}  // namespace

void write_output(std::string_view bytes) {
  const int error = write_all(STDOUT_FILENO, bytes);
  if (error != 0 && error != EPIPE) cannot_write("<stdout>", error);
}

void write_errors(std::string_view bytes) noexcept { write_all(STDERR_FILENO, bytes); }

void write_file(const fs::path& path, std::string_view bytes) {
  if (const int error = write_path(path, bytes); error != 0) cannot_write(path.string(), error);
}

}  // namespace keyway::os
