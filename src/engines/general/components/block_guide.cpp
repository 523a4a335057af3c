#include "engines/general/components/block_guide.hpp"

#include <algorithm>

#include "model/relaxed/relaxed_pushes.hpp"

namespace keyway::detail::general {
namespace {

constexpr std::size_t most_places = 64;
constexpr std::size_t most_entries = std::size_t{1} << 22;

}  // namespace

BlockGuide::BlockGuide(const ComponentGraph& graph)
    : graph_(graph),
      problem_(graph.problem()),
      has_targets_(problem_.task.needs_targets && !problem_.task.data().targets.empty()),
      places_(problem_.budget),
      estimates_(problem_.budget),
      pairs_(problem_.budget),
      matched_(problem_.budget) {
  const Board& board = problem_.board;
  const RelaxedPushes pushes(problem_.task, problem_.budget);
  for (const Cell cell : board.block_range()) {
    if (places_.size() >= std::min(most_places, most_entries / board.size())) return;
    const bool is_pit = board.site(cell).has(feature_of(Role::pit));
    if (!is_pit && !board.site(cell).has(feature_of(Role::plate))) continue;
    const Point at = board.point(cell);
    places_.push_back({cell, is_pit, pushes.pushes_to({&at, 1})});
  }
}

Id BlockGuide::pushes_left(Id node) {
  if (graph_.is_dead(node)) return no_id;
  const Id configuration = graph_.configuration(node);
  const Id others =
      graph_.has_puzzles() ? graph_.effort_in_puzzles(node) : problem_.pushes_left(configuration);
  if (places_.empty()) return others;
  if (configuration >= estimates_.size()) estimates_.resize(configuration + 1, no_id);
  if (estimates_[configuration] == no_id) {
    estimates_[configuration] = estimate(problem_.row(configuration));
  }
  return others + estimates_[configuration];
}

Id BlockGuide::estimate(Row row) {
  const auto is_filled = [&](const Place& place) {
    return place.is_pit && problem_.layout.cells(Mark::used).contains(row.data(), place.cell);
  };
  pairs_.clear();
  for (const Cell block : problem_.blocks_in(row)) {
    for (std::size_t place = 0; place < places_.size(); ++place) {
      const Id pushes = places_[place].pushes[block];
      if (pushes != no_id && !is_filled(places_[place])) pairs_.emplace_back(pushes, place, block);
    }
  }
  problem_.budget.spend(1 + pairs_.size());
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
  return total;
}

}  // namespace keyway::detail::general
