// Buildings to be entered from outside, whose documents are counted.

#include <algorithm>
#include <array>

#include "contest/generate/recipes.hpp"

namespace keyway::judge {
namespace {

constexpr int alphabet_size = 26;
constexpr char loot_cell = '$';

/// Builds the cases of one input. They share their letters, so that anything which a program keeps
/// from one case matters in the next.
class Builder {
 public:
  explicit Builder(Context& context) : context_(context), random_(context.random) {
    for (int count = random_.between(1, context.size == Size::tiny ? 3 : 5); count > 0; --count) {
      const int any = random_.between(0, alphabet_size - 1);
      const char key = key_cell(random_.one_of({0, alphabet_size - 1, any, any, any}));
      if (letters_.find(key) == std::string::npos) letters_ += key;
    }
  }

  /// The most telling of a few random buildings.
  Draft telling(Extent extent) {
    Draft best;
    int best_score = -1;
    for (int tries = random_.one_of({1, 4, 12}); tries > 0 && best_score < 3; --tries) {
      Draft draft = any(extent);
      const int score = interest(draft);
      if (score <= best_score) continue;
      best = std::move(draft);
      best_score = score;
    }
    return best;
  }

  /// Things dropped anywhere, `density` to a hundred cells; the border may be sealed first.
  Draft strewn(Draft draft, int density) {
    std::vector<Point> border;
    detail::for_each_border_cell(draft.bounds(), [&](Point cell) { border.push_back(cell); });
    const int sealed = random_.one_of({0, 60, 85, 100});
    for (const Point cell : border) {
      if (random_.percent(sealed)) draft.at(cell) = wall_cell;
    }
    if (sealed > 0 && random_.percent(85)) {
      const char entrance = random_.percent(50) ? floor_cell : thing();
      draft.at(random_.pick(border)) = entrance;
    }
    for (char& cell : draft.cells) {
      if (cell == floor_cell && random_.percent(density)) cell = thing();
    }
    for (const char key : letters_) {
      if (random_.percent(20)) draft.keys += key;
    }
    return draft;
  }

  /// A maze with one way in, whose doors open one after another.
  Draft chained(Extent extent, int doors) {
    Draft draft = walled_in(free_maze(random_, {extent.width - 2, extent.height - 2}));
    const Point entrance{1, 0};
    draft.at(entrance) = floor_cell;
    const int depth = random_.one_of({50, 100, 100});
    const std::vector<Point> last = lock_in_turn(random_, draft, {entrance}, doors, depth);
    if (!last.empty()) draft.at(random_.pick(last)) = loot_cell;
    const int loot = random_.one_of({0, 10, 40});
    for (char& cell : draft.cells) {
      if (cell == floor_cell && random_.percent(loot)) cell = loot_cell;
    }
    rename_letters(random_, draft, alphabet_size);
    turn_at_random(random_, draft);
    return draft;
  }

  /// A one-cell room for each letter. With `chain`, each holds the key to another:
  ///
  ///     *C*A*B*
  ///     *$*$*$*
  ///     *b*c*.*
  ///     a******
  Draft one_cell_rooms(bool chain, int held_percent) {
    std::string order = "abcdefghijklmnopqrstuvwxyz";
    random_.shuffle(order);
    Draft draft = filled({2 * alphabet_size + 1, 4}, wall_cell);
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
      const int x = 2 * letter_of(order[turn]) + 1;
      draft.at({x, 0}) = door_cell(letter_of(order[turn]));
      draft.at({x, 1}) = loot_cell;
      if (chain && turn + 1 < order.size()) draft.at({x, 2}) = order[turn + 1];
      if (random_.percent(held_percent)) draft.keys += order[turn];
    }
    if (chain) draft.at({0, 3}) = order.front();
    rename_letters(random_, draft, alphabet_size);
    turn_at_random(random_, draft);
    return draft;
  }

