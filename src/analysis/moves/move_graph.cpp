#include "analysis/moves/move_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/relaxed/relaxed_pushes.hpp"
#include "model/cost.hpp"

namespace keyway::detail {
namespace {

/// Each takes some 10 bytes in a search.
constexpr std::size_t most_vertices = std::size_t{1} << 25;

/// Whether the blocks would surely make too many modes, if they went everywhere that they might.
bool has_roaming_blocks(const Task& task, Id most_modes, Budget& budget) {
  const std::vector<Point> blocks = task.blocks();
  if (blocks.size() < 2) return false;
  const auto range = static_cast<double>(RelaxedPushes(task, budget).range_of(blocks).size());
  const auto count = static_cast<double>(blocks.size());
  return std::pow(range / count, count) > most_modes;
}

}  // namespace

MoveGraph::MoveGraph(const Task& task, Budget& budget)
    : StepTable(task.data(), task.supply(break_kind) > 0, budget),
      task_(&task),
      ends_anywhere_(task.goals.empty() && (!task.needs_targets || (task.data().targets.empty() &&
                                                                    !task.data().has_win()))) {}

std::optional<MoveGraph> MoveGraph::of(const Task& task, const GraphOptions& options,
                                       Budget& budget) {
  if (task.rest.stranded) return std::nullopt;
  MoveGraph graph(task, budget);
  GraphOptions limited = options;
  limited.most_modes = std::clamp<Id>(most_vertices / graph.cells(), 1, options.most_modes);
  if (!options.accepts_part && has_roaming_blocks(task, limited.most_modes, budget))
    return std::nullopt;
  for (Listed promoted = Inventory::nothing(task);;) {
    Inventory inventory(task, promoted, budget);
    std::optional<Exploration> found =
        task.uses_only(listed_features)
            ? graph.read_level()
            : explore(task, graph, inventory, promoted, limited, budget);
    if (!found) continue;
    if (!found->is_whole && !options.accepts_part) return std::nullopt;
    inventory.index_prizes();
    graph.adopt(*found);
    graph.add_labels(*found, inventory, options.keeps_doors);
    if (!graph.add_links(*found, options.most_steps)) return std::nullopt;
    return graph;
  }
}

std::size_t modes_worth_listing(const Task& task) {
  const LevelData& level = task.data();
  const auto things =
      level.items.size() + level.doors.size() + (task.supply(break_kind) > 0 ? 16 : 0) +
      std::ranges::count_if(
          level.loot, [&](Point at) { return task.collect_loot && level.fixtures_at(at).empty(); });
  return std::size_t{16} << std::min<std::size_t>(things, 12);
}

/// With no mechanic there is one mode, and the table of steps is its graph but for the links.
Exploration MoveGraph::read_level() {
  const LevelData& level = task_->data();
  const bool breakable = task_->supply(break_kind) > 0;
  const auto is_open = [&](Point at) {
    return level.planes.is_floor(at) || (breakable && level.planes.is_wall(at));
  };
  Exploration found(budget());
  budget().spend(task_->starts.size() + task_->goals.size() + level.one_ways.size() +
                 level.links.size());
  for (const auto& starts : {task_->starts, task_->rest.others}) {
    for (const Point start : starts) found.starts.push_back(cell(start));
  }
  for (const Vertex start : found.starts) mark(start, linked);
  for (const Point at : task_->goals) mark(cell(at), is_open(at) ? goal : 0U);
  for (const auto [at, direction] : level.one_ways) {
    if (!is_open(at)) continue;
    found.singles.push_back(cell(at));
    mark(cell(at), linked);
    if (may_go(cell(at), direction)) mark(beside(cell(at), direction), linked);
  }
  for (const auto [from, to, forced] : level.links) {
    if (!is_open(from) || !is_open(to)) continue;
    found.edges.push_back({cell(from), cell(to), count_of(found.moves), 1, {task_->cost_of(to)}});
    found.moves.push_back({.to = {to.x - from.x, to.y - from.y}, .how = Move::How::link});
  }
  found.flags.swap(flags_);
  return found;
}

void MoveGraph::adopt(Exploration& found) {
  is_whole_ = found.is_whole;
  flags_.swap(found.flags);
  first_waypoint_ = size();
  singles_.swap(found.singles);
  passed_.swap(found.passed);
  moves_.swap(found.moves);
  fates_.swap(found.fates);
  const auto walkers = found.starts.begin() + std::ssize(task_->starts);
  starts_.assign(found.starts.begin(), walkers);
  others_.assign(walkers, found.starts.end());

  for (const Exploration::Waypoint& waypoint : found.waypoints) {
    singles_.push_back(size());
    if (waypoint.is_goal) goals_.push_back(size());
    flags_.push_back(linked | (waypoint.is_wall ? wall : 0) | (waypoint.is_goal ? goal : 0));
    waypoint_cells_.push_back(waypoint.cell);
  }
  // A look for steps into a waypoint must find no cell beside it.
  if (!found.waypoints.empty()) flags_.resize(flags_.size() + stride());
  const auto renumber = [&](Vertex& vertex) {
    if (vertex >= Exploration::first_waypoint)
      vertex += first_waypoint_ - Exploration::first_waypoint;
  };
  for (Exploration::Edge& edge : found.edges) {
    renumber(edge.from);
    renumber(edge.to);
  }
  for (auto& [vertex, source] : found.sources) renumber(vertex);
  for (auto& [vertex, cell] : passed_) renumber(vertex);

  const auto look_at = [&](Vertex vertex) {
    if (!has(vertex, goal)) return;
    if (!ends_anywhere_) return goals_.push_back(vertex);
    flags_[vertex] =
        static_cast<std::uint8_t>((flags_[vertex] ^ goal) | (has(vertex, steps) ? 0U : linked));
  };
  for (Vertex first = 0; first < first_waypoint_; first += cells()) {
    for (const Point at : task_->goals) look_at(first + cell(at));
    for (Cell at = 0; task_->goals.empty() && !task_->uses_only(listed_features) && at < cells();
         ++at)
      look_at(first + at);
  }
}

/// Makes lengths whole numbers that order plays of up to `most_steps` as the task does.
bool MoveGraph::add_links(Exploration& found, std::int64_t most_steps) {
  const Task& task = *task_;
  const CostRange costs = task.cost_range();
  const std::int64_t divisor = costs.unit;
  const StepWeights weights =
      task.uses(feature::diagonals)
          ? StepWeights::of(task.data().diagonal_cost, most_steps * (costs.most / divisor))
          : StepWeights{};
  const auto weigh = [&](Cost cost) {
    cost = {cost.straight / divisor, cost.diagonal / divisor};
    return static_cast<double>(cost.straight) * static_cast<double>(weights.straight) +
           static_cast<double>(cost.diagonal) * static_cast<double>(weights.diagonal);
  };
  double heaviest = weigh({costs.most});
  for (const Exploration::Edge& edge : found.edges) heaviest = std::max(heaviest, weigh(edge.cost));
  // A count that comes before the cost outweighs any cost.
  const bool by_moves = task.minimize == Minimize::moves;
  const bool counts = by_moves || (task.minimize == Minimize::steps && task.uses(feature::uneven));
  const double per_count = counts ? heaviest * static_cast<double>(most_steps) + 1 : 0;
  // Rounded so that a bound stays one although a diagonal's weight is only close.
  length_of_one_ =
      counts ? per_count : weigh({unit_cost}) * (task.uses(feature::diagonals) ? 1 + 1e-6 : 1);
  most_bound_ = counts ? most_steps : INT64_MAX;
  double longest = 0;
  const auto length_of = [&](Id taken, Cost cost) {
    if (most_steps == 0) return Length{1};
    const double length = weigh(cost) + per_count * (by_moves ? std::min(taken, 1U) : taken);
    longest = std::max(longest, length);
    return static_cast<Length>(std::min<double>(length, never));
  };

  unit_ = length_of(1, {unit_cost});
  if (most_steps > 0 && task.uses(feature::costs | feature::extra_costs)) {
    step_lengths_ = filled(cells(), unit_, budget());
    for (Cell at = 0; at < cells(); ++at)
      step_lengths_[at] = length_of(1, {task.cost_of(point(at))});
    unit_ = std::ranges::min(step_lengths_);
  }
  is_unit_ = step_lengths_.empty() && unit_ == 1;
  for (const bool back : {false, true}) {
    (back ? links_back_ : links_).fill(size(), [&](const auto& add) {
      for (const Exploration::Edge& edge : found.edges) {
        const Length length = length_of(edge.steps, edge.cost);
        is_unit_ = is_unit_ && length == 1;
        add(back ? edge.to : edge.from, Link{back ? edge.from : edge.to, edge.move, length});
      }
    });
  }
  for (const Exploration::Edge& edge : found.edges) {
    mark(edge.from, linked);
    mark(edge.to, linked);
    most_edges_ = std::max(most_edges_, 4 + links_[edge.from].size());
  }
  // A best play is a simple path between one gain or payment and the next.
  const auto legs = static_cast<double>(prizes_.size() + locks_.size() + 1);
  return unit_ > 0 && (is_unit_ || longest * size() * legs * 2 < never);
}

void MoveGraph::add_labels(const Exploration& found, const Inventory& inventory, bool keeps_doors) {
  kinds_ = inventory.kinds;
  locks_ = inventory.locks;
  const bool breakable = task_->supply(break_kind) > 0;
  if (!inventory.listed.kinds[break_kind] && breakable) {
    wall_count_ = task_->data().planes.count_walls();
  }
  Vec<std::int64_t> all_take(kinds_.size(), 0, budget());
  for (const GraphLock& lock : locks_) all_take[lock.kind] += lock.count;
  const auto matters = [&](Id id) {
    if (id == no_id) return false;
    const GraphLock& lock = locks_[id];
    return keeps_doors || kinds_[lock.kind].held < (lock.spent ? all_take[lock.kind] : lock.count);
  };
  most_needed_.assign(kinds_.size(), 0);
  for (Id lock = 0; lock < locks_.size(); ++lock) {
    std::int64_t& most = most_needed_[locks_[lock].kind];
    if (matters(lock)) most = std::max(most, locks_[lock].count);
  }
  Vec<Id> prize_ids(budget());
  for (const Prize& prize : inventory.prizes) {
    const bool is_useful = prize.kind == break_kind
                               ? kinds_[break_kind].held < wall_count_
                               : prize.kind != no_kind && most_needed_[prize.kind] > 0;
    prize_ids.push_back(is_useful || prize.required ? count_of(prizes_) : no_id);
    if (prize_ids.back() != no_id) prizes_.push_back(prize);
    required_count_ += prize.required ? 1 : 0;
  }

  AdjacencyLists<Id>::Pairs labels(budget());
  const auto add_lock = [&](Vertex at, Id lock) {
    if (has(at, spot)) return;
    mark(at, spot);
    spots_.push_back(at);
    labels.emplace_back(at, lock);
  };
  const auto add_prizes = [&](Vertex at, Id source) {
    for (const Id prize : inventory.prizes_from(source)) {
      if (prize_ids[prize] == no_id) continue;
      add_lock(at, no_id);
      labels.emplace_back(at, prize_ids[prize]);
    }
  };
  const bool was_explored = !task_->uses_only(listed_features);
  for (Vertex first = 0; first < first_waypoint_; first += cells()) {
    budget().spend(inventory.labelled.size());
    for (const Cell at : inventory.labelled) {
      if (has(first + at, spot) || (was_explored && flags_[first + at] == 0)) continue;
      // A cell that no step leads into or out of may still have a link.
      const Terrain terrain = task_->level.terrain(point(at));
      if (terrain == Terrain::rock || (terrain == Terrain::wall && !breakable)) continue;
      if (matters(inventory.lock_at(at))) add_lock(first + at, inventory.lock_at(at));
      add_prizes(first + at, at);
    }
  }
  has_simple_walls_ = modes() == 1;
  for (Vertex at = first_waypoint_; const Exploration::Waypoint& waypoint : found.waypoints) {
    if (matters(waypoint.lock)) add_lock(at, waypoint.lock);
    has_simple_walls_ = has_simple_walls_ && !waypoint.is_wall;
    ++at;
  }
  for (const auto& [at, source] : found.sources) add_prizes(at, source);
  // Breaks that are in the mode cannot be counted by their walls.
  const bool hides_walls =
      breakable && inventory.listed.kinds[break_kind] && task_->minimize == Minimize::breaks;
  has_simple_walls_ =
      wall_count_ == 0 ? !hides_walls : has_simple_walls_ && !inventory.tests_a_wall;
  if (!std::ranges::is_sorted(spots_)) std::ranges::sort(spots_);
  labels_.fill(size(), [&](const auto& add) {
    for (const auto& [at, label] : labels) add(at, label);
  });
}

void MoveGraph::seal(Vertex vertex) {
  if (vertex < first_waypoint_) allow_only(vertex, 0);
  flags_[vertex] &= static_cast<std::uint8_t>(~linked);
}

Vec<bool> MoveGraph::find_doomed(bool surely) const {
  Vec<bool> is_doomed(size(), false, budget());
  Vec<Id> ways_out = filled<Id>(size(), 0, budget());
  Vec<Vertex> stack(budget());
  const auto counts = [&](Vertex to) { return surely || (lock_at(to) == no_id && !has(to, wall)); };
  const auto judge = [&](Vertex at, bool dies) {
    const bool moves =
        !surely || at >= first_waypoint_ || (fates_[at] & Exploration::must_move) != 0;
    if (is_doomed[at] || ways_out[at] > 0 || !dies || !moves ||
        (surely && has(at, ends_anywhere_ ? spot : goal)))
      return;
    is_doomed[at] = true;
    stack.push_back(at);
  };
  for (Vertex at = 0; at < size(); ++at) {
    budget().spend();
    for (const Link& link : links_[at])
      ways_out[at] += link.move != Exploration::give_up && counts(link.other) ? 1 : 0;
    judge(at, at < first_waypoint_ && (fates_[at] & Exploration::may_die) != 0);
  }
  while (!stack.empty()) {
    const Vertex to = stack.back();
    stack.pop_back();
    for (const Link& link : links_back_[to]) {
      if (link.move == Exploration::give_up) continue;
      ways_out[link.other] -= counts(to) ? 1 : 0;
      judge(link.other, true);
    }
  }
  return is_doomed;
}

Vec<bool> MoveGraph::seal_doomed() {
  if (fates_.empty()) return Vec<bool>(budget());
  const Vec<bool> surely = find_doomed(true);
  Vec<bool> perhaps = find_doomed(false);
  for (Vertex at = 0; at < size(); ++at) {
    if (surely[at] && std::ranges::count(starts_, at) == 0) seal(at);
  }
  return perhaps;
}

MoveGraph::Link MoveGraph::edge(Vertex from, Vertex to) const {
  Link best{to, no_id, never};
  for_each_step(from, [&](Vertex next) { best.length = next == to ? step_into(to) : best.length; });
  for (const Link& link : links_[from]) {
    if (link.other == to && link.length < best.length) best = link;
  }
  return best;
}

Length MoveGraph::length(std::span<const Vertex> path) const {
  if (is_unit_) return std::ssize(path) - 1;
  Length total = 0;
  for (std::size_t index = 1; index < path.size(); ++index)
    total += edge(path[index - 1], path[index]).length;
  return total;
}

std::int64_t MoveGraph::lower_bound(Length length) const {
  return std::min(static_cast<std::int64_t>(static_cast<double>(length) / length_of_one_),
                  most_bound_);
}

std::vector<Move> MoveGraph::moves_of(std::span<const Vertex> path) const {
  std::vector<Move> moves;
  for (std::size_t index = 1; index < path.size(); ++index) {
    const Id move = edge(path[index - 1], path[index]).move;
    if (move == Exploration::give_up) {
      moves.pop_back();
    } else if (move != no_id) {
      moves.push_back(moves_[move]);
      moves.back().to = shifted(point_of(path[index - 1]), moves_[move].to);
    } else if (path[index - 1] < first_waypoint_) {
      moves.push_back({.to = point_of(path[index])});
    }
  }
  return moves;
}

}  // namespace keyway::detail
