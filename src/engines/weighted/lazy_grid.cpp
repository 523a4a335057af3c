#include "engines/weighted/lazy_grid.hpp"

#include <algorithm>
#include <tuple>

#include "base/points.hpp"

namespace keyway::detail::weighted {
namespace {

/// Visits the entries of a sorted list that lie in `part`.
template <class List, class Visit>
void for_each_in(const List& list, Rect part, const Visit& visit) {
  auto next = list.begin();
  for (int y = part.y; y < part.y + part.height && next != list.end(); ++y) {
    if (cell_of(*next).y > y) continue;
    next = std::partition_point(next, list.end(), [&](const auto& thing) {
      return cell_of(thing) < Point{part.x, y};
    });
    for (; next != list.end() && cell_of(*next) < Point{part.x + part.width, y}; ++next) {
      visit(*next);
    }
  }
}

/// The headings open to a step into a cell. Bit h of `clear` is for the neighbour from which
/// heading h comes; a diagonal step passes those of the two headings that it lies between.
std::uint8_t headings_past(unsigned clear, Diagonals rule) {
  const unsigned next = clear >> 1 | (clear & 1) << 3;
  if (rule == Diagonals::always) return 0xff;
  const unsigned diagonals = rule == Diagonals::no_corners ? clear & next : clear | next;
  return static_cast<std::uint8_t>(diagonals << 4 | 0xf);
}

}  // namespace

LazyGrid::LazyGrid(Budget& budget)
    : budget_(budget),
      nodes_(budget),
      tiles_(budget),
      touched_(budget),
      loaded_(budget),
      reversed_links_(budget),
      sources_(budget) {}

void LazyGrid::reset(const Problem& problem) {
  for (const std::size_t tile : touched_) tiles_[tile] = TileState::unread;
  touched_.clear();
  loaded_.clear();
  task_ = &problem.task;
  passage_ = &problem.passage;
  unit_ = problem.costs.unit;

  const LevelData& level = task_->data();
  const Rect bounds = level.bounds();
  origin_ = {bounds.x - 8, bounds.y - 8};
  stride_ = static_cast<Id>(bounds.width + 23) / 8 * 8;
  const std::size_t size = static_cast<std::size_t>(bounds.height + 23) / 8 * 8 * stride_;
  if (nodes_.size() < size) {
    nodes_ = Vec<Node>(budget_);
    tiles_.resize(size / 64);
    nodes_.resize(size);
  }

  has_diagonals_ = level.diagonals != Diagonals::never;
  has_jumps_ = !passage_->jumps().empty();
  for (std::size_t heading = 0; heading < compass.size(); ++heading) {
    offsets_[heading] =
        compass[heading].y * static_cast<std::ptrdiff_t>(stride_) + compass[heading].x;
  }
  for (unsigned clear = 0; clear < headings_by_corners_.size(); ++clear) {
    headings_by_corners_[clear] = headings_past(clear, level.diagonals);
  }
  reversed_links_.clear();
  for (const Link& link : level.links) reversed_links_.push_back({link.to, link.from});
  std::ranges::sort(reversed_links_, {},
                    [](const Link& link) { return std::tuple(link.from, link.to); });
}

std::span<const Point> LazyGrid::far_sources(Point to) {
  sources_.clear();
  if (nodes_[id_of(to)].has(Node::linked)) {
    for (const Link& link : things_at(reversed_links_, to)) sources_.push_back(link.to);
  }
  const Rect bounds = task_->data().bounds();
  for (const int jump : passage_->jumps()) {
    const Point by = task_->data().jumps[jump].by;
    const Point from{to.x - by.x, to.y - by.y};
    if (bounds.contains(from)) sources_.push_back(from);
  }
  budget_.spend(sources_.size() / 8);
  return sources_;
}

void LazyGrid::surround(Point cell) {
  for (int y = cell.y - 8; y <= cell.y + 8; y += 8) {
    for (int x = cell.x - 8; x <= cell.x + 8; x += 8) {
      if (tiles_[tile_of({x, y})] == TileState::unread) load_tile(x / 8, y / 8);
    }
  }
  tiles_[tile_of(cell)] = TileState::surrounded;
}

void LazyGrid::load_tile(int column, int row) {
  budget_.spend();
  touched_.push_back(tile_of({8 * column, 8 * row}));
  tiles_[touched_.back()] = TileState::loaded;

  const Planes& planes = task_->data().planes;
  const Point corner{origin_.x + 8 * column, origin_.y + 8 * row};
  const std::size_t tile = static_cast<Id>(row) * planes.tiling.stride() + static_cast<Id>(column);
  Tile floor = planes.floor[tile];
  Tile walls = task_->breaks() > 0 ? planes.wall[tile] : 0;
  static constexpr std::array by_terrain{Node(0, 0),
                                         Node(Node::unreached, Node::open | Node::clear_corner),
                                         Node(Node::unreached, Node::open | Node::wall)};
  const std::size_t stride = stride_;
  Node* line = &nodes_[id_of(corner)];
  for (int y = 0; y < 8; ++y, line += stride, floor >>= 8, walls >>= 8) {
    const std::uint64_t terrain = spread_row(floor) + 2 * spread_row(walls);
    for (int x = 0; x < 8; ++x) line[x] = by_terrain[terrain >> 8 * x & 0xff];
  }

  const Rect bounds = planes.tiling.bounds();
  if (!bounds.contains(corner)) return;
  loaded_.push_back({corner.x, corner.y, std::min(8, bounds.x + bounds.width - corner.x),
                     std::min(8, bounds.y + bounds.height - corner.y)});
  load_costs(loaded_.back());
  load_things(loaded_.back());
}

void LazyGrid::load_costs(Rect part) {
  const CostLayer* const layer = task_->data().costs.get();
  if (layer == nullptr && unit_ == unit_cost) return;
  const double per_unit = 1 / static_cast<double>(unit_);
  for (int y = part.y; y < part.y + part.height; ++y) {
    Node* const line = &nodes_[id_of({part.x, y})];
    const std::int64_t* const costs = layer != nullptr ? &(*layer)[{part.x, y}] : nullptr;
    for (int x = 0; x < part.width; ++x) {
      // The unit divides the cost, so this is exact, and quicker than a division.
      const double units = static_cast<double>(costs != nullptr ? costs[x] : unit_cost) * per_unit;
      line[x].units = static_cast<std::uint16_t>(std::min<double>(units + 0.25, Node::look_up));
    }
  }
}

void LazyGrid::load_things(Rect part) {
  const LevelData& level = task_->data();
  for_each_in(level.doors, part, [&](const Door& door) {
    const Access access = passage_->access(door);
    Node& node = nodes_[id_of(door.at)];
    node.flags = Node::open;
    if (access == Access::shut) node = Node(0, 0);
    if (access == Access::toll) node.flags |= Node::toll;
    if (access == Access::unsure) node.flags |= Node::unsure;
  });
  for_each_in(level.one_ways, part, [&](const OneWay& cell) {
    nodes_[id_of(cell.at)].headings = 1U << static_cast<unsigned>(cell.direction);
  });
  for_each_in(reversed_links_, part,
              [&](const Link& link) { nodes_[id_of(link.from)].flags |= Node::linked; });
  for_each_in(task_->extra_costs, part,
              [&](const ExtraCost& extra) { nodes_[id_of(extra.at)].units = Node::look_up; });
}

Rect LazyGrid::loaded_bounds() const {
  if (loaded_.empty()) return {};
  Point low{INT32_MAX, INT32_MAX};
  Point high{INT32_MIN, INT32_MIN};
  for (const Rect part : loaded_) {
    low = {std::min(low.x, part.x), std::min(low.y, part.y)};
    high = {std::max(high.x, part.x + part.width), std::max(high.y, part.y + part.height)};
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

}  // namespace keyway::detail::weighted
