#include "formats/tiled/project.hpp"

#include <algorithm>
#include <utility>

#include "formats/tiled/nodes.hpp"

namespace keyway::formats {
namespace {

CustomType class_with(const std::vector<Node>& declarations) {
  CustomType type;
  for (const Node member : declarations) type.members.emplace(member["name"].text(), member);
  return type;
}

}  // namespace

void Project::read(const Source& source) {
  const Node root = trees_.emplace_back(parse_xml_or_json(source)).root();
  if (root.type() == NodeType::list || root.key() == "objecttypes") return read_object_types(root);
  if (is_xml(root)) throw root.error("this is not a Tiled project");
  for (const Node each : root["propertyTypes"].as(NodeType::list)) {
    CustomType type = class_with(members(each, "members", "members"));
    for (const Node value : each["values"]) type.values.push_back(value.text());
    type.flags = is_set(each["valuesAsFlags"]);
    const std::string_view name = each["name"].text();
    if (!each["useAs"]) types_.try_emplace({name, "property"}, type);
    for (const Node use : each["useAs"]) types_.try_emplace({name, use.text()}, type);
  }
  // Tiled names this file whether it exists or not.
  if (const Node name = root["objectTypesFile"]; !name.text().empty()) {
    if (const auto types = files_.find(ExternalFiles::path_of(name))) {
      read_object_types(trees_.emplace_back(parse_xml_or_json(*types)).root());
    }
  }
}

void Project::read_object_types(Node types) {
  for (const Node each : types) {
    const CustomType type = class_with(members(each, "properties", "property"));
    types_.try_emplace({each["name"].text(), "object"}, type);
    types_.try_emplace({each["name"].text(), "tile"}, type);
  }
}

bool Project::read_nearest(const std::filesystem::path& map) {
  constexpr std::string_view remedy =
      "name the map's own at the top of the rules, as in project = \"game.tiled-project\"";
  std::vector<std::filesystem::path> found;
  for (const std::filesystem::path& folder : files_.folders_above(map)) {
    found = files_.list(folder);
    std::erase_if(found, [](const auto& file) { return extension_of(file) != ".tiled-project"; });
    if (!found.empty()) break;
  }
  const auto namesake = std::ranges::find(found, map.stem(), &std::filesystem::path::stem);
  if (namesake != found.end()) found = {*namesake};
  if (found.size() > 1) {
    pending_.push_back(doubt_at(
        display_name(map), {},
        concat("there are several Tiled projects beside ", ticked(display_name(found.front()))),
        std::string(remedy)));
  }
  for (const std::filesystem::path& file : found) {
    try {
      read(files_.open(file.lexically_normal()));
    } catch (const InputError& error) {
      pending_.push_back({error.file(), error.line(), error.column(),
                          error.cause() + ", so the project's defaults are not used",
                          concat("repair it, or ", remedy)});
    }
  }
  return !found.empty();
}

const CustomType* Project::find(std::string_view name, std::string_view use) {
  if (name.empty()) return nullptr;
  for (Doubt& doubt : std::exchange(pending_, {})) doubts_.push_back(std::move(doubt));
  const auto found = types_.find({name, use});
  return found == types_.end() ? nullptr : &found->second;
}

}  // namespace keyway::formats
