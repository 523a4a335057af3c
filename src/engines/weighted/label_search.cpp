#include "engines/weighted/label_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace keyway::detail::weighted {
namespace {

/// `Node::best` holds the breaks that a new label must be below, and the newest label.
std::uint64_t pack(std::uint32_t breaks, Id newest) { return std::uint64_t{breaks} << 32 | newest; }
std::uint32_t breaks_to_beat(const Node& node) {
  return static_cast<std::uint32_t>(node.best >> 32);
}
Id newest_label(const Node& node) { return static_cast<Id>(node.best); }

}  // namespace

Ending LabelSearch::run(const Problem& problem) {
  const Rect bounds = problem.task.data().bounds();
  const double longest_estimate =
      static_cast<double>(problem.costs.least) * (bounds.width + bounds.height);
  if (4 * std::max(static_cast<double>(problem.costs.most), longest_estimate) >=
      static_cast<double>(max_total_cost)) {
    return Ending::too_dear;
  }
  diagonal_cost_ = problem.task.data().diagonal_cost;
  minimize_ = problem.task.minimize;
  newest_tie_first_ = problem.costs.least > 0;
  one_label_ = true;
  if (const std::optional<Ending> ending = search(problem)) return *ending;
  one_label_ = false;
  return search(problem).value_or(Ending::exhausted);
}

LabelSearch::Rank LabelSearch::rank(const Label& label, Id id, Octile rest,
                                    std::int64_t step_cost) const {
  const Cost cost = label.cost + Cost{rest.straight * step_cost, rest.diagonal * step_cost};
  std::uint32_t count = 0;
  if (minimize_ == Minimize::steps) count = label.steps + rest.steps();
  if (minimize_ == Minimize::breaks) count = label.breaks;
  return {count, id, diagonal_cost_.value(cost), cost};
}

int LabelSearch::compare(const Rank& a, const Rank& b) const {
  if (a.count != b.count) return a.count < b.count ? -1 : 1;
  // Rounding is far below this, so only near ties need the exact comparison.
  if (std::abs(a.rounded - b.rounded) > 1e-12 * a.rounded) return a.rounded < b.rounded ? -1 : 1;
  return diagonal_cost_.compare(a.cost, b.cost);
}

bool LabelSearch::is_later(const Rank& a, const Rank& b) const {
  if (const int order = compare(a, b); order != 0) return order > 0;
  const auto spent = [&](Id id) { return std::pair(labels_[id].breaks, labels_[id].tolls.counts); };
  if (spent(a.label) != spent(b.label)) return spent(a.label) > spent(b.label);
  return newest_tie_first_ ? a.label < b.label : a.label > b.label;
}

bool LabelSearch::is_dominated(const Label& label) const {
  const Node& node = grid_[label.cell];
  if (label.breaks >= breaks_to_beat(node)) return true;
  if (label.tolls.counts == 0) return false;
  for (Id other = node.link; other != no_id; other = labels_[other].sibling) {
    budget_.spend();
    if (labels_[other].spends_within(label)) return true;
  }
  return false;
}

void LabelSearch::settle(Id id) {
  Label& label = labels_[id];
  Node& node = grid_[label.cell];
  if (node.has(Node::settled)) {
    label.sibling = std::exchange(labels_[node.link].sibling, id);
  } else {
    node.link = id;
    node.flags |= Node::settled;
  }
  if (one_label_ || label.tolls.counts == 0) {
    node.best = pack(one_label_ ? 0 : label.breaks, newest_label(node));
  }
}

void LabelSearch::offer(const Problem& problem, Label label, Point at) {
  Node& node = grid_[label.cell];
  if (node.has(Node::wall)) ++label.breaks;
  if (node.has(Node::toll)) label.tolls.counts += problem.passage.toll_at(at).counts;
  if (label.breaks > problem.task.breaks() && minimize_ == Minimize::breaks) return;
  if ((!one_label_ && !problem.can_pay(label.breaks, label.tolls)) || is_dominated(label)) return;
  if (problem.radius && diagonal_cost_.value(label.cost) > *problem.radius) return;
  if (const Id rival = newest_label(node); rival != no_id) {
    const int order = compare(rank(labels_[rival], rival, {}, 0), rank(label, no_id, {}, 0));
    if ((order < 0 && one_label_) || (order <= 0 && labels_[rival].spends_within(label))) return;
  }
  if (labels_.size() == no_id) throw LimitReached{Limit::memory};
  const auto id = static_cast<Id>(labels_.size());
  labels_.push_back(label);
  node.best = pack(breaks_to_beat(node), id);
  heap_.push_back(rank(label, id, problem.bound(at), problem.costs.least));
  std::ranges::push_heap(heap_, [this](const Rank& a, const Rank& b) { return is_later(a, b); });
}

std::optional<Ending> LabelSearch::search(const Problem& problem) {
  grid_.reset(problem);
  labels_.clear();
  heap_.clear();
  start_ = problem.is_route() ? grid_.load(problem.task.starts[0]) : no_id;
  for (const Point goal : problem.task.goals) {
    budget_.spend();
    offer(problem, {.cell = grid_.load(goal)}, goal);
  }
  while (!heap_.empty()) {
    budget_.spend();
    std::ranges::pop_heap(heap_, [this](const Rank& a, const Rank& b) { return is_later(a, b); });
    const Id id = heap_.back().label;
    heap_.pop_back();
    const Label label = labels_[id];
    if (is_dominated(label)) continue;
    if (!problem.can_pay(label.breaks, label.tolls)) return std::nullopt;
    if (label.cost.straight + label.cost.diagonal > max_total_cost / 4) return Ending::too_dear;
    if (!problem.is_route() && grid_[label.cell].has(Node::unsure)) return Ending::unsure;
    settle(id);
    if (label.cell == start_) return Ending::at_start;

    const Point at = grid_.point(label.cell);
    const std::int64_t cost = grid_.cost(label.cell);
    const std::uint64_t bar = pack(label.breaks, no_id);
    grid_.for_each_previous(label.cell, at, bar, bar, [&](Id from, Point point, bool slants) {
      const Cost step = slants ? Cost{0, cost} : Cost{cost, 0};
      offer(problem, {label.cost + step, from, id, label.steps + 1, label.breaks, label.tolls},
            point);
    });
  }
  return Ending::exhausted;
}

void LabelSearch::trace(Vec<Id>& cells) const {
  for (Id label = grid_[start_].link; label != no_id; label = labels_[label].next) {
    cells.push_back(labels_[label].cell);
  }
}

}  // namespace keyway::detail::weighted
