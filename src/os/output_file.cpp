#include "os/output_file.hpp"

#include <mutex>
#include <vector>

#include "base/concat.hpp"
#include "os/input_file.hpp"

namespace keyway::os {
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
