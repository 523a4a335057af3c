// Templates, custom types and the project's defaults.

#include "tiled_maps.hpp"

namespace keyway::testing::tiled {
namespace {

const File project{"game.tiled-project", R"({"propertyTypes": [
  {"name": "Keys", "type": "enum", "storageType": "string", "values": ["red", "blue"], "valuesAsFlags": true},
  {"name": "Bits", "type": "enum", "storageType": "int", "values": ["red", "blue", "gold"], "valuesAsFlags": true},
  {"name": "Index", "type": "enum", "storageType": "int", "values": ["red", "blue"]},
  {"name": "Phrase", "type": "enum", "storageType": "string", "values": ["red, dark"]},
  {"name": "Bag", "type": "class", "members": [
    {"name": "keys", "type": "string", "propertyType": "Keys", "value": "blue"},
    {"name": "owner", "type": "object", "value": 0}]},
  {"name": "Chest", "type": "class", "useAs": ["object"], "members": [
    {"name": "gives", "type": "string", "value": "class"},
    {"name": "bag", "type": "class", "propertyType": "Bag", "value": {"keys": "red"}}]},
  {"name": "Wall", "type": "class", "useAs": ["tile"], "members": [
    {"name": "gives", "type": "string", "value": "wall"}]}]})"};

std::string json_map(std::string_view all) {
  return concat(R"({"width": 4, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
    {"type": "objectgroup", "name": "Things", "objects": [)",
                all, "]}]}");
}
std::string json_chest(std::string_view property) {
  return json_map(concat(R"({"type": "Chest", "properties": [)", property, "]}"));
}
std::string xml_chest(std::string_view property, std::string_view attributes = "") {
  return tmx(1, 1,
             objects(concat(R"(<object type="Chest" )", attributes, "><properties>", property,
                            "</properties></object>")));
}

/// The values of a property, as the kinds that things then give.
std::string values(std::string map, std::string_view property,
                   const std::vector<File>& others = {project}) {
  const LoadedLevel loaded = load(with_rules(
      std::move(map), concat("[[legend]]\nlayer = '*'\nis = 'item'\nitem = '{", property, "}'"),
      others));
  std::string kinds;
  for (const Item& item : loaded.level.items()) kinds += loaded.level.kinds()[item.kind].name + ';';
  return kinds;
}

TEST(TiledProperties, AnEnumGivesItsNamesHoweverItIsStored) {
  struct Case {
    std::string_view custom_type, type, saved, expected;
  };
  for (const Case& each : {Case{"Keys", "string", "\"red,blue\"", "red;blue;"},
                           {"Bits", "int", "5", "red;gold;"},
                           {"Index", "int", "1", "blue;"},
                           {"Phrase", "string", "\"red, dark\"", "red, dark;"}}) {
    const std::string quoted =
        each.type == "int" ? concat('"', each.saved, '"') : concat(each.saved);
    const std::string xml =
        xml_chest(concat(R"(<property name="p" type=")", each.type, R"(" propertytype=")",
                         each.custom_type, R"(" value=)", quoted, "/>"));
    EXPECT_EQ(values(xml, "p"), each.expected);
    EXPECT_EQ(
        values(json_chest(concat(R"({"name": "p", "type": ")", each.type, R"(", "propertytype": ")",
                                 each.custom_type, R"(", "value": )", each.saved, '}')),
               "p"),
        each.expected);
    // A selector also takes it as it is saved.
    EXPECT_EQ(drawn(load(with_rules(
                  xml, concat("[[legend]]\nis = 'rock'\nproperty.p = ", each.saved), {project}))),
              "*\n");
  }
  EXPECT_EQ(values(xml_chest(R"(<property name="p" value="a,b"/>)"), "p"), "a,b;");
}

TEST(TiledProperties, ClassesInAListHaveMembersAndDefaults) {
  EXPECT_EQ(values(xml_chest(R"(<property name="p" type="list">
      <item type="class" propertytype="Bag"><properties><property name="keys" value="gold"/></properties></item>
      <item type="list"><item type="class" propertytype="Bag"/></item></property>)"),
                   "p.keys"),
            "gold;blue;");
  EXPECT_EQ(values(json_chest(R"({"name": "p", "type": "list", "value": [
      {"type": "class", "propertytype": "Bag", "value": {"keys": "gold,red"}},
      {"type": "class", "propertytype": "Bag", "value": {}}]})"),
                   "p.keys"),
            "gold;red;blue;");
}

TEST(TiledProperties, AJsonMemberHasTheTypeThatTheProjectGivesIt) {
  const std::string map = json_map(R"({"id": 1, "type": "Lever", "properties": [
      {"name": "bag", "type": "class", "propertytype": "Bag", "value": {"owner": 2}}]},
    {"id": 2, "type": "Gate", "x": 16})");
  EXPECT_EQ(doors_of(load(
                with_rules(map, replaced(std::string(legend), "{to}", "{bag.owner}"), {project}))),
            "2,0 1 Lever@0,0 #0");
}

