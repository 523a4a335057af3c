#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "base/points.hpp"
#include "formats/common/canvas.hpp"
#include "formats/editor/footprint.hpp"
#include "formats/editor/matches.hpp"
#include "formats/editor/rasterize.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

using Members = std::vector<std::size_t>;

/// Far less than a pixel.
constexpr double rounding = 1e-6;

bool on_one_plane(const Area& a, const Area& b) {
  return a.origin && b.origin && a.world == b.world && a.depth == b.depth;
}

/// How much two intervals overlap: 0 if they only meet, and less if they do not.
double shared(double a, double a_length, double b, double b_length) {
  return std::min(a + a_length, b + b_length) - std::max(a, b);
}

Box world_box(const Area& area) {
  const Box own = area.extent;
  return {area.origin->x + own.x, area.origin->y + own.y, own.width, own.height};
}

/// The connected components of the areas, where two that share an edge are connected.
Partition find_components(const EditorMap& map, Matches& matches, bool alone) {
  const std::vector<Area>& areas = map.areas;
  Members placed;
  for (std::size_t area = 0; area < areas.size(); ++area) {
    if (areas[area].origin) placed.push_back(area);
  }
  std::ranges::stable_sort(placed, {}, [&](std::size_t area) {
    return std::tuple(areas[area].world, areas[area].depth, world_box(areas[area]).x);
  });
  Partition components(areas.size());
  for (std::size_t i = 0; i < placed.size(); ++i) {
    const Area& a = areas[placed[i]];
    bool warned = false;
    for (std::size_t j = i + 1; j < placed.size() && on_one_plane(a, areas[placed[j]]); ++j) {
      const Area& b = areas[placed[j]];
      const Box west = world_box(a);
      const Box east = world_box(b);
      const double across = shared(west.x, west.width, east.x, east.width);
      const double down = shared(west.y, west.height, east.y, east.height);
      if (across < -rounding) break;
      if (down < -rounding || across + down < rounding) continue;
      components.merge(placed[i], placed[j]);
      const auto is_whole = [&](double length) {
        return std::abs(std::remainder(length, matches.cell_size)) < rounding;
      };
      const bool overlap = across > rounding && down > rounding;
      const bool aligned = is_whole(east.x - west.x) && is_whole(east.y - west.y);
      if (alone || (aligned && !overlap) || std::exchange(warned, true)) continue;
      matches.area_doubts[placed[i]].push_back(doubt_at(
          map.file, {},
          concat("the levels ", ticked(a.name), " and ", ticked(b.name),
                 overlap ? " overlap, so each has the other's walls there"
                         : " are not a whole number of cells apart, so "
                           "each is moved to the nearest cell"),
          concat("move ", ticked(b.name), " in the editor, or check each alone with --level")));
    }
  }
  return components;
}

/// An infinite map grows to hold the objects that matter.
Rect cells_of_area(const EditorMap& map, const Matches& matches, std::size_t area) {
  const Box extent = map.areas[area].extent;
  Rect cells = cells_of(extent, matches.cell_size);
  cells = checked_union(cells, cells, map.file);
  for (std::size_t index = 0; map.areas[area].infinite && index < map.objects.size(); ++index) {
    const Roles roles = matches.objects[index].roles;
    const Object& object = map.objects[index];
    if (object.area != area || roles == Roles{} || roles.has(BaseRole::ignore)) continue;
    cells =
        checked_union(cells, reach_of(object.shape, matches.cell_size), map.file, object.position);
  }
  return cells;
}

