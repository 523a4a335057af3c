#pragma once

#include <functional>
#include <optional>
#include <string>

#include "contest/input/format.hpp"
#include "contest/input/random.hpp"

namespace keyway::input {

struct Fault {
  ValueId value = 0;
  std::string cause{};
  std::size_t cell = 0;  ///< Of a grid.
};

/// "K is 11, but must be 1 to 10".
std::string out_of_range(std::string_view noun, Symbol number, Range range);

/// Why `count` of a symbol in a grid will not do, if it will not.
std::optional<std::string> miscount(const Value& grid, Symbol symbol, Symbol count);

Symbol count_in(const std::vector<Datum>& data, Symbol symbol);

/// The cells of a grid where a walk may begin or end: places, rare symbols or, failing those, two
/// opposite corners that are fixed.
std::vector<std::size_t> marked_cells(const Format& format, const Case& test, ValueId grid);
/// Few cells of the grid's `wall` that, if cleared, would join what it must not part.
std::vector<std::size_t> walls_between(const Format& format, const Case& test, ValueId grid);

/// A place that is off the grid.
std::optional<Fault> find_stray_place(const Format& format, const Case& test);

/// A cell of the border, a corner or a place that is not what it must be.
std::optional<Fault> find_wrong_cell(const Format& format, const Case& test, ValueId grid,
                                     std::size_t time,
                                     const std::function<Symbol(std::size_t)>& symbol_at);

/// The first rule of the format that a case breaks. A grid whose cells were left out is passed
/// over.
std::optional<Fault> find_fault(const Format& format, const Case& test);

/// Changes a case as little as will make it obey the format; false if that fails. Its grids must
/// already be of its size.
bool enforce_rules(const Format& format, Case& test, Random& random);

}  // namespace keyway::input
