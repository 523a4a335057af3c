// Keyway's C API, in the shared library keyway_c. docs/c-api.md is its manual. A name means what it
// does in the C++ headers beside this one.
//
// - A function returns KEYWAY_OK or an error, which keyway_last_error() then explains. An error
//   leaves the outputs alone, except that a handle becomes null.
// - Handles are checked: one that is null, freed or of another sort is an error.
// - A struct that may grow begins with `size`, which you set to its `sizeof`. Zero is the default
//   for each other field.
// - Text is UTF-8, and ends with a zero. No pointer of yours is kept after a call.

#ifndef KEYWAY_KEYWAY_H
#define KEYWAY_KEYWAY_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(KEYWAY_C_EXPORTS)
#define KEYWAY_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define KEYWAY_API __attribute__((visibility("default")))
#else
#define KEYWAY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Errors and handles ----

typedef int32_t keyway_code;
enum {
  KEYWAY_OK = 0,
  KEYWAY_ERROR_ARGUMENT = 1,  ///< A null pointer, a wrong `size`, or a number out of range.
  KEYWAY_ERROR_HANDLE = 2,
  KEYWAY_ERROR_BUSY = 3,   ///< Another thread is using this solver, builder or state.
  KEYWAY_ERROR_INPUT = 4,  ///< A bad file, level or saved state, or a cell off the grid.
  KEYWAY_ERROR_QUERY = 5,  ///< The query does not fit the level: a start in rock, say.
  KEYWAY_ERROR_MEMORY = 6,
  KEYWAY_ERROR_INTERNAL = 7
};

/// Why this thread's last failed call failed. The text is good until its next one fails.
KEYWAY_API const char* keyway_last_error(void);

/// major * 10000 + minor * 100 + patch
KEYWAY_API int32_t keyway_version(void);

typedef struct keyway_level keyway_level;  ///< It never changes, so threads may share it.
typedef struct keyway_builder keyway_builder;
typedef struct keyway_solver keyway_solver;  ///< Scratch memory: keep one for each thread.
typedef struct keyway_result keyway_result;
typedef struct keyway_state keyway_state;  ///< A play so far.
typedef struct keyway_token keyway_token;  ///< Cancels the queries that name it.

/// Frees a handle of any sort, in any order; null is allowed. A call that is using it ends safely.
KEYWAY_API keyway_code keyway_free(void* handle);

// ---- Values ----

/// Column `x` grows east, and row `y` south.
typedef struct keyway_point {
  int32_t x, y;
} keyway_point;

typedef struct keyway_rect {
  int32_t x, y, width, height;
} keyway_rect;

/// In a lock, the amounts of one `choice` are needed together, and the first choice that the walker
/// can pay is used. Choices count from 0, in order. Elsewhere `choice` is 0.
typedef struct keyway_amount {
  const char* kind;
  int32_t count;
  int32_t choice;
} keyway_amount;

enum { KEYWAY_FLOOR = 0, KEYWAY_WALL = 1, KEYWAY_ROCK = 2 };
enum { KEYWAY_NORTH = 0, KEYWAY_EAST = 1, KEYWAY_SOUTH = 2, KEYWAY_WEST = 3 };

// ---- Levels ----

/// Reads the text of one level. `rules` is the text of a rules file, or null.
KEYWAY_API keyway_code keyway_level_parse(const char* text, const char* rules, keyway_level** out);

typedef struct keyway_file {
  const char* path;
  const void* bytes;
  size_t length;
} keyway_file;

typedef struct keyway_load_options {
  size_t size;
  const char* format;  ///< "text", "movingai", "sokoban", "tiled", "ldtk", "csv" or a problem.
  const char* rules;   ///< By default `<stem>.keyway.toml`, else the nearest `keyway.toml`.
  const char* level;   ///< Reads only the level of this name.
  const keyway_file* files;  ///< If not null, every file comes from these, and none from the disk.
  size_t file_count;
} keyway_load_options;

