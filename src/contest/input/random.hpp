#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace keyway::input {

/// SplitMix64, with its own ranges and shuffle: the standard library's differ between platforms.
/// So does the order in which operands are evaluated, so draw at most once in an expression.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }
  /// `count` is from 1 to 2^32.
  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>((next() >> 32) * std::uint64_t{count} >> 32);
  }
  /// Both ends count; `low` if `high` is less.
  int between(int low, int high) {
    return high <= low ? low
                       : low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
  }
  bool percent(int chance) { return between(0, 99) < chance; }

  template <class List>
  auto pick(const List& list) {
    return list[below(list.size())];
  }
  int one_of(std::initializer_list<int> values) { return values.begin()[below(values.size())]; }

  template <class List>
  void shuffle(List& list) {
    for (std::size_t left = list.size(); left > 1; --left) {
      std::swap(list[left - 1], list[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace keyway::input
