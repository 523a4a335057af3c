
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/numbers.hpp"
#include "formats/tiled/tiled.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

/// Exact for quarter turns, so that a turned door still ends on the edges of cells.
Spot rotated(Spot at, double degrees) {
  const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
  double sine = std::sin(radians);
  double cosine = std::cos(radians);
  if (std::fmod(degrees, 90) == 0) {
    sine = std::round(sine);
    cosine = std::round(cosine);
  }
  return {at.x * cosine - at.y * sine, at.x * sine + at.y * cosine};
}

/// A rectangle from 0,0 whose corners are quarters of an ellipse.
std::vector<Spot> rounded_outline(Spot size, Spot radius) {
  constexpr int steps = 16;
  std::vector<Spot> outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Spot centre{quarter == 0 || quarter == 3 ? size.x - radius.x : radius.x,
                      quarter < 2 ? size.y - radius.y : radius.y};
    for (int step = 0; step <= steps; ++step) {
      const Spot along = rotated({1, 0}, 90.0 * quarter + 90.0 * step / steps);
      outline.push_back({centre.x + along.x * radius.x, centre.y + along.y * radius.y});
    }
  }
  return outline;
}

/// JSON lists the points; XML has them in one attribute, as `0,0 8,-4`.
std::vector<Spot> read_points(Node shape) {
  std::vector<Spot> points;
  if (shape.type() == NodeType::list) {
    for (const Node each : shape) points.push_back(read_spot(each, "x", "y"));
    return points;
  }
  for (const std::string_view pair : detail::split(shape["points"].text(), ' ')) {
    if (pair.empty()) continue;
    const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
    const auto x = parse_number<double>(pair.substr(0, comma));
    const auto y = parse_number<double>(pair.substr(comma + 1));
    if (!x || !y || pair[comma] != ',') throw shape["points"].must_be("pairs such as 0,0 8,-4");
    points.push_back({*x, *y});
  }
  return points;
}

using Form = ObjectFields::Form;

ObjectFields read_fields(Tiled& tiled, Node node, const TilesetList& tilesets);

const ObjectFields& read_template(Tiled& tiled, Node reference) {
  const auto [entry, is_new] = tiled.templates.try_emplace(ExternalFiles::path_of(reference));
  std::optional<ObjectFields>& fields = entry->second;
  if (!is_new && !fields) {
    throw reference.error(concat("template cycle: ", ticked(reference.text()),
                                 " leads back to itself; remove one `template`"));
  }
  if (is_new) {
    if (++tiled.template_depth > detail::max_nesting) throw reference.error(too_deep());
    const Tree tree = tiled.externals.open(reference, "template");
    const std::string_view type = document_type(tree.root());
    if ((type != "template" && !type.empty()) || !tree.root()["object"]) {
      throw reference.error(concat(ticked(reference.text()), " is not a Tiled template"));
    }
    fields = read_fields(tiled, tree.root()["object"], tiled.read_tilesets(tree.root()));
    --tiled.template_depth;
  }
  return *fields;
}

ObjectFields read_fields(Tiled& tiled, Node node, const TilesetList& tilesets) {
  ObjectFields fields = node["template"] ? read_template(tiled, node["template"]) : ObjectFields{};
  // Tiled takes an empty name, class, tile or size for one that was left out.
  if (!node["name"].text().empty()) fields.name = node["name"].text();
  if (!class_of(node).empty()) fields.class_name = class_of(node);
  if (const Node gid = node["gid"]; is_set(gid)) {
    fields.tile = tilesets.find(static_cast<std::uint32_t>(gid.integer(0, UINT32_MAX)), gid);
  }
  const Spot size = read_spot(node, "width", "height");
  if (!node["template"] || (size.x > 0 && size.y > 0)) fields.size = size;
  Properties own = tiled.read_properties(node["properties"]);
  own.merge(fields.properties);
  fields.properties = std::move(own);
  fields.rotation = node["rotation"].number_or(fields.rotation);
  if (is_set(node["ellipse"])) fields.form = Form::ellipse;
  if (is_set(node["capsule"])) fields.form = Form::capsule;
  if (is_set(node["point"])) fields.form = Form::point;
  if (node["polygon"] || node["polyline"]) {
    fields.form = node["polygon"] ? Form::polygon : Form::polyline;
    fields.points = read_points(node[node["polygon"] ? "polygon" : "polyline"]);
  }
  return fields;
}

