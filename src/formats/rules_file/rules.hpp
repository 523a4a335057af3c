#pragma once

// A rules file, read and checked but not yet applied to any level.

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/files.hpp"
#include "formats/common/wording.hpp"
#include "keyway/custom_rules.hpp"
#include "keyway/query.hpp"
#include "model/roles.hpp"

namespace keyway::formats {

inline constexpr std::array<std::string_view, 4> direction_names{"north", "east", "south", "west"};

enum class Trait : std::uint8_t {
  character,
  layer,
  value,
  tileset,
  tile,
  class_name,
  name,
  tag,
  property
};
inline constexpr std::array<std::string_view, 8> trait_names{"char", "layer", "value", "tileset",
                                                             "tile", "class", "name",  "tag"};

/// Holds when the trait fits any of the patterns.
struct Selector {
  Trait trait = Trait::character;
  std::string property{};
  std::vector<std::string> patterns{};
};

/// One entry of a table of `needs`.
struct Need {
  std::string kind{};
  int count = 1;
};

/// Which cells a tile or an object takes: its own, or all that it is drawn over.
enum class Covers : std::uint8_t { cell, picture };

inline bool has_blank(std::string_view text) { return text.find('{') != std::string_view::npos; }

/// One `[[legend]]` entry. The strings may hold `{blanks}`, which are filled in for each thing.
struct Rule {
  std::string file{};
  Position position{};
  std::vector<Selector> selectors{};  ///< All must hold.
  bool empty = false;                 ///< Selects a layer's empty cells, and nothing else.
  bool optional = false;              ///< May match nothing.
  Roles roles{};
  std::string item{};
  std::string count{};
  std::vector<std::vector<Need>> needs{};
  std::string cost{};
  std::string direction{};
  std::string flag{};
  FlagAction action = FlagAction::toggle;
  bool open = true;
  std::string to{};
  std::string opens{};
  std::optional<BaseRole> otherwise{};  ///< For a door or a gate that nothing opens.
  std::optional<Covers> covers{};
  bool touch = false;
  bool join = false;
  bool both = false;
  bool forced = false;

  std::optional<CellRule> own{};  ///< What its cells do by the game's own rules.
  std::string state{};            ///< In place of `own->state`, if it has a blank.

  [[nodiscard]] bool has_own_blanks() const;
  /// The kinds in `item` and `needs`.
  [[nodiscard]] std::vector<std::string_view> kinds() const;
};

/// A cell in any form that `find_place` takes.
struct Place {
  std::string text{};
  Position position{};
};

struct ItemRule {
  std::string name{};  ///< Or a pattern.
  Position position{};
  bool spent = false;
  bool undecided = false;  ///< Whether it is spent is left open.
  std::optional<int> held{};
  std::optional<int> max{};

  [[nodiscard]] bool fits(std::string_view kind) const;
};

struct FlagRule {
  std::string name{};
  Position position{};
  bool on = false;
};

struct LinkRule {
  Place from{};
  Place to{};
  bool both = false;
  bool forced = false;
};

struct JumpRule {
  Position position{};
  std::vector<Point> by{};
  std::string item{};
};

/// `[expect]`, or its table for one level. What that leaves out is as for every level.
struct ExpectRule {
  std::string level{};
  Position position{};
  std::optional<bool> allows_softlocks{};
  std::optional<std::vector<std::pair<Place, bool>>>
      required{};  ///< Each with whether it is a kind.
  std::optional<std::vector<Place>> order{};
  std::optional<std::pair<std::int64_t, std::int64_t>> steps{};
  Expression never{};
  std::optional<std::vector<Choice>> play{};
};

template <class Value>
struct Setting {
  Value value{};
  Position position{};
};

enum class StartForm : std::uint8_t { one, outside, all };

struct Rules {
  std::string file{};                  ///< Empty if there is no rules file.
  bool folder_wide = false;            ///< It is a `keyway.toml`, which other levels may share.
  std::set<std::string> neighbours{};  ///< Then the files beside the level, if `expect` names any.
  StartForm start_form = StartForm::one;
  std::optional<Place> start{};
  std::optional<Place> to{};
  Setting<Collect> collect{};
  bool letters = true;
  std::optional<Position> undecided_gravity{};
  std::optional<std::filesystem::path> project{};  ///< Tiled's, with the rules file's folder.
  std::optional<Diagonals> diagonals{};
  std::optional<Setting<double>> diagonal_cost{};
  std::vector<ItemRule> items{};
  std::vector<FlagRule> flags{};
  std::vector<Rule> legend{};
  std::vector<LinkRule> links{};
  std::vector<JumpRule> jumps{};
  std::vector<ExpectRule> expect{};
  CustomRules own{};  ///< Its `cells` are those of the legend, with their blanks.

  /// Whether it has any of a game's own rules, a `max` or a `never`.
  [[nodiscard]] bool has_own() const;
  /// The entry of `items` that says whether `kind` is spent, or else one that leaves it undecided.
  [[nodiscard]] const ItemRule* item_rule(std::string_view kind) const;
};

/// Throws `InputError`, with the line and the nearest valid name.
Rules read_rules(const Source& source);

}  // namespace keyway::formats
