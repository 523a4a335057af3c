#include <libproc.h>
#include <mach/mach_time.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <string>
#include <thread>

#include "os/environment.hpp"
#include "os/posix/kernel.hpp"

namespace keyway::os {

int open_unnamed_file() {
  const std::string folder = environment_value("TMPDIR");
  std::string name = (folder.empty() ? "/tmp" : folder) + "/keyway-input-XXXXXX";
  const int file = mkstemp(name.data());
  if (file >= 0) unlink(name.c_str());
  return file;
}

bool open_pipe(std::array<int, 2>& ends) { return pipe(ends.data()) == 0; }

int spawn_flags() { return POSIX_SPAWN_CLOEXEC_DEFAULT; }

// Orphans always go to launchd, so a process that leaves its group is not found again.
void adopt_orphans(bool /*adopt*/) {}

std::uint64_t peak_bytes_of_child(const rusage& child) {
  return static_cast<std::uint64_t>(child.ru_maxrss);
}

int usable_cores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

namespace {

/// Nothing for a process that has ended, or is another user's.
std::optional<ProcessEntry> read_entry(int id) {
  proc_taskallinfo info{};
  constexpr int size = sizeof info;
  if (proc_pidinfo(id, PROC_PIDTASKALLINFO, 0, &info, size) != size) return std::nullopt;
  // A tick is a nanosecond on Intel alone.
  mach_timebase_info_data_t tick{};
  mach_timebase_info(&tick);
  const auto ticks = static_cast<double>(info.ptinfo.pti_total_user + info.ptinfo.pti_total_system);
  return ProcessEntry{.id = id,
                      .parent = static_cast<int>(info.pbsd.pbi_ppid),
                      .group = static_cast<int>(info.pbsd.pbi_pgid),
                      .runnable = info.ptinfo.pti_numrunning > 0,
                      .cpu_seconds = ticks * tick.numer / tick.denom / 1e9,
                      .resident_bytes = info.ptinfo.pti_resident_size};
}

}  // namespace

std::vector<ProcessEntry> read_process_table() {
  constexpr int room_for_new = 64;
  std::vector<pid_t> ids(std::max(proc_listallpids(nullptr, 0), 0) + room_for_new);
  const int count = proc_listallpids(ids.data(), static_cast<int>(ids.size() * sizeof(pid_t)));
  ids.resize(std::max(count, 0));
  std::vector<ProcessEntry> table;
  for (const pid_t id : ids) {
    if (const auto entry = read_entry(id)) table.push_back(*entry);
  }
  return table;
}

bool has_runnable_thread(int process) {
  const std::optional<ProcessEntry> entry = read_entry(process);
  return entry && entry->runnable;
}

}  // namespace keyway::os
