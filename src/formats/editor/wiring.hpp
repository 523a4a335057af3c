#pragma once

// Turns references between objects into the names that a level works with: a kind that a key and
// its doors share, and a flag that switches and their gates share. Either end may refer to the
// other. A door or a gate needs all that it refers to, and opens to any one that `opens` it.

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/editor/editor_map.hpp"
#include "formats/editor/matches.hpp"

namespace keyway::formats {

/// Finds the objects that a property or a rule means.
class ObjectIndex {
 public:
  ObjectIndex(const EditorMap& map, double cell_size);

  /// The object that a value of `holder`'s refers to; or those of this name, or else of this class.
  /// Throws `InputError` for a reference to an object that is gone.
  [[nodiscard]] std::vector<std::size_t> find(const Value& value, std::size_t holder) const;
  [[nodiscard]] std::vector<std::size_t> named(std::string_view name) const;

  /// The area that a place such as `Hall:4,7` or `Rifle` is in, if that is plain.
  [[nodiscard]] std::optional<std::size_t> area_of(std::string_view place) const;
  /// Lets an object go by its properties' values in `area_of`.
  void add_aliases(std::size_t object);

 private:
  using Index = std::map<std::string_view, std::vector<std::size_t>>;

  const EditorMap& map_;
  double cell_size_;
  Index by_name_;
  Index by_class_;
  Index by_alias_;
};

/// Leaves no reference in `matches.objects` but a link's, and notes the areas that they connect.
/// Throws `InputError` for a reference that leads nowhere.
void wire_objects(const EditorMap& map, const Rules& rules, Matches& matches);

/// A door or a gate that nothing opens becomes what its rule's `else` says, or stays as it is.
void settle_unwired(Meaning& meaning, std::string_view name);

}  // namespace keyway::formats
