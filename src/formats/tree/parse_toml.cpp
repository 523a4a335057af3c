#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

// The parser's own checks of itself can be tripped by bad input; its error paths then cope.
// With NDEBUG it would turn them into assumptions.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 64

#include <toml++/toml.h>

#include "base/numbers.hpp"
#include "formats/tree/tree.hpp"
#include "model/size_limits.hpp"
#include "model/text/escape.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
namespace {

static_assert(TOML_MAX_NESTED_VALUES == detail::max_nesting);

/// Refuses deep nesting, since the parser recurses without limit on a dotted key, and explains a
/// non-ASCII character outside quotes, which the parser would only number. Asked whether a letter
/// such as é is a space, the parser has undefined behaviour, so none is left where it would ask.
class Precheck {
 public:
  explicit Precheck(const Source& source) : source_(source), text_(source.text) {}

  /// Returns the text to parse.
  std::string run() && {
    int dots = 0;
    int brackets = 0;
    for (; at_ < text_.size(); ++at_) {
      const char next = text_[at_];
      require_ascii();
      if (next == '#') at_ = std::min(text_.find('\n', at_), text_.size()) - 1;
      // In `1"é"` the parser is still reading the number.
      const bool may_open =
          at_ == 0 || std::string_view(" \t\n=[{,.").find(text_[at_ - 1]) != std::string_view::npos;
      if ((next == '"' || next == '\'') && may_open) skip_string();
      if (next == '\n' || next == ',' || next == '=') dots = 0;
      if (next == '.') ++dots;
      if (next == '[' || next == '{') ++brackets;
      if (next == ']' || next == '}') --brackets;
      if (std::max(dots, brackets) >= detail::max_nesting) throw error(at_, too_deep());
    }
    return std::move(text_);
  }

 private:
  [[nodiscard]] InputError error(std::size_t at, std::string cause) const {
    return error_at(source_.name, PositionFinder(text_).at(at), std::move(cause));
  }

  void require_ascii() const {
    if (static_cast<unsigned char>(text_[at_]) < 0x80) return;
    const std::string_view rest = std::string_view(text_).substr(at_);
    const detail::Character next = detail::first_character(rest);
    const char* advice = "put it in \"quotes\"";
    if (detail::trim(rest.substr(0, next.bytes)).empty()) advice = "retype it as a plain space";
    if (next.code >= U'‘' && next.code <= U'„') advice = "use straight quotes (\")";

    if (!next.valid) advice = "save the file as UTF-8";
    throw error(at_, concat(detail::describe_character(rest), " cannot stand here; ", advice));
  }

  void escape_if_wide(std::size_t at) {
    const detail::Character next = detail::first_character(std::string_view(text_).substr(at));
    if (next.valid && next.code >= 0x80)
      text_.replace(at, next.bytes, "\\U" + detail::hexadecimal(next.code, 8));
  }

  /// Stops on the string's last character, or on the line end that cuts it short.
  void skip_string() {
    const char mark = text_[at_];
    const std::string triple(3, mark);
    const bool long_form = text_.compare(at_, 3, triple) == 0;
    for (at_ += long_form ? 3 : 1; at_ < text_.size(); ++at_) {
      if (text_[at_] == '\\' && mark == '"') {
        if (++at_ < text_.size()) require_ascii();
        const std::size_t resume = text_.find_first_not_of(" \t\r\n", at_);
        if (long_form && resume > at_ && resume < text_.size()) escape_if_wide(resume);
      } else if (!long_form && (text_[at_] == mark || text_[at_] == '\n')) {
        return;
      } else if (long_form && text_.compare(at_, 3, triple) == 0) {
        at_ = std::min({text_.find_first_not_of(mark, at_), text_.size(), at_ + 5}) - 1;
        return;
      }
    }
  }

  const Source& source_;
  std::string text_;
  std::size_t at_ = 0;
};

Position position_of(const toml::source_region& region) {
  return {static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)};
}

/// A string in three quotes leaves out a line break that comes first.
Position inside_quotes(const toml::source_region& region, std::string_view text) {
  const Position begin = position_of(region);
  const auto breaks = static_cast<std::ptrdiff_t>(region.end.line - region.begin.line);
  if (breaks > std::ranges::count(text, '\n')) return {begin.line + 1, 1};
  const bool is_long =
      breaks > 0 || region.end.column - region.begin.column == detail::count_characters(text) + 6;
  return {begin.line, begin.column + (is_long ? 3 : 1)};
}

void copy(const toml::node& node, std::string_view key, Position position, Tree& tree) {
  if (const toml::table* table = node.as_table()) {
    std::vector<const toml::key*> keys;
    for (const auto& member : *table) keys.push_back(&member.first);
    std::ranges::sort(keys, {},
                      [](const toml::key* each) { return position_of(each->source()).order(); });
    tree.open(NodeType::table, key, position);
    for (const toml::key* each : keys) {
      copy(*table->get(each->str()), each->str(), position_of(each->source()), tree);
    }
    tree.close();
  } else if (const toml::array* array = node.as_array()) {
    tree.open(NodeType::list, key, position);
    for (const toml::node& each : *array) copy(each, key, position_of(each.source()), tree);
    tree.close();
  } else if (const auto* text = node.as_string()) {
    tree.add(NodeType::text, key, position, text->get());
    tree.set_text_position(inside_quotes(node.source(), text->get()));
  } else if (const auto* integer = node.as_integer()) {
    tree.add(NodeType::integer, key, position, std::to_string(integer->get()));
  } else if (const auto* real = node.as_floating_point()) {
    tree.add(NodeType::real, key, position, spell_number(real->get()));
  } else if (const auto* boolean = node.as_boolean()) {
    tree.add(NodeType::boolean, key, position, boolean->get() ? "true" : "false");
  } else {
    throw error_at(tree.file(), position, concat(ticked(key), " cannot be a date or a time"));
  }
}

/// What usually fixes the line that the parser stopped on.
std::string_view advice(std::string_view text, Position position) {
  if (detail::valid_utf8(text) != text) return "; save the file as UTF-8";
  for (int line = 1; line < position.line; ++line) text.remove_prefix(text.find('\n') + 1);
  text = text.substr(0, text.find('\n'));
  if (text.starts_with("```")) return "; remove the Markdown fence";

  if (text.find("[legend]") == 0 || text.find("[link]") == 0) return "; write [[ and ]] around it";
  const bool in_value = text.find('=') != std::string_view::npos;
  return in_value && text.find('"') == std::string_view::npos ? "; text goes in \"quotes\"" : "";
}

}  // namespace

Tree parse_toml(const Source& source) {
  const std::string text = Precheck(source).run();
  Tree tree(source);
  try {
    copy(toml::parse(text), "", {1, 1}, tree);
  } catch (const toml::parse_error& error) {
    const Position position = position_of(error.source());
    throw error_at(
        source.name, position,
        concat("not valid TOML: ", printable(error.description()), advice(source.text, position)));
  }
  return tree;
}

}  // namespace keyway::formats
