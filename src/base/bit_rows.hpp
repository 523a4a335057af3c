#pragma once

// Rows of bits, and tables of rows.

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/adjacency_lists.hpp"

namespace keyway::detail {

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
