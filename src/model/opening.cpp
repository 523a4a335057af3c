#include "model/opening.hpp"

#include <algorithm>
#include <utility>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "model/level_data.hpp"
#include "model/size_limits.hpp"

namespace keyway::detail {
namespace {

std::optional<std::string> standing_fault(const Level& level, Point cell, const State* state) {
  const Rect bounds = level.bounds();
  if (!bounds.contains(cell)) {
    if (state != nullptr && state->outside && with_ring(bounds).contains(cell)) return std::nullopt;
    return concat("the start ", off_grid(cell, bounds));
  }
  const auto blocked = [&](std::string_view by) {
    return concat("the start ", cell, " is ", by, "; a play must begin on floor");
  };
  const Terrain terrain = level.terrain(cell);
  if (terrain == Terrain::rock) return blocked("in rock");
  if (terrain == Terrain::wall && (state == nullptr || !state->broken.contains(cell))) {
    return blocked("in a wall");
  }
  if (!things_at(level.doors(), cell).empty() &&
      (state == nullptr || !state->opened.contains(cell))) {
    return blocked("on a door");
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> start_fault(const Level& level, const Query& query) {
  if (level.bounds().width == 0) return "the level has no cells";
  if (query.all_starts && !std::holds_alternative<LevelStart>(query.from) &&
      !std::holds_alternative<State>(query.from)) {
    return "a play cannot begin both on all starts and somewhere else";
  }
  if (std::holds_alternative<Outside>(query.from)) return std::nullopt;
  if (std::holds_alternative<LevelStart>(query.from)) {
    const std::span<const Point> starts = level.starts();
    if (starts.empty()) return "the level has no start";
    if (starts.size() > 1 && !query.all_starts) {
      return concat("the level has ", starts.size(), " starts (", starts[0], " and ", starts[1],
                    starts.size() > 2 ? " among them" : "", "), and none was picked");
    }
  }
  const auto* state = std::get_if<State>(&query.from);
  if (state != nullptr && state->blocks) {
    const Rect bounds = state->outside ? with_ring(level.bounds()) : level.bounds();
    for (const Point block : *state->blocks) {
      if (!bounds.contains(block)) return concat("the block at ", off_grid(block, bounds));
    }
  }
  for (const auto& [cell, value] : state != nullptr ? state->states : std::map<Point, int>()) {
    if (value < 0 || value > max_state)
      return concat("the state of ", cell, " must be from 0 to 15, not ", value);
  }
  for (const Point cell : other_start_cells(level, query)) {
    if (auto fault = standing_fault(level, cell, state)) return fault;
  }
  return standing_fault(level, start_cell(level, query), state);
}

std::optional<std::string> inventory_fault(const Level& level, const Query& query) {
  bool negative = false;
  if (const auto* state = std::get_if<State>(&query.from)) {
    negative = std::ranges::any_of(state->held, [](std::int64_t count) { return count < 0; });
  } else {
    negative = query.breaks.value_or(0) < 0 ||
               std::ranges::any_of(query.held, [](const Holding& item) { return item.count < 0; });
  }
  if (negative) return "the breaks and items held cannot be fewer than 0";
  if (LevelAccess::data(level).program) {
    std::vector<std::int64_t> held;
    fill_inventory(level, query, query.minimize, held);
    for (std::size_t index = 0; index < held.size(); ++index) {
      const ItemKind& kind = level.kinds()[index];
      if (kind.max && held[index] > *kind.max)
        return concat(held[index], " of `", kind.name, "` are held, but its `max` is ", *kind.max);
    }
  }
  for (const ExtraCost& extra : query.extra_costs) {
    if (auto fault = cost_fault(extra.cost)) return concat("at ", extra.at, ", ", *fault);
  }
  return std::nullopt;
}

Point start_cell(const Level& level, const Query& query) {
  if (const auto* state = std::get_if<State>(&query.from)) return state->at;
  if (const auto* cell = std::get_if<Point>(&query.from)) return *cell;
  if (std::holds_alternative<LevelStart>(query.from)) return level.starts()[0];
  return {level.bounds().x - 1, level.bounds().y - 1};
}

std::vector<Point> other_start_cells(const Level& level, const Query& query) {
  if (const auto* state = std::get_if<State>(&query.from)) return state->others;
  if (!query.all_starts || level.starts().empty()) return {};
  return {level.starts().begin() + 1, level.starts().end()};
}

bool has_goal(const Level& level, const Query& query) {
  return query.to || !query.goals.empty() || !level.exits().empty() ||
         query.collect != Collect::none || !LevelAccess::data(level).targets.empty() ||
         LevelAccess::data(level).has_win();
}

void list_goals(const Level& level, const Query& query, std::vector<Point>& goals) {
  goals = query.goals;
  if (query.to) goals.push_back(*query.to);
  std::ranges::sort(goals);
  goals.erase(std::unique(goals.begin(), goals.end()), goals.end());
  if (goals.empty()) goals.assign(level.exits().begin(), level.exits().end());
}

void fill_inventory(const Level& level, const Query& query, Minimize minimize,
                    std::vector<std::int64_t>& held) {
  if (const auto* state = std::get_if<State>(&query.from)) {
    held = state->held;
    held.resize(level.kinds().size());
    // Leaves room to add to a count that a game set to the largest number.
    for (std::int64_t& count : held) count = std::min(count, std::int64_t{1} << 60);
    return;
  }
  held.assign(level.kinds().size(), 0);
  for (const Holding& item : query.held) {
    const std::optional<Kind> kind = level.find_kind(item.kind);
    if (kind) held[static_cast<std::size_t>(*kind)] += item.count;
  }
  const std::optional<int> most = level.kinds()[break_kind].max;
  held[break_kind] = break_budget(query).value_or(minimize != Minimize::breaks ? 0
                                                  : most                       ? *most
                                                                               : unlimited_breaks);
}

Level with_blocked_cells(const Level& level, const Query& query) {
  if (query.blocked.empty()) return level;
  LevelData edited = LevelAccess::data(level);
  std::vector<Point> walkers;
  if (!start_fault(level, query)) {
    walkers = other_start_cells(level, query);
    walkers.push_back(start_cell(level, query));
  }
  for (const Point cell : query.blocked) {
    if (level.bounds().contains(cell) && std::ranges::find(walkers, cell) == walkers.end()) {
      edited.planes.set(cell, Terrain::rock);
    }
  }
  put_things_in_order(edited);
  return LevelAccess::adopt(std::move(edited));
}

}  // namespace keyway::detail

std::optional<std::int64_t> keyway::break_budget(const Query& query) {
  if (const auto* state = std::get_if<State>(&query.from)) {
    return state->held.empty() ? 0 : state->held[break_kind];
  }
  std::optional<std::int64_t> budget = query.breaks;
  for (const Holding& item : query.held) {
    if (item.kind == "break") budget = budget.value_or(0) + item.count;
  }
  return query.minimize == Minimize::breaks ? budget : budget.value_or(0);
}
