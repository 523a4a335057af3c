#include "engines/landmarks/graph/heuristic.hpp"

#include <algorithm>

namespace keyway::detail::routing {
namespace {

// A tour of some of the targets is a bound too, so these only keep its cost in hand.
constexpr std::size_t most_targets = 2048;
constexpr std::size_t most_distances = std::size_t{1} << 23;
constexpr std::size_t most_detours = 32;

bool overlap(std::span<const Word> a, std::span<const Word> b) {
  return !std::equal(a.begin(), a.end(), b.begin(), [](Word x, Word y) { return (x & y) == 0; });
}

}  // namespace

Heuristic::Heuristic(const Abstraction& abstraction, const LegGraph& graph,
                     const Precedence& precedence, const FactSets& fact_sets, Id start,
                     const IdSet* others)
    : abstraction_(abstraction),
      fact_sets_(fact_sets),
      budget_(abstraction.moves().budget()),
      nodes_(graph.nodes()),
      arcs_into_(budget_),
      ways_(nodes_, budget_),
      to_goal_(filled(nodes_, never, budget_)),
      targets_(budget_),
      to_target_(budget_),
      out_of_reach_(budget_),
      detours_(budget_),
      by_detour_(budget_),
      range_of_fact_set_(budget_),
      candidates_(budget_),
      left_(budget_),
      left_bits_(budget_) {
  AdjacencyLists<Arc>::Pairs arcs(budget_);
  arcs.reserve(graph.legs.size());
  for (Id node = 0; node < nodes_; ++node) {
    budget_.spend(graph.from(node).size() / 4 + 1);
    for (const Leg& leg : graph.from(node)) arcs.emplace_back(leg.to, Arc{node, leg.length});
  }
  arcs_into_ = AdjacencyLists<Arc>(nodes_, arcs, budget_);
  to_goal_[goal_node] = 0;
  dijkstra(to_goal_);
  choose_targets(precedence, others);
  measure_detours();
  if (targets_.empty()) return;
  measure_tour(precedence, start);
  if (!unsolvable_) tree_.emplace(*tour_, budget_);
}

Length Heuristic::at(Id node, Id fact_set) {
  if (unsolvable_) return never;
  Length length = to_goal_[node];
  for (Id detour = 0; detour < detours_.size(); ++detour) {
    if (has_bit(fact_sets_.facts(fact_set), detours_[detour])) continue;
    length = std::max(length, by_detour_[detour][node]);
  }
  if (targets_.empty()) return length;
  const std::span<const NextTarget> next = candidates(fact_set);
  budget_.spend(next.size() / 8);
  Length tour = next.empty() ? 0 : never;
  for (const NextTarget& candidate : next) {
    tour = std::min(tour, to_target_[candidate.target][node] + candidate.length);
  }
  return std::max(length, tour);
}

bool Heuristic::strengthen() {
  const Range range = find_candidates(0);
  const auto from_start = [&](auto& bound) {
    const std::span<NextTarget> first = std::span(candidates_).subspan(range.first, range.size);
    for (NextTarget& candidate : first) candidate.length = 0;
    bound.raise(left_, first);
    Length least = never;
    for (const NextTarget& candidate : first) {
      least = std::min(least, tour_->apart[tour_->start()][candidate.target] + candidate.length);
    }
    return least;
  };
  const Length known = from_start(*tree_);
  // It may overtake the tree later in the tour, so nearly as good is good enough.
  if (from_start(spanning_.emplace(*tour_, budget_)) < known - known / 16) spanning_.reset();
  if (!spanning_) return false;
  range_of_fact_set_.clear();
  candidates_.clear();
  return true;
}

void Heuristic::choose_targets(const Precedence& precedence, const IdSet* others) {
  const auto is_theirs = [&](Id landmark) {
    return others != nullptr && others->has(first_place + landmark);
  };
  for (Id fact = 0; fact < abstraction_.facts().size(); ++fact) {
    if (!precedence.is_necessary(fact) ||
        std::ranges::any_of(abstraction_.landmarks_of(fact), is_theirs))
      continue;
    (abstraction_.facts()[fact].disjunctive ? detours_ : targets_).push_back(fact);
  }
  detours_.resize(std::min(detours_.size(), most_detours));
  const std::size_t room = std::clamp<std::size_t>(most_distances / nodes_, 1, most_targets);
  if (targets_.size() > room) {
    // What precedes another target tends to lie on the way to it, so it says the least.
    const bool sort_out = precedence.depth(targets_.front()) > 0;
    Vec<Id> lasts(budget_);
    for (const Id fact : targets_) {
      budget_.spend(sort_out ? targets_.size() / 8 : 1);
      const auto follows = [&](Id other) { return precedence.precedes(fact, other); };
      if (sort_out && std::any_of(targets_.begin(), targets_.end(), follows)) continue;
      lasts.push_back(fact);
    }
    targets_.resize(std::min(room, lasts.size()));
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      targets_[i] = lasts[i * lasts.size() / targets_.size()];
    }
  }
  std::sort(targets_.begin(), targets_.end(), [&](Id a, Id b) {
    return std::pair(precedence.depth(a), a) < std::pair(precedence.depth(b), b);
  });
}

