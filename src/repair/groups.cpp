#include "repair/groups.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <tuple>
#include <utility>
#include <variant>

#include "keyway/level_builder.hpp"
#include "repair/counterexamples.hpp"
#include "repair/edits.hpp"

namespace keyway::repairing {
namespace {

using What = Edit::What;

/// How much a kind of edit changes a design, all else being equal.
int weight_of(Edit::What what) {
  constexpr std::array order{What::add_item, What::remove_oneway, What::dig, What::remove,
                             What::remove_door};
  return static_cast<int>(std::ranges::find(order, what) - order.begin());
}

bool is_plain_floor(const Level& level, Point cell) {
  return level.terrain(cell) == Terrain::floor && level.fixtures(cell).empty() &&
         in_cell(level.doors(), cell).empty() && in_cell(level.one_ways(), cell).empty() &&
         std::ranges::none_of(in_cell(level.links(), cell, &Link::from), &Link::forced);
}

/// Numbers rooms as they are asked for, so that far ones cost nothing.
class Rooms {
 public:
  explicit Rooms(const Level& level)
      : level_(level), bounds_(level.bounds()), rooms_(area(bounds_), none) {}

  /// `none` unless the cell is plain floor.
  int at(Point cell) {
    if (!bounds_.contains(cell)) return none;
    std::vector<Point> pending;
    const auto join = [&](Point next) {
      if (!bounds_.contains(next)) return;
      int& room = rooms_[index_in(bounds_, next)];
      if (room != none || !is_plain_floor(level_, next)) return;
      room = count_;
      pending.push_back(next);
    };
    join(cell);
    const bool is_new = !pending.empty();
    while (!pending.empty()) {
      const Point from = pending.back();
      pending.pop_back();
      for (const Point by : straight_offsets) join(shifted(from, by));
    }
    if (is_new) ++count_;
    return rooms_[index_in(bounds_, cell)];
  }

  static constexpr int none = -1;

