#include "engines/general/components/relaxed_reach.hpp"

#include <algorithm>

#include "model/roles.hpp"

namespace keyway::detail::general {

bool RelaxedReach::applies_to(const Task& task) {
  constexpr Features useful =
      feature_of(Role::gate) | feature_of(Role::block) | feature_of(Role::pit);
  // Those that it leaves out of account only ever forbid a step, or force one that could be chosen.
  return task.uses(useful) && task.uses_only(RelaxedGraph::understood & ~feature::clock);
}

RelaxedReach::RelaxedReach(StateSpace& space)
    : space_(space),
      sites_(space.sites),
      game_(space.game),
      graph_(space.task.data(), space.task.supply(break_kind) > 0, space.budget),
      pushes_(filled<std::uint8_t>(sites_.cells(), 0, space.budget)),
      plates_act_afar_((space.task.features & (feature::several_walkers | feature_of(Role::ice))) !=
                       0),
      walked_(sites_.cells(), space.budget),
      blocks_(sites_.cells(), space.budget),
      first_blocks_(sites_.cells(), space.budget),
      filled_(sites_.cells(), space.budget),
      moved_(sites_.cells(), space.budget),
      values_(2 * space.task.data().flags.size(), space.budget),
      taken_(space.task.data().items.size(), space.budget),
      held_(space.task.held.size(), 0, space.budget),
      waiting_steps_(space.budget),
      waiting_pushes_(space.budget),
      waiting_levers_(space.budget) {
  const RelaxedPushes pushes(space.task, space.budget);
  for (const Cell cell : sites_.block_range()) {
    space.budget.spend(4);
    const Point from = sites_.point(cell);
    for (const Direction direction : directions) {
      if (pushes.can_push(from, direction) &&
          sites_.site(neighbour(from, direction)).has(feature_of(Role::block))) {
        pushes_[cell] |= 1U << static_cast<unsigned>(direction);
      }
    }
  }
}

void RelaxedReach::begin(std::span<const Point> walkers) {
  for (IdSet* set : {&walked_, &blocks_, &first_blocks_, &filled_, &moved_, &values_, &taken_})
    set->clear();
  waiting_steps_.clear();
  waiting_pushes_.clear();
  waiting_levers_.clear();
  for (const Point walker : walkers) walked_.insert(sites_.cell(walker));
  for (const Cell block : space_.blocks_in(game_.row())) blocks_.insert(block);
  for (Kind kind = 0; kind < std::ssize(held_); ++kind) held_[kind] = game_.held(kind);
  const LevelData& level = space_.task.data();
  for (Flag flag = 0; flag < std::ssize(level.flags); ++flag) {
    values_.insert(value(flag, level.plates[flag].empty() && game_.flag(flag)));
  }
}

void RelaxedReach::find_ranges(Point walker) {
  Task now = space_.task;
  now.starts = {walker};
  for (const Cell cell : sites_.block_range()) {
    if (!sites_.site(cell).has(feature_of(Role::pit))) continue;
    const Point pit = sites_.point(cell);
    if (filled_.has(cell) || game_.is_marked(Mark::used, pit)) now.rest.used.insert(pit);
  }
  Vec<Point> blocks(space_.budget);
  for (const Cell block : blocks_) blocks.push_back(sites_.point(block));
  ranges_ = RelaxedPushes(now, space_.budget).range_of(blocks);
}

void RelaxedReach::run(std::span<const Point> walkers, std::span<const Point> blocks,
                       std::span<const Point> filled_pits, bool narrow_ranges) {
  begin(walkers);
  for (const Point block : blocks) blocks_.insert(sites_.cell(block));
  for (const Cell block : blocks_) first_blocks_.insert(block);
  for (const Point pit : filled_pits) filled_.insert(sites_.cell(pit));
  ranges_.reset();
  if (narrow_ranges && !blocks_.empty() && !blocks_.has(walked_[0])) find_ranges(walkers[0]);
  std::size_t next_walked = 0;
  std::size_t next_block = 0;
  for (std::size_t progress = 1; progress > 0;) {
    for (; next_walked < walked_.size(); ++next_walked) visit_walker(walked_[next_walked]);
    for (; next_block < blocks_.size(); ++next_block) visit_block(blocks_[next_block]);
    space_.budget.spend(waiting_levers_.size() + waiting_pushes_.size() + waiting_steps_.size());
    progress = std::erase_if(waiting_levers_, [&](Cell lever) { return try_lever(lever); });
    progress += std::erase_if(waiting_pushes_,
                              [&](auto push) { return try_push(push.first, push.second); });
    progress +=
        std::erase_if(waiting_steps_, [&](auto step) { return try_step(step.first, step.second); });
  }
}

bool RelaxedReach::is_gone(const Item& item) const {
  return taken_.has(static_cast<Id>(&item - space_.task.data().items.data())) ||
         game_.is_marked(mechanics::Items::mark_of(item.pickup), item.at);
}

void RelaxedReach::visit_walker(Cell cell) {
  space_.budget.spend(2);
  const Site& site = sites_.site(cell);
  set_flags(site, Role::floor_switch);
  if (plates_act_afar_) set_flags(site, Role::plate);
  if (site.has(feature::items | feature_of(Role::lever))) {
    const std::vector<Item>& items = space_.task.data().items;
    const auto work = [&](Point at) {
      if (sites_.site(at).find(Role::lever) != nullptr) waiting_levers_.push_back(sites_.cell(at));
      for (const Item& item : things_at(items, at)) {
        if ((at != sites_.point(cell) && item.pickup != Pickup::touch) || is_gone(item)) continue;
        taken_.insert(static_cast<Id>(&item - items.data()));
        held_[item.kind] += item.count;
      }
    };
    work(sites_.point(cell));
    for (const Direction direction : directions) work(neighbour(sites_.point(cell), direction));
  }
  graph_.for_each_successor(cell, [&](Cell to, bool /*diagonal*/) {
    if (!try_step(cell, to)) waiting_steps_.emplace_back(cell, to);
  });
}

void RelaxedReach::visit_block(Cell cell) {
  space_.budget.spend(2);
  set_flags(sites_.site(cell), Role::plate);
  for (const Direction direction : directions) {
    if ((pushes_[cell] >> static_cast<unsigned>(direction) & 1) != 0 &&
        !try_push(cell, direction)) {
      waiting_pushes_.emplace_back(cell, direction);
    }
  }
}

void RelaxedReach::set_flags(const Site& site, Role role) {
  for (const Fixture& control : site.fixtures) {
    for (const bool on : {false, true}) {
      if (control.role == role && can_open(control, {.flag = control.flag, .open = on})) {
        values_.insert(value(control.flag, on));
      }
    }
  }
}

bool RelaxedReach::has_plate(Cell cell, Flag flag) const {
  return std::ranges::any_of(sites_.site(cell).fixtures, [&](const Fixture& fixture) {
    return fixture.role == Role::plate && fixture.flag == flag;
  });
}

/// Whoever enters a gate, and the walker behind a block, still weigh on their own cells.
bool RelaxedReach::gates_may_open(Cell gate, Cell from, Cell behind) const {
  return std::ranges::all_of(sites_.site(gate).fixtures, [&](const Fixture& fixture) {
    return fixture.role != Role::gate || values_.has(value(fixture.flag, fixture.open)) ||
           has_plate(from, fixture.flag) || has_plate(behind, fixture.flag);
  });
}

bool RelaxedReach::try_step(Cell from, Cell to) {
  if (walked_.has(to)) return true;
  if (!sites_.has(to, SiteTable::bare)) {
    const Site& site = sites_.site(to);
    const Point at = sites_.point(to);
    if (site.has(feature_of(Role::hazard)) || to == avoided_) return true;
    if (site.door != nullptr && !game_.is_marked(Mark::opened, at) &&
        !(site.lock != nullptr ? choose_price(*this, *site.lock).has_value()
                               : holds({site.door->kind, site.door->count}))) {
      return false;
    }
    if (site.has(feature_of(Role::pit)) && !game_.is_marked(Mark::used, at) && !filled_.has(to) &&
        !blocks_.has(to)) {
      return false;
    }
    if (first_blocks_.has(to) && !moved_.has(to)) return false;
    if (!gates_may_open(to, from, from)) return false;
  }
  walked_.insert(to);
  return true;
}

bool RelaxedReach::try_push(Cell from, Direction direction) {
  const Point at = sites_.point(from);
  const Cell to = sites_.cell(neighbour(at, direction));
  const Cell behind = sites_.cell(neighbour(at, opposite(direction)));
  if (ranges_ && !ranges_->has(to)) return true;
  const bool may_slide = sites_.site(from).has(feature_of(Role::ice)) && blocks_.has(behind);
  if (!(may_slide || walked_.has(behind)) || !gates_may_open(to, from, behind)) return false;
  moved_.insert(from);
  blocks_.insert(to);
  return true;
}

bool RelaxedReach::try_lever(Cell lever) {
  const Site& site = sites_.site(lever);
  const Lock& lock = site.find(Role::lever)->lock;
  if (!lock.empty() && !game_.is_marked(Mark::used, sites_.point(lever)) &&
      !choose_price(*this, lock)) {
    return false;
  }
  set_flags(site, Role::lever);
  return true;
}

bool RelaxedReach::is_unavoidable(Cell cell) {
  const Task& task = space_.task;
  if (task.starts.size() > 1) return false;
  space_.begin(task.starts[0]);
  std::vector<Point> walkers = task.rest.others;
  walkers.push_back(task.starts[0]);
  avoided_ = cell;
  run(walkers);
  avoided_ = no_id;
  return !may_win();
}

bool RelaxedReach::may_win() const {
  const Task& task = space_.task;
  const LevelData& level = task.data();
  const auto is_walked = [&](Point at) { return walked_.has(sites_.cell(at)); };
  const auto has_loot = [&](Point at) { return is_walked(at) || game_.is_marked(Mark::taken, at); };
  const auto has_key = [&](const Item& item) { return item.kind == break_kind || is_gone(item); };
  const auto is_covered = [&](Point at) { return blocks_.has(sites_.cell(at)); };
  return (task.goals.empty() || std::ranges::any_of(task.goals, is_walked)) &&
         (!task.collect_loot || std::ranges::all_of(level.loot, has_loot)) &&
         (!task.collect_keys || std::ranges::all_of(level.items, has_key)) &&
         (!task.needs_targets || std::ranges::all_of(level.targets, is_covered));
}

}  // namespace keyway::detail::general
