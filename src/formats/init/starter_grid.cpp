// Guesses a legend for a text level from its comments, its symbols and how common each one is.

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "formats/init/starter.hpp"
#include "formats/moving_ai/moving_ai.hpp"

namespace keyway::formats {
namespace {

struct Tally {
  std::int64_t count = 0;
  std::int64_t on_border = 0;
  Point first{};
  char32_t code = 0;
};

std::map<std::string_view, Tally> count_characters(const Source& source, const TextGrid& grid) {
  std::map<std::string_view, Tally> tallies;
  const int height = static_cast<int>(grid.rows.size());
  for (Point cell; cell.y < height; ++cell.y) {
    const detail::Line& row = grid.rows[cell.y];
    cell.x = 0;
    for (const std::string_view character : detail::characters_of(row.text)) {
      const detail::Character next = detail::first_character(character);
      if (!next.valid) {
        throw detail::Lines(source.text, source.name)
            .error(row, character.data() - row.text.data(),
                   "this is not UTF-8 text; save the file as UTF-8");
      }
      Tally& tally = tallies[character];
      if (tally.count++ == 0) tally = {.count = 1, .first = cell, .code = next.code};
      if (cell.x == 0 || cell.y == 0 || cell.x == grid.width - 1 || cell.y == height - 1) {
        ++tally.on_border;
      }
      ++cell.x;
    }
  }
  return tallies;
}

/// What comments such as `; ~ = mud, _ = ice` call each character.
std::map<std::string_view, std::string_view> names_in_comments(const Source& source) {
  std::map<std::string_view, std::string_view> names;
  detail::Lines lines(source.text, source.name);
  while (const auto line = lines.next()) {
    if (!line->text.starts_with(';')) continue;
    const char* const end = line->text.data() + line->text.size();
    std::string_view* last = nullptr;
    for (std::string_view rest = line->text.substr(1); !(rest = detail::trim(rest)).empty();) {
      const std::string_view character = rest.substr(0, detail::first_character(rest).bytes);
      const std::string_view after = rest.substr(character.size());
      const std::string_view name = detail::trim(after);
      const bool is_symbol = words_in(character).empty() && character != "=" && character != "-";
      if (name.starts_with('=') || name.starts_with(':') || after.starts_with(" is ") ||
          after.starts_with(" - ") || (is_symbol && after.starts_with(' '))) {
        if (last != nullptr) *last = {last->data(), rest.data()};
        last = &(names[character] = {name.data(), end});
      }
      rest.remove_prefix(std::min(rest.find(' '), rest.size()));
    }
  }
  // In `a door that needs the key`, the first noun is the one that counts.
  for (auto& [character, name] : names) {
    for (const std::string_view word :
         {" for ", " that ", " which ", " to ", " opens ", " needs "}) {
      name = name.substr(0, name.find(word));
    }
  }
  return names;
}

class GridGuesser {
 public:
  GridGuesser(const Source& source, Format format)
      : grid_(format == Format::text ? read_text_rows(source, {}) : read_moving_ai_rows(source)),
        tallies_(count_characters(source, grid_)),
        names_(names_in_comments(source)),
        alphabet_(format == Format::text ? detail::default_alphabet : moving_ai_alphabet) {
    // A level framed by a letter has a legend of its own, in which letters are not keys.
    bool has_pair = false;
    for (const auto& [character, tally] : tallies_) {
      if (is_letter(tally) && frames(tally)) alphabet_.letters = 0;
      has_pair = has_pair || is_paired(tally);
    }
    if (!has_pair) alphabet_.letters = 0;
  }

  Starter run() && {
    if (alphabet_.letters > 0) {
      starter_.settings = "letters = true  # guess: a-z are keys, and A-Z their doors\n";
    }
    for (const auto& [character, tally] : tallies_) {
      const Meaning meaning = default_meaning(alphabet_, tally.code);
      const bool is_other_letter =
          is_letter(tally) && (is_common(tally) || is_renamed(character, tally) ||
                               (meaning.roles.has(BaseRole::door) && !is_paired(tally)));
      if (meaning.roles == Roles{} || is_other_letter) {
        add_rule(character, tally);
        continue;
      }
      starter_.roles = starter_.roles | meaning.roles;
      if (starter_.some_kind.empty() && meaning.has_lock()) starter_.some_kind = meaning.items[0];
    }
    constexpr int least_width = 8;
    const std::string_view top = filling(grid_.rows.front());
    const std::string_view bottom = filling(grid_.rows.back());
    starter_.has_sky = grid_.width >= least_width && grid_.rows.size() > 3 && !top.empty() &&
                       !bottom.empty() && top != bottom && tallies_[top].count * 3 > cells();
    return std::move(starter_);
  }

