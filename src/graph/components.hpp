#pragma once

// Regions of a grid, strong components and cut vertices.

#include <algorithm>
#include <span>

#include "base/ids.hpp"

namespace keyway::detail {

/// Marks the cells that `label_regions` is to number.
inline constexpr Id unlabelled = no_id - 1;

/// Numbers each 4-connected region of `unlabelled` cells, in reading order, with what
/// `add_region(first_cell)` returns. Rows are `stride` apart, and none of those cells is on the
/// border. It fills a run of a row at a time, and queues one cell of each run above and below.
template <class AddRegion>
void label_regions(std::span<Id> labels, Id stride, Budget& budget, const AddRegion& add_region) {
  Vec<Id> seeds(budget);
  for (Id cell = 0; cell < labels.size(); ++cell) {
    if (cell % 64 == 0) budget.spend(8);
    if (labels[cell] != unlabelled) continue;
    const Id region = add_region(cell);
    for (seeds.push_back(cell); !seeds.empty();) {
      Id first = seeds.back();
      seeds.pop_back();
      if (labels[first] != unlabelled) continue;
      Id end = first + 1;
      while (labels[first - 1] == unlabelled) --first;
      while (labels[end] == unlabelled) ++end;
      budget.spend(1 + (end - first) / 4);
      std::fill(&labels[first], &labels[end], region);
      for (const Id row : {first - stride, first + stride}) {
        bool in_run = false;
        for (Id beside = row; beside < row + (end - first); ++beside) {
          const bool open = labels[beside] == unlabelled;
          if (open && !in_run) seeds.push_back(beside);
          in_run = open;
        }
      }
    }
  }
}

/// A depth-first search that keeps each node's low link: the earliest node, not yet retired, that
/// one edge from its subtree leads to. Strong components and cut vertices are both read off it.
class LowLinks {
 public:
  LowLinks(std::size_t nodes, Budget& budget)
      : budget_(budget), order_(filled(nodes, no_id, budget)) {}

  /// Searches from `root`, unless it has been met. `enter(node, add)` must call `add` with each
  /// neighbour. `leave(node, parent, low)` follows the node's subtree; the root's parent is
  /// `no_id`.
  template <class Enter, class Leave>
  void search(Id root, const Enter& enter, const Leave& leave) {
    const auto visit = [&](Id node) {
      order_[node] = count_++;
      frames_.push_back({node, order_[node], static_cast<Id>(pending_.size())});
      enter(node, [&](Id next) { pending_.push_back(next); });
    };
    if (order_[root] == no_id) visit(root);
    while (!frames_.empty()) {
      budget_.spend();
      const Frame frame = frames_.back();
      if (pending_.size() > frame.first_pending) {
        const Id next = pending_.back();
        pending_.pop_back();
        frames_.back().low = std::min(frame.low, order_[next]);
        if (order_[next] == no_id) visit(next);
        continue;
      }
      frames_.pop_back();
      if (!frames_.empty()) frames_.back().low = std::min(frames_.back().low, frame.low);
      leave(frame.node, frames_.empty() ? no_id : frames_.back().node, frame.low);
    }
  }

  /// How many nodes were met before this one; `no_id` if it has not been.
  [[nodiscard]] Id order(Id node) const { return order_[node]; }
  [[nodiscard]] Id count() const { return count_; }
  /// From now on, edges into the node lower no link.
  void retire(Id node) { order_[node] = no_id - 1; }

 private:
  struct Frame {
    Id node;
    Id low;
    Id first_pending;
  };

  Budget& budget_;
  Vec<Id> order_;
  Id count_ = 0;
  Vec<Frame> frames_{budget_};
  Vec<Id> pending_{budget_};
};

/// Numbers the strongly connected components so that every edge goes to an equal or lower number
/// (Tarjan's algorithm). `neighbours` is as `LowLinks::search` calls `enter`.
template <class Neighbours>
Vec<Id> strong_components(Id nodes, Budget& budget, const Neighbours& neighbours) {
  Vec<Id> component = filled(nodes, no_id, budget);
  Vec<Id> open(budget);
  LowLinks links(nodes, budget);
  Id count = 0;
  const auto enter = [&](Id node, const auto& add) {
    open.push_back(node);
    neighbours(node, add);
  };
  const auto leave = [&](Id node, Id /*parent*/, Id low) {
    if (low < links.order(node)) return;
    for (; component[node] == no_id; open.pop_back()) {
      component[open.back()] = count;
      links.retire(open.back());
    }
    ++count;
  };
  for (Id root = 0; root < nodes; ++root) links.search(root, enter, leave);
  return component;
}

}  // namespace keyway::detail
