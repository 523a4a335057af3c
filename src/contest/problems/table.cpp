// The problems, the format that a row stands for, and finding a row by what a solver has to hand.

#include <algorithm>
#include <array>
#include <vector>

#include "base/concat.hpp"
#include "contest/problems/problem.hpp"
#include "keyway/error.hpp"

namespace keyway::judge {
namespace {

using detail::concat;
using input::Repeat;

constexpr detail::Alphabet one_is_wall{.floor = "0", .wall = "1"};
constexpr detail::Alphabet one_is_rock{.floor = "0", .rock = "1"};
constexpr detail::Alphabet one_is_floor{.floor = "1", .wall = "0"};
constexpr detail::Alphabet key_maze{.floor = ".", .wall = "#", .start = "@", .letters = 26};

constexpr std::array<Problem, 24> table{{
    {.name = "boj-9328",
     .title = "Keys: the documents that can be reached from outside",
     .cases = Repeat::counted,
     .lines = "{rows} {columns}\n{grid}\n{the keys held}",
     .alphabet = {.floor = ".", .rock = "*", .loot = "$", .letters = 26},
     .goal = Goal::loot_from_outside,
     .count = Count::documents,
     .statement = {.sides{2, 100}, .max_cases = 100, .max_keys = 26},
     .seconds = 1,
     .megabytes = 256},
    {.name = "boj-2206",
     .title = "Corner to corner, breaking at most one wall",
     .alphabet = one_is_wall,
     .breaks = 1,
     .count = Count::cells,
     .statement = {.sides{1, 1000}},
     .seconds = 2,
     .megabytes = 192},
    {.name = "boj-14442",
     .title = "Corner to corner, breaking at most K walls",
     .lines = "{rows} {columns} {K}\n{grid}",
     .alphabet = one_is_wall,
     .count = Count::cells,
     .statement = {.sides{1, 1000}, .number{1, 10}},
     .seconds = 2,
     .megabytes = 512},
    {.name = "boj-14923",
     .title = "Between two given cells, breaking at most one wall",
     .lines = "{rows} {columns}\n{the start's row} {the start's column}\n"
              "{the goal's row} {the goal's column}\n{grid}",
     .style = "spaced-characters",
     .alphabet = one_is_wall,
     .goal = Goal::given_cell,
     .breaks = 1,
     .statement = {.sides{2, 1000}},
     .seconds = 1,
     .megabytes = 512},
    {.name = "boj-2178",
     .title = "Corner to corner through a maze",
     .alphabet = one_is_floor,
     .count = Count::cells,
     .statement = {.sides{2, 100}, .solvable = true},
     .seconds = 1,
     .megabytes = 192},
    {.name = "boj-1261",
     .title = "Corner to corner, breaking the fewest walls",
     .lines = "{columns} {rows}\n{grid}",
     .alphabet = one_is_wall,
     .count = Count::breaks,
     .statement = {.sides{1, 100}},
     .seconds = 1,
     .megabytes = 128,
     .extra_time = false},
    {.name = "boj-1194",
     .title = "To any exit, through keys and doors",
     .alphabet = {.floor = ".", .wall = "#", .start = "0", .exit = "1", .letters = 6},
     .goal = Goal::any_exit,
     .statement = {.sides{1, 50}, .max_keys = 6},
     .seconds = 2,
     .megabytes = 128},
    {.name = "leetcode-864",
     .title = "Shortest Path to Get All Keys",
     .lines = "{grid}",
     .style = "json-strings",
     .alphabet = key_maze,
     .goal = Goal::every_key,
     .first_index = 0,
     .statement = {.sides{1, 30}, .max_keys = 6, .paired_keys = true},
     .slug = "shortest-path-to-get-all-keys",
     .method = "shortestPathAllKeys"},
    {.name = "leetcode-1293",
     .title = "Shortest Path in a Grid with Obstacles Elimination",
     .lines = "{grid}\n{k}",
     .style = "json-digits",
     .alphabet = one_is_wall,
     .first_index = 0,
     .statement = {.sides{1, 40}, .number{1, input::largest_number}},
     .slug = "shortest-path-in-a-grid-with-obstacles-elimination",
     .method = "shortestPath"},
    {.name = "leetcode-2290",
     .title = "Minimum Obstacle Removal to Reach Corner",
     .lines = "{grid}",
     .style = "json-digits",
     .alphabet = one_is_wall,
     .count = Count::breaks,
     .first_index = 0,
     .statement = {.sides{1, 100'000}, .cells{2, 100'000}},
     .slug = "minimum-obstacle-removal-to-reach-corner",
     .method = "minimumObstacles"},
    {.name = "aoc-2019-18",
     .title = "Many-Worlds Interpretation, part one: collect every key",
     .lines = "{grid}",
     .alphabet = key_maze,
     .goal = Goal::every_key,
     .first_index = 0,
     .statement = {.sides{1, 81}, .max_keys = 26, .solvable = true, .vault = true},
     .slug = "2019/day/18"},
    {.name = "boj-16933",
     .title = "Corner to corner, breaking at most K walls, and those only by day",
     .lines = "{rows} {columns} {K}\n{grid}",
     .alphabet = one_is_wall,
     .count = Count::turns,
     .mechanic = Mechanic::day_and_night,
     .statement = {.sides{1, 1000}, .number{1, 10}},
     .seconds = 2,
     .megabytes = 512},
    {.name = "boj-16946",
     .title = "For each wall, the size of the region that breaking it makes",
     .alphabet = one_is_wall,
     .goal = Goal::none,
     .count = Count::regions,
     .statement = {.sides{1, 1000}},
     .seconds = 2,
     .megabytes = 512},
    {.name = "boj-2665",
     .title = "Corner to corner of a square, breaking the fewest walls",
     .lines = "{rows}\n{grid}",
     .alphabet = one_is_floor,
     .count = Count::breaks,
     .statement = {.sides{1, 50}, .square = true},
     .seconds = 1,
     .megabytes = 128},
    {.name = "boj-17836",
     .title = "Corner to corner within T steps, with a sword that breaks any wall",
     .lines = "{rows} {columns} {T}\n{grid}",
     .style = "spaced-characters",
     .alphabet = {.floor = "02", .wall = "1"},
     .exactly = "2",
     .mechanic = Mechanic::sword,
     .statement = {.sides{3, 100}, .number{1, 10'000}},
     .seconds = 1,
     .megabytes = 256},
    {.name = "boj-1600",
     .title = "Corner to corner, with at most K knight's jumps",
     .lines = "{K}\n{columns} {rows}\n{grid}",
     .style = "spaced-characters",
     .alphabet = one_is_rock,
     .mechanic = Mechanic::knight,
     .statement = {.sides{1, 200}, .number{0, 30}},
     .seconds = 2,
     .megabytes = 256},
    {.name = "boj-4485",
     .title = "Corner to corner at the least cost",
     .cases = Repeat::until_line,
     .lines = "{rows}\n{grid}",
     .style = "spaced-characters",
     .alphabet = {.floor = "0123456789"},
     .count = Count::cost,
     .mechanic = Mechanic::costs,
     .first_index = 0,
     .statement = {.sides{2, 125}, .max_cases = 1'000'000, .square = true, .free_corners = false},
     .seconds = 1,
     .megabytes = 256},
    {.name = "boj-9376",
     .title = "Jailbreak: the fewest doors to open to free two prisoners",
     .cases = Repeat::counted,
     .alphabet = {.floor = ".", .wall = "#", .rock = "*", .loot = "$"},
     .exactly = "$$",
     .goal = Goal::loot_from_outside,
     .count = Count::breaks,
     .mechanic = Mechanic::prisoners,
     .statement = {.sides{2, 100}, .max_cases = 100, .solvable = true},
     .seconds = 1,
     .megabytes = 256},
    {.name = "leetcode-1091",
     .title = "Shortest Path in Binary Matrix",
     .lines = "{grid}",
     .style = "json-digits",
     .alphabet = one_is_rock,
     .count = Count::cells,
     .mechanic = Mechanic::diagonals,
     .first_index = 0,
     .statement = {.sides{1, 100}, .square = true, .free_corners = false},
     .slug = "shortest-path-in-binary-matrix",
     .method = "shortestPathBinaryMatrix"},
    {.name = "leetcode-505",
     .title = "The Maze II: a ball that rolls until it hits a wall",
     .lines = "{grid}\n[{the start's row},{the start's column}]\n"
              "[{the goal's row},{the goal's column}]",
     .style = "json-digits",
     .alphabet = one_is_rock,
     .goal = Goal::given_cell,
     .mechanic = Mechanic::ice,
     .first_index = 0,
     .statement = {.sides{1, 100}},
     .slug = "the-maze-ii",
     .method = "shortestDistance"},
    {.name = "leetcode-1263",
     .title = "Minimum Moves to Move a Box to Their Target Location",
     .lines = "{grid}",
     .style = "json-characters",
     .alphabet = {.floor = ".BT", .rock = "#", .start = "S"},
     .exactly = "BT",
     .goal = Goal::targets,
     .count = Count::pushes,
     .mechanic = Mechanic::block,
     .first_index = 0,
     .statement = {.sides{1, 20}},
     .slug = "minimum-moves-to-move-a-box-to-their-target-location",
     .method = "minPushBox"},
    {.name = "abc311-d",
     .title = "Grid Ice Floor: the cells that can be touched",
     .alphabet = {.floor = ".", .rock = "#"},
     .goal = Goal::anywhere,
     .count = Count::touched,
     .mechanic = Mechanic::ice,
     .statement = {.sides{3, 200}},
     .seconds = 2,
     .megabytes = 1024,
     .slug = "abc311_d"},
    {.name = "abc420-d",
     .title = "Toggle Maze: switches that flip every door",
     .alphabet = {.floor = ".ox?", .rock = "#", .start = "S", .exit = "G"},
     .exactly = "G",
     .goal = Goal::any_exit,
     .mechanic = Mechanic::flipping_doors,
     .statement = {.sides{1, 500}},
     .slug = "abc420_d"},
    {.name = "aoc-2019-18-part2",
     .title = "Many-Worlds Interpretation, part two: four robots collect every key",
     .lines = "{grid}",
     .alphabet = key_maze,
     .goal = Goal::every_key,
     .mechanic = Mechanic::four_robots,
     .first_index = 0,
     .statement = {.sides{3, 81}, .max_keys = 26, .solvable = true, .vault = true},
     .slug = "2019/day/18"},
}};

void add_symbols(input::Value& value, char first, int count) {
  for (int index = 0; index < count; ++index) value.symbols.push_back(first + index);
}

void describe_grid(const Problem& problem, input::Value& grid) {
  const auto& [floor, wall, rock, start, exit, loot, letters] = problem.alphabet;
  grid.kind = input::Value::Kind::grid;
  grid.style = input::style_named(problem.style);
  for (const char cell : concat(floor[0], wall, rock, floor.substr(1), start, exit, loot))
    grid.symbols.push_back(cell);
  add_symbols(grid, 'a', letters);
  add_symbols(grid, 'A', letters);
  if (!start.empty())
    grid.counts[start[0]] = {1, problem.mechanic == Mechanic::four_robots ? 4 : 1};
  if (!exit.empty()) grid.counts[exit[0]] = {1, input::largest_number};
  for (const char thing : problem.exactly) {
    const auto count = std::ranges::count(problem.exactly, thing);
    grid.counts[thing] = {count, count};
  }
  if (problem.goal == Goal::anywhere) grid.border = rock[0];
  if (problem.goal == Goal::far_corner && problem.statement.free_corners)
    grid.corners[0] = grid.corners[3] = floor[0];
}

bool is_url_of(const Problem& problem, std::string_view url) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> sites{
      {{"boj-", "acmicpc.net/problem/"},
       {"boj-", "boj.kr/"},
       {"boj-", "icpc.me/"},
       {"leetcode-", "leetcode."},
       {"abc", "atcoder.jp/"},
       {"aoc-", "adventofcode.com/"}}};
  if (url.ends_with("#part2") != problem.name.ends_with("-part2")) return false;
  const std::string path = concat(url.substr(0, url.find_first_of("?#")), '/');
  return std::ranges::any_of(sites, [&](const auto& site) {
    const auto& [prefix, address] = site;
    return problem.name.starts_with(prefix) && url.find(address) != url.npos &&
           path.find(concat('/', problem.slug.empty() ? problem.name.substr(4) : problem.slug,
                            '/')) != path.npos;
  });
}

std::vector<const Problem*> problems_called(std::string_view name) {
  const auto exact = std::ranges::find(table, name, &Problem::name);
  if (exact != table.end()) return {&*exact};
  std::vector<const Problem*> found;
  const bool is_number = name.find_first_not_of("0123456789") == name.npos;
  for (const Problem& problem : table) {
    const bool numbered =
        is_number && (concat(problem.name, '-').find(concat('-', name, '-')) != name.npos ||
                      problem.name.starts_with(concat("abc", name, '-')));
    if (!name.empty() && (numbered || name == problem.slug || is_url_of(problem, name)))
      found.push_back(&problem);
  }
  return found;
}

}  // namespace

input::Format Problem::format() const {
  input::Format format{.cases = cases, .max_cases = statement.max_cases, .last_line = "0"};
  for (std::size_t begin = 0, end = 0; end != lines.npos; begin = end + 1) {
    end = lines.find('\n', begin);
    format.add_line(lines.substr(begin, end - begin));
  }
  format.tolerant = true;
  format.square = statement.square;
  format.values[input::rows_id].range = format.values[input::columns_id].range = statement.sides;
  format.values[input::area_id].range = statement.cells;
  for (input::ValueId id = input::area_id + 1; id < format.values.size(); ++id) {
    input::Value& value = format.values[id];
    if (value.name == "grid") {
      describe_grid(*this, value);
    } else if (value.name == "the keys held") {
      value = {value.name, input::Value::Kind::list, input::style_named("characters")};
      value.lengths = {0, input::largest_number};
      value.none = "0";
      add_symbols(value, 'a', alphabet.letters);
    } else if (value.name.ends_with("row")) {
      format.places.push_back({id, id + 1, first_index, alphabet.floor[0], true});
      if (value.name.starts_with("the goal") && breaks > 0) format.places.back().on.reset();
    } else {
      value.range = statement.number;
      if (value.range.max == input::largest_number) value.at_most = {input::area_id};
    }
  }
  return format;
}

std::span<const Problem> problems() { return table; }

const Problem* find_problem(std::string_view name) {
  const std::vector<const Problem*> found = problems_called(name);
  return found.size() == 1 ? found.front() : nullptr;
}

const Problem& problem_named(std::string_view name) {
  const std::vector<const Problem*> found = problems_called(name);
  if (found.size() == 1) return *found.front();
  std::string names;
  for (const Problem& problem : table) {
    if (found.empty() || std::ranges::count(found, &problem) > 0)
      names += concat(names.empty() ? "" : ", ", problem.name);
  }
  if (!found.empty()) throw InputError(concat('\'', name, "' may be any of ", names));
  throw InputError(concat("unknown problem '", name, "'; the problems are ", names,
                          ". To test a solution to another, use `keyway stress custom`"));
}

}  // namespace keyway::judge
