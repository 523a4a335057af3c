#include "model/text/text.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <cwchar>
#include <locale>
#include <utility>

#include "base/concat.hpp"
#include "model/size_limits.hpp"

namespace keyway::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";
constexpr std::array wide_blanks{"\u00A0"sv, "\u200B"sv, "\u3000"sv, utf8_bom};

/// The standard library's conversion between UTF-8 and units of UTF-16 or UTF-32.
template <class Unit>
const auto& converter() {
  static const auto& facet =
      std::use_facet<std::codecvt<Unit, char8_t, std::mbstate_t>>(std::locale::classic());
  return facet;
}

std::string from_utf16(std::string_view bytes, std::string_view file) {
  const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * i + high]) << 8 |
                                     static_cast<unsigned char>(bytes[2 * i + 1 - high]));
  }
  units.erase(0, 1);  // The BOM.
  std::u8string utf8(3 * units.size(), u8'\0');
  std::mbstate_t state{};
  const char16_t* read = nullptr;
  char8_t* written = nullptr;
  converter<char16_t>().out(state, units.data(), units.data() + units.size(), read, utf8.data(),
                            utf8.data() + utf8.size(), written);
  std::string text(utf8.data(), written);
  const bool valid = read == units.data() + units.size();
  if (valid && bytes.size() % 2 == 0) return text;
  throw InputError(std::string(file), static_cast<int>(std::ranges::count(text, '\n') + 1),
                   static_cast<int>(count_characters(text.substr(text.rfind('\n') + 1)) + 1),
                   concat(valid ? "this UTF-16 text ends in the middle of a character"
                                : "this is not valid UTF-16",
                          "; save the file as UTF-8"));
}

/// Whether a CR parts two pieces of text. One in a comment counts only if all the rest is blank.
/// Only the first lines are read, as a judge's input is huge.
bool has_lone_cr(std::string_view text) {
  Lines lines(text.substr(0, text.find('\n', std::size_t{1} << 16)), "");
  if (lines.rest().find('\r') == std::string_view::npos) return false;
  bool only_comments = true;
  while (const auto line = lines.next_non_blank()) {
    if (line->text.starts_with(';')) continue;
    if (line->text.find('\r') != std::string_view::npos) return true;
    only_comments = false;
  }
  return only_comments;
}

/// Ctrl-Z is what typing the end of input leaves in a file on Windows.
bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\x1A'; }
bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

std::size_t blank_prefix(std::string_view text) {
  if (is_ascii(text.front())) return is_blank(text.front()) ? 1 : 0;
  for (const std::string_view blank : wide_blanks) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

std::size_t blank_suffix(std::string_view text) {
  if (is_ascii(text.back())) return is_blank(text.back()) ? 1 : 0;
  for (const std::string_view blank : wide_blanks) {
    if (text.ends_with(blank)) return blank.size();
  }
  return 0;
}

}  // namespace

std::string_view decode_text(std::string_view bytes, std::string& storage, std::string_view file) {
  if (bytes.size() > max_file_bytes) {
    throw InputError(std::string(file), 0, 0, std::string(file_too_large));
  }
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    throw InputError(std::string(file), 1, 1, "this is UTF-32 text; save the file as UTF-8");
  }
  std::string_view text = bytes;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    text = storage = from_utf16(bytes, file);
  }
  // A tool that saves a C string leaves a zero at the very end.
  const std::size_t zero = text.substr(0, 1024).find('\0');
  if (zero != std::string_view::npos &&
      text.find_first_not_of('\0', zero) != std::string_view::npos) {
    throw InputError(
        std::string(file), static_cast<int>(std::ranges::count(text.substr(0, zero), '\n') + 1), 0,
        "a zero byte means binary data, or UTF-16 without a BOM; save the file as UTF-8");
  }
  while (text.starts_with(utf8_bom)) text.remove_prefix(utf8_bom.size());
  if (has_lone_cr(text)) {
    text = storage = std::string(text);
    for (std::size_t at = 0; at < storage.size(); ++at) {
      if (storage[at] == '\r' && storage[at + 1] != '\n') storage[at] = '\n';
    }
  }
  return text;
}

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1, true};
  std::array<char8_t, 4> bytes{};
  const std::size_t size = std::min(text.size(), bytes.size());
  std::memcpy(bytes.data(), text.data(), size);
  const char8_t* const end = bytes.data() + size;
  std::mbstate_t state{};
  const char8_t* read = nullptr;
  char32_t code = 0;
  char32_t* written = nullptr;
  converter<char32_t>().in(state, bytes.data(), end, read, &code, &code + 1, written);
  // GCC 12's library lets surrogates through.
  if (written == &code || (code >= 0xD800 && code < 0xE000)) return {lead, 1, false};
  return {code, static_cast<std::size_t>(read - bytes.data()), true};
}

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> each;
  for (; !text.empty(); text.remove_prefix(each.back().size()))
    each.push_back(text.substr(0, first_character(text).bytes));
  return each;
}

