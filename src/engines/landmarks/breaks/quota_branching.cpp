// A route may cross a broken wall again for nothing, so a count of breaks is not enough state, and
// the set of broken walls is far too much. Branch and bound narrows down where the breaks are.
//
// A subproblem shares the breaks out among rectangles (quotas). Its bound is the best route on
// which each leg may use all of them. That is a true bound, since a best leg never repeats a cell.
// If the route breaks too many walls, some quota holds two of them: it is cut between them, and
// each way to share its breaks between the halves is a new subproblem. Every play fits one of
// those, and quotas only shrink.

#include "engines/landmarks/breaks/quota_branching.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "engines/landmarks/breaks/order_search.hpp"

namespace keyway::detail::routing {
namespace {

using Purpose = LandmarkSearch::Purpose;

/// From this many breaks on, it is worth seeing whether the budget binds at all.
constexpr Id ample_breaks = 6;

/// The two halves of `cells` on either side of the widest gap between `walls`, of which there are
/// at least two.
std::array<Rect, 2> cut_between(Rect cells, Vec<Point>& walls) {
  std::array<Rect, 2> halves{cells, cells};
  int widest = 0;
  for (const auto& [axis, origin, extent] : {std::tuple(&Point::x, &Rect::x, &Rect::width),
                                             std::tuple(&Point::y, &Rect::y, &Rect::height)}) {
    std::sort(walls.begin(), walls.end(), [at = axis](Point a, Point b) { return a.*at < b.*at; });
    for (std::size_t i = 1; i < walls.size(); ++i) {
      const int gap = walls[i].*axis - walls[i - 1].*axis;
      if (gap <= widest) continue;
      widest = gap;
      halves = {cells, cells};
      halves[1].*origin = walls[i].*axis - gap / 2;
      halves[0].*extent = halves[1].*origin - cells.*origin;
      halves[1].*extent -= halves[0].*extent;
    }
  }
  return halves;
}

class BreakSearch {
 public:
  BreakSearch(const Abstraction& abstraction, LandmarkSearch& search, Id breaks,
              Incumbent& incumbent)
      : abstraction_(abstraction),
        moves_(abstraction.moves()),
        budget_(moves_.budget()),
        search_(search),
        incumbent_(incumbent),
        breaks_(breaks),
        subproblems_(budget_),
        quotas_(budget_),
        walls_(budget_),
        open_(budget_) {}

  std::optional<Path> run() {
    incumbent_.try_greedy();
    if (breaks_ >= ample_breaks) {
      const std::array anywhere{Quota{moves_.bounds(), no_id}};
      const std::optional<Path> path = search_.run(anywhere, to_beat(), Purpose::whole);
      if (!path || accept(*path)) return std::move(best_);
    }
    quotas_.push_back({moves_.bounds(), breaks_});
    add_subproblem(0);
    const std::uint64_t before = budget_.work();
    const std::uint64_t order_work = work_to_search_orders(abstraction_, breaks_);
    for (std::uint64_t tried = 0; !open_.empty(); ++tried) {
      const Subproblem subproblem = open_.top();
      if (std::max(subproblem.bound, incumbent_.length_at_least()) >= to_beat()) break;
      // Branching is quick with few breaks, and at proving that there is no route. So it has as
      // much work as trying every order would take, and more until a play is known.
      const std::uint64_t spent = (budget_.work() - before) / (to_beat() == never ? 8 : 1);
      if (spent > order_work) {
        std::optional<Path> path = search_orders(abstraction_, breaks_, to_beat(), incumbent_);
        return path ? std::move(path) : std::move(best_);
      }
      open_.pop();
      incumbent_.prove_length(subproblem.bound);
      quotas_.assign(subproblems_.data() + subproblem.first,
                     subproblems_.data() + subproblem.first + subproblem.quotas);
      const std::optional<Path> path =
          search_.run(quotas_, to_beat(), tried == 0 ? Purpose::whole : Purpose::part);
      if (!path || accept(*path)) continue;
      branch(*path);
    }
    return std::move(best_);
  }

