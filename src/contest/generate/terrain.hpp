#pragma once

// Floors and walls, with nothing on them yet. The top left cell of a maze or a snake is floor.

#include <span>
#include <vector>

#include "contest/input/random.hpp"
#include "contest/problems/problem.hpp"

namespace keyway::judge {

using input::Random;

/// Givens in which these four characters stand for the problem's own, so that one recipe serves
/// many.
using Draft = Givens;
inline constexpr char floor_cell = '.';
inline constexpr char wall_cell = '#';
inline constexpr char start_cell = '@';
inline constexpr char exit_cell = '>';
inline constexpr char loot_cell = '$';

/// For a problem with keys.
constexpr bool is_key(char cell) { return cell >= 'a' && cell <= 'z'; }
constexpr bool is_door(char cell) { return cell >= 'A' && cell <= 'Z'; }
/// Which letter, from 0, a key or a door is; -1 for any other cell.
constexpr int letter_of(char cell) {
  return is_key(cell) ? cell - 'a' : is_door(cell) ? cell - 'A' : -1;
}
constexpr char key_cell(int letter) { return static_cast<char>('a' + letter); }
constexpr char door_cell(int letter) { return static_cast<char>('A' + letter); }

struct Extent {
  int width = 1;
  int height = 1;
};

Draft filled(Extent extent, char cell);
/// `walls` in a hundred cells are wall.
Draft scatter(Random& random, Extent extent, int walls);
/// One corridor that runs back and forth across the grid, between walls `thickness` cells thick.
Draft snake(Extent extent, int thickness = 1);
/// A tree of corridors on the even cells.
Draft lattice_maze(Random& random, Extent extent);
/// A tree of corridors that keeps to no lattice, so that even a tiny grid has turns.
Draft free_maze(Random& random, Extent extent);
/// Every cell, in the order of a walk that goes `straight` on that often in a hundred, and turns
/// back only from a dead end. At 100 it is a spiral.
std::vector<Point> wander(Random& random, Extent extent, int straight);
/// Square rooms, most with doorways.
Draft rooms(Random& random, Extent extent);
/// Any of the above, with some walls knocked out at times to make loops.
Draft any_terrain(Random& random, Extent extent);

Draft transposed(const Draft& draft);
/// With a wall around it.
Draft walled_in(const Draft& draft);
/// Mirrors and transposes the draft, by chance.
void turn_at_random(Random& random, Draft& draft);

inline Point any_cell(Random& random, const Draft& draft) {
  return draft.place(random.below(draft.cells.size()));
}

/// The cells that can be walked to from `sources` without entering a wall, nearest first.
std::vector<Point> flood(const Draft& draft, const std::vector<Point>& sources);

}  // namespace keyway::judge