void Heuristic::measure_tour(const Precedence& precedence, Id start) {
  const Id size = count_of(targets_);
  const auto least_over = [&](Id target, std::span<const Length> length) {
    Length least = never;
    for (const Id landmark : abstraction_.landmarks_of(targets_[target])) {
      least = std::min(least, length[first_place + landmark]);
    }
    return least;
  };
  Tour& tour = tour_.emplace(size, budget_);
  to_target_ = Matrix<Length>(size, nodes_, never, budget_);
  out_of_reach_ = Matrix<Word>(size, words_for(size), 0, budget_);
  left_bits_.resize(words_for(size));
  for (Id target = 0; target < size; ++target) {
    for (const Id landmark : abstraction_.landmarks_of(targets_[target])) {
      to_target_[target][first_place + landmark] = 0;
    }
    dijkstra(to_target_[target]);
    const Length from_start = to_target_[target][start];
    const Length to_goal = least_over(target, to_goal_);
    unsolvable_ = unsolvable_ || from_start == never || to_goal == never;
    tour.join(target, target, 0);
    tour.join(target, tour.start(), from_start);
    tour.join(target, tour.goal(), to_goal);

    budget_.spend(target / 2);
    for (Id other = 0; other < target; ++other) {
      const Length there = least_over(other, to_target_[target]);
      const Length back = least_over(target, to_target_[other]);
      if (there == never) set_bit(out_of_reach_[other], target);
      if (back == never) set_bit(out_of_reach_[target], other);
      unsolvable_ = unsolvable_ || (there == never && back == never);
      tour.join(other, target, there, back);
      if (!precedence.precedes(targets_[other], targets_[target])) continue;
      set_bit(tour.earlier[target], other);
      tour.join(other, tour.goal(), never);
    }
  }
}

void Heuristic::measure_detours() {
  by_detour_ = Matrix<Length>(detours_.size(), nodes_, never, budget_);
  for (Id detour = 0; detour < detours_.size(); ++detour) {
    for (const Id landmark : abstraction_.landmarks_of(detours_[detour])) {
      by_detour_[detour][first_place + landmark] = to_goal_[first_place + landmark];
    }
    dijkstra(by_detour_[detour]);
  }
}

void Heuristic::dijkstra(std::span<Length> length) {
  budget_.spend(nodes_ / 16);
  ways_.clear();
  for (Id node = 0; node < nodes_; ++node) ways_.offer(node, length[node]);
  ways_.spread([&](Id node, const auto& visit) {
    budget_.spend(arcs_into_[node].size() / 4 + 1);
    length[node] = ways_.length(node);
    for (const Arc& arc : arcs_into_[node]) visit(arc.from, arc.length);
  });
}

std::span<const NextTarget> Heuristic::candidates(Id fact_set) {
  if (fact_set >= range_of_fact_set_.size()) range_of_fact_set_.resize(fact_set + 1);
  Range& range = range_of_fact_set_[fact_set];
  if (range.first == no_id) range = find_candidates(fact_set);
  return std::span(candidates_).subspan(range.first, range.size);
}

/// Adds a fact set's candidates to the pool, and leaves its targets in `left_`.
Heuristic::Range Heuristic::find_candidates(Id fact_set) {
  if (candidates_.size() > no_id / 2) throw LimitReached{Limit::memory};
  left_.clear();
  std::fill(left_bits_.begin(), left_bits_.end(), 0);
  for (Id target = 0; target < targets_.size(); ++target) {
    if (has_bit(fact_sets_.facts(fact_set), targets_[target])) continue;
    left_.push_back(target);
    set_bit(left_bits_, target);
  }
  const Id first = count_of(candidates_);
  for (const Id target : left_) {
    if (overlap(tour_->earlier[target], left_bits_)) continue;
    candidates_.push_back({target, overlap(out_of_reach_[target], left_bits_) ? never : 0});
  }
  const std::span<NextTarget> found = std::span(candidates_).subspan(first);
  if (!found.empty()) {
    tree_->raise(left_, found);
    if (spanning_) spanning_->raise(left_, found);
  }
  return {first, count_of(found)};
}

}  // namespace keyway::detail::routing
