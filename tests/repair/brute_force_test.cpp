// The count of edits against trying every edit and every pair, with no pruning.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "keyway/repair.hpp"
#include "support/random_worlds.hpp"

namespace keyway::testing {
namespace {

using What = Edit::What;

std::set<Kind> needed_kinds(const Level& level) {
  std::vector<Lock> locks;
  for (const Door& door : level.doors()) locks.push_back(level.lock(door.at));
  for (const Point cell : level.cells_with(Role::lever)) {
    for (const Fixture& fixture : level.fixtures(cell)) locks.push_back(fixture.lock);
  }
  std::set<Kind> kinds;
  for (const Lock& lock : locks) {
    for (const std::vector<Amount>& price : lock) {
      for (const Amount amount : price) kinds.insert(amount.kind);
    }
  }
  return kinds;
}

std::vector<Edit> every_edit(const Level& level, const std::set<Kind>& kinds,
                             const std::vector<What>& only) {
  std::vector<Edit> edits;
  std::set<Point> taken;
  for (const auto cells : {level.starts(), level.exits(), level.loot()}) {
    taken.insert(cells.begin(), cells.end());
  }
  for (const Item& item : level.items()) taken.insert(item.at);
  for (const Door& door : level.doors()) {
    taken.insert(door.at);
    edits.push_back({What::remove_door, door.at, door.kind});
  }
  for (const OneWay& one_way : level.one_ways()) {
    taken.insert(one_way.at);
    edits.push_back({What::remove_oneway, one_way.at});
  }
  for (const Link& link : level.links()) {
    taken.insert({link.from, link.to});
    if (link.forced) edits.push_back({What::remove, link.from});
  }
  for (const Role role : {Role::ice, Role::conveyor, Role::hazard, Role::crumble,
                          Role::floor_switch, Role::gate, Role::block, Role::pit}) {
    for (const Point cell : level.cells_with(role)) {
      edits.push_back({.what = What::remove, .at = cell, .role = role});
    }
  }
  const Rect bounds = level.bounds();
  for (int index = 0; index < bounds.width * bounds.height; ++index) {
    const Point cell{bounds.x + index % bounds.width, bounds.y + index / bounds.width};
    if (taken.contains(cell) || !level.fixtures(cell).empty()) continue;
    if (level.terrain(cell) != Terrain::floor) {
      edits.push_back({What::dig, cell});
      continue;
    }
    for (const Kind kind : kinds) edits.push_back({What::add_item, cell, kind});
  }
  std::erase_if(edits, [&](const Edit& edit) {
    return !only.empty() && std::ranges::count(only, edit.what) == 0;
  });
  return edits;
}

class Referee {
 public:
  Referee(Solver& solver, const Case& test, const std::vector<What>& only)
      : solver_(solver), test_(test), only_(only), kinds_(needed_kinds(test.level)) {}

  bool is_sound(const Level& level) {
    return solver_.check(level, test_.query).status == Check::Status::ok;
  }

  bool can_mend(const Level& level, int count, const std::vector<Edit>& skipped = {}) {
    if (count == 0) return is_sound(level);
    std::vector<Edit> earlier;  // Their pairs have been tried the other way round.
    for (const Edit& edit : every_edit(level, kinds_, only_)) {
      if (std::ranges::count(skipped, edit) > 0) continue;
      if (can_mend(edited(level, {&edit, 1}), count - 1, earlier)) return true;
      if (count > 1) earlier.push_back(edit);
    }
    return false;
  }

  bool accepts(const std::vector<Edit>& edits) {
    Level level = test_.level;
    for (Edit edit : edits) {
      edit.also.clear();
      if (std::ranges::count(every_edit(level, kinds_, only_), edit) == 0) return false;
      level = edited(level, {&edit, 1});
    }
    return is_sound(level);
  }

  void expect_valid(const Repair& repair) {
    EXPECT_TRUE(accepts(repair.edits));
    EXPECT_EQ(repair.cost, solver_.route(edited(test_.level, repair.edits), test_.query).cost);
    for (std::size_t index = 0; index < repair.edits.size(); ++index) {
      for (const Point cell : repair.edits[index].also) {
        std::vector<Edit> variant = repair.edits;
        variant[index].at = cell;
        EXPECT_TRUE(accepts(variant)) << "edit " << index << " at " << cell.x << ',' << cell.y;
      }
    }
  }

