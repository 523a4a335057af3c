#include "formats/sokoban/sokoban.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "formats/common/wording.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view cell_spellings = "#@+$*. -_pPbB";
constexpr std::string_view cell_meanings = "#@+$*.   @+$*";
constexpr std::size_t most_expanded = std::size_t{1} << 26;

/// The whole line less any comment, with the blanks of editors and web pages as spaces.
std::string plain_line(const detail::Line& line) {
  const std::string_view whole(line.begin, line.text.data() + line.text.size());
  std::string plain;
  for (const std::string_view next : detail::characters_of(whole.substr(0, whole.find(';')))) {
    if (next == "\t") plain.append(7 - plain.size() % 8, ' ');
    if (next != "\r") plain += detail::trim(next).empty() ? " " : next;
  }
  return plain.erase(plain.find_last_not_of(' ') + 1);
}

/// Undoes run-length encoding, as in `3#2(-$)|`. Nothing if the text is not a row.
std::optional<std::string> expand_runs(std::string_view text, std::size_t most) {
  std::string cells;
  std::vector<std::pair<std::size_t, std::size_t>> groups;  // Where each begins, and its count.
  std::size_t count = 0;
  for (const char next : text) {
    if (next >= '0' && next <= '9') {
      count = std::min(count * 10 + static_cast<std::size_t>(next - '0'), most_expanded + 1);
      continue;
    }
    if (next != ')') groups.emplace_back(cells.size(), std::exchange(count, 0));
    if (next == '(') continue;
    const std::size_t spelling = cell_spellings.find(next);
    if (spelling != npos) cells += cell_meanings[spelling];
    if (next == '|') cells += next;
    if (groups.empty() || groups.back().first == cells.size()) return std::nullopt;
    const std::string group = groups.back().second > 1 ? cells.substr(groups.back().first) : "";
    for (std::size_t i = 1; i < groups.back().second && cells.size() <= most; ++i) cells += group;
    groups.pop_back();
    if (cells.size() > most) return cells;
  }
  if (count > 0 || !groups.empty()) return std::nullopt;
  return cells;
}

/// The offset of the first character that no row may hold.
std::size_t find_stray(std::string_view text) {
  for (const std::string_view next : detail::characters_of(text)) {
    if (cell_spellings.find(next) == npos && !detail::trim(next).empty())
      return next.data() - text.data();
  }
  return npos;
}

/// Whether a line that is no row has so much of one that it may be one with a slip in it.
bool resembles_row(std::string_view text) {
  std::size_t signs = 0;
  std::size_t strays = 0;
  std::size_t walls = 0;  // Since the last stray character, as is `has_thing`.
  bool has_thing = false;
  for (; !text.empty(); text.remove_prefix(detail::first_character(text).bytes)) {
    const char next = text.front();
    if (std::string_view("#@+$*.").find(next) != npos) {
      ++signs;
      if (next == '#' && ++walls > 1 && has_thing) return true;
      has_thing = has_thing || (walls > 0 && next != '#' && next != '*');
    } else if (std::string_view(" \t-_|()0123456789").find(next) == npos) {
      ++strays;
      walls = 0;
      has_thing = false;
    }
  }
  return signs > 2 && strays * 2 <= signs;
}

/// The text between two boards. A blank line is an empty entry.
using Notes = std::vector<std::string_view>;

/// The value of a line such as `Title: Boxes`, for a `key` in lower case.
std::optional<std::string_view> value_of(std::string_view note, std::string_view key) {
  if (lower_case(note.substr(0, key.size())) != key) return std::nullopt;
  return detail::trim(note.substr(key.size()));
}

std::optional<std::string_view> title_among(const Notes& notes, bool last) {
  std::optional<std::string_view> title;
  for (const std::string_view note : notes) {
    if (const auto value = value_of(note, "title:"); value && (last || !title)) title = value;
  }
  return title;
}

void add_title(std::string_view title, SokobanBoard& board) {
  if (title.size() > 2 && title.front() == title.back() && (title[0] == '\'' || title[0] == '"')) {
    title = title.substr(1, title.size() - 2);
  }
  if (!title.empty()) board.titles.emplace_back(title);
}

/// The last paragraph before a board, unless it hangs on the board before.
std::span<const std::string_view> heading_in(const Notes& notes, bool follows_a_board) {
  auto end = notes.end();
  while (end != notes.begin() && end[-1].empty()) --end;
  auto begin = end;
  while (begin != notes.begin() && !begin[-1].empty()) --begin;
  if (follows_a_board && begin == notes.begin() && end != notes.end()) return {};
  return {begin, end};
}

/// `notes[i]` come before `boards[i]`. A file puts its titles either all above or all below.
void find_titles(const std::vector<Notes>& notes, std::vector<SokobanBoard>& boards) {
  const bool keys_above = title_among(notes.front(), true) && !title_among(notes.back(), false) &&
                          (boards.size() == 1 || !heading_in(notes[1], true).empty());
  const bool plain_below = !notes[1].empty() && !notes[1][0].empty() &&
                           heading_in(notes[boards.size() > 1 ? 1 : 0], boards.size() > 1).empty();
  for (std::size_t i = 0; i < boards.size(); ++i) {
    add_title(title_among(notes[keys_above ? i : i + 1], keys_above).value_or(""), boards[i]);
    const Notes& below = notes[i + 1];
    const auto lines =
        plain_below ? std::span(below).first(below.empty() ? 0 : 1) : heading_in(notes[i], i > 0);
    for (const std::string_view line : lines) {
      const bool is_key = line.substr(0, line.find(' ')).ends_with(':');
      if (!is_key) add_title(line, boards[i]);
    }
  }
}

