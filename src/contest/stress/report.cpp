#include "contest/stress/report.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/concat.hpp"
#include "keyway/components.hpp"
#include "keyway/level_builder.hpp"
#include "model/text/escape.hpp"
#include "os/process_scope.hpp"
#include "render/json/json_writer.hpp"
#include "render/terminal/text_map.hpp"

namespace keyway::stress {
namespace {

using detail::concat;
using detail::counted;
using os::Ending;

// By `Verdict`.
constexpr std::array<std::string_view, 5> statuses{"passed", "wrong-answer", "crash", "time-limit",
                                                   "memory-limit"};
constexpr std::array<std::string_view, 5> titles{"Passed", "Wrong answer", "Crash",
                                                 "Time limit exceeded", "Memory limit exceeded"};

std::string broken_walls(const judge::Problem& problem, const Route& route) {
  constexpr int most = 10;
  std::string text;
  int count = 0;
  for (const Event& event : route.events) {
    if (event.what != Event::What::break_wall || ++count > most) continue;
    text += concat(count == 1 ? "" : ", ", judge_place(problem, event.at));
  }
  if (count == 0) return {};
  return concat(", breaking the wall", count == 1 ? "" : "s", " at (row, column) ", text,
                count > most ? concat(" and ", count - most, " more") : "");
}

/// The gates that stand for the night would hide the walls, so they are left out.
std::string timed_route(const judge::Problem& problem, const judge::Case& test, const Route& route,
                        const render::Terminal& terminal) {
  LevelBuilder walls(test.level);
  for (const Point cell : test.level.cells_with(Role::gate)) walls.clear(cell);
  std::vector<Point> path = route.path;
  path.erase(std::unique(path.begin(), path.end()), path.end());
  const std::size_t waits = route.path.size() - path.size();
  return concat(waits > 0 ? " with " + detail::counted(waits, "wait") : "",
                broken_walls(problem, route), '\n',
                render::text_map(walls.build(), test.query, {.path = path}, terminal));
}

/// The regions by letter, in turn, and the size of each.
std::string region_picture(const Level& level) {
  constexpr int letters = 26;
  const Components regions = connected_components(level);
  std::string text = detail::counted(regions.sizes.size(), "region") + " of floor\n";
  for (std::size_t cell = 0; cell < regions.labels.values.size(); ++cell) {
    const std::int32_t label = regions.labels.values[cell];
    text += label == CellMap::none ? '#' : static_cast<char>('a' + label % letters);
    if ((cell + 1) % static_cast<std::size_t>(level.bounds().width) == 0) text += '\n';
  }
  text += "# wall";
  for (std::size_t label = 0; regions.sizes.size() <= letters && label < regions.sizes.size();
       ++label) {
    text += concat("  ", static_cast<char>('a' + label), ' ',
                   detail::counted(regions.sizes[label], "cell"));
  }
  return text + '\n';
}

/// The right answer to a case in words, and then drawn on its map.
std::string answer_picture(const judge::Problem& problem, const judge::Case& test,
                           const render::Terminal& terminal) {
  if (problem.count == judge::Count::regions) return region_picture(test.level);
  Solver solver;
  const std::int64_t answer = solve(problem, solver, test).value_or(-1);
  const std::string count = describe_count(problem, answer);
  Query query = test.query;
  query.limits.timeout = std::chrono::seconds(2);  // It is only for the picture.
  const Route route = problem.asks_reach() ? Route() : solver.route(test.level, query);
  if (route.status == Status::found && problem.count == judge::Count::turns) {
    return count + timed_route(problem, test, route, terminal);
  }
  if (route.status == Status::found) {
    return concat(
        count, answer < 0 ? "; the best takes " + detail::counted(route.steps, "step") : "",
        broken_walls(problem, route), '\n',
        render::text_map(test.level, query,
                         {.path = route.path, .walkers = route.walkers, .events = route.events},
                         terminal));
  }
  const Reach reach = solver.reach(test.level, query);
  if (reach.status == Reach::Status::invalid) return count + ": the start is a wall\n";
  const bool complete = reach.status == Reach::Status::complete;
  return concat(count, '\n',
                render::text_map(test.level, query, {.rounds = complete ? &reach.rounds : nullptr},
                                 terminal));
}

/// For the first case whose answer differs.
std::string right_answer(const judge::Problem& problem, const Trial& failure,
                         const render::Terminal& terminal) {
  const int cases = judge::read_case(problem, failure.input.text, {}).case_count;
  const auto expected = words_of(failure.expected);
  const auto word =
      std::ranges::mismatch(expected, words_of(failure.run.output)).in1 - expected.begin();
  const int number = std::min(static_cast<int>(word * cases / std::ssize(expected)) + 1, cases);
  return concat(
      "\nThe right answer", cases > 1 ? concat(" to case ", number) : "", ": ",
      answer_picture(problem, judge::read_case(problem, failure.input.text, {}, number).picked,
                     terminal));
}

/// A program's text, made safe and cut to its first, or last, lines.
std::string excerpt(std::string_view text, std::size_t lines, bool from_end = false) {
  constexpr std::size_t longest_line = 200;
  std::vector<std::string_view> all;
  for (text = text.substr(0, text.find_last_not_of("\r\n") + 1); !text.empty();) {
    all.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(all.back().size() + 1, text.size()));
  }
  if (all.empty()) return "(nothing)\n";
  const std::size_t left_out = all.size() - std::min(lines, all.size());
  std::string shown;
  for (const std::string_view line :
       std::span(all).subspan(from_end ? left_out : 0, all.size() - left_out)) {
    shown += concat(line.substr(0, longest_line), line.size() > longest_line ? "[...]\n" : "\n");
  }
  const std::string gap = left_out > 0 ? concat("[", counted(left_out, "more line"), "]\n") : "";
  return detail::safe_lines(from_end ? gap + shown : shown + gap);
}

/// What happened, where the outputs do not say it.
std::string what_happened(const Trial& failure) {
  if (failure.sanitized) {
    return "A sanitizer found undefined behaviour. Without it the answer may come out right by "
           "luck.";
  }
  const std::string ending = describe_ending(failure.run, failure.limits);
  std::string event = ending.empty() ? "" : concat("The program ", ending, '.');
  if (failure.run.read_input) return event;
  return concat(event, event.empty() ? "The program" : " It",
                " never read its input. Is a freopen(\"input.txt\", ...) or the like left in it?");
}

std::string input_section(const Outcome& outcome, const Trial& failure, bool pasteable,
                          const std::optional<std::string>& saved) {
  std::string text = pasteable ? "\nInput:\n" + detail::safe_lines(failure.input.text)
                               : concat("\nThe input is too large to show",
                                        saved ? ".\n" : "; --save NAME writes it to NAME.in.\n");
  if (outcome.gen_command.empty() || (pasteable && !failure.over_limit())) return text;
  return concat(text, pasteable ? "\n" : "", "This makes it as it was found:\n",
                detail::safe_text(outcome.gen_command), '\n');
}

std::string failure_report(const Task& task, const Outcome& outcome, const Trial& failure,
                           const std::optional<std::string>& saved,
                           const render::Terminal& terminal) {
  const bool shrunk = failure.cells() < outcome.found.cells();
  std::string text =
      concat(titles[static_cast<std::size_t>(failure.verdict)], " on ", task.name(), " (seed ",
             outcome.seed, ", ", outcome.origin ? concat("case ", outcome.cases) : "your input",
             "), ", shrunk ? concat("shrunk from ", outcome.found.cells(), " to ") : "with ",
             counted(failure.cells(), "cell"), ".\n");
  if (const std::string event = what_happened(failure); !event.empty()) {
    text += event + '\n';
  }
  if (!outcome.shrinking_finished) {
    text += os::interrupted() ? "Shrinking was interrupted, so a smaller input may fail too.\n"
                              : "Shrinking ran out of time, so a smaller input may fail too. A "
                                "larger --seconds gives it longer.\n";
  }
  const bool pasteable = failure.input.text.size() <= (failure.over_limit() ? 1'000 : 11'000);
  text += input_section(outcome, failure, pasteable, saved);
  text += concat("\nExpected:\n", excerpt(failure.expected, 100));
  if (!failure.sanitized && (!failure.over_limit() || !failure.run.output.empty())) {
    const auto lines = static_cast<std::size_t>(std::ranges::count(failure.expected, '\n'));
    text +=
        concat("\nActual:\n", excerpt(failure.run.output, std::min<std::size_t>(lines, 100) + 20));
  }
  if (!failure.checker_message.empty()) {
    text += "\nThe checker says:\n" + excerpt(failure.checker_message, 20, true);
  }
  if (!failure.sanitized && !failure.run.errors.empty()) {
    text += "\nStandard error:\n" + excerpt(failure.run.errors, 20, true);
  }
  if (!outcome.sanitizer_report.empty()) {
    text += "\nUnder sanitizers:\n" + excerpt(outcome.sanitizer_report, 12);
  }
  return pasteable && task.problem ? text + right_answer(*task.problem, failure, terminal) : text;
}

}  // namespace

