#include "solver/expectations.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/answers.hpp"
#include "analysis/simplify.hpp"
#include "analysis/skippable_doors.hpp"
#include "base/concat.hpp"
#include "keyway/level_builder.hpp"
#include "rules/replay.hpp"
#include "solver/explain/side_search.hpp"
#include "solver/recorded_play.hpp"

namespace keyway::detail {
namespace {

using Cells = std::set<Point>;
using Key = Unmet::Key;

/// Where a walker picks up a kind.
Cells sources_of(const Task& task, Kind kind) {
  Cells cells;
  for (const Item& item : task.data().items) {
    if (item.kind != kind) continue;
    cells.insert(item.at);
    for (const Direction direction : directions) {
      if (item.pickup == Pickup::touch) cells.insert(neighbour(item.at, direction));
    }
  }
  std::erase_if(cells, [&](Point cell) { return task.level.terrain(cell) == Terrain::rock; });
  return cells;
}

/// Gives cells one more rule, after their own.
void add_on_entering(const Cells& cells, const char* effect, CustomRules& rules,
                     LevelBuilder& builder) {
  for (const Point cell : cells) builder.add_rule(cell, static_cast<int>(rules.cells.size()));
  rules.cells.push_back({.enter = {{.effect = effect}}});
}

/// Keeps the starts from which no walker begins on one of `cells`. Returns whether any is left.
bool drop_starts(const Cells& cells, Task& task) {
  const auto is_among = [&](Point cell) { return cells.contains(cell); };
  std::erase_if(task.starts, is_among);
  return !task.starts.empty() && std::ranges::none_of(task.rest.others, is_among);
}

/// The task with only the plays that keep off some cells; nothing if there are none.
std::optional<Task> avoiding(Task task, const Cells& cells) {
  if (!drop_starts(cells, task)) return std::nullopt;
  LevelBuilder builder(task.level);
  // A hazard keeps the faster engines, but it stops blocks and diagonal steps too.
  if (task.uses(feature::diagonals | feature_of(Role::block))) {
    CustomRules rules = task.level.rules();
    add_on_entering(cells, "state() = -1", rules, builder);
    builder.set_rules(std::move(rules));
  } else {
    for (const Point cell : cells) {
      task.uses_only(feature::basic) ? builder.set_terrain(cell, Terrain::rock)
                                     : builder.add_fixture(cell, {.role = Role::hazard});
    }
  }
  task.move_to(builder.build());
  return task;
}

/// The same task with `edit` made to its level, and no goal left.
Task without_goal(Task task, const std::function<void(LevelData&)>& edit, const Expression& win) {
  LevelData level = task.data();
  edit(level);
  filter_fixtures(level,
                  [](Point, const Fixture& fixture) { return fixture.role != Role::target; });
  CustomRules rules = task.level.rules();
  rules.win = win;
  level.program = compile(level, rules);
  put_in_order(level);
  task.move_to(LevelAccess::adopt(std::move(level)));
  task.goals.clear();
  task.collect_keys = task.collect_loot = false;
  return task;
}

/// The task of coming to where `sought` holds, without meeting the goal on the way.
Task seeking(Task task, const Level& level, const Expression& sought, bool in_endless_moves) {
  LevelData data = LevelAccess::data(level);
  data.program = compile(data, level.rules(), sought);
  put_in_order(data);
  task.move_to(LevelAccess::adopt(std::move(data)));
  task.features |= feature::sought;
  task.seeks_in_endless_moves = in_endless_moves;
  return task;
}

class Tester {
 public:
  Tester(const Inquiry& inquiry, const Task& task) : inquiry_(inquiry), task_(task) {}

  [[nodiscard]] bool can_win(std::optional<Task> task) const {
    Winnable winnable;
    if (task) inquiry_.ask(&Engine::can_win, *task, winnable);
    return winnable.status == Status::found;
  }

  [[nodiscard]] std::optional<Finding> required(
      const std::variant<std::string, Point>& thing) const {
    const auto* cell = std::get_if<Point>(&thing);
    const auto kind =
        cell != nullptr ? std::nullopt : task_.level.find_kind(std::get<std::string>(thing));
    std::optional<Finding> finding = short_play(
        avoiding(task_, kind ? sources_of(task_, *kind) : Cells{*cell}), {Key::required, kind});
    if (finding)
      finding->at = kind ? std::ranges::find(task_.data().items, *kind, &Item::kind)->at : *cell;
    return finding;
  }