 private:
  struct Subproblem {
    Length bound;  ///< Its parent's.
    std::size_t first;
    std::size_t quotas;
    /// Of equal bounds, the newest comes first.
    bool operator<(const Subproblem& other) const {
      return bound != other.bound ? bound < other.bound : first > other.first;
    }
  };

  [[nodiscard]] Length to_beat() const {
    return std::min(incumbent_.length_to_beat(breaks_), best_ ? moves_.length(*best_) : never);
  }

  /// Keeps a route if its breaks are real.
  bool accept(const Path& path) {
    const Incumbent::Verdict verdict = incumbent_.offer(path);
    const bool early = abstraction_.tracks_breaks() &&
                       std::count(verdict.unpaid.begin(), verdict.unpaid.end(), break_kind) > 0;
    if (verdict.breaks > breaks_ || early) return false;
    best_ = path;
    return true;
  }

  void add_subproblem(Length bound) {
    const std::size_t first = subproblems_.size();
    std::copy_if(quotas_.begin(), quotas_.end(), std::back_inserter(subproblems_),
                 [](const Quota& quota) { return quota.breaks > 0; });
    open_.push({bound, first, subproblems_.size() - first});
  }

  void branch(const Path& path) {
    budget_.spend(path.size() / 4);
    walls_.clear();
    for (const Vertex at : path) {
      if (moves_.has(at, MoveGraph::wall)) walls_.push_back(moves_.point(at));
    }
    std::sort(walls_.begin(), walls_.end());
    Vec<Point> excess(budget_);
    Vec<Point> inside(budget_);
    std::size_t worst = 0;
    for (std::size_t quota = 0; quota < quotas_.size(); ++quota) {
      budget_.spend(walls_.size() / 4);
      inside.clear();
      std::copy_if(walls_.begin(), walls_.end(), std::back_inserter(inside),
                   [&](Point wall) { return quotas_[quota].cells.contains(wall); });
      inside.erase(std::unique(inside.begin(), inside.end()), inside.end());
      const bool worse =
          std::ssize(inside) - quotas_[quota].breaks > std::ssize(excess) - quotas_[worst].breaks;
      if (inside.size() < 2 || (!excess.empty() && !worse)) continue;
      excess.swap(inside);
      worst = quota;
    }

    const std::array<Rect, 2> halves = cut_between(quotas_[worst].cells, excess);
    const Id second_room = count_walls(halves[1]);
    const Id first_room = count_walls(halves[0]);
    const Id shared = std::min(quotas_[worst].breaks, first_room + second_room);
    quotas_.emplace_back();
    for (Id first = shared - std::min(shared, second_room); first <= std::min(shared, first_room);
         ++first) {
      budget_.spend(quotas_.size());
      quotas_[worst] = {halves[0], first};
      quotas_.back() = {halves[1], shared - first};
      add_subproblem(moves_.length(path));
    }
  }

  /// Counts no further than the budget needs.
  [[nodiscard]] Id count_walls(Rect cells) const {
    Id count = 0;
    for (int y = cells.y; y < cells.y + cells.height && count < breaks_; ++y) {
      budget_.spend(cells.width / 16 + 1);
      for (int x = cells.x; x < cells.x + cells.width; ++x) {
        if (moves_.has(moves_.cell({x, y}), MoveGraph::wall)) ++count;
      }
    }
    return count;
  }

  const Abstraction& abstraction_;
  const MoveGraph& moves_;
  Budget& budget_;
  LandmarkSearch& search_;
  Incumbent& incumbent_;
  Id breaks_;
  Vec<Quota> subproblems_;  ///< The quotas of every subproblem.
  Vec<Quota> quotas_;       ///< Those of the subproblem in hand.
  Vec<Point> walls_;
  MinQueue<Subproblem> open_;
  std::optional<Path> best_;
};

}  // namespace

std::optional<Path> route_with_breaks(const Abstraction& abstraction, LandmarkSearch& search,
                                      Id breaks, Incumbent& incumbent) {
  if (breaks == 0) return search.run({}, incumbent.length_to_beat(0), Purpose::whole);
  return BreakSearch(abstraction, search, breaks, incumbent).run();
}

}  // namespace keyway::detail::routing
