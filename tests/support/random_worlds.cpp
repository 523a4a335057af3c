#include "support/random_worlds.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <string>

#include "support/random_rules.hpp"

namespace keyway::testing {
namespace {

using twin::Spot;
using twin::Square;
using twin::World;

constexpr std::array<Spot, 4> headings{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
constexpr std::array<std::string_view, twin::kinds> kind_names{"break", "a", "b", "c"};
// Each flag has one sort of driver.
constexpr int plate_flag = 2;
constexpr int clock_flag = 3;

class WorldMaker {
 public:
  WorldMaker(Random& random, Theme theme)
      : random_(random), mixed_(theme != Theme::movement), scale_(theme == Theme::large ? 2 : 1) {}

  World make() {
    world_.has_ring = random_.percent(6);
    const int ring = world_.has_ring ? 2 : 0;
    world_.width = scale_ * random_.between(scale_ + 1, 6 - ring) + ring;
    world_.height = scale_ * random_.between(2, 5 - ring) + ring;
    world_.squares.resize(static_cast<std::size_t>(world_.width) * world_.height);
    add_terrain();
    add_keys();
    add_movement();
    if (mixed_) add_slides();
    if (mixed_) add_flags();
    if (mixed_) add_blocks();
    add_walkers();
    add_goal();
    return world_;
  }

 private:
  Spot any_spot() {
    const int ring = world_.has_ring ? 1 : 0;
    const int x = random_.between(ring, world_.width - 1 - ring);
    return {x, random_.between(ring, world_.height - 1 - ring)};
  }
  /// With this chance, edits up to `most` squares, which are mostly made floor.
  void sprinkle(int chance, int most, const auto& edit) {
    for (int left = random_.percent(chance) ? random_.between(1, most) : 0; left > 0; --left) {
      Square& square = world_[any_spot()];
      if (random_.percent(90)) square.rock = square.wall = false;
      edit(square);
    }
  }
  Spot any_heading() { return headings[random_.between(0, 3)]; }
  twin::Action any_action() {
    return static_cast<twin::Action>(std::max(0, random_.between(-1, 2)));
  }
  std::vector<twin::Price> any_needs(bool several) {
    std::vector<twin::Price> needs(several ? random_.between(1, 2) : 1);
    for (twin::Price& price : needs) {
      for (int left = several ? random_.between(1, 2) : 1; left > 0; --left) {
        ++price[random_.between(1, 3)];
      }
    }
    return needs;
  }

  void add_terrain() {
    sprinkle(70 * scale_, 7 * scale_ * scale_, [](Square& square) { square = {.rock = true}; });
    sprinkle(35, 5, [](Square& square) { square = {.wall = true}; });
    if (random_.percent(35)) world_.held[0] = random_.between(1, 2);
    sprinkle(20, 2, [&](Square& square) { square.one_way = any_heading(); });
    sprinkle(20, 2, [&](Square& square) { square.links.push_back(any_spot()); });
  }

  void add_keys() {
    for (int kind = 1; kind < twin::kinds; ++kind) {
      world_.spent[kind] = random_.percent(50);
      world_.held[kind] = random_.percent(20) ? 1 : 0;
    }
    sprinkle(60, 4 * scale_, [&](Square& square) {
      square.item = random_.percent(8) ? 0 : random_.between(1, 3);
      square.item_count = random_.percent(15) ? 2 : 1;
      square.touch = random_.percent(12);
    });
    sprinkle(30 * scale_, 2 * scale_, [](Square& square) { square.loot = true; });
    int doors = 0;
    std::vector<twin::Price> needs;
    sprinkle(50, 3 * scale_ * scale_, [&](Square& square) {
      if (doors == 0 || random_.percent(80)) {
        needs = any_needs(mixed_ && random_.percent(40));
        ++doors;
      }
      square.rock = square.wall = false;
      square.door = doors;
      square.needs = needs;
    });
  }

  void add_movement() {
    constexpr std::array costs{0.0, 0.1, 0.5, 2.0, 3.0, 7.25};
    constexpr std::array factors{std::numbers::sqrt2, std::numbers::sqrt2, 1.0, 1.5, 2.0};
    constexpr std::array<Spot, 6> jumps{{{2, 0}, {-2, 0}, {0, 2}, {1, -2}, {2, 1}, {-3, -1}}};
    const int chance = mixed_ ? 22 : 60;
    sprinkle(chance, 8, [&](Square& square) { square.cost = costs[random_.between(0, 5)]; });
    if (random_.percent(chance)) world_.corners = random_.between(0, 2);
    world_.diagonal_cost = factors[random_.between(0, 4)];
    for (int left = random_.percent(chance / 2) ? random_.between(1, 3) : 0; left > 0; --left) {
      const Spot by = jumps[random_.between(0, 5)];
      world_.jumps.emplace_back(by, random_.percent(50) ? -1 : random_.between(1, 3));
    }
    std::ranges::sort(world_.jumps);
    world_.jumps.erase(std::unique(world_.jumps.begin(), world_.jumps.end()), world_.jumps.end());
  }

  void add_slides() {
    sprinkle(35, 12 * scale_ * scale_, [](Square& square) { square.ice = true; });
    sprinkle(22, 5 * scale_, [&](Square& square) {
      square.ice = false;
      square.conveyor = any_heading();
    });
    sprinkle(18, 2, [&](Square& square) { square.forced_link = any_spot(); });
    sprinkle(15, 2, [](Square& square) { square.hazard = true; });
    sprinkle(22, 4, [](Square& square) { square.crumble = true; });
  }

  void add_flags() {
    if (!random_.percent(50)) return;
    world_.flags = static_cast<unsigned>(random_.between(0, 7));
    if (random_.percent(12)) {
      world_.clock_flag = clock_flag;
      world_.cycle = {random_.percent(50), random_.percent(50)};
      if (random_.percent(50)) world_.cycle.push_back(random_.percent(50));
    }
    sprinkle(95, 4 * scale_ * scale_, [&](Square& square) {
      square.gate_flag = random_.between(0, world_.clock_flag < 0 ? plate_flag : clock_flag);
      square.gate_open = random_.percent(70);
    });
    sprinkle(60, 2, [&](Square& square) {
      square.switch_flag = random_.between(0, 1);
      square.action = any_action();
    });
    sprinkle(45, 2, [&](Square& square) {
      square.crumble = false;
      square.lever_flag = random_.between(0, 1);
      square.action = any_action();
      if (random_.percent(40)) square.lever_needs = any_needs(true);
    });
    sprinkle(45, 2, [](Square& square) { square.plate_flag = plate_flag; });
  }

  void add_blocks() {
    if (!random_.percent(35)) return;
    sprinkle(100, 2, [](Square& square) { square.block = true; });
    sprinkle(35, 2, [](Square& square) { square.pit = !square.crumble && square.lever_flag < 0; });
    sprinkle(30, 1, [](Square& square) { square.target = true; });
  }

  void add_walkers() {
    if (world_.has_ring) {
      world_.walkers = {Spot{}};
      return;
    }
    for (int left = mixed_ && random_.percent(15) ? random_.between(2, 3) : 1; left > 0; --left) {
      const Spot spot = any_spot();
      Square& square = world_[spot];
      square.rock = square.wall = square.hazard = square.pit = square.block = false;
      square.door = -1;
      if (std::ranges::count(world_.walkers, spot) == 0) world_.walkers.push_back(spot);
    }
    std::ranges::sort(world_.walkers, {}, [](Spot at) { return std::pair(at.y, at.x); });
  }

  void add_goal() {
    world_.collect_keys = random_.percent(15);
    world_.collect_loot = random_.percent(25);
    const bool needs_place = !world_.collect_keys && !world_.collect_loot &&
                             std::ranges::none_of(world_.squares, &Square::target);
    sprinkle(needs_place ? 100 : 50, 2, [](Square& square) { square.goal = true; });
    for (const Spot spot : world_.spots()) {
      Square& square = world_[spot];
      std::ranges::sort(square.links);
      square.links.erase(std::unique(square.links.begin(), square.links.end()), square.links.end());
      std::erase(square.links, spot);
      if (square.forced_link == spot) square.forced_link.reset();
      if (square.forced_link) std::erase(square.links, *square.forced_link);
    }
  }

  Random& random_;
  bool mixed_;
  int scale_;
  World world_;
};

Point point_of(const World& world, Spot spot) {
  const int ring = world.has_ring ? 1 : 0;
  return {spot.x - ring, spot.y - ring};
}

Direction direction_of(Spot heading) {
  return static_cast<Direction>(std::ranges::find(headings, heading) - headings.begin());
}

Lock lock_of(const std::vector<twin::Price>& needs) {
  Lock lock;
  for (const twin::Price& price : needs) {
    lock.emplace_back();
    for (Kind kind = 0; kind < twin::kinds; ++kind) {
      if (price[kind] > 0) lock.back().push_back({kind, price[kind]});
    }
  }
  return lock;
}

void add_fixtures(const Square& square, Point at, LevelBuilder& builder) {
  const auto add = [&](bool present, const Fixture& fixture) {
    if (present) builder.add_fixture(at, fixture);
  };
  const auto action = static_cast<FlagAction>(square.action);
  add(square.ice, {.role = Role::ice});
  add(square.conveyor.has_value(),
      {.role = Role::conveyor, .direction = direction_of(square.conveyor.value_or(headings[0]))});
  add(square.hazard, {.role = Role::hazard});
  add(square.crumble, {.role = Role::crumble});
  add(square.pit, {.role = Role::pit});
  add(square.block, {.role = Role::block});
  add(square.target, {.role = Role::target});
  add(square.switch_flag >= 0,
      {.role = Role::floor_switch, .flag = square.switch_flag, .action = action});
  add(square.lever_flag >= 0, {.role = Role::lever,
                               .flag = square.lever_flag,
                               .action = action,
                               .lock = lock_of(square.lever_needs)});
  add(square.plate_flag >= 0, {.role = Role::plate, .flag = square.plate_flag});
  add(square.gate_flag >= 0,
      {.role = Role::gate, .flag = square.gate_flag, .open = square.gate_open});
}

void add_square(const World& world, Spot spot, LevelBuilder& builder) {
  const Square& square = world[spot];
  const Point at = point_of(world, spot);
  if (square.rock || square.wall)
    builder.set_terrain(at, square.rock ? Terrain::rock : Terrain::wall);
  builder.set_cost(at, square.cost);
  if (square.item >= 0) {
    builder.add_item(at, kind_names[square.item], square.item_count,
                     square.touch ? Pickup::touch : Pickup::enter);
  }
  if (square.loot) builder.add_loot(at);
  if (square.goal) builder.add_exit(at);
  if (square.one_way) builder.add_one_way(at, direction_of(*square.one_way));
  for (const Spot to : square.links) builder.add_link(at, point_of(world, to));
  if (square.forced_link) builder.add_forced_link(at, point_of(world, *square.forced_link));
  add_fixtures(square, at, builder);
  for (const int rule : square.rules) builder.add_rule(at, rule);
  if (square.door < 0) return;
  std::vector<Point> cells;
  for (const Spot other : world.spots()) {
    if (world[other].door == square.door) cells.push_back(point_of(world, other));
  }
  if (cells[0] == at) builder.add_locked_door(cells, lock_of(square.needs));
}

}  // namespace

World random_world(Random& random, Theme theme) { return WorldMaker(random, theme).make(); }

Case case_of(const World& world) {
  const int ring = world.has_ring ? 2 : 0;
  const Rect bounds{0, 0, world.width - ring, world.height - ring};
  LevelBuilder builder(bounds);
  Query query{.breaks = world.held[0], .all_starts = world.walkers.size() > 1};
  for (Kind kind = 1; kind < twin::kinds; ++kind) {
    builder.set_spent(kind_names[kind], world.spent[kind]);
    query.held.push_back({std::string(kind_names[kind]), world.held[kind]});
  }
  for (Flag flag = 0; flag <= clock_flag; ++flag) {
    builder.set_flag(builder.flag("flag" + std::to_string(flag)), (world.flags >> flag & 1) != 0);
  }
  for (Kind kind = 0; kind < twin::kinds; ++kind) {
    if (world.max[kind]) builder.set_max(kind_names[kind], *world.max[kind]);
  }
  set_rules(world, builder);
  if (world.clock_flag >= 0) builder.set_cycle(clock_flag, world.cycle);
  for (const Spot spot : world.spots()) {
    if (bounds.contains(point_of(world, spot))) add_square(world, spot, builder);
  }
  if (world.corners >= 0) builder.set_diagonals(static_cast<Diagonals>(3 - world.corners));
  builder.set_diagonal_cost(world.diagonal_cost);
  for (const auto& [by, kind] : world.jumps) {
    builder.add_jump({{by.x, by.y}, kind < 0 ? std::nullopt : std::optional(kind)});
  }
  if (world.has_ring) query.from = Outside{};
  for (const Spot walker : world.walkers) {
    if (!world.has_ring) builder.add_start(point_of(world, walker));
  }
  query.collect = static_cast<Collect>((world.collect_keys ? 1 : 0) + (world.collect_loot ? 2 : 0));
  query.engine = forced_engine();
  return {builder.build(), query};
}

State state_of(const World& world, const twin::Position& position) {
  State state{.at = point_of(world, position.walkers[0]),
              .held = {position.held.begin(), position.held.end()},
              .outside = world.has_ring,
              .moves = position.tick,
              .stranded = position.stranded};
  for (std::size_t walker = 1; walker < world.walkers.size(); ++walker) {
    state.others.push_back(point_of(world, position.walkers[walker]));
  }
  for (Flag flag = 0; flag < plate_flag; ++flag)
    state.flags.push_back((position.flags >> flag & 1) != 0);
  if (position.blocks != 0 || std::ranges::any_of(world.squares, &Square::block))
    state.blocks.emplace();
  for (const Spot spot : world.spots()) {
    const Square& square = world[spot];
    const Point at = point_of(world, spot);
    const auto has = [&](std::uint64_t set) { return (set & world.bit(spot)) != 0; };
    if (has(position.taken)) (square.touch ? state.touched : state.taken).insert(at);
    if (const int now = position.states[spot.y * world.width + spot.x];
        now != world.first_state(spot))
      state.states[at] = now;
    if (has(position.loot)) state.taken.insert(at);
    if (has(position.broken)) state.broken.insert(at);
    if (has(position.used)) state.used.insert(at);
    if (has(position.blocks)) state.blocks->insert(at);
    if (square.door >= 0 && (position.opened >> square.door & 1) != 0) state.opened.insert(at);
  }
  return state;
}

}  // namespace keyway::testing
