#include "analysis/moves/inventory.hpp"

#include <algorithm>

#include "model/roles.hpp"
#include "rules/payment.hpp"

namespace keyway::detail {

Listed Inventory::nothing(const Task& task) {
  return {std::vector<bool>(task.held.size()), std::vector<bool>(task.data().flags.size())};
}

Inventory::Inventory(const Task& task, Listed promoted, Budget& budget)
    : CellIndex(task.level.bounds()),
      listed(std::move(promoted)),
      kinds(budget),
      locks(budget),
      prizes(budget),
      labelled(budget),
      task_(task),
      budget_(budget),
      first_flag_kind_(static_cast<Kind>(task.held.size())) {
  const LevelData& level = task.data();
  budget.spend(level.doors.size() + level.items.size() + level.kinds.size());
  for (Kind kind = 0; kind < first_flag_kind_; ++kind) {
    kinds.push_back({.held = task.held[kind], .spent = level.kinds[kind].spent});
  }
  kinds.resize(kinds.size() + level.flags.size());
  list_what_is_not_inventory();
  add_locks();
  add_prizes();
  index_prizes();
}

/// A lock of the graph has one price and is paid once, and a kind is only gained by prizes.
void Inventory::list_what_is_not_inventory() {
  const LevelData& level = task_.data();
  const auto list_spent = [&](const Lock& lock) {
    for (const Price price : lock) {
      for (const Amount amount : price) {
        if (kinds[amount.kind].spent) listed.kinds[amount.kind] = true;
      }
    }
  };
  for (const auto& [at, lock] : level.locks) list_spent(lock);
  for (const Jump& jump : level.jumps) {
    if (jump.item) list_spent({{{*jump.item}}});
  }
  for (Flag flag = 0; flag < std::ssize(level.flags); ++flag) {
    if (!level.flags[flag].cycle.empty() ||
        (level.program && level.program->flags[flag].is_assigned))
      listed.flags[flag] = true;
  }
  for (Kind kind = 0; level.program && kind < first_flag_kind_; ++kind) {
    const std::int64_t tested = level.program->kinds[kind].most_tested;
    if (level.kinds[kind].max || tested >= max_value || (tested > 0 && kinds[kind].spent))
      listed.kinds[kind] = true;
  }
  for_each_fixture_in_use(level, [&](const Fixture& fixture, auto) {
    list_spent(fixture.lock);
    const FlagUse use = info_of(fixture.role).flag;
    if (use == FlagUse::none) return;
    const bool first = task_.first_value(fixture.flag);
    const bool may_go_back = use == FlagUse::follows
                                 ? fixture.open == first
                                 : can_open(fixture, {.flag = fixture.flag, .open = first});
    if (may_go_back) listed.flags[fixture.flag] = true;
  });
  // A play gets the prizes of its first vertex, but does not press a switch that it begins on.
  for (const auto& starts : {task_.starts, task_.rest.others}) {
    for (const Point start : starts) {
      for (const Fixture& fixture : level.fixtures_at(start)) {
        if (fixture.role == Role::floor_switch) listed.flags[fixture.flag] = true;
      }
    }
  }
}

void Inventory::add_locks() {
  const LevelData& level = task_.data();
  AdjacencyLists<Id>::Pairs cells(budget_);
  locks.resize(level.door_count, {.count = 0, .spent = false});
  for (const Door& door : level.doors) {
    if (listed.kinds[door.kind] || level.locks.contains(door.at) ||
        task_.rest.opened.contains(door.at)) {
      continue;
    }
    locks[door.id] = {door.count, door.kind, kinds[door.kind].spent};
    cells.emplace_back(cell(door.at), door.id);
  }
  for_each_fixture(level, [&](Point at, const Fixture& gate) {
    // A vertex has one lock, and a play may begin on a gate that is shut.
    if (gate.role != Role::gate || listed.flags[gate.flag] || level.fixtures_at(at).size() > 1 ||
        !level.planes.is_floor(at) || !things_at(level.doors, at).empty() ||
        std::ranges::count(task_.starts, at) + std::ranges::count(task_.rest.others, at) > 0) {
      return;
    }
    cells.emplace_back(cell(at), kept_lock({kind_of(gate.flag)}));
  });
  lock_at_.fill(this->cells(), [&](const auto& add) {
    for (const auto& [at, lock] : cells) add(at, lock);
  });
  for (const auto& [at, lock] : cells) labelled.push_back(at);
}

void Inventory::add_prizes() {
  const LevelData& level = task_.data();
  for (const Item& item : level.items) {
    add_prize(
        {listed.kinds[item.kind] ? no_kind : item.kind, item.count, task_.requires_item(item)});
    for_each_source(item.at, item.pickup, [&](Cell source) { give_at(source); });
  }
  for (const Point loot : level.loot) {
    if (!task_.collect_loot) break;
    add_prize({no_kind, 1, true});
    give_at(cell(loot));
  }
  for_each_fixture(level, [&](Point at, const Fixture& control) {
    if (!drives_flag(control.role) || listed.flags[control.flag]) return;
    add_prize({kind_of(control.flag), 1, false});
    give_at(control.role == Role::lever ? lever(cell(at)) : cell(at));
  });
}

void Inventory::add_prize(Prize prize) {
  budget_.spend();
  prizes.push_back(prize);
  if (prize.kind != no_kind) kinds[prize.kind].supply += prize.count;
}

void Inventory::give_at(Id source) {
  sources_.emplace_back(source, count_of(prizes) - 1);
  if (source < cells()) labelled.push_back(source);
}

void Inventory::index_prizes() {
  prizes_from_.fill(std::size_t{2} * cells(), [&](const auto& add) {
    for (const auto& [source, prize] : sources_) add(source, prize);
  });
}

Id Inventory::kept_lock(Amount amount) {
  const auto [entry, is_new] = kept_locks_.try_emplace(amount, count_of(locks));
  if (is_new) locks.push_back({amount.count, amount.kind, false});
  return entry->second;
}

Id Inventory::opened_lock(Point at) {
  const auto [entry, is_new] = opened_locks_.try_emplace(at);
  if (!is_new) return entry->second;
  const auto kind = static_cast<Kind>(kinds.size());
  kinds.emplace_back();
  add_prize({kind, 1, false});
  const auto door = things_at(task_.data().doors, at);
  if (door.empty()) give_at(cell(at));
  tests_a_wall = tests_a_wall || door.empty();
  for (const Door& part : task_.data().doors) {
    if (!door.empty() && part.id == door[0].id) give_at(cell(part.at));
  }
  return entry->second = kept_lock({kind});
}

}  // namespace keyway::detail