  /// A play that picks up `later` before `earlier`.
  [[nodiscard]] std::optional<Finding> order(Kind earlier, Kind later) const {
    const Unmet unmet{Key::order, later, earlier};
    const Cells first = sources_of(task_, earlier);
    Cells second = sources_of(task_, later);
    std::erase_if(second, [&](Point cell) { return first.contains(cell); });
    Task task = task_;
    if (second.empty() || !drop_starts(first, task)) return std::nullopt;
    for (const Point start : task.starts) {
      const auto is_second = [&](Point cell) { return second.contains(cell); };
      if (is_second(start) || std::ranges::any_of(task.rest.others, is_second)) {
        Route none;
        none.path = {start};
        return replayed(none, unmet);
      }
    }
    if (task.rest.others.empty() && !(task.uses(feature::custom) && has_forced_steps())) {
      std::optional<Finding> finding = short_play(errand_to(second, first), unmet);
      if (!finding || is_play(*finding)) return finding;
    }
    LevelBuilder builder(task.level);
    CustomRules rules = task.level.rules();
    for (const char* name : {"keyway_in_order", "keyway_too_soon"})
      static_cast<void>(builder.flag(name));
    add_on_entering(first, "keyway_in_order = 1", rules, builder);
    add_on_entering(second, "keyway_too_soon = keyway_too_soon or not keyway_in_order", rules,
                    builder);
    return shortest_play(
        seeking(task, builder.set_rules(std::move(rules)).build(), "keyway_too_soon", true), unmet);
  }

  [[nodiscard]] std::optional<Finding> never(const Expression& condition) const {
    const Unmet unmet{.key = Key::never, .text = condition.text};
    std::optional<Finding> finding = short_play(without_goal(
                                                    task_, [](LevelData&) {}, condition),
                                                unmet);
    if (!finding || is_play(*finding)) return finding;
    return shortest_play(seeking(task_, task_.level, condition, false), unmet);
  }

  [[nodiscard]] std::optional<Finding> steps(std::pair<std::int64_t, std::int64_t> range) const {
    Route route;
    const auto is_too_short = [&] { return route.steps >= 0 && route.steps < range.first; };
    const auto fits = [&] {
      return route.lower_bound >= range.first && route.steps >= 0 && route.steps <= range.second;
    };
    // A bound and a play often settle it long before the best play is known.
    for (std::uint64_t effort = effort_for_wording(task_);
         !is_too_short() && route.lower_bound <= range.second; effort *= 8) {
      if (fits() || route.status == Status::impossible) return std::nullopt;
      search(task_, effort, route);
    }
    return replayed(route, {.key = Key::steps, .steps = range});
  }

 private:
  [[nodiscard]] bool has_forced_steps() const {
    const auto forces = [](const CellRule& rule) {
      return std::ranges::any_of(rule.enter,
                                 [](const RuleCase& one) { return one.then.has_value(); });
    };
    return task_.uses(features_that_force & ~feature::cell_rules) ||
           std::ranges::any_of(task_.level.rules().cells, forces);
  }

  /// Each play that enters one of `cells` before any of `avoided` is one of this task, which may
  /// have others: a slide stops there, and a play may go on past a goal that is more than a place.
  [[nodiscard]] std::optional<Task> errand_to(const Cells& cells, Cells avoided) const {
    const bool is_place = !task_.collect_keys && !task_.collect_loot &&
                          task_.data().targets.empty() && !task_.data().has_win();
    for (const Point goal : task_.goals) {
      if (is_place && !has_forced_steps() && !cells.contains(goal)) avoided.insert(goal);
    }
    const auto stop_slides = [&](LevelData& level) {
      for (Link& link : level.links) link.forced = link.forced && !cells.contains(link.from);
      filter_fixtures(level, [&](Point cell, const Fixture& one) {
        return !cells.contains(cell) || (feature_of(one.role) & features_that_force) == 0;
      });
    };
    Task errand = without_goal(task_, stop_slides, {});
    errand.goals.assign(cells.begin(), cells.end());
    return avoiding(std::move(errand), avoided);
  }

  /// Whether it is legal, and goes on past no goal.
  [[nodiscard]] bool is_play(const Finding& finding) const {
    return !finding.path.empty() &&
           (finding.choices.empty() ||
            !passes_goal(task_, finding.path[0],
                         std::span(finding.choices).first(finding.choices.size() - 1)));
  }

  /// Leaves in `route` what `effort` finds of the fewest steps.
  void search(Task task, std::uint64_t effort, Route& route) const {
    task.minimize = Minimize::steps;
    task.features |= task.data().features() & feature::costs;
    task.details = true;
    route = {};
    inquiry_.budget().within(effort, [&] { inquiry_.ask(&Engine::route, task, route); });
    if (route.status == Status::found) route.lower_bound = route.steps;
    if (route.steps >= 0 && route.choices.empty()) {
      route.choices = play_path({task.data()}, task.state_at(route.path[0]), route.path,
                                route.walkers, goal_of(task))
                          .moves;
    }
  }

