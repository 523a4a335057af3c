// A* over the move graph.

#include <algorithm>
#include <optional>

#include "analysis/answers.hpp"
#include "engines/general/questions.hpp"
#include "engines/general/relaxed_bound.hpp"
#include "graph/search.hpp"

namespace keyway::detail::general {
namespace {

template <class Metric>
class AStar {
 public:
  using Length = typename Metric::Length;

  AStar(StateSpace& space, bool with_bound)
      : space_(space),
        graph_(space),
        metric_(space.task),
        table_(space.sites.padded(), space.budget),
        nodes_(space.budget),
        queue_(metric_, space.budget) {
    if (with_bound) bound_.emplace(space, graph_, metric_);
  }

  /// Returns false if it gave up after `most_nodes`.
  bool run(std::size_t most_nodes, Route& route) {
    for (const Point start : space_.task.starts) {
      graph_.for_each_first(start, [&](const Position& first) { offer(first, {}, no_parent); });
    }
    while (!queue_.empty()) {
      if (nodes_.size() > most_nodes) return false;
      const Id id = queue_.pop();
      if (nodes_[id].closed) continue;
      nodes_[id].closed = true;
      const Length length = nodes_[id].length;
      const Position position = table_.position_of(nodes_[id].slot);
      route.lower_bound = std::max(route.lower_bound, metric_.bound(queue_.last()));
      if (seeks_ ? graph_.is_sought(position) : graph_.meets_goal(position)) {
        write(id, route);
        return true;
      }
      if (seeks_ && graph_.meets_goal(position)) continue;
      space_.budget.spend();
      if (Metric::is_too_long(length)) throw LimitReached{Limit::work};
      graph_.for_each_move(position, [&](const Move&, const Position& next, const Tally& tally) {
        offer(next, length + metric_.of(tally, 1), id);
      });
    }
    route.status = Status::impossible;
    return true;
  }

 private:
  static constexpr Id no_parent = no_id / 2;

  struct Node {
    Length length;
    Id slot;
    Id parent : 31;
    Id closed : 1;
  };

  void offer(const Position& position, const Length& length, Id parent) {
    if (!seeks_ && space_.pushes_left(position.configuration) == no_id) return;
    const Id slot = table_.slot_of(position);
    Id& id = table_[slot];
    if (id != no_id && !metric_.less(length, nodes_[id].length)) return;
    const Length rest = bound_ ? (*bound_)(position) : Length{};
    if (rest == Metric::infinite) return;
    const Node node{length, slot, parent & no_parent, false};
    if (id != no_id) {
      nodes_[id] = node;
    } else {
      if (nodes_.size() == no_parent) throw LimitReached{Limit::memory};
      nodes_.push_back(node);
      id = static_cast<Id>(nodes_.size() - 1);
    }
    queue_.push(length + rest, id);
  }

  /// Nodes keep no moves, so each is found again among its parent's.
  void write(Id last, Route& route) {
    const Vec<Id> chain = trace(last, space_.budget, [&](Id id) {
      return nodes_[id].parent == no_parent ? no_id : Id{nodes_[id].parent};
    });
    std::vector<Move> moves;
    for (std::size_t index = 1; index < chain.size(); ++index) {
      const Node& parent = nodes_[chain[index - 1]];
      const Node& child = nodes_[chain[index]];
      const Position to = table_.position_of(child.slot);
      graph_.for_each_move(table_.position_of(parent.slot),
                           [&](const Move& move, const Position& next, const Tally& tally) {
                             if (moves.size() < index && next == to &&
                                 parent.length + metric_.of(tally, 1) == child.length)
                               moves.push_back(move);
                           });
    }
    const std::vector<Point>& starts = space_.task.starts;
    const Point start =
        starts.size() == 1 ? starts[0] : table_.position_of(nodes_[chain[0]].slot).at;
    write_route(space_.task, start, std::move(moves), route);
    route.status = Status::found;
  }

  StateSpace& space_;
  bool seeks_ = space_.task.uses(feature::sought);
  PositionGraph graph_;
  Metric metric_;
  PositionTable table_;
  SegmentedVector<Node> nodes_;
  typename Metric::Queue queue_;
  std::optional<RelaxedBound<Metric>> bound_;
};

/// The bound takes a pass over the level to make, which a search of few states would not repay.
template <class Metric>
void search(StateSpace& space, Route& route) {
  const bool has_bound = space.task.uses_only(RelaxedGraph::understood);
  if (AStar<Metric>(space, false)
          .run(has_bound ? std::size_t{2} * space.sites.cells() : SIZE_MAX, route))
    return;
  AStar<Metric>(space, true).run(SIZE_MAX, route);
}

}  // namespace

const SiteTable& SiteTableCache::sites_for(const Task& task) {
  const bool has_blocks = (task.features & feature_of(Role::block)) != 0;
  if (sites_ && &sites_->level() == &task.data() && !has_blocks && sites_->block_range().empty()) {
    budget_.spend(work_);
    return *sites_;
  }
  sites_.reset();
  const std::uint64_t before = budget_.work();
  sites_.emplace(task, budget_);
  work_ = budget_.work() - before;
  return *sites_;
}

void find_route(const Task& task, const SiteTable& sites, Budget& budget, Route& route) {
  if (task.rest.stranded) {
    route.status = Status::impossible;
    return;
  }
  StateSpace space(task, sites, budget);
  if (!task.uses(feature::uneven)) {
    search<UnitMetric>(space, route);
  } else {
    search<ExactMetric>(space, route);
  }
}

}  // namespace keyway::detail::general
