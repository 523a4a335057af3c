#include "model/text/text_level.hpp"

#include <algorithm>
#include <utility>

#include "base/concat.hpp"
#include "keyway/level_builder.hpp"
#include "model/size_limits.hpp"
#include "model/text/grid_reader.hpp"

namespace keyway::detail {
namespace {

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
