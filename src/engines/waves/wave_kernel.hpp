#pragma once

// One wave, written over a type `Bits` that holds a block's 256 cells. An instruction set's source
// file includes wave_board.hpp first and this file inside its target region, so that the set is
// used for these templates alone.

#include "base/compiler.hpp"
#include "engines/waves/wave_board.hpp"

namespace keyway::detail {

/// `Digits` is the board's `digit_count`, so that loops over it unroll, or `any_digits`.
inline constexpr std::size_t any_digits = 32;

template <class Bits, std::size_t Digits>
class WaveRun {
 public:
  WaveRun(WaveBoard& board, const Wave& wave)
      : walls_allowed_(Bits::all(wave.breaks < board.query->breaks || board.query->is_half)),
        wave_(wave),
        board_(board),
        blocks_(board.blocks.begin()),
        is_queued_(board.is_queued.data()) {
    for (std::size_t i = 0; i < digit_count(); ++i) {
      digits_[i] = board.digits[i].data();
      our_ones_[i] = Bits::all((wave.breaks >> i & 1) != 0);
    }
  }

  bool run(const Wave& sources) {
    board_.queue.clear();
    for (std::size_t next = sources.stood.begin; next < sources.stood.end;) {
      begin_batch();
      const Front* const fronts = board_.stood.begin();
      for (const std::size_t end = batch_end(next, sources.stood.end); next < end; ++next) {
        act<Action::step_away>(fronts[next].block, Bits::load(fronts[next].cells));
      }
      end_batch(0);
    }
    std::size_t next_wall = sources.walls.begin;
    for (std::size_t done = 0; next_wall < sources.walls.end || done < board_.queue.size();) {
      if (done > batch + board_.queue.size() / 2) {
        board_.queue.drop_front(done);
        done = 0;
      }
      begin_batch();
      const std::uint32_t* head = board_.queue.begin() + done;
      // The first wave takes the newest blocks first for a while, turning now one way and now the
      // other: on easy ground that heads straight for the goal.
      const bool depth_first = Digits == 0 && sources.detours == 0 && sources.breaks == 0 &&
                               board_.visits < board_.depth_first_visits;
      std::size_t visits = 0;
      for (; visits < batch && !met_goal_; ++visits) {
        std::uint32_t block = 0;
        Bits broken = Bits::all(false);
        if (next_wall < sources.walls.end) {
          block = board_.walls[next_wall].block;
          broken = Bits::load(board_.walls[next_wall++].cells);
        } else {
          while (head != tail_ && is_queued_[*head] == 0) ++head;
          if (head == tail_) break;
          if (depth_first && tail_ - head > 1 && visits % 2 == 1) std::swap(tail_[-1], tail_[-2]);
          block = depth_first ? *--tail_ : *head++;
        }
        act<Action::fill>(block, broken);
      }
      done = static_cast<std::size_t>(head - board_.queue.begin());
      end_batch(visits);
      if (met_goal_) return true;
    }
    return false;
  }

 private:
  enum class Action : std::uint8_t { step_away, fill };
  static constexpr std::size_t batch = 64;

  static std::size_t batch_end(std::size_t next, std::size_t end) {
    return end - next < batch ? end : next + batch;
  }

  void begin_batch() {
    board_.queue.make_room(5 * batch + 1);
    board_.stood.make_room(batch);
    board_.walls.make_room(batch);
    if (is_half_) board_.touches.make_room(batch);
    touches_ = board_.touches.end();
    tail_ = board_.queue.end();
    stood_ = board_.stood.end();
    walls_ = board_.walls.end();
  }

  void end_batch(std::size_t visits) {
    board_.queue.set_end(tail_);
    board_.stood.set_end(stood_);
    board_.walls.set_end(walls_);
    board_.touches.set_end(touches_);
    board_.visits += visits;
    board_.budget.spend(visits);
  }

  [[nodiscard]] std::size_t digit_count() const {
    return Digits == any_digits ? board_.digit_count : Digits;
  }

  /// The cells that this wave may enter and that no wave has reached with so few breaks.
  [[nodiscard]] Bits open_cells(std::uint32_t block) const {
    Bits greater = Bits::all(false);
    for (std::size_t i = 0; i < digit_count(); ++i) {
      const Bits ones = Bits::load(digits_[i][block].ones);
      greater = (greater & ones) | (greater | ones).without(our_ones_[i]);
    }
    return (Bits::load(blocks_[block].unreached) | greater) &
           (Bits::load(blocks_[block].floor) | walls_allowed_);
  }

  void label(std::uint32_t block, Bits cells) {
    Bits::load(blocks_[block].unreached).without(cells).store(blocks_[block].unreached);
    for (std::size_t i = 0; i < digit_count(); ++i) {
      BlockRows& ones = digits_[i][block].ones;
      (Bits::load(ones).without(cells) | (cells & our_ones_[i])).store(ones);
    }
  }

  void offer(std::uint32_t block, Bits cells) {
    cells = cells & open_cells(block);
    (Bits::load(blocks_[block].arrivals) | cells).store(blocks_[block].arrivals);
    const auto is_wanted = static_cast<std::uint16_t>(cells.any());
    *tail_ = block;
    tail_ += is_wanted > is_queued_[block] ? 1 : 0;
    is_queued_[block] |= is_wanted;
  }

