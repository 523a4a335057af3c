#include "engines/regions/search/walker.hpp"

#include <algorithm>

namespace keyway::detail::regions {

void Walker::begin(Node start, std::size_t most_steps) {
  budget_.spend(play_.weight());
  play_.restart();
  play_.enter(start);
  walk_.path.clear();
  walk_.risks.clear();
  walk_.stops.clear();
  most_steps_ = most_steps;
  failed_ = play_.wins_at(start);
}

/// Goes by nodes that `passes` to the nearest that `ends`; stays put if there is no such way.
/// The first leg begins on whichever start in the walker's node is nearest.
template <class Passes, class Ends>
bool Walker::walk_to_nearest(const Passes& passes, const Ends& ends) {
  if (failed_) return false;
  ways_.clear();
  for (const Vertex start :
       walk_.path.empty() ? graph_.moves.starts() : std::span(&walk_.path.back(), 1)) {
    if (graph_.node_of[start] == play_.at()) ways_.offer(start, 0);
  }
  Vertex last = no_id;
  ways_.run([&](Vertex from, Length steps) {
    graph_.moves.for_each_next(from, [&](Vertex to) {
      const Node node = graph_.node_of[to];
      if (last != no_id || node == no_id || ways_.length(to) != never) return;
      if (node != graph_.node_of[from] && ends(node)) last = to;
      if (last == to || node == graph_.node_of[from] || passes(node))
        ways_.offer(to, steps + 1, from);
    });
    return last != no_id;
  });
  return last != no_id && take_steps(last);
}

bool Walker::take_steps(Vertex last) {
  Path& path = walk_.path;
  if (!path.empty()) path.pop_back();
  const std::size_t first = path.size();
  std::ranges::copy(ways_.path_to(last), std::back_inserter(path));
  for (std::size_t step = first + 1; step < path.size(); ++step) {
    const Node node = graph_.node_of[path[step]];
    if (node == play_.at()) continue;
    if (!play_.is_open(node) || !graph_.can_undo(play_.at(), node)) walk_.risks.push_back(step);
    play_.enter(node);
    failed_ |= play_.wins_at(node);
  }
  walk_.stops.push_back(path.size() - 1);
  failed_ |= path.size() - 1 > most_steps_;
  return !failed_;
}

bool Walker::follow(const Plan& plan, bool avoid_items, std::size_t most_steps) {
  begin(plan.front(), most_steps);
  return std::all_of(plan.begin() + 1, plan.end(),
                     [&](Node node) { return go_to(node, avoid_items); });
}

bool Walker::go_to(Node target, bool avoid_items) {
  const auto is_target = [&](Node node) { return node == target && play_.can_enter(node); };
  const auto is_idle = [&](Node node) { return play_.is_idle(node); };
  const auto is_open_else_note_key = [&](Node node) {
    if (play_.is_open(node)) return !play_.wins_at(node);
    if (!graph_.lock(node)->spent) wanted_kinds_.insert(graph_.lock(node)->kind);
    return false;
  };
  while (play_.at() != target) {
    wanted_kinds_.clear();
    if (!play_.can_enter(target)) {
      wanted_kinds_.insert(graph_.lock(target)->kind);
      if (fetch_key()) continue;
    } else if (avoid_items && walk_to_nearest(is_idle, is_target)) {
      break;
    }
    if (!walk_to_nearest(is_open_else_note_key, is_target) && !fetch_key()) return false;
  }
  return true;
}

bool Walker::fetch_key() {
  const auto is_wanted = [&](const Gain& gain) { return wanted_kinds_.has(gain.kind); };
  const auto has_wanted = [&](Id group) {
    return !play_.has_taken(group) && std::ranges::any_of(graph_.gains[group], is_wanted);
  };
  const auto passes = [&](Node node) { return play_.is_open(node) && !play_.wins_at(node); };
  return !wanted_kinds_.empty() && walk_to_nearest(passes, [&](Node node) {
    return passes(node) && std::ranges::any_of(graph_.groups_at[node], has_wanted);
  });
}

bool Walker::waste_breaks(const IdSet& spared) {
  begin(graph_.starts.front(), SIZE_MAX);
  const auto passes = [&](Node node) { return play_.is_idle(node); };
  const auto is_waste = [&](Node node) { return play_.must_break(node) && !spared.has(node); };
  while (play_.held(break_kind) > 0) {
    if (!walk_to_nearest(passes, is_waste)) return false;
  }
  return !failed_;
}

bool Walker::win(WinSearch& wins) {
  const auto can_win = [&](Node start) {
    begin(start, SIZE_MAX);
    return wins.can_win(play_);
  };
  if (std::ranges::none_of(graph_.starts, can_win)) return false;
  Component component(graph_, budget_);
  const auto is_open = [&](Node node) { return play_.is_open(node); };
  while (!failed_) {
    Play ahead = play_;
    component.find(ahead, Component::Policy::take_all);
    // In the component's order, each node can be come back from with the keys of those before it.
    const Node* target = std::ranges::find_if(
        component.nodes(), [&](Node node) { return play_.gives(node) || play_.wins_at(node); });
    if (target == component.nodes().end()) {
      target = std::ranges::find_if(component.find_border(play_), [&](Node node) {
        ahead = play_;
        ahead.enter(node);
        return wins.can_win(ahead);
      });
    }
    const auto passes = [&](Node node) { return is_open(node) && component.nodes().has(node); };
    if (!walk_to_nearest(passes, [&](Node node) { return node == *target; }) && !failed_)
      return false;
  }
  return true;
}

}  // namespace keyway::detail::regions
