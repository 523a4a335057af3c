#include "formats/common/canvas.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/numbers.hpp"
#include "base/points.hpp"
#include "formats/common/wording.hpp"
#include "formats/rules_file/own_rules.hpp"
#include "model/kind_names.hpp"
#include "model/size_limits.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
namespace {

/// Calls `visit(tile, bits)` for each tile that `span` crosses.
template <class Visit>
void for_each_tile(const detail::Tiling& tiling, Span span, Visit visit) {
  const int end = span.x + span.length;
  for (int x = span.x; x < end;) {
    const int length = std::min(8 - (x - tiling.bounds().x) % 8, end - x);
    visit(tiling.tile({x, span.y}), tiling.bit({x, span.y}) * ((detail::Tile{1} << length) - 1));
    x += length;
  }
}

}  // namespace

Canvas::Canvas(Rect bounds, std::string_view file) : file_(file), kinds_{{"break", break_kind}} {
  level_.planes = detail::Planes(bounds);
}

void Canvas::lay_floor(Rect area) {
  detail::Planes& planes = level_.planes;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for_each_tile(planes.tiling, {area.x, y, area.width},
                  [&](std::uint32_t tile, detail::Tile bits) { planes.floor[tile] |= bits; });
  }
}

Terrain Canvas::terrain(Point cell) const {
  if (level_.planes.is_floor(cell)) return Terrain::floor;
  return level_.planes.is_wall(cell) ? Terrain::wall : Terrain::rock;
}

void Canvas::cover(Span span, const Meaning& meaning) {
  if (meaning.cost) {
    const Position rule = meaning.rule->position;
    costs_[{{-rule.line, -rule.column}, *meaning.cost}].push_back(span);
  }
  add_fixtures(span, meaning, Extent::ground);
  if (meaning.roles.any_of(ground_roles) || !more_than_terrain(meaning.roles))
    add_own_rule({&span, 1}, meaning);
  const Terrain terrain = meaning.roles.terrain();
  if (terrain == Terrain::floor) return;
  detail::Planes& planes = level_.planes;
  for_each_tile(planes.tiling, span, [&](std::uint32_t tile, detail::Tile bits) {
    if (terrain == Terrain::wall) {
      planes.wall[tile] |= planes.floor[tile] & bits;
    } else {
      planes.wall[tile] &= ~bits;
    }
    planes.floor[tile] &= ~bits;
  });
}

Kind Canvas::kind_of(const std::string& name) {
  const auto [entry, added] = kinds_.try_emplace(name, static_cast<Kind>(kinds_.size()));
  if (added && entry->second > detail::max_kinds) {
    throw error_at(file_, {},
                   concat("the item kind ", ticked(name), " is past the limit of ",
                          detail::max_kinds, " item kinds"));
  }
  if (added) level_.kinds.push_back({name, false});
  return entry->second;
}

Lock Canvas::lock_of(const Meaning& meaning) {
  Lock lock;
  for (const std::vector<Need>& table : meaning.needs) {
    lock.emplace_back();
    for (const Need& need : table) lock.back().push_back({kind_of(need.kind), need.count});
  }
  if (!lock.empty() || meaning.items.empty()) return lock;
  lock.emplace_back();
  for (const std::string& item : meaning.items) lock[0].push_back({kind_of(item), meaning.count});
  return lock;
}

Flag Canvas::flag_of(const std::string& name, Role role, const Rule& rule) {
  FlagUse& use = flags_.try_emplace(name, FlagUse{static_cast<Flag>(flags_.size())}).first->second;
  if (role != Role::gate) (role == Role::plate ? use.plate : use.setter) = &rule;
  if (use.plate == nullptr || use.setter == nullptr) return use.flag;
  throw error_at(rule.file, rule.position,
                 concat("the flag ", ticked(name), " has plates (line ", use.plate->position.line,
                        ") and a switch or a lever too (line ", use.setter->position.line,
                        "); give them a flag each"));
}

