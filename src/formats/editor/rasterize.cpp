
#include "formats/editor/rasterize.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/points.hpp"
#include "formats/editor/doubts.hpp"
#include "formats/editor/footprint.hpp"

namespace keyway::formats {
namespace {

using Spans = std::vector<Span>;

Rect bounds_of(const Spans& spans) {
  int left = spans.front().x;
  int right = left;
  for (const Span span : spans) {
    left = std::min(left, span.x);
    right = std::max(right, span.x + span.length);
  }
  return {left, spans.front().y, right - left, spans.back().y - spans.front().y + 1};
}

Spans spans_of(Rect cells) {
  Spans spans;
  for (int y = cells.y; cells.width > 0 && y < cells.y + cells.height; ++y) {
    spans.push_back({cells.x, y, cells.width});
  }
  return spans;
}

/// Roles that usually take one cell, but that a large thing may have in each of its cells.
constexpr Roles repeatable_roles{Role::floor_switch, Role::target, Role::block};

/// The blocks that stand where none could be pushed, or where they would fall.
std::vector<Point> misplaced_blocks(const Level& level) {
  const auto is_drop = [](const Fixture& each) {
    return each.role == Role::pit || each.role == Role::hazard;
  };
  std::vector<Point> cells = level.cells_with(Role::block);
  std::erase_if(cells, [&](Point cell) {
    return level.terrain(cell) == Terrain::floor && level.lock(cell).empty() &&
           std::ranges::none_of(level.fixtures(cell), is_drop);
  });
  return cells;
}

/// The layers and objects of one area.
struct Contents {
  std::vector<const CellLayer*> layers{};
  std::vector<std::size_t> objects{};
};

/// A tile or an object, in the cells of the whole map.
struct Thing {
  const Traits& traits;
  const Meaning& meaning;
  const Placement& placement;
  Position position;
  Point anchor;
  Spans cells;
};

/// Makes one level of a layout: first all of its ground, and then what stands on that.
class Rasterizer {
 public:
  Rasterizer(const EditorMap& map, Matches& matches, const Layout& layout, CellLimits& limits)
      : map_(map),
        matches_(matches),
        layout_(layout),
        limits_(limits),
        size_(matches.cell_size),
        canvas_(layout.bounds, map.file) {
    loaded_.file = map.file;
    loaded_.name = layout.name;
  }

  void run(const std::vector<Contents>& contents, Drafts& drafts) && {
    for (const Placement& placement : layout_.placements) add_area(placement);
    for (const Placement& placement : layout_.placements) {
      for (const std::size_t object : contents[placement.area].objects) cover_object(object);
      for (const CellLayer* layer : contents[placement.area].layers) {
        cover_layer(map_, matches_, *layer, placement, limits_, canvas_);
      }
    }
    SharedCells shared(map_, matches_);
    for (const Placement& placement : layout_.placements) {
      for (const std::size_t object : contents[placement.area].objects) {
        put_object(object);
        shared.add(object, anchor_of(object));
      }
      for (const CellLayer* layer : contents[placement.area].layers) put_tiles(*layer);
    }
    for (const auto& [object, cells] : object_cells_) shared.check(object, cells);
    loaded_.things.insert(loaded_.things.end(), other_labels_.begin(), other_labels_.end());

    const Canvas::Finished finished = std::move(canvas_).finish();
    loaded_.level = finished.level;
    doubt(finished.buried_doors, "a door is entirely in wall or rock, and is left out, at ",
          "erase the wall under it");
    doubt(finished.buried_fixtures, "a gate, switch, plate, block or target is in rock, at ",
          "erase the rock under it");
    doubt(misplaced_blocks(finished.level), "a block stands on a wall, door, pit or hazard, at ",
          "move the block");
    doubt(finished.clashing_doors, "two doors share a cell, and only the first counts, at ",
          "make them one door with needs = { a = 1, b = 1 }");
    doubt(finished.clashing_fixtures, "two things of one role disagree, and only one counts, at ",
          "remove one");
    for (const Placement& placement : layout_.placements) {
      const Doubts& own = matches_.area_doubts[placement.area];
      doubts_.insert(doubts_.end(), own.begin(), own.end());
    }
    add_doubts(loaded_.level, doubts_);
    drafts.levels.push_back(std::move(loaded_));
    drafts.link_ends.push_back(std::move(link_ends_));
    drafts.own_cells.push_back(finished.own_cells);
  }

 private:
  void doubt(const std::vector<Point>& cells, std::string_view cause, std::string_view remedy) {
    for (const Point cell : cells) {
      doubts_.push_back(
          doubt_at(map_.file, {}, concat(cause, printable(place_name(loaded_, cell))),
                   concat(remedy, ", or give what does not count a rule with is = \"ignore\"")));
    }
  }

