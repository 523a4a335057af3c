#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/ids.hpp"
#include "engines/weighted/problem.hpp"
#include "model/task.hpp"

namespace keyway::detail::weighted {

/// A search's record of one cell.
struct Node {
  static constexpr std::uint64_t unreached = UINT64_MAX;
  static constexpr std::uint16_t look_up = UINT16_MAX;

  enum Flag : std::uint8_t {
    clear_corner = 1,
    open = 2,  ///< It may be entered, though perhaps for a break.
    wall = 4,
    unsure = 8,   ///< See `Access::unsure`.
    linked = 16,  ///< A link ends here.
    toll = 32,    ///< See `Access::toll`.
    settled = 64,
  };

  /// Leaves it unwritten, so that memory which no search reaches is never touched.
  Node() {}
  constexpr Node(std::uint64_t mark, std::uint8_t bits)
      : best(mark), link(no_id), flags(bits), headings(0xff), units(1) {}

  [[nodiscard]] bool has(unsigned flag) const { return (flags & flag) != 0; }

  std::uint64_t best;  ///< Only ever lowered. It begins at 0 in a cell that cannot be entered.
  Id link;             ///< Like `best`, it means what the search likes.
  std::uint8_t flags;
  std::uint8_t headings;  ///< A bit for each of `compass` that a step here may take.
  std::uint16_t units;    ///< Its cost in `CostRange::unit`, or `look_up`.
};

/// The four `Direction`s, then the diagonal that follows each of them clockwise.
inline constexpr std::array<Point, 8> compass{
    {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};

/// A task's cells, for a search backwards from its goals. They are read from the level a tile at a
/// time as the search nears them, so a query costs what it touches, on any level, new or old.
class LazyGrid {
 public:
  explicit LazyGrid(Budget& budget);

  /// Forgets the last search. The problem's task and passage must outlive this one.
  void reset(const Problem& problem);

  /// The number of a cell of the level, which is loaded if need be.
  Id load(Point at) {
    const Point cell = local(at);
    if (tiles_[tile_of(cell)] == TileState::unread) load_tile(cell.x / 8, cell.y / 8);
    return id_of(at);
  }
  [[nodiscard]] Id id_of(Point at) const {
    return static_cast<Id>(at.y - origin_.y) * stride_ + static_cast<Id>(at.x - origin_.x);
  }
  [[nodiscard]] Point point(Id cell) const {
    return {origin_.x + static_cast<int>(cell % stride_),
            origin_.y + static_cast<int>(cell / stride_)};
  }
  Node& operator[](Id cell) { return nodes_[cell]; }

  /// What entering a loaded cell costs, in `CostRange::unit` and in millionths.
  [[nodiscard]] std::int64_t units(Id cell) const {
    const std::uint16_t known = nodes_[cell].units;
    return known != Node::look_up ? known : task_->cost_of(point(cell)) / unit_;
  }
  [[nodiscard]] std::int64_t cost(Id cell) const { return units(cell) * unit_; }

  /// Calls `visit(id, point, is_diagonal)` for each cell with a move to `cell`, if its `best` is
  /// above `straight`, or above `diagonal` for a diagonal step.
  template <class Visit>
  void for_each_previous(Id cell, Point at, std::uint64_t straight, std::uint64_t diagonal,
                         const Visit& visit) {
    if (tiles_[tile_of(local(at))] != TileState::surrounded) surround(local(at));
    const Node* const node = &nodes_[cell];
    // Comparisons gathered into a mask cost less than eight branches that cannot be predicted.
    unsigned headings = 0;
    unsigned corners = 0;
    for (std::size_t heading = 0; heading < 4; ++heading) {
      const Node& from = node[-offsets_[heading]];
      headings |= unsigned{from.best > straight} << heading;
      corners |= (from.flags & unsigned{Node::clear_corner}) << heading;
    }
    if (has_diagonals_) {
      for (std::size_t heading = 4; heading < 8; ++heading) {
        headings |= unsigned{node[-offsets_[heading]].best > diagonal} << heading;
      }
      headings &= headings_by_corners_[corners];
    }
    for (headings &= node->headings; headings != 0; headings &= headings - 1) {
      const auto heading = static_cast<std::size_t>(std::countr_zero(headings));
      if ((node[-offsets_[heading]].headings >> heading & 1) == 0) continue;
      visit(static_cast<Id>(cell - offsets_[heading]),
            Point{at.x - compass[heading].x, at.y - compass[heading].y}, heading >= 4);
    }
    if (!has_jumps_ && !node->has(Node::linked)) return;
    for (const Point from : far_sources(at)) {
      if (const Id source = load(from); nodes_[source].best > straight) visit(source, from, false);
    }
  }

  /// The parts of the level that have been loaded, and the least rectangle around them.
  [[nodiscard]] std::span<const Rect> loaded() const { return loaded_; }
  [[nodiscard]] Rect loaded_bounds() const;

 private:
  enum class TileState : std::uint8_t { unread, loaded, surrounded };

  [[nodiscard]] Point local(Point at) const { return {at.x - origin_.x, at.y - origin_.y}; }
  [[nodiscard]] std::size_t tile_of(Point cell) const {
    return static_cast<Id>(cell.y) / 8 * (stride_ / 8) + static_cast<Id>(cell.x) / 8;
  }
  /// Where links and jumps to a cell begin. Valid until the next call.
  std::span<const Point> far_sources(Point to);
  void surround(Point cell);
  void load_tile(int column, int row);
  void load_costs(Rect part);
  void load_things(Rect part);

  Budget& budget_;
  const Task* task_ = nullptr;
  const Passage* passage_ = nullptr;
  Point origin_{};  ///< A tile above and to the left of the level.
  Id stride_ = 0;
  bool has_diagonals_ = false;
  bool has_jumps_ = false;
  std::array<std::ptrdiff_t, 8> offsets_{};
  std::array<std::uint8_t, 16> headings_by_corners_{};
  std::int64_t unit_ = unit_cost;
  Vec<Node> nodes_;
  Vec<TileState> tiles_;
  Vec<std::size_t> touched_;  ///< The tiles that are not `unread`.
  Vec<Rect> loaded_;
  Vec<Link> reversed_links_;
  Vec<Point> sources_;
};

}  // namespace keyway::detail::weighted
