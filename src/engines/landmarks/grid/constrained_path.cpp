// A resource-constrained shortest path, by Lagrangian relaxation (Handler and Zang). With nothing
// to pick up a best route repeats no cell, so each wall entered costs one break.
//
// Put a price on walls in place of the budget. The cheapest way at any price gives a lower bound,
// and a route to beat if it fits. The price is moved until the cheapest ways lie on either side of
// the budget, and A* over Pareto labels closes the gap that is left, with those bounds to guide it.

#include "engines/landmarks/grid/constrained_path.hpp"

#include <algorithm>
#include <numeric>

#include "base/queues.hpp"
#include "engines/landmarks/grid/cost_map.hpp"

namespace keyway::detail::routing {
namespace {

constexpr Id longest_period = 8;
constexpr int most_prices = 24;
/// A search of labels that may yet get better bounds stops at about a quarter of a pass's cost.
constexpr std::size_t cells_for_each_label = 32;

/// The cheapest way at one price.
struct Way {
  CostMap costs;
  Length steps = 0;
  Length walls = 0;
  Id thickness = 0;  ///< Divides the length of each run of walls on it.
};

class ConstrainedSearch {
 public:
  ConstrainedSearch(const MoveGraph& moves, Id breaks, Incumbent& incumbent)
      : moves_(moves),
        budget_(moves.budget()),
        incumbent_(incumbent),
        breaks_(breaks),
        bounds_(budget_),
        labels_(budget_),
        newest_(budget_),
        ties_(budget_),
        later_(budget_),
        open_(budget_) {
    const Task& task = moves.task();
    for (const Point goal : task.goals) {
      distance_ = std::min<Id>(distance_, manhattan(task.starts[0], goal));
    }
    if (task.starts.size() == 1 && !task.goals.empty() && !moves.has_links())
      raise_lower(distance_);
  }

  std::optional<Path> run() {
    if (moves_.task().minimize == Minimize::breaks && !count_walls()) return std::nullopt;
    Prices prices = first_prices();
    for (int round = 0; round < most_prices; ++round) {
      const bool is_new = try_prices(prices);
      if (lower_ >= to_beat_) return std::move(best_);
      if (!under_ && round == 3 && !count_walls()) return std::nullopt;
      if (!is_new) break;
      if (round > 0 && is_near_budget() && search_labels(moves_.size() / cells_for_each_label)) {
        return std::move(best_);
      }
      const Prices next = next_prices(prices);
      if (std::exchange(prices, next) == next) break;
    }
    if (!under_ && !count_walls()) return std::nullopt;
    if (over_) count_residues(prices);
    search_labels(no_id);
    return std::move(best_);
  }

 private:
  struct Label {
    Vertex at;
    Id steps;
    Id walls;
    Id parent;
    Id older = no_id;  ///< At the same cell.
  };
  struct Entry {
    Length bound;
    Label label;
    bool operator<(const Entry& other) const {
      return bound != other.bound ? bound < other.bound : label.steps > other.label.steps;
    }
  };

  /// Adds the fewest walls ahead to the bounds. False if the budget is too small for any way.
  bool count_walls() {
    if (std::exchange(has_counted_walls_, true)) return true;
    const CostMap& walls = bounds_.emplace_back(moves_, Prices{.step = 0, .wall = 1});
    const Id fewest = walls[walls.cheapest_start()];
    if (fewest > breaks_) return false;
    incumbent_.prove_breaks(fewest);
    if (moves_.task().minimize == Minimize::breaks) breaks_ = fewest;
    return true;
  }

  /// A guess: that the breaks are worth as much as the distance to go, unless none is to spare.
  [[nodiscard]] Prices first_prices() const {
    if (moves_.task().minimize == Minimize::breaks) {
      return {.step = 1, .wall = std::min(moves_.size(), (Id{1} << 30) / (breaks_ + 1))};
    }
    return {.step = 1, .wall = distance_ / (breaks_ + 1)};
  }

  [[nodiscard]] Prices next_prices(Prices last) const {
    if (over_ && under_) {
      // The secant rule: the price at which the two ways cost the same.
      const Length steps = under_->steps - over_->steps;
      const Length walls = over_->walls - under_->walls;
      const Length common = std::gcd(steps, walls);
      return {static_cast<Id>(walls / common), static_cast<Id>(steps / common)};
    }
    // Aim a little past the budget, so as to have a way on either side.
    const Length walls = (over_ ? over_ : under_)->walls;
    double ratio = static_cast<double>(walls + 1) / (breaks_ + 1);
    if (is_stalled_) ratio = ratio < 1.5 ? 1.5 : moves_.size();
    const double price = over_ ? (last.wall + 1) * ratio * ratio : last.wall * ratio * ratio * 0.95;
    return {.step = 1, .wall = static_cast<Id>(std::min<double>(price, moves_.size()))};
  }

  /// Returns whether the cheapest way is nearer the budget than any before.
  bool try_prices(Prices prices) {
    Way way{CostMap(moves_, prices)};
    raise_lower(way.costs.steps_at_least(way.costs.cheapest_start(), breaks_));
    std::optional<Path> path = way.costs.descend(prices.wall > 0 ? breaks_ : 0);
    if (!path) return false;
    way.steps = std::ssize(*path) - 1;
    Id run = 0;
    for (const Vertex at : *path) {
      if (moves_.has(at, MoveGraph::wall)) {
        ++run;
        ++way.walls;
      } else if (run > 0) {
        way.thickness = std::gcd(way.thickness, std::exchange(run, 0));
      }
    }
    const bool fits = way.walls <= breaks_;
    if (fits && way.steps < to_beat_) keep(std::move(*path));
    if (over_ && under_ && (way.walls >= over_->walls || way.walls <= under_->walls)) {
      bounds_.push_back(std::move(way.costs));
      return false;
    }
    is_stalled_ = !fits && (over_ ? way.walls == over_->walls : way.steps == distance_);
    (fits ? under_ : over_) = std::move(way);
    return true;
  }

