#include "model/kind_names.hpp"

#include <algorithm>

#include "base/concat.hpp"
#include "model/roles.hpp"

namespace keyway::detail {
namespace {

/// A button's kind is named after its place, as `Button@4,7`, which prose has no need to repeat.
std::string without_place(const std::string& name) {
  const std::size_t at = name.find('@', 1);
  return name.find(',', at) == std::string::npos ? name : name.substr(0, at);
}

std::string name_without_place(const Level& level, Kind kind) {
  return without_place(level.kinds()[static_cast<std::size_t>(kind)].name);
}

}  // namespace

bool is_letter_kind(const Level& level, Kind kind) {
  const std::string name = name_without_place(level, kind);
  return name.size() == 1 && name[0] >= 'a' && name[0] <= 'z';
}

std::string key_text(const Level& level, Kind kind) {
  return (is_letter_kind(level, kind) ? "key " : "") + name_without_place(level, kind);
}

std::string door_text(const Level& level, Kind kind) {
  const std::string name = name_without_place(level, kind);
  return is_letter_kind(level, kind) ? concat("door ", static_cast<char>(name[0] - 'a' + 'A'))
                                     : name + " door";
}

bool is_plain(const Lock& lock) {
  return lock.empty() || (lock.size() == 1 && lock[0].size() == 1);
}

std::string lock_text(const Level& level, const Lock& lock) {
  const auto spell = [&](const Amount& amount) {
    return concat(amount.count > 1 ? concat(amount.count, " × ") : "",
                  key_text(level, amount.kind));
  };
  return joined(lock, ", or ", [&](const auto& way) { return joined(way, " and ", spell); });
}

std::string flag_text(const Level& level, Flag flag) {
  const std::string& name = level.flags()[static_cast<std::size_t>(flag)].name;
  return without_place(name) == name ? name : "";
}

std::optional<Role> control_of(const Level& level, const Event& event) {
  std::optional<Role> control;
  for (const Fixture& fixture : level.fixtures(event.at)) {
    if (drives_flag(fixture.role) && fixture.flag == event.flag) control = fixture.role;
  }
  return control;
}

bool has_role(const Level& level, Point cell, Role role) {
  return std::ranges::count(level.fixtures(cell), role, &Fixture::role) > 0;
}

std::string heading(Point from, Point to) {
  const std::string_view down = from.y == to.y ? "" : from.y < to.y ? "south" : "north";
  const std::string_view across = from.x == to.x ? "" : from.x < to.x ? "east" : "west";
  return concat(down, down.empty() || across.empty() ? "" : "-", across);
}

}  // namespace keyway::detail
