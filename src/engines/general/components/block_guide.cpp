#include "engines/general/components/block_guide.hpp"

#include <algorithm>

#include "analysis/relaxed/relaxed_pushes.hpp"
#include "engines/general/components/relaxed_reach.hpp"

namespace keyway::detail::general {
namespace {

constexpr std::size_t most_places = 64;
constexpr std::size_t most_entries = std::size_t{1} << 22;

}  // namespace

BlockGuide::BlockGuide(const ComponentGraph& graph)
    : graph_(graph),
      space_(graph.space()),

      places_(space_.budget),
      estimates_(space_.budget),
      pairs_(space_.budget),
      matched_(space_.budget) {
  const SiteTable& sites = space_.sites;
  const RelaxedPushes pushes(space_.task, space_.budget);
  std::optional<RelaxedReach> relaxed;
  for (const Cell cell : sites.block_range()) {
    if (places_.size() >= std::min(most_places, most_entries / sites.cells())) return;
    const bool is_pit = sites.site(cell).has(feature_of(Role::pit));
    if (!is_pit && !sites.site(cell).has(feature_of(Role::plate))) continue;
    const Point at = sites.point(cell);
    // A puzzle's blocks are not in the configuration, so they cannot be counted.
    const bool counts = is_pit && !graph.has_puzzles() && RelaxedReach::applies_to(space_.task);
    if (counts && !relaxed) relaxed.emplace(graph.space());
    places_.push_back(
        {cell, is_pit, counts && relaxed->is_unavoidable(cell), pushes.pushes_to({&at, 1})});
  }
}

Id BlockGuide::pushes_left(Id node) {
  if (graph_.is_dead(node)) return no_id;
  const Id configuration = graph_.configuration(node);
  const Id others = graph_.has_puzzles() ? graph_.effort_in_puzzles(node) : graph_.estimate(node);
  if (places_.empty()) return others;
  if (configuration >= estimates_.size()) estimates_.resize(configuration + 1, no_id - 1);
  Id& own = estimates_[configuration];
  if (own == no_id - 1) own = estimate(space_.row(configuration));
  return own == no_id ? no_id : others + own;
}

Id BlockGuide::estimate(Row row) {
  const auto is_filled = [&](const Place& place) {
    return place.is_pit && space_.layout.cells(Mark::used).contains(row.data(), place.cell);
  };
  pairs_.clear();
  std::ptrdiff_t spare = -std::ranges::count_if(
      places_, [&](const Place& place) { return place.is_needed && !is_filled(place); });
  Id wasted = 0;
  for (const Cell block : space_.blocks_in(row)) {
    const std::size_t before = pairs_.size();
    bool is_of_use = false;
    for (std::size_t place = 0; place < places_.size(); ++place) {
      const Id pushes = places_[place].pushes[block];
      if (pushes == no_id || is_filled(places_[place])) continue;
      pairs_.emplace_back(pushes, place, block);
      is_of_use = is_of_use || places_[place].is_needed;
    }
    spare += is_of_use ? 1 : 0;
    wasted += pairs_.size() == before ? 1 : 0;
  }
  if (spare < 0) return no_id;
  space_.budget.spend(1 + pairs_.size());
  std::ranges::sort(pairs_);
  // A place that gets no block counts for more than any that does.
  constexpr Id unmatched = 1 << 12;
  Id total =
      unmatched * static_cast<Id>(std::ssize(places_) - std::ranges::count_if(places_, is_filled));
  Word served = 0;
  matched_.clear();
  for (const auto& [pushes, place, block] : pairs_) {
    if ((served >> place & 1) != 0 || std::ranges::count(matched_, block) > 0) continue;
    served |= Word{1} << place;
    matched_.push_back(block);
    total -= unmatched - std::min(pushes, unmatched);
  }
  return pairs_.empty() ? total : total + 16 * wasted;
}

}  // namespace keyway::detail::general
