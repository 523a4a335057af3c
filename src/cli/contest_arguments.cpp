#include "cli/contest_arguments.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <iterator>

#include "cli/exit_code.hpp"
#include "cli/judge_commands.hpp"
#include "model/text/paths.hpp"

namespace keyway::cli {
namespace {

template <class Options>
void add_problem(Parser& parser, Options& options) {
  parser.text("PROBLEM", "", options.problem.name,
              "A name, number or URL (`keyway judge` lists them), or custom");
  parser.number<std::uint64_t>("--seed", "N", options.seed, "Default: a fresh one", 0);
}

void add_description(Parser& parser, ProblemOptions& options) {
  parser.group("Your own problem");
  parser.repeated("--like", "FILE", options.samples, "A sample input; give it once for each");
  parser.text("--problem", "FILE", options.file, "A description of the input, in TOML");
  parser.flag("--describe", options.describe, "Print the description, and stop");
  parser.number("--max-side", "N", options.max_side, "Let the sides grow past the samples'", 1,
                1'000'000);
}

}  // namespace

int judge_command(const Command& command, Words words) {
  JudgeOptions options;
  Parser parser(command);
  parser.text("PROBLEM", "", options.problem, "Leave it out to list the problems");
  parser.text("FILE", "", options.file, "Default: standard input");
  parser.flag("--validate", options.validate, "Refuse input that breaks the statement's limits");
  return parser.parse(words) ? run_judge(options) : exit_answered;
}

int gen_command(const Command& command, Words words) {
  GenOptions options;
  Parser parser(command);
  add_problem(parser, options);
  parser.text("--size", "tiny|small|medium|max", options.size, "Default: small");
  add_description(parser, options.problem);
  return parser.parse(words) ? run_gen(options) : exit_answered;
}

int stress_command(const Command& command, Words words) {
  StressOptions options;
  Parser parser(command);
  add_problem(parser, options);
  parser.rest("COMMAND", options.command, "One or more source files, or -- and any command");
  parser.seconds("--seconds", options.seconds, "How long to search (default: 10)");
  parser.seconds("--time-limit", options.time_limit, "For one run of the program (default: 5)");
  parser.number("--memory-limit", "MIB", options.memory_limit, "Default: the judge's own", 1);
  parser.number<std::int64_t>("--cases", "N", options.cases, "Stop after this many cases", 1);
  parser.text("--input", "FILE", options.input, "Try and shrink this input only");
  parser.text("--save", "NAME", options.save, "Write a counterexample to NAME.in and NAME.out");
  parser.text("--output", "FILE", options.output, "Draw its right answer, as .svg or .html");
  parser.flag("--json", options.json, "Print the verdict as one line of JSON");
  parser.text("--generator", "SOURCE", options.generator, "Prints an input, given a seed");
  parser.text("--checker", "SOURCE", options.checker, "Judges an output: INPUT OUTPUT ANSWER");
  parser.text("--validator", "SOURCE", options.validator, "Exits with 0 if the input is valid");
  add_description(parser, options.problem);
  parser.text("--reference", "SOURCE", options.reference, "A right solution, however slow");
  parser.repeated("--promise", "NAME", options.promises,
                  "An assumption that the statement promises");

  const auto dashes = std::find(words.begin(), words.end(), "--");
  if (!parser.parse({words.begin(), dashes})) return exit_answered;
  // `--like samples/*.in` leaves all but the first among the program's words.
  std::vector<std::string>& samples = options.problem.samples;
  const auto is_sample = [&](const std::string& word) {
    const auto extension = detail::path_from_utf8(word).extension();
    return !samples.empty() && !extension.empty() &&
           extension == detail::path_from_utf8(samples.front()).extension();
  };
  std::ranges::copy_if(options.command, std::back_inserter(samples), is_sample);
  std::erase_if(options.command, is_sample);
  options.is_command = dashes != words.end();
  if (options.is_command) options.command.insert(options.command.end(), dashes + 1, words.end());
  return run_stress(options);
}

}  // namespace keyway::cli
