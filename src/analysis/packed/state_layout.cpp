#include "analysis/packed/state_layout.hpp"

#include <algorithm>
#include <numeric>

#include "model/roles.hpp"
#include "rules/mechanics/inventory.hpp"

namespace keyway::detail {
namespace {

constexpr std::int64_t plenty = std::int64_t{1} << 61;

bool can_be_used_up(const Fixture& fixture) {
  const AfterUse after = after_use(fixture.role);
  return after != AfterUse::never_used && (after != AfterUse::free || !fixture.lock.empty());
}

Vec<Cell> cells_where(const SiteTable& sites, Budget& budget, const auto& test) {
  Vec<Cell> cells(budget);
  for (Cell cell = 0; cell < sites.cells(); ++cell) {
    if (cell % 8 == 0) budget.spend();
    if (test(sites.site(cell))) cells.push_back(cell);
  }
  return cells;
}

}  // namespace

StateLayout::StateLayout(const Task& task, const SiteTable& sites, const Listed* parts,
                         Budget& budget)
    : listed(parts),
      held(task.held.size(), Count{}, budget),
      flags(task.data().flags.size(), Field{}, budget),
      marks{PackedSet(budget), PackedSet(budget), PackedSet(budget), PackedSet(budget),
            PackedSet(budget)},
      blocks(budget),
      states(budget),
      positions(budget) {
  BitAllocator bits;
  count_kinds(task, sites, bits);
  lay_out_flags(task.data(), bits);

  const auto lay_out = [&](Mark mark, const Vec<Cell>& cells, std::size_t most = SIZE_MAX) {
    marks[static_cast<std::size_t>(mark)].lay_out(cells, most, sites.cells(), bits);
  };
  lay_out(Mark::taken, pickups(task, sites, Pickup::enter));
  lay_out(Mark::touched, pickups(task, sites, Pickup::touch));
  lay_out(Mark::opened, doors(task, sites));
  if (const std::int64_t breaks = task.supply(break_kind); breaks > 0) {
    Vec<Cell> walls =
        cells_where(sites, budget, [](const Site& site) { return site.has(feature::walls); });
    const bool is_listed = lists_kind(break_kind);
    std::erase_if(walls, [&](Cell wall) { return !is_listed && !lists_cell(sites.point(wall)); });
    lay_out(Mark::broken, walls, is_listed ? static_cast<std::size_t>(breaks) : SIZE_MAX);
  }
  bool any_used = false;
  for_each_fixture_in_use(task.data(),
                          [&](const Fixture& one, auto) { any_used |= can_be_used_up(one); });
  if (any_used) {
    lay_out(Mark::used, cells_where(sites, budget, [](const Site& site) {
              return std::ranges::any_of(site.fixtures, can_be_used_up);
            }));
  }
  task.data().sets_blocks()
      ? blocks.lay_out_sparse(sites.block_range(), sites.cells(), bits)
      : blocks.lay_out(sites.block_range(), task.blocks().size(), sites.cells(), bits);
  if (task.data().program) lay_out_states(task, sites, bits);

  if (const std::size_t others = task.rest.others.size(); others > 0) {
    while (positions.size() <= others) positions.push_back(bits.field(sites.cells()));
    mover = bits.field(others);
  }
  words = bits.words();
}

/// A kept kind is counted up to its largest price, and a spent one up to the sum of its prices.
void StateLayout::count_kinds(const Task& task, const SiteTable& sites, BitAllocator& bits) {
  const LevelData& level = task.data();
  const auto want = [&](Amount amount, std::int64_t times) {
    if (!lists_kind(amount.kind)) return;
    std::int64_t& most = held[amount.kind].most;
    most = level.kinds[amount.kind].spent ? std::min(most + times * amount.count, plenty)
                                          : std::max<std::int64_t>(most, amount.count);
  };
  const auto want_lock = [&](const Lock& lock, std::int64_t times) {
    for (const std::vector<Amount>& price : lock) {
      for (const Amount amount : price) want(amount, times);
    }
  };
  for (const Door& door : level.doors) {
    const Lock* lock = sites.site(door.at).lock;
    lock != nullptr ? want_lock(*lock, 1) : want({door.kind, door.count}, 1);
  }
  for_each_fixture_in_use(
      level, [&](const Fixture& one, std::int64_t uses) { want_lock(one.lock, uses); });
  for (const Jump& jump : level.jumps) {
    if (jump.item) want({*jump.item, 1}, plenty);
  }
  if (task.supply(break_kind) > 0) want({break_kind, 1}, level.planes.count_walls());

  Vec<std::int64_t> supply(task.held.begin(), task.held.end(), held.get_allocator());
  for (const Item& item : level.items) supply[item.kind] += item.count;
  for (Kind kind = 0; kind < std::ssize(held); ++kind) {
    if (const std::int64_t tested = level.program ? level.program->kinds[kind].most_tested : 0;
        tested > 0 && lists_kind(kind)) {
      held[kind].most = level.kinds[kind].spent ? plenty : std::max(held[kind].most, tested);
    }
    if (const std::optional<int> max = level.kinds[kind].max) held[kind].most = supply[kind] = *max;
    held[kind].field = bits.field(static_cast<Word>(std::min(held[kind].most, supply[kind])));
  }
}

void StateLayout::lay_out_flags(const LevelData& level, BitAllocator& bits) {
  for_each_fixture_in_use(level, [&](const Fixture& fixture, auto) {
    if (info_of(fixture.role).flag == FlagUse::follows && lists_flag(fixture.flag) &&
        flags[fixture.flag].mask == 0) {
      flags[fixture.flag] = bits.field(1);
    }
  });
  for (Flag flag = 0; level.program && flag < std::ssize(flags); ++flag) {
    if (level.program->flags[flag].most_tested > 0 && lists_flag(flag) && flags[flag].mask == 0)
      flags[flag] = bits.field(1);
  }
  for (const FlagInfo& flag : level.flags) {
    if (flag.cycle.empty()) continue;
    if (period > (Word{1} << 56)) throw LimitReached{Limit::memory};
    period = std::lcm(period, flag.cycle.size());
  }
  ticks = bits.field(period - 1);
}

void StateLayout::lay_out_states(const Task& task, const SiteTable& sites, BitAllocator& bits) {
  const Program& program = *task.data().program;
  Budget& budget = held.get_allocator().budget();
  Vec<Cell> cells = cells_where(sites, budget, [&](const Site& site) {
    return program.sets_any_state || std::ranges::any_of(site.rules, [&](int rule) {
             return program.cells[rule].sets_own_state;
           });
  });
  int most = program.most_state;
  for (const auto& [cell, value] : task.rest.states) {
    if (task.level.bounds().contains(cell)) cells.push_back(sites.cell(cell));
    most = std::max(most, value);
  }
  for (; most > 0 && !cells.empty(); most /= 2)
    states.emplace_back(budget).lay_out_sparse(cells, sites.cells(), bits);
}

/// The door cells of which a state must know whether they are open.
Vec<Cell> StateLayout::doors(const Task& task, const SiteTable& sites) const {
  Vec<Cell> cells(held.get_allocator());
  for (const Door& door : task.data().doors) {
    const Site& site = sites.site(door.at);
    if ((mechanics::Doors::is_opening_felt(task.data(), site) &&
         (site.lock != nullptr || lists_kind(door.kind))) ||
        lists_cell(door.at) || task.rest.opened.contains(door.at)) {
      cells.push_back(sites.cell(door.at));
    }
  }
  return cells;
}

/// The cells of which a state must know whether they were emptied. Picking up again does no harm
/// where once is all that counts.
Vec<Cell> StateLayout::pickups(const Task& task, const SiteTable& sites, Pickup pickup) const {
  Vec<Cell> cells(held.get_allocator());
  const bool watches_all =
      listed == nullptr && task.data().program && task.data().program->watches_items;
  for (const Item& item : task.data().items) {
    const std::int64_t most = held[item.kind].most;
    const bool adds_up = task.data().kinds[item.kind].spent || task.data().is_assigned(item.kind)
                             ? most > 0
                             : item.count < most;
    if (item.pickup == pickup &&
        (adds_up || watches_all || task.requires_item(item) || lists_cell(item.at))) {
      cells.push_back(sites.cell(item.at));
    }
  }
  for (const Point loot : task.data().loot) {
    if (pickup == Pickup::enter && (task.collect_loot || watches_all || lists_cell(loot)))
      cells.push_back(sites.cell(loot));
  }
  return cells;
}

}  // namespace keyway::detail
