#include "contest/custom/format_file.hpp"

#include <algorithm>

#include "base/concat.hpp"
#include "formats/common/files.hpp"
#include "formats/common/wording.hpp"
#include "formats/tree/tree.hpp"
#include "model/text/escape.hpp"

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

using detail::concat;
using detail::joined;
using formats::toml_string;

std::string toml_symbol(const Value& value, Symbol symbol) {
  return value.style->characters ? toml_string(value.spell(symbol)) : value.spell(symbol);
}

std::string toml_range(Range range) {
  return concat('[', range.min, ", ", range.max == largest_number ? "inf" : concat(range.max), ']');
}

/// What a format says of a value, in TOML and in words.
struct Facts {
  std::string toml{};
  std::string words{};

  void add(std::string_view key, const std::string& entry, const std::string& phrase) {
    toml += concat(key, " = ", entry, '\n');
    if (!phrase.empty()) words += concat(words.empty() ? "" : "; ", phrase);
  }
};

Facts facts_of(const Format& format, ValueId id) {
  Facts facts;
  if (id == area_id || (id == columns_id && format.square)) return facts;
  const Value& value = format.values[id];
  const bool number = value.kind == Value::Kind::number;
  const auto name = [&](ValueId other) { return format.values[other].name; };
  const auto symbol = [&](Symbol one) { return toml_symbol(value, one); };
  if (!number) facts.add("is", toml_string(kind_names[static_cast<std::size_t>(value.kind)]), "");
  if (!number || value.style->characters)
    facts.add("style", toml_string(value.style->name),
              concat(number ? "" : value.style->description));
  const std::string choices = concat(number ? "" : "each ", value.choices());
  if (!value.symbols.empty())
    facts.add("symbols", '[' + joined(value.symbols, ", ", symbol) + ']', choices);
  if (value.symbols.empty() && !format.place_of(id))
    facts.add("range", toml_range(value.range), choices);
  const std::string only(only_names[static_cast<std::size_t>(value.only)]);
  if (value.only != Only::any) facts.add("only", toml_string(only), only);
  if (!value.at_most.empty()) {
    facts.add(
        "at_most",
        '[' + joined(value.at_most, ", ", [&](ValueId other) { return toml_string(name(other)); }) +
            ']',
        "at most " + joined(value.at_most, " and ", name));
  }
  if (value.kind == Value::Kind::list) {
    facts.add("length", value.length ? toml_string(name(*value.length)) : toml_range(value.lengths),
              "length " + (value.length ? name(*value.length) : value.lengths.text()));
  }
  for (const auto& [cell, range] : value.counts) {
    const bool exact = range.min == range.max;
    facts.add("counts." + formats::toml_key(value.spell(cell)),
              exact ? range.text() : toml_range(range),
              concat(exact ? "exactly " : "", range.text(), " of ", value.spell(cell)));
  }
  const auto add_cell = [&](std::string_view key, std::optional<Symbol> cell,
                            std::string_view phrase) {
    if (cell) facts.add(key, symbol(*cell), concat(phrase, ' ', value.spell(*cell)));
  };
  add_cell("border", value.border, "a solid border of");
  for (std::size_t corner = 0; corner < corner_keys.size(); ++corner)
    add_cell(corner_keys[corner], value.corners[corner], corner_names[corner]);
  add_cell("wall", value.wall, "nothing is cut off by");
  return facts;
}

Facts facts_of(const Format& format, const Place& place) {
  const Value& grid = format.values[format.first_grid().value_or(0)];
  Facts facts;
  facts.add("row", toml_string(format.values[place.row].name), "");
  facts.add("column", toml_string(format.values[place.column].name), "");
  facts.add("first", concat(place.first), concat("a row and a column, from ", place.first));
  if (place.on) facts.add("on", toml_symbol(grid, *place.on), "on " + grid.spell(*place.on));
  if (place.distinct) facts.add("distinct", "true", "no cell is named twice");
  return facts;
}

}  // namespace

Format read_format(const std::filesystem::path& file) {
  const formats::Tree tree = formats::parse_toml(formats::Files().open(file));
  return FormatReader(tree.root()).read();
}

std::string write_format(const Format& format, const std::vector<std::string>& notes) {
  std::string text = concat("version = ", format_file_version, '\n');
  for (const std::string& note : notes) text += concat("# ", detail::safe_text(note), '\n');
  text += concat("cases = \"", repeat_names[static_cast<std::size_t>(format.cases)], "\"\n");
  if (format.cases != Repeat::one) text += concat("max_cases = ", format.max_cases, '\n');
  if (format.cases == Repeat::until_line)
    text += concat("last_line = ", toml_string(format.last_line), '\n');
  text += concat(format.square ? "square = true\n" : "", "lines = [\n");
  for (const Line& line : format.lines) {
    const std::string pattern = toml_string(format.pattern(line));
    text += line.times ? concat("  { text = ", pattern, ", times = \"",
                                format.values[*line.times].name, "\" },\n")
                       : concat("  ", pattern, ",\n");
  }
  text += "]\n";
  for (ValueId id = 0; id < format.values.size(); ++id) {
    const std::string toml = facts_of(format, id).toml;
    if (!toml.empty()) text += concat("\n[values.", format.values[id].name, "]\n", toml);
  }
  for (const Place& place : format.places) text += "\n[[places]]\n" + facts_of(format, place).toml;
  return text;
}

std::string outline(const Format& format) {
  const auto describe_line = [&](const Line& line) {
    std::string pattern = format.pattern(line);
    if (pattern.starts_with('\n')) pattern.replace(0, 1, "a blank line and ");
    if (pattern.ends_with('\n')) pattern.replace(pattern.size() - 1, 1, " and a blank line");
    return concat(pattern.empty() ? "a blank line" : pattern,
                  line.times ? concat(" (", format.values[*line.times].name, " times)") : "");
  };
  return concat(format.cases == Repeat::counted ? "{cases} / " : "",
                joined(format.lines, " / ", describe_line), format.square ? ", square" : "");
}

std::vector<std::string> describe(const Format& format) {
  const std::array<std::string, 4> repeats{"one", "as many as the first line says",
                                           "until the line " + format.last_line,
                                           "until the input ends"};
  std::vector<std::string> lines{"lines: " + outline(format),
                                 "cases: " + repeats[static_cast<std::size_t>(format.cases)]};
  for (ValueId id = 0; id < format.values.size(); ++id) {
    const std::string words = facts_of(format, id).words;
    if (!words.empty()) lines.push_back(concat(format.values[id].name, ": ", words));
  }
  for (const Place& place : format.places) {
    lines.push_back(concat(format.place_of(place.row) == &place ? "" : "or ",
                           format.values[place.row].name, ", ", format.values[place.column].name,
                           ": ", facts_of(format, place).words));
  }
  return lines;
}

}  // namespace keyway::custom
