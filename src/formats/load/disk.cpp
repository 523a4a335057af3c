
#include <cerrno>
#include <fstream>
#include <iostream>
#include <system_error>
#include <utility>

#include "formats/common/files.hpp"
#include "formats/common/wording.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

namespace fs = std::filesystem;

/// Stops a little past the size limit, which decoding then reports.
std::string read_to_end(std::istream& stream, std::size_t expected_size) {
  constexpr std::size_t piece = std::size_t{1} << 16;
  std::string bytes;
  bytes.reserve(expected_size + piece + 16);
  while (stream && bytes.size() <= detail::max_file_bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + piece);
    stream.read(bytes.data() + size, piece);
    bytes.resize(size + static_cast<std::size_t>(stream.gcount()));
  }
  return bytes;
}

}  // namespace

std::optional<std::string> read_if_regular(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return std::nullopt;
  return read_from_disk(path);
}

std::vector<fs::path> regular_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code fault;
  for (fs::directory_iterator entry(folder / ".", fault), end; !fault && entry != end;
       entry.increment(fault)) {
    std::error_code ignored;
    if (entry->is_regular_file(ignored)) files.push_back(entry->path().filename());
  }
  return files;
}

std::string read_from_disk(const fs::path& path) {
  if (path == "-") return read_to_end(std::cin, 0);
  const auto error = [&](std::string cause) {
    return error_at(display_name(path), {}, std::move(cause));
  };
  std::error_code fault;
  const std::uintmax_t size = fs::is_regular_file(path, fault) ? fs::file_size(path, fault) : 0;
  if (!fault && size > detail::max_file_bytes) throw error(std::string(detail::file_too_large));
  std::ifstream file(path, std::ios::binary);
  std::string bytes = read_to_end(file, fault ? 0 : size);
  if (file.is_open() && !file.bad()) return bytes;
  const int cause = errno;
  if (fs::is_directory(path, fault)) throw error("this is a folder, not a file");
  throw error("cannot read the file: " + std::generic_category().message(cause));
}

}  // namespace keyway::formats
