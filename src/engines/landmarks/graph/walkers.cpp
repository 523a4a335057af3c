// In one mode walkers never get in each other's way, so all use the same legs, and a node is a
// landmark for each. A walk that gains nothing can be put off, so the turn passes only with a gain
// or at the goal (partial-order reduction). Each walker has its own heuristic, over the targets
// that no other can get to, and their sum is a bound.

#include "engines/landmarks/graph/walkers.hpp"

#include <algorithm>
#include <deque>

#include "engines/landmarks/graph/astar.hpp"
#include "engines/landmarks/graph/heuristic.hpp"

namespace keyway::detail::routing {
namespace {

class WalkerGraph final : public SearchGraph {
 public:
  WalkerGraph(const Abstraction& abstraction, const LegGraph& graph, const Precedence& precedence,
              const FactSets& fact_sets)
      : abstraction_(abstraction), graph_(graph), fact_sets_(fact_sets) {
    for (const Id own : abstraction.walkers()) {
      IdSet others(graph.nodes(), budget_);
      for (const Id& other : abstraction.walkers()) {
        if (&other != &abstraction.walkers()[heuristics_.size()])
          others.insert(first_place + other);
      }
      flood(others, budget_, [&](Id node) {
        for (const Leg& leg : graph.from(node)) others.insert(leg.to);
      });
      heuristics_.emplace_back(abstraction, graph, precedence, fact_sets, first_place + own,
                               &others);
    }
  }

  std::span<const Leg> legs_from(Id node, Id fact_set) override {
    legs_.clear();
    origins_.clear();
    row_.assign(walkers_ + 1, start_node);
    if (node != start_node) std::ranges::copy(nodes_[node - first_place], row_.begin());
    // Each walker begins by entering its own start.
    if (const auto next = static_cast<Id>(std::ranges::find(row_, start_node) - row_.begin());
        next < walkers_) {
      const Id landmark = abstraction_.walkers()[next];
      add(next, {first_place + landmark, landmark, 0, 0}, no_id, true);
      return legs_;
    }
    if (abstraction_.moves().ends_anywhere() ||
        std::count(row_.begin(), row_.end() - 1, goal_node) == walkers_) {
      legs_.push_back({goal_node, no_id, 0, 0});
      origins_.push_back({0, 0, no_id});
    }
    const Word mover = row_.back();
    for (Id walker = 0; walker < walkers_; ++walker) {
      if (mover != 0 && mover != walker + 1) continue;
      const std::span<const Leg> own = graph_.from(static_cast<Id>(row_[walker]));
      for (Id ordinal = 0; ordinal < own.size(); ++ordinal) {
        const bool ends = own[ordinal].to == goal_node;
        const auto is_new = [&](Id fact) { return !has_bit(fact_sets_.facts(fact_set), fact); };
        if (ends && abstraction_.moves().ends_anywhere()) continue;
        add(walker, own[ordinal], ordinal,
            ends || std::ranges::any_of(abstraction_.facts_at(own[ordinal].landmark), is_new));
      }
    }
    return legs_;
  }

  Length estimate(Id node, Id fact_set) override {
    Length sum = 0;
    for (Id walker = 0; node != start_node && walker < walkers_; ++walker) {
      const auto at = static_cast<Id>(nodes_[node - first_place][walker]);
      if (at != start_node) sum = std::min(sum + heuristics_[walker].at(at, fact_set), never);
    }
    return sum;
  }

  /// It leaves the path alone, since the moves of each walker are kept apart.
  void follow(Id node, Id fact_set, Id ordinal, Path& /*path*/) override {
    legs_from(node, fact_set);
    const Origin origin = origins_[ordinal];
    if (origin.ordinal == no_id) return;
    Path own(budget_);
    graph_.follow(origin.node, origin.ordinal, own);
    for (Move move : abstraction_.moves().moves_of(own)) {
      move.walker = static_cast<int>(origin.walker);
      choices.push_back(move);
    }
  }

  std::vector<Move> choices;

 private:
  /// Which walker's leg one is.
  struct Origin {
    Id walker;
    Id node;
    Id ordinal;
  };

  void add(Id walker, Leg leg, Id ordinal, bool ends_turn) {
    const Word before = std::exchange(row_[walker], leg.to);
    row_.back() = ends_turn ? 0 : walker + 1;
    leg.to = first_place + nodes_.intern(row_).id;
    row_[walker] = before;
    legs_.push_back(leg);
    origins_.push_back({walker, static_cast<Id>(before), ordinal});
  }

  const Abstraction& abstraction_;
  const LegGraph& graph_;
  const FactSets& fact_sets_;
  Budget& budget_ = abstraction_.moves().budget();
  Id walkers_ = count_of(abstraction_.walkers());
  std::deque<Heuristic> heuristics_;
  /// Each walker's node, and then one more than the walker whose turn it is, or 0 for anyone's.
  StateStore nodes_{walkers_ + 1, budget_};
  Vec<Word> row_{budget_};
  Vec<Leg> legs_{budget_};
  Vec<Origin> origins_{budget_};
};

}  // namespace

std::optional<std::vector<Move>> route_walkers(const Abstraction& abstraction,
                                               std::int64_t& lower_bound) {
  Budget& budget = abstraction.moves().budget();
  WallCounts no_walls({}, budget);
  LegFinder finder(abstraction);
  finder.use(no_walls);
  LegGraph legs(budget);
  while (legs.nodes() < finder.node_count()) finder.extend(legs);
  const Precedence precedence(abstraction, legs);
  if (!precedence.goal_in_reach()) return std::nullopt;
  FactSets fact_sets(abstraction, no_walls);
  WalkerGraph graph(abstraction, legs, precedence, fact_sets);
  AStar search(graph, fact_sets, AStar::Aim::shortest, budget);
  while (!search.advance(4096, never)) {
    lower_bound = std::max(lower_bound, abstraction.moves().lower_bound(search.bound()));
  }
  if (!search.path()) return std::nullopt;
  return std::move(graph.choices);
}

}  // namespace keyway::detail::routing
