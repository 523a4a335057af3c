#include "engines/landmarks/tour/tour_bounds.hpp"

#include <algorithm>
#include <numeric>

namespace keyway::detail::routing {
namespace {

constexpr Length penalty_scale = 64;  // Penalties are in fractions of a step.

/// The steps from the start to each target, by way of others where that is shorter.
Vec<Length> depths(const Tour& tour, Budget& budget) {
  const std::span<const Length> direct = tour.apart[tour.start()].first(tour.size);
  Vec<Length> depth(direct.begin(), direct.end(), budget);
  auto nearest = static_cast<Id>(std::min_element(depth.begin(), depth.end()) - depth.begin());
  Vec<bool> done(tour.size, false, budget);
  while (nearest != no_id) {
    budget.spend(tour.size / 4 + 1);
    const Id from = std::exchange(nearest, no_id);
    done[from] = true;
    for (Id to = 0; to < tour.size; ++to) {
      if (done[to]) continue;
      depth[to] = std::min(depth[to], depth[from] + tour.apart[from][to]);
      if (nearest == no_id || depth[to] < depth[nearest]) nearest = to;
    }
  }
  return depth;
}

}  // namespace

TreeBound::TreeBound(const Tour& tour, Budget& budget)
    : tour_(tour),
      budget_(budget),
      nodes_(2 * tour.size - 1),
      parent_(nodes_, no_id, budget),
      sibling_(nodes_, no_id, budget),
      branch_(nodes_, 0, budget),
      crossings_(tour.size, 2 * std::size_t{nodes_}, 0, budget),
      most_crossings_(2 * std::size_t{nodes_}, 0, budget),
      ending_below_(branch_),
      both_below_(branch_),
      ending_outside_(branch_) {
  grow_tree();
  count_crossings();
}

/// In a tree, the ways from the root to a and b part at depth (depth a + depth b - apart) / 2. The
/// pairs are merged deepest first, so none parts higher than that, and so none ends up further
/// apart than it is (Gromov's tree). Depths are doubled to stay whole.
void TreeBound::grow_tree() {
  struct Fork {
    Length depth;
    Id a;
    Id b;
  };
  const Vec<Length> depth = depths(tour_, budget_);
  Vec<Fork> forks(budget_);
  for (Id target = 1; target < tour_.size; ++target) forks.push_back({0, target, 0});
  // Prim's algorithm keeps only the pairs that can merge two subtrees.
  Id added = 0;
  for (auto next = forks.begin(); next != forks.end(); ++next) {
    budget_.spend(tour_.size / 8 + 1);
    for (auto fork = next; fork != forks.end(); ++fork) {
      const Length parts_at = depth[fork->a] + depth[added] - tour_.apart[added][fork->a];
      if (parts_at > fork->depth) *fork = {parts_at, fork->a, added};
      if (fork->depth > next->depth) std::iter_swap(fork, next);
    }
    added = next->a;
  }
  std::sort(forks.begin(), forks.end(), [](const Fork& x, const Fork& y) {
    return x.depth != y.depth ? x.depth > y.depth : x.a < y.a;
  });

  const auto top = [&](Id node) {
    while (parent_[node] != no_id) node = parent_[node];
    return node;
  };
  for (Id target = 0; target < tour_.size; ++target) branch_[target] = 2 * depth[target];
  Id node = tour_.size;
  for (const Fork& fork : forks) {
    const Id a = top(fork.a);
    const Id b = top(fork.b);
    parent_[a] = parent_[b] = node;
    sibling_[a] = b;
    sibling_[b] = a;
    branch_[a] -= fork.depth;
    branch_[b] -= fork.depth;
    branch_[node++] = fork.depth;
  }
}

/// A chain of targets, each preceding the next, crosses a branch whenever it changes sides.
void TreeBound::count_crossings() {
  Vec<std::int16_t> below(nodes_, 0, budget_);
  for (Id target = tour_.size; target-- > 0;) {
    std::fill(below.begin(), below.end(), 0);
    for (Id node = target; node != no_id; node = parent_[node]) below[node] = 1;
    const std::span<std::int16_t> row = crossings_[target];
    for (Id later = target + 1; later < tour_.size; ++later) {
      if (!has_bit(tour_.earlier[later], target)) continue;
      budget_.spend(nodes_ / 32 + 1);
      const std::span<const std::int16_t> onward = crossings_[later];
      std::transform(row.begin(), row.end(), onward.begin(), row.begin(),
                     [](std::int16_t a, std::int16_t b) { return std::max(a, b); });
    }
    budget_.spend(nodes_ / 8 + 1);
    for (Id node = 0; node < nodes_; ++node) {
      const Id own_side = below[node] != 0 ? nodes_ + node : node;
      const Id other_side = below[node] != 0 ? node : nodes_ + node;
      row[other_side] = static_cast<std::int16_t>(row[own_side] + 1);
    }
  }
}

Length TreeBound::cost(Id node, int first_below, int last_below) const {
  const int least = most_crossings_[first_below * nodes_ + node];
  return branch_[node] * (least + ((least ^ first_below ^ last_below) & 1));
}

void TreeBound::raise(std::span<const Id> left, std::span<NextTarget> candidates) {
  budget_.spend(nodes_ + candidates.size() * (nodes_ / 32));
  std::fill(most_crossings_.begin(), most_crossings_.end(), 0);
  for (const NextTarget& candidate : candidates) {
    const std::span<const std::int16_t> row = crossings_[candidate.target];
    std::transform(row.begin(), row.end(), most_crossings_.begin(), most_crossings_.begin(),
                   [](std::int16_t a, std::int16_t b) { return std::max(a, b); });
  }

  // The first and last targets change the cost only of the branches above them. Going up finds the
  // best last target below each node; going down, the best one outside it.
  std::fill(ending_below_.begin(), ending_below_.end(), never);
  for (const Id target : left) ending_below_[target] = 2 * tour_.apart[tour_.goal()][target];
  const Id root = nodes_ - 1;
  Length base = 0;
  for (Id node = 0; node < root; ++node) {
    const Length neither = cost(node, 0, 0);
    base += neither;
    ending_below_[node] += cost(node, 0, 1) - neither;
    ending_below_[parent_[node]] = std::min(ending_below_[parent_[node]], ending_below_[node]);
  }
  both_below_[root] = base;
  ending_outside_[root] = never;
  for (Id node = root; node-- > 0;) {
    const Id parent = parent_[node];
    const Length neither = cost(node, 0, 0);
    both_below_[node] = both_below_[parent] + cost(node, 1, 1) - neither;
    ending_outside_[node] =
        std::min(ending_outside_[parent], both_below_[parent] + ending_below_[sibling_[node]]) +
        cost(node, 1, 0) - neither;
  }
  for (NextTarget& candidate : candidates) {
    const Length doubled = ending_outside_[candidate.target];
    const Length length = left.size() == 1      ? tour_.apart[tour_.goal()][candidate.target]
                          : doubled > never / 2 ? never
                                                : (doubled + 1) / 2;
    candidate.length = std::max(candidate.length, length);
  }
}

SpanningBound::SpanningBound(const Tour& tour, Budget& budget)
    : tour_(tour),
      budget_(budget),
      penalty_(tour.size, 0, budget),
      degree_(tour.size, 0, budget),
      outside_(budget) {
  // In a path from the start to the goal every target has two legs, so a penalty on its legs
  // changes no path's rank. Raising it where the tree has more tightens the bound.
  Vec<Id> all(tour.size, 0, budget);
  std::iota(all.begin(), all.end(), 0);
  Vec<Length> best_penalty = penalty_;
  Length best = -never;
  Length stride = 0;
  for (int round = 0; round < rounds; ++round) {
    const auto first_leg = [&](Id to) {
      return tour.apart[tour.start()][to] * penalty_scale + penalty_[to];
    };
    const Id first = *std::min_element(all.begin(), all.end(),
                                       [&](Id a, Id b) { return first_leg(a) < first_leg(b); });
    const Length bound = span(all) + first_leg(first);
    ++degree_[first];
    if (bound > best) {
      best = bound;
      best_penalty = penalty_;
    }
    stride = round == 0 ? bound / tour.size / 4 + 1 : stride - stride / 24;
    for (const Id target : all) penalty_[target] += stride * (degree_[target] - 2);
  }
  penalty_ = best_penalty;
}

Length SpanningBound::span(std::span<const Id> left) {
  Length total = 0;
  Length last_leg = never * penalty_scale;
  Id last = left.front();
  outside_.clear();
  for (const Id target : left) {
    degree_[target] = 0;
    total -= 2 * penalty_[target];
    outside_.push_back({target, no_id, never});
    const Length leg = tour_.apart[tour_.goal()][target] * penalty_scale + penalty_[target];
    if (leg >= last_leg) continue;
    last_leg = leg;
    last = target;
  }
  ++degree_[last];
  Id added = outside_.back().target;
  for (outside_.pop_back(); !outside_.empty(); outside_.pop_back()) {
    budget_.spend(outside_.size() / 4 + 1);
    const std::span<const Length> apart = tour_.apart[added];
    Candidate* best = &outside_.front();
    for (Candidate& other : outside_) {
      const Length cost =
          apart[other.target] * penalty_scale + penalty_[added] + penalty_[other.target];
      if (cost < other.cost) other = {other.target, added, cost};
      if (other.cost < best->cost) best = &other;
    }
    total += best->cost;
    ++degree_[best->target];
    ++degree_[best->nearest];
    added = best->target;
    *best = outside_.back();
  }
  return total + last_leg;
}

void SpanningBound::raise(std::span<const Id> left, std::span<NextTarget> candidates) {
  const Length spanned = span(left);
  for (NextTarget& candidate : candidates) {
    const Length length =
        (spanned + penalty_[candidate.target] + penalty_scale - 1) / penalty_scale;
    candidate.length = std::max(candidate.length, std::min(length, never));
  }
}

}  // namespace keyway::detail::routing
