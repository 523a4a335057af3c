#pragma once

// A map saves only what differs from its classes' defaults. The classes and enums themselves are
// in a `.tiled-project`, which the map does not name.

#include <deque>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/editor/external_files.hpp"

namespace keyway::formats {

/// A class or an enum.
struct CustomType {
  std::map<std::string_view, Node> members{};  ///< A class's, with their types and defaults.
  std::vector<std::string_view> values{};      ///< An enum's.
  bool flags = false;                          ///< A property holds any number of the values.
};

class Project {
 public:
  Project(const Files& files, Doubts& doubts) : files_(files), doubts_(doubts) {}

  /// Reads a project, or a file of object types from Tiled 1.8 or before. Throws `InputError`.
  void read(const Source& source);
  /// Reads the project in the nearest folder from `map`'s upwards that has any; false if none has.
  /// One that is damaged is a doubt once the map uses a type: it may have nothing to do with it.
  bool read_nearest(const std::filesystem::path& map);

  /// The type of this name that may be used as a "property", "object" or "tile"; else null.
  const CustomType* find(std::string_view name, std::string_view use);

 private:
  void read_object_types(Node types);

  const Files& files_;
  Doubts& doubts_;
  std::deque<Tree> trees_;
  std::map<std::pair<std::string_view, std::string_view>, CustomType> types_;
  Doubts pending_;  ///< Until a type is asked for.
};

}  // namespace keyway::formats
