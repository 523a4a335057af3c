#include "analysis/simplify.hpp"

#include <algorithm>

#include "analysis/relaxed/relaxed_graph.hpp"
#include "model/kind_names.hpp"
#include "model/roles.hpp"
#include "rules/rules.hpp"

namespace keyway::detail {
namespace {

/// Whether each set of fixtures that the level has stays in some cell. It seldom needs to look far.
bool keeps_each_sort(const LevelData& level, const auto& keeps) {
  const FixtureLayer& layer = *level.fixtures;
  std::vector<bool> is_open(layer.palette().size());
  for (std::size_t entry = 1; entry < is_open.size(); ++entry)
    is_open[entry] = layer.uses(entry) > 0;
  std::ptrdiff_t left = std::ranges::count(is_open, true);
  const Rect bounds = level.bounds();
  for (std::size_t index = 0; left > 0 && index < layer.indices().size(); ++index) {
    const std::uint32_t entry = layer.indices()[index];
    if (entry == 0 || !is_open[entry]) continue;
    const Point cell{bounds.x + static_cast<int>(index % bounds.width),
                     bounds.y + static_cast<int>(index / bounds.width)};
    is_open[entry] = !std::ranges::all_of(layer.palette()[entry],
                                          [&](const Fixture& one) { return keeps(cell, one); });
    left -= is_open[entry] ? 0 : 1;
  }
  return left == 0;
}

/// Filters the fixtures, unless the level would lose no mechanic by it.
bool drop_sorts(LevelData& level, const auto& keeps) {
  return level.fixtures && !keeps_each_sort(level, keeps) && filter_fixtures(level, keeps);
}

/// Whether each move is made of straight steps and links, or could be.
bool moves_by_sides(const Task& task) {
  const Diagonals diagonals = task.data().diagonals;
  return !task.uses(feature::jumps) &&
         (diagonals == Diagonals::never || diagonals == Diagonals::no_corners);
}

/// A map that is mostly costs is not searched for the chance that none can be reached.
bool has_few_costs(const Task& task) {
  return task.uses(feature::costs) && task.data().costs->unusual() < area(task.level.bounds()) / 8;
}

}  // namespace

bool filter_fixtures(LevelData& level, const KeepsFixture& keeps) {
  if (!level.fixtures) return false;
  std::vector<std::pair<Point, std::vector<Fixture>>> changes;
  std::size_t kept = 0;
  level.fixtures->for_each_unusual([&](Point cell, const std::vector<Fixture>& fixtures) {
    const auto goes = [&](const Fixture& fixture) { return !keeps(cell, fixture); };
    kept += std::ranges::all_of(fixtures, goes) ? 0 : 1;
    if (std::ranges::any_of(fixtures, goes))
      std::erase_if(changes.emplace_back(cell, fixtures).second, goes);
  });
  if (changes.empty()) return false;
  const auto layer = kept == 0 ? nullptr : std::make_shared<FixtureLayer>(*level.fixtures);
  for (auto& [cell, fixtures] : changes) {
    if (layer) layer->set(cell, layer->intern(std::move(fixtures)));
  }
  level.fixtures = layer;
  put_in_order(level);
  return true;
}

bool Simplifier::may_gain(const Task& task) {
  return (task.uses(feature::any_role | feature::links | feature::one_ways) ||
          has_few_costs(task)) &&
         task.uses_only(RelaxedGraph::understood) && task.starts.size() == 1 &&
         task.rest.others.empty() && task.minimize != Minimize::pushes &&
         (!task.rest.blocks || task.blocks() == task.data().blocks);
}

std::optional<Task> Simplifier::simplify(const Task& task) {
  const LevelData& level = task.data();
  std::vector<bool> conditions{task.supply(break_kind) > 0, task.uses(feature::costs)};
  for (Flag flag = 0; flag < std::ssize(level.flags); ++flag)
    conditions.push_back(task.first_value(flag));
  for (const std::int64_t count : task.held) conditions.push_back(count > 0);
  // A start with a fixture keeps it, so that result is not for others.
  const bool is_bare = level.fixtures_at(task.starts[0]).empty() && task.rest.used.empty() &&
                       task.rest.opened.empty();
  if (&LevelAccess::data(level_) == &level && conditions == conditions_ && is_bare &&
      is_reached(task.starts[0])) {
    budget_.spend(work_);
  } else {
    const std::uint64_t before = budget_.work();
    level_ = {};
    simplest_ = simplest_level(task);
    work_ = budget_.work() - before;
    conditions_ = std::move(conditions);
    if (is_bare) level_ = task.level;
  }
  if (!simplest_) return std::nullopt;
  Task simple = task;
  simple.rest.blocks.reset();
  simple.move_to(*simplest_);
  return simple;
}

bool Simplifier::is_reached(Point cell) const {
  return !has_flooded_ || (reached_[tiling_.tile(cell)] & tiling_.bit(cell)) != 0;
}

/// Through every door for which a key exists, and every wall if there are breaks.
void Simplifier::flood(const Task& task) {
  const LevelData& level = task.data();
  tiling_ = level.planes.tiling;
  reached_.assign(level.planes.floor.begin(), level.planes.floor.end());
  if (task.supply(break_kind) > 0)
    std::ranges::transform(reached_, level.planes.wall, reached_.begin(), std::bit_or<>());
  flood_.reset(tiling_, reached_.data());
  std::ranges::fill(reached_, 0);
  std::vector<std::int64_t> has_key = task.held;
  for (const Item& item : level.items) has_key[item.kind] = 1;
  for (const Door& door : level.doors) {
    if (has_key[door.kind] > 0 || level.locks.contains(door.at) ||
        task.rest.opened.contains(door.at))
      continue;
    flood_.close(tiling_.tile(door.at), tiling_.bit(door.at));
  }
  const auto touch = [&](Point cell) { flood_.touch(tiling_.tile(cell), tiling_.bit(cell)); };
  touch(task.starts[0]);
  // A long chain of links is not followed one at a time.
  for (int round = 0; !flood_.is_still(); ++round) {
    while (!flood_.is_still())
      flood_.advance([&](std::uint32_t tile, Tile cells) { reached_[tile] |= cells; });
    budget_.spend(level.links.size());
    for (const Link& link : level.links) {
      if (round >= 8 || is_reached(link.from)) touch(link.to);
    }
  }
}

std::optional<Level> Simplifier::simplest_level(const Task& task) {
  LevelData level = task.data();
  has_flooded_ = moves_by_sides(task);
  if (has_flooded_) flood(task);
  budget_.spend(level.fixtures ? level.fixtures->indices().size() / 16 : 0);
  const auto is_near = [&](Point cell) {
    return is_reached(cell) || std::ranges::any_of(directions, [&](Direction side) {
             return is_reached(neighbour(cell, side));
           });
  };
  std::size_t dropped =
      std::erase_if(level.links, [&](const Link& link) { return !is_reached(link.from); }) +
      std::erase_if(level.one_ways, [&](const OneWay& cell) { return !is_reached(cell.at); });
  if (has_few_costs(task)) {
    bool is_met = false;
    for_each_cell(level.bounds(), [&](Point cell) {
      is_met = is_met || (level.cost(cell) != unit_cost && is_reached(cell));
    });
    if (!is_met) level.costs.reset();
    dropped += is_met ? 0 : 1;
  }
  // A block that is out of reach may still hold down a plate, or cover a target.
  dropped += drop_sorts(level, [&](Point cell, const Fixture& fixture) {
    return (fixture.role == Role::lever ? is_near(cell) : is_reached(cell)) ||
           has_role(task.level, cell, Role::target) ||
           (has_role(task.level, cell, Role::plate) && has_role(task.level, cell, Role::block));
  });

  std::vector<bool> is_driven(level.flags.size());
  std::vector<bool> is_followed(level.flags.size());
  for_each_fixture_in_use(level, [&](const Fixture& fixture, auto) {
    if (drives_flag(fixture.role)) is_driven[fixture.flag] = true;
    if (fixture.role == Role::gate) is_followed[fixture.flag] = true;
  });
  for (Flag flag = 0; flag < std::ssize(level.flags); ++flag) {
    // With no plate left to work it out from, such a flag would take whatever value it was given.
    const bool has_lost_plates = !is_driven[flag] && !task.data().plates[flag].empty();
    if (has_lost_plates && is_followed[flag] && task.first_value(flag)) return std::nullopt;
    if (!level.flags[flag].cycle.empty()) is_driven[flag] = true;
  }
  put_things_in_order(level);
  const Features left = level.features();
  std::vector<Point> rock;
  dropped += drop_sorts(level, [&](Point cell, const Fixture& fixture) {
    if (drives_flag(fixture.role)) {
      return is_followed[fixture.flag] || !fixture.lock.empty() || (left & feature::clock) != 0;
    }
    const bool is_gate =
        fixture.role == Role::gate && !is_driven[fixture.flag] && (left & feature::diagonals) == 0;
    const bool is_hazard = fixture.role == Role::hazard && (left & features_that_force) == 0;
    if ((!is_gate && !is_hazard) || cell == task.starts[0] ||
        has_role(task.level, cell, Role::block))
      return true;
    if (is_hazard || task.first_value(fixture.flag) != fixture.open) rock.push_back(cell);
    return false;
  });
  if (dropped == 0 && rock.empty()) return std::nullopt;
  for (const Point cell : rock) level.planes.set(cell, Terrain::rock);
  put_in_order(level);
  return LevelAccess::adopt(std::move(level));
}

std::optional<Task> relax(const Task& task) {
  constexpr Features many_modes = feature_of(Role::block) | feature_of(Role::pit) |
                                  feature_of(Role::plate) | feature_of(Role::crumble);
  if (!task.uses(many_modes) || !task.uses_only(RelaxedGraph::understood & ~feature::clock))
    return std::nullopt;
  LevelData level = task.data();
  // Those mechanics stop slides too, so a slide becomes steps that the walker may choose.
  filter_fixtures(level, [&](Point, const Fixture& fixture) {
    if (fixture.role == Role::gate) return task.data().plates[fixture.flag].empty();
    return (feature_of(fixture.role) &
            (many_modes | features_that_force | feature_of(Role::target))) == 0;
  });
  for (Link& link : level.links) link.forced = false;
  put_in_order(level);
  Task relaxed = task;
  relaxed.rest.blocks.reset();
  relaxed.move_to(LevelAccess::adopt(std::move(level)));
  return relaxed;
}

}  // namespace keyway::detail
