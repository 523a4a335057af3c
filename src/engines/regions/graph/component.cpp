#include "engines/regions/graph/component.hpp"

#include <algorithm>

namespace keyway::detail::regions {

// Two floods run together, one forward and one backward within it. The component is where they
// overlap.
void Component::find(Play& play, Policy policy) {
  for (IdSet* set : {&nodes_, &ahead_, &met_}) set->clear();
  waiting_.clear();
  nodes_.insert(play.at());
  ahead_.insert(play.at());
  const auto release = [&](Kind kind) {
    waiting_.release(kind, play, [&](Node door) { admit(play, policy, door); });
  };
  std::size_t next_ahead = 0;
  for (std::size_t next = 0; next < nodes_.size() || next_ahead < ahead_.size();) {
    if (next == nodes_.size()) {
      advance(play, policy, ahead_[next_ahead++]);
      continue;
    }
    const Node node = nodes_[next++];
    play.take(node, release);
    if (graph_.symmetric) continue;
    budget_.spend(graph_.in(node).size());
    for (const Node source : graph_.in(node)) {
      if (ahead_.has(source)) nodes_.insert(source);
    }
  }
  play.place(*std::ranges::min_element(nodes_));
}

void Component::advance(Play& play, Policy policy, Node node) {
  budget_.spend(1 + graph_.out(node).size());
  for (const Node next : graph_.out(node)) {
    if (nodes_.has(next)) nodes_.insert(node);
    if (ahead_.has(next)) continue;
    if (policy == Policy::take_and_pay && !graph_.can_undo(node, next)) continue;
    if (policy == Policy::take_nothing) {
      if (play.is_idle(next)) admit(play, policy, next);
    } else if (play.is_open(next)) {
      admit(play, policy, next);
    } else if (!graph_.is_wall(next)) {
      const GraphLock& door = *graph_.lock(next);
      if (door.spent && policy != Policy::take_and_pay) continue;
      if (play.can_enter(next)) {
        admit(play, policy, next);
      } else if (met_.insert(next)) {
        waiting_.add(door.kind, door.count, next);
      }
    }
  }
}

void Component::admit(Play& play, Policy policy, Node node) {
  play.pay(node);
  ahead_.insert(node);
  if (graph_.symmetric || policy == Policy::take_and_pay ||
      (graph_.one_way_edges.empty() && policy == Policy::take_all)) {
    nodes_.insert(node);
  }
}

const IdSet& Component::find_border(const Play& play) {
  border_.clear();
  for (const Node node : nodes_) {
    budget_.spend(1 + graph_.out(node).size());
    for (const Node next : graph_.out(node)) {
      if (!nodes_.has(next) && play.can_enter(next)) border_.insert(next);
    }
  }
  return border_;
}

void Component::find_moves_toward(const Play& play, const Vec<Node>& wanted, const IdSet& allowed,
                                  Vec<Node>& moves) {
  met_.clear();
  moves.clear();
  layer_.clear();
  next_layer_.clear();
  const auto meet = [&](Node node) {
    if (nodes_.has(node) || !play.can_enter(node) || !met_.insert(node)) return;
    (play.must_break(node) ? next_layer_ : layer_).push_back(node);
  };
  for (const Node node : wanted) meet(node);
  for (std::int64_t walls = 0; walls <= play.held(break_kind); ++walls) {
    // NOLINTNEXTLINE(modernize-loop-convert): the layer grows.
    for (std::size_t i = 0; i < layer_.size(); ++i) {
      const Node node = layer_[i];
      budget_.spend(1 + graph_.in(node).size());
      if (border_.has(node)) {
        moves.push_back(node);
      } else {
        for (const Node source : graph_.in(node)) {
          if (allowed.has(source)) meet(source);
        }
      }
    }
    if (next_layer_.empty()) break;
    layer_.swap(next_layer_);
    next_layer_.clear();
  }
}

void Component::drop_symmetric_moves(const Play& play, Vec<Node>& moves) {
  if (moves.size() < 2) return;
  descriptions_.clear();
  std::size_t kept = 0;
  for (const Node node : moves) {
    if (!describe(play, node) || descriptions_.intern(description_).is_new) {
      moves[kept++] = node;
    }
  }
  budget_.note("symmetric move", moves.size() - kept);
  moves.resize(kept);
}

/// Writes out all that sets a border node apart. Fails if it shares a lock or a group.
bool Component::describe(const Play& play, Node node) {
  constexpr std::uint64_t separator = UINT64_MAX;
  const auto write = [&](auto... parts) {
    (description_.push_back(static_cast<std::uint64_t>(parts)), ...);
  };
  budget_.spend(1 + graph_.out(node).size() + graph_.in(node).size());
  description_.clear();
  write(graph_.is_goal(node));
  if (!play.is_open(node)) {
    const NodeLock& lock = *graph_.lock(node);
    if (lock.shared) return false;
    write(lock.kind, lock.count);
  }
  for (const Id group : graph_.groups_at[node]) {
    if (play.has_taken(group)) continue;
    if (graph_.groups[group].shared) return false;
    write(separator, graph_.groups[group].required);
    for (const Gain& gain : graph_.gains[group]) write(gain.kind, gain.count);
  }
  for (const auto& neighbours : {graph_.out(node), graph_.in(node)}) {
    write(separator, separator);
    bool touches_component = false;
    for (const Node other : neighbours) {
      touches_component |= nodes_.has(other);
      if (!nodes_.has(other)) write(other);
    }
    write(touches_component);
  }
  return true;
}

}  // namespace keyway::detail::regions
