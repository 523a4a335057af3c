#include "formats/rules_file/apply_rules.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "formats/common/traits.hpp"
#include "formats/rules_file/own_rules.hpp"

namespace keyway::formats {
namespace {

/// Whether whoever can pay `later` can pay `earlier` too.
bool is_no_dearer(const std::vector<Need>& earlier, const std::vector<Need>& later) {
  return std::ranges::all_of(earlier, [&](const Need& first) {
    return std::ranges::any_of(later, [&](const Need& second) {
      return first.kind == second.kind && first.count <= second.count;
    });
  });
}

class Inspection {
 public:
  Inspection(const Rules& rules, const Drafts& drafts)
      : rules_(rules), levels_(drafts.levels), other_levels_(rules.folder_wide || drafts.partial) {}

  std::vector<std::string> run() && {
    inspect_settings();
    for (const ItemRule& item : rules_.items) inspect(item);
    for (const FlagRule& flag : rules_.flags) inspect(flag);
    for (const Rule& rule : rules_.legend) inspect(rule);
    for (const JumpRule& jump : rules_.jumps) inspect(jump);
    return std::move(warnings_);
  }

 private:
  void warn(Position position, std::string_view what, std::string_view why) {
    warnings_.push_back(warning_at(rules_.file, position, concat(what, " has no effect: ", why)));
  }

  template <class Test>
  [[nodiscard]] bool no_level_has(Test test) const {
    return !other_levels_ && std::ranges::none_of(levels_, test, &LoadedLevel::level);
  }

  /// Whether a rule with one of `roles`, or a letter, may name a kind that `item` is about.
  [[nodiscard]] bool may_name(Roles roles, const ItemRule& item) const {
    const auto is_named = [&](std::string_view kind) { return has_blank(kind) || item.fits(kind); };
    for (char letter = 'a'; rules_.letters && letter <= 'z'; ++letter) {
      if (item.fits({&letter, 1})) return true;
    }
    return std::ranges::any_of(rules_.legend, [&](const Rule& rule) {
      return rule.roles.any_of(roles) && std::ranges::any_of(rule.kinds(), is_named);
    });
  }

  void inspect_settings() {
    if (rules_.diagonal_cost && !rules_.diagonals) {
      warn(rules_.diagonal_cost->position, "`diagonal_cost`",
           "`diagonals` is not set (\"never\" leaves it to --diagonals)");
    }
    const auto has_any = [&](const Level& level) {
      const auto is_key = [](const Item& item) { return item.kind != break_kind; };
      return (rules_.collect.value != Collect::keys && !level.loot().empty()) ||
             (rules_.collect.value != Collect::loot && std::ranges::any_of(level.items(), is_key));
    };
    if (rules_.collect.value != Collect::none && no_level_has(has_any)) {
      warn(rules_.collect.position, "`collect`", "the level has nothing of that sort");
    }
  }

  void inspect(const ItemRule& item) {
    if (item.name == "break" || item.undecided) return;
    const auto takes_it = [&](const ItemRule& other) {
      return !other.undecided && other.fits(item.name) &&
             (!has_wildcard(item.name) || other.name.ends_with('*'));
    };
    const auto earlier = std::ranges::find_if(rules_.items, takes_it);
    if (earlier != rules_.items.end() && &*earlier < &item && earlier->spent != item.spent &&
        (item.spent || !item.held)) {
      warn(item.position, "this entry", concat(ticked(earlier->name), " fits first; move it up"));
    }
    const bool for_jumps = std::ranges::any_of(
        rules_.jumps, [&](const JumpRule& jump) { return item.fits(jump.item); });
    const bool is_given = may_name({BaseRole::item}, item);
    if ((item.spent || item.held) && is_given && !for_jumps && !is_mentioned(rules_, item.name) &&
        !may_name(locked_roles, item)) {
      warn(item.position, "this entry", concat("no door, lever or jump needs ", ticked(item.name)));
    }
  }

