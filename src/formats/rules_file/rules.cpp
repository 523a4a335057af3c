#include "formats/rules_file/rules.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <utility>

#include "base/numbers.hpp"
#include "formats/common/traits.hpp"
#include "formats/rules_file/expect.hpp"
#include "formats/rules_file/own_rules.hpp"
#include "formats/rules_file/values.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {

void check_keys(Node table, std::string_view valid, std::string_view where) {
  for (const Node member : table.as(NodeType::table)) {
    const std::string_view key = member.key();
    if (is_listed(key, valid)) continue;
    check_is_modelled(member, key);
    std::string advice = suggestion(key, words_of(valid));
    if (is_listed(key, top_keys)) advice = "; move it above the first [section] of the file";
    if (key == "minimize") advice = "; give `keyway route` the flag --minimize instead";
    throw member.error(concat("unknown key ", ticked(key), where, advice));
  }
}

void check_is_modelled(Node node, std::string_view word) {
  // Words for what is not built in, by the preset that comes nearest.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> lacking{
      {{"platformer", "gravity fall falling platform platformer climb"},
       {"patrols",
        "monster enemy enemie mob npc guard patrol ghost boss turret timer timed delay duration "
        "laser beam mirror bullet projectile shoot"},
       {"hit-points", "health damage hp live stamina"},
       {"carrying", "pull pullable carry throw"}}};
  std::string singular = lower_case(word);
  if (singular.ends_with('s') && singular != "boss") singular.pop_back();
  for (const auto& [preset, words] : lacking) {
    if (!is_listed(singular, words)) continue;
    throw node.error(
        concat(ticked(word),
               " is not built in, but a game's own rules can state it; `keyway init --preset ",
               preset, "` writes some to start from"));
  }
}

std::size_t read_choice(Node node, std::span<const std::string_view> names, std::string_view noun) {
  const std::string_view text = node.as(NodeType::text).text();
  const auto found = std::ranges::find(names, text);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  const bool is_slip =
      is_listed(text, "up right down left") ||
      std::ranges::any_of(names, [&](auto name) { return nearly_equal(text, name); });
  throw node.error(concat("unknown ", noun, ' ', ticked(text),
                          is_slip ? suggestion(text, names) : ".", " It can be ", one_of(names)));
}

bool read_boolean(Node node) { return node.as(NodeType::boolean).text() == "true"; }

std::string read_text(Node node) {
  if (node && node.as(NodeType::text).text().empty()) {
    throw node.error(concat(ticked(node.key()), " cannot be empty"));
  }
  return std::string(node.text());
}

int read_integer(Node node, int least) {
  return static_cast<int>(
      node.as(NodeType::integer).integer(least, std::numeric_limits<int>::max()));
}

double read_number(Node node) {
  if (node.type() != NodeType::integer && node.type() != NodeType::real) {
    throw node.must_be("a number, without quotes");
  }
  return parse_number<double>(node.text()).value_or(std::numeric_limits<double>::infinity());
}

Point read_pair(Node node, std::string_view wanted) {
  const std::vector<Node> pair = one_or_more(node);
  if (pair.size() != 2) throw node.must_be(wanted);
  constexpr int least = -std::numeric_limits<int>::max();
  return {read_integer(pair[0], least), read_integer(pair[1], least)};
}

std::vector<Point> read_offsets(Node node, std::string_view wanted) {
  std::vector<Node> pairs = one_or_more(node);
  if (pairs.front().type() != NodeType::list) pairs = {node};
  std::vector<Point> offsets(pairs.size());
  std::ranges::transform(pairs, offsets.begin(),
                         [&](Node pair) { return read_pair(pair, wanted); });
  return offsets;
}

Place read_place(Node node) {
  if (node.required().type() == NodeType::text) return {read_text(node), node.position()};
  return {concat(read_pair(node, "a cell such as [3, 4], or a name in quotes")), node.position()};
}

std::vector<Node> one_or_more(Node node) {
  if (node.type() != NodeType::list) return {node};
  std::vector<Node> members;
  for (const Node member : node) members.push_back(member);
  if (members.empty()) throw node.error(concat(ticked(node.key()), " cannot be an empty list"));
  return members;
}

Node read_sections(Node node) {
  if (node && node.type() != NodeType::list) {
    throw node.error(concat("begin each entry with [[", node.key(), "]], in double brackets"));
  }
  return node;
}

