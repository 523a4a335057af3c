#include "engines/regions/questions.hpp"

#include <algorithm>

#include "analysis/answers.hpp"
#include "analysis/simplify.hpp"
#include "analysis/skippable_doors.hpp"
#include "engines/regions/search/softlock.hpp"

namespace keyway::detail::regions {
namespace {

std::optional<MoveGraph> graph_of(const Task& task, Modes allowed, Budget& budget) {
  if (allowed == Modes::few)
    return MoveGraph::of(task, {.most_modes = 4, .accepts_part = true}, budget);
  std::size_t modes = modes_worth_listing(task);
  // The general engine keeps separate blocks from multiplying, and this one does not.
  if (task.blocks().size() > 1) modes = std::min(modes, (1 << 21) / area(task.level.bounds()) + 1);
  return MoveGraph::of(task, {.most_modes = static_cast<Id>(modes)}, budget);
}

/// Runs a search, and says whether it finished. Where a lock is many nodes the pruning is weaker,
/// so the general engine gets its turn in the end.
bool finishes(const MoveGraph& moves, const auto& search) {
  const bool is_plain = moves.modes() == 1 && moves.has_simple_walls();
  return moves.budget().within(is_plain ? UINT64_MAX : 100'000'000, search);
}

/// Whether some play of the graph meets the goal.
Status wins(const MoveGraph& moves) {
  const RegionGraph graph(moves, {});
  bool can_win = false;
  if (!finishes(moves, [&] { can_win = WinSearch(graph, moves.budget()).can_win_from_start(); })) {
    return Status::unknown;
  }
  return can_win ? Status::found : Status::impossible;
}

bool is_lost_even_relaxed(const Task& task, Budget& budget) {
  const std::optional<Task> relaxed = relax(task);
  const std::optional<MoveGraph> moves =
      relaxed ? MoveGraph::of(*relaxed, {}, budget) : std::nullopt;
  return moves && wins(*moves) == Status::impossible;
}

/// Publishes the cells that some play of the graph comes to, now and then and at the end.  Returns
/// them, or nothing if it did not finish.
Vec<std::uint8_t> explore(const MoveGraph& moves, Reach& reach) {
  Budget& budget = moves.budget();
  const RegionGraph graph(moves, {.merges_alike = false});
  IdSet reached(graph.size(), budget);
  Vec<std::uint8_t> cells = filled<std::uint8_t>(moves.cells(), 0, budget);
  std::size_t published = 0;
  const auto publish = [&] {
    if (reached.size() == published) return;
    const auto is_reached = [&](Vertex vertex) {
      return graph.node_of[vertex] != no_id && reached.has(graph.node_of[vertex]);
    };
    for (Id mode = 0; mode < moves.modes(); ++mode) {
      budget.spend(cells.size() / 8);
      for (Vertex vertex = mode * moves.cells(); std::uint8_t & cell : cells)
        cell |= is_reached(vertex++) ? 1 : 0;
    }
    for (const auto& [vertex, cell] : moves.passed()) cells[cell] |= is_reached(vertex) ? 1 : 0;
    write_reach(moves.task(), cells, budget, reach);
    published = reached.size();
  };
  if (!finishes(moves, [&] { WinSearch(graph, budget).explore(reached, publish); }))
    return Vec<std::uint8_t>(budget);
  publish();
  return cells;
}

/// The locks, one-way cells and links that the searches on `graph` went back on most often.
std::vector<Point> hardest_things(const RegionGraph& graph) {
  std::vector<std::pair<std::uint64_t, Point>> things;
  const auto add = [&](Point at, Node node) {
    if (node == no_id || graph.backtracks[node] == 0) return;
    things.emplace_back(std::exchange(graph.backtracks[node], 0), at);
  };
  const LevelData& level = graph.moves.task().data();
  for (const Door& door : level.doors) add(door.at, graph.node_at(door.at));
  for (const OneWay& one_way : level.one_ways) add(one_way.at, graph.node_at(one_way.at));
  for (const Link& link : level.links) add(link.from, graph.node_at(link.to));
  std::sort(things.rbegin(), things.rend());
  std::vector<Point> points(std::min<std::size_t>(things.size(), 8));
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = things[i].second;
  return points;
}

/// Runs a search on `graph`, and if a limit stops it, says what was hard.
bool finishes(const RegionGraph& graph, Check& check, const auto& search) {
  try {
    return finishes(graph.moves, search);
  } catch (const LimitReached&) {
    check.hard = hardest_things(graph);
    throw;
  }
}

Finding softlock_along(const MoveGraph& moves, const Path& path) {
  return {.type = Finding::Type::softlock,
          .path = {moves.point_of(path[0])},
          .choices = moves.moves_of(path)};
}

/// Whether a play that the graph has as lost is a softlock: the walker may yet be doomed, or have
/// won on the way by a `win` that the graph leaves to its choice.
bool is_softlock(const MoveGraph& moves, const Path& path, const Vec<bool>& may_be_doomed) {
  if (!may_be_doomed.empty() && may_be_doomed[path.back()]) return false;
  return !moves.task().data().has_win() ||
         !passes_goal(moves.task(), moves.point_of(path[0]), moves.moves_of(path));
}

/// The verdict on the plays of the graph, with a softlock's play if `wants_play`.
void judge(MoveGraph& moves, bool wants_play, Check& check) {
  Budget& budget = moves.budget();
  const Vec<bool> may_be_doomed = moves.seal_doomed();
  const RegionGraph coarse(moves, {});
  bool found = false;
  if (!finishes(coarse, check, [&] { found = WinSearch(coarse, budget).can_win_from_start(); }))
    return;
  if (!found) {
    check.status = Check::Status::unsolvable;
    return;
  }
  check.proved = Check::Proved::winnable;
  // Where nothing is spent and every step can be undone, no play is worse off than the start.
  if (!coarse.has_spent_doors && coarse.wall_count == 0 && coarse.one_way_edges.empty() &&
      (coarse.starts.size() == 1 || !moves.task().uses(feature::custom))) {
    check.status = Check::Status::ok;
    return;
  }
  std::optional<RegionGraph> finer;
  const RegionGraph& graph =
      coarse.is_fine ? coarse : finer.emplace(moves, RegionOptions{.fine = true});
  SoftlockSearch search(graph, budget);
  bool is_sure = true;
  const auto find = [&] {
    found = search.find();
    if (!found || (!wants_play && !moves.task().uses(feature::custom))) return;
    const Path& path = search.first_path();
    is_sure = is_softlock(moves, path, may_be_doomed);
    if (is_sure && wants_play) check.findings = {softlock_along(moves, path)};
  };
  if (!finishes(graph, check, find) || !is_sure) return;
  check.status = found ? Check::Status::softlock : Check::Status::ok;
  if (!found || !moves.task().details) return;
  const Path& shorter = search.shorter_path();
  if (is_softlock(moves, shorter, may_be_doomed)) check.findings = {softlock_along(moves, shorter)};
}

/// A play that the first mode alone can win from until its last move, after which even the relaxed
/// task is lost, is a softlock whatever the other modes allow.
bool judge_between_bounds(const Task& task, Budget& budget, Check& check) {
  if (!relax(task)) return false;
  std::optional<MoveGraph> first =
      MoveGraph::of(task, {.most_modes = 1, .accepts_part = true}, budget);
  Check part;
  if (first) judge(*first, true, part);
  check.proved = std::max(check.proved, part.proved);
  if (part.status == Check::Status::unsolvable) {
    if (!is_lost_even_relaxed(task, budget)) return false;
  } else if (part.status == Check::Status::softlock) {
    const Finding& softlock = part.findings[0];
    if (!is_lost_even_relaxed(task_after(task, softlock.path[0], softlock.choices), budget))
      return false;
    if (task.details) check.findings = std::move(part.findings);
  } else {
    return false;
  }
  check.status = part.status;
  return true;
}

/// A level's graph, on which a door is sealed by raising its price.
class RepricedLevel final : public SealedLevel {
 public:
  RepricedLevel(const MoveGraph& moves, bool walls) : graph_(moves, {.walls = walls}) {}

