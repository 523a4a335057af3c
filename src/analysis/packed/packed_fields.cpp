#include "analysis/packed/packed_fields.hpp"

#include <utility>

namespace keyway::detail {

void PackedSet::lay_out(std::span<const Cell> candidates, std::size_t most, Cell cells,
                        BitAllocator& bits) {
  if (candidates.empty() || most == 0) return;
  // A list is slower to search, so it must save words.
  if (most < candidates.size() && most * std::bit_width(cells) + 128 < candidates.size()) {
    while (entries_.size() < most) entries_.push_back(bits.field(cells));
    return;
  }
  page_of_.assign(cells / page + 1, 0);
  bits_.assign(page, no_id);
  for (const Cell cell : candidates) {
    Id& first = page_of_[cell / page];
    if (first == 0) {
      first = static_cast<Id>(bits_.size());
      bits_.resize(bits_.size() + page, no_id);
    }
    if (bits_[first + cell % page] == no_id) bits_[first + cell % page] = bits.bit();
  }
}

void PackedSet::lay_out_sparse(std::span<const Cell> candidates, Cell cells, BitAllocator& bits) {
  if (candidates.size() <= 512) return lay_out(candidates, SIZE_MAX, cells, bits);
  lists_.emplace(bits_.get_allocator().budget()).intern({});
  list_ = bits.field(no_id);
}

void PackedSet::list(const Word* row, std::span<const Cell> candidates, Vec<Cell>& members) const {
  if (lists_) return void(members.insert(members.end(), listed(row).begin(), listed(row).end()));
  for (const Field entry : entries_) {
    if (entry.get(row) != 0) members.push_back(static_cast<Cell>(entry.get(row)));
  }
  if (!entries_.empty()) return;
  for (const Cell cell : candidates) {
    if (contains(row, cell)) members.push_back(cell);
  }
}

void PackedSet::set(Word* row, Cell cell, bool member) const {
  if (lists_) {
    Vec<Word> cells(listed(row).begin(), listed(row).end(), bits_.get_allocator());
    std::erase(cells, cell);
    if (member) cells.insert(std::ranges::lower_bound(cells, cell), cell);
    list_.set(row, lists_->intern(cells).id);
  } else if (entries_.empty()) {
    const Id bit = bit_of(cell);
    if (bit != no_id) Field{1, bit / 64, bit % 64}.set(row, member ? 1 : 0);
  } else if (member) {
    Word carried = cell;
    for (const Field entry : entries_) {
      const Word held = entry.get(row);
      if (held < carried) entry.set(row, std::exchange(carried, held));
    }
  } else {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (entries_[i].get(row) > cell) continue;
      entries_[i].set(row, i + 1 < entries_.size() ? entries_[i + 1].get(row) : 0);
    }
  }
}

}  // namespace keyway::detail
