#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "os/environment.hpp"
#include "os/posix/kernel.hpp"

namespace keyway::os {

int open_unnamed_file() { return memfd_create("input", MFD_CLOEXEC); }

bool open_pipe(std::array<int, 2>& ends) { return pipe2(ends.data(), O_CLOEXEC) == 0; }

int spawn_flags() { return 0; }

void adopt_orphans(bool adopt) { prctl(PR_SET_CHILD_SUBREAPER, adopt ? 1 : 0); }

std::uint64_t peak_bytes_of_child(const rusage& child) {
  // A child's peak begins at its parent's, so only a larger one is its own.
  rusage own{};
  getrusage(RUSAGE_SELF, &own);
  return child.ru_maxrss > own.ru_maxrss ? static_cast<std::uint64_t>(child.ru_maxrss) << 10 : 0;
}

int usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

namespace {

std::optional<ProcessEntry> read_entry(int folder, int id) {
  const int file = openat(folder, detail::concat(id, "/stat").c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return std::nullopt;
  std::array<char, 1024> buffer{};
  const ssize_t length = read(file, buffer.data(), buffer.size());
  close(file);
  // The line is `id (name) state` and then numbers. A name may hold anything.
  std::string_view text(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0)));
  const std::size_t name_end = text.rfind(')');
  if (name_end == std::string_view::npos || name_end + 2 >= text.size()) return std::nullopt;
  text.remove_prefix(name_end + 2);
  const char state = text.front();
  std::array<long long, 25> field{};  // Numbered as in proc(5).
  for (std::size_t number = 4; number < field.size(); ++number) {
    text.remove_prefix(text.find(' ') + 1);
    field[number] = detail::parse_number<long long>(text.substr(0, text.find(' '))).value_or(0);
  }
  const long long ticks = field[14] + field[15] + field[16] + field[17];
  return ProcessEntry{
      .id = id,
      .parent = static_cast<int>(field[4]),
      .group = static_cast<int>(field[5]),
      .runnable = state == 'R' || state == 'D',
      .cpu_seconds = static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK)),
      .resident_bytes = static_cast<std::uint64_t>(field[24] * sysconf(_SC_PAGESIZE))};
}

/// /proc lists processes, and /proc/ID/task the threads of one, in the same form.
std::vector<ProcessEntry> read_entries(const std::string& path) {
  std::vector<ProcessEntry> table;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (!folder) return table;
  while (const dirent* item = readdir(folder.get())) {
    const std::optional<int> id = detail::parse_number<int>(item->d_name);
    if (!id) continue;
    if (const auto entry = read_entry(dirfd(folder.get()), *id)) table.push_back(*entry);
  }
  return table;
}

}  // namespace

std::vector<ProcessEntry> read_process_table() { return read_entries("/proc"); }

bool has_runnable_thread(int process) {
  return std::ranges::any_of(read_entries(detail::concat("/proc/", process, "/task")),
                             &ProcessEntry::runnable);
}

}  // namespace keyway::os
