#include "engines/regions/search/dead_end_search.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace keyway::detail::regions {

Plan DeadEndSearch::find_losing_plan() {
  Plan plan(budget_);
  for (const Node start : graph_.starts) {
    play_.restart();
    play_.enter(start);
    Verdict verdict = visit(graph_.one_way_edges.empty(), false);
    while (verdict != Verdict::lost && !frames_.empty()) {
      Frame& frame = frames_.back();
      const bool is_first = frame.next_move == frame.first_move;
      bool done = frame.next_move == pending_.size();
      if (!done) (frame.reversible ? seen_reversible_ : seen_).load(frame.play, play_);
      if (!done && !is_first && std::exchange(frame.inherited, false)) {
        relaxed_.possible(play_);
        find_points_of_no_return();
        done = !has_candidate();
      }
      if (done) {
        pending_.resize(frame.first_move);
        frames_.pop_back();
        continue;
      }
      if (!is_first) ++graph_.backtracks[pending_[frame.next_move]];
      play_.enter(pending_[frame.next_move++]);
      verdict = visit(frame.reversible, is_first && frame.guided);
    }
    if (verdict != Verdict::lost) continue;
    plan.push_back(start);
    for (const Frame& frame : frames_) plan.push_back(pending_[frame.next_move - 1]);
    break;
  }
  return plan;
}

/// Judges `play_`, or stacks the moves from it. A play seen before was safe.
DeadEndSearch::Verdict DeadEndSearch::visit(bool reversible, bool inherited) {
  const auto wins_at = [&](Node node) { return play_.wins_at(node); };
  if (wins_at(play_.at())) return Verdict::safe;
  component_.find(play_,
                  reversible ? Component::Policy::take_all : Component::Policy::take_nothing);
  if (std::ranges::any_of(component_.nodes(), wins_at)) return Verdict::safe;
  const Id id = (reversible ? seen_reversible_ : seen_).insert(play_);
  if (id == no_id) return Verdict::safe;
  relaxed_.possible(play_);
  if (!relaxed_.may_win()) return Verdict::lost;
  find_points_of_no_return();
  // A play that can come back from wherever it goes can always fetch what it passes, so it may as
  // well take it now. Before a point of no return, leaving a key behind is a way to lose.
  if (!reversible && no_return_.empty() && budget_.note("reversible play")) {
    return visit(true, inherited);
  }
  if (!inherited && !has_candidate()) return Verdict::safe;

  component_.find_border(play_);
  const Node best = move_toward_trap();
  list_moves(reversible);
  if (moves_.empty()) return wins_.can_win(play_) ? Verdict::safe : Verdict::lost;
  frames_.push_back({id, reversible, inherited, best != no_id, pending_.size(), pending_.size()});
  if (best != no_id) pending_.push_back(best);
  for (const Node move : moves_) {
    if (move != best) pending_.push_back(move);
  }
  return Verdict::open;
}

void DeadEndSearch::find_points_of_no_return() {
  no_return_.clear();
  if (graph_.one_way_edges.empty()) return;
  ways_back_.clear();
  ways_back_.insert(play_.at());
  flood_along(graph_.reversed(), ways_back_, budget_,
              [&](Node to, Node) { return play_.is_open(to); });
  budget_.spend(graph_.one_way_edges.size());
  const IdSet& possible = relaxed_.nodes();
  for (const auto& [from, to] : graph_.one_way_edges) {
    if (possible.has(from) && possible.has(to) && !ways_back_.has(to)) {
      no_return_.emplace_back(from, to);
    }
  }
}

bool DeadEndSearch::has_candidate() {
  return traps_.find(play_, no_return_) || !budget_.note("no trap");
}

/// The move that looks likeliest to lead into the candidate and use up the keys there, if any
/// agrees with it. It only orders the search, so it need not be right.
Node DeadEndSearch::move_toward_trap() {
  const bool entered = traps_.extent().has(play_.at());
  const IdSet& allowed = entered ? traps_.extent() : traps_.approach();
  const auto head_for = [&](const IdSet& nodes, const auto& is_wanted) {
    wanted_.clear();
    std::ranges::copy_if(nodes, std::back_inserter(wanted_), is_wanted);
    component_.find_moves_toward(play_, wanted_, allowed, moves_);
    return moves_.empty() ? no_id : moves_.front();
  };
  const Node entrance = traps_.inside()[0];
  Node move = head_for(traps_.inside(), [&](Node node) {
    return entered ? !play_.is_idle(node) : node == entrance;
  });
  if (move == no_id && !entered) {
    move = head_for(allowed, [&](Node node) { return play_.gives_key(node); });
  }
  if (move != no_id && (entered || move != entrance)) return move;
  // What is still held is wasted before coming in, and again at the end.
  for (const Node node : component_.border()) {
    if (allowed.has(node) && !play_.is_open(node)) return node;
  }
  return move;
}

void DeadEndSearch::list_moves(bool reversible) {
  moves_.assign(component_.border().begin(), component_.border().end());
  if (reversible) return;
  // What opens nothing and lies on the way to no choice can stay where it is, since a play that
  // takes less of it is no nearer to the goal.
  wanted_.clear();
  std::ranges::copy_if(relaxed_.nodes(), std::back_inserter(wanted_), [&](Node node) {
    return !play_.is_open(node) || play_.gives_key(node) || !ways_back_.has(node);
  });
  component_.find_moves_toward(play_, wanted_, relaxed_.nodes(), moves_);
  budget_.note("irrelevant move", component_.border().size() - moves_.size());
  // The fewer pick-ups, the likelier a loss.
  std::stable_partition(moves_.begin(), moves_.end(),
                        [&](Node node) { return !play_.gives(node); });
}

}  // namespace keyway::detail::regions
