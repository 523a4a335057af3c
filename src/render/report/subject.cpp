#include "render/report/subject.hpp"
#include "base/concat.hpp"

namespace keyway::render {

using detail::concat;

std::string Subject::title() const {
  if (judge && judge->count > 1) {
    return concat(loaded.file, " (case ", judge->number, " of ", judge->count, ')');
  }
  return loaded.name.empty() ? loaded.file : concat(loaded.file, " (", loaded.name, ')');
}

std::string Subject::place(Point cell) const {
  std::string name = place_name(loaded, cell);
  if (!judge) return name;
  return concat(name, " = (", cell.y + judge->first_index, ", ", cell.x + judge->first_index, ')');
}

std::string thing_name(const LoadedLevel& level, Point cell) {
  for (const Label& thing : level.things) {
    if (thing.bounds.contains(cell)) return thing.name;
  }
  return {};
}

}  // namespace keyway::render
