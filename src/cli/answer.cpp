#include "cli/answer.hpp"

#include <algorithm>
#include <chrono>
#include <climits>
#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>

#include "base/concat.hpp"
#include "cli/console.hpp"
#include "cli/subjects.hpp"
#include "contest/problems/problem.hpp"
#include "formats/load/edit_text.hpp"
#include "model/text/paths.hpp"
#include "os/output_file.hpp"
#include "render/json/result_json.hpp"
#include "render/picture/picture.hpp"
#include "render/report/escape.hpp"
#include "render/report/lurd.hpp"
#include "render/terminal/summary.hpp"

namespace keyway::cli {
namespace {

using detail::path_from_utf8;
using Clock = std::chrono::steady_clock;
using render::Report;

int exit_code(const Route& route) {
  if (route.status == Status::invalid) return exit_bad_input;
  if (route.status == Status::unknown) return exit_unknown;
  return route.status == Status::found ? exit_answered : exit_proved_no;
}

int exit_code(const Reach& reach) {
  if (reach.status == Reach::Status::invalid) return exit_bad_input;
  return reach.status == Reach::Status::complete ? exit_answered : exit_unknown;
}

int exit_code(const Check& check) {
  if (check.status == Check::Status::invalid) return exit_bad_input;
  if (check.status == Check::Status::unknown) return exit_unknown;
  return check.status == Check::Status::ok ? exit_answered : exit_proved_no;
}

int exit_code(const Repairs& repairs) {
  if (repairs.status == Repairs::Status::invalid) return exit_bad_input;
  if (repairs.status == Repairs::Status::unknown) return exit_unknown;
  return repairs.status == Repairs::Status::none ? exit_proved_no : exit_answered;
}

class Answerer {
 public:
  Answerer(Question question, render::Subject& subject, const LevelOptions& options, Solver& solver,
           Outcome& outcome)
      : subject_(subject), options_(options), solver_(solver), outcome_(outcome) {
    // Only `route` uses `minimize`, so an unlimited budget is spelled out for every question.
    if (!break_budget(query_)) query_.breaks = INT_MAX;
    if (question != Question::route) query_.minimize = Minimize::cost;
  }

  void route() {
    Route route = solver_.route(level(), query_);
    add_judge_answer(route);
    const bool wants_letters = options_.lurd || !level().cells_with(Role::target).empty();
    const auto letters = wants_letters ? render::lurd(level(), query_, route) : std::nullopt;
    if (!accept(route, letters)) return;
    const bool no_route = route.assumed.value_or(route.status) == Status::impossible;
    Report report = make_report(subject_, std::move(route));
    if (letters) report.remarks.push_back("LURD: " + *letters);
    if (no_route) {
      Check check = solver_.check(level(), render::side_query(level(), later_query()));
      std::erase_if(check.findings, [](const Finding& finding) {
        return finding.type != Finding::Type::unsolvable;
      });
      add_notes(report, subject_, std::move(check.findings), check.limit, most_notes());
    }
    if (options_.output || no_route) add_rounds(report, level(), later_query());
    present(report, true);
    if (options_.lurd && !options_.json) keep_only(letters, report);
  }

  void reach() {
    Reach reach = solver_.reach(level(), query_);
    add_judge_answer(reach);
    if (accept(reach)) present(make_report(subject_, std::move(reach), most_notes()), true);
  }

  void check(bool several) {
    Check check = solver_.check(level(), query_);
    const bool fails_strict = options_.strict && check.doubts.empty() &&
                              !(check.findings.empty() && subject_.loaded.warnings.empty());
    if (fails_strict) outcome_.code = exit_proved_no;
    if (!accept(check)) return;
    const bool is_faulty = exit_code(check) == exit_proved_no;
    Report report = make_report(subject_, std::move(check), most_notes());
    if (fails_strict && report.verdict != Report::Verdict::no) {
      report.verdict = Report::Verdict::no;
      report.headline += ": fails --strict";
    }
    const bool with_map = !several || report.verdict == Report::Verdict::no;
    if (options_.output || (with_map && !report.notes.empty()))
      add_rounds(report, level(), later_query());
    present(report, with_map);
    if (is_faulty && !options_.json) {
      outcome_.output += "\n`keyway repair` finds the fewest edits that fix this level.\n";
    }
  }

