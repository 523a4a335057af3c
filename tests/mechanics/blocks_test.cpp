// The searches for blocks, against the general engine's plain search.

#include <gtest/gtest.h>

#include <array>
#include <map>

#include "engines/general/components/puzzle_map.hpp"
#include "engines/general/questions.hpp"
#include "keyway/level_builder.hpp"
#include "keyway/solver.hpp"
#include "solver/replay_answers.hpp"
#include "support/random_levels.hpp"

namespace keyway::testing {
namespace {

using detail::general::UsePuzzles;

/// Hands out each floor cell of a level once.
class FreeCells {
 public:
  FreeCells(Random& random, LevelBuilder& builder, Rect room, int percent_rock) : random_(random) {
    for (int y = room.y; y < room.y + room.height; ++y) {
      for (int x = room.x; x < room.x + room.width; ++x) {
        if (random.percent(percent_rock)) continue;
        builder.set_terrain({x, y}, Terrain::floor);
        cells_.push_back({x, y});
      }
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(cells_.size()); }
  Point take() {
    std::swap(cells_[random_.between(0, size() - 1)], cells_.back());
    const Point cell = cells_.back();
    cells_.pop_back();
    return cell;
  }

 private:
  Random& random_;
  std::vector<Point> cells_;
};

Case random_sokoban(Random& random) {
  for (;;) {
    const Rect room{0, 0, random.between(3, 7), random.between(2, 5)};
    LevelBuilder builder(room, Terrain::rock);
    FreeCells cells(random, builder, room, random.between(0, 20));
    const int blocks = random.between(1, 3);
    if (cells.size() <= 2 * blocks) continue;
    builder.add_start(cells.take());
    for (int block = 0; block < blocks; ++block) {
      Point at = cells.take();
      // Most blocks on the edge are lost from the start.
      while (cells.size() > 2 * blocks &&
             (at.x % (room.width - 1) == 0 || at.y % (room.height - 1) == 0)) {
        at = cells.take();
      }
      builder.add_fixture(at, {.role = Role::block});
      builder.add_fixture(random.percent(25) ? at : cells.take(), {.role = Role::target});
    }
    return {builder.build(), {}};
  }
}

bool wins_after(const Case& test, std::span<const Point> path) {
  Query query = test.query;
  query.from = verify(test.level, test.query, path).state;
  query.engine = "general";
  return Solver().can_win(test.level, query).status == Status::found;
}

void expect_last_move_to_lose(const Case& test, const Finding& softlock) {
  EXPECT_FALSE(wins_after(test, softlock.path)) << describe(test);
  EXPECT_TRUE(wins_after(test, std::span(softlock.path).first(softlock.fatal_step)))
      << describe(test);
}

TEST(Sokoban, AgreesWithTheGeneralEngine) {
  Random random(1);
  Solver solver;
  int solved = 0;
  const int levels = case_count(1500);
  for (int left = levels; left > 0 && !HasFailure(); --left) {
    Case test = random_sokoban(random);
    test.query.minimize = left % 3 == 0 ? Minimize::cost : Minimize::pushes;
    Query plain = test.query;
    plain.engine = "general";
    const Route route = solver.route(test.level, test.query);
    const Route expected = solver.route(test.level, plain);
    ASSERT_EQ(route.status, expected.status) << route.error << describe(test);
    ASSERT_EQ(route.steps, expected.steps) << describe(test);
    ASSERT_EQ(solver.can_win(test.level, test.query).status, expected.status) << describe(test);
    const Check check = solver.check(test.level, test.query);
    ASSERT_EQ(check.status, solver.check(test.level, plain).status)
        << check.error << describe(test);
    if (check.status == Check::Status::softlock) expect_last_move_to_lose(test, check.findings[0]);
    if (route.status != Status::found) continue;
    ASSERT_EQ(route.lower_bound, expected.lower_bound) << describe(test);
    solved += route.engine == "sokoban" ? 1 : 0;

    test.query.limits.work = random.between(0, static_cast<int>(route.work));
    ASSERT_LE(solver.route(test.level, test.query).lower_bound, route.lower_bound)
        << describe(test);
  }
  EXPECT_GT(solved, levels / 10);
}

/// A row of small rooms, most with a block, whose doorways mostly keep it in.
class RoomRow {
 public:
  explicit RoomRow(Random& random)
      : random_(random), builder_(14, 4, Terrain::rock), height_(random.between(1, 4)) {}

  Case build() {
    const std::array flags{builder_.flag("pressed"), builder_.flag("held"),
                           builder_.flag("thrown")};
    builder_.set_spent("a", random_.percent(50));
    const int rooms = random_.between(2, 3);
    Query query;
    query.breaks = random_.between(0, 1);
    query.collect = random_.percent(15) ? Collect::loot : Collect::none;
    query.held = {{"b", 1}};
    const int first = random_.between(0, rooms - 1);
    for (int room = 0; room < rooms; ++room) {
      FreeCells cells(random_, builder_, {5 * room, 0, 4, height_}, height_ > 2 ? 8 : 0);
      if (room == first) builder_.add_start(cells.take());
      if (room == rooms - 1) builder_.add_exit(cells.take());
      for (int left = random_.between(0, 7) / 3; left > 0 && cells.size() > 0; --left) {
        builder_.add_fixture(cells.take(), {.role = Role::block});
      }
      for (int left = random_.between(0, 4); left > 0 && cells.size() > 0; --left) {
        furnish(cells.take(), flags);
      }
      for (int y = 0; room > 0 && y < height_; ++y) {
        if (y == height_ / 2 || random_.percent(20)) add_doorway({5 * room - 1, y}, flags);
      }
    }
    return {builder_.build(), query};
  }

 private:
  using Flags = std::array<Flag, 3>;

