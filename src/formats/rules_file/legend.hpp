#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/common/traits.hpp"
#include "formats/rules_file/rules.hpp"

namespace keyway::formats {

/// What one thing is: its rule, with the blanks filled in.
struct Meaning {
  const Rule* rule = nullptr;  ///< Null if no rule matches, or for a text level's own characters.
  Roles roles{};
  std::vector<std::string> items{};  ///< The kinds given, or those that a door or lever needs.
  int count = 1;                     ///< Of each of `items`.
  std::vector<std::vector<Need>> needs{};  ///< If any, the lock, in place of `items`.
  std::vector<std::string> flags{};
  std::optional<double> cost{};
  Direction direction = Direction::north;
  std::vector<Value> to{};
  std::vector<Value> opens{};
  /// Objects that `item` and `flag` refer to, for an editor's reader to turn into names.
  std::vector<Value> item_references{};
  std::vector<Value> flag_references{};

  /// Whether it changes the ground: its terrain, its cost, or a fixture such as ice.
  [[nodiscard]] bool covers() const { return cost || roles.any_of(ground_roles); }
  /// Whether its rule says outright that it takes those cells.
  [[nodiscard]] bool takes(Covers cells) const { return rule != nullptr && rule->covers == cells; }
  [[nodiscard]] bool has_lock() const { return !items.empty() || !needs.empty(); }
};

/// Matches things against a rules file's legend, and remembers which rules were of use.
class Legend {
 public:
  explicit Legend(const Rules& rules) : rules_(rules), first_match_(rules.legend.size()) {}

  /// By the first rule that matches. Throws `InputError`, at the rule's line, if a blank cannot
  /// be filled in; `where` then names the thing.
  Meaning meaning_of(const Traits& traits, std::string_view where);

  [[nodiscard]] bool has_used(std::size_t rule) const { return first_match_[rule].has_value(); }
  /// Warns of each rule that is undecided, or that an earlier one hides, and unless the rules also
  /// serve `other_levels`, of each that has matched nothing.
  void add_warnings(std::vector<std::string>& warnings, bool other_levels = false) const;

 private:
  const Rules& rules_;
  std::vector<std::optional<std::string>> first_match_;
};

}  // namespace keyway::formats
