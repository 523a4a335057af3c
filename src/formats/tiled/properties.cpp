#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "formats/tiled/tiled.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

CustomType class_with(const std::vector<Node>& declarations) {
  CustomType type;
  for (const Node member : declarations) type.members.emplace(member["name"].text(), member);
  return type;
}

void read_object_types(Tiled& tiled, Node types) {
  for (const Node each : types) {
    const CustomType type = class_with(members(each, "properties", "property"));
    tiled.types.try_emplace({each["name"].text(), "object"}, type);
    tiled.types.try_emplace({each["name"].text(), "tile"}, type);
  }
}

}  // namespace

void Tiled::read_project(const Source& source) {
  const Node root = project_trees.emplace_back(parse_xml_or_json(source)).root();
  if (root.type() == NodeType::list || root.key() == "objecttypes")
    return read_object_types(*this, root);
  if (is_xml(root)) throw root.error("this is not a Tiled project");
  for (const Node each : root["propertyTypes"].as(NodeType::list)) {
    CustomType type = class_with(members(each, "members", "members"));
    for (const Node value : each["values"]) type.values.push_back(value.text());
    type.flags = is_set(each["valuesAsFlags"]);
    const std::string_view name = each["name"].text();
    if (!each["useAs"]) types.try_emplace({name, "property"}, type);
    for (const Node use : each["useAs"]) types.try_emplace({name, use.text()}, type);
  }
  // Tiled names this file whether it exists or not.
  if (const Node name = root["objectTypesFile"]; !name.text().empty()) {
    if (const auto file = files.find(ExternalFiles::path_of(name))) {
      read_object_types(*this, project_trees.emplace_back(parse_xml_or_json(*file)).root());
    }
  }
}

bool Tiled::read_nearest_project(const std::filesystem::path& file) {
  constexpr std::string_view remedy =
      "name the map's own at the top of the rules, as in project = \"game.tiled-project\"";
  std::vector<std::filesystem::path> found;
  for (const std::filesystem::path& folder : files.folders_above(file)) {
    found = files.list(folder);
    std::erase_if(found, [](const auto& each) { return extension_of(each) != ".tiled-project"; });
    if (!found.empty()) break;
  }
  const auto namesake = std::ranges::find(found, file.stem(), &std::filesystem::path::stem);
  if (namesake != found.end()) found = {*namesake};
  if (found.size() > 1) {
    pending.push_back(doubt_at(
        display_name(file), {},
        concat("there are several Tiled projects beside ", ticked(display_name(found.front()))),
        std::string(remedy)));
  }
  for (const std::filesystem::path& each : found) {
    try {
      read_project(files.open(each.lexically_normal()));
    } catch (const InputError& error) {
      pending.push_back({error.file(), error.line(), error.column(),
                         error.cause() + ", so the project's defaults are not used",
                         concat("repair it, or ", remedy)});
    }
  }
  return !found.empty();
}

const CustomType* Tiled::find_type(std::string_view name, std::string_view use) {
  if (name.empty()) return nullptr;
  for (Doubt& doubt : std::exchange(pending, {}))
    map.missing_types.doubts.push_back(std::move(doubt));
  const auto found = types.find({name, use});
  return found == types.end() ? nullptr : &found->second;
}