 private:
  Solver& solver_;
  const Case& test_;
  const std::vector<What>& only_;
  std::set<Kind> kinds_;
};

void compare(std::uint64_t seed, int levels, Case (*make)(Random&)) {
  Random random(seed);
  Solver solver;
  std::array<int, 3> tally{};  // No repair, one edit, two.
  for (int done = 0; done < std::max(levels, 8) && !::testing::Test::HasFailure();) {
    Case test = make(random);
    test.query.details = false;
    test.query.minimize = Minimize::cost;
    // With every kind of edit allowed, few levels need two.
    RepairOptions options;
    if (random.percent(40)) {
      options.only = {static_cast<What>(random.between(0, 4)),
                      random.percent(50) ? What::dig : What::add_item};
    }
    Referee referee(solver, test, options.only);
    if (referee.is_sound(test.level)) continue;
    SCOPED_TRACE(describe(test) + "level " + std::to_string(done++));
    const int fewest = referee.can_mend(test.level, 1)   ? 1
                       : referee.can_mend(test.level, 2) ? 2
                                                         : -1;
    const Repairs found = repair(test.level, test.query, options);
    EXPECT_EQ(found.status, fewest < 0 ? Repairs::Status::none : Repairs::Status::repaired)
        << found.error;
    EXPECT_EQ(found.edits, fewest);
    for (const Repair& offered : found.repairs) {
      EXPECT_EQ(std::ssize(offered.edits), fewest);
      referee.expect_valid(offered);
    }
    ++tally[static_cast<std::size_t>(std::max(fewest, 0))];
  }
  ::testing::Test::RecordProperty("none_one_two", ::testing::PrintToString(tally));
  EXPECT_GT(tally[1] + tally[2], 0);
}

TEST(RepairBruteForce, KeysDoorsAndLinks) {
  compare(1, case_count(150), [](Random& random) { return random_case(random); });
}

TEST(RepairBruteForce, ReversibleLevels) {
  compare(2, case_count(150),
          [](Random& random) { return random_case(random, {.one_ways = 0, .links = 0}); });
}

/// A reversible level beside a room of 3 by 3 or 3 by 5, with a mechanic in the middle of that.
Case with_island(Random& random) {
  const Case test =
      random_case(random, {.width = 4, .height = 3, .one_ways = 0, .links = 0, .outside = false});
  const Rect old = test.level.bounds();
  const int role = random.between(0, 5);
  const Rect room{old.x + old.width, old.y, role == 0 ? 5 : 3, 3};
  LevelBuilder builder({old.x, old.y, old.width + room.width, std::max(old.height, 3)},
                       Terrain::rock);
  for (int y = old.y; y < old.y + std::max(old.height, 3); ++y) {
    for (int x = old.x; x < room.x + room.width; ++x) {
      builder.set_terrain({x, y},
                          room.contains({x, y}) ? Terrain::floor : test.level.terrain({x, y}));
    }
  }
  for (const auto& kind : test.level.kinds()) builder.set_spent(kind.name, kind.spent);
  const auto name = [&](Kind kind) { return test.level.kinds()[kind].name; };
  for (const Item& item : test.level.items())
    builder.add_item(item.at, name(item.kind), item.count);
  for (const Door& door : test.level.doors())
    builder.add_door(door.at, name(door.kind), door.count);
  builder.add_start(test.level.starts()[0]).add_exit({room.x + 2, room.y + random.between(0, 2)});
  const Point middle{room.x + 1, room.y + 1};
  constexpr std::array roles{Role::ice, Role::conveyor, Role::crumble, Role::block, Role::hazard};
  if (role == 0) {
    builder.add_forced_link(middle, {middle.x + 2, middle.y})
        .add_forced_link({middle.x + 2, middle.y}, middle);
  } else {
    builder.add_fixture(middle, {.role = roles[role - 1]});
  }
  return {builder.build(), {.breaks = test.query.breaks}};
}

TEST(RepairBruteForce, AMechanicThatStandsAlone) { compare(4, case_count(100), with_island); }

TEST(RepairBruteForce, EveryMechanic) {
  compare(3, case_count(200), [](Random& random) { return case_of(random_world(random)); });
}

}  // namespace
}  // namespace keyway::testing
