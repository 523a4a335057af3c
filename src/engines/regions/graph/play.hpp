#pragma once

#include <algorithm>
#include <cstdint>

#include "base/state_store.hpp"
#include "engines/regions/graph/region_graph.hpp"

namespace keyway::detail::regions {

/// A play so far: a node, the groups taken and the locks paid for. A door of a kept kind is never
/// recorded, since whoever opened it still holds its keys.
class Play {
 public:
  /// Before the start: nothing is taken.
  Play(const RegionGraph& graph, Budget& budget);

  [[nodiscard]] Node at() const { return at_; }
  [[nodiscard]] std::int64_t held(Kind kind) const { return held_[kind]; }
  /// Required groups still to take.
  [[nodiscard]] std::int64_t missing() const { return missing_; }
  [[nodiscard]] std::int64_t groups_taken() const { return groups_taken_; }
  [[nodiscard]] bool has_taken(Id group) const { return bit(group); }
  [[nodiscard]] bool has_paid(Id lock) const { return bit(graph_->groups.size() + lock); }

  /// Whether entering costs nothing.
  [[nodiscard]] bool is_open(Node node) const {
    const GraphLock* lock = graph_->lock(node);
    if (lock == nullptr) return true;
    return lock->spent ? has_paid(graph_->lock_of[node]) : held(lock->kind) >= lock->count;
  }
  [[nodiscard]] bool can_enter(Node node) const {
    return is_open(node) || held(graph_->lock(node)->kind) >= graph_->lock(node)->count;
  }
  [[nodiscard]] bool must_break(Node node) const { return graph_->is_wall(node) && !is_open(node); }
  /// Whether entering picks something up.
  [[nodiscard]] bool gives(Node node) const {
    return std::ranges::any_of(graph_->groups_at[node], [&](Id group) { return !bit(group); });
  }
  /// Whether entering picks up something that may open a lock.
  [[nodiscard]] bool gives_key(Node node) const;
  /// Whether entering picks up something that the goal needs.
  [[nodiscard]] bool gives_required(Node node) const;
  /// Whether standing there, with nothing more picked up, meets the goal.
  [[nodiscard]] bool wins_at(Node node) const { return missing_ == 0 && graph_->is_goal(node); }
  /// Whether entering changes nothing but the position.
  [[nodiscard]] bool is_idle(Node node) const {
    return is_open(node) && !gives(node) && !wins_at(node);
  }

  void place(Node node) { at_ = node; }
  void pay(Node node) {
    if (!is_open(node)) pay_lock(graph_->lock_of[node]);
  }
  /// Takes the node's groups, and then calls `gained` with each kind that they gave.
  template <class Gained>
  void take(Node node, const Gained& gained) {
    for (const Id group : graph_->groups_at[node]) {
      if (bit(group)) continue;
      take_group(group);
      for (const Gain& gain : graph_->gains[group]) gained(gain.kind);
    }
  }
  /// Assumes `can_enter`.
  void enter(Node node) {
    pay(node);
    place(node);
    take(node, [](Kind) {});
  }

  /// Equal plays pack to equal words. Empty words are left out, as most walls are never broken.
  void pack(Vec<std::uint64_t>& words) const;
  void unpack(StateStore::Row words);
  void restart();
  /// The work of a copy, in a `Budget`'s units.
  [[nodiscard]] std::uint64_t weight() const { return 1 + (bits_.size() + held_.size()) / 16; }

 private:
  [[nodiscard]] bool bit(std::size_t index) const {
    return (bits_[index / 64] >> index % 64 & 1) != 0;
  }
  void set_bit(std::size_t index) { bits_[index / 64] |= std::uint64_t{1} << index % 64; }
  void take_group(Id group);
  void pay_lock(Id lock);

  const RegionGraph* graph_;
  Node at_ = no_id;
  Vec<std::uint64_t> bits_;  ///< The groups, then the locks. The rest follows from these.
  Vec<std::int64_t> held_;
  std::int64_t missing_ = 0;
  std::int64_t groups_taken_ = 0;
};

/// The plays that a search has seen.
class PlaySet {
 public:
  explicit PlaySet(Budget& budget) : budget_(budget), plays_(budget), words_(budget) {}

  /// The number of `play` if it is new, else `no_id`.
  Id insert(const Play& play) {
    budget_.spend(play.weight());
    play.pack(words_);
    const StateStore::Entry entry = plays_.intern(words_);
    return entry.is_new ? entry.id : no_id;
  }
  void load(Id id, Play& play) const {
    budget_.spend(play.weight() + plays_[id].size());
    play.unpack(plays_[id]);
  }
  void clear() { plays_.clear(); }

 private:
  Budget& budget_;
  StateStore plays_;
  Vec<std::uint64_t> words_;
};

}  // namespace keyway::detail::regions
