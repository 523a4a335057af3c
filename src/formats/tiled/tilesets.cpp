
#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "base/numbers.hpp"
#include "formats/tiled/tiled.hpp"

namespace keyway::formats {
namespace {

std::optional<Spot> read_alignment(Node alignment) {
  constexpr std::array<std::string_view, 9> names{"topleft",    "top",    "topright",
                                                  "left",       "center", "right",
                                                  "bottomleft", "bottom", "bottomright"};
  if (alignment.text().empty() || alignment.text() == "unspecified") return std::nullopt;
  const auto found = std::ranges::find(names, alignment.text());
  if (found == names.end()) throw alignment.must_be(one_of(names));
  const auto [row, column] = std::div(static_cast<int>(found - names.begin()), 3);
  return Spot{column / 2.0, row / 2.0};
}

/// JSON before Tiled 1.2 keeps tiles in a table, by id.
std::uint32_t tile_id(Node tile) {
  if (const auto id = parse_number<std::uint32_t>(tile.key())) return *id;
  return static_cast<std::uint32_t>(tile["id"].integer(0, tile_id_bits));
}

/// A tile with an image of its own may use only a part of it.
Spot image_size(Node tile) {
  const Node image = tile["image"];
  const Spot whole = image.type() == NodeType::table ? read_spot(image, "width", "height")
                                                     : read_spot(tile, "imagewidth", "imageheight");
  return {tile["width"].number_or(whole.x), tile["height"].number_or(whole.y)};
}

std::shared_ptr<const Tileset> read_tileset(Tiled& tiled, Node node) {
  Tileset tileset{.name = std::string(node["name"].text()),
                  .tile_size = read_spot(node, "tilewidth", "tileheight"),
                  .offset = read_spot(node["tileoffset"], "x", "y"),
                  .alignment = read_alignment(node["objectalignment"]),
                  .fills_cell = node["tilerendersize"].text() == "grid",
                  .keeps_aspect = node["fillmode"].text() == "preserve-aspect-fit"};
  if (node["image"] && node["tilecount"]) {
    tileset.tile_count = node["tilecount"].integer(0, tile_id_bits);
  }
  for (const Node each : members(node, "tiles", "tile")) {
    tileset.tiles[tile_id(each)] = {
        .class_name = std::string(class_of(each)),
        .properties = tiled.read_properties(each["properties"]),
        .collides = !members(each["objectgroup"], "objects", "object").empty(),
        .size = image_size(each)};
  }
  for (const Node each : node["tileproperties"]) {
    tileset.tiles[tile_id(each)].properties = tiled.read_properties(each);
  }
  return std::make_shared<const Tileset>(std::move(tileset));
}

std::shared_ptr<const Tileset> read_entry(Tiled& tiled, Node entry) {
  const Node source = entry["source"];
  if (!source) return read_tileset(tiled, entry);
  if (source.text().starts_with(":/")) {  // Built into Tiled, for its automapping rules.
    return std::make_shared<const Tileset>(Tileset{.name = std::string(source.text())});
  }
  std::shared_ptr<const Tileset>& kept = tiled.tileset_files[ExternalFiles::path_of(source)];
  if (!kept) {
    const Tree tree = tiled.externals.open(source, "tileset");
    const std::string_view type = document_type(tree.root());
    const bool untyped = type.empty() && tree.root()["tilewidth"];
    if ((type != "tileset" && !untyped) || tree.root()["source"]) {
      throw source.error(concat(ticked(source.text()), " is not a Tiled tileset"));
    }
    kept = read_tileset(tiled, tree.root());
  }
  return kept;
}

}  // namespace

const Tileset::Tile& TileRef::tile() const {
  static const Tileset::Tile plain;
  const auto found = tileset->tiles.find(id);
  return found == tileset->tiles.end() ? plain : found->second;
}

void TileRef::describe(Traits& traits, bool isometric) const {
  traits.tileset = tileset->name;
  traits.tile = std::to_string(id);
  if (tile().collides) traits.tags.emplace_back(collision_tag);
  flip(traits, flips, isometric);
}

Spot TileRef::size() const { return tile().size.x > 0 ? tile().size : tileset->tile_size; }

Box TileRef::picture(Box frame) const {
  const Spot natural = size();
  if (natural.x <= 0 || natural.y <= 0) return frame;
  Spot scale{frame.width / natural.x, frame.height / natural.y};
  Spot drawn{frame.width, frame.height};
  if (tileset->keeps_aspect) {
    scale.x = scale.y = std::min(scale.x, scale.y);
    drawn = {natural.x * scale.x, natural.y * scale.y};
  }
  Spot centre = centre_of(frame);
  if (flips.diagonal) {  // It turns over, and keeps its bottom left corner.
    std::swap(drawn.x, drawn.y);
    const double shift = (frame.height - frame.width) / 2;
    centre = {centre.x + shift, centre.y + shift};
  }
  return {centre.x - drawn.x / 2 + tileset->offset.x * scale.x,
          centre.y - drawn.y / 2 + tileset->offset.y * scale.y, drawn.x, drawn.y};
}

bool TileRef::is_past_the_end() const {
  return tileset->tile_count > 0 && id >= tileset->tile_count && !tileset->tiles.contains(id);
}

std::optional<TileRef> TilesetList::find(std::uint32_t gid, Node user) const {
  const std::uint32_t id = gid & tile_id_bits;
  if (id == 0) return std::nullopt;
  auto owner = by_first_gid.upper_bound(id);
  if (owner == by_first_gid.begin()) {
    throw user.error(concat("tile ", id, " belongs to no tileset; the file is missing a tileset"));
  }
  --owner;

  return TileRef{owner->second, id - owner->first, Flips::of(gid)};
}

TilesetList Tiled::read_tilesets(Node owner) {
  TilesetList list;
  for (const Node entry : members(owner, "tilesets", "tileset")) {
    const auto first_gid = static_cast<std::uint32_t>(entry["firstgid"].integer(1, tile_id_bits));
    list.by_first_gid[first_gid] = read_entry(*this, entry);
  }
  return list;
}

}  // namespace keyway::formats
