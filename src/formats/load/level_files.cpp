
#include <algorithm>
#include <system_error>

#include "formats/editor/cell_data.hpp"
#include "formats/load/load.hpp"
#include "formats/tiled/tiled.hpp"
#include "model/roles.hpp"
#include "model/text/grid_reader.hpp"

namespace keyway::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view editor_extensions = ".tmx .tmj .world .ldtk";

bool is_hidden(const fs::path& path) {
  return std::any_of(path.begin(), path.end(), [](const fs::path& part) {
    return part != "." && part != ".." && display_name(part).starts_with('.');
  });
}

bool is_readme_or_licence(const fs::path& file) {
  // Only the whole name counts, lest a level such as `noticeboard.txt` pass unchecked.
  const std::string name = lower_case(display_name(file.stem()));
  return name.starts_with("license-") ||
         is_listed(name,
                   "license licence copying copyright readme notice authors credits changes "
                   "changelog cmakelists requirements todo");
}

/// JSON is used for so much else that only the keys of an editor's map let it in.
bool is_editor_json(std::string_view text) {
  const auto has = [&](std::string_view key) { return text.find(key) != key.npos; };
  const bool tiled = has("\"layers\"") &&
                     (has("\"tilewidth\"") || has("\"tilelayer\"") || has("\"compressionlevel\"") ||
                      has("\"tiledversion\"") || has("\"infinite\""));
  return tiled || (has("\"jsonVersion\"") && has("\"defs\""));
}

/// For a file whose name does not say that it is a level.
bool looks_like_level(const Source& source) {
  const Format format = choose_format(source, "");
  if (format == Format::csv) return !read_csv(source).areas.empty();
  if (format == Format::ldtk || format == Format::tiled) {
    return is_editor_json(source.text) || source.text.find("<map ") != std::string_view::npos;
  }
  if (format != Format::text || reads_as_sokoban(source)) return true;
  detail::Lines lines(source.text, source.name);
  Doubts unused;
  const std::vector<detail::Line> rows = detail::read_grid_rows(lines, unused);
  const bool has_ends = source.text.find('@') != std::string_view::npos &&
                        source.text.find('>') != std::string_view::npos;
  return rows.size() > 2 || (has_ends && rows.front().text.find(' ') == std::string_view::npos);
}

struct LdtkProject {
  fs::path file;
  std::string iid;
  fs::path backups;  ///< Empty unless it names a folder for them.
};

bool is_within(const fs::path& file, const fs::path& folder) {
  const fs::path way = file.lexically_normal().lexically_relative(folder.lexically_normal());
  return !way.empty() && *way.begin() != "..";
}

/// LDtk keeps its copies in `<project>/backups`, or in `backupRelPath`. Other levels may lie in
/// that, so there a copy must also bear the project's id: in its folder's name, or else inside.
bool is_backup(const LdtkProject& copy, const LdtkProject& project) {
  if (is_within(copy.file, fs::path(project.file).replace_extension() / "backups")) return true;
  if (project.backups.empty() || !is_within(copy.file, project.backups)) return false;
  const fs::path folder = copy.file.parent_path();
  if (folder == project.file.parent_path()) return false;
  return display_name(folder.filename()).starts_with(project.iid + '_') ||
         (copy.iid == project.iid && !is_within(project.file, project.backups));
}

class Picker {
 public:
  Picker(const fs::path& folder, const FileSource& source)
      : folder_(folder), source_(source), files_(source) {}

  LevelFiles run(const std::vector<fs::path>& all) && {
    for (const fs::path& file : all) sort_by_name(file);
    skip_ldtk_backups();
    for (const fs::path& file : std::vector(picked_.levels)) {
      if (extension_of(file) == ".world") choose_world_or_maps(file);
    }
    skip_exports();
    std::ranges::sort(picked_.levels);
    return std::move(picked_);
  }

 private:
  template <class Test>
  [[nodiscard]] bool content_is(const fs::path& file, Test test, bool if_unreadable) const {
    try {
      return test(files_.open(file));
    } catch (const InputError&) {
      return if_unreadable;
    }
  }

  void sort_by_name(const fs::path& file) {
    const std::string extension = extension_of(file);
    // `game.js.map` is a compiler's source map.
    bool is_named = is_listed(extension, editor_extensions) ||
                    is_listed(extension, ".txt .xsb .sok") ||
                    (extension == ".map" && !is_listed(extension_of(file.stem()), ".js .css"));
    const bool hidden = is_hidden(file.lexically_relative(folder_));
    if (extension == ".json" && !hidden) {
      is_named = content_is(
          file, [](const Source& source) { return is_editor_json(source.text); }, true);
    }
    const bool is_notes = extension == ".txt" && is_readme_or_licence(file);
    if (is_named && !hidden && !is_notes) return picked_.levels.push_back(file);
    if ((hidden && !is_named) || !content_is(file, looks_like_level, false)) return;
    if (extension == ".csv") return picked_.levels.push_back(file);
    picked_.skipped[file] = hidden ? "it is hidden" : "its name is not that of a level";
  }

