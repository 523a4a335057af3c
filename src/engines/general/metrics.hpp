#pragma once

// What a route minimizes: a count (of breaks, say) and then the cost. Each metric has a `Length`
// that can be added and compared, and a queue that gives the least first.

#include <algorithm>
#include <cstdint>

#include "analysis/packed/packed_store.hpp"
#include "base/queues.hpp"

namespace keyway::detail::general {

/// The count that comes before the cost.
inline std::int64_t count_of(Minimize minimize, const Tally& tally, std::int64_t moves) {
  switch (minimize) {
    case Minimize::steps:
      return tally.steps;
    case Minimize::breaks:
      return tally.breaks;
    case Minimize::moves:
      return moves;
    case Minimize::pushes:
      return tally.pushes;
    default:
      return 0;
  }
}

/// Where every step costs 1, the count and the steps share one word.
class UnitMetric {
 public:
  using Length = std::uint64_t;
  static constexpr Length infinite = UINT64_MAX;

  explicit UnitMetric(const Task& task)
      : minimize_(task.minimize == Minimize::steps ? Minimize::cost : task.minimize) {}

  [[nodiscard]] Length of(const Tally& tally, std::int64_t moves) const {
    return static_cast<Length>(count_of(minimize_, tally, moves)) << 32 |
           static_cast<Length>(tally.steps);
  }
  static bool less(Length a, Length b) { return a < b; }
  static bool is_too_long(Length length) { return (length & 0xc0000000c0000000) != 0; }
  [[nodiscard]] std::int64_t bound(Length length) const {
    return static_cast<std::int64_t>(minimize_ == Minimize::cost ? length : length >> 32);
  }

  class Queue {
   public:
    Queue(const UnitMetric& /*metric*/, Budget& budget) : queue_(budget) {
      queue_.reset(1, BucketQueue::Order::newest_tie_first);
    }

    void push(Length length, Id id) {
      queue_.push(std::max(length, last_.key), id);
      ++size_;
    }
    Id pop() {
      queue_.pop(last_);
      --size_;
      return last_.id;
    }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] Length last() const { return last_.key; }

   private:
    BucketQueue queue_;
    BucketQueue::Entry last_{};
    std::size_t size_ = 0;
  };

 private:
  Minimize minimize_;
};

/// Any costs, compared exactly.
class ExactMetric {
 public:
  struct Length {
    std::int64_t count = 0;
    Cost cost{};

    friend Length operator+(const Length& a, const Length& b) {
      return {a.count + b.count, a.cost + b.cost};
    }
    friend bool operator==(const Length&, const Length&) = default;
  };
  static const Length infinite;

  explicit ExactMetric(const Task& task)
      : minimize_(task.minimize), diagonal_(task.data().diagonal_cost) {}

  [[nodiscard]] Length of(const Tally& tally, std::int64_t moves) const {
    return {count_of(minimize_, tally, moves), tally.cost};
  }
  [[nodiscard]] bool less(const Length& a, const Length& b) const {
    return a.count != b.count ? a.count < b.count : diagonal_.compare(a.cost, b.cost) < 0;
  }
  static bool is_too_long(const Length& length) {
    return length.cost.straight + length.cost.diagonal > max_total_cost / 4;
  }
  [[nodiscard]] std::int64_t bound(const Length& length) const {
    return minimize_ != Minimize::cost ? length.count
                                       : static_cast<std::int64_t>(diagonal_.value(length.cost));
  }

  class Queue {
   public:
    Queue(const ExactMetric& metric, Budget& budget) : metric_(metric), heap_(budget) {}

    void push(const Length& length, Id id) { heap_.push({length, &metric_, id}); }
    Id pop() {
      last_ = heap_.top().length;
      return heap_.pop().id;
    }
    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] Length last() const { return last_; }

   private:
    struct Entry {
      Length length;
      const ExactMetric* metric;
      Id id;

      /// Of equals the newest goes first, which is the one nearest the goal.
      bool operator<(const Entry& other) const {
        return length == other.length ? id > other.id : metric->less(length, other.length);
      }
    };

    const ExactMetric& metric_;
    MinQueue<Entry> heap_;
    Length last_{};
  };

 private:
  Minimize minimize_;
  DiagonalCost diagonal_;
};

inline const ExactMetric::Length ExactMetric::infinite{.count = INT64_MAX};

}  // namespace keyway::detail::general
