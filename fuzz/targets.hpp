#pragma once

// What each fuzz target does with its input, shared with the test that replays past finds. A reader
// may refuse an input with an `InputError`, and must do nothing worse.

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "contest/problems/case_reader.hpp"
#include "formats/init/starter.hpp"
#include "formats/moving_ai/moving_ai.hpp"
#include "formats/rules_file/rules.hpp"
#include "keyway/keyway.hpp"
#include "memory_files.hpp"
#include "model/text/text.hpp"

namespace keyway::fuzzing {

using testing::MemoryFiles;

template <class Read>
void allow_refusal(Read read) {
  try {
    read();
  } catch (const InputError&) {
    return;
  }
}

/// Loads "level", and sees that each of its things is on its grid.
inline void load(const MemoryFiles& files, const LoadOptions& options) {
  allow_refusal([&] {
    for (const LoadedLevel& loaded : load_levels("level", files.with(options))) {
      const Level& level = loaded.level;
      const auto on_grid = [&](Point cell) { return level.bounds().contains(cell); };
      const auto on_floor = [&](Point cell) { return level.terrain(cell) == Terrain::floor; };
      using std::ranges::all_of;
      if (!all_of(level.items(), on_grid, &Item::at) || !all_of(level.loot(), on_grid) ||
          !all_of(level.starts(), on_grid) || !all_of(level.exits(), on_grid) ||
          !all_of(level.one_ways(), on_grid, &OneWay::at) ||
          !all_of(level.doors(), on_floor, &Door::at)) {
        throw std::logic_error("a thing is off the grid");
      }
    }
  });
}

/// Loads "level" with the rules that `init` writes for it, which must be a valid rules file.
inline void load_with_starter(MemoryFiles& files, const std::string& format) {
  std::string starter;
  allow_refusal([&] { starter = formats::starter_rules("level", files.with({.format = format})); });
  if (starter.empty()) return;
  files.add("starter.toml", starter);
  static_cast<void>(formats::read_rules({.text = starter}));
  load(files, {.format = format, .rules = "starter.toml"});
}

/// The input is the map; a line `=== NAME` begins another file beside it.
inline void editor_map(std::string_view input, const std::string& format) {
  MemoryFiles files;
  constexpr std::string_view mark = "\n=== ";
  std::string_view name = "level";
  for (std::size_t end = input.find(mark); end != std::string_view::npos; end = input.find(mark)) {
    files.add(name, input.substr(0, end));
    input.remove_prefix(end + mark.size());
    name = input.substr(0, input.find('\n'));
    input.remove_prefix(std::min(name.size() + 1, input.size()));
  }
  files.add(name, input);
  load_with_starter(files, format);
  files.add("solid.toml", R"(legend = [{ layer = "*", empty = true, is = "wall" },
    { tile = "1", is = ["door", "oneway"], item = "{tile}", direction = "east", join = true },
    { class = "*", is = "exit" }, { layer = ["", "*"], is = "rock" }])");
  load(files, {.format = format, .rules = "solid.toml"});
}

inline void tiled(std::string_view input) { editor_map(input, "tiled"); }
inline void ldtk(std::string_view input) { editor_map(input, "ldtk"); }

inline void character_grid(std::string_view input, const std::string& format) {
  MemoryFiles files;
  files.add("level", input);
  load(files, {.format = format});
  load_with_starter(files, format);
  files.add("legend.toml", R"(letters = true
    legend = [{ char = "w ", is = "rock" }, { char = "1", is = "link" },
              { char = "→", is = "oneway", direction = "east" },
              { char = "D鍵", is = "door", item = "k", join = true }])");
  load(files, {.format = format, .rules = "legend.toml"});
}

inline void text(std::string_view input) { character_grid(input, "text"); }
inline void movingai(std::string_view input) { character_grid(input, "movingai"); }

inline void sokoban(std::string_view input) {
  MemoryFiles files;
  files.add("level", input);
  for (const char* level : {"", "2", "One"}) load(files, {.format = "sokoban", .level = level});
}

inline void scenario(std::string_view input) {
  allow_refusal([&] {
    constexpr Rect map{0, 0, 8, 8};
    for (const formats::ScenarioQuery& query : formats::read_scenario({.text = input}, map)) {
      if (map.contains(query.from) && map.contains(query.to)) continue;
      throw std::logic_error("a query is off the map");
    }
  });
}

/// Applies the input to a text level and to a Tiled map.
inline void rules(std::string_view input) {
  MemoryFiles files;
  files.add("rules.toml", input).add("level", "@k1D\n→1>D\n");
  load(files, {.rules = "rules.toml"});
  files.add("level", R"(<map width="3" height="2" tilewidth="1" tileheight="1">
    <tileset firstgid="1" name="s"><tile id="0"><properties><property name="key" value="k_a"/>
    <property name="n" value="2"/></properties></tile></tileset>
    <layer name="L"><data encoding="csv">1,0,2,0,0,0</data></layer><objectgroup name="O">
    <object id="1" type="Lever" y="1"><properties><property name="target" type="object" value="2"/>
    </properties></object><object id="2" name="Gate" x="1" width="1" height="2"/></objectgroup></map>)");
  load(files, {.rules = "rules.toml"});
}

/// Reads each line of the input as an expression and as statements, and plays by them.
inline void expression(std::string_view input) {
  for (const std::string_view line : detail::split(input, '\n')) {
    const Expression text{std::string(line)};
    for (const MoveRule& move :
         {MoveRule{"test", {1, 0}, text}, MoveRule{"run", {0, 0}, {}, text}}) {
      allow_refusal([&] {
        LevelBuilder builder(parse_level("@aA>"));
        builder.set_max("hp", 9).add_rule({1, 0}, 0).set_rules(
            {.let = {{"hurt", "hp < 3"}}, .cells = {{.id = "ladder"}}, .moves = {move}});
        const Level level = builder.build();
        static_cast<void>(Solver().check(level, {.limits = {.work = 10'000}}));
      });
    }
  }
}

/// Reads the input as each problem's, with and without validation.
inline void judge(std::string_view input) {
  for (const judge::Problem& problem : judge::problems()) {
    for (const bool validate : {false, true}) {
      allow_refusal([&] {
        judge::CaseReader reader(problem, input, "input", validate);
        while (!reader.done()) reader.next();
      });
    }
  }
}

}  // namespace keyway::fuzzing
