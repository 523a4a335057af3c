#include "model/builder/level_draft.hpp"

#include <algorithm>
#include <vector>

#include "base/concat.hpp"
#include "keyway/error.hpp"
#include "model/roles.hpp"
#include "model/size_limits.hpp"

namespace keyway {

using detail::concat;

namespace {

/// Copy on write. `own` is the layer that this draft last made.
template <class Layer>
Layer& writable(std::shared_ptr<const Layer>& layer, Layer*& own, const auto&... blank) {
  if (own == nullptr || layer.use_count() > 1) {
    auto copy = layer ? std::make_shared<Layer>(*layer) : std::make_shared<Layer>(blank...);
    own = copy.get();
    layer = std::move(copy);
  }
  return *own;
}

}  // namespace

void detail::require_positive(int count) {
  if (count < 1) throw InputError(concat("a count must be 1 or more, not ", count));
}

LevelBuilder::Draft::Draft(detail::LevelData from) : level(std::move(from)) {
  for (Kind next = 0; const ItemKind& kind : level.kinds) kinds_by_name.emplace(kind.name, next++);
  for (Flag next = 0; const FlagInfo& flag : level.flags) flags_by_name.emplace(flag.name, next++);
  for (const Link& link : level.links) {
    if (link.forced) forced_links.emplace(link.from, link.to);
  }
}

Point LevelBuilder::Draft::on_grid(Point cell) const {
  if (!level.bounds().contains(cell)) throw InputError(detail::off_grid(cell, level.bounds()));
  return cell;
}

Kind LevelBuilder::Draft::kind_named(std::string_view name) {
  if (const auto known = kinds_by_name.find(name); known != kinds_by_name.end()) {
    return known->second;
  }
  if (name.empty()) throw InputError("an item kind needs a name");
  const auto kind = static_cast<Kind>(level.kinds.size());
  if (kind > detail::max_kinds) {
    throw InputError(concat("the kind `", name, "` is past the limit of 4,096 item kinds"));
  }
  outdate_rules();
  level.kinds.push_back({.name = std::string(name)});
  kinds_by_name.emplace(name, kind);
  return kind;
}

void LevelBuilder::Draft::check_kind(Kind kind) const {
  if (kind < 0 || kind >= std::ssize(level.kinds)) {
    throw InputError(concat("there is no kind ", kind, "; get one from LevelBuilder::kind"));
  }
}

void LevelBuilder::Draft::check_flag(Flag flag) const {
  if (flag < 0 || flag >= std::ssize(level.flags)) {
    throw InputError(concat("there is no flag ", flag, "; get one from LevelBuilder::flag"));
  }
}

void LevelBuilder::Draft::check_lock(Lock& lock, std::string_view owner) const {
  for (std::vector<Amount>& price : lock) {
    if (price.empty()) throw InputError(concat("each way to pay for a ", owner, " needs an item"));
    std::vector<Amount> merged;
    for (const Amount& amount : price) {
      check_kind(amount.kind);
      detail::require_positive(amount.count);
      if (amount.kind == break_kind && owner == "door") {
        throw InputError("a door cannot need `break`: breaks open walls, so make the cell a wall");
      }
      const auto same = std::ranges::find(merged, amount.kind, &Amount::kind);
      if (same == merged.end()) {
        merged.push_back(amount);
      } else {
        same->count += std::min(amount.count, INT32_MAX - same->count);
      }
    }
    price = std::move(merged);
  }
}

void LevelBuilder::Draft::check_flag_drivers() const {
  if (!level.fixtures) return;
  std::vector<detail::Features> drivers(level.flags.size());
  detail::for_each_fixture_in_use(level, [&](const Fixture& fixture, auto) {
    if (drives_flag(fixture.role)) drivers[fixture.flag] |= detail::feature_of(fixture.role);
  });
  constexpr detail::Features plates = detail::feature_of(Role::plate);
  for (std::size_t flag = 0; flag < drivers.size(); ++flag) {
    const std::string subject = concat("the flag `", level.flags[flag].name, '`');
    if ((drivers[flag] & plates) != 0 && drivers[flag] != plates) {
      throw InputError(subject + " has plates, and switches or levers too; give them two flags");
    }
    if (drivers[flag] != 0 && !level.flags[flag].cycle.empty()) {
      throw InputError(subject + " follows the clock, so nothing else can set it");
    }
  }
}

detail::CostLayer& LevelBuilder::Draft::costs() {
  return writable(level.costs, own_costs, level.bounds());
}

detail::FixtureLayer& LevelBuilder::Draft::fixtures() {
  return writable(level.fixtures, own_fixtures_, level.bounds(), std::vector<Fixture>());
}

detail::RuleLayer& LevelBuilder::Draft::rules() {
  return writable(level.rules, own_rules_, level.bounds(), std::vector<int>());
}

void LevelBuilder::Draft::outdate_rules() {
  if (!new_rules && level.program) new_rules = level.program->source;
}

void LevelBuilder::Draft::compile_rules(detail::LevelData& built) const {
  if (new_rules) {
    // It must know which flags have plates.
    detail::put_in_order(built);
    built.program = detail::compile(built, *new_rules);
  }
  if (built.program && !built.program->moves.empty() && built.diagonals != Diagonals::never) {
    throw InputError(
        "a level with its own moves cannot have `diagonals`; give a move a diagonal offset");
  }
  const auto count = built.program ? std::ssize(built.program->cells) : 0;
  for (std::size_t entry = 1; built.rules && entry < built.rules->palette().size(); ++entry) {
    const int last = built.rules->palette()[entry].back();
    if (last >= count && built.rules->uses(entry) > 0)
      throw InputError(concat("there is no cell rule ", last, "; see LevelBuilder::set_rules"));
  }
}

void LevelBuilder::Draft::use_up_fixtures(Point cell) {
  std::vector<Fixture> left;
  for (Fixture fixture : level.fixtures_at(cell)) {
    const AfterUse after = after_use(fixture.role);
    if (after == AfterUse::rock) level.planes.set(cell, Terrain::rock);
    if (after == AfterUse::rock || after == AfterUse::gone) continue;
    fixture.lock.clear();
    left.push_back(std::move(fixture));
  }
  fixtures().set(cell, fixtures().intern(std::move(left)));
}

}  // namespace keyway
