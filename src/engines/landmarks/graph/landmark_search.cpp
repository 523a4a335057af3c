#include "engines/landmarks/graph/landmark_search.hpp"

#include <algorithm>

#include "engines/landmarks/graph/astar.hpp"
#include "engines/landmarks/graph/heuristic.hpp"
#include "engines/landmarks/subtrees/subtree_search.hpp"
#include "engines/landmarks/tour/branch_and_cut.hpp"
#include "engines/landmarks/tour/lin_kernighan.hpp"

namespace keyway::detail::routing {
namespace {

constexpr std::uint64_t slice = 4096;             // Work between looks at the incumbent.
constexpr std::uint64_t quick_work = 64 * slice;  // A search that takes more gets help.
constexpr std::uint64_t most_subtree_work = 256 * quick_work;
constexpr std::size_t many_landmarks = 48;
constexpr Id most_for_cuts = 500;  // Targets. The tableau grows as their square.

class LandmarkGraph final : public SearchGraph {
 public:
  LandmarkGraph(const LegGraph& graph, Heuristic& heuristic)
      : graph_(graph), heuristic_(heuristic) {}

  std::span<const Leg> legs_from(Id node, Id /*fact_set*/) override { return graph_.from(node); }
  Length estimate(Id node, Id fact_set) override { return heuristic_.at(node, fact_set); }
  void follow(Id node, Id /*fact_set*/, Id ordinal, Path& path) override {
    graph_.follow(node, ordinal, path);
  }

 private:
  const LegGraph& graph_;
  Heuristic& heuristic_;
};

}  // namespace

class LandmarkSearch::Run {
 public:
  Run(LandmarkSearch& owner, std::span<const Quota> quotas, Length to_beat, Purpose purpose)
      : owner_(owner),
        abstraction_(owner.abstraction_),
        incumbent_(owner.incumbent_),
        finder_(owner.finder_),
        budget_(abstraction_.moves().budget()),
        to_beat_(to_beat),
        purpose_(purpose),
        wall_counts_(quotas, budget_),
        graph_(budget_) {
    finder_.use(wall_counts_);
  }

  std::optional<Path> route() {
    // Many landmarks in open ground make a costly graph, even if few fact sets are ever met. So a
    // search cell by cell takes turns with the building.

    bool racing = moves_.is_unit() && moves_.required_count() == 0 &&
                  abstraction_.landmarks().size() > many_landmarks;
    const std::uint64_t race_from = budget_.work() + 2 * moves_.size();
    while (graph_.nodes() < finder_.node_count()) {
      const std::uint64_t before = budget_.work();
      finder_.extend(graph_);
      incumbent_.try_greedy_if_slow();
      if (!racing || budget_.work() < race_from) continue;
      try {
        if (race(budget_.work() - before)) return std::move(winner_);
      } catch (const LimitReached& reached) {
        if (reached.limit != Limit::memory) throw;
        racing = false;
        by_cells_.reset();
        owner_.upper_search_.reset();
        owner_.upper_searched_ = true;
      }
    }
    by_cells_.reset();
    winner_.reset();
    return search_graph();
  }

 private:
  /// Gives the search by cells a turn, and says whether that has left the answer in `winner_`.
  bool race(std::uint64_t work) {
    const std::span<const Quota> quotas = wall_counts_.quotas();
    if (!quotas.empty() && (quotas.front().breaks != no_id || abstraction_.tracks_breaks())) {
      return upper_search(work);
    }
    if (!by_cells_) by_cells_.emplace(abstraction_, quotas.empty() ? 0 : no_id);
    if (!advance(by_cells_->search(), work)) return false;
    winner_ = by_cells_->search().path();
    return true;
  }

  /// With breaks to count, cells give only a valid route. Often it meets the bound all the same.
  bool upper_search(std::uint64_t work) {
    if (owner_.upper_searched_ || moves_.task().minimize == Minimize::breaks) return false;
    if (!owner_.upper_search_) {
      const std::int64_t held = std::min(moves_.task().breaks(), moves_.wall_count());
      owner_.upper_search_.emplace(abstraction_, static_cast<Id>(held));
    }
    if (!owner_.upper_search_->search().advance(work, never)) return false;
    winner_ = owner_.upper_search_->search().path();
    owner_.upper_search_.reset();
    owner_.upper_searched_ = true;
    if (!winner_) return false;
    incumbent_.offer(*winner_);
    const Length length = std::ssize(*winner_) - 1;
    return length < to_beat_ && length <= incumbent_.length_at_least();
  }