 private:
  const Level& level_;
  Rect bounds_;
  std::vector<int> rooms_;
  int count_ = 0;
};

/// Equal for the edits of one group.
struct Likeness {
  int weight = 0;
  Kind kind = break_kind;
  std::set<int> rooms{};
  std::set<Point> cells{};  ///< Those touched that matter one by one.
  bool touches_ring = false;
  std::optional<EditKey> alone{};

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
  friend auto operator<=>(const Likeness&, const Likeness&) = default;
};

Likeness likeness_of(const Level& level, const Query& query, const Edit& edit, Rooms& rooms,
                     bool has_breaks) {
  Likeness likeness{weight_of(edit.what), edit.kind};
  const auto is_breakable = [&](Point cell) {
    return has_breaks && level.terrain(cell) == Terrain::wall;
  };
  if (edit.what == Edit::What::add_item) {
    likeness.rooms = {rooms.at(edit.at)};
    return likeness;
  }
  if (edit.what != Edit::What::dig || is_breakable(edit.at) || query.to == edit.at ||
      std::ranges::count(query.goals, edit.at) > 0) {
    likeness.alone = key_of(edit);
    return likeness;
  }
  for (const Point by : straight_offsets) {
    const Point cell = shifted(edit.at, by);
    const int room = rooms.at(cell);
    const std::span<const Item> items = in_cell(level.items(), cell);
    if (room != Rooms::none) likeness.rooms.insert(room);
    if (!level.bounds().contains(cell) && std::holds_alternative<Outside>(query.from)) {
      likeness.touches_ring = true;
    }
    if ((room == Rooms::none && level.terrain(cell) == Terrain::floor) || is_breakable(cell) ||
        std::ranges::find(items, Pickup::touch, &Item::pickup) != items.end()) {
      likeness.cells.insert(cell);
    }
  }
  return likeness;
}

void put_best_first(std::vector<Edit>& group, const std::map<Point, std::size_t>& route_steps) {
  std::int64_t x_sum = 0;
  std::int64_t y_sum = 0;
  for (const Edit& edit : group) {
    x_sum += edit.at.x;
    y_sum += edit.at.y;
  }
  const auto best = std::ranges::min_element(group, {}, [&](const Edit& edit) {
    const auto step = route_steps.find(edit.at);
    return std::pair(step == route_steps.end() ? SIZE_MAX : step->second,
                     std::abs(edit.at.x * std::ssize(group) - x_sum) +
                         std::abs(edit.at.y * std::ssize(group) - y_sum));
  });
  std::rotate(group.begin(), best, best + 1);
}

/// The doors, by their first cell, and the gates on a route, in the order that it first meets them.
std::vector<Point> locks_on(const Level& level, const Route& route) {
  std::vector<Point> locks;
  std::set<Point> met;
  for (Point cell : route.path) {
    const std::span<const Door> door = in_cell(level.doors(), cell);
    if (door.empty() && !has_role(level, cell, Role::gate)) continue;
    if (!door.empty()) cell = std::ranges::find(level.doors(), door[0].id, &Door::id)->at;
    if (met.insert(cell).second) locks.push_back(cell);
  }
  return locks;
}

/// Less is better, and earlier fields count first.
struct Intrusion {
  bool route_unknown = true;
  /// Locks of the old route that the new one skips. With no old route, minus the locks passed.
  std::int64_t locks_skipped = 0;
  bool locks_changed = false;
  double cost_change = 0;
  std::size_t things_unreached = 0;  ///< Counted only where there was no route.
  int weight = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
  friend auto operator<=>(const Intrusion&, const Intrusion&) = default;
};

std::size_t count_unreached(LimitedSolver& solver, const Level& level, Query query) {
  query.details = true;
  const Reach reach = solver.ask(&Solver::reach, level, query, side_work(level));
  return reach.status == Reach::Status::complete ? reach.unreached.size() : SIZE_MAX;
}

}  // namespace

bool is_reversible(const Level& level, const Query& query) {
  if (std::holds_alternative<State>(query.from) || !query.blocked.empty() ||
      level.diagonals() != Diagonals::never || !level.jumps().empty() ||
      !level.one_ways().empty() || has_own_rules(level) || !query.expect.is_empty()) {
    return false;
  }
  const auto only_opens = [&](const Fixture& fixture) {
    if (fixture.role != Role::gate && fixture.role != Role::floor_switch)
      return fixture.role == Role::hazard;
    const FlagInfo& flag = level.flags()[static_cast<std::size_t>(fixture.flag)];
    return flag.cycle.empty() && !flag.on &&
           (fixture.role == Role::gate ? fixture.open : fixture.action == FlagAction::on);
  };
  // A walker who begins on a shut gate cannot come back to it.
  const auto is_on_fixture = [&](Point start) { return !level.fixtures(start).empty(); };
  const auto* from = std::get_if<Point>(&query.from);
  if (from != nullptr ? is_on_fixture(*from) : std::ranges::any_of(level.starts(), is_on_fixture))
    return false;
  const Rect bounds = level.bounds();
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
      if (!std::ranges::all_of(level.fixtures({x, y}), only_opens)) return false;
    }
  }
  const auto goes_both_ways = [&](const Link& link) {
    const std::span<const Link> back = in_cell(level.links(), link.to, &Link::from);
    return !link.forced && std::ranges::find(back, link.from, &Link::to) != back.end();
  };
  const auto has_one_price = [&](const Door& door) { return level.lock(door.at).size() == 1; };
  return std::ranges::all_of(level.links(), goes_both_ways) &&
         std::ranges::all_of(level.doors(), has_one_price);
}

