// What the playground needs to open, annotate and repair a designer's files.

#include <cmath>
#include <map>

#include "formats/common/toml_text.hpp"
#include "formats/editor/thing_groups.hpp"
#include "formats/init/starter_rules.hpp"
#include "formats/load/edit_text.hpp"
#include "formats/load/level_files.hpp"
#include "formats/load/load.hpp"
#include "formats/text/text_grid.hpp"
#include "operations.hpp"

namespace keyway::js {
namespace {

using namespace formats;

/// The cells of all things that one selector picks out and one rule now matches.
class ThingFinder {
 public:
  explicit ThingFinder(const Rules& rules) : rules_(rules), legend_(rules) {}

  void add_text(Source source) {
    source.drop_variation_selectors();
    const TextGrid grid = read_text_rows(source, rules_);
    std::map<std::string, std::vector<int>*> known;
    for (int y = 0; y < std::ssize(grid.rows); ++y) {
      std::string_view rest = grid.rows[y].text;
      for (int x = 0; !rest.empty(); ++x) {
        const std::string character(rest.substr(0, detail::first_character(rest).bytes));
        rest.remove_prefix(character.size());
        std::vector<int>*& cells = known[character];
        if (cells == nullptr) {
          cells = &group_of({.sort = Sort::character, .character = character},
                            concat("char = ", toml_string(character), '\n'));
        }
        cells->insert(cells->end(), {x, y, 1, 1});
      }
    }
  }

  void add_map(const EditorMap& map, const LoadedLevel& loaded) {
    for (const CellLayer& layer : map.layers) {
      std::map<std::uint32_t, std::vector<int>*> known;
      layer.for_each_row_of_runs([&](std::uint32_t index, Point cell, int length) {
        const Traits& traits = map.cell_traits[index];
        std::vector<int>*& cells = known[index];
        if (cells == nullptr) cells = &group_of(traits, plain_selector(map, traits));
        add_box(*cells, map, loaded, layer.area, layer.box_of(cell, length));
      });
    }
    for (const Object& object : map.objects) {
      add_box(group_of(object.traits, plain_selector(map, object.traits)), map, loaded, object.area,
              object.shape.bounds());
    }
  }

  void write(JsonWriter& json) const {
    json.key("things").objects(groups_, [&](const auto& group) {
      const auto& [selector, rule] = group.first;
      json.field("selector", selector).field("rule", rule).field("rects", group.second);
    });
  }

 private:
  std::vector<int>& group_of(const Traits& traits, const std::string& selector) {
    const Rule* rule = legend_.meaning_of(traits, "").rule;
    return groups_[{selector, rule ? std::optional(rule - rules_.legend.data()) : std::nullopt}];
  }

  /// Adds x, y, width and height in the level's cells, unless the area is not part of the level.
  static void add_box(std::vector<int>& cells, const EditorMap& map, const LoadedLevel& loaded,
                      std::size_t index, Box box) {
    const Area& area = map.areas[index];
    const auto label = std::ranges::find(loaded.areas, area.name, &Label::name);
    if (label == loaded.areas.end() && map.areas.size() > 1) return;
    const Label whole{.bounds = loaded.level.bounds(),
                      .corner = {loaded.level.bounds().x, loaded.level.bounds().y}};
    const Label& place = label == loaded.areas.end() ? whole : *label;
    const double size = area.infinite ? map.cell_size : area.extent.width / place.bounds.width;
    const Point first = cell_under(
        {box.x + std::min(box.width, size) / 2, box.y + std::min(box.height, size) / 2}, size);
    const auto span = [&](double length) {
      return static_cast<int>(std::clamp(std::round(length / size), 1.0, 1e6));
    };
    cells.insert(cells.end(),
                 {first.x - place.corner.x + place.bounds.x,
                  first.y - place.corner.y + place.bounds.y, span(box.width), span(box.height)});
  }

  const Rules& rules_;
  Legend legend_;
  std::map<std::pair<std::string, std::optional<std::ptrdiff_t>>, std::vector<int>> groups_;
};

}  // namespace

void pick_files(const Request& request, JsonWriter& json) {
  std::vector<std::filesystem::path> files;
  for (const auto& file : request.files()) files.push_back(path_from_utf8(file.first));
  const LevelFiles picked =
      pick_levels(path_from_utf8(request.text("folder")), files, request.open_options().files);
  json.key("levels").array(picked.levels,
                           [&](const auto& file) { json.value(display_name(file)); });
  json.key("skipped").objects(picked.skipped, [&](const auto& entry) {
    json.field("path", display_name(entry.first)).field("why", entry.second);
  });
}

void inspect_file(const Request& request, JsonWriter& json) {
  const Files files(request.open_options().files);
  const Source source = files.open(request.text("path"));
  json.field("text", source.text);
  if (!member(request.fields(), "asLevel")) return;
  const Format format = choose_format(source, "");
  json.field("format", format_names[static_cast<std::size_t>(format)]);
  if (const std::optional<Source> rules = find_rules_file(files, source.path)) {
    json.field("rulesFile", rules->name).field("rules", rules->text);
  }
}

void list_files_read(const Request& request, JsonWriter& json) {
  const LoadOptions options = request.load_options();
  try {
    static_cast<void>(load_levels(request.text("path"), options));
  } catch (const InputError&) {
    // The rules may be half typed, and the map needs its files all the same.
    const Files files(options.files);
    const Source source = files.open(request.text("path"));
    const Format format = choose_format(source, options.format);
    if (needs_rules(format)) read_editor_map(files, source, format);
  }
  json.key("read").array(request.files(), [&](const auto& file) {
    if (request.read().contains(path_from_utf8(file.first).lexically_normal()))
      json.value(file.first);
  });
}

void start_rules(const Request& request, JsonWriter& json) {
  json.field("rules", starter_rules(request.text("path"), request.load_options()));
}

void mend_text(const Request& request, JsonWriter& json) {
  const auto edits = edits_of(level_of(request)->loaded.level, required(request.fields(), "edits"));
  json.field("text", edit_text(request.text("path"), request.load_options(), edits));
}

void list_things(const Request& request, JsonWriter& json) {
  const LoadOptions options = request.load_options();
  const Files files(options.files);
  const Source source = files.open(request.text("path"));
  const Rules rules = options.rules ? read_rules(files.open(*options.rules)) : Rules();
  ThingFinder finder(rules);
  const Format format = choose_format(source, options.format);
  if (format == Format::text) finder.add_text(source);
  if (needs_rules(format)) {
    finder.add_map(read_editor_map(files, source, format, rules.project),
                   level_of(request)->loaded);
  }
  finder.write(json);
  json.key("roles").objects(role_table, [&](const RoleRow& row) {
    json.field("name", row.name).field("keys", row.keys);
  });
}

}  // namespace keyway::js
