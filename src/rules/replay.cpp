#include "rules/replay.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>
#include <utility>

#include "base/concat.hpp"
#include "keyway/names.hpp"
#include "rules/rules.hpp"

namespace keyway::detail {
namespace {

Playback start_play(const PlaySetting& setting, State start) {
  Playback play{.state = std::move(start)};
  Referee game(setting.level, play.state, play.record, setting.extra_costs);
  game.begin();
  for (int walker = 0; walker < game.walkers(); ++walker) {
    play.record.path.push_back(game.position(walker));
    if (game.walkers() > 1) play.walkers.push_back(walker);
  }
  return play;
}

/// Returns whether the move was legal; if not, `play` is of no more use.
bool extend(const PlaySetting& setting, Referee& game, Playback& play, const Move& move) {
  if (play.state.stranded) return false;
  play.last_move = play.record.cells();
  const Outcome outcome = game.play(move);
  if (outcome == Outcome::illegal) return false;
  play.state.stranded = outcome == Outcome::endless;
  if (!play.walkers.empty()) play.walkers.resize(play.record.cells(), move.walker);
  if (setting.list_moves) play.moves.push_back(move);
  ++play.move_count;
  return true;
}

/// Reads a path as moves. A link may lie beside a step, and a lever beside another, so this is a
/// depth-first search, though one that seldom branches.
class PathReader {
 public:
  PathReader(const PlaySetting& setting, std::span<const Point> path, std::span<const int> walkers)
      : setting_(setting), path_(path), walkers_(walkers) {}

  Playback read(State start, const Goal& goal) {
    play_ = start_play(setting_, start);
    std::optional<Playback> whole;
    std::size_t furthest = 0;
    do {
      const std::size_t cells = follow();
      furthest = std::max(furthest, cells);
      if (cells < path_.size()) continue;
      if (branches_.empty() && !whole) return std::move(play_);
      if (meets(setting_.level, goal, play_.state)) return std::move(play_);
      if (!whole) whole = play_;
    } while (backtrack());
    if (whole) return std::move(*whole);
    Playback part =
        PathReader(setting_, path_.first(furthest), walkers_).read(std::move(start), goal);
    part.legal = false;
    return part;
  }

 private:
  /// A reading not yet tried: the play is cut back to these sizes, and goes on with `move`.
  struct Branch {
    Move move;
    State state;
    std::size_t cells;
    std::size_t events;
    Cost cost;
    std::int64_t moves;
  };

  /// Goes on as far as the path fits; returns how many of its cells did.
  std::size_t follow() {
    Referee game(setting_.level, play_.state, play_.record, setting_.extra_costs);
    for (;;) {
      play_.record.forgotten = play_.record.cells();
      play_.record.path.clear();
      if (!next_) skip_bare_floor();
      const std::size_t cells = play_.record.cells();
      if (cells >= path_.size()) return cells;
      if (!next_) choose(game);
      if (!next_ || !extend(setting_, game, play_, *std::exchange(next_, std::nullopt)) ||
          !fits(cells)) {
        return cells;
      }
    }
  }

  void skip_bare_floor() {
    if (!play_.walkers.empty() || play_.state.blocks || play_.state.stranded) return;
    const std::span<const Point> rest = path_.subspan(play_.record.cells() - 1);
    const std::size_t steps = walk_bare_floor(setting_, rest, play_.record.cost);
    if (steps == 0) return;
    for (std::size_t step = 1; setting_.list_moves && step <= steps; ++step) {
      play_.moves.push_back({.to = rest[step]});
    }
    play_.record.forgotten += steps;
    play_.move_count += static_cast<std::int64_t>(steps);
    play_.last_move = play_.record.cells() - 1;
    play_.state.at = rest[steps];
  }

  void choose(const Referee& game) {
    const std::size_t index = play_.record.cells();
    const int walker = walkers_.empty() ? 0 : walkers_[index];
    if (walker < 0 || walker >= game.walkers()) return;
    const Point from = game.position(walker);
    candidates_.clear();
    game.offer_moves(walker, from, [&](const Move& move) {
      if ((move.how == Move::How::lever ? from : move.to) == path_[index]) {
        candidates_.push_back(move);
      }
    });
    if (candidates_.size() > 1) {
      // A link costs no more than a diagonal step or a jump to the same cell.
      std::stable_partition(candidates_.begin(), candidates_.end(), [&](const Move& move) {
        return move.how == Move::How::link || manhattan(from, move.to) == 1;
      });
      std::vector<State>& seen = seen_[index];
      if (std::ranges::find(seen, play_.state) != seen.end()) return;
      seen.push_back(play_.state);
    }
    for (; candidates_.size() > 1; candidates_.pop_back()) {
      branches_.push_back({candidates_.back(), play_.state, index, play_.record.events.size(),
                           play_.record.cost, play_.move_count});
    }
    if (!candidates_.empty()) next_ = candidates_[0];
  }

  [[nodiscard]] bool fits(std::size_t first) const {
    const std::vector<Point>& made = play_.record.path;
    if (first + made.size() > path_.size()) return false;
    for (std::size_t index = first; index < first + made.size(); ++index) {
      if (made[index - first] != path_[index]) return false;
      if (!walkers_.empty() && walkers_[index] != walkers_[first]) return false;
    }
    return true;
  }

  bool backtrack() {
    if (branches_.empty()) return false;
    Branch& branch = branches_.back();
    next_ = branch.move;
    play_.state = std::move(branch.state);
    play_.record.forgotten = branch.cells;
    play_.record.path.clear();
    play_.record.events.resize(branch.events);
    play_.record.cost = branch.cost;
    play_.move_count = branch.moves;
    if (!play_.walkers.empty()) play_.walkers.resize(branch.cells);
    if (setting_.list_moves) play_.moves.resize(static_cast<std::size_t>(branch.moves));
    branches_.pop_back();
    return true;
  }