  void inspect(const FlagRule& flag) {
    const auto names_it = [&](const Rule& rule) { return rule.flag == flag.name; };
    const auto has_it = [&](const Level& level) {
      return std::ranges::find(level.flags(), flag.name, &FlagInfo::name) != level.flags().end();
    };
    const auto is_its_plate = [&](const Rule& rule) {
      return names_it(rule) && rule.roles.has(Role::plate);
    };
    const bool from_the_map = std::ranges::any_of(rules_.legend, has_blank, &Rule::flag);
    if (std::ranges::none_of(rules_.legend, names_it) &&
        (from_the_map ? no_level_has(has_it)
                      : std::ranges::none_of(levels_, has_it, &LoadedLevel::level))) {
      warn(flag.position, "this entry", concat("nothing has the flag ", ticked(flag.name)));
    } else if (flag.on && std::ranges::any_of(rules_.legend, is_its_plate)) {
      warn(flag.position, "`on`", "this flag follows its plates");
    }
  }

  void inspect(const Rule& rule) {
    const Roles roles = rule.roles;
    const bool rock = roles.has(BaseRole::rock);
    for (const RoleRow& row : role_table) {
      const bool from_beside =
          row.role == Role::lever || (row.role == BaseRole::item && rule.touch);
      if (!rock || !roles.has(row.role) || row.role == BaseRole::rock || from_beside) continue;
      warn(rule.position, ticked(row.name),
           concat("rock is never entered",
                  row.role == BaseRole::item ? "; add `touch = true`" : ""));
    }
    if (!rule.cost.empty() && (rock || roles.has(Role::hazard))) {
      warn(rule.position, "`cost`", "these cells are never entered");
    }
    const auto is_fixed = [](const std::string& text) { return !text.empty() && !has_blank(text); };
    const bool has_opens =
        std::ranges::any_of(rules_.legend, [](const Rule& each) { return !each.opens.empty(); });
    if (rule.otherwise &&
        (is_fixed(rule.item) || !rule.needs.empty() || (is_fixed(rule.flag) && !has_opens))) {
      warn(rule.position, "`else`", "the rule always says what opens it");
    }
    for (auto table = rule.needs.begin(); table != rule.needs.end(); ++table) {
      const auto hides_it = [&](const auto& earlier) { return is_no_dearer(earlier, *table); };
      if (std::none_of(rule.needs.begin(), table, hides_it)) continue;
      warn(rule.position, concat("table ", table - rule.needs.begin() + 1, " of `needs`"),
           "whoever can pay it can pay an earlier one");
    }
  }

  void inspect(const JumpRule& jump) {
    const auto is_held = [&](const ItemRule& item) {
      return item.name == jump.item && item.held.value_or(0) > 0;
    };
    if (!jump.item.empty() && !is_mentioned(rules_, jump.item) &&
        !may_name({BaseRole::item}, {.name = jump.item}) &&
        std::ranges::none_of(rules_.items, is_held)) {
      warn(jump.position, "this jump", concat("nothing gives ", ticked(jump.item)));
    }
    // With the ring outside, a level is two cells larger.
    const int ring = rules_.start_form == StartForm::outside ? 2 : 0;
    const auto has_room = [&](const Level& level) {
      return std::ranges::any_of(jump.by, [&](Point by) {
        return std::abs(by.x) < level.bounds().width + ring &&
               std::abs(by.y) < level.bounds().height + ring;
      });
    };
    if (no_level_has(has_room)) warn(jump.position, "this jump", "it is longer than the level");
  }

  const Rules& rules_;
  std::span<const LoadedLevel> levels_;
  bool other_levels_;  ///< The rules also serve levels that are not at hand.
  std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> warn_of_no_effect(const Rules& rules, const Drafts& drafts) {
  return Inspection(rules, drafts).run();
}

}  // namespace keyway::formats