/// What lies in the first area's world keeps its world cells. Each other component goes east of all
/// that, with a column of rock between.
Layout place_areas(const EditorMap& map, const Matches& matches, const Members& members,
                   Partition& components) {
  const Area& first = map.areas[members.front()];
  std::map<std::size_t, std::vector<Placement>> parts;
  for (const std::size_t area : members) {
    const Spot origin = members.size() > 1 ? map.areas[area].origin.value_or(Spot{}) : Spot{};
    const double half = matches.cell_size / 2;
    const bool stays = on_one_plane(first, map.areas[area]);
    parts[stays ? members.front() : components.find(area)].push_back(
        {area, cells_of_area(map, matches, area),
         cell_under({origin.x + half, origin.y + half}, matches.cell_size)});
  }
  Layout layout{.name = first.name + (members.size() > 1 ? "+" : "")};
  for (auto& entry : parts) {
    std::vector<Placement>& placements = entry.second;
    Rect part = placements.front().moved(placements.front().cells);
    for (const Placement& placement : placements)
      part = checked_union(part, placement.moved(placement.cells), map.file);
    if (layout.placements.empty()) {
      layout.bounds = part;
    } else {
      const Point corner{layout.bounds.x + layout.bounds.width + 1, layout.bounds.y};
      for (Placement& placement : placements)
        placement.shift = placement.moved(Point{corner.x - part.x, corner.y - part.y});
      layout.bounds =
          checked_union(layout.bounds, {corner.x, corner.y, part.width, part.height}, map.file);
    }
    layout.placements.insert(layout.placements.end(), placements.begin(), placements.end());
  }
  return layout;
}

std::size_t find_area(const EditorMap& map, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Area& area : map.areas) names.push_back(area.name);
  if (names.front().empty()) {
    throw error_at(map.file, {},
                   "this file holds one level; --level picks among an LDtk project's levels, or a "
                   "Tiled world's maps");
  }
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw error_at(map.file, {},
                 concat("no level is named ", ticked(name), suggestion(name, names), " It can be ",
                        one_of(names)));
}

}  // namespace

std::vector<Layout> lay_out(const EditorMap& map, Matches& matches, std::string_view level) {
  Partition components = find_components(map, matches, !level.empty() && !level.ends_with('+'));
  Partition maps = components;
  for (const auto& [a, b] : matches.connected_areas) maps.merge(a, b);
  std::map<std::size_t, Members> groups;
  for (std::size_t area = 0; area < map.areas.size(); ++area) {
    groups[maps.find(area)].push_back(area);
  }
  const bool several = groups.size() > 1;
  if (level.ends_with('+')) {
    groups = {{0, groups[maps.find(find_area(map, level.substr(0, level.size() - 1)))]}};
  } else if (!level.empty()) {
    groups = {{0, {find_area(map, level)}}};
  }

  std::vector<Layout> layouts;
  std::int64_t cells = 0;
  for (const auto& group : groups) {
    layouts.push_back(place_areas(map, matches, group.second, components));
    if (!several && level.empty()) layouts.back().name.clear();
    cells += static_cast<std::int64_t>(detail::area(layouts.back().bounds));
    if (cells > detail::max_cells) {
      throw error_at(map.file, {},
                     "the levels together are past the limit of 2^28 cells; pick one with --level");
    }
  }
  return layouts;
}

/// A thing goes by its name; a pick-up or a tile may go by a value that says what it is, as in
/// `Item` of type `Rifle`. Values that name a door's key or a link's far end are not their own.
Label label_of(const Traits& traits, const Meaning& meaning, Rect bounds) {
  Label label{std::string(title_of(traits)), bounds};
  const bool locked = meaning.roles.any_of(locked_roles);
  const bool pick_up = meaning.roles.any_of({BaseRole::item, BaseRole::loot});
  for (const Property& property : traits.properties) {
    const std::string word = lower_case(property.name);
    const bool telling = word == "type" || word == "kind" || word == "item" || word == "entity";
    if (property.values.empty() || pattern_like(property) == "*") continue;
    const std::string& text = property.values.front().text;
    if (telling && (label.name.empty() || (pick_up && traits.name.empty()))) label.name = text;
    if (!locked && text != "true" && text != "false") label.aliases.push_back(text);
  }
  if (!locked && meaning.opens.empty()) {
    label.aliases.insert(label.aliases.end(), meaning.items.begin(), meaning.items.end());
  }
  label.aliases.push_back(traits.class_name);
  std::erase_if(label.aliases, [&](const std::string& alias) {
    return alias.empty() || alias == label.name ||
           std::ranges::find(meaning.to, alias, &Value::text) != meaning.to.end();
  });
  if (label.name.empty() && !label.aliases.empty()) label.name = label.aliases.front();
  return label;
}

