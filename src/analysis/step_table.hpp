#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/compiler.hpp"
#include "base/ids.hpp"
#include "base/points.hpp"
#include "model/level_data.hpp"

namespace keyway::detail {

/// A cell's index, row by row inside a border of rock.
using Cell = Id;

/// Numbers the cells of a level.
class CellIndex {
 public:
  explicit CellIndex(Rect bounds) : padded_(with_ring(bounds)) {}

  [[nodiscard]] Rect padded() const { return padded_; }
  [[nodiscard]] Cell stride() const { return static_cast<Cell>(padded_.width); }
  /// Every cell is below this.
  [[nodiscard]] Cell cells() const { return static_cast<Cell>(area(padded_)); }
  /// `at` may be up to one step off the grid.
  [[nodiscard]] Cell cell(Point at) const { return static_cast<Cell>(index_in(padded_, at)); }
  [[nodiscard]] Point point(Cell at) const {
    return {padded_.x + static_cast<int>(at % stride()),
            padded_.y + static_cast<int>(at / stride())};
  }
  [[nodiscard]] Cell beside(Cell at, Direction direction) const {
    return at + offsets_[static_cast<std::size_t>(direction)];
  }

  /// Visits each cell that gives what lies at `at`, rock too.
  template <class Visit>
  void for_each_source(Point at, Pickup pickup, const Visit& visit) const {
    visit(cell(at));
    if (pickup != Pickup::touch) return;
    for (const Direction direction : directions) visit(beside(cell(at), direction));
  }

 private:
  Rect padded_;
  std::array<Cell, 4> offsets_{Cell{0} - stride(), 1, stride(), Cell{0} - 1};
};

/// The straight steps that terrain and one-way cells allow, as one byte a cell. It knows nothing of
/// what a step costs or gives.
class StepTable : public CellIndex {
 public:
  /// The low four bits are the `Direction`s in which a step may leave the cell. The top three mean
  /// what a derived class likes.
  static constexpr unsigned steps = 15;
  static constexpr unsigned wall = 16;

  /// Unless `breakable`, walls are rock.
  StepTable(const LevelData& level, bool breakable, Budget& budget);

  [[nodiscard]] std::span<const std::uint8_t> flags() const { return flags_; }
  [[nodiscard]] bool has(Cell at, unsigned flags) const { return (flags_[at] & flags) != 0; }
  [[nodiscard]] bool may_go(Cell from, Direction direction) const {
    return has(from, 1U << static_cast<unsigned>(direction));
  }

  template <class Visit>
  KEYWAY_ALWAYS_INLINE void for_each_step(Cell from, const Visit& visit) const {
    const unsigned flags = flags_[from];
    if ((flags & 1U) != 0) visit(from - stride());
    if ((flags & 2U) != 0) visit(from + 1);
    if ((flags & 4U) != 0) visit(from + stride());
    if ((flags & 8U) != 0) visit(from - 1);
  }
  template <class Visit>
  KEYWAY_ALWAYS_INLINE void for_each_step_into(Cell to, const Visit& visit) const {
    if (has(to + stride(), 1U)) visit(to + stride());
    if (has(to - 1, 2U)) visit(to - 1);
    if (has(to - stride(), 4U)) visit(to - stride());
    if (has(to + 1, 8U)) visit(to + 1);
  }

 protected:
  void mark(Cell at, unsigned marks) { flags_[at] |= static_cast<std::uint8_t>(marks); }
  /// Takes away the steps into and out of a cell, but for those in these directions.
  void allow_only(Cell at, unsigned allowed);

  Vec<std::uint8_t> flags_;

 private:
  void lay_terrain(const LevelData& level, bool breakable, Budget& budget);
};

}  // namespace keyway::detail
