// Making and inspecting levels.

#include "formats/common/files.hpp"
#include "keyway/level_builder.hpp"
#include "module.hpp"
#include "render/picture/picture.hpp"

namespace keyway::python {
namespace {

template <class Number>
using Grid = nb::ndarray<const Number, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// Paths cross as bytes, since a name on disk need not be UTF-8.
FileSource source_over(const nb::callable& read, const nb::callable& list) {
  const auto name = [](const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return nb::bytes(text.data(), text.size());
  };
  return {.read = [=](const std::filesystem::path& file) -> std::optional<std::string> {
            const nb::object bytes = read(name(file));
            if (bytes.is_none()) return std::nullopt;
            return std::string(view_of(nb::bytes(bytes)));
          },
          .list =
              [=](const std::filesystem::path& folder) {
                std::vector<std::filesystem::path> files;
                for (const nb::handle each : list(name(folder))) {
                  files.push_back(formats::path_from_utf8(view_of(nb::bytes(each))));
                }
                return files;
              }};
}

std::vector<NativeLevel> open_file(const nb::bytes& path, const std::string& format,
                                   const std::optional<nb::bytes>& rules, const std::string& level,
                                   const nb::callable& read, const nb::callable& list) {
  bindings::OpenOptions options{.format = format, .level = level, .files = source_over(read, list)};
  if (rules) options.rules = view_of(*rules);
  std::vector<NativeLevel> levels;
  for (const auto& shared : bindings::open_levels(view_of(path), options))
    levels.push_back({shared});
  return levels;
}

/// `things` has the keyword arguments of `Level.from_array`.
NativeLevel from_array(const Grid<std::uint8_t>& terrain, const std::optional<Grid<double>>& costs,
                       const nb::dict& things) {
  const auto side = [&](std::size_t axis) {
    return static_cast<int>(std::min<std::size_t>(terrain.shape(axis), INT32_MAX));
  };
  LevelBuilder builder(bindings::terrain_level(side(1), side(0), {terrain.data(), terrain.size()}));
  for (int y = 0; costs && y < side(0); ++y) {
    for (int x = 0; x < side(1); ++x) builder.set_cost({x, y}, (*costs)(y, x));
  }
  for (const Point cell : cells_of(things["starts"], "start")) builder.add_start(cell);
  for (const Point cell : cells_of(things["exits"], "exits")) builder.add_exit(cell);
  for (const Point cell : cells_of(things["loot"], "loot")) builder.add_loot(cell);
  for (const auto [cell, kind] : nb::dict(things["items"])) {
    builder.add_item(cell_of(cell, "a key of items"), nb::cast<std::string_view>(kind));
  }
  for (const auto [cell, kind] : nb::dict(things["doors"])) {
    builder.add_door(cell_of(cell, "a key of doors"), nb::cast<std::string_view>(kind));
  }
  for (const nb::handle kind : things["spent"]) builder.set_spent(nb::cast<std::string_view>(kind));
  builder.set_diagonals(bindings::value_named<Diagonals>(
      "diagonals", nb::cast<std::string_view>(things["diagonals"])));
  return {bindings::relabelled(builder.build())};
}

nb::bytes terrain_of(const NativeLevel& level) {
  const Rect bounds = level.grid().bounds();
  std::string cells;
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
      cells += static_cast<char>(level.grid().terrain({x, y}));
    }
  }
  return nb::bytes(cells.data(), cells.size());
}

nb::list to_list(std::span<const Point> cells) {
  nb::list list;
  for (const Point cell : cells) list.append(to_tuple(cell));
  return list;
}

/// (cell, kind, count) for each item or door.
template <class Thing>
nb::list to_list(const Level& level, std::span<const Thing> things) {
  nb::list list;
  for (const Thing& thing : things) {
    list.append(
        nb::make_tuple(to_tuple(thing.at), to_str(level.kinds()[thing.kind].name), thing.count));
  }
  return list;
}

NativeLevel with_edits(
    const NativeLevel& level,
    const std::vector<std::tuple<std::string, nb::object, std::string, std::string>>& rows) {
  std::vector<Edit> edits;
  edits.reserve(rows.size());
  for (const auto& [what, at, item, role] : rows) {
    edits.push_back(bindings::edit_named(level.grid(), what, cell_of(at, "at"), item, role));
  }
  return {bindings::relabelled(edited(level.grid(), edits), *level.shared)};
}

}  // namespace

void add_levels(nb::module_& module) {
  using Self = const NativeLevel&;
  nb::class_<NativeLevel>(module, "Level")
      .def("bounds",
           [](Self self) {
             const Rect bounds = self.grid().bounds();
             return std::tuple(bounds.x, bounds.y, bounds.width, bounds.height);
           })
      .def("title", [](Self self) { return to_str(self.shared->title()); })
      .def("warnings",
           [](Self self) {
             nb::list warnings;
             for (const std::string& warning : self.loaded().warnings)
               warnings.append(to_str(warning));
             return warnings;
           })
      .def("doubts",
           [](Self self) {
             nb::list doubts;
             for (const Doubt& doubt : self.grid().doubts()) doubts.append(to_str(doubt.message()));
             return doubts;
           })
      .def("terrain", terrain_of)
      .def("starts", [](Self self) { return to_list(self.grid().starts()); })
      .def("exits", [](Self self) { return to_list(self.grid().exits()); })
      .def("loot", [](Self self) { return to_list(self.grid().loot()); })
      .def("items", [](Self self) { return to_list(self.grid(), self.grid().items()); })
      .def("doors", [](Self self) { return to_list(self.grid(), self.grid().doors()); })
      .def("edited", with_edits)
      .def("svg", [](Self self) { return to_str(render::svg_picture(*self.shared, {})); });

  module.def(
      "parse",
      [](const nb::bytes& text, const std::optional<std::string>& rules,
         const std::string& format) {
        return NativeLevel{bindings::parse(view_of(text), rules, format)};
      },
      nb::arg(), nb::arg().none(), nb::arg());
  module.def("open", open_file, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
             nb::arg());
  module.def("from_array", from_array, nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace keyway::python
