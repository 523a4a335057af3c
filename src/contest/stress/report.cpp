#include "contest/stress/report.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "app/app.hpp"
#include "base/concat.hpp"
#include "base/points.hpp"
#include "keyway/components.hpp"
#include "model/text/escape.hpp"
#include "model/text/text.hpp"
#include "os/process.hpp"
#include "render/json/json_writer.hpp"
#include "render/terminal/terminal.hpp"

namespace keyway::stress {
namespace {

using detail::concat;
using detail::counted;
using judge::Problem;
using os::Ending;

// By `Verdict`.
constexpr std::array<std::string_view, 5> statuses{"passed", "wrong-answer", "crash", "time-limit",
                                                   "memory-limit"};
constexpr std::array<std::string_view, 5> titles{"Passed", "Wrong answer", "Crash",
                                                 "Time limit exceeded", "Memory limit exceeded"};

std::string_view status_of(const Outcome& outcome) {
  return outcome.doubt
             ? "doubtful"
             : statuses[outcome.failure ? static_cast<std::size_t>(outcome.failure->verdict) : 0];
}

bool is_showable(const Trial& trial) { return trial.input.text.size() <= 11'000; }

/// The waits, breaks and jumps of a route.
std::string route_words(const Problem& problem, const Route& route) {
  constexpr int most = 10;
  std::string places;
  int count = 0;
  int waits = 0;
  const auto add = [&](const std::string& place) {
    places += ++count > most ? "" : concat(count == 1 ? "" : ", ", place);
  };
  for (const Event& event : route.events) {
    if (event.what == Event::What::break_wall) add(judge_place(problem, event.at));
  }
  const bool jumps = problem.mechanic == judge::Mechanic::knight;
  for (std::size_t step = 1; step < route.path.size(); ++step) {
    const int length = detail::manhattan(route.path[step - 1], route.path[step]);
    waits += length == 0 && problem.count == judge::Count::turns ? 1 : 0;
    if (jumps && length > 1)
      add(judge_place(problem, route.path[step - 1]) + " to " +
          judge_place(problem, route.path[step]));
  }
  return concat(waits > 0 ? " with " + counted(waits, "wait") : "",
                count == 0 ? ""
                           : concat(jumps        ? ", jumping from"
                                    : count == 1 ? ", breaking the wall at"
                                                 : ", breaking the walls at",
                                    " (row, column) ", places),
                count > most ? concat(" and ", count - most, " more") : "");
}

/// The regions by letter, in turn, and the size of each.
std::string region_picture(const Level& level) {
  constexpr int letters = 26;
  const Components regions = connected_components(level);
  std::string text = counted(regions.sizes.size(), "region") + " of floor\n";
  for (std::size_t cell = 0; cell < regions.labels.values.size(); ++cell) {
    const std::int32_t label = regions.labels.values[cell];
    text += label == CellMap::none ? '1' : static_cast<char>('a' + label % letters);
    if ((cell + 1) % static_cast<std::size_t>(level.bounds().width) == 0) text += '\n';
  }
  text += "1 wall";
  for (std::size_t label = 0; regions.sizes.size() <= letters && label < regions.sizes.size();
       ++label)
    text +=
        concat("  ", static_cast<char>('a' + label), ' ', counted(regions.sizes[label], "cell"));
  return text + '\n';
}

/// The right answer to the first case that the program got wrong.
struct RightAnswer {
  render::Subject subject;
  render::Report report;
  std::string words;

  RightAnswer(const Problem& problem, const Trial& failure, const std::optional<Mistake>& mistake) {
    const int cases = judge::read_case(problem, failure.input.text, {}).case_count;
    const int number = static_cast<int>(first_wrong_case(failure, cases)) + 1;
    judge::Case test = judge::read_case(problem, failure.input.text, {}, number).picked;
    Solver solver;
    const std::int64_t answer = solve(problem, solver, test).value_or(-1);
    words = describe_count(problem, answer);
    test.query.limits.timeout = std::chrono::seconds(2);  // It is only for the picture.
    subject = app::judge_subject(problem, test, number);
    subject.loaded.file = "The right answer to a counterexample";
    subject.judge->count = cases;
    subject.judge->answer = words;
    if (problem.goal == judge::Goal::none) return;
    const Route route = problem.asks_reach() ? Route() : solver.route(test.level, test.query);
    if (route.status == Status::found) {
      words += concat(answer < 0 ? "; the best takes " + counted(route.steps, "step") : "",
                      route_words(problem, route));
      report = make_report(subject, route);
    } else if (const Reach reach = solver.reach(test.level, test.query);
               reach.status == Reach::Status::invalid) {
      words += ": the start is a wall";
    } else {
      report = problem.asks_reach() ? make_report(subject, reach) : make_report(subject, route);
      if (reach.status == Reach::Status::complete) report.rounds = reach.rounds;
    }
    if (!report.headline.empty()) add_layers(report, subject);
    if (mistake && mistake->astray)
      mark(problem, *mistake->astray, explanation_of(mistake->flaw).name);
  }

  void mark(const Problem& problem, Point astray, std::string_view mistake) {
    render::Note note{
        .at = astray,
        .message = concat("The mistake ", mistake, " first goes astray at (row, column) ",
                          judge_place(problem, astray)),
        .mark = "the mistake goes astray"};
    for (std::size_t layer = 1; report.layers && layer < report.layers->all.size(); ++layer)
      note.also.push_back(report.layers->place(layer, astray));
    report.notes.insert(report.notes.begin(), std::move(note));
    ++report.note_count;
  }

  [[nodiscard]] std::string text(const Problem& problem, const render::Terminal& terminal) const {
    const render::JudgeCase& test = subject.judge.value();
    const std::string head =
        concat("\nThe right answer", test.count > 1 ? concat(" to case ", test.number) : "", ": ");
    if (problem.goal == judge::Goal::none) return head + region_picture(subject.loaded.level);
    constexpr std::size_t most_cells = 400;
    return concat(head, words, '\n', render::text_map(subject, report, terminal),
                  detail::area(subject.loaded.level.bounds()) <= most_cells
                      ? render::text_layers(subject, report, terminal)
                      : "");
  }
};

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

std::string_view explanation(const Mistake& mistake, bool korean) {
  return korean ? explanation_of(mistake.flaw).korean : explanation_of(mistake.flaw).english;
}

std::string mistake_section(const Problem& problem, const Mistake& mistake, bool korean) {
  const std::string_view name = explanation_of(mistake.flaw).name;
  const std::string cell = mistake.astray ? judge_place(problem, *mistake.astray) : "";
  if (korean) {
    return concat("\n찾은 실수: ", name, '\n', explanation(mistake, true), '\n',
                  cell.empty() ? "" : "이 입력에서는 (행, 열) " + cell + "에서 처음 어긋납니다.\n",
                  "입력 ", mistake.inputs, "개 모두에서 출력이 이 실수와 일치했고, 그중 ",
                  mistake.telling, "개는 오답이었습니다.\n");
  }
  return concat(
      "\nThe mistake: ", name, '\n', explanation(mistake, false), '\n',
      cell.empty() ? "" : "On this input it first goes astray at (row, column) " + cell + ".\n",
      "Its output fits this mistake on all of ", mistake.inputs, " inputs, and is wrong on ",
      mistake.telling, " of them.\n");
}

std::string doubt_sentence(const Assumption& doubt) {
  return concat("It fails if ", doubt.unless,
                ". If the statement allows that, this is a counterexample.");
}

std::string doubt_section(const Assumption& doubt) {
  return detail::safe_lines(
      concat(doubt_sentence(doubt), "\nIf it does not, add --promise ", doubt.name,
             doubt.line.empty() ? "" : "; in a problem file, keep " + doubt.line, '\n'));
}

/// An input that is too long to show is given as the command that makes it. That is the input as it
/// was found, so then all the rest must be about that one too.
const Trial& shown_failure(const Outcome& outcome, const ReportStyle& style) {
  const Trial& shrunk = outcome.failure.value();
  return is_showable(shrunk) || style.saved || outcome.gen_command.empty() ? shrunk : outcome.found;
}

std::string input_section(const Outcome& outcome, const Trial& failure, const ReportStyle& style) {
  const bool generated =
      !outcome.gen_command.empty() && failure.input.text == outcome.found.input.text;
  return concat(is_showable(failure) ? "\nInput:\n" + detail::safe_lines(failure.input.text)
                : generated          ? concat("\nThe input is too large to show. This makes it:\n",
                                              detail::safe_text(outcome.gen_command), '\n')
                                     : concat("\nThe input is too large to show",
                                     style.saved ? ".\n" : "; --save NAME writes it to NAME.in.\n"),
                "\nExpected:\n", excerpt(failure.expected, 100));
}

std::string failure_report(const Task& task, const Outcome& outcome, const ReportStyle& style) {
  const Trial& failure = shown_failure(outcome, style);
  const bool shrunk = failure.cells() < outcome.found.cells();
  std::string text =
      concat(outcome.doubt ? "Doubtful: " : "", titles[static_cast<std::size_t>(failure.verdict)],
             " on ", task.name(), " (seed ", outcome.seed, ", ",
             outcome.origin ? concat("case ", outcome.cases) : "your input", "), ",
             shrunk ? concat("shrunk from ", outcome.found.cells(), " to ") : "with ",
             counted(failure.cells(), "cell"), ".\n");
  if (outcome.doubt) text += doubt_section(*outcome.doubt);
  if (const std::string event = what_happened(failure); !event.empty()) text += event + '\n';
  if (!outcome.shrinking_finished) {
    text += os::interrupted() ? "Shrinking was interrupted, so a smaller input may fail too.\n"
                              : "Shrinking ran out of time, so a smaller input may fail too. A "
                                "larger --seconds gives it longer.\n";
  }
  text += input_section(outcome, failure, style);
  if (!failure.sanitized && (!failure.over_limit() || !failure.run.output.empty())) {
    const auto lines = static_cast<std::size_t>(std::ranges::count(failure.expected, '\n'));
    text +=
        concat("\nActual:\n", excerpt(failure.run.output, std::min<std::size_t>(lines, 100) + 20));
  }
  if (!failure.checker_message.empty())
    text += "\nThe checker says:\n" + excerpt(failure.checker_message, 20, true);
  if (!failure.sanitized && !failure.run.errors.empty())
    text += "\nStandard error:\n" + excerpt(failure.run.errors, 20, true);
  if (!outcome.sanitizer_report.empty())
    text += "\nUnder sanitizers:\n" + excerpt(outcome.sanitizer_report, 12);
  if (!task.problem || !is_showable(failure)) return text;
  // Where time or memory is at fault, the route is not.
  if (!failure.over_limit())
    text +=
        RightAnswer(*task.problem, failure, outcome.mistake).text(*task.problem, style.terminal);
  return outcome.mistake ? text + mistake_section(*task.problem, *outcome.mistake, style.korean)
                         : text;
}

}  // namespace

std::string text_report(const Task& task, const Outcome& outcome, const ReportStyle& style) {
  std::string text = outcome.failure ? failure_report(task, outcome, style)
                                     : concat(task.name(), ": no counterexample in ",
                                              counted(outcome.cases, "case"), " (seed ",
                                              outcome.seed, "). That is not a proof.\n");
  for (const std::string& warning : outcome.warnings)
    text += concat("warning: ", detail::safe_text(warning), '\n');
  return text;
}

std::string json_report(const Task& task, const Outcome& outcome, const ReportStyle& style,
                        const std::vector<std::string>& inferred, const std::string& source) {
  constexpr std::size_t longest_output = 1 << 14;
  render::JsonWriter json;
  const auto optional_text = [&](std::string_view key, std::string_view text) {
    if (!text.empty()) json.field(key, text);
  };
  json.object([&] {
    optional_text("source", source);
    json.field("status", status_of(outcome))
        .field("problem", task.name())
        .field("cases", outcome.cases)
        .field("seed", outcome.seed);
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
      if (!outcome.gen_command.empty()) json.field("gen_expected", outcome.found.expected);
      if (outcome.doubt) json.field("verdict", statuses[static_cast<std::size_t>(failure.verdict)]);
    }
    if (outcome.doubt) {
      json.field("doubt", doubt_sentence(*outcome.doubt)).field("promise", outcome.doubt->name);
      optional_text("line", outcome.doubt->line);
    }
    if (outcome.mistake) {
      json.field("mistake", explanation_of(outcome.mistake->flaw).name)
          .field("explanation", explanation(*outcome.mistake, style.korean));
      if (outcome.mistake->astray) json.field("astray", *outcome.mistake->astray);
    }
    if (!inferred.empty()) json.field("inferred", inferred);
    json.field("warnings", outcome.warnings);
  });
  return json.take() + '\n';
}

std::string picture_file(const Task& task, const Trial& failure,
                         const std::optional<Mistake>& mistake, std::string_view format) {
  const RightAnswer right(*task.problem, failure, mistake);
  return draw(right.subject, right.report, format);
}

std::string table_report(std::span<const Entry> entries, const ReportStyle& style) {
  std::vector<std::array<std::string, 5>> rows{{"Source", "Verdict", "Input", "Printed", "Why"}};
  std::map<std::size_t, std::string> inputs;
  std::map<std::string_view, std::string_view> mistakes;
  for (const auto& [source, outcome, input] : entries) {
    auto& row = rows.emplace_back(std::array{detail::safe_text(source),
                                             concat(outcome ? status_of(*outcome) : "did not run"),
                                             concat(), concat(), concat()});
    if (!outcome || !outcome->failure) continue;
    const Trial& failure = shown_failure(*outcome, style);
    inputs.try_emplace(input, input_section(*outcome, failure, style));
    row[2] = concat(input);
    for (const std::string_view word : words_of(failure.run.output)) {
      if (!row[3].ends_with("..."))
        row[3] += row[3].size() + word.size() > 16 ? "..." : detail::safe_text(word) + ' ';
    }
    row[4] = outcome->doubt ? detail::safe_text(concat("only if ", outcome->doubt->unless,
                                                       " (--promise ", outcome->doubt->name, ')'))
                            : describe_ending(failure.run, failure.limits);
    if (const auto& mistake = outcome->mistake) {
      row[4] = explanation_of(mistake->flaw).name;
      mistakes[explanation_of(mistake->flaw).name] = explanation(*mistake, style.korean);
    }
  }
  std::array<std::size_t, 5> widths{};
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], detail::count_characters(row[column]) + 2);
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      text +=
          row[column] + std::string(widths[column] - detail::count_characters(row[column]), ' ');
    text.replace(text.find_last_not_of(' ') + 1, text.size(), "\n");
  }
  for (const auto& [name, words] : mistakes) text += concat('\n', name, ": ", words, '\n');
  for (const auto& [number, section] : inputs)
    text += concat("\n--- Input ", number, " ---", section);
  return text;
}

}  // namespace keyway::stress
