#pragma once

// The values of a rules file. Each reader throws `InputError` at the node, and takes an absent one
// for the default where that makes sense.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/rules_file/rules.hpp"
#include "formats/tree/tree.hpp"

namespace keyway::formats {

inline constexpr std::string_view top_keys =
    "version start to collect letters project diagonals diagonal_cost items flags legend link jump "
    "let move turn figure expect gravity";

/// The words of a list such as `top_keys`.
inline std::vector<std::string_view> words_of(std::string_view list) {
  return detail::split(list, ' ');
}

/// Refuses a key that is not among the words of `valid`. `where` names the table.
void check_keys(Node table, std::string_view valid, std::string_view where);
/// Refuses `word` if it names a mechanic that Keyway lacks.
void check_is_modelled(Node node, std::string_view word);

/// The index in `names` of the node's text.
std::size_t read_choice(Node node, std::span<const std::string_view> names, std::string_view noun);
/// The same among the words of `list`, as the value of that number; nothing if the node is absent.
template <class Enum>
std::optional<Enum> read_word(Node node, std::string_view list, std::string_view noun) {
  return node ? std::optional(static_cast<Enum>(read_choice(node, words_of(list), noun)))
              : std::nullopt;
}

bool read_boolean(Node node);
std::string read_text(Node node);
int read_integer(Node node, int least);
double read_number(Node node);
/// `[x, y]`; `wanted` describes it for an error.
Point read_pair(Node node, std::string_view wanted);
/// One such pair, or a list of them.
std::vector<Point> read_offsets(Node node, std::string_view wanted);
Place read_place(Node node);

/// The members of a list, or else the node itself.
std::vector<Node> one_or_more(Node node);
/// The entries of `[[legend]]`, `[[link]]` or `[[jump]]`.
Node read_sections(Node node);

/// Reads the entries of `[[legend]]`. Throws `InputError`.
std::vector<Rule> read_legend(Node entries);

}  // namespace keyway::formats
