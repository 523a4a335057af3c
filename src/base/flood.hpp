#pragma once

// A flood over tiles, into which cells can be let as it goes: doors as their keys turn up, or
// walls one break at a time.
//
// Each tile keeps the cells that are `open` (passable and not yet reached) and those `touched` (a
// start, or next to a reached cell). A tile waits in the queue exactly while the two overlap. A
// locked door is touched but not open, so opening it resumes the flood there and nowhere else. Each
// visit reaches at least one cell, which makes the whole flood linear however often it resumes.

#include <cstdint>
#include <utility>

#include "base/bit_plane.hpp"
#include "base/lists.hpp"

namespace keyway::detail {

class Flood {
 public:
  explicit Flood(Budget& budget) : budget_(budget), tiles_(budget), queue_(budget) {}

  /// Nothing is reached, and `passable` is open.
  void reset(const Tiling& tiling, const Tile* passable) {
    stride_ = tiling.stride();
    tiles_.clear();
    tiles_.make_room(tiling.size());
    for (std::uint32_t tile = 0; tile < tiling.size(); ++tile) tiles_[tile] = {passable[tile], 0};
    queue_.clear();
    head_ = 0;
  }

  /// Only before the first `touch`.
  void close(std::uint32_t tile, Tile cells) { tiles_[tile].open &= ~cells; }

  /// `cells` must not have been reached.
  void open(std::uint32_t tile, Tile cells) { add(tile, {.open = cells, .touched = 0}); }
  void touch(std::uint32_t tile, Tile cells) { add(tile, {.open = 0, .touched = cells}); }

  [[nodiscard]] Tile touched(std::uint32_t tile) const { return tiles_[tile].touched; }
  [[nodiscard]] bool is_still() const { return head_ == queue_.size(); }

  /// Visits a batch of the waiting tiles, and returns how many. Calls `on_reach(tile, cells)`,
  /// which must leave the flood alone, with each visit's newly reached cells.
  template <class OnReach>
  std::size_t advance(OnReach on_reach) {
    if (head_ > queue_.size() / 2) queue_.drop_front(std::exchange(head_, 0));
    queue_.make_room(4 * batch + 1);
    const std::uint32_t* const first = queue_.begin() + head_;
    const std::uint32_t* head = first;
    std::uint32_t* tail = queue_.end();
    Patch* const tiles = tiles_.begin();
    const std::uint32_t stride = stride_;
    const auto spill = [&](std::uint32_t tile, Tile cells) {
      Patch& patch = tiles[tile];
      *tail = tile;
      tail += static_cast<int>((patch.open & patch.touched) == 0) & ((patch.open & cells) != 0);
      patch.touched |= cells;
    };
    for (; head != tail && head != first + batch; ++head) {
      const std::uint32_t tile = *head;
      Patch& patch = tiles[tile];
      Tile near = 0;
      const Tile reached = fill(patch.open & patch.touched, patch.open, near);
      patch.open ^= reached;
      patch.touched |= near;
      spill(tile + 1, (reached & east_column) >> 7);
      spill(tile + stride, reached >> 56);
      spill(tile - 1, (reached & west_column) << 7);
      spill(tile - stride, reached << 56);
      on_reach(tile, reached);
    }
    const auto visits = static_cast<std::size_t>(head - first);
    head_ += visits;
    queue_.set_end(tail);
    budget_.spend(visits);
    return visits;
  }

  static constexpr std::size_t batch = 32;

 private:
  struct Patch {
    Tile open;
    Tile touched;
  };

  static Tile widen(Tile cells) {
    return cells | (cells << 1 & ~west_column) | (cells >> 1 & ~east_column) | cells << 8 |
           cells >> 8;
  }

  /// The cells of `open` that connect to `cells` within the tile. Sets `near` to them widened.
  static Tile fill(Tile cells, Tile open, Tile& near) {
    const Tile from_west = open & ~west_column;
    const Tile from_east = open & ~east_column;
    for (;;) {
      // A step and then a leap of two along each axis, which settles most tiles in one turn.
      cells |= (cells << 1 & from_west) | (cells >> 1 & from_east);
      cells |=
          (cells << 2 & from_west & from_west << 1) | (cells >> 2 & from_east & from_east >> 1);
      cells |= (cells << 8 | cells >> 8) & open;
      cells |= (cells << 16 & open & open << 8) | (cells >> 16 & open & open >> 8);
      near = widen(cells);
      if ((near & open) == cells) return cells;
      cells = near & open;
    }
  }

  void add(std::uint32_t tile, Patch more) {
    Patch& patch = tiles_[tile];
    const bool was_waiting = (patch.open & patch.touched) != 0;
    patch = {patch.open | more.open, patch.touched | more.touched};
    queue_.make_room(1);
    *queue_.end() = tile;
    queue_.set_end(queue_.end() +
                   (static_cast<int>(!was_waiting) & ((patch.open & patch.touched) != 0)));
  }

  Budget& budget_;
  std::uint32_t stride_ = 0;
  WorkList<Patch> tiles_;
  WorkList<std::uint32_t> queue_;
  std::size_t head_ = 0;
};

}  // namespace keyway::detail
