#include <cstdlib>

#include <utility>

#include "formats/editor/cell_data.hpp"
#include "formats/editor/editor_map.hpp"
#include "formats/tiled/tiled.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

Projection read_projection(Node map) {
  const std::string_view orientation = map["orientation"].text();
  if (!orientation.empty() && orientation != "orthogonal" && orientation != "isometric" &&
      orientation != "oblique") {
    throw map["orientation"].error(concat(
        "this map is ", printable(orientation),
        ", but Keyway needs cells with four neighbours: an orthogonal, isometric or oblique map"));
  }
  const auto side = [&](std::string_view key) {
    return static_cast<double>(map[key].integer(1, furthest_cell));
  };
  const Spot size{side("tilewidth"), side("tileheight")};
  const Spot skew = orientation == "oblique" ? read_spot(map, "skewx", "skewy") : Spot{};
  if (skew.x * skew.y == size.x * size.y) throw map.error("this skew flattens the map into a line");
  return {size, orientation == "isometric", skew};
}

/// The `width` and `height` of a map, layer or chunk.
Rect read_size(Node owner) {
  const std::int64_t width = owner["width"].integer(0, INT64_MAX);
  const std::int64_t height = owner["height"].integer(0, INT64_MAX);
  if (auto fault = detail::size_fault(width, height)) throw owner.error(std::move(*fault));
  return {0, 0, static_cast<int>(width), static_cast<int>(height)};
}

bool is_blank(Node data) {
  if (data.type() == NodeType::numbers) return data.numbers().empty();
  return data.type() != NodeType::list && data.text().empty() &&
         !(data.type() == NodeType::table && data["tile"]);
}

void require_map(Node root) {
  const std::string_view type = document_type(root);
  if (type == "tileset" || type == "template") {
    throw root.error(concat("this is a Tiled ", type, "; give the map that uses it"));
  }
  if ((type != "map" && !type.empty()) || (!is_xml(root) && !root["layers"])) {
    throw root.error("this is not a Tiled map or an LDtk project; name its format with --format");
  }
}

/// Adds one Tiled map to `map`, as its last area.
class MapReader {
 public:
  MapReader(Node root, Tiled& tiled)
      : root_(root),
        tiled_(tiled),
        infinite_(is_set(root["infinite"])),
        projection_(read_projection(root)),
        tilesets_(tiled.read_tilesets(root)) {}

  void read() && {
    if (!infinite_) bounds_ = read_size(root_);
    read_layers(root_, {}, 0);
    const Rect bounds = bounds_.value_or(Rect{0, 0, 1, 1});
    map_.areas.push_back(
        {.file = root_.tree().file(),
         .extent = {1.0 * bounds.x, 1.0 * bounds.y, 1.0 * bounds.width, 1.0 * bounds.height},
         .infinite = infinite_});
    // Only now, with every size checked, is anything decompressed.
    for (const PendingLayer& pending : pending_) {
      CellLayer& layer = map_.add_layer({.area = area_, .offset = pending.offset}, pending.traits);

      for (const PendingChunk& chunk : pending.chunks) decode(chunk, layer);
    }
  }

 private:
  struct Group {
    std::string path{};
    Spot offset{};
  };

  struct PendingChunk {
    Rect cells;
    Node data;
    CellFormat format;
  };

  struct PendingLayer {
    Traits traits;
    Spot offset;
    std::vector<PendingChunk> chunks{};
  };

