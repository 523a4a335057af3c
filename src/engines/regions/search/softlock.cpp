#include "engines/regions/search/softlock.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace keyway::detail::regions {

bool SoftlockSearch::find() {
  if (graph_.starts.size() > 1 && has_lost_start()) return true;
  if (graph_.wall_count > 0 && graph_.moves.kinds()[break_kind].held > 0) {
    if (wastes_breaks()) return true;
    // With walls the only choice, a play can lose only by using up its breaks on those tried.
    if (graph_.groups.empty() && !graph_.has_spent_doors && graph_.one_way_edges.empty()) {
      return !budget_.note("only walls");
    }
  }
  plan_ = DeadEndSearch(graph_, wins_, budget_).find_losing_plan();
  return !plan_.empty();
}

/// Starts from outside can differ, by what is touched from each.
bool SoftlockSearch::has_lost_start() {
  IdSet tried(graph_.size(), budget_);
  for (const Vertex start : graph_.moves.starts()) {
    if (!tried.insert(graph_.node_of[start])) continue;
    play_.restart();
    play_.enter(graph_.node_of[start]);
    if (wins_.can_win(play_)) continue;
    best_.assign(1, start);
    plan_.assign(1, play_.at());
    return true;
  }
  return false;
}

/// Tries the commonest softlock first: every break goes on walls that do not lead to the goal.
bool SoftlockSearch::wastes_breaks() {
  play_.restart();
  IdSet spared(graph_.size(), budget_);
  for (const Vertex goal : graph_.moves.goals()) {
    if (graph_.node_of[goal] != no_id) spared.insert(graph_.node_of[goal]);
  }
  flood_along(graph_.reversed(), spared, budget_, [&](Node to, Node) { return play_.is_open(to); });
  if (graph_.required == 0 && graph_.one_way_edges.empty() && spared.has(graph_.starts.front())) {
    return false;
  }
  return walker_.waste_breaks(spared) && !wins_.can_win(walker_.play());
}

const Path& SoftlockSearch::first_path() {
  if (!best_.empty()) return best_;
  // The search's plan can always be walked. Were one not, `unknown` would beat a false path.
  if (!plan_.empty() && !walker_.follow(plan_, true)) throw LimitReached{Limit::work};
  adopt_walk();
  return best_;
}

/// Cuts the walker's losing play at its fatal step, which it finds by bisection, and keeps it.
void SoftlockSearch::adopt_walk() {
  const Walk& walk = walker_.walk();
  std::size_t first = 0;
  std::size_t last = walk.risks.size() - 1;
  while (first < last) {
    const std::size_t middle = (first + last) / 2;
    budget_.spend(play_.weight() + walk.risks[middle]);
    play_.restart();
    for (std::size_t step = 0; step <= walk.risks[middle]; ++step) {
      play_.enter(graph_.node_of[walk.path[step]]);
    }
    if (wins_.can_win(play_)) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  const std::size_t fatal = walk.risks[last];
  best_.assign(walk.path.data(), walk.path.data() + fatal + 1);
  plan_.assign(1, graph_.node_of[best_.front()]);
  for (const std::size_t stop : walk.stops) {
    if (stop < fatal) plan_.push_back(graph_.node_of[best_[stop]]);
  }
  plan_.push_back(graph_.node_of[best_.back()]);
}

const Path& SoftlockSearch::shorter_path() {
  const std::uint64_t effort = 200'000 + std::uint64_t{3} * graph_.moves.size();
  budget_.within(effort, [&] { try_single_moves(); });
  budget_.within(effort, [&] { try_fewer_stops(); });
  return best_;
}

/// Keeps the plan if it loses in fewer steps than the best so far.
bool SoftlockSearch::try_plan(const Plan& plan) {
  if (best_.size() <= 2) return false;
  for (const bool avoid_items : {false, true}) {
    if (!walker_.follow(plan, avoid_items, best_.size() - 2)) {
      if (avoid_items || walker_.walk().path.size() >= best_.size()) return false;
      continue;
    }
    if (walker_.walk().risks.empty()) return false;
    if (wins_.can_win(walker_.play())) continue;
    adopt_walk();
    return true;
  }
  return false;
}

/// The search goes deep, and may have passed a loss that is one wrong move from the start.
void SoftlockSearch::try_single_moves() {
  play_.restart();
  play_.enter(plan_.front());
  RelaxedReach relaxed(graph_, budget_);
  Plan plan(2, plan_.front(), budget_);
  for (const Node node : relaxed.possible(play_)) {
    const GraphLock* lock = graph_.lock(node);
    const auto is_one_way = [&](Node source) { return !graph_.can_undo(source, node); };
    if ((lock == nullptr || !lock->spent) && std::ranges::none_of(graph_.in(node), is_one_way)) {
      continue;
    }
    plan.back() = node;
    try_plan(plan);
  }
}

/// Leaves out runs of stops, long ones first. The start and the last stop stay.
void SoftlockSearch::try_fewer_stops() {
  Plan plan = plan_;
  try_plan(plan);
  for (std::size_t run = plan_.size() / 2; run > 0; run /= 2) {
    for (std::size_t first = 1; first + run < plan_.size();) {
      budget_.spend(plan_.size());
      plan.assign(plan_.data(), plan_.data() + first);
      plan.insert(plan.end(), plan_.data() + first + run, plan_.data() + plan_.size());
      if (!try_plan(plan)) first += run;
    }
  }
}

}  // namespace keyway::detail::regions
