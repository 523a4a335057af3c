#pragma once

// The parts that a packed state is made of. A state is a row of 64-bit words.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "analysis/packed/site_table.hpp"
#include "base/state_store.hpp"

namespace keyway::detail {

/// A number within one word. With no bits it is always 0.
struct Field {
  Word mask = 0;
  std::uint32_t word = 0;
  std::uint32_t shift = 0;

  [[nodiscard]] Word get(const Word* row) const { return row[word] >> shift & mask; }
  void set(Word* row, Word value) const {
    row[word] = (row[word] & ~(mask << shift)) | (value & mask) << shift;
  }
};

/// Hands out the bits of a row.
class BitAllocator {
 public:
  /// A field for numbers up to `most`.
  Field field(Word most) {
    if (most == 0) return {};
    const auto bits = static_cast<std::size_t>(std::bit_width(most));
    if (used_ % 64 + bits > 64) used_ += 64 - used_ % 64;
    used_ += bits;
    return {~Word{0} >> (64 - bits), static_cast<std::uint32_t>((used_ - bits) / 64),
            static_cast<std::uint32_t>((used_ - bits) % 64)};
  }
  Id bit() { return static_cast<Id>(used_++); }
  [[nodiscard]] std::size_t words() const { return std::max<std::size_t>((used_ + 63) / 64, 1); }

 private:
  std::size_t used_ = 0;
};

/// A set of cells: a bit for each that may be a member, or, where that is smaller, a sorted list of
/// the members. Three breaks among a million walls take three entries.
class PackedSet {
 public:
  explicit PackedSet(Budget& budget) : page_of_(budget), bits_(budget), entries_(budget) {}

  /// `candidates` may repeat a cell. The set never has more than `most` members.
  void lay_out(std::span<const Cell> candidates, std::size_t most, Cell cells, BitAllocator& bits);

  /// For a set that may hold any cell, and seldom holds many. On a large level the row then has
  /// only the number of a list.
  void lay_out_sparse(std::span<const Cell> candidates, Cell cells, BitAllocator& bits);

  /// Whether the set has room for the cell. If not, adding it does nothing.
  [[nodiscard]] bool tracks(Cell cell) const {
    return !entries_.empty() || lists_ || bit_of(cell) != no_id;
  }
  [[nodiscard]] bool contains(const Word* row, Cell cell) const {
    if (lists_) return std::ranges::binary_search(listed(row), cell);
    if (entries_.empty()) {
      const Id bit = bit_of(cell);
      return bit != no_id && (row[bit / 64] >> bit % 64 & 1) != 0;
    }
    return std::ranges::any_of(entries_, [&](Field entry) { return entry.get(row) == cell; });
  }
  void set(Word* row, Cell cell, bool member) const;
  /// Adds the members, which are among `candidates`, to `members`.
  void list(const Word* row, std::span<const Cell> candidates, Vec<Cell>& members) const;

 private:
  static constexpr Cell page = 64;

  [[nodiscard]] Id bit_of(Cell cell) const {
    return page_of_.empty() ? no_id : bits_[page_of_[cell / page] + cell % page];
  }

  [[nodiscard]] StateStore::Row listed(const Word* row) const {
    return (*lists_)[static_cast<Id>(list_.get(row))];
  }

  mutable std::optional<StateStore> lists_;  ///< Each sorted. The first is empty.
  Field list_{};
  Vec<Id> page_of_;     ///< Where each run of cells is in `bits_`; the first page is empty.
  Vec<Id> bits_;        ///< Each cell's bit.
  Vec<Field> entries_;  ///< Largest first. Cell 0 is rock, and stands for no member.
};

}  // namespace keyway::detail
