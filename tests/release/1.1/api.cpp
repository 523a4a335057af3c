// A program written against release 1.1. It uses what that release added to keyway::core and
// keyway::formats; ../1.0/api.cpp has the rest. If it stops compiling or passing, fix the library.
// It runs in its own folder.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <keyway/components.hpp>
#include <keyway/describe.hpp>
#include <keyway/formats.hpp>
#include <keyway/keyway.hpp>
#include <keyway/mechanics.hpp>
#include <keyway/names.hpp>
#include <keyway/repair.hpp>
#include <keyway/saved_state.hpp>
#include <keyway/things.hpp>
#include <keyway/version.hpp>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace {

using namespace keyway;
using Cells = std::set<Point>;
using Path = std::vector<Point>;

int failures = 0;

void expect(bool holds, const char* claim, int line) {
  if (holds) return;
  std::cerr << "api.cpp:" << line << ": not so: " << claim << '\n';
  ++failures;
}
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

/// Programs save enums as numbers, and index tables with them.
template <class... Enums>
constexpr bool count_from(int next, Enums... values) {
  return ((static_cast<int>(values) == next++) && ...);
}
static_assert(count_from(0, Diagonals::never, Diagonals::no_corners, Diagonals::one_corner,
                         Diagonals::always));
static_assert(count_from(0, Role::ice, Role::conveyor, Role::hazard, Role::floor_switch,
                         Role::lever, Role::plate, Role::gate, Role::block, Role::pit, Role::target,
                         Role::crumble));
static_assert(count_from(0, FlagAction::toggle, FlagAction::on, FlagAction::off));
static_assert(count_from(2, Minimize::cost, Minimize::moves, Minimize::pushes));
static_assert(count_from(5, Event::What::jump, Event::What::set_flag, Event::What::push,
                         Event::What::fill, Event::What::crumble));
static_assert(count_from(0, Move::How::step, Move::How::link, Move::How::jump, Move::How::lever,
                         Move::How::wait));
static_assert(count_from(3, Thing::What::target) && count_from(4, Cause::Why::blocked));
static_assert(count_from(6, Finding::Type::gate_never_opens, Finding::Type::unused_switch));
static_assert(count_from(0, Check::Proved::nothing, Check::Proved::winnable, Check::Proved::sound));
static_assert(count_from(0, Edit::What::add_item, Edit::What::remove_door,
                         Edit::What::remove_oneway, Edit::What::remove, Edit::What::dig));
static_assert(count_from(0, Repairs::Status::ok, Repairs::Status::repaired, Repairs::Status::none,
                         Repairs::Status::unknown, Repairs::Status::invalid));
static_assert(KEYWAY_VERSION_MAJOR * 10000 + KEYWAY_VERSION_MINOR * 100 + KEYWAY_VERSION_PATCH >=
              10100);

LevelBuilder draft(const char* text) { return LevelBuilder(parse_level(text)); }

void costs_and_diagonals() {
  const Level level = draft("@..\n..>")
                          .set_cost({1, 0}, 5)
                          .set_diagonals(Diagonals::always)
                          .set_diagonal_cost(1.5)
                          .build();
  EXPECT(level.has_costs() && level.cost({1, 0}) == 5);
  EXPECT(level.diagonals() == Diagonals::always && level.diagonal_cost() == 1.5);
  Solver solver;
  const Route route = solver.route(level, {.minimize = Minimize::cost});
  EXPECT(route.cost == 2.5 && route.moves == 2 && route.pushes == 0 && route.walkers.empty());
  EXPECT(!route.engine.empty() && route.notes.empty());
  EXPECT(solver.route(level, {.extra_costs = {ExtraCost{.at = {2, 1}, .cost = 1}}}).cost == 3.5);
  EXPECT(solver.route(level, {.engine = "general"}).engine == "general");
  const Distances map = solver.distances(level, {.radius = 1.0});
  EXPECT(map.cost({1, 1}) == 1 && map.cost({0, 0}) == -1);
  EXPECT(map.costs.size() == map.steps.values.size());
}

