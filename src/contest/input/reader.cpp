#include "contest/input/reader.hpp"

#include <algorithm>
#include <cctype>

#include "base/concat.hpp"
#include "model/size_limits.hpp"
#include "model/text/text.hpp"

namespace keyway::input {
namespace {

using detail::concat;
using detail::counted;

constexpr Symbol unknown_side = 0;
constexpr std::string_view title_hint = "; a title or comment line must start with ';'";

}  // namespace

Reader::Reader(const Format& format, std::string_view text, std::string_view file, bool strict)
    : format_(format), text_(text), rest_(text), file_(file), strict_(strict) {
  free_form_ = format.tolerant && format.values[format.first_grid().value_or(0)].style->json();
  if (format.cases != Repeat::one) case_count_ = -1;
  if (format.cases != Repeat::counted) return;
  skip(true);
  const char* const begin = rest_.data();
  const Range allowed{1, strict ? format.max_cases : largest_number};
  case_count_ = read_symbol({}, "the number of cases");
  if (!allowed.contains(case_count_))
    throw error(begin, out_of_range("the number of cases", case_count_, allowed));
  end_line();
}

InputError Reader::error(const char* at, const std::string& cause, bool wants_more) const {
  std::string before(text_.data(), at);
  // The end is on the line after the last that holds anything.
  if (wants_more) {
    before.resize(before.find_last_not_of(" \t\r\n") + 1);
    if (!before.empty()) before += '\n';
  }
  const auto column = detail::count_characters(before.substr(before.rfind('\n') + 1));
  return {std::string(file_), 1 + static_cast<int>(std::ranges::count(before, '\n')),
          1 + static_cast<int>(column), cause};
}

InputError Reader::expected(std::string_view wanted) const {
  const char* const at = rest_.data();
  if (rest_.empty()) return error(at, concat("the input ends; expected ", wanted), true);
  if (at_line_end()) return error(at, concat("expected ", wanted, ", but the line ends"));
  const bool title = format_.tolerant && error(at, "").line() == 1 && std::isdigit(*at & 0xff) == 0;
  return error(at, concat("expected ", wanted, ", but found ", detail::describe_character(rest_),
                          title && error(at, "").column() == 1 ? title_hint : ""));
}

void Reader::skip(bool line_breaks) {
  bool line_start = rest_.data() == text_.data();
  while (!rest_.empty()) {
    const char next = rest_.front();
    std::size_t bytes = 1;
    if (next == '\n') {
      if (!line_breaks) return;
      line_start = true;
    } else if (next == ';' && line_start && format_.tolerant) {
      bytes = std::min(rest_.find('\n'), rest_.size());
    } else if (next != ' ') {
      if (next > ' ' && next < '\x7f') return;
      bytes = detail::first_character(rest_).bytes;
      if (!detail::trim(rest_.substr(0, bytes)).empty()) return;
    }
    rest_.remove_prefix(bytes);
  }
}

bool Reader::accept(std::string_view mark) {
  const auto take = [&](std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  };
  // Python prints other quotes, and word processors curl them.
  constexpr std::array<std::string_view, 5> quotes{"'", "“", "”", "‘", "’"};
  return take(mark) || (mark == "\"" && format_.tolerant && std::ranges::any_of(quotes, take));
}

void Reader::expect(std::string_view literal, bool line_breaks) {
  for (const char& mark : literal) {
    if (mark == ' ' || mark == '\n') continue;
    skip(line_breaks);
    if (!accept({&mark, 1})) throw expected(mark == '"' ? "a quote" : concat('\'', mark, '\''));
  }
}

/// LeetCode's examples read `Input: grid = [[0,1],[0,0]], k = 1`.
void Reader::skip_label() {
  for (skip(true); !rest_.empty(); skip(true)) {
    if (std::isalpha(rest_.front() & 0xff) == 0 && rest_.find_first_of(",:=") != 0) return;
    rest_.remove_prefix(1);
  }
}

void Reader::end_line() {
  skip(false);
  if (!at_line_end() && !free_form_) throw expected("the end of the line");
}

Symbol Reader::read_symbol(const Value& value, const std::string& wanted) {
  if (at_line_end()) throw expected(wanted);
  const bool character = value.style->characters;
  if (format_.tolerant && !character) accept("+");
  const std::string_view text = rest_.substr(
      0, character ? detail::first_character(rest_).bytes : rest_.find_first_not_of("-0123456789"));
  std::optional<Symbol> symbol = value.parse(text);
  if (!format_.tolerant) {
    if (text.size() > 1 && text.front() == '0') symbol.reset();  // `007` is a row of digits.
  } else if (character && !value.allows(symbol.value_or(0))) {
    throw error(rest_.data(), concat("unknown character ", detail::describe_character(rest_), "; ",
                                     wanted, " is ", value.choices()));
  } else if (text.size() > 18 && text.find('-') == std::string_view::npos) {
    symbol = std::min(symbol.value_or(largest_number), largest_number);
  }
  if (!symbol) throw expected(wanted);
  if (sought_ && sought_->cell-- == 0) throw error(rest_.data(), sought_->cause);
  rest_.remove_prefix(text.size());
  return *symbol;
}

/// A row ends at its closing mark, or at the end of its line, or before `follows`.
void Reader::read_row(const Value& value, Datum& cells, std::string_view follows) {
  const Style& style = *value.style;
  const std::string wanted = value.kind == Value::Kind::grid ? "a cell" : "each of " + value.name;
  const bool spaced = style.between_cells == " ";
  expect(style.row_open, true);
  for (bool first = true;; first = false) {
    const char* const before = rest_.data();
    skip(style.json());
    if (style.json() && accept(style.row_close)) return;
    if (!style.json() && (at_line_end() || (!follows.empty() && rest_[0] == follows[0]))) return;
    if (!first && style.between_cells == ",") {
      if (!accept(",")) throw expected(style.json() ? "',' or ']'" : "','");
      skip(style.json());
      if (style.json() && accept(style.row_close)) return;
    } else if (!first && !format_.tolerant && spaced == (rest_.data() == before)) {
      throw expected(spaced ? "a space" : "no space between cells");
    }
    expect(style.quote);
    cells.push_back(read_symbol(value, wanted));
    expect(style.quote);
  }
}

/// Takes up to `most` rows as a large grid usually has them: a line break, `width` bytes, and
/// another line break. Returns how many.
Symbol Reader::take_bare_rows(std::size_t width, Symbol rows, Symbol most, const TakeRow& take) {
  const std::size_t gap = rest_.starts_with('\r') ? 2 : 1;
  Symbol taken = 0;
  for (; taken < most && rest_.size() > gap + width; ++taken, rest_.remove_prefix(gap + width)) {
    const char* const row = rest_.data() + gap;
    const bool bare =
        row[-1] == '\n' && row[width] == rest_[0] && *row > ' ' && *row < '\x7f' && *row != ';';
    if (!bare || !take({row, width}, rows)) break;
  }
  return taken;
}

/// The next row's cells if they are bytes with nothing between, or one mark; else anything.
std::string_view Reader::tidy_row(const Style& style) {
  const bool json = style.json();
  if (!style.quote.empty() || (json && !accept("["))) return {};
  std::string_view line = detail::trim(rest_.substr(0, rest_.find(json ? ']' : '\n')));
  rest_.remove_prefix(line.data() + line.size() - rest_.data());
  const char mark = json ? ',' : ' ';
  if (json ? !accept("]") : line.size() < 3 || line[1] != mark) return json ? "" : line;
  row_ = line;
  if (json && line.find(' ') != line.npos) std::erase(row_, ' ');
  if (row_.size() != line.size()) line = row_;
  if (line.size() % 2 == 0) return {};
  const std::size_t gaps = line.size() / 2;
  char* const cells = row_.data();
  unsigned char stray = 0;
  for (std::size_t x = 0; x < gaps; ++x) {  // With no branch, so that it is vectorized.
    cells[x] = line[2 * x];
    stray |= static_cast<unsigned char>(line[2 * x + 1] ^ mark);
  }
  cells[gaps] = line.back();
  return {cells, stray == 0 ? gaps + 1 : 0};
}

/// Reads a row of a grid into `take`, or else `cells`, and returns its length.
Symbol Reader::take_row(const Value& value, Case& test, Symbol rows, const TakeRow& take,
                        Datum& cells) {
  const std::string_view begin = rest_;
  const Symbol columns = test.columns();
  const auto fits = [&](Symbol size) { return columns == unknown_side || size == columns; };
  const std::string_view tidy = take ? tidy_row(*value.style) : "";
  if (!tidy.empty() && fits(std::ssize(tidy)) && take(tidy, rows)) return std::ssize(tidy);
  rest_ = begin;
  if (take) cells.clear();
  const Symbol before = std::ssize(cells);
  read_row(value, cells);
  const Symbol length = std::ssize(cells) - before;
  if (length == 0) throw error(begin.data(), "this row is empty; it needs at least one cell");
  if (!fits(length)) {
    const bool given = format_.line_of(format_.square ? rows_id : columns_id) != nullptr;
    throw error(value.style->json() ? begin.data() : rest_.data(),
                concat("this row has ", counted(length, "cell"), ", but ",
                       given ? "the header says " : "the first has ", columns,
                       format_.tolerant && !given && !free_form_ ? title_hint : ""));
  }
  if (take) take(std::string(cells.begin(), cells.end()), rows);
  return length;
}

Datum Reader::read_grid(const Value& value, Case& test, const TakeRow& take) {
  const bool json = value.style->json();
  const char* const begin = rest_.data();
  const auto check_size = [&](const char* at) {
    if (test.area() == 0) return;
    if (const auto fault = detail::size_fault(test.columns(), test.rows())) throw error(at, *fault);
  };
  check_size(begins_[rows_id].data());
  // Nothing is allocated for a size that the text cannot back.
  const Symbol backed = test.area() > 0 && test.area() <= rest_.size() ? test.rows() : 0;
  Datum cells;
  Symbol rows = 0;
  if (json) expect("[");
  for (; json || test.rows() == unknown_side || rows < test.rows(); ++rows) {
    if (backed > 0 && take && !json)
      rows += take_bare_rows(test.columns(), backed, backed - rows, take);
    if (!json && rows == backed && backed > 0) break;
    const char* const before = rest_.data();
    skip(true);
    if (json && rows > 0 && !accept(",") && !rest_.starts_with(']')) throw expected("',' or ']'");
    if (json) skip(true);
    // With no number of rows given, a grid ends at a blank line.
    const auto parted = [&] {
      return !format_.tolerant && std::count(before, rest_.data(), '\n') > 1;
    };
    if (json ? accept("]")
             : rows > 0 && test.rows() == unknown_side && (rest_.empty() || parted())) {
      if (!json) rest_ = text_.substr(before - text_.data());
      break;
    }
    if (rest_.empty()) throw expected(concat("row ", rows + 1, " of the grid"));
    const Symbol length = take_row(value, test, backed, take, cells);
    if (test.columns() == unknown_side) test.set_side(columns_id, length);
  }
  if (rows == 0) throw error(begin, "the grid is empty; it needs at least one cell");
  if (test.rows() == unknown_side) test.set_side(rows_id, rows);
  check_size(begin);
  if (rows == test.rows()) return take ? Datum() : cells;
  throw error(begin, concat("this grid has ", counted(rows, "row"), ", not ", test.rows()));
}

void Reader::read_line(const Line& line, Case& test, const TakeRow& take) {
  const auto read_literal = [&](const std::string& literal) {
    if (!free_form_) return expect(literal);
    skip_label();
    accept(literal);
  };
  skip(true);
  for (const Line::Field& field : line.fields) {
    read_literal(field.before);
    skip(free_form_);
    const ValueId id = field.value;
    const Value& value = format_.values[id];
    const char* const begin = (begins_[id] = rest_).data();
    Datum datum;
    if (value.kind == Value::Kind::grid) {
      datum = read_grid(value, test, take);
    } else if (value.kind == Value::Kind::number) {
      datum = {read_symbol(value, format_.noun(id))};
    } else if (value.none.empty() || !accept(value.none)) {
      if (rest_.empty()) throw expected(value.name);
      read_row(value, datum, &field == &line.fields.back() ? line.after : (&field + 1)->before);
    }
    if (value.length && std::ssize(datum) != test.number(*value.length)) {
      throw error(begin, concat(value.name, " is ", datum.size(), " long, not ",
                                test.number(*value.length)));
    }
    if (id > area_id) {
      test.data[id].push_back(std::move(datum));
      continue;
    }
    constexpr Range sides{1, 1'000'000'000};
    if (!sides.contains(datum[0]))
      throw error(begin, out_of_range(format_.noun(id), datum[0], sides));
    test.set_side(id, datum[0]);
    if (format_.square && !format_.line_of(1 - id)) test.set_side(1 - id, datum[0]);
  }
  read_literal(line.after);
  end_line();
}

void Reader::end_case() {
  ++cases_read_;
  skip(true);
  if (format_.cases == Repeat::until_line) {
    const bool closed = detail::trim(rest_.substr(0, rest_.find('\n'))) == format_.last_line;
    if (closed) accept(format_.last_line);
    if (!closed && rest_.empty() && (strict_ || !format_.tolerant))
      throw expected("a last line of " + format_.last_line);
    if (closed) case_count_ = cases_read_;
    skip(true);
  }
  if (case_count_ < 0 && rest_.empty()) case_count_ = cases_read_;

  if (done() && !rest_.empty()) {
    throw expected(concat("the end of the input", format_.cases == Repeat::one
                                                      ? ""
                                                      : " after " + counted(case_count_, "case")));
  }
  if (!done() && rest_.empty())
    throw expected(concat("case ", cases_read_ + 1, " of ", case_count_));
}

Case Reader::next(const TakeRow& take) {
  const auto fixed = [&](ValueId side) {
    const Range lengths = format_.values[side].range;
    return lengths.min == lengths.max ? lengths.min : unknown_side;
  };
  Case test(format_, fixed(rows_id), fixed(columns_id));
  skip(true);
  begins_.assign(format_.values.size(), rest_);
  for (const Line& line : format_.lines) {
    if (line.fields.empty() && line.after.empty()) continue;
    for (Symbol left = test.times(line); left > 0; --left) read_line(line, test, take);
  }
  end_case();
  return test;
}

void Reader::refuse(const Fault& fault) {
  rest_ = begins_[fault.value];
  const Value& value = format_.values[fault.value];
  if (value.kind == Value::Kind::grid) {
    sought_ = fault;
    Case unsized(format_, unknown_side, unknown_side);
    read_grid(value, unsized, {});
  }
  throw error(begins_[fault.value].data(), fault.cause);
}

Cases read_cases(const Format& format, std::string_view text, std::string_view file,
                 bool validate) {
  Cases cases;
  for (Reader reader(format, text, file); !reader.done();) {
    cases.push_back(reader.next());
    if (const auto fault = validate ? find_fault(format, cases.back()) : std::nullopt)
      reader.refuse(*fault);
  }
  return cases;
}

}  // namespace keyway::input
