// Walks a finished wave search back to its start. The search keeps no parents: a cell's wave says
// which two waves can hold the cell before it, and looking there costs less than the search did.

#include <array>
#include <utility>

#include "engines/waves/wave_search.hpp"

namespace keyway::detail {

class WaveSearch::Tracer {
 public:
  Tracer(const WaveSearch& search, Point cell, Arrival way)
      : board_(search.board_),
        waves_(search.waves_),
        query_(*board_.query),
        aim_(board_.aim),
        at_(cell),
        detours_((way.steps - search.steps_to(cell, 0)) / 2),
        breaks_(way.breaks),
        wave_(waves_.size()) {
    enter_wave();
  }

  /// Writes at least one more cell of the path before `end`, and returns the last one written.
  Point* step_back(Point* end) {
    Point* const before = end;
    end = go_straight_on(end);
    if (end == before && !step_to_neighbour(true)) {
      --detours_;
      enter_wave();
      step_to_neighbour(false);
    }
    if (end == before) *--end = at_;
    if (breaks_ > 0 && query_.is_wall(at_)) {
      --breaks_;
      enter_wave();
    }
    return end;
  }

 private:
  /// Waves only get earlier, so one pass over them serves the whole route.
  void enter_wave() {
    const auto rank = [&](std::uint32_t detours, std::uint32_t breaks) {
      if (query_.minimize == Minimize::breaks) std::swap(detours, breaks);
      return std::pair(detours, breaks);
    };
    const auto rank_before = [&] {
      return rank(waves_[wave_ - 1].detours, waves_[wave_ - 1].breaks);
    };
    while (wave_ > 0 && rank_before() > rank(detours_, breaks_)) --wave_;
    const bool exists = wave_ > 0 && rank_before() == rank(detours_, breaks_);
    fronts_ = exists ? waves_[wave_ - 1].stood : Range{};
  }

  [[nodiscard]] bool leads_toward(Point from) const {
    return manhattan(from, aim_) > manhattan(at_, aim_);
  }

  /// The commonest case, tried first; it also gives routes few turns. It stops on a wall.
  Point* go_straight_on(Point* end) {
    const Point next = neighbour(at_, heading_);
    if (fronts_.empty() || !leads_toward(next)) return end;
    const Front& front = board_.stood[fronts_.end - 1];
    if (board_.place(next).block != front.block) return end;
    const Rect bounds = query_.tiling.bounds();
    const Point by = neighbour({0, 0}, heading_);
    auto x = static_cast<unsigned>(next.x - bounds.x) % 16;
    auto y = static_cast<unsigned>(next.y - bounds.y) % 16;
    Point at = at_;  // A member would be read again after each store.
    for (; (x | y) < 16 && (front.cells[y] >> x & 1) != 0; x += by.x, y += by.y) {
      *--end = at = {at.x + by.x, at.y + by.y};
      if (breaks_ > 0 && query_.is_wall(at)) break;
    }
    at_ = at;
    return end;
  }

  /// Moves to a neighbour that this wave stood on, and from which the step here was `toward` the
  /// aim, or away. A wave lists a cell no earlier than the one that led to it.
  bool step_to_neighbour(bool toward) {
    std::array<Direction, 4> ways{};
    std::array<Place, 4> places{};
    std::size_t count = 0;
    for (const Direction way : directions) {
      ways[count] = way;
      places[count] = board_.place(neighbour(at_, way));
      count += leads_toward(neighbour(at_, way)) == toward ? 1 : 0;
    }
    for (; !fronts_.empty(); --fronts_.end) {
      const Front& front = board_.stood[fronts_.end - 1];
      for (std::size_t i = 0; i < count; ++i) {
        if (front.block != places[i].block || !places[i].is_in(front.cells)) continue;
        heading_ = ways[i];
        at_ = neighbour(at_, heading_);
        return true;
      }
    }
    return false;
  }

  const WaveBoard& board_;
  const WorkList<Wave>& waves_;
  const PathQuery& query_;
  Point aim_;
  Point at_;
  Direction heading_ = Direction::north;
  std::uint32_t detours_;
  std::uint32_t breaks_;
  std::size_t wave_;
  Range fronts_{};
};

void WaveSearch::trace(Point cell, std::uint32_t breaks, std::span<Point> path) const {
  Tracer tracer(*this, cell, {static_cast<std::uint32_t>(path.size() - 1), breaks});
  path.back() = cell;
  for (Point* end = &path.back(); end != path.data();) end = tracer.step_back(end);
}

}  // namespace keyway::detail
