#pragma once

// Where a map alone does not say what the game will do.

#include <map>
#include <span>
#include <string>
#include <vector>

#include "formats/common/canvas.hpp"
#include "formats/editor/matches.hpp"

namespace keyway::formats {

/// Finds what is undecided, what only a Tiled project could settle, and what is drawn so that its
/// cells or its direction are unclear. It calls `doubt_floors` too.
void find_doubts(const EditorMap& map, const Rules& rules, Matches& matches);

/// Finds what is taken for floor though it looks solid, or though a rule that matches nothing may
/// have been meant for it.
void doubt_floors(const EditorMap& map, const std::vector<ThingGroup>& things, const Rules& rules,
                  Matches& matches);

/// Finds objects that are apart in the editor but fall into one cell, where one is in the way of
/// the other: a key just before its door is then behind it.
class SharedCells {
 public:
  SharedCells(const EditorMap& map, Matches& matches) : map_(map), matches_(matches) {}

  /// Call for each object, before `check`.
  void add(std::size_t object, Point cell);
  void check(std::size_t object, std::span<const Span> cells) const;

 private:
  const EditorMap& map_;
  Matches& matches_;
  std::map<Point, std::vector<std::size_t>> by_cell_;
};

}  // namespace keyway::formats
