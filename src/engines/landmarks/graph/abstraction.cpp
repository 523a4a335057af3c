#include "engines/landmarks/graph/abstraction.hpp"

namespace keyway::detail::routing {

Abstraction::Abstraction(const MoveGraph& moves, const RelaxedReachability& relaxed)
    : moves_(moves),
      tracks_breaks_(relaxed.tracked(break_kind)),
      facts_(moves.budget()),
      landmarks_(moves.budget()),

      facts_of_(moves.budget()),
      facts_at_(moves.budget()),
      landmarks_of_(moves.budget()) {
  Budget& budget = moves.budget();
  const Vec<Id> fact_of_prize = choose_prize_facts(relaxed);
  Vec<Id> fact_of_lock = filled(moves.locks().size(), no_id, budget);
  AdjacencyLists<Id>::Pairs pairs(budget);
  for (const Vertex spot : moves.spots()) {
    budget.spend();
    const std::size_t pairs_before = pairs.size();
    Landmark landmark{.vertex = spot, .lock = no_id, .opened = no_id};
    if (const Id id = moves.lock_at(spot); id != no_id && relaxed.tracked(moves.locks()[id].kind)) {
      const GraphLock& lock = moves.locks()[id];
      if (lock.spent && fact_of_lock[id] == no_id) {
        fact_of_lock[id] = count_of(facts_);
        facts_.push_back({.kind = lock.kind, .count = -static_cast<int>(lock.count)});
      }
      landmark.lock = id;
      landmark.opened = fact_of_lock[id];
      if (lock.spent) pairs.emplace_back(count_of(landmarks_), landmark.opened);
    }
    for (const Id prize : moves.prizes_at(spot)) {
      const Id fact = fact_of_prize[prize];
      if (fact != no_id) pairs.emplace_back(count_of(landmarks_), fact);
    }
    if (landmark.lock != no_id || pairs.size() > pairs_before) landmarks_.push_back(landmark);
  }
  landmark_at_.fill(moves.size(), [&](const auto& add) {
    for (Id index = 0; const Landmark& landmark : landmarks_) add(landmark.vertex, index++);
  });
  for (Id walker = 0; !moves.others().empty() && walker <= moves.others().size(); ++walker) {
    const Vertex start = walker == 0 ? moves.starts()[0] : moves.others()[walker - 1];
    walkers_.push_back(std::min(landmark_at(start), count_of(landmarks_)));
    if (landmark_at(start) == no_id) landmarks_.push_back({start, no_id, no_id});
  }
  facts_at_ = AdjacencyLists<Id>(landmarks_.size(), pairs, budget);
  for (auto& pair : pairs) std::swap(pair.first, pair.second);
  landmarks_of_ = AdjacencyLists<Id>(facts_.size(), pairs, budget);
  pairs.clear();
  for (Id fact = 0; fact < facts_.size(); ++fact) {
    if (facts_[fact].kind != no_kind) pairs.emplace_back(facts_[fact].kind, fact);
  }
  facts_of_ = AdjacencyLists<Id>(moves.kinds().size(), pairs, budget);
}

/// Adds the facts that prizes set, and returns the fact of each prize, or `no_id`.
Vec<Id> Abstraction::choose_prize_facts(const RelaxedReachability& relaxed) {
  Vec<Id> fact_of_prize = filled(moves_.prizes().size(), no_id, moves_.budget());
  Vec<Id> shared_key(moves_.kinds().size(), no_id, moves_.budget());
  for (Id index = 0; index < moves_.prizes().size(); ++index) {
    moves_.budget().spend();
    const Prize& prize = moves_.prizes()[index];
    if (!prize.required && !(relaxed.tracked(prize.kind) && relaxed.reached(index))) continue;
    // Kept keys that each open every door of their kind share one bit.
    if (!prize.required && !moves_.kinds()[prize.kind].spent &&
        moves_.kinds()[prize.kind].held + prize.count >= moves_.most_needed(prize.kind)) {
      Id& shared = shared_key[prize.kind];
      if (shared != no_id) {
        facts_[shared].disjunctive = true;
        fact_of_prize[index] = shared;
        continue;
      }
      shared = count_of(facts_);
    }
    fact_of_prize[index] = count_of(facts_);
    facts_.push_back({.kind = prize.kind, .count = prize.count, .required = prize.required});
  }
  return fact_of_prize;
}

}  // namespace keyway::detail::routing
