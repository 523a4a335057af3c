// The program's entry, and its console.

#include <algorithm>

#include "cli/cli.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"

namespace keyway::cli {
namespace {

int size_from(const char* name, int otherwise) {
  const int size = detail::parse_number<int>(os::environment_value(name)).value_or(0);
  return size > 0 ? size : otherwise;
}

}  // namespace

render::Terminal output_terminal() {
  render::Terminal terminal;
  if (const auto window = os::window_size(os::Stream::output)) {
    terminal = {.colour = window->takes_escapes && os::environment_value("NO_COLOR").empty() &&
                          os::environment_value("TERM") != "dumb",
                .columns = window->columns,
                .rows = window->rows};
  }
  terminal.columns = size_from("COLUMNS", terminal.columns);
  terminal.rows = size_from("LINES", terminal.rows);
  return terminal;
}

// Spaces rub out the old text, not an escape code, so that any terminal will do.

void ProgressLine::show(std::string_view text) {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  const auto window = os::window_size(os::Stream::errors);
  next_draw_ = window ? now + std::chrono::milliseconds(90) : Clock::time_point::max();
  if (!window) return;

  std::string line = detail::safe_text(text);
  drawn_ = std::min(std::max(drawn_, line.size()), static_cast<std::size_t>(window->columns - 1));
  line.resize(drawn_, ' ');
  os::write_errors('\r' + line);
}

bool ProgressLine::is_due() {
  const std::lock_guard lock(mutex_);
  return Clock::now() >= next_draw_;
}

void ProgressLine::clear() noexcept {
  const std::lock_guard lock(mutex_);
  if (drawn_ == 0) return;
  os::write_errors("\r");
  for (; drawn_ > 0; --drawn_) os::write_errors(" ");
  os::write_errors("\r");
}

void Outcome::add_failure(const std::string& name) {
  const std::string prefix = safe_text(name) + ": ";
  int own = exit_bad_input;
  try {
    throw;
  } catch (const std::bad_alloc&) {
    own = exit_unknown;
    errors += prefix + "unknown: out of memory";
  } catch (const InputError& error) {
    // A cause may list things on several lines; a line break in a file's name is not one of them.
    const InputError safe(safe_text(error.file()), error.line(), error.column(),
                          detail::safe_lines(error.cause()));
    errors += (error.file().empty() ? prefix : "") + safe.what();
  } catch (const os::OutputError& error) {
    errors += safe_text(error.what());
  } catch (const std::exception& error) {
    errors += prefix + safe_text(error.what());
  }
  errors += '\n';
  code = worse(code, own);
}

}  // namespace keyway::cli

int main(int count, char** arguments) try {
  try {
    return keyway::cli::run_command(keyway::os::start_program(count, arguments));
  } catch (const std::exception&) {
    keyway::cli::Outcome outcome;
    outcome.add_failure();
    keyway::os::write_errors(outcome.errors);
    return outcome.code;
  }
} catch (...) {  // Not even the message could be built.
  keyway::os::write_errors("keyway: unknown: out of memory\n");
  return keyway::cli::exit_unknown;
}