std::string text_report(const Task& task, const Outcome& outcome,
                        const std::optional<std::string>& saved, const render::Terminal& terminal) {
  std::string text =
      outcome.failure
          ? failure_report(task, outcome, *outcome.failure, saved, terminal)
          : concat(task.name(), ": no counterexample in ", counted(outcome.cases, "case"),
                   " (seed ", outcome.seed, "). That is not a proof.\n");
  if (saved) {
    const std::string name = detail::safe_text(*saved);
    text += concat("\nSaved ", name, ".in and ", name, ".out\n");
  }
  for (const std::string& warning : outcome.warnings) {
    text += concat("warning: ", detail::safe_text(warning), '\n');
  }
  return text;
}

std::string json_report(const Task& task, const Outcome& outcome,
                        const std::vector<std::string>& inferred) {
  constexpr std::size_t longest_output = 1 << 14;
  render::JsonWriter json;
  json.object([&] {
    json.field("status",
               statuses[outcome.failure ? static_cast<std::size_t>(outcome.failure->verdict) : 0])
        .field("problem", task.name())
        .field("cases", outcome.cases)
        .field("seed", outcome.seed);
    const auto optional_text = [&](std::string_view key, const std::string& text) {
      if (!text.empty()) json.field(key, text);
    };
    if (outcome.failure) {
      const Trial& failure = *outcome.failure;
      json.field("input", failure.input.text)
          .field("expected", failure.expected)
          .field("actual", std::string_view(failure.run.output).substr(0, longest_output))
          .field("cells", failure.cells())
          .field("stderr", failure.run.errors)
          .field("shrinking_finished", outcome.shrinking_finished);
      optional_text("message", what_happened(failure));
      if (failure.run.ending == Ending::signalled) json.field("signal", failure.run.code);
      if (failure.run.ending == Ending::exited) json.field("exit_code", failure.run.code);
      optional_text("sanitizer", outcome.sanitizer_report);
      optional_text("checker", failure.checker_message);
      optional_text("gen", outcome.gen_command);
    }
    if (!inferred.empty()) json.field("inferred", inferred);
    json.field("warnings", outcome.warnings);
  });
  return json.take() + '\n';
}

}  // namespace keyway::stress
