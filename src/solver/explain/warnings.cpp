#include "solver/explain/warnings.hpp"

#include <algorithm>
#include <optional>

#include "model/roles.hpp"

namespace keyway::detail {
namespace {

Finding warning(Finding::Type type, Point at, Kind kind) {
  return {.type = type, .severity = Finding::Severity::warning, .at = at, .kind = kind};
}

}  // namespace

void warn_of_unmatched_keys(const Task& task, Budget& budget, std::vector<Finding>& findings) {
  const LevelData& level = task.data();
  IdSet given(level.kinds.size(), budget);
  IdSet needed(level.kinds.size(), budget);
  const auto add_needs = [&](const Lock& lock) {
    for (const std::vector<Amount>& price : lock) {
      for (const Amount amount : price) needed.insert(amount.kind);
    }
  };
  const auto is_missing = [&](Amount need) {
    return !given.has(need.kind) && task.held[need.kind] == 0;
  };
  needed.insert(break_kind);
  for (Kind kind = 0; level.program && kind < std::ssize(level.kinds); ++kind) {
    if (level.program->kinds[kind].most_tested > 0) needed.insert(kind);
    if (level.is_assigned(kind)) given.insert(kind);
  }
  for (const Item& item : level.items) given.insert(item.kind);
  for (const Jump& jump : level.jumps) needed.insert(jump.item.value_or(break_kind));
  for_each_fixture_in_use(level, [&](const Fixture& fixture, auto) { add_needs(fixture.lock); });
  for (const Door& door : list_doors(level, budget)) {
    if (task.rest.opened.contains(door.at)) continue;
    const Lock lock = task.level.lock(door.at);
    add_needs(lock);
    if (std::ranges::all_of(
            lock, [&](const auto& price) { return std::ranges::any_of(price, is_missing); })) {
      const Kind missing = std::ranges::find_if(lock[0], is_missing)->kind;
      findings.push_back(warning(Finding::Type::door_without_key, door.at, missing));
    }
  }
  for (const Item& item : level.items) {
    budget.spend();
    if (needed.has(item.kind)) continue;
    findings.push_back(warning(Finding::Type::key_without_door, item.at, item.kind));
  }
}

void warn_of_unmatched_flags(const Task& task, Budget& budget, std::vector<Finding>& findings) {
  const LevelData& level = task.data();
  const auto value_of = [](Flag flag, bool on) { return static_cast<Id>(2 * flag + (on ? 1 : 0)); };
  IdSet possible(2 * level.flags.size(), budget);
  IdSet followed(level.flags.size(), budget);
  for (Flag flag = 0; flag < std::ssize(level.flags); ++flag) {
    possible.insert(value_of(flag, task.first_value(flag)));
    for (const bool on : level.flags[flag].cycle) possible.insert(value_of(flag, on));
    if (!level.program) continue;
    if (level.program->flags[flag].is_assigned)
      possible.insert(value_of(flag, !task.first_value(flag)));
    if (level.program->flags[flag].most_tested > 0) followed.insert(flag);
  }
  for_each_fixture_in_use(level, [&](const Fixture& fixture, auto) {
    if (fixture.role == Role::gate) followed.insert(fixture.flag);
    for (const bool on : {false, true}) {
      if (can_open(fixture, {.flag = fixture.flag, .open = on})) {
        possible.insert(value_of(fixture.flag, on));
      }
    }
  });
  for_each_fixture(level, [&](Point at, const Fixture& fixture) {
    const bool never_opens =
        fixture.role == Role::gate && !possible.has(value_of(fixture.flag, fixture.open));
    if (!never_opens && !(drives_flag(fixture.role) && !followed.has(fixture.flag))) return;
    findings.push_back(
        warning(never_opens ? Finding::Type::gate_never_opens : Finding::Type::unused_switch, at,
                break_kind));
    findings.back().flag = fixture.flag;
    findings.back().role = fixture.role;
  });
}

void warn_of_unreached(const Task& task, ReachedThings& reached, Budget& budget,
                       std::vector<Finding>& findings) {
  std::optional<Thing> named;
  if (!findings.empty() && findings[0].type == Finding::Type::unsolvable &&
      !findings[0].whole_goal) {
    named = findings[0].thing;
  }
  for (const Sought& sought : list_sought(task.data(), budget)) {
    budget.spend();
    if (reached.reaches(sought) || sought.thing == named) continue;
    Finding finding = warning(Finding::Type::unreached, sought.thing.at, sought.thing.kind);
    finding.thing = sought.thing;
    finding.cause = reached.explain(sought);
    findings.push_back(std::move(finding));
  }
}

}  // namespace keyway::detail
