#include "engines/waves/wave_search.hpp"

#include <algorithm>
#include <bit>

namespace keyway::detail {
namespace {

WaveKernel kernel_for([[maybe_unused]] VectorTarget target) {
#ifdef KEYWAY_X86_VECTORS
  if (target == VectorTarget::avx2) return avx2_wave_kernel();
#elif defined(__wasm_simd128__)
  return simd128_wave_kernel();
#endif
  return portable_wave_kernel();
}

}  // namespace

WaveSearch::WaveSearch(Budget& budget, VectorTarget target)
    : kernel_(kernel_for(target)),
      board_(budget),
      waves_(budget),
      met_(budget),
      met_by_block_(budget) {}

void WaveSearch::reset(const PathQuery& query, Revisits revisits) {
  const Rect bounds = query.tiling.bounds();
  const std::uint32_t stride = static_cast<std::uint32_t>(bounds.width + 15) / 16 + 1;
  const std::uint32_t size = stride * (static_cast<std::uint32_t>(bounds.height + 15) / 16 + 2) + 1;
  board_.query = &query;
  board_.stride = stride;
  board_.goal = board_.place(query.goal);
  board_.toward = GoalDirections(stride, board_.goal.block, query.goal.x >= query.start.x,
                                 query.goal.y >= query.start.y);
  const auto far_corner = [](int origin, int start, int goal) {
    return goal - (goal - origin) % 16 + (goal >= start ? 15 : 0);
  };
  board_.aim = {far_corner(bounds.x, query.start.x, query.goal.x),
                far_corner(bounds.y, query.start.y, query.goal.y)};

  board_.blocks.clear();
  board_.blocks.make_room(size);
  WaveBoard::Block* const blocks = board_.blocks.begin();
  std::fill_n(blocks, stride, WaveBoard::Block{});
  for (std::uint32_t block = stride; block < size; block += stride) blocks[block] = {};
  std::fill_n(blocks + size - 1 - stride, stride, WaveBoard::Block{});
  kernel_.load_terrain(board_);
  board_.is_queued.assign(size, 0);
  board_.digit_count = 0;
  board_.visits = 0;
  board_.depth_first_visits = static_cast<std::uint64_t>(manhattan(query.start, query.goal)) / 4;
  board_.stood.clear();
  board_.touches.clear();
  met_.clear();
  met_by_block_.assign(query.is_half ? size : 0, {});

  // The start is stood on at no cost, just like a wall already paid for.
  const Place start = board_.place(query.start);
  Front front{.cells = {}, .block = start.block};
  front.cells[start.row] = start.bit;
  blocks[start.block].unreached[start.row] ^= start.bit;
  board_.walls.clear();
  board_.walls.push_back(front);

  revisits_ = revisits;
  waves_.clear();
  feeding_ = {};
  state_ = {};
  meeting_cost_ = cells_ = next_sample_ = 0;
}

void WaveSearch::advance(std::uint64_t visits) {
  while (state_.verdict == Verdict::undecided && board_.visits <= visits) {
    Wave next{};
    if (board_.visits == 0) {
      next.walls = {0, 1};
    } else if (!plan_next_wave(next)) {
      state_.verdict = Verdict::impassable;
      break;
    }
    state_ = {.detours = next.detours, .breaks = next.breaks};
    if (run(next)) state_.verdict = Verdict::passable;
  }
}

std::uint32_t WaveSearch::steps_at_least() const {
  if (state_.verdict == Verdict::impassable) return UINT32_MAX;
  return static_cast<std::uint32_t>(manhattan(board_.query->start, board_.query->goal)) +
         2 * state_.detours;
}

void WaveSearch::reset_with(WaveSearch& far, std::array<PathQuery, 2>& queries,
                            std::uint32_t breaks) {
  queries[0].is_half = queries[1].is_half = true;
  queries[0].breaks = (breaks - 1) / 2;
  queries[1].breaks = breaks / 2;
  reset(queries[0], Revisits::with_fewer_breaks);
  far.reset(queries[1], Revisits::with_fewer_breaks);
}

void WaveSearch::take_turn(std::uint32_t to_beat) {
  if (steps_at_least() < to_beat)
    advance(board_.visits + std::min<std::uint64_t>(board_.visits, 1024));
}

std::uint32_t WaveSearch::meet(WaveSearch& far, Meeting& best) {
  offer_touches(far, 0, best);
  far.offer_touches(*this, 1, best);
  return std::min(steps_at_least(), far.steps_at_least());
}

std::uint32_t WaveSearch::steps_to(Point cell, std::uint32_t detours) const {
  const auto nearer = manhattan(board_.query->start, board_.aim) - manhattan(cell, board_.aim);
  return static_cast<std::uint32_t>(nearer) + 2 * detours;
}

void WaveSearch::offer_touches(const WaveSearch& other, std::size_t side, Meeting& best) {
  if (state_.verdict == Verdict::passable)
    best.offer(board_.query->goal, side, {steps_at_least(), state_.breaks}, {});
  met_.make_room(4 * board_.touches.size());
  auto count = static_cast<std::uint32_t>(met_.size());
  for (const auto& [front, detours, breaks] : board_.touches) {
    MetInBlock& here = met_by_block_[front.block];
    const MetInBlock& there = other.met_by_block_[front.block];
    // Detours only grow, so a touch that is too late for the other's first is too late for all.
    if (there.steps_at_least + 2 * detours >= best.steps) continue;
    if (here.steps_at_least == 0) {
      here.steps_at_least = UINT32_MAX;
      for (const int bit : {0, 15, 240, 255}) {
        const Point corner = board_.cell(front.block, bit);
        const auto steps = static_cast<int>(steps_to(corner, detours) + other.steps_to(corner, 0));
        here.steps_at_least = std::min<std::uint32_t>(here.steps_at_least, std::max(steps, 1));
      }
    }
    const auto quarters = std::bit_cast<std::array<Tile, 4>>(front.cells);
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const Tile cells = quarters[quarter];
      const std::uint32_t older = here.newest[quarter];
      const std::uint32_t is_wanted = cells != 0 ? 1 : 0;
      met_[count] = {cells, older, detours & 0x3ffffff, breaks & 63};
      here.newest[quarter] = older + (count - older) * is_wanted;
      here.cells[quarter] |= cells;
      count += is_wanted;
      Tile shared = cells & there.cells[quarter];
      for (std::uint32_t next = there.newest[quarter]; shared != 0; meeting_cost_ += 4) {
        const Met& theirs = other.met_[next];
        for (Tile both = shared & theirs.cells; both != 0; both &= both - 1) {
          const int bit = 64 * static_cast<int>(quarter) + std::countr_zero(both);
          const Point cell = board_.cell(front.block, bit);
          best.offer(cell, side, {steps_to(cell, detours), breaks},
                     {other.steps_to(cell, theirs.detours), theirs.breaks});
        }
        shared &= ~theirs.cells;
        next = theirs.older;
      }
    }
    meeting_cost_ += 6;
  }
  met_.set_end(met_.begin() + count);
  board_.touches.clear();
}

