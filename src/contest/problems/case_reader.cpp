#include "contest/problems/case_reader.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/concat.hpp"
#include "model/text/text.hpp"

namespace keyway::judge {
namespace {

using detail::concat;
using input::Fault;

constexpr std::size_t nowhere = std::string::npos;

/// The fault of a case that leaves its robots no room.
std::optional<Fault> find_robot_fault(const Givens& givens, input::ValueId grid) {
  const std::size_t first = givens.cells.find('@');
  const auto starts = std::ranges::count(givens.cells, '@');
  if (starts == 4) return std::nullopt;
  if (starts > 1) return Fault{grid, concat(starts, " starts; there must be 1 or 4"), first};
  const Point start = givens.place(first);
  bool room = true;
  detail::for_each_border_cell({start.x - 1, start.y - 1, 3, 3}, [&](Point cell) {
    room = room && givens.bounds().contains(cell) && givens.at(cell) == '.';
  });
  if (room) return std::nullopt;
  return Fault{grid, "a lone start is split in four, so the eight cells around it must be '.'",
               first};
}

/// What leaves a case with no meaning, such as two starts. It needs the cells only if some are
/// counted, since `start_is_free` tells of the rest.
std::optional<Fault> find_nonsense(const Problem& problem, const input::Format& format,
                                   const Givens& givens, bool start_is_free) {
  const input::ValueId id = format.first_grid().value_or(0);
  const input::Value& grid = format.values[id];
  for (const auto& [symbol, range] : grid.counts) {
    const auto cell = static_cast<char>(symbol);
    const auto count = std::ranges::count(givens.cells, cell);
    if (const auto cause = miscount(grid, symbol, count))
      return Fault{id, *cause, count > range.max ? givens.cells.rfind(cell) : 0};
  }
  if (problem.mechanic == Mechanic::four_robots) return find_robot_fault(givens, id);
  const bool fixed_start =
      grid.corners[0] || !format.places.empty() || problem.goal == Goal::anywhere;
  if (!fixed_start || start_is_free) return std::nullopt;
  return Fault{
      id,
      concat("the start, ", judge_place(problem, givens.start), ", is a wall; it must be ",
             problem.alphabet.floor[0]),
      givens.bounds().contains(givens.start) ? detail::index_in(givens.bounds(), givens.start) : 0};
}

std::optional<Fault> find_key_fault(const Statement& statement, const std::string& cells,
                                    input::ValueId grid) {
  if (std::ranges::none_of(cells, [](char cell) { return cell >= 'a'; }))
    return Fault{grid, "no key; the statement promises at least one"};
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    const std::array at{cells.find(letter), cells.find(static_cast<char>(letter - 'a' + 'A'))};
    const std::size_t first = std::min(at[0], at[1]);
    if (first == nowhere) continue;
    const auto fault = [&](std::size_t cell, const auto&... words) {
      return Fault{grid, concat(words...), cell};
    };
    if (letter - 'a' >= statement.max_keys)
      return fault(first, letter, " is past the statement's limit of ", statement.max_keys,
                   " letters");
    for (const std::size_t cell : at) {
      const std::size_t second = cell == nowhere ? cell : cells.find(cells[cell], cell + 1);
      if (second != nowhere)
        return fault(second, "a second '", cells[cell], "'; the statement promises only one");
    }
    if (!statement.paired_keys) continue;
    if (std::max(at[0], at[1]) == nowhere) {
      return fault(first, "the letter ", letter, " has no ", first == at[0] ? "lock" : "key",
                   "; the statement promises one key and one lock for each");
    }
    if (letter > 'a' && cells.find(static_cast<char>(letter - 1)) == nowhere) {
      return fault(at[0], "the letter before ", letter,
                   " is not used; the statement promises the first letters, from a");
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fault> find_broken_promise(const Problem& problem, const input::Format& format,
                                         const Givens& givens) {
  const bool start_is_free = problem.alphabet.floor.find(givens.at(givens.start)) != nowhere;
  std::optional<Fault> fault = find_nonsense(problem, format, givens, start_is_free);
  if (fault || problem.goal != Goal::every_key) return fault;
  return find_key_fault(problem.statement, givens.cells, format.first_grid().value_or(0));
}

CaseReader::CaseReader(const Problem& problem, std::string_view bytes, std::string_view file,
                       bool validate)
    : problem_(problem),
      validate_(validate),
      format_(problem.format()),
      reader_(format_, detail::decode_text(bytes, storage_, file), file, validate) {
  for (const input::Symbol cell : format_.values[format_.first_grid().value_or(0)].symbols)
    is_cell_[cell] = true;
}

Case CaseReader::next(bool with_cells) {
  const input::ValueId grid = format_.first_grid().value_or(0);
  const bool keep = with_cells || validate_ || problem_.mechanic != Mechanic::none ||
                    !format_.values[grid].counts.empty();
  std::unique_ptr<detail::GridReader> planes;  // As soon as the size is known.
  std::string cells;
  bool broken = false;
  input::Case values = reader_.next([&](std::string_view row, input::Symbol rows) {
    if (rows > 0 && !planes) {
      planes = std::make_unique<detail::GridReader>(problem_.alphabet, static_cast<int>(row.size()),
                                                    static_cast<int>(rows));
      if (keep) cells.reserve(row.size() * rows);
    }
    // The planes are of no more use after a fault, and the reader is sure to find its cause.
    if (planes) broken = broken || planes->add_row(row) != detail::GridReader::no_fault;
    const auto is_cell = [&](char cell) { return is_cell_[cell & 0xff]; };
    if (planes ? broken : !std::ranges::all_of(row, is_cell)) return false;
    if (keep || !planes) cells += row;
    return true;
  });
  const auto check = [&](const std::optional<Fault>& fault) {
    if (fault) reader_.refuse(*fault);
  };
  check(find_stray_place(format_, values));
  Givens givens = givens_of(problem_, format_, values);
  for (input::ValueId id = input::area_id + 1; id < values.data.size(); ++id) {
    if (format_.values[id].kind == input::Value::Kind::number && values.number(id) < 0)
      check(Fault{id, input::out_of_range(format_.noun(id), values.number(id),
                                          {0, input::largest_number})});
  }
  givens.cells = std::move(cells);
  std::optional<Level> level;
  if (planes) level = std::move(*planes).finish();
  const bool start_is_free =
      givens.bounds().contains(givens.start) &&
      (level ? level->terrain(givens.start) == Terrain::floor
             : problem_.alphabet.floor.find(givens.at(givens.start)) != nowhere);
  check(find_nonsense(problem_, format_, givens, start_is_free));
  if (validate_) {
    check(find_fault(format_, values));
    check(find_wrong_cell(format_, values, grid, 0,
                          [&](std::size_t at) { return givens.cells[at]; }));
    check(find_broken_promise(problem_, format_, givens));
  }
  Case test = make_case(problem_, std::move(givens), std::move(level));
  if (!validate_ || !problem_.statement.solvable) return test;
  if (Solver solver; solve(problem_, solver, test) == -1)
    reader_.refuse({grid, "there is no route, but the statement promises one"});
  return test;
}

PickedCase read_case(const Problem& problem, std::string_view bytes, std::string_view file,
                     int number) {
  CaseReader reader(problem, bytes, file);
  PickedCase result{.case_count = 0};
  while (!reader.done()) {
    Case test = reader.next();
    if (++result.case_count == number) result.picked = std::move(test);
  }
  if (number >= 1 && number <= result.case_count) return result;
  throw InputError(std::string(file), 0, 0,
                   concat("there is no case ", number, "; the input has ",
                          detail::counted(result.case_count, "case"), ", numbered from 1"));
}

}  // namespace keyway::judge
