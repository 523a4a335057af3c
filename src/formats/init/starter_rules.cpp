// Puts the guesses and a preset together as a rules file.

#include <set>

#include "formats/assets.hpp"
#include "formats/common/traits.hpp"
#include "formats/editor/matches.hpp"
#include "formats/init/starter.hpp"
#include "formats/load/load.hpp"
#include "formats/rules_file/values.hpp"
#include "formats/sokoban/sokoban.hpp"

namespace keyway::formats {

namespace {

/// A file of presets/, cut at its sections.
struct Preset {
  std::string about{};
  std::string let{};
  std::string items{};
  std::vector<std::string> legend{};  ///< A heading that lists names, `char`, `optional`, the rest.
  std::string moves{};
};

Preset preset_named(std::string_view name) {
  constexpr std::array<std::string_view, 5> names{"platformer", "digging", "hit-points", "carrying",
                                                  "patrols"};
  constexpr std::array texts{assets::platformer_toml, assets::digging_toml, assets::hit_points_toml,
                             assets::carrying_toml, assets::patrols_toml};
  if (name.empty()) return {};
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw InputError(concat("there is no preset ", ticked(name), "; it can be ", one_of(names)));
  Preset preset;
  std::string* section = &preset.about;
  for (const std::string_view line : detail::split(texts[found - names.begin()], '\n')) {
    if (line.starts_with('[')) {
      section = line == "[let]"                  ? &preset.let
                : line == "[items]"              ? &preset.items
                : line.starts_with("[[legend]]") ? &preset.legend.emplace_back()
                                                 : &preset.moves;
      if (section == &preset.items) continue;
      *section += '\n';
    }
    if (!line.empty() && !line.starts_with("letters")) *section += concat(line, '\n');
  }
  return preset;
}

/// A thing that is named or drawn as one of the preset's takes that rule. The preset's other rules
/// follow, as its expressions name them.
std::string legend_text(Starter& starter, const Preset& preset, bool is_text) {
  const auto line_of = [](std::string_view rule, int index) {
    return detail::split(rule, '\n')[index];
  };
  const auto names_of = [&](std::string_view rule) {
    return words_in(line_of(rule, 1).substr(line_of(rule, 1).find('#')));
  };
  const auto selector_of = [&](std::string_view rule) { return concat(line_of(rule, 2), '\n'); };
  std::string text;
  std::vector<std::string> left = preset.legend;
  for (const GuessedRule& own : starter.legend) {
    const auto given = std::ranges::find_if(preset.legend, [&](const std::string& rule) {
      const auto is_its_name = [&](const std::string& name) {
        return name.size() == 1 ? lower_case(own.name) == name : has_word(own.name, name);
      };
      return !Roles{BaseRole::door, BaseRole::start, BaseRole::exit}.has(own.guess->role) &&
             (own.name.size() > 1 || own.guess->role == BaseRole::undecided) &&
             (own.selector == selector_of(rule) ||
              std::ranges::any_of(names_of(rule), is_its_name));
    });
    text += concat("\n[[legend]]  # ", own.heading, '\n', own.selector);
    if (given == preset.legend.end()) {
      starter.roles.add(own.guess->role);
      text += concat("is = \"", own.guess->name, "\"  # ", own.note, '\n', own.details);
      continue;
    }
    std::string rest = given->substr(given->find("\nis = ") + 1);
    text += rest.insert(rest.find('\n'), "  # guess: the preset's " + names_of(*given).front());
    std::erase(left, *given);
  }
  for (const std::string& rule : left) {
    const std::string name = names_of(rule).front();
    text += concat("\n[[legend]]  # the preset's ", name, '\n',
                   is_text ? selector_of(rule) : selector_line("class", name),
                   std::string_view(rule).substr(rule.find("optional")));
  }
  return text;
}

/// Whether there is sky above and ground below, or a name that belongs to a side view.
bool may_be_side_view(const std::filesystem::path& file, const Starter& starter) {
  const auto is_telling = [](std::string_view name) {
    return has_word(name, "platformer platform ladder gravity sidescroller");
  };
  return starter.has_sky || is_telling(display_name(file.stem())) ||
         std::ranges::any_of(starter.legend, is_telling, &GuessedRule::name);
}

Starter starter_for(Source source, const LoadOptions& options) {
  const Format format = choose_format(source, options.format);
  if (needs_rules(format)) {
    return starter_for_editor_map(read_editor_map(Files(options.files), source, format),
                                  options.level);
  }
  if (format == Format::text) source.drop_variation_selectors();
  if (format != Format::sokoban && !options.level.empty()) {
    throw error_at(source.name, {},
                   "this file holds one level, so there is none for --level to pick");
  }
  if (format != Format::sokoban) return starter_for_grid(source, format);
  read_sokoban(source, options.level);
  return {.settings = "# A Sokoban level needs no rules.\n",
          .roles = {BaseRole::start, Role::target}};
}

/// The lines of [items]: it is for the designer to say which keys are used up.
std::string item_lines(const Source& source, const Starter& starter, const std::string& text,
                       const LoadOptions& options) {
  std::set<std::string> kinds;
  // Once it has a role, what is undecided may be a door.
  if (starter.roles.has(BaseRole::undecided) && starter.roles.has(BaseRole::item))
    kinds.insert("*");
  try {
    for (const LoadedLevel& loaded :
         load_source(source, options, read_rules({.name = "rules", .text = text}))) {
      for (const std::string& kind : kinds_needed_twice(loaded.level))
        kinds.insert(exact_pattern(kind));
    }
  } catch (const InputError&) {
    kinds.insert("*");
  }
  std::string lines;
  for (const std::string& kind : kinds) {
    if (kind != "*")
      lines += concat(toml_key(kind),
                      " = { spent = \"undecided\" }  # true if a door uses it up, or else false\n");
  }
  if (lines.empty()) {
    lines = concat("# ", toml_key(starter.some_kind.empty() ? "key" : starter.some_kind),
                   " = { spent = true }  # if its door uses it up\n");
  }
  return kinds.contains("*") ? lines +
                                   "\"*\" = { spent = \"undecided\" }  # any other key; it matters "
                                   "once two doors need one\n"
                             : lines;
}

}  // namespace

std::string starter_rules(const std::filesystem::path& file, const LoadOptions& options,
                          std::string_view preset_name) {
  const Preset preset = preset_named(preset_name);
  const Source source = Files(options.files).open(file);
  Starter starter = starter_for(source, options);
  const std::string legend =
      legend_text(starter, preset, !needs_rules(choose_format(source, options.format))) +
      preset.moves;

  std::string text = concat("# Keyway rules for ", printable(display_name(file.filename())));
  if (file != "-") {
    text +=
        concat(". Save them beside it as ", printable(display_name(file.stem())), ".keyway.toml");
  }
  text += ".\n";
  if (!starter.legend.empty()) {
    text += "# Check each line marked \"guess\". The first rule that matches a thing wins.\n";
    if (starter.roles.has(BaseRole::undecided)) {
      text += "# Give each \"undecided\" rule a role: until then, every answer is unknown.\n";
    }
    text += "# Roles:";
    for (const RoleRow& row : role_table) {
      if (row.role != BaseRole::undecided) text += concat(' ', row.name);
    }
    text += '\n';
  }
  text += concat(preset.about, "\nversion = 1\n", starter.settings);
  if (preset_name.empty() && may_be_side_view(file, starter))
    text +=
        "gravity = \"undecided\"  # false for a view from above, or else use `keyway init "
        "--preset`\n";
  if (!starter.roles.has(BaseRole::start))
    text += "# start = [1, 1]  # no start was found: give one here or below\n";
  if (!starter.roles.any_of({BaseRole::exit, Role::target}))
    text += "# to = [2, 2]  # no exit was found: give a goal here or below\n";
  text += "# collect = \"loot\"  # or \"keys\" or \"all\"\n";
  if (preset.moves.empty())
    text += "# diagonals = \"no-corners\"  # if the player moves in eight directions\n";
  text += concat(preset.let, "\n[items]\n", preset.items);
  return concat(text, item_lines(source, starter, text + legend, options),
                "# break = { held = 1 }  # if the player can break walls\n", legend);
}

}  // namespace keyway::formats