Traits traits_of(Tiled& tiled, ObjectFields fields, Traits traits, bool isometric) {
  const bool classed_by_tile = fields.tile && fields.class_name.empty();
  if (fields.tile) {
    const Tileset::Tile& tile = fields.tile->tile();
    fields.tile->describe(traits, isometric);
    fields.properties.insert(tile.properties.begin(), tile.properties.end());
    if (classed_by_tile) fields.class_name = tile.class_name;
  }
  tiled.add_defaults(fields.properties, fields.class_name, "object");
  if (classed_by_tile) tiled.add_defaults(fields.properties, fields.class_name, "tile");
  traits.name = std::move(fields.name);
  traits.class_name = std::move(fields.class_name);
  traits.properties = flatten(fields.properties);
  const auto quarters = static_cast<int>(std::lround(std::fmod(fields.rotation, 360) / 90) + 4);
  for (Direction& direction : traits.turned) {
    direction = static_cast<Direction>((static_cast<int>(direction) + quarters) % 4);
  }
  return traits;
}

/// Gives it its shape and its anchor: on the screen, from its own position, and not yet rotated.
void draw(const ObjectFields& fields, const Projection& projection, Object& object) {
  const Spot size = fields.size;
  if (fields.tile) {
    const double width = size.x != 0 ? size.x : fields.tile->size().x;
    const double height = size.y != 0 ? size.y : fields.tile->size().y;
    const Spot alignment =
        fields.tile->tileset->alignment.value_or(Spot{projection.isometric ? 0.5 : 0, 1});
    const Box frame{-alignment.x * width, -alignment.y * height, width, height};
    const Box picture = fields.tile->picture(frame);
    object.shape = projection.ground_under(picture, frame.y + height);
    object.anchor = object.shape.centre();
    // A tall figure stands on its feet.
    if (!projection.isometric && alignment.y == 1 && picture.height > picture.width) {
      object.anchor.y =
          picture.y + picture.height - std::min(picture.height, projection.tile_size.y) / 2;
    }
    return;
  }
  const double radius = std::min(size.x, size.y) / 2;
  std::vector<Spot> outline = fields.points;
  if (fields.form == Form::rectangle) outline = shape_of({0, 0, size.x, size.y}).outline;
  if (fields.form == Form::ellipse) outline = rounded_outline(size, {size.x / 2, size.y / 2});
  if (fields.form == Form::capsule) outline = rounded_outline(size, {radius, radius});
  if (fields.form == Form::point || outline.empty()) outline = {{0, 0}};
  for (Spot& corner : outline) corner = projection.object_to_screen(corner);
  object.shape = {std::move(outline), fields.form != Form::polyline};
}

}  // namespace

Object Tiled::read_object(Node node, const TilesetList& tilesets, const Projection& projection,
                          const Traits& layer, Spot offset) {
  ObjectFields fields = read_fields(*this, node, tilesets);
  Object object{.position = node.position(),
                .askew = std::abs(std::remainder(fields.rotation, 90)) > 30};
  draw(fields, projection, object);
  const Spot origin = projection.object_to_screen(read_spot(node, "x", "y"));
  const auto place = [&](Spot at) {
    at = rotated(at, fields.rotation);
    at = projection.screen_to_cells({offset.x + origin.x + at.x, offset.y + origin.y + at.y});
    if (std::abs(at.x) <= furthest_cell && std::abs(at.y) <= furthest_cell) return at;
    throw node.error("this object reaches past the limit of 2^28 cells; move or resize it");
  };
  for (Spot& corner : object.shape.outline) corner = place(corner);
  object.anchor = fields.tile ? place(object.anchor) : object.shape.centre();
  object.traits = traits_of(*this, std::move(fields), layer, projection.isometric);
  externals.count(weight_of(object.traits) + object.shape.outline.size() * sizeof(Spot), node);
  return object;
}

}  // namespace keyway::formats
