// Playing moves.

#include "c/boundary.hpp"
#include "c/objects.hpp"
#include "keyway/saved_state.hpp"

using namespace keyway;
using namespace keyway::c_api;

namespace {

template <class Use>
keyway_code with_game(keyway_state* state, Use use) noexcept {
  return guarded([&] { use(*Borrowed<KeptGame>(state, "state").alone()); });
}

}  // namespace

keyway_code keyway_state_new(keyway_level* level, const keyway_query* query, const char* saved,
                             keyway_state** out) {
  return create(out, [&] {
    const auto shared = *Borrowed<bindings::SharedLevel>(level, "level");
    bindings::Asked asked = asked_of(shared, query);
    return KeptGame{{std::move(asked.level), std::move(asked.query),
                     saved == nullptr ? std::nullopt : std::optional<std::string_view>(saved)}};
  });
}

keyway_code keyway_state_save(keyway_state* state, const char** out) {
  return with_game(state, [&](KeptGame& kept) {
    const char*& text = required(out, "out");
    kept.saved = save_state(kept.game.grid(), kept.game.state);
    text = kept.saved.c_str();
  });
}

keyway_code keyway_state_moves(keyway_state* state, keyway_move* moves, size_t capacity,
                               size_t* count) {
  return with_game(state, [&](const KeptGame& kept) {
    const std::span<keyway_move> slots = list_of(moves, capacity, "moves");
    const std::vector<Move> legal = legal_moves(kept.game.grid(), kept.game.state);
    required(count, "count") = legal.size();
    for (size_t index = 0; index < std::min(capacity, legal.size()); ++index) {
      const Move& move = legal[index];
      slots[index] = {to_c(move.to), static_cast<int32_t>(move.how), move.walker, move.jump};
    }
  });
}

keyway_code keyway_state_apply(keyway_state* state, keyway_move move, keyway_result** out) {
  return create(out, [&] {
    const Move own{point_of(move.to), enum_of<Move::How>(move.how, "how"), move.walker, move.jump};
    return KeptAnswer{Borrowed<KeptGame>(state, "state").alone()->game.apply(own)};
  });
}

keyway_code keyway_state_position(keyway_state* state, size_t walker, keyway_point* out) {
  return with_game(state, [&](const KeptGame& kept) {
    const std::vector<Point> walkers = kept.game.walkers();
    if (walker >= walkers.size()) refuse_argument("walker", "is past the last walker");
    required(out, "out") = to_c(walkers[walker]);
  });
}

keyway_code keyway_state_held(keyway_state* state, const char* kind, int64_t* out) {
  return with_game(state, [&](const KeptGame& kept) {
    const std::vector<std::int64_t>& held = kept.game.state.held;
    const std::optional<Kind> found = kept.game.grid().find_kind(text_of(kind, "kind"));
    required(out, "out") = found && *found < std::ssize(held) ? held[*found] : 0;
  });
}

keyway_code keyway_state_won(keyway_state* state, int32_t* out) {
  return with_game(state,
                   [&](const KeptGame& kept) { required(out, "out") = kept.game.won() ? 1 : 0; });
}