 private:
  [[nodiscard]] std::int64_t cells() const { return grid_.width * std::ssize(grid_.rows); }
  [[nodiscard]] bool is_letter(const Tally& tally) const {
    return default_meaning(alphabet_, tally.code).has_lock();
  }
  /// The character that takes more than half of a row, if one does.
  [[nodiscard]] std::string_view filling(const detail::Line& row) const {
    std::map<std::string_view, int> counts;
    for (const std::string_view character : detail::characters_of(row.text)) {
      if (++counts[character] * 2 > grid_.width) return character;
    }
    return {};
  }
  /// Too many to be keys or doors.
  [[nodiscard]] bool is_common(const Tally& tally) const {
    return tally.count > 4 && tally.count * 10 > cells();
  }
  [[nodiscard]] bool frames(const Tally& tally) const {
    const std::int64_t border = 2 * (grid_.width + std::ssize(grid_.rows)) - 4;
    return grid_.width > 2 && grid_.rows.size() > 2 && tally.on_border * 4 > border * 3;
  }
  /// A letter that is here in both cases.
  [[nodiscard]] bool is_paired(const Tally& tally) const {
    const auto partner = static_cast<char>(tally.code ^ ('a' ^ 'A'));
    const auto other = tallies_.find({&partner, 1});
    return is_letter(tally) && other != tallies_.end() && !is_common(tally) &&
           !is_common(other->second);
  }
  /// Whether a comment makes a letter other than the key or the door that it is by default.
  [[nodiscard]] bool is_renamed(std::string_view character, const Tally& tally) const {
    const auto name = names_.find(character);
    constexpr Roles usual{BaseRole::item, BaseRole::door, BaseRole::undecided};
    return name != names_.end() && !(is_paired(tally) && usual.has(guess_from(name->second)->role));
  }
  /// Costs come in many values and cover the ground; a judge's 0 and 1 are floor and wall.
  [[nodiscard]] bool digits_are_costs() const {
    const auto first = tallies_.lower_bound("0");
    const auto end = tallies_.upper_bound("9");
    std::int64_t count = 0;
    for (auto digit = first; digit != end; ++digit) count += digit->second.count;
    return std::distance(first, end) > 2 && count * 4 > cells();
  }

  void add_rule(std::string_view character, const Tally& tally) {
    const auto named = names_.find(character);
    const std::string_view name = named == names_.end() ? character : named->second;
    const auto add = [&](Guess guess, std::string_view note, std::string details = "") {
      starter_.legend.push_back(
          {std::string(name), concat(counted(tally.count, "cell"), ", first at ", tally.first),
           concat("char = ", toml_string(character), '\n'), guess, note, std::move(details)});
    };
    const Guess guess = guess_from(name);
    if (const auto details = details_for(guess->role, name, tally)) {
      return add(guess, named == names_.end() ? "guess" : "guess: from a comment", *details);
    }
    if (character == " ") return add(row_of(BaseRole::floor), "guess");
    if (tally.code >= '0' && tally.code <= '9' && digits_are_costs()) {
      return add(row_of(BaseRole::floor), "guess: digits are costs",
                 concat("cost = ", character, '\n'));
    }
    if (frames(tally)) return add(row_of(BaseRole::rock), "guess: it frames the level");
    if (tally.count == 1 && character == "S" && !tallies_.contains("@")) {
      return add(row_of(BaseRole::start), "guess");
    }
    if (tally.count == 1 && is_listed(character, "E G") && !tallies_.contains(">")) {
      return add(row_of(BaseRole::exit), "guess");
    }
    add(row_of(BaseRole::undecided), is_common(tally) ? "rock, or floor?" : "nothing to go by");
  }

  /// The other lines of a rule; nothing if the name does not say enough.
  static std::optional<std::string> details_for(AnyRole role, std::string_view name,
                                                const Tally& tally) {
    if (role == BaseRole::undecided) return std::nullopt;
    if (role == BaseRole::floor) return cost_line_for(name);
    if (role == BaseRole::link) {
      return tally.count == 2 ? std::optional<std::string>(forced_line_for(name)) : std::nullopt;
    }
    if (directed_roles.has(role)) {
      const auto direction = direction_in(name);
      if (!direction) return std::nullopt;
      return concat("direction = \"", *direction, "\"\n");
    }
    const bool of_flag = flag_roles.has(role);
    if (!of_flag && role != BaseRole::item && role != BaseRole::door) return "";
    std::string said = lower_case(name);
    for (const std::string_view filler : {"is a ", "is an ", "is ", "= a ", ": a "}) {
      if (said.starts_with(filler)) said.erase(0, filler.size());
    }
    return concat(of_flag ? "flag = " : "item = ",
                  toml_string(qualifier_in(said, of_flag ? "gates" : "key")), '\n');
  }

  TextGrid grid_;
  std::map<std::string_view, Tally> tallies_;
  std::map<std::string_view, std::string_view> names_;
  detail::Alphabet alphabet_;
  Starter starter_;
};

}  // namespace

Starter starter_for_grid(const Source& source, Format format) {
  return GridGuesser(source, format).run();
}

}  // namespace keyway::formats
