#include "formats/load/format.hpp"

#include <algorithm>
#include <array>

#include "formats/common/wording.hpp"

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

}  // namespace

bool looks_like_xml(std::string_view text) {
  text = after_blanks(text);
  return text.starts_with("<?xml") || text.starts_with("<map ") || text.starts_with("<!--");
}

bool looks_like_json(std::string_view text) {
  text = after_blanks(text);
  return text.starts_with('{') && after_blanks(text.substr(1)).starts_with('"');
}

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

}  // namespace keyway::formats