void queries() {
  Solver solver;
  const Level level = parse_level("@...>");
  EXPECT(solver.route(level, {.to = Point{3, 0}, .goals = {{1, 0}}}).steps == 1);
  const Route near = solver.route(level, {.blocked = {{3, 0}}, .nearest = true});
  EXPECT(near.status == Status::impossible && near.path.back() == Point{2, 0});
  EXPECT(solver.route(level, {.held = {{"gold"}}}).notes.size() == 1);
  EXPECT(break_budget({.breaks = 2}) == 2 && !break_budget({.minimize = Minimize::breaks}));

  const Level twins = parse_level("@.>.@");
  const Route both = solver.route(twins, {.all_starts = true});
  EXPECT(both.steps == 4 && both.walkers.size() == both.path.size());
  const Replay replay = verify(twins, {.all_starts = true}, both.path, both.walkers);
  EXPECT(replay.meets_goal && replay.cost == 4 && replay.moves.size() == 4);
  EXPECT(replay.state.others == Path{{2, 0}});
}

void locks_jumps_and_links() {
  LevelBuilder builder = draft("@ab.*>");
  const Kind a = builder.kind("a");
  const Kind b = builder.kind("b");
  const Lock lock{{Amount{.kind = a, .count = 2}}, {{a, 1}, {b, 1}}};
  const Jump jump{.by = {2, 0}, .item = a};
  const Level level =
      builder.add_locked_door(Path{{3, 0}}, lock).set_spent("b").add_jump(jump).build();
  EXPECT(level.lock({3, 0}) == lock && level.jumps()[0] == jump);
  State state = begin_play(level).value();
  EXPECT(step(level, state, {1, 0}) && step(level, state, {2, 0}));
  const Event opened = apply(level, state, {.to = {3, 0}}).events.at(0);
  EXPECT(opened.choice == 1 && spent_by(level, opened) == std::vector<Amount>{{b, 1}});
  const Move leap{.to = {5, 0}, .how = Move::How::jump, .walker = 0, .jump = 0};
  EXPECT(std::ranges::count(legal_moves(level, state), leap) == 1);
  const Applied landed = apply(level, state, leap);
  EXPECT(landed.legal && landed.cost == 1 && landed.path == Path{{5, 0}});

  const Level portal = draft("@.*.>").add_forced_link({1, 0}, {3, 0}).build();
  EXPECT(portal.links()[0].forced);
  EXPECT(Solver().route(portal, {.minimize = Minimize::moves}).moves == 2);
}

void fixtures_and_flags() {
  LevelBuilder builder = draft("@...>");
  const Flag power = builder.flag("power");
  const Fixture gate{.role = Role::gate, .flag = power, .open = true, .lock = {}};
  builder.add_fixture({1, 0}, {.role = Role::conveyor, .direction = Direction::east});
  builder.add_fixture({3, 0}, gate).set_flag(power, false);
  Solver solver;
  const Check shut = solver.check(builder.build());
  const Cause& cause = shut.findings.at(0).cause;
  EXPECT(cause.why == Cause::Why::blocked && cause.obstacle && cause.obstacle->at == Point{3, 0});
  EXPECT(cause.obstacle->role == Role::gate && !cause.control && !cause.control_reached);
  EXPECT(std::ranges::any_of(shut.findings, [&](const Finding& each) {
    return each.type == Finding::Type::gate_never_opens && each.flag == power &&
           each.role == Role::gate;
  }));

  builder.add_fixture({2, 0},
                      {.role = Role::floor_switch, .flag = power, .action = FlagAction::on});
  const Level level = builder.build();
  EXPECT(level.fixtures({3, 0})[0] == gate && level.cells_with(Role::gate) == Path{{3, 0}});
  const FlagInfo& flag = level.flags()[power];
  EXPECT(flag.name == "power" && !flag.on && flag.cycle.empty());
  const Event pressed = solver.route(level).events.at(0);
  EXPECT(pressed.what == Event::What::set_flag && pressed.flag == power && pressed.on);

  LevelBuilder timed = draft("@.>");
  const Flag tick = timed.flag("tick");
  timed.set_cycle(tick, {false, true}).add_fixture({1, 0}, {.role = Role::gate, .flag = tick});
  EXPECT(solver.route(timed.build()).steps == 3);
}

void blocks() {
  const Level level = draft("@...")
                          .add_fixture({1, 0}, {.role = Role::block})
                          .add_fixture({2, 0}, {.role = Role::target})
                          .add_exit({0, 0})
                          .build();
  Solver solver;
  const Route route = solver.route(level, {.minimize = Minimize::pushes});
  EXPECT(route.pushes == 1 && route.events.at(0).to == Point{2, 0});
  const Check check = solver.check(level);
  const Finding& lost = check.findings.at(0);
  EXPECT(check.status == Check::Status::softlock && check.hard.empty());
  EXPECT(lost.fatal_step == 2 && !lost.endless && lost.walkers.empty());
  EXPECT(solver.check(level, {.limits = {.work = 0}}).proved == Check::Proved::nothing);
}

