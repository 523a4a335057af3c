
#include <algorithm>
#include <string>

#include "formats/common/traits.hpp"
#include "formats/rules_file/own_rules.hpp"
#include "formats/rules_file/values.hpp"
#include "model/cost.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
namespace {

/// Those that any role may have.
constexpr std::string_view common_keys =
    "char is cost layer value tile tileset class name tag property field empty optional covers";

Selector read_selector(Node node, Trait trait) {
  Selector selector{.trait = trait};
  if (trait == Trait::property) selector.property = node.key();
  for (const Node each : one_or_more(node)) {
    if (each.type() == NodeType::table) throw each.must_be("text, a number or a list of them");
    if (trait == Trait::value && each.text() == "0") {
      throw each.error("a cell of value 0 is empty; select it with `empty = true`");
    }
    if (trait != Trait::character) {
      selector.patterns.emplace_back(each.text());
      continue;
    }
    const std::string characters = read_text(each);
    for (const std::string_view one : detail::characters_of(characters))
      selector.patterns.push_back(exact_pattern(one));
  }
  return selector;
}

std::vector<Selector> read_selectors(Node entry) {
  std::vector<Selector> selectors;
  for (const Node member : entry) {
    const auto trait = std::ranges::find(trait_names, member.key());
    if (trait != trait_names.end()) {
      selectors.push_back(read_selector(member, static_cast<Trait>(trait - trait_names.begin())));
    } else if (member.key() == "property" || member.key() == "field") {
      if (member.type() != NodeType::table) {
        throw member.error(concat("name it and its value, as in ", member.key(), ".locked = true"));
      }
      for (const Node each : member) selectors.push_back(read_selector(each, Trait::property));
    }
  }
  if (selectors.empty()) {
    throw entry.error(
        "this rule selects nothing; add `char`, or for an editor's map `class`, `layer` or another "
        "selector");
  }
  return selectors;
}

std::vector<std::string_view> role_words(Roles roles) {
  std::vector<std::string_view> words;
  for (const RoleRow& row : role_table) {
    if (roles.has(row.role)) words.push_back(row.name);
  }
  return words;
}

std::string any_role() {
  return one_of(role_words(roles_where([](const RoleRow& /*row*/) { return true; })));
}

const RoleRow& read_role(Node node) {
  const std::string_view word = node.as(NodeType::text).text();
  auto row = std::ranges::find(role_table, word, &RoleRow::name);
  if (row != role_table.end()) return *row;
  check_is_modelled(node, word);
  // In a map a crate may be scenery, so it is not among the clues; as a role it is one to push.
  const std::string_view clue = is_listed(word, "box crate") ? "pushable" : word;
  row = std::ranges::find_if(role_table, [&](auto& each) { return is_listed(clue, each.clues); });
  if (row == role_table.end()) {
    row =
        std::ranges::find_if(role_table, [&](auto& each) { return nearly_equal(word, each.name); });
  }
  throw node.error(concat("unknown role ", ticked(word),
                          row == role_table.end()
                              ? ": Keyway has no such mechanic."
                              : concat("; did you mean ", ticked(row->name), '?'),
                          " It can be ", any_role()));
}

void check_pair(Node node, const RoleRow& a, const RoleRow& b) {
  const Roles pair{a.role, b.role};
  for (const RoleRow* row : {&a, &b}) {
    if (row->role != BaseRole::ignore && row->role != BaseRole::undecided) continue;
    throw node.error(concat(ticked(row->name), " must stand alone"));
  }
  if (a.role == b.role) return;
  if (a.role.fixture() || b.role.fixture()) {
    if (pair.has(BaseRole::floor) || a.with.has(b.role) || b.with.has(a.role)) return;
    throw node.error(concat(ticked(a.name), " cannot be listed with ", ticked(b.name)));
  }
  constexpr Roles ground{BaseRole::floor, BaseRole::rock, BaseRole::wall, BaseRole::door};
  if (ground.has(a.role) && ground.has(b.role) && pair.terrain() != Terrain::floor) {
    throw node.error("a thing can be only one of floor, rock, wall and door");
  }
}

Roles read_roles(Node entry) {
  if (!entry["is"]) throw entry.error(concat("this rule needs `is`: ", any_role()));
  Roles roles;
  for (const Node name : one_or_more(entry["is"])) {
    const RoleRow& row = read_role(name);
    for (const RoleRow& earlier : role_table) {
      if (roles.has(earlier.role)) check_pair(name, earlier, row);
    }
    roles.add(row.role);
  }
  return roles;
}

/// A key that the rule's roles would ignore is a mistake that would change answers unseen.
void check_keys_fit_roles(Node entry, Roles roles) {
  for (const Node node : entry) {
    if (is_listed(node.key(), common_keys) || is_listed(node.key(), cell_rule_keys) ||
        roles.any_of(roles_with_key(node.key())))
      continue;
    throw node.error(
        concat(ticked(node.key()), " is only for ", one_of(role_words(roles_with_key(node.key()))),
               "; remove it, or change `is`",
               node.key() == "to" ? ". The level's goal goes above the first [section]" : ""));
  }
  if (entry["cost"] && roles.has(BaseRole::ignore)) {
    throw entry["cost"].error("what is ignored has no cost; write is = \"floor\"");
  }
  for (const std::string_view key : {"opens", "covers"}) {
    if (!entry["char"] || !entry[key]) continue;
    throw entry[key].error(concat(ticked(key), " is for editors' maps",
                                  key == "opens" ? "; use `item` or `flag` instead" : ""));
  }
}

bool is_from_the_map(Node node) { return node.type() == NodeType::text && has_blank(node.text()); }

std::vector<Need> read_need_table(Node table) {
  if (table.type() != NodeType::table || table.begin() == table.end()) {
    throw table.must_be("a table such as { red = 1, blue = 2 }, or a list of them");
  }
  std::vector<Need> needs;
  for (const Node member : table) {
    if (member.key().empty()) throw member.error("an item kind needs a name");
    needs.push_back({std::string(member.key()), read_integer(member, 1)});
  }
  return needs;
}

void read_items(Node entry, Rule& rule) {
  rule.item = read_text(entry["item"]);
  if (const Node count = entry["count"]) {
    rule.count = is_from_the_map(count) ? read_text(count) : concat(read_integer(count, 1));
  }
  if (const Node needs = entry["needs"]) {
    if ((entry["item"] || entry["count"]) && !rule.roles.has(BaseRole::item)) {
      throw needs.error("`item` and `count` are the short form of `needs`; give only one form");
    }
    for (const Node table : one_or_more(needs)) rule.needs.push_back(read_need_table(table));
  } else if (rule.roles.has(Role::lever) && entry["count"] && !entry["item"]) {
    throw entry["count"].error("`count` needs `item`, the kind that the lever takes");
  }
  const std::vector<std::string_view> kinds = rule.kinds();
  if (rule.roles.any_of(locked_roles) && std::ranges::find(kinds, "break") != kinds.end()) {
    throw entry[rule.item == "break" ? "item" : "needs"].error(
        "breaks do not open doors or levers; write is = \"wall\" for what they open");
  }
}

std::string read_cost(Node cost) {
  if (!cost || is_from_the_map(cost)) return read_text(cost);
  if (auto fault = detail::cost_fault(read_number(cost))) throw cost.error(*fault);
  return std::string(cost.text());
}

Rule read_rule(Node entry, std::string_view valid_keys) {
  check_keys(entry, valid_keys, " in [[legend]]");
  Rule rule{.file = entry.tree().file(),
            .position = entry.position(),
            .selectors = read_selectors(entry),
            .empty = read_boolean(entry["empty"]),
            .optional = read_boolean(entry["optional"]),
            .roles = read_roles(entry)};
  check_keys_fit_roles(entry, rule.roles);
  read_items(entry, rule);
  read_cell_rule(entry, rule);
  rule.cost = read_cost(entry["cost"]);
  rule.flag = read_text(entry["flag"]);
  rule.opens = read_text(entry["opens"]);
  rule.touch = read_boolean(entry["touch"]);
  rule.join = read_boolean(entry["join"]);
  rule.both = read_boolean(entry["both"]);
  rule.forced = read_boolean(entry["forced"]);
  if (entry["to"]) rule.to = read_place(entry["to"]).text;
  if (entry["open"] && entry["open"].type() != NodeType::text)
    throw entry["open"].must_be("\"on\" or \"off\", the flag's value");
  rule.open = read_word<int>(entry["open"], "on off", "`open`").value_or(0) == 0;
  rule.action =
      read_word<FlagAction>(entry["action"], "toggle on off", "action").value_or(rule.action);
  rule.otherwise = read_word<BaseRole>(entry["else"], "floor rock wall", "terrain");
  rule.covers = read_word<Covers>(entry["covers"], "cell picture", "`covers`");
  if (const Node direction = entry["direction"]) {
    if (!is_from_the_map(direction)) read_choice(direction, direction_names, "direction");
    rule.direction = direction.text();
  } else if (rule.roles.any_of(directed_roles)) {
    throw entry.error(concat("a ", rule.roles.has(BaseRole::oneway) ? "oneway" : "conveyor",
                             " needs `direction`: ", one_of(direction_names)));
  }
  if (rule.empty && more_than_terrain(rule.roles)) {
    throw entry["empty"].error("empty cells can only be ground, such as floor, wall, rock or pit");
  }
  return rule;
}

/// In an editor's map, a reference from another object may stand in for a kind or a flag.
void check_is_wired(const Rule& rule, const std::vector<Rule>& legend) {
  const auto any_rule = [&](auto test) {
    return rule.selectors.front().trait != Trait::character && std::ranges::any_of(legend, test);
  };
  const auto has_opens = [](const Rule& other) { return !other.opens.empty(); };
  const auto may_refer = [](const Rule& other) {
    return other.roles.any_of(locked_roles) && has_blank(other.item);
  };
  const auto may_follow = [](const Rule& other) {
    return other.roles.has(Role::gate) && has_blank(other.flag);
  };
  const auto require = [&](bool is_met, std::string_view cause) {
    if (!is_met) throw error_at(rule.file, rule.position, std::string(cause));
  };
  if (rule.roles.has(BaseRole::item)) {
    require(!rule.item.empty() || has_opens(rule) || any_rule(may_refer),
            "an item needs `item`, the kind that it gives, such as item = \"key\"");
  }
  if (rule.roles.has(BaseRole::door)) {
    require(!rule.kinds().empty() || any_rule(has_opens),
            "a door needs `item`, the kind that opens it, such as item = \"key\"");
  }
  if (rule.roles.any_of(flag_roles) && rule.flag.empty()) {
    require(
        rule.roles.has(Role::gate) ? any_rule(has_opens) : has_opens(rule) || any_rule(may_follow),
        "this rule needs `flag`, the name that gates share with their switches, levers or "
        "plates, such as flag = \"red\"");
  }
}

}  // namespace

std::vector<Rule> read_legend(Node entries) {
  std::string valid_keys = concat(common_keys, ' ', cell_rule_keys);
  for (const RoleRow& row : role_table) {
    if (!row.keys.empty()) valid_keys += concat(' ', row.keys);
  }
  std::vector<Rule> legend;
  for (const Node entry : read_sections(entries)) legend.push_back(read_rule(entry, valid_keys));
  for (const Rule& rule : legend) check_is_wired(rule, legend);
  return legend;
}

}  // namespace keyway::formats
