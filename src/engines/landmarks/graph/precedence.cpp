// A play that stands on a node has all that every way to the node gives, and at a door also what
// comes with the keys that it cannot do without. Each set starts full and shrinks until nothing
// changes, as dominators do. Spending is ignored, which can only make the sets smaller.

#include "engines/landmarks/graph/precedence.hpp"

#include <algorithm>
#include <bit>

namespace keyway::detail::routing {
namespace {

/// Past this size the sets cost more than they save, and only required facts count as necessary.
constexpr std::size_t most_words = std::size_t{1} << 21;

void unite(std::span<Word> row, std::span<const Word> other) {
  for (std::size_t i = 0; i < row.size(); ++i) row[i] |= other[i];
}

/// Returns whether `row` shrank.
bool intersect(std::span<Word> row, std::span<const Word> other) {
  Word lost = 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    lost |= row[i] & ~other[i];
    row[i] &= other[i];
  }
  return lost != 0;
}

}  // namespace

Precedence::Precedence(const Abstraction& abstraction, const LegGraph& graph)
    : abstraction_(abstraction),
      budget_(abstraction.moves().budget()),
      unreached_(count_of(abstraction.facts())),
      width_(words_for(unreached_ + 1)),
      necessary_(width_, 0, budget_),
      depth_(filled<Id>(unreached_, 0, budget_)),
      supply_(budget_),
      with_fact_(budget_),
      with_kind_(budget_) {
  for (const Stock& stock : abstraction.moves().kinds()) supply_.push_back(stock.held);
  for (const Fact& fact : abstraction.facts()) {
    if (fact.kind != no_kind && fact.count > 0) supply_[fact.kind] += fact.count;
  }
  const bool affordable = (graph.nodes() + unreached_ + supply_.size()) * width_ <= most_words;
  if (affordable) propagate(graph);
  for (Id fact = 0; fact < unreached_; ++fact) {
    budget_.spend(affordable ? width_ / 4 + 1 : 1);
    if (abstraction.facts()[fact].required) set_bit(necessary_, fact);
    if (!affordable) continue;
    if (abstraction.facts()[fact].required) unite(necessary_, with_fact_[fact]);
    for (const Word word : with_fact_[fact]) depth_[fact] += std::popcount(word);
  }
  goal_in_reach_ = !has_bit(necessary_, unreached_) && has_keys_for_necessary_doors();
}

void Precedence::propagate(const LegGraph& graph) {
  constexpr Word all = ~Word{0};
  with_fact_ = Matrix<Word>(unreached_, width_, all, budget_);
  with_kind_ = Matrix<Word>(supply_.size(), width_, all, budget_);
  Matrix<Word> on_arrival(graph.nodes(), width_, all, budget_);
  std::fill_n(on_arrival[start_node].begin(), width_, 0);
  Vec<Word> row(width_, 0, budget_);
  Vec<Id> queue(1, start_node, budget_);
  Vec<Id> batch(budget_);
  Vec<bool> queued(graph.nodes(), false, budget_);
  Vec<bool> kind_changed(supply_.size(), false, budget_);
  const auto enqueue = [&](Id node) {
    if (!queued[node]) queue.push_back(node);
    queued[node] = true;
  };
  const auto enter = [&](Id landmark) {
    const Id lock = abstraction_.landmarks()[landmark].lock;
    if (lock != no_id) add_keys(abstraction_.moves().locks()[lock], row);
    for (const Id fact : abstraction_.facts_at(landmark)) set_bit(row, fact);
    for (const Id fact : abstraction_.facts_at(landmark)) {
      const Fact& taken = abstraction_.facts()[fact];
      if (!intersect(with_fact_[fact], row) || taken.kind == no_kind || taken.count < 0) continue;
      intersect(with_kind_[taken.kind], row);
      kind_changed[taken.kind] = true;
    }
  };

  while (!queue.empty()) {
    batch.swap(queue);
    queue.clear();
    for (const Id node : batch) {
      queued[node] = false;
      budget_.spend((graph.from(node).size() + 1) * (width_ / 4 + 1));
      std::copy_n(on_arrival[node].begin(), width_, row.begin());
      if (node >= first_place) enter(node - first_place);
      for (const Leg& leg : graph.from(node)) {
        if (intersect(on_arrival[leg.to], row)) enqueue(leg.to);
      }
    }
    if (!queue.empty()) continue;
    budget_.spend(graph.nodes() / 4);
    for (Id landmark = 0; landmark < abstraction_.landmarks().size(); ++landmark) {
      const Id lock = abstraction_.landmarks()[landmark].lock;
      if (lock != no_id && kind_changed[abstraction_.moves().locks()[lock].kind]) {
        enqueue(first_place + landmark);
      }
    }
    std::fill(kind_changed.begin(), kind_changed.end(), false);
  }
  unite(necessary_, on_arrival[goal_node]);
}

void Precedence::add_keys(const GraphLock& lock, std::span<Word> row) const {
  if (abstraction_.moves().kinds()[lock.kind].held >= lock.count) return;
  unite(row, with_kind_[lock.kind]);
  budget_.spend(abstraction_.facts_of(lock.kind).size() / 8);
  for (const Id fact : abstraction_.facts_of(lock.kind)) {
    const int count = abstraction_.facts()[fact].count;
    if (count < 0 || supply_[lock.kind] - count >= lock.count) continue;
    budget_.spend(width_ / 4);
    unite(row, with_fact_[fact]);
  }
}

bool Precedence::has_keys_for_necessary_doors() const {
  Vec<std::int64_t> left = supply_;
  for (Id fact = 0; fact < unreached_; ++fact) {
    const Fact& door = abstraction_.facts()[fact];
    if (door.count >= 0 || !is_necessary(fact)) continue;
    left[door.kind] += door.count;
    if (left[door.kind] < 0) return false;
  }
  return true;
}

}  // namespace keyway::detail::routing
