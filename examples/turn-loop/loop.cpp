// A hero walks to the exit, and a monster follows. On turn 4 the game drops a wall in the way.
// Each file in this folder is the same program, and prints expected.txt.

#include <iostream>
#include <keyway/keyway.hpp>

int main() {
  keyway::Level level = keyway::parse_level("a.@A....>\n***.....*\n");
  keyway::State play = keyway::begin_play(level).value();
  keyway::Solver solver;
  keyway::Point monster{7, 1};

  for (int turn = 1; !keyway::meets_goal(level, {}, play); ++turn) {
    if (turn == 4) {
      keyway::LevelBuilder builder(level);
      level = builder.settle({5, 0}, play).set_terrain({5, 0}, keyway::Terrain::wall).build();
    }
    const keyway::Route route = solver.route(level, {.from = play});
    const keyway::Applied step = keyway::apply(level, play, {.to = route.path[1]});

    // The monster holds no key, so it has a way to the hero only once the door is open.
    const auto other = keyway::other_walker(level, play, {.from = monster, .to = play.at});
    const keyway::Route chase = solver.route(other.level, other.query);
    if (turn % 2 == 0 && chase.steps > 1) monster = chase.path[1];
    const int left = solver.distances(level, {.from = play}).steps.at(play.at);

    std::cout << "turn " << turn << ": hero " << play.at.x << ',' << play.at.y << ", events "
              << step.events.size() << ", open doors " << play.opened.size() << ", monster "
              << monster.x << ',' << monster.y << ", steps left " << left << '\n';
  }
}
