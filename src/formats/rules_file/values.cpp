#include "formats/rules_file/values.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/numbers.hpp"

namespace keyway::formats {

std::vector<std::string_view> words_of(std::string_view list) {
  std::vector<std::string_view> words;
  while (!list.empty()) {
    words.push_back(list.substr(0, list.find(' ')));
    list.remove_prefix(std::min(words.back().size() + 1, list.size()));
  }
  return words;
}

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
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> lacking{
      {{"gravity", "gravity fall falling platform platformer climb"},
       {"monsters", "monster enemy enemie mob npc guard patrol ghost boss turret"},
       {"health", "health damage hp live stamina"},
       {"timers", "timer timed delay duration"},
       {"beams and shots", "laser beam mirror bullet projectile shoot"},
       {"blocks that are pulled or carried", "pull pullable carry throw"}}};
  std::string singular = lower_case(word);
  if (singular.ends_with('s') && singular != "boss") singular.pop_back();
  for (const auto& [mechanic, words] : lacking) {
    if (!is_listed(singular, words)) continue;
    throw node.error(concat(ticked(word), " cannot be used: Keyway does not model ", mechanic,
                            ". Leave it out, or put `hazard`, `rock` or `floor` in its place"));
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

}  // namespace keyway::formats
