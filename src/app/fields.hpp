#pragma once

// What a caller asks for arrives as a tree of values, whether it began as flags, JSON or Python's
// keywords. docs/schema.json has the shapes. Each reader throws `QueryError`, and names the field
// as the caller spelled it.

#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "formats/tree/tree.hpp"
#include "keyway/names.hpp"

namespace keyway::app {

using detail::concat;
using formats::Node;
using formats::NodeType;

/// The query does not fit the level, or one of its values makes no sense.
struct QueryError : std::runtime_error {
  explicit QueryError(const std::string& message, bool wrong_type = false)
      : std::runtime_error(message), is_wrong_type(wrong_type) {}

  bool is_wrong_type;  ///< Or a field that does not exist.
};

/// A node, and the name of the field that it is or belongs to.
struct Field {
  Node node;
  std::string_view name = node.key();

  explicit operator bool() const { return static_cast<bool>(node); }
  /// One of an object's members, which may be absent.
  Field operator[](std::string_view key) const {
    expect(!node || node.type() == NodeType::table, "an object");
    return {node[key]};
  }
  [[nodiscard]] bool is_text() const { return node.type() == NodeType::text; }
  [[nodiscard]] bool is_number() const {
    return node.type() == NodeType::integer || node.type() == NodeType::real;
  }

  void expect(bool holds, std::string_view wanted, bool is_about_type = true) const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string text_or_empty() const { return node ? text() : ""; }
  [[nodiscard]] std::optional<std::string> optional_text() const {
    return node ? std::optional(text()) : std::nullopt;
  }
  /// False if it is absent.
  [[nodiscard]] bool truth() const;
  /// From 0. Past any that could matter, it is cut short.
  [[nodiscard]] double amount() const;
  [[nodiscard]] Point cell() const;
  [[nodiscard]] std::vector<Point> cells() const;
  /// None if it is absent.
  [[nodiscard]] std::vector<Field> list() const;

  template <class Number = int>
  [[nodiscard]] Number whole(Number least = 0,
                             Number most = std::numeric_limits<Number>::max()) const {
    const auto number = is_number() ? detail::parse_number<Number>(node.text()) : std::nullopt;
    if (!number || *number < least || *number > most)
      expect(false, concat("a whole number from ", least, " to ", most),
             node.type() != NodeType::integer);
    return *number;
  }
};

/// The value that `name_of` spells so.
template <class Enum>
Enum value_named(std::string_view field, std::string_view name) {
  std::vector<std::string_view> names;
  for (Enum value{}; !name_of(value).empty(); value = static_cast<Enum>(names.size())) {
    if (names.emplace_back(name_of(value)) == name) return value;
  }
  throw QueryError(
      concat(field, ": ", formats::ticked(name), " is not one of ", detail::joined(names, ", ")));
}

/// The enum's first value if the field is absent.
template <class Enum>
Enum choice_of(const Field& field) {
  return field ? value_named<Enum>(field.name, field.text()) : Enum{};
}

}  // namespace keyway::app
