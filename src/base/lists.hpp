#pragma once

// Lists for where `std::vector` is too slow, or needs too much memory.

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "base/budget.hpp"
#include "base/compiler.hpp"

namespace keyway::detail {

/// A list for kernels that append without branching: make room, write through `end()` whether or
/// not the entry is wanted, and move the end on only if it is. Spare room is never touched, so it
/// costs no page faults, which `std::vector` cannot promise.
template <class T>
class WorkList {
  static_assert(std::is_trivial_v<T>);

 public:
  explicit WorkList(Budget& budget) : allocator_(budget) {}
  WorkList(const WorkList&) = delete;
  WorkList& operator=(const WorkList&) = delete;
  ~WorkList() {
    if (begin_ != nullptr) allocator_.deallocate(begin_, capacity());
  }

  [[nodiscard]] T* begin() const { return begin_; }
  [[nodiscard]] T* end() const { return end_; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  [[nodiscard]] bool empty() const { return begin_ == end_; }
  T& operator[](std::size_t index) const { return begin_[index]; }

  void make_room(std::size_t count) {
    if (static_cast<std::size_t>(limit_ - end_) < count) grow(count);
  }
  void set_end(T* end) { end_ = end; }
  void push_back(const T& entry) {
    make_room(1);
    *end_++ = entry;
  }
  void clear() { end_ = begin_; }
  void drop_front(std::size_t count) {
    if (count > 0) end_ = std::copy(begin_ + count, end_, begin_);
  }

  /// Both lists must charge the same budget.
  void swap(WorkList& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

 private:
  [[nodiscard]] std::size_t capacity() const { return static_cast<std::size_t>(limit_ - begin_); }

  KEYWAY_NOINLINE void grow(std::size_t count) {
    const std::size_t wanted = std::max(size() + count, 2 * capacity());
    T* larger = allocator_.allocate(wanted);
    end_ = std::copy(begin_, end_, larger);
    if (begin_ != nullptr) allocator_.deallocate(begin_, capacity());
    begin_ = larger;
    limit_ = larger + wanted;
  }

  Metered<T> allocator_;
  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

/// A list that grows by segments, so that a huge one is never copied, nor held twice.
template <class T>
class SegmentedVector {
 public:
  explicit SegmentedVector(Budget& budget) : segments_(budget) {}

  void push_back(const T& value) {
    if (size_ % segment == 0) {
      segments_.emplace_back(segments_.get_allocator());
      // The first grows as it must, since most searches are small.
      if (size_ > 0) segments_.back().reserve(segment);
    }
    segments_.back().push_back(value);
    ++size_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) { return segments_[index / segment][index % segment]; }
  const T& operator[](std::size_t index) const {
    return segments_[index / segment][index % segment];
  }

 private:
  static constexpr std::size_t segment = std::size_t{1} << 16;

  Vec<Vec<T>> segments_;
  std::size_t size_ = 0;
};

}  // namespace keyway::detail
