#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/compiler.hpp"
#include "base/ids.hpp"
#include "base/points.hpp"
#include "model/level_data.hpp"

namespace keyway::detail {

/// A cell's index in a `StepTable`.
using Cell = Id;

/// The steps that terrain, one-way cells and links allow, as one byte a cell, row by row inside a
/// border of rock. It knows nothing of what a step costs or gives.
class StepTable {
 public:
  /// The low four bits are the `Direction`s in which a step may leave the cell.
  enum Flag : std::uint8_t {
    moves = 15,
    wall = 16,
    linked = 32,
    first_mark = 64,
    second_mark = 128
  };

  /// Unless `breakable`, walls are rock.
  StepTable(const LevelData& level, bool breakable, Budget& budget);

  /// Every cell is below this.
  [[nodiscard]] Cell size() const { return static_cast<Cell>(flags_.size()); }
  [[nodiscard]] Cell stride() const { return static_cast<Cell>(padded_.width); }
  /// `at` may be up to one step off the grid.
  [[nodiscard]] Cell cell(Point at) const { return static_cast<Cell>(index_in(padded_, at)); }
  [[nodiscard]] Point point(Cell at) const {
    return {padded_.x + static_cast<int>(at % stride()),
            padded_.y + static_cast<int>(at / stride())};
  }
  [[nodiscard]] Cell beside(Cell at, Direction direction) const {
    return at + offsets_[static_cast<std::size_t>(direction)];
  }

  [[nodiscard]] std::span<const std::uint8_t> flags() const { return flags_; }
  [[nodiscard]] bool has(Cell at, unsigned flags) const { return (flags_[at] & flags) != 0; }
  [[nodiscard]] bool may_go(Cell from, Direction direction) const {
    return has(from, 1U << static_cast<unsigned>(direction));
  }
  /// No cell has more steps out of it.
  [[nodiscard]] std::size_t most_steps() const { return 4 + links_.size(); }

  /// Visits each cell that one step from `from` may enter, if it can be paid for.
  template <class Visit>
  KEYWAY_ALWAYS_INLINE void for_each_next(Cell from, const Visit& visit) const {
    const unsigned flags = flags_[from];
    if ((flags & 1U) != 0) visit(from - stride());
    if ((flags & 2U) != 0) visit(from + 1);
    if ((flags & 4U) != 0) visit(from + stride());
    if ((flags & 8U) != 0) visit(from - 1);
    if ((flags & linked) == 0) return;
    for (const Jump& jump : jumps_from(links_, from)) visit(jump.second);
  }
  template <class Visit>
  KEYWAY_ALWAYS_INLINE void for_each_previous(Cell to, const Visit& visit) const {
    if (has(to + stride(), 1U)) visit(to + stride());
    if (has(to - 1, 2U)) visit(to - 1);
    if (has(to - stride(), 4U)) visit(to - stride());
    if (has(to + 1, 8U)) visit(to + 1);
    if (!has(to, linked)) return;
    for (const Jump& jump : jumps_from(reversed_links_, to)) visit(jump.second);
  }
  /// Visits each cell that gives what lies at `at`, rock too.
  template <class Visit>
  void for_each_source(Point at, Pickup pickup, const Visit& visit) const {
    visit(cell(at));
    if (pickup != Pickup::touch) return;
    for (const Direction direction : directions) visit(beside(cell(at), direction));
  }

  /// The two marks mean what the table's owner likes.
  void mark(Cell at, unsigned marks) { flags_[at] |= static_cast<std::uint8_t>(marks); }
  /// Takes away every step into or out of these cells, which must be sorted.
  void seal(std::span<const Cell> cells);

 private:
  using Jump = std::pair<Cell, Cell>;
  static std::span<const Jump> jumps_from(const Vec<Jump>& jumps, Cell from);

  void lay_terrain(const LevelData& level, bool breakable, Budget& budget);
  void allow_only(Cell at, unsigned allowed);

  Rect padded_;
  std::array<Cell, 4> offsets_;
  Vec<std::uint8_t> flags_;
  Vec<Jump> links_;  ///< Sorted, as are the reversed ones.
  Vec<Jump> reversed_links_;
};

}  // namespace keyway::detail