  /// The most documents, the deepest flood, or the most doors that wait for one key.
  Draft packed(Extent extent, int kind) {
    if (kind == 0) return filled(extent, loot_cell);
    if (kind == 1) {
      Draft draft = walled_in(snake({extent.width - 2, extent.height - 2}));
      draft.at({1, 0}) = floor_cell;
      draft.at(flood(draft, {Point{1, 0}}).back()) = loot_cell;
      return draft;
    }
    // Closets line a hall, and their key lies at its far end.
    Draft hall = snake({extent.width - 2, extent.height - 2}, 3);
    const Point far_end = flood(hall, {Point{}}).back();
    for (int y = 1; y + 1 < hall.height; y += 4) {
      for (int x = 2; x + 2 < hall.width; x += 2) {
        hall.at({x, y}) = door_cell(letter_of(letters_.front()));
        hall.at({x, y + 1}) = loot_cell;
      }
    }
    hall.at(far_end) = letters_.front();
    Draft draft = walled_in(hall);
    draft.at({1, 0}) = floor_cell;
    return draft;
  }

 private:
  char thing() {
    const char key = random_.pick(letters_);
    const char door = door_cell(letter_of(key));
    return random_.pick(std::array{loot_cell, loot_cell, key, door, door});
  }

  Draft any(Extent extent) {
    const int cells = extent.width * extent.height;
    if (std::min(extent.width, extent.height) > 2 && cells > 20 && random_.percent(25)) {
      return chained(extent, random_.between(1, std::min(cells / 8, alphabet_size)));
    }
    Draft terrain = any_terrain(random_, extent);
    return strewn(std::move(terrain),
                  cells > 400 ? random_.one_of({1, 5, 30}) : random_.one_of({25, 50, 80, 100}));
  }

  /// 2 if keys found inside gain a document, and 1 more if some document is still out of reach.
  int interest(Draft& draft) {
    Draft keyless = draft;
    std::ranges::replace_if(keyless.cells, is_key, floor_cell);
    const auto reached = context_.answer(draft);
    return (reached != context_.answer(keyless) ? 2 : 0) +
           (reached != std::ranges::count(draft.cells, loot_cell) ? 1 : 0);
  }

  Context& context_;
  Random& random_;
  std::string letters_;
};

Drafts tiny_buildings(Context& context, Builder& builder) {
  Random& random = context.random;
  const int count = context.variant % 3 + 1;
  const int cells = 50 / count;
  Drafts drafts;
  for (int index = 0; index < count; ++index) {
    const int height = random.between(2, count == 1 ? 7 : 5);
    const int most = std::min(cells / height, 8);
    drafts.push_back(builder.telling({random.between(count == 1 ? most - 2 : 2, most), height}));
  }
  return drafts;
}

Drafts small_buildings(Context& context, Builder& builder) {
  Drafts drafts;
  for (int count = context.random.between(10, 25); count > 0; --count) {
    const int most = context.random.one_of({4, 7, 12});
    drafts.push_back(
        builder.telling({context.random.between(2, most), context.random.between(2, most)}));
  }
  if (context.variant % 2 == 0) {
    drafts.push_back(builder.one_cell_rooms(true, 0));
    for (const int held : {0, 50, 100}) drafts.push_back(builder.one_cell_rooms(false, held));
    context.random.shuffle(drafts);
  }
  return drafts;
}

Drafts large_buildings(Context& context, Builder& builder) {
  Random& random = context.random;
  const int max_cases = context.problem.statement.max_cases;
  const bool largest = context.size == Size::max;
  Drafts drafts;
  if (context.variant % 2 == 0) {
    for (int kind = 0; kind < 6; ++kind) {
      Extent extent = any_extent(context);
      extent = {std::max(extent.width, 3), std::max(extent.height, 3)};
      drafts.push_back(kind < 3    ? builder.packed(extent, kind)
                       : kind == 3 ? builder.chained(extent, alphabet_size)
                                   : builder.telling(any_extent(context)));
    }
    random.shuffle(drafts);
    return drafts;
  }
  // As many cases as there may be. They use few letters, since judges accept a flood for each key.
  for (int count = 0; count < max_cases; ++count) {
    const Extent extent =
        largest ? any_extent(context) : Extent{random.between(2, 10), random.between(2, 10)};
    Draft terrain = any_terrain(random, extent);
    drafts.push_back(builder.strewn(std::move(terrain), largest ? random.one_of({1, 5, 30}) : 60));
  }
  return drafts;
}

}  // namespace

Drafts building_cases(Context& context) {
  Builder builder(context);
  if (context.size == Size::tiny) return tiny_buildings(context, builder);
  if (context.size == Size::small) return small_buildings(context, builder);
  return large_buildings(context, builder);
}

}  // namespace keyway::judge