/// Reads a file, and puts its first `capacity` levels in `levels`. `count` gets how many it has,
/// which is at least one. `options` and `count` may be null.
KEYWAY_API keyway_code keyway_level_load(const char* path, const keyway_load_options* options,
                                         keyway_level** levels, size_t capacity, size_t* count);

KEYWAY_API keyway_code keyway_level_bounds(keyway_level* level, keyway_rect* out);
/// KEYWAY_ROCK off the grid.
KEYWAY_API keyway_code keyway_level_terrain(keyway_level* level, keyway_point cell, int32_t* out);
/// The cell that `4,7`, `Area:4,7`, `Name` or `Area:Name` stands for.
KEYWAY_API keyway_code keyway_level_find_place(keyway_level* level, const char* place,
                                               keyway_point* out);

/// Anything on a level but its terrain. The texts last as long as the level does.
typedef struct keyway_thing {
  size_t size;
  const char* what;  ///< Its role, as a rules file spells it: "door", "item", "gate" and so on.
  keyway_point at;
  keyway_point to;   ///< Of a link.
  const char* kind;  ///< What it gives `count` of, or the first that it needs; else null.
  const char* flag;  ///< Of a switch, lever, plate or gate; else null.
  int32_t count;
  int32_t direction;  ///< Of a one-way cell or a conveyor; else -1.
} keyway_thing;

/// Puts the first `capacity` things in `things`, and how many there are in `count`. With `what`,
/// only those of that role are listed. Set the `size` of the first.
KEYWAY_API keyway_code keyway_level_things(keyway_level* level, const char* what,
                                           keyway_thing* things, size_t capacity, size_t* count);
/// The same for the warnings from reading its files, which last as long as the level does.
KEYWAY_API keyway_code keyway_level_warnings(keyway_level* level, const char** warnings,
                                             size_t capacity, size_t* count);

// ---- Building a level. A kind or a flag comes into being when it is first named. ----

/// `terrain` has a byte for each cell, row by row. If it is null, all are floor.
KEYWAY_API keyway_code keyway_builder_new(int32_t width, int32_t height, const uint8_t* terrain,
                                          keyway_builder** out);
/// A copy of `level` to edit. What it builds keeps the level's names and the query of its rules.
KEYWAY_API keyway_code keyway_builder_from_level(keyway_level* level, keyway_builder** out);
/// The level so far; the builder stays usable.
KEYWAY_API keyway_code keyway_builder_build(keyway_builder* builder, keyway_level** out);

KEYWAY_API keyway_code keyway_builder_set_terrain(keyway_builder* builder, keyway_point cell,
                                                  int32_t terrain);
KEYWAY_API keyway_code keyway_builder_set_cost(keyway_builder* builder, keyway_point cell,
                                               double cost);
/// A cost for each cell, row by row.
KEYWAY_API keyway_code keyway_builder_set_costs(keyway_builder* builder, const double* costs,
                                                size_t count);
/// Removes the things and fixtures in a cell, and the links to and from it.
KEYWAY_API keyway_code keyway_builder_clear(keyway_builder* builder, keyway_point cell);
/// Makes what a play has done to a cell part of the level, and has `state` forget it. Call it
/// before putting a new item, door or wall where the play has been.
KEYWAY_API keyway_code keyway_builder_settle(keyway_builder* builder, keyway_point cell,
                                             keyway_state* state);
KEYWAY_API keyway_code keyway_builder_add_start(keyway_builder* builder, keyway_point cell);
KEYWAY_API keyway_code keyway_builder_add_exit(keyway_builder* builder, keyway_point cell);
KEYWAY_API keyway_code keyway_builder_add_loot(keyway_builder* builder, keyway_point cell);
/// The kind "break" gives wall breaks. With `touch`, it is picked up from the neighbours too.
KEYWAY_API keyway_code keyway_builder_add_item(keyway_builder* builder, keyway_point cell,
                                               const char* kind, int32_t count, int32_t touch);
