#include "engines/landmarks/grid/wall_cuts.hpp"

#include <algorithm>

namespace keyway::detail::routing {
namespace {

/// Dual ascent: grows a set around each target until it meets the start, counting each layer of
/// walls on its edge. A play crosses every such cut and no wall is in two, so the count is a bound.
class DualAscent {
 public:
  explicit DualAscent(const MoveGraph& moves)
      : moves_(moves),
        budget_(moves.budget()),
        marks_(filled<std::uint8_t>(moves.size(), 0, budget_)),
        stack_(budget_),
        inside_(budget_),
        cut_(budget_) {
    for (const Vertex start : moves.starts()) join(start);
  }

  /// How many new cuts lie around the target whose cells are given.
  std::int64_t count_cuts(std::span<const Vertex> target) {
    const auto is_joined = [&](Vertex at) { return (marks_[at] & joined) != 0; };
    if (std::any_of(target.begin(), target.end(), is_joined)) return 0;
    bool arrived = false;
    const auto meet = [&](Vertex at) {
      if ((marks_[at] & met) != 0) return;
      marks_[at] |= met;
      arrived = arrived || is_joined(at);
      (is_shut(at) ? cut_ : inside_).push_back(at);
    };
    for (const Vertex at : target) meet(at);
    std::int64_t cuts = 0;
    for (std::size_t next = 0; !arrived;) {
      if (next < inside_.size()) {
        budget_.spend();
        moves_.for_each_previous(inside_[next++], meet);
        continue;
      }
      if (cut_.empty()) return never;
      ++cuts;
      for (const Vertex at : cut_) marks_[at] |= counted;
      for (const Vertex at : cut_) {
        if ((marks_[at] & adjacent) != 0) join(at);
      }
      inside_.insert(inside_.end(), cut_.begin(), cut_.end());
      cut_.clear();
    }
    for (Vec<Vertex>* cells : {&inside_, &cut_}) {
      for (const Vertex at : *cells) marks_[at] &= static_cast<std::uint8_t>(~met);
      cells->clear();
    }
    return cuts;
  }

 private:
  enum Mark : std::uint8_t {
    joined = 1,    ///< Reached from a start through counted walls alone.
    adjacent = 2,  ///< One step from a joined cell.
    counted = 4,
    met = 8,  ///< By the current target.
  };

  [[nodiscard]] bool is_shut(Vertex at) const {
    return moves_.has(at, MoveGraph::wall) && (marks_[at] & counted) == 0;
  }

  void join(Vertex first) {
    const auto meet = [&](Vertex at) {
      if ((marks_[at] & joined) != 0) return;
      marks_[at] |= is_shut(at) ? adjacent : joined;
      if (!is_shut(at)) stack_.push_back(at);
    };
    for (meet(first); !stack_.empty();) {
      budget_.spend();
      const Vertex at = stack_.back();
      stack_.pop_back();
      moves_.for_each_next(at, meet);
    }
  }

  const MoveGraph& moves_;
  Budget& budget_;
  Vec<std::uint8_t> marks_;
  Vec<Vertex> stack_;
  Vec<Vertex> inside_;
  Vec<Vertex> cut_;
};

}  // namespace

std::int64_t breaks_at_least(const MoveGraph& moves) {
  if (moves.wall_count() == 0) return 0;
  AdjacencyLists<Vertex>::Pairs givers(moves.budget());
  for (const Vertex spot : moves.spots()) {
    for (const Id prize : moves.prizes_at(spot)) givers.emplace_back(prize, spot);
  }
  const AdjacencyLists<Vertex> cells(moves.prizes().size(), givers, moves.budget());

  DualAscent cuts(moves);
  std::int64_t count = moves.ends_anywhere() ? 0 : cuts.count_cuts(moves.goals());
  for (Id prize = 0; prize < moves.prizes().size() && count < never; ++prize) {
    if (moves.prizes()[prize].required) count += cuts.count_cuts(cells[prize]);
  }
  return count;
}

}  // namespace keyway::detail::routing