namespace {

struct TypedValue {
  std::string_view type;         ///< Such as "int", "object", "class" or "list".
  std::string_view custom_type;  ///< The name of a class or an enum.
  Node value;
};

TypedValue typed(Node declaration) {
  const auto either = [&](std::string_view key, std::string_view other) {
    return declaration[key] ? declaration[key] : declaration[other];
  };
  const Node value = either("value", "default");
  // XML puts members, items and text of several lines inside the element.
  const bool inside = is_xml(declaration) && value.text().empty();
  return {declaration["type"].text(), either("propertytype", "propertyType").text(),
          inside ? declaration : value};
}

void add_value(Tiled& tiled, const std::string& name, const TypedValue& value, FlatProperty& flat,
               int depth);

void add_members(Tiled& tiled, const std::string& name, const TypedValue& value, FlatProperty& flat,
                 int depth) {
  const CustomType* type = tiled.find_type(value.custom_type, "property");
  std::map<std::string_view, TypedValue> all;
  if (type == nullptr) {
    tiled.map.missing_types.any = true;
  } else {
    for (const auto& [member, declaration] : type->members) all.emplace(member, typed(declaration));
  }
  if (is_xml(value.value)) {
    const Node own =
        value.value.type() == NodeType::table ? value.value["properties"] : value.value;
    for (const Node each : own) all.insert_or_assign(each["name"].text(), typed(each));
  } else {
    // JSON leaves the types of members to the project.
    for (const Node each : value.value) {
      const auto [entry, unknown] = all.try_emplace(each.key(), TypedValue{"", "", each});
      entry->second.value = each;
      const bool ambiguous =
          each.type() == NodeType::integer ||
          (each.type() == NodeType::text && each.text().find(',') != std::string_view::npos);
      if (unknown && ambiguous)
        tiled.map.missing_types.untyped.insert(concat(name, '.', each.key()));
    }
  }
  for (const auto& [member, each] : all)
    add_value(tiled, concat(name, '.', member), each, flat, depth + 1);
}

/// An enum is saved as a name or a number, and flags as names with commas or as a bit mask.
void add_enum(Tiled& tiled, const TypedValue& value, Property& property) {
  const CustomType* type = tiled.find_type(value.custom_type, "property");
  const std::string_view text = value.value.text();
  const auto number = value.type == "int" ? parse_number<std::int64_t>(text) : std::nullopt;
  const auto add_name = [&](std::string_view name) {
    if (!name.empty()) property.values.push_back({std::string(name)});
  };
  property.saved = text;
  tiled.map.missing_types.any = tiled.map.missing_types.any || type == nullptr;
  if (number && type == nullptr) {
    tiled.map.missing_types.untyped.insert(property.name);
    add_name(text);
  } else if (number && type->flags) {
    for (std::size_t bit = 0; bit < std::min<std::size_t>(type->values.size(), 32); ++bit) {
      if ((*number >> bit & 1) != 0) add_name(type->values[bit]);
    }
  } else if (number) {
    const auto index = static_cast<std::size_t>(*number);
    add_name(index < type->values.size() ? type->values[index] : text);
  } else if (type == nullptr || type->flags) {
    for (const std::string_view name : detail::split(text, ',')) add_name(name);
  } else {
    add_name(text);
  }
}

void add_value(Tiled& tiled, const std::string& name, const TypedValue& value, FlatProperty& flat,
               int depth) {
  const Node node = value.value;
  if (depth > detail::max_nesting) throw node.error(too_deep());
  tiled.externals.count(name.size() + (depth > 0 ? sizeof(Property) : 0), node);
  Property& property = flat[name];
  property.name = name;
  if (value.type == "class" || (node.type() == NodeType::table && !is_xml(node))) {
    add_members(tiled, name, value, flat, depth);
  } else if (value.type == "list" || node.type() == NodeType::list) {
    for (const Node item : node) {
      const bool declared = item.type() == NodeType::table;
      if (!declared && is_xml(node)) continue;  // An attribute.
      add_value(tiled, name, declared ? typed(item) : TypedValue{"", "", item}, flat, depth + 1);
    }
  } else if (node.type() == NodeType::numbers) {
    for (const std::uint32_t number : node.numbers()) property.values.push_back({concat(number)});
  } else if (!value.custom_type.empty()) {
    add_enum(tiled, value, property);
  } else if (!node.text().empty() && !(value.type == "object" && node.text() == "0")) {
    const auto number = value.type == "float" ? parse_number<double>(node.text()) : std::nullopt;
    property.values.push_back(
        {number ? spell_number(*number) : std::string(node.text()), value.type == "object"});
  }
}

}  // namespace

std::vector<Property> flatten(const Properties& properties) {
  std::vector<Property> all;
  for (const auto& [name, flat] : properties) {
    for (const auto& member : flat) all.push_back(member.second);
  }
  return all;
}

Properties Tiled::read_properties(Node all) {
  Properties properties;
  for (const Node each : all) {
    // JSON before Tiled 1.2 has a plain table of names and values.
    const bool declared =
        each.type() == NodeType::table && (all.type() == NodeType::list || is_xml(all));
    const std::string name(declared ? each["name"].text() : each.key());
    add_value(*this, name, declared ? typed(each) : TypedValue{"", "", each}, properties[name] = {},
              0);
  }
  return properties;
}

void Tiled::add_defaults(Properties& properties, std::string_view class_name,
                         std::string_view use) {
  const CustomType* type = find_type(class_name, use);
  if (type == nullptr) return;
  for (const auto& [name, declaration] : type->members) {
    const auto [entry, is_new] = properties.try_emplace(std::string(name));
    if (is_new) add_value(*this, entry->first, typed(declaration), entry->second, 0);
  }
}

}  // namespace keyway::formats
