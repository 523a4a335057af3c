// The region engine against the general one, on levels too large for the brute force, and built to
// lie on the edge between sound and not, where a pruning rule that cuts too much would show.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/points.hpp"
#include "check/oracle.hpp"
#include "engines/regions/questions.hpp"
#include "support/rule_counts.hpp"

namespace keyway::testing {
namespace {

/// A tree of rooms in which each lock has its keys on its near side, and then a few changes that
/// may spoil that: loops, ledges, links, and keys that are moved or missing.
class FairDungeon {
 public:
  explicit FairDungeon(Random& random) : random_(random) {}

  Case build() {
    std::vector<Point> rooms{{0, 0}};
    dig({0, 0});
    while (std::ssize(rooms) < size_.width * size_.height) {
      const Point from = rooms[random_.between(0, static_cast<int>(rooms.size()) - 1)];
      const Point to = detail::neighbour(from, any_direction());
      if (!size_.contains(to) || std::ranges::count(rooms, to) > 0) continue;
      rooms.push_back(to);
      dig(to);
      join(from, to, random_.percent(ledges_ / 2));
    }
    for (int left = random_.between(0, 3); left > 0; --left) {
      const Point from = random_.cell(size_);
      const Point to = detail::neighbour(from, any_direction());
      if (size_.contains(to)) join(from, to, random_.percent(ledges_));
    }
    if (random_.percent(ledges_ / 2)) builder_.add_link(anywhere(), anywhere());
    if (random_.percent(40)) builder_.add_item(anywhere(), any_kind());
    Query query{.breaks = walls_ > 0 ? random_.between(0, 2) : 0};
    if (random_.percent(30)) query.collect = static_cast<Collect>(random_.between(1, 3));
    for (int left = random_.between(0, 2); left > 0; --left) builder_.add_loot(anywhere());
    if (query.collect == Collect::none || random_.percent(70)) builder_.add_exit(in(rooms.back()));
    builder_.set_spent("a", true).set_spent("b", random_.percent(30));
    return {builder_.add_start({0, 0}).build(), query};
  }

 private:
  Direction any_direction() { return static_cast<Direction>(random_.between(0, 3)); }
  std::string any_kind() { return random_.percent(70) ? "a" : random_.percent(60) ? "b" : "c"; }
  Point in(Point room) { return random_.cell({room.x * pitch_, room.y * pitch_, side_, side_}); }
  Point anywhere() { return in(random_.cell(size_)); }

  void dig(Point room) {
    for (int i = 0; i < side_ * side_; ++i) {
      builder_.set_terrain({room.x * pitch_ + i % side_, room.y * pitch_ + i / side_},
                           Terrain::floor);
    }
    // A wall that leads nowhere is one more way to waste a break.
    const Point beside = detail::neighbour(in(room), any_direction());
    if (random_.percent(walls_) && bounds_.contains(beside) &&
        (beside.x % pitch_ >= side_ || beside.y % pitch_ >= side_)) {
      builder_.set_terrain(beside, Terrain::wall);
    }
  }

  void join(Point from, Point to, bool one_way) {
    const auto direction = *std::ranges::find_if(
        detail::directions, [&](Direction way) { return detail::neighbour(from, way) == to; });
    Point cell = in(from);
    while (cell.x % pitch_ < side_ && cell.y % pitch_ < side_)
      cell = detail::neighbour(cell, direction);
    const Point door = cell;
    for (; cell.x % pitch_ >= side_ || cell.y % pitch_ >= side_;
         cell = detail::neighbour(cell, direction)) {
      builder_.set_terrain(cell, Terrain::floor);
    }
    if (!used_.insert(door).second) return;
    if (one_way) builder_.add_one_way(door, direction);
    if (random_.percent(one_way ? 85 : 35)) return;
    const bool is_wall = random_.percent(walls_);
    const std::string kind = is_wall ? "break" : any_kind();
    const int count = !is_wall && random_.percent(12) ? 2 : 1;
    if (is_wall) {
      builder_.set_terrain(door, Terrain::wall);
    } else {
      builder_.add_door(door, kind, count);
    }
    for (int left = count; left > 0 && random_.percent(94); --left) {
      const Point key = random_.percent(85) ? in(from) : anywhere();
      builder_.add_item(key, kind, 1, random_.percent(5) ? Pickup::touch : Pickup::enter);
    }
  }