std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> words;
  char last = 0;
  for (const char next : name) {
    // The first of its sort, or 0 if it is neither a letter nor a digit.
    const char sort = next >= 'a' && next <= 'z'   ? 'a'
                      : next >= 'A' && next <= 'Z' ? 'A'
                      : next >= '0' && next <= '9' ? '0'
                                                   : '\0';
    if (sort != 0 && sort != last && (last != 'A' || sort != 'a')) words.emplace_back();
    if (sort != 0) words.back() += static_cast<char>(next | 0x20);
    last = sort;
  }
  return words;
}

std::size_t count_characters(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char byte : text) all_bits |= static_cast<unsigned char>(byte);
  if (all_bits < 0x80) return text.size();
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_character(text).bytes);
  return count;
}

std::string hexadecimal(char32_t value, int least_digits) {
  std::string digits;
  for (; value != 0 || least_digits > 0; value /= 16, --least_digits) {
    digits.insert(digits.begin(), "0123456789ABCDEF"[value % 16]);
  }
  return digits;
}

std::string describe_character(std::string_view text) {
  if (text.empty()) return "the end of the line";
  const auto [code, bytes, valid] = first_character(text);
  if (!valid) return concat("the byte 0x", hexadecimal(code, 2), " (not UTF-8)");
  if (code == 0) return "a zero byte (binary data, or UTF-16 without a BOM)";
  if (code == ' ') return "a space";
  if (code == '\t') return "a tab";
  if (code > ' ' && code < 0x7F) return concat('\'', text[0], '\'');
  const bool invisible = code <= 0xA0 || (code >= 0x2000 && code < 0x2010) ||
                         (code >= 0x2028 && code < 0x2030) || (code >= 0x2060 && code < 0x2070) ||
                         code == 0xFEFF;
  if (invisible) return concat("the invisible character U+", hexadecimal(code, 4));
  return concat('\'', text.substr(0, bytes), "' (U+", hexadecimal(code, 4), ')');
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && blank_prefix(text) > 0) text.remove_prefix(blank_prefix(text));
  while (!text.empty() && blank_suffix(text) > 0) text.remove_suffix(blank_suffix(text));
  return text;
}

int Line::column(std::size_t offset) const {
  const std::string_view before(begin, text.data() + std::min(offset, text.size()));
  return static_cast<int>(count_characters(before)) + 1;
}

std::optional<Line> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  const std::string_view whole = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(whole.size() + 1, rest_.size()));
  return Line{trim(whole), ++number_, whole.data()};
}

std::optional<Line> Lines::next_non_blank() {
  std::optional<Line> line = next();
  while (line && line->text.empty()) line = next();
  return line;
}

InputError Lines::error(const Line& line, std::size_t offset, std::string cause) const {
  return {std::string(file_), line.number, line.column(offset), std::move(cause)};
}

InputError Lines::error_at_end(std::string cause) const {
  return {std::string(file_), number_ + 1, 1, std::move(cause)};
}

}  // namespace keyway::detail
