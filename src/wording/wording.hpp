#pragma once

// The English for what is in a level, and for what plays and repairs do to it. It is part of the
// core because `keyway::describe` is.

#include <string>

#include "base/concat.hpp"
#include "keyway/describe.hpp"
#include "keyway/repair.hpp"
#include "model/kind_names.hpp"
#include "model/roles.hpp"

namespace keyway::detail {

/// "pull" or, if it is `ongoing`, "pulling": how a switch, lever or plate turns its flag `on` or
/// off.
inline std::string_view deed_of(Role control, bool on, bool ongoing) {
  const auto& deeds = info_of(control).deeds;
  return deeds[(on || deeds[2].empty() ? 0 : 2) + (ongoing ? 1 : 0)];
}

/// What a finding's text calls the parts of one level.
class Nouns {
 public:
  Nouns(const Level& level, const DescribeOptions& options) : level_(level), options_(options) {}

 protected:
  [[nodiscard]] std::string place(Point cell) const {
    return options_.place_name ? options_.place_name(cell) : concat(cell);
  }
  /// The editor's name for the thing there; empty if it has none.
  [[nodiscard]] std::string label(Point cell) const {
    return options_.thing_name ? options_.thing_name(cell) : "";
  }

  /// `door A`, `the red door`.
  [[nodiscard]] std::string door(Kind kind) const {
    return (is_letter_kind(level_, kind) ? "" : "the ") + door_text(level_, kind);
  }
  /// `door A at 4,7`, `the door at 4,7 (for red and blue, or master)`.
  [[nodiscard]] std::string door(Point at, Kind kind) const {
    const Lock lock = level_.lock(at);
    if (is_plain(lock)) return concat(door(kind), " at ", place(at));
    return concat("the door at ", place(at), " (for ", lock_text(level_, lock), ')');
  }
  /// `key a`, `the item "red"`, `the break item`.
  [[nodiscard]] std::string item(Kind kind) const {
    if (kind == break_kind) return "the break item";
    const std::string text = key_text(level_, kind);
    return is_letter_kind(level_, kind) ? text : concat("the item \"", text, '"');
  }
  /// `lever at 4,7`.
  [[nodiscard]] std::string fixture(Role role, Point at) const {
    return concat(look_of(role).name, " at ", place(at));
  }

  const Level& level_;
  const DescribeOptions& options_;
};

/// "step 3, spending a key on door A at 4,6,": the move that makes a softlock.
std::string describe_fatal_move(const Level& level, const Finding& finding,
                                const DescribeOptions& options);

/// "pick up key a", "break a wall": it does not say where.
std::string event_text(const Level& level, const Event& event, const DescribeOptions& options);

/// What one of `all` changes, and what that does to the shortest route.
std::string repair_text(const Level& level, const Repairs& all, const Repair& repair,
                        const DescribeOptions& options);

/// `key_text` for a legend or an inventory, where buttons must be told apart: "Button at 4,7".
std::string key_title(const Level& level, Kind kind);

/// Whether a route's cost can differ from its steps.
inline bool is_priced(const Level& level) {
  return level.has_costs() || level.diagonals() != Diagonals::never;
}

/// "cost 3.414".
std::string cost_text(double cost);

}  // namespace keyway::detail