  Random& random_;
  Rect size_{0, 0, random_.between(2, 4), random_.between(1, 3)};
  int side_ = random_.between(1, 2);
  int pitch_ = side_ + 1;
  int ledges_ = random_.percent(55) ? 50 : 0;
  int walls_ = random_.percent(35) ? 30 : 0;
  Rect bounds_{0, 0, size_.width* pitch_ - 1, size_.height* pitch_ - 1};
  LevelBuilder builder_{bounds_.width, bounds_.height,
                        walls_ > 0 && bounds_.width* bounds_.height < 40 && random_.percent(50)
                            ? Terrain::wall
                            : Terrain::rock};
  std::set<Point> used_;
};

/// A corridor with spare keys and a locked exit, over walls that hide more doors. Whether it is
/// sound hangs on how many of those the breaks can get to.
Case random_cellar(Random& random) {
  const Rect cellar{0, 1, 5, 3};
  LevelBuilder builder(7, 4, Terrain::rock);
  for (int x = 0; x < 7; ++x) builder.set_terrain({x, 0}, Terrain::floor);
  for (int i = 0; i < 15; ++i) {
    const Point cell{i % 5, 1 + i / 5};
    const bool has_door = cell.y == 2 && cell.x % 2 == 0 && random.percent(80);
    if (has_door || random.percent(10)) {
      builder.set_terrain(cell, Terrain::floor);
    } else if (random.percent(cell.y == 1 && cell.x % 2 == 0 ? 90 : 30)) {
      builder.set_terrain(cell, Terrain::wall);
    }
    if (has_door) builder.add_door(cell, "a");
  }
  if (random.percent(40)) builder.add_item(random.cell(cellar), random.percent(50) ? "break" : "a");
  builder.add_item({0, 0}, "a", random.between(1, 3)).set_spent("a", true);
  builder.add_start({0, 0}).add_door({5, 0}, "a").add_exit({6, 0});
  return {builder.build(), {.breaks = random.between(1, 3)}};
}

Case draw(Random& random, int index) {
  if (index % 8 < 5) return FairDungeon(random).build();
  if (index % 8 == 5) return random_cellar(random);
  if (index % 32 == 7)
    return random_case(random, {.items = 0, .doors = 0, .one_ways = 0, .links = 0});
  return index % 8 == 6 ? random_dungeon(random) : random_case(random, {.items = 6, .one_ways = 4});
}

std::vector<std::pair<Finding::Type, Point>> warnings_of(const Check& check) {
  std::vector<std::pair<Finding::Type, Point>> warnings;
  for (const Finding& finding : check.findings) {
    if (finding.severity == Finding::Severity::warning)
      warnings.emplace_back(finding.type, finding.at);
  }
  return warnings;
}

void expect_fatal_last_step(Solver& solver, const Case& test, std::vector<Point> path) {
  Query query = test.query;
  query.engine = "general";
  for (const Status expected : {Status::impossible, Status::found}) {
    query.from = verify(test.level, test.query, path).state;
    EXPECT_EQ(solver.can_win(test.level, query).status, expected);
    path.pop_back();
  }
}

void count_rules(const Case& test, RuleCounts& counts) {
  detail::Task task;
  ASSERT_FALSE(detail::prepare(test.level, test.query, detail::Question::check, task));
  detail::add_ring(task);
  task.details = false;
  detail::Budget budget;
  counts.listen_to(budget);
  Check check;
  detail::regions::find_softlock(task, detail::Modes::few, budget, check);
}

TEST(Pruning, EveryRuleFiresAndAgreesWithTheGeneralEngine) {
  const int levels = std::max(1500, case_count(5000));
  Random random(17);
  Solver solver;
  RuleCounts counts;
  std::map<Check::Status, int> statuses;
  for (int index = 0; index < levels; ++index) {
    const Case test = draw(random, index);
    Query query = test.query;
    query.engine = "general";
    query.details = index % 7 == 0;  // Warnings take the general engine far longer than a verdict.
    const Check expected = solver.check(test.level, query);
    query.engine = "regions";
    query.details = true;
    const Check check = solver.check(test.level, query);
    EXPECT_EQ(check.status, expected.status);
    EXPECT_TRUE(index % 7 != 0 || warnings_of(check) == warnings_of(expected));
    if (check.status == Check::Status::softlock) {
      expect_fatal_last_step(solver, test, check.findings.at(0).path);
    }
    count_rules(test, counts);
    ASSERT_FALSE(HasFailure()) << "case " << index << '\n' << describe(test);
    ++statuses[check.status];
  }
  counts.expect_fired({"relaxed dead end", "irrelevant move", "commuting move", "symmetric move",
                       "refunded lock", "reversible play", "only walls", "no trap",
                       "trap unreachable", "trap has keys", "trap needs breaks",
                       "trap meets goal"});
  EXPECT_EQ(statuses.size(), 3U) << "each level is decided";
  for (const auto& [status, count] : statuses) {
    RecordProperty(std::string(name_of(status)), count);
    EXPECT_GT(count, levels / 10);
  }
}

}  // namespace
}  // namespace keyway::testing
