#include "solver/explain/reached_things.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "analysis/relaxed/relaxed_pushes.hpp"

namespace keyway::detail {
namespace {

/// Orders the causes of several exits, the easiest to mend first.
auto distance_from_mended(const Cause& cause) {
  constexpr std::array order{Cause::Why::locked, Cause::Why::blocked, Cause::Why::undecided,
                             Cause::Why::walled};
  return std::tuple(std::ranges::find(order, cause.why) - order.begin(),
                    cause.needed - cause.available);
}

Sought exit_at(Point at) { return {{.at = at, .what = Thing::What::exit}}; }

}  // namespace

Cause ReachedThings::explain(const Sought& sought) {
  if (!explainer_) explainer_.emplace(inquiry_, task_, cells_.rounds, cells_.complete);
  return explainer_->explain(sought);
}

void ReachedThings::explain_loss(Finding& finding) {
  const auto blame = [&](const Sought& sought) {
    if (reaches(sought)) return false;
    finding.cause = explain(sought);
    finding.thing = sought.thing;
    finding.whole_goal = false;
    return true;
  };
  if (blame_target(finding)) return;
  if (!task_.goals.empty() &&
      std::ranges::none_of(task_.goals, [&](Point goal) { return reaches(exit_at(goal)); })) {
    blame(exit_at(std::ranges::min(task_.goals, {}, [&](Point goal) {
      return distance_from_mended(explain(exit_at(goal)));
    })));
    return;
  }
  for (const Sought& sought : list_sought(task_.data(), inquiry_.budget())) {
    inquiry_.budget().spend();
    const Thing& thing = sought.thing;
    const bool required = thing.what == Thing::What::loot
                              ? task_.collect_loot
                              : task_.requires_item({.kind = thing.kind});
    if (required && blame(sought)) return;
  }
  finding.whole_goal = true;
  finding.cause = {.why = Cause::Why::locked};
  explain_whole_goal(finding.cause);
  if (finding.cause.needed > 0 || !Obstacles::are_possible(task_)) return;
  finding.cause.why = Cause::Why::blocked;
  finding.whole_goal = !blame_slippery_goal(finding);
}

/// A target that no block can come to, or one left over once the dead blocks are counted out.
bool ReachedThings::blame_target(Finding& finding) {
  const std::vector<Point>& targets = task_.data().targets;
  if (targets.empty() || task_.data().sets_blocks()) return false;
  const std::vector<Point> blocks = task_.blocks();
  const RelaxedPushes pushes(task_, inquiry_.budget());
  const Vec<Id> distances = pushes.pushes_to(targets);
  const auto is_dead = [&](Point block) { return distances[pushes.cell(block)] == no_id; };
  const bool too_few =
      std::ssize(blocks) - std::ranges::count_if(blocks, is_dead) < std::ssize(targets);
  const IdSet range = pushes.range_of(blocks);
  auto target =
      std::ranges::find_if(targets, [&](Point at) { return !range.has(pushes.cell(at)); });
  if (target == targets.end() && too_few) {
    target = std::ranges::find_if(
        targets, [&](Point at) { return !std::ranges::binary_search(blocks, at); });
  }
  if (target == targets.end()) return false;
  finding.thing = {.at = *target, .what = Thing::What::target};
  finding.cause = {.why = Cause::Why::blocked};
  finding.whole_goal = false;
  if (const auto dead = std::ranges::find_if(blocks, is_dead); dead != blocks.end()) {
    finding.cause.obstacle = {*dead, Role::block};
  }
  return true;
}

/// A goal that plays pass, but cannot come to rest on.
bool ReachedThings::blame_slippery_goal(Finding& finding) const {
  if (task_.goals.size() != 1 || task_.collect_keys || task_.collect_loot) return false;
  const Point goal = task_.goals[0];
  for (const Fixture& fixture : task_.data().fixtures_at(goal)) {
    if (fixture.role != Role::ice && fixture.role != Role::conveyor) continue;
    finding.thing = exit_at(goal).thing;
    finding.cause.obstacle = {goal, fixture.role};
    return true;
  }
  return false;
}

/// Looks for a spent kind of which a few more, held from the start, would win.
void ReachedThings::explain_whole_goal(Cause& cause) const {
  constexpr int most_extra = 16;
  inquiry_.budget().within(effort_for_wording(task_), [&] {
    Task richer = task_;
    for (Kind kind = 0; kind < std::ssize(task_.held); ++kind) {
      // Breaks would help most levels, and are no news where the designer gave none.
      const bool is_beside_the_point =
          kind == break_kind && Obstacles::are_possible(task_) && task_.supply(kind) == 0;
      if (!task_.data().kinds[kind].spent || is_beside_the_point) continue;
      for (int extra = 1; extra <= most_extra; ++extra) {
        richer.held = task_.held;
        richer.held[kind] += extra;
        Winnable winnable;
        inquiry_.ask(&Engine::can_win, richer, winnable);
        if (winnable.status != Status::found) continue;
        cause.kind = kind;
        cause.available = task_.supply(kind);
        cause.needed = cause.available + extra;
        return;
      }
    }
  });
}

}  // namespace keyway::detail
