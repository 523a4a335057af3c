#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "formats/editor/cell_data.hpp"
#include "formats/editor/editor_map.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

/// Far enough for any level, and near enough that sums stay exact.
constexpr std::int64_t furthest_pixel = std::int64_t{1} << 48;

Node list(Node parent, std::string_view key) { return parent[key].as(NodeType::list); }

double pixels(Node node) {
  const double number = node.number_or(0);
  if (std::abs(number) > furthest_pixel) throw node.error("this is past the limit of 2^28 cells");
  return number;
}

Spot read_pair(Node pair) {
  std::vector<double> numbers;
  for (const Node each : pair.required().as(NodeType::list)) numbers.push_back(pixels(each));
  if (numbers.size() < 2) throw pair.must_be("two numbers");
  return {numbers[0], numbers[1]};
}

void add_values(Node value, const CellLayer& layer, std::vector<Value>& values) {
  if (value.type() == NodeType::list) {
    for (const Node each : value) add_values(each, layer, values);
  } else if (value.type() != NodeType::table) {
    if (!value.text().empty()) values.push_back({std::string(value.text())});
  } else if (value["entityIid"]) {
    values.push_back({.text = std::string(value["entityIid"].text()), .reference = true});
  } else if (value["cx"]) {
    const Point cell = cell_under({pixels(value["cx"]), pixels(value["cy"])}, 1);
    values.push_back({.text = concat(cell), .spot = centre_of(layer.box_of(cell))});
  } else {  // A tile, by its corner in the tileset.
    values.push_back({concat(value["x"].text(), ',', value["y"].text())});
  }
}

/// A field's value for an entity that was saved before its definition had the field.
std::vector<Value> default_values(Node definition) {
  std::vector<Value> values;
  if (definition["isArray"].text() == "true") return values;
  add_values(definition["defaultOverride"]["params"], {}, values);
  if (!values.empty() || definition["canBeNull"].text() == "true") return values;
  const std::string_view type = definition["__type"].text();
  if (type == "Bool") values.push_back({"false"});
  if (type == "Int" || type == "Float") values.push_back({"0"});
  return values;
}

/// Along one axis, the middle of the part of an entity, one cell long, that is nearest its pivot.
double anchor_along(double start, double length, double pivot, double cell) {
  const double spare = std::max(length - cell, 0.0) / 2;
  return start + length / 2 + std::clamp((pivot - 0.5) * length, -spare, spare);
}

class LdtkReader {
 public:
  LdtkReader(const Files& files, Node project) : project_(project), externals_(files) {}

  EditorMap read() && {
    map_.file = project_.tree().file();
    map_.editor = Editor::ldtk;
    if (const Node size = project_["defaultGridSize"]) {
      map_.cell_size = static_cast<double>(size.integer(1, furthest_cell));
    }
    read_definitions(project_["defs"]);
    std::vector<std::string_view> worlds{""};
    read_world(project_, 0);
    for (const Node world : list(project_, "worlds")) {
      read_world(world, static_cast<int>(worlds.size()));
      worlds.push_back(world["identifier"].text());
    }
    if (map_.areas.empty()) throw project_.error("this LDtk project has no levels");
    // A level's name is unique only within its world.
    std::map<std::string, int> uses;
    for (const Area& area : map_.areas) ++uses[area.name];
    for (Area& area : map_.areas) {
      if (uses[area.name] > 1) area.name = concat(printable(worlds[area.world]), '/', area.name);
    }
    return std::move(map_);
  }

 private:
  struct Tileset {
    std::string_view name{};
    double tile_size = 0;
    std::map<std::string_view, std::vector<std::string_view>> tags{};
    std::map<std::string_view, std::string_view> data{};
  };
  struct LayerDefinition {
    std::map<std::int64_t, std::string_view> value_names{};
    Spot tile_pivot{};
  };

  void read_definitions(Node definitions) {
    for (const Node layer : list(definitions, "layers")) {
      LayerDefinition& definition = layers_[layer["identifier"].text()];
      definition.tile_pivot = {pixels(layer["tilePivotX"]), pixels(layer["tilePivotY"])};
      std::int64_t number = 0;
      for (const Node value : list(layer, "intGridValues")) {
        number = value["value"] ? value["value"].integer(0, UINT32_MAX) : number + 1;
        definition.value_names[number] = value["identifier"].text();
      }
    }
    for (const Node entity : list(definitions, "entities")) {
      entities_.insert_or_assign(entity["identifier"].text(), entity);
    }
    for (const Node each : list(definitions, "tilesets")) {
      Tileset& tileset = tilesets_[each["uid"].text()];
      tileset.name = each["identifier"].text();
      tileset.tile_size = pixels(each["tileGridSize"]);
      for (const Node tag : list(each, "enumTags")) {
        const std::string_view name = tag["enumValueId"].text();
        for (const Node id : list(tag, "tileIds")) tileset.tags[id.text()].push_back(name);
      }
      for (const Node data : list(each, "customData")) {
        tileset.data[data["tileId"].text()] = data["data"].text();
      }
    }
  }