/// One door, over any number of cells.
KEYWAY_API keyway_code keyway_builder_add_door(keyway_builder* builder, const keyway_point* cells,
                                               size_t cell_count, const keyway_amount* lock,
                                               size_t lock_count);
/// Whether doors take this kind away.
KEYWAY_API keyway_code keyway_builder_set_spent(keyway_builder* builder, const char* kind,
                                                int32_t spent);
KEYWAY_API keyway_code keyway_builder_add_one_way(keyway_builder* builder, keyway_point cell,
                                                  int32_t direction);
KEYWAY_API keyway_code keyway_builder_add_link(keyway_builder* builder, keyway_point from,
                                               keyway_point to, int32_t forced);
/// `kind` is what each jump needs one of, or null.
KEYWAY_API keyway_code keyway_builder_add_jump(keyway_builder* builder, keyway_point by,
                                               const char* kind);

enum {
  KEYWAY_DIAGONALS_NEVER = 0,
  KEYWAY_DIAGONALS_NO_CORNERS = 1,
  KEYWAY_DIAGONALS_ONE_CORNER = 2,
  KEYWAY_DIAGONALS_ALWAYS = 3
};
/// `cost` is from 1 to 2, or 0 for the square root of 2.
KEYWAY_API keyway_code keyway_builder_set_diagonals(keyway_builder* builder, int32_t diagonals,
                                                    double cost);

enum {
  KEYWAY_ROLE_ICE = 0,
  KEYWAY_ROLE_CONVEYOR = 1,
  KEYWAY_ROLE_HAZARD = 2,
  KEYWAY_ROLE_SWITCH = 3,
  KEYWAY_ROLE_LEVER = 4,
  KEYWAY_ROLE_PLATE = 5,
  KEYWAY_ROLE_GATE = 6,
  KEYWAY_ROLE_BLOCK = 7,
  KEYWAY_ROLE_PIT = 8,
  KEYWAY_ROLE_TARGET = 9,
  KEYWAY_ROLE_CRUMBLE = 10
};
enum { KEYWAY_ACTION_TOGGLE = 0, KEYWAY_ACTION_ON = 1, KEYWAY_ACTION_OFF = 2 };

/// A role that a cell has, with the fields that this role uses.
typedef struct keyway_fixture {
  size_t size;
  int32_t role;
  int32_t direction;
  int32_t action;
  int32_t open_when_off;      ///< A gate is otherwise open while its flag is on.
  const char* flag;           ///< Of a switch, lever, plate or gate.
  const keyway_amount* lock;  ///< What a lever needs at its first use.
  size_t lock_count;
} keyway_fixture;

KEYWAY_API keyway_code keyway_builder_add_fixture(keyway_builder* builder, keyway_point cell,
                                                  const keyway_fixture* fixture);
/// Whether a flag begins on.
KEYWAY_API keyway_code keyway_builder_set_flag(keyway_builder* builder, const char* flag,
                                               int32_t on);

// ---- Queries ----

enum {
  KEYWAY_FROM_RULES = 0,
  KEYWAY_FROM_CELL = 1,
  KEYWAY_FROM_OUTSIDE = 2,
  KEYWAY_FROM_ALL_STARTS = 3,
  KEYWAY_FROM_STATE = 4
};
enum {
  KEYWAY_COLLECT_NONE = 1,
  KEYWAY_COLLECT_KEYS = 2,
  KEYWAY_COLLECT_LOOT = 3,
  KEYWAY_COLLECT_ALL = 4
};
enum {
  KEYWAY_MINIMIZE_STEPS = 1,
  KEYWAY_MINIMIZE_BREAKS = 2,
  KEYWAY_MINIMIZE_COST = 3,
  KEYWAY_MINIMIZE_MOVES = 4,
  KEYWAY_MINIMIZE_PUSHES = 5
};
enum { KEYWAY_NO_BREAKS = -1 };

