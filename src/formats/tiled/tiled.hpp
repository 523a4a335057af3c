#pragma once

// The parts of the Tiled reader. Its XML and JSON name most things alike, and are read as one.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/traits.hpp"
#include "formats/editor/cell_data.hpp"
#include "formats/editor/editor_map.hpp"
#include "formats/tree/tree.hpp"

namespace keyway::formats {

inline bool is_xml(Node node) { return !node.tree().root().key().empty(); }

/// XML marks a thing with an element or a 1, and JSON with `true`.
inline bool is_set(Node mark) { return mark && mark.text() != "false" && mark.text() != "0"; }

inline Spot read_spot(Node owner, std::string_view x, std::string_view y) {
  return {owner[x].number_or(0), owner[y].number_or(0)};
}

/// The members of the JSON list `json_key`, or else the XML elements named `xml_key`.
inline std::vector<Node> members(Node parent, std::string_view json_key, std::string_view xml_key) {
  std::vector<Node> found;
  for (const Node child : parent.as(NodeType::table)) {
    if (child.key() == xml_key && child.type() == NodeType::table) {
      found.push_back(child);
    } else if (child.key() == json_key) {
      if (child.type() != NodeType::table) static_cast<void>(child.as(NodeType::list));
      for (const Node member : child) found.push_back(member.as(NodeType::table));
    }
  }
  return found;
}

/// "map", "tileset", "template" or "world"; empty if a JSON file does not say.
inline std::string_view document_type(Node root) {
  if (root.type() != NodeType::table) return "list";
  return is_xml(root) ? root.key() : root["type"].text();
}

/// `class` in Tiled 1.9, and `type` before and since.
inline std::string_view class_of(Node owner) {
  const std::string_view name = owner["class"].text();
  return name.empty() ? owner["type"].text() : name;
}

/// How a Tiled map's cells lie on the screen.
struct Projection {
  Spot tile_size{};
  bool isometric = false;
  Spot
      skew{};  ///< Of an oblique map: how far each row is drawn to the right, and each column down.

  friend bool operator==(const Projection&, const Projection&) = default;

  /// An oblique map is read as an orthogonal one, so a shift on the screen must be set upright.
  [[nodiscard]] Spot upright(Spot shift) const {
    const Spot shear{skew.x / tile_size.y, skew.y / tile_size.x};
    const double scale = 1 - shear.x * shear.y;
    return {(shift.x - shear.x * shift.y) / scale, (shift.y - shear.y * shift.x) / scale};
  }

  /// An isometric map measures objects along its own axes, in units of the tile's height.
  [[nodiscard]] Spot object_to_screen(Spot at) const {
    if (!isometric) return at;
    return {(at.x - at.y) * tile_size.x / tile_size.y / 2, (at.x + at.y) / 2};
  }

  [[nodiscard]] Spot screen_to_cells(Spot at) const {
    const Spot scaled{at.x / tile_size.x, at.y / tile_size.y};
    return isometric ? Spot{scaled.y + scaled.x, scaled.y - scaled.x} : scaled;
  }

  /// The ground that a picture takes up, on the screen. An isometric one stands upright on the
  /// diamond at its foot. What hangs below `baseline`, where it was placed, is its thickness.
  [[nodiscard]] Shape ground_under(Box picture, double baseline) const {
    if (!isometric) return shape_of(picture);
    const double rise = picture.width * tile_size.y / tile_size.x / 2;
    const double foot =
        std::min(picture.y + picture.height, std::max(baseline, picture.y + 2 * rise));
    const double middle = centre_of(picture).x;
    return {{{middle, foot},
             {picture.x, foot - rise},
             {middle, foot - 2 * rise},
             {picture.x + picture.width, foot - rise}}};
  }
};

// A map saves only what differs from its classes' defaults. The classes and enums themselves are
// in a `.tiled-project`, which the map does not name.

/// A class or an enum.
struct CustomType {
  std::map<std::string_view, Node> members{};  ///< A class's, with their types and defaults.
  std::vector<std::string_view> values{};      ///< An enum's.
  bool flags = false;                          ///< A property holds any number of the values.
};

/// One custom property as rules see it: itself, and each member of a class as `property.member`.
using FlatProperty = std::map<std::string, Property>;
/// By name. Tiled overrides a property whole, members and all, so `insert` is inheritance.
using Properties = std::map<std::string, FlatProperty>;

std::vector<Property> flatten(const Properties& properties);

struct Tileset {
  struct Tile {
    std::string class_name{};
    Properties properties{};
    bool collides = false;
    Spot size{};  ///< Of its own image, if it has one.
  };

