// Opening, making, editing and listing levels.

#include <algorithm>

#include "app/app.hpp"
#include "base/points.hpp"
#include "contest/problems/case_reader.hpp"
#include "formats/load/load.hpp"
#include "model/size_limits.hpp"
#include "model/text/grid_reader.hpp"

namespace keyway::app {
namespace {

namespace fs = std::filesystem;

std::vector<SharedLevel> read_cases(const judge::Problem& problem, std::string_view bytes,
                                    const std::string& file, std::optional<int> wanted) {
  std::vector<std::shared_ptr<render::Subject>> cases;
  int count = 0;
  for (judge::CaseReader reader(problem, bytes, file); !reader.done();) {
    judge::Case test = reader.next();
    if (++count != wanted.value_or(count)) continue;
    cases.push_back(
        std::make_shared<render::Subject>(judge_subject(problem, std::move(test), count)));
  }
  if (cases.empty()) {
    throw InputError(file, 0, 0,
                     concat("there is no case ", wanted.value_or(1), "; the input has ",
                            detail::counted(count, "case"), ", numbered from 1"));
  }
  for (const auto& each : cases) {
    each->loaded.file = file;
    each->judge->count = count;
  }
  return {cases.begin(), cases.end()};
}

void add_thing(LevelBuilder& level, const RoleRow& row, Point at, const Field& edit) {
  const int count = edit["count"] ? edit["count"].whole(1) : 1;
  const auto direction = [&] {
    return value_named<Direction>("direction", edit["direction"].text());
  };
  if (const std::optional<Role> role = row.role.fixture()) {
    Fixture fixture{.role = *role,
                    .action = choice_of<FlagAction>(edit["action"]),
                    .open = edit["open"].text_or_empty() != "off"};
    if (row.has_key("direction")) fixture.direction = direction();
    if (row.has_key("flag")) fixture.flag = level.flag(edit["flag"].text());
    if (row.has_key("needs") && edit["item"])
      fixture.lock = {{{level.kind(edit["item"].text()), count}}};
    level.add_fixture(at, fixture);
  }
  if (row.role == BaseRole::item)
    level.add_item(at, edit["item"].text(), count,
                   edit["touch"].truth() ? Pickup::touch : Pickup::enter);
  if (row.role == BaseRole::link && edit["forced"].truth())
    level.add_forced_link(at, edit["to"].cell());
  if (row.role == BaseRole::link && !edit["forced"].truth()) level.add_link(at, edit["to"].cell());
  if (row.role == BaseRole::door) level.add_door(at, edit["item"].text(), count);
  if (row.role == BaseRole::oneway) level.add_one_way(at, direction());
  if (row.role == BaseRole::loot) level.add_loot(at);
  if (row.role == BaseRole::start) level.add_start(at);
  if (row.role == BaseRole::exit) level.add_exit(at);
  if (Roles{BaseRole::floor, BaseRole::wall, BaseRole::rock}.has(row.role))
    level.set_terrain(at, Roles{row.role}.terrain());
}

void make_edit(LevelBuilder& level, const Field& edit, State* play) {
  const std::string what = edit["what"].text();
  for (const Node field : edit.node) {
    if (!is_listed(field.key(),
                   "what at item count touch to forced direction flag action open cost role "
                   "diagonals also"))
      throw QueryError(concat("an edit has no field ", formats::ticked(field.key())), true);
  }
  if (what == "spend") return void(level.set_spent(edit["item"].text()));
  if (what == "set-diagonals")
    return void(level.set_diagonals(choice_of<Diagonals>(edit["diagonals"])));
  const Point at = edit["at"].cell();
  if (play != nullptr && what != "set-cost") level.settle(at, *play);
  const auto added =
      std::ranges::find(role_table, what.starts_with("add-") ? what.substr(4) : "", &RoleRow::name);
  if (what == "set-cost") {
    level.set_cost(at, edit["cost"].amount());
  } else if (what == "clear") {
    level.clear(at);
  } else if (added != role_table.end() && added->role != BaseRole::ignore &&
             added->role != BaseRole::undecided) {
    add_thing(level, *added, at, edit);
  } else {
    const Level before = level.build();
    level = LevelBuilder(edited(before, std::array{read_edit(before, edit)}));
  }
  // A play that has moved a block keeps its own list of them.
  if (play == nullptr || !play->blocks) return;
  if (what == "add-block") play->blocks->insert(at);
  if (what == "clear" || (what == "remove" && edit["role"].text() == "block"))
    play->blocks->erase(at);
}

}  // namespace

render::Subject judge_subject(const judge::Problem& problem, judge::Case test, int number) {
  return {.loaded = {.level = test.level, .query = std::move(test.query)},
          .judge = render::JudgeCase{.problem = std::string(problem.name),
                                     .number = number,
                                     .first_index = problem.first_index,
                                     .symbols{std::move(test.givens.cells), problem.ground()}}};
}

FileSource source_of(const FileMap& files) {
  const auto normal = std::make_shared<std::map<fs::path, std::string>>();
  for (const auto& [name, bytes] : files)
    normal->emplace(formats::path_from_utf8(name).lexically_normal(), bytes);
  return {.read = [normal](const fs::path& file) -> std::optional<std::string> {
            const auto entry = normal->find(file);
            return entry == normal->end() ? std::nullopt : std::optional(entry->second);
          },
          .list =
              [normal](const fs::path& folder) {
                std::vector<fs::path> names;
                for (const auto& [file, bytes] : *normal) {
                  if ((folder / file.filename()).lexically_normal() == file)
                    names.push_back(file.filename());
                }
                return names;
              }};
}

void OpenOptions::check() const {
  if (rules && rules->empty()) throw InputError("--rules is empty; name a file, or leave it out");
  if (judge::find_problem(format) != nullptr) {
    if (rules) throw InputError("--rules does not go with a judge problem's format");
    if (!level.empty()) throw InputError("a judge's input has cases: use --case, not --level");
    return;
  }
  if (case_number) throw InputError("--case needs a judge problem as the --format");
  if (format.empty() || std::ranges::count(formats::format_names, format) > 0) return;
  throw InputError(concat("--format: there is no ", formats::ticked(format), "; use ",
                          detail::joined(formats::format_names, ", "), ", or a judge problem: ",
                          detail::joined(judge::problems(), " ", &judge::Problem::name)));
}

std::vector<SharedLevel> open_levels(const fs::path& file, const OpenOptions& options,
                                     std::optional<std::string_view> bytes) {
  options.check();
  const formats::Source source =
      bytes ? formats::decode(file, *bytes) : formats::Files(options.files).open(file);
  if (const judge::Problem* problem = judge::find_problem(options.format))
    return read_cases(*problem, source.text, source.name, options.case_number);
  std::vector<SharedLevel> levels;
  for (LoadedLevel& loaded : formats::load_source(source, options))
    levels.push_back(std::make_shared<render::Subject>(render::Subject{std::move(loaded)}));
  return levels;
}

SharedLevel parse(std::string_view text, const std::optional<std::string>& rules,
                  const std::string& format) {
  OpenOptions options{{.format = format, .files = source_of({{"<rules>", rules.value_or("")}})}};
  if (rules) options.rules = "<rules>";
  const std::vector<SharedLevel> levels = open_levels("<text>", options, text);
  if (levels.size() == 1) return levels.front();
  throw InputError("<text>", 0, 0,
                   concat("it holds ", levels.size(), " levels; load it as a file to get each"));
}

LevelBuilder terrain_builder(int width, int height, std::span<const std::uint8_t> cells,
                             std::span<const double> costs) {
  if (const auto fault = detail::size_fault(width, height)) throw InputError(*fault);
  if (cells.size() != detail::area({0, 0, width, height})) {
    throw InputError(
        concat("a grid of ", width, " by ", height, " cannot have ", cells.size(), " cells"));
  }
  // The reader of text grids sorts a row with vector instructions, so the cells go in as digits.
  detail::GridReader reader({.floor = "0", .wall = "1", .rock = "2"}, width, height);
  std::string row(static_cast<std::size_t>(width), '0');
  for (int y = 0; y < height; ++y, cells = cells.subspan(row.size())) {
    std::transform(cells.begin(), cells.begin() + width, row.begin(),
                   [](std::uint8_t cell) { return static_cast<char>(cell + '0'); });
    if (const std::size_t x = reader.add_row(row); x != detail::GridReader::no_fault) {
      throw InputError(concat("the cell at ", x, ',', y, " is ", int{cells[x]},
                              ", and not 0 (floor), 1 (wall) or 2 (rock)"));
    }
  }
  LevelBuilder builder(std::move(reader).finish());
  if (!costs.empty()) builder.set_costs(costs);
  return builder;
}

std::string terrain_of(const Level& level) {
  std::string cells;
  detail::for_each_cell(level.bounds(),
                        [&](Point cell) { cells += static_cast<char>(level.terrain(cell)); });
  return cells;
}

SharedLevel relabelled(const Level& level, const render::Subject& like) {
  auto subject = std::make_shared<render::Subject>(render::Subject{like.loaded});
  subject->loaded.level = level;
  if (subject->loaded.file.empty()) subject->loaded.file = "<level>";
  return subject;
}

Edit read_edit(const Level& level, const Field& edit) {
  Edit read{.what = value_named<Edit::What>("what", edit["what"].text()), .at = edit["at"].cell()};
  if (read.what == Edit::What::add_item)
    read.kind = level.find_kind(edit["item"].text()).value_or(-1);
  if (read.what == Edit::What::remove && edit["role"].text() != "link")
    read.role = choice_of<Role>(edit["role"]);
  return read;
}

Level with_edits(LevelBuilder level, const Field& edits, State* play) {
  for (const Field& edit : edits.list()) make_edit(level, edit, play);
  return level.build();
}

std::vector<LevelThing> things_of(const Level& level, std::string_view role) {
  std::vector<LevelThing> things;
  const auto add = [&](AnyRole own, const auto& list, auto describe) {
    if (!role.empty() && role != info_of(own).name) return;
    for (const auto& each : list) describe(things.emplace_back(LevelThing{own}), each);
  };
  const auto place = [](LevelThing& thing, Point cell) { thing.at = cell; };
  const auto amount = [&](LevelThing& thing, const auto& each) {
    thing = {thing.role, each.at, &level.kinds()[each.kind].name, each.count};
  };
  add(BaseRole::start, level.starts(), place);
  add(BaseRole::exit, level.exits(), place);
  add(BaseRole::loot, level.loot(), place);
  add(BaseRole::item, level.items(), amount);
  add(BaseRole::door, level.doors(), amount);
  add(BaseRole::oneway, level.one_ways(), [](LevelThing& thing, OneWay way) {
    thing = {.role = thing.role, .at = way.at, .direction = way.direction};
  });
  add(BaseRole::link, level.links(), [](LevelThing& thing, Link link) {
    thing = {.role = thing.role, .at = link.from, .to = link.to};
  });
  for (const RoleRow& row : role_table) {
    if (!row.role.fixture() || (!role.empty() && role != row.name)) continue;
    for (const Point cell : level.cells_with(*row.role.fixture())) {
      for (const Fixture& fixture : level.fixtures(cell)) {
        if (fixture.role != row.role) continue;
        LevelThing& thing = things.emplace_back(LevelThing{row.role, cell});
        if (!fixture.lock.empty())
          amount(thing, Item{cell, fixture.lock[0][0].kind, fixture.lock[0][0].count});
        if (row.has_key("flag")) thing.flag = &level.flags()[fixture.flag].name;
        if (row.has_key("direction")) thing.direction = fixture.direction;
      }
    }
  }
  return things;
}

}  // namespace keyway::app
