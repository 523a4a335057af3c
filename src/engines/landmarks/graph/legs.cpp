// A leg stops at a door, since whether the door opens depends on the play; so a short locked way
// and a long open one both stay in the graph. Picking up never hurts, so a leg is redundant if as
// short a way passes through a landmark without a door. The search ends when all its front is.
//
// Each cell keeps Pareto labels of steps and walls used. A leg is the shortest that fits the
// quotas; where breaks are tracked, longer legs with fewer walls count too.

#include "engines/landmarks/graph/legs.hpp"

#include <algorithm>

#include "base/compiler.hpp"

namespace keyway::detail::routing {

LegFinder::LegFinder(const Abstraction& abstraction)
    : abstraction_(abstraction),
      moves_(abstraction.moves()),
      budget_(moves_.budget()),
      quotas_(budget_),
      quota_at_(filled(moves_.wall_count() > 0 ? moves_.size() : 0, no_id, budget_)),
      labels_(budget_),
      newest_(filled<Id>(moves_.size(), 0, budget_)),
      found_by_(filled<Id>(node_count(), 0, budget_)) {
  labels_.reserve(std::min<std::size_t>(moves_.size() + 512, 1 << 17));
}

void LegFinder::use(WallCounts& wall_counts) {
  for (Id quota = 0; quota < quotas_.size(); ++quota) paint(quota, no_id);
  wall_counts_ = &wall_counts;
  quotas_.assign(wall_counts.quotas().begin(), wall_counts.quotas().end());
  for (Id quota = 0; quota < quotas_.size(); ++quota) paint(quota, quota);
  walls_are_free_ =
      quotas_.size() == 1 && quotas_[0].breaks == no_id && !abstraction_.tracks_breaks();
}

void LegFinder::paint(Id quota, Id value) {
  const Rect cells = quotas_[quota].cells;
  for (int y = cells.y; y < cells.y + cells.height; ++y) {
    budget_.spend(cells.width / 64 + 1);
    std::fill_n(&quota_at_[moves_.cell({cells.x, y})], cells.width, value);
  }
}

void LegFinder::extend(LegGraph& graph) {
  const Id node = graph.nodes();
  if (node != goal_node) {
    begin(node);
    if (moves_.ends_anywhere()) add_leg(goal_node, no_id, graph);
    if (!moves_.is_unit()) {
      explore<true, false>(node, graph);
    } else {
      quotas_.empty() ? explore<false, true>(node, graph) : explore<true, true>(node, graph);
    }
  }
  graph.first_leg.push_back(graph.legs.size());
}

void LegFinder::begin(Id node) {
  base_ += std::exchange(label_count_, 0);
  if (base_ > no_id / 2) {
    std::fill(newest_.begin(), newest_.end(), 0);
    std::fill(found_by_.begin(), found_by_.end(), 0);
    base_ = 1;
  }
  length_ = next_layer_ = 0;
  later_.clear();
  needed_later_ = 0;
  unfound_ = node_count() - (node == start_node ? 1 : 2) - (moves_.ends_anywhere() ? 1 : 0);
  const auto add = [&](Vertex at) {
    budget_.spend();
    make_room(label_count_ + 1);
    newest_[at] = base_ + label_count_;
    labels_[label_count_++] = {
        .at = at, .parent = no_id, .older = 0, .usage = 0, .redundant = false};
  };
  if (node != start_node) return add(abstraction_.landmarks()[node - first_place].vertex);
  std::ranges::for_each(moves_.starts(), add);
  std::ranges::for_each(moves_.others(), add);
}

void LegFinder::make_room(std::size_t labels) {
  if (labels > no_id / 4) throw LimitReached{Limit::memory};
  if (labels > labels_.size()) labels_.resize(labels + 256);
}

/// A layer is the labels of one length.
template <bool Breaking, bool Unit>
void LegFinder::explore(Id node, LegGraph& graph) {
  // The stores below could alias members, so the hottest are kept in locals.
  const Id base = base_;
  Id* const newest_at = newest_.data();
  const std::uint8_t* const flags = moves_.flags().data();
  const std::size_t most_edges = moves_.most_edges();
  Id index = 0;
  for (bool needed = true; needed;) {
    needed = false;
    const Id next_layer = next_layer_ = label_count_;
    const std::size_t most_new = (next_layer - index) * most_edges;
    make_room(next_layer + (!Unit ? 0 : Breaking ? most_new : std::min(most_new, newest_.size())));
    Label* labels = labels_.data();
    Id count = next_layer;
    const auto reach = [&](Vertex at, Id parent, Id usage, bool redundant) KEYWAY_ALWAYS_INLINE {
      if ((flags[at] & MoveGraph::wall) != 0) {
        if (!Breaking || quota_at_[at] == no_id) return;
        usage = wall_counts_->add_wall(usage, quota_at_[at]);
        if (usage == no_id) return;
      }
      const Id newest = newest_at[at];
      if (newest >= base) {
        Label& rival = labels[newest - base];
        if (!Breaking || rival.usage == usage) {
          if (redundant && newest - base >= next_layer) rival.redundant = true;
          return;
        }
        if (rival.usage == 0 || is_needless(newest, parent, usage, redundant)) return;
      }
      newest_at[at] = base + count;
      labels[count++] = {at, parent, newest, usage, redundant};
    };
    budget_.spend(next_layer - index);
    for (; index < next_layer; ++index) {
      const Vertex from = labels[index].at;
      if ((flags[from] & (MoveGraph::spot | MoveGraph::goal)) != 0) {
        label_count_ = count;
        const bool goes_on = arrive(node, index, graph);
        if (unfound_ == 0 && !abstraction_.tracks_breaks()) return;
        if (!goes_on) continue;
      }

      const Id usage = Breaking ? labels[index].usage : 0;
      const bool redundant = labels[index].redundant;
      needed = needed || !redundant;
      if constexpr (Unit) {
        moves_.for_each_next(
            from, [&](Vertex at) KEYWAY_ALWAYS_INLINE { reach(at, index, usage, redundant); });
      } else {
        moves_.for_each_edge(from, [&](Vertex at, Length length) {
          if (newest_at[at] >= base && labels[newest_at[at] - base].usage == 0) return;
          later_.push({length_ + length, index, at});
          needed_later_ += redundant ? 0 : 1;
        });
      }
    }
    needed = needed || needed_later_ > 0;
    length_ = Unit || later_.empty() ? length_ + 1 : std::get<0>(later_.top());
    while (!Unit && !later_.empty() && std::get<0>(later_.top()) == length_) {
      const auto [length, parent, at] = later_.pop();
      make_room(count + 1);
      labels = labels_.data();
      needed_later_ -= labels[parent].redundant ? 0 : 1;
      reach(at, parent, labels[parent].usage, labels[parent].redundant);
    }
    label_count_ = count;
  }
}

/// Records the legs that end with this label, and says whether the search goes on from it.
bool LegFinder::arrive(Id node, Id index, LegGraph& graph) {
  Label& label = labels_[index];
  const auto find = [&](Id to) {
    const bool first = std::exchange(found_by_[to], base_) != base_;
    if (first && unfound_ > 0) --unfound_;
    if (!label.redundant && (first || abstraction_.tracks_breaks())) add_leg(to, index, graph);
  };
  const Id landmark = abstraction_.landmark_at(label.at);
  if (landmark != no_id && landmark + first_place != node) {
    find(landmark + first_place);
    if (abstraction_.landmarks()[landmark].lock != no_id) return false;
    label.redundant = true;
  }
  if (moves_.has(label.at, MoveGraph::goal)) {
    find(goal_node);
    // A lone walker with nothing to collect has no use for what is further than the goal.
    if (moves_.required_count() == 0 && moves_.others().empty()) unfound_ = 0;
  }
  return true;
}

void LegFinder::add_leg(Id to, Id index, LegGraph& graph) {
  graph.legs.push_back({.to = to,
                        .landmark = to == goal_node ? no_id : to - first_place,
                        .length = length_,
                        .usage = index == no_id ? 0 : labels_[index].usage});
  graph.first_cell.push_back(graph.cells.size());
  for (; index != no_id; index = labels_[index].parent) graph.cells.push_back(labels_[index].at);
  const auto cells = std::span(graph.cells).subspan(graph.first_cell.back());
  std::ranges::reverse(cells);
  budget_.spend(cells.size() / 2);
}

/// Whether a label at the same cell is as good as this one, or can be overwritten with it.
bool LegFinder::is_needless(Id newest, Id parent, Id usage, bool redundant) {
  Label& last = labels_[newest - base_];
  const bool same_layer = newest - base_ >= next_layer_;
  if (walls_are_free_ && !same_layer) return true;
  std::uint64_t compared = 0;
  for (Id other = newest; other >= base_; other = labels_[other - base_].older) {
    if (wall_counts_->within(labels_[other - base_].usage, usage)) return true;
    // With one quota, each label has fewer walls than those before it.
    if (quotas_.size() == 1) break;
    if (++compared % 8 == 0) budget_.spend();
  }
  if (!same_layer || !wall_counts_->within(usage, last.usage)) return false;
  last = {last.at, parent, last.older, usage, redundant};
  return true;
}

}  // namespace keyway::detail::routing