  void add_gate(Point at, const Flags& flags) {
    builder_.add_fixture(
        at,
        {.role = Role::gate, .flag = flags[random_.between(0, 2)], .open = random_.percent(60)});
  }

  void furnish(Point at, const Flags& flags) {
    const int roll = random_.between(0, 19);
    if (roll < 5) {
      builder_.add_fixture(at, {.role = Role::plate, .flag = flags[roll % 2]});
    } else if (roll < 8) {
      builder_.add_fixture(at, {.role = Role::pit});
    } else if (roll < 11) {
      add_gate(at, flags);
    } else if (roll < 13) {
      builder_.add_item(at, "a", 1, random_.percent(20) ? Pickup::touch : Pickup::enter);
    } else if (roll < 15) {
      builder_.add_fixture(
          at, {.role = roll == 13 ? Role::lever : Role::floor_switch, .flag = flags[2]});
    } else if (roll < 17) {
      builder_.add_loot(at);
    } else {
      constexpr std::array rare{Role::target, Role::hazard, Role::ice, Role::crumble, Role::target};
      builder_.add_fixture(at, {.role = rare[random_.between(0, 4)]});
    }
  }

  void add_doorway(Point at, const Flags& flags) {
    const int roll = random_.between(0, 9);
    builder_.set_terrain(at, roll == 0 ? Terrain::wall : Terrain::floor);
    if (roll == 1)
      builder_.add_one_way(at, random_.percent(70) ? Direction::east : Direction::west);
    if (roll == 2 || roll == 3) add_gate(at, flags);
    if (roll > 4) builder_.add_door(at, roll == 5 ? "a" : "b");
  }

  Random& random_;
  LevelBuilder builder_;
  int height_;
};

TEST(Puzzles, ChangeNoAnswer) {
  Random random(2);
  std::map<Check::Status, int> verdicts;
  const int levels = case_count(1000);
  for (int left = levels; left > 0 && !HasFailure();) {
    const Case test = RoomRow(random).build();
    detail::Task task;
    ASSERT_EQ(detail::prepare(test.level, test.query, detail::Question::check, task), std::nullopt);
    detail::Budget budget;
    const detail::SiteTable sites(task, budget);
    if (detail::general::map_puzzles(detail::StateSpace(task, sites, budget)).empty()) continue;

    Check expected;
    Reach expected_reach;
    const bool is_small = budget.within(40'000, [&] {
      find_softlock(task, UsePuzzles::no, budget, expected);
      find_reach(task, UsePuzzles::no, budget, expected_reach);
    });
    if (!is_small) continue;
    --left;

    Reach reach;
    find_reach(task, UsePuzzles::at_once, budget, reach);
    ASSERT_EQ(reach.rounds.values, expected_reach.rounds.values) << describe(test);
    Check check;
    find_softlock(task, UsePuzzles::at_once, budget, check);
    ASSERT_EQ(check.status, expected.status) << describe(test);
    ++verdicts[check.status];
    if (check.status != Check::Status::softlock) continue;
    ASSERT_TRUE(detail::replay_softlock(task, check.findings[0])) << describe(test);
    // A path does not tell which of two levers was pulled.
    if (verify(test.level, test.query, check.findings[0].path).events != check.findings[0].events)
      continue;
    expect_last_move_to_lose(test, check.findings[0]);
  }
  EXPECT_EQ(verdicts.size(), 3);
  for (const auto& [status, count] : verdicts) EXPECT_GT(count, levels / 20);
}

/// Open rooms in a row, each with a block that nothing needs.
Level idle_blocks(int rooms, bool with_doors) {
  LevelBuilder builder(12 * rooms - 1, 11);
  for (int room = 0; room < rooms; ++room) {
    builder.add_fixture({12 * room + 5, 5}, {.role = Role::block});
    for (int y = 0; with_doors && room > 0 && y < 11; ++y) {
      builder.set_terrain({12 * room - 1, y}, Terrain::rock);
    }
    if (with_doors && room > 0) builder.add_door({12 * room - 1, 5}, "a");
  }
  return builder.add_start({2, 2}).add_item({3, 3}, "a").add_exit({12 * rooms - 5, 4}).build();
}

TEST(Puzzles, AddUpWhereThePlainSearchMultiplies) {
  Query query;
  query.limits.work = 10'000'000;
  EXPECT_EQ(Solver().check(idle_blocks(6, true), query).status, Check::Status::ok);
}

TEST(Pits, ABlockTooFewIsASoftlockHoweverFarTheOthersRoam) {
  LevelBuilder builder(30, 20);
  for (int pit = 0; pit < 3; ++pit) {
    builder.add_loot({10 * pit, 0}).add_fixture({10 * pit, 1}, {.role = Role::pit});
    builder.set_terrain({10 * pit + 1, 0}, Terrain::rock);
    if (pit > 0) builder.set_terrain({10 * pit - 1, 0}, Terrain::rock);
  }
  for (int block = 0; block < 4; ++block)
    builder.add_fixture({5 + 6 * block, 8}, {.role = Role::block});
  Query query{.collect = Collect::loot};
  query.limits.work = 100'000'000;
  EXPECT_EQ(Solver().check(builder.add_start({1, 10}).build(), query).status,
            Check::Status::softlock);
}

TEST(Puzzles, NameTheBlocksThatAreTooMany) {
  Query query;
  query.limits.work = 3'000'000;
  const Check check = Solver().check(idle_blocks(3, false), query);
  EXPECT_EQ(check.status, Check::Status::unknown);
  EXPECT_EQ(check.proved, Check::Proved::winnable);
  EXPECT_EQ(check.hard, (std::vector<Point>{{5, 5}, {17, 5}, {29, 5}}));
}

}  // namespace
}  // namespace keyway::testing
