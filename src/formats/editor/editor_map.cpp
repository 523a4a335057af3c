#include "formats/editor/editor_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

/// Twice as far as a map may lie, so that what is clamped stays off the map.
int clamped(double cells) {
  return static_cast<int>(std::fmin(std::fmax(cells, -2.0 * furthest_cell), 2.0 * furthest_cell));
}

}  // namespace

Spot Shape::centre() const { return centre_of(bounds()); }

Box Shape::bounds() const {
  const auto [west, east] = std::ranges::minmax(outline, {}, &Spot::x);
  const auto [north, south] = std::ranges::minmax(outline, {}, &Spot::y);
  return {west.x, north.y, east.x - west.x, south.y - north.y};
}

CellLayer& EditorMap::add_layer(CellLayer layer, Traits empty_cell) {
  empty_cell.sort = Sort::empty_cell;
  layer.empty_traits = static_cast<std::uint32_t>(cell_traits.size());
  layer.end_traits = layer.empty_traits + 1;
  cell_traits.push_back(std::move(empty_cell));
  traits_by_number.clear();
  return layers.emplace_back(std::move(layer));
}

void EditorMap::add_id(std::size_t area, std::string_view id) {
  object_ids.try_emplace({editor == Editor::tiled ? area : 0, std::string(id)}, objects.size());
}

std::optional<std::size_t> EditorMap::referent(std::size_t area, std::string_view id) const {
  const auto found = object_ids.find({editor == Editor::tiled ? area : 0, std::string(id)});
  if (found == object_ids.end()) return std::nullopt;
  return found->second;
}

std::string EditorMap::place(std::size_t area, Spot spot, double size) const {
  return concat(areas.size() > 1 ? printable(areas[area].name) + ':' : "", cell_under(spot, size));
}

std::string EditorMap::describe(const Object& object, double size) const {
  const std::string_view title = title_of(object.traits);
  return concat(title.empty() ? "the object" : ticked(title), " at ",
                place(object.area, object.anchor, size));
}

Point cell_under(Spot spot, double size) {
  return {clamped(std::floor(spot.x / size)), clamped(std::floor(spot.y / size))};
}

Spot centre_of(Box box) { return {box.x + box.width / 2, box.y + box.height / 2}; }

Shape shape_of(Box box) {
  const double right = box.x + box.width;
  const double bottom = box.y + box.height;
  return {{{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}}};
}

Rect cells_of(Box extent, double size) {
  const Point corner = cell_under({extent.x, extent.y}, size);
  return {corner.x, corner.y, clamped(std::ceil(extent.width / size)),
          clamped(std::ceil(extent.height / size))};
}

Rect checked_union(Rect a, Rect b, std::string_view file, Position position) {
  const std::int64_t left = std::min(a.x, b.x);
  const std::int64_t top = std::min(a.y, b.y);
  const std::int64_t right = std::max(std::int64_t{a.x} + a.width, std::int64_t{b.x} + b.width);
  const std::int64_t bottom = std::max(std::int64_t{a.y} + a.height, std::int64_t{b.y} + b.height);
  if (auto fault = detail::size_fault(right - left, bottom - top)) {
    throw error_at(file, position, *fault + (a == b ? "" : "; move its far parts closer together"));
  }
  if (std::max({-left, -top, right, bottom}) > furthest_cell) {
    throw error_at(file, position, "the map is past the limit of 2^28 cells from 0,0");
  }
  return {static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
          static_cast<int>(bottom - top)};
}

std::string_view title_of(const Traits& traits) {
  if (!traits.name.empty()) return traits.name;
  return traits.class_name.empty() ? traits.value_name : traits.class_name;
}

std::uint64_t weight_of(const Traits& traits) {
  std::uint64_t bytes = sizeof(Traits) + traits.layer.size() + traits.groups.size() +
                        traits.tileset.size() + traits.class_name.size() + traits.name.size() +
                        traits.value_name.size();
  for (const std::string& tag : traits.tags) bytes += sizeof(std::string) + tag.size();
  for (const Property& property : traits.properties) {
    bytes += sizeof(Property) + property.name.size();
    for (const Value& value : property.values) bytes += sizeof(Value) + value.text.size();
  }
  return bytes;
}

void flip(Traits& traits, Flips flips, bool isometric) {
  using Screen = std::array<Point, 4>;
  const Screen screen = isometric ? Screen{{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}}
                                  : Screen{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  for (Direction& direction : traits.turned) {
    Point way = screen[static_cast<std::size_t>(direction)];
    if (flips.diagonal) std::swap(way.x, way.y);
    if (flips.horizontal) way.x = -way.x;
    if (flips.vertical) way.y = -way.y;
    direction = static_cast<Direction>(std::ranges::find(screen, way) - screen.begin());
  }
}

}  // namespace keyway::formats
