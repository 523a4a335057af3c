#pragma once

// The command line: its arguments, its commands, and what they print with. A command returns its
// exit code, and throws `InputError` for bad input or usage.

#include <chrono>
#include <mutex>

#include "app/app.hpp"
#include "model/text/paths.hpp"
#include "render/terminal/terminal.hpp"

namespace keyway::cli {

using app::Question;
using detail::concat;
using detail::path_from_utf8;
using detail::safe_text;

inline constexpr int exit_answered = 0;
inline constexpr int exit_proved_no = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_unknown = 3;

/// Bad input is the worst, then a proved no, then unknown.
constexpr int worse(int a, int b) {
  constexpr std::array<int, 4> rank{0, 2, 3, 1};
  return rank[static_cast<std::size_t>(a)] >= rank[static_cast<std::size_t>(b)] ? a : b;
}

/// One command's arguments, by their names in the table in arguments.cpp. Those that say what is
/// asked of a level are in `query`, for `app::read_request`.
struct Arguments {
  std::string_view command{};
  formats::Tree options{{}};
  formats::Tree query{{}};
  std::optional<std::vector<std::string>> after_dashes{};  ///< Of `stress`, if it has a `--`.

  app::Field operator[](std::string_view name) const { return {options.root()[name]}; }
  [[nodiscard]] bool has(std::string_view name) const {
    return (*this)[name] || query.root()[name];
  }
  /// Empty if it is not given.
  [[nodiscard]] std::string text(std::string_view name) const {
    return (*this)[name].text_or_empty();
  }
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const;
  template <class Number>
  [[nodiscard]] std::optional<Number> number(
      std::string_view name, Number least, Number most = std::numeric_limits<Number>::max()) const {
    return has(name) ? std::optional((*this)[name].whole(least, most)) : std::nullopt;
  }
};

/// Runs the command that `words`, the arguments after the program's name, spell out.
int run_command(std::vector<std::string> words);

int run_question(const Arguments& arguments);
int run_init(const Arguments& arguments);
int run_judge(const Arguments& arguments);
int run_gen(const Arguments& arguments);
int run_stress(const Arguments& arguments);

/// What one level, or one file that could not be read, has to say.
struct Outcome {
  int code = exit_answered;
  std::string output{};
  std::string errors{};
  // For a CI's reports of `check`.
  std::string file{};
  std::string title{};
  std::string status = "error";
  std::vector<std::string> faults{};  ///< Why it did not pass.

  /// Call it in a `catch` block: adds the exception's message and exit code. `name` is shown if the
  /// exception names no file.
  void add_failure(const std::string& name = "keyway");
};

/// A JUnit report, with a test for each outcome.
std::string junit_report(std::span<const Outcome> outcomes);
/// The workflow commands by which GitHub Actions shows an outcome's faults on its file.
std::string github_annotations(const Outcome& outcome);

app::OpenOptions open_options(const Arguments& arguments);

/// Asks one question of one level, and writes any files that the arguments want. Among `several`
/// levels, a sound one is not drawn. What has been added to `outcome` stays if it throws.
void answer(const Arguments& arguments, app::Request request, bool several, Solver& solver,
            Outcome& outcome);

/// Standard output. It follows `NO_COLOR` and `TERM=dumb`; `COLUMNS` and `LINES` override the size.
render::Terminal output_terminal();

/// A line on standard error that rewrites itself. It appears only on a terminal, and only once the
/// work has taken a second. Threads may share one.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  /// Call it as often as you like: it draws about ten times a second. `text` is ASCII.
  void show(std::string_view text);
  /// Whether `show` would draw now, for a caller whose text is costly.
  [[nodiscard]] bool is_due();
  /// Call it before printing anything else.
  void clear() noexcept;

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  Clock::time_point next_draw_ = Clock::now() + std::chrono::seconds(1);
  std::size_t drawn_ = 0;
};

}  // namespace keyway::cli
