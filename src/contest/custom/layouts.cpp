// A depth-first enumeration: at each line of the sample, try everything that can begin there (a
// grid, a repeated line, a list, or a line of values), and charge for whatever is unusual.

#include <algorithm>
#include <cctype>
#include <optional>
#include <string>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "contest/custom/infer.hpp"
#include "model/text/text.hpp"

namespace keyway::custom {
namespace {

using detail::concat;

struct SampleLine {
  std::string_view text{};
  std::vector<std::string_view> words{};
  bool after_blank = false;
};

std::vector<SampleLine> split_sample(std::string_view sample) {
  std::vector<SampleLine> lines;
  detail::Lines source(sample, {});
  bool was_blank = false;
  while (const auto line = source.next()) {
    const bool after_blank = std::exchange(was_blank, line->text.empty());
    if (was_blank) continue;
    SampleLine& split =
        lines.emplace_back(SampleLine{line->text, {}, after_blank && !lines.empty()});
    for (std::string_view rest = line->text; !rest.empty();) {
      split.words.push_back(rest.substr(0, rest.find_first_of(" \t")));
      rest = detail::trim(rest.substr(split.words.back().size()));
    }
  }
  return lines;
}

std::optional<Symbol> number_in(std::string_view word) {
  return word.size() > 1 && word.front() == '0' ? std::nullopt : detail::parse_number<Symbol>(word);
}

/// How many cells a line has in a style that is not JSON; 0 if it is not in that style.
Symbol width_in(const SampleLine& line, const Style& style) {
  if (style.between_cells == " ") {
    return std::ranges::all_of(line.words,
                               [&](std::string_view word) {
                                 return style.characters ? detail::count_characters(word) == 1
                                                         : number_in(word).has_value();
                               })
               ? std::ssize(line.words)
               : 0;
  }
  if (style.characters) {
    return line.words.size() == 1 ? static_cast<Symbol>(detail::count_characters(line.text)) : 0;
  }
  const Symbol commas = std::ranges::count(line.text, ',');
  return commas > 0 ? commas + 1 : 0;
}

/// Adds a value to the last line, named `name` if that is free.
ValueId add_field(Format& format, std::string before, Value value) {
  const std::string stem = value.name;
  for (int count = 2; std::ranges::count(format.values, value.name, &Value::name) > 0; ++count) {
    value.name = concat(stem, count);
  }
  format.values.push_back(std::move(value));
  format.lines.back().fields.push_back({std::move(before), format.values.size() - 1});
  return format.values.size() - 1;
}

/// Makes a number of a line one of the sides, and removes the value that it had.
void make_side(Format& format, ValueId number, ValueId side) {
  const auto renumber = [&](ValueId& id) { id = id == number ? side : id > number ? id - 1 : id; };
  for (Line& line : format.lines) {
    for (Line::Field& field : line.fields) renumber(field.value);
    if (line.times) renumber(*line.times);
  }
  for (Value& value : format.values) {
    if (value.length) renumber(*value.length);
  }
  format.values.erase(format.values.begin() + static_cast<std::ptrdiff_t>(number));
}

class Enumeration {
 public:
  Enumeration(std::string_view sample, int most_cost)
      : lines_(split_sample(sample)), most_cost_(most_cost) {}

  std::vector<InputLayout> run() && {
    if (lines_.empty()) return {};
    const auto begin = [&](Repeat cases, std::size_t line, int cost, std::string_view last = {}) {
      extend(
          {.format = {.cases = cases, .last_line = std::string(last)}, .line = line, .cost = cost});
    };
    begin(Repeat::one, 0, 0);
    if (lines_[0].words.size() == 1 && number_in(lines_[0].text) > 0) begin(Repeat::counted, 1, 3);
    if (lines_.back().text.find_first_not_of("0 ") == std::string_view::npos ||
        lines_.back().text.starts_with("-1")) {
      begin(Repeat::until_line, 0, 3, lines_.back().text);
    }
    begin(Repeat::until_end, 0, 7);
    return std::move(layouts_);
  }

