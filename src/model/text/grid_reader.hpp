#pragma once

// Reads the rows of a text level, and then their cells.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/row_scan.hpp"
#include "keyway/doubt.hpp"
#include "model/level_data.hpp"
#include "model/text/text.hpp"

namespace keyway::detail {

/// Which ASCII characters stand for what. Put the commonest first in `floor`, `wall` and `rock`:
/// those three are matched by vector compares, and the rest one at a time. `floor` is never empty.
struct Alphabet {
  std::string_view floor{};
  std::string_view wall{};
  std::string_view rock{};
  std::string_view start{};
  std::string_view exit{};
  std::string_view loot{};
  int letters = 0;  ///< How many letters, from `a`, are kept keys, with their capitals as doors.
};

inline constexpr Alphabet default_alphabet{
    .floor = ".", .wall = "#", .rock = "*", .start = "@", .exit = ">", .loot = "$", .letters = 26};

/// Reads rows of one-byte cells straight into a level's bit planes, checking them as it goes.
class GridReader {
 public:
  static constexpr std::size_t no_fault = std::string_view::npos;

  /// Allocates the planes, so first see that `size_fault` passes and that the input is long enough.
  GridReader(const Alphabet& alphabet, int width, int height,
             VectorTarget target = best_vector_target());

  /// Takes the next row, of exactly `width` bytes. Returns the offset of its first unknown
  /// character, after which the reader is of no more use, or `no_fault`.
  [[nodiscard]] std::size_t add_row(std::string_view row);

  /// The level, once every row is in.
  [[nodiscard]] Level finish() &&;

 private:
  enum class Role : std::uint8_t { unknown, floor, wall, rock, start, exit, loot };

  /// Cells that are yet to be stored. Sorting them into these without a branch, and storing each
  /// sort in a loop of its own, takes half the time of asking each cell what it is.
  struct Batch {
    struct Cell {
      int x;
      int y;
      std::uint32_t character;
    };
    static constexpr std::size_t most = 512;

    std::array<Cell, most + 64> cells;
    std::size_t count;
  };
  enum Sort : std::uint8_t { others, keys, doors };

  std::size_t add_other_cells(std::string_view row, RowMasks* masks);
  std::size_t store_others(RowMasks* masks);
  void store_letters();
  void end_band();
  Kind kind_of(std::size_t letter) {
    return letter_kinds_[letter] != break_kind ? letter_kinds_[letter] : add_kind(letter);
  }
  Kind add_kind(std::size_t letter);

  VectorTarget target_;
  TerrainCharacters common_;
  std::array<Role, 256> roles_{};
  std::array<Sort, 256> sorts_{};
  std::array<Batch, 3> batches_;
  std::array<Kind, 26> letter_kinds_{};
  std::size_t words_per_row_;
  std::vector<RowMasks> band_;  ///< Up to 8 rows of masks, not yet turned into tiles.
  int row_ = 0;
  LevelData level_;
};

/// The rows of a text level, without its comments and the blank lines around it. Throws
/// `InputError` unless they make a rectangle, measured in characters, within the size limit.
/// A comment that could be a row is added to `doubts`. Where `;` is a cell, only `; ` begins one.
std::vector<Line> read_grid_rows(Lines& lines, std::vector<Doubt>& doubts,
                                 bool semicolon_is_cell = false);

}  // namespace keyway::detail
