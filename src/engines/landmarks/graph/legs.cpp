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
      board_(abstraction.board()),
      budget_(board_.budget()),
      quotas_(budget_),
      quota_at_(filled(board_.wall_count() > 0 ? board_.size() : 0, no_id, budget_)),
      labels_(budget_),
      newest_(filled<Id>(board_.size(), 0, budget_)),
      found_by_(filled<Id>(node_count(), 0, budget_)) {}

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
    std::fill_n(&quota_at_[board_.cell({cells.x, y})], cells.width, value);
  }
}

void LegFinder::extend(LegGraph& graph) {
  const Id node = graph.nodes();
  if (node != goal_node) {
    begin(node);
    if (board_.ends_anywhere()) add_leg(goal_node, no_id, graph);
    if (quotas_.empty()) {
      explore<false>(node, graph);
    } else {
      explore<true>(node, graph);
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
  steps_ = next_layer_ = 0;
  unfound_ = node_count() - (node == start_node ? 1 : 2) - (board_.ends_anywhere() ? 1 : 0);
  const std::span<const Cell> sources =
      node == start_node ? board_.starts()
                         : std::span(&abstraction_.landmarks()[node - first_place].cell, 1);
  make_room(sources.size());
  for (const Cell at : sources) {
    budget_.spend();
    newest_[at] = base_ + label_count_;
    labels_[label_count_++] = {
        .at = at, .parent = no_id, .older = 0, .usage = 0, .redundant = false};
  }
}

void LegFinder::make_room(std::size_t labels) {
  if (labels > no_id / 4) throw LimitReached{Limit::memory};
  if (labels > labels_.size()) labels_.resize(labels + 256);
}

template <bool Breaking>
void LegFinder::explore(Id node, LegGraph& graph) {
  // The stores below could alias members, so the hottest are kept in locals.
  const Id base = base_;
  Id* const newest_at = newest_.data();
  Id index = 0;
  for (bool needed = true; needed; ++steps_) {
    needed = false;
    const Id next_layer = next_layer_ = label_count_;
    for (; index < next_layer; ++index) {
      budget_.spend();
      const Cell from = labels_[index].at;
      if (board_.has(from, Board::spot | Board::goal)) {
        const bool goes_on = arrive(node, index, graph);
        if (unfound_ == 0 && !abstraction_.tracks_breaks()) return;
        if (!goes_on) continue;
      }
      Id count = label_count_;
      if (const std::size_t most = count + board_.most_steps(); most > labels_.size()) {
        make_room(most);
      }
      Label* const labels = labels_.data();
      const Id usage_so_far = Breaking ? labels[index].usage : 0;
      const bool redundant = labels[index].redundant;
      needed = needed || !redundant;
      board_.for_each_next(from, [&](Cell at) KEYWAY_ALWAYS_INLINE {
        Id usage = usage_so_far;
        if (board_.has(at, Board::wall)) {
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
          if (rival.usage == 0 || is_needless(newest, index, usage, redundant)) return;
        }
        newest_at[at] = base + count;
        labels[count++] = {at, index, newest, usage, redundant};
      });
      label_count_ = count;
    }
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
  if (board_.has(label.at, Board::goal)) {
    find(goal_node);
    // With nothing to collect, nothing further than the goal is worth a visit.
    if (board_.required_count() == 0) unfound_ = 0;
  }
  return true;
}

void LegFinder::add_leg(Id to, Id index, LegGraph& graph) {
  budget_.spend(steps_ / 2);
  graph.legs.push_back({.to = to,
                        .landmark = to == goal_node ? no_id : to - first_place,
                        .steps = steps_,
                        .usage = index == no_id ? 0 : labels_[index].usage});
  graph.first_cell.push_back(graph.cells.size());
  if (index == no_id) return;
  graph.cells.resize(graph.cells.size() + steps_ + 1);
  for (auto out = graph.cells.rbegin(); index != no_id; index = labels_[index].parent) {
    *out++ = labels_[index].at;
  }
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
