#include "render/picture/drawing.hpp"

#include <algorithm>
#include <cstdint>

#include "base/points.hpp"

namespace keyway::render {
namespace {

enum class Space : std::uint8_t { free, tight, taken };

class Placer {
 public:
  Placer(const Level& level, const Report& report, const Drawing& drawing, double cell_size)
      : level_(level),
        report_(report),
        bounds_(drawing.stage.bounds),
        cell_size_(cell_size),
        space_(detail::area(bounds_)),
        seen_(space_.size()) {
    for (const Piece& piece : drawing.pieces) {
      if (piece.is_hidden) continue;
      if (drawing.few_pieces()) reserve(piece.at, 30, Space::tight);
      reserve(piece.at, 0, Space::taken);
    }
    for (const Point cell : report.first_play().path) reserve(cell, 0, Space::taken);
  }

  std::vector<Point> place_all() {
    constexpr double smallest_region = 400;  // In square pixels.
    std::vector<Point> labels;
    detail::for_each_cell(bounds_, [&](Point first) {
      if (seen_[index(first)] || round_at(first) == 0) return;
      const std::vector<Point> region = flood(first);
      if (static_cast<double>(region.size()) * cell_size_ * cell_size_ < smallest_region) return;
      const Point best = best_cell(region);
      if (space_[index(best)] == Space::taken) return;
      labels.push_back(best);
      reserve(best, 24, Space::taken);
    });
    return labels;
  }

 private:
  [[nodiscard]] std::size_t index(Point cell) const { return detail::index_in(bounds_, cell); }
  [[nodiscard]] int round_at(Point cell) const {
    return Ground(level_, &report_.rounds, cell).round;
  }

  void reserve(Point centre, double pixels, Space space) {
    const int radius = static_cast<int>(std::min(pixels / cell_size_, 60.0));
    detail::for_each_cell({centre.x - radius, centre.y - radius, 2 * radius + 1, 2 * radius + 1},
                          [&](Point cell) {
                            if (bounds_.contains(cell))
                              space_[index(cell)] = std::max(space_[index(cell)], space);
                          });
  }

  std::vector<Point> flood(Point first) {
    const int round = round_at(first);
    std::vector<Point> region{first};
    seen_[index(first)] = true;
    for (std::size_t next = 0; next < region.size(); ++next) {
      for (const Direction direction : detail::directions) {
        const Point cell = detail::neighbour(region[next], direction);
        if (round_at(cell) != round || seen_[index(cell)]) continue;
        seen_[index(cell)] = true;
        region.push_back(cell);
      }
    }
    return region;
  }

  [[nodiscard]] Point best_cell(const std::vector<Point>& region) const {
    std::int64_t sum_x = 0;
    std::int64_t sum_y = 0;
    for (const Point cell : region) {
      sum_x += cell.x;
      sum_y += cell.y;
    }
    const Point middle{static_cast<int>(sum_x / std::ssize(region)),
                       static_cast<int>(sum_y / std::ssize(region))};
    const auto rank = [&](Point cell) {
      return std::pair(space_[index(cell)], detail::manhattan(cell, middle));
    };
    return *std::min_element(region.begin(), region.end(),
                             [&](Point a, Point b) { return rank(a) < rank(b); });
  }

  const Level& level_;
  const Report& report_;
  Rect bounds_;
  double cell_size_;
  std::vector<Space> space_;
  std::vector<bool> seen_;
};

}  // namespace

std::vector<Point> round_labels(const Level& level, const Report& report, const Drawing& drawing,
                                double cell_size) {
  if (drawing.tiles.last_round() < 2) return {};
  return Placer(level, report, drawing, cell_size).place_all();
}

}  // namespace keyway::render