class Splitter {
 public:
  explicit Splitter(const Source& source) : lines_(source.text, source.name) {}

  std::vector<SokobanBoard> run() && {
    while (const auto line = lines_.next()) {
      if (add_rows(*line)) continue;
      const bool doubtful = line->text.starts_with("##") && find_stray(line->text) != npos;
      if (doubtful) board_.doubts.push_back(stray_error(*line));
      end_board();
      if (doubtful) board_.doubts.push_back(stray_error(*line));
      std::string_view note = line->text;
      note = detail::trim(note.substr(std::min(note.find_first_not_of(";#"), note.size())));
      if (value_of(line->text, "comment:") == "") skip_comment();
      if (!note.starts_with("::")) notes_.back().push_back(note);
    }
    end_board();
    if (boards_.empty()) {
      throw lines_.error_at_end(
          "there is no Sokoban level here: it needs rows such as #@$.#; for a text level, use "
          "--format text");
    }
    find_titles(notes_, boards_);
    return std::move(boards_);
  }

 private:
  [[nodiscard]] InputError stray_error(const detail::Line& line) const {
    const std::size_t stray = find_stray(line.text);
    if (stray == npos) return lines_.error(line, 0, "this row has no wall");
    return lines_.error(line, stray,
                        concat(detail::describe_character(line.text.substr(stray)),
                               " is not a Sokoban cell: use # @ + $ * . and a space, - or _"));
  }

  bool add_rows(const detail::Line& line) {
    const std::string plain = plain_line(line);
    const auto cells = expand_runs(plain, room_);
    if (cells && cells->size() > room_) {
      throw lines_.error(line, 0, "the levels are past the limit of 2^26 cells in a Sokoban file");
    }
    if (cells && !plain.empty() && cells->find_first_not_of(' ') == npos &&
        (line.number == after_empty_row_ || board_goes_on())) {
      after_empty_row_ = line.number + 1;
      board_.rows.push_back({"", line.number});  // An empty row is written `-` or `_`.
      return true;
    }
    if (!cells || cells->find_first_of("#*") == npos) {
      // Taking a damaged row for a note would make two levels of one, or none.
      const std::size_t first = plain.find_first_not_of(" -_");
      const bool is_within = !board_.rows.empty();
      const bool walled = first != npos && plain[first] == '#' && plain.back() == '#';
      const std::string_view text = is_within && !line.text.starts_with("; ") ? line.text : plain;
      const bool has_things = text.find('#') != npos && text.find_first_of("@+$.") != npos;
      if (!(walled && is_within) && !(has_things && resembles_row(text))) return false;
      board_.faults.push_back(stray_error(line));
      board_.rows.push_back({has_things ? "$" : "", line.number});  // So that it is no ornament.
      return true;
    }
    room_ -= cells->size();
    for (std::string_view rest = *cells; !rest.empty();) {
      const std::string_view row = rest.substr(0, rest.find('|'));
      board_.rows.push_back({std::string(row), line.number});
      rest.remove_prefix(std::min(row.size() + 1, rest.size()));
    }
    return true;
  }

  /// Whether more of this board follows: a row of dashes may as well part two levels.
  [[nodiscard]] bool board_goes_on() const {
    const auto is_player = [](std::string_view cells) { return cells.find_first_of("@+") != npos; };
    detail::Lines ahead = lines_;
    bool has_rows = false;
    for (auto line = ahead.next(); line && !board_.rows.empty(); line = ahead.next()) {
      const auto cells = expand_runs(plain_line(*line), room_);
      if (!cells || cells->empty() || (has_rows && cells->find_first_not_of(' ') == npos)) break;
      if (is_player(*cells))
        return std::ranges::none_of(board_.rows, is_player, &SokobanRow::cells) &&
               board_.rows.size() > 1;
      has_rows = has_rows || cells->find_first_of("#*") != npos;
    }
    return has_rows;
  }

  /// A line or two of `#` and `*` is an ornament, and so is a banner drawn with just one of them.
  void end_board() {
    SokobanBoard board = std::exchange(board_, {});
    const auto has = [&](std::string_view signs) {
      return std::ranges::any_of(board.rows,
                                 [&](auto& row) { return row.cells.find_first_of(signs) != npos; });
    };
    const bool is_banner = !has(".") && !(has("#") && has("*"));
    if (!has("@+$") && (board.rows.size() < 3 || is_banner)) return;
    boards_.push_back(std::move(board));
    notes_.emplace_back();
  }

  /// To `Comment-End:`, if there is one: what lies between may look like a board.
  void skip_comment() {
    detail::Lines ahead = lines_;
    while (const auto line = ahead.next()) {
      if (value_of(line->text, "comment:")) return;
      if (!value_of(line->text, "comment-end") && !value_of(line->text, "comment_end")) continue;
      lines_ = ahead;
      return;
    }
  }

  detail::Lines lines_;
  int after_empty_row_ = 0;  ///< One look ahead serves a run of empty rows.
  std::size_t room_ = most_expanded;
  SokobanBoard board_;
  std::vector<SokobanBoard> boards_;
  std::vector<Notes> notes_{1};
};

}  // namespace

std::vector<SokobanBoard> split_collection(const Source& source) { return Splitter(source).run(); }

}  // namespace keyway::formats
