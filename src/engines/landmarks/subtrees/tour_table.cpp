#include "engines/landmarks/subtrees/tour_table.hpp"

#include <algorithm>

namespace keyway::detail::routing {
namespace {

/// Moves children from `candidates` to `chosen`, each the furthest from those before it.
void choose_far_apart(const Subtree& subtree, Vec<Id>& candidates, std::size_t most,
                      Vec<Id>& chosen) {
  const auto remoteness = [&](Id child) {
    Length least = subtree.apart[subtree.entrance()][child];
    for (const Id other : chosen) least = std::min(least, subtree.apart[other][child]);
    return least;
  };
  while (!candidates.empty() && chosen.size() < most) {
    const auto furthest = std::ranges::max_element(candidates, {}, remoteness);
    chosen.push_back(*furthest);
    candidates.erase(furthest);
  }
}

Length sum_or_never(Length a, Length b) { return std::max(a, b) >= never ? never : a + b; }

}  // namespace

TourTable::TourTable(const BlockCutTree& tree, const Subtree& subtree,
                     std::span<const LeastCosts> costs, bool ends, std::size_t most_toured,
                     Budget& budget)
    : toured_(budget), untoured_(subtree.children.size(), 0, budget), rest_(budget) {
  const auto is_required = [&](Id child) {
    return tree.subtrees()[subtree.children[child]].required;
  };
  Vec<Id> candidates(budget);
  for (Id child = 0; child < subtree.entrance(); ++child) {
    const Length cost = costs[subtree.children[child]].returning;
    if (cost == never || (cost >= 0 && !is_required(child))) continue;
    untoured_[child] = cost;
    candidates.push_back(child);
  }
  choose_far_apart(subtree, candidates, most_toured, toured_);

  const Id places = subtree.entrance() + 1;
  const std::size_t subsets = std::size_t{1} << toured_.size();
  rest_ = Matrix<Length>(subsets, places, never, budget);
  for (Id place = 0; place < places; ++place) {
    if (!ends) rest_[0][place] = subtree.apart[place][subtree.entrance()];
    // The child in which the play ends has been counted as if it were left again.
    for (Id last = 0; ends && last < subtree.entrance(); ++last) {
      const Length cost =
          sum_or_never(subtree.apart[place][last], costs[subtree.children[last]].ending);
      if (cost < never) rest_[0][place] = std::min(rest_[0][place], cost - untoured_[last]);
    }
  }
  for (std::size_t subset = 1; subset < subsets; ++subset) {
    budget.spend(toured_.size() * places / 32 + 1);
    const std::span<Length> row = rest_[subset];
    for (std::size_t i = 0; i < toured_.size(); ++i) {
      if (((subset >> i) & 1) == 0) continue;
      const Id next = toured_[i];
      const std::span<const Length> without = rest_[subset ^ (std::size_t{1} << i)];
      const Length onward = sum_or_never(untoured_[next], without[next]);
      const bool may_skip = !is_required(next);
      for (Id place = 0; place < places; ++place) {
        row[place] = std::min({row[place], sum_or_never(subtree.apart[place][next], onward),
                               may_skip ? without[place] : never});
      }
    }
  }
  for (const Id child : toured_) untoured_[child] = 0;
}

Length TourTable::at(Id place, Word left) const {
  std::size_t subset = 0;
  for (std::size_t i = 0; i < toured_.size(); ++i) subset |= ((left >> toured_[i]) & 1) << i;
  Length others = 0;
  for (Id child = 0; child < untoured_.size(); ++child) {
    if (((left >> child) & 1) != 0) others += untoured_[child];
  }
  return sum_or_never(rest_[subset][place], others);
}

}  // namespace keyway::detail::routing