namespace {

/// An entry of `[items]` or `[flags]`.
void check_entry(Node node, std::string_view keys, std::string_view noun,
                 std::string_view example) {
  if (node.type() != NodeType::table && is_listed(node.key(), top_keys)) {
    throw node.error(concat("move ", ticked(node.key()), " above the first [section] of the file"));
  }
  if (node.type() != NodeType::table) throw node.must_be(concat("a table such as ", example));
  check_keys(node, keys, concat(" for the ", noun, ' ', ticked(node.key())));
}

ItemRule read_item(Node node) {
  check_entry(node, "spent held max", "item", "{ spent = true } or { held = 2 }");
  ItemRule item{std::string(node.key()), node.position()};
  item.undecided = node["spent"].type() == NodeType::text && node["spent"].text() == "undecided";
  item.spent = !item.undecided && read_boolean(node["spent"]);
  if (item.name == "break" && node["spent"] && !item.spent) {
    throw node["spent"].error("breaks are always spent; remove `spent`");
  }
  if (const Node held = node["held"]) {
    if (has_wildcard(item.name)) throw held.error("`held` needs one kind's name, not a pattern");
    item.held = read_integer(held, 0);
  }
  if (node["max"]) item.max = read_integer(node["max"], 0);
  if (item.max && item.held > item.max)
    throw node["held"].error(concat("`held` cannot be more than `max`, which is ", *item.max));
  return item;
}

JumpRule read_jump(Node entry) {
  check_keys(entry, "by item", " in [[jump]]");
  JumpRule jump{.position = entry.position(), .item = read_text(entry["item"])};
  const Node by = entry["by"].required();
  constexpr std::string_view wanted = "\"knight\", or offsets such as [[2, 0], [-2, 0]]";
  if (by.type() == NodeType::text) {
    if (by.text() != "knight") throw by.must_be(wanted);
    jump.by = {{1, -2}, {2, -1}, {2, 1}, {1, 2}, {-1, 2}, {-2, 1}, {-2, -1}, {-1, -2}};
    return jump;
  }
  jump.by = read_offsets(by, wanted);
  for (const Point offset : jump.by) {
    if (std::abs(offset.x) > 1 || std::abs(offset.y) > 1) continue;
    throw by.error(concat("a jump by ", offset, " is too short: it must pass the neighbours",
                          offset.x != 0 && offset.y != 0 ? "; set `diagonals` instead" : ""));
  }
  return jump;
}

void check_version(Node version) {
  if (!version) return;
  const std::int64_t number =
      version.as(NodeType::integer).integer(1, std::numeric_limits<std::int64_t>::max());
  if (number > 1) {
    throw version.error(concat("this file is for rules version ", number,
                               ", but this Keyway reads version 1; use a newer Keyway"));
  }
}

void read_settings(Node root, const Source& source, Rules& rules) {
  if (const Node start = root["start"]) {
    rules.start = read_place(start);
    if (rules.start->text == "all") rules.start_form = StartForm::all;
    if (rules.start->text == "outside") rules.start_form = StartForm::outside;
  }
  if (const Node node = root["gravity"]; node && node.text() == "undecided") {
    rules.undecided_gravity = node.position();
  } else if (read_boolean(node)) {
    check_is_modelled(node, "gravity");
  }
  if (root["to"]) rules.to = read_place(root["to"]);
  if (const Node node = root["collect"]) {
    const std::size_t goal = read_choice(node, words_of("keys loot all"), "`collect`");
    rules.collect = {std::array{Collect::keys, Collect::loot, Collect::all}[goal], node.position()};
  }
  if (const std::string project = read_text(root["project"]); !project.empty()) {
    rules.project = source.path.parent_path() / path_from_utf8(project);
  }
  if (const Node node = root["diagonals"]) {
    const auto names = words_of("never no-corners one-corner always");
    if (node.type() != NodeType::text) throw node.must_be(one_of(names));
    rules.diagonals = static_cast<Diagonals>(read_choice(node, names, "`diagonals`"));
  }
  if (const Node node = root["diagonal_cost"]) {
    const double factor = read_number(node);
    const bool in_range = factor >= 1 && factor <= 2;
    if (!in_range) throw node.must_be("a number from 1 to 2");
    rules.diagonal_cost = {factor, node.position()};
  }
}

}  // namespace

std::vector<std::string_view> Rule::kinds() const {
  std::vector<std::string_view> all;
  if (!item.empty()) all.emplace_back(item);
  for (const std::vector<Need>& table : needs) {
    for (const Need& need : table) all.emplace_back(need.kind);
  }
  return all;
}

bool Rule::has_own_blanks() const {
  bool found = !state.empty();
  if (own)
    for_each_expression(*own, [&](const Expression& one) { found = found || has_blank(one.text); });
  return found;
}

bool ItemRule::fits(std::string_view kind) const {
  std::vector<std::string> captures;
  return name == kind || matches(name, kind, captures);
}

bool Rules::has_own() const {
  return !own.is_empty() || std::ranges::any_of(expect, [](const ExpectRule& rule) {
    return !rule.never.text.empty();
  }) || std::ranges::any_of(items, [](const ItemRule& item) { return item.max.has_value(); });
}

const ItemRule* Rules::item_rule(std::string_view kind) const {
  const ItemRule* open = nullptr;
  for (const ItemRule& item : items) {
    if (!item.fits(kind)) continue;
    if (!item.undecided) return &item;
    if (open == nullptr) open = &item;
  }
  return open;
}

Rules read_rules(const Source& source) {
  const Tree tree = parse_toml(source);
  const Node root = tree.root();
  check_version(root["version"]);  // First, as a newer file's keys are unknown too.
  check_keys(root, top_keys, "");

  Rules rules{.file = source.name};
  read_settings(root, source, rules);
  int kinds = 0;
  for (const Node item : root["items"].as(NodeType::table)) {
    if (item.key() != "break" && ++kinds > detail::max_kinds) {
      throw item.error(concat("[items] is past the limit of ", detail::max_kinds, " item kinds"));
    }
    rules.items.push_back(read_item(item));
  }
  for (const Node flag : root["flags"].as(NodeType::table)) {
    check_entry(flag, "on", "flag", "{ on = true }");
    rules.flags.push_back({std::string(flag.key()), flag.position(), read_boolean(flag["on"])});
  }
  rules.legend = read_legend(root["legend"]);
  rules.letters = root["letters"] ? read_boolean(root["letters"]) : rules.legend.empty();
  for (const Node link : read_sections(root["link"])) {
    check_keys(link, "from to both forced", " in [[link]]");
    rules.links.push_back({read_place(link["from"]), read_place(link["to"]),
                           read_boolean(link["both"]), read_boolean(link["forced"])});
  }
  for (const Node jump : read_sections(root["jump"])) rules.jumps.push_back(read_jump(jump));
  read_own_rules(root, rules);
  rules.expect = read_expect(root["expect"]);
  return rules;
}

}  // namespace keyway::formats
