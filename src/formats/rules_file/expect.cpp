#include "formats/rules_file/expect.hpp"

#include <algorithm>

#include "formats/common/canvas.hpp"
#include "formats/common/files.hpp"
#include "formats/rules_file/apply_rules.hpp"
#include "formats/rules_file/own_rules.hpp"
#include "formats/rules_file/values.hpp"
#include "model/custom/program.hpp"
#include "model/level_data.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

std::vector<Choice> read_play(Node play) {
  std::vector<Choice> choices;
  constexpr std::array<Point, 4> ways{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
  for (const char letter : play.type() == NodeType::text ? lower_case(play.text()) : "") {
    const std::size_t way = std::string_view("lurd").find(letter);
    if (way < ways.size()) choices.push_back({.by = ways[way]});
    if (way >= ways.size() && std::string_view(" \t\r\n").find(letter) == std::string_view::npos) {
      throw play.must_be(
          "the letters l, u, r and d, or a list of choices such as { name = \"jump\", by = [1, -1] "
          "}");
    }
  }
  if (play.type() == NodeType::text) return choices;
  for (const Node one : play.as(NodeType::list)) {
    if (one.type() == NodeType::text) {
      choices.push_back({read_text(one)});
      continue;
    }
    check_keys(one, "name by walker", " in a choice");
    choices.push_back(
        {read_text(one["name"]), {}, one["walker"] ? read_integer(one["walker"], 0) : 0});
    if (one["by"] || !one["name"])
      choices.back().by = read_pair(one["by"].required(), "an offset such as [1, 0]");
  }
  return choices;
}

ExpectRule read_table(Node table, std::string_view keys) {
  check_keys(table, keys, " in [expect]");
  ExpectRule rule{.position = table.position(), .never = read_expression(table["never"])};
  if (table["softlocks"])
    rule.allows_softlocks =
        read_choice(table["softlocks"], words_of("forbidden allowed"), "`softlocks`") == 1;
  if (table["required"]) rule.required.emplace();
  for (const Node one : table["required"].as(NodeType::list)) {
    if (one.type() == NodeType::table) check_keys(one, "at", " in `required`");
    rule.required->emplace_back(read_place(one.type() == NodeType::table ? one["at"] : one),
                                one.type() == NodeType::text);
  }
  if (table["order"]) rule.order.emplace();
  for (const Node one : table["order"].as(NodeType::list))
    rule.order->push_back({read_text(one), one.position()});
  if (const Node steps = table["steps"]) {
    const Point range = read_pair(steps, "the least and the most, such as [20, 60]");
    if (range.x < 0 || range.x > range.y)
      throw steps.must_be("the least and then the most, from 0");
    rule.steps = {range.x, range.y};
  }
  if (table["play"]) rule.play = read_play(table["play"]);
  return rule;
}

std::string kind_given(const Rules& rules, const Place& name, const LoadedLevel& loaded) {
  std::vector<std::string_view> given;
  for (const Item& item : loaded.level.items())
    given.push_back(loaded.level.kinds()[item.kind].name);
  if (std::ranges::count(given, name.text) > 0) return name.text;
  throw error_at(rules.file, name.position,
                 concat("no item of ", printable(loaded.name.empty() ? loaded.file : loaded.name),
                        " gives the kind ", ticked(name.text), suggestion(name.text, given)));
}

Point cell_named(const Rules& rules, const Place& place, const LoadedLevel& loaded) {
  std::optional<Point> cell;
  try {
    cell = look_up_place(loaded, place.text);
  } catch (const InputError& error) {
    throw error_at(rules.file, place.position, error.cause());
  }
  if (cell && loaded.level.bounds().contains(*cell)) return *cell;
  throw error_at(rules.file, place.position,
                 cell ? detail::off_grid(*cell, loaded.level.bounds())
                      : unknown_place({&loaded, 1}, place.text));
}

/// The names that a table for one level may have: the level's own, or its file's.
std::vector<std::string> names_of(const LoadedLevel& loaded) {
  const std::filesystem::path file = path_from_utf8(loaded.file);
  return {loaded.name, display_name(file.stem()), display_name(file.filename())};
}

/// A name that fits nothing here may be that of a level in another folder, or a slip for this one.
void doubt_name(const Rules& rules, const ExpectRule& unused, LoadedLevel& loaded) {
  std::string meant;
  for (const std::string& name : names_of(loaded)) {
    if (std::ranges::count(rules.expect.begin() + 1, rules.expect.end(), name, &ExpectRule::level) >
        0)
      return;
    if (meant.empty() && nearly_equal(name, unused.level)) meant = name;
  }
  if (meant.empty()) return;
  add_doubts(loaded.level, {doubt_at(rules.file, unused.position,
                                     concat("no level here is named ", ticked(unused.level),
                                            ", so this is taken not to be for ", ticked(meant)),
                                     concat("correct the name, or add an empty [expect.levels.",
                                            toml_key(meant), ']'))});
}

}  // namespace

std::vector<ExpectRule> read_expect(Node table) {
  if (!table) return {};
  constexpr std::string_view keys = "softlocks required order steps never play";
  std::vector<ExpectRule> rules{read_table(table, concat(keys, " levels"))};
  for (const Node level : table["levels"].as(NodeType::table))
    rules.emplace_back(read_table(level, keys)).level = level.key();
  return rules;
}

void apply_expect(const Rules& rules, std::span<LoadedLevel> levels, bool is_partial) {
  std::vector<std::string> names;
  for (LoadedLevel& loaded : levels) {
    const std::vector<std::string> own = names_of(loaded);
    names.insert(names.end(), own.begin(), own.end());
    ExpectRule merged;
    for (const ExpectRule& rule : rules.expect) {
      if (&rule != rules.expect.data() && std::ranges::count(own, rule.level) == 0) continue;
      const auto take = [&](auto key) { merged.*key = rule.*key ? rule.*key : merged.*key; };
      take(&ExpectRule::allows_softlocks);
      take(&ExpectRule::required);
      take(&ExpectRule::order);
      take(&ExpectRule::steps);
      take(&ExpectRule::play);
      if (!rule.never.text.empty()) merged.never = rule.never;
    }
    Expectations& expect = loaded.query.expect;
    expect = {
        merged.allows_softlocks.value_or(false), {}, {}, merged.steps, merged.never, merged.play};
    if (loaded.level.bounds().width == 0) continue;
    for (const auto& [name, is_kind] :
         merged.required.value_or(std::vector<std::pair<Place, bool>>())) {
      is_kind ? expect.required.emplace_back(kind_given(rules, name, loaded))
              : expect.required.emplace_back(cell_named(rules, name, loaded));
    }
    for (const Place& name : merged.order.value_or(std::vector<Place>()))
      expect.order.push_back(kind_given(rules, name, loaded));
    if (!expect.never.text.empty())
      detail::compile(detail::LevelAccess::data(loaded.level), loaded.level.rules(), expect.never);
  }
  // A misspelt name would leave a level unchecked.
  for (const ExpectRule& rule : std::span(rules.expect).subspan(rules.expect.empty() ? 0 : 1)) {
    if (is_partial || std::ranges::count(names, rule.level) > 0 ||
        rules.neighbours.contains(rule.level))
      continue;
    if (rules.folder_wide) {
      for (LoadedLevel& loaded : levels) doubt_name(rules, rule, loaded);
      continue;
    }
    throw error_at(
        rules.file, rule.position,
        concat("there is no level ", ticked(rule.level),
               suggestion(rule.level, std::vector<std::string_view>(names.begin(), names.end()))));
  }
}

}  // namespace keyway::formats
