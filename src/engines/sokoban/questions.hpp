#pragma once

// The engine for plain Sokoban: one walker, and a block for each target. docs/block-search.md has
// the ideas. The functions are as `Engine` describes them, and return false for any other task.

#include "base/budget.hpp"
#include "keyway/check.hpp"
#include "keyway/route.hpp"
#include "model/task.hpp"

namespace keyway::detail::sokoban {

inline constexpr Features supports =
    feature::walls | feature_of(Role::block) | feature_of(Role::target);

bool find_route(const Task& task, Budget& budget, Route& route);
bool find_any_route(const Task& task, Budget& budget, Route& route);
bool find_win(const Task& task, Budget& budget, Winnable& winnable);
/// Also returns false if it sees no softlock, since it cannot prove that there is none.
bool find_softlock(const Task& task, Budget& budget, Check& check);

}  // namespace keyway::detail::sokoban
