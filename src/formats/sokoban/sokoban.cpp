#include "formats/sokoban/sokoban.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/numbers.hpp"
#include "base/points.hpp"
#include "keyway/level_builder.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

/// Such as `2`, or `2 (Twin rooms)`.
std::string board_name(const SokobanBoard& board, std::size_t index) {
  std::string number = concat(index + 1);
  if (board.titles.empty() || board.titles.front() == number) return number;
  return concat(number, " (", printable(board.titles.front()), ')');
}

/// A number is a place in the file before it is a title.
std::size_t pick_board(const std::vector<SokobanBoard>& boards, std::string_view level,
                       std::string_view file) {
  const auto number = parse_number<std::size_t>(level);
  if (number && *number >= 1 && *number <= boards.size()) return *number - 1;
  std::vector<std::size_t> found;
  std::vector<std::string_view> titles;
  for (const bool exact : {true, false}) {
    const auto fits = [&](std::string_view title) {
      return exact ? title == level : lower_case(title) == lower_case(level);
    };
    for (std::size_t index = 0; index < boards.size(); ++index) {
      const SokobanBoard& board = boards[index];
      if (fits(board_name(board, index)) || std::ranges::any_of(board.titles, fits)) {
        found.push_back(index);
      }
      if (exact && !board.titles.empty()) titles.emplace_back(board.titles.front());
    }
    if (found.size() == 1) return found.front();
    if (found.empty()) continue;
    throw error_at(file, {},
                   concat("levels ", found[0] + 1, " and ", found[1] + 1, " both have the title ",
                          ticked(level), "; give a number"));
  }
  throw error_at(file, {},
                 concat("there is no level ", ticked(level), " among the ", boards.size(),
                        " in this file", number ? "" : suggestion(level, titles)));
}

class BoardReader {
 public:
  BoardReader(const SokobanBoard& board, std::string_view file)
      : rows_(board.rows), doubts_(board.doubts), file_(file) {
    if (!board.faults.empty()) throw InputError(board.faults.front());
    std::size_t end = 0;
    for (const SokobanRow& row : rows_) {
      indent_ = std::min(indent_, row.cells.find_first_not_of(' '));
      end = std::max(end, row.cells.find_last_not_of(' ') + 1);
    }
    if (auto fault =
            detail::size_fault(static_cast<std::int64_t>(end - indent_), std::ssize(rows_))) {
      throw error_at(file_, position({}), *fault);
    }
    bounds_ = {0, 0, static_cast<int>(end - indent_), static_cast<int>(rows_.size())};
  }

  LoadedLevel read() {
    const Point player = find_player();
    std::vector<bool> outside = flood_from_outside("#");
    // Some levels are closed by boxes that stand on their targets.
    if (outside[detail::index_in(bounds_, player)]) outside = flood_from_outside("#*");
    if (outside[detail::index_in(bounds_, player)]) {
      if (!doubts_.empty()) throw InputError(doubts_.front());
      throw error_at(file_, position(player),
                     "the walls do not enclose the player; close the gap, or fix the indentation");
    }
    LoadedLevel loaded{.file = std::string(file_)};
    Doubts doubts;
    LevelBuilder builder(bounds_, Terrain::rock);
    int boxes = 0;
    int targets = 0;
    for_each_cell([&](Point cell, char sign) {
      if (outside[detail::index_in(bounds_, cell)] || sign == '#') {
        if (sign != '$' && sign != '.') return;
        doubts.push_back(doubt_at(file_, position(cell),
                                  "this is outside the walls, so it is left out of the level",
                                  "move it inside, or erase it"));
        return;
      }
      builder.set_terrain(cell, Terrain::floor);
      if (sign == '$' || sign == '*') {
        builder.add_fixture(cell, {.role = Role::block});
        ++boxes;
      }
      if (sign == '.' || sign == '*' || sign == '+') {
        builder.add_fixture(cell, {.role = Role::target});
        ++targets;
      }
    });
    if (targets == 0) throw error_at(file_, position({}), "this level has no target: add a `.`");
    if (boxes != targets) {
      loaded.warnings.push_back(warning_at(
          file_, position({}),
          concat("this level has ", counted(boxes, "block"), " but ", counted(targets, "target"))));
    }
    loaded.level = builder.add_start(player).build();
    add_doubts(loaded.level, doubts);
    return loaded;
  }

 private:
  [[nodiscard]] char at(Point cell) const {
    const std::string& row = rows_[cell.y].cells;
    return indent_ + cell.x < row.size() ? row[indent_ + cell.x] : ' ';
  }

  [[nodiscard]] Position position(Point cell) const {
    return {rows_[cell.y].line, static_cast<int>(indent_) + cell.x + 1};
  }

  template <class Visit>
  void for_each_cell(Visit visit) const {
    for (Point cell; cell.y < bounds_.height; ++cell.y) {
      for (cell.x = 0; cell.x < bounds_.width; ++cell.x) visit(cell, at(cell));
    }
  }

  [[nodiscard]] Point find_player() const {
    std::vector<Point> players;
    for_each_cell([&](Point cell, char sign) {
      if (sign == '@' || sign == '+') players.push_back(cell);
    });
    if (players.size() == 1) return players.front();
    if (players.empty()) throw error_at(file_, position({}), "this level has no player: add `@`");
    throw error_at(file_, position(players[1]),
                   "this is a second player; put a blank line between two levels");
  }

  [[nodiscard]] std::vector<bool> flood_from_outside(std::string_view walls) const {
    std::vector<bool> outside(detail::area(bounds_));
    std::vector<Point> open;
    const auto reach = [&](Point cell) {
      if (!bounds_.contains(cell) || walls.find(at(cell)) != std::string_view::npos) return;
      if (!outside[detail::index_in(bounds_, cell)]) open.push_back(cell);
      outside[detail::index_in(bounds_, cell)] = true;
    };
    const Rect inner{1, 1, bounds_.width - 2, bounds_.height - 2};
    for_each_cell([&](Point cell, char /*sign*/) {
      if (!inner.contains(cell)) reach(cell);
    });
    while (!open.empty()) {
      const auto [x, y] = open.back();
      open.pop_back();
      for (const Point next : {Point{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) reach(next);
    }
    return outside;
  }

  const std::vector<SokobanRow>& rows_;
  const std::vector<InputError>& doubts_;
  std::string_view file_;
  std::size_t indent_ = std::string::npos;
  Rect bounds_;
};

}  // namespace

Drafts read_sokoban(const Source& source, std::string_view level) {
  const std::vector<SokobanBoard> boards = split_collection(source);
  const std::size_t first = level.empty() ? 0 : pick_board(boards, level, source.name);
  const std::size_t end = level.empty() ? boards.size() : first + 1;
  Drafts drafts{.partial = end - first < boards.size()};
  for (std::size_t index = first; index < end; ++index) {
    try {
      drafts.levels.push_back(BoardReader(boards[index], source.name).read());
    } catch (const InputError& error) {
      if (end - first == 1) throw;
      drafts.levels.push_back({.file = source.name});
      add_doubts(drafts.levels.back().level,
                 {{error.file(), error.line(), error.column(), error.cause(),
                   "until then this level cannot be read"}});
    }
    if (boards.size() > 1) drafts.levels.back().name = board_name(boards[index], index);
  }
  return drafts;
}

}  // namespace keyway::formats
