#pragma once

// What POSIX leaves to Linux and macOS, besides the process table.

#include <sys/resource.h>

#include <array>
#include <cstdint>
#include <vector>

namespace keyway::os {

/// An empty file for reading and writing, which goes when it is closed; or -1, with `errno` set.
int open_unnamed_file();

/// No child inherits this pipe or that file unasked, provided that it is spawned with these flags.
bool open_pipe(std::array<int, 2>& ends);
int spawn_flags();

/// Makes the orphans of our children our own, to be found and reaped, if the system can.
void adopt_orphans(bool adopt);

/// The most memory that a child had; 0 if that cannot be told.
std::uint64_t peak_bytes_of_child(const rusage& child);

struct ProcessEntry {
  int id = 0;
  int parent = 0;
  int group = 0;
  bool runnable = false;   ///< Its main thread is running, or waiting for a core or the disk.
  double cpu_seconds = 0;  ///< With that of the children which it has reaped.
  std::uint64_t resident_bytes = 0;
};

/// The processes that are there now.
std::vector<ProcessEntry> read_process_table();

/// Whether any thread of a process is runnable.
bool has_runnable_thread(int process);

}  // namespace keyway::os