  void add_area(const Placement& placement) {
    const Rect cells = placement.cells;
    limits_.count_filled(cells);
    canvas_.lay_floor(placement.moved(cells));
    placements_[placement.area] = &placement;
    const std::string& name = map_.areas[placement.area].name;
    if (name.empty()) return;
    loaded_.areas.push_back(
        {.name = name, .bounds = placement.moved(cells), .corner = {cells.x, cells.y}});
  }

  void cover_object(std::size_t index) {
    const Object& object = map_.objects[index];
    const Meaning& meaning = matches_.objects[index];
    const Rule* rule = meaning.rule;
    if (rule == nullptr || !(meaning.covers() || rule->forced || rule->covers ||
                             rule->roles.any_of(ground_roles | wide_roles | repeatable_roles))) {
      return;
    }
    const Point shift = placements_.at(object.area)->shift;
    const Rect all = layout_.bounds;
    const Rect clip{all.x - shift.x, all.y - shift.y, all.width, all.height};
    const Shape shape = meaning.takes(Covers::cell) ? Shape{{object.anchor}} : object.shape;
    limits_.count_filled(overlap(reach_of(shape, size_), clip), shape.outline.size());
    Spans cells = footprint(shape, size_, clip);
    const bool listed = meaning.roles.any_of(wide_roles | repeatable_roles) || rule->forced;
    for (Span& span : cells) {
      span = {span.x + shift.x, span.y + shift.y, span.length};
      if (listed) limits_.count_listed(span.length);
      canvas_.cover(span, meaning);
    }
    object_cells_[index] = std::move(cells);
  }

  /// Where an object stands. If that is off the map or solid and its centre is not, it is there.
  [[nodiscard]] Point anchor_of(std::size_t index) const {
    const Object& object = map_.objects[index];
    const Placement& placement = *placements_.at(object.area);
    const Point anchor = placement.moved(cell_under(object.anchor, size_));
    const Point centre = placement.moved(cell_under(object.shape.centre(), size_));
    const Meaning& meaning = matches_.objects[index];
    if (meaning.takes(Covers::cell)) return anchor;
    const auto is_floor = [&](Point cell) {
      return layout_.bounds.contains(cell) && canvas_.terrain(cell) == Terrain::floor;
    };
    const bool stands = is_floor(anchor) || (layout_.bounds.contains(anchor) && !is_floor(centre));
    return stands && !meaning.takes(Covers::picture) ? anchor : centre;
  }

  void put_object(std::size_t index) {
    const Object& object = map_.objects[index];
    const auto cells = object_cells_.find(index);
    const Thing thing{object.traits,
                      matches_.objects[index],
                      *placements_.at(object.area),
                      object.position,
                      anchor_of(index),
                      cells == object_cells_.end() ? Spans() : cells->second};
    if (more_than_terrain(thing.meaning.roles) || thing.meaning.roles.any_of(flag_roles)) {
      put(thing);
    } else if (layout_.bounds.contains(thing.anchor)) {
      add_label(thing, other_labels_);
    }
  }

  void put_tiles(const CellLayer& layer) {
    const auto first = matches_.cells.begin();
    if (std::none_of(first + layer.empty_traits, first + layer.end_traits,
                     [](const Meaning& each) { return more_than_terrain(each.roles); })) {
      return;
    }
    const Placement& placement = *placements_.at(layer.area);
    layer.for_each_row_of_runs([&](std::uint32_t traits, Point cell, int length) {
      const Meaning& meaning = matches_.cells[traits];
      for (const int end = cell.x + length; more_than_terrain(meaning.roles) && cell.x < end;
           ++cell.x) {
        const Box box = tile_box(map_, matches_, layer, traits, cell);
        const Rect cells = footprint(box, size_, placement.cells);
        if (detail::area(cells) > 1) limits_.count_listed(detail::area(cells));
        put({map_.cell_traits[traits],
             meaning,
             placement,
             {},
             placement.moved(cell_under(centre_of(box), size_)),
             spans_of(placement.moved(cells))});
      }
    });
  }

  [[nodiscard]] std::string describe(const Thing& thing) const {
    const std::string_view title = title_of(thing.traits);
    const Point shift = thing.placement.shift;
    const Spot own{thing.anchor.x - shift.x + 0.5, thing.anchor.y - shift.y + 0.5};
    return concat(
        title.empty() ? "something on layer " + ticked(thing.traits.layer) : ticked(title), " at ",
        map_.place(thing.placement.area, own, 1));
  }

  void put(const Thing& thing) {
    const Roles roles = thing.meaning.roles;
    if ((roles.any_of(wide_roles | Roles{Role::gate, Role::plate}) && thing.cells.empty()) ||
        (roles.any_of(point_roles) && !layout_.bounds.contains(thing.anchor))) {
      throw error_at(
          map_.areas[thing.placement.area].file, thing.position,
          describe(thing) + " is off the map; move it, or `ignore` it with an earlier rule");
    }
    canvas_.put(thing.meaning, thing.cells, thing.anchor);
    if (roles.any_of(repeatable_roles)) repeat(thing);
    if (roles.has(BaseRole::link)) add_link_end(thing);
    if (roles != Roles{BaseRole::oneway} || thing.traits.sort == Sort::object) {
      add_label(thing, loaded_.things);
    }
  }

