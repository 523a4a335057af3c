// A hero walks to the exit, and a monster follows. On turn 4 the game drops a wall in the way.
// cc loop.c -lkeyway_c

#include <keyway/keyway.h>
#include <stdio.h>
#include <stdlib.h>

static void require(keyway_code code) {
  if (code == KEYWAY_OK) return;
  fprintf(stderr, "%s\n", keyway_last_error());
  exit(2);
}

/// Its pointers are good until the result is freed.
static keyway_summary summary_of(keyway_result* result) {
  keyway_summary summary = {.size = sizeof summary};
  require(keyway_result_summary(result, &summary));
  return summary;
}

static void drop_wall(keyway_level** level, keyway_state* play, keyway_point cell) {
  keyway_builder* builder = NULL;
  require(keyway_builder_from_level(*level, &builder));
  require(keyway_builder_settle(builder, cell, play));
  require(keyway_builder_set_terrain(builder, cell, KEYWAY_WALL));
  keyway_free(*level);
  require(keyway_builder_build(builder, level));
  require(keyway_state_set_level(play, *level));
  keyway_free(builder);
}

int main(void) {
  keyway_level* level = NULL;
  keyway_solver* solver = NULL;
  keyway_state* play = NULL;
  require(keyway_level_parse("a.@A....>\n***.....*\n", NULL, &level));
  require(keyway_solver_new(&solver));
  require(keyway_state_new(level, NULL, NULL, &play));
  const keyway_query here = {.size = sizeof here, .from = KEYWAY_FROM_STATE, .state = play};
  keyway_point monster = {7, 1};

  for (int32_t turn = 1, won = 0; !won; ++turn) {
    if (turn == 4) drop_wall(&level, play, (keyway_point){5, 0});
    keyway_result *route = NULL, *step = NULL, *chase = NULL, *map = NULL;
    require(keyway_route(solver, level, &here, &route));
    const keyway_point hero = summary_of(route).path[1];
    require(keyway_state_apply(play, (keyway_move){.to = hero}, &step));

    // The monster holds no key, so it has a way to the hero only once the door is open.
    keyway_query other = here;
    other.from = KEYWAY_FROM_CELL;
    other.start = monster;
    other.goals = &hero;
    other.goal_count = 1;
    require(keyway_route(solver, level, &other, &chase));
    if (turn % 2 == 0 && summary_of(chase).steps > 1) monster = summary_of(chase).path[1];
    require(keyway_distances(solver, level, &here, &map));
    const int32_t left = summary_of(map).map[hero.y * summary_of(map).bounds.width + hero.x];

    size_t open_doors = 0;
    require(keyway_state_cells(play, KEYWAY_CELLS_OPENED, NULL, 0, &open_doors));
    printf("turn %d: hero %d,%d, events %zu, open doors %zu, monster %d,%d, steps left %d\n", turn,
           hero.x, hero.y, summary_of(step).event_count, open_doors, monster.x, monster.y, left);
    require(keyway_state_won(play, &won));
    keyway_free(route);
    keyway_free(step);
    keyway_free(chase);
    keyway_free(map);
  }

  keyway_free(play);
  keyway_free(solver);
  keyway_free(level);
  return 0;
}
