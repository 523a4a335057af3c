// The builder's calls for costs, diagonals, jumps, fixtures, flags and a game's own rules.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <tuple>
#include <utility>

#include "base/concat.hpp"
#include "keyway/error.hpp"

#include "model/builder/level_draft.hpp"
#include "model/roles.hpp"
#include "model/size_limits.hpp"

namespace keyway {

using detail::concat;

namespace {

bool can_share_a_cell(Role a, Role b) {
  if (a == b) return true;
  // `State::used` has one entry for a cell.
  const bool both_used =
      after_use(a) != AfterUse::never_used && after_use(b) != AfterUse::never_used;
  return !both_used && !(std::min(a, b) == Role::ice && std::max(a, b) == Role::conveyor);
}

std::vector<Fixture> with_fixture(std::vector<Fixture> fixtures, Fixture added) {
  if (info_of(added.role).flag == FlagUse::none) added.flag = 0;
  if (added.role != Role::lever) added.lock.clear();
  std::erase_if(fixtures, [&](const Fixture& old) {
    return old.role == added.role && old.flag == added.flag;
  });
  for (const Fixture& old : fixtures) {
    if (!can_share_a_cell(old.role, added.role)) {
      throw InputError(concat('`', info_of(old.role).name, "` and `", info_of(added.role).name,
                              "` cannot share a cell"));
    }
    if (old.role == added.role && old.lock != added.lock) {
      throw InputError("the levers of one cell are pulled together, so they must need the same");
    }
  }
  fixtures.push_back(std::move(added));
  std::ranges::sort(fixtures, {}, [](const Fixture& one) { return std::tie(one.role, one.flag); });
  return fixtures;
}

}  // namespace

LevelBuilder& LevelBuilder::set_cost(Point cell, double cost) {
  if (auto fault = detail::cost_fault(cost)) throw InputError(*fault);
  const std::int64_t millionths = detail::to_millionths(cost);
  if (draft_->level.cost(draft_->on_grid(cell)) == millionths) return *this;
  draft_->costs().set(cell, 1, [&](std::size_t) { return millionths; });
  return *this;
}

LevelBuilder& LevelBuilder::set_costs(std::span<const double> costs) {
  const Rect bounds = draft_->level.bounds();
  if (costs.size() != detail::area(bounds)) {
    throw InputError(concat("a grid of ", bounds.width, " by ", bounds.height, " cannot have ",
                            costs.size(), " costs"));
  }
  const auto layer = std::make_shared<detail::CostLayer>(bounds);
  layer->set({bounds.x, bounds.y}, costs.size(), [&](std::size_t index) {
    if (!detail::is_cost(costs[index])) throw InputError(*detail::cost_fault(costs[index]));
    return detail::to_millionths(costs[index]);
  });
  draft_->level.costs = layer;
  draft_->own_costs = layer.get();
  return *this;
}

LevelBuilder& LevelBuilder::set_diagonals(Diagonals diagonals) {
  draft_->level.diagonals = diagonals;
  return *this;
}

LevelBuilder& LevelBuilder::set_diagonal_cost(double factor) {
  if (std::isnan(factor) || factor < 1 || factor > 2) {
    throw InputError("the diagonal cost must be from 1 to 2");
  }
  const bool is_root = std::abs(factor - std::numbers::sqrt2) < 1e-7;
  draft_->level.diagonal_cost = {is_root ? 0 : detail::to_millionths(factor)};
  return *this;
}

LevelBuilder& LevelBuilder::add_jump(Jump jump) {
  const std::int64_t length =
      std::max(std::abs(std::int64_t{jump.by.x}), std::abs(std::int64_t{jump.by.y}));
  if (length < 2) throw InputError(concat("a jump by ", jump.by, " must go past the neighbours"));
  if (length > detail::max_cells) {
    throw InputError(concat("a jump by ", jump.by, " is longer than any grid"));
  }
  if (jump.item) draft_->check_kind(*jump.item);
  std::vector<Jump>& jumps = draft_->level.jumps;
  if (std::ranges::find(jumps, jump) == jumps.end()) jumps.push_back(jump);
  return *this;
}

LevelBuilder& LevelBuilder::add_fixture(Point cell, const Fixture& fixture) {
  detail::FixtureLayer& layer = draft_->fixtures();
  const std::uint32_t before = layer.index(draft_->on_grid(cell));
  std::map<std::uint32_t, std::uint32_t>& known = draft_->additions[fixture];
  auto after = known.find(before);
  if (after == known.end()) {
    if (!is_known(fixture.role)) {
      throw InputError("there is no such role");
    }
    Fixture added = fixture;
    if (info_of(added.role).flag != FlagUse::none) draft_->check_flag(added.flag);
    draft_->check_lock(added.lock, "lever");
    if (added.role == Role::plate) draft_->outdate_rules();
    after = known.emplace(before, layer.intern(with_fixture(layer[cell], std::move(added)))).first;
  }
  layer.set(cell, after->second);
  return *this;
}

Flag LevelBuilder::flag(std::string_view name) {
  if (const auto known = draft_->flags_by_name.find(name); known != draft_->flags_by_name.end()) {
    return known->second;
  }
  if (name.empty()) throw InputError("a flag needs a name");
  const auto flag = static_cast<Flag>(draft_->level.flags.size());
  if (flag >= detail::max_kinds) {
    throw InputError(concat("the flag `", name, "` is past the limit of 4,096 flags"));
  }
  draft_->outdate_rules();
  draft_->level.flags.push_back({.name = std::string(name)});
  draft_->flags_by_name.emplace(name, flag);
  return flag;
}

LevelBuilder& LevelBuilder::set_flag(Flag flag, bool on) {
  draft_->check_flag(flag);
  draft_->level.flags[flag].on = on;
  return *this;
}

LevelBuilder& LevelBuilder::set_cycle(Flag flag, std::vector<bool> cycle) {
  draft_->check_flag(flag);
  if (cycle.size() > 64) throw InputError("a flag's cycle is past the limit of 64 moves");
  if (!cycle.empty()) draft_->level.flags[flag].on = cycle[0];
  draft_->level.flags[flag].cycle = std::move(cycle);
  draft_->outdate_rules();
  return *this;
}

LevelBuilder& LevelBuilder::set_max(std::string_view kind, int max) {
  if (max < 0) throw InputError(concat("a kind's `max` must be 0 or more, not ", max));
  const Kind named = draft_->kind_named(kind);
  draft_->level.kinds[named].max = max;
  draft_->outdate_rules();
  if (!draft_->new_rules) draft_->new_rules.emplace();
  return *this;
}

LevelBuilder& LevelBuilder::set_rules(CustomRules rules) {
  draft_->new_rules = std::move(rules);
  return *this;
}

LevelBuilder& LevelBuilder::add_rule(Point cell, int rule) {
  if (rule < 0) throw InputError(concat("there is no cell rule ", rule));
  detail::RuleLayer& layer = draft_->rules();
  std::vector<int> rules = layer[draft_->on_grid(cell)];
  const auto place = std::ranges::lower_bound(rules, rule);
  if (place == rules.end() || *place != rule) rules.insert(place, rule);
  layer.set(cell, layer.intern(std::move(rules)));
  return *this;
}

}  // namespace keyway
