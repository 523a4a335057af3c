#pragma once

// What JavaScript may call. Each writes the fields of its reply; src/engine.ts has their types.

#include "request.hpp"

namespace keyway::js {

/// Shared by all operations, for its scratch memory.
Solver& solver();

/// The level that the request's `id` stands for.
bindings::SharedLevel level_of(const Request& request);

void write_move(const Move& move, JsonWriter& json);
/// Where the walkers are, what they hold, and the moves that they may make.
void write_game(const bindings::Game& game, JsonWriter& json);

// The package's API.
void open_levels(const Request& request, JsonWriter& json);
void edit_level(const Request& request, JsonWriter& json);
void release_level(const Request& request, JsonWriter& json);
void ask(const Request& request, JsonWriter& json);
void play(const Request& request, JsonWriter& json);
void judge_input(const Request& request, JsonWriter& json);
void list_problems(const Request& request, JsonWriter& json);

// For the playground alone.
void draw_answers(const Request& request, JsonWriter& json);
void draw_play(const Request& request, JsonWriter& json);
void find_hint(const Request& request, JsonWriter& json);
void pick_files(const Request& request, JsonWriter& json);
void list_files_read(const Request& request, JsonWriter& json);
void inspect_file(const Request& request, JsonWriter& json);
void start_rules(const Request& request, JsonWriter& json);
void mend_text(const Request& request, JsonWriter& json);
void list_things(const Request& request, JsonWriter& json);

}  // namespace keyway::js