  std::optional<Path> search_graph() {
    const Precedence precedence(abstraction_, graph_);
    if (!precedence.goal_in_reach()) return std::nullopt;
    FactSets fact_sets(abstraction_, wall_counts_);
    Heuristic heuristic(abstraction_, graph_, precedence, fact_sets);
    LandmarkGraph graph(graph_, heuristic);
    const bool any = purpose_ == Purpose::any_route;
    AStar search(graph, fact_sets, any ? AStar::Aim::any : AStar::Aim::shortest, budget_);
    const Tour* const tour = heuristic.tour();

    const std::uint64_t edges = tour == nullptr ? 0 : tour->size * tour->size;
    if (advance_until_done(search, 16 * edges + 4 * slice)) return search.path();
    if (tour != nullptr) {
      if (solve_tour(*tour, heuristic, fact_sets, search)) return std::move(winner_);
      if (heuristic.strengthen()) search.restart();
    }
    // A greedy walker can be stranded, and its route is seldom short. Weighted A* does better.
    for (const AStar::Aim aim : {AStar::Aim::any, AStar::Aim::short_one}) {
      if (any) break;

      if (aim == AStar::Aim::short_one && solve_subtrees(precedence, fact_sets, search))
        return std::move(winner_);
      if (advance_until_done(search, quick_work)) break;
      AStar weighted(graph, fact_sets, aim, budget_);
      bool done = false;
      while (!done && !weighted.advance(slice, never)) done = advance_until_done(search, 3 * slice);
      std::optional<Path> path = weighted.path();
      if (!done && !path) return std::nullopt;
      if (path) keep(std::move(*path));
      if (done) break;
    }
    advance_until_done(search, UINT64_MAX - slice);
    std::optional<Path> path = search.path();
    return path ? std::move(path) : std::move(winner_);
  }

  /// Solves the move graph a subtree at a time, in turns with `search`, for as long as its best
  /// plays are the abstraction's too. Returns whether that has left the answer in `winner_`.
  bool solve_subtrees(const Precedence& precedence, FactSets& fact_sets, AStar& search) {
    if (!wall_counts_.quotas().empty()) return false;

    std::optional<BlockCutTree> tree;
    std::optional<SubtreeSearch> exact;
    finishes(most_subtree_work, [&] {
      if (tree.emplace(abstraction_, precedence).is_useful()) exact.emplace(*tree, budget_);
    });
    if (!exact) return false;
    for (std::uint64_t spent = 0; exact->bound() < to_beat_;) {
      const std::uint64_t before = budget_.work();
      const std::uint64_t allowed = std::min(32 * quick_work + 2 * spent, most_subtree_work);
      std::optional<Path> path;
      if (!finishes(allowed, [&] { path = exact->advance(to_beat_); })) return false;
      const std::uint64_t work = budget_.work() - before;
      spent += work;
      prove(exact->bound());
      if (path && is_play(*path, fact_sets)) {
        keep(std::move(*path));
      } else if (path && moves_.length(*path) == exact->bound()) {
        return false;
      }
      if (exact->bound() < to_beat_ && advance_until_done(search, work / 4)) return false;
    }
    return budget_.note("subtree search");
  }

  /// Gives `stage` up after `work`, or if memory runs out. What it has changed is then unusable.
  template <class Stage>
  bool finishes(std::uint64_t work, const Stage& stage) {
    try {
      return budget_.within(work, stage);
    } catch (const LimitReached& reached) {
      if (reached.limit != Limit::memory) throw;
      return false;
    }
  }

  bool is_play(const Path& path, FactSets& fact_sets) {
    budget_.spend(path.size() / 4);
    Id facts = 0;
    for (const Vertex at : path) {
      facts = fact_sets.after(facts, 0, abstraction_.landmark_at(at));
      if (facts == no_id) return false;
    }
    return fact_sets.has_all_required(facts);
  }

