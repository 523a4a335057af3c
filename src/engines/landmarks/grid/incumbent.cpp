#include "engines/landmarks/grid/incumbent.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/answers.hpp"

namespace keyway::detail::routing {
namespace {

/// One play on a move graph. It may run into debt, so that a replay finds every fault of a path.
class Walker {
 public:
  explicit Walker(const MoveGraph& moves) : moves_(moves) {}

  /// What entering asks for; the count is 0 if nothing.
  [[nodiscard]] GraphLock price(Vertex at) const {
    if (moves_.has(at, MoveGraph::wall) && !broken_[at]) return {};
    const Id lock = moves_.lock_at(at);
    return lock == no_id || opened_[lock] ? GraphLock{.count = 0, .spent = false}
                                          : moves_.locks()[lock];
  }
  [[nodiscard]] bool affords(GraphLock asked) const {
    return asked.count == 0 || kinds_[asked.kind].held >= asked.count;
  }

  /// Pays, then picks up. Returns the kind that fell short, or `no_kind`.
  Kind enter(Vertex at) {
    if (!moves_.has(at, MoveGraph::wall | MoveGraph::spot)) return no_kind;
    moves_.budget().spend();
    const GraphLock asked = price(at);
    const Kind unpaid = affords(asked) ? no_kind : asked.kind;
    if (asked.spent) kinds_[asked.kind].held -= asked.count;
    if (asked.spent && asked.kind == break_kind) {
      broken_[at] = true;
      ++breaks_;
    }
    if (const Id lock = moves_.lock_at(at); lock != no_id) opened_[lock] = true;
    for (const Id index : moves_.prizes_at(at)) {
      if (taken_[index]) continue;
      taken_[index] = true;
      const Prize& prize = moves_.prizes()[index];
      if (prize.required) --missing_;
      if (prize.kind != no_kind) kinds_[prize.kind].held += prize.count;
    }
    return unpaid;
  }

  /// Whether entering gives something that may still be of use.
  [[nodiscard]] bool gains_at(Vertex at) const {
    return std::ranges::any_of(moves_.prizes_at(at), [&](Id index) {
      const Prize& prize = moves_.prizes()[index];
      return !taken_[index] && (prize.required || kinds_[prize.kind].spent ||
                                kinds_[prize.kind].held < moves_.most_needed(prize.kind));
    });
  }
  [[nodiscard]] bool meets_goal_at(Vertex at) const {
    return missing_ == 0 && (moves_.ends_anywhere() || moves_.has(at, MoveGraph::goal));
  }
  [[nodiscard]] std::int64_t breaks() const { return breaks_; }

 private:
  const MoveGraph& moves_;
  Id missing_ = moves_.required_count();
  std::int64_t breaks_ = 0;
  Vec<Stock> kinds_{moves_.kinds().begin(), moves_.kinds().end(), moves_.budget()};
  Vec<bool> taken_ = Vec<bool>(moves_.prizes().size(), false, moves_.budget());
  Vec<bool> opened_ = Vec<bool>(moves_.locks().size(), false, moves_.budget());
  Vec<bool> broken_ =
      Vec<bool>(moves_.wall_count() > 0 ? moves_.size() : 0, false, moves_.budget());
};

/// A valid route, found by going to the nearest useful thing again and again and paying as seldom
/// as possible. Nothing if that strands the walker.
std::optional<Path> greedy_route(const MoveGraph& moves) {
  const Length payment = moves.unit() * moves.size();
  Walker walker(moves);
  ShortestPaths ways(moves.size(), moves.budget());
  Path path(moves.budget());
  while (path.empty() || !walker.meets_goal_at(path.back())) {
    ways.clear();
    for (const Vertex from : path.empty() ? moves.starts() : std::span(&path.back(), 1))
      ways.offer(from, 0);
    const Vertex target = ways.run([&](Vertex from, Length so_far) {
      moves.for_each_edge(from, [&](Vertex to, Length length) KEYWAY_ALWAYS_INLINE {
        if (ways.length(to) <= so_far) return;
        const GraphLock price = walker.price(to);
        if (walker.affords(price))
          ways.offer(to, so_far + length + (price.spent ? payment : 0), from);
      });
      return walker.meets_goal_at(from) || walker.gains_at(from);
    });
    if (target == no_id) return std::nullopt;
    if (!path.empty()) path.pop_back();
    for (const Vertex at : ways.path_to(target)) {
      if (walker.enter(at) != no_kind) return std::nullopt;
      path.push_back(at);
    }
  }
  return path;
}

}  // namespace

Incumbent::Incumbent(const MoveGraph& moves, Route& route, Length cutoff)
    : moves_(moves),
      route_(route),
      cutoff_(cutoff),
      least_length_(moves.is_unit() && !minimizes_breaks() ? route.lower_bound : 0),
      slow_from_(moves.budget().work() + 6 * std::uint64_t{moves.size()} + 20'000) {}

Incumbent::Verdict Incumbent::offer(const Path& path) {
  Walker walker(moves_);
  Verdict verdict{.breaks = 0, .unpaid = Vec<Kind>(moves_.budget())};
  moves_.budget().spend(path.size() / 4);
  for (const Vertex at : path) {
    if (const Kind kind = walker.enter(at); kind != no_kind) verdict.unpaid.push_back(kind);
  }
  verdict.breaks = walker.breaks();
  const Length length = moves_.length(path);
  const bool better = minimizes_breaks()
                          ? std::pair(verdict.breaks, length) < std::pair(breaks_, length_)
                          : length < length_;
  if (!verdict.unpaid.empty() || !better) return verdict;
  length_ = length;
  breaks_ = verdict.breaks;
  publish(path);
  return verdict;
}

void Incumbent::publish(const Path& path) {
  const Task& task = moves_.task();
  Route play;
  if (task.uses_only(feature::basic) && moves_.is_unit()) {
    play.steps = length_;
    play.breaks = breaks_;
    play.path.resize(task.details ? path.size() : 0);
    if (task.details)
      std::ranges::transform(path, play.path.begin(), [&](Vertex at) { return moves_.point(at); });
  } else {
    write_route(task, moves_.point_of(path[0]), moves_.moves_of(path), play);
  }
  keep_better(task, std::move(play), route_);
}

void Incumbent::prove_length(Length bound) {
  if (minimizes_breaks() || bound >= never) return;
  least_length_ = std::max(least_length_, std::min(bound, length_));
  route_.lower_bound = std::max(route_.lower_bound, moves_.lower_bound(least_length_));
}

void Incumbent::prove_breaks(std::int64_t bound) {
  if (!minimizes_breaks() || bound >= never) return;
  route_.lower_bound = std::max(route_.lower_bound, std::min(bound, breaks_));
}

void Incumbent::try_greedy() {
  if (std::exchange(tried_greedy_, true)) return;
  if (const std::optional<Path> path = greedy_route(moves_)) offer(*path);
}

}  // namespace keyway::detail::routing
