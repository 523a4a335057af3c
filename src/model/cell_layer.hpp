#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/points.hpp"

namespace keyway::detail {

/// A value for every cell, as an index into a palette of the distinct values.
template <class Value>
class CellLayer {
 public:
  /// `usual` is palette entry 0, and the value of every cell outside `bounds`.
  CellLayer(Rect bounds, Value usual) : bounds_(bounds), indices_(area(bounds)) {
    uses_[intern(std::move(usual))] = indices_.size();
  }

  [[nodiscard]] Rect bounds() const { return bounds_; }
  /// Row by row over `bounds()`.
  [[nodiscard]] const std::vector<std::uint32_t>& indices() const { return indices_; }
  /// It may hold values that no cell has any more.
  [[nodiscard]] const std::vector<Value>& palette() const { return palette_; }
  /// How many cells have a palette entry.
  [[nodiscard]] std::size_t uses(std::size_t entry) const { return uses_[entry]; }
  [[nodiscard]] bool is_all_usual() const { return uses_[0] == indices_.size(); }

  [[nodiscard]] std::uint32_t index(Point cell) const {
    return bounds_.contains(cell) ? indices_[index_in(bounds_, cell)] : 0;
  }
  const Value& operator[](Point cell) const { return palette_[index(cell)]; }

  /// Calls `visit(cell, value)` for each cell that is not as usual, in reading order.
  template <class Visit>
  void for_each_unusual(const Visit& visit) const {
    std::size_t left = indices_.size() - uses_[0];
    for (Point cell{.y = bounds_.y}; left > 0; ++cell.y) {
      const std::span row(&indices_[index_in(bounds_, {bounds_.x, cell.y})], bounds_.width);
      if (std::reduce(row.begin(), row.end(), 0U, std::bit_or<>()) == 0) continue;
      for (cell.x = bounds_.x; const std::uint32_t entry : row) {
        if (entry != 0) {
          visit(cell, palette_[entry]);
          --left;
        }
        ++cell.x;
      }
    }
  }

  std::uint32_t intern(Value value) {
    const auto [entry, is_new] = known_.try_emplace(value, palette_.size());
    if (is_new) {
      palette_.push_back(std::move(value));
      uses_.push_back(0);
    }
    return static_cast<std::uint32_t>(entry->second);
  }
  void set(Point cell, std::uint32_t entry) {
    --uses_[std::exchange(indices_[index_in(bounds_, cell)], entry)];
    ++uses_[entry];
  }

 private:
  Rect bounds_;
  std::vector<std::uint32_t> indices_;
  std::vector<Value> palette_;
  std::vector<std::size_t> uses_;
  std::map<Value, std::size_t> known_;
};

}  // namespace keyway::detail