  void read_layers(Node parent, const Group& group, int depth) {
    if (depth > detail::max_nesting) throw parent.error(too_deep());
    const bool json = !is_xml(parent);
    for (const Node layer : json ? parent["layers"].as(NodeType::list) : parent) {
      const std::string_view type = json ? layer["type"].required().text() : layer.key();
      const bool tiles = type == "layer" || type == "tilelayer";
      if (!tiles && type != "objectgroup" && type != "group") {
        if (json && type != "imagelayer") throw layer["type"].must_be("a kind of layer");
        continue;
      }
      const Traits traits{.layer = std::string(layer["name"].text()), .groups = group.path};
      tiled_.externals.count(weight_of(traits), layer);
      const Spot own = projection_.upright(read_spot(layer, "offsetx", "offsety"));
      const Spot offset{group.offset.x + own.x, group.offset.y + own.y};
      if (tiles) {
        read_tile_layer(layer, traits, offset);
      } else if (type == "group") {
        read_layers(layer, {group.path + traits.layer + '/', offset}, depth + 1);
      } else {
        read_object_layer(layer, traits, offset);
      }
    }
  }

  void read_object_layer(Node layer, const Traits& traits, Spot offset) {
    for (const Node object : members(layer, "objects", "object")) {
      if (object["id"]) map_.add_id(area_, object["id"].text());
      map_.objects.push_back(tiled_.read_object(object, tilesets_, projection_, traits, offset));
      map_.objects.back().area = area_;
    }
  }

  void read_tile_layer(Node layer, Traits traits, Spot offset) {
    offset = projection_.screen_to_cells(offset);
    const Spot moved = read_spot(layer, "x", "y");  // In cells; only old versions set it.
    pending_.push_back({std::move(traits), {offset.x + moved.x, offset.y + moved.y}});
    // XML has the format and the chunks inside <data>; JSON has them beside "data".
    const bool json = !is_xml(layer);
    const Node holder = json ? layer : layer["data"].required();
    const CellFormat format{layer["name"].text(), holder["encoding"].text(),
                            holder["compression"].text()};
    const std::vector<Node> chunks = members(holder, "chunks", "chunk");
    for (const Node chunk : chunks) {
      Rect cells = read_size(chunk);
      cells.x = read_coordinate(chunk["x"]);
      cells.y = read_coordinate(chunk["y"]);
      add_chunk(cells, json ? chunk["data"] : chunk, format);
    }
    const Node data = layer["data"];
    if (chunks.empty() && !(infinite_ && is_blank(data))) {
      Rect cells = read_size(layer["width"] ? layer : root_);
      if (layer["startx"]) cells.x = read_coordinate(layer["startx"]);
      if (layer["starty"]) cells.y = read_coordinate(layer["starty"]);
      add_chunk(cells, data, format);
    }
  }

  static int read_coordinate(Node node) {
    const std::int64_t cell = node.integer(-INT64_MAX, INT64_MAX);
    if (std::abs(cell) > furthest_cell) {
      throw node.error("this chunk is past the limit of 2^28 cells from 0,0");
    }
    return static_cast<int>(cell);
  }

  void add_chunk(Rect cells, Node data, const CellFormat& format) {
    if (!format.compression.empty()) {
      tiled_.externals.count(std::uint64_t{4} * cells.width * cells.height, data);
    }
    pending_.back().chunks.push_back({cells, data, format});
    if (!infinite_) return;
    const Spot offset = pending_.back().offset;
    const Point shift = cell_under({offset.x + 0.5, offset.y + 0.5}, 1);
    cells.x += shift.x;
    cells.y += shift.y;
    bounds_ = checked_union(bounds_.value_or(cells), cells, root_.tree().file(), data.position());
  }

  void decode(const PendingChunk& chunk, CellLayer& layer) {
    std::vector<Run> runs =
        read_cells(chunk.data, chunk.format, chunk.cells.width, chunk.cells.height);
    std::erase_if(runs, [](const Run& run) { return (run.traits & tile_id_bits) == 0; });
    for (Run& run : runs) {
      run.traits = map_.traits_of(run.traits, [&](Traits& traits, std::uint32_t index) {
        describe_tile(tilesets_.find(run.traits, chunk.data), chunk.data, traits, index);
      });
    }
    layer.chunks.push_back({{chunk.cells.x, chunk.cells.y}, chunk.cells.width, std::move(runs)});
  }