  void read_world(Node world, int number) {
    const std::string_view layout = world["worldLayout"].text();
    for (const Node level : list(world, "levels")) {
      Area area{
          .name = std::string(level["identifier"].required().text()),
          .file = map_.file,
          .extent = {0, 0, pixels(level["pxWid"].required()), pixels(level["pxHei"].required())},
          .world = number};
      if (area.extent.width < 1 || area.extent.height < 1) {
        throw level.error(concat("the level ", ticked(area.name), " has no width or no height"));
      }
      if (layout == "Free" || layout == "GridVania") {
        area.origin = Spot{pixels(level["worldX"]), pixels(level["worldY"])};
      }
      if (const Node depth = level["worldDepth"]) {
        area.depth = static_cast<int>(depth.integer(INT32_MIN, INT32_MAX));
      }
      map_.areas.push_back(std::move(area));
      if (level["layerInstances"] || !level["externalRelPath"]) {
        read_layers(level);
      } else {
        const Tree tree = externals_.open(level["externalRelPath"], "level file");
        map_.areas.back().file = tree.file();
        read_layers(tree.root());
      }
    }
  }

  void read_layers(Node level) {
    for (const Node node : list(level, "layerInstances").required()) {
      const std::string name(node["__identifier"].required().text());
      const auto offset = [&](std::string_view total, std::string_view own) {
        return pixels(node[node[total] ? total : own]);
      };
      const CellLayer layer{
          .area = map_.areas.size() - 1,
          .offset = {offset("__pxTotalOffsetX", "pxOffsetX"),
                     offset("__pxTotalOffsetY", "pxOffsetY")},
          .cell_size = static_cast<double>(node["__gridSize"].integer(1, furthest_cell))};
      for (const Node entity : list(node, "entityInstances")) read_entity(entity, name, layer);
      const std::string_view type = node["__type"].required().text();
      if (type == "IntGrid") {
        read_int_grid(node, name, layer);
        // The tiles that dress an IntGrid spill onto its empty cells, so they are a layer apart.
        if (node["autoLayerTiles"].begin() != node["autoLayerTiles"].end()) {
          read_tiles(node, "autoLayerTiles", name + ".tiles", layer);
        }
      } else if (type == "Tiles" || type == "AutoLayer") {
        read_tiles(node, type == "Tiles" ? "gridTiles" : "autoLayerTiles", name, layer);
      } else if (type != "Entities") {
        throw node["__type"].must_be("IntGrid, Entities, Tiles or AutoLayer");
      }
    }
  }

  void read_entity(Node node, const std::string& layer_name, const CellLayer& layer) {
    Object object{.traits = {.layer = layer_name}, .area = layer.area, .position = node.position()};
    Traits& traits = object.traits;
    traits.class_name = node["__identifier"].required().text();
    // Old versions say some things only in the definition. Without one, this is an absent node.
    const auto defined = entities_.find(traits.class_name);
    const Node definition = defined != entities_.end() ? defined->second : node["definition"];
    for (const Node tag : node["__tags"] ? list(node, "__tags") : list(definition, "tags")) {
      traits.tags.emplace_back(tag.text());
    }
    read_fields(node, definition, layer, traits);

    const Node sized = node["width"] ? node : definition;
    const Spot size{pixels(sized["width"]), pixels(sized["height"])};
    const Spot pivot = node["__pivot"]
                           ? read_pair(node["__pivot"])
                           : Spot{pixels(definition["pivotX"]), pixels(definition["pivotY"])};
    const Spot at = read_pair(node["px"]);
    const Box box{layer.offset.x + at.x - pivot.x * size.x,
                  layer.offset.y + at.y - pivot.y * size.y, size.x, size.y};
    object.shape = shape_of(box);
    object.anchor = {anchor_along(box.x, size.x, pivot.x, layer.cell_size),
                     anchor_along(box.y, size.y, pivot.y, layer.cell_size)};
    externals_.count(weight_of(traits), node);
    if (node["iid"]) map_.add_id(layer.area, node["iid"].text());
    map_.objects.push_back(std::move(object));
  }

  static void read_fields(Node entity, Node definition, const CellLayer& layer, Traits& traits) {
    for (const Node each : list(entity, "fieldInstances")) {
      Property& field = traits.properties.emplace_back();
      field.name = each["__identifier"].required().text();
      add_values(each["__value"], layer, field.values);
      const std::string word = lower_case(field.name);
      const bool names_it = word == "name" || word == "id" || word == "identifier";
      if (names_it && each["__value"].type() == NodeType::text && traits.name.empty()) {
        traits.name = each["__value"].text();
      }
    }
    for (const Node each : list(definition, "fieldDefs")) {
      const std::string name(each["identifier"].text());
      if (traits.property(name) == nullptr)
        traits.properties.push_back({name, default_values(each)});
    }
  }

