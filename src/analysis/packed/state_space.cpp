#include "analysis/packed/state_space.hpp"

#include <numeric>
#include <utility>

#include "analysis/relaxed/relaxed_pushes.hpp"

namespace keyway::detail {

StateSpace::StateSpace(const Task& to_solve, const SiteTable& its_sites, Budget& its_budget,
                       const Listed* listed)
    : task(to_solve),
      sites(its_sites),
      budget(its_budget),
      layout(task, sites, listed, budget),
      game(task, sites, layout, budget),
      configurations_(layout.words, budget),
      facts_(budget),
      pushes_to_target_(budget),
      distances_(budget) {
  if (task.needs_targets && !task.data().targets.empty() && !task.data().sets_blocks()) {
    pushes_to_target_ = RelaxedPushes(task, budget).pushes_to(task.data().targets);
  }
}

Id StateSpace::save_row() {
  budget.spend(1 + layout.words / 4);
  const StateStore::Entry entry = configurations_.intern(game.row());
  if (entry.is_new) {
    facts_.push_back({count_pushes_left(),
                      game.has_collected() && (!task.needs_targets || game.are_conditions_met())});
  }
  game.load(configurations_[entry.id]);
  loaded_ = entry.id;
  return entry.id;
}

/// Each target takes a block of its own, which is at best one of those nearest to any target.
Id StateSpace::count_pushes_left() {
  if (pushes_to_target_.empty()) return 0;
  budget.spend(sites.block_range().size() / 16);
  distances_.clear();
  for (const Cell cell : sites.block_range()) {
    if (pushes_to_target_[cell] != no_id && layout.blocks.contains(game.row().data(), cell)) {
      distances_.push_back(pushes_to_target_[cell]);
    }
  }
  const auto targets = std::ssize(task.data().targets);
  if (std::ssize(distances_) < targets) return no_id;
  std::nth_element(distances_.begin(), distances_.begin() + targets - 1, distances_.end());
  const Word sum = std::accumulate(distances_.begin(), distances_.begin() + targets, Word{0});
  return static_cast<Id>(std::min<Word>(sum, no_id / 2));
}

}  // namespace keyway::detail
