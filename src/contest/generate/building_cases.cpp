// Buildings to be entered from outside, whose documents are counted. The cases of one input share
// their letters, so that anything which a program keeps from one case matters in the next.

#include <algorithm>
#include <array>

#include "contest/generate/generator.hpp"

namespace keyway::judge {
namespace {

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
