#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "analysis/packed/packed_store.hpp"
#include "base/state_store.hpp"

namespace keyway::detail {

/// A task made ready to search: the rules over a packed state, and the configurations met so far.
class StateSpace {
 public:
  StateSpace(const Task& to_solve, const SiteTable& its_sites, Budget& its_budget,
             const Listed* listed = nullptr);

  /// Puts the game in its first state, with walker 0 on `start`.
  void begin(Point start) {
    game.reset(start);
    game.begin();
    loaded_ = no_id;
  }
  /// Gives the game a configuration, leaving the walkers where they are.
  void load(Id configuration) {
    if (configuration == loaded_ && !game.has_changed()) return;
    game.load(configurations_[configuration]);
    loaded_ = configuration;
  }
  /// The number of the game's configuration.
  Id save() { return loaded_ != no_id && !game.has_changed() ? loaded_ : save_row(); }
  /// The same, after the row was written to directly.
  Id save_row();

  [[nodiscard]] Row row(Id configuration) const { return configurations_[configuration]; }
  /// Whether the goal is met once the walkers are in place.
  [[nodiscard]] bool is_complete(Id configuration) const { return facts_[configuration].complete; }
  /// The rest of the goal, which may depend on where they are in the game now.
  [[nodiscard]] bool wins() const { return !task.needs_targets || game.wins(); }
  /// No play covers the targets in fewer pushes; `no_id` if none covers them at all.
  [[nodiscard]] Id pushes_left(Id configuration) const { return facts_[configuration].pushes_left; }

  [[nodiscard]] Vec<Cell> blocks_in(Row of_row) const {
    Vec<Cell> blocks(budget);
    layout.blocks.list(of_row.data(), sites.block_range(), blocks);
    return blocks;
  }

  /// Whether the cell is passive, and stays so whatever any walker does.
  [[nodiscard]] bool is_passive_for_good(Point cell) const {
    constexpr Features fleeting = features_passive(Passive::for_now);
    return !sites.site(cell).has(fleeting) && game.is_passive(cell);
  }

  const Task& task;
  const SiteTable& sites;
  Budget& budget;
  const StateLayout layout;
  Game game;

 private:
  struct Facts {
    Id pushes_left;
    bool complete;
  };
  Id count_pushes_left();

  StateStore configurations_;
  Vec<Facts> facts_;
  Id loaded_ = no_id;
  Vec<Id> pushes_to_target_;  ///< By cell. Empty unless the goal has targets.
  Vec<Id> distances_;
};

}  // namespace keyway::detail
