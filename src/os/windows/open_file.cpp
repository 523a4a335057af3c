#include "os/open_file.hpp"

#include <algorithm>
#include <bit>
#include <system_error>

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

}  // namespace keyway::os