  [[nodiscard]] bool is_near_budget() const {
    return (over_ && over_->walls <= breaks_ + breaks_ / 8 + 2) ||
           (under_ && under_->walls + breaks_ / 8 + 2 >= breaks_);
  }

  /// Where the walls worth breaking are all two thick, an odd break is worth nothing, and a bound
  /// that sells it at the full price would leave nearly every label in play.
  void count_residues(Prices prices) {
    const Id period = over_->thickness;
    if (period < 2 || period > longest_period || moves_.size() > no_id / period ||
        (under_ && (breaks_ - under_->walls) % period == 0)) {
      return;
    }
    bounds_.emplace_back(moves_, prices, CostMap::Extent::whole, period);
    budget_.note("residue map");
  }

  void raise_lower(Length bound) {
    lower_ = std::max(lower_, bound);
    incumbent_.prove_length(std::min(lower_, to_beat_));
  }

  void keep(Path path) {
    incumbent_.offer(path);
    to_beat_ = std::ssize(path) - 1;
    best_ = std::move(path);
  }

  /// A*. Returns whether it ended within `most` labels, which leaves the answer in `best_`.
  bool search_labels(std::size_t most) {
    if (lower_ > static_cast<Length>(most)) return false;
    for (const Label& label : labels_) newest_[label.at] = no_id;
    labels_.clear();
    ties_.clear();
    later_.clear();
    open_.clear();
    newest_.resize(moves_.size(), no_id);
    for (const Vertex start : moves_.starts()) reach({start, 0, 0, no_id});
    while (labels_.size() < most) {
      budget_.spend();
      if (ties_.empty()) {
        for (const Entry& entry : later_) open_.push(entry);
        later_.clear();
        if (open_.empty()) return true;
        raise_lower(open_.top().bound);
        ties_.push_back(open_.pop().label);
      }
      Label label = ties_.back();
      ties_.pop_back();
      if (is_dominated(label)) continue;
      label.older = std::exchange(newest_[label.at], count_of(labels_));
      labels_.push_back(label);
      if (moves_.has(label.at, MoveGraph::goal)) {
        keep(trace());
        return true;
      }
      // Ties go depth first, and walls first: a break left over at the goal is wasted.
      for (const Id wall : {0U, 1U}) {
        if (label.walls + wall > breaks_) break;
        moves_.for_each_next(label.at, [&](Vertex next) {
          if (moves_.has(next, MoveGraph::wall) != (wall == 1)) return;
          reach({next, label.steps + 1, label.walls + wall, count_of(labels_) - 1});
        });
      }
    }
    if (most == no_id) throw LimitReached{Limit::memory};
    return false;
  }

  void reach(const Label& label) {
    if (is_dominated(label)) return;
    Length ahead = 0;
    const auto heed = [&](const CostMap& costs) {
      ahead = std::max(ahead, costs.steps_at_least(label.at, breaks_ - label.walls));
    };
    std::ranges::for_each(bounds_, heed);
    if (over_) heed(over_->costs);
    if (under_) heed(under_->costs);
    const Length bound = label.steps + ahead;
    if (bound >= to_beat_) {
      budget_.note("priced label");
    } else if (bound <= lower_ && label.parent != no_id) {
      ties_.push_back(label);
    } else {
      later_.push_back({bound, label});
    }
  }

  [[nodiscard]] bool is_dominated(const Label& label) const {
    for (Id other = newest_[label.at]; other != no_id; other = labels_[other].older) {
      if (labels_[other].steps <= label.steps && labels_[other].walls <= label.walls) return true;
    }
    return false;
  }

  [[nodiscard]] Path trace() const {
    Path path =
        detail::trace(count_of(labels_) - 1, budget_, [&](Id at) { return labels_[at].parent; });
    for (Vertex& at : path) at = labels_[at].at;
    return path;
  }

  const MoveGraph& moves_;
  Budget& budget_;
  Incumbent& incumbent_;
  Id breaks_;
  Id distance_ = no_id;      ///< From a start to the nearest goal, by the Manhattan metric.
  bool is_stalled_ = false;  ///< The last rise in price saved no wall, or bought no detour.
  bool has_counted_walls_ = false;
  Length lower_ = 0;
  Length to_beat_ = never;
  std::optional<Path> best_;
  std::optional<Way> over_;  ///< The nearest ways so far with too many walls, and with few enough.
  std::optional<Way> under_;
  Vec<CostMap> bounds_;  ///< Besides theirs.
  Vec<Label> labels_;    ///< Those expanded.
  Vec<Id> newest_;       ///< By cell.
  Vec<Label> ties_;      ///< Open, with a bound of at most `lower_`.
  Vec<Entry> later_;     ///< On their way to `open_`, which a run of ties may never need.
  MinQueue<Entry> open_;
};

}  // namespace

std::optional<Path> constrained_path(const MoveGraph& moves, Id breaks, Incumbent& incumbent) {
  if (breaks == 0) return CostMap(moves, {.step = 1, .wall = no_id}).descend();
  return ConstrainedSearch(moves, breaks, incumbent).run();
}

}  // namespace keyway::detail::routing
