// Cases with keys: first those that have a start, and then buildings.

#include <algorithm>
#include <array>
#include <numeric>

#include "contest/generate/generator.hpp"

namespace keyway::judge {
namespace {

/// Things dropped anywhere, which may leave no route.
Draft strewn(Context& context, Draft draft, int letters) {
  Random& random = context.random;
  const Problem& problem = context.problem;
  std::string things(1, start_cell);
  if (problem.goal == Goal::any_exit) {
    things.append(static_cast<std::size_t>(random.one_of({1, 1, 2, 3})), exit_cell);
  }
  for (int letter = 0; letter < letters; ++letter) {
    const bool repeats = problem.goal == Goal::any_exit;
    const int keys = repeats ? random.one_of({0, 1, 1, 1, 1, 2}) : 1;
    const int doors = repeats                   ? random.one_of({0, 1, 1, 2, 3})
                      : problem.statement.vault ? random.one_of({0, 1, 1})
                                                : 1;
    things.append(static_cast<std::size_t>(keys), key_cell(letter));
    things.append(static_cast<std::size_t>(doors), door_cell(letter));
  }
  std::vector<std::size_t> places(draft.cells.size());
  std::iota(places.begin(), places.end(), 0);
  random.shuffle(places);
  std::stable_partition(places.begin(), places.end(),
                        [&](std::size_t at) { return draft.cells[at] == floor_cell; });
  for (std::size_t index = 0; index < std::min(things.size(), places.size()); ++index) {
    draft.cells[places[index]] = things[index];
  }
  return draft;
}

/// Doors that open one after another, with the exit behind the last.
Draft chained(Context& context, Draft draft, int letters, int depth) {
  Random& random = context.random;
  Point start = any_cell(random, draft);
  for (int tries = 0; tries < 20 && draft.at(start) != floor_cell; ++tries) {
    start = any_cell(random, draft);
  }
  draft.at(start) = start_cell;
  const std::vector<Point> last = lock_in_turn(random, draft, {start}, letters, depth);
  if (context.problem.goal != Goal::any_exit || last.empty()) return draft;
  for (int exits = random.one_of({1, 1, 2}); exits > 0; --exits) {
    draft.at(random.pick(last)) = exit_cell;
  }
  return draft;
}

/// Keys and doors at the two ends of one corridor, in turn, which makes the longest route there is:
///
///     D c B a . . @ . . A b C d
Draft alternating_chain(Context& context, Draft draft, int letters) {
  const std::vector<Point> corridor = flood(draft, {Point{}});
  const int length = static_cast<int>(corridor.size());
  letters = std::min(letters, (length - 2) / 2);
  std::array<std::string, 2> ends;  // Each from the inside outward.
  for (int letter = 0; letter < letters; ++letter) {
    ends[static_cast<std::size_t>(letter % 2)] += key_cell(letter);
    ends[static_cast<std::size_t>(1 - letter % 2)] += door_cell(letter);
  }
  if (context.problem.goal == Goal::any_exit)
    ends[static_cast<std::size_t>(letters % 2)] += exit_cell;
  std::string line(ends[0].rbegin(), ends[0].rend());
  const std::size_t middle = corridor.size() - ends[0].size() - ends[1].size();
  if (middle == 0) return draft;
  line += std::string(middle, floor_cell) + ends[1];
  line[ends[0].size() + context.random.below(middle)] = start_cell;
  for (std::size_t index = 0; index < line.size(); ++index) draft.at(corridor[index]) = line[index];
  return draft;
}

/// Each key that is free to be fetched in any order doubles the states of a plain search, so past a
/// dozen most must be chained, as in real inputs, or right programs would run out of time.
int any_depth(Random& random, int letters) {
  return letters > 12 ? random.between(80, 100) : random.one_of({0, 30, 60, 100});
}

/// Walls up one key, or takes it away where a door may lack its key.
void withhold_key(Context& context, Draft& draft) {
  const std::size_t index = draft.cells.find(key_cell(context.random.between(0, 5)));
  if (index == std::string::npos || context.problem.statement.solvable) return;
  if (context.problem.goal == Goal::any_exit) {
    draft.cells[index] = floor_cell;
    return;
  }
  const std::size_t door = draft.cells.find(door_cell(letter_of(draft.cells[index])));
  if (door != std::string::npos) std::swap(draft.cells[index], draft.cells[door]);
}

Draft small_key_case(Context& context, Extent extent, Plan plan) {
  Random& random = context.random;
  const int most = context.problem.statement.max_keys;
  if (plan == Plan::to_the_end || plan == Plan::just_short) {
    const bool corridor = context.variant < 2 || context.size == Size::tiny || random.percent(30);
    Draft draft = corridor ? alternating_chain(context, snake(extent), most)
                           : chained(context, free_maze(random, extent), most, 100);
    if (plan == Plan::just_short) withhold_key(context, draft);
    return draft;
  }
  const int letters =
      plan == Plan::crowded ? 6 : random.between(1, context.size == Size::tiny ? 4 : 6);
  if (plan != Plan::anything)
    return strewn(context, scatter(random, extent, plan == Plan::open ? 0 : 20), letters);
  const int depth = any_depth(random, letters);
  return random.percent(50) ? strewn(context, any_terrain(random, extent), letters)
                            : chained(context, any_terrain(random, extent), letters, depth);
}

Draft large_key_case(Context& context, Extent extent) {
  Random& random = context.random;
  const int most = context.problem.statement.max_keys;
  const int letters =
      context.size == Size::max || random.percent(40) ? most : random.between(2, most);
  const int depth = any_depth(random, letters);
  const int kind = context.variant % 5;
  if (kind == 0) return chained(context, lattice_maze(random, extent), letters, depth);
  if (kind == 1) return alternating_chain(context, snake(extent), letters);
  // Where there are loops doors chain nothing, so such maps get few keys.
  if (kind == 3) return chained(context, free_maze(random, extent), std::min(letters, 9), depth);
  if (kind == 4) return small_key_case(context, extent, Plan::anything);
  const int walls = random.one_of({0, 5, 15});
  Draft draft = chained(context, scatter(random, extent, walls), std::min(letters, 6), 0);
  if (context.problem.goal != Goal::any_exit || draft.width < 3 || draft.height < 3) return draft;
  // An exit that is walled in makes a search visit every state.
  std::ranges::replace(draft.cells, exit_cell, floor_cell);
  draft.at({0, 0}) = exit_cell;
  draft.at({0, 1}) = draft.at({1, 0}) = wall_cell;
  return draft;
}

/// Four mazes that meet at the start, with doors that open one after another.
Draft any_vault(Context& context, Extent quarter, int letters) {
  Random& random = context.random;
  Draft draft = filled({2 * quarter.width + 3, 2 * quarter.height + 3}, wall_cell);
  const Point centre{quarter.width + 1, quarter.height + 1};
  std::vector<Point> starts;
  for (const Point way : {Point{-1, -1}, Point{1, -1}, Point{-1, 1}, Point{1, 1}}) {
    const Draft maze =
        quarter.width > 15 ? lattice_maze(random, quarter) : free_maze(random, quarter);
    for (std::size_t index = 0; index < maze.cells.size(); ++index) {
      const Point cell = maze.place(index);
      draft.at({centre.x + way.x * (cell.x + 1), centre.y + way.y * (cell.y + 1)}) =
          maze.cells[index];
    }
    draft.at(starts.emplace_back(Point{centre.x + way.x, centre.y + way.y})) = start_cell;
  }
  lock_in_turn(random, draft, starts, letters, random.one_of({0, 30, 60, 100}));
  for (const Point start : starts) draft.at(start) = floor_cell;
  draft.at(centre) = start_cell;
  return draft;
}

/// Whether solving each quarter alone, with the doors of the others' keys open, comes out short.
bool robots_wait(Context& context, Draft draft) {
  const Point centre = draft.place(draft.cells.find(start_cell));
  const auto quarter = [&](std::size_t index) {
    return std::pair(draft.place(index).x < centre.x, draft.place(index).y < centre.y);
  };
  Draft alone = draft;
  for (std::size_t index = 0; index < draft.cells.size(); ++index) {
    const char cell = draft.cells[index];
    if (is_door(cell) && quarter(index) != quarter(draft.cells.find(key_cell(letter_of(cell))))) {
      alone.cells[index] = floor_cell;
    }
  }
  return context.answer(alone) != context.answer(draft);
}

// Buildings to be entered from outside, whose documents are counted. The cases of one input share
// their letters, so that anything which a program keeps from one case matters in the next.

constexpr int alphabet_size = 26;

/// Things dropped anywhere, `density` to a hundred cells; the border may be sealed first.
Draft strewn_building(Context& context, Draft draft, int density) {
  Random& random = context.random;
  std::vector<Point> border;
  detail::for_each_border_cell(draft.bounds(), [&](Point cell) { border.push_back(cell); });
  const int sealed = random.one_of({0, 60, 85, 100});
  for (const Point cell : border) {
    if (random.percent(sealed)) draft.at(cell) = wall_cell;
  }
  const char entrance = random.percent(50) ? floor_cell : any_thing(context);
  if (sealed > 0 && random.percent(85)) draft.at(random.pick(border)) = entrance;
  for (char& cell : draft.cells) {
    if (cell == floor_cell && random.percent(density)) cell = any_thing(context);
  }
  for (const char key : context.letters) {
    if (random.percent(20)) draft.keys += key;
  }
  return draft;
}

/// A maze with one way in, whose doors open one after another.
Draft chained_building(Random& random, Extent extent, int doors) {
  Draft draft = walled_in(free_maze(random, {extent.width - 2, extent.height - 2}));
  const Point entrance{1, 0};
  draft.at(entrance) = floor_cell;
  const int depth = random.one_of({50, 100, 100});
  const std::vector<Point> last = lock_in_turn(random, draft, {entrance}, doors, depth);
  if (!last.empty()) draft.at(random.pick(last)) = loot_cell;
  const int loot = random.one_of({0, 10, 40});
  for (char& cell : draft.cells) {
    if (cell == floor_cell && random.percent(loot)) cell = loot_cell;
  }
  return draft;
}

/// A one-cell room for each letter. With `chain`, each holds the key to another:
///
///     *C*A*B*
///     *$*$*$*
///     *b*c*.*
///     a******
Draft one_cell_rooms(Random& random, bool chain) {
  Draft draft = filled({2 * alphabet_size + 1, 4}, wall_cell);
  const int held = chain ? 0 : random.one_of({0, 50, 100});
  std::string order = "abcdefghijklmnopqrstuvwxyz";
  random.shuffle(order);
  for (std::size_t turn = 0; turn < order.size(); ++turn) {
    const int x = 2 * letter_of(order[turn]) + 1;
    draft.at({x, 0}) = door_cell(letter_of(order[turn]));
    draft.at({x, 1}) = loot_cell;
    if (chain && turn + 1 < order.size()) draft.at({x, 2}) = order[turn + 1];
    if (random.percent(held)) draft.keys += order[turn];
  }
  if (chain) draft.at({0, 3}) = order.front();
  return draft;
}

/// The deepest flood or, with `closets` that line the hall, the most doors that wait for one key.
Draft long_hall(Extent extent, bool closets) {
  Draft hall = snake({extent.width - 2, extent.height - 2}, closets ? 3 : 1);
  const Point far_end = flood(hall, {Point{}}).back();
  for (int y = 1; closets && y + 1 < hall.height; y += 4) {
    for (int x = 2; x + 2 < hall.width; x += 2) {
      hall.at({x, y}) = 'A';
      hall.at({x, y + 1}) = loot_cell;
    }
  }
  hall.at(far_end) = closets ? 'a' : loot_cell;
  Draft draft = walled_in(hall);
  draft.at({1, 0}) = floor_cell;
  return draft;
}

}  // namespace

std::vector<Point> lock_in_turn(Random& random, Draft& draft, const std::vector<Point>& entrances,
                                int count, int depth) {
  const auto free_floor = [&](std::vector<Point> cells) {
    std::erase_if(cells, [&](Point cell) { return draft.at(cell) != floor_cell; });
    return cells;
  };
  std::vector<Point> shut = free_floor(flood(draft, entrances));
  random.shuffle(shut);
  shut.resize(std::min(shut.size() / 2, static_cast<std::size_t>(count)));
  for (const Point door : shut) draft.at(door) = wall_cell;

  Draft known = filled({draft.width, draft.height}, wall_cell);  // Floor where the walker has been.
  std::vector<Point> newest;
  for (int letter = 0;; ++letter) {
    std::vector<Point> open = flood(draft, entrances);
    std::vector<Point> fresh = free_floor(open);
    std::erase_if(fresh, [&](Point cell) { return known.at(cell) == floor_cell; });
    if (!fresh.empty()) newest = std::move(fresh);
    newest = free_floor(std::move(newest));
    for (const Point cell : open) known.at(cell) = floor_cell;

    const auto door = std::ranges::find_if(shut, [&](Point cell) {
      return std::ranges::count(entrances, cell) > 0 ||
             std::ranges::any_of(detail::directions, [&](Direction way) {
               const Point beside = detail::neighbour(cell, way);
               return draft.bounds().contains(beside) && known.at(beside) == floor_cell;
             });
    });
    open = free_floor(std::move(open));
    if (door == shut.end()) return newest.empty() ? open : newest;
    if (open.empty()) {  // Nowhere to put a key.
      draft.at(*door) = floor_cell;
      --letter;
    } else {
      const bool deep = !newest.empty() && random.percent(depth);
      draft.at(random.pick(deep ? newest : open)) = key_cell(letter);
      draft.at(*door) = door_cell(letter);
    }
    shut.erase(door);
  }
}

void rename_letters(Random& random, Draft& draft, int letters) {
  std::vector<int> names(static_cast<std::size_t>(letters));
  std::iota(names.begin(), names.end(), 0);
  random.shuffle(names);
  for (char& cell : draft.cells) {
    if (letter_of(cell) < 0) continue;
    const int name = names[static_cast<std::size_t>(letter_of(cell))];
    cell = is_key(cell) ? key_cell(name) : door_cell(name);
  }
}

Draft key_case(Context& context, Extent extent, Plan plan) {
  Random& random = context.random;
  const Problem& problem = context.problem;
  if (problem.statement.vault) extent = {extent.width - 2, extent.height - 2};
  Draft draft = context.size >= Size::medium ? large_key_case(context, extent)
                                             : small_key_case(context, extent, plan);
  int letters = problem.goal == Goal::any_exit ? problem.alphabet.letters : 0;
  for (const char cell : draft.cells) letters = std::max(letters, letter_of(cell) + 1);
  rename_letters(random, draft, letters);
  turn_at_random(random, draft);
  return problem.statement.vault ? walled_in(draft) : draft;
}

Draft vault_case(Context& context, Extent extent, Plan /*plan*/) {
  Random& random = context.random;
  if (context.size == Size::tiny) {
    const int width = random.between(1, 3);
    return any_vault(context, {width, 4 - width}, random.between(1, 4));
  }
  const Extent quarter{std::max((extent.width - 3) / 2, 3), std::max((extent.height - 3) / 2, 3)};
  const bool small = context.size == Size::small;
  const int letters = context.size == Size::max ? 26 : random.between(3, small ? 9 : 18);
  for (int tries = context.climb && small && context.variant % 2 == 0 ? 200 : 0;; --tries) {
    Draft draft = any_vault(context, quarter, letters);
    if (tries == 0 || robots_wait(context, draft)) return draft;
  }
}

char any_thing(Context& context) {
  Random& random = context.random;
  for (int count = context.letters.empty() ? random.between(1, 3) : 0; count > 0; --count) {
    const int any = random.between(0, alphabet_size - 1);
    const char key = key_cell(random.one_of({0, alphabet_size - 1, any, any}));
    if (context.letters.find(key) == std::string::npos) context.letters += key;
  }
  const char key = random.pick(context.letters);
  const char door = door_cell(letter_of(key));
  return random.pick(std::array{loot_cell, loot_cell, key, door, door});
}

Draft building_case(Context& context, Extent extent, Plan plan) {
  Random& random = context.random;
  const int cells = extent.width * extent.height;
  const bool large = context.size >= Size::medium;
  const bool lettered = plan == Plan::to_the_end || plan == Plan::just_short;
  // Judges accept a flood for each key, so an input of many large cases has few letters.
  const bool special = std::min(extent.width, extent.height) > 2 && !context.many_cases;
  if (plan == Plan::open) return filled(extent, loot_cell);
  if (!special || (!lettered && (cells <= 20 || random.percent(large ? 50 : 75)))) {
    const int density = cells > 400 ? random.one_of({1, 5, 30}) : random.one_of({25, 50, 80, 100});
    return strewn_building(context, any_terrain(random, extent), density);
  }
  Draft draft =
      lettered && large ? long_hall(extent, plan == Plan::just_short)
      : lettered && context.size == Size::small
          ? one_cell_rooms(random, plan == Plan::to_the_end)
          : chained_building(random, extent, large ? alphabet_size : random.between(1, cells / 8));
  rename_letters(random, draft, alphabet_size);
  turn_at_random(random, draft);
  return draft;
}

}  // namespace keyway::judge