// A round is all the waves with one value of what is minimized. A wave is fed by the one just
// before it in its round, and by its counterpart in the round before.
bool WaveSearch::plan_next_wave(Wave& next) {
  const bool by_steps = board_.query->minimize == Minimize::steps;
  const auto round = by_steps ? &Wave::detours : &Wave::breaks;
  const auto turn = by_steps ? &Wave::breaks : &Wave::detours;
  const auto for_next_round = by_steps ? &Wave::stood : &Wave::walls;
  const auto for_next_turn = by_steps ? &Wave::walls : &Wave::stood;

  if (by_steps && !board_.query->wants_path) forget_finished_waves();
  next.*round = last_.*round;
  next.*turn = last_.*turn + 1;
  next.*for_next_turn = last_.*for_next_turn;
  if ((next.*for_next_turn).empty()) {
    if (feeding_.empty()) {
      feeding_ = {feeding_.end, waves_.size()};
      if (feeding_.empty()) return false;
      ++(next.*round);
    }
    next.*turn = waves_[feeding_.begin].*turn;
  }
  if (!feeding_.empty() && waves_[feeding_.begin].*turn == next.*turn) {
    next.*for_next_round = waves_[feeding_.begin++].*for_next_round;
  }
  return true;
}

void WaveSearch::forget_finished_waves() {
  const std::size_t finished = feeding_.begin > 0 ? waves_[feeding_.begin - 1].stood.end : 0;
  if (finished < 256 || finished < board_.stood.size() / 4) return;
  board_.stood.drop_front(finished);
  next_sample_ -= finished;
  waves_.drop_front(feeding_.begin);
  feeding_ = {0, feeding_.end - feeding_.begin};
  for (Wave& wave : waves_) wave.stood = {wave.stood.begin - finished, wave.stood.end - finished};
}

void WaveSearch::count_up_to(std::uint32_t breaks) {
  for (; std::uint64_t{breaks} >> board_.digit_count != 0; ++board_.digit_count) {
    if (board_.digit_count == board_.digits.size()) board_.digits.emplace_back(board_.budget);
    board_.digits[board_.digit_count].assign(board_.is_queued.size(), {});
  }
}

bool WaveSearch::run(Wave& next) {
  if (revisits_ == Revisits::with_fewer_breaks) count_up_to(next.breaks);
  if (board_.query->minimize == Minimize::steps && board_.walls.size() > 256) {
    // Only the wave just before can still have walls to hand on.
    board_.walls.drop_front(next.walls.empty() ? board_.walls.size() : next.walls.begin);
    next.walls = {0, board_.walls.size()};
  }
  const std::size_t first_stood = board_.stood.size();
  const std::size_t first_wall = board_.walls.size();
  const bool met_goal = kernel_.run_wave(board_, next);
  if (next.breaks == board_.query->breaks) board_.walls.set_end(board_.walls.begin() + first_wall);
  ++board_.visits;
  last_ = {.detours = next.detours,
           .breaks = next.breaks,
           .stood = {first_stood, board_.stood.size()},
           .walls = {first_wall, board_.walls.size()}};
  if (!last_.stood.empty() || !last_.walls.empty()) waves_.push_back(last_);
  sample_cells();
  return met_goal;
}

void WaveSearch::sample_cells() {
  constexpr std::size_t gap = 23;
  for (; next_sample_ < board_.stood.size(); next_sample_ += gap) {
    for (const Tile word : std::bit_cast<std::array<Tile, 4>>(board_.stood[next_sample_].cells)) {
      cells_ += gap * static_cast<std::size_t>(count_cells(word));
    }
  }
}

}  // namespace keyway::detail
