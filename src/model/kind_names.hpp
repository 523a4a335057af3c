#pragma once

// What prose calls kinds, doors, flags and directions. Findings, events and legends all use these
// names.

#include <optional>
#include <string>

#include "keyway/names.hpp"
#include "keyway/state.hpp"

namespace keyway::detail {

/// Whether the kind is one of a text level's `a` to `z`.
bool is_letter_kind(const Level& level, Kind kind);

/// "key a", or a longer name as it stands.
std::string key_text(const Level& level, Kind kind);
/// "door A", or "red door".
std::string door_text(const Level& level, Kind kind);

/// Whether a lock asks for one kind alone, so that its door is named after that kind.
bool is_plain(const Lock& lock);
/// "red and 2 × blue, or master".
std::string lock_text(const Level& level, const Lock& lock);

/// Empty for a flag that is named only after its switch's place.
std::string flag_text(const Level& level, Flag flag);
/// Whether a switch, a lever or a plate made a `set_flag` event; nothing for the clock.
std::optional<Role> control_of(const Level& level, const Event& event);
bool has_role(const Level& level, Point cell, Role role);

/// "east", "north-west".
std::string heading(Point from, Point to);

/// Where the walker of a route or a finding stood before it entered `path[step]`.
Point cell_before(const auto& play, std::size_t step) {
  std::size_t before = step - 1;
  while (!play.walkers.empty() && play.walkers[before] != play.walkers[step]) --before;
  return play.path[before];
}

/// The designer's name for one of the game's own moves, and else the sort of move.
inline std::string_view move_name(const Level& level, const Move& move) {
  return move.how == Move::How::own ? level.rules().moves[move.rule].name : name_of(move.how);
}

}  // namespace keyway::detail
