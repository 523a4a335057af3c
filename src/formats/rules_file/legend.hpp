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
  std::optional<CellRule> own{};
  std::vector<Value> to{};
  std::vector<Value> opens{};
  /// Objects that `item` and `flag` refer to, for an editor's reader to turn into names.
  std::vector<Value> item_references{};
  std::vector<Value> flag_references{};

  /// Whether it changes the ground: its terrain, its cost, or a fixture such as ice.
  [[nodiscard]] bool covers() const {
    return cost || roles.any_of(ground_roles) || (own && !more_than_terrain(roles));
  }
  /// Whether its rule says outright that it takes those cells.
  [[nodiscard]] bool takes(Covers cells) const { return rule != nullptr && rule->covers == cells; }
  [[nodiscard]] bool has_lock() const { return !items.empty() || !needs.empty(); }
};

/// The texts that a trait goes by, the one for `{blanks}` first; one empty text if it is not set.
std::vector<std::string> spellings(const Traits& traits, Trait trait, std::string_view property);
bool holds(const Selector& selector, const Traits& traits);

/// "the rule at a.toml:4"
std::string rule_at(const Rule& rule);
/// For `thing`, whose rule is undecided.
Doubt undecided(const Rule& rule, std::string_view thing);

/// Matches things against a rules file's legend, and remembers which rules were of use.
class Legend {
 public:
  explicit Legend(const Rules& rules) : rules_(rules), uses_(rules.legend.size()) {}

  /// By the first rule that matches. Throws `InputError`, at the rule's line, if a blank cannot
  /// be filled in; `where` then names the thing.
  Meaning meaning_of(const Traits& traits, std::string_view where);

  [[nodiscard]] bool has_used(std::size_t rule) const { return uses_[rule] == Use::used; }
  /// Warns of each rule that has matched nothing, unless the rules also serve `other_levels`. One
  /// that an earlier rule keeps from ever matching the things that it fits is a doubt.
  void review(std::vector<std::string>& warnings, Doubts& doubts, bool other_levels = false) const;

 private:
  enum class Use : std::uint8_t { none, fits, used };

  const Rules& rules_;
  std::vector<Use> uses_;
};

}  // namespace keyway::formats
