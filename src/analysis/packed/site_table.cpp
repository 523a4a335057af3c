#include "analysis/packed/site_table.hpp"

#include "analysis/relaxed/relaxed_pushes.hpp"
#include "rules/rules.hpp"

namespace keyway::detail {
namespace {

std::uint8_t traits_of(const Site& site) {
  if (site.rock) return SiteTable::rock;
  return (site.has(~features_passive(Passive::always)) ? 0 : SiteTable::bare) |
         (site.has(features_with_moves) ? SiteTable::has_moves : 0);
}

}  // namespace

SiteTable::SiteTable(const Task& task, Budget& budget)
    : CellIndex(task.level.bounds()),
      level_(task.level),
      sites_(1, Site{.rock = true}, budget),
      site_of_(filled<Id>(cells(), 0, budget)),
      traits_(filled<std::uint8_t>(cells(), rock, budget)),
      block_range_(budget) {
  add_own_sites(task, budget);
  add_shared_sites(budget);
}

Id SiteTable::add_site(Point at, Features more) {
  sites_.push_back(site_at(level(), at));
  sites_.back().features |= more | (level().features() & level_wide);
  return static_cast<Id>(sites_.size() - 1);
}

/// For each cell that has more to it than terrain and fixtures.
void SiteTable::add_own_sites(const Task& task, Budget& budget) {
  const auto add = [&](Point at, Features more = 0) {
    budget.spend();
    if (!level().bounds().contains(at) || site_of_[cell(at)] != 0) return;
    site_of_[cell(at)] = add_site(at, more);
    traits_[cell(at)] = traits_of(sites_.back());
  };
  const auto add_with_neighbours = [&](Point at) {
    add(at);
    for (const Direction direction : directions) add(neighbour(at, direction));
  };
  if (const std::vector<Point> blocks = task.blocks(); !blocks.empty() || level().sets_blocks()) {
    for (const Cell at : RelaxedPushes(task, budget).range_of(blocks)) {
      block_range_.push_back(at);
      add(point(at), feature_of(Role::block));
    }
  }
  for (const Item& item : level().items) {
    item.pickup == Pickup::touch ? add_with_neighbours(item.at) : add(item.at);
  }
  for (const Point lever : cells_with(level(), Role::lever)) add_with_neighbours(lever);
  for (const Point loot : level().loot) add(loot);
  for (const Door& door : level().doors) add(door.at);
  for (const OneWay& one_way : level().one_ways) add(one_way.at);
  for (const Link& link : level().links) add(link.from);
}

/// The other cells share a site for each terrain, set of fixtures and set of rules.
void SiteTable::add_shared_sites(Budget& budget) {
  struct Shared {
    Id site = no_id;
    std::uint8_t traits = 0;
  };
  const Rect bounds = level().bounds();
  const FixtureLayer* fixtures = level().fixtures.get();
  const RuleLayer* rules = level().rules.get();
  const std::size_t sorts = fixtures != nullptr ? fixtures->palette().size() : 1;
  Vec<Shared> shared(3 * sorts * (rules != nullptr ? rules->palette().size() : 1), Shared{},
                     budget);
  Vec<Terrain> row(bounds.width, Terrain::rock, budget);
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    budget.spend(1 + bounds.width / 8);
    level().planes.unpack_row(y, row.data());
    const Cell first = cell({bounds.x, y});
    for (int x = 0; x < bounds.width; ++x) {
      if (site_of_[first + x] != 0) continue;
      const Point at{bounds.x + x, y};
      const std::size_t entry = (fixtures != nullptr ? fixtures->index(at) : 0) +
                                (rules != nullptr ? sorts * rules->index(at) : 0);
      Shared& same = shared[3 * entry + static_cast<std::size_t>(row[x])];
      if (same.site == no_id) {
        same.site = add_site(at, 0);
        same.traits = traits_of(sites_.back());
      }
      site_of_[first + x] = same.site;
      traits_[first + x] = same.traits;
    }
  }
}

}  // namespace keyway::detail
