#pragma once

// What the two searches of this engine share. Both run backwards from the goals, so that many goals
// are only many sources, a distance map is a search with no start, and every move into a cell costs
// the same but for the diagonal factor.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "engines/weighted/passage.hpp"
#include "model/cost.hpp"

namespace keyway::detail::weighted {

/// A consistent lower bound on the steps from the start to a cell.
class StepBound {
 public:
  StepBound(const Task& task, const Passage& passage)
      : has_start_(!task.starts.empty()),
        has_diagonals_(task.data().diagonals != Diagonals::never),
        only_steps_(task.data().links.empty() && passage.jumps().empty()) {
    if (!has_start_) return;
    start_ = task.starts[0];
    for (const Link& link : task.data().links) {
      to_link_ = std::min(to_link_, walk(start_, link.from).steps());
    }
    for (const int jump : passage.jumps()) {
      longest_move_ = std::max(longest_move_, walk({}, task.data().jumps[jump].by).steps());
    }
  }

  Octile operator()(Point cell) const {
    if (!has_start_) return {};
    const Octile path = walk(start_, cell);
    if (only_steps_) return path;
    return {std::min(path.steps(), to_link_) / longest_move_, 0};
  }

 private:
  [[nodiscard]] Octile walk(Point from, Point to) const {
    const Octile path = Octile::between(from, to);
    return has_diagonals_ ? path : Octile{path.straight + 2 * path.diagonal, 0};
  }

  bool has_start_;
  bool has_diagonals_;
  bool only_steps_;
  Point start_{};
  std::uint32_t to_link_ = UINT32_MAX;  ///< From there a link might lead anywhere.
  std::uint32_t longest_move_ = 1;
};

struct Problem {
  const Task& task;
  const Passage& passage;
  CostRange costs;
  StepBound bound;
  /// Nothing dearer is wanted. It allows for the rounding of a cost that the caller was given.
  std::optional<double> radius;

  [[nodiscard]] bool can_pay(std::int64_t breaks, Tolls tolls) const {
    return breaks <= task.breaks() && tolls.is_within(passage.purse());
  }
  [[nodiscard]] bool is_route() const { return !task.starts.empty(); }
};

enum class Ending : std::uint8_t {
  at_start,
  exhausted,  ///< Every cell that can reach a goal is settled.
  unsure,     ///< A distance map has come to a door that is `Access::unsure`.
  too_dear,   ///< The sums have outgrown the search's numbers.
};

/// The best way from a cell to a goal.
struct Distance {
  std::int32_t steps;
  double cost;
};

}  // namespace keyway::detail::weighted
