// A legend is only ever read forwards: to find a cell's new character, each is put there in turn
// and the level is read back.

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "base/numbers.hpp"
#include "base/points.hpp"
#include "formats/load/load.hpp"
#include "formats/text/text_grid.hpp"
#include "keyway/names.hpp"
#include "model/level_data.hpp"
#include "model/roles.hpp"

namespace keyway::formats {
namespace {

/// What a `[[legend]]` rule must say to make one cell. It goes by names, since kinds and flags are
/// numbered as they appear.
struct LegendEntry {
  std::set<std::string> roles{};
  std::multiset<std::string> settings{};

  LegendEntry(const Level& level, Point cell) {
    const Terrain terrain = level.terrain(cell);
    if (terrain != Terrain::floor) roles.emplace(name_of(terrain));
    if (std::ranges::binary_search(level.starts(), cell)) roles.emplace("start");
    if (std::ranges::binary_search(level.exits(), cell)) roles.emplace("exit");
    if (std::ranges::binary_search(level.loot(), cell)) roles.emplace("loot");
    for (const int rule : level.rules_at(cell))
      settings.insert(concat("(what its old rule has in `id`, `state`, `solid` and cases, set ",
                             rule + 1, ')'));
    if (level.cost(cell) != 1) settings.insert("cost = " + detail::spell_number(level.cost(cell)));
    for (const Item& item : detail::things_at(level.items(), cell)) {
      roles.emplace("item");
      set_text("item", level.kinds()[static_cast<std::size_t>(item.kind)].name);
      if (item.count != 1) settings.insert(concat("count = ", item.count));
      if (item.pickup == Pickup::touch) settings.emplace("touch = true");
    }
    if (!level.lock(cell).empty()) roles.emplace("door");
    set_lock(level, level.lock(cell));
    for (const OneWay& one_way : detail::things_at(level.one_ways(), cell)) {
      roles.emplace("oneway");
      set_text("direction", name_of(one_way.direction));
    }
    for (const Fixture& fixture : level.fixtures(cell)) add_fixture(level, fixture);
    if (roles.empty()) roles.emplace("floor");
  }

  [[nodiscard]] std::string text() const {
    const std::string list = detail::joined(roles, ", ", toml_string);
    std::string lines = concat("  is = ", roles.size() > 1 ? concat('[', list, ']') : list);
    for (const std::string& setting : settings) lines += concat("\n  ", setting);
    return lines;
  }

  friend bool operator==(const LegendEntry&, const LegendEntry&) = default;

 private:
  void set_text(std::string_view key, std::string_view value) {
    settings.insert(concat(key, " = \"", printable(value), '"'));
  }

  void set_lock(const Level& level, const Lock& lock) {
    const auto spell = [&](const Amount& amount) {
      return concat(toml_string(level.kinds()[amount.kind].name), " = ", amount.count);
    };
    const auto table = [&](const auto& price) {
      return concat("{ ", detail::joined(price, ", ", spell), " }");
    };
    if (!lock.empty()) settings.insert(concat("needs = [", detail::joined(lock, ", ", table), ']'));
  }

  void add_fixture(const Level& level, const Fixture& fixture) {
    const Role role = fixture.role;
    roles.emplace(name_of(role));
    if (directed_roles.has(role)) set_text("direction", name_of(fixture.direction));
    if (flag_roles.has(role)) {
      set_text("flag", level.flags()[static_cast<std::size_t>(fixture.flag)].name);
    }
    if (fixture.action != FlagAction::toggle) set_text("action", name_of(fixture.action));
    if (!fixture.open) set_text("open", "off");
    set_lock(level, fixture.lock);
  }
};

std::vector<Point> differing_cells(const Level& one, const Level& other) {
  std::vector<Point> cells;
  detail::for_each_cell(one.bounds(), [&](Point cell) {
    if (LegendEntry(one, cell) != LegendEntry(other, cell)) cells.push_back(cell);
  });
  return cells;
}

bool is_same_link(const Link& one, const Link& other) {
  return one.from == other.from && one.to == other.to && one.forced == other.forced;
}

class TextEditor {
 public:
  TextEditor(const Source& source, const LoadOptions& options)
      : source_(source), options_(options), bare_(source), text_(source.text) {
    LoadedLevel loaded = std::move(load_source(source, options).front());
    level_ = loaded.level;
    if (!loaded.rules_file.empty()) {
      rules_ = read_rules(
          Files(options.files).open(options.rules.value_or(path_from_utf8(loaded.rules_file))));
    }
    bare_.drop_variation_selectors();
    grid_ = read_text_rows(bare_, rules_);
  }