  void set_sealed(const Door& door, bool sealed) override {
    graph_.locks[door.id].count = sealed ? INT64_MAX : door.count;
  }
  bool can_win() override { return wins_.can_win_from_start(); }

  void keep(Vec<Sought>& things, bool reached) override {
    const auto for_each_node = [&](const Sought& sought, const auto& visit) {
      graph_.moves.for_each_source(sought.thing.at, sought.pickup, [&](Cell cell) {
        if (graph_.node_of[cell] != no_id) visit(graph_.node_of[cell]);
      });
    };
    graph_.memory.spend(things.size() + graph_.size() / 8);
    sought_.clear();
    for (const Sought& sought : things)
      for_each_node(sought, [&](Node node) { sought_.insert(node); });
    known_.clear();
    for (Node node = 0; node < graph_.size(); ++node) {
      if (!sought_.has(node)) known_.insert(node);
    }
    wins_.explore(known_);
    std::erase_if(things, [&](const Sought& sought) {
      bool found = false;
      for_each_node(sought, [&](Node node) { found = found || known_.has(node); });
      return found != reached;
    });
  }

 private:
  RegionGraph graph_;
  WinSearch wins_{graph_, graph_.memory};
  IdSet known_{graph_.size(), graph_.memory};
  IdSet sought_{graph_.size(), graph_.memory};
};

}  // namespace

bool find_reach(const Task& task, Modes allowed, Budget& budget, Reach& reach) {
  const std::optional<MoveGraph> moves = graph_of(task, allowed, budget);
  if (!moves) return false;
  const Vec<std::uint8_t> cells = explore(*moves, reach);
  if (cells.empty() || moves->is_whole()) return !cells.empty();
  const std::optional<Task> relaxed = relax(task);
  const std::optional<MoveGraph> all = relaxed ? MoveGraph::of(*relaxed, {}, budget) : std::nullopt;
  Reach most;
  return all && explore(*all, most) == cells;
}

bool find_win(const Task& task, Modes allowed, Budget& budget, Winnable& winnable) {
  const std::optional<MoveGraph> moves = graph_of(task, allowed, budget);
  const Status status = moves ? wins(*moves) : Status::unknown;
  if (status == Status::unknown ||
      (status == Status::impossible && !moves->is_whole() && !is_lost_even_relaxed(task, budget))) {
    return false;
  }
  winnable.status = status;
  return true;
}

bool find_softlock(const Task& task, Modes allowed, Budget& budget, Check& check) {
  std::optional<MoveGraph> moves = graph_of(task, allowed, budget);
  if (!moves) return false;
  if (!moves->is_whole()) return judge_between_bounds(task, budget, check);
  judge(*moves, task.details, check);
  return check.status != Check::Status::unknown;
}

bool find_any_route(const Task& task, Budget& budget, Route& route) {
  const std::optional<MoveGraph> moves =
      MoveGraph::of(task, {.most_modes = 256, .accepts_part = true}, budget);
  if (!moves) return false;
  const RegionGraph graph(*moves, {.fine = true});
  WinSearch search(graph, budget);
  Walker walker(graph, budget);
  if (!walker.win(search)) return false;
  const Path& path = walker.walk().path;
  if (!path.empty()) write_route(task, moves->point_of(path[0]), moves->moves_of(path), route);
  return !path.empty();
}

bool find_skippable_doors(const Task& task, Budget& budget, Check& check) {
  // Elsewhere a door that is rock would change the moves beside it.
  if (!task.uses_only(MoveGraph::listed_features)) return false;
  const MoveGraph moves = MoveGraph::of(task, {.keeps_doors = true}, budget).value();
  RepricedLevel without_breaks(moves, false);
  RepricedLevel with_breaks(moves, true);
  warn_of_skippable_doors(task, without_breaks, with_breaks, budget, check);
  return true;
}

}  // namespace keyway::detail::regions
