#pragma once

#include <string>
#include <vector>

#include "cli/exit_code.hpp"

namespace keyway::cli {

/// What one level, or one file that could not be read, has to say.
struct Outcome {
  int code = exit_answered;
  std::string output{};
  std::string errors{};
};

/// Call it in a `catch` block: adds the exception's message and exit code to `outcome`. `file` is
/// named if the exception names none.
void note_failure(Outcome& outcome, const std::string& file = "keyway");

/// For standard error.
std::string warnings_text(const std::vector<std::string>& warnings);

}  // namespace keyway::cli
