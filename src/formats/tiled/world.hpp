#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/common/traits.hpp"
#include "formats/tree/tree.hpp"

namespace keyway::formats {

struct WorldMap {
  std::filesystem::path path{};
  std::string name{};  ///< The file's stem, or more of its path if two maps share that.
  Spot corner{};       ///< In the world, in pixels.
  Node entry;          ///< What names it in the world.
};

bool is_world(Node root);

/// The maps that a `.world` lists, then those in its folder whose names fit its patterns; at least
/// one. Throws `InputError`.
std::vector<WorldMap> maps_of_world(const Files& files, Node world, Doubts& doubts);

}  // namespace keyway::formats
