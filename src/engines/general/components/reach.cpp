// reach: a search of the component graph, until it ends or has been everywhere that is possible.

#include <algorithm>
#include <optional>
#include <utility>

#include "base/min_queue.hpp"
#include "engines/general/components/frontier.hpp"
#include "engines/general/components/relaxed_reach.hpp"
#include "engines/general/components/searches.hpp"
#include "engines/general/questions.hpp"
#include "model/relaxed/relaxed_graph.hpp"

namespace keyway::detail::general {
namespace {

/// Floods the relaxed graph in rounds. A round uses the doors that the items of earlier rounds pay
/// for, ignoring spending, and no more walls on a way than the breaks held and found so far.
class RoundFlood {
 public:
  RoundFlood(const Problem& problem, const RelaxedGraph& graph)
      : problem_(problem),
        graph_(graph),
        rounds_(filled(graph.size(), CellMap::none, problem.budget)),
        walls_(filled(graph.size(), no_id, problem.budget)),
        held_(problem.task.held.begin(), problem.task.held.end(), problem.budget),
        earlier_(held_.size(), 0, problem.budget),
        taken_(problem.task.data().items.size(), problem.budget),
        doors_(problem.budget),
        queue_(problem.budget) {}

  /// Each cell's round. It enters only cells that pass `may_enter`.
  Vec<std::int32_t> run(const auto& may_enter) && {
    for (const Point start : problem_.task.starts) offer(graph_.cell(start), 0, true);
    for (const Point start : problem_.task.rest.others) offer(graph_.cell(start), 0, true);
    for (std::int32_t round = 0; has_next(); ++round) {
      while (has_next()) {
        problem_.budget.spend();
        const auto [walls, from] = queue_.pop();
        if (walls != walls_[from]) continue;
        if (rounds_[from] == CellMap::none) enter(from, round);
        graph_.for_each_successor(from, [&, so_far = walls](Cell to, bool /*diagonal*/) {
          if (may_enter(to)) offer(to, so_far + (graph_.is_wall(to) ? 1 : 0), false);
        });
      }
      earlier_ = held_;
      problem_.budget.spend(doors_.size() + held_.size() / 8);
      std::erase_if(doors_, [&](Cell door) {
        if (is_open(door)) queue_.push({walls_[door], door});
        return is_open(door);
      });
    }
    return std::move(rounds_);
  }

  // For `can_pay`.
  [[nodiscard]] std::int64_t held(Kind kind) const { return earlier_[kind]; }

 private:
  [[nodiscard]] bool has_next() const {
    return !queue_.empty() && queue_.top().first <= held_[break_kind];
  }

  [[nodiscard]] bool is_open(Cell cell) const {
    const Site& site = problem_.board.site(cell);
    if (site.door == nullptr || problem_.task.rest.opened.contains(site.door->at)) return true;
    return site.lock != nullptr ? choose_price(*this, *site.lock).has_value()
                                : held(site.door->kind) >= site.door->count;
  }

  void offer(Cell cell, Id walls, bool is_start) {
    if (walls >= walls_[cell]) return;
    walls_[cell] = walls;
    is_start || is_open(cell) ? queue_.push({walls, cell}) : doors_.push_back(cell);
  }

  void enter(Cell cell, std::int32_t round) {
    rounds_[cell] = round;
    if (!problem_.board.site(cell).has(feature::items)) return;
    const std::vector<Item>& items = problem_.task.data().items;
    graph_.for_each_source(graph_.point(cell), Pickup::touch, [&](Cell near) {
      for (const Item& item : things_at(items, graph_.point(near))) {
        const bool is_within_reach = near == cell || item.pickup == Pickup::touch;
        if (is_within_reach && taken_.insert(static_cast<Id>(&item - items.data()))) {
          held_[item.kind] += item.count;
        }
      }
    });
  }

  const Problem& problem_;
  const RelaxedGraph& graph_;
  Vec<std::int32_t> rounds_;
  Vec<Id> walls_;  ///< The fewest on a way to each cell.
  Vec<std::int64_t> held_;
  Vec<std::int64_t> earlier_;
  IdSet taken_;
  Vec<Cell> doors_;  ///< Met, and not yet paid for.
  MinQueue<std::pair<Id, Cell>> queue_;
};

class ReachSearch {
 public:
  explicit ReachSearch(Problem& problem)
      : problem_(problem),
        areas_(problem),
        relaxed_(problem.task.data(), supply_of(problem.task, break_kind) > 0, problem.budget),
        possible_(areas_.size(), problem.budget),
        reached_(areas_.size(), problem.budget) {
    find_possible_areas();
  }

