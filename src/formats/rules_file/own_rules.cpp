#include "formats/rules_file/own_rules.hpp"

#include <algorithm>

#include "formats/common/traits.hpp"
#include "formats/rules_file/values.hpp"
#include "model/custom/program.hpp"

namespace keyway::formats {
namespace {

std::array<Expression, 2> read_two(Node node) {
  const std::vector<Node> parts = one_or_more(node.required());
  if (parts.size() != 2) throw node.must_be("two expressions, such as [\"dx\", \"dy\"] or [0, 1]");
  return {read_expression(parts[0]), read_expression(parts[1])};
}

std::vector<RuleCase> read_cases(Node list) {
  std::vector<RuleCase> cases;
  for (const Node one : list ? one_or_more(list) : std::vector<Node>()) {
    if (one.type() != NodeType::table) {
      cases.push_back({read_expression(one)});
      continue;
    }
    check_keys(one, "if do then", concat(" in a case of ", ticked(list.key())));
    cases.push_back({read_expression(one["if"]), read_expression(one["do"])});
    if (one["then"]) cases.back().then = read_two(one["then"]);
  }
  return cases;
}

/// A name that an expression can spell.
std::string read_name(Node node, std::string_view name) {
  if (!detail::is_name(name))
    throw node.error(
        concat(ticked(name), " cannot be used in an expression; use letters, digits and `_`"));
  return std::string(name);
}

void read_move(Node entry, CustomRules& rules) {
  check_keys(entry, "name by if do", " in [[move]]");
  const Node by = entry["by"].required();
  constexpr std::string_view wanted =
      "\"straight\", an offset such as [0, -1], or a list of offsets";
  if (by.type() == NodeType::text && by.text() != "straight") throw by.must_be(wanted);
  const std::vector<Point> offsets = by.type() == NodeType::text
                                         ? std::vector<Point>{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
                                         : read_offsets(by, wanted);
  for (const Point offset : offsets) {
    rules.moves.push_back({entry["name"] ? read_text(entry["name"]) : "move", offset,
                           read_expression(entry["if"]), read_expression(entry["do"])});
  }
  if (std::ssize(rules.moves) > detail::max_own_moves)
    throw by.error("the rules are past the limit of 1,024 moves");
}

bool mentions(const Expression& expression, std::string_view name) {
  const std::string_view text = expression.text;
  for (std::size_t at = text.find(name); at != std::string_view::npos;
       at = text.find(name, at + 1)) {
    const auto is_apart = [&](std::size_t index) {
      return index >= text.size() || !detail::is_in_name(text[index]);
    };
    if (is_apart(at - 1) && is_apart(at + name.size())) return true;
  }
  return false;
}

bool mentions(const CustomRules& rules, std::string_view name) {
  bool found = false;
  const auto look = [&](const Expression& one) { found = found || mentions(one, name); };
  for (const auto& [word, meaning] : rules.let) look(meaning);
  for (const CellRule& rule : rules.cells) for_each_expression(rule, look);
  for (const MoveRule& move : rules.moves)
    std::ranges::for_each(std::array{move.when, move.effect}, look);
  for (const Figure& figure : rules.figures)
    std::ranges::for_each(std::array{figure.when, figure.at[0], figure.at[1]}, look);
  std::ranges::for_each(std::array{rules.turn, rules.lose, rules.win}, look);
  return found;
}

}  // namespace

Expression read_expression(Node node) {
  Expression expression;
  if (!node) return expression;
  if (node.type() == NodeType::boolean) {
    expression.text = read_boolean(node) ? "1" : "0";
  } else if (node.type() == NodeType::integer || node.type() == NodeType::text) {
    expression.text = node.type() == NodeType::text ? read_text(node) : std::string(node.text());
  } else {
    throw node.must_be("an expression in quotes, or a whole number");
  }
  expression.file = node.tree().file();
  expression.line = node.text_position().line;
  expression.column = node.text_position().column;
  return expression;
}

void read_cell_rule(Node entry, Rule& rule) {
  const std::vector<std::string_view> keys = words_of(cell_rule_keys);
  if (std::ranges::none_of(keys,
                           [&](std::string_view key) { return static_cast<bool>(entry[key]); }))
    return;
  CellRule& own = rule.own.emplace(CellRule{.solid = read_expression(entry["solid"]),
                                            .enter = read_cases(entry["enter"]),
                                            .leave = read_cases(entry["leave"]),
                                            .push = read_cases(entry["push"])});
  if (entry["id"]) own.id = read_name(entry["id"], read_text(entry["id"]));
  if (const Node state = entry["state"];
      state.type() == NodeType::text && has_blank(state.text())) {
    rule.state = state.text();
  } else if (state) {
    own.state = static_cast<int>(state.as(NodeType::integer).integer(0, detail::max_state));
  }
  for (const Node look : entry["looks"] ? one_or_more(entry["looks"]) : std::vector<Node>())
    own.looks.push_back(read_text(look));
  // Or nothing would tell its cells from bare floor in a picture.
  const std::vector<std::string>& names = rule.selectors.front().patterns;
  if (own.looks.empty() && own.id.empty() && rule.roles == Roles{BaseRole::floor} && !names.empty())
    own.looks = {names.front()};
}

void read_own_rules(Node root, Rules& rules) {
  CustomRules& own = rules.own;
  for (const Node name : root["let"].as(NodeType::table))
    own.let.emplace_back(read_name(name, name.key()), read_expression(name));
  for (const Node move : read_sections(root["move"])) read_move(move, own);
  if (!own.moves.empty() && rules.diagonals.value_or(Diagonals::never) != Diagonals::never) {
    throw root["diagonals"].error(
        "`diagonals` cannot be used with [[move]]; give a move a diagonal `by`");
  }
  const Node turn = root["turn"];
  check_keys(turn, "do lose win", " in [turn]");
  own.turn = read_expression(turn["do"]);
  own.lose = read_expression(turn["lose"]);
  own.win = read_expression(turn["win"]);
  for (const Node figure : read_sections(root["figure"])) {
    check_keys(figure, "name at if look", " in [[figure]]");
    own.figures.push_back({read_text(figure["name"].required()), read_two(figure["at"]),
                           read_expression(figure["if"]), read_text(figure["look"])});
  }
  for (const Rule& rule : rules.legend) {
    if (rule.own) own.cells.push_back(*rule.own);
  }
}

bool is_mentioned(const Rules& rules, std::string_view name) {
  return mentions(rules.own, name) ||
         std::ranges::any_of(rules.expect,
                             [&](const ExpectRule& rule) { return mentions(rule.never, name); });
}

void add_own_rules(const Rules& rules, const OwnCells& cells, const Level& level,
                   LevelBuilder& builder) {
  CustomRules own = rules.own;
  own.cells.clear();
  // A rule that matched nothing still gives its id, and is checked unless it has blanks.
  for (const Rule& rule : rules.legend) {
    if (!rule.own) continue;
    const std::size_t before = own.cells.size();
    for (auto each = cells.lower_bound({&rule, ""});
         each != cells.end() && each->first.first == &rule; ++each) {
      for (const Span span : each->second.second) {
        for (int x = span.x; x < span.x + span.length; ++x)
          builder.add_rule({x, span.y}, static_cast<int>(own.cells.size()));
      }
      own.cells.push_back(each->second.first);
    }
    if (own.cells.size() == before)
      own.cells.push_back(rule.has_own_blanks() ? CellRule{rule.own->id} : *rule.own);
  }

  std::vector<std::string> kinds;
  for (const ItemKind& kind : level.kinds()) kinds.push_back(kind.name);
  const auto name_kind = [&](std::string_view name) {
    if (mentions(own, name) || is_mentioned(rules, name)) kinds.emplace_back(name);
  };
  const auto name_flag = [&](const std::string& name) {
    if (name.empty() || !(mentions(own, name) || is_mentioned(rules, name))) return;
    const auto entry = std::ranges::find(rules.flags, name, &FlagRule::name);
    builder.set_flag(builder.flag(name), entry != rules.flags.end() && entry->on);
  };
  for (char letter = 'a'; rules.letters && letter <= 'z'; ++letter) {
    const std::string name(1, letter);
    if (std::ranges::none_of(own.let, [&](const auto& entry) { return entry.first == name; }) &&
        name != "x" && name != "y")
      name_kind(name);
  }
  for (const ItemRule& item : rules.items)
    item.max && !has_wildcard(item.name) ? kinds.push_back(item.name) : name_kind(item.name);
  for (const FlagRule& flag : rules.flags) name_flag(flag.name);
  for (const Rule& rule : rules.legend) {
    std::ranges::for_each(rule.kinds(), name_kind);
    name_flag(rule.flag);
  }
  for (const std::string& kind : kinds) {
    const ItemRule* entry = rules.item_rule(kind);
    if (kind != "break") builder.set_spent(kind, entry != nullptr && entry->spent);
    const auto capped = std::ranges::find_if(
        rules.items, [&](const ItemRule& item) { return item.max && item.fits(kind); });
    if (capped != rules.items.end()) builder.set_max(kind, *capped->max);
  }
  builder.set_rules(std::move(own));
}

}  // namespace keyway::formats