void Canvas::add_fixtures(Span span, const Meaning& meaning, Extent extent) {
  if (!meaning.roles.any_of(fixture_roles)) return;
  for (const RoleRow& row : role_table) {
    const std::optional<Role> role = row.role.fixture();
    if (!role || row.extent != extent || !meaning.roles.has(row.role)) continue;
    Fixture fixture{.role = *role};
    if (directed_roles.has(row.role)) fixture.direction = meaning.direction;
    if (locked_roles.has(row.role)) fixture.lock = lock_of(meaning);
    if (!flag_roles.has(row.role)) {
      fixtures_[fixture].push_back(span);
      continue;
    }
    if (row.has_key("action")) fixture.action = meaning.rule->action;
    if (row.has_key("open")) fixture.open = meaning.rule->open;
    // What is wired to nothing gets a flag of its own, so that `check` can say so.
    const std::vector<std::string> own{concat(row.name, '@', Point{span.x, span.y})};
    for (const std::string& name : meaning.flags.empty() ? own : meaning.flags) {
      fixture.flag = flag_of(name, *role, *meaning.rule);
      fixtures_[fixture].push_back(span);
    }
  }
}

void Canvas::add_own_rule(std::span<const Span> cells, const Meaning& meaning) {
  if (!meaning.own) return;
  std::string text = concat(meaning.own->state.value_or(-1));
  for_each_expression(*meaning.own, [&](const Expression& one) { text += '\n' + one.text; });
  auto& [rule, spans] = own_cells_[{meaning.rule, text}];
  if (spans.empty()) rule = *meaning.own;
  spans.insert(spans.end(), cells.begin(), cells.end());
}

void Canvas::put(const Meaning& meaning, std::span<const Span> cells, Point centre) {
  const Roles roles = meaning.roles;
  const Rule* rule = meaning.rule;
  if (roles.has(BaseRole::start)) level_.starts.push_back(centre);
  if (roles.has(BaseRole::loot)) level_.loot.push_back(centre);
  if (roles.has(BaseRole::item)) {
    const Pickup pickup = rule != nullptr && rule->touch ? Pickup::touch : Pickup::enter;
    for (const std::string& item : meaning.items) {
      level_.items.push_back({centre, kind_of(item), meaning.count, pickup});
    }
  }
  add_fixtures({centre.x, centre.y}, meaning, Extent::centre);
  const Span middle{centre.x, centre.y};
  if (more_than_terrain(roles))
    add_own_rule(roles.any_of(wide_roles) ? cells : std::span(&middle, 1), meaning);
  if (!roles.any_of(wide_roles)) return;
  DoorCell door{{}, nullptr, rule != nullptr && rule->join ? rule : nullptr};
  if (roles.has(BaseRole::door)) {
    door.lock = &*locks_.insert(lock_of(meaning)).first;
    const Amount first = door.lock->at(0).at(0);
    door.door = {centre, first.kind, first.count, level_.door_count++};
  }
  for_each_cell(cells, [&](Point cell) {
    door.door.at = cell;
    if (roles.has(BaseRole::door)) doors_.push_back(door);
    if (roles.has(BaseRole::exit)) level_.exits.push_back(cell);
    if (roles.has(BaseRole::oneway)) level_.one_ways.push_back({cell, meaning.direction});
  });
}

void Canvas::repeat(const Meaning& meaning, Span span) {
  cover(span, meaning);
  if (!more_than_terrain(meaning.roles)) return;
  for (Span cell{span.x, span.y}; cell.x < span.x + span.length; ++cell.x) {
    put(meaning, {&cell, 1}, {cell.x, cell.y});
  }
}

/// Leaves one door at most on each floor cell, in reading order.
void Canvas::settle_doors(Finished& finished) {
  std::vector<bool> stands(static_cast<std::size_t>(level_.door_count));
  for (const DoorCell& cell : doors_) {
    if (level_.planes.is_floor(cell.door.at)) stands[cell.door.id] = true;
  }
  for (const DoorCell& cell : doors_) {
    if (!stands[cell.door.id]) finished.buried_doors.push_back(cell.door.at);
    stands[cell.door.id] = true;
  }
  std::erase_if(doors_,
                [&](const DoorCell& cell) { return !level_.planes.is_floor(cell.door.at); });
  std::ranges::stable_sort(doors_, {}, [](const DoorCell& cell) { return cell.door.at; });
  std::size_t kept = 0;
  for (const DoorCell& cell : doors_) {
    if (kept == 0 || doors_[kept - 1].door.at != cell.door.at) {
      doors_[kept++] = cell;
    } else if (doors_[kept - 1].lock != cell.lock) {
      finished.clashing_doors.push_back(cell.door.at);
    }
  }
  doors_.resize(kept);
}

