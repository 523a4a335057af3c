// Prints each answer about each level that is named, for validate.py.

#include <keyway/keyway.h>
#include <stdio.h>

int main(int count, char** files) {
  static const char* const names[] = {"Route", "Reach", "Check", "Winnable", "Repairs"};
  keyway_solver* solver = NULL;
  keyway_solver_new(&solver);
  for (int file = 1; file < count; ++file) {
    keyway_level* level = NULL;
    keyway_result* results[5] = {NULL};
    keyway_level_load(files[file], NULL, &level, 1, NULL);
    keyway_route(solver, level, NULL, &results[0]);
    keyway_reach(solver, level, NULL, &results[1]);
    keyway_check(solver, level, NULL, &results[2]);
    keyway_can_win(solver, level, NULL, &results[3]);
    keyway_repair(solver, level, NULL, 1, &results[4]);
    for (int index = 0; index < 5; ++index) {
      const char* json = NULL;
      if (keyway_result_json(results[index], &json) != KEYWAY_OK) return 1;
      printf("%s %s", names[index], json);
    }
  }
  return 0;
}