  /// The cells of a thing, besides the one that it stands on, that are not rock.
  [[nodiscard]] std::vector<Point> other_cells(const Thing& thing) const {
    std::vector<Point> others;
    for_each_cell(thing.cells, [&](Point cell) {
      if (cell != thing.anchor && canvas_.terrain(cell) != Terrain::rock) others.push_back(cell);
    });
    return others;
  }

  /// A wide switch that only turns its flag on, or only off, is the same as one in each cell.
  /// Nothing is the same as a wide block, target or toggle.
  void repeat(const Thing& thing) {
    const std::vector<Point> others = other_cells(thing);
    if (others.empty() || thing.meaning.takes(Covers::cell)) return;
    Meaning each = thing.meaning;
    if (each.rule->action == FlagAction::toggle && !each.takes(Covers::picture)) {
      doubts_.push_back(
          doubt_at(map_.areas[thing.placement.area].file, thing.position,
                   describe(thing) + " is larger than a cell, and is taken to fill only one",
                   "add covers = \"cell\", or covers = \"picture\" for one in each, to " +
                       rule_at(*each.rule)));
      return;
    }
    each.roles = roles_where([&](const RoleRow& row) {
      return repeatable_roles.has(row.role) && thing.meaning.roles.has(row.role);
    });
    for (const Point cell : others) canvas_.put(each, {}, cell);
  }

  void add_label(const Thing& thing, std::vector<Label>& labels) const {
    // By the rule's roles, since a door that nothing locks is still as wide.
    const bool wide = !thing.cells.empty() &&
                      thing.meaning.rule->roles.any_of(wide_roles | Roles{Role::gate, Role::plate});
    Label label =
        label_of(thing.traits, thing.meaning,
                 wide ? bounds_of(thing.cells) : Rect{thing.anchor.x, thing.anchor.y, 1, 1});
    if (!label.name.empty()) labels.push_back(std::move(label));
  }

  void add_link_end(const Thing& thing) {
    LinkEnd end{thing.anchor, thing.meaning.rule};
    if (end.rule->forced && !thing.meaning.takes(Covers::cell)) end.more_cells = other_cells(thing);
    for (const Value& to : thing.meaning.to) {
      if (to.spot) {
        end.to.push_back(concat(thing.placement.moved(cell_under(*to.spot, size_))));
      } else if (const auto target =
                     to.reference ? map_.referent(thing.placement.area, to.text) : std::nullopt) {
        const Object& object = map_.objects[*target];
        end.to.push_back(placements_.contains(object.area)
                             ? concat(anchor_of(*target))
                             : map_.place(object.area, object.anchor, size_));
      } else {
        end.to.push_back(to.text);
      }
    }
    link_ends_.push_back(std::move(end));
  }

  const EditorMap& map_;
  Matches& matches_;
  const Layout& layout_;
  CellLimits& limits_;
  double size_;
  Canvas canvas_;
  LoadedLevel loaded_;
  std::map<std::size_t, const Placement*> placements_;  ///< By area.
  std::map<std::size_t, Spans> object_cells_;           ///< For those whose size may matter.
  std::vector<Label> other_labels_;  ///< Of objects that are only ground, or ignored.
  std::vector<LinkEnd> link_ends_;
  Doubts doubts_;
};

}  // namespace

Drafts rasterize(const EditorMap& map, const Rules& rules, std::string_view level) {
  Matches matches = match_rules(map, rules);
  find_doubts(map, rules, matches);
  Drafts drafts{.warnings = map.warnings, .doubts = map.doubts};
  drafts.doubts.insert(drafts.doubts.end(), matches.doubts.begin(), matches.doubts.end());
  drafts.warnings.insert(drafts.warnings.end(), matches.warnings.begin(), matches.warnings.end());
  const std::vector<Layout> layouts = lay_out(map, matches, level);

  std::vector<bool> shown(map.areas.size());
  for (const Layout& layout : layouts) {
    for (const Placement& placement : layout.placements) shown[placement.area] = true;
  }
  drafts.partial = std::find(shown.begin(), shown.end(), false) != shown.end();
  refuse_unmatched(map, rules, matches, shown);

  std::vector<Contents> contents(map.areas.size());
  for (const CellLayer& layer : map.layers) contents[layer.area].layers.push_back(&layer);
  for (std::size_t index = 0; index < map.objects.size(); ++index) {
    contents[map.objects[index].area].objects.push_back(index);
  }
  CellLimits limits(map.file);
  for (const Layout& layout : layouts)
    Rasterizer(map, matches, layout, limits).run(contents, drafts);
  return drafts;
}

}  // namespace keyway::formats