TEST(TiledProperties, AValueComesFromTheObjectThenItsTemplateThenItsTileThenItsClass) {
  const std::string own = R"(<property name="gives" value="own"/>)";
  const File from_template{
      "maps/t.tx", concat("<template><object><properties>", replaced(own, "own", "template"),
                          "</properties></object></template>")};
  const auto gives = [&](std::string_view property, std::string_view attributes) {
    return values(replaced(xml_chest(property, attributes), R"("colour")", R"("gives")"), "gives",
                  {project, from_template});
  };
  EXPECT_EQ(gives(own, R"(template="t.tx" gid="4" y="8")"), "own;");
  EXPECT_EQ(gives("", R"(template="t.tx" gid="4" y="8")"), "template;");
  EXPECT_EQ(gives("", R"(gid="4" y="8")"), "red;");
  EXPECT_EQ(gives("", ""), "class;");
  EXPECT_EQ(values(xml_chest(""), "bag.keys"), "red;");
  EXPECT_EQ(values(tmx(2, 1, layer("2,0") + objects(R"(<object gid="2" x="8" y="8"/>)")), "gives"),
            "wall;wall;");
}

TEST(TiledProperties, AClassIsOverriddenWholeAndNotMemberByMember) {
  const File from_template{"maps/t.tx", R"(<template><object><properties>
    <property name="p" type="class" propertytype="Bag"><properties>
     <property name="keys" value="gold"/></properties></property></properties></object></template>)"};
  EXPECT_EQ(values(xml_chest("", R"(template="t.tx")"), "p.keys", {project, from_template}),
            "gold;");
  EXPECT_EQ(values(xml_chest(R"(<property name="p" type="class" propertytype="Bag"/>)",
                             R"(template="t.tx")"),
                   "p.keys", {project, from_template}),
            "blue;");
}

TEST(TiledProperties, WhatAnInstanceLeavesEmptyIsItsTemplates) {
  const File gate{"maps/t.tx",
                  concat("<template>", tileset,
                         R"(<object name="Gate" gid="2" width="16" height="8"/></template>)")};
  for (
      const std::string& map :
      {tmx(4, 1,
           objects(
               R"(<object template="t.tx" name="" type="" gid="0" y="8" width="32" height="0"/>)")),
       json_map(
           R"({"template": "t.tx", "name": "", "type": "", "y": 8, "width": 0, "height": 0})")}) {
    const LoadedLevel loaded = load(with_rules(map, legend, {gate}));
    EXPECT_EQ(drawn(loaded), "**..\n");
    EXPECT_EQ(loaded.things.at(0).name, "Gate");
  }
}

TEST(TiledProperties, OldObjectTypesGiveDefaultsToo) {
  const File old{"game.tiled-project", R"({"objectTypesFile": "types"})"};
  for (
      const char* types :
      {R"(<objecttypes><objecttype name="Chest">
        <property name="gives" type="string" default="old"/></objecttype></objecttypes>)",
       R"([{"name": "Chest", "properties": [{"name": "gives", "type": "string", "value": "old"}]}])"}) {
    EXPECT_EQ(values(xml_chest(""), "gives", {old, {"types", types}}), "old;");
  }
}

TEST(TiledProperties, TheNearestProjectCountsAndADoubtfulOneIsADoubt) {
  const std::string other = replaced(project.bytes, R"("value": "class")", R"("value": "near")");
  EXPECT_EQ(values(xml_chest(""), "gives", {project, {"maps/b.tiled-project", other}}), "near;");
  const auto with = [&](const std::vector<File>& projects, std::string_view selector) {
    const std::string rules =
        concat("legend = [{ class = 'Crate', ", selector,
               "is = 'rock', optional = true }, { class = '*', is = 'ignore', optional = true }]");
    return load(with_rules(tmx(1, 1, objects("<object type='Crate'/>")), rules, projects));
  };
  const char* reads = "property.a = 1, ";
  EXPECT_EQ(remarks_of(with({project, {"a.tiled-project", other}}, reads)), "");
  EXPECT_TRUE(says(doubts_of(with({project, {"b.tiled-project", other}}, reads)),
                   "several Tiled projects"));
  EXPECT_TRUE(says(doubts_of(with({{"b.tiled-project", "{,"}}, reads)), "defaults are not used"));
  EXPECT_EQ(doubts_of(with({{"b.tiled-project", "{,"}}, "")), "");
}

TEST(TiledProperties, WhatOnlyAMissingProjectKnowsIsADoubtUntilItIsNamed) {
  const std::string map =
      json_chest(R"({"name": "bits", "type": "int", "propertytype": "Bits", "value": 3},
      {"name": "bag", "type": "class", "propertytype": "Bag", "value": {"owner": 0}})");
  for (const std::string_view rule : {"class = 'Chest', is = 'item', item = '{bits}' }]",
                                      "property.'bag.keys' = 'blue', is = 'rock', optional = true "
                                      "}, { class = '*', is = 'floor', optional = true }]"}) {
    const std::vector<File> apart{{"tools/" + project.path, project.bytes}};
    EXPECT_TRUE(says(doubts_of(load(with_rules(map, concat("legend = [{ ", rule), apart))),
                     "project = \"game.tiled-project\""));
    EXPECT_EQ(
        remarks_of(load(with_rules(
            map, concat("project = '../tools/game.tiled-project'\nlegend = [{ ", rule), apart))),
        "");
  }
}

TEST(TiledProperties, AClassThatHoldsItselfIsRefused) {
  const File endless{"game.tiled-project",
                     replaced(project.bytes, R"("type": "object", "value": 0)",
                              R"("type": "class", "propertyType": "Bag", "value": {})")};
  EXPECT_TRUE(says(failure(with_rules(xml_chest(""), legend, {endless})), "levels of nesting"));
}

}  // namespace
}  // namespace keyway::testing::tiled
