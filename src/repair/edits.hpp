#pragma once

// Which edits a level allows.

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "base/points.hpp"
#include "keyway/repair.hpp"

namespace keyway::repairing {

using detail::area;
using detail::index_in;
using detail::shifted;

/// The four straight offsets, then the four diagonal ones.
inline constexpr std::array<Point, 8> offsets{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
inline constexpr std::span<const Point> straight_offsets{offsets.data(), 4};

/// The part of one of a level's lists whose `place` is `cell`.
template <class Thing>
std::span<const Thing> in_cell(std::span<const Thing> things, Point cell,
                               Point Thing::*place = &Thing::at) {
  return {std::ranges::lower_bound(things, cell, {}, place),
          std::ranges::upper_bound(things, cell, {}, place)};
}

/// Of any sort but fixtures and links.
bool has_things(const Level& level, Point cell);
/// They may look at any cell, and take anything away.
bool has_own_rules(const Level& level);
bool has_role(const Level& level, Point cell, Role role);

using EditKey = std::tuple<Edit::What, Point, Kind, std::optional<Role>>;
inline EditKey key_of(const Edit& edit) { return {edit.what, edit.at, edit.kind, edit.role}; }

class EditLister {
 public:
  /// Items may be of the kinds that the doors and levers of `original` need.
  EditLister(const Level& original, const RepairOptions& options);

  /// The edits that change any of `cells`, which are on the grid and in reading order. A link
  /// counts at both of its ends, and a block everywhere, since it may be holding a plate down.
  [[nodiscard]] std::vector<Edit> list(const Level& level, std::span<const Point> cells) const;

  [[nodiscard]] std::size_t kinds() const { return kinds_.size(); }

 private:
  std::vector<Edit::What> only_;
  std::vector<Kind> kinds_;
};

}  // namespace keyway::repairing
