#include "engines/regions/search/win_search.hpp"

#include <algorithm>
#include <cstdint>

namespace keyway::detail::regions {

bool WinSearch::can_win(const Play& from) {
  begin(nullptr);
  play_ = from;
  return search({});
}

bool WinSearch::search_from_starts(IdSet* reached, const std::function<void()>& report) {
  begin(reached);
  return std::ranges::any_of(graph_.starts, [&](Node start) {
    play_.restart();
    play_.enter(start);
    return search(report);
  });
}

void WinSearch::begin(IdSet* reached) {
  reached_ = reached;
  seen_.clear();
  frames_.clear();
  pending_.clear();
}

/// Searches from `play_`, and says whether the goal was met.
bool WinSearch::search(const std::function<void()>& report) {
  // Opening doors as they come settles most sound levels in one pass.
  if (graph_.has_spent_doors) {
    trial_ = play_;
    component_.find(trial_, Component::Policy::take_and_pay);
    if (claim(trial_)) return true;
  }
  if (visit(true)) return true;

  std::uint64_t next_report = 0;
  while (!frames_.empty()) {
    if (report && budget_.work() >= next_report) {
      report();
      next_report = budget_.work() * 2;
    }
    Frame& frame = frames_.back();
    if (frame.next_move == frame.first_border) {
      pending_.resize(frame.first_move);
      frames_.pop_back();
      continue;
    }
    seen_.load(frame.play, play_);
    const std::int64_t taken = play_.groups_taken();
    if (frame.next_move > frame.first_move) ++graph_.backtracks[pending_[frame.next_move]];
    play_.enter(pending_[frame.next_move++]);
    if (visit(play_.groups_taken() > taken)) return true;
  }
  return false;
}

/// Says whether `play_` wins with no more choices, else stacks the moves worth trying from it.
/// `gained` is whether the move that led here picked anything up.
bool WinSearch::visit(bool gained) {
  const std::int64_t taken = play_.groups_taken();
  component_.find(play_, Component::Policy::take_all);
  const Id id = seen_.insert(play_);
  if (id == no_id) return false;
  if (claim(play_)) return true;
  const IdSet& border = component_.find_border(play_);
  if (reached_ != nullptr) {
    for (const Node node : border) reached_->insert(node);
  }
  if (border.empty() || !find_wanted()) return false;

  // A lock that leads to nothing wanted can as well be paid for after the next pick-up.
  component_.find_moves_toward(play_, wanted_, relaxed_.nodes(), moves_);
  budget_.note("irrelevant move", border.size() - moves_.size());
  if (!gained && play_.groups_taken() == taken) drop_commuting_moves();
  component_.drop_symmetric_moves(play_, moves_);
  keep_refunded_move();
  if (moves_.empty()) return false;
  const std::size_t first = pending_.size();
  pending_.insert(pending_.end(), moves_.begin(), moves_.end());
  frames_.push_back({id, first, first, pending_.size()});
  pending_.insert(pending_.end(), border.begin(), border.end());
  return false;
}

/// Takes credit for all that `play` surely reaches, and says whether that meets the goal.
bool WinSearch::claim(const Play& play) {
  if (reached_ == nullptr && play.missing() > 0) return false;
  const IdSet& sure = relaxed_.sure(play);
  if (reached_ == nullptr) {
    return std::ranges::any_of(sure, [&](Node node) { return graph_.is_goal(node); });
  }
  for (const Node node : sure) reached_->insert(node);
  return false;
}

/// Lists the nodes worth heading for. False if nothing sought is even possible.
bool WinSearch::find_wanted() {
  const IdSet& possible = relaxed_.possible(play_);
  const auto is_sought = [&](Node node) {
    if (reached_ != nullptr) return !reached_->has(node);
    return play_.wins_at(node) || play_.gives_required(node);
  };
  if (reached_ != nullptr ? std::ranges::none_of(possible, is_sought) : !relaxed_.may_win()) {
    return !budget_.note("relaxed dead end");
  }
  wanted_.clear();
  for (const Node node : possible) {
    if (is_sought(node) || play_.gives_key(node)) wanted_.push_back(node);
  }
  return true;
}

/// Partial-order reduction. After a move that picked nothing up, one that could have been made in
/// its place can be made first instead, so only moves that go onward from it are tried.
void WinSearch::drop_commuting_moves() {
  passed_over_.clear();
  budget_.spend(pending_.size() - frames_.back().first_border);
  for (std::size_t i = frames_.back().first_border; i < pending_.size(); ++i) {
    passed_over_.insert(pending_[i]);
  }
  budget_.note("commuting move",
               std::erase_if(moves_, [&](Node node) { return passed_over_.has(node); }));
}

/// A lock that can be returned from, and gives back its price in keys that lie nowhere else, leaves
/// any play as well off as before. So it is the only move tried.
void WinSearch::keep_refunded_move() {
  // Each trial is a flood, so a border of many walls is not tried in full.
  int trials_left = 32;
  if (moves_.size() < 2) return;
  for (const Node node : moves_) {
    if (play_.is_open(node)) continue;
    const GraphLock& lock = *graph_.lock(node);
    if (graph_.moves.kinds()[lock.kind].supply < lock.count) continue;
    if (trials_left-- == 0) return;
    trial_ = play_;
    trial_.enter(node);
    component_.find(trial_, Component::Policy::take_all);
    if (!component_.nodes().has(play_.at()) || trial_.held(lock.kind) < play_.held(lock.kind)) {
      continue;
    }
    // A key that could be had another way is no refund.
    relaxed_.possible(play_, play_.at(),
                      [&](Node other) { return graph_.lock_of[other] != graph_.lock_of[node]; });
    trial_ = relaxed_.play();
    for (const Node other : component_.nodes()) trial_.take(other, [](Kind) {});
    if (trial_.held(lock.kind) - relaxed_.play().held(lock.kind) >= lock.count) {
      budget_.note("refunded lock");
      moves_.assign(1, node);
      return;
    }
  }
}

}  // namespace keyway::detail::regions
