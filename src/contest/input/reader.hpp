#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "contest/input/rules.hpp"
#include "keyway/error.hpp"

namespace keyway::input {

/// Reads the cases of decoded text in turn, by a format's lines alone. Every call may throw
/// `InputError`. Lines are counted only for an error, so a tidy row needs no look inside.
class Reader {
 public:
  /// Takes a row of one-byte cells, and returns false if one is unknown. `rows` is how many will
  /// come, or 0 if the text has yet to show that. A row that it refuses may be offered again.
  using TakeRow = std::function<bool(std::string_view row, Symbol rows)>;

  /// All three must outlive it. If `strict`, the cases must be counted and closed as the format
  /// says.
  Reader(const Format& format, std::string_view text, std::string_view file, bool strict = false);

  [[nodiscard]] bool done() const { return cases_read_ == case_count_; }
  [[nodiscard]] Symbol case_count() const { return case_count_; }
  [[nodiscard]] std::string_view unread() const { return rest_; }
  /// With `take`, a grid goes there and its datum stays empty. Nothing may follow the last case.
  Case next(const TakeRow& take = {});
  /// Throws at the place in the text of a fault of the latest case.
  [[noreturn]] void refuse(const Fault& fault);

 private:
  [[nodiscard]] InputError error(const char* at, const std::string& cause,
                                 bool wants_more = false) const;
  [[nodiscard]] InputError expected(std::string_view wanted) const;
  [[nodiscard]] bool at_line_end() const { return rest_.empty() || rest_.front() == '\n'; }
  void skip(bool line_breaks);
  bool accept(std::string_view mark);
  void expect(std::string_view literal, bool line_breaks = false);
  void skip_label();
  void end_line();
  Symbol read_symbol(const Value& value, const std::string& wanted);
  void read_row(const Value& value, Datum& cells, std::string_view follows = {});
  Symbol take_bare_rows(std::size_t width, Symbol rows, Symbol most, const TakeRow& take);
  std::string_view tidy_row(const Style& style);
  Symbol take_row(const Value& value, Case& test, Symbol rows, const TakeRow& take, Datum& cells);
  Datum read_grid(const Value& value, Case& test, const TakeRow& take);
  void read_line(const Line& line, Case& test, const TakeRow& take);
  void end_case();

  const Format& format_;
  std::string_view text_;
  std::string_view rest_;
  std::string_view file_;
  bool strict_;
  bool free_form_ = false;  ///< LeetCode's: labels, punctuation and line breaks are optional.
  Symbol case_count_ = 1;   ///< -1 until it is known.
  Symbol cases_read_ = 0;
  std::vector<std::string_view> begins_;  ///< The text from each value of the latest case.
  std::optional<Fault> sought_;           ///< While a grid is read again, to find one of its cells.
  std::string row_;
};

/// With `validate`, each case is held to the format's rules.
Cases read_cases(const Format& format, std::string_view text, std::string_view file = {},
                 bool validate = false);

}  // namespace keyway::input
