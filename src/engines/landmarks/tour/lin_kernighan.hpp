#pragma once

#include <cstdint>
#include <random>
#include <span>

#include "engines/landmarks/tour/tour_bounds.hpp"

namespace keyway::detail::routing {

/// Short tours by chained Lin-Kernighan: reverse a chain of segments while that gains, then swap
/// two segments at random and try again. It proves nothing, and ignores what precedes what.
class LinKernighan {
 public:
  LinKernighan(const Tour& tour, Budget& budget);

  /// Tries about `work` more.
  void improve(std::uint64_t work);

  /// The start, the targets, and the goal.
  [[nodiscard]] std::span<const Id> order() const { return best_; }
  [[nodiscard]] Length length() const { return best_length_; }

 private:
  void descend();
  bool extend_chain(Id anchor, Id loose, Length gain, std::size_t depth);
  void reverse(Id first, Id last);
  void kick();

  const Tour& tour_;
  Budget& budget_;
  std::minstd_rand random_;
  Matrix<Id> nearest_;
  Vec<Id> order_;
  Vec<Id> place_;  ///< In `order_`, by node.
  Vec<Id> to_try_;
  Length length_ = 0;
  Vec<Id> kept_;  ///< The local optimum to go back to.
  Length kept_length_ = never;
  Vec<Id> best_;
  Length best_length_ = never;
};

}  // namespace keyway::detail::routing
