#pragma once

// Ids, and the sets and tables that they index.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/budget.hpp"

namespace keyway::detail {

/// The number of a cell, node, state or anything else that a search keeps in an array.
using Id = std::uint32_t;
inline constexpr Id no_id = UINT32_MAX;

using Word = std::uint64_t;

template <class List>
Id count_of(const List& list) {
  return static_cast<Id>(list.size());
}

/// `size` copies of `value`, written in pieces so that a limit can interrupt a huge table.
template <class T>
Vec<T> filled(std::size_t size, T value, Budget& budget) {
  constexpr std::size_t piece = std::size_t{1} << 16;
  Vec<T> table(budget);
  table.reserve(size);
  while (table.size() < size) {
    const std::size_t more = std::min(piece, size - table.size());
    budget.spend(more / 64);
    table.resize(table.size() + more, value);
  }
  return table;
}

/// A set of ids below a limit. It keeps their order of arrival, so it is also a flood's queue.
class IdSet {
 public:
  IdSet(std::size_t limit, Budget& budget) : has_(limit, 0, budget), members_(budget) {}

  /// Returns whether it is new.
  bool insert(Id id) {
    if (has(id)) return false;
    members_.push_back(id);
    has_[id] = 1;
    return true;
  }
  /// Keeps the first `count` members. O(members dropped).
  void truncate(std::size_t count) {
    for (std::size_t i = count; i < size(); ++i) has_[members_[i]] = 0;
    members_.resize(count);
  }
  void clear() { truncate(0); }

  [[nodiscard]] bool has(Id id) const { return has_[id] != 0; }
  [[nodiscard]] bool empty() const { return members_.empty(); }
  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] const Id* begin() const { return members_.data(); }
  [[nodiscard]] const Id* end() const { return begin() + size(); }
  Id operator[](std::size_t index) const { return members_[index]; }

 private:
  Vec<std::uint8_t> has_;
  Vec<Id> members_;
};

// Rows of bits, and tables of rows.

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }
inline bool has_bit(std::span<const Word> row, Id bit) {
  return ((row[bit / 64] >> (bit % 64)) & 1) != 0;
}
inline void set_bit(std::span<Word> row, Id bit) { row[bit / 64] |= Word{1} << (bit % 64); }

/// Whether every bit of `part` is in `whole`, which is at least as long.
inline bool is_subset(std::span<const Word> part, std::span<const Word> whole) {
  for (std::size_t i = 0; i < part.size(); ++i) {
    if ((part[i] & ~whole[i]) != 0) return false;
  }
  return true;
}

/// Rows of one width.
template <class T>
class Matrix {
 public:
  explicit Matrix(Budget& budget) : values_(budget) {}
  Matrix(std::size_t rows, std::size_t width, T value, Budget& budget)
      : width_(width), values_(filled(rows * width, value, budget)) {}

  std::span<T> operator[](std::size_t row) { return {values_.data() + row * width_, width_}; }
  std::span<const T> operator[](std::size_t row) const {
    return {values_.data() + row * width_, width_};
  }

 private:
  std::size_t width_ = 0;
  Vec<T> values_;
};

}  // namespace keyway::detail
