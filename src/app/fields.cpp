#include "app/fields.hpp"

#include <algorithm>

namespace keyway::app {

void Field::expect(bool holds, std::string_view wanted, bool is_about_type) const {
  if (holds) return;
  const bool is_single = node && node.type() < NodeType::list;
  throw QueryError(concat(name.empty() ? "a value" : name, " must be ", wanted,
                          is_single ? ", not " + formats::ticked(node.text()) : ""),
                   is_about_type);
}

std::string Field::text() const {
  expect(is_text(), "a string");
  return std::string(node.text());
}

bool Field::truth() const {
  expect(!node || node.type() == NodeType::boolean, "true or false");
  return node.text() == "true";
}

double Field::amount() const {
  const auto number = is_number() ? detail::parse_number<double>(node.text()) : std::nullopt;
  expect(number.value_or(-1) >= 0, "a number, 0 or more", !is_number());
  return std::min(*number, 1e12);
}

Point Field::cell() const {
  std::array<int, 2> pair{};
  std::size_t count = 0;
  for (const Node each : node) {
    const Field number{each, name};
    expect(count < 2 && number.is_number(), "a cell: its column, then its row");
    pair[count++] = number.whole(std::numeric_limits<int>::min());
  }
  expect(node.type() == NodeType::list && count == 2, "a cell: its column, then its row");
  return {pair[0], pair[1]};
}

std::vector<Point> Field::cells() const {
  std::vector<Point> all;
  if (node.type() == NodeType::numbers) {  // An array of x, y, x, y...
    const std::span<const std::uint32_t> flat = node.numbers();
    for (std::size_t at = 0; at + 1 < flat.size(); at += 2)
      all.push_back({static_cast<int>(flat[at]), static_cast<int>(flat[at + 1])});
    return all;
  }
  for (const Field& each : list()) {
    expect(!each.is_number(), "a list of cells");
    all.push_back(each.cell());
  }
  return all;
}

std::vector<Field> Field::list() const {
  expect(!node || node.type() == NodeType::list, "a list");
  std::vector<Field> all;
  for (const Node each : node) all.push_back({each, name});
  return all;
}

}  // namespace keyway::app
