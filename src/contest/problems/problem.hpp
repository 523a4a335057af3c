#pragma once

// A judge problem is a row in a table (table.cpp): the format of its input, what is asked of the
// Solver, and how the answer is counted. It has no search of its own.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/points.hpp"
#include "contest/input/format.hpp"
#include "keyway/solver.hpp"
#include "model/text/grid_reader.hpp"

namespace keyway::judge {

/// Where the walker begins and what it is after.
enum class Goal : std::uint8_t {
  far_corner,  ///< From the top left to the bottom right.
  given_cell,  ///< Both ends are in the input.
  any_exit,
  every_key,
  loot_from_outside,
  targets,   ///< A block on each.
  anywhere,  ///< From the second cell of the second row.
  none,      ///< Nobody walks.
};

/// What the judge counts. "Cells" is steps + 1; documents and touched cells are `reach` questions.
enum class Count : std::uint8_t {
  cells,
  steps,
  breaks,
  documents,
  pushes,
  touched,
  turns,
  cost,
  regions
};

/// A rule that an alphabet cannot say.
enum class Mechanic : std::uint8_t {
  none,
  day_and_night,  ///< A wall is entered only on every other turn.
  sword,          ///< `2` gives breaks without end, and the number is a deadline.
  knight,         ///< The number is a budget of jumps.
  costs,          ///< Each digit is its cell's cost.
  diagonals,
  ice,  ///< On all floor.
  block,
  flipping_doors,
  four_robots,  ///< A lone start becomes four, with walls between.
  prisoners,    ///< Two share the doors that they open.
};

/// The statement's limits and promises, which only validation enforces.
struct Statement {
  input::Range sides{};
  input::Range cells{1, 1'000'000};
  input::Range number{};  ///< K or T, which is at most the number of cells if it has no limit.
  int max_cases = 1;
  int max_keys = 0;          ///< How many letters, from `a`, may be used.
  bool solvable = false;     ///< The answer is never -1.
  bool paired_keys = false;  ///< The first few letters have one key and one lock each.
  /// Real inputs are walled in, and their keys are the first few letters. The statement does not
  /// promise it, but right programs rely on it, so generated cases keep to it.
  bool vault = false;
  bool square = false;
  bool free_corners = true;  ///< For `Goal::far_corner`.
};

struct Problem {
  std::string_view name{};   ///< "boj-2206"
  std::string_view title{};  ///< What is asked, in a few words.
  input::Repeat cases = input::Repeat::one;
  std::string_view lines = "{rows} {columns}\n{grid}";  ///< As in a problem file.
  std::string_view style = "characters";
  detail::Alphabet alphabet{};
  std::string_view exactly{};  ///< Characters that come in a grid just as often as here.
  Goal goal = Goal::far_corner;
  int breaks = 0;  ///< The budget, unless the input gives one or breaks are what is counted.
  Count count = Count::steps;
  Mechanic mechanic = Mechanic::none;
  int first_index = 1;  ///< The number that the statement gives the first row and column.
  Statement statement{};
  int seconds = 0;            ///< The judge's time limit; 0 if it publishes none.
  int megabytes = 0;          ///< Its memory limit, likewise.
  bool extra_time = true;     ///< Whether Baekjoon gives slow languages its usual extra time.
  std::string_view slug{};    ///< What its URL calls it, if not its number.
  std::string_view method{};  ///< On LeetCode, the method of `Solution` that is called.

  [[nodiscard]] input::Format format() const;
  /// The characters that are no more than floor, wall or rock.
  [[nodiscard]] std::string ground() const {
    const std::string_view floor = alphabet.floor.substr(0, mechanic == Mechanic::costs ? 10 : 1);
    return std::string(floor).append(alphabet.wall).append(alphabet.rock);
  }
  [[nodiscard]] bool gives_number() const { return statement.number.max > 0; }
  [[nodiscard]] bool asks_reach() const {
    return count == Count::documents || count == Count::touched;
  }
};

/// A case by what its values mean. A problem uses only some of it.
struct Givens {
  int width = 0;
  int height = 0;
  std::string cells{};  ///< Row by row.
  int number = 0;       ///< K or T, or the problem's own budget of breaks.
  std::string keys{};   ///< Held at the start.
  Point start{};
  Point goal{};

  [[nodiscard]] Rect bounds() const { return {0, 0, width, height}; }
  [[nodiscard]] char& at(Point cell) { return cells[detail::index_in(bounds(), cell)]; }
  [[nodiscard]] char at(Point cell) const { return cells[detail::index_in(bounds(), cell)]; }
  [[nodiscard]] Point place(std::size_t index) const {
    return {static_cast<int>(index) % width, static_cast<int>(index) / width};
  }
};

/// One case, ready for `Solver::route` or `Solver::reach`.
struct Case {
  Level level{};
  Query query{};
  Givens givens{};
};

std::span<const Problem> problems();
/// By its name, its URL or its number alone. Null unless that picks out one problem.
const Problem* find_problem(std::string_view name);
/// Throws `InputError`, listing the names, if there is none.
const Problem& problem_named(std::string_view name);

Givens givens_of(const Problem& problem, const input::Format& format, const input::Case& values);
input::Case values_of(const input::Format& format, const Givens& givens);

/// The givens must make sense. `level` is that of their cells, if it has been read already.
Case make_case(const Problem& problem, Givens givens, std::optional<Level> level = {});
void add_mechanic(const Problem& problem, Case& test);

/// The judge's answer, or -1 for no route, without paths or explanations. Nothing if a limit came
/// first. For `Count::regions`, whose answer is a map, it is the number of regions.
std::optional<std::int64_t> solve(const Problem& problem, Solver& solver, Case test);

/// How the judge wants the answer to case `number`, from 1, printed.
std::string spell_answer(const Problem& problem, std::int64_t answer, int number);
/// The same from the case itself. Nothing if a limit came first.
std::optional<std::string> judge_output(const Problem& problem, Solver& solver, Case test,
                                        int number);

struct PickedCase {
  Case picked{};
  int case_count = 1;  ///< How many the input holds.
};

/// Reads a whole input, as it was saved, and keeps case `number` (from 1). Throws `InputError`.
PickedCase read_case(const Problem& problem, std::string_view bytes, std::string_view file,
                     int number = 1);

/// What the judge would have printed for this result: -1 if there is no route. Nothing if the
/// result is not proved, or does not settle the answer by itself.
std::optional<std::int64_t> judge_count(const Problem& problem, const Route& route);
std::optional<std::int64_t> judge_count(const Problem& problem, const Reach& reach);

/// "15 cells", "3 documents", "-1 (no route)".
std::string describe_count(const Problem& problem, std::int64_t count);

/// A cell as the statement would write it: "(6, 4)", row first, from `first_index`.
std::string judge_place(const Problem& problem, Point cell);

}  // namespace keyway::judge
