#pragma once

#include <concepts>
#include <cstddef>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

// RapidJSON 1.1 adds an offset to a null pointer as it first grows a stack.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/writer.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include "keyway/geometry.hpp"

namespace keyway::render {

/// Streams one line of JSON through RapidJSON: a path may have too many cells for a tree of values.
///
///     JsonWriter json;
///     json.object([&] {
///       json.field("status", "found").field("path", route.path);
///       json.key("events").array(route.events, [&](const Event& event) { json.value(event.at); });
///     });
///     return json.take();
class JsonWriter {
 public:
  JsonWriter& key(std::string_view name);

  /// Takes any bytes: those that are not UTF-8 become U+FFFD.
  void value(std::string_view text);
  void value(double number);
  void value(Point cell);
  /// An object that is JSON already.
  void raw(std::string_view json);
  void value(std::nullopt_t /*nothing*/) { writer_.Null(); }

  template <std::integral Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      writer_.Bool(number);
    } else if constexpr (std::signed_integral<Number>) {
      writer_.Int64(number);
    } else {
      writer_.Uint64(number);
    }
  }
  template <class Value>
  void value(const std::optional<Value>& maybe) {
    maybe ? value(*maybe) : value(std::nullopt);
  }
  template <std::ranges::range Range>
  requires(!std::convertible_to<const Range&, std::string_view>) void value(const Range& elements) {
    array(elements, [this](const auto& element) { this->value(element); });
  }

  template <class Value>
  void value(const std::map<std::string, Value>& members) {
    object([&] {
      for (const auto& member : members) field(member.first, member.second);
    });
  }

  template <class Value>
  JsonWriter& field(std::string_view name, const Value& content) {
    key(name).value(content);
    return *this;
  }

  template <class WriteFields>
  void object(WriteFields write_fields) {
    writer_.StartObject();
    write_fields();
    writer_.EndObject();
  }
  template <class Range, class WriteElement>
  void array(const Range& elements, WriteElement write_element) {
    writer_.StartArray();
    for (const auto& element : elements) write_element(element);
    writer_.EndArray();
  }
  /// An array with one object for each element.
  template <class Range, class WriteFields>
  void objects(const Range& elements, WriteFields write_fields) {
    array(elements, [&](const auto& element) { object([&] { write_fields(element); }); });
  }

  [[nodiscard]] std::string take() {
    output_.text.resize(output_.size);
    return std::move(output_.text);
  }

 private:
  /// RapidJSON's own buffer would crash, not throw, when memory runs out.
  struct Output {
    using Ch = char;
    // NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these.
    void Put(char byte) { *extend(1) = byte; }
    void Flush() {}
    // NOLINTEND(readability-identifier-naming)

    /// Returns where to write `count` more bytes. In WebAssembly, `push_back` is many calls.
    char* extend(std::size_t count) {
      if (size + count > room) grow(count);
      return bytes + std::exchange(size, size + count);
    }
    void grow(std::size_t count);

    std::string text;
    char* bytes = nullptr;
    std::size_t size = 0;
    std::size_t room = 0;
  };

  /// Room for a value that is written whole. RapidJSON would append it a byte at a time.
  char* add(rapidjson::Type type, std::size_t size);

  Output output_;
  rapidjson::Writer<Output> writer_{output_};
};

}  // namespace keyway::render