  std::string edit(std::span<const Edit> edits) && {
    const Level wanted = edited(level_, edits);
    std::vector<Point> cells = differing_cells(level_, wanted);
    for (const Edit& edit : edits) {
      if (edit.what == Edit::What::remove && !edit.role) cells.push_back(edit.at);
    }
    for (const Point cell : cells) redraw(cell, wanted);
    if (!std::ranges::equal(level_.links(), wanted.links(), is_same_link)) {
      refuse(concat("the level's text alone cannot change its links so; edit the link in ",
                    rules_name()));
    }
    if (!differing_cells(level_, wanted).empty() ||
        !std::ranges::equal(level_.doors(), wanted.doors(), {}, &Door::id, &Door::id)) {
      refuse(concat("under ", rules_name(), " these edits would change other cells too"));
    }
    return std::move(text_);
  }

 private:
  [[nodiscard]] std::string characters() const {
    std::string all = ".#*@>$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (const Rule& rule : rules_.legend) {
      for (const Selector& selector : rule.selectors) {
        if (selector.trait != Trait::character) continue;
        for (const std::string& pattern : selector.patterns) all += pattern;
      }
    }
    return all;
  }

  void redraw(Point cell, const Level& wanted) {
    const LegendEntry rule(wanted, cell);
    std::string objection;
    for (const std::string all = characters();
         const std::string_view character : detail::characters_of(all)) {
      const std::string text = with_character(cell, character);
      try {
        const Source trial{.path = source_.path, .name = source_.name, .text = text};
        const Level level = load_source(trial, options_).front().level;
        if (level.bounds() != wanted.bounds() || LegendEntry(level, cell) != rule) continue;
        level_ = level;
        text_ = text;
        return;
      } catch (const InputError& error) {
        if (character == "." && rule.roles.contains("floor")) objection = error.what();
      }
    }
    if (!objection.empty())
      refuse(concat("with floor at ", cell, " it would not load: ", objection));
    refuse(concat("no character makes the new cell at ", cell, "; add this rule to ", rules_name(),
                  ", with a character of your choice:\n  [[legend]]\n  char = \"?\"\n",
                  rule.text()));
  }

  [[nodiscard]] std::string with_character(Point cell, std::string_view character) const {
    const detail::Line& row = grid_.rows[static_cast<std::size_t>(cell.y)];
    std::string text = text_;
    std::size_t offset = 0;
    for (int line = 1; line < row.number; ++line) offset = text.find('\n', offset) + 1;
    offset += static_cast<std::size_t>(row.text.data() - row.begin);
    std::size_t bytes = 0;
    for (int x = 0; x <= cell.x; ++x) {
      offset += bytes;
      if (offset == text.size() || text[offset] == '\r' || text[offset] == '\n') {
        text.insert(offset, " ");  // A short row stands for one that ends in spaces.
      }
      const std::string_view rest = std::string_view(text).substr(offset);
      bytes = detail::first_character(rest).bytes;
      while (rest.substr(bytes).starts_with("\uFE0E") || rest.substr(bytes).starts_with("\uFE0F")) {
        bytes += detail::first_character(rest.substr(bytes)).bytes;
      }
    }
    return text.replace(offset, bytes, character);
  }

  [[nodiscard]] std::string rules_name() const {
    return rules_.file.empty() ? "a rules file" : printable(rules_.file);
  }
  [[noreturn]] void refuse(const std::string& cause) const {
    throw error_at(source_.name, {}, "the repaired level was not written: " + cause);
  }

  const Source& source_;
  const LoadOptions& options_;
  Source bare_;  ///< Without variation selectors, as `grid_` sees it.
  Rules rules_;
  TextGrid grid_;
  std::string text_;
  Level level_;  ///< What `text_` reads as.
};

}  // namespace

std::string edit_text(const std::filesystem::path& file, const LoadOptions& options,
                      std::span<const Edit> edits) {
  const Source source = Files(options.files).open(file);
  if (choose_format(source, options.format) != Format::text) {
    throw error_at(source.name, {},
                   "only a text level can be written; make the edits in its editor");
  }
  LoadOptions as_text = options;
  as_text.format = "text";
  return TextEditor(source, as_text).edit(edits);
}

}  // namespace keyway::formats