 private:
  /// A layout for the lines before `line`.
  struct Partial {
    Format format{};
    std::size_t line = 0;
    int cost = 0;
    std::vector<std::pair<ValueId, Symbol>> numbers{};  ///< Those that may be sizes.
    std::optional<ValueId> rows_from{};
    std::optional<ValueId> columns_from{};
    Symbol rows = 0;  ///< Of the grid, once there is one.
    Symbol columns = 0;
  };

  [[nodiscard]] bool needs_blank(const Partial& partial) const {
    const std::vector<Line>& lines = partial.format.lines;
    return partial.line < lines_.size() && lines_[partial.line].after_blank &&
           (lines.empty() || lines.back().after != "\n");
  }

  void extend(const Partial& partial) {
    constexpr int most_steps = 20'000;
    if (partial.cost > most_cost_ || ++steps_ > most_steps) return;
    if (partial.rows > 0) keep(partial);
    if (partial.line >= lines_.size() || partial.format.lines.size() > 10) return;
    Partial next = partial;
    if (needs_blank(next)) next.format.lines.emplace_back();
    next.format.lines.emplace_back();
    for (const Style& style : styles) {
      const Symbol width = style.json() ? 0 : width_in(lines_[next.line], style);
      if (width == 0) continue;
      Partial styled = next;
      styled.cost += (style.name == "spaced-characters" &&
                              width_in(lines_[next.line], *style_named("numbers")) > 0
                          ? 9
                          : 0) +
                     (width == 1 ? 2 : 0);
      try_grids(styled, style, width);
      try_lists(styled, style, width);
    }
    try_values(next);
  }

  void keep(Partial partial) {
    Format& format = partial.format;
    for (ValueId id = format.values.size(); id-- > 0;) {
      if (id == partial.rows_from || id == partial.columns_from) {
        make_side(format, id, id == partial.rows_from ? rows_id : columns_id);
      }
    }
    for (const Line& line : format.lines)
      partial.cost += line.times && *line.times <= area_id ? 9 : 0;
    // Where blank lines part the cases, the first may have none before it.
    if (needs_blank(partial) && !format.lines.front().fields.empty()) format.lines.emplace_back();
    layouts_.push_back({std::move(format), partial.cost});
  }

  /// With no grid, the sides come first and the lines name its cells. `count` is no side.
  void keep_gridless(Partial partial, ValueId count) {
    if (partial.rows > 0) return;
    const ValueId first = partial.numbers[0].first;
    partial.rows_from = first;
    partial.format.square =
        count == first + 1 || partial.format.line_of(first) != partial.format.line_of(first + 1);
    if (!partial.format.square) partial.columns_from = first + 1;
    partial.cost += 3;
    keep(std::move(partial));
  }

  /// How many lines from the next have this width.
  [[nodiscard]] Symbol run_of(const Partial& partial, const Style& style, Symbol width) const {
    std::size_t end = partial.line;
    while (end < lines_.size() && width_in(lines_[end], style) == width) ++end;
    return static_cast<Symbol>(end - partial.line);
  }

  void add_grid(Partial partial, const Style& style, Symbol run) {
    if (partial.rows > run || partial.rows < 1) return;
    add_field(partial.format, "", {.name = "grid", .kind = Value::Kind::grid, .style = &style});
    for (const auto& [id, layers] : partial.numbers) {
      if (layers < 1 || layers > run / partial.rows || id == partial.rows_from ||
          id == partial.columns_from)
        continue;
      Partial stacked = partial;
      stacked.format.lines.back().times = id;
      stacked.line += static_cast<std::size_t>(layers * partial.rows);
      stacked.cost += layers == 1 ? 8 : 3;
      // Blank lines that part the layers either follow each one or come before it.
      const std::size_t second = partial.line + static_cast<std::size_t>(partial.rows);
      if (second < lines_.size() && lines_[second].after_blank) {
        const bool leading = lines_[partial.line].after_blank;
        std::vector<Line>& lines = stacked.format.lines;
        (leading ? lines.back().fields[0].before : lines.back().after) = "\n";
        if (leading) lines.erase(lines.end() - 2);
      }
      extend(stacked);
    }
    partial.line += static_cast<std::size_t>(partial.rows);
    extend(partial);
  }

