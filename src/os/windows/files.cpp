#include <algorithm>
#include <bit>
#include <mutex>
#include <new>
#include <shared_mutex>
#include <string>
#include <system_error>

#include "base/concat.hpp"
#include "os/files.hpp"
#include "os/windows/win32.hpp"

namespace keyway::os {
namespace {

HANDLE open_for_reading(const std::filesystem::path& path) {
  HANDLE file =
      CreateFileW(path.c_str(), GENERIC_READ, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file != INVALID_HANDLE_VALUE) return file;
  const std::error_code cause(static_cast<int>(GetLastError()), std::system_category());
  std::error_code unknown;
  throw std::system_error(std::filesystem::is_directory(path, unknown)
                              ? std::make_error_code(std::errc::is_a_directory)
                              : cause);
}

}  // namespace

OpenFile::OpenFile(const std::filesystem::path& path)
    : is_borrowed_(path == "-"),
      handle_(std::bit_cast<std::intptr_t>(is_borrowed_ ? GetStdHandle(STD_INPUT_HANDLE)
                                                        : open_for_reading(path))) {}

OpenFile::~OpenFile() {
  if (!is_borrowed_) CloseHandle(std::bit_cast<HANDLE>(handle_));
}

std::uint64_t OpenFile::size() const {
  auto* const file = std::bit_cast<HANDLE>(handle_);
  LARGE_INTEGER size{};
  return GetFileType(file) == FILE_TYPE_DISK && GetFileSizeEx(file, &size) != 0 ? size.QuadPart : 0;
}

std::size_t OpenFile::read(char* buffer, std::size_t size) const {
  auto* const file = std::bit_cast<HANDLE>(handle_);
  const bool typed = GetFileType(file) == FILE_TYPE_CHAR;
  const auto piece = static_cast<DWORD>(std::min<std::size_t>(size, typed ? 1 << 13 : 1 << 24));
  DWORD got = 0;
  if (ReadFile(file, buffer, piece, &got, nullptr) != 0) return got;
  if (GetLastError() == ERROR_BROKEN_PIPE) return 0;  // How a pipe ends.
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

// Windows lets nobody shorten a mapped file.
void* OpenFile::map(std::size_t size, bool /*prefetch*/, std::string_view /*name*/) const {
  auto* const file = std::bit_cast<HANDLE>(handle_);
  if (SetFilePointer(file, 0, nullptr, FILE_CURRENT) != 0) return nullptr;
  const Handle section(CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr));
  return section ? MapViewOfFile(section.get(), FILE_MAP_READ, 0, 0, size) : nullptr;
}

// Unlocking pages that are not locked takes them out of the working set.
void evict(void* part, std::size_t size) { VirtualUnlock(part, size); }

void unmap(void* mapping, std::size_t /*size*/) { UnmapViewOfFile(mapping); }

namespace {

namespace fs = std::filesystem;

// The functions below return 0 or an error code.

/// A console is given UTF-16, so that its code page neither matters nor has to be changed.
DWORD write_stream(DWORD which, std::string_view bytes) {
  HANDLE stream = GetStdHandle(which);
  if (DWORD mode = 0; GetConsoleMode(stream, &mode) == 0) return write_all(stream, bytes);
  const std::wstring text = widen(bytes);
  for (std::wstring_view rest = text; !rest.empty();) {
    const std::size_t line = std::min(rest.find(L'\n'), rest.size() - 1) + 1;
    DWORD written = 0;
    if (WriteConsoleW(stream, rest.data(), line, &written, nullptr) == 0) return GetLastError();
    rest.remove_prefix(written);
  }
  return 0;
}

std::shared_mutex temporary_files;

/// Holds back Ctrl-C, which comes on a thread of its own, until no temporary file is left.
BOOL WINAPI wait_for_writes(DWORD /*event*/) {
  const std::lock_guard lock(temporary_files);
  return FALSE;
}

DWORD write_and_rename(const fs::path& path, std::string_view bytes) {
  [[maybe_unused]] static const BOOL prepared = SetConsoleCtrlHandler(wait_for_writes, TRUE);
  const std::shared_lock lock(temporary_files);
  const fs::path temporary = path.parent_path() / (L'.' + unique_name() + L".tmp");
  DWORD error = 0;
  {
    const Handle file(
        CreateFileW(temporary.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, 0, nullptr));
    if (!file) return GetLastError();
    error = write_all(file.get(), bytes);
    if (error == 0 && FlushFileBuffers(file.get()) == 0) error = GetLastError();
  }
  constexpr DWORD replace = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  if (error == 0 && MoveFileExW(temporary.c_str(), path.c_str(), replace) == 0) {
    error = GetLastError();
  }
  if (error != 0) DeleteFileW(temporary.c_str());
  return error;
}

DWORD write_path(fs::path path, std::string_view bytes) {
  {
    const Handle old(
        CreateFileW(path.c_str(), GENERIC_WRITE, share_all, nullptr, OPEN_EXISTING, 0, nullptr));
    if (!old && GetLastError() != ERROR_FILE_NOT_FOUND) return GetLastError();
    if (old && GetFileType(old.get()) != FILE_TYPE_DISK) return write_all(old.get(), bytes);
    // What a symbolic link leads to is replaced, and not the link.
    std::wstring target(1 << 15, L'\0');
    if (old && GetFinalPathNameByHandleW(old.get(), target.data(), target.size(), 0) != 0) {
      path = target.data();
    }
  }
  return write_and_rename(path, bytes);
}

[[noreturn]] void cannot_write(std::string_view name, DWORD error) {
  throw OutputError(detail::concat(name, ": cannot write: ", error_text(error)));
}

}  // namespace

void write_output(std::string_view bytes) {
  const DWORD error = write_stream(STD_OUTPUT_HANDLE, bytes);
  const bool reader_left =
      error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA || error == ERROR_PIPE_NOT_CONNECTED;
  if (error != 0 && !reader_left) cannot_write("<stdout>", error);
}

void write_errors(std::string_view bytes) noexcept {
  try {
    write_stream(STD_ERROR_HANDLE, bytes);
  } catch (const std::bad_alloc&) {
    write_all(GetStdHandle(STD_ERROR_HANDLE), bytes);
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  if (const DWORD error = write_path(path, bytes)) cannot_write(narrow(path.native()), error);
}

}  // namespace keyway::os