  std::string name{};
  Spot tile_size{};
  Spot offset{};                    ///< By which its tiles are drawn away from their place.
  std::optional<Spot> alignment{};  ///< Of tile objects, as a share of their size.
  bool fills_cell = false;          ///< In a layer, its tiles are drawn at the map's tile size.
  bool keeps_aspect = false;        ///< Its tiles are not stretched when they are scaled.
  std::int64_t tile_count = 0;      ///< 0 if ids may have gaps.
  std::map<std::uint32_t, Tile> tiles{};
};

/// A global tile id, taken apart.
struct TileRef {
  std::shared_ptr<const Tileset> tileset{};
  std::uint32_t id = 0;
  Flips flips{};

  /// What its tileset says of it.
  [[nodiscard]] const Tileset::Tile& tile() const;
  /// Sets the tileset, the id, the tags and the flips.
  void describe(Traits& traits, bool isometric) const;
  [[nodiscard]] Spot size() const;
  /// Where it is drawn, when it is given `frame` to fill.
  [[nodiscard]] Box picture(Box frame) const;
  [[nodiscard]] bool is_past_the_end() const;
};

/// The tilesets of one map or template.
struct TilesetList {
  std::map<std::uint32_t, std::shared_ptr<const Tileset>> by_first_gid{};

  /// Nothing for an empty cell. Throws `InputError` at `user` if no tileset has the id.
  [[nodiscard]] std::optional<TileRef> find(std::uint32_t gid, Node user) const;
};

/// What an object says of itself, or a template of its objects.
struct ObjectFields {
  enum class Form : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline };

  std::string name{};
  std::string class_name{};
  Properties properties{};
  std::optional<TileRef> tile{};
  Spot size{};
  double rotation = 0;
  Form form = Form::rectangle;
  std::vector<Spot> points{};
};

/// What the maps of a world share. Each file is read only once.
struct Tiled {
  const Files& files;
  EditorMap& map;
  ExternalFiles externals{files};

  // The project, in properties.cpp.
  std::deque<Tree> project_trees{};
  std::map<std::pair<std::string_view, std::string_view>, CustomType> types{};
  Doubts pending{};  ///< Until a type is asked for.
  /// Reads a project, or a file of object types from Tiled 1.8 or before. Throws `InputError`.
  void read_project(const Source& source);
  /// Reads the project in the nearest folder from `file`'s upwards that has any; false if none has.
  /// One that is damaged is a doubt once the map uses a type: it may have nothing to do with it.
  bool read_nearest_project(const std::filesystem::path& file);
  /// The type of this name that may be used as a "property", "object" or "tile"; else null.
  const CustomType* find_type(std::string_view name, std::string_view use);

  /// `all` is what an object or a tile has as its `properties`. They get the defaults and enums of
  /// the project, and what it does not define is noted in the map's `missing_types`.
  Properties read_properties(Node all);
  /// Adds what `properties` lacks from the class, if it may be used as an "object" or a "tile".
  void add_defaults(Properties& properties, std::string_view class_name, std::string_view use);

  std::map<std::filesystem::path, std::shared_ptr<const Tileset>> tileset_files{};
  /// `owner` is a map or a template.
  TilesetList read_tilesets(Node owner);

  /// A template that is still being read has no fields.
  std::map<std::filesystem::path, std::optional<ObjectFields>> templates{};
  int template_depth = 0;
  /// What it lacks comes from its template, then its tile, then its class. `layer` has the traits
  /// that its layer gives; `offset` is on the screen.
  Object read_object(Node node, const TilesetList& tilesets, const Projection& projection,
                     const Traits& layer, Spot offset);
};

struct WorldMap {
  std::filesystem::path path{};
  std::string name{};  ///< The file's stem, or more of its path if two maps share that.
  Spot corner{};       ///< In the world, in pixels.
  Node entry;          ///< What names it in the world.
};

bool is_world(Node root);

/// The maps that a `.world` lists, then those in its folder whose names fit its patterns; at least
/// one. Throws `InputError`.
std::vector<WorldMap> maps_of_world(const Files& files, Node world, Doubts& doubts);

}  // namespace keyway::formats
