#include "cli/judge_commands.hpp"

#include <optional>

#include "base/concat.hpp"
#include "cli/exit_code.hpp"
#include "contest/problems/case_reader.hpp"
#include "contest/problems/problem.hpp"
#include "model/text/paths.hpp"
#include "os/input_file.hpp"
#include "os/output_file.hpp"

namespace keyway::cli {
namespace {

using detail::concat;

std::string list_problems() {
  constexpr std::size_t name_width = 19;
  std::string text;
  for (const judge::Problem& problem : judge::problems()) {
    text += concat(problem.name, std::string(name_width - problem.name.size(), ' '), problem.title,
                   '\n');
  }
  return text + "\nAnswer one with: keyway judge PROBLEM < input.txt\n";
}

}  // namespace

int run_judge(const JudgeOptions& options) {
  if (options.problem.empty()) {
    os::write_output(list_problems());
    return exit_answered;
  }
  const judge::Problem& problem = judge::problem_named(options.problem);
  std::optional<os::InputFile> file(std::in_place, detail::path_from_utf8(options.file));
  std::optional<judge::CaseReader> reader(std::in_place, problem, file->bytes(), file->name(),
                                          options.validate);
  Solver solver;
  std::string output;  // Held back, so that a fault in a later case leaves none.
  for (int number = 0; reader;) {
    judge::Case test = reader->next(false);
    if (reader->done()) {  // The text and the last search need not be in memory at once.
      reader.reset();
      file.reset();
    } else {
      file->evict_before(reader->unread().data());
    }
    const std::optional<std::string> answer =
        judge::judge_output(problem, solver, std::move(test), ++number);
    if (!answer) {
      os::write_errors("keyway: unknown: the search hit its memory limit\n");
      return exit_unknown;
    }
    output += *answer;
  }
  os::write_output(output);
  return exit_answered;
}

}  // namespace keyway::cli