void repairs_and_words() {
  const Level level = draft("$A.a@.A>").set_spent("a").build();
  const RepairOptions options{.edits = 1, .only = {Edit::What::add_item}, .repairs = 1};
  const Repairs found = repair(level, {}, options);
  EXPECT(found.status == Repairs::Status::repaired && found.edits == 1 && found.lower_bound <= 1);
  EXPECT(found.steps == 5 && found.cost == 5);
  const Repair& best = found.repairs.at(0);
  const Edit& edit = best.edits.at(0);
  EXPECT(best.steps > 0 && best.cost > 0 && best.keeps_locks);
  EXPECT(edit.kind == level.find_kind("a") && !edit.role && level.bounds().contains(edit.at));
  EXPECT(std::ranges::count(edit.also, edit.at) == 0);
  Solver solver;
  EXPECT(solver.check(edited(level, best.edits)).status == Check::Status::ok);

  const DescribeOptions words{.limit = Limit::none,
                              .place_name = [](Point /*cell*/) { return "THERE"; },
                              .thing_name = [](Point /*cell*/) { return ""; }};
  EXPECT(describe(level, solver.check(level).findings.at(0), words).find("THERE") !=
         std::string::npos);
  const Level walled = parse_level("@*$");
  EXPECT(!describe(walled, solver.reach(walled).unreached.at(0)).empty());
  EXPECT(name_of(Diagonals::no_corners) == "no-corners" && name_of(Status::found) == "found");

  const Components regions = connected_components(parse_level("..#."));
  EXPECT(regions.sizes.size() == 2 && regions.labels.at({3, 0}) == 1);
  EXPECT(regions.size_with({2, 0}) == 4);
}

/// stored/state.txt is what release 1.1 saved for this state.
void saved_states() {
  LevelBuilder builder = draft("@a.A#...$>\n@.........");
  builder.add_item({2, 1}, "빨간 key", 2, Pickup::touch).add_fixture({5, 0}, {.role = Role::block});
  builder.add_fixture({2, 0}, {.role = Role::crumble}).set_cycle(builder.flag("tick tock"), {true});
  const Level level = builder.build();
  const State state{.at = {4, 0},
                    .held = {3, 1, 2},
                    .taken = {{1, 0}},
                    .touched = {{2, 1}},
                    .opened = {{3, 0}},
                    .broken = {{4, 0}},
                    .outside = true,
                    .others = {{0, 1}},
                    .flags = {true},
                    .blocks = Cells{{6, 0}},
                    .used = {{2, 0}},
                    .moves = 4,
                    .stranded = true};
  std::ostringstream stored;
  stored << std::ifstream("stored/state.txt").rdbuf();
  EXPECT(load_state(level, stored.str()) == state);
  EXPECT(load_state(level, save_state(level, state)) == state);

  State later = state;
  EXPECT(builder.settle({4, 0}, later).build().terrain({4, 0}) == Terrain::floor);
  EXPECT(later.broken.empty());
}

void files() {
  namespace fs = std::filesystem;
  const std::map<fs::path, std::string> pack{{"levels/one.txt", "@.$"},
                                             {"levels/keyway.toml", "collect = 'loot'"}};
  const FileSource source{
      .read = [&](const fs::path& file) -> std::optional<std::string> {
        if (!pack.contains(file)) return std::nullopt;
        return pack.at(file);
      },
      .list = [](const fs::path& /*folder*/) { return std::vector<fs::path>(); }};
  EXPECT(load_levels("levels/one.txt", {.files = source}).at(0).query.collect == Collect::loot);
  EXPECT(load_levels("inputs/set.sok", {.format = "sokoban"}).size() == 2);
  const LoadedLevel two = load_levels("inputs/set.sok", {.level = "Two"}).at(0);
  EXPECT(Solver().route(two.level, two.query).steps == 2);
}

}  // namespace

int main() try {
  costs_and_diagonals();
  queries();
  locks_jumps_and_links();
  fixtures_and_flags();
  blocks();
  repairs_and_words();
  saved_states();
  files();
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
