#include "cli/outcome.hpp"

#include <new>

#include "base/concat.hpp"
#include "keyway/error.hpp"
#include "model/text/escape.hpp"
#include "os/output_file.hpp"

namespace keyway::cli {

void note_failure(Outcome& outcome, const std::string& file) {
  const std::string prefix = detail::safe_text(file) + ": ";
  int code = exit_bad_input;
  try {
    throw;
  } catch (const std::bad_alloc&) {
    code = exit_unknown;
    outcome.errors += prefix + "unknown: out of memory";
  } catch (const InputError& error) {
    // A cause may list things on several lines; a line break in a file's name is not one of them.
    const InputError safe(detail::safe_text(error.file()), error.line(), error.column(),
                          detail::safe_lines(error.cause()));
    outcome.errors += (error.file().empty() ? prefix : "") + safe.what();
  } catch (const os::OutputError& error) {
    outcome.errors += detail::safe_text(error.what());
  } catch (const std::exception& error) {
    outcome.errors += prefix + detail::safe_text(error.what());
  }
  outcome.errors += '\n';
  outcome.code = worse(outcome.code, code);
}

std::string warnings_text(const std::vector<std::string>& warnings) {
  std::string text;
  for (const std::string& warning : warnings)
    text += detail::concat("warning: ", detail::safe_text(warning), '\n');
  return text;
}

}  // namespace keyway::cli