namespace {

struct LayerGround {
  const EditorMap& map;
  const Matches& matches;
  const CellLayer& layer;
  const Placement& placement;
  CellLimits& limits;
  Canvas& canvas;

  /// Calls `visit(cells)` with all that a row of like tiles takes, in the area's coordinates.
  template <class Visit>
  void for_cells_of_run(std::uint32_t traits, Point cell, int length, Visit visit) const {
    Box box = tile_box(map, matches, layer, traits, cell);
    // Pictures that are narrower than their cells leave gaps.
    const int tiles = box.width < layer.cell_size ? length : 1;
    if (tiles == 1) box.width += (length - 1) * layer.cell_size;
    for (int tile = 0; tile < tiles; ++tile, box.x += layer.cell_size) {
      const Rect cells = footprint(box, matches.cell_size, placement.cells);
      if (cells.height > 1) limits.count_filled(cells);
      if (cells.width > 0) visit(cells);
    }
  }

  void cover_tiles() const {
    layer.for_each_row_of_runs([&](std::uint32_t traits, Point cell, int length) {
      const Meaning& meaning = matches.cells[traits];
      if (!meaning.covers()) return;
      for_cells_of_run(traits, cell, length, [&](Rect cells) {
        cells = placement.moved(cells);
        for (int y = cells.y; y < cells.y + cells.height; ++y)
          canvas.cover({cells.x, y, cells.width}, meaning);
      });
    });
  }

  void cover_empty_cells() const {
    const Meaning& meaning = matches.cells[layer.empty_traits];
    if (!meaning.covers()) return;
    const Rect all = placement.cells;
    limits.count_filled(all, all.width / 8);
    std::vector<bool> filled(detail::area(all));
    const auto at = [&](int x, int y) {
      return filled.begin() + static_cast<std::ptrdiff_t>(detail::index_in(all, {x, y}));
    };
    layer.for_each_row_of_runs([&](std::uint32_t traits, Point cell, int length) {
      for_cells_of_run(traits, cell, length, [&](Rect cells) {
        for (int y = cells.y; y < cells.y + cells.height; ++y)
          std::fill_n(at(cells.x, y), cells.width, true);
      });
    });
    for (int y = all.y; y < all.y + all.height; ++y) {
      const auto row = at(all.x, y);
      const auto end = row + all.width;
      for (auto gap = std::find(row, end, false); gap != end;) {
        const auto after = std::find(gap, end, true);
        const Point first = placement.moved(Point{all.x + static_cast<int>(gap - row), y});
        canvas.cover({first.x, first.y, static_cast<int>(after - gap)}, meaning);
        gap = std::find(after, end, false);
      }
    }
  }
};

}  // namespace

Box tile_box(const EditorMap& map, const Matches& matches, const CellLayer& layer,
             std::uint32_t traits, Point cell) {
  const Box own = layer.box_of(cell);
  if (!matches.cells[traits].takes(Covers::picture) || !map.pictures.contains(traits)) return own;
  const double size = matches.cell_size;
  const Rect cells = cells_under(map.pictures.at(traits), size);
  return {own.x + cells.x * size, own.y + cells.y * size, cells.width * size, cells.height * size};
}

void cover_layer(const EditorMap& map, const Matches& matches, const CellLayer& layer,
                 const Placement& placement, CellLimits& limits, Canvas& canvas) {
  const LayerGround ground{map, matches, layer, placement, limits, canvas};
  ground.cover_empty_cells();
  ground.cover_tiles();
}

}  // namespace keyway::formats
