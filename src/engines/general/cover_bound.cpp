#include "engines/general/cover_bound.hpp"

#include <algorithm>

#include "graph/components.hpp"
#include "model/kind_names.hpp"

namespace keyway::detail::general {
namespace {

constexpr Features crumbles = feature_of(Role::crumble);

std::vector<Point> cells_to_collect(const Task& task) {
  std::vector<Point> cells = task.collect_loot ? task.data().loot : std::vector<Point>();
  for (const Item& item : task.data().items) {
    if (task.requires_item(item) && item.pickup == Pickup::enter) cells.push_back(item.at);
  }
  return cells;
}

}  // namespace

bool CoverBound::applies_to(const Task& task) {
  // With these, every step that goes anywhere goes to a side.
  constexpr Features understood =
      (feature::basic & ~feature::links) | feature::locks | feature::costs | feature::extra_costs |
      crumbles | feature_of(Role::hazard) | feature_of(Role::ice) | feature_of(Role::conveyor) |
      feature_of(Role::floor_switch) | feature_of(Role::lever) | feature_of(Role::gate);
  if (!task.uses(crumbles) || !task.uses_only(understood)) return false;
  const auto once = std::ranges::count_if(
      cells_to_collect(task), [&](Point at) { return has_role(task.level, at, Role::crumble); });
  // Its search for a matching goes as deep as there are such cells.
  return once <= 4096 && static_cast<std::size_t>(once) * 16 >= area(task.level.bounds());
}

CoverBound::CoverBound(const StateSpace& space) : space_(space) {
  const Features closed =
      features_that_kill | (space.task.supply(break_kind) > 0 ? 0 : feature::walls);
  for (Cell cell = 0; cell < sites_.cells(); ++cell) {
    if (!sites_.has(cell, SiteTable::rock) && !sites_.site(cell).has(closed)) open_.push_back(cell);
  }
  for (const Point at : cells_to_collect(space.task)) required_.push_back(sites_.cell(at));
}

Id CoverBound::steps_left() {
  const Game& game = space_.game;
  const std::vector<Point>& goals = space_.task.goals;
  budget_.spend(open_.size() / 2);
  at_ = sites_.cell(game.position(0));
  for (const Cell cell : open_) {
    sorts_[cell] = !sites_.site(cell).has(crumbles)                 ? floor
                   : game.is_marked(Mark::used, sites_.point(cell)) ? shut
                                                                    : once;
  }
  std::array<Vec<Cell>, 2> by_colour{Vec<Cell>(budget_), Vec<Cell>(budget_)};
  bool may_end_on_one = goals.empty();
  for (const Cell cell : required_) is_wanted_[cell] = 0;
  for (const Cell cell : required_) {
    const Point at = sites_.point(cell);
    if (is_wanted_[cell] != 0 || game.is_marked(Mark::taken, at)) continue;
    is_wanted_[cell] = 1;
    if (sorts_[cell] == once) by_colour[(at.x ^ at.y) & 1].push_back(cell);
    may_end_on_one = may_end_on_one || (sorts_[cell] == once && space_.task.is_goal_cell(at));
  }
  if (!has_one_way_through()) return no_id;
  Id steps = count_of(by_colour[0]) + count_of(by_colour[1]);
  if (steps == 0) return 0;

  // At first only the wanted cells serve, with the walker's and the one goal. What they lack then
  // takes steps into other cells, each of which serves two.
  const Cell goal = goals.size() == 1 && !may_end_on_one ? sites_.cell(goals[0]) : 0;
  steps += goal != 0 ? 1 : 0;
  Id unmatched = 0;
  for (const Vec<Cell>& cells : by_colour) {
    for (const Cell cell : open_)
      spare_[cell] = is_wanted_[cell] != 0 && sorts_[cell] == once ? 2 : 0;
    ++spare_[at_];
    ++spare_[goal];
    for (const Cell cell : cells) {
      lacks_[cell] = 2;
      taken_[cell] = {};
    }
    const Id lack = match(cells);
    steps += (lack + (may_end_on_one ? 0 : 1)) / 2;
    for (const Cell cell : open_) {
      const bool is_free =
          sorts_[cell] == floor || (sorts_[cell] == once && is_wanted_[cell] == 0 && cell != at_);
      if (is_free) spare_[cell] += sorts_[cell] == floor ? 8 : 2;
    }
    if (lack > 0) unmatched += match(cells);
    for (const Cell cell : cells) taken_[cell] = {};
    spare_[goal] = 0;
  }
  return unmatched > (may_end_on_one ? 1 : 0) ? no_id : steps;
}

bool CoverBound::has_one_way_through() {
  /// What lies in a subtree of the search.
  struct Below {
    Id wanted = 0;
    Id last_branches = 0;
    bool has_goal = false;
  };
  LowLinks links(sites_.cells(), budget_);
  Vec<Below> path(1, Below{}, budget_);
  bool holds = true;
  const auto enter = [&](Cell cell, const auto& add) {
    path.push_back({is_wanted_[cell], 0, space_.task.is_goal_cell(sites_.point(cell))});
    for (const Direction direction : directions) {
      if (sorts_[sites_.beside(cell, direction)] != shut) add(sites_.beside(cell, direction));
    }
  };
  links.search(at_, enter, [&](Cell /*cell*/, Cell parent, Id low) {
    Below below = path.back();
    path.pop_back();
    holds = holds && below.last_branches <= 1;
    if (parent != no_id && sorts_[parent] == once && low >= links.order(parent) &&
        below.wanted > 0) {
      holds = holds && below.has_goal;
      below.last_branches = 1;
    }
    path.back() = {path.back().wanted + below.wanted,
                   path.back().last_branches + below.last_branches,
                   path.back().has_goal || below.has_goal};
  });
  return holds && path[0].has_goal && std::ranges::all_of(required_, [&](Cell cell) {
           return is_wanted_[cell] == 0 || links.order(cell) != no_id;
         });
}

Id CoverBound::match(std::span<const Cell> cells) {
  Id lack = 0;
  for (const Cell cell : cells) {
    for (tried_.clear(); lacks_[cell] > 0 && augment(cell); tried_.clear()) --lacks_[cell];
    lack += lacks_[cell];
  }
  return lack;
}

/// Finds one more step for a cell, if need be by having another cell give one up for a different
/// one.
bool CoverBound::augment(Cell cell) {
  budget_.spend();
  tried_.insert(cell);
  for (const bool displaces : {false, true}) {
    for (std::size_t side = 0; side < directions.size(); ++side) {
      const Cell other = sites_.beside(cell, directions[side]);
      // Only from floor can a walker come and go back the same way.
      if (sorts_[other] == shut || taken_[cell][side] == (sorts_[other] == floor ? 2 : 1)) continue;
      bool is_free = spare_[other] > 0;
      if (is_free) --spare_[other];
      for (std::size_t way = 0; !is_free && displaces && way < directions.size(); ++way) {
        const Cell rival = sites_.beside(other, directions[way]);
        if (taken_[rival][way ^ 2] == 0 || tried_.has(rival)) continue;
        is_free = augment(rival);
        if (is_free) --taken_[rival][way ^ 2];
      }
      if (!is_free) continue;
      ++taken_[cell][side];
      return true;
    }
  }
  return false;
}

}  // namespace keyway::detail::general
