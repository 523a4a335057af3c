// Asking, and what can be had from an answer.

#include <algorithm>
#include <chrono>
#include <climits>
#include <future>

#include "app/app.hpp"
#include "base/points.hpp"
#include "contest/problems/case_reader.hpp"
#include "formats/common/files.hpp"
#include "render/picture/picture.hpp"
#include "render/terminal/terminal.hpp"

namespace keyway::app {
namespace {

/// A field that would give another answer, if the question had a use for it, is an error. What the
/// level's rules say is not the caller's field.
void refuse_unused(Question question, const Query& query, const Query& rules) {
  if (question != Question::check && query.needs) throw QueryError("`needs` is only for check");
  if (question != Question::distances) {
    if (query.radius) throw QueryError("a radius is only for distances");
    return;
  }
  const auto* start = std::get_if<Point>(&query.from);
  const auto* usual = std::get_if<Point>(&rules.from);
  if (start != nullptr && (usual == nullptr || *start != *usual)) {
    throw QueryError(
        "distances has no start: it gives the way from every cell to the goal, so name that cell "
        "as the goal");
  }
  if ((query.collect != rules.collect && query.collect != Collect::none) ||
      (query.minimize != rules.minimize && query.minimize != Minimize::cost)) {
    throw QueryError(
        "distances gives the least cost with nothing picked up, so it takes neither collect nor "
        "minimize");
  }
}

/// Callers index a map as they index the level, so it is neither cropped nor ringed: `values` is
/// laid over `to` in place of `from`, with -1 where it has none.
template <class Value>
void move_window(std::vector<Value>& values, Rect from, Rect to) {
  if (values.empty() || from == to) return;
  std::vector<Value> moved(detail::area(to), -1);
  const int left = std::max(from.x, to.x);
  const int width = std::min(from.x + from.width, to.x + to.width) - left;
  for (int y = std::max(from.y, to.y); y < std::min(from.y + from.height, to.y + to.height); ++y)
    std::copy_n(&values[detail::index_in(from, {left, y})], width,
                &moved[detail::index_in(to, {left, y})]);
  values = std::move(moved);
}

void fit_map(CellMap& map, Rect bounds) {
  move_window(map.values, map.bounds, bounds);
  if (!map.values.empty()) map.bounds = bounds;
}

/// For a search that only illustrates an answer, and so must not hold it up.
Query side_query(const Request& asked) {
  constexpr std::uint64_t base_work = 2'000'000;
  constexpr std::uint64_t work_per_cell = 16;
  Query query = asked.query;
  query.limits.work = base_work + work_per_cell * detail::area(asked.level->loaded.level.bounds());
  query.details = true;
  return query;
}

std::string draw_as(const render::Subject& subject, const render::Report& report,
                    std::string_view format) {
  if (format == "svg" || format == "html") return draw(subject, report, format);
  if (format == "text") return summary(subject, report, {});
  throw QueryError("a picture must be svg, html or text");
}

}  // namespace

Answer ask(Solver& solver, Request request) {
  using Clock = std::chrono::steady_clock;
  Answer answer{std::move(request)};
  const Question question = answer.asked.question;
  SharedLevel& level = answer.asked.level;
  Query& query = answer.asked.query;
  const Query& rules = level->loaded.query;
  refuse_unused(question, query, rules);
  const bool has_own_goal = query.to != rules.to || query.collect != rules.collect;
  // Only `route` uses `minimize`, so an unlimited budget is spelled out for every question.
  if (!break_budget(query)) query.breaks = INT_MAX;
  if (question != Question::route &&
      (query.minimize == Minimize::breaks || query.minimize == rules.minimize))
    query.minimize = Minimize::cost;
  if (!level->loaded.water.empty()) level = relabelled(level_for(level->loaded, query), *level);
  const Level& grid = level->loaded.level;
  const Clock::time_point began = query.limits.timeout ? Clock::now() : Clock::time_point();
  if (question == Question::route) answer.result = solver.route(grid, query);
  if (question == Question::check) answer.result = solver.check(grid, query);
  if (question == Question::can_win) answer.result = solver.can_win(grid, query);
  if (question == Question::repair) answer.result = repair(grid, query, answer.asked.repair);
  if (question == Question::reach) {
    Reach& reach = answer.result.emplace<Reach>(solver.reach(grid, query));
    fit_map(reach.rounds, grid.bounds());
    if (has_own_goal)
      reach.notes.emplace_back("`to` and `collect` are not used: reach has no goal");
  }
  if (question == Question::distances) {
    Distances& map = answer.result.emplace<Distances>(solver.distances(grid, query));
    const Rect part = map.steps.bounds;
    const bool is_within =
        grid.bounds().contains({part.x, part.y}) &&
        grid.bounds().contains({part.x + part.width - 1, part.y + part.height - 1});
    const Rect bounds = answer.asked.reads_arrays && is_within ? part : grid.bounds();
    move_window(map.costs, part, bounds);
    fit_map(map.steps, bounds);
  }
  if (answer.status() == name_of(Status::invalid)) throw QueryError(answer.common().error);
  query.limits = {.timeout = query.limits.timeout, .memory_bytes = query.limits.memory_bytes};
  if (auto& left = query.limits.timeout)
    *left -= std::min<std::chrono::duration<double>>(*left, Clock::now() - began);
  return answer;
}

const Result& Answer::common() const {
  return std::visit([](const Result& each) -> const Result& { return each; }, result);
}

std::string_view Answer::status(bool assumed) const {
  return std::visit(
      [&](const auto& each) {
        return name_of(assumed ? each.assumed.value_or(each.status) : each.status);
      },
      result);
}

bool Answer::is_proved_no(bool assumed) const {
  return is_listed(status(assumed), "impossible unsolvable softlock unmet none");
}

const CellMap& Answer::map() const {
  static const CellMap none;
  if (const auto* reach = std::get_if<Reach>(&result)) return reach->rounds;
  const auto* distances = std::get_if<Distances>(&result);
  return distances != nullptr ? distances->steps : none;
}

std::span<const double> Answer::costs() const {
  const auto* distances = std::get_if<Distances>(&result);
  return distances != nullptr ? distances->costs : std::span<const double>();
}

std::optional<std::int64_t> Answer::judge_count() const {
  const std::optional<render::JudgeCase>& test = asked.level->judge;
  if (!test || is_move || asked.is_changed) return std::nullopt;
  const judge::Problem& problem = judge::problem_named(test->problem);
  if (const auto* reach = std::get_if<Reach>(&result)) return judge::judge_count(problem, *reach);
  const auto* route = std::get_if<Route>(&result);
  return route != nullptr ? judge::judge_count(problem, *route) : std::nullopt;
}

std::optional<std::string> Answer::lurd(bool always) const {
  const Level& level = loaded().level;
  const auto* route = std::get_if<Route>(&result);
  if (route == nullptr || is_move || route->path.empty() || !route->walkers.empty() ||
      (!always && level.cells_with(Role::target).empty()))
    return std::nullopt;
  std::optional<State> state = begin_play(level, asked.query);
  if (!state) return std::nullopt;
  state->at = route->path.front();  // From outside, a play begins anywhere on the ring.
  std::string letters;
  for (const Move& move : verify(level, asked.query, route->path).moves) {
    const int dx = move.to.x - state->at.x;
    const int dy = move.to.y - state->at.y;
    if (move.how != Move::How::step || std::abs(dx) + std::abs(dy) != 1) return std::nullopt;
    const bool pushes =
        std::ranges::count(apply(level, *state, move).events, Event::What::push, &Event::what) > 0;
    letters += (pushes ? "LURD" : "lurd")[dx != 0 ? 1 + dx : 2 + dy];
  }
  return letters;
}

Check Answer::obstacles() const {
  if (asked.question != Question::route || !is_proved_no(true) || is_move) return {};
  Check check = Solver().check(loaded().level, side_query(asked));
  std::erase_if(check.findings,
                [](const Finding& each) { return each.type != Finding::Type::unsolvable; });
  return check;
}

std::string Answer::needs_text(bool for_one_level) const {
  const auto* check = std::get_if<Check>(&result);
  if (check == nullptr || !check->needs) return {};
  const Needs& needs = *check->needs;
  const auto list = [&](const std::vector<Kind>& kinds) {
    return detail::joined(kinds, ", ", [&](Kind kind) {
      return formats::toml_string(loaded().level.kinds()[kind].name);
    });
  };
  const std::string name = loaded().name.empty()
                               ? formats::display_name(path_from_utf8(loaded().file).filename())
                               : loaded().name;
  std::string text = concat("[expect", for_one_level ? ".levels." + formats::toml_key(name) : "",
                            "]\nrequired = [", list(needs.required), "]\n");
  if (!needs.order.empty()) text += concat("order = [", list(needs.order), "]\n");
  if (!needs.optional.empty())
    text += concat("# It can be won without any one of ", list(needs.optional), ".\n");
  for (const Door& door : needs.optional_doors)
    text += concat("# The door at ", formats::printable(place_name(loaded(), door.at)),
                   " can be walked round.\n");
  return text;
}

render::Subject Answer::subject() const {
  render::Subject subject = *asked.level;
  subject.loaded.query = asked.query;
  if (const std::optional<std::int64_t> count = judge_count())
    subject.judge->answer =
        judge::describe_count(judge::problem_named(subject.judge->problem), *count);
  return subject;
}

render::Report Answer::report(std::size_t most_notes) const {
  const render::Subject whole = subject();
  render::Report report = render::make_report(whole, result, most_notes);
  if (const std::optional<std::string> letters = lurd())
    report.remarks.push_back("LURD: " + *letters);
  if (Check why = obstacles(); !why.findings.empty())
    add_notes(report, whole, std::move(why.findings), why.limit, most_notes);
  if (asked.layers && asked.question <= Question::reach) add_layers(report, whole);
  return report;
}

void Answer::shade(render::Report& report) const {
  if (asked.question == Question::reach || report.layers) return;
  Reach reach = Solver().reach(loaded().level, side_query(asked));
  if (reach.assumed.value_or(reach.status) == Reach::Status::complete)
    report.rounds = std::move(reach.rounds);
}

std::string Answer::picture(std::string_view format) const {
  render::Report shown = report();
  shade(shown);
  return draw_as(subject(), shown, format);
}

std::string picture_of(const render::Subject& level, std::string_view format) {
  if (format != "text") return draw_as(level, {}, format);
  return render::text_map(level, {}, {.columns = INT_MAX / 2, .rows = INT_MAX / 2}, false);
}

void run_in_parallel(std::size_t count, std::size_t threads,
                     const std::function<void(std::size_t, Solver&)>& job,
                     const std::function<void()>& wait) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      Solver solver;
      for (std::size_t index = next++; index < count; index = next++) job(index, solver);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> helpers;
  // If no thread can be had, a helper is left with nothing to do by the time it is asked.
  while (helpers.size() + 1 < std::min(threads, count))
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, work));
  work();
  for (std::future<void>& helper : helpers) {
    while (helper.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) wait();
    helper.get();
  }
}

