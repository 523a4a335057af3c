#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "contest/stress/search.hpp"
#include "render/picture/picture.hpp"
#include "render/terminal/terminal.hpp"

namespace keyway::stress {

struct ReportStyle {
  render::Terminal terminal{};
  bool korean = false;  ///< The language in which a mistake is explained.
  bool saved = false;   ///< Whether the failing input has been written to a file.
};

std::string text_report(const Task& task, const Outcome& outcome, const ReportStyle& style);

/// One line. `inferred` says what was made of the samples, if there were any, and `source` which of
/// several programs this is.
std::string json_report(const Task& task, const Outcome& outcome, const ReportStyle& style,
                        const std::vector<std::string>& inferred, const std::string& source = {});

/// The right answer to a known problem's failing input, drawn on its layers.
std::string picture_file(const Task& task, const Trial& failure,
                         const std::optional<Mistake>& mistake, std::string_view format);

/// One of several programs.
struct Entry {
  std::string source{};
  std::optional<Outcome> outcome{};  ///< Nothing if it could not be built or started.
  std::size_t input = 0;             ///< Which of the distinct failing inputs is its own, from 1.
};

/// A table of verdicts, and then each distinct failing input.
std::string table_report(std::span<const Entry> entries, const ReportStyle& style);

}  // namespace keyway::stress
