
#include <map>
#include <regex>
#include <set>

#include "base/numbers.hpp"
#include "formats/editor/cell_data.hpp"
#include "formats/tiled/tiled.hpp"

namespace keyway::formats {
namespace {

std::regex read_regexp(Node regexp) {
  constexpr std::size_t longest = 256;  // The library recurses on it.
  const std::string text(regexp.required().text());
  try {
    if (text.size() <= longest) {
      if (std::regex compiled(text); compiled.mark_count() == 2) return compiled;
    }
  } catch (const std::regex_error&) {
    // The same advice fixes it.
  }
  throw regexp.must_be("a short regular expression with two groups, as in x(\\d+)-y(\\d+)");
}

void add_matches(const Files& files, Node pattern, std::vector<WorldMap>& maps) {
  const std::regex regexp = read_regexp(pattern["regexp"]);
  const Spot step{pattern["multiplierX"].number_or(1), pattern["multiplierY"].number_or(1)};
  if (step.x == 0 || step.y == 0) throw pattern.error("a pattern's multiplier cannot be 0");
  const Spot offset = read_spot(pattern, "offsetX", "offsetY");
  for (const std::filesystem::path& file : files.list(pattern.tree().path().parent_path())) {
    // A pattern need not spell the extension, and then fits a map's picture and rules too.
    const std::string extension = extension_of(file);
    if (extension != ".tmx" && extension != ".tmj" && extension != ".json" && extension != ".xml") {
      continue;
    }
    const std::string name = display_name(file.filename());
    std::smatch match;
    if (!std::regex_search(name, match, regexp)) continue;
    const auto number = [&](std::size_t group) {
      const std::string text = match.str(group);
      return parse_number<int>(text.substr(text.starts_with('+') ? 1 : 0))
          .value_or(0);  // As Tiled.
    };
    maps.push_back({.path = file.lexically_normal(),
                    .corner = {number(1) * step.x + offset.x, number(2) * step.y + offset.y},
                    .entry = pattern["regexp"]});
  }
}

}  // namespace

bool is_world(Node root) {
  const std::string_view type = document_type(root);
  return type == "world" || (type.empty() && !root["layers"] && (root["maps"] || root["patterns"]));
}

std::vector<WorldMap> maps_of_world(const Files& files, Node world, Doubts& doubts) {
  std::vector<WorldMap> maps;
  for (const Node entry : world["maps"].as(NodeType::list)) {
    maps.push_back({.path = ExternalFiles::path_of(entry["fileName"]),
                    .corner = read_spot(entry, "x", "y"),
                    .entry = entry["fileName"]});
  }
  for (const Node pattern : world["patterns"].as(NodeType::list)) {
    const std::size_t before = maps.size();
    add_matches(files, pattern, maps);
    if (maps.size() > before) continue;
    doubts.push_back(doubt_at(world.tree().file(), pattern["regexp"].position(),
                              "this pattern fits no map in the world's folder",
                              "correct the pattern, or remove it"));
  }
  if (maps.empty()) throw world.error("this world lists no maps, and no pattern of it fits any");

  std::set<std::filesystem::path> seen;
  std::vector<WorldMap> distinct;
  std::map<std::filesystem::path, int> stems;
  for (const WorldMap& map : maps) {
    if (!seen.insert(map.path).second) continue;
    distinct.push_back(map);
    ++stems[map.path.stem()];
  }
  const std::filesystem::path folder = world.tree().path().lexically_normal().parent_path();
  for (WorldMap& map : distinct) {
    map.name = display_name(stems[map.path.stem()] == 1 ? map.path.stem()
                                                        : map.path.lexically_proximate(folder));
  }
  return distinct;
}

}  // namespace keyway::formats