  void try_grids(Partial partial, const Style& style, Symbol width) {
    const Symbol run = run_of(partial, style, width);
    if (partial.rows > 0) {
      partial.cost += 5;
      if (width == partial.columns) add_grid(partial, style, run);
      return;
    }
    partial.columns = width;
    const auto sized = [&](std::optional<ValueId> rows_from, std::optional<ValueId> columns_from,
                           Symbol rows, int cost) {
      Partial grid = partial;
      grid.rows_from = rows_from;
      grid.columns_from = columns_from;
      grid.format.square = rows_from && rows_from == columns_from;
      grid.rows = rows;
      grid.cost += cost + (rows * width == 1 ? 4 : 0);
      const bool bare = partial.numbers.empty() && partial.format.cases == Repeat::one;
      if (!rows_from && !bare) grid.format.values[rows_id].range = {rows, rows};
      if (!columns_from && !bare) grid.format.values[columns_id].range = {width, width};
      add_grid(std::move(grid), style, run);
    };
    // Sides come first on their line.
    const auto lateness = [&](ValueId side) {
      return 3 * static_cast<int>(side - partial.format.line_of(side)->fields[0].value);
    };
    for (const auto& [first, number] : partial.numbers) {
      for (const auto& [second, columns] : partial.numbers) {
        if (columns != width || (first == second && number != width)) continue;
        sized(first, second, number,
              lateness(std::min(first, second)) + (second == first + 1   ? 0
                                                   : first == second + 1 ? 1
                                                   : first == second     ? 4
                                                                         : 7));
      }
      sized(first, std::nullopt, number, 9 + lateness(first));
      for (Symbol rows = 1; number == width && rows <= 4; ++rows)
        sized(std::nullopt, first, rows, 10 + lateness(first));
    }
    Symbol unbroken = 1;
    while (unbroken < run && !lines_[partial.line + static_cast<std::size_t>(unbroken)].after_blank)
      ++unbroken;
    if (unbroken > 1 || lines_.size() == 1)
      sized(std::nullopt, std::nullopt, unbroken, partial.numbers.empty() ? 13 : 19);
    if (width > 1 && width < unbroken)
      sized(std::nullopt, std::nullopt, width, partial.numbers.empty() ? 14 : 20);
  }

  void try_lists(const Partial& partial, const Style& style, Symbol width) {
    const std::string_view text = lines_[partial.line].text;
    const auto add_list = [&](std::optional<ValueId> length, int cost) {
      Partial list = partial;
      add_field(list.format, "",
                {.name = style.characters ? "word" : "list",
                 .kind = Value::Kind::list,
                 .style = &style,
                 .length = length});
      ++list.line;
      list.cost += cost;
      extend(list);
    };
    for (const auto& [id, number] : partial.numbers) {
      if (number == width && width > 1) add_list(id, 9);
    }
    if (style.between_cells.empty() && !number_in(text)) add_list(std::nullopt, 14);
  }

  /// A line of numbers and single characters: once, or as often as an earlier number says.
  void try_values(Partial partial) {
    const SampleLine& line = lines_[partial.line];
    std::vector<std::pair<ValueId, Symbol>> numbers;
    if (line.words.size() > 8) return;
    for (const std::string_view word : line.words) {
      const std::optional<Symbol> number = number_in(word);
      if (!number && detail::count_characters(word) > 1) return;
      const ValueId id =
          add_field(partial.format, word.data() == line.text.data() ? "" : " ",
                    {.name = "value", .style = style_named(number ? "numbers" : "characters")});
      if (number) numbers.emplace_back(id, *number);
    }
    partial.cost += 4 + static_cast<int>(line.words.size());
    for (const auto& [id, times] : partial.numbers) {
      if (times < 1 || times > std::ssize(lines_) - static_cast<Symbol>(partial.line)) continue;
      Partial repeated = partial;
      repeated.format.lines.back().times = id;
      repeated.line += static_cast<std::size_t>(times);
      repeated.cost += times == 1 ? 3 : 0;
      extend(repeated);
      if (numbers.size() >= 2 && id != partial.numbers[0].first) keep_gridless(repeated, id);
    }
    if (Partial once = partial; numbers.size() >= 2 && !partial.numbers.empty()) {
      ++once.line;
      keep_gridless(once, rows_id);
    }
    partial.numbers.insert(partial.numbers.end(), numbers.begin(), numbers.end());
    ++partial.line;
    extend(partial);
  }