void Canvas::join_doors() {
  Partition joined(static_cast<std::size_t>(level_.door_count));
  for (const DoorCell& cell : doors_) {
    if (cell.joined_by == nullptr) continue;
    const Point at = cell.door.at;
    for (const Point next : {Point{at.x + 1, at.y}, Point{at.x, at.y + 1}}) {
      const auto other = std::ranges::lower_bound(
          doors_, next, {}, [](const DoorCell& each) { return each.door.at; });
      if (other != doors_.end() && other->door.at == next && other->joined_by == cell.joined_by &&
          other->lock == cell.lock) {
        joined.merge(cell.door.id, other->door.id);
      }
    }
  }
  for (DoorCell& cell : doors_) {
    cell.door.id = static_cast<int>(joined.find(cell.door.id));
    level_.doors.push_back(cell.door);
  }
}

void Canvas::add_mechanics(Finished& finished) const {
  std::map<std::pair<int, const Lock*>, std::vector<Point>> locked_doors;
  for (const DoorCell& cell : doors_) {
    if (!detail::is_plain(*cell.lock))
      locked_doors[{cell.door.id, cell.lock}].push_back(cell.door.at);
  }
  if (locked_doors.empty() && fixtures_.empty() && costs_.empty()) return;
  LevelBuilder builder(finished.level);
  for (const auto& [door, cells] : locked_doors) builder.add_locked_door(cells, *door.second);
  for (const auto& [order, spans] : costs_) {
    for_each_cell(spans, [&, cost = order.second](Point cell) { builder.set_cost(cell, cost); });
  }
  std::vector<std::string_view> names(flags_.size());
  for (const auto& [name, use] : flags_) names[use.flag] = name;
  for (const std::string_view name : names) static_cast<void>(builder.flag(name));
  add_fixtures_to(builder, finished);
  finished.level = builder.build();
}

void Canvas::add_fixtures_to(LevelBuilder& builder, Finished& finished) const {
  const Rect bounds = finished.level.bounds();
  std::vector<bool> has_conveyor(detail::area(bounds));
  for (const auto& [fixture, spans] : fixtures_) {
    if (fixture.role != Role::conveyor) continue;
    for_each_cell(spans, [&](Point cell) { has_conveyor[detail::index_in(bounds, cell)] = true; });
  }
  for (const auto& entry : fixtures_) {
    const Role role = entry.first.role;
    const bool must_show = (flag_roles | point_roles).has(role);
    for_each_cell(entry.second, [&](Point cell) {
      const bool buried = role != Role::lever && finished.level.terrain(cell) == Terrain::rock;
      if (buried && must_show) finished.buried_fixtures.push_back(cell);
      // A target stays, since the goal would be easier without it.
      if (buried && role != Role::target) return;
      if (role == Role::ice && has_conveyor[detail::index_in(bounds, cell)]) return;
      try {
        builder.add_fixture(cell, entry.first);
      } catch (const InputError& error) {
        throw InputError(concat("at ", cell, ", ", error.cause()));
      }
    });
  }
}

void Canvas::find_clashes(std::span<const OneWay> one_ways, Finished& finished) const {
  std::set<Point> clashes;
  for (const auto& entry : fixtures_) {
    const Fixture& laid = entry.first;
    for_each_cell(entry.second, [&](Point cell) {
      for (const Fixture& kept : finished.level.fixtures(cell)) {
        if (kept.role == laid.role && kept.flag == laid.flag && kept != laid) clashes.insert(cell);
      }
    });
  }
  for (const OneWay& laid : one_ways) {
    const auto kept = std::ranges::lower_bound(finished.level.one_ways(), laid.at, {}, &OneWay::at);
    if (kept->direction != laid.direction) clashes.insert(laid.at);
  }
  finished.clashing_fixtures.assign(clashes.begin(), clashes.end());
}

Canvas::Finished Canvas::finish() && {
  Finished finished;
  settle_doors(finished);
  join_doors();
  const std::vector<OneWay> one_ways = level_.one_ways;
  detail::put_in_order(level_);
  finished.level = detail::LevelAccess::adopt(std::move(level_));
  try {
    add_mechanics(finished);
  } catch (const InputError& error) {
    throw error_at(file_, {}, error.cause());
  }
  find_clashes(one_ways, finished);
  finished.own_cells = std::move(own_cells_);
  return finished;
}

