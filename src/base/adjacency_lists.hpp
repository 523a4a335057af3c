#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "base/bit_plane.hpp"
#include "base/ids.hpp"

namespace keyway::detail {

/// A list of values for each id, in two flat arrays (compressed sparse rows). A list keeps its
/// values in the order given.
template <class T>
class AdjacencyLists {
 public:
  using Pairs = Vec<std::pair<Id, T>>;

  explicit AdjacencyLists(Budget& budget) : starts_(budget), values_(budget) {}
  AdjacencyLists(std::size_t lists, const Pairs& pairs, Budget& budget) : AdjacencyLists(budget) {
    fill(lists, [&](const auto& add) {
      for (const auto& pair : pairs) add(pair.first, pair.second);
    });
  }

  /// Calls `source(add)` twice; each time it must call `add(list, value)` for the same entries.
  template <class Source>
  void fill(std::size_t lists, const Source& source) {
    Budget& budget = starts_.get_allocator().budget();
    starts_ = filled<Id>(lists + 2, 0, budget);
    source([&](Id list, const T&) {
      budget.spend();
      ++starts_[list + 2];
    });
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    values_.resize(starts_.back());
    source([&](Id list, const T& value) {
      budget.spend();
      values_[starts_[list + 1]++] = value;
    });
  }

  std::span<const T> operator[](std::size_t list) const {
    return {values_.data() + starts_[list], values_.data() + starts_[list + 1]};
  }

 private:
  Vec<Id> starts_;
  Vec<T> values_;
};

/// The same where few ids have a list, at two bits for each of the others.
template <class T>
class SparseLists {
 public:
  explicit SparseLists(Budget& budget) : pages_(budget), lists_(budget) {}

  /// As `AdjacencyLists::fill`, but it calls `source` three times.
  template <class Source>
  void fill(std::size_t ids, const Source& source) {
    pages_.assign(ids / 64 + 1, {});
    source([&](Id id, const T&) { pages_[id / 64].members |= std::uint64_t{1} << id % 64; });
    Id count = 0;
    for (Page& page : pages_) page.first = std::exchange(count, count + count_cells(page.members));
    lists_.fill(count, [&](const auto& add) {
      source([&](Id id, const T& value) { add(rank(id), value); });
    });
  }

  std::span<const T> operator[](Id id) const {
    if ((pages_[id / 64].members >> id % 64 & 1) == 0) return {};
    return lists_[rank(id)];
  }

 private:
  struct Page {
    std::uint64_t members = 0;
    Id first = 0;
  };

  [[nodiscard]] Id rank(Id id) const {
    const Page page = pages_[id / 64];
    return page.first + count_cells(page.members & ((std::uint64_t{1} << id % 64) - 1));
  }

  Vec<Page> pages_;
  AdjacencyLists<T> lists_;
};

}  // namespace keyway::detail