  template <Direction Way>
  void offer_over(std::uint32_t block, Bits cells) {
    const Bits landed = cells.template step_over<Way>();
    if (!landed.any()) return;
    const std::uint32_t distance =
        Way == Direction::east || Way == Direction::west ? 1 : board_.stride;
    offer(Way == Direction::east || Way == Direction::south ? block + distance : block - distance,
          landed);
  }

  template <Action What>
  void act(std::uint32_t block, Bits cells) {
    using enum Direction;
    const bool southward = board_.toward.heads_south(block);
    if (board_.toward.heads_east(block)) {
      southward ? act<What, east, south>(block, cells) : act<What, east, north>(block, cells);
    } else {
      southward ? act<What, west, south>(block, cells) : act<What, west, north>(block, cells);
    }
  }

  template <Action What, Direction Across, Direction Down>
  void act(std::uint32_t block, Bits cells) {
    constexpr bool away = What == Action::step_away;
    if constexpr (away) {
      offer(block, cells.template step<opposite(Across)>() | cells.template step<opposite(Down)>());
      offer_over<opposite(Across)>(block, cells);
      offer_over<opposite(Down)>(block, cells);
    } else {
      cells = fill<Across, Down>(block, cells);
    }
    if (board_.toward.in_goal_column(block) == away) offer_over<Across>(block, cells);
    if (board_.toward.in_goal_row(block) == away) offer_over<Down>(block, cells);
  }

  /// Fills toward the goal from the block's arrivals and its walls just `broken`, and returns the
  /// cells stood on.
  template <Direction Across, Direction Down>
  Bits fill(std::uint32_t block, Bits broken) {
    const Bits open = open_cells(block);
    const Bits free = open & Bits::load(blocks_[block].floor);
    const Bits arrived = Bits::load(blocks_[block].arrivals) & open;
    Bits::all(false).store(blocks_[block].arrivals);
    is_queued_[block] = 0;

    Bits stood = broken | (arrived & free);
    Bits ahead{};
    do {
      for (int i = 0; i < 2; ++i) {
        stood = stood | (stood.template step<Across>() & free);
        stood = stood | (stood.template step<Down>() & free);
      }
      ahead = stood.template step<Across>() | stood.template step<Down>();
    } while ((ahead & free).without(stood).any());

    const Bits reached = arrived | (ahead & open);
    if (is_half_) {
      const Bits first = reached.without(free) & Bits::load(blocks_[block].unreached);
      first.store(touches_->front.cells);
      touches_->front.block = block;
      touches_->detours = wave_.detours;
      touches_->breaks = wave_.breaks;
      touches_ += first.any() ? 1 : 0;
    }
    label(block, reached);
    append(walls_, block, reached.without(free));
    append(stood_, block, stood);
    if (block == board_.goal.block) {
      BlockRows rows;
      reached.store(rows);
      met_goal_ = board_.goal.is_in(rows);
    }
    return stood;
  }

  static void append(Front*& end, std::uint32_t block, Bits cells) {
    cells.store(end->cells);
    end->block = block;
    end += cells.any() ? 1 : 0;
  }

  Bits walls_allowed_;
  std::array<Bits, Digits> our_ones_;
  std::array<WaveBoard::Digit*, Digits> digits_;
  const Wave& wave_;
  WaveBoard& board_;
  WaveBoard::Block* blocks_;
  std::uint16_t* is_queued_;
  std::uint32_t* tail_ = nullptr;
  Front* stood_ = nullptr;
  Front* walls_ = nullptr;
  Touch* touches_ = nullptr;
  bool is_half_ = board_.query->is_half;
  bool met_goal_ = false;
};

template <class Bits, std::size_t Digits>
KEYWAY_FLATTEN KEYWAY_NOINLINE bool run_wave_with(WaveBoard& board, const Wave& sources) {
  return WaveRun<Bits, Digits>(board, sources).run(sources);
}

template <class Bits>
bool run_wave(WaveBoard& board, const Wave& sources) {
  if (board.digit_count == 0) return run_wave_with<Bits, 0>(board, sources);
  if (board.digit_count == 1) return run_wave_with<Bits, 1>(board, sources);
  if (board.digit_count == 2) return run_wave_with<Bits, 2>(board, sources);
  if (board.digit_count == 3) return run_wave_with<Bits, 3>(board, sources);
  if (board.digit_count == 4) return run_wave_with<Bits, 4>(board, sources);
  return run_wave_with<Bits, any_digits>(board, sources);
}

template <class Bits>
void load_terrain(WaveBoard& board) {
  const PathQuery& query = *board.query;
  const Rect bounds = query.tiling.bounds();
  const std::uint32_t band = query.tiling.stride();
  for (int y = 0; y < bounds.height; y += 16) {
    std::uint32_t tile = query.tiling.tile({bounds.x, bounds.y + y});
    WaveBoard::Block* block = &board.blocks[board.place({bounds.x, bounds.y + y}).block];
    for (int x = 0; x < bounds.width; x += 16, tile += 2, ++block) {
      const Bits floor = Bits::from_tiles(query.floor + tile, query.floor + tile + band);
      floor.store(block->floor);
      (floor | Bits::from_tiles(query.wall + tile, query.wall + tile + band))
          .store(block->unreached);
      Bits::all(false).store(block->arrivals);
    }
  }
}

}  // namespace keyway::detail