  /// Treats the targets as a travelling salesman's problem, for as long as its best tours can be
  /// walked. Returns whether that has left the answer in `winner_`.
  bool solve_tour(const Tour& tour, const Heuristic& heuristic, FactSets& fact_sets,
                  AStar& search) {
    LinKernighan local(tour, budget_);
    const auto improve = [&](std::uint64_t work) {
      const Length before = local.length();
      local.improve(work);
      return (work > 0 && local.length() == before) ||
             walk(local.order(), heuristic, fact_sets) <= local.length();
    };
    // The local search knows only the shorter direction of each way.
    if (!improve(0) && (!tour.is_directed || purpose_ != Purpose::whole)) return false;
    if (purpose_ == Purpose::any_route) return true;
    if (tour.size > most_for_cuts || tour.is_cut_short) {
      improve(20 * tour.size * tour.size);
      return false;
    }
    BranchAndCut exact(tour, moves_.unit(), budget_);
    while (exact.bound() < to_beat_) {
      const std::uint64_t before = budget_.work();
      const Length beaten = to_beat_;
      const std::optional<Vec<Id>> order = exact.advance(to_beat_);
      prove(std::min(exact.bound(), to_beat_));
      if (order && walk(*order, heuristic, fact_sets) >= beaten) return false;
      if (exact.bound() >= to_beat_) break;
      // A third of the time goes to a better route, which is all there is to show at a limit.
      const std::uint64_t share = (budget_.work() - before) / 2 + 1;
      if (!improve(share) && !tour.is_directed) return false;
      if (tour.is_directed && advance_until_done(search, share)) return false;
    }
    return true;
  }

  /// Follows the shortest legs from each node of a tour to the next. Returns the steps, or `never`
  /// if the walker cannot pay.
  Length walk(std::span<const Id> order, const Heuristic& heuristic, FactSets& fact_sets) {
    Path path(budget_);
    Id node = start_node;
    Id facts = 0;
    for (const Id target : order.subspan(1)) {
      if (target == heuristic.tour()->start()) return never;
      const std::span<const Length> ahead = heuristic.lengths_to(target);
      const bool is_last = target == heuristic.tour()->goal();
      while (is_last ? node != goal_node : ahead[node] > 0 || node == start_node) {
        const std::span<const Leg> legs = graph_.from(node);
        budget_.spend(legs.size());
        const auto leg = std::ranges::find_if(
            legs, [&](const Leg& next) { return next.length + ahead[next.to] == ahead[node]; });
        if (leg == legs.end()) return never;
        facts = fact_sets.after(facts, leg->usage, leg->landmark);
        if (facts == no_id) return never;
        graph_.follow(node, static_cast<Id>(leg - legs.begin()), path);
        node = leg->to;
      }
    }
    if (node != goal_node || !fact_sets.has_all_required(facts)) return never;
    const Length length = moves_.length(path);
    keep(std::move(path));
    return length;
  }

  void keep(Path path) {
    if (moves_.length(path) >= to_beat_) return;
    incumbent_.offer(path);
    to_beat_ = moves_.length(path);
    winner_ = std::move(path);
  }

  void prove(Length bound) {
    if (purpose_ == Purpose::whole) incumbent_.prove_length(bound);
  }

  bool advance_until_done(AStar& search, std::uint64_t work) {
    for (std::uint64_t done = 0; done < work; done += slice) {
      if (advance(search, slice)) return true;
      incumbent_.try_greedy_if_slow();
    }
    return false;
  }

  bool advance(AStar& search, std::uint64_t work) {
    const bool done = search.advance(work, to_beat_);
    prove(search.bound());
    return done;
  }

  LandmarkSearch& owner_;
  const Abstraction& abstraction_;
  const MoveGraph& moves_ = abstraction_.moves();
  Incumbent& incumbent_;
  LegFinder& finder_;
  Budget& budget_;
  Length to_beat_;
  Purpose purpose_;
  WallCounts wall_counts_;
  LegGraph graph_;
  std::optional<CellAStar> by_cells_;
  std::optional<Path> winner_;
};

std::optional<Path> LandmarkSearch::run(std::span<const Quota> quotas, Length to_beat,
                                        Purpose purpose) {
  return Run(*this, quotas, to_beat, purpose).route();
}

}  // namespace keyway::detail::routing