std::optional<Level> without_islands(const Level& level, const Query& query) {
  std::set<Point> islands;
  for (const Role role : {Role::ice, Role::conveyor, Role::crumble, Role::block}) {
    for (const Point cell : level.cells_with(role)) islands.insert(cell);
  }
  for (const Link& link : level.links()) {
    if (link.forced) islands.insert({link.from, link.to});
  }
  const auto is_goal = [&](Point cell) {
    return query.to == cell || std::ranges::count(query.goals, cell) > 0 ||
           std::ranges::binary_search(level.exits(), cell);
  };
  LevelBuilder builder(level);
  for (const Point cell : islands) {
    const std::size_t roles =
        level.fixtures(cell).size() + in_cell(level.links(), cell, &Link::from).size();
    if (is_goal(cell) || has_things(level, cell) || roles != 1) return std::nullopt;
    builder.clear(cell).set_terrain(cell, Terrain::rock);
  }
  const Level rest = builder.build();
  Rooms rooms(rest);
  const auto room_round = [&](Point cell) {
    std::set<int> round;
    for (const Point by : offsets) {
      if (!islands.contains(shifted(cell, by))) round.insert(rooms.at(shifted(cell, by)));
    }
    return round.size() == 1 ? *round.begin() : Rooms::none;
  };
  for (const Point cell : islands) {
    const auto leads_out = [&](Point to) {
      return islands.contains(to) && room_round(to) != room_round(cell);
    };
    const auto links_out = [&](const Link& link) {
      return link.forced ? link.from == cell && leads_out(link.to)
                         : link.from == cell || link.to == cell;
    };
    if (room_round(cell) == Rooms::none || std::ranges::any_of(level.links(), links_out) ||
        std::ranges::any_of(offsets, [&](Point by) { return leads_out(shifted(cell, by)); })) {
      return std::nullopt;
    }
  }
  return !islands.empty() && is_reversible(rest, query) ? std::optional(rest) : std::nullopt;
}

std::vector<std::vector<Edit>> group_edits(const Level& level, const Query& query,
                                           std::vector<Edit> edits,
                                           const std::map<Point, std::size_t>& route_steps) {
  if (edits.empty()) return {};
  const bool has_breaks =
      break_budget(query) != 0 || std::ranges::count(level.items(), break_kind, &Item::kind) > 0;
  Rooms rooms(level);
  std::map<Likeness, std::vector<Edit>> alike;
  for (Edit& edit : edits) {
    std::vector<Edit>& group = alike[likeness_of(level, query, edit, rooms, has_breaks)];
    group.push_back(std::move(edit));
  }
  std::vector<std::vector<Edit>> groups;
  for (auto& [likeness, group] : alike) {
    put_best_first(group, route_steps);
    groups.push_back(std::move(group));
  }
  return groups;
}

Route cheapest_route(LimitedSolver& solver, const Level& level, Query query) {
  query.details = true;
  return solver.ask(&Solver::route, level, query, side_work(level));
}

void rank(LimitedSolver& solver, const Level& level, const Query& query, const Route& before,
          std::vector<Repair>& repairs) {
  const std::vector<Point> old_locks = locks_on(level, before);
  const std::uint64_t last_work = solver.work() + 40 * side_work(level);
  std::vector<std::pair<Intrusion, std::size_t>> order;
  for (Repair& repair : repairs) {
    Intrusion& intrusion = order.emplace_back(Intrusion{}, order.size()).first;
    for (const Edit& edit : repair.edits) intrusion.weight += weight_of(edit.what);
    if (solver.work() > last_work) continue;
    const Level repaired = edited(level, repair.edits);
    const Route route = cheapest_route(solver, repaired, query);
    if (route.status != Status::found) continue;
    intrusion.route_unknown = false;
    repair.steps = route.steps;
    repair.cost = route.cost;
    const std::vector<Point> locks = locks_on(repaired, route);
    if (before.status != Status::found) {
      intrusion.locks_skipped = -std::ssize(locks);
      intrusion.things_unreached = count_unreached(solver, repaired, query);
      continue;
    }
    repair.keeps_locks = locks == old_locks;
    intrusion.locks_skipped = std::ranges::count_if(
        old_locks, [&](Point lock) { return std::ranges::find(locks, lock) == locks.end(); });
    intrusion.locks_changed = !repair.keeps_locks;
    intrusion.cost_change = std::abs(route.cost - before.cost);
  }
  std::stable_sort(order.begin(), order.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Repair> ranked;
  ranked.reserve(order.size());
  for (const auto& [intrusion, index] : order) ranked.push_back(std::move(repairs[index]));
  repairs = std::move(ranked);
}

}  // namespace keyway::repairing
