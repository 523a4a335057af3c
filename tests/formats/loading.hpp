#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "keyway/formats.hpp"

namespace keyway::testing {

struct File {
  std::string path;
  std::string bytes;
};

/// Loads the first of `files`, with the rest beside it in memory.
std::vector<LoadedLevel> load_all(const std::vector<File>& files, const LoadOptions& options = {});
/// The same for a file that holds one map.
LoadedLevel load(const std::vector<File>& files, const LoadOptions& options = {});
/// The message that loading fails with.
std::string failure(const std::vector<File>& files, const LoadOptions& options = {});
std::string starter(const std::vector<File>& files);

/// A text level with its own rules file.
LoadedLevel text(std::string level, std::string rules);
std::string text_failure(std::string level, std::string rules);
/// One `[[legend]]` entry.
std::string rule(std::string_view lines);
/// All of them, a line each.
std::string warnings_of(const LoadedLevel& loaded);
std::string doubts_of(const LoadedLevel& loaded);
/// Both.
std::string remarks_of(const LoadedLevel& loaded);
/// Such as "1,0 gate red off; 2,0 lever red toggle 1 oil".
std::string fixtures_of(const LoadedLevel& loaded);

/// The level in the default legend, a line a row. Any item is `k`, any door `D`, and one-way cells
/// are `N`, `E`, `S` and `W`.
std::string drawn(const LoadedLevel& loaded);
/// Such as "0,0 1 red; 3,0 2 blue".
std::string items_of(const LoadedLevel& loaded);
/// Such as "1,0 1 red #0; 2,0 1 red #0".
std::string doors_of(const LoadedLevel& loaded);
/// Such as "0,0>3,0; 3,0>0,0", with `!` for the `>` of a forced link.
std::string links_of(const LoadedLevel& loaded);

/// The steps of a proved shortest route, which is replayed; -1 if there is none. Doubts are
/// left aside.
std::int64_t steps(const LoadedLevel& loaded);

std::string as_utf16(std::string_view utf8, bool big_endian);
std::string with_crlf(std::string_view text);
std::string replaced(std::string text, std::string_view old_text, std::string_view new_text);
std::string repeated(std::string_view text, int times);

::testing::AssertionResult says(const std::string& message, std::string_view part);

}  // namespace keyway::testing
