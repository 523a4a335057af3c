#include "render/json/json_writer.hpp"

#include <algorithm>
#include <charconv>

#include "base/numbers.hpp"
#include "model/text/escape.hpp"

namespace keyway::render {

void JsonWriter::Output::grow(std::size_t count) {
  room = size + count + std::min<std::size_t>(size + 256, 1 << 16);
  text.resize(room);
  bytes = text.data();
}

char* JsonWriter::add(rapidjson::Type type, std::size_t size) {
  writer_.RawValue("", 0, type);  // It adds the comma or the colon.
  return output_.extend(size);
}

void JsonWriter::raw(std::string_view json) {
  json.copy(add(rapidjson::kObjectType, json.size()), json.size());
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  return *this;
}

void JsonWriter::value(std::string_view text) {
  const auto is_plain = [](char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
  };
  if (std::ranges::all_of(text, is_plain)) {
    char* const quoted = add(rapidjson::kStringType, text.size() + 2);
    quoted[0] = quoted[text.copy(quoted + 1, text.size()) + 1] = '"';
    return;
  }
  const std::string valid = detail::valid_utf8(text);
  const auto size = static_cast<rapidjson::SizeType>(valid.size());
  if (detail::safe_lines(valid) == valid) {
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
  raw(detail::spell_number(number));  // `6`, where RapidJSON has `6.0`.
}

void JsonWriter::value(Point cell) {
  constexpr std::size_t most_digits = 11;
  char* end = add(rapidjson::kArrayType, 2 * most_digits + 3);
  *end++ = '[';
  end = std::to_chars(end, end + most_digits, cell.x).ptr;
  *end++ = ',';
  end = std::to_chars(end, end + most_digits, cell.y).ptr;
  *end++ = ']';
  output_.size = static_cast<std::size_t>(end - output_.bytes);
}

}  // namespace keyway::render