  void describe_tile(const std::optional<TileRef>& tile, Node data, Traits& traits,
                     std::uint32_t index) {
    traits.sort = Sort::tile;
    tile->describe(traits, projection_.isometric);
    traits.class_name = tile->tile().class_name;
    Properties properties = tile->tile().properties;
    tiled_.add_defaults(properties, traits.class_name, "tile");
    traits.properties = flatten(properties);
    tiled_.externals.count(weight_of(traits), data);
    // Not an error: the count goes stale when a tileset's image grows.
    if (tile->is_past_the_end() && !std::exchange(warned_, true)) {
      map_.warnings.push_back(warning_at(
          root_.tree().file(), data.position(),
          concat("layer ", ticked(traits.layer), " uses tile ", tile->id, " of ",
                 ticked(traits.tileset), ", which has only ", tile->tileset->tile_count)));
    }

    if (tile->size().x > 0) map_.pictures[index] = picture_of(*tile);
  }

  /// In cells from the tile's own. It hangs from the bottom left of that cell's box on the screen.
  [[nodiscard]] Box picture_of(const TileRef& tile) const {
    const Spot cell = projection_.tile_size;
    const Spot size = tile.tileset->fills_cell ? cell : tile.size();
    const Box frame{projection_.isometric ? -cell.x / 2 : 0, cell.y - size.y, size.x, size.y};
    Shape ground = projection_.ground_under(tile.picture(frame), cell.y);
    for (Spot& corner : ground.outline) corner = projection_.screen_to_cells(corner);
    return ground.bounds();
  }

  Node root_;
  Tiled& tiled_;
  EditorMap& map_ = tiled_.map;
  std::size_t area_ = map_.areas.size();
  bool infinite_;
  bool warned_ = false;
  Projection projection_;
  TilesetList tilesets_;
  std::optional<Rect> bounds_;
  std::vector<PendingLayer> pending_;
};

void read_world(const std::vector<WorldMap>& maps, Tiled& tiled) {
  EditorMap& map = tiled.map;
  std::optional<Projection> shared;
  double first_rows = 0;
  for (const WorldMap& each : maps) {
    const Tree tree = tiled.externals.open(each.path, each.entry, "map");
    require_map(tree.root());
    const Projection own = read_projection(tree.root());
    if (!shared) shared = own;
    if (own != *shared) {
      throw each.entry.error(concat("the maps ", ticked(maps.front().name), " and ",
                                    ticked(each.name),
                                    " differ in tile size, orientation or skew, ",
                                    "so they do not fit one grid; check them one by one"));
    }
    MapReader(tree.root(), tiled).read();
    // A world places the box around a map, and an isometric map's 0,0 is the top of its diamond.
    const double rows = own.isometric ? tree.root()["height"].number_or(0) : 0;
    if (map.areas.size() == 1) first_rows = rows;
    const double indent = (rows - first_rows) * own.tile_size.x / 2;
    map.areas.back().name = each.name;
    map.areas.back().origin =
        own.screen_to_cells(own.upright({each.corner.x + indent, each.corner.y}));
  }
}

}  // namespace

EditorMap read_tiled(const Files& files, const Source& source,
                     const std::optional<std::filesystem::path>& project) {
  const Tree tree = parse_xml_or_json(source);
  EditorMap map{.editor = Editor::tiled, .file = source.name};
  Tiled tiled{files, map};
  std::vector<WorldMap> maps;
  if (is_world(tree.root())) {
    maps = maps_of_world(files, tree.root(), map.doubts);
  } else {
    require_map(tree.root());
  }
  if (project) {
    tiled.read_project(files.open(*project));
  } else if (!tiled.read_nearest_project(source.path) && !maps.empty()) {
    tiled.read_nearest_project(maps.front().path);
  }
  if (maps.empty()) MapReader(tree.root(), tiled).read();
  read_world(maps, tiled);
  return map;
}

}  // namespace keyway::formats
