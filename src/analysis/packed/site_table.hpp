#pragma once

#include <cstdint>

#include "analysis/step_table.hpp"
#include "model/task.hpp"
#include "rules/site.hpp"

namespace keyway::detail {

/// A task's sites in one array, so that the rules look a cell up in O(1).
class SiteTable : public CellIndex {
 public:
  enum Trait : std::uint8_t {
    rock = 1,
    bare = 2,       ///< Passive in every state.
    has_moves = 4,  ///< It may offer more than the four straight steps.
  };

  SiteTable(const Task& task, Budget& budget);

  [[nodiscard]] const LevelData& level() const { return LevelAccess::data(level_); }
  [[nodiscard]] bool has(Cell at, unsigned traits) const { return (traits_[at] & traits) != 0; }
  [[nodiscard]] const Site& site(Cell at) const { return sites_[site_of_[at]]; }
  [[nodiscard]] const Site& site(Point at) const {
    const auto x = static_cast<Cell>(at.x) - static_cast<Cell>(padded().x);
    const auto y = static_cast<Cell>(at.y) - static_cast<Cell>(padded().y);
    return site(x < stride() && y < static_cast<Cell>(padded().height) ? y * stride() + x : 0);
  }

  /// The cells that a block may ever be on.
  [[nodiscard]] const Vec<Cell>& block_range() const { return block_range_; }

 private:
  Id add_site(Point at, Features more);
  void add_own_sites(const Task& task, Budget& budget);
  void add_shared_sites(Budget& budget);

  Level level_;

  Vec<Site> sites_;  ///< The first is rock.
  Vec<Id> site_of_;
  Vec<std::uint8_t> traits_;
  Vec<Cell> block_range_;
};

}  // namespace keyway::detail
