#include <algorithm>

#include "contest/custom/format_file.hpp"
#include "formats/common/files.hpp"
#include "formats/tree/tree.hpp"

namespace keyway::custom {
namespace {

using namespace input;
using formats::Node;
using formats::NodeType;
using formats::ticked;

constexpr std::int64_t largest_size = 1'000'000;

void allow_keys(Node table, std::initializer_list<std::string_view> keys) {
  for (const Node entry : table.as(NodeType::table)) {
    if (std::ranges::count(keys, entry.key()) > 0) continue;
    throw entry.error("unknown key " + ticked(entry.key()) +
                      formats::suggestion(entry.key(), keys));
  }
}

std::size_t choice(Node node, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, node.text());
  if (found == names.end()) throw node.must_be(formats::one_of(names));
  return static_cast<std::size_t>(found - names.begin());
}

bool flag(Node node) { return node.as(NodeType::boolean).text() == "true"; }

/// `[1, 8]`, or one number.
Range read_range(Node node, std::int64_t least, std::int64_t most) {
  std::vector<std::int64_t> ends;
  if (node.type() != NodeType::list) ends.assign(2, node.integer(least, most));
  if (ends.empty()) {
    for (const Node end : node)
      ends.push_back(end.text() == "inf" && !ends.empty() ? most : end.integer(least, most));
  }
  if (ends.size() != 2 || ends[0] > ends[1])
    throw node.must_be("the least and the most, such as [1, 8]");
  return {ends[0], ends[1]};
}

class FormatReader {
 public:
  explicit FormatReader(Node root) : root_(root) {}

  Format read() && {
    if (root_["version"] && root_["version"].integer(1, INT32_MAX) > format_file_version) {
      throw root_["version"].error(detail::concat("version ", root_["version"].text(),
                                                  " needs a newer Keyway; this one reads version ",
                                                  format_file_version));
    }
    allow_keys(root_, {"version", "cases", "max_cases", "last_line", "square", "lines", "values",
                       "places"});
    if (root_["cases"]) format_.cases = static_cast<Repeat>(choice(root_["cases"], repeat_names));
    format_.max_cases =
        root_["max_cases"] ? static_cast<int>(root_["max_cases"].integer(1, largest_size)) : 3;
    if (format_.cases == Repeat::until_line)
      format_.last_line = root_["last_line"].required().text();
    format_.square = flag(root_["square"]);
    for (const Node line : root_["lines"].required().as(NodeType::list)) read_line(line);
    if (format_.values.size() == area_id + 1)
      throw root_["lines"].must_be("lines with some value besides the sides");

    const Node values = root_["values"].required().as(NodeType::table);
    for (const Node value : values) value_named(value, value.key());
    for (const Node place : root_["places"].as(NodeType::list)) read_place(place);
    for (ValueId id = 0; id < format_.values.size(); ++id)
      read_kind(values[format_.values[id].name], id);
    for (ValueId id = 0; id < format_.values.size(); ++id) {
      const bool as_rows = id == columns_id && format_.square;
      read_rules(values[format_.values[as_rows ? rows_id : id].name], id);
    }
    check_lines();
    std::size_t index = 0;
    for (const Node place : root_["places"]) check_place(place, format_.places[index++]);
    return std::move(format_);
  }

 private:
  ValueId value_named(Node where, std::string_view name) const {
    if (const std::optional<ValueId> id = format_.find(name)) return *id;
    throw where.error(ticked(name) + " is in no line before this");
  }

  ValueId number_named(Node name) const {
    const ValueId id = value_named(name, name.required().text());
    const Value& value = format_.values[id];
    if (value.kind != Value::Kind::number || value.style->characters)
      throw name.must_be("the name of a number");
    return id;
  }

  /// A number that is known before `user` is read.
  ValueId size_named(Node name, ValueId user) const {
    const ValueId id = number_named(name);
    const Line* line = format_.line_of(id);
    if (id >= user || format_.place_of(id) || (line && line->times)) {
      throw name.must_be("the name of an earlier number that comes once");
    }
    return id;
  }

  void read_line(Node node) {
    std::optional<ValueId> times;
    if (node.type() == NodeType::table) {
      allow_keys(node, {"text", "times"});
      times = value_named(node["times"], node["times"].required().text());
    }
    const std::string_view pattern =
        (times ? node["text"] : node).required().as(NodeType::text).text();
    try {
      format_.add_line(pattern, times);
    } catch (const InputError& error) {
      throw node.error(error.cause());
    }
  }

  void read_kind(Node node, ValueId id) {
    Value& value = format_.values[id];
    if (id <= area_id) return allow_keys(node, {"range", "only"});
    if (node.as(NodeType::table)["is"])
      value.kind = static_cast<Value::Kind>(choice(node["is"], kind_names));
    if (value.kind == Value::Kind::number)
      allow_keys(node, {"is", "style", "symbols", "range", "at_most"});
    if (value.kind == Value::Kind::list)
      allow_keys(node, {"is", "style", "symbols", "range", "length"});
    if (value.kind == Value::Kind::grid) {
      allow_keys(node, {"is", "style", "symbols", "range", "only", "counts", "border", "wall",
                        "top_left", "top_right", "bottom_left", "bottom_right"});
    }
    std::vector<std::string_view> names;
    names.reserve(styles.size());
    for (const Style& style : styles) names.push_back(style.name);
    if (value.kind == Value::Kind::number) names.resize(2);
    if (node["style"]) value.style = &styles[choice(node["style"], names)];
  }