typedef struct keyway_extra_cost {
  keyway_point at;
  double cost;
} keyway_extra_cost;

/// What is left zero is as the level's rules have it.
typedef struct keyway_query {
  size_t size;
  int32_t from;
  keyway_point start;  ///< With KEYWAY_FROM_CELL.
  int32_t collect;
  int32_t minimize;
  int32_t breaks;      ///< Held at the start. KEYWAY_NO_BREAKS overrides the rules with 0.
  int32_t no_details;  ///< The status and counts alone, sooner.
  int32_t nearest;     ///< An impossible route leads as near the goal as it can.
  /// A play to ask about, whose own goal takes the place of the rules'. With KEYWAY_FROM_STATE the
  /// walker is its player. With another `from` it is another walker in the world as the play has
  /// left it, who holds only `held` and `breaks`.
  keyway_state* state;
  const keyway_point* goals;  ///< Any one will do.
  size_t goal_count;
  const keyway_amount* held;
  size_t held_count;
  const keyway_point* blocked;  ///< Rock, for this query alone.
  size_t blocked_count;
  const keyway_extra_cost* extra_costs;
  size_t extra_cost_count;
  double radius;  ///< Of a map of distances.
  double timeout_seconds;
  uint64_t memory_bytes;
  uint64_t work;
  keyway_token* token;
} keyway_query;

KEYWAY_API keyway_code keyway_token_new(keyway_token** out);
/// From any thread. Queries with this token, now and from now on, soon answer `unknown`.
KEYWAY_API keyway_code keyway_token_cancel(keyway_token* token);

KEYWAY_API keyway_code keyway_solver_new(keyway_solver** out);

// In each of these `query` may be null.

/// A best play that meets the goal.
KEYWAY_API keyway_code keyway_route(keyway_solver* solver, keyway_level* level,
                                    const keyway_query* query, keyway_result** out);
/// What some play gets to.
KEYWAY_API keyway_code keyway_reach(keyway_solver* solver, keyway_level* level,
                                    const keyway_query* query, keyway_result** out);
/// Whether the level can be finished, and whether it can strand the player.
KEYWAY_API keyway_code keyway_check(keyway_solver* solver, keyway_level* level,
                                    const keyway_query* query, keyway_result** out);
/// A check whose JSON also has the `needs` of the winning plays.
KEYWAY_API keyway_code keyway_needs(keyway_solver* solver, keyway_level* level,
                                    const keyway_query* query, keyway_result** out);
/// Whether any play meets the goal.
KEYWAY_API keyway_code keyway_can_win(keyway_solver* solver, keyway_level* level,
                                      const keyway_query* query, keyway_result** out);
/// The way from every cell to the nearest goal, for what is held now.
KEYWAY_API keyway_code keyway_distances(keyway_solver* solver, keyway_level* level,
                                        const keyway_query* query, keyway_result** out);
/// The fewest edits, up to `most_edits`, after which a check says ok.
KEYWAY_API keyway_code keyway_repair(keyway_solver* solver, keyway_level* level,
                                     const keyway_query* query, int32_t most_edits,
                                     keyway_result** out);

// ---- Results. The pointers that they give are good until the result is freed. ----

/// No status is 0, so that a struct that was never filled in is not taken for a pass.
enum {
  KEYWAY_STATUS_FOUND = 1,
  KEYWAY_STATUS_IMPOSSIBLE = 2,
  KEYWAY_STATUS_UNKNOWN = 3,
  KEYWAY_STATUS_COMPLETE = 4,
  KEYWAY_STATUS_OK = 5,
  KEYWAY_STATUS_UNSOLVABLE = 6,
  KEYWAY_STATUS_SOFTLOCK = 7,
  KEYWAY_STATUS_REPAIRED = 8,
  KEYWAY_STATUS_NO_REPAIR = 9,
  KEYWAY_STATUS_UNMET = 10,
  KEYWAY_STATUS_WINNABLE = 11
};
enum {
  KEYWAY_LIMIT_NONE = 0,
  KEYWAY_LIMIT_TIME = 1,
  KEYWAY_LIMIT_MEMORY = 2,
  KEYWAY_LIMIT_WORK = 3,
  KEYWAY_LIMIT_CANCELLED = 4
};