  void repair() {
    constexpr std::size_t most_shown = 5;
    if (options_.write) check_write();
    RepairOptions wanted = options_.repair;
    wanted.repairs = options_.all ? Report::max_notes : most_shown;
    const Repairs found = keyway::repair(level(), query_, wanted);
    if (accept(found)) present(make_report(subject_, found), !found.repairs.empty());
    if (!options_.write) return;
    if (found.edits < 0 || !found.doubts.empty()) {
      const std::string_view why =
          !found.doubts.empty() ? "settle the doubts first"
          : found.status == Repairs::Status::none
              ? "there is no repair within the edits allowed"
              : "the search stopped before it found a repair or ruled one out";
      outcome_.errors +=
          detail::concat(render::safe_text(*options_.write), ": not written: ", why, '\n');
      return;
    }
    const Repair best = found.repairs.empty() ? Repair{} : found.repairs.front();
    os::save_file(path_from_utf8(*options_.write), mended_text(best.edits));
    if (options_.json) return;
    const std::string& rules = subject_.loaded.rules_file;
    outcome_.output +=
        render::safe_text(
            detail::concat("Wrote ", *options_.write,
                           best.edits.empty() ? ", unchanged" : ", with the first repair",
                           rules.empty() ? "" : "; its rules are in " + rules))
            .insert(0, "\n") +
        ".\n";
  }

 private:
  [[nodiscard]] const Level& level() const { return subject_.loaded.level; }

  [[nodiscard]] std::string mended_text(std::span<const Edit> edits) const {
    return formats::edit_text(path_from_utf8(options_.files.front()), load_options(options_),
                              edits);
  }

  /// Refuses what --write cannot do before the search, which may be long.
  void check_write() const {
    const std::string& input = options_.files.front();
    std::error_code missing;
    if (subject_.judge || input == "-" ||
        !std::filesystem::is_regular_file(path_from_utf8(input), missing)) {
      throw InputError("--write needs a text level in a file");
    }
    static_cast<void>(mended_text({}));
  }

  [[nodiscard]] std::size_t most_notes() const {
    return options_.all ? SIZE_MAX : Report::max_notes;
  }

  template <class Answer>
  void add_judge_answer(const Answer& result) {
    if (!subject_.judge || options_.changes_question()) return;
    render::JudgeCase& test = *subject_.judge;
    const judge::Problem& problem = judge::problem_named(test.problem);
    test.answer = judge::judge_count(problem, result);
    if (test.answer) test.answer_text = judge::describe_count(problem, *test.answer);
  }

  /// Takes the exit code and any JSON from a result; returns whether a report is wanted too.
  template <class Answer, class... More>
  bool accept(const Answer& result, const More&... more) {
    if (exit_code(result) == exit_bad_input) throw invalid_query(subject_.loaded, result);
    outcome_.code = worse(outcome_.code, exit_code(result));
    if (options_.json) outcome_.output = result_json(subject_, result, more...);
    return !options_.json || options_.output;
  }

  /// For --lurd: one line, which is empty without a route. Anything else goes to standard error.
  void keep_only(const std::optional<std::string>& letters, const Report& report) {
    outcome_.output.clear();
    if (!letters && !report.plays.empty()) {
      throw InputError(
          "--lurd has letters only for one walker's steps left, up, right and down, and this route "
          "has other moves");
    }
    if (report.verdict != Report::Verdict::yes)
      outcome_.errors += summary(subject_, report, {}, {.map = false});
    outcome_.output = letters.value_or("") + '\n';
  }

  /// With what is left of its time.
  [[nodiscard]] Query later_query() const {
    Query query = query_;
    if (auto& timeout = query.limits.timeout) {
      *timeout -= std::min<std::chrono::duration<double>>(*timeout, Clock::now() - started_);
    }
    return query;
  }

  void present(const Report& report, bool with_map) {
    if (!options_.json) {
      outcome_.output =
          summary(subject_, report, output_terminal(), {.map = with_map, .all = options_.all});
    }
    if (!options_.output) return;
    const bool svg = render::picture_format(*options_.output) == render::PictureFormat::svg;
    os::save_file(path_from_utf8(*options_.output),
                  svg ? svg_picture(subject_, report) : replay_page(subject_, report));
  }

  render::Subject& subject_;
  const LevelOptions& options_;
  Solver& solver_;
  Outcome& outcome_;
  Query query_ = subject_.loaded.query;
  Clock::time_point started_ = Clock::now();
};

}  // namespace

void answer(Question question, render::Subject& subject, const LevelOptions& options, bool several,
            Solver& solver, Outcome& outcome) {
  std::vector<std::filesystem::path> outputs;
  for (const auto& name : {options.output, options.write}) {
    if (name) outputs.push_back(path_from_utf8(*name));
  }
  if (!outputs.empty()) os::check_outputs(outputs);
  Answerer answerer(question, subject, options, solver, outcome);
  if (question == Question::route) answerer.route();
  if (question == Question::reach) answerer.reach();
  if (question == Question::check) answerer.check(several);
  if (question == Question::repair) answerer.repair();
}

}  // namespace keyway::cli