  /// Starts a layer with one chunk, and gives the chunk's height.
  int begin_cell_layer(Node node, const std::string& name, const CellLayer& layer) {
    const std::int64_t width = node["__cWid"].integer(0, INT64_MAX);
    const std::int64_t height = node["__cHei"].integer(0, INT64_MAX);
    if (auto fault = detail::size_fault(width, height)) throw node.error(std::move(*fault));
    map_.add_layer(layer, {.layer = name}).chunks.push_back({.width = static_cast<int>(width)});
    return static_cast<int>(height);
  }

  void read_int_grid(Node node, const std::string& name, const CellLayer& layer) {
    const int height = begin_cell_layer(node, name, layer);
    Chunk& chunk = map_.layers.back().chunks.back();
    if (node["intGridCsv"] || !node["intGrid"]) {
      chunk.runs = read_cells(node["intGridCsv"], {.layer = name}, chunk.width, height);
    } else {  // Before version 0.8, cells were listed one by one, with values from 0.
      for (const Node cell : list(node, "intGrid")) {
        chunk.runs.push_back(
            {static_cast<std::uint32_t>(cell["coordId"].integer(0, chunk.width * height - 1)), 1,
             static_cast<std::uint32_t>(cell["v"].integer(0, INT32_MAX) + 1)});
      }
    }
    for (Run& run : chunk.runs) {
      run.traits = map_.traits_of(run.traits, [&](Traits& traits, std::uint32_t /*index*/) {
        traits.sort = Sort::int_grid;
        traits.value = concat(run.traits);
        traits.value_name = layers_[node["__identifier"].text()].value_names[run.traits];
        externals_.count(weight_of(traits), node);
      });
    }
  }

  void read_tiles(Node node, std::string_view key, const std::string& name,
                  const CellLayer& layer) {
    const int height = begin_cell_layer(node, name, layer);
    Chunk& chunk = map_.layers.back().chunks.back();
    const Node uid =
        node["overrideTilesetUid"] ? node["overrideTilesetUid"] : node["__tilesetDefUid"];

    for (const Node tile : list(node, key)) {
      const Spot at = read_pair(tile["px"]);
      const Point cell =
          cell_under(centre_of({at.x, at.y, layer.cell_size, layer.cell_size}), layer.cell_size);
      if (!Rect{0, 0, chunk.width, height}.contains(cell)) continue;
      const std::int64_t flips = tile["f"] ? tile["f"].integer(0, 3) : 0;
      const auto describe = [&](Traits& traits, std::uint32_t index) {
        traits.sort = Sort::tile;
        traits.tile = tile["t"].text();
        flip(traits, {.horizontal = (flips & 1) != 0, .vertical = (flips & 2) != 0});
        const double size = uid ? add_tileset(uid, traits).tile_size : 0;
        externals_.count(weight_of(traits), tile);
        const Spot pivot = layers_[node["__identifier"].text()].tile_pivot;
        const double spare = layer.cell_size - size;
        if (size > 0) map_.pictures[index] = {pivot.x * spare, pivot.y * spare, size, size};
      };
      // Old versions leave the id out.
      const std::int64_t number =
          tile["t"] ? tile["t"].integer(INT32_MIN, INT32_MAX) : INT64_MAX / 8;
      chunk.runs.push_back({static_cast<std::uint32_t>(cell.y * chunk.width + cell.x), 1,
                            map_.traits_of(4 * number + flips, describe)});
    }
  }

  const Tileset& add_tileset(Node uid, Traits& traits) {
    const std::string_view id = traits.tile;
    const auto found = tilesets_.find(uid.text());
    if (found == tilesets_.end()) {
      throw uid.error(concat("the tileset ", ticked(uid.text()), " is missing from the project"));
    }
    const Tileset& tileset = found->second;
    traits.tileset = tileset.name;
    if (const auto tags = tileset.tags.find(id); tags != tileset.tags.end()) {
      traits.tags.assign(tags->second.begin(), tags->second.end());
    }
    if (const auto data = tileset.data.find(id); data != tileset.data.end()) {
      traits.properties.push_back({"data", {{std::string(data->second)}}});
    }
    return tileset;
  }

  Node project_;
  ExternalFiles externals_;
  EditorMap map_;
  // Their text is the project's own, which outlives the reader.
  std::map<std::string_view, LayerDefinition> layers_;
  std::map<std::string_view, Node> entities_;
  std::map<std::string_view, Tileset> tilesets_;
};

}  // namespace

EditorMap read_ldtk(const Files& files, const Source& source) {
  const Tree tree = parse_xml_or_json(source);
  const Node root = tree.root();
  if (root.type() == NodeType::table && root["layerInstances"]) {
    throw root.error("this is one level of an LDtk project; give the .ldtk file, and --level NAME");
  }
  if (root.type() != NodeType::table || (!root["levels"] && !root["worlds"])) {
    throw root.error("this is not an LDtk project: it has no `levels`");
  }
  return LdtkReader(files, root).read();
}

}  // namespace keyway::formats
