#pragma once

// Text as people save and paste it, made to read like clean text. Every reader starts here.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "keyway/error.hpp"

namespace keyway::detail {

/// `bytes` as UTF-8 with no BOM: a view of `bytes`, or of `storage` if it had to be converted
/// (UTF-16 with a BOM, or lines that end in a lone CR). Throws `InputError`.
std::string_view decode_text(std::string_view bytes, std::string& storage, std::string_view file);

struct Character {
  char32_t code = 0;
  std::size_t bytes = 1;
  bool valid = false;  ///< If not, `code` is the first byte.
};

/// The UTF-8 character that a non-empty `text` begins with.
Character first_character(std::string_view text);
/// Each character of `text`; a byte that is not UTF-8 counts as one.
std::vector<std::string_view> characters_of(std::string_view text);

/// In lower case: `RedKey_2` is red, key, 2.
std::vector<std::string> words_in(std::string_view name);

std::size_t count_characters(std::string_view text);

std::string hexadecimal(char32_t value, int least_digits);

/// Names the first character of `text` safely for a message: `'x'`, `a tab`, `'→' (U+2192)`.
std::string describe_character(std::string_view text);

/// Removes spaces, tabs and CRs, and the no-break and zero-width spaces that pasting leaves.
std::string_view trim(std::string_view text);

struct Line {
  std::string_view text;  ///< Trimmed.
  int number = 0;         ///< From 1.
  const char* begin;      ///< Where the untrimmed line begins.

  /// The column, from 1 and in characters, of `text[offset]`.
  [[nodiscard]] int column(std::size_t offset) const;
};

/// Splits decoded text into lines.
class Lines {
 public:
  Lines(std::string_view text, std::string_view file) : rest_(text), file_(file) {}

  /// The next line, blank or not.
  std::optional<Line> next();
  std::optional<Line> next_non_blank();

  [[nodiscard]] std::string_view file() const { return file_; }
  /// The text not yet read: what can back a header's claim.
  [[nodiscard]] std::string_view rest() const { return rest_; }

  [[nodiscard]] InputError error(const Line& line, std::size_t offset, std::string cause) const;
  /// An error at the line after the last one read.
  [[nodiscard]] InputError error_at_end(std::string cause) const;

 private:
  std::string_view rest_;
  std::string_view file_;
  int number_ = 0;
};

}  // namespace keyway::detail