void parallel_invoke(const std::function<void()>& first, const std::function<void()>& second) {
  std::future<void> helper = std::async(std::launch::async | std::launch::deferred, second);
  first();
  helper.get();
}

namespace {

using CaseAnswers = std::vector<std::pair<int, std::string>>;

/// Answers each case whose number it can take, and skips the rest. False if a limit came first.
bool answer_cases(const judge::Problem& problem, std::optional<judge::CaseReader>& reader,
                  const JudgeOptions& options, std::atomic<int>& taken, CaseAnswers& answers) {
  Solver solver;
  for (int number = 1, next = 0; reader && !reader->done(); ++number) {
    if (next < number) next = ++taken;
    if (number < next) {
      reader->skip();
      continue;
    }
    judge::Case test = reader->next(false);
    test.query.limits = options.limits;
    // The text and the last search need not be in memory at once.
    if (reader->done()) reader.reset();
    options.on_read(reader ? reader->unread() : std::string_view());
    auto answer = judge::judge_output(problem, solver, std::move(test), number);
    if (!answer) return false;
    answers.emplace_back(number, std::move(*answer));
  }
  return true;
}

/// Each thread reads the input for itself. False after any fault or limit.
bool share_cases(const judge::Problem& problem, std::string_view input, const JudgeOptions& options,
                 CaseAnswers& answers) {
  constexpr int failed = INT_MAX / 2;
  std::atomic<int> taken = 0;
  const auto work = [&](bool is_caller, CaseAnswers& share) {
    try {
      JudgeOptions own = options;
      own.limits.memory_bytes /= 2;
      own.limits.parallel_invoke = nullptr;
      own.on_read = [&](std::string_view rest) {
        if (is_caller && !rest.empty()) options.on_read(rest);
      };
      std::optional<judge::CaseReader> reader(std::in_place, problem, input, own.file,
                                              own.validate);
      if (!answer_cases(problem, reader, own, taken, share)) taken = failed;
    } catch (const std::exception&) {
      taken = failed;
    }
  };
  CaseAnswers ours;
  CaseAnswers others;
  options.limits.parallel_invoke([&] { work(true, ours); }, [&] { work(false, others); });
  if (taken < failed) std::ranges::merge(ours, others, std::back_inserter(answers));
  return taken < failed;
}

}  // namespace

std::optional<std::string> judge_output(std::string_view problem, std::string_view input,
                                        const JudgeOptions& options) {
  const judge::Problem& row = judge::problem_named(problem);
  std::optional<judge::CaseReader> reader(std::in_place, row, input, options.file,
                                          options.validate);
  CaseAnswers answers;  // Held back, so that a fault in a later case leaves none.
  const bool shares =
      options.limits.parallel_invoke && input.size() > 100'000 && reader->case_count() != 1;
  // If two threads fail, one tries again alone, and so reports the first fault.
  if (!shares || !share_cases(row, input, options, answers)) {
    if (std::atomic<int> taken = 0; !answer_cases(row, reader, options, taken, answers))
      return std::nullopt;
  }
  std::string output;
  for (const auto& [number, answer] : answers) output += answer;
  return output;
}

}  // namespace keyway::app
