#include "render/json/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/numbers.hpp"
#include "model/text/escape.hpp"

namespace keyway::render {

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  return *this;
}

void JsonWriter::value(std::string_view text) {
  const bool is_plain =
      std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
  const std::string converted = is_plain ? "" : detail::valid_utf8(text);
  const std::string_view valid = is_plain && !text.empty() ? text : converted;
  const auto size = static_cast<rapidjson::SizeType>(valid.size());
  if (is_plain || detail::safe_lines(valid) == valid) {
    writer_.String(valid.data(), size);
    return;
  }
  // JSON allows some characters that act on a terminal. Its ASCII form has none.
  rapidjson::StringBuffer ascii;
  rapidjson::Writer<rapidjson::StringBuffer, rapidjson::UTF8<>, rapidjson::ASCII<>>(ascii).String(
      valid.data(), size);
  writer_.RawValue(ascii.GetString(), ascii.GetSize(), rapidjson::kStringType);
}

void JsonWriter::value(double number) {
  const std::string text = detail::spell_number(number);  // `6`, where RapidJSON has `6.0`.
  writer_.RawValue(text.data(), text.size(), rapidjson::kNumberType);
}

void JsonWriter::value(Point cell) {
  // A path may have millions, and RapidJSON would append them a byte at a time. It adds the comma.
  writer_.RawValue("", 0, rapidjson::kArrayType);
  constexpr std::size_t most_digits = 11;
  std::array<char, 2 * most_digits + 3> text{'['};
  char* end = std::to_chars(&text[1], &text[1] + most_digits, cell.x).ptr;
  *end++ = ',';
  end = std::to_chars(end, end + most_digits, cell.y).ptr;
  *end++ = ']';
  output_.text.append(text.data(), end);
}

}  // namespace keyway::render
