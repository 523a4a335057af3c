#include "formats/load/load.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "formats/common/wording.hpp"
#include "formats/editor/rasterize.hpp"
#include "formats/moving_ai/moving_ai.hpp"
#include "formats/sokoban/sokoban.hpp"
#include "formats/text/text_grid.hpp"

namespace keyway::formats {
namespace {

std::string_view after_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

void refuse_companion(const Source& source, std::string_view extension) {
  struct Companion {
    std::string_view extension;
    std::string_view cause;
  };
  constexpr std::string_view tileset = "this is a Tiled tileset; give the map that uses it";
  constexpr std::string_view pattern = "this is a Tiled template; give the map that uses it";
  constexpr std::array<Companion, 8> companions{
      {{".toml", "this is a rules file; give the level, and name this file with --rules"},
       {".ldtkl", "this is one level of an LDtk project; give the .ldtk file, and --level NAME"},
       {".tiled-project", "this is a Tiled project; give a map, a world or their folder"},
       {".scen", "this is a Moving AI scenario; give the map, and name this file with --scenario"},
       {".tsx", tileset},
       {".tsj", tileset},
       {".tx", pattern},
       {".tj", pattern}}};
  const auto found = std::ranges::find(companions, extension, &Companion::extension);
  if (found != companions.end()) throw error_at(source.name, {}, std::string(found->cause));
}

bool looks_like_xml(std::string_view text) {
  text = after_blanks(text);
  return text.starts_with("<?xml") || text.starts_with("<map ") || text.starts_with("<!--");
}

bool looks_like_json(std::string_view text) {
  text = after_blanks(text);
  return text.starts_with('{') && after_blanks(text.substr(1)).starts_with('"');
}

}  // namespace

Format choose_format(const Source& source, std::string_view name) {
  const auto& names = format_names;
  if (!name.empty()) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<Format>(found - names.begin());
    throw InputError(concat("unknown format ", ticked(name), suggestion(name, names),
                            " A level's format can be ", one_of(names)));
  }
  const std::string extension = extension_of(source.path);
  refuse_companion(source, extension);
  if (extension == ".xsb" || extension == ".sok") return Format::sokoban;
  if (extension == ".csv") return Format::csv;
  if (extension == ".ldtk") return Format::ldtk;
  if (extension == ".tmx" || extension == ".tmj" || extension == ".world" ||
      looks_like_xml(source.text)) {
    return Format::tiled;
  }
  if (extension == ".json" || looks_like_json(source.text)) {
    const bool ldtk = source.text.find("\"jsonVersion\"") != std::string_view::npos;
    return ldtk ? Format::ldtk : Format::tiled;
  }
  const bool headed = after_blanks(source.text).starts_with("type octile");
  return extension == ".map" || headed ? Format::moving_ai : Format::text;
}

namespace {

Rules find_rules(const Files& files, const std::filesystem::path& level,
                 const LoadOptions& options) {
  const std::optional<Source> source =
      options.rules ? files.open(*options.rules) : find_rules_file(files, level);
  if (!source) return {};
  Rules rules = read_rules(*source);
  rules.folder_wide = source->path.filename() == "keyway.toml";
  if (!rules.folder_wide || rules.expect.size() < 2) return rules;
  for (const std::filesystem::path& file : files.list(level.parent_path())) {
    for (const auto& name : {file.filename(), file.stem()})
      rules.neighbours.insert(display_name(name));
  }
  return rules;
}

std::string no_rules(const std::filesystem::path& map) {
  constexpr std::string_view cause =
      "this map has no rules file to say what its tiles and objects are; ";
  if (map == "-") return concat(cause, "make one with `keyway init`, and name it with --rules");
  const auto word = [](const std::filesystem::path& path) {
    std::string name = display_name(path);
    const bool plain = name.find_first_of(" \t\n'\"\\$`&|;<>()[]{}*?!#~") == std::string::npos;
    if (plain) return name;
    std::string quoted = "'";
    for (const char next : name) quoted += next == '\'' ? "'\\''" : std::string(1, next);
    return quoted + '\'';
  };
  return concat(cause, "to start one, run: keyway init ", word(map), " --output ",
                word(own_rules_file(map)));
}

/// Sokoban collections often come as `.txt`.
Drafts read_text_or_advise(const Source& source, const Rules& rules) {
  try {
    return read_text_level(source, rules);
  } catch (const InputError& error) {
    if (error.file() != source.name || !rules.legend.empty() || !reads_as_sokoban(source)) throw;
    throw InputError(error.file(), error.line(), error.column(),
                     error.cause() + ". If this is Sokoban, use --format sokoban");
  }
}

}  // namespace

std::filesystem::path own_rules_file(std::filesystem::path level) {
  return level.replace_extension(".keyway.toml");
}

std::optional<Source> find_rules_file(const Files& files, const std::filesystem::path& level) {
  if (level == "-") return std::nullopt;
  if (auto own = files.find(own_rules_file(level))) return own;
  for (const std::filesystem::path& folder : files.folders_above(level)) {
    if (auto shared = files.find(folder / "keyway.toml")) return shared;
  }
  return std::nullopt;
}

EditorMap read_editor_map(const Files& files, const Source& source, Format format,
                          const std::optional<std::filesystem::path>& project) {
  if (format == Format::csv) return read_csv(source);
  return format == Format::tiled ? read_tiled(files, source, project) : read_ldtk(files, source);
}

bool reads_as_sokoban(const Source& source) {
  try {
    const std::vector<LoadedLevel> levels = read_sokoban(source, "").levels;
    return std::ranges::any_of(levels, [](auto& each) { return each.level.bounds().width > 0; });
  } catch (const InputError&) {
    return false;
  }
}

std::vector<LoadedLevel> load_source(Source source, const LoadOptions& options,
                                     const std::optional<Rules>& given) {
  const Files files(options.files);
  const std::filesystem::path& file = source.path;
  const Format format = choose_format(source, options.format);
  if (format == Format::text) source.drop_variation_selectors();
  const Rules rules = given ? *given : find_rules(files, file, options);
  if (!options.level.empty() && (format == Format::text || format == Format::moving_ai)) {
    throw error_at(source.name, {},
                   "this file holds one level; --level picks among those of an editor's world, or "
                   "with --format sokoban, of a collection");
  }
  if (format == Format::text) return apply_rules(rules, read_text_or_advise(source, rules));
  if (format == Format::sokoban) {
    Drafts drafts = read_sokoban(source, options.level);
    Legend(rules).review(drafts.warnings, drafts.doubts, rules.folder_wide);
    return apply_rules(rules, std::move(drafts));
  }
  if (format == Format::moving_ai) return apply_rules(rules, read_moving_ai(source, rules));
  // A damaged map is reported before missing rules, which `init` could not then supply.
  const EditorMap map = read_editor_map(files, source, format, rules.project);
  if (rules.file.empty()) throw error_at(source.name, {}, no_rules(file));
  return apply_rules(rules, rasterize(map, rules, options.level));
}

}  // namespace keyway::formats

namespace keyway {

std::vector<LoadedLevel> load_levels(const std::filesystem::path& file,
                                     const LoadOptions& options) {
  return formats::load_source(formats::Files(options.files).open(file), options);
}

}  // namespace keyway