  const PlaySetting& setting_;
  std::span<const Point> path_;
  std::span<const int> walkers_;
  Playback play_;
  std::optional<Move> next_;
  std::vector<Move> candidates_;
  std::vector<Branch> branches_;
  std::map<std::size_t, std::vector<State>> seen_;  ///< The states that have branched, by index.
};

/// The first steps of a path from a cell of the grid that each go to floor beside the last. Every
/// route is replayed, and on a plain level this is nearly all of it.
std::size_t count_straight_steps(const Planes& planes, std::span<const Point> path) {
  const auto apart = [](int a, int b) { return std::abs(std::int64_t{a} - b); };
  const auto stops = [&](Point from, Point to) {
    return apart(from.x, to.x) + apart(from.y, to.y) != 1 || !planes.is_floor(to);
  };
  const auto last = std::adjacent_find(path.begin(), path.end(), stops);
  return last == path.end() ? path.size() - 1 : static_cast<std::size_t>(last - path.begin());
}

}  // namespace

std::size_t walk_bare_floor(const PlaySetting& setting, std::span<const Point> path, Cost& cost) {
  const LevelData& level = setting.level;
  constexpr Features terrain = feature::walls | feature::diagonals | feature::costs;
  const Features features = level.features();
  if ((features & (feature::clock | feature::custom | feature_of(Role::block))) != 0) return 0;
  const Rect bounds = level.bounds();
  const bool has_things = (features & ~terrain) != 0;
  const auto is_bare = [&](Point cell) {
    return bounds.contains(cell) && level.planes.is_floor(cell) &&
           (!has_things || site_at(level, cell).features == 0);
  };
  if (has_things && !is_bare(path[0])) return 0;
  Cost sum = cost;
  std::size_t next = 1;
  if (!has_things && !level.costs && setting.extra_costs.empty() && bounds.contains(path[0])) {
    next += count_straight_steps(level.planes, path);
    sum.straight += static_cast<std::int64_t>(next - 1) * unit_cost;
  }
  for (; next < path.size() && sum.straight + sum.diagonal < max_total_cost; ++next) {
    const Point from = path[next - 1];
    const Point to = path[next];
    if (!is_bare(to)) break;
    if (manhattan(from, to) == 1) {
      sum.straight += cost_of(level, setting.extra_costs, to);
    } else if (level.diagonals != Diagonals::never && std::abs(to.x - from.x) == 1 &&
               std::abs(to.y - from.y) == 1 && is_bare({from.x, to.y}) && is_bare({to.x, from.y})) {
      sum.diagonal += cost_of(level, setting.extra_costs, to);
    } else {
      break;
    }
  }
  cost = sum;
  return next - 1;
}

Goal goal_of(const Task& task) {
  return {task.goals, task.collect_keys, task.collect_loot, task.needs_targets};
}

bool meets(const LevelData& level, const Goal& goal, const State& state) {
  const auto is_on_goal = [&](Point cell) {
    return goal.cells.empty() || std::ranges::binary_search(goal.cells, cell);
  };
  const auto has_key = [&](const Item& item) {
    const std::set<Point>& gone = item.pickup == Pickup::touch ? state.touched : state.taken;
    return item.kind == break_kind || gone.contains(item.at);
  };
  const auto has_loot = [&](Point cell) { return state.taken.contains(cell); };
  if (state.stranded || !is_on_goal(state.at) || !std::ranges::all_of(state.others, is_on_goal) ||
      (goal.keys && !std::ranges::all_of(level.items, has_key)) ||
      (goal.loot && !std::ranges::all_of(level.loot, has_loot))) {
    return false;
  }
  if ((!level.fixtures && !level.program) || !goal.targets) return true;
  State copy = state;
  Record unused;
  Referee game(level, copy, unused);
  game.derive();
  return game.are_conditions_met() && game.wins();
}

std::optional<std::string> obstruction_fault(const LevelData& level, State state) {
  Record unused;
  const Referee game(level, state, unused);
  for (int walker = 0; walker < game.walkers(); ++walker) {
    const Point cell = game.position(walker);
    // Rules may put a block on a walker.
    const Features roles = game.obstructions(cell) & feature::any_role &
                           ~(level.sets_blocks() ? feature_of(Role::block) : 0);
    if (roles == 0) continue;
    const auto role = static_cast<Role>(std::countr_zero(roles));
    return concat("the start ", cell, " is on a cell that is `", name_of(role),
                  "`; a play must begin on floor");
  }
  return std::nullopt;
}

Playback play_moves(const PlaySetting& setting, State start, std::span<const Move> moves) {
  Playback play = start_play(setting, std::move(start));
  Referee game(setting.level, play.state, play.record, setting.extra_costs);
  play.legal = std::ranges::all_of(moves, [&](const Move& move) {
    play.move_steps.push_back(static_cast<std::int64_t>(play.record.cells()));
    return extend(setting, game, play, move);
  });
  return play;
}

Playback play_path(const PlaySetting& setting, State start, std::span<const Point> path,
                   std::span<const int> walkers, const Goal& goal) {
  bool begins_right = path.size() > start.others.size() && path[0] == start.at &&
                      (walkers.empty() ? start.others.empty() : walkers.size() == path.size());
  for (std::size_t other = 0; begins_right && other < start.others.size(); ++other) {
    begins_right = path[other + 1] == start.others[other];
  }
  if (!begins_right) return {.legal = false};
  return PathReader(setting, path, walkers).read(std::move(start), goal);
}

}  // namespace keyway::detail
