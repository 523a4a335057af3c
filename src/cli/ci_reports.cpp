// What `check` tells a game's CI.

#include <algorithm>

#include "cli/cli.hpp"

#include "model/text/text.hpp"

namespace keyway::cli {
namespace {

/// GitHub reads these characters as part of the command unless they are percent-encoded.
std::string encoded(std::string_view text, std::string_view special) {
  std::string result;
  for (const char byte : detail::safe_lines(text)) {
    result += special.find(byte) == std::string_view::npos ? std::string(1, byte)
                                                           : '%' + detail::hexadecimal(byte, 2);
  }
  return result;
}

}  // namespace

std::string junit_report(std::span<const Outcome> outcomes) {
  using render::markup_text;
  const auto failures = std::ranges::count(outcomes, exit_proved_no, &Outcome::code);
  const auto passes = std::ranges::count(outcomes, exit_answered, &Outcome::code);
  std::string xml = concat(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"keyway check\" tests=\"",
      outcomes.size(), "\" failures=\"", failures, "\" errors=\"",
      std::ssize(outcomes) - failures - passes, "\">\n");
  for (const Outcome& outcome : outcomes) {
    xml += concat("  <testcase classname=\"keyway\" name=\"", markup_text(outcome.title),
                  "\" file=\"", markup_text(outcome.file), "\">");
    // An `unknown` is an error, since a skipped test would pass the build.
    const std::string_view tag = outcome.code == exit_proved_no ? "failure" : "error";
    if (outcome.code != exit_answered) {
      xml += concat('<', tag, " type=\"", outcome.status, "\" message=\"",
                    markup_text(outcome.faults.front()), "\">",
                    detail::joined(outcome.faults, "\n", markup_text), "</", tag, '>');
    }
    xml += "</testcase>\n";
  }
  return xml + "</testsuite>\n";
}

std::string github_annotations(const Outcome& outcome) {
  constexpr std::string_view in_property = "%\r\n:,";
  return detail::joined(outcome.faults, "", [&](const std::string& fault) {
    return concat("::error file=", encoded(outcome.file, in_property),
                  ",title=", encoded(concat(outcome.title, ": ", outcome.status), in_property),
                  "::", encoded(fault, "%\r\n"), '\n');
  });
}

}  // namespace keyway::cli
