#pragma once

// A list of objects, saved as each editor would save it.

#include <map>

#include "keyway/keyway.hpp"
#include "ldtk_maps.hpp"
#include "tiled_maps.hpp"

namespace keyway::testing {

using detail::concat;

/// An object, whose id is its place in the list from 1.
struct Thing {
  std::string class_name;
  Rect cells;
  std::map<std::string, std::string> texts{};
  std::map<std::string, std::vector<int>> references{};
};

inline Thing at(std::string class_name, int x,
                std::map<std::string, std::vector<int>> references = {}) {
  return {std::move(class_name), {x, 0, 1, 1}, {}, std::move(references)};
}

inline std::string as_tiled(Point size, const std::vector<Thing>& things) {
  std::string all;
  int id = 0;
  for (const Thing& thing : things) {
    const Rect cells = thing.cells;
    all += concat("<object id='", ++id, "' type='", thing.class_name, "' x='", cells.x * 8, "' y='",
                  cells.y * 8, "' width='", cells.width * 8, "' height='", cells.height * 8,
                  thing.texts.contains("name") ? "' name='" + thing.texts.at("name") : "",
                  "'><properties>");
    for (const auto& [name, text] : thing.texts)
      all += concat("<property name='", name, "' value='", text, "'/>");
    for (const auto& [name, ids] : thing.references) {
      all += concat("<property name='", name, "' type='list'>");
      for (const int each : ids) all += concat("<item type='object' value='", each, "'/>");
      all += "</property>";
    }
    all += "</properties></object>";
  }
  return tiled::tmx(size.x, size.y, tiled::objects(all));
}

inline void append(std::string& list, std::string_view member) {
  list += concat(list.empty() ? "" : ",", member);
}

inline std::string as_ldtk(Point size, const std::vector<Thing>& things) {
  std::string all;
  int id = 0;
  for (const Thing& thing : things) {
    std::string fields;
    for (const auto& [name, text] : thing.texts)
      append(fields, ldtk::field(name, concat('"', text, '"')));
    for (const auto& [name, ids] : thing.references) {
      std::string list;
      for (const int each : ids) append(list, concat(R"({"entityIid": ")", each, "\"}"));
      append(fields, ldtk::field(name, concat('[', list, ']')));
    }
    const Rect cells = thing.cells;
    append(all, concat(R"({"__identifier": ")", thing.class_name, R"(", "iid": ")", ++id,
                       R"(", "width": )", cells.width * 8, R"(, "height": )", cells.height * 8,
                       R"(, "__pivot": [0.5, 0.5], "px": [)", cells.x * 8 + cells.width * 4, ',',
                       cells.y * 8 + cells.height * 4, R"(], "fieldInstances": [)", fields, "]}"));
  }
  return ldtk::project(concat(
      R"({"identifier": "A", "pxWid": )", size.x * 8, R"(, "pxHei": )", size.y * 8,
      R"(, "layerInstances": [{"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [)",
      all, "]}]}"));
}

inline const std::vector<std::string> no_warnings;

}  // namespace keyway::testing
