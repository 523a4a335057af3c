#include "common/answer.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <utility>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "contest/problems/problem.hpp"
#include "keyway/names.hpp"
#include "keyway/play.hpp"
#include "render/json/result_json.hpp"
#include "render/picture/picture.hpp"
#include "render/report/lurd.hpp"

namespace keyway::bindings {
namespace {

using detail::concat;

bool same_question(const Query& a, const Query& b) {
  const auto same_holding = [](const Holding& first, const Holding& second) {
    return first.kind == second.kind && first.count == second.count;
  };
  const auto* start = std::get_if<Point>(&a.from);
  return a.from.index() == b.from.index() && (!start || *start == std::get<Point>(b.from)) &&
         a.all_starts == b.all_starts && a.to == b.to && a.goals == b.goals &&
         a.collect == b.collect && a.minimize == b.minimize && a.blocked.empty() &&
         a.extra_costs.empty() && a.breaks.value_or(INT_MAX) == b.breaks.value_or(INT_MAX) &&
         std::equal(a.held.begin(), a.held.end(), b.held.begin(), b.held.end(), same_holding);
}

/// An argument that would give another answer, if the question had a use for it, is an error. What
/// the level's rules say is not the caller's argument.
void refuse_unused(Question question, const Query& query, const Query& rules) {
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

/// Lays `values` over `to` in place of `from`, with -1 where they have none.
template <class Value>
void move_window(std::vector<Value>& values, Rect from, Rect to) {
  if (values.empty() || from == to) return;
  std::vector<Value> moved(detail::area(to), -1);
  for (Point cell{0, from.y}; cell.y < from.y + from.height; ++cell.y) {
    for (cell.x = from.x; cell.x < from.x + from.width; ++cell.x) {
      if (to.contains(cell))
        moved[detail::index_in(to, cell)] = values[detail::index_in(from, cell)];
    }
  }
  values = std::move(moved);
}

/// Callers index a map as they index the level, so it is neither cropped nor ringed.
void fit_map(Answer& answer, Rect bounds) {
  auto* distances = std::get_if<Distances>(&answer.result);
  auto* reach = std::get_if<Reach>(&answer.result);
  CellMap* map = distances != nullptr ? &distances->steps
                 : reach != nullptr   ? &reach->rounds
                                      : nullptr;
  if (map == nullptr || map->values.empty()) return;
  if (distances != nullptr) move_window(distances->costs, map->bounds, bounds);
  move_window(map->values, map->bounds, bounds);
  map->bounds = bounds;
}

}  // namespace

Question question_named(std::string_view name) {
  constexpr std::array<std::string_view, 6> names{"route",   "reach",     "check",
                                                  "can_win", "distances", "repair"};
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) throw QueryError(concat("no question is named `", name, '`'));
  return static_cast<Question>(index);
}

const Result& Answer::common() const {
  return std::visit([](const Result& each) -> const Result& { return each; }, result);
}

std::string_view Answer::status() const {
  return std::visit([](const auto& each) { return name_of(each.status); }, result);
}

std::string_view Answer::assumed_status() const {
  return std::visit([](const auto& each) { return name_of(each.assumed.value_or(each.status)); },
                    result);
}

render::Subject Answer::subject() const {
  render::Subject subject = *level;
  subject.loaded.query = query;
  const bool is_the_judges =
      subject.judge && !common().engine.empty() && same_question(query, level->loaded.query);
  if (!is_the_judges) return subject;
  const judge::Problem& problem = judge::problem_named(subject.judge->problem);
  std::optional<std::int64_t>& count = subject.judge->answer;
  if (const auto* route = std::get_if<Route>(&result)) count = judge::judge_count(problem, *route);
  if (const auto* reach = std::get_if<Reach>(&result)) count = judge::judge_count(problem, *reach);
  if (count) subject.judge->answer_text = judge::describe_count(problem, *count);
  return subject;
}

std::string Answer::json() const {
  const Level& grid = level->loaded.level;
  const auto* route = std::get_if<Route>(&result);
  if (route != nullptr && !route->engine.empty() && !grid.cells_with(Role::target).empty()) {
    return render::result_json(subject(), *route, render::lurd(grid, query, *route));
  }
  return std::visit([&](const auto& each) { return render::result_json(subject(), each); }, result);
}

render::Report Answer::report(const Limits& limits) const {
  const render::Subject whole = subject();
  render::Report report = std::visit(
      [&](const auto& each) -> render::Report {
        if constexpr (requires { render::make_report(whole, each); }) {
          return render::make_report(whole, each);
        } else {
          return {.headline = std::string(status())};
        }
      },
      result);
  Query side = query;
  side.limits = limits;
  if (!std::holds_alternative<Reach>(result)) render::add_rounds(report, whole.loaded.level, side);
  return report;
}

std::string Answer::svg() const { return render::svg_picture(subject(), report()); }

SharedLevel Answer::repaired(std::size_t index) const {
  const auto* found = std::get_if<Repairs>(&result);
  if (found == nullptr || index >= found->repairs.size()) {
    throw QueryError(concat("this answer has no repair ", index));
  }
  return relabelled(edited(level->loaded.level, found->repairs[index].edits), *level);
}

Answer ask(Solver& solver, Question question, SharedLevel level, Query query,
           const RepairOptions& options) {
  refuse_unused(question, query, level->loaded.query);
  // Only `route` uses `minimize`, so an unlimited budget is spelled out for every question.
  if (!break_budget(query)) query.breaks = INT_MAX;
  if (question != Question::route && query.minimize == Minimize::breaks)
    query.minimize = Minimize::cost;
  if (!level->loaded.water.empty()) level = relabelled(level_for(level->loaded, query), *level);
  const Level& grid = level->loaded.level;
  Answer answer{.level = std::move(level)};
  if (question == Question::route) answer.result = solver.route(grid, query);
  if (question == Question::reach) answer.result = solver.reach(grid, query);
  if (question == Question::check) answer.result = solver.check(grid, query);
  if (question == Question::can_win) answer.result = solver.can_win(grid, query);
  if (question == Question::distances) answer.result = solver.distances(grid, query);
  if (question == Question::repair) answer.result = repair(grid, query, options);
  if (answer.status() == name_of(Status::invalid)) throw QueryError(answer.common().error);
  fit_map(answer, grid.bounds());
  const Query& rules = answer.level->loaded.query;
  if (auto* reach = std::get_if<Reach>(&answer.result);
      reach != nullptr && (query.to != rules.to || query.collect != rules.collect)) {
    reach->notes.emplace_back("`to` and `collect` are not used: reach has no goal");
  }
  answer.query = std::move(query);
  answer.query.limits = {};
  return answer;
}

void set_start(Query& query, decltype(Query::from) from, bool all_starts) {
  if (std::holds_alternative<State>(from)) {  // It brings its own inventory.
    query.breaks.reset();
    query.held.clear();
  }
  query.from = std::move(from);
  query.all_starts = all_starts;
}

void set_goals(Query& query, std::span<const Point> goals) {
  if (goals.empty()) throw QueryError("the list of goals is empty");
  query.to = goals.front();
  query.goals.assign(goals.begin() + 1, goals.end());
}

template <class Enum>
Enum value_named(std::string_view field, std::string_view name) {
  std::string choices;
  for (int number = 0; !name_of(static_cast<Enum>(number)).empty(); ++number) {
    const std::string_view each = name_of(static_cast<Enum>(number));
    if (each == name) return static_cast<Enum>(number);
    choices += concat(number == 0 ? "" : ", ", each);
  }
  throw QueryError(concat(field, ": `", name, "` is not one of ", choices));
}

Edit edit_named(const Level& level, std::string_view what, Point at, std::string_view item,
                std::string_view role) {
  Edit edit{.what = value_named<Edit::What>("what", what), .at = at};
  if (edit.what == Edit::What::add_item) {
    const std::optional<Kind> kind = level.find_kind(item);
    if (!kind) throw QueryError(concat("item: the level has no kind named `", item, '`'));
    edit.kind = *kind;
  }
  if (edit.what == Edit::What::remove && role != "link")
    edit.role = value_named<Role>("role", role);
  return edit;
}

template Collect value_named(std::string_view, std::string_view);
template Minimize value_named(std::string_view, std::string_view);
template Diagonals value_named(std::string_view, std::string_view);
template Edit::What value_named(std::string_view, std::string_view);
template Move::How value_named(std::string_view, std::string_view);

}  // namespace keyway::bindings
