#include "keyway/level_builder.hpp"

#include <cstdlib>
#include <utility>

#include "base/concat.hpp"
#include "keyway/error.hpp"
#include "model/builder/level_draft.hpp"
#include "model/size_limits.hpp"

namespace keyway {

using detail::concat;
using detail::require_positive;

namespace {

detail::LevelData blank_level(Rect bounds, Terrain fill) {
  constexpr std::int64_t farthest = std::int64_t{1} << 30;
  if (auto fault = detail::size_fault(bounds.width, bounds.height)) throw InputError(*fault);
  if (std::abs(std::int64_t{bounds.x}) > farthest || std::abs(std::int64_t{bounds.y}) > farthest) {
    throw InputError(concat("a grid at ", Point{bounds.x, bounds.y},
                            " is past the limit of 2^30 cells from 0,0"));
  }
  detail::LevelData level{.planes = detail::Planes(bounds)};
  level.planes.fill(fill);
  return level;
}

}  // namespace

LevelBuilder::LevelBuilder(int width, int height, Terrain fill)
    : LevelBuilder(Rect{.width = width, .height = height}, fill) {}
LevelBuilder::LevelBuilder(Rect bounds, Terrain fill)
    : draft_(std::make_unique<Draft>(blank_level(bounds, fill))) {}
LevelBuilder::LevelBuilder(const Level& level)
    : draft_(std::make_unique<Draft>(detail::LevelAccess::data(level))) {}
LevelBuilder::LevelBuilder(LevelBuilder&&) noexcept = default;
LevelBuilder& LevelBuilder::operator=(LevelBuilder&&) noexcept = default;
LevelBuilder::~LevelBuilder() = default;

LevelBuilder& LevelBuilder::set_terrain(Point cell, Terrain terrain) {
  draft_->level.planes.set(draft_->on_grid(cell), terrain);
  return *this;
}

LevelBuilder& LevelBuilder::clear(Point cell) {
  detail::LevelData& level = draft_->level;
  const auto here = [at = draft_->on_grid(cell)](const auto& thing) {
    return detail::cell_of(thing) == at;
  };
  std::erase_if(level.items, here);
  std::erase_if(level.doors, here);
  std::erase_if(level.loot, here);
  std::erase_if(level.starts, here);
  std::erase_if(level.exits, here);
  std::erase_if(level.one_ways, here);
  std::erase_if(level.links, [&](const Link& link) { return here(link) || link.to == cell; });
  std::erase_if(draft_->forced_links,
                [&](const auto& link) { return link.first == cell || link.second == cell; });
  if (!level.fixtures_at(cell).empty()) draft_->fixtures().set(cell, 0);
  if (!level.rules_at(cell).empty()) draft_->rules().set(cell, 0);
  return *this;
}

LevelBuilder& LevelBuilder::settle(Point cell, State& state) {
  detail::LevelData& level = draft_->level;
  if (state.broken.erase(draft_->on_grid(cell)) > 0 && level.planes.is_wall(cell)) {
    level.planes.set(cell, Terrain::floor);
  }
  const bool taken = state.taken.erase(cell) > 0;
  const bool touched = state.touched.erase(cell) > 0;
  std::erase_if(level.items, [&](const Item& item) {
    return item.at == cell && (item.pickup == Pickup::touch ? touched : taken);
  });
  if (taken) std::erase(level.loot, cell);
  if (state.opened.erase(cell) > 0) {
    std::erase_if(level.doors, [&](const Door& door) { return door.at == cell; });
  }
  if (state.used.erase(cell) > 0) draft_->use_up_fixtures(cell);
  return *this;
}

LevelBuilder& LevelBuilder::add_start(Point cell) {
  draft_->level.starts.push_back(draft_->on_grid(cell));
  return *this;
}

LevelBuilder& LevelBuilder::add_exit(Point cell) {
  draft_->level.exits.push_back(draft_->on_grid(cell));
  return *this;
}

LevelBuilder& LevelBuilder::add_loot(Point cell) {
  draft_->level.loot.push_back(draft_->on_grid(cell));
  return *this;
}

LevelBuilder& LevelBuilder::add_item(Point cell, std::string_view kind, int count, Pickup pickup) {
  require_positive(count);
  draft_->level.items.push_back({draft_->on_grid(cell), draft_->kind_named(kind), count, pickup});
  return *this;
}

LevelBuilder& LevelBuilder::add_door(Point cell, std::string_view kind, int count) {
  return add_wide_door({&cell, 1}, kind, count);
}

LevelBuilder& LevelBuilder::add_wide_door(std::span<const Point> cells, std::string_view kind,
                                          int count) {
  require_positive(count);
  return add_locked_door(cells, {{{draft_->kind_named(kind), count}}});
}

LevelBuilder& LevelBuilder::add_locked_door(std::span<const Point> cells, Lock lock) {
  for (const Point cell : cells) static_cast<void>(draft_->on_grid(cell));
  if (lock.empty()) throw InputError("a door must need something");
  draft_->check_lock(lock, "door");
  const Amount first = lock[0][0];
  detail::LevelData& level = draft_->level;
  for (const Point cell : cells) {
    level.planes.set(cell, Terrain::floor);
    level.doors.push_back({cell, first.kind, first.count, level.door_count});
    level.locks.erase(cell);
    if (lock.size() > 1 || lock[0].size() > 1) level.locks.emplace(cell, lock);
  }
  ++level.door_count;
  return *this;
}

LevelBuilder& LevelBuilder::add_one_way(Point cell, Direction direction) {
  draft_->level.one_ways.push_back({draft_->on_grid(cell), direction});
  return *this;
}

LevelBuilder& LevelBuilder::add_link(Point from, Point to) {
  const Link link{draft_->on_grid(from), draft_->on_grid(to)};
  if (from != to) draft_->level.links.push_back(link);
  return *this;
}

LevelBuilder& LevelBuilder::add_forced_link(Point from, Point to) {
  if (draft_->on_grid(from) == draft_->on_grid(to)) return *this;
  const Point first = draft_->forced_links.try_emplace(from, to).first->second;
  if (first != to) {
    throw InputError(concat("two forced links leave ", from, ", to ", first, " and to ", to,
                            "; a cell can force only one"));
  }
  draft_->level.links.push_back({from, to, true});
  return *this;
}

Kind LevelBuilder::kind(std::string_view name) { return draft_->kind_named(name); }

LevelBuilder& LevelBuilder::set_spent(std::string_view kind, bool spent) {
  const Kind named = draft_->kind_named(kind);
  if (named == break_kind && !spent) throw InputError("`break` is always spent");
  draft_->level.kinds[static_cast<std::size_t>(named)].spent = spent;
  return *this;
}

LevelBuilder& LevelBuilder::set_doubts(std::vector<Doubt> doubts) {
  draft_->level.doubts = std::move(doubts);
  return *this;
}

Level LevelBuilder::build() const {
  draft_->check_flag_drivers();
  detail::LevelData level = draft_->level;
  draft_->compile_rules(level);
  detail::put_in_order(level);
  return detail::LevelAccess::adopt(std::move(level));
}

}  // namespace keyway