/// A number that this sort of result does not have is -1, and such a list is empty.
typedef struct keyway_summary {
  size_t size;
  int32_t status;
  int32_t limit;  ///< Why the status is unknown; with none, the JSON has the level's `doubts`.
  // Of a route or a move.
  int64_t steps, breaks, moves, pushes;
  double cost;
  const keyway_point* path;  ///< Each walker's start (but not for a move), then a cell a step.
  size_t path_count;
  const int32_t* walkers;  ///< Whose each cell of `path` is; null with one walker.
  size_t event_count;
  // Of a reach.
  int64_t cells, loot_reached, loot_total;
  // Of a check, and of a repair.
  size_t finding_count;
  size_t repair_count;
  // For each cell of the level's `bounds`, row by row: the steps to the goal, or the round of a
  // reach; else -1.
  keyway_rect bounds;
  const int32_t* map;
  const double* costs;  ///< Laid out like `map`; null where costs equal steps.
} keyway_summary;

enum {
  KEYWAY_EVENT_PICK_UP = 0,
  KEYWAY_EVENT_LOOT = 1,
  KEYWAY_EVENT_OPEN = 2,
  KEYWAY_EVENT_BREAK = 3,
  KEYWAY_EVENT_LINK = 4,
  KEYWAY_EVENT_JUMP = 5,
  KEYWAY_EVENT_SET_FLAG = 6,
  KEYWAY_EVENT_PUSH = 7,
  KEYWAY_EVENT_FILL = 8,
  KEYWAY_EVENT_CRUMBLE = 9,
  KEYWAY_EVENT_SET_COUNT = 10,  ///< `count` of `kind` are held now.
  KEYWAY_EVENT_SET_STATE = 11,  ///< The state of `at` is `count` now.
  KEYWAY_EVENT_SET_BLOCK = 12   ///< `on` is whether a block is at `at` now.
};

/// Something that a step did besides moving.
typedef struct keyway_event {
  size_t size;
  int64_t step;  ///< The index in the path of the cell being entered.
  int32_t what;
  keyway_point at;
  keyway_point to;  ///< Where a pushed block came to.
  int32_t count;
  int32_t on;
  const char* kind;  ///< Gained or needed, `count` times; else null.
  const char* flag;  ///< Set to `on`; else null.
} keyway_event;

enum {
  KEYWAY_FINDING_UNSOLVABLE = 0,
  KEYWAY_FINDING_SOFTLOCK = 1,
  KEYWAY_FINDING_UNREACHED = 2,
  KEYWAY_FINDING_DOOR_WITHOUT_KEY = 3,
  KEYWAY_FINDING_KEY_WITHOUT_DOOR = 4,
  KEYWAY_FINDING_SKIPPABLE_DOOR = 5,
  KEYWAY_FINDING_GATE_NEVER_OPENS = 6,
  KEYWAY_FINDING_UNUSED_SWITCH = 7,
  KEYWAY_FINDING_EXPECTATION = 8
};

typedef struct keyway_finding {
  size_t size;
  int32_t type;
  int32_t is_error;  ///< Else it is a warning.
  keyway_point at;
  const char* message;
  const keyway_point* path;  ///< The play that shows a softlock or an unmet expectation.
  size_t path_count;
} keyway_finding;

