// What the command line does with one level's answer.

#include "cli/cli.hpp"
#include "formats/load/load.hpp"
#include "model/opening.hpp"
#include "os/files.hpp"
#include "render/picture/picture.hpp"
#include "render/terminal/terminal.hpp"

namespace keyway::cli {
namespace {

using render::Report;

/// The flag that would make a query fit its level.
std::string_view remedy(const app::Request& request) {
  const Query& query = request.query;
  const Level level = level_for(request.level->loaded, query);
  if (!begin_play(level, query)) {
    return level.starts().size() > 1 ? "; give --from X,Y, or --from all for a walker on each"
                                     : "; give --from X,Y or --from outside";
  }
  if (request.question == Question::reach) return {};
  if (!detail::has_goal(level, query)) return "; give --to X,Y or --collect keys|loot|all";
  const auto is_on_grid = [&](Point cell) { return level.bounds().contains(cell); };
  return !query.to || (is_on_grid(*query.to) && std::ranges::all_of(query.goals, is_on_grid))
             ? ""
             : "; give another cell with --to X,Y";
}

app::Answer ask_or_advise(Solver& solver, const app::Request& request) try {
  return app::ask(solver, request);
} catch (const app::QueryError& error) {
  const LoadedLevel& loaded = request.level->loaded;
  std::string cause = safe_text(
      concat(loaded.name, loaded.name.empty() ? "" : ": ", error.what(), remedy(request)));
  for (const Doubt& doubt : loaded.level.doubts()) cause += "\n  " + safe_text(doubt.message());
  throw InputError(loaded.file, 0, 0, cause);
}

/// For --write. With no edits, it refuses what cannot be done before the search, which may be long.
std::string edited_text(const Arguments& arguments, const render::Subject& level,
                        std::span<const Edit> edits) {
  const std::filesystem::path input = path_from_utf8(arguments.text("LEVEL"));
  if (std::error_code missing; level.judge || input == "-" || !is_regular_file(input, missing))
    throw InputError("--write needs a text level in a file");
  return formats::edit_text(input, open_options(arguments), edits);
}

void write_repair(const Arguments& arguments, const app::Answer& answer, Outcome& outcome) {
  const auto& found = std::get<Repairs>(answer.result);
  const std::string file = arguments.text("--write");
  if (found.edits < 0 || !found.doubts.empty()) {
    const std::string_view why =
        !found.doubts.empty() ? "settle the doubts first"
        : found.status == Repairs::Status::none
            ? "there is no repair within the edits allowed"
            : "the search stopped before it found a repair or ruled one out";
    outcome.errors += concat(safe_text(file), ": not written: ", why, '\n');
    return;
  }
  const Repair best = found.repairs.empty() ? Repair{} : found.repairs.front();
  os::save_file(path_from_utf8(file), edited_text(arguments, *answer.asked.level, best.edits));
  if (arguments.has("--json")) return;
  const std::string& rules = answer.loaded().rules_file;
  outcome.output += concat("\nWrote ", safe_text(file),
                           best.edits.empty() ? ", unchanged" : ", with the first repair",
                           rules.empty() ? "" : "; its rules are in " + safe_text(rules), ".\n");
}

/// For --lurd: one line, which is empty without a route. Anything else goes to standard error.
void keep_only_letters(const app::Answer& answer, const Report& report, Outcome& outcome) {
  const std::optional<std::string> letters = answer.lurd(true);
  outcome.output.clear();
  if (!letters && !report.plays.empty()) {
    throw InputError(
        "--lurd has letters only for one walker's steps left, up, right and down, and this route "
        "has other moves");
  }
  if (report.verdict != Report::Verdict::yes)
    outcome.errors += summary(answer.subject(), report, {}, {.map = false});
  outcome.output = letters.value_or("") + '\n';
}

void present(const Arguments& arguments, const app::Answer& answer, bool fails_strict, bool several,
             Outcome& outcome) {
  const Question question = answer.asked.question;
  const bool all = arguments.has("--all");
  const std::string picture = arguments.text("--output");
  Report report = answer.report(all ? SIZE_MAX : Report::max_notes);
  if (fails_strict && report.verdict != Report::Verdict::no) {
    report.verdict = Report::Verdict::no;
    report.headline += ": fails --strict";
  }
  const bool with_map = question == Question::check
                            ? !several || report.verdict == Report::Verdict::no
                        : question == Question::repair ? !report.notes.empty()
                                                       : true;
  const bool has_fault =
      question == Question::route ? answer.is_proved_no(true) : with_map && !report.notes.empty();
  if (question != Question::repair && (has_fault || !picture.empty())) answer.shade(report);
  const render::Subject subject = answer.subject();
  const bool is_for_people = !arguments.has("--json");
  if (is_for_people)
    outcome.output = summary(subject, report, output_terminal(), {.map = with_map, .all = all});
  if (!picture.empty())
    os::save_file(path_from_utf8(picture), draw(subject, report, render::picture_format(picture)));
  if (is_for_people && arguments.has("--lurd")) keep_only_letters(answer, report, outcome);
  if (is_for_people && answer.asked.query.needs) {
    const std::string needs = answer.needs_text(several || !answer.loaded().name.empty());
    outcome.output += concat(
        '\n', needs.empty() ? "# What it needs is not known: no play wins, or a limit came first.\n"
                            : detail::safe_lines(needs));
  } else if (is_for_people && question == Question::check && answer.is_proved_no())
    outcome.output += "\n`keyway repair` finds the fewest edits that fix this level.\n";
}

void add_faults(const app::Answer& answer, const Check& check, bool fails_strict,
                Outcome& outcome) {
  for (const Doubt& doubt : check.doubts) outcome.faults.push_back(doubt.message());
  for (const Finding& finding : check.findings) {
    if (fails_strict || finding.severity == Finding::Severity::error)
      outcome.faults.push_back(render::message(answer.loaded(), finding, check.limit));
  }
  for (const std::string& warning : answer.loaded().warnings) {
    if (fails_strict) outcome.faults.push_back(warning);
  }
  if (outcome.faults.empty()) outcome.faults.push_back(answer.report().headline);
}

}  // namespace

void answer(const Arguments& arguments, app::Request request, bool several, Solver& solver,
            Outcome& outcome) {
  constexpr std::size_t most_repairs_shown = 5;
  std::vector<std::filesystem::path> outputs;
  for (const char* flag : {"--output", "--write", "--junit"}) {
    if (arguments.has(flag)) outputs.push_back(path_from_utf8(arguments.text(flag)));
  }
  if (!outputs.empty()) os::check_outputs(outputs);
  if (arguments.has("--write")) edited_text(arguments, *request.level, {});
  request.layers = arguments.has("--layers");
  request.repair.repairs = arguments.has("--all") ? Report::max_notes : most_repairs_shown;
  app::Answer answer = ask_or_advise(solver, request);
  answer.asked.query.limits.cancel = request.query.limits.cancel;
  const auto* check = std::get_if<Check>(&answer.result);
  const bool fails_strict = check != nullptr && arguments.has("--strict") &&
                            check->doubts.empty() &&
                            !(check->findings.empty() && answer.loaded().warnings.empty());
  if (answer.status() == name_of(Status::unknown)) outcome.code = exit_unknown;
  if (answer.is_proved_no() || fails_strict) outcome.code = exit_proved_no;
  outcome.status = answer.status();
  if (check != nullptr && outcome.code != exit_answered)
    add_faults(answer, *check, fails_strict, outcome);
  if (arguments.has("--json")) outcome.output = answer.json(arguments.has("--lurd"));
  if (!arguments.has("--json") || arguments.has("--output"))
    present(arguments, answer, fails_strict, several, outcome);
  if (arguments.has("--write")) write_repair(arguments, answer, outcome);
}

}  // namespace keyway::cli