  [[nodiscard]] std::optional<Finding> shortest_play(const Task& task, const Unmet& unmet) const {
    Route route;
    search(task, any_effort, route);
    return route.status == Status::found ? std::optional(replayed(route, unmet)) : std::nullopt;
  }

  /// Settles for any play of a changed task, if the shortest is slow to find.
  [[nodiscard]] std::optional<Finding> short_play(std::optional<Task> task,
                                                  const Unmet& unmet) const {
    if (!can_win(task)) return std::nullopt;
    Route route;
    search(*task, effort_for_wording(*task), route);
    task->details = true;
    if (route.steps < 0) inquiry_.ask(&Engine::any_route, *task, route);
    return replayed(route, unmet);
  }

  /// The play as the real rules tell it. It has no path if they refuse it.
  [[nodiscard]] Finding replayed(const Route& route, const Unmet& unmet) const {
    Finding finding{.type = Finding::Type::expectation, .at = task_.starts[0], .unmet = unmet};
    if (!route.path.empty()) write_play(task_, route.path[0], route.choices, finding);
    return finding;
  }

  const Inquiry& inquiry_;
  const Task& task_;
};

}  // namespace

std::optional<std::string> expectations_fault(const Task& task, const Expectations& expected) {
  std::vector<std::string> kinds = expected.order;
  for (const auto& thing : expected.required) {
    const auto* cell = std::get_if<Point>(&thing);
    if (cell == nullptr) kinds.push_back(std::get<std::string>(thing));
    if (cell != nullptr && !task.grid.contains(*cell))
      return concat("the required cell ", off_grid(*cell, task.grid));
  }
  for (const std::string& name : kinds) {
    if (std::ranges::count(task.data().items, task.level.find_kind(name), &Item::kind) == 0) {
      return concat("an expectation names `", name, "`, but no item gives that kind");
    }
  }
  try {
    if (!expected.never.text.empty()) compile(task.data(), task.level.rules(), expected.never);
  } catch (const InputError& error) {
    return error.what();
  }
  return std::nullopt;
}

std::vector<std::function<std::optional<Finding>()>> list_tests(const Inquiry& inquiry,
                                                                const Task& task,
                                                                const Expectations& expected) {
  const Tester tester(inquiry, task);
  const auto kind = [&](std::size_t index) {
    return task.level.find_kind(expected.order[index]).value();
  };
  std::vector<std::function<std::optional<Finding>()>> tests;
  if (expected.play)
    tests.emplace_back([&] { return test_recorded_play(task, *expected.play, inquiry.budget()); });
  for (const auto& thing : expected.required)
    tests.emplace_back([tester, &thing] { return tester.required(thing); });
  // Whoever breaks the order breaks it for two kinds that are next to each other.
  for (std::size_t index = 1; index < expected.order.size(); ++index) {
    tests.emplace_back(
        [tester, a = kind(index - 1), b = kind(index)] { return tester.order(a, b); });
  }
  if (!expected.never.text.empty())
    tests.emplace_back([tester, &expected] { return tester.never(expected.never); });
  if (expected.steps)
    tests.emplace_back([tester, &expected] { return tester.steps(*expected.steps); });
  return tests;
}

Needs find_needs(const Inquiry& inquiry, const Task& task) {
  const Tester tester(inquiry, task);
  const LevelData& level = task.data();
  Needs needs;
  for (Kind kind = 0; kind < std::ssize(level.kinds); ++kind) {
    if (std::ranges::count(level.items, kind, &Item::kind) == 0) continue;
    (tester.can_win(avoiding(task, sources_of(task, kind))) ? needs.optional : needs.required)
        .push_back(kind);
  }
  for (const Door& door : list_doors(level, inquiry.budget())) {
    Cells cells;
    for (const Door& part : level.doors) {
      if (part.id == door.id) cells.insert(part.at);
    }
    if (tester.can_win(avoiding(task, cells))) needs.optional_doors.push_back(door);
  }

  // A kind has more before it than any of those has, so that count sorts them for a longest chain.
  std::vector<std::pair<std::set<Kind>, Kind>> ranked;
  for (const Kind later : needs.required) {
    ranked.emplace_back(std::set<Kind>(), later);
    for (const Kind earlier : needs.required) {
      if (!tester.order(earlier, later)) ranked.back().first.insert(earlier);
    }
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& one) { return one.first.size(); });
  std::vector<std::vector<Kind>> chains;
  for (const auto& [before, kind] : ranked) {
    std::vector<Kind> chain;
    for (const std::vector<Kind>& other : chains) {
      if (before.contains(other.back()) && other.size() > chain.size()) chain = other;
    }
    chain.push_back(kind);
    if (chain.size() > std::max<std::size_t>(needs.order.size(), 1)) needs.order = chain;
    chains.push_back(std::move(chain));
  }
  return needs;
}

}  // namespace keyway::detail
