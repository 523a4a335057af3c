#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "keyway/geometry.hpp"

namespace keyway::formats {

/// A position within an editor level, in that editor's units.
struct Spot {
  double x = 0;
  double y = 0;

  friend bool operator==(Spot, Spot) = default;
};

/// One value of a property or field.
struct Value {
  std::string text{};
  bool reference = false;      ///< `text` is the id of an object.
  std::optional<Spot> spot{};  ///< Of an LDtk point.
};

struct Property {
  std::string name{};
  std::vector<Value> values{};  ///< None if it is null or empty; several if it is an array.
  std::string saved{};          ///< An enum as the file spells it, which selectors take too.
};

enum class Sort : std::uint8_t { character, object, tile, int_grid, empty_cell };

/// All that a rule can see of a thing. What a thing does not have is empty.
struct Traits {
  Sort sort = Sort::object;
  std::string character{};
  std::string layer{};
  std::string groups{};  ///< The groups that the layer is in, such as `House/Upstairs/`.
  std::string value{};
  std::string value_name{};
  std::string tileset{};
  std::string tile{};
  std::string class_name{};
  std::string name{};
  std::vector<std::string> tags{};
  std::vector<Property> properties{};
  /// Where north, east, south and west point once the thing is flipped and rotated.
  std::array<Direction, 4> turned{Direction::north, Direction::east, Direction::south,
                                  Direction::west};

  [[nodiscard]] const Property* property(std::string_view wanted) const {
    for (const Property& each : properties) {
      if (each.name == wanted) return &each;
    }
    return nullptr;
  }
};

/// Whether `text` fits a selector's pattern: `*` is any run of characters, `?` is one, `\` makes
/// the next one plain, and `3..9` is any whole number in that range. Only "" fits empty text.
/// What each `*` stood for, as short as it can be, is added to `captures`. O(pattern × text).
bool matches(std::string_view pattern, std::string_view text, std::vector<std::string>& captures);

/// Whether `pattern` may fit more than its own text.
bool has_wildcard(std::string_view pattern);

/// The pattern that only `text` fits.
std::string exact_pattern(std::string_view text);

}  // namespace keyway::formats
