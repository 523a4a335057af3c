#pragma once

// What an editor's file holds, in one form for every editor: things with a place and traits.

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/common/files.hpp"
#include "formats/common/traits.hpp"
#include "formats/common/wording.hpp"

namespace keyway::formats {

/// No coordinate is further from 0 than this many cells, so sums of a few fit an int.
inline constexpr int furthest_cell = 1 << 28;

/// The tag of a Tiled tile that has collision shapes.
inline constexpr std::string_view collision_tag = "collision";

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

/// An LDtk level, or a Tiled map.
struct Area {
  std::string name{};  ///< Empty for a Tiled map on its own.
  std::string file{};
  Box extent{};  ///< In its own coordinates.
  /// Where its 0,0 is in its world; nothing if the layout is a mere list.
  std::optional<Spot> origin{};
  int world = 0;
  int depth = 0;
  bool infinite = false;  ///< It grows to hold its objects.
};

struct Shape {
  std::vector<Spot> outline{};  ///< At least one corner.
  bool closed = true;           ///< If not, a line through the corners.

  [[nodiscard]] Box bounds() const;
  [[nodiscard]] Spot centre() const;
};

/// A Tiled object or an LDtk entity.
struct Object {
  Traits traits{};
  Shape shape{};
  std::size_t area = 0;
  Position position{};
  Spot anchor{};       ///< Where it stands: by its pivot or its feet, or else its centre.
  bool askew = false;  ///< Rotated to about halfway between two directions.
};

/// Like cells that follow each other in reading order.
struct Run {
  std::uint32_t first = 0;
  std::uint32_t length = 0;
  std::uint32_t traits = 0;  ///< An index into `EditorMap::cell_traits`.
};

/// A rectangle of a layer's cells.
struct Chunk {
  Point corner{};
  int width = 1;
  std::vector<Run> runs{};  ///< Empty cells are left out.
};

/// A layer of tiles or IntGrid values.
struct CellLayer {
  std::size_t area = 0;
  Spot offset{};
  double cell_size = 1;
  /// Its part of `EditorMap::cell_traits`: first an empty cell's, then those of what it holds.
  std::uint32_t empty_traits = 0;
  std::uint32_t end_traits = 0;
  std::vector<Chunk> chunks{};

  /// Calls `visit(traits, first cell, length)` for each row's part of each run.
  template <class Visit>
  void for_each_row_of_runs(Visit visit) const {
    for (const Chunk& block : chunks) {
      const auto width = static_cast<std::uint32_t>(block.width);
      for (const Run& run : block.runs) {
        for (std::uint32_t at = run.first, end = run.first + run.length; at < end;) {
          const std::uint32_t length = std::min(width - at % width, end - at);
          visit(run.traits,
                Point{block.corner.x + static_cast<int>(at % width),
                      block.corner.y + static_cast<int>(at / width)},
                static_cast<int>(length));
          at += length;
        }
      }
    }
  }

  [[nodiscard]] Box box_of(Point cell, int length = 1) const {
    return {offset.x + cell.x * cell_size, offset.y + cell.y * cell_size, length * cell_size,
            cell_size};
  }
};

/// What a Tiled map uses of a project that was not found.
struct MissingTypes {
  bool any = false;
  /// Properties that may be references or flags, for all that the map says.
  std::set<std::string> untyped{};
  /// Why the project's types may be wrong or missing, where the map uses any.
  Doubts doubts{};
};

enum class Editor : std::uint8_t { tiled, ldtk, csv };

struct EditorMap {
  Editor editor = Editor::tiled;
  std::string file{};
  double cell_size = 1;  ///< Unless a layer that matters has another.
  std::vector<Area> areas{};
  std::vector<Object> objects{};
  std::map<std::pair<std::size_t, std::string>, std::size_t> object_ids{};
  std::vector<Traits> cell_traits{};
  /// Where a tile of `cell_traits` is drawn, from the corner of its cell.
  std::map<std::uint32_t, Box> pictures{};
  std::vector<CellLayer> layers{};
  std::unordered_map<std::uint64_t, std::uint32_t> traits_by_number{};  ///< Of the last layer.
  MissingTypes missing_types{};
  std::vector<std::string> warnings{};
  Doubts doubts{};

  /// Starts a layer, and gives it its empty cell.
  CellLayer& add_layer(CellLayer layer, Traits empty_cell);
  /// The index of the traits of the last layer's cells that have this `number`. `describe` fills
  /// them in when the number is new, and is given the index.
  template <class Describe>
  std::uint32_t traits_of(std::uint64_t number, Describe describe) {
    CellLayer& layer = layers.back();
    const auto [entry, is_new] = traits_by_number.try_emplace(number, layer.end_traits);
    if (!is_new) return entry->second;
    Traits traits = cell_traits[layer.empty_traits];
    describe(traits, entry->second);
    cell_traits.push_back(std::move(traits));
    return layer.end_traits++;
  }
  /// Names the object that is added next. Tiled's ids hold within an area, and LDtk's across all.
  void add_id(std::size_t area, std::string_view id);
  /// The object that one in `area` means by `id`; nothing if it has been deleted.
  [[nodiscard]] std::optional<std::size_t> referent(std::size_t area, std::string_view id) const;

  [[nodiscard]] std::string_view property_word() const {
    return editor == Editor::ldtk ? "field" : "property";
  }

  /// `4,7`, or `Area:4,7` if there are several areas, for cells of `size` units.
  [[nodiscard]] std::string place(std::size_t area, Spot spot, double size) const;
  /// Such as "`Door` at 4,7".
  [[nodiscard]] std::string describe(const Object& object, double size) const;
};

/// The cell of `size` units that `spot` is in.
Point cell_under(Spot spot, double size);
Spot centre_of(Box box);
Shape shape_of(Box box);
/// The cells of `size` units that an area's extent reaches into.
Rect cells_of(Box extent, double size);

/// The least block of cells that holds both. Throws `InputError` if it is past the size limit.
Rect checked_union(Rect a, Rect b, std::string_view file, Position position = {});

/// What a designer would call the thing: its name, class or value; empty if it has none.
std::string_view title_of(const Traits& traits);

/// About the memory that a copy takes.
std::uint64_t weight_of(const Traits& traits);

struct Flips {
  bool diagonal = false;  ///< Applied first.
  bool horizontal = false;
  bool vertical = false;

  /// Tiled keeps them in the top bits of a tile's number.
  static Flips of(std::uint32_t gid) {
    return {(gid >> 29 & 1) != 0, (gid >> 31) != 0, (gid >> 30 & 1) != 0};
  }
};

inline constexpr std::uint32_t tile_id_bits = 0x0FFFFFFF;

/// Turns a tile's directions. Flips act on its picture, where an isometric map's axes lie aslant.
void flip(Traits& traits, Flips flips, bool isometric = false);

/// Reads a map or a world. Without `project`, the nearest one is looked for.
EditorMap read_tiled(const Files& files, const Source& source,
                     const std::optional<std::filesystem::path>& project = {});
EditorMap read_ldtk(const Files& files, const Source& source);
/// A grid of tile numbers, as both editors export a layer.
EditorMap read_csv(const Source& source);

}  // namespace keyway::formats