  void skip(const fs::path& file, std::string_view why) {
    const auto is_it = [&](const fs::path& each) {
      return each.lexically_normal() == file.lexically_normal();
    };
    if (std::erase_if(picked_.levels, is_it) > 0 && !why.empty()) picked_.skipped[file] = why;
  }

  void skip_ldtk_backups() {
    std::vector<LdtkProject> projects;
    for (const fs::path& file : picked_.levels) {
      if (extension_of(file) == ".ldtk") projects.push_back({file, "", ""});
    }
    if (projects.size() < 2) return;
    for (LdtkProject& project : projects) {
      const auto read = [&](const Source& source) {
        const Tree tree = parse_xml_or_json(source);
        project.iid = tree.root()["iid"].text();
        if (const Node folder = tree.root()["backupRelPath"])
          project.backups = ExternalFiles::path_of(folder);
        return true;
      };
      // Unless it lies among another's backups a damaged one stays, and loading it reports why.
      static_cast<void>(content_is(project.file, read, false));
    }
    for (const LdtkProject& copy : projects) {
      const auto keeps_it = [&](const LdtkProject& project) { return is_backup(copy, project); };
      if (std::ranges::any_of(projects, keeps_it)) skip(copy.file, "it is a backup");
    }
  }

  /// A world stays if it has rules of its own, or has a folder's and no more than one of its joined
  /// maps has a start.
  void choose_world_or_maps(const fs::path& world) {
    const auto has_one_start = [](const LoadedLevel& each) {
      return each.level.starts().size() < 2;
    };
    const auto takes_its_maps = [&](const Source& source) {
      const std::optional<Source> rules = find_rules_file(files_, world);
      if (!rules ||
          (rules->path != own_rules_file(world) &&
           !std::ranges::all_of(load_source(source, {.files = source_}), has_one_start))) {
        return false;
      }
      const Tree tree = parse_xml_or_json(source);
      Doubts unused;
      for (const WorldMap& map : maps_of_world(files_, tree.root(), unused)) skip(map.path, "");
      return true;
    };
    if (!content_is(world, takes_its_maps, true)) skip(world, "its maps are taken one by one");
  }

  /// Most grids of numbers are one layer of an editor's map, or are no level at all.
  void skip_exports() {
    const bool has_maps = std::ranges::any_of(picked_.levels, [](const fs::path& file) {
      return is_listed(extension_of(file), editor_extensions);
    });
    for (const fs::path& file : std::vector(picked_.levels)) {
      if (extension_of(file) != ".csv") continue;
      const auto has_rules = [&](const Source& /*grid*/) {
        const std::optional<Source> rules = find_rules_file(files_, file);
        return rules && (!has_maps || rules->path == own_rules_file(file));
      };
      if (!content_is(file, has_rules, true)) skip(file, "it has no rules file of its own");
    }
  }

  const fs::path& folder_;
  const FileSource& source_;
  Files files_;
  LevelFiles picked_;
};

}  // namespace

LevelFiles pick_levels(const fs::path& folder, const std::vector<fs::path>& files,
                       const FileSource& source) {
  return Picker(folder, source).run(files);
}

LevelFiles level_files_in(const fs::path& folder) {
  // A game's folder is mostly pictures and sounds, which it would take long to read.
  constexpr std::uintmax_t largest_unnamed = 4 << 20;
  std::vector<fs::path> files;
  std::vector<fs::path> links;
  std::error_code fault;
  fs::path last = folder;
  for (fs::recursive_directory_iterator entry(folder, fault), end; !fault && entry != end;
       entry.increment(fault)) {
    std::error_code ignored;
    last = entry->path();
    const std::string extension = extension_of(last);
    if (entry->is_directory(ignored)) {
      const bool is_hidden_folder = is_hidden(last.lexically_relative(folder));
      if (entry->is_symlink(ignored) && !is_hidden_folder) links.push_back(last);
      // A hidden folder is only looked into, so one that cannot be read is no fault.
      if (is_hidden_folder) static_cast<void>(fs::directory_iterator(last, ignored));
      if (last.filename() == ".git" || ignored) entry.disable_recursion_pending();
    } else if (is_listed(extension, editor_extensions) ||
                       is_listed(extension, ".txt .xsb .sok .map .json .csv")
                   ? !entry->is_other(ignored)
                   : !is_listed(extension, ".png .jpg .ogg .wav .mp3") &&
                         entry->file_size(ignored) <= largest_unnamed) {
      files.push_back(last);
    }
  }
  if (fault)
    throw error_at(display_name(last), {}, concat("cannot read this folder: ", fault.message()));
  LevelFiles picked = pick_levels(folder, files);
  for (const fs::path& link : links) picked.skipped[link] = "it is a link to a folder";
  return picked;
}

}  // namespace keyway::formats
