
#include <set>

#include "formats/common/traits.hpp"
#include "formats/init/starter.hpp"
#include "formats/load/load.hpp"
#include "formats/sokoban/sokoban.hpp"

namespace keyway::formats {

namespace {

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
std::string item_lines(const Source& source, const Starter& starter, const LoadOptions& options) {
  std::set<std::string> kinds;
  // Once it has a role, what is undecided may be a door.
  if (starter.roles.has(BaseRole::undecided) && starter.roles.has(BaseRole::item))
    kinds.insert("*");
  try {
    const std::string text = starter.settings + starter.legend;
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

void Starter::add(std::string_view heading, std::string_view selector, Guess guess,
                  std::string_view note, std::string_view details) {
  roles.add(guess->role);
  legend += concat("\n[[legend]]  # ", heading, '\n', selector, "is = \"", guess->name, "\"  # ",
                   note, '\n', details);
}

std::string starter_rules(const std::filesystem::path& file, const LoadOptions& options) {
  const Source source = Files(options.files).open(file);
  const Starter starter = starter_for(source, options);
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
  text += concat("\nversion = 1\n", starter.settings);
  if (!starter.roles.has(BaseRole::start))
    text += "# start = [1, 1]  # no start was found: give one here or below\n";
  if (!starter.roles.any_of({BaseRole::exit, Role::target}))
    text += "# to = [2, 2]  # no exit was found: give a goal here or below\n";
  return concat(
      text,
      "# collect = \"loot\"  # or \"keys\" or \"all\"\n"
      "# diagonals = \"no-corners\"  # if the player moves in eight directions\n\n[items]\n",
      item_lines(source, starter, options),
      "# break = { held = 1 }  # if the player can break walls\n", starter.legend);
}

}  // namespace keyway::formats
