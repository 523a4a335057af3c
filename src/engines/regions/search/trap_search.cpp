#include "engines/regions/search/trap_search.hpp"

#include <algorithm>

namespace keyway::detail::regions {
namespace {

constexpr std::int64_t unbounded = INT64_MAX;

}  // namespace

bool TrapSearch::find(const Play& play, std::span<const Edge> entrances) {
  play_ = &play;
  return search(no_id, play.at()) ||
         std::ranges::any_of(entrances, [&](Edge edge) { return search(edge.first, edge.second); });
}

bool TrapSearch::search(Node from, Node first) {
  from_ = from;
  inside_.clear();
  outside_.clear();
  decisions_.clear();
  inside_.insert(first);
  if (from != no_id) {
    outside_.insert(from);
    outside_.insert(play_->at());
  }
  for (Node node = first;;) {
    if (propagate()) {
      node = choose_node();
      if (node == no_id) return true;
      decisions_.push_back({node, inside_.size(), outside_.size()});
      outside_.insert(node);
      continue;
    }
    last_conflict_[node] = ++conflicts_;
    if (decisions_.empty()) return false;
    ++graph_.backtracks[node];
    if (from != no_id) ++graph_.backtracks[from];
    node = decisions_.back().node;
    inside_.truncate(decisions_.back().inside);
    outside_.truncate(decisions_.back().outside);
    decisions_.pop_back();
    inside_.insert(node);
  }
}

/// The node that failed last, or else the nearest (conflict ordering search), so that a conflict is
/// not met anew under each choice that has no part in it. Walls and empty regions are too many
/// to decide, and are left free to be on either side.
Node TrapSearch::choose_node() const {
  Node best = no_id;
  for (const Node node : extent()) {
    const bool is_door = !play_->is_open(node) && !graph_.is_wall(node);
    const bool is_goal = graph_.is_goal(node) && !graph_.moves.ends_anywhere();
    if (inside_.has(node) || !(is_door || is_goal || play_->gives(node))) continue;
    if (best == no_id || last_conflict_[node] > last_conflict_[best]) best = node;
  }
  return best;
}

/// Draws the consequences of the two sets. False if no trap agrees with them.
bool TrapSearch::propagate() {
  close_inside();
  most_held_.assign(graph_.kinds(), unbounded);
  for (std::size_t known = SIZE_MAX; known != outside_.size();) {
    known = outside_.size();
    // The walker cannot pay for a lock that it leaves shut.
    for (const Node node : border_) {
      const GraphLock& lock = *graph_.lock(node);
      if (outside_.has(node))
        most_held_[lock.kind] = std::min(most_held_[lock.kind], lock.count - 1);
    }
    if (std::ranges::any_of(inside_, [&](Node node) { return outside_.has(node); }) ||
        (from_ != no_id && !flood_approach(no_id)) || !flood_extent()) {
      return !budget_.note("trap unreachable");
    }
    close_outside();
  }
  kinds_.clear();
  for (const Node node : border_) {
    if (!inside_.has(node) && graph_.lock(node)->spent) kinds_.insert(graph_.lock(node)->kind);
  }
  for (const Id index : kinds_) {
    const auto kind = static_cast<Kind>(index);
    if (most_held_[kind] == unbounded) bound_by_cut(kind);
    if (most_held_[kind] != unbounded && has_spare_keys(kind)) {
      return !budget_.note("trap has keys");
    }
  }
  // The walker got to every node inside, with no more breaks than the flood found.
  if (graph_.wall_count > 0 &&
      steiner_.exceeds(*play_, inside_, extent(), extent_.play().held(break_kind))) {
    return !budget_.note("trap needs breaks");
  }
  return !must_meet_goal() || !budget_.note("trap meets goal");
}

/// An open node next to the trap is in it, and so is a door of which the trap holds the kept keys.
void TrapSearch::close_inside() {
  budget_.spend(play_->weight());
  taken_ = *play_;
  border_.clear();
  for (std::size_t next = 0; next < inside_.size();) {
    for (; next < inside_.size(); ++next) {
      taken_.take(inside_[next], [](Kind) {});
      budget_.spend(1 + graph_.out(inside_[next]).size());
      for (const Node node : graph_.out(inside_[next])) {
        (taken_.is_open(node) ? inside_ : border_).insert(node);
      }
    }
    budget_.spend(border_.size() / 4);
    for (const Node node : border_) {
      if (taken_.is_open(node)) inside_.insert(node);
    }
  }
}

/// The way in keeps off the border too: a lock that it opened there would be part of the trap.
bool TrapSearch::flood_approach(Id avoided_group) {
  approach_.possible(*play_, play_->at(), [&](Node node) {
    return !inside_.has(node) && !border_.has(node) && !play_->wins_at(node) &&
           !exceeds_kept_keys(node) &&
           std::ranges::count(graph_.groups_at[node], avoided_group) == 0;
  });
  return approach().has(from_) && approach_.play().can_enter(inside_[0]);
}

bool TrapSearch::flood_extent() {
  const auto allowed = [&](Node node) {
    return !outside_.has(node) && !taken_.wins_at(node) && !exceeds_kept_keys(node);
  };
  extent_.possible(from_ == no_id ? *play_ : approach_.play(), inside_[0], allowed);
  return allowed(inside_[0]) &&
         std::ranges::all_of(inside_, [&](Node node) { return extent().has(node); });
}

/// Kept keys only grow, so a bound on those held at the end is one for the whole play.
bool TrapSearch::exceeds_kept_keys(Node node) const {
  const GraphLock* lock = graph_.lock(node);
  if (lock != nullptr && !lock->spent && lock->count > most_held_[lock->kind]) return true;
  const auto exceeds = [&](const Gain& gain) {
    return !graph_.moves.kinds()[gain.kind].spent &&
           taken_.held(gain.kind) + gain.count > most_held_[gain.kind];
  };
  return std::ranges::any_of(graph_.groups_at[node], [&](Id group) {
    return !taken_.has_taken(group) && std::ranges::any_of(graph_.gains[group], exceeds);
  });
}

/// A node is outside if it has no way back, or has a step to an open node that is outside.
void TrapSearch::close_outside() {
  std::size_t next = outside_.size();
  if (!graph_.symmetric) {
    flood_.clear();
    flood_.insert(inside_[0]);
    flood_along(graph_.edges_in, flood_, budget_,
                [&](Node, Node node) { return extent().has(node); });
  }
  const auto leaks = [&](Node to) { return !extent().has(to) && taken_.is_open(to); };
  for (const Node node : extent()) {
    budget_.spend(1 + graph_.out(node).size() / 2);
    if ((!graph_.symmetric && !flood_.has(node)) || std::ranges::any_of(graph_.out(node), leaks)) {
      outside_.insert(node);
    }
  }
  for (; next < outside_.size(); ++next) {
    if (!taken_.is_open(outside_[next])) continue;
    for (const Node source : graph_.in(outside_[next])) {
      if (extent().has(source)) outside_.insert(source);
    }
  }
  for (const Node node : border_) {
    if (!extent().has(node)) outside_.insert(node);
  }
}

/// If a way out of the trap has only locks of one kind, then one of those is left shut.
void TrapSearch::bound_by_cut(Kind kind) {
  std::int64_t dearest = 0;
  bool leads_out = false;
  flood_.clear();
  for (const Node node : inside_) flood_.insert(node);
  flood_along(graph_.edges_out, flood_, budget_, [&](Node, Node node) {
    if (taken_.is_open(node)) return !leads_out;
    if (leads_out || graph_.lock(node)->kind != kind) return false;
    dearest = std::max(dearest, graph_.lock(node)->count);
    leads_out = !extent().has(node);
    return true;
  });
  if (leads_out) most_held_[kind] = dearest - 1;
}

/// Calls `visit(id, keys)` for what a node gives and takes, by the closure's node that counts it. A
/// shared group that lies on the way in too is left out, since it may be spent there.
void TrapSearch::for_each_share(Node node, Kind kind, const auto& visit) const {
  const Id first_lock = graph_.size() + count_of(graph_.groups);
  if (price(node, kind) > 0) {
    visit(graph_.lock(node)->shared ? first_lock + graph_.lock_of[node] : node, -price(node, kind));
  }
  for (const Id group : graph_.groups_at[node]) {
    const bool is_shared = graph_.groups[group].shared;
    if ((is_shared && from_ != no_id ? approach_.play() : *play_).has_taken(group)) continue;
    for (const Gain& gain : graph_.gains[group]) {
      if (gain.kind == kind) visit(is_shared ? graph_.size() + group : node, gain.count);
    }
  }
}

/// What is in the trap if an undecided node is: its shared groups, and the open nodes next to it.
void TrapSearch::for_each_implied(Node node, Kind kind, const auto& visit) const {
  for_each_share(node, kind, [&](Id id, std::int64_t share) {
    if (id != node && share > 0) visit(id);
  });
  for (const Node next : graph_.out(node)) {
    if (extent().has(next) && !inside_.has(next) && taken_.is_open(next)) visit(next);
  }
}

/// The walker ends with what it brought in, plus the keys inside, less the locks inside. The least
/// that this can be, over all ways to decide the other nodes, is a minimum-weight closure.
bool TrapSearch::has_spare_keys(Kind kind) {
  std::int64_t held = play_->held(kind);
  if (from_ != no_id) {
    // It may leave every key on the way, and pay for every lock.
    for (const Node node : approach()) held -= price(node, kind);
    held = std::max(held, price(inside_[0], kind));
  }
  // The closure's nodes are the graph's, then its shared groups, then its shared locks.
  shared_.clear();
  for (const bool is_inside : {true, false}) {
    for (const Node node : extent()) {
      if (inside_.has(node) != is_inside) continue;
      std::int64_t weight = 0;
      for_each_share(node, kind, [&](Id id, std::int64_t share) {
        if (id == node) weight += share;
        if (id == node || !shared_.insert(id)) return;
        held += is_inside ? share : 0;
        closure_.add_node(id, is_inside ? 0 : share);
      });
      held += is_inside ? weight : 0;
      if (!is_inside) closure_.add_node(node, weight);
    }
  }
  shared_doors_.clear();
  for (const Node node : extent()) {
    if (inside_.has(node)) continue;
    budget_.spend(1 + graph_.out(node).size());
    for_each_implied(node, kind, [&](Id id) { closure_.add_edge(node, id); });
    if (price(node, kind) > 0 && graph_.lock(node)->shared)
      shared_doors_.emplace_back(graph_.lock_of[node], node);
  }
  link_shared_locks(kind);
  return held + closure_.solve() > most_held_[kind];
}

/// A lock is paid if any one of its nodes is inside, so it implies what all of them do.
void TrapSearch::link_shared_locks(Kind kind) {
  std::ranges::sort(shared_doors_);
  for (auto door = shared_doors_.begin(); door != shared_doors_.end();) {
    const Id lock = door->first;
    for (bool is_first = true; door != shared_doors_.end() && door->first == lock; ++door) {
      implied_.clear();
      implied_.insert(door->second);
      flood(implied_, budget_, [&](Id id) {
        if (id < graph_.size()) for_each_implied(id, kind, [&](Id next) { implied_.insert(next); });
      });
      if (std::exchange(is_first, false)) common_.assign(implied_.begin(), implied_.end());
      std::erase_if(common_, [&](Id id) { return !implied_.has(id); });
    }
    for (const Id id : common_)
      closure_.add_edge(graph_.size() + count_of(graph_.groups) + lock, id);
  }
}

std::int64_t TrapSearch::price(Node node, Kind kind) const {
  return play_->is_open(node) || graph_.lock(node)->kind != kind ? 0 : graph_.lock(node)->count;
}

/// A trap with the goal in it is lost only if something that the goal needs is left on the way in.
bool TrapSearch::must_meet_goal() {
  const auto is_goal = [&](Node node) { return graph_.is_goal(node); };
  if (from_ == no_id || std::ranges::none_of(inside_, is_goal)) return false;
  for (Id group = 0; group < graph_.groups.size(); ++group) {
    if (graph_.groups[group].required && !taken_.has_taken(group) && flood_approach(group)) {
      return false;
    }
  }
  return true;
}

}  // namespace keyway::detail::regions
