// Uniform noise seldom tells a wrong search from a right one, so most small cases come from hill
// climbing: a grid is mutated toward longer routes until a model of one mistake goes wrong on it.
// The rest come straight from recipes, for the mistakes that have no model.

#include "contest/generate/generator.hpp"

#include <algorithm>
#include <new>
#include <numeric>

#include "contest/problems/case_reader.hpp"

namespace keyway::judge {
namespace {

constexpr int tiny_cells = 50;

/// Puts a draft's characters for the problem's own or, with `own`, the other way.
Draft respelled(const Problem& problem, Draft draft, bool own) {
  const auto& [floor, wall, rock, start, exit, loot, letters] = problem.alphabet;
  std::array<char, 128> spelling{};
  std::iota(spelling.begin(), spelling.end(), '\0');
  spelling[wall_cell] = floor.back();  // Where there are only costs, the highest.
  for (const auto& [role, cell] : {std::pair(floor, floor_cell),
                                   {wall.empty() ? rock : wall, wall_cell},
                                   {start, start_cell},
                                   {exit, exit_cell}}) {
    if (!role.empty()) spelling[own ? cell : role[0]] = own ? role[0] : cell;
  }
  for (char& cell : draft.cells) cell = spelling[cell];
  return draft;
}

/// Drops doors without keys, and keys without doors if they must be `paired`, then closes the gaps
/// in the alphabet.
void close_letters(std::string& cells, bool paired) {
  std::array<int, 26> renamed{};
  for (int letter = 0, kept = 0; letter < 26; ++letter) {
    const bool whole = cells.find(key_cell(letter)) != cells.npos &&
                       (!paired || cells.find(door_cell(letter)) != cells.npos);
    renamed[letter] = whole ? kept++ : -1;
  }
  for (char& cell : cells) {
    if (letter_of(cell) < 0) continue;
    const int letter = renamed[letter_of(cell)];
    cell = letter < 0 ? floor_cell : is_key(cell) ? key_cell(letter) : door_cell(letter);
  }
}

/// As in real vaults, the border is whole, and quarters meet only in the square around a lone
/// start.
void wall_in(Givens& vault, bool quartered) {
  const Point start = vault.place(vault.cells.find(start_cell));
  quartered = quartered && std::ranges::count(vault.cells, start_cell) == 1;
  for (std::size_t index = 0; quartered && index < vault.cells.size(); ++index) {
    const int across = std::abs(vault.place(index).x - start.x);
    const int down = std::abs(vault.place(index).y - start.y);
    if (std::max(across, down) == 1) vault.cells[index] = floor_cell;
    if (std::max(across, down) > 1 && across * down == 0) vault.cells[index] = wall_cell;
  }
  detail::for_each_border_cell(vault.bounds(), [&](Point cell) { vault.at(cell) = wall_cell; });
}

/// The border of a vault takes two of each side.
int margin(const Problem& problem) { return problem.statement.vault ? 2 : 0; }

int least_side(const Problem& problem) {
  return static_cast<int>(problem.statement.sides.min) + margin(problem);
}

/// `short_side` cells one way, and from `least` to `most` the other.
Extent strip(Random& random, int short_side, int least, int most) {
  const int long_side = random.between(std::min(least, most), most);
  return random.percent(50) ? Extent{long_side, short_side} : Extent{short_side, long_side};
}

/// Tries the problem's recipe, on sides that `choose_extent` gives, until it makes a valid case.
template <class ChooseExtent>
Draft build_case(Context& context, Plan plan, ChooseExtent choose_extent) {
  const Problem& problem = context.problem;
  const bool breaks_walls =
      !problem.alphabet.wall.empty() && problem.exactly.empty() && problem.goal != Goal::none;
  const auto recipe = problem.mechanic == Mechanic::four_robots ? vault_case
                      : problem.count == Count::documents       ? building_case
                      : problem.alphabet.letters > 0            ? key_case
                      : breaks_walls                            ? wall_case
                                                                : mechanic_case;
  while (true) {
    Extent extent = choose_extent();
    if (problem.statement.square) {  // Of about the same area.
      int side = least_side(problem);
      while ((side + 1) * (side + 1) <= extent.width * extent.height) ++side;
      extent = {side, side};
    }
    Draft draft = recipe(context, extent, plan);
    if (problem.statement.solvable ? context.answer(draft).has_value() : context.enforce(draft))
      return draft;
  }
}

/// Changes K, or moves an end or a thing, or changes what a cell is made of.
void mutate(Context& context, Draft& draft) {
  Random& random = context.random;
  const Problem& problem = context.problem;
  char& cell = draft.at(any_cell(random, draft));
  const bool varied =
      problem.mechanic == Mechanic::costs || problem.mechanic == Mechanic::flipping_doors;
  if (problem.gives_number() && random.percent(8)) {
    draft.number += random.one_of({-1, 1});
  } else if (problem.goal == Goal::given_cell && random.percent(8)) {
    const Point end = any_cell(random, draft);
    (random.percent(50) ? draft.start : draft.goal) = end;
  } else if (varied && random.percent(50)) {
    cell = random.percent(25) ? floor_cell : random.pick(problem.alphabet.floor.substr(1));
  } else if (problem.count == Count::documents && random.percent(40)) {
    cell = any_thing(context);
  } else if (cell == floor_cell || cell == wall_cell) {
    cell = cell == floor_cell ? wall_cell : floor_cell;
  } else {
    std::swap(cell, draft.at(any_cell(random, draft)));
  }
}

/// The smallest grids there are or, with `slack`, ones a little larger.
Draft least_case(Context& context, int slack) {
  return build_case(context, Plan::anything, [&] {
    const int least = least_side(context.problem);
    const int most = least + std::min(slack++, 3);
    return Extent{context.random.between(least, most), context.random.between(least, most)};
  });
}

/// A case on which a model goes wrong in two opposite orders of trying neighbours or, if none turns
/// up in time, the one with the longest route. A `subtle` showing is a route that is too long or
/// short, where a plain one may be a route missed or made up.
Draft hill_climb(Context& context, Model model, bool subtle, int restarts) {
  constexpr int rounds = 120;
  const Problem& problem = context.problem;
  // Only the largest budget overflows an array that is sized for it, and that shows in the answer
  // only after a long way that needs no break.
  const bool full = model.flaw == Flaw::layer_short;
  if (model.flaw == Flaw::single_cell) return least_case(context, 0);
  // As a shift, the `0` that stands for no keys is the bit of this one.
  if (model.flaw == Flaw::zero_is_key) context.letters += 'p';
  // Keys that are left over show where a door is shut.
  if (model.flaw == Flaw::stale && problem.alphabet.letters > 0) model.flaw = Flaw::doors_open;
  Draft parent;
  for (int restart = 0; restart < restarts; ++restart) {
    parent = build_case(context, full ? Plan::to_the_end : Plan::anything, [&] {
      return full ? strip(context.random, 2, 24, tiny_cells / 2) : any_extent(context);
    });
    if (model.flaw >= Flaw::swapped) break;
    for (int round = 0, parent_moves = -1; round < rounds; ++round) {
      Draft child = parent;
      for (int edits = context.random.between(1, 3); round > 0 && edits > 0; --edits)
        mutate(context, child);
      if (full) child.number = parent.number;
      if (!context.enforce(child)) continue;
      const Modelled right = run_model(problem, child);
      if (right.answer < 0 && problem.statement.solvable) continue;
      const auto shows = [&](int order) {
        const std::int64_t wrong =
            run_model(problem, child,
                      {model.flaw, model.flaw == Flaw::depth_first ? order : model.style, order})
                .answer;
        return wrong != right.answer && !(subtle && restart < std::min(restarts / 8, 5) &&
                                          std::min(wrong, right.answer) < 0);
      };
      if (shows(0) && shows(23)) return child;
      const int moves = right.last < 0 ? 0 : right.visits[right.last].moves;
      if (moves < parent_moves) continue;
      parent = std::move(child);
      parent_moves = moves;
    }
  }
  return parent;
}

Draft any_case(Context& context) {
  using enum Plan;
  constexpr std::array plans{to_the_end, crowded, just_short, open, anything};
  constexpr std::array large_plans{just_short, to_the_end, open, anything, crowded, anything};
  const auto usual = [&] { return any_extent(context); };
  if (context.size >= Size::medium)
    return build_case(context, large_plans[context.variant % large_plans.size()], usual);
  constexpr int strips = 3;
  const std::vector<Flaw> flaws = context.climb ? flaws_of(context.problem) : std::vector<Flaw>();
  const bool tiny = context.size == Size::tiny;
  // Tiny cases open with the models' mistakes; small ones, which come later, with the recipes.
  const auto kinds = static_cast<int>(strips + flaws.size() + plans.size());
  const int turn = context.variant + (tiny ? 0 : kinds - static_cast<int>(plans.size()));
  const int kind = turn % kinds;
  const int thin = least_side(context.problem);
  if (kind == 0 && tiny) return least_case(context, turn == 0 ? 0 : 2);
  if (kind < strips) {
    return build_case(context, anything, [&] {
      const int length =
          context.random.between(thin + 2, tiny ? std::min(12, tiny_cells / thin) : 16);
      return kind == 1 ? Extent{length, thin} : Extent{thin, length};
    });
  }
  const auto index = static_cast<std::size_t>(kind - strips);
  if (index < flaws.size())
    return hill_climb(context, {flaws[index]}, turn / kinds % 2 == 1, tiny ? 120 : 40);
  const Plan plan = plans[index - flaws.size()];
  if (!tiny || (plan != to_the_end && plan != just_short)) return build_case(context, plan, usual);
  return build_case(context, plan, [&] {  // With room for a full budget, or a chain of keys.
    const int width = context.random.between(thin, 3);
    return strip(context.random, width, 14, std::min(20, tiny_cells / width));
  });
}

Drafts any_cases(Context& context) {
  const Problem& problem = context.problem;
  context.many_cases = context.size == Size::max && context.variant % 2 == 1;
  Drafts drafts{any_case(context)};
  if (problem.cases == input::Repeat::one) return drafts;
  // Later cases show what a program keeps from an earlier one.
  const bool tiny = context.size == Size::tiny;
  for (int left = tiny ? 1 : context.many_cases ? 99 : 7; left > 0; --left) {
    ++context.variant;
    drafts.push_back(tiny ? least_case(context, 2) : any_case(context));
  }
  if (tiny && drafts[0].cells.size() + drafts[1].cells.size() > tiny_cells) drafts.pop_back();
  return drafts;
}

}  // namespace

Givens spelled(const Problem& problem, Draft draft) {
  return respelled(problem, std::move(draft), true);
}

Draft draft_of(const Problem& problem, const input::Format& format, const input::Case& test) {
  return respelled(problem, givens_of(problem, format, test), false);
}

bool enforce_promises(const Problem& problem, const input::Format& format, input::Case& test,
                      Random& random, bool vault) {
  if (!enforce_rules(format, test, random)) return false;
  Givens givens = givens_of(problem, format, test);
  vault = vault && problem.statement.vault;
  if (problem.goal == Goal::anywhere) givens.at(givens.start) = floor_cell;
  if (vault) wall_in(givens, problem.mechanic == Mechanic::four_robots);
  if (vault || problem.statement.paired_keys) close_letters(givens.cells, !vault);
  test.data[format.first_grid().value_or(0)][0].assign(givens.cells.begin(), givens.cells.end());
  return !find_broken_promise(problem, format, givens);
}

bool Context::enforce(Draft& draft) {
  input::Case test = values_of(format, spelled(problem, draft));
  if (!enforce_promises(problem, format, test, random)) return false;
  draft = draft_of(problem, format, test);
  return true;
}

std::optional<std::int64_t> Context::answer(Draft& draft) {
  if (!enforce(draft)) return std::nullopt;
  const auto right = solve(problem, solver, make_case(problem, spelled(problem, draft)));
  if (!right) throw std::bad_alloc();
  return right == -1 && problem.statement.solvable ? std::nullopt : right;
}

Extent any_extent(Context& context) {
  Random& random = context.random;
  const Problem& problem = context.problem;
  const auto longest = static_cast<int>(problem.statement.sides.max);
  const auto cells = static_cast<int>(problem.statement.cells.max);
  if (context.size == Size::tiny) {
    const int short_side = random.between(std::max(2, 2 * margin(problem)), 7);
    const int most = std::min(tiny_cells / short_side, 12);
    return strip(random, short_side, std::max(4, most - 4), most);
  }
  if (context.size == Size::max) {
    if (cells / longest >= longest) return {longest, longest};
    // It is the area that is limited, so there are many largest shapes.
    const std::array heights{316, 400, 2, 1, longest / 2, longest, 100};
    const int height = heights[context.variant % heights.size()];
    return {cells / height, height};
  }
  if (context.size == Size::medium && context.variant % 3 == 0) {
    const int short_side = least_side(problem) + random.one_of({0, 0, 1, 2, 4, 8});
    const int long_side = std::min(longest, 1000) - random.one_of({0, 0, 0, 0, 0, 1});
    return strip(random, short_side, long_side, long_side);
  }
  const bool small = context.size == Size::small;
  const int most = small ? 14 + margin(problem) : std::min(longest, random.one_of({30, 50, 100}));
  const int least = small ? most - 9 : most / 3;
  return {random.between(least, most), random.between(least, most)};
}

input::Case expose(const Problem& problem, const Model& model, std::uint64_t seed) {
  Context context{problem, Size::tiny, 0, Random(seed), true};
  return values_of(context.format, spelled(problem, hill_climb(context, model, seed % 4 == 0, 8)));
}

input::Cases generate(const Problem& problem, Size size, std::uint64_t seed, bool climb) {
  const std::uint64_t mixed = Random(seed).next() + static_cast<std::uint64_t>(size);
  Context context{problem, size, static_cast<int>(seed % variants), Random(mixed), climb};
  input::Cases cases;
  for (Draft& draft : any_cases(context))
    cases.push_back(values_of(context.format, spelled(problem, std::move(draft))));
  return cases;
}

}  // namespace keyway::judge