KEYWAY_API keyway_code keyway_result_summary(keyway_result* result, keyway_summary* out);
KEYWAY_API keyway_code keyway_result_event(keyway_result* result, size_t index, keyway_event* out);
KEYWAY_API keyway_code keyway_result_finding(keyway_result* result, size_t index,
                                             keyway_finding* out);
/// The level after one of the repairs. The least intrusive is the first.
KEYWAY_API keyway_code keyway_result_repaired(keyway_result* result, size_t index,
                                              keyway_level** out);
/// All that the result holds but its map, as the command line's `--json` prints it.
KEYWAY_API keyway_code keyway_result_json(keyway_result* result, const char** out);

/// The level with this answer on it, as "text", "svg" or "html". It says why a route is impossible.
KEYWAY_API keyway_code keyway_result_picture(keyway_result* result, const char* format,
                                             const char** out);

// ---- Playing ----

enum {
  KEYWAY_MOVE_STEP = 0,
  KEYWAY_MOVE_LINK = 1,
  KEYWAY_MOVE_JUMP = 2,
  KEYWAY_MOVE_LEVER = 3,
  KEYWAY_MOVE_WAIT = 4,
  KEYWAY_MOVE_OWN = 5  ///< One of the game's own moves.
};

typedef struct keyway_move {
  keyway_point to;
  int32_t how;
  int32_t walker;
  int32_t jump;  ///< Which of the level's jumps, or of its own moves.
} keyway_move;

/// A play of `level` towards the query's goal: from its start, or as `saved` if that is not null.
KEYWAY_API keyway_code keyway_state_new(keyway_level* level, const keyway_query* query,
                                        const char* saved, keyway_state** out);
/// As versioned text, which is good until the state is next saved, or freed.
KEYWAY_API keyway_code keyway_state_save(keyway_state* state, const char** out);
/// Puts the first `capacity` legal moves in `moves`, and how many there are in `count`.
KEYWAY_API keyway_code keyway_state_moves(keyway_state* state, keyway_move* moves, size_t capacity,
                                          size_t* count);
/// Makes a move. The result is found, with the steps that it forced; or impossible, if the rules
/// forbid it, and then nothing has changed.
KEYWAY_API keyway_code keyway_state_apply(keyway_state* state, keyway_move move,
                                          keyway_result** out);
KEYWAY_API keyway_code keyway_state_position(keyway_state* state, size_t walker, keyway_point* out);
KEYWAY_API keyway_code keyway_state_held(keyway_state* state, const char* kind, int64_t* out);
KEYWAY_API keyway_code keyway_state_won(keyway_state* state, int32_t* out);
KEYWAY_API keyway_code keyway_state_flag(keyway_state* state, const char* flag, int32_t* out);

/// The state that a game's own rules give a cell now.
KEYWAY_API keyway_code keyway_state_of_cell(keyway_state* state, keyway_point cell, int32_t* out);
/// The name of one of the game's own moves. It is good until the play gets another level, or is
/// freed.
KEYWAY_API keyway_code keyway_state_move_name(keyway_state* state, keyway_move move,
                                              const char** out);

enum {
  KEYWAY_CELLS_OPENED = 0,  ///< Of the doors that are open.
  KEYWAY_CELLS_BROKEN = 1,
  KEYWAY_CELLS_TAKEN = 2,  ///< Whose items and loot are gone.
  KEYWAY_CELLS_USED = 3,   ///< Crumbled floor, filled pits, and levers that are paid for.
  KEYWAY_CELLS_BLOCKS = 4
};

/// Puts the first `capacity` cells of one of those lists in `cells`, and how many it has in
/// `count`.
KEYWAY_API keyway_code keyway_state_cells(keyway_state* state, int32_t list, keyway_point* cells,
                                          size_t capacity, size_t* count);
/// Goes on with the play on an edited copy of its level.
KEYWAY_API keyway_code keyway_state_set_level(keyway_state* state, keyway_level* level);

#ifdef __cplusplus
}
#endif

#endif
