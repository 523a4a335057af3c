#include "engines/waves/cell_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "base/compiler.hpp"
#include "base/points.hpp"

namespace keyway::detail {
namespace {

constexpr std::uint32_t wall_flag = 1;
constexpr std::uint32_t one_break = 2;
/// A wall starts out as if reached with no break left, so only a walker with a break enters it.
constexpr std::uint8_t wall_byte = one_break | wall_flag;
constexpr std::uint8_t rock_byte = 0xfe;
constexpr std::uint64_t one_step = std::uint64_t{1} << 32;

std::uint32_t steps_of(std::uint64_t state) { return static_cast<std::uint32_t>(state >> 32); }
std::uint32_t index_of(std::uint64_t state) { return static_cast<std::uint32_t>(state) >> 8; }

constexpr auto spread_rows = [] {
  std::array<std::uint64_t, 256> rows{};
  for (Tile row = 0; row < rows.size(); ++row) rows[row] = spread_row(row);
  return rows;
}();

/// A lone break must lead from floor to floor, which rules out most of a thick wall.
Tile cells_between_floors(const Tile* floor, std::ptrdiff_t stride) {
  const Tile north = floor[0] << 8 | floor[-stride] >> 56;
  const Tile south = floor[0] >> 8 | floor[stride] << 56;
  const Tile east = (floor[0] >> 1 & ~east_column) | (floor[1] << 7 & east_column);
  const Tile west = (floor[0] << 1 & ~west_column) | (floor[-1] >> 7 & west_column);
  return (north & south) | (east & west) | ((north | south) & (east | west));
}

}  // namespace

/// Rows keep the planes' border tile on their left, and have a row of rock above and below.
std::uint32_t CellSearch::index(Point cell) const {
  const Rect bounds = query_->tiling.bounds();
  return static_cast<std::uint32_t>(cell.y - bounds.y + 1) * stride_ +
         static_cast<std::uint32_t>(cell.x - bounds.x + 8);
}

Point CellSearch::cell_of(State state) const {
  const Rect bounds = query_->tiling.bounds();
  return {bounds.x + static_cast<int>(index_of(state) % stride_) - 8,
          bounds.y + static_cast<int>(index_of(state) / stride_) - 1};
}

void CellSearch::reset_with(CellSearch& far, std::array<PathQuery, 2>& queries,
                            std::uint32_t breaks) {
  queries[0].breaks = queries[1].breaks = breaks;
  query_ = queries.data();
  unpack_cells();
  far.stride_ = stride_;
  far.mode_ = mode_;
  far.cells_.clear();
  far.cells_.make_room(cells_.size());
  std::ranges::copy(cells_, far.cells_.begin());
  begin(queries[0]);
  far.begin(queries[1]);
}

void CellSearch::unpack_cells() {
  const PathQuery& query = *query_;
  const Tiling& tiling = query.tiling;
  const Rect bounds = tiling.bounds();
  const std::size_t stride = stride_ = tiling.stride() * 8;
  const std::size_t size = static_cast<std::size_t>(bounds.height + 2) * stride;
  cells_.clear();
  cells_.make_room(size);
  cells_.set_end(cells_.begin() + size);
  std::fill_n(cells_.begin(), stride, rock_byte);
  std::fill_n(&cells_[size - stride], stride, rock_byte);
  const bool is_lone = query.breaks == 1 && !query.is_wall(query.goal);
  std::uint32_t repeating = 0;
  std::uint32_t wide = 0;
  for (int y = 0; y < bounds.height; y += 8) {
    const int rows = std::min(8, bounds.height - y);
    std::uint8_t* out = &cells_[index({bounds.x - 8, bounds.y + y})];
    const std::uint32_t first = tiling.tile({bounds.x - 1, bounds.y + y});
    for (std::uint32_t tile = first, end = first + tiling.stride(); tile < end; ++tile, out += 8) {
      Tile wall = query.wall[tile];
      if (is_lone) wall &= cells_between_floors(query.floor + tile, tiling.stride());
      const Tile floor = query.floor[tile];
      const Tile rock = ~(floor | wall);
      repeating +=
          floor == query.floor[tile + 1] || floor == query.floor[tile + tiling.stride()] ? 1 : 0;
      wide += (floor & floor >> 1 & floor >> 8 & floor >> 9 & ~east_column) != 0 ? 1 : 0;
      for (int row = 0; row < rows; ++row) {
        const std::uint64_t bytes = spread_rows[wall >> row * 8 & north_row] * wall_byte |
                                    spread_rows[rock >> row * 8 & north_row] * rock_byte;
        std::memcpy(out + row * stride, &bytes, 8);
      }
    }
  }
  cells_[index(query.goal)] = 0;  // A wall there is paid for already.
  mode_ = query.breaks == 0 && wide < tiling.size() / 2 ? Mode::narrow : Mode::branchless;
  if (repeating > tiling.size() / 4 * 3) mode_ = Mode::straight;
}

void CellSearch::begin(const PathQuery& query) {
  query_ = &query;
  const State start = index(query.start) << 8 | (query.breaks + 1) * one_break;
  cells_[index_of(start)] = static_cast<std::uint8_t>(start);
  queue_.clear();
  queue_.push_back(start);
  log_.clear();
  visits_ = head_ = 0;
}

void CellSearch::retire(std::size_t states) {
  if (query_->wants_path) {
    log_.make_room(states);
    log_.set_end(std::transform(queue_.begin(), queue_.begin() + states, log_.end(),
                                [](State state) { return static_cast<std::uint32_t>(state); }));
  }
  queue_.drop_front(states);
}

void CellSearch::take_turn(std::uint32_t /*to_beat*/) {
  retire(std::exchange(head_, 0));
  const auto run = mode_ == Mode::branchless ? &CellSearch::expand<Mode::branchless>
                   : mode_ == Mode::straight ? &CellSearch::expand<Mode::straight>
                                             : &CellSearch::expand<Mode::narrow>;
  const std::uint64_t end =
      visits_ + std::min<std::uint64_t>(visits_ + 1, 8192 + 8 * (queue_.size() - head_));
  while (visits_ < end && head_ < queue_.size())
    (this->*run)(std::min<std::size_t>(end - visits_, 1024));
  const State* const head = queue_.begin() + head_;
  const auto is_level = [&](const State& state) { return steps_of(state) == steps_of(*head); };
  (this->*run)(static_cast<std::size_t>(
      std::partition_point<const State*>(head, queue_.end(), is_level) - head));
}

template <CellSearch::Mode How>
KEYWAY_NOINLINE void CellSearch::expand(std::size_t most) {
  queue_.make_room(4 * most + 1);
  std::uint8_t* const cells = cells_.begin();
  const auto south = static_cast<std::ptrdiff_t>(stride_);
  const std::array<std::ptrdiff_t, 4> moves{1, -1, south, -south};
  std::array<State, 4> steps{};
  for (std::size_t way = 0; way < 4; ++way)
    steps[way] = one_step + (static_cast<State>(moves[way]) << 8);
  const State* const first = queue_.begin() + head_;
  const State* head = first;
  State* tail = queue_.end();
  for (; head != tail && head != first + most; ++head) {
    State state = *head;
    if constexpr (How == Mode::branchless) {
      // A large front's rows do not fit in the nearest cache.
      const std::uint8_t* const soon = cells + index_of(tail - head > 8 ? head[8] : state);
      KEYWAY_PREFETCH(soon + moves[2]);
      KEYWAY_PREFETCH(soon + moves[3]);
    }
    std::uint8_t* const cell = cells + index_of(state);
    if (How == Mode::branchless || (*cell & wall_flag) != 0)
      state -= State{*cell & wall_flag} * one_break;
    const auto left = static_cast<std::uint32_t>(state & 0xff);
    unsigned open = 0;
    for (std::size_t way = 0; way < 4; ++way) {
      const std::uint32_t there = cell[moves[way]];
      if (How == Mode::straight && there >= left) continue;
      cell[moves[way]] = static_cast<std::uint8_t>(std::max(there, left | (there & wall_flag)));
      if (How == Mode::narrow) {
        open |= (there < left ? 1U : 0U) << way;
      } else {
        *tail = state + steps[way];
        tail += there < left ? 1 : 0;
      }
    }
    for (; open != 0; open &= open - 1) *tail++ = state + steps[std::countr_zero(open)];
  }
  const auto visits = static_cast<std::size_t>(head - first);
  head_ += visits;
  visits_ += visits;
  queue_.set_end(tail);
  budget_.spend(visits);
}

std::uint32_t CellSearch::meet(CellSearch& far, Meeting& best) {
  const auto breaks = [&](State state) {
    return query_->breaks + 1 - static_cast<std::uint8_t>(state) / one_break;
  };
  const auto first_to_meet = [&](const CellSearch& own, std::size_t from, const CellSearch& other) {
    return std::find_if(own.queue_.begin() + from, own.queue_.end(), [&](State state) {
      const std::uint8_t there = other.cells_[index_of(state)];
      return breaks(state) + breaks(there) + (there & wall_flag) <= query_->breaks;
    });
  };
  if (head_ < queue_.size() && far.head_ < far.queue_.size() && cells_[index(query_->goal)] == 0 &&
      first_to_meet(*this, head_, far) == queue_.end()) {
    return steps_of(queue_[head_]) + steps_of(far.queue_[far.head_]) + 1;
  }
  // If they meet at all, they did so in this turn. The far half goes back to where it first met
  // this one as it is now, and this one's first state to meet it then is on a best route.
  const State* const met = first_to_meet(far, 0, *this);
  if (met == far.queue_.end()) return UINT32_MAX;
  const State* later = met;
  while (later != far.queue_.end() && steps_of(*later) == steps_of(*met)) ++later;
  for (const State state : std::span<const State>(later, far.queue_.end()))
    far.cells_[index_of(state)] &= wall_flag;
  for (const State state : std::span(met, later)) {
    std::uint8_t& cell = far.cells_[index_of(state)];
    cell = static_cast<std::uint8_t>(state | (cell & wall_flag));
  }
  const State ours = *first_to_meet(*this, 0, far);
  best.offer(cell_of(ours), 0, {steps_of(ours), breaks(ours)},
             {steps_of(*met), breaks(far.cells_[index_of(ours)])});
  retire(queue_.size());
  far.retire(far.queue_.size());
  return best.steps;
}

// No state is logged twice. The one before it is the latest that lies beside it, with the breaks
// that it took.
void CellSearch::trace(Point cell, std::uint32_t breaks, std::span<Point> path) const {
  std::uint32_t at = index(cell) << 8 | (query_->breaks + 1 - breaks) * one_break;
  const std::uint32_t* state = log_.end() - 1;
  while (*state != at) --state;
  path.back() = cell;
  for (std::size_t step = path.size() - 1; step > 0;) {
    const int apart = std::abs(static_cast<int>(index_of(*--state) - index_of(at)));
    if (apart != 1 && apart != static_cast<int>(stride_)) continue;
    const std::uint32_t toll = (cells_[index_of(*state)] & wall_flag) * one_break;
    if (((*state - toll - at) & 0xff) == 0) path[--step] = cell_of(at = *state);
  }
}

}  // namespace keyway::detail
