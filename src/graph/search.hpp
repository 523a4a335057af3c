#pragma once

// Floods, shortest paths and tracing, on any graph whose nodes are numbered.

#include <algorithm>
#include <cstdint>

#include "base/ids.hpp"
#include "base/lists.hpp"
#include "base/queues.hpp"

namespace keyway::detail {

using Length = std::int64_t;
/// Longer than any path, yet a few may be added together.
inline constexpr Length never = Length{1} << 54;

/// Calls `expand` on each member of `nodes`, breadth first, those that it inserts included.
template <class Expand>
void flood(IdSet& nodes, Budget& budget, const Expand& expand) {
  std::size_t next = 0;
  while (next < nodes.size()) {
    budget.spend();
    expand(nodes[next++]);
  }
}

/// The chain that ends with `last`, from its root, whose `parent_of` is `no_id`.
template <class ParentOf>
Vec<Id> trace(Id last, Budget& budget, const ParentOf& parent_of) {
  Vec<Id> chain(budget);
  for (; last != no_id; last = parent_of(last)) chain.push_back(last);
  std::ranges::reverse(chain);
  return chain;
}

/// Dijkstra's algorithm. Offers that come in order skip the heap, so with edges of one length it is
/// a breadth-first search. One object serves many searches, each costing only what it meets.
class ShortestPaths {
 public:
  ShortestPaths(std::size_t nodes, Budget& budget)
      : budget_(budget), ways_(filled(nodes, Way{}, budget)) {}

  void clear() {
    for (const Entry& entry : in_order_) ways_[entry.node].length = never;
    for (const Id node : out_of_order_) ways_[node].length = never;
    in_order_.clear();
    out_of_order_.clear();
    heap_.clear();
    next_ = 0;
  }

  /// Keeps the way if it is the shortest so far.
  KEYWAY_ALWAYS_INLINE void offer(Id node, Length length, Id parent = no_id) {
    if (length >= ways_[node].length) return;
    ways_[node] = {length, parent};
    while (next_ < in_order_.size() && length < in_order_.end()[-1].length) move_last_to_heap();
    in_order_.push_back({length, node});
  }

  /// Calls `settle(node, length)`, nearest first, until it returns true; then gives that node, and
  /// else `no_id`. `settle` offers the node's neighbours.
  template <class Settle>
  Id run(const Settle& settle) {
    while (next_ < in_order_.size() || !heap_.empty()) {
      const bool is_in_order =
          heap_.empty() || (next_ < in_order_.size() && !(heap_.top() < in_order_[next_]));
      const Entry entry = is_in_order ? in_order_[next_++] : heap_.pop();
      budget_.spend();
      if (entry.length == length(entry.node) && settle(entry.node, entry.length)) return entry.node;
    }
    return no_id;
  }

  /// Settles every node. `for_each_edge(node, visit)` must call `visit(neighbour, length)`.
  template <class ForEachEdge>
  void spread(const ForEachEdge& for_each_edge) {
    run([&](Id from, Length so_far) {
      for_each_edge(from, [&](Id to, Length more) { offer(to, so_far + more, from); });
      return false;
    });
  }

  /// Or `never`.
  [[nodiscard]] Length length(Id node) const { return ways_[node].length; }
  [[nodiscard]] Vec<Id> path_to(Id node) const {
    return trace(node, budget_, [&](Id at) { return ways_[at].parent; });
  }

 private:
  struct Way {
    Length length = never;
    Id parent = no_id;
  };
  struct Entry {
    Length length;
    Id node;

    bool operator<(const Entry& other) const {
      return length != other.length ? length < other.length : node < other.node;
    }
  };

  KEYWAY_NOINLINE void move_last_to_heap() {
    const Entry entry = in_order_.end()[-1];
    in_order_.set_end(in_order_.end() - 1);
    out_of_order_.push_back(entry.node);
    heap_.push(entry);
  }

  Budget& budget_;
  Vec<Way> ways_;
  WorkList<Entry> in_order_{budget_};
  std::size_t next_ = 0;
  MinQueue<Entry> heap_{budget_};
  Vec<Id> out_of_order_{budget_};  ///< All that went to the heap.
};

}  // namespace keyway::detail
