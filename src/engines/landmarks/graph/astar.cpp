// Estimates need not be consistent: a state reached again in fewer steps is opened again. A new
// fact set's own estimate is dear, so a state waits under its parent fact set's, which is a lower
// bound too, and gets its own when it comes to the front.

#include "engines/landmarks/graph/astar.hpp"

#include <algorithm>
#include <array>

namespace keyway::detail::routing {
namespace {

constexpr int rivals_compared = 12;    // Dominance is only a saving, so a few will do.
constexpr std::uint64_t leg_work = 4;  // A hashed state costs about as much as this many cells.

}  // namespace

AStar::AStar(SearchGraph& graph, FactSets& fact_sets, Aim aim, Budget& budget)
    : graph_(graph),
      fact_sets_(fact_sets),
      aim_(aim),
      budget_(budget),
      states_(1, budget),
      labels_(budget),
      last_expanded_(budget),
      open_(budget) {
  restart();
}

void AStar::restart() {
  if (winner_ != no_id) return;
  states_.clear();
  labels_.clear();
  last_expanded_.clear();
  open_.clear();
  reach(start_node, 0, {0, no_id, 0, no_id, false}, 0);
}

bool AStar::advance(std::uint64_t work, Length to_beat) {
  for (const std::uint64_t until = budget_.work() + work; budget_.work() < until;) {
    if (open_.empty() || winner_ != no_id) return true;
    budget_.spend(leg_work);
    Entry entry = open_.pop();
    if (entry.length != labels_[entry.label].length) continue;
    if (aim_ == Aim::shortest) {
      bound_ = std::max(bound_, std::min(entry.rank, to_beat));
      if (entry.rank >= to_beat) return true;
    }
    const Id node = node_of(entry.label);
    if (node == goal_node) {
      winner_ = entry.label;
      return true;
    }
    if (is_dominated(entry.label)) continue;
    const Length estimate = graph_.estimate(node, fact_set_of(entry.label));
    if (entry.length + estimate >= to_beat) continue;
    if (aim_ == Aim::shortest && rank(entry.length, estimate) > entry.rank) {
      entry.rank = rank(entry.length, estimate);
      open_.push(entry);
    } else {
      expand(entry, to_beat);
    }
  }
  return false;
}

std::optional<Path> AStar::path() const {
  if (winner_ == no_id) return std::nullopt;
  Path path(budget_);
  for (const Id at : trace(winner_, budget_, [&](Id label) { return labels_[label].parent; })) {
    budget_.spend();
    const Id parent = labels_[at].parent;
    if (parent != no_id)
      graph_.follow(node_of(parent), fact_set_of(parent), labels_[at].ordinal, path);
  }
  return path;
}

Length AStar::rank(Length length, Length estimate) const {
  return length + (aim_ == Aim::shortest ? estimate : estimate * static_cast<Length>(aim_) / 10);
}

/// Whether a recent state at the same node came no later and with more in hand.
bool AStar::is_dominated(Id label) const {
  Id other = last_expanded_[node_of(label)];
  for (int i = 0; i < rivals_compared && other != no_id; ++i, other = labels_[other].older) {
    if (other != label && labels_[other].length <= labels_[label].length &&
        fact_sets_.covers(fact_set_of(other), fact_set_of(label))) {
      return true;
    }
  }
  return false;
}

void AStar::expand(const Entry& entry, Length to_beat) {
  const Id node = node_of(entry.label);
  const Id fact_set = fact_set_of(entry.label);
  if (Label& label = labels_[entry.label]; !std::exchange(label.expanded, true)) {
    label.older = std::exchange(last_expanded_[node], entry.label);
  }
  const std::span<const Leg> legs = graph_.legs_from(node, fact_set);
  for (Id ordinal = 0; ordinal < legs.size(); ++ordinal) {
    budget_.spend(leg_work);
    const Leg& leg = legs[ordinal];
    if (leg.to == goal_node && !fact_sets_.has_all_required(fact_set)) continue;
    const Length length = entry.length + leg.length;
    const Length estimate = leg.to == goal_node ? 0 : graph_.estimate(leg.to, fact_set);
    if (length + estimate >= to_beat) continue;
    const Id next_fact_set = fact_sets_.after(fact_set, leg.usage, leg.landmark);
    if (next_fact_set == no_id) continue;
    // What held for the parent holds for its best play, so a rank need never fall.
    const Length floor = aim_ == Aim::shortest ? entry.rank : 0;
    reach(leg.to, next_fact_set, {length, entry.label, ordinal, no_id, false},
          std::max(floor, rank(length, estimate)));
  }
}

void AStar::reach(Id node, Id fact_set, const Label& label, Length rank) {
  if (node >= last_expanded_.size()) last_expanded_.resize(node + 1, no_id);
  const auto [id, is_new] = states_.intern(std::array{Word{fact_set} << 32 | node});
  if (is_new) {
    labels_.push_back(label);
  } else {
    Label& known = labels_[id];
    if (known.length <= label.length || (known.expanded && aim_ != Aim::shortest)) return;
    known = {label.length, label.parent, label.ordinal, known.older, known.expanded};
  }
  open_.push({rank, label.length, id});
}

}  // namespace keyway::detail::routing
