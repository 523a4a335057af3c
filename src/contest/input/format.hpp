#pragma once

// The input format of a problem: lines made of named values, and rules that those obey. A problem
// that Keyway knows has one in its row; a user's is inferred from samples, or read from a file.
//
//     text --reader--> Cases --write_cases--> text, and `rules` check or restore a case

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace keyway::input {

/// A number, or a character's UTF-8 bytes, by the `Style` of its value.
using Symbol = std::int64_t;
inline constexpr Symbol largest_number = 4'000'000'000'000'000'000;

/// How a grid is punctuated. A list is written as one row.
struct Style {
  std::string_view name;
  std::string_view description;
  bool characters;
  std::string_view between_cells{};
  std::string_view row_open{};
  std::string_view row_close{};
  std::string_view quote{};  ///< Around each cell.

  [[nodiscard]] bool json() const { return !row_open.empty(); }
};

inline constexpr std::array<Style, 8> styles{{
    {"characters", "characters with nothing between", true},
    {"numbers", "numbers with spaces between", false, " "},
    {"spaced-characters", "characters with spaces between", true, " "},
    {"comma-numbers", "numbers with commas between", false, ","},
    {"json-numbers", "JSON numbers", false, ",", "[", "]"},
    {"json-strings", "JSON strings", true, "", "\"", "\""},
    {"json-characters", "JSON strings of one character", true, ",", "[", "]", "\""},
    {"json-digits", "JSON numbers of one digit", true, ",", "[", "]"},
}};

/// The name must be among them.
const Style* style_named(std::string_view name);

/// An index into `Format::values`. The first three are there even where no line gives them.
using ValueId = std::size_t;
inline constexpr ValueId rows_id = 0;
inline constexpr ValueId columns_id = 1;
inline constexpr ValueId area_id = 2;

struct Range {
  Symbol min = 0;
  Symbol max = 0;

  [[nodiscard]] bool contains(Symbol number) const { return number >= min && number <= max; }
  /// "3", "1 to 8", "at least 1".
  [[nodiscard]] std::string text() const;
  friend bool operator==(Range, Range) = default;
};

/// What else the numbers of a value must be. A permutation is of those from the least of the range.
enum class Only : std::uint8_t { any, odd, even, power_of_2, power_of_3, permutation };

inline constexpr std::array<std::string_view, 4> corner_names{
    "top left corner", "top right corner", "bottom left corner", "bottom right corner"};

struct Value {
  enum class Kind : std::uint8_t { number, list, grid };

  std::string name{};
  Kind kind = Kind::number;
  const Style* style = &styles[1];
  std::vector<Symbol> symbols{};  ///< What it is made of, the plainest first.
  Range range{};                  ///< If there are no `symbols`.
  Only only = Only::any;

  std::vector<ValueId> at_most{};  ///< For a number: others that it never exceeds.

  // For a list.
  std::optional<ValueId> length{};  ///< The number that gives its length.
  Range lengths{};                  ///< If there is none.
  std::string_view none{};          ///< What stands for it when it is empty.

  // For a grid.
  std::map<Symbol, Range> counts{};
  std::optional<Symbol> border{};
  std::array<std::optional<Symbol>, 4> corners{};
  /// Cells of this never part the `marked_cells` or, where none is marked, any other cells.
  std::optional<Symbol> wall{};

  [[nodiscard]] Symbol plainest() const { return symbols.empty() ? range.min : symbols.front(); }
  [[nodiscard]] bool allows(Symbol symbol) const;
  /// Whether a grid may hold only so many of it, as of a start.
  [[nodiscard]] bool is_rare(Symbol symbol) const;
  [[nodiscard]] std::string spell(Symbol symbol) const;
  /// Nothing unless `text` is one symbol.
  [[nodiscard]] std::optional<Symbol> parse(std::string_view text) const;
  /// "1 to 8", or "one of # . a-f".
  [[nodiscard]] std::string choices() const;
};

/// Two numbers on one line that name a cell. If several places have the same two, all must hold.
struct Place {
  ValueId row = 0;
  ValueId column = 0;
  int first = 1;               ///< The number of the first row and column.
  std::optional<Symbol> on{};  ///< What the first grid must have there.
  bool distinct = false;       ///< From every other place that is marked so.
};

/// `{rows} {columns}`, or `grid = {grid}, k = {k}`. A grid that is not JSON is alone in its line.
struct Line {
  struct Field {
    std::string before{};
    ValueId value = 0;
  };

  std::vector<Field> fields{};
  std::string after{};
  std::optional<ValueId> times{};  ///< The number that says how often it comes; else once.
};

enum class Repeat : std::uint8_t { one, counted, until_line, until_end };

struct Format {
  Repeat cases = Repeat::one;
  int max_cases = 1;
  std::string last_line{};  ///< For `until_line`, such as "0 0".
  std::vector<Line> lines{};
  std::vector<Value> values{
      {.name = "rows"}, {.name = "columns"}, {.name = "rows*columns", .range{1, largest_number}}};
  bool square = false;
  std::vector<Place> places{};
  /// Input may be as people paste it: with comments, spaces between cells, and LeetCode's labels.
  bool tolerant = false;

  /// Adds a line, and a number for each new name in its pattern. Throws `InputError`.
  void add_line(std::string_view pattern, std::optional<ValueId> times = {});
  [[nodiscard]] std::string pattern(const Line& line) const;

  [[nodiscard]] std::optional<ValueId> find(std::string_view name) const;
  [[nodiscard]] const Line* line_of(ValueId value) const;
  [[nodiscard]] std::optional<ValueId> first_grid() const;
  /// The first place that it is part of; null if there is none.
  [[nodiscard]] const Place* place_of(ValueId value) const;
  /// Whether it is a side, or says how long a list is or how often a line comes.
  [[nodiscard]] bool is_size(ValueId value) const;
  /// What a message calls it.
  [[nodiscard]] std::string noun(ValueId value) const;
  /// Whether an input is one grid of plain text, with nothing to say its size.
  [[nodiscard]] bool is_bare() const;
  /// Lets the sides that are not fixed be as short as 2, or 3 with a border.
  void lower_sides();
};

/// A number, a list, or a grid row by row.
using Datum = std::vector<Symbol>;

struct Case {
  /// For each value, a datum for each time that its line comes.
  std::vector<std::vector<Datum>> data;

  Case(const Format& format, Symbol rows, Symbol columns);

  void set_side(ValueId side, Symbol length);
  [[nodiscard]] Symbol& number(ValueId value) { return data[value][0][0]; }
  [[nodiscard]] Symbol number(ValueId value) const { return data[value][0][0]; }
  [[nodiscard]] int rows() const { return static_cast<int>(number(rows_id)); }
  [[nodiscard]] int columns() const { return static_cast<int>(number(columns_id)); }
  [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(number(area_id)); }
  [[nodiscard]] Symbol times(const Line& line) const {
    return line.times ? number(*line.times) : 1;
  }
  /// The cell of one of `corner_names`.
  [[nodiscard]] std::size_t corner(std::size_t which) const {
    return (which < 2 ? 0 : area() - columns()) + which % 2 * (columns() - 1);
  }
  /// Where `place` points the `time`th time that its line comes; nothing if off the grid.
  [[nodiscard]] std::optional<std::size_t> cell_at(const Place& place, std::size_t time) const;
  friend bool operator==(const Case&, const Case&) = default;
};

using Cases = std::vector<Case>;

/// The input as a judge would give it.
std::string write_cases(const Format& format, const Cases& cases);

}  // namespace keyway::input