  std::vector<SampleLine> lines_;
  int most_cost_;
  std::vector<InputLayout> layouts_;
  int steps_ = 0;
};

/// The length of the JSON value that `text` begins with.
std::size_t json_length(std::string_view text) {
  if (text.front() != '[' && text.front() != '"') {
    return std::min(text.find_first_not_of("-0123456789"), text.size());
  }
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    quoted = quoted != (text[at] == '"');
    if (!quoted) depth += (text[at] == '[' ? 1 : 0) - (text[at] == ']' ? 1 : 0);
    if (depth == 0 && !quoted) return at + 1;
  }
  return text.size();
}

/// Adds the fields of one JSON value. `literal` is the text since the last field.
void add_json_value(Format& format, std::string json, const std::string& name,
                    std::string& literal) {
  std::erase_if(json, [](unsigned char mark) { return std::isspace(mark) != 0; });
  const auto add = [&](const std::string& called, Value::Kind kind, std::string_view style) {
    add_field(format, std::exchange(literal, ""),
              {.name = called, .kind = kind, .style = style_named(style)});
  };
  if (json.starts_with("[[") || json.starts_with("[\"")) {
    add(name.empty() ? "grid" : name, Value::Kind::grid,
        json[1] == '"'             ? "json-strings"
        : json.starts_with("[[\"") ? "json-characters"
                                   : "json-numbers");
  } else if (json.starts_with('[') && std::ranges::count(json, ',') == 1) {
    literal += '[';
    add(name.empty() ? "value" : name + "_1", Value::Kind::number, "numbers");
    literal = ",";
    add(name.empty() ? "value" : name + "_2", Value::Kind::number, "numbers");
    literal = "]";
  } else if (json.starts_with('[') || json.starts_with('"')) {
    add(name.empty() ? "list" : name, Value::Kind::list,
        json[0] == '"' ? "json-strings" : "json-numbers");
  } else {
    add(name.empty() ? "value" : name, Value::Kind::number, "numbers");
  }
}

/// LeetCode's: JSON values, one to a line or as `grid = [[0,1]], k = 1`.
Format json_layout(std::string_view sample) {
  Format format{.lines = {Line{}}};
  std::string literal;
  std::string name;
  for (std::string_view rest = sample; !rest.empty();) {
    const auto mark = static_cast<unsigned char>(rest.front());
    std::size_t length = 1;
    if (std::isalpha(mark) != 0) {
      while (length < rest.size() &&
             (std::isalnum(static_cast<unsigned char>(rest[length])) != 0 || rest[length] == '_'))
        ++length;
      name = rest.substr(0, length);
      literal += name;
    } else if (std::isdigit(mark) != 0 || mark == '-' || mark == '[' || mark == '"') {
      length = json_length(rest);
      add_json_value(format, std::string(rest.substr(0, length)), std::exchange(name, ""), literal);
    } else if (mark == '\n') {
      format.lines.back().after = detail::trim(std::exchange(literal, ""));
      format.lines.emplace_back();
    } else if (mark != '\r') {
      literal += rest.front();
    }
    rest.remove_prefix(length);
  }
  format.lines.back().after = detail::trim(literal);
  std::erase_if(format.lines,
                [](const Line& line) { return line.fields.empty() && line.after.empty(); });
  return format;
}

}  // namespace

std::vector<InputLayout> possible_layouts(std::string_view sample, int most_cost) {
  std::vector<InputLayout> layouts;
  Format json = sample.find('[') == std::string_view::npos ? Format() : json_layout(sample);
  if (json.first_grid()) {
    layouts.push_back({json, 0});
    json.square = true;
    layouts.push_back({std::move(json), 1});
    return layouts;
  }
  layouts = Enumeration(sample, most_cost).run();
  std::erase_if(layouts, [&](const InputLayout& layout) { return layout.cost > most_cost; });
  std::ranges::stable_sort(layouts, {}, &InputLayout::cost);
  return layouts;
}

}  // namespace keyway::custom