namespace {

std::optional<Point> parse_cell(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto x = parse_number<int>(detail::trim(text.substr(0, comma)));
  const auto y = parse_number<int>(detail::trim(text.substr(comma + 1)));
  if (!x || !y) return std::nullopt;
  return Point{*x, *y};
}

/// The middle cell of the one thing within `bounds` that has this name, or failing that this alias.
std::optional<Point> find_thing(const LoadedLevel& level, Rect bounds, std::string_view name) {
  std::vector<Point> named;
  std::vector<Point> aliased;
  for (const Label& thing : level.things) {
    const Point middle{thing.bounds.x + thing.bounds.width / 2,
                       thing.bounds.y + thing.bounds.height / 2};
    if (!bounds.contains(middle)) continue;
    if (thing.name == name) named.push_back(middle);
    if (std::ranges::find(thing.aliases, name) != thing.aliases.end()) aliased.push_back(middle);
  }
  std::vector<Point>& found = named.empty() ? aliased : named;
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  if (found.empty()) return std::nullopt;
  if (found.size() == 1) return found.front();
  std::vector<std::string> places;
  places.reserve(found.size());
  for (const Point cell : found) places.push_back(place_name(level, cell));
  const std::vector<std::string_view> choices(places.begin(), places.end());
  throw InputError(
      concat(found.size(), " things are named ", ticked(name), "; choose ", one_of(choices)));
}

}  // namespace

std::optional<Point> look_up_place(const LoadedLevel& level, std::string_view place) {
  if (const auto cell = parse_cell(place)) return cell;
  if (const auto cell = find_thing(level, level.level.bounds(), place)) return cell;
  for (const Label& area : level.areas) {
    if (!place.starts_with(area.name + ':')) continue;
    const std::string_view within = place.substr(area.name.size() + 1);
    const auto cell = parse_cell(within);
    if (!cell) return find_thing(level, area.bounds, within);
    if (!Rect{area.corner.x, area.corner.y, area.bounds.width, area.bounds.height}.contains(
            *cell)) {
      throw InputError(concat(*cell, " is outside ", ticked(area.name), ", which is ",
                              area.bounds.width, " by ", area.bounds.height, " cells"));
    }
    return Point{area.bounds.x + (cell->x - area.corner.x),
                 area.bounds.y + (cell->y - area.corner.y)};
  }
  return std::nullopt;
}

std::string unknown_place(std::span<const LoadedLevel> levels, std::string_view place) {
  std::vector<std::string_view> areas;
  std::vector<std::string_view> things;
  for (const LoadedLevel& level : levels) {
    for (const Label& area : level.areas) areas.push_back(area.name);
    for (const Label& thing : level.things) {
      things.push_back(thing.name);
      things.insert(things.end(), thing.aliases.begin(), thing.aliases.end());
    }
  }
  const std::size_t colon = place.rfind(':');
  if (colon != std::string_view::npos && !areas.empty()) {
    const std::string_view area = place.substr(0, colon);
    if (std::ranges::find(areas, area) == areas.end()) {
      return concat("no level here is named ", ticked(area), suggestion(area, areas));
    }
    return concat("nothing in ", ticked(area), " is named ", ticked(place.substr(colon + 1)));
  }
  if (nearly_equal(place, "outside") && place != "outside") things.assign(1, "outside");
  if (things.empty() || place.find(',') != std::string_view::npos) {
    return concat(ticked(place), " is not a cell; write the column, then the row, as in 4,7");
  }
  return concat("nothing is named ", ticked(place), suggestion(place, things));
}

}  // namespace keyway::formats

namespace keyway {

std::string place_name(const LoadedLevel& level, Point cell) {
  for (const Label& area : level.areas) {
    if (level.areas.size() > 1 && area.bounds.contains(cell)) {
      return formats::concat(
          area.name, ':',
          Point{cell.x - area.bounds.x + area.corner.x, cell.y - area.bounds.y + area.corner.y});
    }
  }
  return formats::concat(cell);
}

Point find_place(const LoadedLevel& level, std::string_view place) {
  if (const auto cell = formats::look_up_place(level, place)) return *cell;
  throw InputError(formats::unknown_place({&level, 1}, place));
}

}  // namespace keyway
