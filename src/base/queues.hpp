#pragma once

// Priority queues.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/budget.hpp"
#include "base/ids.hpp"

namespace keyway::detail {

/// A binary heap that gives the least entry by `operator<` first. Unlike `std::priority_queue`, it
/// can be cleared without giving up its memory.
template <class T>
class MinQueue {
 public:
  explicit MinQueue(Budget& budget) : heap_(budget) {}

  void push(const T& entry) {
    heap_.push_back(entry);
    std::push_heap(heap_.begin(), heap_.end(), Later{});
  }
  T pop() {
    std::pop_heap(heap_.begin(), heap_.end(), Later{});
    const T least = heap_.back();
    heap_.pop_back();
    return least;
  }
  void clear() { heap_.clear(); }

  [[nodiscard]] const T& top() const { return heap_.front(); }
  [[nodiscard]] bool empty() const { return heap_.empty(); }
  [[nodiscard]] std::size_t size() const { return heap_.size(); }

 private:
  struct Later {
    bool operator()(const T& a, const T& b) const { return b < a; }
  };

  Vec<T> heap_;
};

/// A priority queue for Dijkstra's algorithm and A*, in which no key is below the last one taken.
///
/// A ring of buckets holds the keys a little ahead, and a bucket is sorted when its turn comes. The
/// other keys go to a binary heap, so a poor bucket width costs time but never changes the order.
class BucketQueue {
 public:
  struct Entry {
    std::uint64_t key;
    Id id;

    friend bool operator<(const Entry& a, const Entry& b) {
      return a.key != b.key ? a.key < b.key : a.id < b.id;
    }
  };
  enum class Order : std::uint8_t {
    newest_tie_first,  ///< Takes A* straight across a plateau.
    oldest_tie_first,  ///< Crosses free cells breadth first, so that paths do not wander.
    by_bucket,         ///< Unsorted buckets, which is enough if every step is as long as one.
  };

  explicit BucketQueue(Budget& budget)
      : pool_(budget), current_(budget), ties_(budget), heap_(budget) {}

  /// Empties the queue. A bucket will span at most `width` keys, and more than half as many.
  void reset(std::uint64_t width, Order order) {
    shift_ = std::countr_zero(std::bit_floor(std::max<std::uint64_t>(width, 1)));
    order_ = order;
    cursor_ = last_key_ = next_tie_ = in_ring_ = 0;
    free_ = no_id;
    occupied_.fill(0);
    pool_.clear();
    current_.clear();
    ties_.clear();
    heap_.clear();
  }

  void push(std::uint64_t key, Id id) {
    const std::uint64_t bucket = key >> shift_;
    if (bucket - cursor_ - 1 < ring_size - 1) {
      add_to_ring(bucket % ring_size, key, id);
    } else if (key != last_key_) {
      heap_.push({key, id});
    } else {
      (order_ == Order::oldest_tie_first ? ties_ : current_).push_back({key, id});
    }
  }

  /// Takes the least entry, if there is any.
  bool pop(Entry& least) {
    if (next_tie_ < ties_.size()) {
      least = ties_[next_tie_++];
      return true;
    }
    if (current_.empty() && !advance()) return false;
    if (!heap_.empty() && (current_.empty() || heap_.top().key < current_.back().key)) {
      least = heap_.pop();
    } else {
      least = current_.back();
      current_.pop_back();
    }
    last_key_ = least.key;
    return true;
  }

 private:
  static constexpr std::size_t ring_size = 4096;

  struct Listed {
    std::uint64_t key;
    Id id;
    Id next;
  };

  void add_to_ring(std::size_t slot, std::uint64_t key, Id id) {
    if (free_ == no_id) {
      pool_.push_back({0, 0, no_id});
      free_ = static_cast<Id>(pool_.size() - 1);
    }
    const Id index = free_;
    free_ = pool_[index].next;
    std::uint64_t& word = occupied_[slot / 64];
    // All ones, which is `no_id`, if the bucket was empty.
    const auto if_empty = static_cast<Id>((word >> slot % 64 & 1) - 1);
    pool_[index] = {key, id, heads_[slot] | if_empty};
    heads_[slot] = index;
    word |= std::uint64_t{1} << slot % 64;
    ++in_ring_;
  }

  [[nodiscard]] std::uint64_t next_occupied() const {
    for (std::uint64_t bucket = cursor_ + 1;; bucket += 64 - bucket % 64) {
      const std::uint64_t rest = occupied_[bucket % ring_size / 64] >> bucket % 64;
      if (rest != 0) return bucket + static_cast<unsigned>(std::countr_zero(rest));
    }
  }

  /// Moves on to the first bucket with an entry in the ring or in the heap.
  bool advance() {
    ties_.clear();
    next_tie_ = 0;
    if (in_ring_ == 0 && heap_.empty()) return false;
    const std::uint64_t listed = in_ring_ == 0 ? UINT64_MAX : next_occupied();
    cursor_ = heap_.empty() ? listed : std::min(listed, heap_.top().key >> shift_);
    if (cursor_ != listed) return true;

    const std::size_t slot = cursor_ % ring_size;
    occupied_[slot / 64] &= ~(std::uint64_t{1} << slot % 64);
    const std::uint64_t first_key = pool_[heads_[slot]].key;
    bool mixed = false;
    Id last = no_id;
    for (Id index = heads_[slot]; index != no_id; index = pool_[index].next) {
      current_.push_back({pool_[index].key, pool_[index].id});
      mixed |= pool_[index].key != first_key;
      last = index;
    }
    pool_[last].next = free_;
    free_ = heads_[slot];
    in_ring_ -= current_.size();
    if (mixed && order_ != Order::by_bucket) std::sort(current_.rbegin(), current_.rend());
    return true;
  }

  int shift_ = 0;
  Order order_ = Order::newest_tie_first;
  std::uint64_t cursor_ = 0;  ///< The bucket being emptied. The ring holds those after it.
  std::uint64_t last_key_ = 0;
  std::size_t next_tie_ = 0;
  std::size_t in_ring_ = 0;
  Id free_ = no_id;
  Vec<Listed> pool_;
  Vec<Entry> current_;  ///< The least is last.
  Vec<Entry> ties_;
  MinQueue<Entry> heap_;
  std::array<std::uint64_t, ring_size / 64> occupied_{};
  std::array<Id, ring_size> heads_{};
};

}  // namespace keyway::detail
