#pragma once

// Runs the code of a game's own rules, against `Rules`.

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "model/custom/program.hpp"
#include "rules/mechanic.hpp"

namespace keyway::detail {

/// The cell at an offset. One that is far away is brought nearer, but stays outside any grid.
inline Point cell_at(const Frame& frame, std::int64_t across, std::int64_t down) {
  constexpr std::int64_t far = max_cells + 4;
  return {frame.here.x + static_cast<int>(std::clamp(across, -far, far)),
          frame.here.y + static_cast<int>(std::clamp(down, -far, far))};
}

std::int64_t ask_about_cell(const auto& game, const Instruction& question, Point cell) {
  if (question.op == Op::solid) return game.is_solid(cell);
  if (!game.contains(cell)) return question.op == Op::outside;
  const Site& site = game.site(cell);
  const auto has_id = [&](int rule) { return game.program().cells[rule].id == question.value; };
  switch (question.op) {
    case Op::state:
      return game.state(cell, site);
    case Op::block:
      return game.has_block(cell);
    case Op::used:
      return game.is_used(cell, site);
    case Op::has_id:
      return std::ranges::any_of(site.rules, has_id);
    default:
      return 0;
  }
}

/// Returns false if the value is below 0.
bool assign(auto& game, const Instruction& write, Point cell, std::int64_t value,
            const Frame& frame) {
  const bool is_of_cell = write.op == Op::set_state || write.op == Op::set_block;
  if (is_of_cell && !game.contains(cell)) return true;
  if (value < 0) return false;
  const auto index = static_cast<int>(write.value);
  Event event{.at = is_of_cell ? cell : frame.here, .on = value > 0};
  if (write.op == Op::set_held) {
    game.set_count(index, value, event);
  } else if (write.op == Op::set_flag) {
    event.flag = index;
    if (game.flag(index) != event.on) game.announce_flag(event);
  } else if (write.op == Op::set_block) {
    game.put_block(event);
  } else {
    const Site& site = game.site(cell);
    event.what = Event::What::set_state;
    event.count = static_cast<int>(std::min<std::int64_t>(value, max_state));
    if (game.state(cell, site) == event.count) return true;
    game.set_state(cell, site, event.count);
    game.report(event);
  }
  return true;
}

/// The value of an expression. For statements, which need a game that is not const, 0 if one would
/// go below 0.
template <class Game>
std::int64_t run_code(Game& game, const Code& code, const Frame& frame) {
  std::array<std::int64_t, max_registers> values;
  values[0] = frame.here.x;
  values[1] = frame.here.y;
  values[2] = frame.by.x;
  values[3] = frame.by.y;
  const Instruction* const end = code.instructions.data() + code.instructions.size();
  for (const Instruction* next = code.instructions.data(); next != end; ++next) {
    const std::int64_t a = values[next->a];
    const std::int64_t b = values[next->b];
    std::int64_t& result = values[next->to];
    const auto index = static_cast<int>(next->value);
    if (next->op <= Op::copy) {
      result = calculate(next->op, a, b);
    } else if (next->op == Op::constant) {
      result = next->value;
    } else if (next->op <= Op::skip_unless) {
      // A skipped `and` or `or` has the value of its first part.
      if (next->op != Op::skip) result = a;
      if (next->op == Op::skip || (a != 0) == (next->op == Op::skip_if)) next += index;
    } else if (next->op == Op::held) {
      result = std::min(game.held(index), max_value);
    } else if (next->op >= Op::outside) {
      result = ask_about_cell(game, *next, cell_at(frame, a, b));
    } else if (next->op == Op::holds) {
      result = a < max_value && game.holds({index, static_cast<int>(a)});
    } else if (next->op == Op::flag) {
      result = game.flag(index);
    } else if constexpr (!std::is_const_v<Game>) {
      if (!assign(game, *next, cell_at(frame, a, b), result, frame)) return 0;
    }
  }
  return std::is_const_v<Game> ? values[code.result] : 1;
}

std::int64_t evaluate(const auto& game, const Code& code, const Frame& frame) {
  const std::int64_t value = code.constant ? *code.constant : run_code(game, code, frame);
  game.plan.last = &code;
  return value;
}

/// Runs statements. If one would go below 0, the move is refused.
void execute(auto& game, const Code& code, const Frame& frame) {
  if (!code.constant && !game.is_refused() && run_code(game, code, frame) == 0) game.refuse(code);
}

}  // namespace keyway::detail
