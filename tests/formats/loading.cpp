#include "loading.hpp"

#include "../../fuzz/memory_files.hpp"
#include "base/concat.hpp"
#include "formats/init/starter.hpp"
#include "keyway/keyway.hpp"
#include "model/roles.hpp"
#include "model/text/paths.hpp"
#include "model/text/text.hpp"

namespace keyway::testing {

using detail::concat;

namespace {

void fill(MemoryFiles& folder, const std::vector<File>& files) {
  for (const File& file : files) folder.add(detail::path_from_utf8(file.path), file.bytes);
}

template <class List, class Spell>
std::string listed(const List& list, Spell spell) {
  std::string text;
  for (const auto& each : list) text += concat(text.empty() ? "" : "; ", spell(each));
  return text;
}

}  // namespace

std::vector<LoadedLevel> load_all(const std::vector<File>& files, const LoadOptions& options) {
  MemoryFiles folder;
  fill(folder, files);
  return load_levels(detail::path_from_utf8(files.front().path), folder.with(options));
}

LoadedLevel load(const std::vector<File>& files, const LoadOptions& options) {
  std::vector<LoadedLevel> levels = load_all(files, options);
  EXPECT_EQ(levels.size(), 1U);
  return std::move(levels.front());
}

std::string failure(const std::vector<File>& files, const LoadOptions& options) {
  try {
    load_all(files, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "it loads";
}

std::string starter(const std::vector<File>& files) {
  MemoryFiles folder;
  fill(folder, files);
  return formats::starter_rules(detail::path_from_utf8(files.front().path), folder.with({}));
}

LoadedLevel text(std::string level, std::string rules) {
  return load({{"level.txt", std::move(level)}, {"level.keyway.toml", std::move(rules)}});
}

std::string text_failure(std::string level, std::string rules) {
  return failure({{"level.txt", std::move(level)}, {"level.keyway.toml", std::move(rules)}});
}

std::string rule(std::string_view lines) { return concat("[[legend]]\n", lines, '\n'); }

std::string warnings_of(const LoadedLevel& loaded) {
  std::string all;
  for (const std::string& warning : loaded.warnings) all += warning + '\n';
  return all;
}

std::string doubts_of(const LoadedLevel& loaded) {
  std::string all;
  for (const Doubt& doubt : loaded.level.doubts()) all += doubt.message() + '\n';
  return all;
}

std::string remarks_of(const LoadedLevel& loaded) {
  return warnings_of(loaded) + doubts_of(loaded);
}

std::string fixtures_of(const LoadedLevel& loaded) {
  const Level& level = loaded.level;
  const Rect bounds = level.bounds();
  std::vector<std::string> all;
  for (int index = 0; index < bounds.width * bounds.height; ++index) {
    const Point cell{bounds.x + index % bounds.width, bounds.y + index / bounds.width};
    for (const Fixture& fixture : level.fixtures(cell)) {
      const Role role = fixture.role;
      std::string& words = all.emplace_back(concat(cell, ' ', name_of(role)));
      if (role == Role::conveyor) words += concat(' ', name_of(fixture.direction));
      if (flag_roles.has(role)) words += concat(' ', level.flags()[fixture.flag].name);
      if (role == Role::gate) words += fixture.open ? " on" : " off";
      if (role == Role::lever || role == Role::floor_switch) {
        words += concat(' ', name_of(fixture.action));
      }
      for (const std::vector<Amount>& table : fixture.lock) {
        for (const Amount need : table) {
          words += concat(' ', need.count, ' ', level.kinds()[need.kind].name);
        }
      }
    }
  }
  return listed(all, [](const std::string& words) { return words; });
}

std::string drawn(const LoadedLevel& loaded) {
  const Level& level = loaded.level;
  const Rect bounds = level.bounds();
  std::string text;
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
      text += ".#*"[static_cast<int>(level.terrain({x, y}))];
    }
    text += '\n';
  }
  const auto mark = [&](Point cell, char sign) {
    text[(cell.y - bounds.y) * (bounds.width + 1) + cell.x - bounds.x] = sign;
  };
  for (const OneWay& way : level.one_ways()) mark(way.at, "NESW"[static_cast<int>(way.direction)]);
  for (const Point cell : level.exits()) mark(cell, '>');
  for (const Point cell : level.loot()) mark(cell, '$');
  for (const Item& item : level.items()) mark(item.at, 'k');
  for (const Door& door : level.doors()) mark(door.at, 'D');
  for (const Point cell : level.starts()) mark(cell, '@');
  return text;
}

std::string items_of(const LoadedLevel& loaded) {
  return listed(loaded.level.items(), [&](const Item& item) {
    return concat(item.at, ' ', item.count, ' ', loaded.level.kinds()[item.kind].name);
  });
}

std::string doors_of(const LoadedLevel& loaded) {
  return listed(loaded.level.doors(), [&](const Door& door) {
    return concat(door.at, ' ', door.count, ' ', loaded.level.kinds()[door.kind].name, " #",
                  door.id);
  });
}

std::string links_of(const LoadedLevel& loaded) {
  return listed(loaded.level.links(),
                [](Link link) { return concat(link.from, link.forced ? '!' : '>', link.to); });
}

std::int64_t steps(const LoadedLevel& loaded) {
  const Route route = Solver().route(loaded.level, loaded.query);
  const Status status = route.assumed.value_or(route.status);
  if (status == Status::impossible) return -1;
  EXPECT_EQ(status, Status::found) << route.error;
  EXPECT_TRUE(verify(loaded.level, loaded.query, route.path).meets_goal);
  return route.steps;
}

std::string as_utf16(std::string_view utf8, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  while (!utf8.empty()) {
    const detail::Character next = detail::first_character(utf8);
    bytes += static_cast<char>(big_endian ? next.code >> 8 : next.code);
    bytes += static_cast<char>(big_endian ? next.code : next.code >> 8);
    utf8.remove_prefix(next.bytes);
  }
  return bytes;
}

std::string with_crlf(std::string_view text) { return replaced(std::string(text), "\n", "\r\n"); }

std::string replaced(std::string text, std::string_view old_text, std::string_view new_text) {
  EXPECT_TRUE(says(text, old_text));
  for (std::size_t at = text.find(old_text); at != std::string::npos;
       at = text.find(old_text, at + new_text.size())) {
    text.replace(at, old_text.size(), new_text);
  }
  return text;
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

::testing::AssertionResult says(const std::string& message, std::string_view part) {
  if (message.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "\"" << part << "\" is not in: " << message;
}

}  // namespace keyway::testing
