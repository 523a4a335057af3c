#pragma once

// The questions that the component graph answers, with a say over its puzzles.

#include "engines/general/board.hpp"
#include "engines/general/questions.hpp"

namespace keyway::detail::general {

/// When a search turns to puzzles. They cost more than a small search does; tests choose for it.
enum class UsePuzzles : std::uint8_t { if_hard, at_once, never };

/// Runs `search(with_puzzles)` without them, and again with them if that takes long.
void search_with_puzzles_if_needed(UsePuzzles use, const Board& board, Budget& budget,
                                   const auto& search) {
  if (use == UsePuzzles::never || board.block_range().empty()) return search(false);
  const std::uint64_t effort = 2'000'000 + std::uint64_t{16} * board.size();
  if (use == UsePuzzles::at_once || !budget.within(effort, [&] { search(false); })) search(true);
}

void find_reach(const Task& task, UsePuzzles use, Budget& budget, Reach& reach);
void find_softlock(const Task& task, UsePuzzles use, Budget& budget, Check& check,
                   std::vector<Move>& moves);

}  // namespace keyway::detail::general
