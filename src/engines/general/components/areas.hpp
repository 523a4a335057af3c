#pragma once

#include <span>

#include "analysis/packed/state_space.hpp"
#include "base/adjacency_lists.hpp"

namespace keyway::detail::general {

/// The level with each connected stretch of bare cells contracted to one area. Any other cell, and
/// each goal, is an area by itself.
class Areas {
 public:
  explicit Areas(const StateSpace& space);

  [[nodiscard]] Id size() const { return static_cast<Id>(areas_.size()); }
  /// `no_id` in rock.
  [[nodiscard]] Id of(Cell cell) const { return area_of_[cell]; }
  [[nodiscard]] Point first_cell(Id area) const { return areas_[area].first; }
  [[nodiscard]] bool is_bare(Id area) const { return areas_[area].bare; }
  /// Whether it would be bare, but that a block may come to it.
  [[nodiscard]] bool is_block_floor(Id area) const { return areas_[area].block_floor; }
  [[nodiscard]] bool is_goal(Id area) const { return areas_[area].goal; }
  /// The areas one straight step away.
  [[nodiscard]] std::span<const Id> neighbours(Id area) const { return neighbours_[area]; }
  /// The cells from which a move other than a straight step may lead somewhere new.
  [[nodiscard]] std::span<const Point> cells_with_moves(Id area) const { return with_moves_[area]; }

 private:
  struct Area {
    Point first;
    bool bare;
    bool block_floor;
    bool goal;
  };

  void number_cells(const StateSpace& space);
  void find_neighbours(const StateSpace& space);
  [[nodiscard]] bool needs_its_moves(const SiteTable& sites, Point at) const;

  Vec<Id> area_of_;
  Vec<Area> areas_;
  AdjacencyLists<Id> neighbours_;
  AdjacencyLists<Point> with_moves_;
};

}  // namespace keyway::detail::general