  /// Goes on from the areas that an earlier run has reached.
  void run(bool with_puzzles, Reach& reach) {
    Budget& budget = problem_.budget;
    Problem problem(problem_.task, problem_.board, budget);
    const auto is_in_doubt = [&](Point at) {
      const Id area = areas_.of(problem.board.cell(at));
      return possible_.has(area) && !reached_.has(area);
    };
    Puzzles puzzles = with_puzzles ? Puzzles(problem, areas_, is_in_doubt) : Puzzles(budget);
    ComponentGraph graph(problem, areas_, puzzles);
    BlockGuide guide(graph);
    Frontier frontier(graph, guide);
    for (Id node = 0; node < graph.size(); ++node) frontier.push(node);
    std::uint64_t publish_at = 0;
    for (std::size_t noted = 0;;) {
      for (; noted < graph.visited().size(); ++noted) reached_.insert(graph.visited()[noted]);
      if (frontier.empty() || reached_.size() == possible_.size()) break;
      // What is known stays in the result at a limit, for a small share of the work.
      if (budget.work() >= publish_at) {
        publish(reach);
        publish_at = budget.work() + 2 * (budget.work() - first_work_);
      }
      const Id known = graph.size();
      graph.successors(frontier.pop());
      for (Id node = known; node < graph.size(); ++node) frontier.push(node);
    }
    publish(reach);
  }

 private:
  void find_possible_areas() {
    constexpr Features fatal =
        features_where(mechanics::All{}, [](auto one) { return one.is_fatal; });
    const Task& task = problem_.task;
    std::optional<RelaxedReach> bound;
    if (RelaxedReach::applies_to(task)) {
      std::vector<Point> walkers = task.starts;
      walkers.insert(walkers.end(), task.rest.others.begin(), task.rest.others.end());
      problem_.game.reset(walkers[0]);
      bound.emplace(problem_).run(walkers);
    }
    const Vec<std::int32_t> rounds = RoundFlood(problem_, relaxed_).run([&](Cell cell) {
      return bound ? bound->may_enter(cell) : !problem_.board.site(cell).has(fatal);
    });
    for (Cell cell = 0; cell < rounds.size(); ++cell) {
      if (rounds[cell] != CellMap::none) possible_.insert(areas_.of(cell));
    }
  }

  [[nodiscard]] bool is_reached(Cell cell) const {
    const Id area = areas_.of(cell);
    return area != no_id && reached_.has(area);
  }

  void publish(Reach& reach) {
    if (published_ == reached_.size()) return;
    const Task& task = problem_.task;
    const Board& board = problem_.board;
    if (task.details) {
      const Vec<std::int32_t> rounds =
          RoundFlood(problem_, relaxed_).run([&](Cell cell) { return is_reached(cell); });
      CellMap map{.bounds = task.level.bounds()};
      for (int y = map.bounds.y; y < map.bounds.y + map.bounds.height; ++y) {
        const auto first = rounds.begin() + board.cell({map.bounds.x, y});
        map.values.insert(map.values.end(), first, first + map.bounds.width);
      }
      reach.rounds = std::move(map);
    }
    reach.cells = 0;
    for (int y = task.grid.y; y < task.grid.y + task.grid.height; ++y) {
      for (int x = task.grid.x; x < task.grid.x + task.grid.width; ++x) {
        reach.cells +=
            is_reached(board.cell({x, y})) && task.data().planes.is_floor({x, y}) ? 1 : 0;
      }
    }
    reach.loot_reached = std::ranges::count_if(
        task.data().loot, [&](Point loot) { return is_reached(board.cell(loot)); });
    published_ = reached_.size();
  }

  Problem& problem_;
  std::uint64_t first_work_ = problem_.budget.work();
  Areas areas_;
  RelaxedGraph relaxed_;
  IdSet possible_;  ///< No play goes beyond these areas.
  IdSet reached_;
  std::size_t published_ = 0;
};

}  // namespace

void find_reach(const Task& task, Budget& budget, Reach& reach) {
  find_reach(task, UsePuzzles::if_hard, budget, reach);
}

void find_reach(const Task& task, UsePuzzles use, Budget& budget, Reach& reach) {
  Task anywhere = task;
  anywhere.goals.clear();
  anywhere.collect_keys = anywhere.collect_loot = anywhere.needs_targets = false;
  const Board board(anywhere, budget);
  Problem problem(anywhere, board, budget);
  ReachSearch search(problem);
  search_with_puzzles_if_needed(use, board, budget,
                                [&](bool with_puzzles) { search.run(with_puzzles, reach); });
}

}  // namespace keyway::detail::general