  static Symbol symbol_of(const Value& value, Node where, std::string_view text,
                          bool listed = true) {
    const std::optional<Symbol> symbol = value.parse(text);
    if (!symbol || (value.style->characters && *symbol <= ' ')) {
      throw where.error(ticked(text) + (value.style->characters ? " is not one visible character"
                                                                : " is not a number"));
    }
    if (listed && !value.allows(*symbol))
      throw where.error(ticked(text) + " is not among the symbols of " + value.name);
    return *symbol;
  }

  void read_rules(Node node, ValueId id) {
    Value& value = format_.values[id];
    if (id == area_id && !node) return;
    if (!node && !format_.place_of(id)) {
      throw root_["values"].error(detail::concat("[values.", value.name, "] is missing"));
    }
    for (const Node symbol : node["symbols"].as(NodeType::list)) {
      value.symbols.push_back(symbol_of(value, symbol, symbol.text(), false));
    }
    if (value.symbols.empty() && value.style->characters)
      throw node.error(value.name + " needs `symbols`");
    if (value.symbols.empty() && !format_.place_of(id)) {
      value.range = id <= area_id ? read_range(node["range"], 1, largest_size)
                                  : read_range(node["range"], -largest_number, largest_number);
    }
    for (const Node other : node["at_most"].as(NodeType::list))
      value.at_most.push_back(number_named(other));
    if (value.kind == Value::Kind::list && node["length"].type() == NodeType::text) {
      value.length = size_named(node["length"], id);
      check_size(node["length"], *value.length, 1);
    } else if (value.kind == Value::Kind::list) {
      value.lengths = read_range(node["length"], value.style->json() ? 0 : 1, largest_size);
    }
    for (const Node count : node["counts"].as(NodeType::table)) {
      value.counts[symbol_of(value, count, count.key())] = read_range(count, 0, largest_number);
    }
    const auto cell = [&](std::string_view key) {
      return node[key] ? std::optional(symbol_of(value, node[key], node[key].text()))
                       : std::nullopt;
    };
    if (node["only"]) value.only = static_cast<Only>(choice(node["only"], only_names));
    value.border = cell("border");
    value.wall = cell("wall");
    std::ranges::transform(corner_keys, value.corners.begin(), cell);
  }

  void check_size(Node name, ValueId id, std::int64_t least) const {
    const Value& size = format_.values[id];
    if (size.symbols.empty() && size.range.min >= least && size.range.max <= largest_size) return;
    throw name.error(detail::concat(ticked(size.name), " is a size, so it needs a `range` within ",
                                    least, " to ", largest_size));
  }

  void check_lines() const {
    const Line* line = format_.lines.data();
    for (const Node node : root_["lines"]) {
      if (line->times)
        check_size(node["times"], size_named(node["times"], format_.values.size()), 0);
      for (const Line::Field& field : line->fields) {
        const Value& value = format_.values[field.value];
        if (value.kind == Value::Kind::grid && !value.style->json() &&
            (line->fields.size() > 1 ||
             (field.before + line->after).find_first_not_of('\n') != std::string::npos)) {
          throw node.error("a grid that is not JSON needs a line to itself");
        }
      }
      ++line;
    }
    const bool sized = format_.line_of(rows_id) && (format_.square || format_.line_of(columns_id));
    if (!sized && !format_.first_grid()) throw root_["lines"].error("no value has `is = \"grid\"`");
  }

  void read_place(Node node) {
    allow_keys(node, {"row", "column", "first", "on", "distinct"});
    format_.places.push_back(
        {.row = number_named(node["row"]),
         .column = number_named(node["column"]),
         .first = node["first"] ? static_cast<int>(node["first"].integer(0, 1)) : 1,
         .distinct = flag(node["distinct"])});
  }

  void check_place(Node node, Place& place) const {
    const Line* row = format_.line_of(number_named(node["row"]));
    const Line* column = format_.line_of(number_named(node["column"]));
    if (format_.is_size(place.row) || format_.is_size(place.column) || place.row == place.column ||
        row->times != column->times) {
      throw node.error("a place is two numbers that come equally often, and are not sizes");
    }
    const std::optional<ValueId> grid = format_.first_grid();
    if (!node["on"]) return;
    if (!grid) throw node["on"].error("there is no grid for it to be on");
    place.on = symbol_of(format_.values[*grid], node["on"], node["on"].text());
  }

  Node root_;
  Format format_;
};

}  // namespace

Format read_format(const std::filesystem::path& file) {
  const formats::Tree tree = formats::parse_toml(formats::Files().open(file));
  return FormatReader(tree.root()).read();
}

}  // namespace keyway::custom
