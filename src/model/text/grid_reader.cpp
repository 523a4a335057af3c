#include "model/text/grid_reader.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "base/concat.hpp"
#include "keyway/level_builder.hpp"
#include "model/size_limits.hpp"

namespace keyway::detail {
namespace {

TerrainCharacters commonest(const Alphabet& alphabet) {
  // A terrain with no character borrows the floor's, which wins the tie.
  const auto first = [&](std::string_view set) { return (set.empty() ? alphabet.floor : set)[0]; };
  return {first(alphabet.floor), first(alphabet.wall), first(alphabet.rock)};
}

constexpr std::string_view title_advice = "if it is a title or a note, start the line with `;`";

std::size_t offset_of_character(std::string_view text, std::size_t index) {
  std::size_t offset = 0;
  for (; index > 0 && offset < text.size(); --index) {
    offset += first_character(text.substr(offset)).bytes;
  }
  return offset;
}

std::string_view judge_advice(const Line& row) {
  const bool is_header =
      row.number == 1 && row.text.find_first_not_of("0123456789 ") == row.text.npos;
  return is_header ? " (for a judge's input, name its problem as the format)" : "";
}

/// Blames the first row when the two after it agree with each other, as under a title.
InputError uneven_rows(Lines& lines, const std::vector<Line>& rows, const Line& row) {
  const std::size_t expected = count_characters(rows[0].text);
  const std::size_t found = count_characters(row.text);
  if (rows.size() == 1) {
    const std::optional<Line> third = lines.next_non_blank();
    const bool is_outvoted = third && count_characters(third->text) == found;
    if (is_outvoted || rows[0].text.find(' ') != std::string_view::npos) {
      return lines.error(
          rows[0], 0,
          concat("this line has ", counted(expected, "character"), " but the grid below is ", found,
                 " wide", judge_advice(rows[0]), "; ", title_advice));
    }
  }
  return lines.error(row, offset_of_character(row.text, std::min(expected, found)),
                     concat("this row has ", counted(found, "cell"), " but line ", rows[0].number,
                            " has ", expected,
                            "; make the rows equally long, or if a line is a "
                            "title or a note, start it with `;`"));
}

InputError unknown_character(const Lines& lines, const Line& row, std::size_t offset) {
  const std::string_view rest = row.text.substr(offset);
  return lines.error(row, offset,
                     concat(describe_character(rest), " is not a cell", judge_advice(row),
                            ": use . # * @ > $ or a letter",
                            rest[0] == ' ' ? concat("; ", title_advice)
                                           : std::string(", or give it a role in a rules file")));
}

}  // namespace

GridReader::GridReader(const Alphabet& alphabet, int width, int height, VectorTarget target)
    : target_(target),
      common_(commonest(alphabet)),
      words_per_row_((static_cast<std::size_t>(width) + 63) / 64),
      band_(8 * words_per_row_) {
  level_.planes = Planes({.width = width, .height = height});
  for (Batch& batch : batches_) batch.count = 0;
  for (int letter = 0; letter < alphabet.letters; ++letter) {
    sorts_['a' + letter] = keys;
    sorts_['A' + letter] = doors;
  }
  for (const auto& [characters, role] :
       {std::pair{alphabet.floor, Role::floor}, std::pair{alphabet.wall, Role::wall},
        std::pair{alphabet.rock, Role::rock}, std::pair{alphabet.start, Role::start},
        std::pair{alphabet.exit, Role::exit}, std::pair{alphabet.loot, Role::loot}}) {
    for (const char character : characters) {
      roles_[static_cast<unsigned char>(character)] = role;
      sorts_[static_cast<unsigned char>(character)] = others;
    }
  }
}

std::size_t GridReader::add_row(std::string_view row) {
  RowMasks* masks = &band_[static_cast<std::size_t>(row_ % 8) * words_per_row_];
  if (scan_row(target_, row, common_, masks)) {
    if (const std::size_t fault = add_other_cells(row, masks); fault != no_fault) return fault;
  }
  if (++row_ % 8 == 0) end_band();
  return no_fault;
}

Level GridReader::finish() && {
  if (row_ % 8 != 0) {
    const auto used = static_cast<std::ptrdiff_t>(row_ % 8 * words_per_row_);
    std::fill(band_.begin() + used, band_.end(), RowMasks{});
    end_band();
  }
  store_letters();
  return LevelAccess::adopt(std::move(level_));
}

std::size_t GridReader::add_other_cells(std::string_view row, RowMasks* masks) {
  const int y = row_;
  for (std::size_t word = 0, words = words_per_row_; word < words; ++word) {
    masks[word].floor |= masks[word].other;
    const char* const characters = row.data() + word * 64;
    for (std::uint64_t rest = masks[word].other; rest != 0; rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      const auto character = static_cast<unsigned char>(characters[bit]);
      Batch& batch = batches_[sorts_[character]];
      batch.cells[batch.count++] = {static_cast<int>(word * 64) + bit, y, character};
    }
    if (std::max(batches_[keys].count, batches_[doors].count) > Batch::most) store_letters();
    if (batches_[others].count > Batch::most || word + 1 == words) {
      if (const std::size_t fault = store_others(masks); fault != no_fault) return fault;
    }
  }
  return no_fault;
}

std::size_t GridReader::store_others(RowMasks* masks) {
  Batch& batch = batches_[others];
  for (const Batch::Cell& cell : std::span(batch.cells.data(), std::exchange(batch.count, 0))) {
    const auto x = static_cast<std::size_t>(cell.x);
    const Role role = roles_[cell.character];
    if (role == Role::loot) {
      level_.loot.push_back({cell.x, cell.y});
    } else if (role == Role::rock || role == Role::wall) {
      const std::uint64_t bit = std::uint64_t{1} << x % 64;
      masks[x / 64].floor ^= bit;
      if (role == Role::wall) masks[x / 64].wall |= bit;
    } else if (role == Role::start || role == Role::exit) {
      (role == Role::start ? level_.starts : level_.exits).push_back({cell.x, cell.y});
    } else if (role == Role::unknown) {
      return x;
    }
  }
  return no_fault;
}

void GridReader::store_letters() {
  const auto store = [](Batch& batch, auto& things, auto make) {
    const std::size_t first = things.size();
    things.resize(first + batch.count);
    std::transform(batch.cells.data(), batch.cells.data() + batch.count, things.data() + first,
                   make);
    batch.count = 0;
  };
  store(batches_[keys], level_.items, [&](const Batch::Cell& cell) {
    return Item{.at = {cell.x, cell.y}, .kind = kind_of(cell.character - 'a')};
  });
  int id = level_.door_count;
  store(batches_[doors], level_.doors, [&](const Batch::Cell& cell) {
    return Door{.at = {cell.x, cell.y}, .kind = kind_of(cell.character - 'A'), .id = id++};
  });
  level_.door_count = id;
}

void GridReader::end_band() {
  Planes& planes = level_.planes;
  const std::size_t first_tile = planes.tiling.tile({0, row_ - 1});
  store_band(target_, band_.data(), planes.tiling.stride() - 1, &planes.floor[first_tile],
             &planes.wall[first_tile]);
}

Kind GridReader::add_kind(std::size_t letter) {
  if (level_.kinds.size() == 1) level_.kinds.reserve(letter_kinds_.size() + 1);
  letter_kinds_[letter] = static_cast<Kind>(level_.kinds.size());
  level_.kinds.emplace_back().name.push_back(static_cast<char>('a' + letter));
  return letter_kinds_[letter];
}

std::vector<Line> read_grid_rows(Lines& lines, std::vector<Doubt>& doubts, bool semicolon_is_cell) {
  std::vector<Line> rows;
  std::vector<Line> comments;
  std::size_t width = 0;
  std::optional<Line> gap;
  while (const std::optional<Line> line = lines.next()) {
    if (line->text.starts_with(semicolon_is_cell ? "; " : ";")) {
      comments.push_back(*line);
      continue;
    }
    if (line->text.empty()) {
      if (!rows.empty() && !gap) gap = line;
      continue;
    }
    const std::size_t cells = count_characters(line->text);
    if (rows.empty()) width = cells;
    if (cells != width) throw uneven_rows(lines, rows, *line);
    if (gap) {
      throw lines.error(*gap, 0,
                        "a blank line splits the grid; remove it, and keep one level to a file");
    }
    rows.push_back(*line);
    const auto fault = size_fault(static_cast<std::int64_t>(width), std::ssize(rows));
    if (fault) throw lines.error(*line, 0, *fault);
  }
  if (rows.empty()) throw lines.error_at_end("there is no grid here: write a row such as @..>");
  for (const Line& line : comments) {
    if (line.text.find(' ') != line.text.npos || count_characters(line.text) != width ||
        std::ranges::none_of(
            rows, [&](auto& row) { return row.text.find(line.text.back()) != row.text.npos; }) ||
        line.number < rows.front().number - 1 || line.number > rows.back().number + 1) {
      continue;
    }
    doubts.push_back({std::string(lines.file()), line.number, 1,
                      "this line is taken for a comment, but it could be a row",
                      "put a space after the `;`, or add a [[legend]] rule with char = \";\""});
  }
  return rows;
}

}  // namespace keyway::detail

namespace keyway {

Level parse_level(std::string_view text, std::string_view file_name) {
  std::string storage;
  detail::Lines lines(detail::decode_text(text, storage, file_name), file_name);
  std::vector<Doubt> doubts;
  const std::vector<detail::Line> rows = detail::read_grid_rows(lines, doubts);
  const std::size_t width = detail::count_characters(rows[0].text);
  detail::GridReader reader(detail::default_alphabet, static_cast<int>(width),
                            static_cast<int>(rows.size()));
  for (const detail::Line& row : rows) {
    // A row with more bytes than cells has a wide character, whose first byte is within `width`.
    const std::size_t fault = reader.add_row(row.text.substr(0, width));
    if (fault != detail::GridReader::no_fault) throw detail::unknown_character(lines, row, fault);
  }
  const Level level = std::move(reader).finish();
  return doubts.empty() ? level : LevelBuilder(level).set_doubts(std::move(doubts)).build();
}

}  // namespace keyway
