#include "route/levels.hpp"

#include <vector>

#include "analysis/answers.hpp"
#include "base/points.hpp"
#include "engines/landmarks/search.hpp"

namespace keyway::testing {

Route route_directly(const Case& test, RuleCounts* counts) {
  detail::Task task;
  EXPECT_EQ(detail::prepare(test.level, test.query, detail::Question::route, task), std::nullopt);
  detail::add_ring(task);
  detail::Budget budget;
  budget.start(test.query.limits);
  if (counts != nullptr) counts->listen_to(budget);
  Route route;
  try {
    EXPECT_TRUE(detail::search_route(task, detail::Modes::few, budget, route));
    const bool is_found = route.status == Status::found;
    route.lower_bound =
        is_found ? static_cast<std::int64_t>(detail::rank_of(task, route).first) : 0;
  } catch (const detail::LimitReached& reached) {
    route.limit = reached.limit;
  }
  EXPECT_EQ(budget.memory(), 0U);
  route.work = budget.work();
  return route;
}

Level with_spent(std::string_view text, std::string_view kinds) {
  LevelBuilder builder(parse_level(text));
  for (const char& kind : kinds) builder.set_spent({&kind, 1});
  return builder.build();
}

LevelBuilder maze(Random& random, int side, Terrain between) {
  LevelBuilder builder(side, side, between);
  const Rect bounds{0, 0, side, side};
  std::vector<bool> dug(detail::area(bounds));
  std::vector<Point> trail{{0, 0}};
  while (!trail.empty()) {
    const Point at = trail.back();
    dug[detail::index_in(bounds, at)] = true;
    builder.set_terrain(at, Terrain::floor);
    std::vector<Point> ways;
    for (const Direction way : detail::directions) {
      const Point next = detail::neighbour(detail::neighbour(at, way), way);
      if (bounds.contains(next) && !dug[detail::index_in(bounds, next)]) ways.push_back(next);
    }
    if (ways.empty()) {
      trail.pop_back();
      continue;
    }
    const Point next = ways[random.between(0, static_cast<int>(ways.size()) - 1)];
    builder.set_terrain({(at.x + next.x) / 2, (at.y + next.y) / 2}, Terrain::floor);
    trail.push_back(next);
  }
  return builder;
}

Case scattered_loot(int side, int loot) {
  Random random(1);
  LevelBuilder builder(side, side);
  for (int i = 0; i < loot; ++i) builder.add_loot(random.cell({0, 0, side, side}));
  return {builder.add_start({0, 0}).build(), {.collect = Collect::loot}};
}

void wander(Random& random, Case& test) {
  State state = begin_play(test.level, test.query).value_or(State{});
  for (int left = random.between(0, 20); left > 0; --left) {
    step(test.level, state, detail::neighbour(state.at, detail::directions[random.between(0, 3)]));
  }
  test.query.from = state;
}

}  // namespace keyway::testing
